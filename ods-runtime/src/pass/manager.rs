//! Runs a pipeline, and verifies what each pass leaves.

use super::pipeline::Step;
use super::{Diagnostic, PassInfo, Pipeline, Timing};
use crate::{Error, Ir, Op, Result, Traits, verify};

type Observer<'a> = Box<dyn FnMut(&PassInfo, Op, &Ir) + 'a>;

/// Runs pipelines, and collects the diagnostics and times of their passes.
#[derive(Default)]
pub struct PassManager<'a> {
    skips_verification: bool,
    observer: Option<Observer<'a>>,
    diagnostics: Vec<Diagnostic>,
    timing: Timing,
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

    /// Calls `observer` after each pass that succeeds, with the op that it ran on.
    #[must_use]
    pub fn after_each(mut self, observer: impl FnMut(&PassInfo, Op, &Ir) + 'a) -> Self {
        self.observer = Some(Box::new(observer));
        self
    }

    /// Runs `pipeline` on `root`, which must verify.
    ///
    /// # Errors
    /// The pipeline is for another op, a pass fails, or a pass leaves invalid IR.
    pub fn run(&mut self, pipeline: &Pipeline, root: Op, ir: &mut Ir) -> Result {
        self.run_steps(pipeline, root, ir, false)
    }

    /// If the pipeline `is_nested`, its last result is verified with the op around `root`.
    fn run_steps(&mut self, pipeline: &Pipeline, root: Op, ir: &mut Ir, is_nested: bool) -> Result {
        check_anchor(pipeline.anchor.as_deref(), "pass manager", root, ir)?;
        for (count, step) in (1..).zip(&pipeline.steps) {
            match step {
                Step::Pass(info, pass) => {
                    check_anchor(info.anchor, "pass", root, ir)?;
                    let outcome = self
                        .timing
                        .measure(info.name, || pass.run(root, ir, &mut self.diagnostics));
                    outcome.map_err(|error| error.at(root.location(ir)))?;
                }
                Step::Nested(nested) => {
                    for op in anchors_in(root, nested, ir)? {
                        self.run_steps(nested, op, ir, true)?;
                    }
                }
            }
            let can_wait = is_nested && count == pipeline.steps.len() && self.observer.is_none();
            if !can_wait && !self.skips_verification {
                self.timing.measure("verify", || verify(ir, root))?;
            }
            if let (Step::Pass(info, _), Some(observer)) = (step, &mut self.observer) {
                observer(info, root, ir);
            }
        }
        Ok(())
    }

    /// Takes the warnings and remarks that passes gave so far.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.diagnostics)
    }

    /// The time spent in each pass, by name, and in `verify`.
    pub fn timing(&self) -> &Timing {
        &self.timing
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
            Step::Pass(info, _) => info.anchor.is_none_or(|anchor| anchor == op.name(ir)),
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
