//! The formulas of the transcendental functions.

use std::f64::consts::{FRAC_2_SQRT_PI, LN_2, PI};

use ods_defs::arith::{self, Arithmetic, CmpFPredicate};
use ods_defs::math;
use ods_runtime::prelude::*;

use super::{odd_function, over};

fn is_double(x: Value, ir: &Ir) -> bool {
    x.ty(ir).element_or_self(ir) == Type::F64
}

fn is_below(x: Value, limit: f64, builder: &mut Builder<'_>) -> Result<Value> {
    builder.compare_float(CmpFPredicate::Olt, x, limit)
}

/// The `coefficients` start with that of the highest power.
fn polynomial(x: Value, coefficients: &[f64], builder: &mut Builder<'_>) -> Result<Value> {
    let highest = builder.float(x.ty(builder), coefficients[0])?;
    coefficients[1..].iter().try_fold(highest, |higher, &coefficient| {
        let product = builder.apply::<arith::MulFOp>(&[higher, x])?;
        builder.apply_float::<arith::AddFOp>(product, coefficient)
    })
}

/// `far`, which adds or subtracts one and so loses a small `x`. For those, the power series whose
/// terms `coefficient` gives from the first on.
fn with_series(
    x: Value,
    far: Value,
    term_count: u32,
    coefficient: fn(u32) -> f64,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let coefficients: Vec<f64> = (1..=term_count).rev().map(coefficient).collect();
    let slope = polynomial(x, &coefficients, builder)?;
    let near = builder.apply::<arith::MulFOp>(&[slope, x])?;
    let is_near = is_below(builder.apply::<math::AbsFOp>(&[x])?, 0.125, builder)?;
    builder.select(is_near, near, far)
}

pub(super) fn log_of_one_plus(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let sum = builder.apply_float::<arith::AddFOp>(x, 1.0)?;
    let (far, count) =
        (builder.apply::<math::LogOp>(&[sum])?, if is_double(x, builder) { 18 } else { 8 });
    with_series(x, far, count, |n| if n % 2 == 1 { 1.0 } else { -1.0 } / f64::from(n), builder)
}

pub(super) fn exp_minus_one(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let power = builder.apply::<math::ExpOp>(&[x])?;
    let (far, count) = (
        builder.apply_float::<arith::SubFOp>(power, 1.0)?,
        if is_double(x, builder) { 11 } else { 6 },
    );
    with_series(x, far, count, |n| (1..=n).map(f64::from).product::<f64>().recip(), builder)
}

pub(super) fn tangent(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let parts = [builder.apply::<math::SinOp>(&[x])?, builder.apply::<math::CosOp>(&[x])?];
    builder.apply::<arith::DivFOp>(&parts)
}

/// `exp(size) / 2` and `exp(-size) / 2`. The first is finite a little further than `exp(size)`.
fn half_powers(size: Value, builder: &mut Builder<'_>) -> Result<[Value; 2]> {
    let half = builder.apply_float::<arith::MulFOp>(size, 0.5)?;
    let root = builder.apply::<math::ExpOp>(&[half])?;
    let half_root = builder.apply_float::<arith::MulFOp>(root, 0.5)?;
    let growing = builder.apply::<arith::MulFOp>(&[half_root, root])?;
    Ok([growing, over(0.25, growing, builder)?])
}

pub(super) fn hyperbolic_cosine(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let halves = half_powers(builder.apply::<math::AbsFOp>(&[x])?, builder)?;
    builder.apply::<arith::AddFOp>(&halves)
}

/// Below one, it is `(t + t / (t + 1)) / 2` with `t = exp(x) - 1`.
pub(super) fn hyperbolic_sine(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    odd_function(x, builder, |size, builder| {
        let halves = half_powers(size, builder)?;
        let (far, t) = (builder.apply::<arith::SubFOp>(&halves)?, exp_minus_one(size, builder)?);
        let power = builder.apply_float::<arith::AddFOp>(t, 1.0)?;
        let share = builder.apply::<arith::DivFOp>(&[t, power])?;
        let twice = builder.apply::<arith::AddFOp>(&[t, share])?;
        let (near, is_near) =
            (builder.apply_float::<arith::MulFOp>(twice, 0.5)?, is_below(size, 1.0, builder)?);
        builder.select(is_near, near, far)
    })
}

/// Its magnitude is that of `t / (t + 2)` with `t = exp(-2 x) - 1`.
pub(super) fn hyperbolic_tangent(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    odd_function(x, builder, |size, builder| {
        let t = exp_minus_one(builder.apply_float::<arith::MulFOp>(size, -2.0)?, builder)?;
        let divisor = builder.apply_float::<arith::AddFOp>(t, 2.0)?;
        builder.apply::<arith::DivFOp>(&[t, divisor])
    })
}

/// `log(1 + excess)`; but `log(2 x)` where `x` is so large that its square, in `excess`, may overflow.
fn area(x: Value, excess: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let large = if x.ty(builder).element_or_self(builder) == Type::F16 { 128.0 } else { 1e9 };
    let (near, logarithm) =
        (log_of_one_plus(excess, builder)?, builder.apply::<math::LogOp>(&[x])?);
    let (far, is_near) =
        (builder.apply_float::<arith::AddFOp>(logarithm, LN_2)?, is_below(x, large, builder)?);
    builder.select(is_near, near, far)
}

/// `log(1 + x + x² / (1 + sqrt(1 + x²)))`.
pub(super) fn inverse_hyperbolic_sine(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    odd_function(x, builder, |size, builder| {
        let square = builder.apply::<arith::MulFOp>(&[size, size])?;
        let radicand = builder.apply_float::<arith::AddFOp>(square, 1.0)?;
        let root = builder.apply::<math::SqrtOp>(&[radicand])?;
        let divisor = builder.apply_float::<arith::AddFOp>(root, 1.0)?;
        let rest = builder.apply::<arith::DivFOp>(&[square, divisor])?;
        area(size, builder.apply::<arith::AddFOp>(&[size, rest])?, builder)
    })
}

/// `log(1 + t + sqrt(t) * sqrt(t + 2))` with `t = x - 1`, whose root is NaN below the domain.
pub(super) fn inverse_hyperbolic_cosine(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let factors = [-1.0, 1.0].map(|shift| builder.apply_float::<arith::AddFOp>(x, shift));
    let [t, other] = factors;
    let (t, other) = (t?, other?);
    let roots = [builder.apply::<math::SqrtOp>(&[t])?, builder.apply::<math::SqrtOp>(&[other])?];
    let root = builder.apply::<arith::MulFOp>(&roots)?;
    area(x, builder.apply::<arith::AddFOp>(&[t, root])?, builder)
}

/// `log(1 + 2 x / (1 - x)) / 2`.
pub(super) fn inverse_hyperbolic_tangent(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    odd_function(x, builder, |size, builder| {
        let (one, twice) =
            (builder.float(size.ty(builder), 1.0)?, builder.apply::<arith::AddFOp>(&[size, size])?);
        let divisor = builder.apply::<arith::SubFOp>(&[one, size])?;
        let logarithm =
            log_of_one_plus(builder.apply::<arith::DivFOp>(&[twice, divisor])?, builder)?;
        builder.apply_float::<arith::MulFOp>(logarithm, 0.5)
    })
}

/// Near zero, the Taylor series. Beyond, formula 7.1.26 of Abramowitz and Stegun's handbook, which
/// has too few digits for `f64`.
pub(super) fn error_function(
    operands: &[Value],
    builder: &mut Builder<'_>,
) -> Result<Option<Value>> {
    const SERIES: [f64; 5] = [1.0 / 216.0, -1.0 / 42.0, 0.1, -1.0 / 3.0, 1.0];
    const TAIL: [f64; 5] = [1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592];
    let of_size = |x: Value, builder: &mut Builder<'_>| {
        let (one, square) =
            (builder.float(x.ty(builder), 1.0)?, builder.apply::<arith::MulFOp>(&[x, x])?);
        let slope = polynomial(square, &SERIES.map(|term| term * FRAC_2_SQRT_PI), builder)?;
        let near = builder.apply::<arith::MulFOp>(&[slope, x])?;
        let t = over(1.0, polynomial(x, &[0.3275911, 1.0], builder)?, builder)?;
        let (series, exponent) =
            (polynomial(t, &TAIL, builder)?, builder.apply::<arith::NegFOp>(&[square])?);
        let (factor, bell) = (
            builder.apply::<arith::MulFOp>(&[series, t])?,
            builder.apply::<math::ExpOp>(&[exponent])?,
        );
        let tail = builder.apply::<arith::MulFOp>(&[factor, bell])?;
        let (far, is_near) =
            (builder.apply::<arith::SubFOp>(&[one, tail])?, is_below(x, 0.375, builder)?);
        builder.select(is_near, near, far)
    };
    (!is_double(operands[0], builder))
        .then(|| odd_function(operands[0], builder, of_size))
        .transpose()
}

/// The angle of a point, whose height comes first.
pub(super) fn angle(operands: &[Value], builder: &mut Builder<'_>) -> Result<Option<Value>> {
    let x = operands[1];
    let of_height = |height: Value, builder: &mut Builder<'_>| {
        let [zero, one, half_turn] =
            [0.0, 1.0, PI].map(|number| builder.float(x.ty(builder), number));
        let (zero, one, width) = (zero?, one?, builder.apply::<math::AbsFOp>(&[x])?);
        // Two zeros and two infinities have no quotient.
        let quotient = builder.apply::<arith::DivFOp>(&[height, width])?;
        let is_level = builder.compare_floats(CmpFPredicate::Oeq, height, zero)?;
        let is_even = builder.compare_floats(CmpFPredicate::Oeq, height, width)?;
        let even_slope = builder.select(is_level, zero, one)?;
        let slope = builder.select(is_even, even_slope, quotient)?;
        let acute = builder.apply::<math::AtanOp>(&[slope])?;
        let obtuse = builder.apply::<arith::SubFOp>(&[half_turn?, acute])?;
        let is_left = is_below(builder.apply::<math::CopySignOp>(&[one, x])?, 0.0, builder)?;
        builder.select(is_left, obtuse, acute)
    };
    odd_function(operands[0], builder, of_height).map(Some)
}
