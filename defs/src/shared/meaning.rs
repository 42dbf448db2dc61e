//! What the integer ops of `arith`, `index` and `spirv` compute, apart from their flags.

use ods_runtime::eval::{map_ints, map_lanes};
use ods_runtime::{IntValue, prelude::*};

/// Defines evaluators, each from the function that lifts it and the function of one lane.
macro_rules! evaluators {
    (|$op:ident, $ir:ident| $($name:ident: $lift:ident($lane:expr);)*) => {$(
        pub(crate) fn $name($op: Op, $ir: &Ir, operands: &[Datum]) -> Evaluated {
            $lift($op, $ir, operands, $lane)
        }
    )*};
}
#[cfg(any(feature = "arith", feature = "spirv"))]
pub(crate) use evaluators;

evaluators! { |op, ir|
    add: map_ints(|[a, b]| a.wrapping_add(b));
    mul: map_ints(|[a, b]| a.wrapping_mul(b));
    and: map_ints(|[a, b]| a.and(b));
    or: map_ints(|[a, b]| a.or(b));
    xor: map_ints(|[a, b]| a.xor(b));
    remu: map_division(IntValue::rem_unsigned);
}

#[cfg(feature = "arith")]
pub(crate) fn addui_extended(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    let mut results = add(op, ir, operands)?;
    results.extend(map_ints(op, ir, operands, |[a, b]| a.wrapping_add(b).cmp_unsigned(a).is_lt())?);
    Ok(results)
}

#[cfg(any(feature = "arith", feature = "spirv"))]
pub(crate) fn mulsi_extended(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    wide_product(op, ir, operands, IntValue::resize_signed)
}

#[cfg(any(feature = "arith", feature = "spirv"))]
pub(crate) fn mului_extended(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    wide_product(op, ir, operands, IntValue::resize_unsigned)
}

#[cfg(any(feature = "arith", feature = "spirv"))]
fn wide_product(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    extend: fn(&IntValue, u32) -> IntValue,
) -> Evaluated {
    let mut results = mul(op, ir, operands)?;
    results.extend(map_ints(op, ir, operands, |[a, b]| {
        let width = a.width();
        let product = extend(a, 2 * width).wrapping_mul(&extend(b, 2 * width));
        IntValue::from_big(width, product.signed() >> width)
    })?);
    Ok(results)
}

#[cfg(any(feature = "index", feature = "spirv"))]
pub(crate) use without_flags::*;

/// The ops for which `arith` has its own, with flags.
#[cfg(any(feature = "index", feature = "spirv"))]
mod without_flags {
    use super::*;

    evaluators! { |op, ir|
        sub: map_ints(|[a, b]| a.wrapping_sub(b));
        shl: map_ints(|[a, b]| a.shift_left(b));
        shrs: map_ints(|[a, b]| a.shift_right_signed(b));
        shru: map_ints(|[a, b]| a.shift_right_unsigned(b));
        divs: map_signed_division(IntValue::div_signed);
        divu: map_division(IntValue::div_unsigned);
    }
}

#[cfg(any(feature = "arith", feature = "index"))]
pub(crate) use beyond_spirv::*;

/// The ops that SPIR-V does not fold.
#[cfg(any(feature = "arith", feature = "index"))]
mod beyond_spirv {
    use std::cmp::{Ordering, max_by, min_by};

    use super::*;

    evaluators! { |op, ir|
        maxs: map_ints(|[a, b]| max_by(a, b, |a, b| a.cmp_signed(b)).clone());
        maxu: map_ints(|[a, b]| max_by(a, b, |a, b| a.cmp_unsigned(b)).clone());
        mins: map_ints(|[a, b]| min_by(a, b, |a, b| a.cmp_signed(b)).clone());
        minu: map_ints(|[a, b]| min_by(a, b, |a, b| a.cmp_unsigned(b)).clone());
        rems: map_division(IntValue::rem_signed);
        ceildivs: map_signed_division(|a, b| divide_signed(a, b, Ordering::Greater));
        floordivs: map_signed_division(|a, b| divide_signed(a, b, Ordering::Less));
        ceildivu: map_division(divide_unsigned_upwards);
        casts: map_ints(|[a]| a.resize_signed(result_width(op, ir)));
        castu: map_ints(|[a]| a.resize_unsigned(result_width(op, ir)));
    }

    /// The bits of each element of the first result.
    pub(crate) fn result_width(op: Op, ir: &Ir) -> u32 {
        op.result(ir, 0).ty(ir).element_or_self(ir).storage_width(ir).unwrap_or(0)
    }

    /// Divides, and rounds an inexact quotient to the side `rounding` of its true value.
    fn divide_signed(a: &IntValue, b: &IntValue, rounding: Ordering) -> Option<IntValue> {
        let quotient = a.div_signed(b)?;
        let sign =
            if a.is_negative() == b.is_negative() { Ordering::Greater } else { Ordering::Less };
        let was_cut_short = sign == rounding && !a.rem_signed(b)?.is_zero();
        let correction = if was_cut_short { rounding as i64 } else { 0 };
        Some(quotient.wrapping_add(&IntValue::new(a.width(), correction)))
    }

    fn divide_unsigned_upwards(a: &IntValue, b: &IntValue) -> Option<IntValue> {
        let carry = IntValue::new(a.width(), i64::from(!a.rem_unsigned(b)?.is_zero()));
        Some(a.div_unsigned(b)?.wrapping_add(&carry))
    }
}

/// Lifts a division, for which a divisor of zero or poison is undefined behaviour. Where `lane`
/// gives nothing, the result is poison.
#[inline]
pub(crate) fn map_division(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    lane: impl Fn(&IntValue, &IntValue) -> Option<IntValue>,
) -> Evaluated {
    map_lanes(op, ir, operands, |[dividend, divisor]| divide(dividend, divisor, &lane))
}

/// As [`map_division`]; a quotient that overflows, or might, is undefined behaviour too.
#[inline]
pub(crate) fn map_signed_division(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    lane: impl Fn(&IntValue, &IntValue) -> Option<IntValue>,
) -> Evaluated {
    map_lanes(op, ir, operands, |[dividend, divisor]| {
        if divisor.as_int()?.is_all_ones() {
            let fits = dividend.as_int()?.div_signed(divisor.as_int()?).is_some();
            ensure!(fits, "divides the least integer by -1, which overflows");
        }
        divide(dividend, divisor, &lane)
    })
}

#[inline]
fn divide(
    dividend: &Datum,
    divisor: &Datum,
    lane: impl Fn(&IntValue, &IntValue) -> Option<IntValue>,
) -> Result<Option<Datum>> {
    let divisor = divisor.as_int()?;
    ensure!(!divisor.is_zero(), "divides by zero");
    Ok(match dividend {
        Datum::Poison(_) => Some(dividend.clone()),
        _ => lane(dividend.as_int()?, divisor).map(Datum::Int),
    })
}

/// Gives an enum of MLIR's ten relations of integers its `holds` method.
#[cfg(any(feature = "arith", feature = "index"))]
macro_rules! integer_relations {
    ($predicate:ty) => {
        impl $predicate {
            /// Whether `a` and `b` stand in this relation.
            #[inline]
            pub fn holds(self, a: &ods_runtime::IntValue, b: &ods_runtime::IntValue) -> bool {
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
    };
}
#[cfg(any(feature = "arith", feature = "index"))]
pub(crate) use integer_relations;
