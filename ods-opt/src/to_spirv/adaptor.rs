//! Registers the patterns that compute one value from the converted operands of an op.

use ods_defs::spirv::{self, Arithmetic, Capability};
use ods_runtime::rewrite::{Rewrite, require};
use ods_runtime::{OpInfo, prelude::*};

use super::{Lowering, Rewriter, float_controls};

/// The width of a number, or of a vector's components; 0 for other types.
pub(super) fn scalar_width(ty: Type, context: &Context) -> u32 {
    ty.element_or_self(context).bit_width(context).unwrap_or(0)
}

/// Whether `ty` is `i1` or a vector of it.
pub(super) fn is_bool(ty: Type, context: &Context) -> bool {
    ty.element_or_self(context) == Type::I1
}

/// Whether the target computes with OpenCL's extended instructions, and not with GLSL's.
pub(super) fn uses_opencl(rewriter: &Rewriter<'_>) -> bool {
    rewriter.converter().target().allows_capability(Capability::Kernel)
}

/// The one of two equivalent instructions, GLSL's and OpenCL's, that the target has.
pub(super) fn extended<Gl: TypedOp, Cl: TypedOp>(rewriter: &Rewriter<'_>) -> &'static OpInfo {
    if uses_opencl(rewriter) { Cl::INFO } else { Gl::INFO }
}

/// An op on numbers or vectors whose one result is to be computed.
#[derive(Clone, Copy)]
pub(crate) struct Adaptor<'a> {
    pub(super) op: Op,
    /// The converted operands.
    pub(super) operands: &'a [Value],
    /// The converted type of the result.
    pub(super) ty: Type,
}

impl Adaptor<'_> {
    /// The op with this definition, on the same operands.
    pub(super) fn as_op(
        self,
        info: &'static OpInfo,
        rewriter: &mut Rewriter<'_>,
    ) -> Rewrite<Value> {
        Ok(rewriter.op(info, self.ty, self.operands)?)
    }
}

/// Lowers each `T` on numbers or vectors to the value that `compute` builds.
pub(super) fn add_value<'a, T: TypedOp>(
    lowering: &mut Lowering<'a>,
    compute: impl Fn(Adaptor<'_>, &mut Rewriter<'_>) -> Rewrite<Value> + 'a,
) {
    lowering.add_for(T::INFO, move |op, operands, rewriter| {
        let ty = numeric_result(op, operands, rewriter)?;
        let first_new = rewriter.op_count();
        let value = compute(Adaptor { op, operands, ty }, rewriter)?;
        float_controls::forbid_contraction(op, first_new, rewriter);
        rewriter.replace_op(op, &[value]);
        Ok(())
    });
}

/// The converted type of the first result of an op that has only numbers and vectors.
pub(super) fn numeric_result(
    op: Op,
    operands: &[Value],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Type> {
    let ty = op.result(rewriter, 0).ty(rewriter);
    let ty = rewriter.convert_type(ty)?;
    let is_numeric = |ty: Type| spirv::is_scalar(ty, rewriter) || spirv::is_vector(ty, rewriter);
    require(is_numeric(ty) && rewriter.types_of(operands).all(is_numeric))?;
    Ok(ty)
}

/// Lowers each `T` to a `To` on the same operands.
pub(super) fn add_direct<T: TypedOp, To: TypedOp>(lowering: &mut Lowering<'_>) {
    add_value::<T>(lowering, |adaptor, rewriter| adaptor.as_op(To::INFO, rewriter));
}

/// Lowers each `T` to a `Gl` or a `Cl` on the same operands.
pub(super) fn add_extended<T: TypedOp, Gl: TypedOp, Cl: TypedOp>(lowering: &mut Lowering<'_>) {
    add_value::<T>(lowering, |adaptor, rewriter| {
        adaptor.as_op(extended::<Gl, Cl>(rewriter), rewriter)
    });
}
