//! The `ub` dialect: undefined behaviour.

#[rustfmt::skip]
mod generated;

pub use generated::*;
use ods_runtime::eval::AttrMeaning;
use ods_runtime::hooks::MaterializeConstant;
use ods_runtime::prelude::*;

impl MaterializeConstant for UbDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {
        value.cast::<DynPoisonAttrInterface>(builder)?;
        BuildOp::value(PoisonOp::build(ty).attr("value", value), builder).ok()
    }
}

const POISON: AttrMeaning = AttrMeaning(|_, ctx, ty, origin| Datum::poison(ctx, ty, origin));

impl Execute for UnreachableOp {
    fn execute(self, _: &Ir, _: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        bail!("is reached")
    }
}
