//! The Rust that the model holds: expressions, types and paths as trees, and users' own code.
//!
//! A stage that needs to know something of a tree asks it. `emit` puts trees together into
//! fragments, which are printed last.

mod code;
mod expr;
mod fragment;
mod logic;
mod path;
mod print;
pub mod printable;
mod signature;
mod template;
mod ty;

pub use code::Code;
pub use expr::{Expr, Node, Operands, Prefix, Relation};
pub(crate) use fragment::code;
pub use fragment::{
    Fragment, INDENT, Separator, Stencil, ToFragment, WIDTH, after_commas, all_of, any_of, commas,
    each, word,
};
pub use logic::Junction;
pub use path::Path;
pub use signature::Signature;
pub use template::Template;
pub use ty::Ty;

/// Implements `ToTokens` for trees, by way of the one printer that each has.
macro_rules! tokens_from_display {
    ($($tree:ty),*) => {$(
        impl quote::ToTokens for $tree {
            fn to_tokens(&self, tokens: &mut proc_macro2::TokenStream) {
                let printed: proc_macro2::TokenStream =
                    self.to_string().parse().expect("a tree prints as tokens");
                tokens.extend(printed);
            }
        }
    )*};
}

tokens_from_display!(Code, Expr, Path, Signature, Ty);
