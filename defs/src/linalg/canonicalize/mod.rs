//! The canonicalizations of `linalg`.

mod fill;
mod moves;
mod relayout;

use std::iter::zip;

use ods_runtime::interfaces::DynDestinationStyleOpInterface;

use super::operands::{is_buffer, is_tensor};
use super::*;
use crate::arith::Arithmetic;
use crate::shared::rewrite::*;
use crate::shared::shaped::*;
use crate::tensor;

impl Canonicalize for LinalgDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        patterns.add(erase_identity).add(copy_to_itself).add(index_of_unit_loop).add(cast_result);
        fill::add_patterns(patterns);
        moves::add_patterns(patterns);
        relayout::add_patterns(patterns);
        let mut others = Self::INFO.ops.to_vec();
        others.retain(|op| {
            ![PackOp::INFO, UnPackOp::INFO, YieldOp::INFO, IndexOp::INFO].contains(op)
        });
        add_for_each(patterns, &others, tensor::canonicalize::absorb_tensor_casts);
        add_for_each(patterns, &others, absorb_memref_casts);
        add_for_each(patterns, &others, erase_without_iterations);
        add_for_each(patterns, &others, share_static_sizes);
    }
}

/// Builds the sizes of a ranked tensor.
fn mixed_sizes(ir: &mut Builder<'_>, tensor: Value) -> Result<Vec<Mixed>> {
    let shape = sizes_of(tensor, ir);
    let size = |(size, dimension): (i64, i64)| match size {
        DYNAMIC => {
            let dimension = ir.index(dimension)?;
            tensor::DimOp::build(tensor, dimension).value(ir).map(Mixed::Dynamic)
        }
        size => Ok(Mixed::Static(size)),
    };
    zip(shape, 0..).map(size).collect()
}

/// Builds an empty tensor of these sizes, with the elements of the type `like`.
fn empty(ir: &mut Builder<'_>, like: Type, sizes: &[Mixed]) -> Result<Value> {
    let (shape, dynamic) = Mixed::split(sizes);
    tensor::EmptyOp::build(like.with_shape(ir, &shape), &dynamic).value(ir)
}

/// For each loop, its static size if an operand tells it.
fn loop_sizes(op: DynLinalgOp, ir: &Ir) -> Vec<i64> {
    let nest = op.loop_nest(ir);
    let mut sizes = vec![DYNAMIC; nest.iterator_types().len()];
    for (map, &operand) in zip(nest.indexing_maps(), op.operands(ir)) {
        for (result, &size) in zip(map.results(ir), operand.ty(ir).shape(ir).unwrap_or_default()) {
            result
                .as_dim(ir)
                .filter(|_| size != DYNAMIC)
                .into_iter()
                .for_each(|position| sizes[position] = size);
        }
    }
    sizes
}

fn index_of_unit_loop(op: IndexOp, ir: &mut Builder<'_>) -> Rewrite {
    let nest: DynLinalgOp = op.parent_op(ir).and_then(|parent| parent.cast(ir)).ok_or(NoMatch)?;
    require(loop_sizes(nest, ir).get(op.dim(ir) as usize) == Some(&1))?;
    replace_with_entry(ir, op, Mixed::Static(0))
}

fn erase_without_iterations(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let is_empty = |&operand: &Value| is_buffer(ir, operand) && sizes_of(operand, ir).contains(&0);
    require(op.results(ir).is_empty() && op.operands(ir).iter().any(is_empty))?;
    require(loop_sizes(op.cast(ir).ok_or(NoMatch)?, ir).contains(&0))?;
    replace(ir, op, &[])
}

/// A size that one operand knows holds for all that its loop indexes.
fn share_static_sizes(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    require(op.operand_types(ir).any(|ty| ty.dynamic_dim_count(ir) > 0))?;
    require(!op.operands(ir).iter().any(|&operand| is_buffer(ir, operand)))?;
    let structured: DynLinalgOp = op.cast(ir).ok_or(NoMatch)?;
    let (maps, sizes) =
        (structured.loop_nest(ir).indexing_maps().to_vec(), loop_sizes(structured, ir));
    require(maps.iter().all(|map| map.is_projected_permutation(ir)))?;
    let mut has_changed = false;
    for (index, map) in maps.into_iter().enumerate() {
        let ty = op.operand(ir, index).ty(ir);
        if ty.dynamic_dim_count(ir) > 0 {
            let shape: Vec<i64> = map
                .dim_positions(ir)
                .ok_or(NoMatch)?
                .into_iter()
                .map(|position| sizes[position])
                .collect();
            let refined = ty.with_shape(ir, &shape);
            has_changed |= refined != ty;
            Tensors::cast_operand(ir, op, index, refined)?;
        }
    }
    require(has_changed)?;
    tensor::canonicalize::follow_destinations(ir, op)
}

/// Sizes that are asserted of a result are asserted of its init instead.
fn cast_result(cast: tensor::CastOp, ir: &mut Builder<'_>) -> Rewrite {
    let (result, ty) = (cast.source(ir), result_type(cast, ir));
    let op: DynLinalgOp = producer(result, ir)?;
    require(
        op.parent_block(ir) == cast.parent_block(ir)
            && Tensors::only_forgets(ir, ty, result.ty(ir)),
    )?;
    let inits =
        op.cast::<DynDestinationStyleOpInterface>(ir).ok_or(NoMatch)?.destinations(ir).len();
    let index = op.operands(ir).len() - inits + result.position(ir);
    Tensors::cast_operand(&mut ir.nested(InsertPoint::Before(*op)), op, index, ty)?;
    tensor::canonicalize::follow_destinations(ir, *op)?;
    replace(ir, cast, &[result])
}

/// A body that only yields elements, each to the place that it came from, copies its operands.
fn erase_identity(op: GenericOp, ir: &mut Builder<'_>) -> Rewrite {
    let (body, end) = body_and_end(op.region(ir), ir)?;
    require(does_nothing(op.region(ir), ir))?;
    let nest = op.cast::<DynLinalgOp>(ir).ok_or(NoMatch)?.loop_nest(ir);
    let maps = nest.indexing_maps();
    require(
        nest.is_parallel() && maps.iter().all(|&map| map == maps[0] && map.is_permutation(ir)),
    )?;
    let source = |value: &Value| {
        Some(op.operand(ir, body.arguments(ir).iter().position(|argument| argument == value)?))
    };
    let sources: Values =
        end.operands(ir).iter().map(source).collect::<Option<_>>().ok_or(NoMatch)?;
    if op.results(ir).is_empty() {
        require(sources[..] == *op.outputs(ir))?;
        return replace(ir, op, &[]);
    }
    require(op.operands(ir).iter().all(|&operand| is_tensor(ir, operand)))?;
    let types: Types = op.result_types(ir).collect();
    let results: Values = zip(sources, types)
        .map(|(source, ty)| Tensors::cast(ir, source, ty))
        .collect::<Rewrite<_>>()?;
    replace(ir, op, &results)
}

fn copy_to_itself(op: CopyOp, ir: &mut Builder<'_>) -> Rewrite {
    require(op.inputs(ir) == op.outputs(ir))?;
    replace(ir, op, &Values::from(&op.inputs(ir)[..op.results(ir).len()]))
}
