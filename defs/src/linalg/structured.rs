//! What holds for every structured op, and for the two ops that belong in a body.

use ods_runtime::{Effect, EffectKind, EffectList, prelude::*};

use super::operands::{element_type, is_array, is_buffer, is_tensor};
use super::{DynLinalgOp, IndexOp, YieldOp};

impl DynLinalgOp {
    /// The operands that are only read.
    pub fn inputs(self, ir: &Ir) -> &[Value] {
        &self.operands(ir)[..self.destination_operands(ir).start]
    }

    /// The operands that are updated. Each result is the new state of one of them.
    pub fn inits(self, ir: &Ir) -> &[Value] {
        &self.operands(ir)[self.destination_operands(ir)]
    }

    /// The arguments of the body: one element of each operand.
    pub fn elements(self, ir: &Ir) -> &[Value] {
        self.region(ir, 0).arguments(ir)
    }

    /// Whether the body looks at the elements of the operand at `index`.
    pub fn payload_uses(self, ir: &Ir, index: usize) -> bool {
        self.elements(ir).get(index).is_none_or(|element| element.has_uses(ir))
    }
}

/// The view of an op that the definitions declare to be structured.
pub(super) fn view(op: Op, ir: &Ir) -> DynLinalgOp {
    op.cast(ir).expect("the op is defined as a structured one")
}

pub(super) fn verify(op: DynLinalgOp, ir: &Ir) -> Result {
    let operands = op.operands(ir);
    let has = |test: fn(&Ir, Value) -> bool| operands.iter().any(|&operand| test(ir, operand));
    ensure!(
        operands.is_empty() || has(is_tensor) != has(is_buffer),
        "expected to have pure tensor or buffer semantics"
    );
    if let Some(index) =
        operands.iter().position(|&operand| is_array(ir, operand) && !operand.ty(ir).has_rank(ir))
    {
        bail!("expected operand #{index} to have a rank");
    }
    op.loop_nest(ir).verify(ir, operands)?;
    ensure!(op.region(ir, 0).blocks(ir).len() == 1, "expects to have 1 region with 1 block");
    ensure!(
        op.elements(ir).len() == operands.len(),
        "expected as many non-induction variable region arguments as the number of input/output operands"
    );
    for (index, (found, &operand)) in ir.types_of(op.elements(ir)).zip(operands).enumerate() {
        let expected = element_type(ir, operand);
        ensure!(
            found == expected,
            "expected type of bb argument #{index} ('{}') to match element or self type of the corresponding operand ('{}')",
            found.display(ir),
            expected.display(ir)
        );
    }
    Ok(())
}

/// Buffers among the inputs are read; those among the inits are written, and read if the body asks.
pub(super) fn effects(op: Op, ir: &Ir) -> EffectList {
    let op = view(op, ir);
    let inits = op.destination_operands(ir);
    let mut effects = EffectList::new();
    for (index, &buffer) in
        op.operands(ir).iter().enumerate().filter(|&(_, &operand)| is_buffer(ir, operand))
    {
        let is_init = inits.contains(&index);
        effects.extend(
            (!is_init || op.payload_uses(ir, index))
                .then_some(Effect::on(EffectKind::Read, buffer)),
        );
        effects.extend(is_init.then_some(Effect::on(EffectKind::Write, buffer)));
    }
    effects
}

pub(super) fn is_on_tensors(op: Op, ir: &Ir) -> bool {
    !op.operands(ir).iter().any(|&operand| is_buffer(ir, operand))
}

fn structured_parent(op: Op, ir: &Ir) -> Result<DynLinalgOp> {
    let parent = op.parent_op(ir).and_then(|parent| parent.cast(ir));
    parent.ok_or_else(|| Error::new("expected parent op with LinalgOp interface"))
}

impl Verify for YieldOp {
    fn verify(self, ir: &Ir) -> Result {
        let (values, inits) = (self.values(ir), structured_parent(*self, ir)?.inits(ir));
        ensure!(
            values.len() == inits.len(),
            "expected number of yield values ({}) to match the number of inits / outs operands of the enclosing LinalgOp ({})",
            values.len(),
            inits.len()
        );
        for (number, (found, &init)) in (1..).zip(ir.types_of(values).zip(inits)) {
            let expected = element_type(ir, init);
            ensure!(
                found == expected,
                "type of yield operand {number} ('{}') doesn't match the element type of the enclosing linalg.generic op ('{}')",
                found.display(ir),
                expected.display(ir)
            );
        }
        Ok(())
    }
}

impl Verify for IndexOp {
    fn verify(self, ir: &Ir) -> Result {
        let (dim, loops) =
            (self.dim(ir), structured_parent(*self, ir)?.loop_nest(ir).iterator_types().len());
        ensure!(
            usize::try_from(dim).is_ok_and(|dim| dim < loops),
            "expected dim ({dim}) to be lower than the number of loops ({loops}) of the enclosing LinalgOp"
        );
        Ok(())
    }
}
