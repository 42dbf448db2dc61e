//! Simplifies casts, transpositions, broadcasts and shuffles.

use std::iter::zip;

use ods_runtime::{DenseElementsAttr, shape};

use crate::shared::rewrite::*;
use crate::shared::shaped::sizes_of;
use crate::vector::dims::{Dim, dims_of};
use crate::vector::*;

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    patterns.add(cast_broadcast).add(broadcast_cast).add(simplify_transpose);
    patterns.add(simplify_shuffle).add(shuffle_with_poison);
}

/// Whether only dimensions of size 1 change their places.
pub(in crate::vector) fn keeps_order(op: TransposeOp, ir: &Ir) -> bool {
    let dims = dims_of(ir, op.vector(ir));
    op.permutation(ir).iter().filter(|&&from| dims[from as usize] != Dim::ONE).is_sorted()
}

/// The number of lanes, and the power of `vscale` by which it grows.
fn lanes(dims: &[Dim]) -> (i64, usize) {
    let count = dims.iter().fold(1, |count: i64, dim| count.saturating_mul(dim.size));
    (count, dims.iter().filter(|dim| dim.scalable).count())
}

fn cast_broadcast(op: ShapeCastOp, ir: &mut Builder<'_>) -> Rewrite {
    let (source, ty) =
        (producer::<BroadcastOp>(op.source(ir), ir)?.source(ir), result_type(op, ir));
    let [from, between, to] =
        [source, op.source(ir), op.result(ir)].map(|value| dims_of(ir, value));
    if lanes(&from) == lanes(&to) && source.ty(ir).has_rank(ir) {
        return replace_with(ir, op, ShapeCastOp::build(ty, source));
    }
    // Each dimension that is not repeated must keep its distance from one element to the next.
    let stays = |back: usize| {
        let (own, wide, cast) =
            (from[from.len() - back], &between[between.len() - back..], &to[to.len() - back..]);
        own == Dim::ONE || own == cast[0] && lanes(wide) == lanes(cast)
    };
    require(from.len() <= to.len() && (1..=from.len()).all(stays))?;
    replace_with(ir, op, BroadcastOp::build(ty, source))
}

/// A broadcast adds leading dimensions of size 1 by itself.
fn broadcast_cast(op: BroadcastOp, ir: &mut Builder<'_>) -> Rewrite {
    let source = producer::<ShapeCastOp>(op.source(ir), ir)?.source(ir);
    let (from, between) = (dims_of(ir, source), dims_of(ir, op.source(ir)));
    require(from.ends_with(&between) || between.ends_with(&from))?;
    op.set_source(ir, source);
    require_valid(op, ir)
}

fn simplify_transpose(op: TransposeOp, ir: &mut Builder<'_>) -> Rewrite {
    let (vector, ty, order) = (op.vector(ir), result_type(op, ir), op.permutation(ir).to_vec());
    if vector.ty(ir) == ty && keeps_order(op, ir) {
        return replace(ir, op, &[vector]);
    }
    let maker = vector.defining_op(ir).filter(|&maker| maker != *op).ok_or(NoMatch)?;
    if let Some(first) = maker.cast::<TransposeOp>(ir) {
        let both = shape::permute(first.permutation(ir), &order).ok_or(NoMatch)?;
        replace_with(ir, op, TransposeOp::build(ty, first.vector(ir), &both))
    } else if let Some(cast) = maker.cast::<ShapeCastOp>(ir) {
        require(keeps_order(op, ir))?;
        replace_with(ir, op, ShapeCastOp::build(ty, cast.source(ir)))
    } else if let Some(broadcast) = maker.cast::<BroadcastOp>(ir) {
        let (source, places) = (broadcast.source(ir), order.iter().enumerate());
        let mut pairs = zip(dims_of(ir, source).into_iter().rev(), places.rev());
        require(pairs.all(|(dim, (to, &from))| dim == Dim::ONE || from as usize == to))?;
        replace_with(ir, op, BroadcastOp::build(ty, source))
    } else {
        let elements = maker.cast::<FromElementsOp>(ir).ok_or(NoMatch)?.elements(ir);
        let (from, to) = (sizes_of(vector, ir), sizes_of(op.result(ir), ir));
        let back = shape::invert_permutation(&order).ok_or(NoMatch)?;
        let element = |number: i64| {
            let position = shape::permute(&shape::delinearize(&to, number)?, &back)?;
            Some(elements[shape::linearize(&from, &position)? as usize])
        };
        let elements: Option<Values> = (0..elements.len() as i64).map(element).collect();
        replace_with(ir, op, FromElementsOp::build(ty, &elements.ok_or(NoMatch)?))
    }
}

fn simplify_shuffle(op: ShuffleOp, ir: &mut Builder<'_>) -> Rewrite {
    let ([first, second], ty) = ([op.v1(ir), op.v2(ir)], result_type(op, ir));
    let [rows, others] =
        [first, second].map(|vector| sizes_of(vector, ir).first().copied().unwrap_or(1));
    let picks = |wanted: &mut dyn Iterator<Item = i64>| op.mask(ir).iter().copied().eq(wanted);
    if picks(&mut (0..rows)) {
        replace_with(ir, op, BroadcastOp::build(ty, first))
    } else if picks(&mut (rows..rows + others)) {
        replace_with(ir, op, BroadcastOp::build(ty, second))
    } else {
        require(first.ty(ir) == second.ty(ir) && first.ty(ir).rank(ir) <= Some(1))?;
        require(picks(&mut (0..rows).flat_map(|row| [row, rows + row])))?;
        replace_with(ir, op, InterleaveOp::build(first, second))
    }
}

/// A lane of poison may be any element of the other, constant, operand.
fn shuffle_with_poison(op: ShuffleOp, ir: &mut Builder<'_>) -> Rewrite {
    let operands = [op.v1(ir), op.v2(ir)];
    let poisoned = operands.map(|operand| is_poison(operand, ir));
    if poisoned == [true; 2] {
        return replace_with_poison(ir, op);
    }
    let constants = operands.map(|operand| operand.constant(ir)?.cast::<DenseElementsAttr>(ir));
    require(zip(constants, poisoned).all(|(constant, is_poison)| constant.is_some() || is_poison))?;
    let &[rows] = &sizes_of(operands[0], ir)[..] else { return Err(NoMatch) };
    let any =
        constants[0].or(constants[1]).and_then(|constant| constant.get(ir, 0)).ok_or(NoMatch)?;
    let element = |&lane: &i64| {
        let (side, lane) = if lane < rows { (0, lane) } else { (1, lane - rows) };
        constants[side].and_then(|constant| constant.get(ir, lane.try_into().ok()?)).unwrap_or(any)
    };
    let elements: Vec<Attr> = op.mask(ir).iter().map(element).collect();
    let constant = crate::arith::constant(
        ir,
        DenseElementsAttr::new(ir, result_type(op, ir), &elements)?.into(),
    )?;
    replace(ir, op, &[constant])
}
