//! Names a type or an attribute where the parser and the printer treat the two alike.

use crate::{Attr, Type};

/// A type or an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeOrAttr {
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(Attr),
}

impl From<Type> for TypeOrAttr {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<Attr> for TypeOrAttr {
    fn from(attr: Attr) -> Self {
        Self::Attr(attr)
    }
}
