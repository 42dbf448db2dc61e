//! Checks the shape of control flow: terminators, successors and entry blocks.

use crate::{Block, Error, Ir, Op, Region, Result, Traits, ensure};

/// Checks that `op` branches only from the end of its block, and only within its region.
pub(super) fn check_successors(op: Op, ir: &Ir) -> Result {
    for successor in op.successors(ir) {
        ensure!(successor.is_live(ir), "branches to a block that was erased");
        ensure!(op.next_op(ir).is_none(), "with block successors must terminate its parent block");
        ensure!(
            op.parent_block(ir).is_none() || successor.parent_region(ir) == op.parent_region(ir),
            "branching to block of a different region"
        );
        if let Some(parent) = successor.parent_op(ir).filter(|_| successor.is_entry(ir)) {
            return Err(Error::new("entry block of region may not have predecessors")
                .at(parent.location(ir)));
        }
    }
    Ok(())
}

/// Checks the blocks of one of `op`'s regions.
pub(super) fn check_region(op: Op, region: Region, ir: &Ir) -> Result {
    let blocks = region.blocks(ir);
    ensure!(
        blocks.len() <= 1 || !op.has_trait(ir, Traits::GRAPH_REGIONS),
        "expects graph region #{} to have 0 or 1 blocks",
        region.position(ir)
    );
    if blocks.len() == 1 && op.might_have_trait(ir, Traits::NO_TERMINATOR) {
        return Ok(());
    }
    blocks.iter().try_for_each(|&block| check_terminated(op, block, ir))
}

fn check_terminated(op: Op, block: Block, ir: &Ir) -> Result {
    match block.last_op(ir) {
        None => Err(Error::new("empty block: expect at least a terminator").at(op.location(ir))),
        Some(last) if last.might_have_trait(ir, Traits::TERMINATOR) => Ok(()),
        Some(last) => Err(Error::new(format!("block with no terminator, has '{}'", last.name(ir)))
            .at(last.location(ir))),
    }
}

/// Checks that the regions of an op with an implicit terminator end in it.
pub(super) fn check_implicit_terminators(op: Op, ir: &Ir) -> Result {
    let Some(expected) = op.info(ir).implicit_terminator else {
        return Ok(());
    };
    let terminators = op.regions(ir).iter().filter_map(|region| region.entry(ir)?.last_op(ir));
    for found in terminators.map(|terminator| terminator.name(ir)) {
        ensure!(found == expected, "expects regions to end with '{expected}', found '{found}'");
    }
    Ok(())
}
