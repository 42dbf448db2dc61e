//! Folds one op, through its hooks and its traits, and turns the constants that result into ops.

use smallvec::SmallVec;

use crate::hooks::{FoldResult, Folded};
use crate::interfaces::DynCastOpInterface;
use crate::{Attr, Builder, InsertPoint, Ir, Op, Traits, Type, Value, Values};

/// How often in a row an op may fold in place; a folder that needs more never settles.
const MAX_FOLDS_IN_PLACE: usize = 64;

impl Ir {
    /// As [`Value::constant`], but also for a constant op that only has a `Fold` hook.
    pub fn folded_constant(&mut self, value: Value) -> Option<Attr> {
        let op = value.defining_op(self).filter(|op| op.has_trait(self, Traits::CONSTANT_LIKE))?;
        if op.info(self).evaluate.is_some() {
            return value.constant(self);
        }
        let Folded::Results(results) = op.info(self).fold?(op, self, &[]) else {
            return None;
        };
        match results[..] {
            [FoldResult::Attr(constant)] => Some(constant),
            _ => None,
        }
    }

    /// Folds `op` as far as it goes, without creating or erasing any op. A constant stays unchanged.
    pub fn fold(&mut self, op: Op) -> Folded {
        let mut outcome = Folded::Unchanged;
        for _ in 0..MAX_FOLDS_IN_PLACE {
            match self.fold_once(op) {
                Folded::Unchanged => break,
                Folded::InPlace => outcome = Folded::InPlace,
                results => return results,
            }
        }
        outcome
    }

    fn fold_once(&mut self, op: Op) -> Folded {
        let info = op.info(self);
        let folding_traits = Traits::COMMUTATIVE | Traits::IDEMPOTENT | Traits::INVOLUTION;
        if info.traits.contains(Traits::CONSTANT_LIKE) {
            return Folded::Unchanged;
        } else if is_needless_cast(op, self) {
            return Folded::Results(
                op.operands(self).iter().copied().map(FoldResult::Value).collect(),
            );
        } else if info.fold.is_none()
            && info.evaluate.is_none()
            && !info.traits.intersects(folding_traits)
        {
            return Folded::Unchanged;
        }
        let operands = Values::from_slice(op.operands(self));
        let constants: SmallVec<[Option<Attr>; 4]> =
            operands.iter().map(|&operand| self.folded_constant(operand)).collect();
        let folded = match self.fold_with(op, &constants) {
            Folded::Unchanged if self.move_constants_last(op, &constants) => Folded::InPlace,
            Folded::Unchanged => fold_repetition(op, self).into(),
            folded => folded,
        };
        let is_own = |result: &FoldResult| matches!(result, FoldResult::Value(value) if value.defining_op(self) == Some(op));
        match folded {
            // An op in a graph region may feed itself, and cannot be its own replacement.
            Folded::Results(results) if results.iter().any(is_own) => Folded::Unchanged,
            folded => folded,
        }
    }

    /// What the hooks of `op` make of it, if those of its operands that have one are these `constants`.
    pub(crate) fn fold_with(&mut self, op: Op, constants: &[Option<Attr>]) -> Folded {
        match op.info(self).fold.map_or(Folded::Unchanged, |fold| fold(op, self, constants)) {
            Folded::Unchanged => {
                fold_by_evaluation(op, self, constants).unwrap_or(Folded::Unchanged)
            }
            folded => folded,
        }
    }

    /// Orders the operands of a commutative op, so that folders need to look at one side only.
    fn move_constants_last(&mut self, op: Op, constants: &[Option<Attr>]) -> bool {
        if !op.has_trait(self, Traits::COMMUTATIVE) || constants.is_sorted_by_key(Option::is_some) {
            return false;
        }
        let mut operands: Vec<_> = op.operands(self).iter().zip(constants).collect();
        operands.sort_by_key(|(_, constant)| constant.is_some());
        let operands: Values = operands.into_iter().map(|(&operand, _)| operand).collect();
        self.set_operands(op, &operands);
        true
    }
}

fn fold_by_evaluation(op: Op, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
    let operands: SmallVec<[Attr; 4]> = constants.iter().copied().collect::<Option<_>>()?;
    let results = op.fold_constants(ir, &operands)?;
    Some(Folded::Results(results.into_iter().map(FoldResult::Attr).collect()))
}

/// Whether `op` casts values other than its own to the types that they have.
fn is_needless_cast(op: Op, ir: &Ir) -> bool {
    op.operands(ir).len() == op.results(ir).len()
        && op.operand_types(ir).eq(op.result_types(ir))
        && op.is::<DynCastOpInterface>(ir)
        && op.operands(ir).iter().all(|operand| operand.defining_op(ir) != Some(op))
}

/// Folds `f(f(x))` and `f(x, x)` for an idempotent `f`, and `f(f(x))` for an involution.
fn fold_repetition(op: Op, ir: &Ir) -> Option<Value> {
    let is_idempotent = op.has_trait(ir, Traits::IDEMPOTENT);
    let same_op =
        |operand: Value| operand.defining_op(ir).filter(|inner| inner.info(ir) == op.info(ir));
    let same = match *op.operands(ir) {
        [left, right] if is_idempotent && left == right => Some(left),
        [only] if is_idempotent => same_op(only).map(|_| only),
        [only] if op.has_trait(ir, Traits::INVOLUTION) => {
            same_op(only).and_then(|inner| inner.operands(ir).first().copied())
        }
        _ => None,
    };
    same.filter(|same| op.result_types(ir).eq([same.ty(ir)]))
}

impl Builder<'_> {
    /// Folds the op that was just built for `value`, and gives what stands for `value` then.
    ///
    /// The op is erased if it folds away, so `value` must have no other holder.
    pub fn folded(&mut self, value: Value) -> Value {
        let Some(op) = value.defining_op(self) else {
            return value;
        };
        let Folded::Results(results) = self.fold(op) else {
            return value;
        };
        let Some(values) = self.materialize(op, &results) else {
            return value;
        };
        let folded = values[value.position(self)];
        self.replace_op(op, &values);
        folded
    }

    /// Has the dialect of `origin` build `constant` as a value of type `ty`, if it can.
    pub fn materialize_constant(&mut self, origin: Op, constant: Attr, ty: Type) -> Option<Value> {
        self.dialect_of(origin.name(self))?.materialize_constant?(self, constant, ty)
    }

    /// Values for what `op` folded to. Its dialect builds the constants just before it; if it
    /// cannot build them all, none stays.
    pub(super) fn materialize(&mut self, op: Op, results: &[FoldResult]) -> Option<Values> {
        let op_count = self.op_count();
        let values: Option<Values> = (results.iter().enumerate())
            .map(|(index, &result)| match result {
                FoldResult::Value(value) => Some(value),
                FoldResult::Attr(constant) => {
                    let ty = op.result(self, index).ty(self);
                    op.parent_block(self)?;
                    Builder::at(self, InsertPoint::Before(op))
                        .materialize_constant(op, constant, ty)
                }
            })
            .collect();
        if values.is_none() {
            self.erase_ops_created_since(op_count);
        }
        values
    }
}
