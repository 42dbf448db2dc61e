//! Lowers what kernels do with their buffers beyond loads and stores: ask for the length, and
//! compare and exchange an element.

use ods_defs::arith::{self, CmpIPredicate};
use ods_defs::memref;
use ods_defs::spirv::{self, Arithmetic, MemorySemantics, StorageClass};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, Rewrite, require};

use crate::to_spirv::memref::memref_type;
use crate::to_spirv::memref::pointer::Place;
use crate::to_spirv::types::storage_class;
use crate::to_spirv::{Lowering, Rewriter};

pub(super) fn add_patterns(lowering: &mut Lowering<'_>) {
    lowering.add(length).add(compare_and_exchange);
}

/// The host says how long a storage buffer is, in whole words.
fn length(op: memref::DimOp, operands: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let ty = memref_type(op.source(rewriter), rewriter)?;
    require(ty.shape(rewriter) == [DYNAMIC] && ty.has_identity_layout(rewriter))?;
    require(storage_class(ty, rewriter) == Some(StorageClass::StorageBuffer))?;
    let element = ty.element_type(rewriter).element_or_self(rewriter);
    require(element.bit_width(rewriter).is_none_or(|width| width >= 32))?;
    let length = spirv::ArrayLengthOp::build(operands[0], 0).value(rewriter)?;
    let index_type = rewriter.converter().index_type();
    let length = rewriter.convert::<spirv::UConvertOp>(length, index_type)?;
    rewriter.replace_op(op, &[length]);
    Ok(())
}

/// The `expected` and the `new` of a body that is `select(found == expected, new, found)`.
fn exchanged(op: memref::GenericAtomicRMWOp, ir: &Ir) -> Option<[Value; 2]> {
    let body = op.atomic_body(ir);
    let &[test, select, end] = &body.ops(ir).take(4).collect::<Vec<_>>()[..] else {
        return None;
    };
    let (test, select) = (test.cast::<arith::CmpIOp>(ir)?, select.cast::<arith::SelectOp>(ir)?);
    let (found, values) = (body.arguments(ir)[0], [test.rhs(ir), select.true_value(ir)]);
    let has_form = test.predicate(ir) == CmpIPredicate::Eq
        && [test.lhs(ir), select.false_value(ir)] == [found; 2]
        && select.condition(ir) == test.result(ir)
        && end.operands(ir) == [select.result(ir)];
    (has_form && values.iter().all(|value| value.parent_region(ir) != Some(body))).then_some(values)
}

fn compare_and_exchange(
    op: memref::GenericAtomicRMWOp,
    operands: &[Value],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite {
    let [expected, new] = exchanged(op, rewriter).ok_or(NoMatch)?;
    require(new.ty(rewriter).bit_width(rewriter).is_none_or(|width| width >= 32))?;
    let (expected, new) = (rewriter.converted(expected)?, rewriter.converted(new)?);
    let ty = memref_type(op.memref(rewriter), rewriter)?;
    let place = Place::new(rewriter, ty, operands[0], &operands[1..])?;
    let (scope, relaxed) = (place.atomic_scope().ok_or(NoMatch)?, MemorySemantics::NONE);
    let pointer = place.pointer(1, rewriter)?;
    let found =
        spirv::AtomicCompareExchangeOp::build(pointer, scope, relaxed, relaxed, new, expected)
            .value(rewriter)?;
    rewriter.replace_op(op, &[found]);
    Ok(())
}
