//! Questions about types and attributes whose definitions this crate may not have.

use crate::{Attr, AttrKind, Context, Parser, Result, TokenKind, Type, TypeKind};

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

/// What `read` makes of the parameters of `ty`, from after the `<` on. It serves a type whose
/// definition the caller does not have, so that only its syntax is known.
pub fn read_body<T>(
    ty: Type,
    ctx: &Context,
    read: impl FnOnce(&mut Parser<'_>) -> Result<T>,
) -> Option<T> {
    let text = ty.display(ctx);
    let mut parser = Parser::new(ctx, &text, "", 1);
    parser.advance();
    parser.expect(TokenKind::Less).and_then(|()| read(&mut parser)).ok()
}
