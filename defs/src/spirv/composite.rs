//! The hooks of the ops that build composites and take them apart.

use ods_runtime::VectorType;
use ods_runtime::prelude::*;

use super::syntax::listed;
use super::types::lanes;
use super::{
    CompositeConstructOp, CompositeExtractOp, CompositeInsertOp, CooperativeMatrixType,
    VectorShuffleOp, is_composite, is_scalar, part_count, part_type,
};

/// The type of the part at `index`, which must be in bounds where those are known.
pub(super) fn checked_part(ty: Type, index: i64, ctx: &Context) -> Result<Type> {
    ensure!(
        is_composite(ty, ctx),
        "cannot extract from non-composite type '{}' with index {index}",
        ty.display(ctx)
    );
    let position = usize::try_from(index).unwrap_or(usize::MAX);
    let part = part_type(ty, position, ctx)
        .filter(|_| part_count(ty, ctx).is_none_or(|count| position < count));
    part.ok_or_else(|| Error::new(format!("index {index} out of bounds for '{}'", ty.display(ctx))))
}

/// The type at the `indices` of `op` in `composite`.
fn part_at_path(op: Op, ir: &Ir, composite: Value) -> Result<Type> {
    let path = listed(op, ir, "indices");
    ensure!(!path.is_empty(), "expected at least one index for {}", op.name(ir));
    path.iter()
        .filter_map(|index| index.as_int(ir))
        .try_fold(composite.ty(ir), |ty, index| checked_part(ty, index, ir))
}

pub(super) fn infer_part(op: Op, ir: &Ir) -> Result<Types> {
    Ok(smallvec![part_at_path(op, ir, op.operand(ir, 0))?])
}

/// Checks a result against the type that its op's operands give it.
pub(super) fn verify_result_type(result: Value, expected: Type, ir: &Ir) -> Result {
    let provided = result.ty(ir);
    ensure!(
        provided == expected,
        "invalid result type: expected '{}', but provided '{}'",
        expected.display(ir),
        provided.display(ir)
    );
    Ok(())
}

impl Verify for CompositeExtractOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_result_type(self.component(ir), part_at_path(*self, ir, self.composite(ir))?, ir)
    }
}

impl Verify for CompositeInsertOp {
    fn verify(self, ir: &Ir) -> Result {
        let (expected, found) =
            (part_at_path(*self, ir, self.composite(ir))?, self.object(ir).ty(ir));
        ensure!(
            expected == found,
            "object operand type should be '{}', but found '{}'",
            expected.display(ir),
            found.display(ir)
        );
        Ok(())
    }
}

impl Verify for CompositeConstructOp {
    fn verify(self, ir: &Ir) -> Result {
        let (ty, given) = (self.result(ir).ty(ir), self.constituents(ir).len());
        if ty.is::<CooperativeMatrixType>(ir) {
            ensure!(
                given == 1,
                "has incorrect number of operands: expected 1, but provided {given}"
            );
        } else if part_count(ty, ir) != Some(given) {
            return verify_concatenation(*self, ir, ty);
        }
        for (index, provided) in self.operand_types(ir).enumerate() {
            let expected = checked_part(ty, index as i64, ir)?;
            ensure!(
                provided == expected,
                "operand type mismatch: expected operand type '{}', but provided '{}'",
                expected.display(ir),
                provided.display(ir)
            );
        }
        Ok(())
    }
}

/// Checks that the scalars and vectors among the operands fill the vector `ty`.
fn verify_concatenation(op: Op, ir: &Ir, ty: Type) -> Result {
    ensure!(
        ty.is::<VectorType>(ir),
        "expected to return a vector or cooperative matrix when the number of constituents is less than what the result needs"
    );
    let expected = ty.element_or_self(ir);
    for piece in op.operand_types(ir) {
        ensure!(
            piece.is::<VectorType>(ir) || is_scalar(piece, ir),
            "operand type mismatch: expected operand to have a scalar or vector type, but provided '{}'",
            piece.display(ir)
        );
        ensure!(
            piece.element_or_self(ir) == expected,
            "operand element type mismatch: expected to be '{}', but provided '{}'",
            expected.display(ir),
            piece.element_or_self(ir).display(ir)
        );
    }
    let (needed, given) =
        (lanes(ty, ir), op.operand_types(ir).map(|piece| lanes(piece, ir)).sum::<i64>());
    ensure!(
        needed == given,
        "has incorrect number of operands: expected {needed}, but provided {given}"
    );
    Ok(())
}

impl Verify for VectorShuffleOp {
    fn verify(self, ir: &Ir) -> Result {
        let (selectors, count) = (self.components(ir), lanes(self.result(ir).ty(ir), ir));
        ensure!(
            selectors.len() as i64 == count,
            "result type element count ({count}) mismatch with the number of component selectors ({})",
            selectors.len()
        );
        let available: i64 = self.operand_types(ir).map(|ty| lanes(ty, ir)).sum();
        match selectors.into_iter().find(|&selector| !(-1..available).contains(&selector.into())) {
            Some(selector) => bail!(
                "component selector {} out of range: expected to be in [0, {available}) or 0xffffffff",
                selector.cast_unsigned()
            ),
            None => Ok(()),
        }
    }
}
