//! The canonicalizations of `arith` that no rule can say.

use ods_runtime::{FloatValue, IntValue, IntegerAttr, Rounding};

use super::*;
use crate::shared::rewrite::*;

impl Canonicalize for ArithDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        let tolerant = [SelectOp::INFO, CmpIOp::INFO, CmpFOp::INFO];
        let mut strict = Self::INFO.ops.to_vec();
        strict.retain(|op| !tolerant.contains(op));
        add_for_each(patterns, &strict, propagate_poison);
        patterns.add(compare_before_conversion);
    }
}

/// An integer that becomes a float without rounding can be compared with a constant as it is.
fn compare_before_conversion(op: CmpFOp, ir: &mut Builder<'_>) -> Rewrite {
    let conversion = op.lhs(ir).defining_op(ir).ok_or(NoMatch)?;
    let is_signed = conversion.is::<SIToFPOp>(ir);
    require(is_signed || conversion.is::<UIToFPOp>(ir))?;
    let limit =
        op.rhs(ir).constant(ir).and_then(|limit| limit.as_float_value(ir)).ok_or(NoMatch)?;
    let (integer, kind) = (conversion.operand(ir, 0), limit.kind());
    let width = integer.ty(ir).bit_width(ir).ok_or(NoMatch)?;
    let range = match is_signed {
        true => [IntValue::signed_min(width).signed(), IntValue::signed_max(width).signed()],
        false => [0, -1].map(|bits| IntValue::new(width, bits).unsigned()),
    };
    let [least, greatest] = range.each_ref().map(|end| FloatValue::from_int(kind, end));
    // Rounding keeps the order, and cannot reach a limit below which all integers are exact.
    let is_exact = greatest.to_int().as_ref() == Some(&range[1]) && least.is_finite();
    let is_small = limit.to_int().is_some_and(|limit| limit.bits() < kind.precision().into());
    require(kind.width() >= 16 && !limit.is_nan() && (is_exact || is_small))?;

    let holds = |value: FloatValue| op.predicate(ir).holds(value, limit);
    let [below, at, above] = [f64::NEG_INFINITY, 0.0, f64::INFINITY]
        .map(|x| op.predicate(ir).holds(x.into(), 0.0.into()));
    let is_whole = limit
        .round_to_integral(Rounding::TowardZero)
        .compare(limit)
        .is_some_and(|order| order.is_eq());
    let lies = |end: FloatValue, side| limit.compare(end) == Some(side);
    if lies(least, std::cmp::Ordering::Less) || lies(greatest, std::cmp::Ordering::Greater) {
        let truth = Attr::bool(holds(least));
        return replace_with_splat(ir, op, truth);
    }
    // A fraction is cut towards zero, and the integer there lies on one side of it.
    let at = if is_whole {
        at
    } else if limit.is_negative() {
        above
    } else {
        below
    };
    use CmpIPredicate::*;
    let [signed, unsigned] = match (below, at, above) {
        (false, true, false) => [Eq, Eq],
        (true, false, true) => [Ne, Ne],
        (true, false, false) => [Slt, Ult],
        (true, true, false) => [Sle, Ule],
        (false, false, true) => [Sgt, Ugt],
        (false, true, true) => [Sge, Uge],
        _ => return replace_with_splat(ir, op, Attr::bool(at)),
    };
    let whole = IntValue::from_big(width, limit.to_int().ok_or(NoMatch)?);
    let whole = constant(ir, IntegerAttr::from_value(ir, integer.ty(ir), whole).into())?;
    replace_with(ir, op, CmpIOp::build(if is_signed { signed } else { unsigned }, integer, whole))
}
