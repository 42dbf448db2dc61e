//! The answers of [`Bufferizable`](super::Bufferizable) that follow from other interfaces.

use ods_runtime::interfaces::{DynDestinationStyleOpInterface, DynRegionBranchOpInterface};
use ods_runtime::prelude::*;

use super::{Alias, Aliases};

pub(super) fn is_destination(op: Op, ir: &Ir, operand: usize) -> bool {
    op.cast::<DynDestinationStyleOpInterface>(ir)
        .is_some_and(|op| op.destination_operands(ir).contains(&operand))
}

pub(super) fn tied_result(op: Op, ir: &Ir, operand: usize) -> Aliases {
    let result =
        op.cast::<DynDestinationStyleOpInterface>(ir).and_then(|op| op.tied_result(ir, operand));
    result.map(Alias::equivalent).into_iter().collect()
}

/// An op that does not describe its control flow may run its regions in any way.
pub(super) fn is_repetitive(op: Op, ir: &Ir, region: Region) -> bool {
    op.cast::<DynRegionBranchOpInterface>(ir).is_none_or(|op| {
        let successors = op.region_successors(ir, Some(region));
        successors.iter().any(|next| next.region.is_some())
    })
}

pub(super) fn is_parallel(op: Op, ir: &Ir) -> bool {
    op.has_marker(ir, "HasParallelRegion")
}
