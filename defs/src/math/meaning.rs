//! What each op computes.

use std::cmp::Ordering;

use ods_runtime::eval::{Lane, map_ints, map_lanes};
use ods_runtime::{FloatKind, FloatValue, IntValue, Rounding, prelude::*};

use crate::arith::meaning::{extreme, is_ruled_out, map_fast};
use crate::shared::elementary;
use crate::shared::meaning::evaluators;

evaluators! { |op, ir|
    absf: map_fast(|[x]| x.abs());
    copysign: map_fast(|[x, sign]| if sign.is_negative() { -x.abs() } else { x.abs() });
    ceil: map_fast(|[x]| x.round_to_integral(Rounding::Upward));
    floor: map_fast(|[x]| x.round_to_integral(Rounding::Downward));
    trunc: map_fast(|[x]| x.round_to_integral(Rounding::TowardZero));
    round: map_fast(|[x]| x.round_to_integral(Rounding::NearestAway));
    roundeven: map_fast(|[x]| x.round_to_integral(Rounding::NearestEven));
    sqrt: map_fast(|[x]| x.sqrt());
    rsqrt: map_fast(|[x]| FloatValue::new(x.kind(), 1.0) / x.sqrt());
    fma: map_fast(|[a, b, c]| a.mul_add(b, c));
    clampf: map_fast(|[x, least, most]| {
        let clamped = extreme(extreme(x, most, Ordering::Less), least, Ordering::Greater);
        (least.compare(most) != Some(Ordering::Greater)).then_some(clamped)
    });
    isfinite: map_fast(|[x]| x.is_finite());
    isinf: map_fast(|[x]| x.is_infinite());
    isnan: map_fast(|[x]| x.is_nan());
    isnormal: map_fast(|[x]| x.is_normal());
    atan2: map_fast(|[y, x]| elementary::atan2(y, x));
    powf: map_fast(|[x, y]| elementary::pow(x, y));
    fpowi: map_lanes(|[x, n]| match (x, n) {
        (poison @ Datum::Poison(_), _) | (_, poison @ Datum::Poison(_)) => Ok(poison.clone()),
        _ => {
            let (x, n) = (x.as_float()?, n.as_int()?);
            let power = float_power(x, n);
            (!is_ruled_out(op, ir, x) && !is_ruled_out(op, ir, power)).then_some(power).into_datum(op, ir)
        }
    });

    absi: map_ints(|[x]| if x.is_negative() { x.wrapping_neg() } else { x.clone() });
    ctlz: map_ints(|[x]| IntValue::new(x.width(), x.leading_zeros().into()));
    cttz: map_ints(|[x]| IntValue::new(x.width(), x.trailing_zeros().into()));
    ctpop: map_ints(|[x]| IntValue::new(x.width(), x.count_ones().into()));
    ipowi: map_ints(|[x, n]| integer_power(x, n));
}

/// Defines the evaluators of functions that [`elementary`] has under the same name.
macro_rules! functions {
    ($($name:ident)*) => {
        evaluators! { |op, ir| $($name: map_fast(|[x]| elementary::$name(x));)* }
    };
}

functions!(cbrt exp exp2 expm1 log log2 log10 log1p erf erfc);
functions!(sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh);

pub(super) fn sincos(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    Ok(sin(op, ir, operands)?.into_iter().chain(cos(op, ir, operands)?).collect())
}

fn float_power(x: FloatValue, n: &IntValue) -> FloatValue {
    // A large exponent loses its last bit as a float, so the sign is settled apart.
    let exponent = FloatValue::from_int(FloatKind::F128, &n.signed());
    let magnitude = elementary::pow(x.abs(), exponent);
    if x.is_negative() && n.low_bits() & 1 == 1 { -magnitude } else { magnitude }
}

/// A negative power is a quotient rounded toward zero; of zero, it is poison.
fn integer_power(x: &IntValue, n: &IntValue) -> Option<IntValue> {
    if n.is_negative() && !x.is_one() && !x.is_all_ones() {
        return (!x.is_zero()).then(|| IntValue::new(x.width(), 0));
    }
    let exponent = n.unsigned();
    Some((0..exponent.bits()).rev().fold(IntValue::new(x.width(), 1), |power, bit| {
        let square = power.wrapping_mul(&power);
        if exponent.bit(bit) { square.wrapping_mul(x) } else { square }
    }))
}
