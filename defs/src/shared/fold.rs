//! Folders that ops on tensors, memrefs and vectors have in common.

use ods_runtime::interfaces::DynOffsetSizeAndStrideOpInterface;
use ods_runtime::prelude::*;

use super::sizes::queried_size;

/// Folds an op that does nothing if its result has the type of its first operand.
pub(crate) fn unchanged_type(op: Op, ir: &mut Ir, _: &[Option<Attr>]) -> Folded {
    unconverted(op, ir).into()
}

fn unconverted(op: Op, ir: &Ir) -> Option<Value> {
    Some(op.operand(ir, 0)).filter(|source| source.ty(ir) == op.result(ir, 0).ty(ir))
}

/// Folds an op that takes a slice out of its first operand, or puts that operand in one, if the
/// slice is everything.
pub(crate) fn whole_slice(op: Op, ir: &mut Ir, _: &[Option<Attr>]) -> Folded {
    let is_whole = op.cast(ir).is_some_and(|slice: DynOffsetSizeAndStrideOpInterface| {
        slice.sizes(ir).is_empty()
            && slice.static_offsets(ir).iter().all(|&offset| offset == 0)
            && slice.static_strides(ir).iter().all(|&stride| stride == 1)
    });
    unconverted(op, ir).filter(|_| is_whole).into()
}

/// Folds a `dim` op that asks for a static size.
pub(crate) fn dim(op: Op, ir: &mut Ir, _: &[Option<Attr>]) -> Folded {
    let size = queried_size(op, ir).filter(|&size| size != DYNAMIC);
    size.map(|size| Attr::int(ir, Type::INDEX, size)).into()
}

/// Folds a `rank` op whose operand is ranked.
pub(crate) fn rank(op: Op, ir: &mut Ir, _: &[Option<Attr>]) -> Folded {
    let rank = op.operand(ir, 0).ty(ir).rank(ir);
    rank.map(|rank| Attr::int(ir, Type::INDEX, rank as i64)).into()
}
