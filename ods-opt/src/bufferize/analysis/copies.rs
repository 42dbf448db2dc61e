//! Gives a copy to each operand that is not used in place.

use ods_defs::bufferization::{AllocTensorOp, MaterializeInDestinationOp};
use ods_runtime::UnrankedTensorType;
use ods_runtime::prelude::*;

use super::Analysis;
use super::flow::Operand;
use super::timeline::{Step, TensorId};

/// A unit attribute on an `alloc_tensor`: it takes the shape and the memory space of its `copy`
/// operand, but not the contents.
pub const SHAPE_ONLY: &str = "shape_only";

impl Analysis<'_> {
    pub(super) fn insert_copies(&self, ir: &mut Ir) -> Result {
        for (id, step) in self.timeline.steps.iter().enumerate() {
            let out_of_place =
                self.flow.operands_of(id).filter(|&operand| !self.decisions.is_in_place[operand]);
            let takes_buffers = self.takes_buffers(step, ir);
            for operand in out_of_place.filter(|_| takes_buffers) {
                self.resolve(&self.flow.operands[operand], ir)?;
            }
        }
        self.requested_copies.iter().try_for_each(|&at| self.copy_operand(at, true, ir))?;
        for &(at, dest) in &self.materializations {
            let op = MaterializeInDestinationOp::build(Some(dest.ty(ir)), at.value(ir), dest);
            let op = op.insert(&mut Builder::at(ir, InsertPoint::Before(at.op)))?;
            ir.set_operand(at.op, at.index, op.results(ir)[0]);
        }
        Ok(())
    }

    /// A branch that is not bufferized still passes buffers, if the op around it is.
    fn takes_buffers(&self, step: &Step, ir: &Ir) -> bool {
        let is_bufferized = |parent| self.options.bufferizable(parent, ir).is_some();
        step.model.is_some()
            || (!step.op.successors(ir).is_empty()
                && step.op.parent_op(ir).is_some_and(is_bufferized))
    }

    fn resolve(&self, operand: &Operand, ir: &mut Ir) -> Result {
        let is_defined = |tensor: TensorId| self.chains.provenances[tensor].is_defined;
        let Some(view) = self.sole_view(operand, ir) else {
            return self.copy_operand(
                operand.at,
                operand.needs_contents && is_defined(operand.tensor),
                ir,
            );
        };
        // A view may be much smaller than what it looks at.
        let (op, value) = (operand.at.op, self.timeline.tensors[view].value);
        let keeps_contents = self.facts.is_read[view] && is_defined(view);
        let copy = copy(value, keeps_contents, op, InsertPoint::After(op), ir)?;
        ir.replace_uses_if(value, copy, |at, ir| Some(at.op) != copy.defining_op(ir));
        Ok(())
    }

    /// The result that the op derives from this operand alone, without writing.
    fn sole_view(&self, operand: &Operand, ir: &Ir) -> Option<TensorId> {
        let &[alias] = &operand.aliases[..] else {
            return None;
        };
        let value = self.timeline.tensors[alias].value;
        let is_sole = self.flow.sources[alias].len() == 1
            && self.flow.aliasing_results_of(alias).is_empty()
            && value.defining_op(ir) == Some(operand.at.op)
            && !self.timeline.exposures.contains_key(&alias);
        (is_sole && !operand.writes && !value.ty(ir).is::<UnrankedTensorType>(ir)).then_some(alias)
    }

    fn copy_operand(&self, at: Use, keeps_contents: bool, ir: &mut Ir) -> Result {
        let mut anchor = at.op;
        while let Some(parent) = anchor.parent_op(ir)
            && self
                .options
                .bufferizable(parent, ir)
                .is_some_and(|parent| !parent.can_hold_copies(ir))
        {
            anchor = parent;
        }
        let copy = copy(at.value(ir), keeps_contents, at.op, InsertPoint::Before(anchor), ir)?;
        ir.set_operand(at.op, at.index, copy);
        Ok(())
    }
}

fn copy(
    tensor: Value,
    keeps_contents: bool,
    cause: Op,
    point: InsertPoint,
    ir: &mut Ir,
) -> Result<Value> {
    let (ty, location) = (tensor.ty(ir), cause.location(ir));
    let draft = AllocTensorOp::build(ty, &[]).copy(tensor).location(location);
    let op = draft.insert(&mut Builder::at(ir, point))?;
    if !keeps_contents {
        ir.set_attr(*op, SHAPE_ONLY, Attr::UNIT);
    }
    Ok(op.result(ir))
}
