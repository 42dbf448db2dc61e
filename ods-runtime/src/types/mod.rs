//! Types: the interned handle, the builtin types, and the questions asked of every type.
//!
//! Two types of one context are equal exactly when their handles are. The commonest types have the
//! same handle in every context, and are constants.

mod interfaces;
mod kind;
mod memref;
mod scalar;
pub mod shape;
mod shaped;
mod verify;

use std::any::Any;
use std::hash::Hash;
use std::num::NonZeroU32;
use std::ops::Deref;

pub use interfaces::{MemRefElement, MemRefLayoutMethods, ShapedTypeMethods, VectorElement};
pub(crate) use kind::owned;
pub use kind::{Signedness, TypeKind};
pub use memref::{BaseMemRefType, MemRefType, Strides, UnrankedMemRefType};
pub use scalar::{
    ComplexType, FloatType, FunctionType, IndexType, IntegerType, NoneType, OpaqueType, TupleType,
};
pub use shape::DYNAMIC;
pub use shaped::{RankedTensorType, ShapedType, TensorType, UnrankedTensorType, VectorType};

use crate::interner::Interner;
use crate::parameters::Key;
use crate::{Context, FloatKind, Printer, TypeInfo};

/// A type, interned in a [`Context`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(NonZeroU32);

/// A [`Type`] that is known to be of some kind, and has that kind's getters.
pub trait TypeView: Copy + Into<Type> + Deref<Target = Type> {
    /// Wraps `ty` if it is of the right kind.
    fn from_type(ty: Type, ctx: &Context) -> Option<Self>;
}

pub(crate) struct TypeTable(Interner<TypeKind<'static>>);

impl TypeTable {
    fn intern(&self, kind: TypeKind<'_>) -> Type {
        Type::at(self.0.intern(kind, |kind, known| kind == known, TypeKind::into_owned))
    }
}

impl Default for TypeTable {
    /// Interns the constants of `Type`, in the order of their handles.
    fn default() -> Self {
        let table = Self(Interner::default());
        let integers = [1, 8, 16, 32, 64]
            .map(|width| TypeKind::Integer { width, signedness: Signedness::Signless });
        let floats = FloatKind::ALL.iter().copied().map(TypeKind::Float);
        for kind in integers.into_iter().chain([TypeKind::Index, TypeKind::None]).chain(floats) {
            table.intern(kind);
        }
        table
    }
}

impl Type {
    /// `i1`
    pub const I1: Self = Self::at(0);
    /// `i8`
    pub const I8: Self = Self::at(1);
    /// `i16`
    pub const I16: Self = Self::at(2);
    /// `i32`
    pub const I32: Self = Self::at(3);
    /// `i64`
    pub const I64: Self = Self::at(4);
    /// `index`
    pub const INDEX: Self = Self::at(5);
    /// `none`
    pub const NONE: Self = Self::at(6);
    /// `bf16`
    pub const BF16: Self = Self::float(FloatKind::BF16);
    /// `f16`
    pub const F16: Self = Self::float(FloatKind::F16);
    /// `f32`
    pub const F32: Self = Self::float(FloatKind::F32);
    /// `f64`
    pub const F64: Self = Self::float(FloatKind::F64);

    const fn at(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// The float type of a format.
    pub const fn float(kind: FloatKind) -> Self {
        Self::at(7 + kind as u32)
    }

    /// The signless integer type of a width.
    pub fn integer(ctx: &Context, width: u32) -> Self {
        IntegerType::new(ctx, width).into()
    }

    pub(crate) fn intern(ctx: &Context, kind: TypeKind<'_>) -> Self {
        ctx.types.intern(kind)
    }

    /// The instance of a dialect's type that has these parameters.
    pub fn define<P: Any + Eq + Hash + Send + Sync>(
        ctx: &Context,
        info: &'static TypeInfo,
        parameters: P,
    ) -> Self {
        Self::at(ctx.types.0.intern(
            Key(info, parameters),
            |key, known| matches!(known, TypeKind::Dialect(known) if key.matches(known)),
            |key| TypeKind::Dialect(key.into_parameters()),
        ))
    }

    /// The contents, to match on.
    #[inline]
    pub fn kind(self, ctx: &Context) -> &TypeKind<'static> {
        ctx.types.0.get(self.0.get() - 1)
    }

    /// The definition, if this is a type of a registered dialect.
    pub fn info(self, ctx: &Context) -> Option<&'static TypeInfo> {
        if let TypeKind::Dialect(parameters) = self.kind(ctx) {
            Some(parameters.info())
        } else {
            None
        }
    }

    /// The parameters of a dialect's type, if they have the Rust type `P`.
    pub fn parameters<P: Any>(self, ctx: &Context) -> Option<&P> {
        if let TypeKind::Dialect(parameters) = self.kind(ctx) { parameters.get() } else { None }
    }

    /// Whether this is an instance of the dialect's type that `info` defines.
    pub fn is_instance_of(self, ctx: &Context, info: &TypeInfo) -> bool {
        self.info(ctx).is_some_and(|own| std::ptr::eq(own, info))
    }

    /// The table of methods of type `V`, if this is a dialect's type that implements that interface.
    pub fn vtable<V: Any>(self, ctx: &Context) -> Option<&'static V> {
        ctx.vtable(self.info(ctx)?)
    }

    /// Whether the type is of the kind `V`.
    pub fn is<V: TypeView>(self, ctx: &Context) -> bool {
        self.cast::<V>(ctx).is_some()
    }

    /// The type as the view `V`, if it is of that kind.
    pub fn cast<V: TypeView>(self, ctx: &Context) -> Option<V> {
        V::from_type(self, ctx)
    }

    /// The type as text, without aliases.
    pub fn display(self, ctx: &Context) -> String {
        Printer::display(ctx, |printer| printer.ty(self))
    }

    /// The number of bits of an integer or float type.
    pub fn bit_width(self, ctx: &Context) -> Option<u32> {
        match self.kind(ctx) {
            TypeKind::Integer { width, .. } => Some(*width),
            TypeKind::Float(kind) => Some(kind.width()),
            _ => None,
        }
    }

    /// The number of bits in which attributes keep a value of an integer, index or float type.
    pub fn storage_width(self, ctx: &Context) -> Option<u32> {
        if self == Self::INDEX { Some(IndexType::STORAGE_WIDTH) } else { self.bit_width(ctx) }
    }

    /// How an integer type reads its highest bit.
    pub fn signedness(self, ctx: &Context) -> Option<Signedness> {
        if let TypeKind::Integer { signedness, .. } = self.kind(ctx) {
            Some(*signedness)
        } else {
            None
        }
    }

    /// The format of a float type.
    pub fn float_kind(self, ctx: &Context) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = self.kind(ctx) { Some(*kind) } else { None }
    }

    /// Whether this is an integer type of any signedness.
    pub fn is_integer(self, ctx: &Context) -> bool {
        self.signedness(ctx).is_some()
    }

    /// Whether this is written `iN`.
    pub fn is_signless_integer(self, ctx: &Context) -> bool {
        self.signedness(ctx) == Some(Signedness::Signless)
    }

    /// Whether this is written `siN`.
    pub fn is_signed_integer(self, ctx: &Context) -> bool {
        self.signedness(ctx) == Some(Signedness::Signed)
    }

    /// Whether this is written `uiN`.
    pub fn is_unsigned_integer(self, ctx: &Context) -> bool {
        self.signedness(ctx) == Some(Signedness::Unsigned)
    }

    /// Whether this is a float type.
    pub fn is_float(self, ctx: &Context) -> bool {
        self.float_kind(ctx).is_some()
    }

    /// Whether this is an integer type or `index`.
    pub fn is_int_or_index(self, ctx: &Context) -> bool {
        self == Self::INDEX || self.is_integer(ctx)
    }

    /// Whether this is a signless integer type or `index`.
    pub fn is_signless_int_or_index(self, ctx: &Context) -> bool {
        self == Self::INDEX || self.is_signless_integer(ctx)
    }

    /// Whether this is an integer or float type.
    pub fn is_int_or_float(self, ctx: &Context) -> bool {
        self.bit_width(ctx).is_some()
    }

    /// Whether this is an integer type, `index` or a float type.
    pub fn is_int_or_index_or_float(self, ctx: &Context) -> bool {
        self.storage_width(ctx).is_some()
    }
}
