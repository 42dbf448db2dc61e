//! The pieces of text that a parser can look ahead over. The runtime's `Unit` mirrors them.

use std::sync::Arc;

use super::Literal;

/// A token, or a run of tokens that can be passed without reading it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// This punctuation.
    Punctuation(&'static str),
    /// One of these words.
    Keywords(Arc<[String]>),
    /// Any word.
    AnyKeyword,
    /// The word that starts a builtin type.
    TypeKeyword,
    /// An integer in decimal.
    Integer,
    /// A float as it is printed: with a point, or as bits in hexadecimal.
    Float,
    /// An integer or a float.
    Number,
    /// A string in quotes.
    String,
    /// A symbol reference.
    Symbol,
    /// `%name`.
    Operand,
    /// `^name`.
    Successor,
    /// A dialect's type or attribute, or an alias, after this `!` or `#`.
    Sigil(char),
    /// The type or attribute that is spelt `!dialect.mnemonic` or `#dialect.mnemonic`.
    Named {
        /// That spelling.
        name: String,
        /// Whether `<..>` always follows it.
        has_body: bool,
    },
    /// A bracket and all up to its partner.
    Brackets(Brackets),
    /// A type.
    Type,
    /// An attribute, without any `: type`.
    Attr,
    /// No text, where the next op or block starts.
    OpEnd,
    /// No text, where the next op or block does not start.
    WithinOp,
    /// This run of units, as often as it occurs.
    Repeat(Vec<Unit>),
}

/// What a pair of brackets holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Brackets {
    /// Anything, after this opening bracket.
    Any(&'static str),
    /// Types in parentheses.
    Types,
    /// Attributes in square brackets.
    Array,
    /// Named attributes in braces.
    Dictionary,
    /// Ops in braces.
    Region,
}

impl Brackets {
    /// The opening bracket.
    pub fn open(self) -> &'static str {
        match self {
            Self::Any(open) => open,
            Self::Types => "(",
            Self::Array => "[",
            Self::Dictionary | Self::Region => "{",
        }
    }
}

impl Unit {
    /// The next unit that matches whatever this one does, if there is one.
    pub fn wider(&self) -> Option<Self> {
        match self {
            Self::Integer | Self::Float => Some(Self::Number),
            Self::Sigil(_) => Some(Self::Attr),
            Self::Named { name, .. } => name.chars().next().map(Self::Sigil),
            _ => None,
        }
    }

    /// One of `words`.
    pub fn keywords<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> Self {
        Self::Keywords(words.into_iter().map(|word| word.as_ref().to_owned()).collect())
    }
}

impl From<&Literal> for Unit {
    fn from(literal: &Literal) -> Self {
        match literal {
            Literal::Keyword(word) => Self::keywords([word]),
            Literal::Punctuation(text) => Self::Punctuation(text),
        }
    }
}
