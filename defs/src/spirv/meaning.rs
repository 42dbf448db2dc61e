//! What the integer and bool ops compute.

use std::cmp::Ordering;

use ods_runtime::eval::map_ints;
use ods_runtime::{IntValue, prelude::*};

pub(super) use crate::shared::meaning::{
    add as addi, and, divs as divsi, divu as divui, mul as muli, or as ori, remu as remui,
    shl as shli, shrs as shrsi, shru as shrui, sub as subi, xor as xori,
};
use crate::shared::meaning::{evaluators, map_signed_division};

evaluators! { |op, ir|
    negate: map_ints(|[a]| a.wrapping_neg());
    not: map_ints(|[a]| a.complement());
    equal: map_ints(|[a, b]| a == b);
    not_equal: map_ints(|[a, b]| a != b);
    remainder_signed: map_signed_division(IntValue::rem_signed);
    modulo_signed: map_signed_division(|a, b| {
        let remainder = a.rem_signed(b)?;
        let is_right = remainder.is_zero() || remainder.is_negative() == b.is_negative();
        Some(if is_right { remainder } else { remainder.wrapping_add(b) })
    });
}

/// Defines the evaluators of comparisons, each from a test of how its operands are ordered.
macro_rules! comparisons {
    ($($name:ident: $holds:path;)*) => {$(
        pub(super) fn $name<const SIGNED: bool>(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
            let order = if SIGNED { IntValue::cmp_signed } else { IntValue::cmp_unsigned };
            map_ints(op, ir, operands, |[a, b]| $holds(order(a, b)))
        }
    )*};
}

comparisons! {
    above: Ordering::is_gt;
    at_least: Ordering::is_ge;
    below: Ordering::is_lt;
    at_most: Ordering::is_le;
}
