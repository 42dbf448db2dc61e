//! What each op computes. Elementary functions come from `libm`, so they do not depend on the host.

use std::cmp::Ordering;

use ods_runtime::eval::{Lane, map_ints, map_lanes};
use ods_runtime::{FloatValue, IntValue, Rounding, prelude::*};

use crate::arith::meaning::{extreme, is_ruled_out, map_fast};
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
    atan2: map_fast(|[y, x]| approximate(y, |y| libm::atan2(y, x.to_f64())));
    powf: map_fast(|[x, y]| approximate(x, |x| libm::pow(x, y.to_f64())));
    fpowi: map_lanes(|[x, n]| match (x, n) {
        (poison @ Datum::Poison(_), _) | (_, poison @ Datum::Poison(_)) => Ok(poison.clone()),
        _ => {
            let (x, n) = (x.as_float()?, n.as_int()?);
            let power = float_power(x, n)?;
            (!is_ruled_out(op, ir, x) && !is_ruled_out(op, ir, power)).then_some(power).into_datum(op, ir)
        }
    });

    absi: map_ints(|[x]| if x.is_negative() { x.wrapping_neg() } else { x.clone() });
    ctlz: map_ints(|[x]| IntValue::new(x.width(), x.leading_zeros().into()));
    cttz: map_ints(|[x]| IntValue::new(x.width(), x.trailing_zeros().into()));
    ctpop: map_ints(|[x]| IntValue::new(x.width(), x.count_ones().into()));
    ipowi: map_ints(|[x, n]| integer_power(x, n));
}

/// Defines the evaluators of functions that `libm` has under the same name.
macro_rules! elementary {
    ($($name:ident)*) => {
        evaluators! { |op, ir| $($name: map_fast(|[x]| approximate(x, libm::$name));)* }
    };
}

elementary!(cbrt exp exp2 expm1 log log2 log10 log1p erf erfc);
elementary!(sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh);

pub(super) fn sincos(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    Ok(sin(op, ir, operands)?.into_iter().chain(cos(op, ir, operands)?).collect())
}

/// `function` of `x`, computed in `f64` and rounded to the format of `x`.
fn approximate(x: FloatValue, function: impl Fn(f64) -> f64) -> Result<FloatValue> {
    if !x.fits_f64() {
        return Err(Error::unsupported(format!(
            "cannot be computed to the precision of {}",
            x.kind().name()
        )));
    }
    // The sign of a new NaN depends on the processor.
    let result = Some(function(x.to_f64())).filter(|result| !result.is_nan());
    Ok(FloatValue::new(x.kind(), result.unwrap_or(f64::NAN)))
}

fn float_power(x: FloatValue, n: &IntValue) -> Result<FloatValue> {
    // A large exponent loses its last bit as a float, so the sign is settled apart.
    let exponent = FloatValue::from_int(ods_runtime::FloatKind::F64, &n.signed()).to_f64();
    let magnitude = approximate(x, |x| libm::pow(x.abs(), exponent))?;
    Ok(if x.is_negative() && n.low_bits() & 1 == 1 { -magnitude } else { magnitude })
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
