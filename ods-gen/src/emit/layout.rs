//! Lays out code as text.
//!
//! A fragment lays itself out. Only an item that holds a user's tokens goes through `syn` and
//! `prettyplease`, which would else be most of the generator's time. Rows of names, as in tables
//! and the runtime's macros, are written as lines.

use std::fmt::{self, Write};

use super::items::Lints;
use crate::rust::{Fragment, INDENT, Signature, WIDTH};

/// Whole lines of code.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Lines(String);

impl Lines {
    /// Whole `items`.
    pub fn items(items: &Fragment) -> Self {
        Self::of(items, 0).tidy(items.is_written())
    }

    /// Statements or fields, `depth` levels in. With a user's tokens, they are yet to be made tidy.
    pub fn of(code: &Fragment, depth: usize) -> Self {
        Self(code.lines(depth))
    }

    /// These whole items, formatted anew if they `hold_tokens` of a user's.
    pub fn tidy(self, hold_tokens: bool) -> Self {
        if !hold_tokens {
            return self;
        }
        let file = syn::parse_str(&self.0).expect("the model holds only code that parses");
        Self(prettyplease::unparse(&file))
    }

    /// A doc comment with these lines of Markdown.
    pub fn docs(markdown: &[String]) -> Self {
        let mut lines = Self::default();
        markdown.iter().for_each(|line| lines.doc(line));
        lines
    }

    /// `entries` between `open` and `close`, `depth` levels in: on one line, or else each on its own.
    pub fn list(depth: usize, open: &str, entries: &[String], close: &str) -> Self {
        let rows = entries.iter().map(|entry| format!("{entry},"));
        Self::enclosed(depth, [open, &entries.join(", "), close], rows)
    }

    /// A value of the struct `name`, laid out as [`Self::list`] does.
    pub fn fields(depth: usize, name: &str, fields: &[String]) -> Self {
        let rows = fields.iter().map(|field| format!("{field},"));
        Self::enclosed(
            depth,
            [&format!("{name} {{"), &format!(" {} ", fields.join(", ")), "}"],
            rows,
        )
    }

    /// As [`Self::list`], but with as many entries on each line as fit.
    pub fn filled(depth: usize, open: &str, entries: &[impl AsRef<str>], close: &str) -> Self {
        let room = WIDTH - INDENT.len() * (depth + 1);
        let mut rows: Vec<String> = Vec::new();
        for entry in entries.iter().map(AsRef::as_ref) {
            match rows.last_mut() {
                Some(row) if row.len() + entry.len() + 2 <= room => row.extend([" ", entry, ","]),
                _ => rows.push(format!("{entry},")),
            }
        }
        let whole = rows.join(" ");
        let parts = [open, whole.trim_end_matches(','), close];
        Self::enclosed(depth, parts, rows.into_iter())
    }

    fn enclosed(depth: usize, parts: [&str; 3], rows: impl Iterator<Item = String>) -> Self {
        let (indent, [open, whole, close]) = (&*INDENT.repeat(depth), parts);
        let mut text = [indent, open].concat();
        if text.len() + whole.len() + close.len() <= WIDTH {
            text.push_str(whole);
        } else {
            rows.for_each(|row| text.extend(["\n", indent, INDENT, &row]));
            text.extend(["\n", indent]);
        }
        Self(text + close + "\n")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, line: fmt::Arguments<'_>) {
        _ = writeln!(self.0, "{line}");
    }

    /// Adds a line of Markdown to a doc comment.
    pub fn doc(&mut self, line: &str) {
        let mark = if line.is_empty() { "///" } else { "/// " };
        self.0.extend([mark, line, "\n"]);
    }

    /// Allows `lints` for the next item.
    pub fn allow(&mut self, lints: &Lints) {
        lints.0.iter().for_each(|lint| self.push(format_args!("#[allow(clippy::{lint})]")));
    }

    /// The head of a public method, up to its opening brace.
    pub fn method_head(signature: &Signature, where_clause: &str) -> Self {
        let (start, parameters, end) = signature.pieces();
        Self::list(1, &format!("pub {start}"), &parameters, &format!("{end}{where_clause} {{"))
    }

    pub fn append(&mut self, lines: &Self) {
        self.0.push_str(&lines.0);
    }

    /// One level further in. No string literal may span these lines.
    pub fn indented(&self) -> Self {
        let lines = self.0.split_inclusive('\n');
        Self(lines.flat_map(|line| [INDENT, line]).collect())
    }

    /// These lines in braces after `head`; nothing if there are none.
    pub fn inside(&self, head: &str) -> Self {
        match self.is_empty() {
            true => Self::default(),
            false => Self([head, " {\n", &self.indented().0, "}\n"].concat()),
        }
    }
}
