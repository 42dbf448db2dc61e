//! Runs a pipeline, and verifies what each pass leaves.

use super::pipeline::Step;
use super::report::Report;
use super::{Diagnostic, Pass, PassInfo, Pipeline, Statistics, Timing};
use crate::{Error, Ir, Op, Result, Traits, verify};

/// Runs a pass and verifies what it leaves.
pub type RunPass<'a> = &'a mut dyn FnMut(&mut Ir) -> Result;

type Instrumentation<'a> = Box<dyn FnMut(&PassInfo, Op, &mut Ir, RunPass<'_>) -> Result + 'a>;

/// Runs pipelines, and collects the diagnostics, times and statistics of their passes.
///
/// A nested pipeline of [parallel](PassInfo::in_parallel) passes runs on all cores if the IR is
/// large, with the same outcome as on one.
#[derive(Default)]
pub struct PassManager<'a> {
    pub(super) skips_verification: bool,
    pub(super) instrumentations: Vec<Instrumentation<'a>>,
    pub(super) report: Report,
}

impl<'a> PassManager<'a> {
    /// A manager that verifies after each pass.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether the IR is verified after each pass.
    #[must_use]
    pub fn verify_each(mut self, verify: bool) -> Self {
        self.skips_verification = !verify;
        self
    }

    /// Calls `instrumentation` in place of each pass, with the op that the pass is for and a function
    /// that runs it. Earlier ones wrap later ones. All passes then run on the caller's thread.
    #[must_use]
    pub fn around_each(
        mut self,
        instrumentation: impl FnMut(&PassInfo, Op, &mut Ir, RunPass<'_>) -> Result + 'a,
    ) -> Self {
        self.instrumentations.push(Box::new(instrumentation));
        self
    }

    /// Runs `pipeline` on `root`, which must verify.
    ///
    /// # Errors
    /// The pipeline is for another op, a pass fails, or a pass leaves invalid IR.
    pub fn run(&mut self, pipeline: &Pipeline, root: Op, ir: &mut Ir) -> Result {
        self.run_steps(pipeline, root, ir, false)
    }

    /// Runs `pipeline` on `anchors`, which are isolated from above and have one parent. The caller
    /// verifies what the last pass leaves.
    pub(crate) fn run_on_each(
        &mut self,
        pipeline: &Pipeline,
        anchors: &[Op],
        ir: &mut Ir,
    ) -> Result {
        let done = self.run_on_threads(pipeline, anchors, ir);
        anchors[done..].iter().try_for_each(|&op| self.run_steps(pipeline, op, ir, true))
    }

    /// If the pipeline `is_nested`, its last result is verified with the op around `root`.
    pub(super) fn run_steps(
        &mut self,
        pipeline: &Pipeline,
        root: Op,
        ir: &mut Ir,
        is_nested: bool,
    ) -> Result {
        check_anchor(pipeline.anchor.as_deref(), "pass manager", root, ir)?;
        for (count, step) in (1..).zip(&pipeline.steps) {
            let is_last = count == pipeline.steps.len();
            let check: Option<Verifier> = match is_nested {
                _ if self.skips_verification => None,
                true if is_last && self.instrumentations.is_empty() => None,
                true => Some(verify::verify_alone),
                false => Some(verify::verify),
            };
            match step {
                Step::Pass(info, _, pass) => {
                    check_anchor(info.anchor, "pass", root, ir)?;
                    let report = &mut self.report;
                    instrumented(&mut self.instrumentations, info, root, ir, &mut |ir| {
                        report.run(info, &**pass, root, ir)?;
                        report.verify(check, root, ir)
                    })?;
                }
                Step::Nested(nested) => {
                    self.run_on_each(nested, &anchors_in(root, nested, ir)?, ir)?;
                    self.report.verify(check, root, ir)?;
                }
            }
        }
        Ok(())
    }

    /// Takes the warnings and remarks that passes gave so far.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.report.diagnostics)
    }

    /// The time spent in each pass, by name, and in `verify`.
    pub fn timing(&self) -> &Timing {
        &self.report.timing
    }

    /// What the passes have counted.
    pub fn statistics(&self) -> &Statistics {
        &self.report.statistics
    }
}

type Verifier = fn(&Ir, Op) -> Result;

impl Report {
    fn run(&mut self, info: &PassInfo, pass: &dyn Pass, root: Op, ir: &mut Ir) -> Result {
        let run = || pass.run(root, ir, &mut self.diagnostics);
        let outcome = self.statistics.count(info, pass, || self.timing.measure(info.name, run));
        outcome.map_err(|error| error.at(root.location(ir)))
    }

    fn verify(&mut self, check: Option<Verifier>, root: Op, ir: &Ir) -> Result {
        check.map_or(Ok(()), |check| self.timing.measure("verify", || check(ir, root)))
    }
}

fn instrumented(
    instrumentations: &mut [Instrumentation<'_>],
    info: &PassInfo,
    root: Op,
    ir: &mut Ir,
    run: RunPass<'_>,
) -> Result {
    match instrumentations {
        [] => run(ir),
        [outer, inner @ ..] => {
            outer(info, root, ir, &mut |ir| instrumented(inner, info, root, ir, run))
        }
    }
}

fn check_anchor(anchor: Option<&str>, what: &str, op: Op, ir: &Ir) -> Result {
    let name = op.name(ir);
    match anchor {
        Some(anchor) if anchor != name => {
            Err(Error::new(format!("can't run '{anchor}' {what} on '{name}' op"))
                .at(op.location(ir)))
        }
        _ => Ok(()),
    }
}

/// The ops directly inside `parent` that `pipeline` runs on.
fn anchors_in(parent: Op, pipeline: &Pipeline, ir: &Ir) -> Result<Vec<Op>> {
    let is_isolated = |op: Op| op.has_trait(ir, Traits::ISOLATED_FROM_ABOVE);
    let suits_passes = |op: Op| {
        pipeline.steps.iter().all(|step| match step {
            Step::Pass(info, ..) => info.anchor.is_none_or(|anchor| anchor == op.name(ir)),
            Step::Nested(_) => true,
        })
    };
    let children = parent.regions(ir).iter().flat_map(|region| region.ops(ir));
    let anchors: Vec<Op> = match &pipeline.anchor {
        Some(anchor) => children.filter(|op| op.name(ir) == anchor).collect(),
        None => children.filter(|&op| is_isolated(op) && suits_passes(op)).collect(),
    };
    match anchors.iter().find(|&&op| !is_isolated(op)) {
        Some(op) => Err(op.error(ir, "is not isolated from above, so no pass can run on it")),
        None => Ok(anchors),
    }
}
