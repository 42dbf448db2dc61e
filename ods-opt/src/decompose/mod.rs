//! `--decompose-to-loops`: spells out ops on whole tensors and memrefs as `tensor.generate` or loops.

mod dma;
#[rustfmt::skip]
mod generated;
mod linalg;
mod tensor;

use ods_defs::arith::Arithmetic;
use ods_defs::{memref, scf};
use ods_runtime::{RankedTensorType, prelude::*};

pub use self::generated::*;
use crate::lower::{Expansion, expand_each};

impl Run for DecomposeToLoops {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        expand_each(root, ir, |op, builder| {
            let is_unranked =
                |ty: Type| ty.element_type(builder).is_some() && !ty.has_rank(builder);
            if op.operand_types(builder).any(is_unranked) {
                Ok(None)
            } else {
                decompose(op, builder)
            }
        })
    }
}

fn decompose(op: Op, builder: &mut Builder<'_>) -> Expansion {
    let results = if let Some(op) = op.cast(builder) {
        linalg::pack(op, builder)
    } else if let Some(op) = op.cast(builder) {
        linalg::unpack(op, builder)
    } else if let Some(op) = op.cast(builder) {
        linalg::softmax(op, builder)
    } else if let Some(op) = op.cast(builder) {
        tensor::gather(op, builder)
    } else if let Some(op) = op.cast(builder) {
        tensor::scatter(op, builder)
    } else if let Some(op) = op.cast(builder) {
        dma::start(op, builder)
    } else if op.is::<memref::DmaWaitOp>(builder) {
        Ok(Values::new())
    } else {
        return tensor::elementwise(op, builder);
    };
    results.map(Some)
}

fn is_tensor(array: Value, ir: &Ir) -> bool {
    array.ty(ir).is::<RankedTensorType>(ir)
}

/// The sizes of a ranked tensor or memref.
fn sizes(array: Value, builder: &mut Builder<'_>) -> Result<Values> {
    let shape = array.ty(builder).shape(builder).unwrap_or_default().to_vec();
    let size = |(dimension, size): (usize, i64)| match size {
        DYNAMIC if is_tensor(array, builder) => {
            let dimension = builder.index(dimension as i64)?;
            ods_defs::tensor::DimOp::build(array, dimension).value(builder)
        }
        _ if size == DYNAMIC => builder.dim(array, dimension),
        _ => builder.index(size),
    };
    shape.into_iter().enumerate().map(size).collect()
}

/// An element of a tensor or memref.
fn read(array: Value, indices: &[Value], builder: &mut Builder<'_>) -> Result<Value> {
    match is_tensor(array, builder) {
        true => ods_defs::tensor::ExtractOp::build(array, indices).value(builder),
        false => memref::LoadOp::build(array, indices).value(builder),
    }
}

/// A tensor of type `ty` with these `sizes`, in which `element` gives each element.
fn generate(
    ty: Type,
    sizes: &[Value],
    builder: &mut Builder<'_>,
    element: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<Value>,
) -> Result<Value> {
    let stated = ty.shape(builder).unwrap_or_default().iter().zip(sizes);
    let dynamic: Values = stated.filter(|own| *own.0 == DYNAMIC).map(|own| *own.1).collect();
    Ok(ods_defs::tensor::GenerateOp::create(builder, ty, &dynamic, element)?.result(builder))
}

/// Loops that count from zero up to `sizes`.
fn count_to(
    sizes: &[Value],
    inits: &[Value],
    builder: &mut Builder<'_>,
    body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> Result<Values>,
) -> Result<Values> {
    let (zero, one) = (builder.index(0)?, builder.index(1)?);
    let ranges: Vec<scf::Range> = sizes.iter().map(|&size| [zero, size, one]).collect();
    scf::loop_nest(builder, &ranges, inits, body)
}
