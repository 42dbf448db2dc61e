//! Ends a conversion: redirects uses, erases what was replaced, and settles the casts.

use rustc_hash::FxHashSet;

use super::TypeConverter;
use super::bridges::{Bridges, Side};
use crate::interfaces::DynBranchOpInterface;
use crate::ir::deferred::{Deferred, Step};
use crate::rewrite::reconcile_casts;
use crate::{Block, Builder, Error, InsertPoint, Ir, Op, Result, Types, Value, Values};

pub(super) fn run(
    ir: &mut Ir,
    mut deferred: Deferred,
    mut bridges: Bridges,
    converter: &dyn TypeConverter,
) -> Result {
    let (mut values, mut ops, mut blocks, mut arguments) = (vec![], vec![], vec![], vec![]);
    for step in deferred.take_steps() {
        match step {
            Step::Replace(value, _) => values.push(value),
            Step::Erase(op) => ops.push(op),
            Step::EraseBlock(block) => blocks.push(block),
            Step::EraseArgument(argument) => arguments.push(argument),
        }
    }
    drop_uses_by(ir, &ops, &blocks);
    for value in values {
        if value.is_live(ir) && value.has_uses(ir) {
            let (input, location) = (deferred.replacement(value), value.location(ir));
            let replacement = bridges.cast(input, &[value.ty(ir)], Side::Source, location, ir)?;
            ir.replace_all_uses(value, replacement[0]);
        }
    }
    let mut retyped: Vec<Block> =
        arguments.iter().filter_map(|argument| argument.parent_block(ir)).collect();
    erase_all(ir, &ops, &blocks, &arguments)?;
    retyped.retain(|block| block.is_live(ir));
    let mut seen = FxHashSet::default();
    for block in retyped {
        if let Some(region) = block.parent_region(ir).filter(|&region| seen.insert(region)) {
            for index in 0..region.blocks(ir).len() {
                cast_branch_operands(region.blocks(ir)[index], &mut bridges, converter, ir)?;
            }
        }
    }
    for cast in reconcile_casts(ir, &bridges.live_casts(ir)) {
        materialize(cast, bridges.side(cast), converter, ir);
    }
    Ok(())
}

/// A branch that was not converted may lead to a block that was.
fn cast_branch_operands(
    block: Block,
    bridges: &mut Bridges,
    converter: &dyn TypeConverter,
    ir: &mut Ir,
) -> Result {
    let Some(branch) = block.last_op(ir).and_then(|op| op.cast::<DynBranchOpInterface>(ir)) else {
        return Ok(());
    };
    let mut lists = branch.operand_lists(ir);
    for index in 0..branch.successors(ir).len() {
        let expected: Types = branch.successor(ir, index).argument_types(ir).collect();
        let positions = branch.successor_operands(ir, index);
        let (is_one_to_one, mut rest) = (positions.len() == expected.len(), &expected[..]);
        for position in positions {
            let operand = branch.operand(ir, position);
            let parts = (!is_one_to_one).then(|| converter.expand(operand.ty(ir), ir)).flatten();
            if let Some(types) = rest.split_off(..parts.map_or(1, |parts| parts.len())) {
                let location = operand.location(ir);
                lists[position] = bridges.cast(operand, types, Side::Target, location, ir)?;
            }
        }
    }
    if lists != branch.operand_lists(ir) {
        ir.expand_operands(*branch, &lists);
    }
    Ok(())
}

/// Lets the converter build something in place of a cast that is still needed.
fn materialize(cast: Op, side: Option<Side>, converter: &dyn TypeConverter, ir: &mut Ir) {
    let (inputs, types): (Values, Types) =
        (cast.operands(ir).into(), cast.result_types(ir).collect());
    let builder = &mut Builder::at(ir, InsertPoint::Before(cast));
    let one = |value: Value| Values::from_slice(&[value]);
    let built = match (&inputs[..], &types[..]) {
        (&[input], &[ty]) if side == Some(Side::Source) => {
            converter.materialize_source(builder, input, ty).map(one)
        }
        (&[input], &[ty]) => converter.materialize_target(builder, input, ty).map(one),
        (&[input], _) => converter.split(builder, input, &types),
        _ => converter.join(builder, &inputs, types[0]).map(one),
    };
    if let Some(values) = built {
        builder.replace_op(cast, &values);
    }
}

/// Empties the ops and blocks that go, so that only uses which need a replacement are left.
fn drop_uses_by(ir: &mut Ir, ops: &[Op], blocks: &[Block]) {
    for &op in ops {
        if op.is_live(ir) {
            ir.set_operands(op, &[]);
            (0..op.regions(ir).len()).for_each(|index| ir.clear_region(op.region(ir, index)));
        }
    }
    for &block in blocks {
        while block.is_live(ir)
            && let Some(op) = block.last_op(ir)
        {
            ir.erase(op);
        }
    }
}

fn erase_all(ir: &mut Ir, ops: &[Op], blocks: &[Block], arguments: &[Value]) -> Result {
    check_unused(arguments, ir)?;
    arguments.iter().for_each(|&argument| ir.free_value(argument));
    for &op in ops {
        if op.is_live(ir) {
            check_unused(op.results(ir), ir)?;
            ir.erase(op);
        }
    }
    for &block in blocks {
        if block.is_live(ir) {
            check_unused(block.arguments(ir), ir)?;
            ir.erase_block(block);
        }
    }
    Ok(())
}

fn check_unused(values: &[Value], ir: &Ir) -> Result {
    match values.iter().find_map(|&value| Some((value, value.users(ir).next()?))) {
        Some((value, user)) => {
            Err(Error::new("a conversion pattern erased this value, but it is still used")
                .at(value.location(ir))
                .note(user.location(ir), "see the user here"))
        }
        None => Ok(()),
    }
}
