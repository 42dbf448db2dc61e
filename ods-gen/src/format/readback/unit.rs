//! Which units of look-ahead can be confused with each other.
//!
//! The runtime's `Unit` mirrors this type: it must match no text that is assumed apart here.

use std::slice;

use crate::model::syntax::{Brackets, Unit};

/// The words that are an attribute on their own.
pub(super) const CONSTANT_KEYWORDS: &[&str] = &["true", "false", "unit"];

/// The words that start an attribute that holds elements, and is followed by its type.
pub(super) const ELEMENTS_KEYWORDS: &[&str] = &["dense", "dense_resource", "sparse"];

/// The other words that are followed by `<..>` in an attribute.
pub(super) const ANGLED_KEYWORDS: &[&str] = &["affine_map", "affine_set", "array", "strided"];

/// How two units relate that stand at the same point of two texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overlap {
    /// They never start with the same token.
    Apart,
    /// Where they start with the same token, they end with the same one.
    Aligned,
    /// They can start alike and end apart.
    Mixed,
}

/// How coarse a unit is. Each can be taken apart into units of the granularities before its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Granularity {
    Token,
    Brackets,
    Type,
    Attr,
}

impl Unit {
    /// The spellings that it has of its own: no builtin type or attribute starts with them.
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        let spellings = match self {
            Self::Keywords(words) => &words[..],
            Self::Named { name, .. } => slice::from_ref(name),
            _ => &[],
        };
        spellings.iter().filter(|spelling| !is_attr_keyword(spelling))
    }

    /// The unit with a name that no text has in place of its [names](Self::names). It relates to
    /// others as this one does, unless the two share a name.
    pub(super) fn nameless(&self) -> Self {
        match self {
            Self::Keywords(words) => {
                let builtin = words.iter().map(String::as_str).filter(|word| is_attr_keyword(word));
                Self::keywords(builtin.chain([""]))
            }
            Self::Named { name, has_body } => {
                let sigil = name[..1].to_owned();
                Self::Named { name: sigil, has_body: *has_body }
            }
            _ => self.clone(),
        }
    }

    pub(super) fn granularity(&self) -> Granularity {
        match self {
            Self::Attr => Granularity::Attr,
            Self::Type => Granularity::Type,
            Self::Brackets(_) => Granularity::Brackets,
            _ => Granularity::Token,
        }
    }

    /// How this unit, which a parser looks for, relates to `other`, which may stand there instead.
    pub(super) fn overlap(&self, other: &Self) -> Overlap {
        use Unit::Brackets as Pair;
        let either = |test: fn(&Self, &Self) -> bool| test(self, other) || test(other, self);
        match (self, other) {
            // A parser that looks for a region knows a dictionary by its first key. One that looks for
            // a dictionary takes any brace, as MLIR's does.
            (Pair(Brackets::Region), Pair(Brackets::Dictionary)) => Overlap::Apart,
            (Pair(Brackets::Dictionary), Pair(Brackets::Dictionary | Brackets::Region)) => {
                Overlap::Mixed
            }
            _ if self == other || either(Self::shares_text_with) => Overlap::Aligned,
            _ if either(Self::can_start_with) => Overlap::Mixed,
            _ => Overlap::Apart,
        }
    }

    fn shares_text_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Keywords(a), Self::Keywords(b)) => a.iter().any(|word| b.contains(word)),
            (Self::TypeKeyword, Self::Keywords(words)) => {
                words.iter().any(|word| is_type_keyword(word))
            }
            (Self::AnyKeyword, Self::Keywords(_) | Self::TypeKeyword) => true,
            (Self::Brackets(a), Self::Brackets(b)) => a.open() == b.open(),
            _ => *self != Self::Attr && other.wider().as_ref() == Some(self),
        }
    }

    fn can_start_with(&self, other: &Self) -> bool {
        let opens_with = |bracket| match other {
            Self::Punctuation(text) => *text == bracket,
            Self::Brackets(brackets) => brackets.open() == bracket,
            _ => false,
        };
        let is_like = |unit: Self| unit.overlap(other) != Overlap::Apart;
        match self {
            Self::Integer | Self::Float | Self::Number => opens_with("-"),
            Self::Brackets(brackets) => opens_with(brackets.open()),
            Self::Type | Self::Attr if matches!(other, Self::Type | Self::Attr) => true,
            Self::Type => {
                opens_with("(") || is_like(Self::TypeKeyword) || is_like(Self::Sigil('!'))
            }
            Self::Attr => match other {
                Self::Keywords(words) => words.iter().any(|word| is_attr_keyword(word)),
                Self::Operand | Self::Successor | Self::OpEnd => false,
                Self::Punctuation(_) | Self::Brackets(_) => {
                    ["(", "[", "{", "-"].into_iter().any(opens_with)
                }
                _ => true,
            },
            _ => false,
        }
    }

    /// Whether the next op or block can start with the same token.
    pub(super) fn can_start_op(&self) -> bool {
        matches!(
            self,
            Self::Operand
                | Self::Successor
                | Self::String
                | Self::Attr
                | Self::Keywords(_)
                | Self::AnyKeyword
        )
    }

    /// Whether the lexer reads on into `next` if no space lies between the two.
    pub(super) fn fuses_with(&self, next: &Self) -> bool {
        let is = |text| *next == Self::Punctuation(text);
        let starts_with_digit =
            matches!(next, Self::Integer | Self::Float | Self::Number | Self::Attr);
        let starts_with_letter =
            matches!(next, Self::Keywords(_) | Self::AnyKeyword | Self::TypeKeyword | Self::Type);
        let extends_word = starts_with_digit || starts_with_letter || is("...");
        let opens_body = is("<") || *next == Self::Brackets(Brackets::Any("<"));
        match self {
            Self::Punctuation("-") => is(">"),
            Self::Keywords(_) | Self::AnyKeyword | Self::TypeKeyword | Self::Symbol => extends_word,
            Self::Operand | Self::Successor => extends_word || is("-") || is("->"),
            Self::Type | Self::Attr | Self::Sigil(_) | Self::Named { has_body: false, .. } => {
                extends_word || is("-") || is("->") || opens_body
            }
            Self::Integer => match next {
                Self::Keywords(words) => words.iter().any(|word| continues_zero(word)),
                _ => starts_with_digit || is("..."),
            },
            Self::Float | Self::Number => extends_word,
            _ => false,
        }
    }
}

/// Whether `0` and `word` read as a hexadecimal number.
fn continues_zero(word: &str) -> bool {
    word.strip_prefix('x').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_hexdigit()))
}

fn is_type_keyword(word: &str) -> bool {
    match word.as_bytes() {
        [b's' | b'u', b'i', width @ ..] | [b'i', width @ ..]
            if !width.is_empty() && width.iter().all(u8::is_ascii_digit) =>
        {
            true
        }
        [b'f', b'4' | b'6' | b'8', b'E', ..] => true,
        b"bf16" | b"tf32" | b"f16" | b"f32" | b"f64" | b"f80" | b"f128" => true,
        b"index" | b"none" | b"complex" | b"memref" | b"tensor" | b"tuple" | b"vector" => true,
        _ => false,
    }
}

fn is_attr_keyword(word: &str) -> bool {
    let lists = [CONSTANT_KEYWORDS, ELEMENTS_KEYWORDS, ANGLED_KEYWORDS, &["loc", "distinct"]];
    is_type_keyword(word) || lists.iter().any(|words| words.contains(&word))
}
