//! Simplifies the ops that take parts out of vectors, and put them in.

use std::iter::{successors, zip};

use ods_runtime::{VectorType, shape};

use super::is_scalable;
use crate::shared::rewrite::*;
use crate::shared::shaped::sizes_of;
use crate::vector::dims::{Dim, dims_of, element_of, vector_type};
use crate::vector::*;

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    add_for_each(patterns, &[ExtractOp::INFO, InsertOp::INFO], absorb_position);
    patterns.add(extract_from_broadcast).add(extract_from_origin).add(extract_elements);
    patterns.add(insert_every_part);
    patterns.add(slice_of_inserted).add(slice_of_broadcast).add(slice_contiguously);
    patterns.add(simplify_from_elements).add(elements_of_broadcast);
}

/// Makes constant indices static. The one that stands for poison makes the result poison.
fn absorb_position(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let group = op.info(ir).operands.len() - 1;
    let statics =
        op.attr(ir, "static_position").and_then(|attr| attr.as_i64s(ir)).unwrap_or_default();
    if statics.contains(&POISON_INDEX) {
        return replace_with_poison(ir, op);
    }
    require(statics.contains(&DYNAMIC))?;
    let (mut position, mut has_changed) =
        (Mixed::join(statics, op.operand_group(ir, group)), false);
    for (index, size) in zip(position.chunks_mut(1), sizes_of(op.operand(ir, group - 1), ir)) {
        has_changed |= absorb_constants(index, ir, |index| (POISON_INDEX..size).contains(&index));
    }
    require(has_changed)?;
    set_mixed(ir, op, group, "static_position", &position);
    Ok(())
}

/// The position of `op`, if it is static and not poison.
fn fixed(position: &[i64]) -> Option<&[i64]> {
    Some(position).filter(|position| position.iter().all(|&index| index >= 0))
}

/// Makes `op` give the part of `source` at `position`.
fn redirect(ir: &mut Builder<'_>, op: ExtractOp, source: Value, position: &[Mixed]) -> Rewrite {
    if source.ty(ir) == result_type(op, ir) {
        return replace(ir, op, &[source]);
    }
    op.set_source(ir, source);
    set_mixed(ir, op, 1, "static_position", position);
    require_valid(op, ir)
}

/// What `value` repeats, if it is a broadcast or a cast that only adds leading dimensions of size 1.
fn repeated(value: Value, ir: &Ir) -> Option<Value> {
    let maker = value.defining_op(ir)?;
    let adds_ones = || dims_of(ir, value).ends_with(&dims_of(ir, maker.operand(ir, 0)));
    (maker.is::<BroadcastOp>(ir) || maker.is::<ShapeCastOp>(ir) && adds_ones())
        .then(|| maker.operand(ir, 0))
}

fn extract_from_broadcast(op: ExtractOp, ir: &mut Builder<'_>) -> Rewrite {
    let source = repeated(op.source(ir), ir).ok_or(NoMatch)?;
    let (from, to, position) = (dims_of(ir, source), dims_of(ir, op.result(ir)), op.position(ir));
    if source.ty(ir) == result_type(op, ir) {
        return replace(ir, op, &[source]);
    } else if from.len() <= to.len() && result_type(op, ir).is::<VectorType>(ir) {
        return replace_with(ir, op, BroadcastOp::build(result_type(op, ir), source));
    }
    require(from.ends_with(&to))?;
    let indices = &position[position.len() - (from.len() - to.len())..];
    let own = |(&index, dim): (&Mixed, Dim)| if dim == Dim::ONE { Mixed::Static(0) } else { index };
    redirect(ir, op, source, &zip(indices, from).map(own).collect::<Vec<_>>())
}

/// Where the part of `vector` at `position` lies in an operand of the op that gives it.
fn origin(vector: Value, position: &[i64], ir: &Ir) -> Option<(Value, Vec<i64>)> {
    let (maker, dims) = (vector.defining_op(ir)?, dims_of(ir, vector));
    let part = &dims[position.len()..];
    if let Some(outer) = maker.cast::<ExtractOp>(ir) {
        Some((outer.source(ir), [fixed(outer.static_position(ir))?, position].concat()))
    } else if let Some(insert) = maker.cast::<InsertOp>(ir) {
        let written = fixed(insert.static_position(ir))?;
        match position.strip_prefix(written) {
            Some(inside) => Some((insert.value_to_store(ir), inside.to_vec())),
            None => (!written.starts_with(position)).then(|| (insert.dest(ir), position.to_vec())),
        }
    } else if let Some(transpose) = maker.cast::<TransposeOp>(ir) {
        before_transposes(transpose.result(ir), position, ir)
    } else if let Some(shuffle) = maker.cast::<ShuffleOp>(ir) {
        let (row, rows) =
            (shuffle.mask(ir)[*position.first()? as usize], *sizes_of(shuffle.v1(ir), ir).first()?);
        let (source, row) =
            if row < rows { (shuffle.v1(ir), row) } else { (shuffle.v2(ir), row - rows) };
        Some((source, [&[row], &position[1..]].concat()))
    } else if let Some(cast) = maker.cast::<ShapeCastOp>(ir) {
        let (source, from) = (cast.source(ir), dims_of(ir, cast.source(ir)));
        (from.ends_with(part) && !is_scalable(source, ir)).then_some(())?;
        let number = shape::linearize(&sizes_of(vector, ir)[..position.len()], position)?;
        Some((
            source,
            shape::delinearize(&sizes_of(source, ir)[..from.len() - part.len()], number)?,
        ))
    } else if let Some(slice) = maker.cast::<ExtractStridedSliceOp>(ir) {
        let offsets = slice.offsets(ir).into_iter().chain(std::iter::repeat(0));
        let moved = zip(position, offsets).map(|(index, offset)| index + offset).collect();
        dims_of(ir, slice.source(ir)).ends_with(part).then_some((slice.source(ir), moved))
    } else {
        let insert = maker.cast::<InsertStridedSliceOp>(ir)?;
        let (written, sizes) = (insert.value_to_store(ir), box_sizes(insert, ir));
        let inside: Vec<i64> =
            zip(position, insert.offsets(ir)).map(|(index, offset)| index - offset).collect();
        if zip(&inside, &sizes).any(|(index, &size)| !(0..size).contains(index)) {
            return Some((insert.dest(ir), position.to_vec()));
        }
        let own = dims_of(ir, written);
        own.ends_with(part).then(|| (written, inside[dims.len() - own.len()..].to_vec()))
    }
}

/// What one dimension of a vector is to a part of it.
#[derive(Clone, Copy, PartialEq)]
enum Axis {
    /// The part lies at this index.
    Fixed(i64),
    /// It is this dimension of the part.
    Kept(usize),
}

/// Follows a part back through transposes and insertions, until it is an inner vector again.
fn before_transposes(mut vector: Value, position: &[i64], ir: &Ir) -> Option<(Value, Vec<i64>)> {
    const MAX_STEPS: usize = 32;
    let kept = (0..vector.ty(ir).rank(ir)? - position.len()).map(Axis::Kept);
    let mut axes: Vec<Axis> = position.iter().copied().map(Axis::Fixed).chain(kept).collect();
    let index = |axis: &Axis| if let Axis::Fixed(index) = *axis { Some(index) } else { None };
    for _ in 0..MAX_STEPS {
        if let Some(transpose) = vector.defined_by::<TransposeOp>(ir) {
            axes = shape::permute(&axes, &shape::invert_permutation(transpose.permutation(ir))?)?;
            vector = transpose.vector(ir);
        } else {
            let insert = vector.defined_by::<InsertOp>(ir)?;
            let written = fixed(insert.static_position(ir))?;
            if zip(written, &axes).any(|(&at, axis)| index(axis).is_some_and(|own| own != at)) {
                vector = insert.dest(ir);
            } else if axes.drain(..written.len()).all(|axis| index(&axis).is_some()) {
                vector = insert.value_to_store(ir);
            } else {
                return None;
            }
        }
        let position: Vec<i64> = axes.iter().map_while(index).collect();
        if zip(&axes[position.len()..], 0..).all(|(&axis, own)| axis == Axis::Kept(own)) {
            return Some((vector, position));
        }
    }
    None
}

/// The sizes of the box that `insert` replaces, one for each dimension of the whole.
fn box_sizes(insert: InsertStridedSliceOp, ir: &Ir) -> Vec<i64> {
    let sizes = sizes_of(insert.value_to_store(ir), ir);
    [vec![1; insert.offsets(ir).len() - sizes.len()], sizes].concat()
}

fn extract_from_origin(op: ExtractOp, ir: &mut Builder<'_>) -> Rewrite {
    let start =
        fixed(op.static_position(ir)).and_then(|position| origin(op.source(ir), position, ir));
    let earlier = |(vector, position): &(Value, Vec<i64>)| {
        let is_whole = vector.ty(ir) == result_type(op, ir);
        fixed(position).filter(|_| !is_whole).and_then(|position| origin(*vector, position, ir))
    };
    let (source, position) = end_of_chain(successors(start, earlier)).ok_or(NoMatch)?;
    redirect(ir, op, source, &Mixed::join(&position, &[]))
}

fn extract_elements(op: ExtractOp, ir: &mut Builder<'_>) -> Rewrite {
    let (all, ty) = (producer::<FromElementsOp>(op.source(ir), ir)?, result_type(op, ir));
    let position = fixed(op.static_position(ir)).ok_or(NoMatch)?;
    let number = shape::linearize(&sizes_of(op.source(ir), ir)[..position.len()], position)
        .ok_or(NoMatch)?;
    let count = ty.element_count(ir).unwrap_or(1) as usize;
    let elements = Values::from(&all.elements(ir)[number as usize * count..][..count]);
    match ty.is::<VectorType>(ir) {
        true => replace_with(ir, op, FromElementsOp::build(ty, &elements)),
        false => replace(ir, op, &elements),
    }
}

/// A chain of insertions that leaves nothing of the first vector lists the elements.
fn insert_every_part(op: InsertOp, ir: &mut Builder<'_>) -> Rewrite {
    let (whole, sizes) = (op.result(ir), sizes_of(op.result(ir), ir));
    let goes_on = |used: Use| used.op.is::<InsertOp>(ir) && used.index == 1;
    let count = whole
        .ty(ir)
        .element_count(ir)
        .filter(|&count| count as usize <= MAX_CHAIN)
        .ok_or(NoMatch)?;
    require(!is_scalable(whole, ir) && !whole.uses(ir).any(goes_on))?;
    let earlier =
        |insert: &InsertOp| insert.dest(ir).single_use(ir).and(insert.dest(ir).defined_by(ir));
    // For each element, the part that it is from and its number there.
    let mut origins: Vec<Option<(Value, usize)>> = vec![None; count as usize];
    for insert in successors(Some(op), earlier).take(MAX_CHAIN) {
        let (position, part) =
            (fixed(insert.static_position(ir)).ok_or(NoMatch)?, insert.value_to_store(ir));
        let length = part.ty(ir).element_count(ir).unwrap_or(1) as usize;
        let start =
            shape::linearize(&sizes[..position.len()], position).ok_or(NoMatch)? as usize * length;
        origins[start..][..length]
            .iter_mut()
            .zip(0..)
            .for_each(|(origin, number)| _ = origin.get_or_insert((part, number)));
    }
    let origins: Vec<(Value, usize)> = origins.into_iter().collect::<Option<_>>().ok_or(NoMatch)?;
    let mut elements = Values::new();
    for run in origins.chunk_by(|a, b| a.0 == b.0 && a.1 < b.1) {
        let part = run[0].0;
        let split = part
            .ty(ir)
            .is::<VectorType>(ir)
            .then(|| ToElementsOp::build(part).insert(ir))
            .transpose()?;
        elements.extend(
            run.iter().map(|&(_, number)| split.map_or(part, |split| split.result(ir, number))),
        );
    }
    replace_with(ir, op, FromElementsOp::build(whole.ty(ir), &elements))
}

/// The offsets of a slice, one for each dimension.
pub(super) fn all_offsets(op: ExtractStridedSliceOp, ir: &Ir) -> Vec<i64> {
    let mut offsets = op.offsets(ir);
    offsets.resize(sizes_of(op.source(ir), ir).len(), 0);
    offsets
}

fn slice_of_inserted(op: ExtractStridedSliceOp, ir: &mut Builder<'_>) -> Rewrite {
    let insert: InsertStridedSliceOp = producer(op.source(ir), ir)?;
    let mut inside: Vec<i64> =
        zip(all_offsets(op, ir), insert.offsets(ir)).map(|(own, other)| own - other).collect();
    let (written, wanted) = (insert.value_to_store(ir), sizes_of(op.result(ir), ir));
    let spans = || zip(&inside, zip(&wanted, box_sizes(insert, ir)));
    if spans().any(|(&start, (length, size))| start >= size || start + length <= 0)
        && !is_scalable(op.source(ir), ir)
    {
        ir.set_operand(*op, 0, insert.dest(ir));
        return Ok(());
    }
    require(spans().all(|(&start, (length, size))| start >= 0 && start + length <= size))?;
    inside.truncate(op.offsets(ir).len());
    op.set_source(ir, written);
    op.set_offsets(ir, &inside);
    require_valid(op, ir)
}

fn slice_of_broadcast(op: ExtractStridedSliceOp, ir: &mut Builder<'_>) -> Rewrite {
    let mut source = producer::<BroadcastOp>(op.source(ir), ir)?.source(ir);
    let (from, to) = (dims_of(ir, source), dims_of(ir, op.result(ir)));
    let added = to.len() - from.len();
    let cuts = zip(&from, zip(&to[added..], all_offsets(op, ir).split_off(added)));
    let (dims, offsets): (Vec<Dim>, Vec<i64>) = cuts
        .map(|(&own, (&cut, offset))| if own == Dim::ONE { (own, 0) } else { (cut, offset) })
        .unzip();
    if dims[..] != from[..] {
        let ty = vector_type(ir, &dims, element_of(ir, source));
        let sizes: Vec<i64> = dims.iter().map(|dim| dim.size).collect();
        source = ExtractStridedSliceOp::build(ty, source, &offsets, &sizes, &vec![1; sizes.len()])
            .value(ir)?;
    }
    replace_with(ir, op, BroadcastOp::build(result_type(op, ir), source))
}

/// A slice that is one whole inner vector is an extraction.
fn slice_contiguously(op: ExtractStridedSliceOp, ir: &mut Builder<'_>) -> Rewrite {
    let (whole, sizes) = (sizes_of(op.source(ir), ir), op.sizes(ir));
    let mut outer =
        1 + zip(&sizes, &whole).rposition(|(size, whole)| size != whole).ok_or(NoMatch)?;
    require(
        outer < whole.len()
            && sizes[..outer].iter().all(|&size| size == 1)
            && !is_scalable(op.source(ir), ir),
    )?;
    while outer + 1 < sizes.len() && sizes[outer] == 1 {
        outer += 1;
    }
    let part = ExtractOp::build(op.source(ir), &[], &op.offsets(ir)[..outer]).value(ir)?;
    replace_with(ir, op, ShapeCastOp::build(result_type(op, ir), part))
}

/// The vector that `element` was taken from, and its number there.
fn lane_of(element: Value, ir: &Ir) -> Option<(Value, i64)> {
    if let Some(all) = element.defined_by::<ToElementsOp>(ir) {
        return Some((all.source(ir), element.position(ir) as i64));
    }
    let extract =
        element.defined_by::<ExtractOp>(ir).filter(|op| !is_scalable(op.source(ir), ir))?;
    let source = extract.source(ir);
    Some((source, shape::linearize(&sizes_of(source, ir), fixed(extract.static_position(ir))?)?))
}

/// The elements may be all the same, or be those of one vector in their order.
fn simplify_from_elements(op: FromElementsOp, ir: &mut Builder<'_>) -> Rewrite {
    let (elements, ty) = (op.elements(ir), result_type(op, ir));
    let (first, count) = (elements[0], elements.len() as i64);
    if elements.iter().all(|&element| element == first) {
        return replace_with(ir, op, BroadcastOp::build(ty, first));
    }
    let (mut source, start) = lane_of(first, ir).ok_or(NoMatch)?;
    require(
        zip(elements, start..).all(|(&element, lane)| lane_of(element, ir) == Some((source, lane))),
    )?;
    let sizes = sizes_of(source, ir);
    let outer =
        (0..sizes.len()).find(|&outer| shape::product(&sizes[outer..]) == count).ok_or(NoMatch)?;
    require(start % count == 0)?;
    if outer > 0 {
        let position = shape::delinearize(&sizes[..outer], start / count).ok_or(NoMatch)?;
        source = ExtractOp::build(source, &[], &position).value(ir)?;
    }
    replace_with(ir, op, ShapeCastOp::build(ty, source))
}

fn elements_of_broadcast(op: ToElementsOp, ir: &mut Builder<'_>) -> Rewrite {
    let source = producer::<BroadcastOp>(op.source(ir), ir)?.source(ir);
    let (from, to, count) =
        (sizes_of(source, ir), sizes_of(op.source(ir), ir), op.results(ir).len());
    if !source.ty(ir).is::<VectorType>(ir) {
        return replace(ir, op, &vec![source; count]);
    }
    let own = ToElementsOp::build(source).insert(ir)?;
    let element = |number: i64| {
        let position = shape::delinearize(&to, number)?;
        let position: Vec<i64> = zip(&position[to.len() - from.len()..], &from)
            .map(|(index, size)| index % size)
            .collect();
        Some(own.result(ir, shape::linearize(&from, &position)? as usize))
    };
    let elements: Option<Values> = (0..count as i64).map(element).collect();
    replace(ir, op, &elements.ok_or(NoMatch)?)
}
