//! `arith.constant`: its rules, its name in text, and short ways to build it.

use ods_runtime::hooks::MaterializeConstant;
use ods_runtime::{
    DenseElementsAttr, ElementsAttr, FloatAttr, IntegerAttr, VectorType, prelude::*,
};

use super::{ArithDialect, ConstantOp};
use crate::shared;

/// Builds a constant that has the type of `value`.
pub fn constant(builder: &mut Builder<'_>, value: Attr) -> Result<Value> {
    let Some(typed) = value.cast(builder) else {
        bail!("the constant {} has no type", value.display(builder))
    };
    ConstantOp::build(typed).value(builder)
}

/// Builds a constant of an integer type or `index`.
pub fn constant_int(builder: &mut Builder<'_>, ty: Type, value: i64) -> Result<Value> {
    let value = Attr::int(builder, ty, value);
    constant(builder, value)
}

/// Builds a constant of type `index`.
pub fn constant_index(builder: &mut Builder<'_>, value: i64) -> Result<Value> {
    constant_int(builder, Type::INDEX, value)
}

fn check(value: Attr, ty: Type, context: &Context) -> Result {
    let element = ty.element_or_self(context);
    ensure!(
        !element.is_integer(context) || element.is_signless_integer(context),
        "integer return type must be signless"
    );
    ensure!(
        value.is::<IntegerAttr>(context)
            || value.is::<FloatAttr>(context)
            || value.is::<ElementsAttr>(context),
        "value must be an integer, float, or elements attribute"
    );
    let is_scalable =
        ty.cast::<VectorType>(context).is_some_and(|vector| vector.is_scalable(context));
    ensure!(
        !is_scalable
            || value
                .cast::<DenseElementsAttr>(context)
                .is_some_and(|dense| dense.is_splat(context)),
        "initializing scalable vectors with elements attribute is not supported unless it's a vector splat"
    );
    Ok(())
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result {
        check(self.value_attr(ir), self.result(ir).ty(ir), ir)
    }
}

impl MaterializeConstant for ArithDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {
        let fits = value.ty(builder) == Some(ty) && check(value, ty, builder).is_ok();
        fits.then(|| constant(builder, value).ok())?
    }
}

/// Names a constant after its value: `%true`, `%c4`, `%c4_i32` or `%cst`.
pub(super) fn name_result(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    let (result, value) = (op.result(ir, 0), ConstantOp::wrap(op).value_attr(ir));
    match (result.ty(ir), value.as_int_value(ir)) {
        (_, None) => name(result, "cst"),
        (Type::I1, Some(number)) => name(result, if number.is_zero() { "false" } else { "true" }),
        (Type::INDEX, Some(number)) => name(result, &format!("c{number}")),
        (_, Some(number)) => name(result, &format!("c{number}_i{}", number.width())),
    }
}

/// Names the product of a constant and `vector.vscale` after both, as in `%c4_vscale`.
pub(super) fn name_vscale_multiple(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    let &[lhs, rhs] = op.operands(ir) else { return };
    for (scale, factor) in [(lhs, rhs), (rhs, lhs)] {
        if scale.defining_op(ir).is_some_and(|op| op.name(ir) == "vector.vscale")
            && let Some(factor) = shared::constant_int(factor, ir)
        {
            return name(op.result(ir, 0), &format!("c{factor}_vscale"));
        }
    }
}
