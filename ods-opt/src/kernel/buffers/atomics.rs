//! Atomic updates. One that has no instruction is tried again until no other invocation came between.

use ods_defs::arith::{Arithmetic, AtomicRMWKind, CmpIPredicate};
use ods_defs::spirv::{Capability, StorageClass, TargetEnv};
use ods_defs::{memref, scf};
use ods_runtime::{Mapping, prelude::*};
use rustc_hash::FxHashSet;

use super::origins::Origins;
use super::{Buffer, has_memref};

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
    let found = scf::do_while(builder, &[first], &[buffer.held], |inside, expected| {
        let new = updated(op, buffer.element_of(expected[0], inside)?, inside)?;
        let found =
            compare_and_exchange(buffer, position, expected[0], buffer.hold(new, inside)?, inside)?;
        Ok((inside.compare(CmpIPredicate::Ne, found, expected[0])?, [found]))
    })?;
    buffer.element_of(found[0], builder)
}

/// The one form of `memref.generic_atomic_rmw` that has a pattern.
fn compare_and_exchange(
    buffer: Buffer,
    position: Value,
    expected: Value,
    new: Value,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let op = memref::GenericAtomicRMWOp::create(
        builder,
        buffer.memref,
        &[position],
        |inside, found| {
            let is_expected = inside.compare(CmpIPredicate::Eq, found, expected)?;
            inside.select(is_expected, new, found)
        },
    )?;
    Ok(op.result(builder))
}

/// What `op` makes of the element `old`.
fn updated(op: Op, old: Value, builder: &mut Builder<'_>) -> Result<Value> {
    if let Some(op) = op.cast::<memref::AtomicRMWOp>(builder) {
        return op.kind(builder).combine(builder, old, op.value(builder));
    }
    let (body, copy) = (op.region(builder, 0), builder.create_region());
    ensure!(
        !body.walk(builder).any(|inner| has_memref(inner, builder)),
        "cannot use a memref in its body in a kernel"
    );
    // The op may be built for several buffers.
    builder.clone_region(body, copy, &mut Mapping::new());
    let new = crate::lower::inline_region(builder, copy, &[old])[0];
    builder.clear_region(copy);
    Ok(new)
}
