//! Turns the pest grammars into Rust, as `pest_derive` would.
//!
//! The parsers are committed, since the derive brings a dozen crates and a C compiler into the
//! build of everyone who has a dialect.

use quote::quote;

/// The folders that hold a `grammar.pest`, and get a `grammar.rs`.
pub const FOLDERS: [&str; 3] = ["ods-tablegen/src", "ods-gen/src/format", "ods-gen/src/expr/cpp"];

/// The module for `grammar`.
pub fn parser(grammar: &str) -> syn::Result<String> {
    let input = quote!(#[grammar_inline = #grammar] pub struct Grammar;);
    let parser = pest_generator::derive_parser(input, false);
    let code = prettyplease::unparse(&syn::parse2(
        quote!(#![allow(dead_code)] pub struct Grammar; #parser),
    )?);
    Ok(format!("// @generated from grammar.pest by `cargo xtask regenerate`.\n\n{code}"))
}
