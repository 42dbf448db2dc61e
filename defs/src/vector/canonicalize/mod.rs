//! The canonicalizations of `vector` that no rule can say.

mod masks;
mod parts;
mod rearrange;
mod transfer;

pub(super) use self::rearrange::keeps_order;
use super::dims::{Dim, dims_of};
use super::*;
use crate::arith::{self, Arithmetic};
use crate::shared::integers::uniform;
use crate::shared::rewrite::*;
use crate::shared::shaped::{absorb_memref_casts, sizes_of};

impl Canonicalize for VectorDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        let moving = [
            BroadcastOp::INFO,
            ShapeCastOp::INFO,
            TransposeOp::INFO,
            ExtractOp::INFO,
            ExtractStridedSliceOp::INFO,
        ];
        add_for_each(patterns, &moving, rearrange_splat);
        add_for_each(patterns, &moving, propagate_poison);
        let accesses = [
            LoadOp::INFO,
            StoreOp::INFO,
            MaskedLoadOp::INFO,
            MaskedStoreOp::INFO,
            TransferReadOp::INFO,
            TransferWriteOp::INFO,
        ];
        add_for_each(patterns, &accesses, absorb_memref_casts);
        patterns.add(reduce_one_lane).add(reduce_unit_dims).add(compare_step);
        add_for_each(
            patterns,
            &[arith::AddIOp::INFO, arith::AddFOp::INFO],
            accumulate_in_contraction,
        );
        parts::add_patterns(patterns);
        rearrange::add_patterns(patterns);
        masks::add_patterns(patterns);
        transfer::add_patterns(patterns);
    }
}

/// The `vector.mask` that holds `op`, and can hold nothing else.
fn masking(op: impl Into<Op>, ir: &Ir) -> Option<MaskOp> {
    op.into().parent_op(ir)?.cast(ir)
}

/// Whether `part` is a vector that is all of `whole`, which has only more dimensions of size 1 in front.
pub(super) fn is_only_part(part: Value, whole: Value, ir: &Ir) -> bool {
    let (inner, dims) = (dims_of(ir, part).len(), dims_of(ir, whole));
    part.ty(ir).has_rank(ir) && dims.iter().rev().skip(inner).all(|&dim| dim == Dim::ONE)
}

fn is_scalable(value: Value, ir: &Ir) -> bool {
    dims_of(ir, value).iter().any(|dim| dim.scalable)
}

/// Replaces a reduction of `source` in which each result has just one term.
fn combine_once(
    ir: &mut Builder<'_>,
    op: Op,
    kind: CombiningKind,
    acc: Option<Value>,
    is_acc_first: bool,
) -> Rewrite {
    let (mask, ty) = (masking(op, ir), result_type(op, ir));
    let root = mask.map_or(op, |mask| *mask);
    ir.move_to(InsertPoint::Before(root));
    let reshaped = |ir: &mut Builder<'_>, value: Value| match ty.shape(ir) {
        Some(_) => {
            ShapeCastOp::build(ty.with_element_type(ir, value.ty(ir).element_or_self(ir)), value)
                .value(ir)
        }
        None => ExtractOp::build(value, &[], &vec![0; sizes_of(value, ir).len()]).value(ir),
    };
    let term = reshaped(ir, op.operand(ir, 0))?;
    let Some(acc) = acc else { return replace(ir, root, &[term]) };
    let mut result =
        if is_acc_first { kind.combine(ir, acc, term)? } else { kind.combine(ir, term, acc)? };
    if let Some((flags, combined)) = op.attr(ir, "fastmath").zip(result.defining_op(ir))
        && ![term, acc].contains(&result)
        && combined.attr(ir, "fastmath").is_some()
    {
        ir.set_attr(combined, "fastmath", flags);
    }
    if let Some(mask) = mask {
        let is_on = reshaped(ir, mask.mask(ir))?;
        result = ir.select(is_on, result, acc)?;
    }
    replace(ir, root, &[result])
}

fn reduce_one_lane(op: ReductionOp, ir: &mut Builder<'_>) -> Rewrite {
    require(dims_of(ir, op.vector(ir)).iter().all(|&dim| dim == Dim::ONE))?;
    // With its lane off and nothing to add to, it gives the neutral element.
    require(op.acc(ir).is_some() || masking(op, ir).is_none())?;
    combine_once(ir, *op, op.kind(ir), op.acc(ir), false)
}

fn reduce_unit_dims(op: MultiDimReductionOp, ir: &mut Builder<'_>) -> Rewrite {
    let dims = dims_of(ir, op.source(ir));
    require(op.reduction_dims(ir).iter().all(|&reduced| dims[reduced as usize] == Dim::ONE))?;
    combine_once(ir, *op, op.kind(ir), Some(op.acc(ir)), true)
}

/// All indices from zero up may lie on one side of a constant.
fn compare_step(op: arith::CmpIOp, ir: &mut Builder<'_>) -> Rewrite {
    use arith::CmpIPredicate::*;
    producer::<StepOp>(op.lhs(ir), ir)?;
    let limit =
        uniform(op.rhs(ir).constant(ir), ir).and_then(|limit| limit.to_u64()).ok_or(NoMatch)?;
    let (last, predicate) = (sizes_of(op.lhs(ir), ir)[0] as u64 - 1, op.predicate(ir));
    let is_settled = match predicate {
        Ule | Ugt => last <= limit,
        Ult | Uge | Eq | Ne => last < limit,
        _ => false,
    };
    require(is_settled && !is_scalable(op.lhs(ir), ir))?;
    replace_with_splat(ir, op, Attr::bool(matches!(predicate, Ult | Ule | Ne)))
}

/// What is added to a sum of products that starts at zero can be its start.
fn accumulate_in_contraction(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let from_zero = |side: usize| {
        let sum = op.operand(ir, side).defined_by::<ContractionOp>(ir)?;
        let starts_at_zero = sum.acc(ir).constant(ir)? == Attr::zero(ir, result_type(op, ir))?;
        (starts_at_zero && sum.kind(ir) == CombiningKind::Add)
            .then_some((sum, op.operand(ir, 1 - side)))
    };
    let (sum, start) = (0..2).find_map(from_zero).ok_or(NoMatch)?;
    let mut state = OpState::like(*sum, ir);
    state.operands[2] = start;
    let new = ir.create(state)?;
    replace(ir, op, &[new.result(ir, 0)])
}
