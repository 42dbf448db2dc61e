//! What an attribute is made of.
//!
//! As with types, lists are `Cow`s so that only an attribute that is new to the context is copied.

use std::borrow::Cow;

use crate::affine::{AffineExpr, Constraint};
use crate::types::owned;
use crate::{
    Attr, AttrInfo, DenseArray, FloatValue, IntValue, LocationKind, Name, NamedAttr, Parameters,
    Resource, Type,
};

/// The contents of an [`Attr`], to match on.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum AttrKind<'a> {
    /// `unit`
    Unit,
    /// `7 : i32`, `true`
    Integer {
        /// An integer type or `index`.
        ty: Type,
        /// The bits.
        value: IntValue,
    },
    /// `1.5 : f32`
    Float(FloatValue),
    /// `"text"`
    String {
        /// The contents, which need not be UTF-8.
        bytes: Cow<'a, [u8]>,
        /// The type; `none` unless one is written.
        ty: Type,
    },
    /// A type, used as an attribute.
    Type(Type),
    /// `[1, "two"]`
    Array(Cow<'a, [Attr]>),
    /// `{a = 1, b}`, sorted by name.
    Dictionary(Cow<'a, [NamedAttr]>),
    /// `@outer::@inner`, with at least one name.
    SymbolRef(Cow<'a, [Name]>),
    /// `array<i32: 1, 2>`
    DenseArray(DenseArray<'a>),
    /// `dense<[1, 2]> : tensor<2xi32>`
    DenseElements {
        /// A shaped type with a static shape.
        ty: Type,
        /// The elements in row-major order, each number in whole little-endian bytes; a single element
        /// if all are equal.
        bytes: Cow<'a, [u8]>,
    },
    /// `dense<["a", "b"]> : tensor<2x!some.string>`
    DenseStrings {
        /// A shaped type with a static shape.
        ty: Type,
        /// A string attribute for each element; a single one if all are equal.
        strings: Cow<'a, [Attr]>,
    },
    /// `dense_resource<weights> : tensor<2xi32>`
    DenseResource {
        /// A shaped type.
        ty: Type,
        /// Where the elements are kept.
        resource: Resource,
    },
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`
    SparseElements {
        /// A shaped type with a static shape.
        ty: Type,
        /// Dense `i64` elements: the indices of each value.
        indices: Attr,
        /// Dense elements: the values that are not zero.
        values: Attr,
    },
    /// `affine_map<(d0) -> (d0 + 1)>`
    AffineMap {
        /// The number of dimensions.
        dims: usize,
        /// The number of symbols.
        symbols: usize,
        /// The expressions.
        results: Cow<'a, [AffineExpr]>,
    },
    /// `affine_set<(d0) : (d0 >= 0)>`
    IntegerSet {
        /// The number of dimensions.
        dims: usize,
        /// The number of symbols.
        symbols: usize,
        /// The constraints.
        constraints: Cow<'a, [Constraint]>,
    },
    /// `strided<[4, 1], offset: ?>`
    StridedLayout {
        /// The position of the first element, or [`DYNAMIC`](crate::DYNAMIC).
        offset: i64,
        /// The distance between neighbours in each dimension, or [`DYNAMIC`](crate::DYNAMIC).
        strides: Cow<'a, [i64]>,
    },
    /// `distinct[0]<42>`
    Distinct {
        /// What tells it from all others in its context. The printer numbers them anew.
        identity: u64,
        /// The attribute that it stands for.
        referenced: Attr,
    },
    /// `loc("file":1:2)`
    Location(LocationKind<'a>),
    /// An attribute of a dialect that is not registered.
    Opaque {
        /// The name of the dialect.
        dialect: Name,
        /// The text after the dialect's name.
        data: Cow<'a, str>,
        /// The type; `none` unless one is written.
        ty: Type,
    },
    /// An attribute that a registered dialect defines.
    Dialect(Parameters<AttrInfo>),
}

impl AttrKind<'_> {
    pub(super) fn into_owned(self) -> AttrKind<'static> {
        use AttrKind::*;
        match self {
            Unit => Unit,
            Integer { ty, value } => Integer { ty, value },
            Float(value) => Float(value),
            String { bytes, ty } => String { bytes: owned(bytes), ty },
            Type(ty) => Type(ty),
            Array(elements) => Array(owned(elements)),
            Dictionary(entries) => Dictionary(owned(entries)),
            SymbolRef(path) => SymbolRef(owned(path)),
            DenseArray(array) => DenseArray(array.into_owned()),
            DenseElements { ty, bytes } => DenseElements { ty, bytes: owned(bytes) },
            DenseStrings { ty, strings } => DenseStrings { ty, strings: owned(strings) },
            DenseResource { ty, resource } => DenseResource { ty, resource },
            SparseElements { ty, indices, values } => SparseElements { ty, indices, values },
            AffineMap { dims, symbols, results } => {
                AffineMap { dims, symbols, results: owned(results) }
            }
            IntegerSet { dims, symbols, constraints } => {
                IntegerSet { dims, symbols, constraints: owned(constraints) }
            }
            StridedLayout { offset, strides } => StridedLayout { offset, strides: owned(strides) },
            Distinct { identity, referenced } => Distinct { identity, referenced },
            Location(location) => Location(location.into_owned()),
            Opaque { dialect, data, ty } => Opaque { dialect, data: owned(data), ty },
            Dialect(parameters) => Dialect(parameters),
        }
    }
}
