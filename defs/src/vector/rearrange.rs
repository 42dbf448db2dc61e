//! The rules of ops that repeat, reorder or regroup elements.

use ods_runtime::prelude::*;
use ods_runtime::{SmallVec, VectorType};

use super::dims::{Dim, dims, dims_of, element_of, row_bits, vector_type};
use super::{BitCastOp, BroadcastOp, POISON_INDEX, ShapeCastOp, ShuffleOp, TransposeOp};
use crate::shared::sizes::shape_of;

impl Verify for BroadcastOp {
    fn verify(self, ir: &Ir) -> Result {
        let source = self.source(ir).ty(ir);
        ensure!(
            source.is::<VectorType>(ir) || source == element_of(ir, self.vector(ir)),
            "source type is not a vector"
        );
        let (from, to) = (dims(ir, source), dims_of(ir, self.vector(ir)));
        let Some(added) = to.len().checked_sub(from.len()) else {
            bail!("source rank higher than destination rank");
        };
        for (&from, &to) in from.iter().zip(&to[added..]) {
            ensure!(from == to || from == Dim::ONE, "dimension mismatch ({from} vs. {to})");
        }
        Ok(())
    }
}

impl Verify for ShapeCastOp {
    fn verify(self, ir: &Ir) -> Result {
        let both = [self.source(ir), self.result(ir)];
        ensure!(
            element_of(ir, both[0]) == element_of(ir, both[1]),
            "has different source and result element types"
        );
        let [Some(from), Some(to)] = both.map(|value| value.ty(ir).element_count(ir)) else {
            bail!("has too many elements to count");
        };
        ensure!(
            from == to,
            "has different number of elements at source ({from}) and result ({to})"
        );
        let [from, to] =
            both.map(|value| dims_of(ir, value).iter().filter(|dim| dim.scalable).count());
        ensure!(
            from == to,
            "has different number of scalable dims at source ({from}) and result ({to})"
        );
        Ok(())
    }
}

impl Verify for BitCastOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.source(ir), self.result(ir));
        let (from, to) = (shape_of(ir, source), shape_of(ir, result));
        let mut leading = from.iter().zip(to).take(from.len().saturating_sub(1));
        if let Some(index) = leading.position(|(from, to)| from != to) {
            bail!("dimension size mismatch at: {index}");
        }
        ensure!(
            row_bits(ir, source.ty(ir)) == row_bits(ir, result.ty(ir)),
            "source/result bitwidth of the {} must be equal",
            if from.is_empty() { "0-D vector element types" } else { "minor 1-D vectors" }
        );
        Ok(())
    }
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (from, to, permutation) =
            (shape_of(ir, self.vector(ir)), shape_of(ir, self.result(ir)), self.permutation(ir));
        ensure!(from.len() == to.len(), "vector result rank mismatch: {}", to.len());
        ensure!(
            permutation.len() == to.len(),
            "transposition length mismatch: {}",
            permutation.len()
        );
        let mut seen: SmallVec<[bool; 8]> = smallvec![false; from.len()];
        for (&position, &size) in permutation.iter().zip(to) {
            let Some(index) = usize::try_from(position).ok().filter(|&index| index < from.len())
            else {
                bail!("transposition index out of range: {position}");
            };
            ensure!(
                !std::mem::replace(&mut seen[index], true),
                "duplicate position index: {position}"
            );
            ensure!(from[index] == size, "dimension size mismatch at: {position}");
        }
        Ok(())
    }
}

impl InferResultTypes for ShuffleOp {
    fn infer_result_types(self, ir: &Ir) -> Result<Types> {
        let rows = self.mask(ir).len();
        ensure!(rows > 0, "invalid mask length");
        let mut dims = dims_of(ir, self.v1(ir));
        dims.resize(dims.len().max(1), Dim::ONE);
        dims[0] = Dim::fixed(rows as i64);
        Ok(smallvec![vector_type(ir, &dims, element_of(ir, self.v1(ir)))])
    }
}

impl Verify for ShuffleOp {
    fn verify(self, ir: &Ir) -> Result {
        let [first, second, result] =
            [self.v1(ir), self.v2(ir), self.vector(ir)].map(|value| shape_of(ir, value));
        ensure!(first.len() == second.len() && first.len().max(1) == result.len(), "rank mismatch");
        // A vector of rank 0 is one row.
        let [first, second, result] =
            [first, second, result].map(|shape| shape.split_first().unwrap_or((&1, &[])));
        ensure!(first.1 == result.1 && second.1 == result.1, "dimension mismatch");
        ensure!(*result.0 == self.mask(ir).len() as i64, "mask length mismatch");
        let rows = POISON_INDEX..first.0.saturating_add(*second.0);
        match self.mask(ir).iter().position(|row| !rows.contains(row)) {
            Some(index) => bail!("mask index #{} out of range", index + 1),
            None => Ok(()),
        }
    }
}

/// The vector type whose innermost rows are twice as long. One of rank 0 is a row of one element.
pub(super) fn doubled_rows(ctx: &Context, ty: Type) -> Option<Type> {
    with_row_length(ctx, ty, |length| length.checked_mul(2))
}

/// The vector type whose innermost rows are half as long.
pub(super) fn halved_rows(ctx: &Context, ty: Type) -> Option<Type> {
    with_row_length(ctx, ty, |length| Some((length / 2).max(1)))
}

fn with_row_length(ctx: &Context, ty: Type, change: fn(i64) -> Option<i64>) -> Option<Type> {
    let mut dims = dims(ctx, ty);
    let row = dims.pop().unwrap_or(Dim::ONE);
    dims.push(Dim { size: change(row.size)?, ..row });
    Some(vector_type(ctx, &dims, ty.element_type(ctx)?))
}

pub(super) fn verify_even_rows(op: Op, ir: &Ir) -> Result {
    ensure!(
        shape_of(ir, op.operand(ir, 0)).last().is_some_and(|length| length % 2 == 0),
        "requires rows with an even number of elements"
    );
    Ok(())
}
