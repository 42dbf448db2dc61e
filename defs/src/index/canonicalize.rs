//! The canonicalization of `index` that no rule can say.

use super::*;
use crate::shared::rewrite::*;

impl Canonicalize for IndexDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        patterns.add(compare_clamped);
    }
}

/// A maximum or minimum with a constant may lie wholly on one side of another constant.
fn compare_clamped(op: CmpOp, ir: &mut Builder<'_>) -> Rewrite {
    use IndexCmpPredicate::*;
    let clamp = op.lhs(ir).defining_op(ir).ok_or(NoMatch)?;
    // Numbers that mean the same at any width and in either signedness.
    let small =
        |value: Value| constant_int(value, ir).and_then(|number| i32::try_from(number).ok());
    let clamps = [
        (MaxSOp::INFO, true, true),
        (MinSOp::INFO, true, false),
        (MaxUOp::INFO, false, true),
        (MinUOp::INFO, false, false),
    ];
    let (_, is_signed, is_max) =
        clamps.into_iter().find(|kind| kind.0 == clamp.info(ir)).ok_or(NoMatch)?;
    let (bound, limit) = small(clamp.operand(ir, 1)).zip(small(op.rhs(ir))).ok_or(NoMatch)?;
    let order = if is_signed { bound.cmp(&limit) } else { (bound as u32).cmp(&(limit as u32)) };
    let outwards = if is_max { std::cmp::Ordering::Greater } else { std::cmp::Ordering::Less };
    let holds = |order: std::cmp::Ordering| match (op.pred(ir), is_signed) {
        (Eq, _) => Some(order.is_eq()),
        (Ne, _) => Some(order.is_ne()),
        (Slt, true) | (Ult, false) => Some(order.is_lt()),
        (Sle, true) | (Ule, false) => Some(order.is_le()),
        (Sgt, true) | (Ugt, false) => Some(order.is_gt()),
        (Sge, true) | (Uge, false) => Some(order.is_ge()),
        _ => None,
    };
    require(order != outwards.reverse() && holds(order) == holds(outwards))?;
    let truth = holds(order).ok_or(NoMatch)?;
    replace_with(ir, op, BoolConstantOp::build(truth))
}
