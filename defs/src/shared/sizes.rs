//! Rules about the sizes and indices that ops take as operands.

use ods_runtime::prelude::*;

/// Checks that there is one of `sizes` for each dynamic dimension of `ty`.
pub(crate) fn verify_dynamic_sizes(ctx: &Context, ty: Type, sizes: &[Value]) -> Result {
    let (found, expected) = (sizes.len(), ty.dynamic_dim_count(ctx));
    ensure!(
        found == expected,
        "incorrect number of dynamic sizes, has {found}, expected {expected}"
    );
    Ok(())
}

/// Whether there is one of `indices` for each dimension of `indexed`.
pub(crate) fn indexes(ir: &Ir, indexed: Value, indices: &[Value]) -> bool {
    indexed.ty(ir).rank(ir) == Some(indices.len())
}

/// The sizes of a value's type; empty without a rank.
pub(crate) fn shape_of(ir: &Ir, value: Value) -> &[i64] {
    value.ty(ir).shape(ir).unwrap_or_default()
}

/// Whether the dimension that a `dim` op asks for is known to exist.
pub(crate) fn dimension_exists(op: Op, ir: &Ir) -> bool {
    queried_size(op, ir).is_some()
}

/// The size, perhaps dynamic, that the type of a `dim` op's source has at a constant index.
pub(super) fn queried_size(op: Op, ir: &Ir) -> Option<i64> {
    let dimension = super::constant_int(op.operand(ir, 1), ir)?;
    op.operand(ir, 0).ty(ir).dim_size(ir, dimension.try_into().ok()?)
}

/// Checks a `reshape` op of `noun`s, which reads the sizes of its result from its second operand.
pub(crate) fn verify_reshape(op: Op, ir: &Ir, noun: &str) -> Result {
    let (source, result) = (op.operand(ir, 0).ty(ir), op.result(ir, 0).ty(ir));
    ensure!(
        source.element_type(ir) == result.element_type(ir),
        "element types of source and destination {noun} types should be the same"
    );
    if let (Some(rank), &[length]) = (result.rank(ir), shape_of(ir, op.operand(ir, 1))) {
        ensure!(
            length != DYNAMIC,
            "cannot use shape operand with dynamic length to reshape to statically-ranked {noun} type"
        );
        ensure!(
            usize::try_from(length) == Ok(rank),
            "length of shape operand differs from the result's {noun} rank"
        );
    }
    Ok(())
}
