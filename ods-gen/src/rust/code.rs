//! Statements and items that are carried through as their author wrote them.

use std::fmt;
use std::sync::Arc;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;

use super::{Fragment, ToFragment};

/// Rust tokens that can be stored, compared and sent between threads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Code {
    text: Arc<str>,
    /// What [`names`] finds in it.
    names: Arc<[String]>,
}

impl Code {
    /// The code that `tokens` spell.
    pub fn new(tokens: impl ToTokens) -> Self {
        let tokens = tokens.into_token_stream();
        Self { text: tokens.to_string().into(), names: names(tokens).into() }
    }

    /// The code in `text`, unless it is not made of Rust tokens.
    pub fn parse(text: &str) -> Option<Self> {
        text.parse::<TokenStream>().ok().map(Self::new)
    }

    /// Whether it may use the variable or the item `name`, if only in a format string.
    pub fn uses(&self, name: &str) -> bool {
        self.names.iter().any(|used| used == name)
    }

    /// The code with `tokens` in the place of each identifier `name`.
    pub(super) fn replaced(&self, name: &str, tokens: &TokenStream) -> Self {
        fn replace(code: TokenStream, name: &str, tokens: &TokenStream) -> TokenStream {
            let each = code.into_iter().map(|token| match token {
                TokenTree::Ident(ident) if ident == name => tokens.clone(),
                TokenTree::Group(group) => {
                    let inner = replace(group.stream(), name, tokens);
                    Group::new(group.delimiter(), inner).into_token_stream()
                }
                token => token.into(),
            });
            each.collect()
        }
        Self::new(replace(self.to_token_stream(), name, tokens))
    }
}

impl ToFragment for Code {
    fn to_fragment(&self) -> Fragment {
        Fragment::written(&self.text, &self.names)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// The lifetimes in `tokens`, their identifiers but for methods and fields, and the variables that
/// their strings could capture.
pub(super) fn names(tokens: TokenStream) -> Vec<String> {
    let (mut found, mut is_lifetime, mut dots) = (Vec::new(), false, 0);
    for token in tokens {
        match &token {
            TokenTree::Ident(ident) if is_lifetime => found.push(format!("'{ident}")),
            TokenTree::Ident(_) if dots == 1 => {}
            TokenTree::Ident(ident) => found.push(ident.to_string()),
            TokenTree::Group(group) => found.extend(names(group.stream())),
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                let captures =
                    text.split('{').skip(1).filter_map(|rest| rest.split_once(['}', ':']));
                found.extend(captures.map(|(name, _)| name.to_owned()));
            }
            TokenTree::Punct(_) => {}
        }
        dots = if matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '.') {
            dots + 1
        } else {
            0
        };
        is_lifetime = matches!(token, TokenTree::Punct(punct) if punct.as_char() == '\'');
    }
    found
}
