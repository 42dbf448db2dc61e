//! Reads and writes vectors in memory, as the ops of `affine` and `vector` do.

use ods_runtime::eval::{Dims, Elements, MemRef, for_each_index};
use ods_runtime::prelude::*;

/// The indices of the element for `lane` of a vector that lies along the last dimensions from `start`.
pub(crate) fn lane_indices(start: &[i64], lane: &[i64]) -> Dims {
    // A lane in a dimension that the memref lacks is out of bounds, unless it is the first.
    let (extra, lane) = lane.split_at(lane.len().saturating_sub(start.len()));
    let mut indices = Dims::from(start);
    for (index, &distance) in indices.iter_mut().rev().zip(lane.iter().rev()) {
        *index = index.saturating_add(distance);
    }
    extra.iter().copied().filter(|&index| index != 0).chain(indices).collect()
}

pub(crate) fn load_vector(view: &MemRef, start: &[i64], shape: &[i64]) -> Result<Datum> {
    Elements::from_fn(shape, |lane| view.load(&lane_indices(start, lane))).map(Datum::from)
}

pub(crate) fn store_vector(view: &MemRef, start: &[i64], vector: &Elements) -> Evaluated {
    for_each_index(vector.shape(), |lane| {
        view.store(&lane_indices(start, lane), vector.get(lane)?.clone())
    })?;
    Ok(smallvec![])
}
