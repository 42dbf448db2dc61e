//! Where each SSA value may yet be used.
//!
//! A use inside an op's regions counts as one by that op too. From each use the analysis walks back
//! to the definition, so its time is in proportion to the blocks in which values are live.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ControlFlowGraph;
use crate::interfaces::DynRegionBranchOpInterface;
use crate::{Block, Ir, Op, Region, Value};

/// The live ranges of the values inside one op.
///
/// What it says of a block holds for one run of the block's region. Only [`Self::is_dead_after`]
/// looks at the ops around that.
#[derive(Default)]
pub struct Liveness {
    ranges: FxHashMap<(Block, Value), LiveRange>,
    live_in: FxHashMap<Block, Vec<Value>>,
    last_uses: FxHashMap<Op, SmallVec<[Value; 2]>>,
}

/// The part of a value's life in one block.
#[derive(Clone, Copy, Default)]
struct LiveRange {
    is_live_in: bool,
    is_live_out: bool,
    last_user: Option<Op>,
}

impl Liveness {
    /// Follows every value that is used inside `root`.
    pub fn of(root: Op, ir: &Ir) -> Self {
        Self::of_tracked(root, ir, Some)
    }

    /// Follows some values only. A use of `value` counts as one of `tracked(value)`, which must
    /// dominate it, such as the buffer behind a view.
    pub fn of_tracked(root: Op, ir: &Ir, mut tracked: impl FnMut(Value) -> Option<Value>) -> Self {
        let (mut liveness, mut graphs) = (Self::default(), FxHashMap::default());
        // The keys of the ranges that have a user, in a fixed order.
        let mut used = Vec::new();
        for op in root.walk(ir).skip(1) {
            for value in op.operands(ir).iter().filter_map(|&operand| tracked(operand)) {
                let home = value.parent_block(ir);
                for user in op.ancestors(ir).take_while(|&user| user != root) {
                    let block = user.parent_block(ir).expect("the op is inside the root");
                    let range = liveness.ranges.entry((block, value)).or_default();
                    match range.last_user.replace(user) {
                        Some(earlier) if earlier == user => break,
                        Some(_) => {}
                        None => used.push((block, value)),
                    }
                    if Some(block) == home {
                        break;
                    }
                    liveness.extend_back(block, value, &mut graphs, ir);
                    if block.parent_region(ir) == value.parent_region(ir) {
                        break;
                    }
                }
            }
        }
        for key in used {
            if let Some(user) = liveness.last_user(key.0, key.1) {
                liveness.last_uses.entry(user).or_default().push(key.1);
            }
        }
        liveness
    }

    /// The values from elsewhere that may be used once `block` has started. Its arguments are not among them.
    pub fn live_in(&self, block: Block) -> &[Value] {
        self.live_in.get(&block).map_or(&[], Vec::as_slice)
    }

    /// Whether `value` is among those.
    pub fn is_live_in(&self, block: Block, value: Value) -> bool {
        self.range(block, value).is_live_in
    }

    /// Whether `value` is live at the start of a successor of `block`.
    pub fn is_live_out(&self, block: Block, value: Value) -> bool {
        self.range(block, value).is_live_out
    }

    /// Whether `value` is used in `block`, or is live at its end.
    pub fn is_live_within(&self, block: Block, value: Value) -> bool {
        self.ranges.contains_key(&(block, value))
    }

    /// The op of `block` after which `value` is not used again, if its range ends at one.
    pub fn last_user(&self, block: Block, value: Value) -> Option<Op> {
        Some(self.range(block, value)).filter(|range| !range.is_live_out)?.last_user
    }

    /// The values whose last user `op` is.
    pub fn last_uses(&self, op: Op) -> &[Value] {
        self.last_uses.get(&op).map_or(&[], |values| values)
    }

    /// Whether no op can use `value` once `op` has run, in a later iteration of a loop either.
    pub fn is_dead_after(&self, ir: &Ir, value: Value, op: Op) -> bool {
        for op in op.ancestors(ir) {
            let (Some(block), Some(region)) = (op.parent_block(ir), op.parent_region(ir)) else {
                break;
            };
            let range = self.range(block, value);
            if range.is_live_out || range.last_user.is_some_and(|user| op.is_before(ir, user)) {
                return false;
            } else if Some(region) == value.parent_region(ir) {
                break;
            } else if self.is_used_in_later_region(region, value, ir) {
                return false;
            }
        }
        true
    }

    /// Whether a region that may follow `region`, in one run of their op, uses `value`.
    fn is_used_in_later_region(&self, region: Region, value: Value, ir: &Ir) -> bool {
        let Some(parent) = region.parent_op(ir) else {
            return false;
        };
        let flow = parent.cast::<DynRegionBranchOpInterface>(ir);
        parent.regions(ir).iter().any(|&later| {
            later.entry(ir).is_some_and(|entry| self.is_live_in(entry, value))
                && flow.is_none_or(|flow| flow.can_reach(ir, region, later))
        })
    }

    fn range(&self, block: Block, value: Value) -> LiveRange {
        self.ranges.get(&(block, value)).copied().unwrap_or_default()
    }

    /// Makes `value` live on every path from its definition, or the region's entry, to `block`.
    fn extend_back(
        &mut self,
        block: Block,
        value: Value,
        graphs: &mut FxHashMap<Region, ControlFlowGraph>,
        ir: &Ir,
    ) {
        let home = value.parent_block(ir);
        let mut pending: SmallVec<[Block; 8]> = smallvec::smallvec![block];
        while let Some(block) = pending.pop() {
            let range = self.ranges.entry((block, value)).or_default();
            if Some(block) == home || std::mem::replace(&mut range.is_live_in, true) {
                continue;
            }
            self.live_in.entry(block).or_default().push(value);
            let Some(region) = block.parent_region(ir).filter(|_| !block.is_entry(ir)) else {
                continue;
            };
            let graph = graphs.entry(region).or_insert_with(|| ControlFlowGraph::of(region, ir));
            for predecessor in graph.predecessors(block, ir) {
                self.ranges.entry((predecessor, value)).or_default().is_live_out = true;
                pending.push(predecessor);
            }
        }
    }
}
