//! Folds integer arithmetic on constants, and on operands that change nothing.
//!
//! A vector or tensor counts as a constant if all its elements are equal.

use std::cmp::Ordering;

use ods_runtime::{DenseElementsAttr, IntValue, IntegerAttr, prelude::*};

use super::{CmpIOp, CmpIPredicate};
use crate::shared::constant_of;

/// What a binary op gives for a special right operand.
#[derive(Clone, Copy)]
enum Gives {
    Left,
    Right,
    Zero,
}

/// A right operand that settles the result whatever the left one is.
#[derive(Clone, Copy)]
enum Right {
    Zero,
    One,
    AllOnes,
    SameAsLeft,
}

type Evaluate = fn(&IntValue, &IntValue) -> Option<IntValue>;

macro_rules! folders {
    ($($name:ident: $evaluate:expr, [$($right:ident => $gives:ident),*];)*) => {$(
        pub(super) fn $name(op: Op, ir: &mut Ir, constants: &[Option<Attr>]) -> Folded {
            fold_binary(op, ir, constants, $evaluate, &[$((Right::$right, Gives::$gives)),*]).into()
        }
    )*};
}

folders! {
    addi: |a, b| Some(a.wrapping_add(b)), [Zero => Left];
    subi: |a, b| Some(a.wrapping_sub(b)), [Zero => Left, SameAsLeft => Zero];
    muli: |a, b| Some(a.wrapping_mul(b)), [Zero => Right, One => Left];
    divsi: IntValue::div_signed, [One => Left];
    divui: IntValue::div_unsigned, [One => Left];
    ceildivsi: |a, b| divide_signed(a, b, Ordering::Greater), [One => Left];
    floordivsi: |a, b| divide_signed(a, b, Ordering::Less), [One => Left];
    ceildivui: divide_unsigned_upwards, [One => Left];
    remsi: IntValue::rem_signed, [One => Zero];
    remui: IntValue::rem_unsigned, [One => Zero];
    andi: |a, b| Some(a.and(b)), [Zero => Right, AllOnes => Left, SameAsLeft => Left];
    ori: |a, b| Some(a.or(b)), [Zero => Left, AllOnes => Right, SameAsLeft => Left];
    xori: |a, b| Some(a.xor(b)), [Zero => Left, SameAsLeft => Zero];
    shli: IntValue::shift_left, [Zero => Left];
    shrsi: IntValue::shift_right_signed, [Zero => Left];
    shrui: IntValue::shift_right_unsigned, [Zero => Left];
    maxsi: |a, b| Some(std::cmp::max_by(a, b, |a, b| a.cmp_signed(b)).clone()), [SameAsLeft => Left];
    minsi: |a, b| Some(std::cmp::min_by(a, b, |a, b| a.cmp_signed(b)).clone()), [SameAsLeft => Left];
    maxui: |a, b| Some(std::cmp::max_by(a, b, |a, b| a.cmp_unsigned(b)).clone()),
        [Zero => Left, AllOnes => Right, SameAsLeft => Left];
    minui: |a, b| Some(std::cmp::min_by(a, b, |a, b| a.cmp_unsigned(b)).clone()),
        [Zero => Right, AllOnes => Left, SameAsLeft => Left];
}

/// Divides, and rounds an inexact quotient to the side `rounding` of its true value.
fn divide_signed(a: &IntValue, b: &IntValue, rounding: Ordering) -> Option<IntValue> {
    let quotient = a.div_signed(b)?;
    let sign = if a.is_negative() == b.is_negative() { Ordering::Greater } else { Ordering::Less };
    let was_cut_short = sign == rounding && !a.rem_signed(b)?.is_zero();
    Some(
        quotient.wrapping_add(&IntValue::new(
            a.width(),
            if was_cut_short { rounding as i64 } else { 0 },
        )),
    )
}

fn divide_unsigned_upwards(a: &IntValue, b: &IntValue) -> Option<IntValue> {
    let carry = IntValue::new(a.width(), i64::from(!a.rem_unsigned(b)?.is_zero()));
    Some(a.div_unsigned(b)?.wrapping_add(&carry))
}

fn fold_binary(
    op: Op,
    ir: &Ir,
    constants: &[Option<Attr>],
    evaluate: Evaluate,
    rules: &[(Right, Gives)],
) -> Option<Folded> {
    let (&[lhs, rhs], &[left, right]) = (op.operands(ir), constants) else {
        return None;
    };
    let (left, right, ty) = (integer(left, ir), integer(right, ir), op.result(ir, 0).ty(ir));
    let apply = |lhs: Value, rhs: Value, right: Option<&IntValue>| {
        let (_, gives) = rules.iter().find(|(special, _)| match special {
            Right::Zero => right.is_some_and(IntValue::is_zero),
            Right::One => right.is_some_and(IntValue::is_one),
            Right::AllOnes => right.is_some_and(IntValue::is_all_ones),
            Right::SameAsLeft => lhs == rhs,
        })?;
        match gives {
            Gives::Left => Some(lhs.into()),
            Gives::Right => Some(rhs.into()),
            Gives::Zero => Attr::zero(ir, ty).map(Folded::from),
        }
    };
    apply(lhs, rhs, right)
        .or_else(|| op.has_trait(ir, Traits::COMMUTATIVE).then(|| apply(rhs, lhs, left))?)
        .or_else(|| constant(evaluate(left?, right?)?, ty, ir).map(Folded::from))
}

/// The integer that `attr` is, or that all its elements are.
fn integer(attr: Option<Attr>, context: &Context) -> Option<&IntValue> {
    let splat =
        attr?.cast::<DenseElementsAttr>(context).and_then(|dense| dense.splat_value(context));
    splat.or(attr)?.as_int_value(context)
}

/// The constant of type `ty` that is `value`, or whose elements all are.
fn constant(value: IntValue, ty: Type, context: &Context) -> Option<Attr> {
    let scalar = IntegerAttr::from_value(context, ty.element_or_self(context), value).into();
    match ty.element_type(context) {
        Some(_) => DenseElementsAttr::splat(context, ty, scalar).ok().map(Into::into),
        None => Some(scalar),
    }
}

impl CmpIPredicate {
    /// Whether `a` and `b` stand in this relation.
    pub fn holds(self, a: &IntValue, b: &IntValue) -> bool {
        match self {
            Self::Eq => a == b,
            Self::Ne => a != b,
            Self::Slt => a.cmp_signed(b).is_lt(),
            Self::Sle => a.cmp_signed(b).is_le(),
            Self::Sgt => a.cmp_signed(b).is_gt(),
            Self::Sge => a.cmp_signed(b).is_ge(),
            Self::Ult => a.cmp_unsigned(b).is_lt(),
            Self::Ule => a.cmp_unsigned(b).is_le(),
            Self::Ugt => a.cmp_unsigned(b).is_gt(),
            Self::Uge => a.cmp_unsigned(b).is_ge(),
        }
    }
}

impl Fold for CmpIOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Folded {
        let (known, any) = (self.named_operands(ir, constants), IntValue::new(1, 0));
        let same = (self.lhs(ir) == self.rhs(ir)).then_some((&any, &any));
        let pair = same.or(integer(known.lhs, ir).zip(integer(known.rhs, ir)));
        let verdict = pair.map(|(a, b)| IntValue::new(1, self.predicate(ir).holds(a, b).into()));
        verdict.and_then(|verdict| constant(verdict, self.result(ir).ty(ir), ir)).into()
    }
}

fn constant_divisor(op: Op, ir: &Ir) -> Option<&IntValue> {
    integer(constant_of(op.operand(ir, 1), ir), ir)
}

/// Whether an unsigned division is defined for every dividend.
pub(super) fn unsigned_divisor_is_safe(op: Op, ir: &Ir) -> bool {
    constant_divisor(op, ir).is_some_and(|divisor| !divisor.is_zero())
}

/// Whether a signed division is defined for every dividend; the least one overflows with -1.
pub(super) fn signed_divisor_is_safe(op: Op, ir: &Ir) -> bool {
    constant_divisor(op, ir).is_some_and(|divisor| !divisor.is_zero() && !divisor.is_all_ones())
}
