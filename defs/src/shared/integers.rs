//! Folds integer arithmetic on constants, lane by lane, and on operands that change nothing.
//!
//! What has no defined result, such as a division by zero, is never folded. The folders have the
//! names of the ops of `arith`.

use ods_runtime::{DenseElementsAttr, DenseIntElementsAttr, IntValue, IntegerAttr, prelude::*};

/// A right operand that settles the result whatever the left one is.
#[derive(Clone, Copy)]
pub(crate) enum Right {
    Zero,
    One,
    AllOnes,
    SameAsLeft,
}

/// What a binary op gives for such an operand.
#[derive(Clone, Copy)]
pub(crate) enum Gives {
    Left,
    Right,
    Zero,
}

/// Defines folders of binary ops, each from the function of one lane and the rules that need only
/// the right operand.
macro_rules! binary_folders {
    ($($name:ident: $lane:expr, [$($right:ident => $gives:ident),*];)*) => {$(
        pub(crate) fn $name(op: Op, ir: &mut Ir, constants: &[Option<Attr>]) -> Folded {
            use $crate::shared::integers::{Gives, Right, fold_binary};
            fold_binary(op, ir, constants, $lane, &[$((Right::$right, Gives::$gives)),*]).into()
        }
    )*};
}
pub(crate) use binary_folders;

binary_folders! {
    addi: |a, b| Some(a.wrapping_add(b)), [Zero => Left];
    subi: |a, b| Some(a.wrapping_sub(b)), [Zero => Left, SameAsLeft => Zero];
    muli: |a, b| Some(a.wrapping_mul(b)), [Zero => Right, One => Left];
    divsi: IntValue::div_signed, [One => Left];
    divui: IntValue::div_unsigned, [One => Left];
    remui: IntValue::rem_unsigned, [One => Zero];
    andi: |a, b| Some(a.and(b)), [Zero => Right, AllOnes => Left, SameAsLeft => Left];
    ori: |a, b| Some(a.or(b)), [Zero => Left, AllOnes => Right, SameAsLeft => Left];
    xori: |a, b| Some(a.xor(b)), [Zero => Left, SameAsLeft => Zero];
    shli: IntValue::shift_left, [Zero => Left];
    shrsi: IntValue::shift_right_signed, [Zero => Left];
    shrui: IntValue::shift_right_unsigned, [Zero => Left];
}

pub(crate) fn fold_binary(
    op: Op,
    ir: &Ir,
    constants: &[Option<Attr>],
    lane: fn(&IntValue, &IntValue) -> Option<IntValue>,
    rules: &[(Right, Gives)],
) -> Option<Folded> {
    let (&[lhs, rhs], &[left, right]) = (op.operands(ir), constants) else {
        return None;
    };
    let by_rule = |lhs: Value, rhs: Value, right: Option<Attr>| {
        let right = uniform(right, ir);
        let (_, gives) = rules.iter().find(|(special, _)| match special {
            Right::Zero => right.is_some_and(IntValue::is_zero),
            Right::One => right.is_some_and(IntValue::is_one),
            Right::AllOnes => right.is_some_and(IntValue::is_all_ones),
            Right::SameAsLeft => lhs == rhs,
        })?;
        match gives {
            Gives::Left => Some(lhs.into()),
            Gives::Right => Some(rhs.into()),
            Gives::Zero => Attr::zero(ir, op.result(ir, 0).ty(ir)).map(Folded::from),
        }
    };
    by_rule(lhs, rhs, right)
        .or_else(|| op.has_trait(ir, Traits::COMMUTATIVE).then(|| by_rule(rhs, lhs, left))?)
        .or_else(|| evaluate(op, ir, constants, lane).map(Folded::from))
}

/// Folds an op that tells whether its two operands stand in a relation.
pub(crate) fn compare(
    op: Op,
    ir: &Ir,
    constants: &[Option<Attr>],
    holds: impl Fn(&IntValue, &IntValue) -> bool,
) -> Folded {
    if op.operand(ir, 0) == op.operand(ir, 1) {
        let any = IntValue::new(1, 0);
        return Attr::number(ir, op.result(ir, 0).ty(ir), holds(&any, &any).into()).into();
    }
    evaluate(op, ir, constants, |a, b| Some(IntValue::new(1, holds(a, b).into()))).into()
}

/// The result of `op`, lane by lane from its first operand and its last, if those are constants.
pub(crate) fn evaluate(
    op: Op,
    ir: &Ir,
    constants: &[Option<Attr>],
    lane: impl Fn(&IntValue, &IntValue) -> Option<IntValue>,
) -> Option<Attr> {
    let (ty, left, right) = (op.result(ir, 0).ty(ir), *constants.first()?, *constants.last()?);
    let element = ty.element_or_self(ir);
    let scalar = |left: &IntValue, right: &IntValue| {
        let value = (left.width() == right.width()).then(|| lane(left, right))??;
        Some(*IntegerAttr::from_value(ir, element, value))
    };
    let dense = match uniform(left, ir).zip(uniform(right, ir)) {
        Some((left, right)) if ty == element => return scalar(left, right),
        Some((left, right)) => DenseElementsAttr::splat(ir, ty, scalar(left, right)?),
        None => {
            let lanes =
                |side: Option<Attr>| Some(side?.cast::<DenseIntElementsAttr>(ir)?.int_values(ir));
            let values = lanes(left)?.zip(lanes(right)?).map(|(left, right)| scalar(&left, &right));
            DenseElementsAttr::new(ir, ty, &values.collect::<Option<Vec<_>>>()?)
        }
    };
    dense.ok().map(Into::into)
}

/// The integer that `constant` is, or that it has in all lanes.
pub(crate) fn uniform(constant: Option<Attr>, ctx: &Context) -> Option<&IntValue> {
    let splat = constant?.cast::<DenseElementsAttr>(ctx).and_then(|dense| dense.splat_value(ctx));
    splat.or(constant)?.as_int_value(ctx)
}
