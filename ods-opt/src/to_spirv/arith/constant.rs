//! Lowers `arith.constant`.

use ods_defs::{arith, spirv};
use ods_runtime::rewrite::{NoMatch, Rewrite};
use ods_runtime::{DenseElementsAttr, FloatAttr, IntegerAttr, RankedTensorType, prelude::*};

use crate::to_spirv::Rewriter;

pub(super) fn lower(op: arith::ConstantOp, _: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let ty = rewriter.convert_result_types(op)?[0];
    let value = convert(op.value_attr(rewriter), ty, rewriter).ok_or(NoMatch)?;
    let constant = spirv::ConstantOp::build(ty, value).value(rewriter)?;
    rewriter.replace_op(op, &[constant]);
    Ok(())
}

fn convert(value: Attr, ty: Type, context: &Context) -> Option<Attr> {
    let Some(dense) = value.cast::<DenseElementsAttr>(context) else {
        return convert_scalar(value, ty, context);
    };
    if spirv::is_scalar(ty, context) {
        return convert_scalar(dense.get(context, 0)?, ty, context);
    }
    let element = spirv::part_type(ty, 0, context)?;
    // The elements of an array are written as a flat tensor.
    let flat = || RankedTensorType::new(context, &[dense.len(context) as i64], element).into();
    let shaped = if spirv::is_vector(ty, context) { ty } else { flat() };
    let converted = match dense.splat_value(context) {
        Some(splat) => {
            DenseElementsAttr::splat(context, shaped, convert_scalar(splat, element, context)?)
        }
        None => {
            let values = dense.values(context).map(|value| convert_scalar(value, element, context));
            DenseElementsAttr::new(context, shaped, &values.collect::<Option<Vec<Attr>>>()?)
        }
    };
    converted.ok().map(Into::into)
}

/// The same number as a `ty`; `None` if it does not fit.
fn convert_scalar(value: Attr, ty: Type, context: &Context) -> Option<Attr> {
    let float = value.as_float_value(context);
    if let Some(kind) = ty.float_kind(context) {
        return Some(FloatAttr::from_value(context, float?.convert(kind)).into());
    }
    let bits =
        float.map(|float| float.bitcast()).or_else(|| value.as_int_value(context).cloned())?;
    let resized = bits.resize_signed(ty.bit_width(context)?);
    // An index that filled the sign bit would act as a negative number.
    let is_index = value.ty(context) == Some(Type::INDEX);
    let fits = resized.resize_signed(bits.width()) == bits
        || (!is_index && resized.resize_unsigned(bits.width()) == bits);
    fits.then(|| IntegerAttr::from_value(context, ty, resized).into())
}
