//! Removes scalings by one.

use ods_runtime::pass::PassInfo;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, Patterns, require};

use crate::DynScaling;

/// `--toy-simplify`.
pub const PASS: PassInfo =
    PassInfo::new("toy-simplify", "Removes scalings by one", |_| Ok(Box::new(simplify)));

fn simplify(root: Op, ir: &mut Ir) -> Result {
    let mut patterns = Patterns::new();
    patterns.add_for_any(|op, rewriter| {
        let scaling: DynScaling = op.cast(rewriter).ok_or(NoMatch)?;
        require(scaling.known_factor(rewriter) == Some(1.0))?;
        rewriter.replace_op(op, &[op.operand(rewriter, 0)]);
        Ok(())
    });
    patterns.apply_greedily(ir, root)?;
    Ok(())
}
