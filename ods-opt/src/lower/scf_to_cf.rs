//! `--convert-scf-to-cf`.
//!
//! A block is cut from its end, and a region gets its blocks back in their final order. So no op
//! or block moves twice.

use ods_defs::arith::{self, Arithmetic, CmpIPredicate};
use ods_defs::{cf, scf};
use ods_runtime::{DenseElementsAttr, VectorType, prelude::*};

use super::{ConvertScfToCf, expand_each, rewrite_at, sequential};

impl Run for ConvertScfToCf {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        expand_each(root, ir, |op: Op, builder| match (op.cast(builder), op.cast(builder)) {
            (Some(op), _) => sequential::forall(op, builder),
            (_, Some(op)) => sequential::parallel(op, builder),
            _ => Ok(None),
        })?;
        let holders = root.walk(ir).filter(|&op| op == root || !is_structured(op, ir));
        let regions: Vec<Region> = holders.flat_map(|op| op.regions(ir)).copied().collect();
        regions.into_iter().try_for_each(|region| lower_region(region, ir))
    }
}

fn is_structured(op: Op, ir: &Ir) -> bool {
    op.is::<scf::IfOp>(ir)
        || op.is::<scf::ForOp>(ir)
        || op.is::<scf::WhileOp>(ir)
        || op.is::<scf::IndexSwitchOp>(ir)
        || op.is::<scf::ExecuteRegionOp>(ir)
}

fn lower_region(region: Region, ir: &mut Ir) -> Result {
    let Some(first) = region.ops(ir).find(|&op| is_structured(op, ir)) else {
        return Ok(());
    };
    if let Some(holder) = region.parent_op(ir).filter(|op| op.has_trait(ir, Traits::SINGLE_BLOCK)) {
        let problem = format!("cannot become branches in the one block of '{}'", holder.name(ir));
        return Err(first.error(ir, problem).note(holder.location(ir), "lower this op first"));
    }
    let mut pending = take_blocks(region, ir);
    pending.reverse();
    while let Some(block) = pending.pop() {
        ir.append_block(region, block);
        let mut cursor = block.last_op(ir);
        while let Some(op) = cursor {
            cursor = op.previous_op(ir);
            if is_structured(op, ir) {
                pending.extend(lower(op, ir)?.into_iter().rev());
            }
        }
    }
    Ok(())
}

/// The blocks of `region`, which are then in none.
fn take_blocks(region: Region, ir: &mut Ir) -> Vec<Block> {
    let blocks = region.blocks(ir).to_vec();
    blocks.iter().rev().for_each(|&block| ir.detach_block(block));
    blocks
}

/// Ends the block of `op` with a branch in its place, and gives the blocks that follow.
fn lower(op: Op, ir: &mut Ir) -> Result<Vec<Block>> {
    let after = ir.create_block();
    while let Some(next) = op.next_op(ir) {
        ir.insert(next, InsertPoint::End(after));
    }
    let (mut blocks, results) = rewrite_at(op, ir, |builder| {
        if let Some(op) = op.cast(builder) {
            counting_loop(op, after, builder)
        } else if let Some(op) = op.cast(builder) {
            while_loop(op, after, builder)
        } else {
            choice(op, after, builder)
        }
    })?;
    ir.replace_op(op, &results);
    blocks.push(after);
    Ok(blocks)
}

/// Erases the terminator of `block`, moves to its place, and gives its operands.
fn reopen(block: Block, builder: &mut Builder<'_>) -> Values {
    let end = block.last_op(builder).expect("a verified block has a terminator");
    let operands = Values::from(end.operands(builder));
    builder.move_to(InsertPoint::End(block));
    builder.erase(end);
    operands
}

/// Lowers an op that runs one of its regions once.
fn choice(op: Op, after: Block, builder: &mut Builder<'_>) -> Result<(Vec<Block>, Values)> {
    let regions = op.regions(builder).to_vec();
    let entries: Vec<Block> =
        regions.iter().map(|region| region.entry(builder).unwrap_or(after)).collect();
    if let Some(op) = op.cast::<scf::IfOp>(builder) {
        cf::CondBranchOp::build(op.condition(builder), &[], &[], entries[0], entries[1])
            .insert(builder)?;
    } else if let Some(op) = op.cast(builder) {
        switch(op, &entries, builder)?;
    } else {
        cf::BranchOp::build(&[], entries[0]).insert(builder)?;
    }
    let mut regions = regions;
    if op.is::<scf::IndexSwitchOp>(builder) {
        regions.rotate_left(1);
    }
    let blocks: Vec<Block> =
        regions.into_iter().flat_map(|region| take_blocks(region, builder)).collect();
    for &block in &blocks {
        if block.last_op(builder).is_some_and(|end| end.is::<scf::YieldOp>(builder)) {
            cf::BranchOp::build(&reopen(block, builder), after).insert(builder)?;
        }
    }
    let (types, location) = (Types::from_iter(op.result_types(builder)), builder.location());
    Ok((blocks, types.into_iter().map(|ty| builder.add_argument(after, ty, location)).collect()))
}

/// The first of `entries` is the default's.
fn switch(op: scf::IndexSwitchOp, entries: &[Block], builder: &mut Builder<'_>) -> Result {
    let (selector, cases) = (op.arg(builder), op.cases(builder).to_vec());
    let flag = builder.convert::<arith::IndexCastOp>(selector, Type::I64)?;
    let none = vec![&[][..]; cases.len()];
    let switch =
        cf::SwitchOp::build(flag, &[], &none, entries[0], &entries[1..]).insert(builder)?;
    if !cases.is_empty() {
        let ty = *VectorType::new(builder, &[cases.len() as i64], Type::I64);
        let values: Vec<Attr> =
            cases.iter().map(|&case| Attr::int(builder, Type::I64, case)).collect();
        let list = DenseElementsAttr::new(builder, ty, &values)?;
        builder.set_attr(*switch, "case_values", *list);
    }
    Ok(())
}

fn counting_loop(
    op: scf::ForOp,
    after: Block,
    builder: &mut Builder<'_>,
) -> Result<(Vec<Block>, Values)> {
    let (header, body) = (take_blocks(op.region(builder), builder)[0], builder.create_block());
    while let Some(inner) = header.first_op(builder) {
        builder.insert(inner, InsertPoint::End(body));
    }
    let initial = [&[op.lower_bound(builder)], op.init_args(builder)].concat();
    cf::BranchOp::build(&initial, header).insert(builder)?;

    builder.move_to(InsertPoint::End(header));
    let (counter, end) = (header.argument(builder, 0), op.upper_bound(builder));
    let below = if op.unsigned_cmp(builder) { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let goes_on = builder.compare(below, counter, end)?;
    cf::CondBranchOp::build(goes_on, &[], &[], body, after).insert(builder)?;

    let (mut next, step) = (reopen(body, builder), op.step(builder));
    next.insert(0, builder.apply::<arith::AddIOp>(&[counter, step])?);
    if crate::bounds::may_wrap(op, 64, builder) {
        let left = builder.apply::<arith::SubIOp>(&[end, counter])?;
        let has_room = builder.compare(CmpIPredicate::Ugt, left, step)?;
        next[0] = builder.select(has_room, next[0], end)?;
    }
    cf::BranchOp::build(&next, header).insert(builder)?;
    Ok((vec![header, body], header.arguments(builder)[1..].into()))
}

fn while_loop(
    op: scf::WhileOp,
    after: Block,
    builder: &mut Builder<'_>,
) -> Result<(Vec<Block>, Values)> {
    let (header, body) =
        (op.before(builder).blocks(builder)[0], op.after(builder).blocks(builder)[0]);
    let only_passes_on = body.first_op(builder) == body.last_op(builder)
        && body
            .last_op(builder)
            .is_some_and(|end| end.operands(builder) == body.arguments(builder));
    cf::BranchOp::build(&Values::from(op.inits(builder)), header).insert(builder)?;
    let mut blocks = take_blocks(op.before(builder), builder);
    let operands = reopen(header, builder);
    let target = if only_passes_on { header } else { body };
    cf::CondBranchOp::build(operands[0], &operands[1..], &[], target, after).insert(builder)?;
    if !only_passes_on {
        blocks.extend(take_blocks(op.after(builder), builder));
        cf::BranchOp::build(&reopen(body, builder), header).insert(builder)?;
    }
    Ok((blocks, operands[1..].into()))
}
