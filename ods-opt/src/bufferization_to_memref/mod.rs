//! Lowers the ops of `bufferization` that work on buffers: `clone` and `dealloc`.

#[rustfmt::skip]
mod generated;

use ods_defs::arith::{AndIOp, Arithmetic, CmpIPredicate, OrIOp, XOrIOp};
use ods_defs::bufferization::{CloneOp, DeallocOp};
use ods_defs::memref::{AllocOp, ExtractAlignedPointerAsIndexOp};
use ods_defs::scf;
use ods_runtime::analysis::ViewBases;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

pub use self::generated::*;
use crate::bufferize::{Hooks, Memory, erase_unused_constants};

impl Run for ConvertBufferizationToMemRef {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        lower_bufferization_ops(root, ir, &Hooks::default())
    }
}

/// Lowers each `bufferization.clone` and `bufferization.dealloc` in `root`.
///
/// # Errors
/// No buffer with the layout of a clone can be allocated, or a hook fails.
pub fn lower_bufferization_ops(root: Op, ir: &mut Ir, hooks: &Hooks) -> Result {
    let memory = Memory { hooks, alignment: None };
    let is_lowered = |op: &Op| op.is::<CloneOp>(ir) || op.is::<DeallocOp>(ir);
    for op in root.walk(ir).filter(is_lowered).collect::<Vec<_>>() {
        let count = ir.op_count();
        let builder = &mut Builder::at(ir, InsertPoint::Before(op));
        let results = match op.cast::<DeallocOp>(builder) {
            Some(dealloc) => lower_dealloc(dealloc, builder, memory),
            None => {
                let (input, ty) = (op.operand(builder, 0), op.result(builder, 0).ty(builder));
                memory.clone_buffer(builder, input, ty).map(|clone| smallvec![clone])
            }
        };
        let results = results.map_err(|error| op.blame(builder, error))?;
        builder.replace_op(op, &results);
        erase_unused_constants(count, ir);
    }
    Ok(())
}

/// Whether two memrefs have one allocation, by their addresses.
pub(crate) fn same_allocation(builder: &mut Builder<'_>, a: Value, b: Value) -> Result<Value> {
    Addresses::default().are_same(builder, a, b)
}

/// Compares allocations, and takes the address of each memref only once.
#[derive(Default)]
struct Addresses {
    bases: ViewBases,
    taken: FxHashMap<Value, Value>,
}

impl Addresses {
    fn are_same(&mut self, builder: &mut Builder<'_>, a: Value, b: Value) -> Result<Value> {
        // A view may have another address than its base.
        let [a, b] = [a, b].map(|memref| self.bases.base(memref, builder));
        if a == b || [a, b].iter().all(|it| it.defined_by::<AllocOp>(builder).is_some()) {
            return builder.int(Type::I1, (a == b).into());
        }
        let (a, b) = (self.of(builder, a)?, self.of(builder, b)?);
        builder.compare(CmpIPredicate::Eq, a, b)
    }

    fn of(&mut self, builder: &mut Builder<'_>, memref: Value) -> Result<Value> {
        if let Some(&address) = self.taken.get(&memref) {
            return Ok(address);
        }
        let address = ExtractAlignedPointerAsIndexOp::build(memref).value(builder)?;
        self.taken.insert(memref, address);
        Ok(address)
    }
}

/// A memref is freed if its condition holds, and neither a retained one nor an earlier one whose
/// condition holds has its allocation. A retained one is owned if it kept any from being freed.
fn lower_dealloc(op: DeallocOp, builder: &mut Builder<'_>, memory: Memory<'_>) -> Result<Values> {
    let conditions = op.conditions(builder).iter().copied();
    let memrefs: Vec<_> = op.memrefs(builder).iter().copied().zip(conditions).collect();
    let retained = Values::from(op.retained(builder));
    let mut owned: Values =
        retained.iter().map(|_| builder.int(Type::I1, 0)).collect::<Result<_>>()?;
    let (mut addresses, mut frees) = (Addresses::default(), Vec::new());
    for (index, &(memref, condition)) in memrefs.iter().enumerate() {
        let mut is_spared = builder.int(Type::I1, 0)?;
        for (&kept, is_owned) in retained.iter().zip(&mut owned) {
            let is_same = addresses.are_same(builder, memref, kept)?;
            let inherits = builder.apply::<AndIOp>(&[condition, is_same])?;
            *is_owned = builder.apply::<OrIOp>(&[inherits, *is_owned])?;
            is_spared = builder.apply::<OrIOp>(&[is_same, is_spared])?;
        }
        for &(earlier, has_turn) in &memrefs[..index] {
            let is_same = addresses.are_same(builder, memref, earlier)?;
            let is_covered = builder.apply::<AndIOp>(&[has_turn, is_same])?;
            is_spared = builder.apply::<OrIOp>(&[is_covered, is_spared])?;
        }
        let is_due = builder.apply_int::<XOrIOp>(is_spared, 1)?;
        frees.push((memref, builder.apply::<AndIOp>(&[condition, is_due])?));
    }
    for (memref, condition) in frees {
        scf::when(builder, condition, &[], |inside| {
            memory.deallocate(inside, memref).map(|()| [])
        })?;
    }
    Ok(owned)
}
