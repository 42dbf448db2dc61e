//! What the integer and bool ops compute, and how composites are made.

use std::cmp::Ordering;

use ods_runtime::eval::{Elements, map_ints};
use ods_runtime::{IntValue, VectorType, prelude::*};

use crate::shared::meaning::{self, evaluators, map_signed_division};
pub(super) use crate::shared::meaning::{
    add as addi, and, divs as divsi, divu as divui, mul as muli, or as ori, remu as remui,
    shl as shli, shrs as shrsi, shru as shrui, sub as subi, xor as xori,
};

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

fn structure(members: impl IntoIterator<Item = Datum>) -> Evaluated {
    Datum::Tuple(members.into_iter().collect()).into()
}

pub(super) fn add_with_carry(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    let carry = map_ints(op, ir, operands, |[a, b]| {
        IntValue::new(a.width(), a.wrapping_add(b).cmp_unsigned(a).is_lt().into())
    })?;
    structure(addi(op, ir, operands)?.into_iter().chain(carry))
}

pub(super) fn subtract_with_borrow(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    let borrow = map_ints(op, ir, operands, |[a, b]| {
        IntValue::new(a.width(), a.cmp_unsigned(b).is_lt().into())
    })?;
    structure(subi(op, ir, operands)?.into_iter().chain(borrow))
}

pub(super) fn wide_product_signed(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    structure(meaning::mulsi_extended(op, ir, operands)?)
}

pub(super) fn wide_product_unsigned(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    structure(meaning::mului_extended(op, ir, operands)?)
}

/// The parts of a vector may be shorter vectors.
pub(super) fn construct(op: Op, ir: &Ir, parts: &[Datum]) -> Evaluated {
    let Some(vector) = op.result(ir, 0).ty(ir).cast::<VectorType>(ir) else {
        return structure(parts.iter().cloned());
    };
    let mut lanes = Vec::new();
    for part in parts {
        match part {
            Datum::Elements(shorter) => lanes.extend(shorter.values()?.cloned()),
            lane => lanes.push(lane.clone()),
        }
    }
    Datum::from(Elements::new(vector.shape(ir), lanes)?).into()
}
