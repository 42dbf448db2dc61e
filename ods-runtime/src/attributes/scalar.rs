//! Views of the builtin attributes that hold one plain value.

use crate::view::{attr_view, getters};
use crate::{Attr, AttrKind, Context, FloatKind, FloatValue, IndexType, IntValue, Name, Type};

attr_view! {
    /// Any attribute that has a type.
    TypedAttr if |attr, ctx| attr.ty(ctx).is_some()
}

impl TypedAttr {
    /// The type.
    pub fn ty(self, ctx: &Context) -> Type {
        self.0.ty(ctx).expect("a typed attribute has a type")
    }
}

attr_view! {
    /// The attribute `unit`, whose presence is all its meaning.
    UnitAttr if |attr, _ctx| attr == Attr::UNIT
}

impl UnitAttr {
    /// The one unit attribute.
    pub fn new(_: &Context) -> Self {
        Self(Attr::UNIT)
    }
}

attr_view! {
    /// `true` or `false`: an integer of type `i1`.
    BoolAttr if |attr, ctx| attr.as_bool(ctx).is_some()
}

impl BoolAttr {
    /// The attribute for `value`.
    pub fn new(_: &Context, value: bool) -> Self {
        Self(Attr::bool(value))
    }

    /// The value.
    pub fn value(self, _: &Context) -> bool {
        self.0 == Attr::TRUE
    }
}

attr_view! {
    /// An integer of an integer type or `index`.
    IntegerAttr: AttrKind::Integer { .. }
}

impl IntegerAttr {
    /// The integer of type `ty` with the low bits of `value`.
    pub fn new(ctx: &Context, ty: Type, value: i64) -> Self {
        Self::from_value(ctx, ty, IntValue::new(width(ctx, ty), value))
    }

    /// The integer of type `ty` with the bits of `value`, truncated or sign-extended to its width.
    pub fn from_value(ctx: &Context, ty: Type, value: IntValue) -> Self {
        let width = width(ctx, ty);
        let value = if value.width() == width { value } else { value.resize_signed(width) };
        Self(Attr::intern(ctx, AttrKind::Integer { ty, value }))
    }

    getters! {
        /// The type.
        ty -> Type { AttrKind::Integer { ty, .. } => *ty }
        /// The bits.
        int_value -> &IntValue { AttrKind::Integer { value, .. } => value }
    }

    /// The low 64 bits: extended with zeros for unsigned types and `i1`, and else with the sign.
    pub fn value(self, ctx: &Context) -> i64 {
        self.checked_value(ctx).unwrap_or_else(|| self.int_value(ctx).low_bits())
    }

    pub(super) fn checked_value(self, ctx: &Context) -> Option<i64> {
        plain_value(ctx, self.ty(ctx), self.int_value(ctx))
    }
}

fn width(ctx: &Context, ty: Type) -> u32 {
    ty.bit_width(ctx).unwrap_or(IndexType::STORAGE_WIDTH)
}

/// The number that users expect of an integer of type `ty`, if no bit is lost.
pub(super) fn plain_value(ctx: &Context, ty: Type, value: &IntValue) -> Option<i64> {
    if ty == Type::I1 || ty.is_unsigned_integer(ctx) {
        value.to_u64().map(|bits| bits as i64)
    } else {
        value.to_i64()
    }
}

attr_view! {
    /// A float of any format.
    FloatAttr: AttrKind::Float(_)
}

impl FloatAttr {
    /// The float of type `ty` that is nearest to `value`; an `f64` if that is no float type.
    pub fn new(ctx: &Context, ty: Type, value: f64) -> Self {
        Self::from_value(ctx, FloatValue::new(ty.float_kind(ctx).unwrap_or(FloatKind::F64), value))
    }

    /// The attribute for `value`, which has the type of its format.
    pub fn from_value(ctx: &Context, value: FloatValue) -> Self {
        Self(Attr::intern(ctx, AttrKind::Float(value)))
    }

    getters! {
        /// The type.
        ty -> Type { AttrKind::Float(value) => Type::float(value.kind()) }
        /// The nearest `f64`.
        value -> f64 { AttrKind::Float(value) => value.to_f64() }
        /// The exact value.
        float_value -> FloatValue { AttrKind::Float(value) => *value }
    }
}

attr_view! {
    /// A string of bytes, nearly always text.
    StringAttr: AttrKind::String { .. }
}

impl StringAttr {
    /// The attribute for `text`.
    pub fn new(ctx: &Context, text: &str) -> Self {
        Self::from_bytes(ctx, text.as_bytes(), Type::NONE)
    }

    /// The attribute for any bytes, with a type that is usually `none`.
    pub fn from_bytes(ctx: &Context, bytes: &[u8], ty: Type) -> Self {
        Self(Attr::intern(ctx, AttrKind::String { bytes: bytes.into(), ty }))
    }

    getters! {
        /// The type; `none` unless one is written.
        ty -> Type { AttrKind::String { ty, .. } => *ty }
        /// The exact contents.
        bytes -> &[u8] { AttrKind::String { bytes, .. } => bytes }
    }

    /// The text. Binary data is cut where it stops being UTF-8: read it with [`bytes`](Self::bytes).
    pub fn value(self, ctx: &Context) -> &str {
        let bytes = self.bytes(ctx);
        str::from_utf8(bytes)
            .or_else(|fault| str::from_utf8(&bytes[..fault.valid_up_to()]))
            .unwrap_or_default()
    }
}

attr_view! {
    /// A type, used as an attribute.
    TypeAttr: AttrKind::Type(_)
}

impl TypeAttr {
    /// The attribute for `ty`.
    pub fn new(ctx: &Context, ty: Type) -> Self {
        Self(Attr::intern(ctx, AttrKind::Type(ty)))
    }

    getters! {
        /// The type that it holds.
        value -> Type { AttrKind::Type(ty) => *ty }
    }
}

attr_view! {
    /// An attribute of a dialect that is not registered, kept as text.
    OpaqueAttr: AttrKind::Opaque { .. }
}

impl OpaqueAttr {
    /// The attribute `#dialect<data> : ty`.
    pub fn new(ctx: &Context, dialect: &str, data: &str, ty: Type) -> Self {
        Self(Attr::intern(
            ctx,
            AttrKind::Opaque { dialect: Name::new(ctx, dialect), data: data.into(), ty },
        ))
    }

    getters! {
        /// The name of the dialect.
        dialect -> Name { AttrKind::Opaque { dialect, .. } => *dialect }
        /// The text after the dialect's name.
        data -> &str { AttrKind::Opaque { data, .. } => data }
    }
}
