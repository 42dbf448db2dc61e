//! Views of vectors and tensors, and what all shaped types share.

use smallvec::{SmallVec, smallvec};

use super::shape;
use crate::view::{getters, type_view};
use crate::{Attr, Context, DYNAMIC, Type, TypeKind};

/// Gives a view of shaped types the getters that they all have.
macro_rules! shaped_getters {
    ($($view:ident),*) => {$(
        impl $view {
            /// The type of the elements.
            pub fn element_type(self, ctx: &Context) -> Type {
                self.0.element_or_self(ctx)
            }

            /// The size of each dimension; empty without a rank.
            pub fn shape(self, ctx: &Context) -> &[i64] {
                self.0.shape(ctx).unwrap_or_default()
            }

            /// The number of dimensions; zero without a rank.
            pub fn rank(self, ctx: &Context) -> usize {
                self.shape(ctx).len()
            }
        }
    )*};
}
pub(super) use shaped_getters;

shaped_getters!(ShapedType, VectorType, TensorType, RankedTensorType, UnrankedTensorType);

/// Questions about shapes. A type that is not shaped has no rank.
impl Type {
    /// The size of each dimension of a ranked shaped type.
    pub fn shape(self, ctx: &Context) -> Option<&[i64]> {
        match self.kind(ctx) {
            TypeKind::Vector { shape, .. }
            | TypeKind::RankedTensor { shape, .. }
            | TypeKind::MemRef { shape, .. } => Some(shape),
            TypeKind::Dialect(_) => self.dialect_shape(ctx),
            _ => None,
        }
    }

    /// The number of dimensions of a ranked shaped type.
    pub fn rank(self, ctx: &Context) -> Option<usize> {
        self.shape(ctx).map(<[i64]>::len)
    }

    /// Whether this is a shaped type with a known number of dimensions.
    pub fn has_rank(self, ctx: &Context) -> bool {
        self.shape(ctx).is_some()
    }

    /// The size of one dimension, which may be [`DYNAMIC`].
    pub fn dim_size(self, ctx: &Context, dimension: usize) -> Option<i64> {
        self.shape(ctx)?.get(dimension).copied()
    }

    /// Whether this is a ranked shaped type whose sizes are all known.
    pub fn has_static_shape(self, ctx: &Context) -> bool {
        self.shape(ctx).is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// The number of sizes that are [`DYNAMIC`].
    pub fn dynamic_dim_count(self, ctx: &Context) -> usize {
        shape::dynamic_count(self.shape(ctx).unwrap_or_default())
    }

    /// The number of elements, if the shape is static and the number fits.
    pub fn element_count(self, ctx: &Context) -> Option<i64> {
        shape::element_count(self.shape(ctx)?)
    }

    /// The type of the elements of a shaped type.
    pub fn element_type(self, ctx: &Context) -> Option<Type> {
        match self.kind(ctx) {
            TypeKind::Vector { element, .. }
            | TypeKind::RankedTensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => Some(*element),
            TypeKind::Dialect(_) => self.dialect_element_type(ctx),
            _ => None,
        }
    }

    /// The type of the elements of a shaped type; any other type itself.
    pub fn element_or_self(self, ctx: &Context) -> Type {
        self.element_type(ctx).unwrap_or(self)
    }

    /// The same shaped type with other elements; `element` itself for a type that is not shaped.
    pub fn with_element_type(self, ctx: &Context, element: Type) -> Type {
        self.clone_with(ctx, None, element)
    }

    /// The same shaped type with another shape; a type that is not shaped stays as it is.
    pub fn with_shape(self, ctx: &Context, shape: &[i64]) -> Type {
        self.clone_with(ctx, Some(shape), self.element_or_self(ctx))
    }

    /// The same kind of shaped type with other elements and, if given, another shape.
    ///
    /// Encoding, layout and memory space are kept, and so are scalable dimensions if the rank is.
    pub fn clone_with(self, ctx: &Context, shape: Option<&[i64]>, element: Type) -> Type {
        let kind = match (self.kind(ctx), shape.or_else(|| self.shape(ctx)).map(Into::into)) {
            (TypeKind::Vector { scalable, .. }, Some(shape)) => {
                let shape: std::borrow::Cow<[i64]> = shape;
                let scalable = if scalable.len() == shape.len() { &scalable[..] } else { &[] };
                return VectorType::scalable(ctx, &shape, element, scalable).0;
            }
            (&TypeKind::RankedTensor { encoding, .. }, Some(shape)) => {
                TypeKind::RankedTensor { shape, element, encoding }
            }
            (TypeKind::UnrankedTensor { .. }, Some(shape)) => {
                TypeKind::RankedTensor { shape, element, encoding: None }
            }
            (TypeKind::UnrankedTensor { .. }, None) => TypeKind::UnrankedTensor { element },
            (&TypeKind::MemRef { layout, memory_space, .. }, Some(shape)) => {
                TypeKind::MemRef { shape, element, layout, memory_space }
            }
            (&TypeKind::UnrankedMemRef { memory_space, .. }, Some(shape)) => {
                TypeKind::MemRef { shape, element, layout: None, memory_space }
            }
            (&TypeKind::UnrankedMemRef { memory_space, .. }, None) => {
                TypeKind::UnrankedMemRef { element, memory_space }
            }
            _ => {
                return self.dialect_clone_with(ctx, shape, element).unwrap_or(element);
            }
        };
        Type::intern(ctx, kind)
    }
}

type_view! {
    /// A vector, tensor or memref type, or a dialect's type that has a shape.
    ShapedType if |ty, ctx| ty.element_type(ctx).is_some()
}

type_view! {
    /// A vector type, of fixed or scalable size.
    VectorType: TypeKind::Vector { .. }
}

impl VectorType {
    /// A vector of fixed size.
    pub fn new(ctx: &Context, shape: &[i64], element: Type) -> Self {
        Self::scalable(ctx, shape, element, &[])
    }

    /// A vector with a flag for each dimension that says whether it is scalable; missing flags are false.
    pub fn scalable(ctx: &Context, shape: &[i64], element: Type, scalable: &[bool]) -> Self {
        let mut flags: SmallVec<[bool; 16]> = smallvec![false; shape.len()];
        flags.iter_mut().zip(scalable).for_each(|(flag, given)| *flag = *given);
        Self(Type::intern(
            ctx,
            TypeKind::Vector { shape: shape.into(), element, scalable: flags[..].into() },
        ))
    }

    getters! {
        /// For each dimension, whether it is scalable.
        scalable_dims -> &[bool] { TypeKind::Vector { scalable, .. } => scalable }
        /// Whether any dimension is scalable.
        is_scalable -> bool { TypeKind::Vector { scalable, .. } => scalable.contains(&true) }
    }
}

type_view! {
    /// A ranked or unranked tensor type.
    TensorType: TypeKind::RankedTensor { .. } | TypeKind::UnrankedTensor { .. }
}

type_view! {
    /// A tensor type with a known number of dimensions.
    RankedTensorType: TypeKind::RankedTensor { .. }
}

impl RankedTensorType {
    /// A tensor without an encoding.
    pub fn new(ctx: &Context, shape: &[i64], element: Type) -> Self {
        Self::with_encoding(ctx, shape, element, None)
    }

    /// A tensor that may have an encoding.
    pub fn with_encoding(
        ctx: &Context,
        shape: &[i64],
        element: Type,
        encoding: Option<Attr>,
    ) -> Self {
        Self(Type::intern(ctx, TypeKind::RankedTensor { shape: shape.into(), element, encoding }))
    }

    getters! {
        /// What a dialect says about the storage.
        encoding -> Option<Attr> { TypeKind::RankedTensor { encoding, .. } => *encoding }
    }
}

type_view! {
    /// A tensor type with an unknown number of dimensions.
    UnrankedTensorType: TypeKind::UnrankedTensor { .. }
}

impl UnrankedTensorType {
    /// The type `tensor<*xelement>`.
    pub fn new(ctx: &Context, element: Type) -> Self {
        Self(Type::intern(ctx, TypeKind::UnrankedTensor { element }))
    }
}
