//! Gathers the blocks of each construct in a region, the innermost first. A construct that is done
//! is one op in one block to those around it, so each block is visited once.

use ods_defs::spirv::{BranchOp, LoopControl, LoopOp, MergeOp, SelectionControl, SelectionOp};
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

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

/// A list of blocks that is usually short.
pub(super) type Blocks = SmallVec<[Block; 8]>;

/// What is known of one block while constructs are gathered.
#[derive(Clone, Copy, Default)]
struct Note {
    /// How many constructs that are not done have it as a border.
    borders: u32,
    /// The position of the construct whose door it is.
    construct: Option<u32>,
    /// How deep the constructs in it are nested.
    depth: u32,
    /// The last walk that came to it.
    walk: u32,
}

/// The notes on the blocks of one function, which are created one after another.
#[derive(Default)]
pub(super) struct Notes {
    first: usize,
    list: Vec<Note>,
    walk: u32,
}

impl Notes {
    pub fn start_at(&mut self, entry: Block) {
        self.first = entry.index();
        self.list.clear();
    }

    fn of(&mut self, block: Block) -> &mut Note {
        let index = block.index() - self.first;
        if index >= self.list.len() {
            self.list.resize(index + 1, Note::default());
        }
        &mut self.list[index]
    }

    pub fn is_border(&mut self, block: Block) -> bool {
        self.of(block).borders > 0
    }

    fn is_visited(&mut self, block: Block) -> bool {
        self.of(block).walk == self.walk
    }

    /// Whether the current walk comes to `block` for the first time.
    fn visit(&mut self, block: Block) -> bool {
        let walk = self.walk;
        std::mem::replace(&mut self.of(block).walk, walk) != walk
    }

    /// `roots` and the blocks that they lead to before any border or `ends`, breadth first.
    fn gather(&mut self, roots: &[Block], ends: &[Block], ir: &Ir) -> Result<Blocks> {
        self.walk += 1;
        ends.iter().for_each(|&end| _ = self.visit(end));
        let (mut blocks, mut visited) = (Blocks::new(), 0);
        for &root in roots {
            blocks.extend(self.visit(root).then_some(root));
            while let Some(&block) = blocks.get(visited) {
                ensure!(
                    is_free(block, ir),
                    "a branch enters a selection or a loop other than by its header"
                );
                for &next in block.successors(ir) {
                    if !self.is_border(next) && self.visit(next) {
                        blocks.push(next);
                    }
                }
                visited += 1;
            }
        }
        Ok(blocks)
    }
}

/// Whether no construct has taken the block.
fn is_free(block: Block, ir: &Ir) -> bool {
    block.is_live(ir) && block.parent_region(ir).is_none()
}

impl Flow {
    pub fn add_construct(&mut self, construct: Construct) {
        construct.borders().for_each(|border| self.notes.of(border).borders += 1);
        self.notes.of(construct.door).construct = Some(self.constructs.len() as u32);
        self.constructs.push(construct);
    }
}

impl Reader<'_> {
    pub(super) fn structure(&mut self, flow: &mut Flow, body: Region) -> Result {
        self.drop_unreached(flow)?;
        for &construct in flow.constructs.iter().rev() {
            self.offset = construct.offset;
            construct.borders().for_each(|border| flow.notes.of(border).borders -= 1);
            if construct.header.is_live(self.ir) {
                self.close(construct, &mut flow.notes)?;
            }
        }
        for block in flow.notes.gather(&flow.blocks[..1], &[], self.ir)? {
            self.ir.append_block(body, block);
        }
        Ok(())
    }

    /// Erases the blocks that no branch and no construct leads to.
    fn drop_unreached(&mut self, Flow { blocks, constructs, notes, .. }: &mut Flow) -> Result {
        notes.walk += 1;
        let mut pending: Blocks = smallvec![blocks[0]];
        while let Some(block) = pending.pop() {
            if notes.visit(block) {
                pending.extend_from_slice(block.successors(self.ir));
                if let Some(construct) =
                    notes.of(block).construct.map(|position| constructs[position as usize])
                {
                    pending.extend(construct.borders().chain([construct.header]));
                }
            }
        }
        let unreached: Vec<_> =
            blocks.iter().copied().filter(|&block| !notes.is_visited(block)).collect();
        for value in unreached.iter().flat_map(|&block| defined_in(block, self.ir)) {
            for user in value.users(self.ir) {
                let mut homes = user.ancestors(self.ir).filter_map(|op| op.parent_block(self.ir));
                if homes.any(|block| notes.is_visited(block)) {
                    return Err(
                        user.error(self.ir, "uses a value from a block that is never reached")
                    );
                }
            }
        }
        unreached.into_iter().for_each(|block| self.ir.erase_block(block));
        Ok(())
    }

    fn close(&mut self, construct: Construct, notes: &mut Notes) -> Result {
        let Construct { door, header, merge, .. } = construct;
        ensure!(
            construct.borders().all(|border| is_free(border, self.ir))
                && door != merge
                && door.first_op(self.ir).is_none(),
            "this construct overlaps another"
        );
        let roots: &[Block] = match construct.kind {
            Kind::Loop { next, .. } if !notes.is_border(next) => &[header, next],
            _ => &[header],
        };
        let mut blocks = notes.gather(roots, &[door, merge], self.ir)?;
        let depth = 1 + blocks.iter().map(|&block| notes.of(block).depth).max().unwrap_or(0);
        ensure!(
            depth <= MAX_DEPTH,
            "selections and loops can be nested at most {MAX_DEPTH} levels deep"
        );
        notes.of(door).depth = depth;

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
        let given: Values = passed.iter().copied().chain(given).collect();
        self.block = end;
        MergeOp::build(&given).insert(&mut self.builder())?;

        self.block = door;
        let types: Types = self.ir.types_of(&given).collect();
        let op = match construct.kind {
            Kind::Selection(control) => *SelectionOp::build(&types, control)
                .regions(&[region])
                .insert(&mut self.builder())?,
            Kind::Loop { control, .. } => {
                *LoopOp::build(&types, control).regions(&[region]).insert(&mut self.builder())?
            }
        };
        let results = Values::from_slice(op.results(self.ir));
        for (&inner, &outer) in escaping.iter().zip(&results[passed.len()..]) {
            self.ir.replace_uses_if(inner, outer, |operand, ir| !region.contains(ir, operand.op));
        }
        let (for_merge, for_exits) =
            results[..passed.len()].split_at(merge.arguments(self.ir).len());
        let is_shared = notes.is_border(merge) || notes.of(merge).depth > 0;
        if exits.is_empty() && !is_shared {
            self.ir.inline_block(merge, InsertPoint::End(door), for_merge);
            return Ok(());
        }
        self.resume_exits(&exits, for_exits, (merge, for_merge.into()))
    }

    /// Gives a loop its entry block, and one block that goes back to the header as its last.
    fn shape_loop(
        &mut self,
        Construct { door, header, .. }: Construct,
        next: Block,
        blocks: &mut Blocks,
    ) -> Result {
        if blocks.contains(&next) && !next.successors(self.ir).contains(&door) {
            self.join_chain(next, blocks);
        }
        let sources: Blocks = blocks
            .iter()
            .copied()
            .filter(|block| block.successors(self.ir).contains(&door))
            .collect();
        let latch = match sources[..] {
            [only] if only != header && only == next => {
                blocks.retain(|block| *block != only);
                self.retarget(only, door, header);
                only
            }
            _ => {
                self.block = self.block_like(header);
                let arguments = Values::from_slice(self.block.arguments(self.ir));
                self.jump(header, &arguments)?;
                sources.iter().for_each(|&source| self.retarget(source, door, self.block));
                self.block
            }
        };
        self.block = self.ir.create_block();
        let arguments = Values::from_slice(door.arguments(self.ir));
        self.jump(header, &arguments)?;
        blocks.insert(0, self.block);
        blocks.push(latch);
        Ok(())
    }

    /// Moves into `first` the blocks that only it leads to. The dialect has one continue block,
    /// where a binary can have a row of them.
    fn join_chain(&mut self, first: Block, blocks: &mut Blocks) {
        let mut edge_counts: FxHashMap<Block, usize> =
            blocks.iter().map(|&block| (block, 0)).collect();
        for successor in blocks.iter().flat_map(|block| block.successors(self.ir)) {
            edge_counts.entry(*successor).and_modify(|count| *count += 1);
        }
        while let Some(branch) = first.last_op(self.ir).and_then(|op| op.cast::<BranchOp>(self.ir))
            && let next = branch.target(self.ir)
            && next != first
            && edge_counts.get(&next) == Some(&1)
        {
            let arguments = Values::from_slice(branch.operands(self.ir));
            self.ir.erase(*branch);
            self.ir.inline_block(next, InsertPoint::End(first), &arguments);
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
