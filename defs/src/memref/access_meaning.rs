//! What the ops do that allocate, free, read and write memory.

use ods_runtime::eval::{Dims, Operands, Storage, for_each_index};
use ods_runtime::prelude::*;

use super::{
    AllocOp, AllocaOp, AllocaScopeOp, AtomicRMWOp, CopyOp, DeallocOp, DmaStartOp,
    GenericAtomicRMWOp, GetGlobalOp, GlobalOp, LoadOp, ReallocOp, StoreOp,
};
use crate::shared::shapes::result_sizes;

fn allocate(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    interpreter: &mut Interpreter<'_>,
    storage: Storage,
) -> Evaluated {
    let ty = op.result(ir, 0).ty(ir);
    let (dynamics, symbols) = op.operands(ir).split_at(ty.dynamic_dim_count(ir));
    let (sizes, symbols) = (
        result_sizes(op, ir, operands, dynamics)?,
        Operands::new(op, ir, operands).indices(symbols)?,
    );
    Datum::from(interpreter.allocate(storage, op.location(ir), ty, &sizes, &symbols)?).into()
}

impl Execute for AllocOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        allocate(*self, ir, operands, interpreter, Storage::Heap)
    }
}

impl Execute for AllocaOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        allocate(*self, ir, operands, interpreter, Storage::Stack)
    }
}

impl Execute for ReallocOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let (old, sizes) =
            (operands[0].as_memref()?, result_sizes(*self, ir, operands, &self.operands(ir)[1..])?);
        let new = interpreter.allocate(
            Storage::Heap,
            self.location(ir),
            self.result(ir).ty(ir),
            &sizes,
            &[],
        )?;
        for_each_index(&[old.sizes[0].min(sizes[0])], |indices| {
            new.store(indices, old.load(indices)?)
        })?;
        interpreter.free(old, self.location(ir))?;
        Datum::from(new).into()
    }
}

impl Execute for DeallocOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        interpreter.free(operands[0].as_memref()?, self.location(ir))?;
        Ok(smallvec![])
    }
}

impl Execute for AllocaScopeOp {
    fn execute(self, ir: &Ir, _: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        interpreter.run_region(self.body_region(ir), [])
    }
}

impl Execute for GetGlobalOp {
    fn execute(self, ir: &Ir, _: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let global = GlobalOp::wrap(interpreter.symbol(*self, self.name_attr(ir))?);
        let create = |interpreter: &mut Interpreter<'_>| {
            let Some(contents) = global.attr(ir, "initial_value") else {
                return Err(Error::unsupported(format!(
                    "cannot use @{}, which is defined elsewhere",
                    global.sym_name(ir)
                )));
            };
            let (ty, origin) = (global.type_(ir), global.location(ir));
            let view = interpreter.allocate(Storage::Static, origin, *ty, ty.shape(ir), &[])?;
            if contents != Attr::UNIT {
                view.assign(Datum::from_attr(ir, contents, *ty, origin)?.as_elements()?)?;
            }
            if global.constant(ir) {
                view.buffer().make_constant();
            }
            Ok(view.into())
        };
        interpreter.global(*global, create)?.into()
    }
}

impl Execute for LoadOp {
    fn execute(self, _: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        operands[0].as_memref()?.load(&Datum::as_indices(&operands[1..])?)?.into()
    }
}

impl Execute for StoreOp {
    fn execute(self, _: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        operands[1].as_memref()?.store(&Datum::as_indices(&operands[2..])?, operands[0].clone())?;
        Ok(smallvec![])
    }
}

impl Execute for CopyOp {
    fn execute(self, _: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        operands[1].as_memref()?.assign(&operands[0].as_memref()?.contents()?)?;
        Ok(smallvec![])
    }
}

impl Execute for AtomicRMWOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let (view, indices) = (operands[1].as_memref()?, Datum::as_indices(&operands[2..])?);
        view.update_atomically(&indices, |old| {
            self.kind(ir).evaluate(*self, ir, old, operands[0].clone())
        })?
        .into()
    }
}

impl Execute for GenericAtomicRMWOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let (view, indices) = (operands[0].as_memref()?, Datum::as_indices(&operands[1..])?);
        let update = |old| {
            interpreter
                .run_region(self.atomic_body(ir), [old])?
                .pop()
                .ok_or_else(|| Error::new("yields no value"))
        };
        view.update_atomically(&indices, update)?.into()
    }
}

/// The copy is done at once.
impl Execute for DmaStartOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let (given, transfer) = (Operands::new(*self, ir, operands), self.transfer(ir)?);
        let place =
            |place: super::Place<'_>| Ok::<_, Error>((place.memref, given.indices(place.indices)?));
        let counts: Values =
            [transfer.count].into_iter().chain(transfer.stride.into_iter().flatten()).collect();
        let places = [place(transfer.source)?, place(transfer.destination)?];
        copy_run(ir, given, places, &given.indices(&counts)?)
    }
}

/// The meaning of a hint, and of a wait for a copy that is done.
pub(crate) fn do_nothing(_: Op, _: &Ir, _: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
    Ok(smallvec![])
}

/// Copies elements in row-major order, at once. `counts` are those of a `dma_start`.
pub(crate) fn copy_run(
    ir: &Ir,
    given: Operands<'_>,
    [(source, from), (target, to)]: [(Value, Dims); 2],
    counts: &[i64],
) -> Evaluated {
    let (count, stride, run) = match *counts {
        [count, stride, run] => (count, stride, run),
        _ => (counts[0], 1, 1),
    };
    ensure!(run > 0, "copies {run} elements for each stride");
    let scatters = super::dma_scatters(source, target, ir);
    let (source, target) = (given.get(source).as_memref()?, given.get(target).as_memref()?);
    for_each_index(&[count], |copied| {
        let dense = copied[0];
        let strided = (dense / run).saturating_mul(stride).saturating_add(dense % run);
        let (read, written) = if scatters { (dense, strided) } else { (strided, dense) };
        let element = source.load(&advance(&source.sizes, &from, read))?;
        target.store(&advance(&target.sizes, &to, written), element)
    })?;
    Ok(smallvec![])
}

/// The indices that lie `distance` elements after `start` in the row-major order of `shape`.
pub(crate) fn advance(shape: &[i64], start: &[i64], mut distance: i64) -> Dims {
    let mut indices = Dims::from(start);
    for (dimension, (index, &size)) in indices.iter_mut().zip(shape).enumerate().rev() {
        *index = index.saturating_add(std::mem::take(&mut distance));
        if dimension > 0 && size > 0 {
            (distance, *index) = (index.div_euclid(size), index.rem_euclid(size));
        }
    }
    indices
}
