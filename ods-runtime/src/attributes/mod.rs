//! Attributes: the interned handle, the builtin attributes, and the questions asked of every attribute.
//!
//! Two attributes of one context are equal exactly when their handles are.

mod compound;
mod dense_array;
mod elements;
mod kind;
mod layout;
mod packed;
mod resource;
mod scalar;
mod shorthands;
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

pub use elements::{
    DenseElementsAttr, DenseFPElementsAttr, DenseIntElementsAttr, DenseStringElementsAttr,
    ElementsAttr,
};
pub use kind::AttrKind;
pub(crate) use layout::ElementLayout;
pub use resource::{Blob, DenseResourceElementsAttr, ExternalResources, Resource};
pub(crate) use resource::{ExternalGroup, ExternalValue};
pub use scalar::{
    BoolAttr, FloatAttr, IntegerAttr, OpaqueAttr, StringAttr, TypeAttr, TypedAttr, UnitAttr,
};
pub use sparse::SparseElementsAttr;

use crate::interner::Interner;
use crate::parameters::Key;
use crate::{AttrInfo, Context, IntValue, LocationKind, Printer, Type, affine};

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
