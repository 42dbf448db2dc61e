//! Finds the mistakes in predicates and defaults that show without translating their C++.
//!
//! C++ that does not translate becomes a hook, which is the wrong answer to a slip of the pen.

use std::iter::successors;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Lowering;
use super::fields::text;
use crate::diagnostic::{Diagnostic, closest};
use crate::expr::RustType;
use crate::model::{Enum, EnumKind};
use crate::rust::Expr;
use crate::tablegen::{Record, Value};

impl<'r> Lowering<'r, '_> {
    /// Checks the `CPred`s that `owner` combines.
    pub(super) fn check_predicate(&mut self, owner: Record<'r>) {
        let mut pending = Vec::from_iter(owner.record("predicate").filter(|_| !self.is_import()));
        let mut seen = FxHashSet::default();
        while let Some(predicate) = pending.pop() {
            // A `Concat` may open what its child closes.
            if !seen.insert(predicate) || predicate.is_a("Concat") {
                continue;
            }
            pending.extend(predicate.list("children").records());
            // The class puts the text in parentheses.
            if let Some(code) = predicate.filled("predExpr") {
                let inner = 1..text(predicate, "predExpr").len().max(2) - 1;
                self.check_brackets(code, inner);
            }
        }
    }

    /// Checks the brackets in a `range` of `code`, and that it is not empty.
    fn check_brackets(&mut self, code: Value<'r>, range: Range<usize>) -> bool {
        let Some(inner) = code.as_str().and_then(|code| code.get(range.clone())) else {
            return true;
        };
        let error = match stray_bracket(inner) {
            _ if inner.trim().is_empty() => {
                let owner = self.owner.map_or(code.span(), Record::span);
                Diagnostic::error(code.span(), "this C++ is empty").note(owner, "it is used here")
            }
            Some((at, bracket)) => {
                let at = range.start + at;
                let message = format!("this `{bracket}` has no partner");
                self.error(code.span_of(at..at + 1), message)
            }
            None => return true,
        };
        self.refuse(error);
        false
    }

    /// Checks the default of an attribute or a parameter that holds a `ty`, and became `rust`.
    pub(super) fn check_default(
        &mut self,
        record: Record<'r>,
        ty: &RustType,
        enumeration: Option<&Enum>,
        rust: Option<&Expr>,
    ) {
        let Some(default) = record.filled("defaultValue").filter(|_| !self.is_import()) else {
            return;
        };
        let written = default.as_str().unwrap_or_default();
        if !self.check_brackets(default, 0..written.len()) {
            return;
        }
        let code = written.trim();
        let is_hook = rust.is_some_and(Expr::calls_hook);
        let is_name = code.chars().all(|c| c.is_alphanumeric() || c == '_');
        let is_no_case = |enumeration: &Enum| match code.parse::<u64>() {
            Ok(number) if matches!(enumeration.kind, EnumKind::Int) => {
                enumeration.cases.iter().all(|case| case.value != number)
            }
            _ => is_hook && is_name && !is_constant(code),
        };
        let (why, help) = match (ty, enumeration) {
            (RustType::Enum(_), Some(enumeration)) if is_no_case(enumeration) => {
                let cases = || enumeration.cases.iter();
                let meant = cases().find(|case| case.symbol == code || case.text == code);
                let symbols = cases().map(|case| &case.symbol);
                let symbol = (meant.map(|case| &case.symbol))
                    .or_else(|| closest(code, symbols.clone()))
                    .or_else(|| symbols.clone().next());
                let (name, symbol) = (&enumeration.rust_name, symbol.map_or("..", String::as_str));
                (format!("is no case of `{name}` in C++"), format!("write \"{name}::{symbol}\""))
            }
            (RustType::String, _) if is_hook && is_prose(code) => (
                "is C++, in which a string has quotes of its own".to_owned(),
                format!("write \"\\\"{code}\\\"\""),
            ),
            (RustType::Bool, _) if ["True", "False", "TRUE", "FALSE"].contains(&code) => {
                ("is no `bool` in C++".to_owned(), format!("write \"{}\"", code.to_lowercase()))
            }
            _ => match code.parse().ok().and_then(|number| broken_bound(record, number)) {
                Some(bound) => (
                    format!("breaks its own constraint: {bound}"),
                    "change the default, or the constraint".to_owned(),
                ),
                None => return,
            },
        };
        let error = self.error(default.span(), format!("the default `{code}` {why}"));
        self.refuse(error.help(help));
    }
}

/// The first bracket that nothing closes or opens, outside of literals and comments.
fn stray_bracket(code: &str) -> Option<(usize, char)> {
    let mut open = Vec::new();
    let mut rest = code;
    while let Some(first) = rest.chars().next() {
        let at = code.len() - rest.len();
        let through = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| 2 + at + end.len());
        let length = match first {
            '/' if rest.starts_with("//") => through("\n"),
            '/' if rest.starts_with("/*") => through("*/"),
            '"' | '\'' => literal_length(rest, first),
            '(' | '[' | '{' => {
                open.push((at, first));
                1
            }
            ')' | ']' | '}' => match (open.pop(), first) {
                (Some((_, '(')), ')') | (Some((_, '[')), ']') | (Some((_, '{')), '}') => 1,
                _ => return Some((at, first)),
            },
            _ => first.len_utf8(),
        };
        rest = &rest[length..];
    }
    open.pop()
}

/// The length of the literal that `text` starts with; 1 if nothing closes its `quote`.
fn literal_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let end = text.char_indices().skip(1).find(|&(_, c)| {
        let closes = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes
    });
    end.map_or(1, |(at, _)| at + 1)
}

/// Whether `name` is spelled as C++ constants are: `kWidth` or `DEFAULT_WIDTH`.
fn is_constant(name: &str) -> bool {
    let is_prefixed =
        name.strip_prefix('k').is_some_and(|rest| rest.starts_with(char::is_uppercase));
    is_prefixed || name.contains('_') && !name.contains(char::is_lowercase)
}

/// Whether `code` is rather words than an expression.
fn is_prose(code: &str) -> bool {
    code.starts_with(char::is_alphabetic)
        && !code.contains(['"', '(', '{', ':'])
        && code != "nullptr"
        && !is_constant(code)
}

/// The summary of a constraint of the attribute `record` that `number` does not meet.
fn broken_bound(record: Record<'_>, number: i128) -> Option<&str> {
    let wrapped = || successors(Some(record), |attr| attr.record("baseAttr"));
    let mut confinements = wrapped().flat_map(|attr| attr.list("attrConstraints").records());
    let bound = |limit: Record<'_>, field| limit.int(field).map(i128::from);
    let broken = confinements.find(|&limit| {
        bound(limit, "least").is_some_and(|least| number < least)
            || bound(limit, "most").is_some_and(|most| number > most)
    });
    // An integer without a sign of its own can be given as either kind.
    let width = wrapped().find_map(|attr| attr.record("valueType")?.int("bitwidth"));
    let is_integer = text(record, "storageType").ends_with("IntegerAttr");
    let overflows = width.is_some_and(|width| {
        is_integer
            && (1..=64).contains(&width)
            && !(-(1 << (width - 1))..1 << width).contains(&number)
    });
    (broken.is_some() || overflows).then(|| text(record, "summary"))
}
