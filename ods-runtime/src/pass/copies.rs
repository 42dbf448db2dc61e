//! Lets threads transform copies of their ops.
//!
//! Each thread loads a run of ops into an excerpt and transforms that, and the changes go back to
//! the IR in the order of the text. From the first run that fails or looks beyond its ops, all is
//! left to the caller's thread. So it is if copying takes longer than the threads save.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

use super::report::Report;
use super::threads::Runs;
use super::{PassManager, Timing};
use crate::ir::{Excerpt, Scratch};
use crate::{Ir, Op, parallel};

/// The first runs warm the caches, so they say little about what copying costs.
const TRIAL_RUNS: usize = 16;

/// Does the first of `runs`, and tells how many.
pub(super) fn run(runs: &Runs<'_>, verifies: bool, ir: &mut Ir) -> (usize, Report) {
    let job = Job { runs, verifies, ir: RwLock::new(ir), progress: Mutex::default() };
    parallel::on_threads(&mut vec![(); runs.threads], |()| job.work());
    job.store_finished(&mut job.ir.write().unwrap_or_else(PoisonError::into_inner));
    let Progress { stored, report, .. } = std::mem::take(&mut *job.progress());
    (stored, report)
}

struct Job<'a> {
    runs: &'a Runs<'a>,
    verifies: bool,
    ir: RwLock<&'a mut Ir>,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    /// How many runs are back in the IR.
    stored: usize,
    report: Report,
    /// The runs that wait for those before them.
    finished: BTreeMap<usize, (Excerpt, Report)>,
    /// Excerpts whose memory can serve again.
    spare: Vec<Excerpt>,
    /// The time in passes, and that in loading and storing, over all threads.
    working: Duration,
    copying: Duration,
}

impl Job<'_> {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        let (pipeline, mut scratch) = (self.runs.recipe.build(), Scratch::default());
        while let Ok(pipeline) = &pipeline
            && let Some((index, run)) = self.runs.take()
        {
            let (Some(mut excerpt), loading) = Timing::clock(|| self.load(run, &mut scratch))
            else {
                return self.runs.stop();
            };
            let mut manager = PassManager::new().verify_each(self.verifies);
            let transform = |roots: &[Op], ir: &mut Ir| {
                roots.iter().try_for_each(|&root| manager.run_steps(pipeline, root, ir, true))
            };
            let (Some(Ok(())), working) = Timing::clock(|| excerpt.change(transform)) else {
                return self.runs.stop();
            };
            let mut progress = self.progress();
            progress.finished.insert(index, (excerpt, manager.report));
            progress.working += working;
            progress.copying += loading;
            let saved = progress.working * (self.runs.threads as u32 - 1);
            if progress.stored >= TRIAL_RUNS && progress.copying > saved {
                self.runs.stop();
            }
            drop(progress);
            // While others are loading, the next thread to finish stores this run too.
            if let Ok(mut ir) = self.ir.try_write() {
                self.store_finished(&mut ir);
            }
        }
    }

    fn load(&self, run: &[Op], scratch: &mut Scratch) -> Option<Excerpt> {
        let ir = self.ir.read().unwrap_or_else(PoisonError::into_inner);
        let spare = self.progress().spare.pop();
        let mut excerpt = spare.unwrap_or_else(|| Excerpt::new(ir.context().clone()));
        excerpt.load(&ir, run, scratch)?;
        Some(excerpt)
    }

    fn store_finished(&self, ir: &mut Ir) {
        let progress = &mut *self.progress();
        while let Some((mut excerpt, report)) = progress.finished.remove(&progress.stored) {
            progress.copying += Timing::clock(|| excerpt.store(ir)).1;
            progress.report.append(report);
            progress.spare.push(excerpt);
            progress.stored += 1;
        }
    }
}
