//! The methods of `Hooks` that stand in for snippets that do not translate.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Code;
use crate::source::Span;

/// A method of the dialect's `Hooks` trait. It takes no `self`.
#[derive(Clone, Debug)]
pub struct Hook {
    /// The method's name, which no other hook of this translator has.
    pub name: String,
    /// The names and types of its parameters.
    pub parameters: Vec<(String, Code)>,
    /// Its return type.
    pub result: Code,
    /// Whether the return type is a `Result`, so that a skeleton can return an error.
    pub fallible: bool,
    /// Under `--import`, the default body, which uses no parameter and means "unknown".
    pub fallback: Option<Code>,
    /// The C++ that it stands in for, on one line.
    pub snippet: String,
    /// Where that was written.
    pub span: Span,
}

impl Hook {
    /// `fn name(parameters) -> result`, with `_` before each parameter if they are `unused`.
    pub fn signature(&self, unused: bool) -> TokenStream {
        let prefix = if unused { "_" } else { "" };
        let (name, result) = (format_ident!("{}", self.name), &self.result);
        let names = self
            .parameters
            .iter()
            .map(|(name, _)| format_ident!("{prefix}{name}"));
        let types = self.parameters.iter().map(|(_, ty)| ty);
        quote! { fn #name(#(#names: #types),*) -> #result }
    }
}
