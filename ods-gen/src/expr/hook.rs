//! The methods of `Hooks` that stand in for snippets that do not translate.

use indexmap::IndexSet;
use proc_macro2::Ident;
use quote::format_ident;

use super::Code;
use crate::diagnostic::Diagnostic;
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
    /// Under `--import`, the default body, which uses no parameter and means "unknown".
    pub fallback: Option<Code>,
    /// The C++ that it stands in for, on one line.
    pub snippet: String,
    /// Where that was written.
    pub span: Span,
}

/// The hooks that one dialect's snippets have asked for.
pub(super) struct Hooks {
    /// The type that implements them.
    pub dialect: Ident,
    /// Each with what identifies it, apart from its signature.
    declared: Vec<(String, Hook)>,
    /// What an import leaves open with no hook for it.
    pub tolerated: IndexSet<Diagnostic>,
}

impl Hooks {
    pub fn new(dialect: &str) -> Self {
        Self {
            dialect: format_ident!("{dialect}"),
            declared: Vec::new(),
            tolerated: IndexSet::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.declared.len()
    }

    /// Forgets all but the first `length`.
    pub fn truncate(&mut self, length: usize) {
        self.declared.truncate(length);
    }

    /// The name of the hook with this `key` and signature, which is added unless it is there.
    pub fn declare(&mut self, key: &str, mut hook: Hook) -> String {
        let is_same = |(known, other): &&(String, Hook)| {
            known == key && other.parameters == hook.parameters && other.result == hook.result
        };
        if let Some((_, known)) = self.declared.iter().find(is_same) {
            return known.name.clone();
        }
        let stem: String =
            hook.name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
        let stem = stem.trim_matches('_');
        // `parse_x` and `print_x` belong to custom directives.
        let is_taken = syn::parse_str::<Ident>(stem).is_err()
            || stem == "gen"
            || stem.starts_with("parse_")
            || stem.starts_with("print_");
        let stem = if is_taken { format!("call_{stem}") } else { stem.to_owned() };
        let mut names =
            std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
        let is_free = |name: &String| self.declared.iter().all(|(_, other)| other.name != *name);
        hook.name = names.find(is_free).expect("there are endless names");
        let name = hook.name.clone();
        self.declared.push((key.to_owned(), hook));
        name
    }

    pub fn into_vec(self) -> Vec<Hook> {
        self.declared.into_iter().map(|(_, hook)| hook).collect()
    }
}
