//! Adds up the time of each stage of a run.

use std::fmt;
use std::time::{Duration, Instant};

/// On bare WebAssembly, asking for the time panics.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// The time spent in each named stage, in the order of their first runs. It displays as a table.
#[derive(Clone, Debug, Default)]
pub struct Timing(Vec<(&'static str, Duration)>);

impl Timing {
    /// Does `work`, and counts its time for `stage`.
    pub fn measure<T>(&mut self, stage: &'static str, work: impl FnOnce() -> T) -> T {
        let (outcome, time) = Self::clock(work);
        self.add(stage, time);
        outcome
    }

    /// Does `work`, and tells how long it took.
    pub(super) fn clock<T>(work: impl FnOnce() -> T) -> (T, Duration) {
        let start = HAS_CLOCK.then(Instant::now);
        (work(), start.map_or(Duration::ZERO, |start| start.elapsed()))
    }

    /// Shares out the time that passed while several threads worked, by what each stage took.
    pub(super) fn scale_to(&mut self, elapsed: Duration) {
        let total = self.total();
        self.0.iter_mut().for_each(|entry| entry.1 = elapsed.mul_f64(share_of(entry.1, total)));
    }

    fn total(&self) -> Duration {
        self.0.iter().map(|entry| entry.1).sum()
    }

    /// Counts the times of `other` too.
    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|&(stage, time)| self.add(stage, time));
    }

    pub(super) fn add(&mut self, stage: &'static str, time: Duration) {
        match self.0.iter_mut().find(|entry| entry.0 == stage) {
            Some(entry) => entry.1 += time,
            None => self.0.push((stage, time)),
        }
    }
}

fn share_of(time: Duration, total: Duration) -> f64 {
    time.div_duration_f64(total.max(Duration::from_nanos(1)))
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.total();
        writeln!(f, "Execution time report")?;
        for (stage, time) in self.0.iter().chain([&("total", total)]) {
            let share = 100.0 * share_of(*time, total);
            writeln!(f, "{:10.4} s ({share:5.1}%)  {stage}", time.as_secs_f64())?;
        }
        Ok(())
    }
}
