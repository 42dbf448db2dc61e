//! Simplifies `scf.for`.

use ods_runtime::IntValue;

use crate::arith::rules::overflow_flags;
use crate::arith::{AddIOp, IntegerOverflowFlags};
use crate::scf::*;
use crate::shared::rewrite::*;
use crate::shared::shaped::{Shaped, Tensors};

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    patterns.add(unroll_trivial).add(carry_uncast);
}

/// How often the body runs, where that is known. Two stands for any more.
fn trips(op: ForOp, ir: &Ir) -> Option<u8> {
    let (lower, upper, is_unsigned) = (op.lower_bound(ir), op.upper_bound(ir), op.unsigned_cmp(ir));
    let read = if is_unsigned { IntValue::unsigned } else { IntValue::signed };
    let number = |value: Value| value.constant(ir)?.as_int_value(ir).map(read);
    let exact = if is_unsigned { IntegerOverflowFlags::NUW } else { IntegerOverflowFlags::NSW };
    let added = || {
        let sum = upper.defined_by::<AddIOp>(ir).filter(|sum| sum.lhs(ir) == lower)?;
        overflow_flags(upper, ir).contains(exact).then(|| number(sum.rhs(ir)))?
    };
    if lower == upper {
        return Some(0);
    }
    let distance =
        number(upper).zip(number(lower)).map(|(upper, lower)| upper - lower).or_else(added)?;
    if distance <= 0.into() {
        return Some(0);
    }
    let step = number(op.step(ir)).filter(|step| *step > 0.into())?;
    Some(if distance <= step { 1 } else { 2 })
}

/// Removes a loop that runs at most once, or that only yields values from outside.
fn unroll_trivial(op: ForOp, ir: &mut Builder<'_>) -> Rewrite {
    let trips = trips(op, ir).ok_or(NoMatch)?;
    let ((body, end), inits) = (body_and_end(op.region(ir), ir)?, Values::from(op.init_args(ir)));
    if trips == 0 {
        return replace(ir, op, &inits);
    }
    let is_invariant = || end.operands(ir).iter().all(|&value| is_from_outside(value, op, ir));
    require(trips == 1 || does_nothing(op.region(ir), ir) && is_invariant())?;
    let arguments = [&[op.lower_bound(ir)], &inits[..]].concat();
    replace_with_body(ir, op, body, &arguments)
}

/// A tensor that forgets sizes to enter a loop is carried with them, if the loop is sure to keep them.
fn carry_uncast(op: ForOp, ir: &mut Builder<'_>) -> Rewrite {
    let (body, end) = body_and_end(op.region(ir), ir)?;
    let keeps_sizes = |index: usize, precise: Type| {
        let origin = crate::tensor::canonicalize::shape_origin(end.operand(ir, index), ir);
        origin == body.argument(ir, index + 1) || origin.ty(ir) == precise
    };
    let (index, source) = (op.init_args(ir).iter().enumerate())
        .filter_map(|(index, &init)| Some((index, Tensors::uncast(init, ir)?)))
        .find(|&(index, source)| keeps_sizes(index, source.ty(ir)))
        .ok_or(NoMatch)?;
    let precise = source.ty(ir);
    ir.set_operand(*op, op.operand_range(ir, 3).start + index, source);
    for value in [body.argument(ir, index + 1), op.result(ir, index)] {
        retype(ir, value, precise, Tensors::cast)?;
    }
    let next = end.operand(ir, index);
    let next = Tensors::cast(&mut ir.nested(InsertPoint::Before(end)), next, precise)?;
    ir.set_operand(end, index, next);
    Ok(())
}
