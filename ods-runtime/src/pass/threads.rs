//! Runs a nested pipeline on several threads, with the outcome that one thread gives.
//!
//! The ops are cut into runs, which the threads take in turn. The IR changes in the order of the text.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::pipeline::{Recipe, Step};
use super::report::Report;
use super::{PassManager, Pipeline, Statistics, Timing, copies};
use crate::ir::Excerpt;
use crate::{Ir, Op, parallel};

/// About how many ops a thread takes at a time. Their copies should fit its cache.
const RUN_SIZE: usize = 1024;

/// From how many ops the size of all is guessed.
const SAMPLES: usize = 16;

/// What the threads share.
pub(super) struct Runs<'a> {
    pub recipe: Recipe,
    pub threads: usize,
    runs: Vec<&'a [Op]>,
    next: AtomicUsize,
}

impl<'a> Runs<'a> {
    /// The next run that no thread has taken, with its index.
    pub fn take(&self) -> Option<(usize, &'a [Op])> {
        let index = self.next.fetch_add(1, Ordering::Relaxed);
        Some((index, *self.runs.get(index)?))
    }

    /// Leaves the runs that are not taken yet to the caller's thread.
    pub fn stop(&self) {
        self.next.store(self.runs.len(), Ordering::Relaxed);
    }
}

impl PassManager<'_> {
    /// Runs `pipeline` on the first of `anchors`, and tells on how many. That is none if threads
    /// would not pay or would be noticed.
    pub(super) fn run_on_threads(
        &mut self,
        pipeline: &Pipeline,
        anchors: &[Op],
        ir: &mut Ir,
    ) -> usize {
        if parallel::thread_count(ir, anchors.len()) == 1 {
            return 0;
        }
        let run_length = RUN_SIZE.div_ceil(typical_size(anchors, ir));
        let runs: Vec<&[Op]> = anchors.chunks(run_length).collect();
        let threads = parallel::thread_count(ir, runs.len());
        let is_unwatched = threads > 1 && self.instrumentations.is_empty();
        let Some(recipe) = is_unwatched.then(|| pipeline.parallel_recipe()).flatten() else {
            return 0;
        };
        let runs = Runs { recipe, threads, runs, next: AtomicUsize::new(0) };
        let ((done, mut report), elapsed) =
            Timing::clock(|| match run_by_plans(pipeline, &runs, ir) {
                (0, _) if Excerpt::can_hold(anchors, ir) => {
                    runs.next.store(0, Ordering::Relaxed);
                    copies::run(&runs, !self.skips_verification, ir)
                }
                planned => planned,
            });
        report.timing.scale_to(elapsed);
        self.report.append(report);
        anchors.len().min(done * run_length)
    }
}

/// The mean number of ops in a sample of `anchors`, none of which counts for more than a run.
fn typical_size(anchors: &[Op], ir: &Ir) -> usize {
    let sample = anchors.iter().step_by(anchors.len().div_ceil(SAMPLES));
    let count = sample.len();
    sample.map(|anchor| anchor.walk(ir).take(RUN_SIZE).count()).sum::<usize>() / count
}

/// If the pipeline is one pass that [plans](super::Pass::plan), has the threads do that, and then
/// carries the plans out. Tells how many runs are done.
fn run_by_plans(pipeline: &Pipeline, runs: &Runs<'_>, ir: &mut Ir) -> (usize, Report) {
    let mut report = Report::default();
    let [Step::Pass(info, ..)] = &pipeline.steps[..] else {
        return (0, report);
    };
    let plan_runs = |(): &mut ()| {
        let (own, mut planned) = (runs.recipe.build(), Vec::new());
        while let Ok([Step::Pass(_, _, pass)]) = own.as_ref().map(|own| &own.steps[..])
            && let Some((index, run)) = runs.take()
        {
            let mut statistics = Statistics::default();
            match statistics.count(info, &**pass, || pass.plan(run, ir)) {
                Some(plan) => planned.push((index, plan, statistics)),
                None => runs.stop(),
            }
        }
        planned
    };
    let (mut planned, time) = Timing::clock(|| {
        let planned = parallel::on_threads(&mut vec![(); runs.threads], plan_runs);
        planned.into_iter().flatten().collect::<Vec<_>>()
    });
    report.timing.add(info.name, time);
    planned.sort_unstable_by_key(|run| run.0);
    let done = (0..).zip(&planned).take_while(|(expected, run)| run.0 == *expected).count();
    for (_, plan, statistics) in planned.into_iter().take(done) {
        plan(ir);
        report.statistics.merge(&statistics);
    }
    (done, report)
}
