//! The lowerings from one core dialect to another, which know no target.
//!
//! A new op has the location of the one that it stands for.

mod affine;
mod arith;
mod cf_to_scf;
mod copy;
mod flatten;
#[rustfmt::skip]
mod generated;
mod linalg;
mod math;
mod metadata;
mod outline;
mod scf_to_cf;
mod sequential;
mod switch;
mod unroll;

pub use affine::expand_affine_map;
pub use generated::*;
pub use metadata::Metadata;
use ods_defs::arith::{FastMathFlags, FastMathFlagsAttr};
use ods_defs::ub;
use ods_runtime::prelude::*;
#[cfg(feature = "kernel")]
pub(crate) use unroll::{MAX_LANES, extract_lanes, passes_values};

/// The values that replace an op's results; `None` if the op stays.
pub type Expansion = Result<Option<Values>>;

/// Offers each op in `root` to `expand`, with a builder before it, and replaces the op with what
/// that gives. Inner ops come first, so a body that is moved holds nothing more to expand.
///
/// # Errors
/// `expand` fails. The error is then at its op.
pub fn expand_each(
    root: Op,
    ir: &mut Ir,
    mut expand: impl FnMut(Op, &mut Builder<'_>) -> Expansion,
) -> Result {
    let ops: Vec<Op> = root.walk_post_order(ir).filter(|&op| op != root).collect();
    for op in ops {
        if let Some(results) = rewrite_at(op, ir, |builder| expand(op, builder))? {
            ir.replace_op(op, &results);
        }
    }
    Ok(())
}

/// [`expand_each`] for the ops of one kind, or with one interface.
fn expand_each_of<T: OpView>(
    root: Op,
    ir: &mut Ir,
    mut expand: impl FnMut(T, &mut Builder<'_>) -> Expansion,
) -> Result {
    expand_each(root, ir, |op, builder| op.cast(builder).map_or(Ok(None), |op| expand(op, builder)))
}

/// Calls `rewrite` with a builder that stands before `op`, and blames `op` for an error.
pub(crate) fn rewrite_at<T>(
    op: Op,
    ir: &mut Ir,
    rewrite: impl FnOnce(&mut Builder<'_>) -> Result<T>,
) -> Result<T> {
    let builder = &mut Builder::at(ir, InsertPoint::Before(op));
    rewrite(builder).map_err(|error| op.blame(builder, error))
}

/// [`Builder::inline_body`] for a region that has one block, or none and so yields nothing.
pub(crate) fn inline_region(
    builder: &mut Builder<'_>,
    region: Region,
    arguments: &[Value],
) -> Values {
    let entry = region.entry(builder);
    entry.map(|block| builder.inline_body(block, arguments)).unwrap_or_default()
}

/// Poison for each result of `op`.
pub(crate) fn poison_results(op: Op, builder: &mut Builder<'_>) -> Result<Values> {
    let types: Types = op.result_types(builder).collect();
    types.into_iter().map(|ty| ub::PoisonOp::build(ty).value(builder)).collect()
}

/// Erases the ops that were built since [`Ir::op_count`] was `count`, and that nothing needs.
pub(crate) fn erase_unused_since(count: usize, ir: &mut Ir) {
    for op in ir.ops_created_since(count).rev().collect::<Vec<_>>() {
        if op.regions(ir).is_empty() && op.is_trivially_dead(ir) {
            ir.erase(op);
        }
    }
}

/// Gives `flags` to the ops that were built since [`Ir::op_count`] was `count`, and can have any.
fn pass_on_fast_math(flags: FastMathFlags, count: usize, ir: &mut Ir) {
    if flags.is_empty() {
        return;
    }
    let (flags, new) = (*FastMathFlagsAttr::new(ir, flags), ir.ops_created_since(count));
    let new: Vec<Op> = new.filter(|op| op.info(ir).slot_named("fastmath").is_some()).collect();
    new.into_iter().for_each(|op| ir.set_attr(op, "fastmath", flags));
}
