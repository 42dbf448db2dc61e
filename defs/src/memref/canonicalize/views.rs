//! Simplifies the ops that make views, and the one that takes them apart.

use ods_runtime::{MemRefType, Strides};

use crate::arith::Arithmetic;
use crate::memref::view::view_of;
use crate::memref::*;
use crate::shared::reshapes;
use crate::shared::rewrite::*;
use crate::shared::shaped::*;

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    patterns.add(view_whole).add(subview_with_constants).add(subview_of_uncast);
    patterns.add(collapse_uncast).add(expand_uncast).add(simplify_transpose);
    patterns
        .add(known_metadata)
        .add(reinterpret_base)
        .add(reinterpret_as_it_is)
        .add(reinterpret_with_constants);
    add_for_each(patterns, &[ViewOp::INFO], absorb_sizes::<MemRefs, 2>);
}

fn memref_type(value: Value, ir: &Ir) -> Rewrite<MemRefType> {
    value.ty(ir).cast(ir).ok_or(NoMatch)
}

/// A subview of all of its source is at most a cast.
fn view_whole(op: SubViewOp, ir: &mut Builder<'_>) -> Rewrite {
    let (source, slice) = (op.source(ir), Slice::of(ir, op).ok_or(NoMatch)?);
    require(slice.is_from_origin(ir) && result_type(op, ir).rank(ir) == Some(slice.sizes.len()))?;
    let outer = source.defined_by::<SubViewOp>(ir).map(|outer| outer.sizes(ir));
    let sizes = sizes_of(source, ir);
    require(outer.is_some() || !sizes.contains(&DYNAMIC))?;
    require(are_all_equal(&slice.sizes, &Mixed::join(&sizes, outer.unwrap_or_default()), ir))?;
    MemRefs::replace_with_cast(ir, op, source)
}

/// Makes `op` view `slice` of `source`, without the dimensions that it drops now.
fn review(ir: &mut Builder<'_>, op: SubViewOp, source: Value, slice: &Slice) -> Rewrite {
    let (dropped, whole) = (op.dropped_dims(ir).ok_or(NoMatch)?, memref_type(source, ir)?);
    let layout = subview_type(ir, whole, slice).ok().and_then(|full| full.strides_and_offset(ir));
    let mut layout = layout.ok_or(NoMatch)?;
    layout.strides = without(&layout.strides, &dropped).into_iter().collect();
    let ty = view_of(ir, whole, &slice.shape_without(&dropped), Some(&layout));
    op.set_source(ir, source);
    slice.store_in(ir, *op);
    MemRefs::refine_result(ir, op, ty.into())
}

fn subview_with_constants(op: SubViewOp, ir: &mut Builder<'_>) -> Rewrite {
    review(ir, op, op.source(ir), &Slice::with_constants(*op, ir)?)
}

fn subview_of_uncast(op: SubViewOp, ir: &mut Builder<'_>) -> Rewrite {
    let source = MemRefs::uncast(op.source(ir), ir).ok_or(NoMatch)?;
    review(ir, op, source, &Slice::of(ir, op).ok_or(NoMatch)?)
}

fn collapse_uncast(op: CollapseShapeOp, ir: &mut Builder<'_>) -> Rewrite {
    let source = MemRefs::uncast(op.src(ir), ir).ok_or(NoMatch)?;
    let ty = collapsed_type(ir, memref_type(source, ir)?, &op.groups(ir)).or(Err(NoMatch))?;
    op.set_src(ir, source);
    MemRefs::refine_result(ir, op, ty.into())
}

fn expand_uncast(op: ExpandShapeOp, ir: &mut Builder<'_>) -> Rewrite {
    let (source, sizes) = reshapes::expansion_of_uncast::<MemRefs>(*op, ir)?;
    let ty = expanded_type(ir, memref_type(source, ir)?, &Mixed::split(&sizes).0, &op.groups(ir));
    op.set_src(ir, source);
    set_mixed(ir, op, 1, "static_output_shape", &sizes);
    MemRefs::refine_result(ir, op, ty.or(Err(NoMatch))?.into())
}

fn simplify_transpose(op: TransposeOp, ir: &mut Builder<'_>) -> Rewrite {
    let source = op.operand(ir, 0);
    if op.permutation(ir).is_identity(ir) && source.ty(ir) == result_type(op, ir) {
        return replace(ir, op, &[source]);
    }
    let first: TransposeOp = producer(source, ir)?;
    let both = op
        .permutation(ir)
        .compose(ir, first.permutation(ir))
        .filter(|_| first != op)
        .ok_or(NoMatch)?;
    op.set_permutation(ir, both);
    ir.set_operand(*op, 0, first.operand(ir, 0));
    require_valid(op, ir)
}

/// The offset, the sizes and the strides of a type, in this order.
fn numbers_of(value: Value, ir: &Ir) -> Rewrite<Vec<i64>> {
    let ty = memref_type(value, ir)?;
    let layout = ty.strides_and_offset(ir).ok_or(NoMatch)?;
    Ok([&[layout.offset], ty.shape(ir), &layout.strides].concat())
}

fn known_metadata(op: ExtractStridedMetadataOp, ir: &mut Builder<'_>) -> Rewrite {
    let mut has_changed = false;
    for (index, number) in numbers_of(op.source(ir), ir)?.into_iter().enumerate() {
        let result = op.result(ir, 1 + index);
        if number != DYNAMIC && result.has_uses(ir) {
            let number = ir.index(number)?;
            ir.replace_all_uses(result, number);
            has_changed = true;
        }
    }
    let source =
        MemRefs::cast_source(op.source(ir), ir).filter(|&source| numbers_of(source, ir).is_ok());
    source.into_iter().for_each(|source| op.set_source(ir, source));
    require(has_changed || source.is_some())
}

/// Only the underlying buffer matters to a reinterpretation.
fn reinterpret_base(op: ReinterpretCastOp, ir: &mut Builder<'_>) -> Rewrite {
    let maker = op.source(ir).defining_op(ir).filter(|&maker| maker != *op).ok_or(NoMatch)?;
    let is_at_origin =
        |view: SubViewOp| Slice::of(ir, view).is_some_and(|slice| are_all(&slice.offsets, 0, ir));
    let keeps_base = [ReinterpretCastOp::INFO, CastOp::INFO, ExtractStridedMetadataOp::INFO];
    require(keeps_base.contains(&maker.info(ir)) || maker.cast(ir).is_some_and(is_at_origin))?;
    ir.set_operand(*op, 0, maker.operand(ir, 0));
    Ok(())
}

/// Each number is the one that the source has: by its type, or by having been extracted from it.
fn reinterpret_as_it_is(op: ReinterpretCastOp, ir: &mut Builder<'_>) -> Rewrite {
    let (source, slice) = (op.source(ir), Slice::of(ir, op).ok_or(NoMatch)?);
    let (own, new) =
        (numbers_of(source, ir)?, [slice.offsets, slice.sizes, slice.strides].concat());
    let is_own = |(index, &entry): (usize, &Mixed)| match own[index] {
        DYNAMIC => entry.as_dynamic().is_some_and(|value| {
            let extraction = value.defined_by::<ExtractStridedMetadataOp>(ir);
            extraction.is_some_and(|op| op.source(ir) == source) && value.position(ir) == 1 + index
        }),
        number => constant_entry(entry, ir) == Some(number),
    };
    require(own.len() == new.len() && new.iter().enumerate().all(is_own))?;
    MemRefs::replace_with_cast(ir, op, source)
}

fn reinterpret_with_constants(op: ReinterpretCastOp, ir: &mut Builder<'_>) -> Rewrite {
    let (slice, old) = (Slice::with_constants(*op, ir)?, memref_type(op.result(ir), ir)?);
    let [offsets, sizes, strides] = slice.static_lists();
    let layout = Strides { offset: offsets[0], strides: strides.into_iter().collect() };
    let ty = view_of(ir, old, &sizes, Some(&layout));
    slice.store_in(ir, *op);
    MemRefs::refine_result(ir, op, ty.into())
}
