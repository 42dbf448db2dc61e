//! Turns the pest grammars into Rust, as `pest_derive` would.
//!
//! The parsers are committed, since the derive brings a dozen crates and a C compiler into the
//! build of everyone who has a dialect.

use quote::quote;

/// Where each of [`NAMES`] has a `.pest` file, and gets an `.rs` file.
pub const FOLDER: &str = "ods-tablegen/src/grammars";
pub const NAMES: [&str; 3] = ["cpp", "format", "tablegen"];

/// The module for the `grammar` called `name`.
pub fn parser(name: &str, grammar: &str) -> syn::Result<String> {
    let input = quote!(#[grammar_inline = #grammar] pub struct Grammar;);
    let parser = pest_generator::derive_parser(input, false);
    let code = prettyplease::unparse(&syn::parse2(
        quote!(#![allow(dead_code)] pub struct Grammar; #parser),
    )?);
    Ok(format!("// @generated from {name}.pest by `cargo xtask regenerate`.\n\n{code}"))
}
