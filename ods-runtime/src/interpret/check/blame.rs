//! Finds the pattern that made a function differ, by running its pass again.
//!
//! A bisection stops the pass after fewer and fewer patterns. That cannot see into a conversion,
//! whose changes count only at its end; there the first value that differs points to the pattern.

use rustc_hash::FxHashMap;

use super::{Baseline, Counterexample};
use crate::eval::Datum;
use crate::interpret::Interpreter;
use crate::rewrite::{Attempt, Listener, Rewrite};
use crate::{Ir, Location, Op, Result, ensure, verify};

/// Notes the patterns that apply, and stops all rewriting at the one after `allowed`.
struct Fuel {
    allowed: usize,
    applied: Vec<Attempt>,
}

impl Listener for Fuel {
    fn end(&mut self, attempt: &Attempt, outcome: &Rewrite, _: &Ir) -> Result {
        if outcome.is_ok() {
            ensure!(self.applied.len() < self.allowed, "is stopped to find a wrong pattern");
            self.applied.push(*attempt);
        }
        Ok(())
    }
}

/// A pass that has made a function differ.
pub(super) struct Suspect<'a> {
    pub baseline: &'a Baseline,
    pub counterexample: &'a Counterexample,
    /// Undoes the pass, and gives the function as it was.
    pub undo: &'a dyn Fn(&mut Ir) -> Op,
    /// Runs the pass, and gives the function if it is still there.
    pub run: &'a mut dyn FnMut(&mut Ir) -> Option<Op>,
}

impl Suspect<'_> {
    /// The application of a pattern that makes the difference, if one does.
    pub fn culprit(&mut self, ir: &mut Ir) -> Option<Attempt> {
        let baseline = self.baseline.narrowed(self.counterexample);
        let old = (self.undo)(ir);
        let before = self.values(ir, old);
        let (new, applied) = self.run_with(ir, usize::MAX);
        let after = self.values(ir, new?);
        let mut differs_after = |count| {
            let function = self
                .run_with(ir, count)
                .0
                .filter(|&function| verify::verify_alone(ir, function).is_ok());
            function.is_some_and(|function| matches!(baseline.compare(ir, function), Ok(Some(_))))
        };
        let counts: Vec<usize> = (0..=applied.len()).collect();
        let first_wrong = counts.partition_point(|&count| !differs_after(count));
        if (1..applied.len()).contains(&first_wrong) {
            return Some(applied[first_wrong - 1]);
        }
        let last_at =
            |location| applied.iter().rfind(|attempt| attempt.location == location).copied();
        let changed = first_change(&before, &after, |location| last_at(location).is_some());
        let by_value = changed.or(self.counterexample.fault()).and_then(last_at);
        by_value
            .or(applied.last().copied().filter(|_| first_wrong == applied.len()))
            .filter(|_| first_wrong > 0)
    }

    fn run_with(&mut self, ir: &mut Ir, allowed: usize) -> (Option<Op>, Vec<Attempt>) {
        (self.undo)(ir);
        let (function, fuel) =
            ir.with_listener(Fuel { allowed, applied: Vec::new() }, |ir| (self.run)(ir));
        (function, fuel.applied)
    }

    /// The last value of each result in `function` on the counterexample, with its op's location.
    fn values(&self, ir: &Ir, function: Op) -> Vec<(Location, Datum)> {
        let mut interpreter = Interpreter::new(ir);
        self.counterexample.replay(&mut interpreter, function);
        let results = function.walk_post_order(ir).flat_map(|op| op.results(ir));
        results
            .filter_map(|&result| {
                Some((result.location(ir), interpreter.value(result).ok()?.clone()))
            })
            .collect()
    }
}

/// The first location that `was_rewritten`, and where no op gives what one gave before.
fn first_change(
    before: &[(Location, Datum)],
    after: &[(Location, Datum)],
    was_rewritten: impl Fn(Location) -> bool,
) -> Option<Location> {
    let mut given = FxHashMap::<Location, Vec<&Datum>>::default();
    after.iter().for_each(|(location, value)| given.entry(*location).or_default().push(value));
    let has_changed = |(location, old): &&(Location, Datum)| {
        given.get(location).is_some_and(|new| !new.iter().any(|new| new.refines(old)))
            && was_rewritten(*location)
    };
    before.iter().find(has_changed).map(|&(location, _)| location)
}
