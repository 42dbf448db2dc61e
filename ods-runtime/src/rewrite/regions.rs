//! Simplifies the blocks of a region, whatever its ops are.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{ControlFlowGraph, Edge};
use crate::interfaces::DynBranchOpInterface;
use crate::{Definition, Dominance, Ir, Op, Region, Traits, Value, Values};

/// Erases the blocks of `region` that control cannot reach, and tells whether there were any.
pub fn erase_unreachable_blocks(ir: &mut Ir, region: Region) -> bool {
    let (count, mut dominance) = (region.blocks(ir).len(), Dominance::new());
    ir.retain_blocks(region, |block, ir| dominance.is_reachable(ir, block));
    region.blocks(ir).len() < count
}

/// Erases the ops and block arguments of `region` that only dead ones use, also in cycles.
pub fn erase_dead_values(ir: &mut Ir, region: Region) -> bool {
    let graph = ControlFlowGraph::of(region, ir);
    let live = LiveSet::of(region, &graph, ir);
    let dead_ops: Vec<Op> = region.ops(ir).filter(|op| !live.ops.contains(op)).collect();
    let has_dead_arguments =
        erase_arguments(ir, region, &graph, |argument| !live.values.contains(&argument));
    dead_ops.iter().rev().for_each(|&op| ir.erase(op));
    has_dead_arguments || !dead_ops.is_empty()
}

/// Replaces each block argument of `region` that gets one value from all predecessors.
pub fn erase_redundant_arguments(ir: &mut Ir, region: Region) -> bool {
    let (graph, mut redundant) = (ControlFlowGraph::of(region, ir), FxHashSet::default());
    for block in graph.reverse_post_order(ir) {
        let edges = graph.incoming(block, ir);
        for index in 0..block.arguments(ir).len() {
            let argument = block.argument(ir, index);
            let passed = edges.iter().map(|edge| Some(edge.values(ir)?[index]));
            let mut others = passed.filter(|&value| value != Some(argument));
            if let Some(only) =
                others.next().flatten().filter(|&first| others.all(|other| other == Some(first)))
            {
                ir.replace_all_uses(argument, only);
                redundant.insert(argument);
            }
        }
    }
    erase_arguments(ir, region, &graph, |argument| redundant.contains(&argument))
}

/// Erases the chosen arguments of the blocks that branches lead to, with the operands for them.
fn erase_arguments(
    ir: &mut Ir,
    region: Region,
    graph: &ControlFlowGraph,
    goes: impl Fn(Value) -> bool,
) -> bool {
    let (mut operands, mut erased) = (FxHashMap::<Op, Vec<Values>>::default(), Vec::new());
    for &block in region.blocks(ir).iter().skip(1) {
        for (index, _) in
            block.arguments(ir).iter().enumerate().filter(|&(_, &argument)| goes(argument))
        {
            erased.push((block, index));
            for edge in graph.incoming(block, ir) {
                let op = edge.terminator;
                let branch =
                    op.cast::<DynBranchOpInterface>(ir).expect("others keep their arguments");
                let lists = operands.entry(op).or_insert_with(|| op.operand_lists(ir));
                lists[branch.successor_operands(ir, edge.successor).start + index].clear();
            }
        }
    }
    for index in 0..region.blocks(ir).len() {
        let last = region.blocks(ir)[index].last_op(ir);
        if let Some((branch, lists)) = last.and_then(|last| operands.get_key_value(&last)) {
            ir.expand_operands(*branch, lists);
        }
    }
    erased.iter().rev().for_each(|&(block, index)| ir.erase_argument(block, index));
    !erased.is_empty()
}

/// The ops and block arguments directly in a region that an op with an effect depends on.
#[derive(Default)]
struct LiveSet {
    ops: FxHashSet<Op>,
    values: FxHashSet<Value>,
    pending: Vec<Value>,
}

impl LiveSet {
    fn of(region: Region, graph: &ControlFlowGraph, ir: &Ir) -> Self {
        let mut live = Self::default();
        for &block in region.blocks(ir) {
            if graph.incoming(block, ir).iter().any(|edge| edge.values(ir).is_none()) {
                live.pending.extend(block.arguments(ir));
            }
            block.ops(ir).filter(|op| !op.would_be_dead(ir)).for_each(|op| live.add(op, ir));
        }
        while let Some(value) = live.pending.pop() {
            if value.parent_region(ir) != Some(region) {
                continue;
            }
            match value.definition(ir) {
                Definition::Result(op, _) => live.add(op, ir),
                Definition::Argument(block, index) if live.values.insert(value) => {
                    let passed = |edge: &Edge| Some(edge.values(ir)?[index]);
                    live.pending.extend(graph.incoming(block, ir).iter().filter_map(passed));
                }
                Definition::Argument(..) => {}
            }
        }
        live
    }

    fn add(&mut self, op: Op, ir: &Ir) {
        if !self.ops.insert(op) {
            return;
        }
        let mut needed: smallvec::SmallVec<[Option<Value>; 4]> =
            op.operands(ir).iter().copied().map(Some).collect();
        if !op.successors(ir).is_empty()
            && let Some(branch) = op.cast::<DynBranchOpInterface>(ir)
        {
            (0..op.successors(ir).len())
                .for_each(|index| needed[branch.successor_operands(ir, index)].fill(None));
        }
        self.pending.extend(needed.into_iter().flatten());
        if !op.has_trait(ir, Traits::ISOLATED_FROM_ABOVE) {
            self.pending.extend(op.walk(ir).skip(1).flat_map(|inner| inner.operands(ir)));
        }
    }
}
