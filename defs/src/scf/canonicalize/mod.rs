//! The canonicalizations of `scf`.

mod conditionals;
mod for_loop;
mod parallel;
mod while_loop;

use super::*;
use crate::cf::BranchOp;
use crate::shared::region_flow::simplify_inputs;
use crate::shared::rewrite::*;

impl Canonicalize for ScfDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        patterns.add(inline_region).add(inline_blocks);
        conditionals::add_patterns(patterns);
        for_loop::add_patterns(patterns);
        let carriers =
            [ExecuteRegionOp::INFO, ForOp::INFO, IfOp::INFO, IndexSwitchOp::INFO, WhileOp::INFO];
        add_for_each(patterns, &carriers, simplify_inputs);
        while_loop::add_patterns(patterns);
        parallel::add_patterns(patterns);
    }
}

fn inline_region(op: ExecuteRegionOp, ir: &mut Builder<'_>) -> Rewrite {
    let (block, end) = body_and_end(op.region(ir), ir)?;
    require(!op.no_inline(ir) && op.region(ir).blocks(ir).len() == 1 && end.is::<YieldOp>(ir))?;
    replace_with_body(ir, op, block, &[])
}

/// Splices in the blocks of `op`, and those of its likes further down. The last comes first, so that
/// each op moves to another block only once.
fn inline_blocks(op: ExecuteRegionOp, ir: &mut Builder<'_>) -> Rewrite {
    let is_wanted = |op: &ExecuteRegionOp| !op.no_inline(ir) && op.region(ir).blocks(ir).len() > 1;
    let parent = op.parent_op(ir).ok_or(NoMatch)?;
    let is_function = parent.is::<ods_runtime::interfaces::DynFunctionOpInterface>(ir);
    require(is_wanted(&op) && (is_function || parent.is::<ExecuteRegionOp>(ir)))?;
    let (head, outer) = op.parent_block(ir).zip(op.parent_region(ir)).ok_or(NoMatch)?;
    let following = std::iter::successors(Some(*op), |op| op.next_op(ir));
    let ops: Vec<ExecuteRegionOp> =
        following.filter_map(|op| op.cast(ir)).filter(is_wanted).collect();
    let mut tails = Vec::new();
    for &op in ops.iter().rev() {
        let (tail, blocks) = (ir.create_block(), op.region(ir).blocks(ir).to_vec());
        ir.move_ops_from(*op, tail);
        BranchOp::build(&[], blocks[0]).insert(&mut ir.nested(InsertPoint::End(head)))?;
        for end in blocks
            .iter()
            .filter_map(|block| block.last_op(ir)?.cast::<YieldOp>(ir))
            .collect::<Vec<_>>()
        {
            BranchOp::build(end.operands(ir), tail)
                .insert(&mut ir.nested(InsertPoint::Before(*end)))?;
            ir.erase(end);
        }
        tails.push(tail);
    }
    let spliced = ir.create_region();
    for (op, tail) in ops.into_iter().zip(tails.into_iter().rev()) {
        let (types, location): (Types, _) = (op.result_types(ir).collect(), op.location(ir));
        let results: Values = types.iter().map(|&ty| ir.add_argument(tail, ty, location)).collect();
        ir.move_blocks(op.region(ir), spliced);
        ir.append_block(spliced, tail);
        ir.replace_op(op, &results);
    }
    let position = head.position(ir) + 1;
    ir.insert_blocks(spliced, outer, position);
    Ok(())
}
