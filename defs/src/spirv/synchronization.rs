//! The verifiers of atomics, barriers and the ops of groups.

use ods_runtime::prelude::*;

use super::types::lanes;
use super::{
    ConstantOp, GroupBroadcastOp, GroupNonUniformBroadcastOp, GroupOperation, GroupOperationAttr,
    MemorySemantics, MemorySemanticsAttr, ModuleOp, ReferenceOfOp, Scope, ScopeAttr, TargetEnvAttr,
    Version,
};

pub(super) fn verify_ordering(op: Op, ir: &Ir) -> Result {
    let orderings = MemorySemantics::ACQUIRE
        | MemorySemantics::RELEASE
        | MemorySemantics::ACQUIRE_RELEASE
        | MemorySemantics::SEQUENTIALLY_CONSISTENT;
    let mut semantics =
        op.properties(ir).iter().flatten().filter_map(|attr| attr.cast::<MemorySemanticsAttr>(ir));
    ensure!(
        semantics.all(|flags| (flags.value(ir).value() & orderings.value()).count_ones() <= 1),
        "expected at most one of these four memory constraints to be set: `Acquire`, `Release`,`AcquireRelease` or `SequentiallyConsistent`"
    );
    Ok(())
}

pub(super) fn execution_scope(op: Op, ir: &Ir) -> Option<Scope> {
    Some(op.attr(ir, "execution_scope")?.cast::<ScopeAttr>(ir)?.value(ir))
}

pub(super) fn verify_group_scope(op: Op, ir: &Ir) -> Result {
    ensure!(
        matches!(execution_scope(op, ir), Some(Scope::Workgroup | Scope::Subgroup)),
        "execution scope must be 'Workgroup' or 'Subgroup'"
    );
    Ok(())
}

/// Checks the optional last operand.
pub(super) fn verify_cluster_size(op: Op, ir: &Ir) -> Result {
    let Some(&size) = op.operand_group(ir, op.info(ir).operands.len() - 1).first() else {
        let operation =
            op.attr(ir, "group_operation").and_then(|attr| attr.cast::<GroupOperationAttr>(ir));
        ensure!(
            operation
                .is_none_or(|operation| operation.value(ir) != GroupOperation::ClusteredReduce),
            "cluster size operand must be provided for 'ClusteredReduce' group operation"
        );
        return Ok(());
    };
    let Some(size) = ConstantOp::int_of(size, ir) else {
        bail!("cluster size operand must come from a constant op")
    };
    ensure!(size.count_ones() == 1, "cluster size operand must be a power of two");
    Ok(())
}

pub(super) fn verify_shuffle(op: Op, ir: &Ir) -> Result {
    ensure!(
        !op.operand(ir, 1).ty(ir).is_signed_integer(ir),
        "second operand must be a signless/unsigned integer"
    );
    Ok(())
}

impl Verify for GroupBroadcastOp {
    fn verify(self, ir: &Ir) -> Result {
        let count = lanes(self.localid(ir).ty(ir), ir);
        ensure!(
            count <= 3,
            "localid is a vector and can be with only 2 or 3 components, actual number is {count}"
        );
        Ok(())
    }
}

impl Verify for GroupNonUniformBroadcastOp {
    fn verify(self, ir: &Ir) -> Result {
        let target =
            self.enclosing::<ModuleOp>(ir).and_then(|module| TargetEnvAttr::lookup(*module, ir));
        let takes_any_id =
            target.is_some_and(|target| target.triple(ir).version(ir) >= Version::V1_5);
        let is_constant = |op: Op| op.is::<ConstantOp>(ir) || op.is::<ReferenceOfOp>(ir);
        ensure!(
            takes_any_id || self.id(ir).defining_op(ir).is_some_and(is_constant),
            "id must be the result of a constant op"
        );
        Ok(())
    }
}
