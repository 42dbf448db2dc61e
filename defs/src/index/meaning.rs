//! What each op computes. An op folds only if 32 and 64 bits agree on it.

use ods_runtime::eval::map_ints;
use ods_runtime::{IndexType, prelude::*};

use super::{CmpOp, IndexCmpPredicate};
pub(super) use crate::shared::meaning::{
    add, and, casts, castu, ceildivs, ceildivu, divs, divu, floordivs, maxs, maxu, mins, minu, mul,
    or, rems, remu, shl, shrs, shru, sub, xor,
};

crate::shared::meaning::integer_relations!(IndexCmpPredicate);

pub(super) fn cmp(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    map_ints(op, ir, operands, |[a, b]| CmpOp::wrap(op).pred(ir).holds(a, b))
}

pub(super) fn sizeof(_: Op, _: &Ir, _: &[Datum]) -> Evaluated {
    Datum::index(IndexType::STORAGE_WIDTH.into()).into()
}
