//! `memref.dma_start`, as a copy that is done at once.

use ods_defs::arith::{self, Arithmetic};
use ods_defs::memref::{self, DmaStartOp};
use ods_runtime::prelude::*;

use super::{count_to, read, sizes};

pub(super) fn start(op: DmaStartOp, builder: &mut Builder<'_>) -> Result<Values> {
    let transfer = op.transfer(builder)?;
    let places = [transfer.source, transfer.destination];
    let [source, target] = places.map(|place| (place.memref, Values::from(place.indices)));
    let (count, stride) = (transfer.count, transfer.stride);
    let scatters = memref::dma_scatters(source.0, target.0, builder);
    count_to(&[count], &[], builder, |inside, copied, _| {
        let (dense, mut strided) = (copied[0], copied[0]);
        if let Some([distance, run]) = stride {
            let runs = inside.apply::<arith::DivUIOp>(&[dense, run])?;
            let rest = inside.apply::<arith::RemUIOp>(&[dense, run])?;
            strided = inside.advance(rest, runs, distance)?;
        }
        let (from, to) = if scatters { (dense, strided) } else { (strided, dense) };
        let element = read(source.0, &advance(&source, from, inside)?, inside)?;
        memref::StoreOp::build(element, target.0, &advance(&target, to, inside)?).insert(inside)?;
        Ok(Values::new())
    })
}

/// The indices that lie `distance` elements after `start`, in row-major order.
fn advance(
    (memref, start): &(Value, Values),
    mut distance: Value,
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let (mut indices, sizes) = (start.clone(), sizes(*memref, builder)?);
    for (dimension, (index, size)) in indices.iter_mut().zip(sizes).enumerate().rev() {
        *index = builder.apply::<arith::AddIOp>(&[*index, distance])?;
        if dimension > 0 {
            distance = builder.apply::<arith::FloorDivSIOp>(&[*index, size])?;
            let carried = builder.apply::<arith::MulIOp>(&[distance, size])?;
            *index = builder.apply::<arith::SubIOp>(&[*index, carried])?;
        }
    }
    Ok(indices)
}
