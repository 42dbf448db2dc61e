//! Simplifies the ops that make masks, and those whose mask is known.

use std::iter::zip;

use ods_runtime::{DenseIntElementsAttr, MemRefType, VectorType, shape};

use super::parts::all_offsets;
use crate::arith::{Arithmetic, MulIOp, SubIOp};
use crate::shared::integers::uniform;
use crate::shared::rewrite::*;
use crate::vector::dims::{Dim, Dims, dims_of, lanes_of};
use crate::vector::*;

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    patterns.add(create_constant).add(fill_constant);
    patterns.add(extract_from_mask).add(slice_mask).add(transpose_mask).add(cast_mask).add(unmask);
    let accesses =
        [MaskedLoadOp::INFO, ExpandLoadOp::INFO, MaskedStoreOp::INFO, CompressStoreOp::INFO];
    add_for_each(patterns, &accesses, access_all_lanes);
    add_for_each(
        patterns,
        &[&accesses[..], &[GatherOp::INFO, ScatterOp::INFO]].concat(),
        access_no_lane,
    );
    add_for_each(patterns, &[GatherOp::INFO, ScatterOp::INFO], access_adjacent_lanes);
}

/// The dimensions of a mask; one without any is on below a bound of 1.
fn mask_dims(mask: Value, ir: &Ir) -> Dims {
    Some(dims_of(ir, mask)).filter(|dims| !dims.is_empty()).unwrap_or(smallvec![Dim::ONE])
}

/// The bound, at most the size of `dim`, that `constant_mask` would have for `bound`.
fn constant_bound(bound: Mixed, dim: Dim, ir: &Ir) -> Option<i64> {
    let Mixed::Dynamic(value) = bound else { return bound.as_static() };
    if let Some(number) = constant_int(value, ir) {
        return (!dim.scalable || number <= 0).then(|| number.clamp(0, dim.size));
    }
    let product = value.defined_by::<MulIOp>(ir)?;
    product.lhs(ir).defined_by::<VectorScaleOp>(ir)?;
    (dim.size..=i32::MAX.into()).contains(&constant_int(product.rhs(ir), ir)?).then_some(dim.size)
}

/// The bounds of a mask that an op makes from them. They are all static or all values.
fn bounds_of(mask: Value, ir: &Ir) -> Rewrite<Vec<Mixed>> {
    match mask.defined_by::<ConstantMaskOp>(ir) {
        Some(constant) => Ok(Mixed::join(constant.mask_dim_sizes(ir), &[])),
        None => Ok(producer::<CreateMaskOp>(mask, ir)?
            .operands(ir)
            .iter()
            .copied()
            .map(Mixed::Dynamic)
            .collect()),
    }
}

/// Whether all lanes of `mask` are on, if they are all alike.
fn uniform_mask(mask: Value, ir: &Ir) -> Option<bool> {
    let is_empty = |&bound: &Value| constant_int(bound, ir).is_some_and(|bound| bound <= 0);
    match mask.defined_by::<CreateMaskOp>(ir) {
        Some(create) => create.operands(ir).iter().any(is_empty).then_some(false),
        None => uniform(mask.constant(ir), ir).map(|lane| !lane.is_zero()),
    }
}

fn replace_with_mask(ir: &mut Builder<'_>, op: impl Into<Op>, bounds: &[Mixed]) -> Rewrite {
    let (op, (statics, dynamics)) = (op.into(), Mixed::split(bounds));
    if statics.contains(&0) {
        replace_with_splat(ir, op, Attr::FALSE)
    } else if dynamics.is_empty() {
        replace_with(ir, op, ConstantMaskOp::build(result_type(op, ir), &statics))
    } else {
        replace_with(ir, op, CreateMaskOp::build(result_type(op, ir), &dynamics))
    }
}

fn create_constant(op: CreateMaskOp, ir: &mut Builder<'_>) -> Rewrite {
    let pairs = zip(op.operands(ir), mask_dims(op.result(ir), ir));
    let bounds = pairs
        .map(|(&bound, dim)| constant_bound(Mixed::Dynamic(bound), dim, ir).map(Mixed::Static));
    let bounds: Vec<Mixed> = bounds.collect::<Option<_>>().ok_or(NoMatch)?;
    replace_with_mask(ir, op, &bounds)
}

fn fill_constant(op: ConstantMaskOp, ir: &mut Builder<'_>) -> Rewrite {
    let bounds = op.mask_dim_sizes(ir);
    let is_full = zip(bounds, mask_dims(op.result(ir), ir)).all(|(&bound, dim)| bound == dim.size);
    require(is_full || bounds.contains(&0))?;
    replace_with_splat(ir, op, Attr::bool(is_full))
}

fn extract_from_mask(op: ExtractOp, ir: &mut Builder<'_>) -> Rewrite {
    producer::<CreateMaskOp>(op.source(ir), ir)?;
    let (bounds, position) = (bounds_of(op.source(ir), ir)?, op.static_position(ir));
    let is_on = |((&index, &bound), dim): ((&i64, &Mixed), Dim)| {
        let bound = constant_entry(bound, ir)?;
        if index == DYNAMIC {
            (bound >= dim.size && !dim.scalable).then_some(true)
        } else {
            Some(index < bound)
        }
    };
    let are_on: Vec<Option<bool>> =
        zip(zip(position, &bounds), dims_of(ir, op.source(ir))).map(is_on).collect();
    if are_on.contains(&Some(false)) || uniform_mask(op.source(ir), ir) == Some(false) {
        return replace_with_splat(ir, op, Attr::FALSE);
    }
    require(
        !are_on.contains(&None)
            && result_type(op, ir).is::<VectorType>(ir)
            && are_on.len() < bounds.len(),
    )?;
    replace_with_mask(ir, op, &bounds[are_on.len()..])
}

fn slice_mask(op: ExtractStridedSliceOp, ir: &mut Builder<'_>) -> Rewrite {
    let mut bounds = bounds_of(op.source(ir), ir)?;
    for (bound, (offset, dim)) in
        zip(&mut bounds, zip(all_offsets(op, ir), dims_of(ir, op.result(ir))))
    {
        *bound = match *bound {
            Mixed::Static(number) => Mixed::Static((number - offset).clamp(0, dim.size)),
            Mixed::Dynamic(value) => Mixed::Dynamic(ir.apply_int::<SubIOp>(value, offset)?),
        };
    }
    replace_with_mask(ir, op, &bounds)
}

fn transpose_mask(op: TransposeOp, ir: &mut Builder<'_>) -> Rewrite {
    let bounds = shape::permute(&bounds_of(op.vector(ir), ir)?, op.permutation(ir));
    replace_with_mask(ir, op, &bounds.filter(|bounds| !bounds.is_empty()).ok_or(NoMatch)?)
}

/// Trailing dimensions of size 1 that are on can be left out.
fn cast_mask(op: ShapeCastOp, ir: &mut Builder<'_>) -> Rewrite {
    let (bounds, kept) = (bounds_of(op.source(ir), ir)?, dims_of(ir, op.result(ir)));
    require(!kept.is_empty() && dims_of(ir, op.source(ir)).starts_with(&kept))?;
    require(are_all(&bounds[kept.len()..], 1, ir))?;
    replace_with_mask(ir, op, &bounds[..kept.len()])
}

/// A mask is needless if it has all lanes on, or holds no op.
fn unmask(op: MaskOp, ir: &mut Builder<'_>) -> Rewrite {
    let ((body, end), mask) = (body_and_end(op.mask_region(ir), ir)?, op.mask(ir));
    let is_empty = does_nothing(op.mask_region(ir), ir);
    let otherwise = op.passthru(ir);
    if let Some(otherwise) =
        otherwise.filter(|&lanes| is_empty && lanes_of(ir, lanes) == mask.ty(ir))
    {
        let selected = ir.select(mask, end.operand(ir, 0), otherwise)?;
        return replace(ir, op, &[selected]);
    }
    require(is_empty && otherwise.is_none() || uniform_mask(mask, ir) == Some(true))?;
    replace_with_body(ir, op, body, &[])
}

/// The last two operands of a masked access: its mask, and what it stores or gives for lanes that are off.
fn mask_and_vector(op: Op, ir: &Ir) -> [Value; 2] {
    [2, 1].map(|back| op.operand(ir, op.operands(ir).len() - back))
}

fn access_no_lane(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let [mask, vector] = mask_and_vector(op, ir);
    require(uniform_mask(mask, ir) == Some(false))?;
    let result = if op.is::<ScatterOp>(ir) { op.operand(ir, 0) } else { vector };
    replace(ir, op, &[result][..op.results(ir).len()])
}

/// Lets an access with the same alignment replace `op`.
fn replace_access(ir: &mut Builder<'_>, op: Op, new: impl BuildOp) -> Rewrite {
    let (new, alignment): (Op, _) = (new.insert(ir)?.into(), op.attr(ir, "alignment"));
    ir.set_attr(new, "alignment", alignment);
    require_valid(new, ir)?;
    replace(ir, op, &Values::from(new.results(ir)))
}

fn access_all_lanes(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let ([mask, vector], base, indices) =
        (mask_and_vector(op, ir), op.operand(ir, 0), op.operand_group(ir, 1));
    require(uniform_mask(mask, ir) == Some(true))?;
    // Adjacent elements are not what a load of several dimensions reads.
    let is_in_place = op.is::<MaskedLoadOp>(ir) || op.is::<MaskedStoreOp>(ir);
    require(is_in_place || vector.ty(ir).rank(ir) == Some(1))?;
    let indices = &Values::from(indices);
    match op.results(ir) {
        [] => replace_access(ir, op, StoreOp::build(vector, base, indices)),
        _ => replace_access(ir, op, LoadOp::build(vector.ty(ir), base, indices)),
    }
}

fn access_adjacent_lanes(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let ([mask, vector], base) = (mask_and_vector(op, ir), op.operand(ir, 0));
    let (start, lanes) = (Values::from(op.operand_group(ir, 1)), op.operand_group(ir, 2)[0]);
    let listed = lanes.constant(ir).and_then(|constant| constant.cast::<DenseIntElementsAttr>(ir));
    let counts_up = listed
        .is_some_and(|listed| zip(listed.values(ir), 0..).all(|(lane, number)| lane == number));
    require(
        lanes.defined_by::<StepOp>(ir).is_some() || counts_up && !super::is_scalable(lanes, ir),
    )?;
    let is_dense =
        base.ty(ir).cast::<MemRefType>(ir).is_some_and(|ty| ty.is_last_dim_unit_stride(ir));
    // A gather goes on in the next row, and a load does not.
    require(is_dense && start.len() == 1 && lanes.ty(ir).rank(ir) == Some(1))?;
    match op.results(ir) {
        [] => replace_access(ir, op, MaskedStoreOp::build(base, &start, mask, vector)),
        _ => replace_access(ir, op, MaskedLoadOp::build(vector.ty(ir), base, &start, mask, vector)),
    }
}
