//! Atomic updates. One that has no instruction is tried again until no other invocation came between.

use ods_defs::arith::{AtomicRMWKind, CmpIPredicate};
use ods_defs::memref;
use ods_defs::spirv::{Capability, StorageClass, TargetEnv};
use ods_defs::vector::CombiningKind;
use ods_runtime::{Mapping, prelude::*};
use rustc_hash::FxHashSet;

use super::origins::Origins;
use super::{Buffer, is_memref};
use crate::kernel::code::{Code, combine, repeat, splice_region};

/// Which operand of `op` is the memref, if it is an atomic update.
pub(super) fn memref_operand(op: Op, ir: &Ir) -> Option<usize> {
    (op.is::<memref::AtomicRMWOp>(ir).then_some(1))
        .or(op.is::<memref::GenericAtomicRMWOp>(ir).then_some(0))
}

/// The kind of `op`, if the target has an instruction for it.
fn native_kind(op: Op, target: &TargetEnv, ir: &Ir) -> Option<AtomicRMWKind> {
    let (kind, ty) = (op.cast::<memref::AtomicRMWOp>(ir)?.kind(ir), op.result(ir, 0).ty(ir));
    let is_native = match kind {
        AtomicRMWKind::Addf => {
            ty == Type::F32 && target.allows_capability(Capability::AtomicFloat32AddEXT)
        }
        _ => kind != AtomicRMWKind::Muli && !ty.is_float(ir),
    };
    is_native.then_some(kind)
}

/// Only integers can be compared and exchanged, so a buffer of floats that needs it holds their bits.
pub(super) fn buffers_held_as_bits(
    ops: &[Op],
    origins: &Origins,
    target: &TargetEnv,
    ir: &Ir,
) -> FxHashSet<usize> {
    let updated = ops.iter().filter_map(|&op| {
        let memref = op.operand(ir, memref_operand(op, ir)?);
        (op.result(ir, 0).ty(ir).is_float(ir) && native_kind(op, target, ir).is_none())
            .then_some(memref)
    });
    updated.flat_map(|memref| origins.known(memref)).copied().collect()
}

/// Does what `op` does to the element of `buffer` at `position`, and gives the element that it found.
pub(super) fn update(
    op: Op,
    buffer: Buffer,
    position: Value,
    target: &TargetEnv,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    if buffer.storage == StorageClass::Function {
        let old = buffer.load(position, builder)?;
        buffer.store(updated(op, old, builder)?, position, builder)?;
        return Ok(old);
    }
    ensure!(
        buffer.held == Type::INDEX || matches!(buffer.held.bit_width(builder), Some(32 | 64)),
        "needs elements of 32 or 64 bits, since Vulkan updates no others atomically"
    );
    ensure!(
        buffer.held.bit_width(builder) != Some(64)
            || target.allows_capability(Capability::Int64Atomics),
        "requires the capability Int64Atomics, which the target lacks"
    );
    if let Some(kind) = native_kind(op, target, builder).filter(|_| buffer.held == buffer.element) {
        return memref::AtomicRMWOp::build(
            kind,
            op.operand(builder, 0),
            buffer.memref,
            &[position],
        )
        .value(builder);
    }
    let zero = builder.int(buffer.held, 0)?;
    let first = memref::AtomicRMWOp::build(AtomicRMWKind::Ori, zero, buffer.memref, &[position])
        .value(builder)?;
    let found = repeat(&[first], &[buffer.held], builder, |expected, inside| {
        let new = updated(op, buffer.element_of(expected[0], inside)?, inside)?;
        let found =
            compare_and_exchange(buffer, position, expected[0], buffer.hold(new, inside)?, inside)?;
        Ok((inside.compare(CmpIPredicate::Ne, found, expected[0])?, smallvec![found]))
    })?;
    buffer.element_of(found[0], builder)
}

/// The one form of `memref.generic_atomic_rmw` that [`super::patterns`] knows.
fn compare_and_exchange(
    buffer: Buffer,
    position: Value,
    expected: Value,
    new: Value,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let op = memref::GenericAtomicRMWOp::build(buffer.memref, &[position]).insert(builder)?;
    let body = op.atomic_body(builder);
    builder.clear_region(body);
    let block = builder.add_block(body, &[buffer.held]);
    let (found, inside) =
        (block.argument(builder, 0), &mut builder.nested(InsertPoint::End(block)));
    let is_expected = inside.compare(CmpIPredicate::Eq, found, expected)?;
    let stored = inside.select(is_expected, new, found)?;
    memref::AtomicYieldOp::build(stored).insert(inside)?;
    Ok(op.result(builder))
}

/// What `op` makes of the element `old`.
fn updated(op: Op, old: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let Some(op) = op.cast::<memref::AtomicRMWOp>(builder) else {
        let mut types =
            op.region(builder, 0).walk(builder).flat_map(|inner| inner.operand_types(builder));
        ensure!(
            !types.any(|ty| is_memref(ty, builder)),
            "cannot use a memref in its body in a kernel"
        );
        drop(types);
        // The op may be built for several buffers.
        let copy = builder.clone_op(op, &mut Mapping::new());
        let new = splice_region(copy.region(builder, 0), &[old], builder)?[0];
        builder.erase(copy);
        return Ok(new);
    };
    let kind = match op.kind(builder) {
        AtomicRMWKind::Assign => return Ok(op.value(builder)),
        AtomicRMWKind::Addf | AtomicRMWKind::Addi => CombiningKind::Add,
        AtomicRMWKind::Mulf | AtomicRMWKind::Muli => CombiningKind::Mul,
        AtomicRMWKind::Andi => CombiningKind::And,
        AtomicRMWKind::Ori => CombiningKind::Or,
        AtomicRMWKind::Xori => CombiningKind::Xor,
        AtomicRMWKind::Maxs => CombiningKind::Maxsi,
        AtomicRMWKind::Maxu => CombiningKind::Maxui,
        AtomicRMWKind::Mins => CombiningKind::Minsi,
        AtomicRMWKind::Minu => CombiningKind::Minui,
        AtomicRMWKind::Maximumf => CombiningKind::Maximumf,
        AtomicRMWKind::Maxnumf => CombiningKind::Maxnumf,
        AtomicRMWKind::Minimumf => CombiningKind::Minimumf,
        AtomicRMWKind::Minnumf => CombiningKind::Minnumf,
    };
    combine(kind, old, op.value(builder), builder)
}
