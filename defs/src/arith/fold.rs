//! The folders of integer arithmetic and comparisons, and which divisions are safe to speculate.

use std::cmp::Ordering;

use ods_runtime::{IntValue, prelude::*};

use super::{CmpIOp, CmpIPredicate};
use crate::shared::constant_of;
pub(super) use crate::shared::integers::{
    addi, andi, divsi, divui, muli, ori, remui, shli, shrsi, shrui, subi, xori,
};
use crate::shared::integers::{binary_folders, compare, uniform};

binary_folders! {
    ceildivsi: |a, b| divide_signed(a, b, Ordering::Greater), [One => Left];
    floordivsi: |a, b| divide_signed(a, b, Ordering::Less), [One => Left];
    ceildivui: divide_unsigned_upwards, [One => Left];
    remsi: IntValue::rem_signed, [One => Zero];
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
    let correction = if was_cut_short { rounding as i64 } else { 0 };
    Some(quotient.wrapping_add(&IntValue::new(a.width(), correction)))
}

fn divide_unsigned_upwards(a: &IntValue, b: &IntValue) -> Option<IntValue> {
    let carry = IntValue::new(a.width(), i64::from(!a.rem_unsigned(b)?.is_zero()));
    Some(a.div_unsigned(b)?.wrapping_add(&carry))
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
        let predicate = self.predicate(ir);
        compare(*self, ir, constants, |a, b| predicate.holds(a, b))
    }
}

fn constant_divisor(op: Op, ir: &Ir) -> Option<&IntValue> {
    uniform(constant_of(op.operand(ir, 1), ir), ir)
}

/// Whether an unsigned division is defined for every dividend.
pub(super) fn unsigned_divisor_is_safe(op: Op, ir: &Ir) -> bool {
    constant_divisor(op, ir).is_some_and(|divisor| !divisor.is_zero())
}

/// Whether a signed division is defined for every dividend; the least one overflows with -1.
pub(super) fn signed_divisor_is_safe(op: Op, ir: &Ir) -> bool {
    constant_divisor(op, ir).is_some_and(|divisor| !divisor.is_zero() && !divisor.is_all_ones())
}
