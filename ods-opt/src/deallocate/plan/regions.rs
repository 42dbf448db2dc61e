//! Runs through the ops that have regions: conditionals, loops, and those that do not tell.

use ods_runtime::interfaces::{DynCallableOpInterface, DynRegionBranchOpInterface, RegionEdge};
use ods_runtime::prelude::*;

use super::merge::{MergeName, Source, Target};
use super::{Planner, after, start_of};
use crate::deallocate::flags::Site;
use crate::deallocate::ownership::Node;

/// Each arm of a conditional frees the buffers that it consumes, so beyond this many frees in all,
/// an op with more than two arms leaves them to one place after it.
const MAX_REPEATED_FREES: usize = 64;

/// How control passes through an op whose edges can take more values.
pub(super) enum Flow {
    /// It runs one region once, and passes nothing in.
    Choice(Vec<Source>),
    General(Vec<RegionEdge>),
}

impl Flow {
    pub fn of(op: Op, ir: &Ir) -> Option<Self> {
        let branching = op.cast::<DynRegionBranchOpInterface>(ir)?;
        let edges = branching.edges(ir);
        let entry = edges.first()?.operands.clone();
        let can_grow = |edge: &RegionEdge| {
            let all = edge.to.region.map_or(op.results(ir), |region| region.arguments(ir));
            all.ends_with(&edge.to.inputs) && (edge.from != op || edge.operands == entry)
        };
        if op.has_marker(ir, "HasParallelRegion") || !edges.iter().all(can_grow) {
            return None;
        }
        let is_entry = |edge: &&RegionEdge| edge.from == op;
        let mut exits = edges.iter().filter(|edge| !is_entry(edge));
        if !entry.is_empty() || exits.clone().any(|edge| edge.to.region.is_some()) {
            return Some(Self::General(edges.into_vec()));
        }
        let empty = op.regions(ir).iter().copied().filter(|region| region.is_empty(ir));
        let mut sources: Vec<Source> = empty.map(Source::Empty).collect();
        // To pass a flag on the way around all regions, an empty one gets a terminator like the others.
        let can_skip = edges.iter().filter(is_entry).any(|edge| edge.to.region.is_none());
        if can_skip != (!sources.is_empty() && exits.clone().next().is_some()) {
            return None;
        }
        sources
            .extend(exits.by_ref().map(|edge| Source::Operands(edge.from, edge.operands.clone())));
        Some(Self::Choice(sources))
    }
}

impl Planner<'_> {
    /// Takes from `dying` the names that end inside the op, and holds its results.
    pub(super) fn branching_op(&mut self, op: Op, flow: Flow, dying: &mut Values) -> Result {
        match flow {
            Flow::Choice(sources) => self.choice(op, sources, dying),
            Flow::General(edges) => self.general(op, &edges, dying),
        }
    }

    fn choice(&mut self, op: Op, sources: Vec<Source>, dying: &mut Values) -> Result {
        let (ir, regions) = (self.ir, op.regions(self.ir));
        let consumes = regions.iter().all(|region| region.blocks(ir).len() == 1)
            && (regions.len() <= 2 || regions.len() * dying.len() <= MAX_REPEATED_FREES);
        let consumed = if consumes { std::mem::take(dying) } else { Values::new() };
        let merge = self.add_merge(MergeName::Op(op, 0), sources, Some(self.plan.flags.count()));
        let freed = self.freed.clone();
        for (index, &region) in regions.iter().enumerate() {
            if index > 0 {
                consumed.iter().for_each(|&name| self.ownership.acquire(Node::Name(name)));
                self.freed.clone_from(&freed);
            }
            if region.is_empty(ir) {
                self.cross(merge, Source::Empty(region), &[], after(op, ir));
            } else {
                self.define_inputs(region.arguments(ir), &[]);
                self.region(region, &consumed, Some(merge))?;
            }
        }
        self.enter(merge, Target::Results(op), op.results(ir), after(op, ir));
        Ok(())
    }

    fn general(&mut self, op: Op, edges: &[RegionEdge], dying: &mut Values) -> Result {
        let (ir, regions) = (self.ir, op.regions(self.ir));
        let (merges, merge_to) = self.add_merges(op, edges);
        let merge_from = |region: Region| {
            let edge = edges.iter().find(|edge| edge.from.parent_region(ir) == Some(region))?;
            merge_to(edge.to.region)
        };

        // A buffer that only comes in as an initial value is handed over.
        let forwarded = edges[0].operands.clone();
        let others = op.operand_uses(ir).filter(|at| !forwarded.contains(&at.index));
        let others: Values = others.filter_map(|at| self.base(at.value(ir))).collect();
        let is_used_inside = |name: &Value| {
            let mut entries = regions.iter().filter_map(|region| region.entry(ir));
            others.contains(name) || entries.any(|entry| self.liveness.is_live_in(entry, *name))
        };
        let (kept, handed): (Values, Values) = dying.iter().copied().partition(is_used_inside);
        *dying = kept;
        let first = merge_to(edges[0].to.region).expect("each edge has a merge");
        self.cross(
            first,
            Source::Operands(op, forwarded),
            &handed,
            Site::At(InsertPoint::Before(op)),
        );
        merges.iter().for_each(|&merge| self.show_flags_to(merge));

        let (checkpoint, order) = (self.checkpoint(), entering_edges(op, edges, ir));
        loop {
            for (region, edge) in order.iter().filter_map(|edge| Some((edge.to.region?, edge))) {
                let (entry, merge) = (region.blocks(ir)[0], merge_to(Some(region)));
                let merge = merge.expect("each edge has a merge");
                self.enter_region_of(merge, entry, &edge.to.inputs);
                self.region(region, &[], merge_from(region))?;
            }
            if !self.reopen_if_stale(&merges) {
                break;
            }
            self.roll_back(checkpoint);
        }
        let inputs = order.iter().find(|edge| edge.to.region.is_none()).map(|edge| &edge.to.inputs);
        let inputs = inputs.map_or(&[][..], |inputs| inputs);
        self.define_inputs(&op.results(ir)[..op.results(ir).len() - inputs.len()], &[]);
        if let Some(merge) = merge_to(None) {
            self.enter(merge, Target::Results(op), inputs, after(op, ir));
        }
        Ok(())
    }

    fn enter_region_of(&mut self, merge: usize, entry: Block, inputs: &[Value]) {
        let arguments = entry.arguments(self.ir);
        self.define_inputs(&arguments[..arguments.len() - inputs.len()], &[]);
        self.enter(merge, Target::Arguments(entry), inputs, start_of(entry, self.ir));
    }

    /// Adds one merge for each set of targets that share a source. Gives them, and that of each target.
    fn add_merges(
        &mut self,
        op: Op,
        edges: &[RegionEdge],
    ) -> (Vec<usize>, impl Fn(Option<Region>) -> Option<usize> + use<>) {
        // Each edge is labelled with the first one that it shares an end with, at any distance.
        let mut labels = Vec::from_iter(0..edges.len());
        for (later, edge) in edges.iter().enumerate() {
            for (earlier, other) in edges[..later].iter().enumerate() {
                if edge.from == other.from || edge.to.region == other.to.region {
                    let (a, b) = (labels[earlier], labels[later]);
                    labels.iter_mut().filter(|it| **it == a.max(b)).for_each(|it| *it = a.min(b));
                }
            }
        }
        let (mut merges, mut targets) = (Vec::new(), Vec::new());
        for label in (0..edges.len()).filter(|&index| labels[index] == index) {
            let members =
                edges.iter().zip(&labels).filter(|&(_, &it)| it == label).map(|(edge, _)| edge);
            let source = |edge: &RegionEdge| Source::Operands(edge.from, edge.operands.clone());
            let mut sources: Vec<Source> = members.clone().map(source).collect();
            sources.dedup();
            let merge = self.add_merge(MergeName::Op(op, label), sources, None);
            targets.extend(members.map(|edge| (edge.to.region, merge)));
            merges.push(merge);
        }
        (merges, move |to| targets.iter().find(|(it, _)| *it == to).map(|&(_, merge)| merge))
    }

    /// Regions that no flag can enter or leave only borrow, and must free all that they allocate.
    pub(super) fn opaque_regions(&mut self, op: Op) -> Result {
        let ir = self.ir;
        if op.regions(ir).is_empty() || op.is::<DynCallableOpInterface>(ir) {
            return Ok(());
        }
        let before = self.freed.clone();
        for &region in op.regions(ir) {
            self.define_inputs(region.arguments(ir), &[]);
            self.region(region, &[], None)?;
            for (owner, flag) in std::mem::replace(&mut self.freed, before.clone()) {
                if before.get(&owner) != Some(&flag) && self.ownership.is_held(Node::Owner(owner)) {
                    let problem = "has a region that frees a buffer from outside, but does not tell how often it runs";
                    self.escapes.push((owner, op.error(ir, problem)));
                }
            }
        }
        Ok(())
    }
}

/// The first edge into each target that control can reach, in the order in which it does.
fn entering_edges<'a>(op: Op, edges: &'a [RegionEdge], ir: &Ir) -> Vec<&'a RegionEdge> {
    let mut order: Vec<&RegionEdge> = Vec::new();
    let (mut from, mut done) = (Some(None), 0);
    while let Some(region) = from {
        for edge in edges {
            let source = Some(edge.from).filter(|&it| it != op).and_then(|it| it.parent_region(ir));
            if source == region && order.iter().all(|known| known.to.region != edge.to.region) {
                order.push(edge);
            }
        }
        from = order.get(done).map(|edge| edge.to.region);
        done += 1;
    }
    order
}
