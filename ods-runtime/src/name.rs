//! Interned strings: the names of attributes, symbols and files.

use std::num::NonZeroU32;

use crate::{Attr, Context};

/// A string interned in a [`Context`]. Names are equal exactly when their texts are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(NonZeroU32);

impl Name {
    /// Interns `text`.
    pub fn new(context: &Context, text: &str) -> Self {
        let index = context.names.intern(text, |text, known| **known == **text, Box::from);
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// The text of the name.
    #[inline]
    pub fn as_str(self, context: &Context) -> &str {
        context.names.get(self.0.get() - 1)
    }
}

/// An entry of an attribute dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    /// The key.
    pub name: Name,
    /// The attribute stored under the key.
    pub value: Attr,
}

impl NamedAttr {
    /// Pairs `value` with the interned `name`.
    pub fn new(context: &Context, name: &str, value: impl Into<Attr>) -> Self {
        Self { name: Name::new(context, name), value: value.into() }
    }
}
