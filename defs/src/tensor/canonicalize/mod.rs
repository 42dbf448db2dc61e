//! The canonicalizations of `tensor` that no rule can say.

mod pad;
mod slices;

use ods_runtime::interfaces::DynDestinationStyleOpInterface;
use ods_runtime::{DenseElementsAttr, Mapping, shape};

use super::*;
use crate::arith::IndexCastOp;
use crate::shared::reshapes;
use crate::shared::rewrite::*;
use crate::shared::shaped::*;

impl Canonicalize for TensorDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        patterns.add(join_casts).add(cast_empty).add(simplify_dim).add(simplify_extract);
        patterns.add(reshape_to_own_sizes).add(refine_concat);
        add_for_each(patterns, &[EmptyOp::INFO, GenerateOp::INFO], absorb_sizes::<Tensors, 0>);
        add_for_each(patterns, &[InsertOp::INFO], absorb_tensor_casts);
        let rearranging = [
            GatherOp::INFO,
            ReshapeOp::INFO,
            ExtractSliceOp::INFO,
            ExpandShapeOp::INFO,
            CollapseShapeOp::INFO,
        ];
        add_for_each(patterns, &rearranging, rearrange_splat);
        reshapes::add_patterns::<Tensors>(patterns);
        patterns.add(collapse_uncast).add(expand_uncast);
        slices::add_patterns(patterns);
        pad::add_patterns(patterns);
    }
}

/// The destination whose sizes the result `value` has.
pub(crate) fn tied_destination(value: Value, ir: &Ir) -> Option<Value> {
    let op = value.defined_by::<DynDestinationStyleOpInterface>(ir)?;
    op.destinations(ir).get(value.position(ir)).copied().filter(|&init| init != value)
}

/// An earlier tensor that has the sizes of `value`, through casts and destinations.
pub(crate) fn shape_origin(value: Value, ir: &Ir) -> Value {
    let earlier =
        |&value: &Value| Tensors::cast_source(value, ir).or_else(|| tied_destination(value, ir));
    end_of_chain(std::iter::successors(Some(value), earlier)).unwrap_or(value)
}

/// Lets an op in destination style take its tensors as they were before casts forgot their sizes.
pub(crate) fn absorb_tensor_casts(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let uncast = |&operand: &Value| Tensors::uncast(operand, ir);
    require(op.operands(ir).iter().any(|operand| uncast(operand).is_some()))?;
    let operands: Values =
        op.operands(ir).iter().map(|operand| uncast(operand).unwrap_or(*operand)).collect();
    ir.set_operands(op, &operands);
    follow_destinations(ir, op)
}

/// Gives each result of `op` the type that its destination has now.
pub(crate) fn follow_destinations(ir: &mut Builder<'_>, op: Op) -> Rewrite {
    for result in Values::from(op.results(ir)) {
        let ty = tied_destination(result, ir).ok_or(NoMatch)?.ty(ir);
        retype(ir, result, ty, Tensors::cast)?;
    }
    require_valid(op, ir)
}

/// Two casts are one, unless the first asserts a size that neither end has.
fn join_casts(op: CastOp, ir: &mut Builder<'_>) -> Rewrite {
    let source = producer::<CastOp>(op.source(ir), ir)?.source(ir);
    let [from, between, to] =
        [source, op.source(ir), op.dest(ir)].map(|value| value.ty(ir).shape(ir));
    let ends = match (from, to) {
        (Some(from), Some(to)) => Some(shape::join(from, to).ok_or(NoMatch)?),
        (from, to) => from.or(to).map(<[i64]>::to_vec),
    };
    require(between.is_none_or(|between| ends.is_some_and(|ends| shape::refines(&ends, between))))?;
    Tensors::replace_with_cast(ir, op, source)
}

/// The source of `cast`, which must be a `T`, if the cast only adds static sizes.
fn refined_producer<T: OpView>(cast: CastOp, ir: &Ir) -> Rewrite<T> {
    let source = producer(cast.source(ir), ir)?;
    require(Tensors::only_forgets(ir, result_type(cast, ir), cast.source(ir).ty(ir)))?;
    Ok(source)
}

fn cast_empty(op: CastOp, ir: &mut Builder<'_>) -> Rewrite {
    let empty: EmptyOp = refined_producer(op, ir)?;
    let sizes = Mixed::join(&sizes_of(op.source(ir), ir), empty.dynamic_sizes(ir));
    let pairs = sizes.into_iter().zip(sizes_of(op.dest(ir), ir));
    let dynamic: Values =
        pairs.filter(|pair| pair.1 == DYNAMIC).filter_map(|pair| pair.0.as_dynamic()).collect();
    replace_with(ir, op, EmptyOp::build(result_type(op, ir), &dynamic))
}

fn simplify_dim(op: DimOp, ir: &mut Builder<'_>) -> Rewrite {
    let source = op.source(ir);
    let maker = source.defining_op(ir).ok_or(NoMatch)?;
    let origin = shape_origin(source, ir);
    if origin != source && origin.ty(ir).rank(ir) != Some(0) {
        op.set_source(ir, origin);
        Ok(())
    } else if maker.is::<EmptyOp>(ir) || maker.is::<GenerateOp>(ir) {
        replace_with_dynamic_size(ir, *op, &Values::from(maker.operands(ir)))
    } else if let Some(slice) = maker.cast::<ExtractSliceOp>(ir) {
        replace_with_dynamic_size(ir, *op, &Values::from(slice.sizes(ir)))
    } else {
        let sizes = maker.cast::<ReshapeOp>(ir).ok_or(NoMatch)?.shape(ir);
        replace_with_listed_size(ir, *op, |ir, index| ExtractOp::build(sizes, &[index]).value(ir))
    }
}

fn simplify_extract(op: ExtractOp, ir: &mut Builder<'_>) -> Rewrite {
    let (tensor, indices) = (op.tensor(ir), Values::from(op.indices(ir)));
    let maker = tensor.defining_op(ir).ok_or(NoMatch)?;
    if let Some(dense) =
        tensor.constant(ir).and_then(|constant| constant.cast::<DenseElementsAttr>(ir))
    {
        let element = dense.splat_value(ir).ok_or(NoMatch)?;
        let element = ir.materialize_constant(*op, element, result_type(op, ir)).ok_or(NoMatch)?;
        replace(ir, op, &[element])
    } else if maker.is::<FromElementsOp>(ir) {
        let numbers: Option<Vec<i64>> =
            indices.iter().map(|&index| constant_int(index, ir)).collect();
        let position =
            numbers.and_then(|numbers| shape::linearize(&sizes_of(tensor, ir), &numbers));
        replace(ir, op, &[maker.operand(ir, position.ok_or(NoMatch)? as usize)])
    } else if let Some(generate) = maker.cast::<GenerateOp>(ir) {
        // What the body reads may have changed by now.
        require(maker.is_memory_effect_free(ir))?;
        let ((body, end), mut mapping) = (body_and_end(generate.body(ir), ir)?, Mapping::new());
        body.arguments(ir)
            .iter()
            .zip(indices)
            .for_each(|(&argument, index)| mapping.map(argument, index));
        for inner in body.ops(ir).filter(|&inner| inner != end).collect::<Vec<_>>() {
            let copy = ir.clone_op(inner, &mut mapping);
            ir.place(copy);
        }
        replace(ir, op, &[mapping.value(end.operand(ir, 0))])
    } else {
        let source = maker.cast::<IndexCastOp>(ir).ok_or(NoMatch)?.operand(ir, 0);
        let element = ExtractOp::build(source, &indices).value(ir)?;
        replace_with(ir, op, IndexCastOp::build(result_type(op, ir), element))
    }
}

fn reshape_to_own_sizes(op: ReshapeOp, ir: &mut Builder<'_>) -> Rewrite {
    let (source, listed) = (op.source(ir), producer::<FromElementsOp>(op.shape(ir), ir)?);
    require(source.ty(ir) == result_type(op, ir) && source.ty(ir).has_rank(ir))?;
    let is_own = |(dimension, (size, &value)): (usize, (i64, &Value))| match value
        .defined_by::<DimOp>(ir)
    {
        Some(dim) => {
            dim.source(ir) == source && constant_int(dim.index(ir), ir) == Some(dimension as i64)
        }
        None => size != DYNAMIC,
    };
    require(sizes_of(source, ir).into_iter().zip(listed.elements(ir)).enumerate().all(is_own))?;
    replace(ir, op, &[source])
}

/// The sizes that are not joined are the same in all inputs and the result.
fn refine_concat(op: ConcatOp, ir: &mut Builder<'_>) -> Rewrite {
    let (inputs, joined) = (Values::from(op.inputs(ir)), op.dim(ir) as usize);
    if let [only] = inputs[..] {
        return Tensors::replace_with_cast(ir, op, only);
    }
    let shapes: Vec<Vec<i64>> = inputs.iter().map(|&input| sizes_of(input, ir)).collect();
    let whole = concatenated_shape(joined, shapes.iter().map(Vec::as_slice)).or(Err(NoMatch))?;
    let mut has_changed = false;
    for (index, old) in shapes.iter().enumerate() {
        let mut shape = whole.clone();
        shape[joined] = old[joined];
        has_changed |= shape != *old;
        Tensors::cast_operand(ir, op, index, inputs[index].ty(ir).with_shape(ir, &shape))?;
    }
    let old = sizes_of(op.result(ir), ir);
    let shape = shape::join(&old, &whole).ok_or(NoMatch)?;
    require(has_changed || shape != old)?;
    Tensors::refine_result(ir, op, result_type(op, ir).with_shape(ir, &shape))
}

fn collapse_uncast(op: CollapseShapeOp, ir: &mut Builder<'_>) -> Rewrite {
    let source = Tensors::uncast(op.src(ir), ir).ok_or(NoMatch)?;
    let shape = op.groups(ir).collapse(&sizes_of(source, ir)).ok_or(NoMatch)?;
    op.set_src(ir, source);
    Tensors::refine_result(ir, op, result_type(op, ir).with_shape(ir, &shape))
}

fn expand_uncast(op: ExpandShapeOp, ir: &mut Builder<'_>) -> Rewrite {
    let (source, sizes) = reshapes::expansion_of_uncast::<Tensors>(*op, ir)?;
    op.set_src(ir, source);
    set_mixed(ir, op, 1, "static_output_shape", &sizes);
    Tensors::refine_result(ir, op, result_type(op, ir).with_shape(ir, &Mixed::split(&sizes).0))
}
