//! Words the reasons why a format does not read back.
//!
//! Each names the two things that clash and suggests a fix. A pair is reported once.

use super::graph::{Graph, Origin};
use super::separate::Ambiguity;
use super::{Question, Topic};
use crate::diagnostic::Diagnostic;
use crate::format::{MAX_ERRORS, Owner};
use crate::model::syntax::{At, Label};

pub(super) struct Refusals<'a> {
    owner: Owner<'a>,
    reported: Vec<At>,
    errors: Vec<Diagnostic>,
}

impl<'a> Refusals<'a> {
    pub fn new(owner: Owner<'a>) -> Self {
        Self { owner, reported: Vec::new(), errors: Vec::new() }
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        self.errors
    }

    /// Whether there are so many that no more are looked for.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
    }

    /// A choice that no look-ahead settles.
    pub fn ambiguity(&mut self, question: &Question, ambiguity: &Ambiguity, graph: &Graph<'_>) {
        let origins =
            || ambiguity.conflicts.iter().rev().filter_map(|&state| graph.origin_of(state));
        let conflict = origins()
            .find(|origin| origin.holds_values && !origin.label.name.starts_with("`attr-dict"))
            .or_else(|| origins().next());
        let (name, other) = (&question.label.name, self.name_after(conflict));
        let (why, help) = match question.topic {
            Topic::Dictionary if name == "`attr-dict`" => (
                format!("{name} and {other} can both start with `{{`"),
                format!("use `attr-dict-with-keyword`, or move `attr-dict` after {other}"),
            ),
            Topic::Continuation => (
                format!("nothing shows where the list {name} ends and {other} starts"),
                format!("put {name} in brackets, or a keyword after it"),
            ),
            Topic::Clause => (
                format!("{name} and {other} start alike"),
                "give each clause a keyword that nothing else after it starts with".to_owned(),
            ),
            _ if conflict.is_none() && self.owner.is_op => (
                format!(
                    "when {name} is absent, the op's `loc(..)` or the end of its region is taken for it"
                ),
                format!("put {name} in an optional group that starts with another keyword"),
            ),
            _ if other == "`attr-dict`" => (
                format!("when {name} is absent, {other} is taken for it"),
                format!(
                    "use `attr-dict-with-keyword`, or put {name} in a group that starts with a keyword"
                ),
            ),
            _ => (
                format!("when {name} is absent, {other} is taken for it"),
                format!(
                    "put {name} in an optional group that starts with a keyword of its own, or in brackets"
                ),
            ),
        };
        self.refuse(&question.label, conflict, &why, help);
    }

    /// An attribute that may or may not have a type, before a colon.
    pub fn colon(&mut self, question: &Question, colon: Option<Origin<'_>>) {
        let name = &question.label.name;
        let why = format!("{name} may end in a type of its own, so it would take the `:` after it");
        let help = format!(
            "put {name} in brackets, follow it with other punctuation, or constrain it to one type"
        );
        self.refuse(&question.label, colon, &why, help);
    }

    /// A stripped type or attribute that reads on into what follows it.
    pub fn overrun(&mut self, greedy: Option<Origin<'_>>, following: Option<Origin<'_>>) {
        let Some(Origin { label, .. }) = greedy else {
            return;
        };
        let (name, other) = (&label.name, self.name_after(following));
        let why = format!("{name} has no closing bracket, and would read on into {other}");
        self.refuse(
            label,
            following,
            &why,
            format!("put {name} in brackets or in `qualified(..)`"),
        );
    }

    /// Two tokens that are printed as one.
    pub fn fused(&mut self, first: Option<Origin<'_>>, second: Option<Origin<'_>>) {
        let Some(Origin { label, .. }) = second.or(first) else {
            return;
        };
        let before = first.map_or("the name before it", |origin| &origin.label.name);
        let why = format!(
            "{before} and {} are printed with no space between them, and read as one",
            self.name_after(second)
        );
        self.refuse(
            label,
            first,
            &why,
            "put the literal ` ` between them, or drop the empty literal".into(),
        );
    }

    fn name_after(&self, origin: Option<Origin<'_>>) -> String {
        match origin {
            Some(origin) => origin.label.name.clone(),
            None if self.owner.is_op => "what follows the op".into(),
            None => "what follows the format".into(),
        }
    }

    fn refuse(&mut self, label: &Label, other: Option<Origin<'_>>, why: &str, help: String) {
        if self.reported.contains(&label.at) {
            return;
        }
        self.reported.push(label.at);
        let mut error = self.owner.refusal(label.at, why);
        if let Some(Origin { label: other, .. }) = other.filter(|other| other.label.at != label.at)
        {
            error = error.note(self.owner.source.span(other.at), format!("{} is here", other.name));
        }
        self.errors.push(error.help(help));
    }
}
