//! The elementary functions, for floats of every format. No result depends on the host.
//!
//! A format that `f64` holds is computed by `libm`. `f80` and `f128` are computed with many more
//! bits, and rounded once.

#![cfg_attr(not(feature = "math"), expect(dead_code, reason = "`complex` needs only some"))]

pub mod doubles;
mod precise;
mod series;

use ods_runtime::{FloatKind, FloatValue, Rounding};

use self::precise::Precise;

macro_rules! unary_functions {
    ($($name:ident)*) => {$(
        pub(crate) fn $name(x: FloatValue) -> FloatValue {
            compute([x], |[x]| doubles::$name(x), |[x]| series::$name(x).into())
        }
    )*};
}

unary_functions!(cbrt exp exp2 expm1 log log2 log10 log1p erf erfc);
unary_functions!(sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh);

pub(crate) fn atan2(y: FloatValue, x: FloatValue) -> FloatValue {
    compute([y, x], |[y, x]| doubles::atan2(y, x), |[y, x]| Some(series::atan2(y, x)))
}

#[cfg(feature = "complex")]
pub(crate) fn hypot(x: FloatValue, y: FloatValue) -> FloatValue {
    if x.is_zero() || y.is_zero() {
        return x.abs() + y.abs();
    }
    compute([x, y], |[x, y]| doubles::hypot(x, y), |[x, y]| Some((x * x + y * y).sqrt()))
}

/// `x` to the power of `y`, which may have another format.
pub(crate) fn pow(x: FloatValue, y: FloatValue) -> FloatValue {
    let whole = y.to_int().filter(|_| y.round_to_integral(Rounding::TowardZero) == y);
    let is_complex = x.is_finite() && !x.is_zero() && y.is_finite() && whole.is_none();
    if x.is_negative() && (is_complex || y.is_nan()) {
        return FloatValue::new(x.kind(), f64::NAN);
    }
    let precise = |[x, y]: [&Precise; 2]| Some(series::exp(&(y * series::log(x)?)));
    let magnitude = compute([x.abs(), y], |[x, y]| doubles::pow(x, y), precise);
    let is_odd = whole.is_some_and(|whole| whole.bit(0));
    if x.is_negative() && is_odd && !magnitude.is_nan() { -magnitude } else { magnitude }
}

/// A function of `operands`, in the format of the first. `precise` gives `None` at a pole and
/// outside its domain, and is not asked about zeros, infinities and NaN.
fn compute<const N: usize>(
    operands: [FloatValue; N],
    double: impl Fn([f64; N]) -> f64,
    precise: impl Fn([&Precise; N]) -> Option<Precise>,
) -> FloatValue {
    let kind = operands[0].kind();
    // The sign of a new NaN depends on the processor.
    let narrow = |x: f64| FloatValue::new(kind, if x.is_nan() { f64::NAN } else { x });
    if operands[0].fits_f64() {
        return narrow(double(operands.map(FloatValue::to_f64)));
    }
    if operands.iter().all(|x| x.is_finite() && !x.is_zero())
        && let Some(result) = precise(operands.map(Precise::from).each_ref())
    {
        return result.round(kind);
    }
    // What is left is a special case of C, whose result is whole or a multiple of π/4.
    match double(operands.map(round_to_odd)) {
        angle if angle.is_finite() && angle.fract() != 0.0 => {
            let eighths = (angle / std::f64::consts::FRAC_PI_4).round() as i64;
            (series::pi() * eighths / 4).round(kind)
        }
        whole => narrow(whole),
    }
}

/// An `f64` that lies on the same side of zero, of each small integer and of infinity as `x`.
fn round_to_odd(x: FloatValue) -> f64 {
    let truncated = x.convert_rounding(FloatKind::F64, Rounding::TowardZero);
    let is_inexact = x.compare(truncated).is_some_and(|order| order.is_ne());
    f64::from_bits(truncated.to_f64().to_bits() | u64::from(is_inexact))
}
