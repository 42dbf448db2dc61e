//! Hooks, for what does not translate.
//!
//! An unknown function whose arguments translate becomes a hook of its own name. Anything else
//! becomes one that is named after its record, and takes the variables that its text mentions.

use std::ops::Range;

use heck::ToSnakeCase;

use super::predicate::spelled;
use super::{Evaluator, SELF};
use crate::expr::Hook;
use crate::expr::cpp::{CppExpr, CppKind, Path};
use crate::expr::names::{Class, Family};
use crate::expr::term::{Form, Sort, Term};
use crate::rust::{Expr, Ty};
use crate::source::Span;

/// How many predicates of a `Concat`'s child a hook's description spells out.
const SPELLED_PREDICATES: usize = 40;

impl<'r> Evaluator<'_, 'r> {
    pub(super) fn unknown_call(
        &mut self,
        call: &CppExpr,
        name: &Path,
        mut arguments: Vec<Term<'r>>,
        result: &Sort<'r>,
    ) -> Option<Term<'r>> {
        // Without arguments it is a method of the op, or of the type whose parameters are checked.
        if arguments.is_empty() && name.namespace.is_empty() {
            arguments = self.op.clone().map_or_else(
                || self.variables().iter().map(|variable| self.variable(variable)).collect(),
                |op| vec![op],
            );
        }
        let receiver = arguments.first().filter(|_| matches!(call.kind, CppKind::Method(..)));
        let class = match receiver.map(|receiver| &receiver.sort) {
            Some(Sort::Entity(_, Class::Foreign(class))) => Some(class.name.clone()),
            Some(Sort::Entity(_, Class::Def(def))) => def.string("cppClassName").map(str::to_owned),
            _ => name
                .namespace
                .last()
                .filter(|scope| scope.ends_with("Type") || scope.ends_with("Attr"))
                .cloned(),
        };
        let templated = name.arguments.iter().map(|argument| argument.name.as_str());
        let words: Vec<_> = match name.name.as_str() {
            "get" | "getType" | "getAttr" if receiver.is_none() || !name.arguments.is_empty() => {
                ["get"].into_iter().chain(class.as_deref()).chain(templated).collect()
            }
            function => class.as_deref().into_iter().chain([function]).chain(templated).collect(),
        };
        let stem = words.iter().map(|word| word.to_snake_case()).collect::<Vec<_>>().join("_");
        let snippet = self.text_of(call.range.clone());
        self.hook(&stem, &format!("{stem} {name}"), &snippet, arguments, result)
    }

    /// The condition that the bytes `range` of the snippet are, as a hook.
    pub(super) fn unknown_condition(&mut self, range: Range<usize>, positive: bool) -> Term<'r> {
        let hook = self.unknown_value("check", range, &Sort::Bool);
        hook.expect("a hook can take every variable and return a `bool`").closed(positive)
    }

    /// A hook that stands for all of `text`.
    pub fn unknown_snippet(
        &mut self,
        verb: &str,
        text: &str,
        span: Span,
        result: &Sort<'r>,
    ) -> Option<Term<'r>> {
        self.with_snippet(text, span, None, |this, _| {
            this.unknown_value(verb, 0..text.len(), result)
        })
    }

    fn unknown_value(
        &mut self,
        verb: &str,
        range: Range<usize>,
        result: &Sort<'r>,
    ) -> Option<Term<'r>> {
        let snippet = self.text_of(range);
        let words: Vec<_> =
            snippet.split(|c: char| !c.is_alphanumeric() && !"_$".contains(c)).collect();
        let mut arguments: Vec<_> = self.op.iter().cloned().collect();
        for (position, (name, term)) in self.locals.iter().enumerate() {
            let is_hidden = self.locals[position + 1..].iter().any(|(later, _)| later == name);
            let is_mentioned = name == SELF || words.contains(&name.as_str());
            if !is_hidden
                && is_mentioned
                && term.sort != Sort::Op
                && self.hook_type(&term.sort).is_some()
            {
                arguments.push(term.clone());
            }
        }
        if self.op.is_none() {
            arguments.extend(self.variables().iter().map(|variable| self.variable(variable)));
        }
        let name = format!("{verb}_{}", self.subject_name());
        self.hook(&name, &snippet, &snippet, arguments, result)
    }

    /// A few words for the record that is being translated.
    fn subject_name(&self) -> String {
        let owner = self
            .owner
            .record("baseType")
            .filter(|_| self.owner.is_anonymous())
            .unwrap_or(self.owner);
        let words =
            if owner.is_anonymous() { owner.string("summary").unwrap_or("") } else { owner.name() };
        words.to_snake_case().split('_').take(6).collect::<Vec<_>>().join("_")
    }

    fn text_of(&self, range: Range<usize>) -> String {
        let text = &self.source.text[range];
        let child = self.source.child.filter(|_| text.contains("$_child"));
        let child =
            child.map_or_else(String::new, |child| spelled(child, &mut { SPELLED_PREDICATES }));
        on_one_line(&text.replace("$_child", &child))
    }

    /// A call of the hook that `key` identifies, which is declared if it is new.
    pub(super) fn hook(
        &mut self,
        name: &str,
        key: &str,
        snippet: &str,
        arguments: Vec<Term<'r>>,
        result: &Sort<'r>,
    ) -> Option<Term<'r>> {
        let import = self.names.import;
        let (returned, form) = match result {
            Sort::List(element)
                if !matches!(**element, Sort::List(_) | Sort::String | Sort::Other(_)) =>
            {
                (self.hook_type(element)?.vec(), Form::Vec)
            }
            Sort::Bool | Sort::Int | Sort::Float | Sort::Entity(..) | Sort::Enum(_) => {
                (self.hook_type(result)?, Form::Computed)
            }
            _ => return None,
        };
        let (returned, fallback) = match result {
            Sort::Bool if import => (returned.option(), Some(Term::null().expr)),
            Sort::Bool => (returned, None),
            _ => {
                let message = Expr::string(&format!("no hook is written for `{snippet}`"));
                let error = Expr::call("Err", &[&Expr::call("rt::Error::new", &[&message])]);
                (returned.result(), import.then_some(error))
            }
        };
        let hook = Hook {
            name: name.to_owned(),
            parameters: self.hook_parameters(&arguments)?,
            result: returned,
            fallback,
            snippet: snippet.to_owned(),
            span: self.users_span(self.source.span),
        };
        let call = self.call_hook(key, hook, &arguments).with_sort(result.erased());
        let call = match result {
            Sort::Bool if !import => call,
            Sort::Bool => call.unwrapped(Sort::Bool),
            _ => call.derive(Sort::Null, call.method("ok", &[])).unwrapped(result.erased()),
        };
        Some(Term { lenient: call.lenient || import, ..call.with_form(form) })
    }

    pub(super) fn call_hook(&mut self, key: &str, hook: Hook, arguments: &[Term<'r>]) -> Term<'r> {
        let values = [self.context.clone()].into_iter().chain(arguments.iter().map(Term::argument));
        Term::new(Sort::Null, Expr::hook(self.hooks.declare(key, hook)).apply(values))
            .using(arguments)
    }

    pub(super) fn hook_parameters(&self, arguments: &[Term<'r>]) -> Option<Vec<(String, Ty)>> {
        let needs_ir = arguments.iter().any(|argument| lives_in_ir(&argument.sort));
        let (name, ty) = if needs_ir { ("ir", "&Ir") } else { ("ctx", "&Context") };
        let mut parameters = vec![(name.to_owned(), ty.into())];
        for (position, argument) in arguments.iter().enumerate() {
            let stem = parameter_name(&argument.sort);
            let is_alone =
                arguments.iter().filter(|other| parameter_name(&other.sort) == stem).count() == 1;
            let name = if is_alone { stem.to_owned() } else { format!("{stem}{position}") };
            parameters.push((name, self.hook_type(&argument.sort)?));
        }
        Some(parameters)
    }

    /// The Rust type in which a hook takes a value of `sort`.
    fn hook_type(&self, sort: &Sort<'r>) -> Option<Ty> {
        Some(match sort {
            Sort::Bool => "bool".into(),
            Sort::Int => "i64".into(),
            Sort::Float => "f64".into(),
            Sort::String => "&str".into(),
            Sort::Entity(family, _) => family.handle().into(),
            Sort::Enum(enumeration) => self.names.items.path(*enumeration)?.into(),
            Sort::List(element) => self.hook_type(element)?.slice(),
            Sort::Option(inner) => self.hook_type(inner)?.option(),
            Sort::Value => "Value".into(),
            Sort::Op => "Op".into(),
            Sort::Region => "Region".into(),
            Sort::Block => "Block".into(),
            Sort::Other(ty) => ty.borrowed(),
            Sort::Context | Sort::Null => return None,
        })
    }
}

pub(in crate::expr) fn on_one_line(snippet: &str) -> String {
    snippet.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn lives_in_ir(sort: &Sort<'_>) -> bool {
    match sort {
        Sort::List(inner) | Sort::Option(inner) => lives_in_ir(inner),
        _ => matches!(sort, Sort::Value | Sort::Op | Sort::Region | Sort::Block),
    }
}

fn parameter_name(sort: &Sort<'_>) -> &'static str {
    match sort {
        Sort::Entity(Family::Type, _) => "ty",
        Sort::Entity(Family::Attr, _) => "attr",
        Sort::List(_) => "list",
        Sort::Option(inner) => parameter_name(inner),
        Sort::String => "text",
        Sort::Op => "op",
        Sort::Region => "region",
        Sort::Block => "block",
        _ => "value",
    }
}
