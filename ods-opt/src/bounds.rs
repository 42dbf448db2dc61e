//! Finds numbers that an index, a counter or a size cannot exceed, from the few ops that make it.

use ods_defs::shared::constant_int;
use ods_defs::{arith, memref, scf};
use ods_runtime::{prelude::*, shape};

/// The unit attribute of a `memref.load` or `memref.store` that stands for a lane of a vector
/// access, which may lie outside the memref. Its address is not claimed to be in bounds.
pub const UNCHECKED: &str = "vector.unchecked";

/// How many ops are looked through.
const DEPTH: usize = 10;

/// Whether the lane at `indices` may lie outside `memref`. A vector access starts inside it, unless
/// a constant says otherwise.
pub fn may_overrun(memref: Value, indices: &[Value], is_first: bool, ir: &Ir) -> bool {
    let shape = memref.ty(ir).shape(ir).unwrap_or_default();
    indices.iter().zip(shape).any(|(&index, &size)| match constant_int(index, ir) {
        Some(index) => {
            size == DYNAMIC && !is_first || size != DYNAMIC && !(0..size).contains(&index)
        }
        None => !is_first && upper_bound(index, DEPTH, ir).is_none_or(|most| most >= size),
    })
}

/// A number that one size of `memref` cannot exceed.
pub fn size_bound(memref: Value, dimension: usize, ir: &Ir) -> Option<i64> {
    dimension_bound(memref, dimension, DEPTH, ir).map(|most| most.max(0))
}

/// Whether the last step may take the counter past the greatest integer of its type, and so below
/// the upper bound again. An index has `index_bits`; one of 64 counts what fits in memory.
pub fn may_wrap(op: scf::ForOp, index_bits: u32, ir: &Ir) -> bool {
    let Some(width) = op.step(ir).ty(ir).bit_width(ir).or((index_bits < 64).then_some(index_bits))
    else {
        return false;
    };
    let is_unsigned = op.unsigned_cmp(ir);
    let limit = 1_i128 << (width.clamp(1, 100) - u32::from(!is_unsigned));
    let [first, end, step] = [op.lower_bound(ir), op.upper_bound(ir), op.step(ir)].map(|value| {
        let number = i128::from(constant_int(value, ir)?);
        Some(if is_unsigned { number.rem_euclid(limit) } else { number })
    });
    let Some(step @ 1..) = step else {
        return true;
    };
    let last = end.unwrap_or(limit - 1) - 1;
    match first {
        Some(first) => first <= last && last - (last - first) % step + step >= limit,
        None => last + step >= limit,
    }
}

fn upper_bound(value: Value, depth: usize, ir: &Ir) -> Option<i64> {
    if let Some(number) = constant_int(value, ir) {
        return Some(number);
    }
    let depth = depth.checked_sub(1)?;
    let Some(op) = value.defining_op(ir) else {
        let op = value.parent_block(ir)?.parent_op(ir)?.cast::<scf::ForOp>(ir)?;
        let last = upper_bound(op.upper_bound(ir), depth, ir)?.checked_sub(1)?;
        let steps = constant_int(op.lower_bound(ir), ir).zip(constant_int(op.step(ir), ir));
        let skipped = steps.and_then(|(first, step)| last.checked_sub(first)?.checked_rem(step));
        let counts = op.induction_var(ir) == value && !op.unsigned_cmp(ir);
        return counts.then(|| last - skipped.unwrap_or(0).max(0));
    };
    let bound = |index| upper_bound(op.operand(ir, index), depth, ir);
    if op.is::<memref::DimOp>(ir) {
        let dimension = constant_int(op.operand(ir, 1), ir)?.try_into().ok()?;
        dimension_bound(op.operand(ir, 0), dimension, depth, ir)
    } else if op.is::<arith::MinSIOp>(ir) {
        bound(0).into_iter().chain(bound(1)).min()
    } else if op.is::<arith::MinUIOp>(ir) {
        let constants = op.operands(ir).iter().filter_map(|&operand| constant_int(operand, ir));
        constants.filter(|&number| number >= 0).min()
    } else if op.is::<arith::AddIOp>(ir) {
        bound(0)?.checked_add(bound(1)?)
    } else if op.is::<arith::MulIOp>(ir) {
        bound(0)?.checked_mul(constant_int(op.operand(ir, 1), ir).filter(|&factor| factor >= 0)?)
    } else {
        None
    }
}

fn dimension_bound(memref: Value, dimension: usize, depth: usize, ir: &Ir) -> Option<i64> {
    let shape = memref.ty(ir).shape(ir)?;
    if *shape.get(dimension)? != DYNAMIC {
        return Some(shape[dimension]);
    }
    let (op, depth) = (memref.defining_op(ir)?, depth.checked_sub(1)?);
    if op.is::<memref::CastOp>(ir) {
        return dimension_bound(op.operand(ir, 0), dimension, depth, ir);
    }
    let sizes = if let Some(subview) = op.cast::<memref::SubViewOp>(ir) {
        subview.sizes(ir)
    } else if let Some(view) = op.cast::<memref::ReinterpretCastOp>(ir) {
        view.sizes(ir)
    } else {
        (op.is::<memref::AllocOp>(ir) || op.is::<memref::AllocaOp>(ir)).then(|| op.operands(ir))?
    };
    upper_bound(*sizes.get(shape::dynamic_count(&shape[..dimension]))?, depth, ir)
}
