//! Makes cooperative matrices and Arm's tensors shaped types, so that dense constants can have them.

use ods_runtime::ShapedTypeMethods;
use ods_runtime::prelude::*;

use crate::spirv::{CooperativeMatrixType, TensorArmType};

pub(in crate::spirv) const COOPERATIVE_MATRIX: ShapedTypeMethods = ShapedTypeMethods {
    element_type: |ty, ctx| own::<CooperativeMatrixType>(ty, ctx).element(ctx),
    shape: |ty, ctx| Some(own::<CooperativeMatrixType>(ty, ctx).size(ctx)),
    clone_with: |ty, ctx, shape, element| {
        let matrix = own::<CooperativeMatrixType>(ty, ctx);
        let size = shape.and_then(|shape| shape.try_into().ok()).unwrap_or(*matrix.size(ctx));
        *CooperativeMatrixType::new(ctx, element, &size, matrix.scope(ctx), matrix.usage(ctx))
    },
};

pub(in crate::spirv) const TENSOR: ShapedTypeMethods = ShapedTypeMethods {
    element_type: |ty, ctx| own::<TensorArmType>(ty, ctx).element(ctx),
    shape: |ty, ctx| {
        Some(own::<TensorArmType>(ty, ctx).sizes(ctx)).filter(|sizes| !sizes.is_empty())
    },
    clone_with: |ty, ctx, shape, element| {
        *TensorArmType::new(ctx, element, shape.unwrap_or(own::<TensorArmType>(ty, ctx).sizes(ctx)))
    },
};

fn own<V: TypeView>(ty: Type, ctx: &Context) -> V {
    ty.cast(ctx).expect("a table of methods is called only for the definition that lists it")
}
