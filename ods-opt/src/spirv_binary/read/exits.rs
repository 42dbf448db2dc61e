//! Lets all that leaves a construct leave through its last block, as the dialect demands.
//!
//! A value that is used later becomes a result. A `break` or a `continue` goes to the last block
//! too, with a flag that is a result, and on from there by a branch after the construct.

use ods_defs::spirv::{BranchConditionalOp, BranchOp, ConstantOp, SwitchOp, UndefOp};
use ods_runtime::Dominance;
use ods_runtime::interfaces::DynBranchOpInterface;
use ods_runtime::prelude::*;
use rustc_hash::FxHashSet;

use super::structure::{Blocks, defined_in};
use super::{PARTS_PER_OP, Reader};

/// A successor, and the values for its arguments.
pub(super) type Edge = (Block, Values);

/// Gives a branch its operands and successors. `choice` is its condition or its selector.
pub(super) fn set_edges(state: &mut OpState, choice: Option<Value>, edges: &[Edge], ctx: &Context) {
    state.operands.clear();
    state.successors = edges.iter().map(|edge| edge.0).collect();
    if let Some(choice) = choice {
        state.add_operand_group(&[choice]);
    }
    let is_switch = state.info() == SwitchOp::INFO;
    let (single, cases) = edges.split_at(if is_switch { 1 } else { edges.len() });
    for (_, values) in single {
        state.add_operand_group(values);
    }
    if is_switch {
        state.add_operand_subgroups(ctx, &cases.iter().map(|edge| &edge.1).collect::<Vec<_>>());
    }
}

impl Reader<'_> {
    /// Lets all branches out of `region` go to its last block, which has the arguments of `merge`.
    /// Returns the other blocks that they went to. For each, the last block gets a flag and that
    /// block's arguments.
    pub(super) fn end_all_paths(&mut self, region: Region, merge: Block) -> Result<Vec<Block>> {
        let (blocks, end) = blocks_and_end(region, self.ir);
        let mut seen = FxHashSet::default();
        let successors = blocks.iter().flat_map(|block| block.successors(self.ir)).copied();
        let exits: Vec<_> = successors
            .filter(|&block| {
                block != merge && block.parent_region(self.ir) != Some(region) && seen.insert(block)
            })
            .collect();
        if exits.is_empty() {
            blocks.iter().for_each(|&block| self.retarget(block, merge, end));
            return Ok(exits);
        }
        let location = self.location();
        for exit in &exits {
            for ty in [Type::I1].into_iter().chain(exit.argument_types(self.ir)).collect::<Types>()
            {
                self.ir.add_argument(end, ty, location);
            }
        }
        for block in blocks {
            self.change_edges(
                block,
                |target| target == merge || seen.contains(&target),
                |reader, point, (target, values)| {
                    reader.spend(end.arguments(reader.ir).len() * PARTS_PER_OP)?;
                    let builder = &mut Builder::at(reader.ir, point);
                    builder.use_location(location);
                    let mut passed = Values::new();
                    for &way in [&merge].into_iter().chain(&exits) {
                        if way != merge {
                            passed.push(
                                ConstantOp::build(Type::I1, Attr::bool(way == *target))
                                    .value(builder)?,
                            );
                        }
                        for index in 0..way.arguments(builder).len() {
                            let ty = way.argument(builder, index).ty(builder);
                            passed.push(if way == *target {
                                values[index]
                            } else {
                                UndefOp::build(ty).value(builder)?
                            });
                        }
                    }
                    (*target, *values) = (end, passed);
                    Ok(())
                },
            )?;
        }
        Ok(exits)
    }

    /// Goes from the current block to the exit whose flag is among `results`, or else to `merge`.
    pub(super) fn resume_exits(
        &mut self,
        exits: &[Block],
        mut results: &[Value],
        (merge, merged): Edge,
    ) -> Result {
        for (index, &exit) in exits.iter().enumerate() {
            let (own, others) = results.split_at(1 + exit.arguments(self.ir).len());
            if index + 1 == exits.len() {
                return BranchConditionalOp::build(own[0], &own[1..], &merged, exit, merge)
                    .insert(&mut self.builder())
                    .map(drop);
            }
            let next = self.ir.create_block();
            BranchConditionalOp::build(own[0], &own[1..], &[], exit, next)
                .insert(&mut self.builder())?;
            (self.block, results) = (next, others);
        }
        self.jump(merge, &merged)
    }

    /// The values of `region` that are used outside it, and what stands for each in its last block.
    /// They differ where exits have added paths to that block on which a value is not defined.
    pub(super) fn escaping_values(
        &mut self,
        region: Region,
        has_exits: bool,
    ) -> Result<(Vec<Value>, Vec<Value>)> {
        let ((blocks, end), ir) = (blocks_and_end(region, self.ir), &*self.ir);
        let mut escaping = Vec::new();
        for &block in &blocks {
            let is_outside =
                |user: Op| user.parent_block(ir) != Some(block) && !region.contains(ir, user);
            escaping.extend(
                defined_in(block, ir)
                    .filter(|value| value.users(ir).any(is_outside))
                    .map(|value| (value, block)),
            );
        }
        if !has_exits {
            let values: Vec<_> = escaping.into_iter().map(|(value, _)| value).collect();
            return Ok((values.clone(), values));
        }
        let (mut dominance, location) = (Dominance::new(), self.location());
        let (mut given, mut partial) = (Vec::new(), Vec::new());
        for &(value, home) in &escaping {
            if !dominance.dominates(self.ir, home, end) {
                partial.push((value, home));
                given.push(self.ir.add_argument(end, value.ty(self.ir), location));
            } else {
                given.push(value);
            }
        }
        for &block in blocks.iter().filter(|_| !partial.is_empty()) {
            self.change_edges(
                block,
                |target| target == end,
                |reader, point, (_, values)| {
                    reader.spend(partial.len() * PARTS_PER_OP)?;
                    for &(value, home) in &partial {
                        values.push(if dominance.dominates(reader.ir, home, block) {
                            value
                        } else {
                            let undefined = UndefOp::build(value.ty(reader.ir)).location(location);
                            undefined.value(&mut Builder::at(reader.ir, point))?
                        });
                    }
                    Ok(())
                },
            )?;
        }
        Ok((escaping.into_iter().map(|(value, _)| value).collect(), given))
    }

    /// Replaces the branch of `block` with one whose `wanted` edges are changed. `change` may add
    /// ops at the point that it is given.
    fn change_edges(
        &mut self,
        block: Block,
        wanted: impl Fn(Block) -> bool,
        mut change: impl FnMut(&mut Self, InsertPoint, &mut Edge) -> Result,
    ) -> Result {
        let branch = block.last_op(self.ir).and_then(|op| op.cast::<DynBranchOpInterface>(self.ir));
        let Some(branch) =
            branch.filter(|branch| branch.successors(self.ir).iter().any(|&target| wanted(target)))
        else {
            return Ok(());
        };
        let mut edges = Vec::new();
        for index in 0..branch.successors(self.ir).len() {
            let mut edge =
                (branch.successor(self.ir, index), branch.successor_values(self.ir, index).into());
            if wanted(edge.0) {
                change(self, InsertPoint::Before(*branch), &mut edge)?;
            }
            edges.push(edge);
        }
        let choice = (!branch.is::<BranchOp>(self.ir)).then(|| branch.operand(self.ir, 0));
        let mut state = OpState::like(*branch, self.ir);
        set_edges(&mut state, choice, &edges, self.ir);
        self.ir.erase(*branch);
        self.block = block;
        self.add(&mut state).map(drop)
    }
}

fn blocks_and_end(region: Region, ir: &Ir) -> (Blocks, Block) {
    let (end, others) = region.blocks(ir).split_last().expect("a construct has a last block");
    (others.into(), *end)
}
