//! Simplifies `linalg.transpose` and `linalg.broadcast` on tensors.

use ods_runtime::{Mapping, shape};

use super::{empty, mixed_sizes};
use crate::linalg::*;
use crate::shared::rewrite::*;
use crate::shared::shaped::*;

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    patterns.add(simplify_transpose).add(transpose_before_broadcast).add(simplify_broadcast);
}

fn simplify_transpose(op: TransposeOp, ir: &mut Builder<'_>) -> Rewrite {
    require(!op.results(ir).is_empty())?;
    if op.permutation(ir).is_sorted() {
        return Tensors::replace_with_cast(ir, op, op.input(ir));
    }
    let first: TransposeOp = producer(op.input(ir), ir)?;
    let both = shape::permute(first.permutation(ir), op.permutation(ir)).ok_or(NoMatch)?;
    // A buffer may have changed since the first op read it.
    require(first != op && first.is_memory_effect_free(ir))?;
    ir.set_operand(*op, 0, first.input(ir));
    op.set_permutation(ir, &both);
    require_valid(op, ir)
}

/// The dimensions of the result of `op` that its input has too.
fn kept_dimensions(op: BroadcastOp, ir: &Ir) -> Vec<i64> {
    let rank = sizes_of(op.init(ir), ir).len() as i64;
    (0..rank).filter(|dimension| !op.dimensions(ir).contains(dimension)).collect()
}

fn simplify_broadcast(op: BroadcastOp, ir: &mut Builder<'_>) -> Rewrite {
    require(!op.results(ir).is_empty())?;
    if op.dimensions(ir).is_empty() {
        return Tensors::replace_with_cast(ir, op, op.input(ir));
    }
    let first: BroadcastOp = producer(op.input(ir), ir)?;
    require(first != op && first.is_memory_effect_free(ir))?;
    let (kept, mut added) = (kept_dimensions(op, ir), op.dimensions(ir).to_vec());
    added.extend(first.dimensions(ir).iter().map(|&dimension| kept[dimension as usize]));
    added.sort_unstable();
    ir.set_operand(*op, 0, first.input(ir));
    op.set_dimensions(ir, &added);
    require_valid(op, ir)
}

/// There are fewer elements to move before they are repeated.
fn transpose_before_broadcast(op: TransposeOp, ir: &mut Builder<'_>) -> Rewrite {
    let broadcast: BroadcastOp = producer(op.input(ir), ir)?;
    require(
        op.input(ir).single_use(ir).is_some()
            && op.is_memory_effect_free(ir)
            && broadcast.is_memory_effect_free(ir),
    )?;
    let (source, kept) = (broadcast.input(ir), kept_dimensions(broadcast, ir));
    let (mut order, mut added) = (Vec::new(), Vec::new());
    for (from, to) in op.permutation(ir).iter().zip(0..) {
        match kept.binary_search(from) {
            Ok(dimension) => order.push(dimension as i64),
            Err(_) => added.push(to),
        }
    }
    let sizes = shape::permute(&mixed_sizes(ir, source)?, &order).ok_or(NoMatch)?;
    let (init, dest) = (empty(ir, source.ty(ir), &sizes)?, op.init(ir));
    let mut copy = |like: Op, operands: [Value; 2], name: &str, list: &[i64]| {
        let (new, list) = (ir.clone_op(like, &mut Mapping::new()), Attr::i64s(ir, list));
        ir.place(new);
        ir.set_operands(new, &operands);
        ir.set_attr(new, name, list);
        let (result, ty) = (new.result(ir, 0), operands[1].ty(ir));
        ir.set_type(result, ty);
        require_valid(new, ir).map(|()| result)
    };
    let transposed = copy(*op, [source, init], "permutation", &order)?;
    let repeated = copy(*broadcast, [transposed, dest], "dimensions", &added)?;
    replace(ir, op, &[repeated])
}
