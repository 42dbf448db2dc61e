//! The rules of ops that take a part out of a vector or put one in.

use std::ops::Range;

use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;
use ods_runtime::{VectorType, shape};

use super::dims::{Dim, dims_of, element_of, vector_or_scalar, vector_type};
use super::{ExtractOp, ExtractStridedSliceOp, InsertOp, InsertStridedSliceOp};
use crate::shared::sizes::shape_of;

/// The position that gives poison, in `extract`, `insert` and `shuffle`.
pub const POISON_INDEX: i64 = -1;

/// Checks a position that has no more entries than `shape`. `role` qualifies the vector in messages.
fn verify_position(shape: &[i64], statics: &[i64], dynamics: &[Value], role: &str) -> Result {
    ensure!(
        shape::dynamic_count(statics) == dynamics.len(),
        "mismatch between dynamic and static positions"
    );
    for (number, (&index, &size)) in (1..).zip(statics.iter().zip(shape)) {
        ensure!(
            index == DYNAMIC || (POISON_INDEX..size).contains(&index),
            "expected position attribute #{number} to be a non-negative integer \
             smaller than the corresponding {role}vector dimension or poison (-1)"
        );
    }
    Ok(())
}

fn is_0d_vector(ir: &Ir, value: Value) -> bool {
    value.ty(ir).cast::<VectorType>(ir).is_some_and(|vector| vector.rank(ir) == 0)
}

impl ExtractOp {
    /// The indices in the leading dimensions.
    pub fn position(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.static_position(ir), self.dynamic_position(ir))
    }
}

impl InferResultTypes for ExtractOp {
    fn infer_result_types(self, ir: &Ir) -> Result<Types> {
        let dims = dims_of(ir, self.source(ir));
        let inner = dims.get(self.static_position(ir).len()..).unwrap_or_default();
        Ok(smallvec![vector_or_scalar(ir, inner, element_of(ir, self.source(ir)))])
    }

    fn accepts(inferred: Type, actual: Type, ctx: &Context) -> bool {
        let wraps = |vector: Type, scalar: Type| {
            vector.cast::<VectorType>(ctx).is_some_and(|vector| {
                vector.shape(ctx) == [1] && vector.element_type(ctx) == scalar
            })
        };
        inferred == actual || wraps(inferred, actual) || wraps(actual, inferred)
    }
}

impl Verify for ExtractOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            !is_0d_vector(ir, self.result(ir)),
            "expected a scalar instead of a 0-d vector as the result type"
        );
        let (shape, position) = (shape_of(ir, self.source(ir)), self.static_position(ir));
        ensure!(
            position.len() <= shape.len(),
            "expected position attribute of rank no greater than vector rank"
        );
        verify_position(shape, position, self.dynamic_position(ir), "")
    }
}

impl InsertOp {
    /// The indices in the leading dimensions.
    pub fn position(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.static_position(ir), self.dynamic_position(ir))
    }
}

impl Verify for InsertOp {
    fn verify(self, ir: &Ir) -> Result {
        let part = self.value_to_store(ir);
        ensure!(
            !is_0d_vector(ir, part),
            "expected a scalar instead of a 0-d vector as the source operand"
        );
        let (shape, position) = (shape_of(ir, self.dest(ir)), self.static_position(ir));
        ensure!(
            position.len() <= shape.len(),
            "expected position attribute of rank no greater than dest vector rank"
        );
        match dims_of(ir, part).len() {
            0 => ensure!(
                position.len() == shape.len(),
                "expected position attribute rank to match the dest vector rank"
            ),
            rank => ensure!(
                position.len() + rank == shape.len(),
                "expected position attribute rank + source rank to match dest vector rank"
            ),
        }
        verify_position(shape, position, self.dynamic_position(ir), "dest ")
    }
}

/// Checks that each of `values` lies in the range that `allowed` makes of its dimension's size.
fn verify_confined(
    name: &str,
    values: impl IntoIterator<Item = i64>,
    dims: &[Dim],
    allowed: fn(i128) -> Range<i128>,
) -> Result {
    for (index, (value, dim)) in values.into_iter().zip(dims).enumerate() {
        let range = allowed(dim.size.into());
        ensure!(
            range.contains(&value.into()),
            "expected {name} dimension {index} to be confined to [{}, {})",
            range.start,
            range.end
        );
    }
    Ok(())
}

fn verify_unit_strides(strides: &[i64]) -> Result {
    ensure!(strides.iter().all(|&stride| stride == 1), "expected strides to be confined to [1, 2)");
    Ok(())
}

/// Checks that a box covers all of each scalable dimension that it cuts.
fn verify_whole_if_scalable(index: usize, size: i64, whole: Dim) -> Result {
    ensure!(
        !whole.scalable || size == whole.size,
        "expected size at idx={index} to match the corresponding base size from the input vector ({size} vs {})",
        whole.size
    );
    Ok(())
}

impl Verify for ExtractStridedSliceOp {
    fn verify(self, ir: &Ir) -> Result {
        let (offsets, sizes, strides) = (self.offsets(ir), self.sizes(ir), self.strides(ir));
        ensure!(
            offsets.len() == sizes.len() && offsets.len() == strides.len(),
            "expected offsets, sizes and strides attributes of same size"
        );
        let whole = dims_of(ir, self.source(ir));
        ensure!(
            offsets.len() <= whole.len(),
            "expected offsets attribute of rank no greater than vector rank"
        );
        verify_confined("offsets", offsets.iter().copied(), &whole, |size| 0..size)?;
        verify_confined("sizes", sizes.iter().copied(), &whole, |size| 1..size + 1)?;
        verify_unit_strides(&strides)?;
        let ends = offsets.iter().zip(&sizes).map(|(&offset, &size)| shape::add(offset, size));
        verify_confined("sum(offsets, sizes)", ends, &whole, |size| 1..size + 1)?;

        let mut part = whole.clone();
        part.iter_mut().zip(&sizes).for_each(|(dim, &size)| dim.size = size);
        let expected = vector_type(ir, &part, element_of(ir, self.source(ir)));
        ensure!(
            self.result(ir).ty(ir) == expected,
            "expected result type to be '{}'",
            expected.display(ir)
        );
        (sizes.iter().zip(whole).enumerate())
            .try_for_each(|(index, (&size, whole))| verify_whole_if_scalable(index, size, whole))
    }
}

impl Verify for InsertStridedSliceOp {
    fn verify(self, ir: &Ir) -> Result {
        let (offsets, strides) = (self.offsets(ir), self.strides(ir));
        let (part, whole) = (dims_of(ir, self.value_to_store(ir)), dims_of(ir, self.dest(ir)));
        ensure!(
            offsets.len() == whole.len(),
            "expected offsets of same size as destination vector rank"
        );
        ensure!(strides.len() == part.len(), "expected strides of same size as source vector rank");
        let Some(leading) = whole.len().checked_sub(part.len()) else {
            bail!("expected source rank to be no greater than destination rank");
        };
        verify_confined("offsets", offsets.iter().copied(), &whole, |size| 0..size)?;
        verify_unit_strides(&strides)?;
        let sizes = std::iter::repeat_n(1, leading).chain(part.iter().map(|dim| dim.size));
        let ends = offsets.iter().zip(sizes).map(|(&offset, size)| shape::add(offset, size));
        verify_confined("sum(offsets, source vector shape)", ends, &whole, |size| 1..size + 1)?;

        for (index, (part, &whole)) in part.iter().zip(&whole[leading..]).enumerate() {
            ensure!(
                part.scalable == whole.scalable,
                "mismatching scalable flags (at source vector idx={index})"
            );
            verify_whole_if_scalable(index, part.size, whole)?;
        }
        Ok(())
    }
}
