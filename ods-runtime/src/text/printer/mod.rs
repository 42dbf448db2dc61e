//! Writes types and attributes, and gives dialects the means to write their own syntax.
//!
//! Printing takes one pass and cannot fail. What is only known at the end, such as the name of an
//! alias, is left as a hole in the text, and `finish` fills it in.

mod affine;
mod aliases;
mod attributes;
mod elements;
mod embedded;
mod finish;
mod lists;
mod literals;
mod locations;
mod memo;
mod parts;
mod types;

use std::fmt;

pub(crate) use affine::{AffineNames, affine_expr};
pub(super) use aliases::AliasUses;
pub(crate) use aliases::UniqueNames;
pub use elements::LargeData;
pub(crate) use embedded::Identity;
pub(super) use lists::list_printers;

use self::aliases::Visit;
use self::memo::{Fragment, Memo};
use super::TypeOrAttr;
use crate::Context;

/// Collects the text of types, attributes and plain tokens.
pub struct Printer<'a> {
    context: &'a Context,
    output: Fragment,
    parts: Vec<Fragment>,
    /// What was printed that has an alias or contains one, in the order that decides their numbers.
    visits: Vec<Visit>,
    memo: Memo,
    /// Whether the text is a whole file, which can define aliases and carry resources.
    is_file: bool,
    pub(super) large_data: LargeData,
    indentation: usize,
    /// The recursive types and attributes whose bodies are being printed.
    enclosing: Vec<TypeOrAttr>,
}

/// A state of a [`Printer`] that it can go back to.
#[derive(Clone, Copy)]
pub struct PrinterMark {
    text: usize,
    holes: usize,
    visits: usize,
    indentation: usize,
}

impl<'a> Printer<'a> {
    /// A printer of a piece of text, which uses no aliases and leaves out the data of resources.
    pub fn new(context: &'a Context) -> Self {
        Self {
            context,
            output: Fragment::default(),
            parts: Vec::new(),
            visits: Vec::new(),
            memo: Memo::default(),
            is_file: false,
            large_data: LargeData::default(),
            indentation: 0,
            enclosing: Vec::new(),
        }
    }

    /// A printer of a whole file, with alias definitions and resources around the text.
    pub fn for_file(context: &'a Context) -> Self {
        Self { is_file: true, ..Self::new(context) }
    }

    /// The text that `print` writes, without aliases.
    pub fn display(context: &'a Context, print: impl FnOnce(&mut Self)) -> String {
        let mut printer = Self::new(context);
        print(&mut printer);
        printer.finish()
    }

    /// The context that the types and attributes belong to.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// Writes text as it is.
    #[inline]
    pub fn write(&mut self, text: &str) {
        self.output.text.push_str(text);
    }

    /// Lets `write!` be used without a result.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        fmt::write(&mut self.output.text, arguments).expect("writing to a string succeeds");
    }

    /// Starts a new line at the current indentation.
    #[inline]
    pub fn newline(&mut self) {
        const SPACES: &str = "                                ";
        self.write("\n");
        for _ in 0..self.indentation / SPACES.len() {
            self.write(SPACES);
        }
        self.write(&SPACES[..self.indentation % SPACES.len()]);
    }

    /// Indents later lines by two more spaces.
    pub fn indent(&mut self) {
        self.indentation += 2;
    }

    /// Undoes an [`indent`](Self::indent).
    pub fn dedent(&mut self) {
        self.indentation = self.indentation.saturating_sub(2);
    }

    list_printers!();

    /// The current state, to [`roll_back`](Self::roll_back) to.
    #[inline]
    pub fn mark(&self) -> PrinterMark {
        PrinterMark {
            text: self.output.text.len(),
            holes: self.output.holes.len(),
            visits: self.visits.len(),
            indentation: self.indentation,
        }
    }

    /// Forgets all that was printed since a mark.
    pub fn roll_back(&mut self, mark: PrinterMark) {
        self.output.text.truncate(mark.text);
        self.output.holes.truncate(mark.holes);
        self.visits.truncate(mark.visits);
        self.indentation = mark.indentation;
    }

    /// Whether anything was printed since a mark.
    pub fn has_printed_since(&self, mark: PrinterMark) -> bool {
        self.output.text.len() > mark.text || self.output.holes.len() > mark.holes
    }

    /// Prints the body of a named type or attribute, which may refer to `named` itself.
    pub fn inside(&mut self, named: impl Into<TypeOrAttr>, print: impl FnOnce(&mut Self)) {
        self.enclosing.push(named.into());
        print(self);
        self.enclosing.pop();
    }

    /// Whether the body of `named` is being printed, so that only its name must be.
    pub fn is_inside(&self, named: impl Into<TypeOrAttr>) -> bool {
        self.enclosing.contains(&named.into())
    }
}

impl fmt::Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text);
        Ok(())
    }
}
