//! What the type constraints call, after StableHLO's specification.

use ods_runtime::{Context, Type, constraints};

use crate::quant::{Granularity, Storage};

/// Whether one size of the tensor is not known, and its encoding can bound that.
pub fn has_single_bounded_dimension(ty: Type, ctx: &Context) -> bool {
    let unknown = ty.shape(ctx).unwrap_or_default().iter().filter(|&&size| size < 0);
    unknown.count() == 1 && constraints::encoding(ty, ctx).is_some()
}

/// Whether the zero points of the quantized type are numbers that it can store.
pub fn stores_zero_points(ty: Type, ctx: &Context) -> Option<bool> {
    let (least, most) = Storage::of(ty, ctx)?.limits(ctx)?;
    Some(zero_points(ty, ctx)?.iter().all(|point| (least..=most).contains(point)))
}

/// Whether the tensor has a scale for each index on the axis that it is quantized along, if any.
pub fn fits_quantized_axis(ty: Type, ctx: &Context) -> Option<bool> {
    let element = ty.element_type(ctx)?;
    let Some(&Granularity::Axis(axis)) = element.parameter(ctx, "granularity") else {
        return Some(true);
    };
    let size = *ty.shape(ctx)?.get(usize::try_from(axis).ok()?)?;
    Some(size < 0 || size == zero_points(element, ctx)?.len() as i64)
}

fn zero_points(ty: Type, ctx: &Context) -> Option<&Vec<i64>> {
    ty.parameter(ctx, "zero_points")
}
