//! Finds the open things that keep a user's files from being read.
//!
//! Types and attributes keep their text, so only an op in custom form can block a file.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::syntax::{Element, OpFormat, continues_keyword};
use crate::model::{Hook, HookKind, Inference, Module, Op, Syntax, TypeSource};
use crate::rust::{Expr, Node};

/// For each op, the positions of the files that have it in custom form.
pub struct Uses<'m> {
    ops: Vec<(&'m Op, FxHashSet<usize>)>,
}

impl<'m> Uses<'m> {
    pub fn new(module: &'m Module, files: &[String]) -> Self {
        let mut found: FxHashMap<&str, FxHashSet<usize>> =
            module.ops.iter().map(|op| (op.name.as_str(), FxHashSet::default())).collect();
        let is_scope = |op: &&Op| op.behaviour.default_dialect.as_ref() == Some(&module.name);
        let scopes: FxHashSet<&str> =
            module.ops.iter().filter(is_scope).map(|op| op.name.as_str()).collect();
        for (position, text) in files.iter().enumerate() {
            // An op has no prefix only within one whose regions have its dialect for their default.
            let mut may_lack_prefix = false;
            for Word { text, starts_statement } in bare_words(text) {
                let prefixed = (may_lack_prefix && starts_statement && !found.contains_key(text))
                    .then(|| format!("{}.{text}", module.name));
                let name = prefixed.as_deref().unwrap_or(text);
                found.get_mut(name).map(|files| files.insert(position));
                may_lack_prefix |= scopes.contains(name);
            }
        }
        let ops = module.ops.iter().filter_map(|op| Some((op, found.remove(op.name.as_str())?)));
        Self { ops: ops.filter(|(_, files)| !files.is_empty()).collect() }
    }

    /// The files that cannot be read until `hook` is written.
    pub fn blocked_by(&self, hook: &Hook) -> FxHashSet<usize> {
        let waiting = self.ops.iter().filter(|(op, _)| reads_with(op, hook));
        waiting.flat_map(|(_, files)| files).copied().collect()
    }

    /// The ops that the files have in custom form, but that have none and no hook for one.
    pub fn without_syntax(&self) -> impl Iterator<Item = &(&'m Op, FxHashSet<usize>)> {
        self.ops.iter().filter(|(op, _)| matches!(op.syntax, Syntax::Generic))
    }
}

fn reads_with(op: &Op, hook: &Hook) -> bool {
    match (&op.syntax, &hook.kind) {
        (Syntax::Hook, HookKind::Trait { owner, .. }) => {
            hook.name == "parse" && *owner == op.rust_name
        }
        (Syntax::Format(format), HookKind::Trait { owner, .. }) => {
            format.infers_results && hook.name == "infer_result_types" && *owner == op.rust_name
        }
        (Syntax::Format(format), HookKind::Named) => {
            let (function, mut is_called) = (Expr::hook(&hook.name), false);
            for element in &format.layout.elements {
                element.each_place(&mut |_, reader| {
                    is_called |=
                        matches!(reader, Element::Custom(custom) if custom.parse == function);
                });
            }
            is_called || derives_a_type_with(op, format, &hook.name)
        }
        _ => false,
    }
}

/// Whether a type that `format` does not show comes from the hook `name`.
fn derives_a_type_with(op: &Op, format: &OpFormat, name: &str) -> bool {
    let inferred = match &op.inference {
        Inference::Steps { steps, .. } if format.infers_results => &steps[..],
        _ => &[],
    };
    let mut types = format.steps.iter().chain(inferred).filter_map(|step| match step.source {
        TypeSource::Buildable => op.buildable(step.target),
        TypeSource::Transform(index) => Some(op.transform(index).1),
        TypeSource::FirstOf(_) | TypeSource::SameAs(_) => None,
    });
    types.any(|ty| ty.code.contains(|node| matches!(node, Node::Hook(called) if called == name)))
}

struct Word<'t> {
    text: &'t str,
    /// Whether it comes first in a line or a region, or follows `=`.
    starts_statement: bool,
}

/// The words of IR that may name an op: none in a string or a comment, after a sigil or before `=`.
fn bare_words(mut rest: &str) -> impl Iterator<Item = Word<'_>> {
    let mut at_start = true;
    std::iter::from_fn(move || {
        loop {
            let mut characters = rest.char_indices();
            let (_, first) = characters.next()?;
            let end = match first {
                '"' => {
                    let mut is_escaped = false;
                    let closes = |&(_, character): &(usize, char)| {
                        let closes = character == '"' && !is_escaped;
                        is_escaped = character == '\\' && !is_escaped;
                        closes
                    };
                    characters.find(closes).map(|(at, _)| at + 1)
                }
                '/' if rest.starts_with("//") => rest.find('\n'),
                _ if continues_keyword(first) || "%@#!^".contains(first) => {
                    characters.find(|&(_, next)| !continues_keyword(next)).map(|(at, _)| at)
                }
                _ => Some(first.len_utf8()),
            };
            let token;
            (token, rest) = rest.split_at(end.unwrap_or(rest.len()));
            let starts_statement = at_start;
            at_start = matches!(first, '\n' | '{' | '=') || at_start && first.is_whitespace();
            if first.is_ascii_alphabetic() && !rest.trim_start().starts_with('=') {
                return Some(Word { text: token, starts_statement });
            }
        }
    })
}
