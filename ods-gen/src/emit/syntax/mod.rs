//! Turns a checked format into the bodies of a parser and a printer.
//!
//! Both are straight-line code, and the two sides of each element are written side by side. An
//! op's bodies name its parts by number, so ops with one format get the same code.

mod decisions;
mod def;
mod elements;
mod op;
mod op_types;
mod rows;
mod unwritten;
mod values;

pub use def::def;
pub use op::op;

use crate::model::syntax::{Condition, Dictionary, Layout, Place};
use crate::rust::{Fragment, all_of, any_of, code, word};

/// Where the values of a format come from and go to: an op, or a type or an attribute.
trait Subject {
    /// The parser's variable for `place`.
    fn variable(&self, place: Place) -> Fragment;

    /// The statement that keeps the `value` that was read. It `is_nested` in a branch or a loop.
    fn store(&self, place: Place, value: Fragment, is_nested: bool) -> Fragment;

    /// What has been read, as a custom directive's reader takes it.
    fn lend(&self, place: Place) -> Fragment;

    /// What is to be printed.
    fn load(&self, place: Place) -> Loaded;

    /// What is to be printed, as a custom directive's printer takes it.
    fn give(&self, place: Place) -> Fragment;

    /// Whether `place` is neither empty nor at its default; or the opposite, unless `is_set`.
    fn test(&self, place: Place, is_set: bool) -> Fragment;

    /// The subject, if it is an op.
    fn as_op(&self) -> Option<&op::OpSubject<'_>> {
        None
    }

    fn condition(&self, condition: &Condition) -> Fragment {
        match condition {
            Condition::AnyOf(places) if places.is_empty() => code!("false"),
            Condition::AnyOf(places) => {
                let tests = places.iter().map(|&place| self.test(place, true));
                any_of(tests)
            }
            Condition::NoneOf(places) => {
                let tests = places.iter().map(|&place| self.test(place, false));
                all_of(tests)
            }
            Condition::Stored(slot) => {
                code!("op.property(ir, $slot).is_some()", slot)
            }
        }
    }
}

/// The code that reads something, and the statements that print it.
#[derive(Default)]
struct Sides {
    /// Statements for elements, and an expression for a value.
    parse: Fragment,
    print: Fragment,
}

fn sides(parse: Fragment, print: Fragment) -> Sides {
    Sides { parse, print }
}

/// An expression for a value that is to be printed.
#[derive(Clone)]
struct Loaded {
    code: Fragment,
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

    fn elided(&self, dictionary: Dictionary) -> Fragment {
        self.op().elided(dictionary)
    }
}

/// `body`, after a `let` for each of the `variables` that it uses.
fn with_variables(variables: &[(&str, Fragment)], body: Fragment) -> Fragment {
    variables.iter().rfold(body, |body, (name, value)| {
        if !body.uses(name) {
            return body;
        }
        let name = word(name);
        code!("let $name = $value; $body", name, value, body)
    })
}
