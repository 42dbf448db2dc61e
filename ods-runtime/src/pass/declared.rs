//! Passes that a `.td` file declares: `ods-gen` writes the struct, and its author [`Run`].

use super::{Diagnostic, Options, Pass, Plan, Statistic};
use crate::{Ir, Op, OpView, Result};

/// The struct that `ods-gen` makes of a `Pass` or an `InterfacePass`, with a field for each option
/// and each statistic.
pub trait DeclaredPass: Default + 'static {
    /// What the pass runs on: a typed op, an interface's handle, or [`Op`].
    type Root: PassRoot;

    /// Sets the fields of the options that are given.
    #[doc(hidden)]
    fn read_options(&mut self, _options: &Options<'_>) -> Result {
        Ok(())
    }

    /// The fields that are statistics.
    #[doc(hidden)]
    fn statistics(&self) -> Vec<&Statistic> {
        Vec::new()
    }
}

/// The work of a declared pass.
#[diagnostic::on_unimplemented(
    message = "the pass `{Self}` is declared, but not written",
    note = "write `impl ods_runtime::pass::Run for {Self} {{ fn run(&self, root: Self::Root, ir: &mut Ir) -> Result {{ .. }} }}`"
)]
pub trait Run: DeclaredPass {
    /// Transforms `root`, which must stay in place. An error stops the pipeline.
    fn run(&self, root: Self::Root, ir: &mut Ir) -> Result;

    /// As [`Pass::plan`].
    fn plan(&self, _roots: &[Self::Root], _ir: &Ir) -> Option<Plan> {
        None
    }

    /// Refuses options that do not go together, before any IR is read.
    fn check_options(&self) -> Result {
        Ok(())
    }

    /// What a pipeline calls. Write it too if the pass gives warnings or remarks.
    fn run_with_diagnostics(
        &self,
        root: Self::Root,
        ir: &mut Ir,
        _diagnostics: &mut Vec<Diagnostic>,
    ) -> Result {
        self.run(root, ir)
    }
}

/// [`Op`], or a view of one.
pub trait PassRoot: Copy {
    /// `op`, if it fits.
    #[doc(hidden)]
    fn of(op: Op, ir: &Ir) -> Option<Self>;
}

impl PassRoot for Op {
    fn of(op: Op, _: &Ir) -> Option<Self> {
        Some(op)
    }
}

impl<T: OpView> PassRoot for T {
    fn of(op: Op, ir: &Ir) -> Option<Self> {
        op.cast(ir)
    }
}

/// Makes the declared pass `P` from the options that the user gave.
#[doc(hidden)]
pub fn create<P: Run>(options: &Options<'_>) -> Result<Box<dyn Pass>> {
    let mut pass = P::default();
    pass.read_options(options)?;
    pass.check_options()?;
    Ok(Box::new(Declared(pass)))
}

fn children<R: PassRoot>(parent: Op, ir: &Ir) -> Vec<R> {
    let children = parent.regions(ir).iter().flat_map(|region| region.ops(ir));
    children.filter_map(|op| R::of(op, ir)).collect()
}

fn all_as<R: PassRoot>(ops: &[Op], ir: &Ir) -> Option<Vec<R>> {
    ops.iter().map(|&op| R::of(op, ir)).collect()
}

struct Declared<P>(P);

impl<P: Run> Pass for Declared<P> {
    fn run(&self, root: Op, ir: &mut Ir, diagnostics: &mut Vec<Diagnostic>) -> Result {
        if let Some(root) = P::Root::of(root, ir) {
            return self.0.run_with_diagnostics(root, ir, diagnostics);
        }
        // Only a pass on an interface gets here: as a flag, it is given the module.
        for root in children::<P::Root>(root, ir) {
            self.0.run_with_diagnostics(root, ir, diagnostics)?;
        }
        Ok(())
    }

    fn plan(&self, roots: &[Op], ir: &Ir) -> Option<Plan> {
        self.0.plan(&all_as::<P::Root>(roots, ir)?, ir)
    }

    fn statistics(&self) -> Vec<&Statistic> {
        self.0.statistics()
    }
}
