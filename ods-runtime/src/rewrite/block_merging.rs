//! Merges the blocks of a region that do the same.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::ControlFlowGraph;
use crate::interfaces::DynBranchOpInterface;
use crate::{Attr, Block, Ir, NamedAttr, OpName, Region, Type, Types, Value, Values};

/// Merges blocks of `region` that do the same. Where they use different values from outside, the
/// block that stays gets arguments for those.
pub fn merge_identical_blocks(ir: &mut Ir, region: Region) -> bool {
    let graph = ControlFlowGraph::of(region, ir);
    let (mut index_of, mut clusters) = (FxHashMap::default(), Vec::<Vec<(Block, Values)>>::new());
    for &block in region.blocks(ir).iter().skip(1) {
        let is_reached_by_branches =
            graph.incoming(block, ir).iter().all(|edge| edge.values(ir).is_some());
        if let Some((shape, outside)) = Shape::of(block, ir).filter(|_| is_reached_by_branches) {
            let index = *index_of.entry(shape).or_insert(clusters.len());
            clusters.resize_with(clusters.len().max(index + 1), Vec::new);
            clusters[index].push((block, outside));
        }
    }
    // A merge changes the predecessors of its blocks, so a cluster that holds one waits a round.
    let (mut merged, mut changed) = (FxHashSet::default(), FxHashSet::default());
    for cluster in clusters.iter().filter(|cluster| cluster.len() > 1) {
        let edges = || cluster.iter().flat_map(|(block, _)| graph.incoming(*block, ir));
        if cluster.iter().all(|(block, _)| !changed.contains(block))
            && edges().all(|edge| !merged.contains(&edge.source(ir)))
            && ir.attempt(|ir| merge(cluster, &graph, ir).ok_or(())).is_ok()
        {
            let edges = cluster.iter().flat_map(|(block, _)| graph.incoming(*block, ir));
            changed.extend(edges.map(|edge| edge.source(ir)));
            merged.extend(cluster.iter().map(|member| member.0));
        }
    }
    let gone: FxHashSet<Block> = clusters
        .iter()
        .flat_map(|cluster| &cluster[1..])
        .map(|member| member.0)
        .filter(|block| merged.contains(block))
        .collect();
    ir.retain_blocks(region, |block, _| !gone.contains(&block));
    !gone.is_empty()
}

/// Sends the predecessors of all blocks of `cluster` to the first.
fn merge(cluster: &[(Block, Values)], graph: &ControlFlowGraph, ir: &mut Ir) -> Option<()> {
    let (leader, own) = &cluster[0];
    let differs = |&index: &usize| cluster.iter().any(|(_, outside)| outside[index] != own[index]);
    let differing: Vec<usize> = (0..own.len()).filter(differs).collect();
    let uses = leader.ops(ir).flat_map(|op| op.operand_uses(ir));
    let uses: Vec<_> =
        uses.filter(|used| used.value(ir).parent_block(ir) != Some(*leader)).collect();
    let members: FxHashSet<Block> = cluster.iter().map(|member| member.0).collect();
    for (block, outside) in cluster {
        let passed: Values = differing.iter().map(|&index| outside[index]).collect();
        for edge in graph.incoming(*block, ir) {
            // A branch cannot pass on its own results, and one inside the cluster is about to change.
            let is_inside = members.contains(&edge.source(ir));
            let is_own = |value: &Value| value.defining_op(ir) == Some(edge.terminator);
            (!is_inside && !passed.iter().any(is_own)).then_some(())?;
            let branch = edge.terminator.cast::<DynBranchOpInterface>(ir)?;
            branch.append_successor_operands(ir, edge.successor, &passed).then_some(())?;
            ir.set_successor(edge.terminator, edge.successor, *leader);
        }
    }
    for index in differing {
        let argument = ir.add_argument(*leader, own[index].ty(ir), own[index].location(ir));
        ir.set_operand(uses[index].op, uses[index].index, argument);
    }
    // An op may need an operand to be a constant, or an affine symbol.
    leader.ops(ir).all(|op| op.verify_shallow(ir).is_ok()).then_some(())
}

/// All of a block but the values that it uses from outside.
#[derive(PartialEq, Eq, Hash)]
struct Shape {
    arguments: Types,
    ops: Vec<OpShape>,
}

#[derive(PartialEq, Eq, Hash)]
struct OpShape {
    name: OpName,
    properties: Vec<Option<Attr>>,
    attributes: Vec<NamedAttr>,
    /// The type of each, and its number among the values of the block if it is one of them.
    operands: Vec<(Type, Option<usize>)>,
    results: Types,
    successors: Vec<Block>,
}

impl Shape {
    /// With the values from outside. `None` if the block has regions, or others use its values.
    fn of(block: Block, ir: &Ir) -> Option<(Self, Values)> {
        let defined = block.arguments(ir).iter().chain(block.ops(ir).flat_map(|op| op.results(ir)));
        let numbers: FxHashMap<Value, usize> = defined.copied().zip(0..).collect();
        let mut users = numbers.keys().flat_map(|value| value.users(ir));
        let is_closed = users.all(|user| user.parent_block(ir) == Some(block));
        (is_closed && block.ops(ir).all(|op| op.regions(ir).is_empty())).then_some(())?;
        let ops = block.ops(ir).map(|op| OpShape {
            name: op.op_name(ir),
            properties: op.properties(ir).to_vec(),
            attributes: op.discardable_attrs(ir).to_vec(),
            operands: op
                .operands(ir)
                .iter()
                .map(|value| (value.ty(ir), numbers.get(value).copied()))
                .collect(),
            results: op.result_types(ir).collect(),
            successors: op.successors(ir).to_vec(),
        });
        let operands = block.ops(ir).flat_map(|op| op.operands(ir)).copied();
        let shape = Self { arguments: block.argument_types(ir).collect(), ops: ops.collect() };
        Some((shape, operands.filter(|value| !numbers.contains_key(value)).collect()))
    }
}
