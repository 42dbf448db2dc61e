//! Moves ops out of loops. Only pure ops move, so a loop that never runs does no harm.

use super::LoopInvariantCodeMotion;
use crate::Dominance;
use crate::interfaces::DynLoopLikeOpInterface;
use crate::prelude::*;

impl Run for LoopInvariantCodeMotion {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let inner = root.walk_post_order(ir).filter(|&op| op != root && !op.regions(ir).is_empty());
        let loops: Vec<DynLoopLikeOpInterface> = inner.filter_map(|op| op.cast(ir)).collect();
        loops.into_iter().for_each(|one| self.num_hoisted.add(hoist_invariants(one, ir)));
        Ok(())
    }
}

/// Moves the pure ops that use nothing from inside `loop_op` to just before it, and tells how many.
pub fn hoist_invariants(loop_op: DynLoopLikeOpInterface, ir: &mut Ir) -> usize {
    if loop_op.has_trait(ir, Traits::ISOLATED_FROM_ABOVE) {
        return 0;
    }
    let mut count = 0;
    for index in 0..loop_op.regions(ir).len() {
        let region = loop_op.region(ir, index);
        // Definitions come before their uses in this order, so one pass finds whole chains.
        for (block, _) in Dominance::new().preorder(ir, region) {
            let mut next = block.first_op(ir);
            while let Some(op) = next {
                next = op.next_op(ir);
                if can_leave(op, region, ir) {
                    ir.insert(op, InsertPoint::Before(*loop_op));
                    count += 1;
                }
            }
        }
    }
    count
}

fn can_leave(op: Op, region: Region, ir: &Ir) -> bool {
    let is_invariant = |operand: &Value| operand.parent_region(ir) != Some(region);
    !op.might_have_trait(ir, Traits::TERMINATOR)
        && op.info(ir).parents.is_empty()
        && op.walk(ir).all(|inner| inner.operands(ir).iter().all(is_invariant))
        && op.is_pure(ir)
}
