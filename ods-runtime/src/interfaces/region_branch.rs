//! Control flow into, between and out of the regions of one op.

use std::ops::Range;

use smallvec::SmallVec;

use super::{DynRegionBranchOpInterface, DynRegionBranchTerminatorOpInterface};
use crate::{Ir, Op, Region, Result, Traits, Value, Values, ensure};

/// A place where control may go next: one of an op's regions, or out of the op.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionSuccessor {
    /// The region; `None` if control leaves the op.
    pub region: Option<Region>,
    /// The block arguments or results that receive the forwarded operands.
    pub inputs: Values,
}

/// A list of successors that is usually short.
pub type RegionSuccessors = SmallVec<[RegionSuccessor; 2]>;

impl RegionSuccessor {
    /// Control enters `region`, and `inputs` receive the forwarded operands.
    pub fn enter(region: Region, inputs: &[Value]) -> Self {
        Self { region: Some(region), inputs: inputs.into() }
    }

    /// Control leaves the op, and `results` receive the forwarded operands.
    pub fn leave(results: &[Value]) -> Self {
        Self { region: None, inputs: results.into() }
    }
}

/// One way for control and values to flow within an op.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionEdge {
    /// The op itself, or a terminator in one of its regions.
    pub from: Op,
    /// The operands of `from` that are forwarded.
    pub operands: Range<usize>,
    /// Where they go.
    pub to: RegionSuccessor,
}

impl DynRegionBranchOpInterface {
    /// Calls `visit` for each edge, until it fails.
    pub fn try_for_each_edge(self, ir: &Ir, mut visit: impl FnMut(RegionEdge) -> Result) -> Result {
        for to in self.region_successors(ir, None) {
            visit(RegionEdge { from: *self, operands: self.entry_operands(ir, to.region), to })?;
        }
        for &region in self.regions(ir) {
            for from in region.blocks(ir).iter().filter_map(|block| block.last_op(ir)) {
                let Some(operands) = forwarded_operands(from, ir) else {
                    continue;
                };
                for to in self.region_successors(ir, Some(region)) {
                    visit(RegionEdge { from, operands: operands.clone(), to })?;
                }
            }
        }
        Ok(())
    }

    /// All edges: those that leave the op as it starts, then those from each region.
    pub fn edges(self, ir: &Ir) -> SmallVec<[RegionEdge; 4]> {
        let mut edges = SmallVec::new();
        _ = self.try_for_each_edge(ir, |edge| {
            edges.push(edge);
            Ok(())
        });
        edges
    }

    /// Whether control may come back to `region` after leaving it, within one run of the op.
    pub fn is_repetitive(self, ir: &Ir, region: Region) -> bool {
        self.can_reach(ir, region, region)
    }

    /// Whether control may go from the end of `from` to `to`, within one run of the op.
    pub fn can_reach(self, ir: &Ir, from: Region, to: Region) -> bool {
        let mut reached: SmallVec<[Region; 4]> = SmallVec::new();
        let (mut next, mut done) = (Some(from), 0);
        while let Some(region) = next {
            for successor in self.region_successors(ir, Some(region)) {
                reached.extend(successor.region.filter(|region| !reached.contains(region)));
            }
            next = reached.get(done).copied();
            done += 1;
        }
        reached.contains(&to)
    }
}

/// The operands that a terminator hands back to the op around it; `None` if it hands over no control.
pub fn forwarded_operands(terminator: Op, ir: &Ir) -> Option<Range<usize>> {
    match terminator.cast::<DynRegionBranchTerminatorOpInterface>(ir) {
        Some(terminator) => Some(terminator.forwarded_operands(ir)),
        None => {
            terminator.has_trait(ir, Traits::RETURN_LIKE).then(|| 0..terminator.operands(ir).len())
        }
    }
}

/// Checks that the values on each edge match what receives them.
pub(super) fn verify(op: DynRegionBranchOpInterface, ir: &Ir) -> Result {
    op.try_for_each_edge(ir, |edge| {
        let passed = &edge.from.operands(ir)[edge.operands.clone()];
        ensure!(
            passed.len() == edge.to.inputs.len(),
            "region control flow edge {}: source has {} operands, but target successor needs {}",
            describe(*op, &edge, ir),
            passed.len(),
            edge.to.inputs.len()
        );
        for (index, (source, input)) in ir.types_of(passed).zip(ir.types_of(&edge.to.inputs)).enumerate() {
            ensure!(
                op.are_types_compatible(ir, source, input),
                "along control flow edge {}: source type #{index} '{}' should match input type #{index} '{}'",
                describe(*op, &edge, ir),
                source.display(ir),
                input.display(ir)
            );
        }
        Ok(())
    })
}

fn describe(op: Op, edge: &RegionEdge, ir: &Ir) -> String {
    let from = if edge.from == op {
        "parent operands".to_owned()
    } else {
        format!("Operation {}", edge.from.name(ir))
    };
    match edge.to.region {
        Some(region) => format!("from {from} to Region #{}", region.position(ir)),
        None => format!("from {from} to parent results"),
    }
}
