//! Removes the unrealized casts that conversions leave, where they cancel out or are unused.

#[rustfmt::skip]
mod generated;

use ods_runtime::pass::PassInfo;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{UNREALIZED_CAST, reconcile_casts};

pub use self::generated::*;

/// `--reconcile-unrealized-casts`.
pub const PASS: PassInfo = ReconcileUnrealizedCasts::INFO;

impl Run for ReconcileUnrealizedCasts {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        run(root, ir)
    }
}

/// Reconciles all casts inside `root`. Those that are still needed stay.
pub fn run(root: Op, ir: &mut Ir) -> Result {
    let casts: Vec<Op> =
        root.walk(ir).skip(1).filter(|op| op.name(ir) == UNREALIZED_CAST).collect();
    reconcile_casts(ir, &casts);
    Ok(())
}
