//! Decides which operands are used in place, and copies the others.

use ods_runtime::prelude::*;

use super::Options;

/// What the analysis has found so far. The default knows nothing, and assumes the worst.
#[derive(Default)]
pub struct Facts {}

/// Inserts `bufferization.alloc_tensor` ops, so that every op in `root` may work in place.
///
/// With [`Options::test_analysis_only`], it marks the ops with its decisions instead.
pub fn insert_copies(root: Op, ir: &mut Ir, _: &Options) -> Result {
    Err(root.error(ir, "cannot be analyzed"))
}
