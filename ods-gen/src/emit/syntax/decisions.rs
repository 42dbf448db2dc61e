//! The tests by which a parser makes its choices.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use rustc_hash::FxHashSet;

use super::Emitter;
use crate::model::syntax::{Brackets, Choice, Decision, Literal, PUNCTUATION, Unit};

impl Emitter<'_> {
    /// Whether `choice` is taken.
    pub(super) fn takes(&self, choice: Choice) -> TokenStream {
        match self.layout.decision(choice) {
            Decision::Always => quote!(true),
            Decision::Never => quote!(false),
            Decision::If(patterns) if patterns.is_empty() => quote!(false),
            Decision::If(patterns) => {
                let tests = merged(patterns);
                quote!(#(#tests)||*)
            }
            Decision::Unless(patterns) => match &merged(patterns)[..] {
                [only] if patterns[0].len() == 1 => quote!(!#only),
                tests => quote!(!(#(#tests)||*)),
            },
            Decision::Counted(group) => self.op().has_operands(*group),
        }
    }

    /// Whether `choice` is taken exactly when `unit` comes next.
    pub(super) fn hinges_on(&self, choice: Choice, unit: &Unit) -> bool {
        matches!(self.layout.decision(choice), Decision::If(patterns) if patterns[..] == [std::slice::from_ref(unit)])
    }

    /// Consumes `separator` if `more` is taken, and tells whether it is. What has been read so far
    /// is in `list`.
    pub(super) fn continues(&self, more: Choice, separator: &'static str) -> TokenStream {
        let eat = Literal::Punctuation(separator).eat();
        let test = match self.layout.decision(more) {
            _ if self.hinges_on(more, &Unit::Punctuation(separator)) => return eat,
            Decision::Always => return eat,
            Decision::Counted(group) => {
                let operands = self.op().operand_list(*group);
                quote!(list.len() < #operands.len())
            }
            Decision::If(patterns) if merged(patterns).len() > 1 => {
                let takes = self.takes(more);
                quote!((#takes))
            }
            _ => self.takes(more),
        };
        quote!(#test && #eat)
    }
}

impl Literal {
    /// Consumes the literal if it comes next, and tells whether it does.
    pub(super) fn eat(&self) -> TokenStream {
        match self {
            Self::Keyword(word) => quote!(parser.eat_keyword(#word)),
            Self::Punctuation(text) => {
                let kind = token_kind(text);
                quote!(parser.eat(#kind))
            }
        }
    }

    /// Consumes the literal, which must come next.
    pub(super) fn expect(&self) -> TokenStream {
        match self {
            Self::Keyword(word) => quote!(parser.expect_keyword(#word)?;),
            Self::Punctuation(text) => {
                let kind = token_kind(text);
                quote!(parser.expect(#kind)?;)
            }
        }
    }
}

/// A test for each pattern, but for those that another one covers.
fn merged(patterns: &[Vec<Unit>]) -> Vec<TokenStream> {
    let all: FxHashSet<(&Unit, &[Unit])> =
        patterns.iter().filter_map(|pattern| pattern.split_last()).collect();
    let needed = patterns.iter().filter(|pattern| {
        let wider = pattern.split_last().and_then(|(last, prefix)| Some((last.wider()?, prefix)));
        wider.is_none_or(|(last, prefix)| !all.contains(&(&last, prefix)))
    });
    needed.map(|pattern| test(pattern)).collect()
}

fn test(pattern: &[Unit]) -> TokenStream {
    match pattern {
        [Unit::OpEnd] => quote!(parser.sees(&[rt::Unit::OpEnd])),
        [Unit::WithinOp, unit] => {
            let at = test(std::slice::from_ref(unit));
            quote!(#at && !parser.at_op_end())
        }
        [Unit::Operand] => quote!(parser.at_operand()),
        [Unit::Type] => quote!(parser.at_type()),
        [Unit::Attr] => quote!(parser.at_attr()),
        [Unit::Keywords(words)] if words.len() == 1 => {
            let word = &words[0];
            quote!(parser.at_keyword(#word))
        }
        [unit] if first_token(unit).is_some() => {
            let kind = first_token(unit);
            quote!(parser.at(#kind))
        }
        _ => {
            let units = pattern.iter().map(runtime_unit);
            quote!(parser.sees(&[#(#units),*]))
        }
    }
}

/// The kind of token by which `unit` is known.
fn first_token(unit: &Unit) -> Option<TokenStream> {
    Some(match unit {
        Unit::Punctuation(text) => token_kind(text),
        Unit::Brackets(brackets) if *brackets != Brackets::Region => token_kind(brackets.open()),
        Unit::AnyKeyword => quote!(rt::TokenKind::BareId),
        Unit::String => quote!(rt::TokenKind::String),
        Unit::Symbol => quote!(rt::TokenKind::AtId),
        Unit::Successor => quote!(rt::TokenKind::CaretId),
        Unit::Sigil('!') => quote!(rt::TokenKind::BangId),
        Unit::Sigil(_) => quote!(rt::TokenKind::HashId),
        _ => return None,
    })
}

fn runtime_unit(unit: &Unit) -> TokenStream {
    let kind = first_token(unit);
    let variant = match unit {
        Unit::Punctuation(",") => quote!(COMMA),
        Unit::String => quote!(STRING),
        Unit::Brackets(Brackets::Region) => quote!(Region),
        Unit::Punctuation(_) | Unit::AnyKeyword | Unit::Successor => {
            quote!(Token(#kind))
        }
        Unit::Brackets(_) => quote!(Brackets(#kind)),
        Unit::Sigil(_) => quote!(Dialect(#kind)),
        Unit::Keywords(words) => quote!(Keywords(&[#(#words),*])),
        Unit::Named { name, .. } => quote!(Named(#name)),
        Unit::Repeat(units) => {
            let units = units.iter().map(runtime_unit);
            quote!(Repeat(&[#(#units),*]))
        }
        Unit::TypeKeyword => quote!(TypeKeyword),
        Unit::Integer => quote!(Integer),
        Unit::Float => quote!(Float),
        Unit::Number => quote!(Number),
        Unit::Symbol => quote!(Symbol),
        Unit::Operand => quote!(Operand),
        Unit::Type => quote!(Type),
        Unit::Attr => quote!(Attr),
        Unit::OpEnd => quote!(OpEnd),
        Unit::WithinOp => quote!(WithinOp),
    };
    quote!(rt::Unit::#variant)
}

fn token_kind(text: &str) -> TokenStream {
    let found = PUNCTUATION.iter().find(|(known, _)| *known == text);
    let name = format_ident!("{}", found.expect("a format holds only known punctuation").1);
    quote!(rt::TokenKind::#name)
}
