//! What a definition leaves to hand-written Rust.

use crate::source::Span;

/// One function that the user writes.
#[derive(Clone, Debug)]
pub struct Hook {
    /// What asks for it.
    pub span: Span,
    /// Where it is written.
    pub kind: HookKind,
    /// The function's name.
    pub name: String,
    /// Its parameters after any receiver, as names and Rust types.
    pub parameters: Vec<(String, String)>,
    /// The Rust type that it returns; empty for none.
    pub returns: String,
    /// What it must do, as one sentence.
    pub purpose: String,
}

/// Where a hook is written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum HookKind {
    /// In the dialect's `Hooks` trait, where it is called as `<ToyDialect as Hooks>::name(..)`.
    Named,
    /// In an `impl` of a trait for a generated type.
    Trait {
        /// The trait's path.
        path: String,
        /// The generated type.
        owner: String,
    },
}
