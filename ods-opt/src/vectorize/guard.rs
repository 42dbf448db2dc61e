//! Builds the test of what a plan assumes about memory. Where types and allocations tell, it folds.

use ods_defs::arith::{self, Arithmetic, CmpIPredicate};
use ods_defs::memref;
use ods_runtime::analysis::ViewBases;
use ods_runtime::{EffectKind, MemRefType, prelude::*};

use super::plan::{Usage, lane_bits};
use crate::lower::Metadata;

/// Whether vectors are dense in memory, and no element that is written has two names.
pub(super) fn holds(memrefs: &[Usage], builder: &mut Builder<'_>) -> Result<Value> {
    let (mut conditions, mut extents) = (Values::new(), Vec::new());
    for usage in memrefs {
        let metadata = Metadata::of(builder, usage.memref)?.expect("the plan has strided memrefs");
        check_strides(usage, &metadata, &mut conditions, builder)?;
        extents.push(extent(usage.memref, &metadata, builder)?);
    }
    let mut bases = ViewBases::new();
    for (number, (first, [start, end])) in memrefs.iter().zip(&extents).enumerate() {
        for (second, [other_start, other_end]) in memrefs[..number].iter().zip(&extents) {
            let [a, b] = [first, second].map(|usage| bases.base(usage.memref, builder));
            let are_apart = a != b && is_allocation(a, builder) && is_allocation(b, builder);
            if (first.is_written || second.is_written) && !are_apart {
                let is_before = builder.compare(CmpIPredicate::Ule, *end, *other_start)?;
                let is_after = builder.compare(CmpIPredicate::Ule, *other_end, *start)?;
                conditions.push(builder.apply::<arith::OrIOp>(&[is_before, is_after])?);
            }
        }
    }
    let always = builder.int(Type::I1, 1)?;
    conditions.into_iter().try_fold(always, |all, one| builder.apply::<arith::AndIOp>(&[one, all]))
}

fn is_allocation(buffer: Value, ir: &Ir) -> bool {
    let op = buffer.defining_op(ir).filter(|op| !op.is::<memref::ReallocOp>(ir));
    op.is_some_and(|op| op.has_effect(ir, EffectKind::Allocate, buffer))
}

/// No stride is negative, and one of a written memref steps over all that the next one reaches.
fn check_strides(
    usage: &Usage,
    Metadata { sizes, strides, .. }: &Metadata,
    conditions: &mut Values,
    builder: &mut Builder<'_>,
) -> Result {
    let ty = usage.memref.ty(builder).cast::<MemRefType>(builder);
    if ty.is_some_and(|ty| ty.has_identity_layout(builder)) {
        return Ok(());
    }
    if let Some(&last) = strides.last().filter(|_| usage.is_contiguous) {
        conditions.push(builder.compare_int(CmpIPredicate::Eq, last, 1)?);
    }
    let mut least = builder.index(0)?;
    for (&size, &stride) in sizes.iter().zip(strides).rev() {
        conditions.push(builder.compare(CmpIPredicate::Sge, stride, least)?);
        if usage.is_written {
            least = builder.apply::<arith::MulIOp>(&[size, stride])?;
        }
    }
    Ok(())
}

/// The addresses of the first byte of `memref`, and of the one after its last.
fn extent(memref: Value, metadata: &Metadata, builder: &mut Builder<'_>) -> Result<[Value; 2]> {
    let bits = lane_bits(memref.ty(builder).element_or_self(builder), builder);
    let size = builder.index((bits.expect("the plan knows the element") / 8).into())?;
    let base = memref::ExtractAlignedPointerAsIndexOp::build(memref).value(builder)?;
    let start = builder.advance(base, metadata.offset, size)?;
    let mut count = builder.index(1)?;
    for (&size, &stride) in metadata.sizes.iter().zip(&metadata.strides) {
        let last = builder.apply_int::<arith::SubIOp>(size, 1)?;
        count = builder.advance(count, last, stride)?;
    }
    Ok([start, builder.advance(start, count, size)?])
}
