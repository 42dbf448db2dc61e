//! Rust code that can be stored, compared and sent between threads.
//!
//! A [`Code`] is only ever made from tokens, so its text always reads back as the same tokens.

use std::sync::Arc;

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident};

use super::tokens::occurrences;

/// A piece of Rust. In a template, `$0`, `$1` and so on stand for its arguments.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(Arc<str>);

impl Code {
    /// The code that `tokens` spell.
    pub fn new(tokens: impl ToTokens) -> Self {
        Self(tokens.into_token_stream().to_string().into())
    }

    /// The code in `text`, unless it is not made of Rust tokens.
    pub fn parse(text: &str) -> Option<Self> {
        text.parse::<TokenStream>().ok().map(Self::new)
    }

    /// The tokens, with spaces between them.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether the identifier `name` occurs in the code.
    pub fn mentions(&self, name: &str) -> bool {
        self.0.contains(name) && occurrences(&self.to_token_stream(), name) > 0
    }

    /// `name` as a parameter of a function with this body: `_name` if it is unused.
    pub fn parameter(&self, name: &str) -> Ident {
        let prefix = if self.mentions(name) { "" } else { "_" };
        format_ident!("{prefix}{name}")
    }

    /// The template with `arguments` in the places of `$0`, `$1` and so on.
    pub fn fill(&self, arguments: &[TokenStream]) -> TokenStream {
        substitute(self.to_token_stream(), &mut |name| {
            arguments.get(name.parse::<usize>().ok()?).cloned()
        })
    }

    pub(super) fn is_placeholder(&self) -> bool {
        self.0.replace(' ', "") == "$0"
    }
}

impl ToTokens for Code {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.parse::<TokenStream>().expect("code is made from tokens"));
    }
}

/// Replaces each `$name` for which `value_of` has tokens.
pub(super) fn substitute(
    tokens: TokenStream,
    value_of: &mut dyn FnMut(&str) -> Option<TokenStream>,
) -> TokenStream {
    let mut output = TokenStream::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Punct(ref punct) if punct.as_char() == '$' => {
                match tokens.peek().and_then(|name| value_of(&name.to_string())) {
                    Some(value) => {
                        tokens.next();
                        output.extend(value);
                    }
                    None => output.extend([token]),
                }
            }
            TokenTree::Group(group) => {
                let inner = substitute(group.stream(), value_of);
                output.extend([TokenTree::from(Group::new(group.delimiter(), inner))]);
            }
            other => output.extend([other]),
        }
    }
    output
}
