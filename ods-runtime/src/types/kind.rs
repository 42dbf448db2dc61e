//! What a type is made of.
//!
//! Lists are `Cow`s so that a kind can be looked up while it still borrows them; only a type that is
//! new to the context is copied.

use std::borrow::Cow;

use crate::{Attr, FloatKind, Name, Parameters, Type, TypeInfo};

/// How an integer type reads its highest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

/// The contents of a [`Type`], to match on.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum TypeKind<'a> {
    /// `i32`, `si8`, `ui64`
    Integer {
        /// The number of bits.
        width: u32,
        /// How the highest bit is read.
        signedness: Signedness,
    },
    /// `index`
    Index,
    /// `f32`, `bf16`
    Float(FloatKind),
    /// `none`
    None,
    /// `complex<f32>`
    Complex(Type),
    /// `tuple<i32, f32>`
    Tuple(Cow<'a, [Type]>),
    /// `(i32) -> f32`
    Function {
        /// The types of the arguments.
        inputs: Cow<'a, [Type]>,
        /// The types of the results.
        results: Cow<'a, [Type]>,
    },
    /// `vector<2x[4]xf32>`
    Vector {
        /// The size of each dimension.
        shape: Cow<'a, [i64]>,
        /// The type of the elements.
        element: Type,
        /// For each dimension, whether its size is a multiple that is known at run time.
        scalable: Cow<'a, [bool]>,
    },
    /// `tensor<?x4xf32>`
    RankedTensor {
        /// The size of each dimension, or [`DYNAMIC`](crate::DYNAMIC).
        shape: Cow<'a, [i64]>,
        /// The type of the elements.
        element: Type,
        /// What a dialect says about the storage.
        encoding: Option<Attr>,
    },
    /// `tensor<*xf32>`
    UnrankedTensor {
        /// The type of the elements.
        element: Type,
    },
    /// `memref<?x4xf32, strided<[8, 1]>, 3>`
    MemRef {
        /// The size of each dimension, or [`DYNAMIC`](crate::DYNAMIC).
        shape: Cow<'a, [i64]>,
        /// The type of the elements.
        element: Type,
        /// The layout; none for the identity map.
        layout: Option<Attr>,
        /// The memory space; none for the default one.
        memory_space: Option<Attr>,
    },
    /// `memref<*xf32>`
    UnrankedMemRef {
        /// The type of the elements.
        element: Type,
        /// The memory space; none for the default one.
        memory_space: Option<Attr>,
    },
    /// A type of a dialect that is not registered.
    Opaque {
        /// The name of the dialect.
        dialect: Name,
        /// The text after the dialect's name.
        data: Cow<'a, str>,
    },
    /// A type that a registered dialect defines.
    Dialect(Parameters<TypeInfo>),
}

impl TypeKind<'_> {
    pub(super) fn into_owned(self) -> TypeKind<'static> {
        use TypeKind::*;
        match self {
            Integer { width, signedness } => Integer { width, signedness },
            Index => Index,
            Float(kind) => Float(kind),
            None => None,
            Complex(element) => Complex(element),
            Tuple(types) => Tuple(owned(types)),
            Function { inputs, results } => {
                Function { inputs: owned(inputs), results: owned(results) }
            }
            Vector { shape, element, scalable } => {
                Vector { shape: owned(shape), element, scalable: owned(scalable) }
            }
            RankedTensor { shape, element, encoding } => {
                RankedTensor { shape: owned(shape), element, encoding }
            }
            UnrankedTensor { element } => UnrankedTensor { element },
            MemRef { shape, element, layout, memory_space } => {
                MemRef { shape: owned(shape), element, layout, memory_space }
            }
            UnrankedMemRef { element, memory_space } => UnrankedMemRef { element, memory_space },
            Opaque { dialect, data } => Opaque { dialect, data: owned(data) },
            Dialect(parameters) => Dialect(parameters),
        }
    }
}

/// Ends a borrow, copying only what is not owned yet.
pub(crate) fn owned<T: ToOwned + ?Sized>(value: Cow<'_, T>) -> Cow<'static, T> {
    Cow::Owned(value.into_owned())
}
