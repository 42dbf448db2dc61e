//! Lowers the ops on flat buffers for which the usual patterns have nothing.

use ods_defs::spirv::{self, MemorySemantics, Scope, StorageClass};
use ods_defs::{arith, bufferization, memref};
use ods_runtime::rewrite::{NoMatch, Rewrite};
use ods_runtime::{MemRefType, prelude::*};

use super::storage_of;
use crate::to_spirv::memref::element_pointer;
use crate::to_spirv::{Lowering, Rewriter};

pub(in crate::kernel) fn add_patterns(lowering: &mut Lowering<'_>) {
    lowering.add(compare_and_exchange);
    lowering.add(|op: memref::DimOp, operands, rewriter| {
        let length = spirv::ArrayLengthOp::build(operands[0], 0).value(rewriter)?;
        rewriter.replace_op(op, &[length]);
        Ok(())
    });
    lowering.add(|op: bufferization::MaterializeInDestinationOp, operands, rewriter| {
        let first = spirv::ConstantOp::number(rewriter, Type::I32, 0)?;
        let array = spirv::AccessChainOp::build(operands[1], &[first]).value(rewriter)?;
        spirv::StoreOp::build(array, operands[0]).insert(rewriter)?;
        rewriter.erase(op);
        Ok(())
    });
}

/// The body is `select(found == expected, new, found)`.
fn compare_and_exchange(
    op: memref::GenericAtomicRMWOp,
    operands: &[Value],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite {
    let body = op.atomic_body(rewriter);
    let select: arith::SelectOp =
        body.ops(rewriter).find_map(|op| op.cast(rewriter)).ok_or(NoMatch)?;
    let test: arith::CmpIOp = select.condition(rewriter).defined_by(rewriter).ok_or(NoMatch)?;
    let (expected, new) = (test.rhs(rewriter), select.true_value(rewriter));
    let (expected, new) = (rewriter.converted(expected)?, rewriter.converted(new)?);
    let ty: MemRefType = op.memref(rewriter).ty(rewriter).cast(rewriter).ok_or(NoMatch)?;
    let scope = if storage_of(ty, rewriter) == Some(StorageClass::Workgroup) {
        Scope::Workgroup
    } else {
        Scope::Device
    };
    let pointer = element_pointer(rewriter, ty, operands[0], &operands[1..], 1)?;
    let relaxed = MemorySemantics::NONE;
    let found =
        spirv::AtomicCompareExchangeOp::build(pointer, scope, relaxed, relaxed, new, expected)
            .value(rewriter)?;
    rewriter.replace_op(op, &[found]);
    Ok(())
}
