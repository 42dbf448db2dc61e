//! What the ops of tensors and memrefs compute alike.

use ods_runtime::eval::{Dims, Operands};
use ods_runtime::interfaces::DynOffsetSizeAndStrideOpInterface;
use ods_runtime::prelude::*;
use ods_runtime::shape;

use super::reassociation::Reassociation;

pub(crate) fn dim(_: Op, _: &Ir, operands: &[Datum]) -> Evaluated {
    let (sizes, dimension) = (operands[0].shape()?, operands[1].as_index()?);
    let Some(&size) = usize::try_from(dimension).ok().and_then(|dimension| sizes.get(dimension))
    else {
        bail!("asks for dimension {dimension} of the shape {sizes:?}");
    };
    Datum::index(size).into()
}

pub(crate) fn rank(_: Op, _: &Ir, operands: &[Datum]) -> Evaluated {
    Datum::index(operands[0].shape()?.len() as i64).into()
}

/// The sizes of the op's result, whose dynamic ones are `dynamics`.
pub(crate) fn result_sizes(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    dynamics: &[Value],
) -> Result<Dims> {
    Operands::new(op, ir, operands)
        .mixed(op.result(ir, 0).ty(ir).shape(ir).unwrap_or_default(), dynamics)
}

/// `result`, if it has the sizes that the type of the op's result states.
pub(crate) fn checked_result(op: Op, ir: &Ir, result: impl Into<Datum>) -> Evaluated {
    let (result, ty) = (result.into(), op.result(ir, 0).ty(ir));
    let sizes = result.shape()?;
    ensure!(
        ty.shape(ir).is_none_or(|stated| shape::compatible(stated, sizes)),
        "gives the shape {sizes:?}, which does not fit '{}'",
        ty.display(ir)
    );
    result.into()
}

/// The sizes that a tensor or memref of integers holds.
pub(crate) fn listed_sizes(list: &Datum) -> Result<Dims> {
    (0..list.shape()?.iter().product()).map(|position| list.read(&[position])?.as_index()).collect()
}

/// The offsets, sizes and strides of a slicing op.
pub(crate) fn slice_lists(op: Op, ir: &Ir, operands: &[Datum]) -> Result<[Dims; 3]> {
    let given = Operands::new(op, ir, operands);
    let op: DynOffsetSizeAndStrideOpInterface = op.cast(ir).expect("the op is defined to slice");
    Ok([
        given.mixed(op.static_offsets(ir), op.offsets(ir))?,
        given.mixed(op.static_sizes(ir), op.sizes(ir))?,
        given.mixed(op.static_strides(ir), op.strides(ir))?,
    ])
}

/// Checks that a slice has no element outside `whole`.
pub(crate) fn check_slice(whole: &[i64], [offsets, sizes, strides]: &[Dims; 3]) -> Result {
    ensure!(sizes.iter().all(|&size| size >= 0), "has a negative size in {sizes:?}");
    let fits = |dimension: usize| {
        let (first, bound) = (i128::from(offsets[dimension]), 0..i128::from(whole[dimension]));
        bound.contains(&first)
            && bound.contains(
                &(first + i128::from(sizes[dimension] - 1) * i128::from(strides[dimension])),
            )
    };
    ensure!(
        sizes.contains(&0) || (0..whole.len()).all(fits),
        "takes the slice {offsets:?} {sizes:?} {strides:?}, which is out of bounds of the shape {whole:?}"
    );
    Ok(())
}

/// The entries of `list` whose dimension is not `dropped`.
pub(crate) fn kept(list: &[i64], dropped: &[bool]) -> Dims {
    list.iter()
        .zip(dropped)
        .filter(|&(_, &is_dropped)| !is_dropped)
        .map(|(&entry, _)| entry)
        .collect()
}

/// The shape that `groups` of `expanded` collapse to.
pub(crate) fn collapsed(expanded: &[i64], groups: &Reassociation) -> Dims {
    groups
        .groups()
        .map(|group| expanded[group].iter().fold(1, |product, &size| size.saturating_mul(product)))
        .collect()
}

/// Checks that `expanded` is a way to split the sizes `source`.
pub(crate) fn check_expansion(source: &[i64], expanded: &[i64], groups: &Reassociation) -> Result {
    ensure!(
        expanded.iter().all(|&size| size >= 0) && *collapsed(expanded, groups) == *source,
        "cannot expand the shape {source:?} to {expanded:?}"
    );
    Ok(())
}
