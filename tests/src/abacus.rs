//! The hooks of `Abacus.td`: all that the general passes need to know of it.

use ods_runtime::eval::map_ints;
use ods_runtime::hooks::MaterializeConstant;
use ods_runtime::interfaces::{CallOpInterface, PromotableAllocation};
use ods_runtime::prelude::*;

ods_runtime::include_dialect!("abacus");

impl MaterializeConstant for AbacusDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, _: Type) -> Option<Value> {
        NumberOp::build(value.as_int(builder)?).value(builder).ok()
    }
}

impl Evaluate for SumOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        map_ints(*self, ir, operands, |[lhs, rhs]| lhs.wrapping_add(rhs))
    }
}

impl CallOpInterface for AskOp {
    fn cast_at_call(self, builder: &mut Builder<'_>, value: Value, _: Type) -> Option<Value> {
        (value.ty(builder) == Type::I8).then(|| WidenOp::build(value).value(builder).ok())?
    }
}

impl PromotableAllocation for CellOp {
    fn slot_type(self, _: &Ir) -> Option<Type> {
        Some(Type::I64)
    }

    fn unwritten_value(self, builder: &mut Builder<'_>) -> Option<Value> {
        NumberOp::build(0).value(builder).ok()
    }
}
