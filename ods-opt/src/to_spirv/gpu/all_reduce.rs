//! Vulkan reduces only over subgroups, so the values of a `gpu.all_reduce` meet in workgroup
//! memory, half of them at a time.

use ods_defs::arith::{self, Arithmetic, CmpIPredicate};
use ods_defs::gpu::{self, Dimension};
use ods_defs::spirv::StorageClass;
use ods_defs::vector::CombiningKind;
use ods_defs::{memref, scf};
use ods_runtime::prelude::*;

use super::{flat_type, workgroup_size};

/// Expands each `gpu.all_reduce` in a `kernel`.
pub(crate) fn expand_all_reduces(kernel: Op, ir: &mut Ir) -> Result {
    let ops: Vec<gpu::AllReduceOp> =
        kernel.walk_post_order(ir).filter_map(|op| op.cast(ir)).collect();
    for op in ops {
        let builder = &mut Builder::at(ir, InsertPoint::Before(*op));
        let sizes =
            workgroup_size(kernel, builder).map_err(|error| kernel.blame(builder, error))?;
        let total = expand(op, sizes, builder).map_err(|error| op.blame(builder, error))?;
        builder.replace_op(*op, &[total]);
    }
    Ok(())
}

fn expand(op: gpu::AllReduceOp, sizes: [u32; 3], builder: &mut Builder<'_>) -> Result<Value> {
    let (count, value) = (sizes.iter().product::<u32>(), op.value(builder));
    let ty = flat_type(count.into(), value.ty(builder), StorageClass::Workgroup, builder);
    let shared = memref::AllocOp::build(ty, &[], &[]).value(builder)?;
    let zero = builder.index(0)?;
    let mut own = zero;
    for &axis in Dimension::ALL.iter().rev() {
        let id = gpu::ThreadIdOp::build(axis).value(builder)?;
        let size = builder.index(sizes[axis as usize].into())?;
        own = builder.advance(id, own, size)?;
    }
    memref::StoreOp::build(value, shared, &[own]).insert(builder)?;
    gpu::BarrierOp::build().insert(builder)?;

    let rounds =
        [zero, builder.index(count.next_power_of_two().ilog2().into())?, builder.index(1)?];
    let half = builder.index((count.next_power_of_two() / 2).into())?;
    scf::ForOp::create(builder, rounds, &[], |inside, round, _| {
        let distance = inside.apply::<arith::ShRUIOp>(&[half, round])?;
        let other = inside.apply::<arith::AddIOp>(&[own, distance])?;
        let is_low = inside.compare(CmpIPredicate::Ult, own, distance)?;
        let has_other = inside.compare_int(CmpIPredicate::Ult, other, count.into())?;
        let takes_part = inside.apply::<arith::AndIOp>(&[is_low, has_other])?;
        scf::when(inside, takes_part, &[], |inside| {
            let [lhs, rhs] =
                [own, other].map(|place| memref::LoadOp::build(shared, &[place]).value(inside));
            let combined = combine(op, lhs?, rhs?, inside)?;
            memref::StoreOp::build(combined, shared, &[own]).insert(inside)?;
            Ok([])
        })?;
        gpu::BarrierOp::build().insert(inside)?;
        Ok([])
    })?;
    let total = memref::LoadOp::build(shared, &[zero]).value(builder)?;
    // In a loop, the next reduction would otherwise overwrite the total too early.
    gpu::BarrierOp::build().insert(builder)?;
    Ok(total)
}

fn combine(
    op: gpu::AllReduceOp,
    lhs: Value,
    rhs: Value,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    // Both dialects have the same names for their operations.
    let kind = op.op(builder).and_then(|kind| kind.to_string().parse::<CombiningKind>().ok());
    match (kind, op.body(builder).blocks(builder)) {
        (Some(kind), _) => kind.combine(builder, lhs, rhs),
        (None, &[block]) => Ok(builder.inline_body(block, &[lhs, rhs])[0]),
        (None, _) => bail!("needs a body of one block in a shader"),
    }
}
