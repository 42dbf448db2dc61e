//! Searching and rewriting token streams, through their groups.

use std::fmt::Write;

use proc_macro2::{Group, Ident, TokenStream, TokenTree};

pub(super) fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

/// How many tokens pass `test`.
fn count(tokens: &TokenStream, test: &impl Fn(&TokenTree) -> bool) -> usize {
    let each = tokens.clone().into_iter().map(|token| match token {
        TokenTree::Group(group) => count(&group.stream(), test),
        token => usize::from(test(&token)),
    });
    each.sum()
}

pub(super) fn has_question_mark(tokens: &TokenStream) -> bool {
    count(tokens, &|token| is_punct(token, '?')) > 0
}

/// How often the identifier `name` occurs.
pub(super) fn occurrences(tokens: &TokenStream, name: &str) -> usize {
    count(tokens, &|token| matches!(token, TokenTree::Ident(ident) if ident == name))
}

/// The tokens, with `value` for the identifier `name`.
pub(super) fn replaced(tokens: &TokenStream, name: &Ident, value: &TokenStream) -> TokenStream {
    let each = tokens.clone().into_iter().map(|token| match token {
        TokenTree::Ident(ident) if ident == *name => value.clone(),
        TokenTree::Group(group) => {
            TokenTree::from(Group::new(group.delimiter(), replaced(&group.stream(), name, value)))
                .into()
        }
        token => token.into(),
    });
    each.collect()
}

/// Text that is equal for equal tokens, however they were spaced.
pub(super) fn key(tokens: &TokenStream) -> String {
    fn append(tokens: TokenStream, key: &mut String) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => {
                    _ = write!(key, "{:?}(", group.delimiter());
                    append(group.stream(), key);
                    key.push(')');
                }
                TokenTree::Punct(punct) => key.push(punct.as_char()),
                word => _ = write!(key, "{word} "),
            }
        }
    }
    let mut key = String::new();
    append(tokens.clone(), &mut key);
    key
}
