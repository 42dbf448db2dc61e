//! Turns the names of a definition into Rust identifiers.
//!
//! Any text gives an identifier that no naming lint objects to, and a [`Scope`] gives each once.
//! A keyword gets a trailing underscore, since `self` and its like cannot be raw identifiers.

use heck::{ToShoutySnakeCase, ToSnakeCase};
use rustc_hash::{FxHashMap, FxHashSet};

/// The strict and reserved keywords of every edition.
const KEYWORDS: &[&str] = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue",
    "crate", "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if",
    "impl", "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub",
    "ref", "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// The name of a function, a variable or a module.
pub fn snake(name: &str) -> String {
    let name = if is_one_word(name) { name.to_owned() } else { ascii(name).to_snake_case() };
    // A leading underscore would mark a variable as unused.
    identifier(name, "n")
}

/// The name of a constant.
pub fn shouty(name: &str) -> String {
    identifier(ascii(name).to_shouty_snake_case(), "_")
}

/// The name of a type or a variant. Runs of capitals stay, so that `IAddOp` is found under the
/// name that its author knows.
pub fn camel(name: &str) -> String {
    let mut joined = String::with_capacity(name.len());
    for word in name.split(|c: char| !c.is_ascii_alphanumeric()) {
        let Some((first, rest)) = word.split_at_checked(1) else {
            continue;
        };
        if joined.ends_with(|c: char| c.is_ascii_digit()) && starts_with_digit(word) {
            joined.push('_');
        }
        joined.push_str(&first.to_ascii_uppercase());
        joined.push_str(rest);
    }
    identifier(joined, "_")
}

/// `name` without the underscore that only keeps it from being a keyword, to be joined to
/// another word.
pub fn stem(name: &str) -> &str {
    name.trim_end_matches('_')
}

/// The name of the builder of the op `name`.
pub fn builder(name: &str) -> String {
    format!("{}Builder", stem(name))
}

/// The name of the struct that holds something for each operand of the op `name`.
pub fn operands(name: &str) -> String {
    format!("{}Operands", stem(name))
}

/// The name of the struct that holds the parameters of the type or attribute `name`.
pub fn storage(name: &str) -> String {
    format!("{}Parameters", stem(name))
}

/// The name of the handle of the interface `name`.
pub fn handle(name: &str) -> String {
    format!("Dyn{}", name.trim_start_matches('_'))
}

/// The name of the table of methods of the interface `name`.
pub fn vtable(name: &str) -> String {
    format!("{}Vtable", stem(name))
}

/// The name of the setter that goes with the getter `name`.
pub fn setter(name: &str) -> String {
    format!("set_{}", stem(name))
}

/// Whether `name` has only small letters, as most names of parts do.
fn is_one_word(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_lowercase())
}

fn ascii(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

fn starts_with_digit(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_digit())
}

fn identifier(mut name: String, before_digit: &str) -> String {
    if name.is_empty() {
        name.push('0');
    }
    if starts_with_digit(&name) {
        name.insert_str(0, before_digit);
    } else if KEYWORDS.binary_search(&name.as_str()).is_ok() {
        name.push('_');
    }
    name
}

/// The identifiers that are taken in one namespace.
#[derive(Debug, Default)]
pub struct Scope {
    reserved: &'static [&'static str],
    taken: FxHashSet<String>,
    /// The last number that each name has been tried with.
    numbers: FxHashMap<String, usize>,
}

impl Scope {
    /// A scope in which generated code uses the names `reserved`.
    pub fn new(reserved: &'static [&'static str]) -> Self {
        Self { reserved, ..Self::default() }
    }

    /// Whether `name` can still be taken.
    pub fn is_free(&self, name: &str) -> bool {
        !self.reserved.contains(&name) && !self.taken.contains(name)
    }

    /// Takes `name`, or else the first free variation of it.
    pub fn claim(&mut self, name: String) -> String {
        self.claim_family(name, |_| Vec::new())
    }

    /// Takes the first variation of `name` that is free along with the names `relatives` makes
    /// of it, such as a getter's setter, and takes those too.
    pub fn claim_family(
        &mut self,
        name: String,
        relatives: impl Fn(&str) -> Vec<String>,
    ) -> String {
        let mut candidate = name.clone();
        loop {
            let family = relatives(&candidate);
            if self.is_free(&candidate) && family.iter().all(|name| self.is_free(name)) {
                self.taken.extend(family);
                break;
            }
            let number = self.numbers.entry(name.clone()).or_insert(1);
            *number += 1;
            candidate = if self.reserved.contains(&candidate.as_str()) {
                candidate + "_"
            } else {
                numbered(stem(&name), *number)
            };
        }
        self.taken.insert(candidate.clone());
        candidate
    }
}

fn numbered(name: &str, number: usize) -> String {
    let is_camel = name.contains(char::is_uppercase) && name.contains(char::is_lowercase);
    let is_word = name.ends_with(char::is_alphabetic) && !name.contains('_');
    if (is_camel || is_word) && !name.ends_with(char::is_numeric) {
        format!("{name}{number}")
    } else {
        format!("{name}_{number}")
    }
}
