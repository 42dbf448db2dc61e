//! The identities of integer, bool and composite ops.

use std::iter::successors;

use ods_runtime::prelude::*;
use ods_runtime::{DenseElementsAttr, VectorType};

use super::syntax::listed;
use super::{BitcastOp, CompositeConstructOp, CompositeInsertOp, UConvertOp, part_count};
pub(super) use crate::shared::integers::{
    addi, compare_to_itself as equal, divsi, divui, muli, ori, remui, shli, shrsi, shrui, subi,
    xori,
};
use crate::shared::integers::{andi, binary_folders, uniform};

/// How many insertions an extraction looks through. They may be a ring, or long and shared by many.
const MAX_INSERTIONS: usize = 256;

type Constants<'a> = &'a [Option<Attr>];

binary_folders! {
    remainder_signed: [One => Zero];
    modulo_signed: [One => Zero];
}

/// A mask does nothing if it keeps all bits that the left operand had before it was widened.
pub(super) fn and(op: Op, ir: &mut Ir, constants: Constants<'_>) -> Folded {
    let left = op.operand(ir, 0);
    let narrow = left.defined_by::<UConvertOp>(ir).map(|cast| cast.operand(ir).ty(ir));
    let width = narrow.and_then(|narrow| narrow.element_or_self(ir).bit_width(ir));
    match width.zip(uniform(constants[1], ir)) {
        Some((width, mask)) if mask.complement().trailing_zeros() >= width => left.into(),
        _ => andi(op, ir, constants),
    }
}

pub(super) fn select(op: Op, ir: &mut Ir, constants: Constants<'_>) -> Folded {
    let (if_true, if_false) = (op.operand(ir, 1), op.operand(ir, 2));
    match uniform(constants[0], ir) {
        Some(condition) if condition.is_zero() => if_false.into(),
        Some(_) => if_true.into(),
        None => (if_true == if_false).then_some(if_true).into(),
    }
}

pub(super) fn bitcast(op: Op, ir: &mut Ir, _: Constants<'_>) -> Folded {
    let (operand, ty) = (op.operand(ir, 0), op.result(ir, 0).ty(ir));
    match operand.defined_by::<BitcastOp>(ir).map(|inner| inner.operand(ir)) {
        _ if operand.ty(ir) == ty => operand.into(),
        Some(source) if source.ty(ir) == ty => source.into(),
        Some(source) => {
            ir.set_operand(op, 0, source);
            Folded::InPlace
        }
        None => Folded::Unchanged,
    }
}

pub(super) fn extract(op: Op, ir: &mut Ir, constants: Constants<'_>) -> Folded {
    let path = listed(op, ir, "indices");
    let mut composite = op.operand(ir, 0);
    let first = composite.defined_by::<CompositeInsertOp>(ir);
    let insertions = successors(first, |insert| insert.composite(ir).defined_by(ir));
    for insert in insertions.take(MAX_INSERTIONS) {
        let written = listed(*insert, ir, "indices");
        if written == path {
            return insert.object(ir).into();
        } else if written.starts_with(path) || path.starts_with(written) {
            return Folded::Unchanged;
        }
        composite = insert.composite(ir);
    }
    let position = |index: &Attr| usize::try_from(index.as_int(ir)?).ok();
    if let (Some(construct), [index]) = (composite.defined_by::<CompositeConstructOp>(ir), path) {
        let parts = Some(construct.constituents(ir))
            .filter(|parts| part_count(composite.ty(ir), ir) == Some(parts.len()));
        return parts.and_then(|parts| parts.get(position(index)?).copied()).into();
    }
    let part = |constant: Attr, index| match constant.cast::<DenseElementsAttr>(ir) {
        Some(dense) => {
            dense.ty(ir).is::<VectorType>(ir).then(|| dense.get(ir, position(index)?))?
        }
        None => constant.as_array(ir)?.get(position(index)?).copied(),
    };
    constants[0].and_then(|constant| path.iter().try_fold(constant, part)).into()
}
