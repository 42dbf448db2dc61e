//! Tells whether two ops compute the same, whatever their locations.
//!
//! Equivalent ops have equal fingerprints.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::prelude::*;
use crate::{Mapping, SmallVec};

/// An operand, in a form that equivalent ops have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Operand {
    /// How many values the op defines before this one.
    Inside(usize),
    Outside(Value),
}

/// A hash of the op, the ops inside it, and how they are connected once values are `replaced`.
pub(super) fn fingerprint(op: Op, replaced: &Mapping, ir: &Ir) -> u64 {
    let (mut hasher, mut numbers) = (FxHasher::default(), FxHashMap::default());
    let has_regions = !op.regions(ir).is_empty();
    for inner in op.walk(ir) {
        (inner.op_name(ir), inner.properties(ir), inner.discardable_attrs(ir)).hash(&mut hasher);
        inner.result_types(ir).for_each(|ty| ty.hash(&mut hasher));
        let describe = |&operand| {
            let value = replaced.value(operand);
            numbers.get(&value).map_or(Operand::Outside(value), |&number| Operand::Inside(number))
        };
        ordered(inner, ir, inner.operands(ir).iter().map(describe)).hash(&mut hasher);
        if has_regions {
            numbers.extend(defined_values(inner, ir).zip(numbers.len()..));
        }
    }
    hasher.finish()
}

pub(super) fn are_equivalent(left: Op, right: Op, replaced: &Mapping, ir: &Ir) -> bool {
    let operands_of = |op: Op| op.operands(ir).iter().map(|&operand| replaced.value(operand));
    let mut mapping = Mapping::new();
    left.walk(ir).zip(right.walk(ir)).all(|(a, b)| {
        let is_root = a == left;
        let operands = ordered(a, ir, operands_of(a).map(|operand| mapping.value(operand)));
        let is_same = have_same_parts(a, b, ir)
            && operands == ordered(b, ir, operands_of(b))
            && (is_root || a.next_op(ir).is_some() == b.next_op(ir).is_some());
        if is_same && !(is_root && a.regions(ir).is_empty()) {
            defined_values(a, ir)
                .zip(defined_values(b, ir))
                .for_each(|(from, to)| mapping.map(from, to));
        }
        is_same
    })
}

/// `operands`, sorted if their order does not matter to `op`.
fn ordered<T: Ord>(op: Op, ir: &Ir, operands: impl Iterator<Item = T>) -> SmallVec<[T; 4]> {
    let mut operands: SmallVec<[T; 4]> = operands.collect();
    if op.has_trait(ir, Traits::COMMUTATIVE) {
        operands.sort_unstable();
    }
    operands
}

/// Compares all but the operands and the ops inside.
fn have_same_parts(a: Op, b: Op, ir: &Ir) -> bool {
    let block_counts = |op: Op| op.regions(ir).iter().map(|region| region.blocks(ir).len());
    let targets = |op: Op| op.successors(ir).iter().map(|block| block.position(ir));
    a.op_name(ir) == b.op_name(ir)
        && a.properties(ir) == b.properties(ir)
        && a.discardable_attrs(ir) == b.discardable_attrs(ir)
        && a.result_types(ir).eq(b.result_types(ir))
        && targets(a).eq(targets(b))
        && block_counts(a).eq(block_counts(b))
        && blocks(a, ir).zip(blocks(b, ir)).all(|(a, b)| {
            a.argument_types(ir).eq(b.argument_types(ir))
                && a.first_op(ir).is_some() == b.first_op(ir).is_some()
        })
}

fn blocks(op: Op, ir: &Ir) -> impl Iterator<Item = Block> {
    op.regions(ir).iter().flat_map(|region| region.blocks(ir)).copied()
}

/// The op's results and the arguments of its blocks.
fn defined_values(op: Op, ir: &Ir) -> impl Iterator<Item = Value> {
    op.results(ir).iter().chain(blocks(op, ir).flat_map(|block| block.arguments(ir))).copied()
}
