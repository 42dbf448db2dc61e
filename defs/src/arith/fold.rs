//! The identities of integer arithmetic, and which divisions are safe to speculate.

use ods_runtime::{IntValue, prelude::*};

pub(super) use crate::shared::integers::{
    addi, andi, divsi, divui, muli, ori, remui, shli, shrsi, shrui, subi, xori,
};
use crate::shared::integers::{binary_folders, uniform};

binary_folders! {
    ceildivsi: [One => Left];
    floordivsi: [One => Left];
    ceildivui: [One => Left];
    remsi: [One => Zero];
    maxsi: [SameAsLeft => Left];
    minsi: [SameAsLeft => Left];
    maxui: [Zero => Left, AllOnes => Right, SameAsLeft => Left];
    minui: [Zero => Right, AllOnes => Left, SameAsLeft => Left];
}

fn constant_divisor(op: Op, ir: &Ir) -> Option<&IntValue> {
    uniform(op.operand(ir, 1).constant(ir), ir)
}

/// Whether an unsigned division is defined for every dividend.
pub(super) fn unsigned_divisor_is_safe(op: Op, ir: &Ir) -> bool {
    constant_divisor(op, ir).is_some_and(|divisor| !divisor.is_zero())
}

/// Whether a signed division is defined for every dividend; the least one overflows with -1.
pub(super) fn signed_divisor_is_safe(op: Op, ir: &Ir) -> bool {
    constant_divisor(op, ir).is_some_and(|divisor| !divisor.is_zero() && !divisor.is_all_ones())
}
