//! The snippets of rewrite rules.
//!
//! Their code stands in a function that returns a `Rewrite`, where `ir` is the builder. Unlike a
//! verifier, a rule takes what is unknown for a reason not to apply.

use std::rc::Rc;

use super::{AttrValue, Translator};
use crate::diagnostic::Diagnostics;
use crate::rust::Expr;
use crate::source::Span;
use crate::tablegen::Record;

/// What a name or a call in a rule stands for, and so the type of its code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A `Value`.
    Value,
    /// An `Option<Value>`.
    OptionalValue,
    /// An owned list of `Value`s.
    Values,
    /// An `Op`.
    Op,
    /// A `Type`.
    Type,
    /// An `Attr`, or an `Option` of one.
    Attr(Held),
    /// `()`.
    Nothing,
}

/// What is known of an attribute.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Held {
    /// What it holds.
    pub value: Option<Rc<AttrValue>>,
    /// Whether it may be absent.
    pub is_optional: bool,
    /// Whether C++ has the plain value in its place.
    pub is_property: bool,
}

impl Kind {
    /// What to call it in a message.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Value | Self::OptionalValue => "a value",
            Self::Values => "a list of values",
            Self::Op => "an op without results",
            Self::Type => "a type",
            Self::Attr(_) => "an attribute",
            Self::Nothing => "nothing",
        }
    }

    /// Whether its code is an `Option`.
    pub fn is_optional(&self) -> bool {
        matches!(self, Self::OptionalValue | Self::Attr(Held { is_optional: true, .. }))
    }

    /// Whether code that gives it may have to change the IR.
    pub fn is_built(&self) -> bool {
        !matches!(self, Self::Type | Self::Attr(_))
    }
}

/// Code, and what it gives.
#[derive(Clone, Debug)]
pub struct Bound {
    /// What it gives.
    pub kind: Kind,
    /// The code.
    pub code: Expr,
}

/// C++ in a rule, and what its placeholders mean.
#[derive(Clone, Copy)]
pub struct Snippet<'a, 'r> {
    /// The record that a hook for it is named after.
    pub owner: Record<'r>,
    /// The C++.
    pub text: &'a str,
    /// Where it was written.
    pub span: Span,
    /// `$_self`.
    pub subject: Option<&'a Bound>,
    /// `$0`, `$1` and so on.
    pub arguments: &'a [Bound],
}

impl<'r> Translator<'r> {
    /// The `predicate` of `constraint`, as a `bool`.
    pub fn rule_condition(
        &mut self,
        constraint: Record<'r>,
        subject: Option<&Bound>,
        arguments: &[Bound],
        diagnostics: &mut Diagnostics,
    ) -> Expr {
        let Some(predicate) = constraint.record("predicate") else {
            return true.into();
        };
        self.evaluate(constraint, diagnostics, |evaluator| {
            evaluator.enter_rule(subject, arguments);
            evaluator.rule_predicate(predicate)
        })
    }

    /// The value of `snippet`, if it translates with no hook to what is `wanted`.
    pub fn rule_value(
        &mut self,
        snippet: &Snippet<'_, 'r>,
        wanted: Option<&Kind>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Bound> {
        self.evaluate(snippet.owner, diagnostics, |evaluator| evaluator.rule_value(snippet, wanted))
    }

    /// The op's class and the arguments after the location, if `snippet` only calls a `create`.
    pub fn rule_creation(
        &mut self,
        snippet: &Snippet<'_, 'r>,
        diagnostics: &mut Diagnostics,
    ) -> Option<(String, Vec<Bound>)> {
        self.evaluate(snippet.owner, diagnostics, |evaluator| evaluator.rule_creation(snippet))
    }

    /// The value of a hook that stands for `snippet`.
    pub fn rule_hook(
        &mut self,
        snippet: &Snippet<'_, 'r>,
        wanted: &Kind,
        diagnostics: &mut Diagnostics,
    ) -> Expr {
        self.evaluate(snippet.owner, diagnostics, |evaluator| evaluator.rule_hook(snippet, wanted))
    }

    /// For `snippet` in a source: an `Option` of all that it finds, or without `outputs`, a `bool`.
    pub fn rule_matcher(
        &mut self,
        snippet: &Snippet<'_, 'r>,
        outputs: &[Kind],
        diagnostics: &mut Diagnostics,
    ) -> Expr {
        self.evaluate(snippet.owner, diagnostics, |evaluator| {
            evaluator.rule_matcher(snippet, outputs)
        })
    }

    /// How many hooks have been asked for so far.
    pub fn hook_count(&self) -> usize {
        self.hooks.len()
    }
}
