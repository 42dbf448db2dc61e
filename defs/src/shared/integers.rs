//! Folds integer arithmetic on operands that settle the result, such as `x + 0`.
//!
//! The folders have the names of the ops of `arith`.

#![cfg_attr(not(feature = "arith"), allow(dead_code, unused_imports))]

use ods_runtime::{DenseElementsAttr, IntValue, prelude::*};

/// A right operand that settles the result whatever the left one is.
#[derive(Clone, Copy)]
pub(crate) enum Right {
    Zero,
    One,
    AllOnes,
    Least,
    Greatest,
    SameAsLeft,
}

/// What a binary op gives for such an operand.
#[derive(Clone, Copy)]
pub(crate) enum Gives {
    Left,
    Right,
    Zero,
}

/// Defines folders of binary ops, each from the rules that need only the right operand.
macro_rules! binary_folders {
    ($($name:ident: [$($right:ident => $gives:ident),*];)*) => {$(
        pub(crate) fn $name(op: Op, ir: &mut Ir, constants: &[Option<Attr>]) -> Folded {
            use $crate::shared::integers::{Gives, Right, fold_binary};
            fold_binary(op, ir, constants, &[$((Right::$right, Gives::$gives)),*]).into()
        }
    )*};
}
pub(crate) use binary_folders;

binary_folders! {
    addi: [Zero => Left];
    subi: [Zero => Left, SameAsLeft => Zero];
    muli: [Zero => Right, One => Left];
    divsi: [One => Left];
    divui: [One => Left];
    remui: [One => Zero];
    andi: [Zero => Right, AllOnes => Left, SameAsLeft => Left];
    ori: [Zero => Left, AllOnes => Right, SameAsLeft => Left];
    xori: [Zero => Left, SameAsLeft => Zero];
    shli: [Zero => Left];
    shrsi: [Zero => Left];
    shrui: [Zero => Left];
}

pub(crate) fn fold_binary(
    op: Op,
    ir: &Ir,
    constants: &[Option<Attr>],
    rules: &[(Right, Gives)],
) -> Option<Folded> {
    let (&[lhs, rhs], &[left, right]) = (op.operands(ir), constants) else {
        return None;
    };
    let by_rule = |lhs: Value, rhs: Value, right: Option<Attr>| {
        let right = uniform(right, ir);
        let is_limit =
            |limit: fn(u32) -> IntValue| right.is_some_and(|right| *right == limit(right.width()));
        let (_, gives) = rules.iter().find(|(special, _)| match special {
            Right::Zero => right.is_some_and(IntValue::is_zero),
            Right::One => right.is_some_and(IntValue::is_one),
            Right::AllOnes => right.is_some_and(IntValue::is_all_ones),
            Right::Least => is_limit(IntValue::signed_min),
            Right::Greatest => is_limit(IntValue::signed_max),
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
}

/// Folds the comparison of a value with itself.
pub(crate) fn compare_to_itself(op: Op, ir: &mut Ir, _: &[Option<Attr>]) -> Folded {
    let holds = || {
        let any = Datum::from(false);
        op.info(ir).evaluate?(op, ir, &[any.clone(), any]).ok()?.first()?.as_bool().ok()
    };
    let holds = (op.operand(ir, 0) == op.operand(ir, 1)).then(holds).flatten();
    holds.and_then(|holds| Attr::number(ir, op.result(ir, 0).ty(ir), holds.into())).into()
}

/// The integer that `constant` is, or that it has in all lanes.
pub(crate) fn uniform(constant: Option<Attr>, ctx: &Context) -> Option<&IntValue> {
    let splat = constant?.cast::<DenseElementsAttr>(ctx).and_then(|dense| dense.splat_value(ctx));
    splat.or(constant)?.as_int_value(ctx)
}
