//! Lays out code as text.
//!
//! Functions and expressions go through `syn` and `prettyplease`. Lists of names do not: that would
//! be most of the generator's time, and `prettyplease` runs the entries of a macro together.

use std::fmt::{self, Write};
use std::sync::{PoisonError, RwLock};

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;

/// The length of a line, as `prettyplease` has it.
const WIDTH: usize = 89;
const INDENT: &str = "    ";

pub fn format(items: TokenStream) -> String {
    prettyplease::unparse(&syn::parse2(items).expect("the model holds only code that parses"))
}

/// Formatted code without literals, on one line.
pub fn unwrapped(code: &str) -> String {
    let words: Vec<&str> = code.split_whitespace().collect();
    let line = words.join(" ").replace("( ", "(").replace(", )", ")");
    line.replace("< ", "<").replace(", >", ">")
}

/// Whole lines of code.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Lines(String);

impl Lines {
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

    /// Adds the attributes of the next item.
    pub fn attributes(&mut self, attributes: TokenStream) {
        if !attributes.is_empty() {
            let item = format(quote!(#attributes struct T;));
            self.0.push_str(&item[..item.len() - "struct T;\n".len()]);
        }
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

/// What has been made of each piece of code, by any thread.
pub struct Memo<T>(RwLock<FxHashMap<String, T>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<T: Clone> Memo<T> {
    pub fn get(&self, code: String, make: impl FnOnce(&str) -> T) -> T {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(made) = known.get(&code) {
            return made.clone();
        }
        drop(known);
        let made = make(&code);
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        known.insert(code, made.clone());
        made
    }
}

/// Formats parts of items, each distinct one once: most recur in many ops.
#[derive(Default)]
pub struct Formatter(Memo<String>);

impl Formatter {
    /// The items of an `impl`, with the indentation and the line width that they have there.
    pub fn methods(&self, methods: impl IntoIterator<Item = TokenStream>) -> Lines {
        let texts = methods.into_iter().filter(|method| !method.is_empty());
        let texts = texts.map(|method| {
            self.0.get(method.to_string(), |_| inner_lines(&format(quote!(impl T { #method })), 1))
        });
        Lines(texts.collect())
    }

    /// A field of the struct in a `static`.
    pub fn field(&self, name: &str, value: &str) -> Lines {
        Lines(self.0.get(format!("{name}: {value}"), |field| {
            let field = super::items::tokens(field);
            let first = quote!(long_enough_to_give_each_field_a_line);
            inner_lines(&format(quote!(const C: T = T { #first, #field };)), 2)
        }))
    }
}

/// `item` without its `first` lines and its last one.
fn inner_lines(item: &str, first: usize) -> String {
    let lines: Vec<&str> = item.split_inclusive('\n').collect();
    lines[first..lines.len() - 1].concat()
}
