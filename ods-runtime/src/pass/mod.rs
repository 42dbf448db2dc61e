//! Passes, and pipelines that run them on an op and on the ops nested in it.
//!
//! Unless verification is switched off, every pass starts from IR that verifies.

mod copies;
mod declared;
mod manager;
mod options;
mod pipeline;
mod pipeline_text;
mod report;
mod statistic;
mod threads;
mod timing;

pub use declared::{DeclaredPass, PassRoot, Run, create};
pub use manager::{PassManager, RunPass};
pub use options::Options;
#[cfg(feature = "driver")]
pub(crate) use options::switch_value;
pub use pipeline::Pipeline;
pub use report::Statistics;
pub use statistic::Statistic;
pub use timing::Timing;

use crate::{Error, Ir, Op, Result};

/// A transformation of one op and all that it holds.
///
/// Any `Fn(Op, &mut Ir) -> Result` is a pass. Implement the trait to give warnings or remarks too.
pub trait Pass {
    /// Transforms `root`, which must stay in place. An error stops the pipeline.
    fn run(&self, root: Op, ir: &mut Ir, diagnostics: &mut Vec<Diagnostic>) -> Result;

    /// For a pass that can decide all by reading: what `run` would do to `roots`, to be done later.
    /// Threads then need no copies of their ops, which would cost more than a light pass does.
    fn plan(&self, _roots: &[Op], _ir: &Ir) -> Option<Plan> {
        None
    }

    /// The counters of the pass.
    fn statistics(&self) -> Vec<&Statistic> {
        Vec::new()
    }
}

impl<F: Fn(Op, &mut Ir) -> Result> Pass for F {
    fn run(&self, root: Op, ir: &mut Ir, _: &mut Vec<Diagnostic>) -> Result {
        self(root, ir)
    }
}

/// The changes that a pass has decided on.
pub type Plan = Box<dyn FnOnce(&mut Ir) + Send>;

/// Makes a pass from the options that the user gave.
pub type CreatePass = fn(&Options) -> Result<Box<dyn Pass>>;

/// Appends passes to a pipeline, by the options that the user gave.
pub type FillPipeline = fn(&Options, &mut Pipeline) -> Result;

/// What command lines and pipelines know of a pass.
///
/// ```
/// use ods_runtime::pass::PassInfo;
/// use ods_runtime::{Ir, Op};
///
/// const REPORT: PassInfo = PassInfo::new("report", "Prints each function", |options| {
///     let title: String = options.get("title")?.unwrap_or_default();
///     Ok(Box::new(move |function: Op, ir: &mut Ir| {
///         eprintln!("{title}\n{}", function.display(ir));
///         Ok(())
///     }))
/// })
/// .on("func.func")
/// .with_options(&[("title", "A line to print first")]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PassInfo {
    /// The name in pipelines, and after the dashes of a flag.
    pub name: &'static str,
    /// One line for `--help`.
    pub summary: &'static str,
    /// The only op that the pass runs on, if there is one.
    pub anchor: Option<&'static str>,
    /// The name and summary of each option.
    pub options: &'static [(&'static str, &'static str)],
    body: Body,
    is_parallel: bool,
}

#[derive(Clone, Copy, Debug)]
enum Body {
    Pass(CreatePass),
    Pipeline(FillPipeline),
}

impl PassInfo {
    /// Describes a pass that runs on any op and takes no options.
    pub const fn new(name: &'static str, summary: &'static str, create: CreatePass) -> Self {
        Self::with_body(name, summary, Body::Pass(create))
    }

    /// Describes a name that stands for a list of passes.
    pub const fn pipeline(name: &'static str, summary: &'static str, fill: FillPipeline) -> Self {
        Self::with_body(name, summary, Body::Pipeline(fill))
    }

    const fn with_body(name: &'static str, summary: &'static str, body: Body) -> Self {
        Self { name, summary, anchor: None, options: &[], body, is_parallel: false }
    }

    /// Lets the pass run on several ops at once, as every declared pass does. Each thread makes a
    /// pass of its own, and an op may be done twice, so the pass must keep nothing from one op to
    /// the next and have no effect but on the IR, its diagnostics and its statistics.
    pub const fn in_parallel(mut self) -> Self {
        self.is_parallel = true;
        self
    }

    /// Restricts the pass to ops of this name.
    pub const fn on(mut self, op_name: &'static str) -> Self {
        self.anchor = Some(op_name);
        self
    }

    /// Declares the name and summary of each option. All others are refused.
    pub const fn with_options(mut self, options: &'static [(&'static str, &'static str)]) -> Self {
        self.options = options;
        self
    }
}

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The work failed.
    Error,
    /// The work went on, but the user should look.
    Warning,
    /// More about the diagnostic before it.
    Note,
    /// Information that the user asked for.
    Remark,
}

impl Severity {
    /// Every severity.
    pub const ALL: [Self; 4] = [Self::Error, Self::Warning, Self::Note, Self::Remark];

    /// The word that introduces a message of this severity.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
            Self::Remark => "remark",
        }
    }
}

/// A message to the user.
#[derive(Debug)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// Its text, location and notes.
    pub content: Error,
}

impl Diagnostic {
    /// A warning.
    pub fn warning(content: Error) -> Self {
        Self { severity: Severity::Warning, content }
    }

    /// A remark.
    pub fn remark(content: Error) -> Self {
        Self { severity: Severity::Remark, content }
    }
}

impl From<Error> for Diagnostic {
    fn from(content: Error) -> Self {
        Self { severity: Severity::Error, content }
    }
}
