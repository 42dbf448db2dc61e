//! Turns a checked format into the bodies of a parser and a printer.
//!
//! Both are straight-line code, and the two sides of each element are written side by side. An
//! op's bodies name its parts by number, so ops with one format get the same tokens.

mod decisions;
mod def;
mod elements;
mod op;
mod op_types;
mod unwritten;
mod values;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

pub use def::def;
pub use op::op;

use super::items::{ident, mentions, number};
use crate::model::syntax::{Condition, Dictionary, Layout, Place};

/// Where the values of a format come from and go to: an op, or a type or an attribute.
trait Subject {
    /// The parser's variable for `place`.
    fn variable(&self, place: Place) -> Ident;

    /// The statement that keeps the `value` that was read. It `is_nested` in a branch or a loop.
    fn store(&self, place: Place, value: TokenStream, is_nested: bool) -> TokenStream;

    /// What has been read, as a custom directive's reader takes it.
    fn lend(&self, place: Place) -> TokenStream;

    /// What is to be printed.
    fn load(&self, place: Place) -> Loaded;

    /// What is to be printed, as a custom directive's printer takes it.
    fn give(&self, place: Place) -> TokenStream;

    /// Whether `place` is neither empty nor at its default; or the opposite, unless `is_set`.
    fn test(&self, place: Place, is_set: bool) -> TokenStream;

    /// The subject, if it is an op.
    fn as_op(&self) -> Option<&op::OpSubject<'_>> {
        None
    }

    fn condition(&self, condition: &Condition) -> TokenStream {
        match condition {
            Condition::AnyOf(places) if places.is_empty() => quote!(false),
            Condition::AnyOf(places) => {
                let tests = places.iter().map(|&place| self.test(place, true));
                quote!(#(#tests)||*)
            }
            Condition::NoneOf(places) => {
                let tests = places.iter().map(|&place| self.test(place, false));
                quote!(#(#tests)&&*)
            }
            Condition::Stored(slot) => {
                let slot = number(*slot);
                quote!(op.property(ir, #slot).is_some())
            }
        }
    }
}

/// The code that reads something, and the statements that print it.
#[derive(Default)]
struct Sides {
    /// Statements for elements, and an expression for a value.
    parse: TokenStream,
    print: TokenStream,
}

fn sides(parse: TokenStream, print: TokenStream) -> Sides {
    Sides { parse, print }
}

/// An expression for a value that is to be printed.
#[derive(Clone)]
struct Loaded {
    code: TokenStream,
    /// Whether it is a reference, or an `Option` of one.
    is_borrowed: bool,
}

struct Emitter<'a> {
    layout: &'a Layout,
    subject: &'a dyn Subject,
}

impl Emitter<'_> {
    fn op(&self) -> &op::OpSubject<'_> {
        self.subject.as_op().expect("only the format of an op has this element")
    }

    fn elided(&self, dictionary: Dictionary) -> TokenStream {
        self.op().elided(dictionary)
    }
}

/// `body`, after a `let` for each of the `variables` that it uses.
fn with_variables(variables: &[(&str, TokenStream)], body: TokenStream) -> TokenStream {
    variables.iter().rfold(body, |body, (name, value)| {
        if !mentions(&body, name) {
            return body;
        }
        let name = ident(name);
        quote!(let #name = #value; #body)
    })
}
