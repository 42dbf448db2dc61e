//! Makes and reads the everyday attributes without naming their views.

use crate::affine::AffineMap;
use crate::{
    AffineMapAttr, ArrayAttr, Attr, Context, DenseElementsAttr, DenseI32ArrayAttr,
    DenseI64ArrayAttr, DictionaryAttr, FlatSymbolRefAttr, FloatAttr, FloatValue, IntValue,
    IntegerAttr, Name, NamedAttr, StringAttr, SymbolRefAttr, Type, TypeAttr,
};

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
    pub fn as_affine_map(self, ctx: &Context) -> Option<AffineMap> {
        Some(self.cast::<AffineMapAttr>(ctx)?.value(ctx))
    }
}
