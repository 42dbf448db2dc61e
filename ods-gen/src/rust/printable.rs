//! Parses the Rust in a definition, and refuses what could not be printed again.
//!
//! `syn` accepts more than the compiler does, and keeps the excess as bare tokens, on which
//! `prettyplease` panics.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::parse::Parse;
use syn::visit::Visit;

/// A piece of syntax that a definition can hold.
pub trait Syntax: Parse {
    fn accept(&self, visitor: &mut impl for<'a> Visit<'a>);
}

macro_rules! syntax {
    ($($node:ident: $visit:ident),*) => {$(
        impl Syntax for syn::$node {
            fn accept(&self, visitor: &mut impl for<'a> Visit<'a>) {
                visitor.$visit(self);
            }
        }
    )*};
}

syntax!(Block: visit_block, Expr: visit_expr, ExprPath: visit_expr_path);
syntax!(ItemImpl: visit_item_impl, Type: visit_type);

pub fn parse<T: Syntax>(tokens: TokenStream) -> syn::Result<T> {
    let (parsed, mut excess) = (syn::parse2::<T>(tokens)?, Excess(None));
    parsed.accept(&mut excess);
    match excess.0 {
        None => Ok(parsed),
        Some(tokens) => Err(syn::Error::new_spanned(
            &tokens,
            format!("`{tokens}` is incomplete or unsupported"),
        )),
    }
}

/// The first tokens that are no part of the tree.
struct Excess(Option<TokenStream>);

impl Visit<'_> for Excess {
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        if !tokens.is_empty() {
            self.0.get_or_insert_with(|| tokens.clone());
        }
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        if item.mac.path.is_ident("macro_rules") && !are_rules(&item.mac.tokens) {
            self.visit_token_stream(&item.mac.tokens);
        }
    }

    // The arguments of macros and of attributes are tokens by right.
    fn visit_macro(&mut self, _: &syn::Macro) {}
    fn visit_meta_list(&mut self, _: &syn::MetaList) {}
}

/// Whether `tokens` are `(..) => {..};` any number of times.
fn are_rules(tokens: &TokenStream) -> bool {
    tokens.clone().into_iter().zip("(=>(;".chars().cycle()).all(|(token, expected)| match token {
        TokenTree::Group(_) => expected == '(',
        TokenTree::Punct(punct) => {
            punct.as_char() == expected && (punct.spacing() == Spacing::Joint) == (expected == '=')
        }
        _ => false,
    })
}
