//! Runs a nested pipeline on several threads.
//!
//! Each thread copies a run of ops into an excerpt and transforms that. The changes go back to the
//! IR in the order of the text. From the first run that fails or looks beyond its ops, all is left
//! to the caller's thread, so the outcome is the one that a single thread gives.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use super::pipeline::Recipe;
use super::report::Report;
use super::{PassManager, Pipeline, Timing};
use crate::ir::{Excerpt, Scratch};
use crate::{Ir, Op, parallel};

/// About how many ops a thread takes at a time. Their copies should fit its cache.
const RUN_SIZE: usize = 1024;

impl PassManager<'_> {
    /// Runs `pipeline` on the first of `anchors`, and tells on how many. That is none if threads
    /// would not pay or would be noticed.
    pub(super) fn run_on_threads(
        &mut self,
        pipeline: &Pipeline,
        anchors: &[Op],
        ir: &mut Ir,
    ) -> usize {
        let run_length = (RUN_SIZE * anchors.len() / ir.op_count()).max(1);
        let runs: Vec<&[Op]> = anchors.chunks(run_length).collect();
        let threads = parallel::thread_count(ir, runs.len().min(ir.op_count() / RUN_SIZE));
        if threads == 1 || !self.instrumentations.is_empty() || !Excerpt::can_hold(anchors, ir) {
            return 0;
        }
        let Some(recipe) = pipeline.parallel_recipe() else {
            return 0;
        };
        let job = Job {
            recipe,
            skips_verification: self.skips_verification,
            next: AtomicUsize::new(0),
            runs,
            ir: RwLock::new(ir),
            progress: Mutex::default(),
        };
        let ((), elapsed) = Timing::clock(|| {
            parallel::on_threads(&mut vec![(); threads], |()| job.work());
            job.store_finished(&mut job.ir.write().unwrap_or_else(PoisonError::into_inner));
        });
        let Progress { stored, mut report, .. } = std::mem::take(&mut *job.progress());
        report.timing.scale_to(elapsed);
        self.report.append(report);
        anchors.len().min(stored * run_length)
    }
}

struct Job<'a> {
    recipe: Recipe,
    skips_verification: bool,
    runs: Vec<&'a [Op]>,
    /// The next run to take.
    next: AtomicUsize,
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
}

impl Job<'_> {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes runs until none is left or one must be done in place.
    fn work(&self) {
        let (pipeline, mut scratch) = (self.recipe.build(), Scratch::default());
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            let (Some(run), Ok(pipeline)) = (self.runs.get(index), &pipeline) else {
                return;
            };
            let Some(mut excerpt) = self.load(run, &mut scratch) else {
                return self.stop();
            };
            let mut manager = PassManager::new().verify_each(!self.skips_verification);
            let outcome = excerpt.change(|roots, ir| {
                roots.iter().try_for_each(|&root| manager.run_steps(pipeline, root, ir, true))
            });
            if !matches!(outcome, Some(Ok(()))) {
                return self.stop();
            }
            self.progress().finished.insert(index, (excerpt, manager.report));
            // While others are loading, the next thread to finish stores this run too.
            if let Ok(mut ir) = self.ir.try_write() {
                self.store_finished(&mut ir);
            }
        }
    }

    fn stop(&self) {
        self.next.store(self.runs.len(), Ordering::Relaxed);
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
            excerpt.store(ir);
            progress.report.append(report);
            progress.spare.push(excerpt);
            progress.stored += 1;
        }
    }
}
