//! The `index` dialect: arithmetic on indices.

mod canonicalize;
#[rustfmt::skip]
mod generated;
mod meaning;

pub use generated::*;
use ods_runtime::hooks::MaterializeConstant;
use ods_runtime::prelude::*;

/// Names a constant after its value: `%true` or `%idx4`.
fn name_constant(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    if let Some(constant) = op.cast::<ConstantOp>(ir) {
        name(constant.result(ir), &format!("idx{}", constant.value(ir)));
    } else if let Some(constant) = op.cast::<BoolConstantOp>(ir) {
        name(constant.result(ir), if constant.value(ir) { "true" } else { "false" });
    }
}

impl MaterializeConstant for IndexDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {
        match ty {
            Type::I1 => BoolConstantOp::build(value.as_bool(builder)?).value(builder).ok(),
            Type::INDEX => ConstantOp::build(value.as_int(builder)?).value(builder).ok(),
            _ => None,
        }
    }
}
