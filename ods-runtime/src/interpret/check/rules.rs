//! Checks rewrite rules on small examples of what they match.

use std::fmt;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::Baseline;
use super::baseline::Comparison;
use super::example::{Example, Palette};
use crate::interfaces::DynFunctionOpInterface;
use crate::interpret::Interpreter;
use crate::rewrite::{Failure, Rule};
use crate::{Builder, Context, Error, InsertPoint, Ir, Mapping, Op, PrintOptions, Result, verify};

/// How many examples are built for one rule, at most.
const ATTEMPTS: usize = 3000;
/// Once a rule has applied, the search ends after this many in a row that bring nothing new.
const PATIENCE: usize = 200;
/// How many distinct ones that it applies to are run.
const EXAMPLES: usize = 32;
/// Arguments with this many bits in all, such as two `i4`, get every value.
const EXHAUSTED_BITS: u32 = 8;
/// The samples for wider ones, which have room for all pairs of edge values.
const SAMPLES: usize = 108;

/// A rule that [`check_rules`] could not try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unchecked {
    /// The rule's name.
    pub rule: &'static str,
    /// Why not.
    pub reason: String,
}

impl fmt::Display for Unchecked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the rule '{}' is not checked: {}", self.rule, self.reason)
    }
}

/// Builds the source of each rule for small types, applies the rule, and runs the code before and
/// after: on every value if the integers are narrow, and else on edge values and seeded random ones.
///
/// It gives the rules that it could not try. `context` needs a dialect with constants, such as `arith`,
/// for those that match `ConstantLikeMatcher`.
///
/// # Errors
/// A rule changes what the code gives, or makes invalid IR. The message has a counterexample for each such rule.
pub fn check_rules(context: Context, rules: &[Rule]) -> Result<Vec<Unchecked>> {
    check_each(rules, &[], &mut Ir::new(context))
}

/// As [`check_rules`], and also applies each rule wherever it matches in the functions of `examples`,
/// which is IR text. That reaches the rules that need your own types, regions or particular constants.
///
/// # Errors
/// As for [`check_rules`]; or `examples` is not valid.
pub fn check_rules_on(context: Context, rules: &[Rule], examples: &str) -> Result<Vec<Unchecked>> {
    let ir = &mut Ir::new(context);
    let module = crate::parse_source(ir, "examples", examples)?;
    let functions = module.walk(ir).filter(|op| op.is::<DynFunctionOpInterface>(ir));
    check_each(rules, &functions.collect::<Vec<_>>(), ir)
}

fn check_each(rules: &[Rule], written: &[Op], ir: &mut Ir) -> Result<Vec<Unchecked>> {
    let palette = Palette::new(ir);
    let (mut unchecked, mut faults) = (Vec::new(), Vec::new());
    for rule in rules {
        match check_rule(rule, written, &palette, ir) {
            Verdict::Holds => {}
            Verdict::Unknown(reason) => unchecked.push(Unchecked { rule: rule.name, reason }),
            Verdict::Wrong(how) => faults.push(format!("the rule '{}' {how}", rule.name)),
        }
    }
    if faults.is_empty() { Ok(unchecked) } else { Err(Error::new(faults.join("\n\n"))) }
}

enum Verdict {
    Holds,
    Unknown(String),
    Wrong(String),
}

impl Verdict {
    /// One counterexample outweighs all, and one example that holds those that cannot run.
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (wrong @ Self::Wrong(_), _) | (_, wrong @ Self::Wrong(_)) => wrong,
            (Self::Holds, _) => Self::Holds,
            (_, other) => other,
        }
    }
}

fn check_rule(rule: &Rule, written: &[Op], palette: &Palette, ir: &mut Ir) -> Verdict {
    let (mut rng, mut seen) = (Rng::with_seed(0), FxHashSet::default());
    let mut verdict = Verdict::Unknown("it applies to no example that could be built".to_owned());
    for &function in written {
        for root in function.walk(ir).filter(|op| op.info(ir) == rule.root).collect::<Vec<_>>() {
            verdict =
                try_on(function, root, rule, |_| true, ir).into_iter().fold(verdict, Verdict::join);
        }
    }
    let (mut last_new, mut applied) = (0, 0);
    for attempt in 0..ATTEMPTS {
        match verdict {
            Verdict::Wrong(_) => break,
            Verdict::Holds if attempt > last_new + PATIENCE => break,
            _ if applied == EXAMPLES => break,
            _ => {}
        }
        let Some(Example { function, root }) =
            Example::build(rule.source, palette, attempt, &mut rng, ir)
        else {
            continue;
        };
        if let Some(outcome) =
            try_on(function, root, rule, |ir| seen.insert(listing(function, ir)), ir)
        {
            (verdict, last_new, applied) = (verdict.join(outcome), attempt, applied + 1);
        }
        ir.erase(function);
    }
    verdict
}

/// Applies `rule` to `root` in a copy of `function`. `None` if it does not apply, or the example is not new.
fn try_on(
    function: Op,
    root: Op,
    rule: &Rule,
    is_new: impl FnOnce(&Ir) -> bool,
    ir: &mut Ir,
) -> Option<Verdict> {
    let copy = ir.clone_op(function, &mut Mapping::new());
    if function.parent_block(ir).is_some() {
        ir.insert(copy, InsertPoint::After(function));
    }
    let (_, root) = function.walk(ir).zip(copy.walk(ir)).find(|&(op, _)| op == root)?;
    let verdict = match (rule.apply)(root, &mut Builder::at(ir, InsertPoint::Before(root))) {
        Ok(()) => is_new(ir).then(|| compare(function, copy, ir)),
        Err(Failure::Error(error)) => Some(Verdict::Wrong(format!(
            "fails: {}\non\n{}",
            error.message(),
            listing(function, ir)
        ))),
        Err(_) => None,
    };
    ir.erase(copy);
    verdict
}

fn compare(old: Op, new: Op, ir: &Ir) -> Verdict {
    let wrong = |how: String| {
        Verdict::Wrong(format!("{how}\nit turns\n{}\ninto\n{}", listing(old, ir), listing(new, ir)))
    };
    if let Err(error) = verify(ir, new) {
        return wrong(format!("makes invalid IR: {}", error.message()));
    }
    if !Example::result_types(old, ir).eq(Example::result_types(new, ir)) {
        return wrong("changes the type of a result".to_owned());
    }
    let widths = old.region(ir, 0).arguments(ir).iter().map(|value| value.ty(ir).storage_width(ir));
    let is_narrow = widths.sum::<Option<u32>>().is_some_and(|bits| bits <= EXHAUSTED_BITS);
    let baseline = Baseline::record(ir, old, if is_narrow { 1 << EXHAUSTED_BITS } else { SAMPLES });
    match baseline.and_then(|baseline| baseline.comparison(&mut Interpreter::new(ir), new)) {
        Ok(Comparison::Same | Comparison::Close) => Verdict::Holds,
        Ok(Comparison::Differs(counterexample)) => wrong(format!("is wrong:\n{counterexample}")),
        Err(error) => Verdict::Unknown(error.message().to_owned()),
    }
}

/// The arguments and the ops of an example.
fn listing(function: Op, ir: &Ir) -> String {
    let text = function.to_text(ir, PrintOptions { local_scope: true, ..PrintOptions::default() });
    let is_written = function.parent_block(ir).is_some();
    let inner = text.lines().filter(|line| is_written || line.starts_with([' ', '^']));
    inner.map(|line| format!("  {}", line.trim_start())).collect::<Vec<_>>().join("\n")
}
