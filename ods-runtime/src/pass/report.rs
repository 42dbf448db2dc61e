//! What running passes yields besides the IR.

use std::fmt;

use smallvec::SmallVec;

use super::{Diagnostic, Pass, PassInfo, Statistic, Timing};

/// The diagnostics, times and statistics of some runs of passes.
#[derive(Default)]
pub(super) struct Report {
    pub diagnostics: Vec<Diagnostic>,
    pub timing: Timing,
    pub statistics: Statistics,
}

impl Report {
    pub fn append(&mut self, later: Self) {
        self.diagnostics.extend(later.diagnostics);
        self.timing.merge(&later.timing);
        self.statistics.merge(&later.statistics);
    }
}

/// The sum of each [`Statistic`] of each pass, over all its runs. It displays as a table.
#[derive(Clone, Debug, Default)]
pub struct Statistics(Vec<(&'static str, Statistic)>);

impl Statistics {
    /// What the counter `name` of the pass `pass` has counted, if that pass has run.
    pub fn get(&self, pass: &str, name: &str) -> Option<u64> {
        let found = self.0.iter().find(|entry| entry.0 == pass && entry.1.name == name);
        found.map(|entry| entry.1.value())
    }

    /// Counts the statistics of `other` too.
    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(pass, statistic)| self.add(pass, statistic, statistic.value()));
    }

    /// Does `work`, and adds what `pass` counts meanwhile.
    pub(super) fn count<T>(
        &mut self,
        info: &PassInfo,
        pass: &dyn Pass,
        work: impl FnOnce() -> T,
    ) -> T {
        let counters = pass.statistics();
        let before: SmallVec<[u64; 4]> = counters.iter().map(|counter| counter.value()).collect();
        let outcome = work();
        for (counter, before) in counters.into_iter().zip(before) {
            self.add(info.name, counter, counter.value() - before);
        }
        outcome
    }

    fn add(&mut self, pass: &'static str, statistic: &Statistic, count: u64) {
        let known =
            self.0.iter().position(|entry| (entry.0, entry.1.name) == (pass, statistic.name));
        let index = known.unwrap_or_else(|| {
            self.0.push((pass, Statistic::new(statistic.name, statistic.description)));
            self.0.len() - 1
        });
        self.0[index].1.add(count as usize);
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Pass statistics report")?;
        for of_one_pass in self.0.chunk_by(|left, right| left.0 == right.0) {
            writeln!(f, "{}", of_one_pass[0].0)?;
            for (_, counter) in of_one_pass {
                writeln!(
                    f,
                    "  (S) {} {} - {}",
                    counter.value(),
                    counter.name,
                    counter.description
                )?;
            }
        }
        Ok(())
    }
}
