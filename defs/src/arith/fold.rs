//! The identities of arithmetic, and which divisions are safe to speculate.

use ods_runtime::{FloatValue, IntValue, prelude::*};

use super::{CmpFOp, CmpIOp, FastMathFlags, fast_math_of};
pub(super) use crate::shared::integers::{
    addi, andi, divsi, divui, muli, ori, remui, shli, shrsi, shrui, subi, xori,
};
use crate::shared::integers::{binary_folders, compare_to_itself, uniform};
use crate::shared::rewrite::splat_of;

binary_folders! {
    ceildivsi: [One => Left];
    floordivsi: [One => Left];
    ceildivui: [One => Left];
    remsi: [One => Zero];
    maxsi: [Least => Left, Greatest => Right, SameAsLeft => Left];
    minsi: [Least => Right, Greatest => Left, SameAsLeft => Left];
    maxui: [Zero => Left, AllOnes => Right, SameAsLeft => Left];
    minui: [Zero => Right, AllOnes => Left, SameAsLeft => Left];
}

/// Defines folders of float ops, which give their left operand if the right one is neutral.
macro_rules! float_folders {
    ($($name:ident: |$right:ident, $flags:pat_param| $is_neutral:expr;)*) => {$(
        pub(super) fn $name(op: Op, ir: &mut Ir, constants: &[Option<Attr>]) -> Folded {
            let is_neutral = |$right: FloatValue| {
                let $flags = fast_math_of(op, ir);
                $is_neutral
            };
            uniform_float(constants[1], ir).is_some_and(is_neutral).then(|| op.operand(ir, 0)).into()
        }
    )*};
}

float_folders! {
    addf: |right, _| right.is_zero() && right.is_negative();
    subf: |right, _| right.is_zero() && !right.is_negative();
    divf: |right, _| is_one(right);
    times_one: |right, _| is_one(right);
    above_all: |right, flags| is_neutral_extreme(right, false, flags);
    below_all: |right, flags| is_neutral_extreme(right, true, flags);
    plus_infinity: |right, _| right.is_infinite() && !right.is_negative();
    minus_infinity: |right, _| right.is_infinite() && right.is_negative();
}

fn uniform_float(constant: Option<Attr>, ctx: &Context) -> Option<FloatValue> {
    splat_of(constant?, ctx)?.as_float_value(ctx)
}

fn is_one(value: FloatValue) -> bool {
    value == FloatValue::new(value.kind(), 1.0)
}

/// An op that passes over a NaN would give the infinity for one.
fn is_neutral_extreme(value: FloatValue, is_negative: bool, flags: FastMathFlags) -> bool {
    let is_infinity = value.is_infinite() && value.is_negative() == is_negative;
    value.is_nan() || is_infinity && flags.contains(FastMathFlags::NNAN)
}

pub(super) fn mulf(op: Op, ir: &mut Ir, constants: &[Option<Attr>]) -> Folded {
    let gives_zero = uniform_float(constants[1], ir).is_some_and(FloatValue::is_zero)
        && fast_math_of(op, ir).contains(FastMathFlags::NNAN | FastMathFlags::NSZ);
    if gives_zero { op.operand(ir, 1).into() } else { times_one(op, ir, constants) }
}

/// Defines folders of the ops that pick one of two floats.
macro_rules! extreme_folders {
    ($($name:ident: $by_constant:ident;)*) => {$(
        pub(super) fn $name(op: Op, ir: &mut Ir, constants: &[Option<Attr>]) -> Folded {
            let left = op.operand(ir, 0);
            if left == op.operand(ir, 1) { left.into() } else { $by_constant(op, ir, constants) }
        }
    )*};
}

extreme_folders! {
    maximumf: minus_infinity;
    minimumf: plus_infinity;
    maxnumf: below_all;
    minnumf: above_all;
}

/// A lone constant moves to the right.
pub(super) fn cmpi(op: Op, ir: &mut Ir, constants: &[Option<Attr>]) -> Folded {
    let ([Some(_), None], &[lhs, rhs]) = (constants, op.operands(ir)) else {
        return compare_to_itself(op, ir, constants);
    };
    let swapped = CmpIOp::wrap(op).predicate(ir).swapped();
    CmpIOp::wrap(op).set_predicate(ir, swapped);
    ir.set_operands(op, &[rhs, lhs]);
    Folded::InPlace
}

/// A NaN on one side settles a comparison.
pub(super) fn cmpf(op: Op, ir: &mut Ir, constants: &[Option<Attr>]) -> Folded {
    let nan =
        constants.iter().filter_map(|&side| uniform_float(side, ir)).find(|side| side.is_nan());
    let holds = nan.map(|nan| CmpFOp::wrap(op).predicate(ir).holds(nan, nan));
    holds.and_then(|holds| Attr::number(ir, op.result(ir, 0).ty(ir), holds.into())).into()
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
