//! Expands the ops that depend on the size of the workgroup.

use ods_defs::arith::{self, CmpIPredicate};
use ods_defs::gpu::{self, Dimension};
use ods_defs::memref;
use ods_defs::spirv::StorageClass;
use ods_runtime::prelude::*;

use super::Expansion;
use crate::kernel::buffers::flat_type;
use crate::kernel::code::{Code, combine, nest, splice_region, when};

pub(super) fn expand(op: Op, size: [u32; 3], builder: &mut Builder<'_>) -> Expansion {
    if let Some(op) = op.cast::<gpu::BlockDimOp>(builder) {
        let size = size[op.dimension(builder) as usize];
        return Ok(Some(smallvec![builder.index(size.into())?]));
    }
    if op.is::<gpu::SubgroupReduceOp>(builder) {
        // Vulkan has only the instructions that do not rely on this promise.
        builder.set_attr(op, "uniform", None);
    }
    op.cast(builder).map(|op| Ok(smallvec![all_reduce(op, size, builder)?])).transpose()
}

/// Vulkan reduces only over subgroups, so the values meet in workgroup memory, half of them at a time.
fn all_reduce(op: gpu::AllReduceOp, size: [u32; 3], builder: &mut Builder<'_>) -> Result<Value> {
    let (value, count) = (op.value(builder), size.iter().product::<u32>());
    let ty = flat_type(count.into(), value.ty(builder), StorageClass::Workgroup, builder);
    let shared = memref::AllocOp::build(ty, &[], &[]).value(builder)?;
    let zero = builder.index(0)?;
    let mut own = zero;
    for &axis in Dimension::ALL.iter().rev() {
        let (id, size) = (
            gpu::ThreadIdOp::build(axis).value(builder)?,
            builder.index(size[axis as usize].into())?,
        );
        own = builder.advance(id, own, size)?;
    }
    memref::StoreOp::build(value, shared, &[own]).insert(builder)?;
    gpu::BarrierOp::build().insert(builder)?;

    let round_count = builder.index(count.next_power_of_two().ilog2().into())?;
    let half = builder.index((count.next_power_of_two() / 2).into())?;
    nest(&[builder.up_to(round_count)?], &[], builder, |round, _, inside| {
        let distance = inside.apply::<arith::ShRUIOp>(&[half, round[0]])?;
        let other = inside.apply::<arith::AddIOp>(&[own, distance])?;
        let is_low = inside.compare(CmpIPredicate::Ult, own, distance)?;
        let has_other = inside.compare_int(CmpIPredicate::Ult, other, count.into())?;
        when(inside.apply::<arith::AndIOp>(&[is_low, has_other])?, &[], inside, |inside| {
            let [lhs, rhs] =
                [own, other].map(|place| memref::LoadOp::build(shared, &[place]).value(inside));
            let combined = match op.op(inside) {
                // Both dialects have the same names for their operations.
                Some(operation) => match operation.to_string().parse() {
                    Ok(kind) => combine(kind, lhs?, rhs?, inside)?,
                    Err(_) => bail!("has an unknown operation"),
                },
                None => splice_region(op.body(inside), &[lhs?, rhs?], inside)?[0],
            };
            memref::StoreOp::build(combined, shared, &[own]).insert(inside)?;
            Ok(Values::new())
        })?;
        gpu::BarrierOp::build().insert(inside)?;
        Ok(Values::new())
    })?;
    let total = memref::LoadOp::build(shared, &[zero]).value(builder)?;
    // In a loop, the next reduction would otherwise overwrite the total too early.
    gpu::BarrierOp::build().insert(builder)?;
    Ok(total)
}
