//! Checks each pass on the functions that it runs on, as `--check-passes` does.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use rustc_hash::FxHashMap;

use super::blame::Suspect;
use super::{Baseline, Counterexample};
use crate::interfaces::DynFunctionOpInterface;
use crate::interpret::Interpreter;
use crate::pass::{PassInfo, RunPass};
use crate::rewrite::{Attempt, PatternName};
use crate::{Error, Ir, Op, Result, SymbolTables, SymbolVisibility};

/// How many samples each function is run on.
const SAMPLES: usize = 128;

/// Runs each function before and after each pass, and fails where it differs.
///
/// Give [`check`](Self::check) to [`PassManager::around_each`](crate::pass::PassManager::around_each).
/// Its `Display` says how many functions were compared, and why the others were not.
#[derive(Default)]
pub struct PassChecker {
    compared: usize,
    skipped: BTreeMap<String, usize>,
    /// Kept while passes run on single functions, which cannot change the tables around them.
    symbols: SymbolTables,
}

/// Tells a function from the others, through a pass: its name, and how many before it have that name.
type Key = (String, usize);

struct Subject {
    key: Key,
    function: Op,
    baseline: Baseline,
    /// Whether it is private, and the pass sees all its calls and may use what it knows of them.
    may_be_fitted: bool,
}

impl PassChecker {
    /// Runs `pass` on `op` through `run`, and compares the functions that `op` is or holds.
    ///
    /// # Errors
    /// The pass fails, or a function differs. The error names the pattern, if one is at fault,
    /// and shows the arguments and both outcomes. The pass is then undone.
    pub fn check(&mut self, pass: &PassInfo, op: Op, ir: &mut Ir, run: RunPass<'_>) -> Result {
        let subjects = self.record(op, ir);
        ir.record(|ir, start| {
            run(ir)?;
            if ir.changes_since(start).next().is_none() {
                self.compared += subjects.len();
                return Ok(());
            }
            let differing = self.compare(subjects.iter(), op, ir);
            let (mut private, public): (Vec<_>, Vec<_>) =
                differing.into_iter().partition(|(subject, _)| subject.may_be_fitted);
            // What a pass does to a private function must also be wrong for a public one.
            let exposed: Vec<&Subject> = private.iter().map(|&(subject, _)| subject).collect();
            let undo = |ir: &mut Ir, exposed: &[&Subject]| {
                ir.roll_back(start);
                exposed
                    .iter()
                    .for_each(|subject| ir.set_attr(subject.function, "sym_visibility", None));
            };
            if !exposed.is_empty() {
                undo(ir, &exposed);
                private =
                    run(ir).map_or(Vec::new(), |()| self.compare(exposed.iter().copied(), op, ir));
                undo(ir, &[]);
                run(ir)?;
            }
            // A callee takes fewer steps than what calls it, and is usually the cause.
            let first = private.into_iter().chain(public).min_by_key(|(_, found)| found.steps());
            let Some((subject, counterexample)) = first else {
                return Ok(());
            };
            let mut suspect = Suspect {
                baseline: &subject.baseline,
                counterexample: &counterexample,
                undo: &|ir| {
                    undo(ir, if subject.may_be_fitted { &exposed } else { &[] });
                    subject.function
                },
                run: &mut |ir| {
                    _ = run(ir);
                    functions_in(op, ir)
                        .into_iter()
                        .find(|(key, _)| *key == subject.key)
                        .map(|(_, function)| function)
                },
            };
            let culprit = suspect.culprit(ir);
            undo(ir, &[]);
            Err(report(pass, subject, &counterexample, culprit, ir))
        })
    }

    fn record(&mut self, op: Op, ir: &Ir) -> Vec<Subject> {
        self.interpret(op, ir, |this, interpreter| {
            let record = |(key, function): (Key, Op)| {
                let baseline = Baseline::record_with(interpreter, function, SAMPLES)
                    .inspect_err(|why| this.skip(why.message()));
                let may_be_fitted =
                    function != op && function.symbol_visibility(ir) != SymbolVisibility::Public;
                Some(Subject { key, function, may_be_fitted, baseline: baseline.ok()? })
            };
            functions_in(op, ir).into_iter().filter_map(record).collect()
        })
    }

    fn compare<'s>(
        &mut self,
        subjects: impl Iterator<Item = &'s Subject>,
        op: Op,
        ir: &Ir,
    ) -> Vec<(&'s Subject, Counterexample)> {
        let functions: FxHashMap<Key, Op> = functions_in(op, ir).into_iter().collect();
        self.interpret(op, ir, |this, interpreter| {
            let mut differing = Vec::new();
            for subject in subjects {
                match functions
                    .get(&subject.key)
                    .map(|&function| subject.baseline.compare_with(interpreter, function))
                {
                    Some(Ok(Some(counterexample))) => differing.push((subject, counterexample)),
                    Some(Ok(None)) => this.compared += 1,
                    Some(Err(why)) => this.skip(&format!("after the pass, {why}")),
                    None => this.skip("the pass removes it"),
                }
            }
            differing
        })
    }

    fn interpret<T>(
        &mut self,
        op: Op,
        ir: &Ir,
        work: impl FnOnce(&mut Self, &mut Interpreter<'_>) -> T,
    ) -> T {
        let (mut interpreter, symbols) = (Interpreter::new(ir), std::mem::take(&mut self.symbols));
        if !op.is::<DynFunctionOpInterface>(ir) {
            return work(self, &mut interpreter);
        }
        interpreter.calls.tables = symbols;
        let outcome = work(self, &mut interpreter);
        self.symbols = interpreter.calls.tables;
        outcome
    }

    fn skip(&mut self, reason: &str) {
        *self.skipped.entry(reason.to_owned()).or_default() += 1;
    }
}

fn report(
    pass: &PassInfo,
    subject: &Subject,
    counterexample: &Counterexample,
    culprit: Option<Attempt>,
    ir: &Ir,
) -> Error {
    let cause = match culprit.map(|attempt| (attempt.pattern, attempt.op_name.as_str(ir))) {
        Some((PatternName::FOLDER, name)) => format!(", by folding this '{name}'"),
        Some((pattern, name)) => format!(", by applying the pattern '{pattern}' to this '{name}'"),
        None => String::new(),
    };
    let location = culprit.map(|attempt| attempt.location).or(counterexample.fault());
    Error::new(format!(
        "pass '{}' changes what @{} does{cause}\n{counterexample}",
        pass.name, subject.key.0
    ))
    .at(location.unwrap_or(subject.function.location(ir)))
}

/// The functions with a body that `op` is or holds.
fn functions_in(op: Op, ir: &Ir) -> Vec<(Key, Op)> {
    let (mut functions, mut counts, mut walk) =
        (Vec::new(), FxHashMap::<&str, usize>::default(), op.walk(ir));
    while let Some(op) = walk.next() {
        if op.cast::<DynFunctionOpInterface>(ir).is_some_and(|function| !function.is_external(ir)) {
            let name = op.symbol_name(ir).unwrap_or_default();
            let count = counts.entry(name).or_default();
            functions.push(((name.to_owned(), *count), op));
            *count += 1;
            walk.skip_regions();
        }
    }
    functions
}

/// Counts a function once for each pass.
impl fmt::Display for PassChecker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_REASONS: usize = 20;
        let skipped: usize = self.skipped.values().sum();
        writeln!(
            f,
            "check-passes: functions that stay the same: {}; that could not be run: {skipped}",
            self.compared
        )?;
        let mut reasons: Vec<_> = self.skipped.iter().collect();
        reasons.sort_by_key(|&(_, &count)| Reverse(count));
        reasons
            .iter()
            .take(MAX_REASONS)
            .try_for_each(|(reason, count)| writeln!(f, "  {count}: {reason}"))?;
        match reasons.iter().skip(MAX_REASONS).map(|&(_, count)| count).sum::<usize>() {
            0 => Ok(()),
            others => writeln!(f, "  {others}: other reasons"),
        }
    }
}
