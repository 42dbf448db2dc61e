//! Simplifies the ops that extract and insert slices.

use ods_runtime::shape;

use super::follow_destinations;
use super::refined_producer;
use crate::shared::rewrite::*;
use crate::shared::shaped::*;
use crate::tensor::*;

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    patterns
        .add(extract_inserted)
        .add(extract_with_constants)
        .add(extract_from_uncast)
        .add(cast_extracted);
    patterns.add(insert_needlessly);
    let insertions = [InsertSliceOp::INFO, ParallelInsertSliceOp::INFO];
    add_for_each(patterns, &insertions, insert_with_constants);
    add_for_each(patterns, &insertions, insert_uncast);
}

/// The slice of `op`, and which of its dimensions the tensor `part` lacks.
fn slice_for(op: impl Into<Op>, part: Value, ir: &Ir) -> Rewrite<(Slice, Vec<bool>)> {
    let slice = Slice::of(ir, op).ok_or(NoMatch)?;
    let dropped = shape::rank_reduction_mask(&Mixed::split(&slice.sizes).0, &sizes_of(part, ir));
    Ok((slice, dropped.ok_or(NoMatch)?))
}

/// Makes the sizes of `slice` static that the type `part` knows.
fn adopt_sizes(slice: &mut Slice, dropped: &[bool], part: Type, ctx: &Context) {
    let kept = slice.sizes.iter_mut().zip(dropped).filter(|(_, is_dropped)| !**is_dropped);
    for ((size, _), &known) in kept.zip(part.shape(ctx).unwrap_or_default()) {
        *size = if known == DYNAMIC { *size } else { Mixed::Static(known) };
    }
}

fn have_same_slice(a: impl Into<Op>, b: impl Into<Op>, ir: &Ir) -> bool {
    Slice::of(ir, a).zip(Slice::of(ir, b)).is_some_and(|(a, b)| a.equals(&b, ir))
}

fn extract_inserted(op: ExtractSliceOp, ir: &mut Builder<'_>) -> Rewrite {
    let insert: InsertSliceOp = producer(op.source(ir), ir)?;
    require(insert.source(ir).ty(ir) == result_type(op, ir) && have_same_slice(op, insert, ir))?;
    replace(ir, op, &[insert.source(ir)])
}

fn extract_with_constants(op: ExtractSliceOp, ir: &mut Builder<'_>) -> Rewrite {
    let slice = Slice::with_constants(*op, ir)?;
    let (_, dropped) = slice_for(op, op.result(ir), ir)?;
    slice.store_in(ir, *op);
    Tensors::refine_result(
        ir,
        op,
        result_type(op, ir).with_shape(ir, &slice.shape_without(&dropped)),
    )
}

fn extract_from_uncast(op: ExtractSliceOp, ir: &mut Builder<'_>) -> Rewrite {
    let source = Tensors::uncast(op.source(ir), ir).ok_or(NoMatch)?;
    op.set_source(ir, source);
    require_valid(op, ir)
}

fn cast_extracted(op: CastOp, ir: &mut Builder<'_>) -> Rewrite {
    let extract: ExtractSliceOp = refined_producer(op, ir)?;
    let ((mut slice, dropped), ty) = (slice_for(extract, op.source(ir), ir)?, result_type(op, ir));
    adopt_sizes(&mut slice, &dropped, ty, ir);
    require(slice.fits(extract.source(ir).ty(ir), ir))?;
    replace_with(ir, op, ExtractSliceOp::build_slice(ir, ty, extract.source(ir), &slice))
}

/// An insertion changes nothing if it is empty or puts back what was there; and it hides an earlier
/// one at the same place.
fn insert_needlessly(op: InsertSliceOp, ir: &mut Builder<'_>) -> Rewrite {
    let (source, dest) = (op.source(ir), op.dest(ir));
    let origin = source.defined_by::<ExtractSliceOp>(ir).filter(|origin| origin.source(ir) == dest);
    if op.static_sizes(ir).contains(&0)
        || origin.is_some_and(|origin| have_same_slice(op, origin, ir))
    {
        return replace(ir, op, &[dest]);
    }
    let earlier: InsertSliceOp = producer(dest, ir)?;
    require(earlier != op && have_same_slice(op, earlier, ir))?;
    ir.set_operand(*op, 1, earlier.dest(ir));
    Ok(())
}

fn insert_with_constants(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let (slice, source) = (Slice::with_constants(op, ir)?, op.operand(ir, 0));
    let (_, dropped) = slice_for(op, source, ir)?;
    slice.store_in(ir, op);
    // The op that holds parallel insertions holds nothing else.
    if let Some(holder) = op.parent_op(ir).filter(|_| op.results(ir).is_empty()) {
        ir.move_to(InsertPoint::Before(holder));
    }
    Tensors::cast_operand(ir, op, 0, source.ty(ir).with_shape(ir, &slice.shape_without(&dropped)))?;
    require_valid(op, ir)
}

fn insert_uncast(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let [source, dest] = [0, 1].map(|index| Tensors::uncast(op.operand(ir, index), ir));
    require(source.or(dest).is_some())?;
    if let Some(source) = source {
        let (mut slice, dropped) = slice_for(op, op.operand(ir, 0), ir)?;
        adopt_sizes(&mut slice, &dropped, source.ty(ir), ir);
        slice.store_in(ir, op);
        ir.set_operand(op, 0, source);
    }
    dest.into_iter().for_each(|dest| ir.set_operand(op, 1, dest));
    follow_destinations(ir, op)
}
