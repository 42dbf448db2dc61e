//! Rewrites the ops that make a tensor into an allocation, and the ops that fill it.

use ods_defs::affine::{ApplyOp, Scope};
use ods_defs::arith::constant_index;
use ods_defs::bufferization::ToTensorOp;
use ods_defs::linalg::{self, IndexOp, MapOp};
use ods_defs::memref::{Slice, StoreOp};
use ods_defs::tensor::{
    ConcatOp, DimOp, EmptyOp, FromElementsOp, GenerateOp, InsertSliceOp, PadOp, SplatOp,
};
use ods_runtime::affine::{AffineExpr, AffineMap};
use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;
use ods_runtime::shape;

use super::views::copy_into_slice;
use crate::bufferize::Rewriter;
use crate::bufferize::lower::{Lower, allocate_result, ranked_buffer_type};

impl Lower for EmptyOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        if !self.has_uses(rewriter) {
            rewriter.erase(*self);
            return Ok(());
        }
        let buffer =
            allocate_result(*self, &Values::from_slice(self.dynamic_sizes(rewriter)), rewriter)?;
        rewriter.replace_with_buffers(*self, &[buffer])
    }
}

impl Lower for FromElementsOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let shape = result_shape(*self, rewriter)?;
        let buffer = allocate_result(*self, &[], rewriter)?;
        let elements = self.elements(rewriter).to_vec();
        let longest = shape.iter().copied().max().filter(|_| !elements.is_empty());
        let numbers = (0..longest.unwrap_or(0)).map(|number| constant_index(rewriter, number));
        let numbers: Vec<Value> = numbers.collect::<Result<_>>()?;
        for (position, element) in (0..).zip(elements) {
            let indices = shape::delinearize(shape, position).expect("each element has a place");
            let indices: Values =
                indices.into_iter().map(|index| numbers[index as usize]).collect();
            StoreOp::build(element, buffer, &indices).insert(rewriter)?;
        }
        rewriter.replace_with_buffers(*self, &[buffer])
    }
}

impl Lower for SplatOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let buffer =
            allocate_result(*self, &Values::from_slice(self.dynamic_sizes(rewriter)), rewriter)?;
        let element = self.input(rewriter);
        fill(buffer, rewriter, |_| Ok(element))?;
        rewriter.replace_with_buffers(*self, &[buffer])
    }
}

impl Lower for GenerateOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let buffer =
            allocate_result(*self, &Values::from_slice(self.dynamic_extents(rewriter)), rewriter)?;
        fill_from_body(buffer, self.body(rewriter), rewriter)?;
        rewriter.replace_with_buffers(*self, &[buffer])
    }
}

impl Lower for PadOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let space = rewriter.memory_space(self.source(rewriter))?;
        rewriter.allocated_type(value.ty(rewriter), space)
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let (source, shape) = (self.source(rewriter), result_shape(*self, rewriter)?);
        let (low, high) = (self.mixed_low(rewriter), self.mixed_high(rewriter));
        let buffer = allocate_sums(*self, rewriter, |dimension, rewriter| {
            Ok(vec![tensor_size(source, dimension, rewriter)?, low[dimension], high[dimension]])
        })?;
        fill_from_body(buffer, self.region(rewriter), rewriter)?;
        let sizes = (0..shape.len()).map(|dimension| tensor_size(source, dimension, rewriter));
        let sizes: Vec<Mixed> = sizes.collect::<Result<_>>()?;
        let filled =
            ToTensorOp::build(self.result(rewriter).ty(rewriter), buffer).value(rewriter)?;
        let interior = Slice { offsets: low, ..Slice::from_origin(sizes) };
        let padded =
            InsertSliceOp::build_slice(rewriter, source, filled, &interior).value(rewriter)?;
        rewriter.replace_with_buffers(*self, &[padded])
    }
}

impl Lower for ConcatOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let (inputs, axis) = (self.inputs(rewriter).to_vec(), self.dim(rewriter) as usize);
        let buffer = allocate_sums(*self, rewriter, |dimension, rewriter| {
            let is_static =
                |input: &Value| input.ty(rewriter).dim_size(rewriter, dimension) != Some(DYNAMIC);
            let summed = match dimension == axis {
                true => &inputs[..],
                false => &inputs[inputs.iter().position(is_static).unwrap_or(0)..][..1],
            };
            summed.iter().map(|&input| tensor_size(input, dimension, rewriter)).collect()
        })?;
        let rank = result_shape(*self, rewriter)?.len();
        let sizes = (0..rank).map(|dimension| rewriter.size_of(buffer, dimension));
        let mut slice = Slice::from_origin(sizes.collect::<Result<_>>()?);
        for (position, input) in inputs.into_iter().enumerate() {
            if position > 0 {
                slice.offsets[axis] = sum(&[slice.offsets[axis], slice.sizes[axis]], rewriter)?;
            }
            let part = rewriter.buffer(input)?;
            slice.sizes[axis] = rewriter.size_of(part, axis)?;
            copy_into_slice(part, buffer, &slice, rewriter)?;
        }
        rewriter.replace_with_buffers(*self, &[buffer])
    }
}

fn result_shape<'a>(op: Op, rewriter: &mut Rewriter<'a>) -> Result<&'a [i64]> {
    Ok(ranked_buffer_type(op.result(rewriter, 0), rewriter)?.shape(rewriter.ctx()))
}

/// Allocates the result of `op`. Each dynamic size is the sum of the `terms` of its dimension.
fn allocate_sums(
    op: Op,
    rewriter: &mut Rewriter,
    terms: impl Fn(usize, &mut Rewriter) -> Result<Vec<Mixed>>,
) -> Result<Value> {
    let mut sizes = Values::new();
    for (dimension, &size) in result_shape(op, rewriter)?.iter().enumerate() {
        if size == DYNAMIC {
            sizes.push(match sum(&terms(dimension, rewriter)?, rewriter)? {
                Mixed::Static(size) => constant_index(rewriter, size)?,
                Mixed::Dynamic(size) => size,
            });
        }
    }
    allocate_result(op, &sizes, rewriter)
}

fn tensor_size(tensor: Value, dimension: usize, builder: &mut Builder<'_>) -> Result<Mixed> {
    match tensor.ty(builder).dim_size(builder, dimension) {
        Some(size) if size != DYNAMIC => Ok(Mixed::Static(size)),
        _ => {
            let index = constant_index(builder, dimension as i64)?;
            DimOp::build(tensor, index).value(builder).map(Mixed::Dynamic)
        }
    }
}

/// Adds up sizes, with an `affine.apply` if that is needed.
fn sum(terms: &[Mixed], rewriter: &mut Rewriter) -> Result<Mixed> {
    let mut constants = terms.iter().filter_map(|term| term.as_static());
    let Some(constant) = constants.try_fold(0, i64::checked_add) else {
        bail!("has a size that overflows");
    };
    let values: Values = terms.iter().filter_map(|term| term.as_dynamic()).collect();
    match values[..] {
        [] => return Ok(Mixed::Static(constant)),
        [value] if constant == 0 => return Ok(Mixed::Dynamic(value)),
        _ => {}
    }
    let ctx = rewriter.ctx();
    let next = rewriter.insert_point().and_then(|point| point.next_op(rewriter));
    let scope = Scope::of(next.expect("the rewriter stands before an op"), rewriter);
    let (symbols, dims): (Vec<Value>, Vec<Value>) =
        values.iter().partition(|&&value| scope.is_symbol(rewriter, value));
    let inputs = (0..dims.len())
        .map(|position| AffineExpr::dim(ctx, position))
        .chain((0..symbols.len()).map(|position| AffineExpr::symbol(ctx, position)));
    let total =
        inputs.fold(AffineExpr::constant(ctx, constant), |total, input| total.add(ctx, input));
    let map = AffineMap::new(ctx, dims.len(), symbols.len(), &[total]);
    ApplyOp::build(map, &[dims, symbols].concat()).value(rewriter).map(Mixed::Dynamic)
}

/// Sets each element of `buffer` to what `element` computes inside a `linalg.map`.
fn fill(
    buffer: Value,
    builder: &mut Builder<'_>,
    element: impl FnOnce(&mut Builder<'_>) -> Result<Value>,
) -> Result {
    let mapper = MapOp::build(&[], &[], buffer).insert(builder)?.mapper(builder);
    let element_type = buffer.ty(builder).element_or_self(builder);
    let body = builder.add_block(mapper, &[element_type]);
    let inside = &mut builder.nested(InsertPoint::End(body));
    let element = element(inside)?;
    linalg::YieldOp::build(&[element]).insert(inside).map(drop)
}

/// Fills `buffer` by means of a region that takes an element's indices and yields its value.
fn fill_from_body(buffer: Value, body: Region, builder: &mut Builder<'_>) -> Result {
    fill(buffer, builder, |inside| {
        let block = body.blocks(inside)[0];
        let indices = (0..block.arguments(inside).len() as i64)
            .map(|dimension| IndexOp::build(dimension).value(inside));
        let indices: Values = indices.collect::<Result<_>>()?;
        let terminator = block.last_op(inside).expect("a verified body yields");
        let point = inside.insert_point().expect("the builder is in the map");
        inside.inline_block(block, point, &indices);
        let element = terminator.operand(inside, 0);
        inside.erase(terminator);
        Ok(element)
    })
}
