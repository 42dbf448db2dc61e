//! Checks rewrite rules on small examples of what they match.

use std::fmt;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::Baseline;
use super::example::{Example, Palette};
use crate::rewrite::{Failure, Rule};
use crate::{Builder, Context, Error, InsertPoint, Ir, Mapping, Op, PrintOptions, Result, verify};

/// How many examples are built for one rule, at most.
const ATTEMPTS: usize = 3000;
/// How many distinct ones that it applies to are run.
const EXAMPLES: usize = 48;
/// The arguments that each is run on: all values of two `i4`, or of four `i2`.
const SAMPLES: usize = 256;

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
    let mut ir = Ir::new(context);
    let palette = Palette::new(&ir);
    let (mut unchecked, mut faults) = (Vec::new(), Vec::new());
    for rule in rules {
        match check_rule(rule, &palette, &mut ir) {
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

fn check_rule(rule: &Rule, palette: &Palette, ir: &mut Ir) -> Verdict {
    let (mut rng, mut seen, mut applied) = (Rng::with_seed(0), FxHashSet::default(), 0);
    let mut verdict = Verdict::Unknown("it applies to no example that could be built".to_owned());
    for attempt in 0..ATTEMPTS {
        let Some(example) = Example::build(rule.source, palette, attempt, &mut rng, ir) else {
            continue;
        };
        let is_new = seen.insert(listing(example.function, ir));
        let outcome = is_new.then(|| try_on(&example, rule, ir)).flatten();
        ir.erase(example.function);
        applied += usize::from(outcome.is_some());
        match (outcome, &verdict) {
            (Some(wrong @ Verdict::Wrong(_)), _) => return wrong,
            (None, _) | (_, Verdict::Holds) => {}
            (Some(outcome), _) => verdict = outcome,
        }
        if applied == EXAMPLES {
            break;
        }
    }
    verdict
}

/// `None` if the rule does not apply.
fn try_on(example: &Example, rule: &Rule, ir: &mut Ir) -> Option<Verdict> {
    let original = ir.clone_op(example.function, &mut Mapping::new());
    let builder = &mut Builder::at(ir, InsertPoint::Before(example.root));
    let verdict = match (rule.apply)(example.root, builder) {
        Ok(()) => Some(compare(original, example.function, ir)),
        Err(Failure::Error(error)) => Some(Verdict::Wrong(format!(
            "fails: {}\non\n{}",
            error.message(),
            listing(original, ir)
        ))),
        Err(_) => None,
    };
    ir.erase(original);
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
    match Baseline::record(ir, old, SAMPLES).and_then(|baseline| baseline.compare(ir, new)) {
        Ok(None) => Verdict::Holds,
        Ok(Some(counterexample)) => wrong(format!("is wrong:\n{counterexample}")),
        Err(error) => Verdict::Unknown(error.message().to_owned()),
    }
}

/// The arguments and the ops of an example.
fn listing(function: Op, ir: &Ir) -> String {
    let text = function.to_text(ir, PrintOptions { local_scope: true, ..PrintOptions::default() });
    let inner = text.lines().filter(|line| line.starts_with([' ', '^']));
    inner.map(|line| format!("  {}", line.trim_start())).collect::<Vec<_>>().join("\n")
}
