//! What each op does where tensors are values: going between a tensor and a buffer is a copy.

use std::rc::Rc;

use ods_runtime::eval::{Elements, MemRef, Storage};
use ods_runtime::prelude::*;

use super::{
    AllocTensorOp, CloneOp, DeallocOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp,
};
use crate::shared::shapes::{checked_result, result_sizes};

/// A new buffer for the result of `op`.
fn holding(
    op: Op,
    ir: &Ir,
    interpreter: &mut Interpreter<'_>,
    storage: Storage,
    contents: &Elements,
) -> Result<MemRef> {
    let view = interpreter.allocate(
        storage,
        op.location(ir),
        op.result(ir, 0).ty(ir),
        contents.shape(),
        &[],
    )?;
    view.assign(contents)?;
    Ok(view)
}

impl Execute for ToTensorOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        checked_result(*self, ir, operands[0].as_memref()?.contents()?)
    }
}

impl Execute for ToBufferOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let view = holding(*self, ir, interpreter, Storage::Static, operands[0].as_elements()?)?;
        if self.read_only(ir) {
            view.buffer().make_constant();
        }
        checked_result(*self, ir, view)
    }
}

impl Execute for AllocTensorOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        if self.copy(ir).is_some() {
            return operands[self.dynamic_sizes(ir).len()].clone().into();
        }
        let sizes = result_sizes(*self, ir, operands, self.dynamic_sizes(ir))?;
        Datum::from(Elements::splat(&sizes, Datum::Poison(self.location(ir)))?).into()
    }
}

impl Execute for MaterializeInDestinationOp {
    fn execute(self, _: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let (source, sizes) = (operands[0].as_elements()?, operands[1].shape()?);
        ensure!(
            source.shape() == sizes,
            "puts the shape {:?} in the shape {sizes:?}",
            source.shape()
        );
        match &operands[1] {
            Datum::MemRef(view) => view.assign(source).map(|()| smallvec![]),
            _ => operands[0].clone().into(),
        }
    }
}

impl Execute for CloneOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        checked_result(
            *self,
            ir,
            holding(*self, ir, interpreter, Storage::Heap, &operands[0].as_memref()?.contents()?)?,
        )
    }
}

impl Execute for DeallocOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let (memrefs, rest) = operands.split_at(self.memrefs(ir).len());
        let (conditions, retained) = rest.split_at(memrefs.len());
        let is_same = |a: &MemRef, b: &MemRef| Rc::ptr_eq(a.buffer(), b.buffer());
        let retained: Vec<&MemRef> =
            retained.iter().map(Datum::as_memref).collect::<Result<_>>()?;
        let mut owned = Vec::<&MemRef>::new();
        for (memref, condition) in memrefs.iter().zip(conditions) {
            if condition.as_bool()? {
                let view = memref.as_memref()?;
                if !owned.iter().chain(&retained).any(|other| is_same(view, other)) {
                    interpreter.free(view, self.location(ir))?;
                }
                owned.push(view);
            }
        }
        Ok(retained
            .iter()
            .map(|kept| owned.iter().any(|view| is_same(view, kept)).into())
            .collect())
    }
}
