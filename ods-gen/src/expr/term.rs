//! Typed pieces of Rust: what a C++ expression translates to.
//!
//! Where C++ would crash, a term is *partial*: it has a `?` on an `Option`. Every integer is an
//! `i64`, every type a `Type` and every attribute an `Attr`, whatever their C++ class.

use std::rc::Rc;

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::RustType;
use super::names::{Class, Family};
use super::tokens::{has_question_mark, is_punct};
use crate::tablegen::Record;

/// The type of a [`Term`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Sort<'r> {
    Bool,
    Int,
    Float,
    String,
    /// A type or an attribute, and the class that C++ takes it for.
    Entity(Family, Class<'r>),
    Enum(Record<'r>),
    List(Box<Sort<'r>>),
    Option(Box<Sort<'r>>),
    Value,
    Op,
    Region,
    Block,
    /// A context or a builder.
    Context,
    /// `nullptr`, `std::nullopt`, `{}` or `T()`: the zero of whatever is expected.
    Null,
    /// A borrowed value that can only be compared or handed to a hook.
    Other(RustType),
}

impl Sort<'_> {
    pub const TYPE: Self = Self::Entity(Family::Type, Class::Any);
    pub const ATTR: Self = Self::Entity(Family::Attr, Class::Any);

    /// The sort with the same Rust type that assumes no class.
    pub fn erased(&self) -> Self {
        match self {
            Self::Entity(family, _) => Self::Entity(*family, Class::Any),
            Self::List(inner) => Self::List(Box::new(inner.erased())),
            Self::Option(inner) => Self::Option(Box::new(inner.erased())),
            other => other.clone(),
        }
    }
}

/// How tightly an expression holds together, from the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Loose,
    Or,
    And,
    Comparison,
    Operator,
    Unary,
    Postfix,
}

/// What is known of a term beyond its tokens.
#[derive(Clone, Debug, Default)]
pub(super) enum Form<'r> {
    #[default]
    Computed,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// A list that is a `Vec`, and not a slice.
    Vec,
    /// The elements of an array, or the operands of `&&`, of `||` or of `==`.
    Parts(Rc<[Term<'r>]>),
}

/// A Rust expression.
#[derive(Clone, Debug)]
pub(super) struct Term<'r> {
    pub tokens: TokenStream,
    pub sort: Sort<'r>,
    pub precedence: Precedence,
    pub form: Form<'r>,
    /// Whether a `?` in it may leave the expression.
    pub partial: bool,
    /// Whether that means "cannot tell" or "does not apply", rather than "no".
    pub lenient: bool,
    /// Whether it calls no hook.
    pub complete: bool,
}

impl<'r> Term<'r> {
    /// A name or a call.
    pub fn new(sort: Sort<'r>, tokens: TokenStream) -> Self {
        Self {
            tokens,
            sort,
            precedence: Precedence::Postfix,
            form: Form::Computed,
            partial: false,
            lenient: false,
            complete: true,
        }
    }

    pub fn variable(sort: Sort<'r>, name: &Ident) -> Self {
        Self::new(sort, quote!(#name))
    }

    pub fn null() -> Self {
        Self::new(Sort::Null, quote!(None))
    }

    pub fn bool(value: bool) -> Self {
        Self::new(Sort::Bool, quote!(#value)).with_form(Form::Bool(value))
    }

    pub fn int(value: i64) -> Self {
        Self::number(Sort::Int, Literal::i64_unsuffixed(value), value < 0)
            .with_form(Form::Int(value))
    }

    pub fn float(value: f64) -> Option<Self> {
        let literal = value.is_finite().then(|| Literal::f64_unsuffixed(value))?;
        Some(
            Self::number(Sort::Float, literal, value.is_sign_negative())
                .with_form(Form::Float(value)),
        )
    }

    fn number(sort: Sort<'r>, literal: Literal, negative: bool) -> Self {
        let precedence = if negative { Precedence::Unary } else { Precedence::Postfix };
        Self::new(sort, quote!(#literal)).at(precedence)
    }

    /// An array of `elements`, which are all of the sort `element`.
    pub fn array(element: Sort<'r>, elements: Vec<Self>) -> Self {
        Self::new(Sort::List(Box::new(element)), quote!([#(#elements),*]))
            .using(&elements)
            .with_form(Form::Parts(elements.into()))
    }

    /// New code that is made from this term's.
    pub fn derive(&self, sort: Sort<'r>, tokens: TokenStream) -> Self {
        Self::new(sort, tokens).using([self])
    }

    /// The term, whose tokens include those of `parts`.
    pub fn using<'a>(mut self, parts: impl IntoIterator<Item = &'a Self>) -> Self
    where
        'r: 'a,
    {
        for part in parts {
            self.partial |= part.partial;
            self.lenient |= part.lenient;
            self.complete &= part.complete;
        }
        self
    }

    pub fn at(self, precedence: Precedence) -> Self {
        Self { precedence, ..self }
    }

    pub fn with_form(self, form: Form<'r>) -> Self {
        Self { form, ..self }
    }

    pub fn with_sort(self, sort: Sort<'r>) -> Self {
        Self { sort, ..self }
    }

    /// What this term, an `Option` of `sort`, holds.
    pub fn unwrapped(&self, sort: Sort<'r>) -> Self {
        let option = self.receiver();
        Self { partial: true, ..self.derive(sort, quote!(#option?)) }
    }

    /// The tokens, in parentheses if they hold together less tightly than `precedence`.
    pub fn operand(&self, precedence: Precedence) -> TokenStream {
        let tokens = &self.tokens;
        if self.precedence < precedence { quote!((#tokens)) } else { tokens.clone() }
    }

    /// The tokens, fit to stand before a `.`.
    pub fn receiver(&self) -> TokenStream {
        self.operand(Precedence::Postfix)
    }

    /// The tokens as an argument: a list is a slice.
    pub fn argument(&self) -> TokenStream {
        let tokens = &self.tokens;
        match (&self.sort, &self.form) {
            (Sort::List(_), Form::Vec | Form::Parts(_)) => quote!(&#tokens),
            _ => tokens.clone(),
        }
    }

    /// Whether it is one name or literal, which costs nothing to repeat.
    pub fn is_simple(&self) -> bool {
        let mut tokens = self.tokens.clone().into_iter();
        matches!(
            (tokens.next(), tokens.next()),
            (Some(TokenTree::Ident(_) | TokenTree::Literal(_)), None)
        )
    }

    /// What stands before a final `?`.
    pub fn before_question_mark(&self) -> Option<TokenStream> {
        let mut tokens: Vec<_> = self.tokens.clone().into_iter().collect();
        let last = tokens.pop().filter(|_| self.precedence == Precedence::Postfix)?;
        is_punct(&last, '?').then(|| tokens.into_iter().collect())
    }

    /// The body of a closure that gives the term's value as an `Option`.
    pub fn closure_body(&self) -> TokenStream {
        self.before_question_mark().unwrap_or_else(|| quote!(Some(#self)))
    }

    /// The term's value as an `Option`, with no `?` that leaves it.
    pub fn option(&self) -> TokenStream {
        let body = self.closure_body();
        if has_question_mark(&body) { quote!(rt::constraints::attempt(|| #body)) } else { body }
    }
}

impl ToTokens for Term<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}
