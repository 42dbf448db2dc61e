//! Attributes: the interned handle, the builtin attributes, and the questions asked of every attribute.
//!
//! Two attributes of one context are equal exactly when their handles are.

mod compound;
mod dense_array;
mod elements;
mod kind;
mod resource;
mod scalar;
mod sparse;

use std::any::Any;
use std::hash::Hash;
use std::num::NonZeroU32;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;

pub use compound::{
    AffineMapAttr, ArrayAttr, DictionaryAttr, DistinctAttr, FlatSymbolRefAttr, IntegerSetAttr,
    StridedLayoutAttr, SymbolRefAttr,
};
pub use dense_array::{
    DenseArray, DenseArrayAttr, DenseBoolArrayAttr, DenseF32ArrayAttr, DenseF64ArrayAttr,
    DenseI8ArrayAttr, DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr,
};
pub(crate) use elements::ElementLayout;
pub use elements::{
    DenseElementsAttr, DenseFPElementsAttr, DenseIntElementsAttr, DenseStringElementsAttr,
    ElementsAttr,
};
pub use kind::AttrKind;
pub use resource::{Blob, DenseResourceElementsAttr, ExternalResources, Resource};
pub(crate) use resource::{ExternalGroup, ExternalValue};
pub use scalar::{
    BoolAttr, FloatAttr, IntegerAttr, OpaqueAttr, StringAttr, TypeAttr, TypedAttr, UnitAttr,
};
pub use sparse::SparseElementsAttr;

use crate::interner::Interner;
use crate::parameters::Key;
use crate::{
    AttrInfo, Context, FloatValue, IntValue, LocationKind, Name, NamedAttr, Printer, Type, affine,
};

/// A constant piece of data, interned in a [`Context`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attr(NonZeroU32);

/// An [`Attr`] that is known to be of some kind, and has that kind's getters.
pub trait AttrView: Copy + Into<Attr> + Deref<Target = Attr> {
    /// Wraps `attr` if it is of the right kind.
    fn from_attr(attr: Attr, ctx: &Context) -> Option<Self>;
}

pub(crate) struct AttrTable {
    kinds: Interner<AttrKind<'static>>,
    pub(crate) affine_exprs: Interner<affine::Node>,
    resources: boxcar::Vec<resource::Entry>,
    distinct_count: AtomicU64,
}

impl AttrTable {
    fn intern(&self, kind: AttrKind<'_>) -> Attr {
        Attr::at(self.kinds.intern(kind, |kind, known| kind == known, AttrKind::into_owned))
    }
}

impl Default for AttrTable {
    /// Interns the constants of `Attr`, in the order of their handles.
    fn default() -> Self {
        let table = Self {
            kinds: Interner::default(),
            affine_exprs: Interner::default(),
            resources: boxcar::Vec::new(),
            distinct_count: AtomicU64::new(0),
        };
        let bit = |value| AttrKind::Integer { ty: Type::I1, value: IntValue::new(1, value) };
        for kind in [AttrKind::Unit, bit(0), bit(1), AttrKind::Location(LocationKind::Unknown)] {
            table.intern(kind);
        }
        table
    }
}

impl Attr {
    /// `unit`
    pub const UNIT: Self = Self::at(0);
    /// `false`
    pub const FALSE: Self = Self::at(1);
    /// `true`
    pub const TRUE: Self = Self::at(2);
    pub(crate) const UNKNOWN_LOCATION: Self = Self::at(3);

    const fn at(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    pub(crate) fn intern(ctx: &Context, kind: AttrKind<'_>) -> Self {
        ctx.attrs.intern(kind)
    }

    /// The instance of a dialect's attribute that has these parameters.
    pub fn define<P: Any + Eq + Hash + Send + Sync>(
        ctx: &Context,
        info: &'static AttrInfo,
        parameters: P,
    ) -> Self {
        Self::at(ctx.attrs.kinds.intern(
            Key(info, parameters),
            |key, known| matches!(known, AttrKind::Dialect(known) if key.matches(known)),
            |key| AttrKind::Dialect(key.into_parameters()),
        ))
    }

    /// The contents, to match on.
    #[inline]
    pub fn kind(self, ctx: &Context) -> &AttrKind<'static> {
        ctx.attrs.kinds.get(self.0.get() - 1)
    }

    /// The definition, if this is an attribute of a registered dialect.
    pub fn info(self, ctx: &Context) -> Option<&'static AttrInfo> {
        if let AttrKind::Dialect(parameters) = self.kind(ctx) {
            Some(parameters.info())
        } else {
            None
        }
    }

    /// The parameters of a dialect's attribute, if they have the Rust type `P`.
    pub fn parameters<P: Any>(self, ctx: &Context) -> Option<&P> {
        if let AttrKind::Dialect(parameters) = self.kind(ctx) { parameters.get() } else { None }
    }

    /// Whether this is an instance of the dialect's attribute that `info` defines.
    pub fn is_instance_of(self, ctx: &Context, info: &AttrInfo) -> bool {
        self.info(ctx).is_some_and(|own| std::ptr::eq(own, info))
    }

    /// The table of methods of type `V`, if this is a dialect's attribute that implements that interface.
    pub fn vtable<V: Any>(self, ctx: &Context) -> Option<&'static V> {
        ctx.vtable(self.info(ctx)?)
    }

    /// Whether the attribute is of the kind `V`.
    pub fn is<V: AttrView>(self, ctx: &Context) -> bool {
        self.cast::<V>(ctx).is_some()
    }

    /// The attribute as the view `V`, if it is of that kind.
    pub fn cast<V: AttrView>(self, ctx: &Context) -> Option<V> {
        V::from_attr(self, ctx)
    }

    /// The attribute as text, without aliases.
    pub fn display(self, ctx: &Context) -> String {
        Printer::display(ctx, |printer| printer.attr(self))
    }

    /// The type of a typed attribute.
    pub fn ty(self, ctx: &Context) -> Option<Type> {
        match self.kind(ctx) {
            AttrKind::Integer { ty, .. }
            | AttrKind::String { ty, .. }
            | AttrKind::DenseElements { ty, .. }
            | AttrKind::DenseStrings { ty, .. }
            | AttrKind::DenseResource { ty, .. }
            | AttrKind::SparseElements { ty, .. }
            | AttrKind::Opaque { ty, .. } => Some(*ty),
            AttrKind::Float(value) => Some(Type::float(value.kind())),
            AttrKind::Dialect(parameters) => Some(parameters.info().ty?(self, ctx)),
            _ => None,
        }
    }
}

/// Shorthands that make the everyday attributes.
impl Attr {
    /// `true` or `false`.
    pub const fn bool(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    /// An integer of an integer type or `index`, truncated to its width.
    pub fn int(ctx: &Context, ty: Type, value: i64) -> Self {
        IntegerAttr::new(ctx, ty, value).into()
    }

    /// The float of a float type that is nearest to `value`.
    pub fn float(ctx: &Context, ty: Type, value: f64) -> Self {
        FloatAttr::new(ctx, ty, value).into()
    }

    /// A string.
    pub fn string(ctx: &Context, text: &str) -> Self {
        StringAttr::new(ctx, text).into()
    }

    /// A type, as an attribute.
    pub fn of_type(ctx: &Context, ty: impl Into<Type>) -> Self {
        TypeAttr::new(ctx, ty.into()).into()
    }

    /// An array.
    pub fn array(ctx: &Context, elements: &[Attr]) -> Self {
        ArrayAttr::new(ctx, elements).into()
    }

    /// An array of integers of one type, such as `[1, 2]`.
    pub fn int_array(ctx: &Context, ty: Type, values: &[i64]) -> Self {
        ArrayAttr::collect(ctx, values.iter().map(|&value| Self::int(ctx, ty, value))).into()
    }

    /// A dictionary. Of entries with the same name, the last counts.
    pub fn dictionary(ctx: &Context, entries: &[NamedAttr]) -> Self {
        DictionaryAttr::new(ctx, entries).into()
    }

    /// `array<i32: ..>`
    pub fn i32s(ctx: &Context, values: &[i32]) -> Self {
        DenseI32ArrayAttr::new(ctx, values).into()
    }

    /// `array<i64: ..>`
    pub fn i64s(ctx: &Context, values: &[i64]) -> Self {
        DenseI64ArrayAttr::new(ctx, values).into()
    }

    /// `@name`
    pub fn symbol(ctx: &Context, name: &str) -> Self {
        FlatSymbolRefAttr::new(ctx, name).into()
    }

    /// The zero of an integer, index or float type, or of a vector or static tensor of those.
    pub fn zero(ctx: &Context, ty: Type) -> Option<Self> {
        Self::number(ctx, ty, 0)
    }

    /// A small number as a constant of an integer, index or float type, or as the splat of a static
    /// shape of those.
    pub fn number(ctx: &Context, ty: Type, value: i32) -> Option<Self> {
        let element = ty.element_or_self(ctx);
        let scalar = match element.is_float(ctx) {
            true => Self::float(ctx, element, value.into()),
            false => element.is_int_or_index(ctx).then(|| Self::int(ctx, element, value.into()))?,
        };
        if ty == element {
            Some(scalar)
        } else {
            DenseElementsAttr::splat(ctx, ty, scalar).ok().map(Into::into)
        }
    }
}

/// Shorthands that read the everyday attributes, and give none for any other.
impl Attr {
    /// The value of `true` or `false`.
    pub fn as_bool(self, _: &Context) -> Option<bool> {
        [false, true].into_iter().find(|&value| self == Self::bool(value))
    }

    /// The [value](IntegerAttr::value) of an integer that has no more than 64 significant bits.
    pub fn as_int(self, ctx: &Context) -> Option<i64> {
        self.cast::<IntegerAttr>(ctx)?.checked_value(ctx)
    }

    /// The bits of an integer.
    pub fn as_int_value(self, ctx: &Context) -> Option<&IntValue> {
        Some(self.cast::<IntegerAttr>(ctx)?.int_value(ctx))
    }

    /// The `f64` that is nearest to a float.
    pub fn as_float(self, ctx: &Context) -> Option<f64> {
        self.as_float_value(ctx).map(FloatValue::to_f64)
    }

    /// The exact value of a float.
    pub fn as_float_value(self, ctx: &Context) -> Option<FloatValue> {
        Some(self.cast::<FloatAttr>(ctx)?.float_value(ctx))
    }

    /// The [text](StringAttr::value) of a string.
    pub fn as_str(self, ctx: &Context) -> Option<&str> {
        Some(self.cast::<StringAttr>(ctx)?.value(ctx))
    }

    /// The type that a type attribute holds.
    pub fn as_type(self, ctx: &Context) -> Option<Type> {
        Some(self.cast::<TypeAttr>(ctx)?.value(ctx))
    }

    /// The elements of an array.
    pub fn as_array(self, ctx: &Context) -> Option<&[Attr]> {
        Some(self.cast::<ArrayAttr>(ctx)?.value(ctx))
    }

    /// The values of an array that holds only integers.
    pub fn as_int_array(self, ctx: &Context) -> Option<Vec<i64>> {
        self.as_array(ctx)?.iter().map(|element| element.as_int(ctx)).collect()
    }

    /// The entries of a dictionary, sorted by name.
    pub fn as_dictionary(self, ctx: &Context) -> Option<&[NamedAttr]> {
        Some(self.cast::<DictionaryAttr>(ctx)?.value(ctx))
    }

    /// The values of `array<i32: ..>`.
    pub fn as_i32s(self, ctx: &Context) -> Option<&[i32]> {
        Some(self.cast::<DenseI32ArrayAttr>(ctx)?.value(ctx))
    }

    /// The values of `array<i64: ..>`.
    pub fn as_i64s(self, ctx: &Context) -> Option<&[i64]> {
        Some(self.cast::<DenseI64ArrayAttr>(ctx)?.value(ctx))
    }

    /// The name in `@name`.
    pub fn as_symbol(self, ctx: &Context) -> Option<&str> {
        Some(self.cast::<FlatSymbolRefAttr>(ctx)?.value(ctx))
    }

    /// The names in `@outer::@inner`.
    pub fn symbol_path(self, ctx: &Context) -> Option<&[Name]> {
        Some(self.cast::<SymbolRefAttr>(ctx)?.path(ctx))
    }

    /// The map that an affine map attribute holds.
    pub fn as_affine_map(self, ctx: &Context) -> Option<affine::AffineMap> {
        Some(self.cast::<AffineMapAttr>(ctx)?.value(ctx))
    }
}
