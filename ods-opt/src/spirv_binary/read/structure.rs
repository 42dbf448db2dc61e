//! Gathers the blocks of each construct in a region, the innermost first. A construct that is done
//! is one op in one block to those around it, so each block is visited once.

use ods_defs::spirv::{BranchOp, LoopControl, LoopOp, MergeOp, SelectionControl, SelectionOp};
use ods_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::function::Flow;
use super::{MAX_DEPTH, Reader};

#[derive(Clone, Copy)]
pub(super) struct Construct {
    pub kind: Kind,
    /// The empty block that branches to the header go to.
    pub door: Block,
    pub header: Block,
    pub merge: Block,
    /// That of its merge instruction.
    pub offset: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Selection(SelectionControl),
    /// `next` is the continue target.
    Loop {
        next: Block,
        control: LoopControl,
    },
}

impl Construct {
    /// The blocks at which the gathering of any construct inside this one stops.
    fn borders(&self) -> impl Iterator<Item = Block> + use<> {
        let next = match self.kind {
            Kind::Loop { next, .. } => Some(next),
            Kind::Selection(_) => None,
        };
        [self.door, self.merge].into_iter().chain(next)
    }
}

/// What is known of a function's blocks while its constructs are gathered.
#[derive(Default)]
struct Progress {
    /// How many constructs that are not done have each block as a border.
    borders: FxHashMap<Block, usize>,
    /// How deep the constructs are nested in each door that has its op.
    depths: FxHashMap<Block, u32>,
}

impl Progress {
    fn is_border(&self, block: Block) -> bool {
        self.borders.get(&block).is_some_and(|&count| count > 0)
    }

    /// `roots` and the blocks that they lead to before any border, breadth first.
    fn gather(
        &self,
        roots: impl IntoIterator<Item = Block>,
        end: Option<Block>,
        ir: &Ir,
    ) -> Result<Vec<Block>> {
        let (mut blocks, mut seen, mut visited) = (Vec::new(), FxHashSet::from_iter(end), 0);
        for root in roots {
            blocks.extend(seen.insert(root).then_some(root));
            while let Some(&block) = blocks.get(visited) {
                ensure!(
                    block.is_live(ir) && block.parent_region(ir).is_none(),
                    "a branch enters a selection or a loop other than by its header"
                );
                blocks.extend(
                    block
                        .successors(ir)
                        .iter()
                        .filter(|&&next| !self.is_border(next) && seen.insert(next)),
                );
                visited += 1;
            }
        }
        Ok(blocks)
    }
}

impl Reader<'_> {
    pub(super) fn structure(&mut self, mut flow: Flow, body: Region) -> Result {
        self.drop_unreached(&mut flow)?;
        let mut progress = Progress::default();
        for border in flow.constructs.iter().flat_map(Construct::borders) {
            *progress.borders.entry(border).or_default() += 1;
        }
        for &construct in flow.constructs.iter().rev() {
            self.offset = construct.offset;
            self.close(construct, &mut progress)?;
        }
        for block in progress.gather([flow.blocks[0]], None, self.ir)? {
            self.ir.append_block(body, block);
        }
        Ok(())
    }

    /// Erases the blocks that no branch and no construct leads to.
    fn drop_unreached(&mut self, flow: &mut Flow) -> Result {
        let by_door: FxHashMap<_, _> = flow
            .constructs
            .iter()
            .map(|construct| (construct.door, construct))
            .collect();
        let (mut pending, mut reached) = (vec![flow.blocks[0]], FxHashSet::default());
        while let Some(block) = pending.pop() {
            if reached.insert(block) {
                pending.extend(block.successors(self.ir));
                pending.extend(
                    by_door
                        .get(&block)
                        .into_iter()
                        .flat_map(|construct| construct.borders().chain([construct.header])),
                );
            }
        }
        flow.constructs
            .retain(|construct| reached.contains(&construct.door));
        let unreached: Vec<_> = flow
            .blocks
            .iter()
            .copied()
            .filter(|block| !reached.contains(block))
            .collect();
        for &block in &unreached {
            for value in defined_in(block, self.ir) {
                let is_reached = |user: &Op| {
                    user.ancestors(self.ir)
                        .filter_map(|op| op.parent_block(self.ir))
                        .any(|block| reached.contains(&block))
                };
                if let Some(user) = value.users(self.ir).find(is_reached) {
                    return Err(
                        user.error(self.ir, "uses a value from a block that is never reached")
                    );
                }
            }
        }
        unreached
            .into_iter()
            .for_each(|block| self.ir.erase_block(block));
        Ok(())
    }

    fn close(&mut self, construct: Construct, progress: &mut Progress) -> Result {
        let Construct {
            door,
            header,
            merge,
            ..
        } = construct;
        let mut roots = vec![header];
        for border in construct.borders() {
            progress
                .borders
                .entry(border)
                .and_modify(|count| *count -= 1);
            ensure!(
                border.is_live(self.ir) && border.parent_region(self.ir).is_none(),
                "this construct overlaps another"
            );
        }
        ensure!(
            door != merge && door.first_op(self.ir).is_none(),
            "this construct overlaps another"
        );
        if let Kind::Loop { next, .. } = construct.kind {
            roots.extend(Some(next).filter(|&next| next != door && !progress.is_border(next)));
        }
        *progress.borders.entry(door).or_default() += 1;
        let mut blocks = progress.gather(roots, Some(merge), self.ir)?;
        progress.borders.entry(door).and_modify(|count| *count -= 1);
        let depth = 1 + blocks
            .iter()
            .filter_map(|block| progress.depths.get(block))
            .max()
            .unwrap_or(&0);
        ensure!(
            depth <= MAX_DEPTH,
            "selections and loops can be nested at most {MAX_DEPTH} levels deep"
        );
        progress.depths.insert(door, depth);

        if let Kind::Loop { next, .. } = construct.kind {
            self.shape_loop(construct, next, &mut blocks)?;
        }
        let (region, end) = (self.ir.create_region(), self.block_like(merge));
        for &block in blocks.iter().chain([&end]) {
            self.ir.append_block(region, block);
        }
        let exits = self.end_all_paths(region, merge)?;
        let passed = Values::from_slice(end.arguments(self.ir));
        let (escaping, given) = self.escaping_values(region, !exits.is_empty())?;
        let given = [&passed[..], &given].concat();
        self.block = end;
        MergeOp::build(&given).insert(&mut self.builder())?;

        self.block = door;
        let types: Types = self.ir.types_of(&given).collect();
        let op = match construct.kind {
            Kind::Selection(control) => *SelectionOp::build(&types, control)
                .regions(&[region])
                .insert(&mut self.builder())?,
            Kind::Loop { control, .. } => *LoopOp::build(&types, control)
                .regions(&[region])
                .insert(&mut self.builder())?,
        };
        let results = Values::from_slice(op.results(self.ir));
        for (&inner, &outer) in escaping.iter().zip(&results[passed.len()..]) {
            self.ir
                .replace_uses_if(inner, outer, |operand, ir| !region.contains(ir, operand.op));
        }
        let (for_merge, for_exits) =
            results[..passed.len()].split_at(merge.arguments(self.ir).len());
        let is_shared = progress.is_border(merge) || progress.depths.contains_key(&merge);
        if exits.is_empty() && !is_shared {
            self.ir
                .inline_block(merge, InsertPoint::End(door), for_merge);
            return Ok(());
        }
        self.resume_exits(&exits, for_exits, (merge, for_merge.into()))
    }

    /// Gives a loop its entry block, and one block that goes back to the header as its last.
    fn shape_loop(
        &mut self,
        Construct { door, header, .. }: Construct,
        next: Block,
        blocks: &mut Vec<Block>,
    ) -> Result {
        if next != door && blocks.contains(&next) {
            self.join_chain(next, blocks);
        }
        let sources: Vec<_> = blocks
            .iter()
            .copied()
            .filter(|block| block.successors(self.ir).contains(&door))
            .collect();
        let latch = match sources[..] {
            [only] if only != header && only == next => {
                blocks.retain(|&block| block != only);
                self.retarget(only, door, header);
                only
            }
            _ => {
                self.block = self.block_like(header);
                let arguments = Values::from_slice(self.block.arguments(self.ir));
                BranchOp::build(&arguments, header).insert(&mut self.builder())?;
                sources
                    .iter()
                    .for_each(|&source| self.retarget(source, door, self.block));
                self.block
            }
        };
        self.block = self.ir.create_block();
        let arguments = Values::from_slice(door.arguments(self.ir));
        BranchOp::build(&arguments, header).insert(&mut self.builder())?;
        blocks.insert(0, self.block);
        blocks.push(latch);
        Ok(())
    }

    /// Moves into `first` the blocks that only it leads to. The dialect has one continue block,
    /// where a binary can have a row of them.
    fn join_chain(&mut self, first: Block, blocks: &mut Vec<Block>) {
        let mut edge_counts: FxHashMap<Block, usize> =
            blocks.iter().map(|&block| (block, 0)).collect();
        for successor in blocks.iter().flat_map(|block| block.successors(self.ir)) {
            edge_counts
                .entry(*successor)
                .and_modify(|count| *count += 1);
        }
        while let Some(branch) = first
            .last_op(self.ir)
            .and_then(|op| op.cast::<BranchOp>(self.ir))
            && let next = branch.target(self.ir)
            && next != first
            && edge_counts.get(&next) == Some(&1)
        {
            let arguments = Values::from_slice(branch.operands(self.ir));
            self.ir.erase(*branch);
            self.ir
                .inline_block(next, InsertPoint::End(first), &arguments);
        }
        blocks.retain(|block| block.is_live(self.ir));
    }

    /// Lets the branches of `block` that go to `from` go to `to`.
    pub(super) fn retarget(&mut self, block: Block, from: Block, to: Block) {
        let Some(branch) = block.last_op(self.ir) else {
            return;
        };
        for index in 0..branch.successors(self.ir).len() {
            if branch.successor(self.ir, index) == from {
                self.ir.set_successor(branch, index, to);
            }
        }
    }
}

/// The arguments of a block, and the results of its ops.
pub(super) fn defined_in(block: Block, ir: &Ir) -> impl Iterator<Item = Value> {
    let results = block.ops(ir).flat_map(|op| op.results(ir));
    block.arguments(ir).iter().chain(results).copied()
}
