//! Vector types as lists of dimensions, each of which knows whether it is scalable.

use std::fmt;

use ods_runtime::prelude::*;
use ods_runtime::{ComplexType, SmallVec, VectorType};

/// One dimension of a vector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Dim {
    pub size: i64,
    pub scalable: bool,
}

pub(super) type Dims = SmallVec<[Dim; 4]>;

impl Dim {
    pub const ONE: Self = Self::fixed(1);

    pub const fn fixed(size: i64) -> Self {
        Self { size, scalable: false }
    }
}

impl fmt::Display for Dim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.scalable { write!(f, "[{}]", self.size) } else { write!(f, "{}", self.size) }
    }
}

/// The dimensions of a vector type; any other type has none.
pub(super) fn dims(ctx: &Context, ty: Type) -> Dims {
    let Some(vector) = ty.cast::<VectorType>(ctx) else {
        return Dims::new();
    };
    let pairs = vector.shape(ctx).iter().zip(vector.scalable_dims(ctx));
    pairs.map(|(&size, &scalable)| Dim { size, scalable }).collect()
}

pub(super) fn dims_of(ir: &Ir, value: Value) -> Dims {
    dims(ir, value.ty(ir))
}

pub(super) fn element_of(ir: &Ir, value: Value) -> Type {
    value.ty(ir).element_or_self(ir)
}

pub(super) fn vector_type(ctx: &Context, dims: &[Dim], element: Type) -> Type {
    let (shape, scalable): (SmallVec<[i64; 4]>, SmallVec<[bool; 4]>) =
        dims.iter().map(|dim| (dim.size, dim.scalable)).unzip();
    VectorType::scalable(ctx, &shape, element, &scalable).into()
}

/// As [`vector_type`], but `element` itself if there is no dimension.
pub(super) fn vector_or_scalar(ctx: &Context, dims: &[Dim], element: Type) -> Type {
    if dims.is_empty() { element } else { vector_type(ctx, dims, element) }
}

/// The type of a mask with a lane for each element of `vector`.
pub(super) fn lanes_of(ir: &Ir, vector: Value) -> Type {
    vector.ty(ir).with_element_type(ir, Type::I1)
}

/// The number of bits in a scalar, or in the innermost row of a vector, if that is known.
pub(super) fn row_bits(ctx: &Context, ty: Type) -> Option<i128> {
    let element = ty.element_or_self(ctx);
    let bits = match element.cast::<ComplexType>(ctx) {
        Some(complex) => 2 * complex.element_type(ctx).storage_width(ctx)?,
        None => element.storage_width(ctx)?,
    };
    let length = ty.shape(ctx).and_then(<[i64]>::last).copied().unwrap_or(1);
    Some(i128::from(bits) * i128::from(length))
}
