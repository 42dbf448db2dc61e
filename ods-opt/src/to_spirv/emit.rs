//! Short ways to build SPIR-V ops, and to register patterns that compute one value.

use ods_defs::spirv::{self, Capability};
use ods_runtime::rewrite::{Rewrite, require};
use ods_runtime::{DenseElementsAttr, OpInfo, prelude::*};

use super::{Lowering, Rewriter};

/// Builds SPIR-V ops that have one result.
pub(super) trait Emit {
    /// The op with this definition, of type `ty`.
    fn emit(&mut self, info: &'static OpInfo, ty: Type, operands: &[Value]) -> Result<Value>;

    /// The type of `value`.
    fn type_of(&self, value: Value) -> Type;

    /// An integer, or a vector of equal ones.
    fn int(&mut self, ty: Type, number: i64) -> Result<Value>;

    /// A float, or a vector of equal ones.
    fn float(&mut self, ty: Type, number: f64) -> Result<Value>;

    /// An op that gives one truth value for each component of its operands.
    fn test(&mut self, info: &'static OpInfo, operands: &[Value]) -> Result<Value>;

    /// A `T` with the type of its first operand.
    fn apply<T: TypedOp>(&mut self, operands: &[Value]) -> Result<Value> {
        self.emit(T::INFO, self.type_of(operands[0]), operands)
    }

    /// A `T` of `value` and a constant of the same type.
    fn apply_int<T: TypedOp>(&mut self, value: Value, number: i64) -> Result<Value> {
        let number = self.int(self.type_of(value), number)?;
        self.apply::<T>(&[value, number])
    }

    /// A comparison `T` of `value` with a constant of the same type.
    fn test_int<T: TypedOp>(&mut self, value: Value, number: i64) -> Result<Value> {
        let number = self.int(self.type_of(value), number)?;
        self.test(T::INFO, &[value, number])
    }

    /// `if_true` or `if_false`.
    fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Result<Value> {
        self.emit(spirv::SelectOp::INFO, self.type_of(if_true), &[condition, if_true, if_false])
    }

    /// `value` as a `ty`, through the conversion `T` unless it is one already.
    fn convert<T: TypedOp>(&mut self, value: Value, ty: Type) -> Result<Value> {
        if self.type_of(value) == ty { Ok(value) } else { self.emit(T::INFO, ty, &[value]) }
    }
}

impl Emit for Builder<'_> {
    fn emit(&mut self, info: &'static OpInfo, ty: Type, operands: &[Value]) -> Result<Value> {
        let mut state = OpState::new(info, self.location());
        state.operands = operands.into();
        state.result_types.push(ty);
        Ok(self.create(state)?.result(self, 0))
    }

    fn type_of(&self, value: Value) -> Type {
        value.ty(self)
    }

    fn int(&mut self, ty: Type, number: i64) -> Result<Value> {
        let scalar = Attr::int(self, ty.element_or_self(self), number);
        splat(self, ty, scalar)
    }

    fn float(&mut self, ty: Type, number: f64) -> Result<Value> {
        let scalar = Attr::float(self, ty.element_or_self(self), number);
        splat(self, ty, scalar)
    }

    fn test(&mut self, info: &'static OpInfo, operands: &[Value]) -> Result<Value> {
        self.emit(info, with_scalar(operands[0].ty(self), Type::I1, self), operands)
    }
}

fn splat(builder: &mut Builder<'_>, ty: Type, scalar: Attr) -> Result<Value> {
    let value = match ty.element_type(builder) {
        Some(_) => DenseElementsAttr::splat(builder, ty, scalar)?.into(),
        None => scalar,
    };
    spirv::ConstantOp::build(ty, value).value(builder)
}

/// `scalar`, or a vector of it if `like` is a vector.
pub(super) fn with_scalar(like: Type, scalar: Type, context: &Context) -> Type {
    like.element_type(context).map_or(scalar, |_| like.with_element_type(context, scalar))
}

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
pub(crate) struct Site<'a> {
    pub(super) op: Op,
    /// The converted operands.
    pub(super) operands: &'a [Value],
    /// The converted type of the result.
    pub(super) ty: Type,
}

impl Site<'_> {
    /// The op with this definition, on the same operands.
    pub(super) fn as_op(
        self,
        info: &'static OpInfo,
        rewriter: &mut Rewriter<'_>,
    ) -> Rewrite<Value> {
        Ok(rewriter.emit(info, self.ty, self.operands)?)
    }
}

/// Lowers each `T` on numbers or vectors to the value that `compute` builds.
pub(super) fn add_value<'a, T: TypedOp>(
    lowering: &mut Lowering<'a>,
    compute: impl Fn(Site<'_>, &mut Rewriter<'_>) -> Rewrite<Value> + 'a,
) {
    lowering.add_for(T::INFO, move |op, operands, rewriter| {
        let ty = numeric_result(op, operands, rewriter)?;
        let value = compute(Site { op, operands, ty }, rewriter)?;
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
    add_value::<T>(lowering, |site, rewriter| site.as_op(To::INFO, rewriter));
}

/// Lowers each `T` to a `Gl` or a `Cl` on the same operands.
pub(super) fn add_extended<T: TypedOp, Gl: TypedOp, Cl: TypedOp>(lowering: &mut Lowering<'_>) {
    add_value::<T>(lowering, |site, rewriter| site.as_op(extended::<Gl, Cl>(rewriter), rewriter));
}
