//! Questions about types and attributes whose definitions this crate may not have.

use crate::{Attr, AttrKind, Context, Parser, ShapedType, Type, TypeKind};

/// A type or an attribute.
pub trait Spelled: Copy {
    /// The dialect and the mnemonic that its text starts with, unless it is builtin.
    fn spelling(self, ctx: &Context) -> Option<(&str, &str)>;

    /// Whether it is only known by its text.
    fn is_opaque(self, ctx: &Context) -> bool;
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && !"_$.".contains(c)).next().unwrap_or(text)
}

impl Spelled for Type {
    fn spelling(self, ctx: &Context) -> Option<(&str, &str)> {
        match self.kind(ctx) {
            TypeKind::Opaque { dialect, data } => Some((dialect.as_str(ctx), first_word(data))),
            _ => self.info(ctx).map(|info| (info.dialect, info.mnemonic)),
        }
    }

    fn is_opaque(self, ctx: &Context) -> bool {
        matches!(self.kind(ctx), TypeKind::Opaque { .. })
    }
}

impl Spelled for Attr {
    fn spelling(self, ctx: &Context) -> Option<(&str, &str)> {
        match self.kind(ctx) {
            AttrKind::Opaque { dialect, data, .. } => Some((dialect.as_str(ctx), first_word(data))),
            _ => self.info(ctx).map(|info| (info.dialect, info.mnemonic)),
        }
    }

    fn is_opaque(self, ctx: &Context) -> bool {
        matches!(self.kind(ctx), AttrKind::Opaque { .. })
    }
}

/// Whether `subject` is written with this dialect and mnemonic.
pub fn is_spelled(subject: impl Spelled, ctx: &Context, dialect: &str, mnemonic: &str) -> bool {
    subject.spelling(ctx) == Some((dialect, mnemonic))
}

/// Whether `subject` is a type or attribute of `dialect`.
pub fn belongs_to(subject: impl Spelled, ctx: &Context, dialect: &str) -> bool {
    subject.spelling(ctx).is_some_and(|(own, _)| own == dialect)
}

/// Whether `subject` is neither builtin nor defined in the `.td` files of one of `dialects`, so
/// that those files cannot tell which interfaces it has.
pub fn is_defined_outside(subject: impl Spelled, ctx: &Context, dialects: &[&str]) -> bool {
    subject.is_opaque(ctx) || subject.spelling(ctx).is_some_and(|(own, _)| !dialects.contains(&own))
}

/// Whether `subject` belongs to `dialect`, but is not defined in its `.td` files.
pub fn is_opaque_in(subject: impl Spelled, ctx: &Context, dialect: &str) -> bool {
    subject.is_opaque(ctx) && belongs_to(subject, ctx, dialect)
}

/// The first number in the text of a type's parameters.
pub fn first_number(ty: Type, ctx: &Context) -> Option<i64> {
    let text = ty.display(ctx);
    let mut numbers = text.split_once('<')?.1.split(|c: char| !c.is_ascii_digit());
    numbers.find(|digits| !digits.is_empty())?.parse().ok()
}

/// The type that comes first in text such as `!spirv.ptr<f32, Function>`.
pub fn first_type(ty: Type, ctx: &Context) -> Option<Type> {
    let text = ty.display(ctx);
    Parser::new(ctx, text.split_once('<')?.1, "", 1).ty().ok()
}

/// The type that follows the sizes in text such as `!gpu.mma_matrix<16x16xf16, "AOp">`.
pub fn element_after_shape(ty: Type, ctx: &Context) -> Option<Type> {
    tensor_in_text(ty, ctx)?.element_type(ctx)
}

/// The tensor with the sizes and the element type that the parameters of `ty` start with.
fn tensor_in_text(ty: Type, ctx: &Context) -> Option<Type> {
    let text = ty.display(ctx);
    let shaped = text.split_once('<')?.1.split([',', '>']).next()?;
    Type::parse(ctx, &format!("tensor<{shaped}>")).ok()
}

/// Marks an imported type that is shaped in C++. Until it has
/// [`ShapedTypeMethods`](crate::ShapedTypeMethods), it passes checks of shapes and elements.
pub struct HiddenShape;

/// `ty`, unless it has a [`HiddenShape`].
pub fn unless_shape_is_hidden(ty: Type, ctx: &Context) -> Option<Type> {
    let is_hidden = ty.vtable::<HiddenShape>(ctx).is_some() && ty.element_type(ctx).is_none();
    (!is_hidden).then_some(ty)
}

/// The type by which the elements of a constant of type `ty` are laid out: `ty` itself or, if its
/// shape is hidden, the tensor that its text shows.
pub(crate) fn shape_of_elements(ty: Type, ctx: &Context) -> Option<ShapedType> {
    ty.cast(ctx).or_else(|| {
        ty.vtable::<HiddenShape>(ctx)?;
        tensor_in_text(ty, ctx)?.cast(ctx)
    })
}
