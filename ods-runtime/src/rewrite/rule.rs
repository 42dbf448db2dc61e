//! The rules that `.td` files define, and the canonicalizations of dialects.

use super::{Pattern, Patterns, Rewrite};
use crate::pass::{Diagnostic, Pass};
use crate::support::rules::Part;
use crate::{Builder, Context, Ir, Op, OpInfo, Result};

/// A rewrite rule, as `ods-gen` makes it of a `Pat`. Unlike a [`Pattern`], it can be a constant.
#[derive(Clone, Copy)]
pub struct Rule {
    /// The name of its record or, without one, its file and line.
    pub name: &'static str,
    /// The op at the top of its source.
    pub root: &'static OpInfo,
    /// The number of ops in its source, and what `addBenefit` adds.
    pub benefit: u16,
    #[doc(hidden)]
    pub source: &'static [Part],
    #[doc(hidden)]
    pub apply: fn(Op, &mut Builder<'_>) -> Rewrite,
}

impl From<&Rule> for Pattern<'_> {
    fn from(rule: &Rule) -> Self {
        Pattern::for_any(rule.name, rule.apply).on(rule.root).with_benefit(rule.benefit.into())
    }
}

/// Adds the canonicalizations of an op or a dialect that are written in Rust.
pub type Canonicalizer = fn(&mut Patterns<'_>);

impl Patterns<'_> {
    /// Adds `rules`: those of a file, or any chosen ones.
    pub fn add_rules(&mut self, rules: &[Rule]) -> &mut Self {
        self.extend(rules.iter().map(Pattern::from));
        self
    }

    /// The canonical rules of all registered dialects, and what their `Canonicalize` hooks add.
    pub fn canonicalizations(context: &Context) -> Self {
        let mut patterns = Self::new();
        for dialect in context.dialects() {
            patterns.add_rules(dialect.canonical_rules);
            dialect.canonicalizers.iter().flatten().for_each(|add| add(&mut patterns));
        }
        patterns
    }
}

/// As a pass, a set of patterns is applied greedily.
impl Pass for Patterns<'_> {
    fn run(&self, root: Op, ir: &mut Ir, _: &mut Vec<Diagnostic>) -> Result {
        self.apply_greedily(ir, root).map(drop)
    }
}
