//! Expands the functions of `math` for which a shader has no instruction, or none of that width.

use std::f64::consts::{FRAC_2_SQRT_PI, PI};

use ods_defs::arith::{self, CmpFPredicate, CmpIPredicate};
use ods_defs::math;
use ods_defs::vector::CombiningKind;
use ods_runtime::prelude::*;

use super::Expansion;
use crate::kernel::code::{Code, combine, repeat};

pub(super) fn expand(op: Op, builder: &mut Builder<'_>) -> Expansion {
    if op.dialect_name(builder) != "math" {
        return Ok(None);
    }
    let operands = Values::from(op.operands(builder));
    let (x, ty) = (operands[0], operands[0].ty(builder));
    let value = if op.is::<math::SincosOp>(builder) {
        return Ok(Some(smallvec![
            builder.apply::<math::SinOp>(&[x])?,
            builder.apply::<math::CosOp>(&[x])?
        ]));
    } else if op.is::<math::TruncOp>(builder) {
        odd_function(x, builder, |size, builder| builder.apply::<math::FloorOp>(&[size]))?
    } else if op.is::<math::CbrtOp>(builder) {
        odd_function(x, builder, |size, builder| {
            let third = builder.float(ty, 1.0 / 3.0)?;
            builder.apply::<math::PowFOp>(&[size, third])
        })?
    } else if op.is::<math::ErfOp>(builder) {
        odd_function(x, builder, error_function)?
    } else if op.is::<math::Atan2Op>(builder) {
        odd_function(x, builder, |height, builder| angle(height, operands[1], builder))?
    } else if op.is::<math::Log1pOp>(builder) {
        let series = [-1.0 / 8.0, 1.0 / 7.0, -1.0 / 6.0, 0.2, -0.25, 1.0 / 3.0, -0.5, 1.0];
        with_series_near_zero::<math::Log1pOp>(x, &series, builder)?
    } else if op.is::<math::ExpM1Op>(builder) {
        let series = [720.0, 120.0, 24.0, 6.0, 2.0, 1.0].map(f64::recip);
        with_series_near_zero::<math::ExpM1Op>(x, &series, builder)?
    } else if op.is::<math::IsNormalOp>(builder) {
        is_normal(x, builder)?
    } else if op.is::<math::ClampFOp>(builder) {
        let capped = builder.apply::<arith::MinimumFOp>(&[x, operands[2]])?;
        builder.apply::<arith::MaximumFOp>(&[capped, operands[1]])?
    } else if op.is::<math::FPowIOp>(builder) || op.is::<math::IPowIOp>(builder) {
        whole_power(x, operands[1], builder)?
    } else {
        return Ok(None);
    };
    Ok(Some(smallvec![value]))
}

/// What `of_size` gives for the magnitude of `x`, with the sign of `x`.
fn odd_function(
    x: Value,
    builder: &mut Builder<'_>,
    of_size: impl FnOnce(Value, &mut Builder<'_>) -> Result<Value>,
) -> Result<Value> {
    let value = of_size(builder.apply::<math::AbsFOp>(&[x])?, builder)?;
    builder.apply::<math::CopySignOp>(&[value, x])
}

fn is_below(x: Value, limit: f64, builder: &mut Builder<'_>) -> Result<Value> {
    let limit = builder.float(x.ty(builder), limit)?;
    builder.compare_floats(CmpFPredicate::Olt, x, limit)
}

/// The `coefficients` start with that of the highest power.
fn polynomial(x: Value, coefficients: &[f64], builder: &mut Builder<'_>) -> Result<Value> {
    let ty = x.ty(builder);
    coefficients[1..].iter().try_fold(
        builder.float(ty, coefficients[0])?,
        |higher, &coefficient| {
            let coefficient = builder.float(ty, coefficient)?;
            builder.apply::<math::FmaOp>(&[higher, x, coefficient])
        },
    )
}

/// `T`, whose pattern adds or subtracts one and so loses a small `x`. For those, `x` times a polynomial.
fn with_series_near_zero<T: TypedOp>(
    x: Value,
    series: &[f64],
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let (far, slope) = (builder.apply::<T>(&[x])?, polynomial(x, series, builder)?);
    let near = builder.apply::<arith::MulFOp>(&[slope, x])?;
    let is_near = is_below(builder.apply::<math::AbsFOp>(&[x])?, 0.125, builder)?;
    builder.select(is_near, near, far)
}

fn is_normal(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let least = match x.ty(builder) {
        Type::F16 => 2_f64.powi(-14),
        Type::F64 => f64::MIN_POSITIVE,
        _ => f32::MIN_POSITIVE.into(),
    };
    let size = builder.apply::<math::AbsFOp>(&[x])?;
    let (is_finite, is_tiny) =
        (is_below(size, f64::INFINITY, builder)?, is_below(size, least, builder)?);
    builder.apply::<arith::XOrIOp>(&[is_finite, is_tiny])
}

/// Near zero, the Taylor series. Beyond, formula 7.1.26 of Abramowitz and Stegun's handbook.
fn error_function(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    const SERIES: [f64; 5] = [1.0 / 216.0, -1.0 / 42.0, 0.1, -1.0 / 3.0, 1.0];
    const TAIL: [f64; 6] = [1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592, 0.0];
    let (one, square) =
        (builder.float(x.ty(builder), 1.0)?, builder.apply::<arith::MulFOp>(&[x, x])?);
    let slope = polynomial(square, &SERIES.map(|term| term * FRAC_2_SQRT_PI), builder)?;
    let near = builder.apply::<arith::MulFOp>(&[slope, x])?;
    let divisor = polynomial(x, &[0.3275911, 1.0], builder)?;
    let factor = polynomial(builder.apply::<arith::DivFOp>(&[one, divisor])?, &TAIL, builder)?;
    let exponent = builder.apply::<arith::NegFOp>(&[square])?;
    let bell = builder.apply::<math::ExpOp>(&[exponent])?;
    let tail = builder.apply::<arith::MulFOp>(&[factor, bell])?;
    let (far, is_near) =
        (builder.apply::<arith::SubFOp>(&[one, tail])?, is_below(x, 0.375, builder)?);
    builder.select(is_near, near, far)
}

/// The angle of the point at `x` and `height`, which is not negative.
fn angle(height: Value, x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let [zero, one, half_turn] = [0.0, 1.0, PI].map(|number| builder.float(x.ty(builder), number));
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
}

/// Squares the base once for each bit of the exponent.
fn whole_power(base: Value, exponent: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let ty = base.ty(builder);
    let is_float = ty.is_float(builder);
    let one = if is_float { builder.float(ty, 1.0)? } else { builder.int(ty, 1)? };
    let initial = [one, base, builder.apply::<math::AbsIOp>(&[exponent])?];
    let power = repeat(&initial, &[ty, ty, exponent.ty(builder)], builder, |carried, inside| {
        let (power, square, bits) = (carried[0], carried[1], carried[2]);
        let low_bit = inside.apply_int::<arith::AndIOp>(bits, 1)?;
        let is_odd = inside.compare_int(CmpIPredicate::Ne, low_bit, 0)?;
        let product = combine(CombiningKind::Mul, power, square, inside)?;
        let (power, bits) =
            (inside.select(is_odd, product, power)?, inside.apply_int::<arith::ShRUIOp>(bits, 1)?);
        let square = combine(CombiningKind::Mul, square, square, inside)?;
        Ok((inside.compare_int(CmpIPredicate::Ne, bits, 0)?, smallvec![power, square, bits]))
    })?[0];
    let inverse = if is_float {
        builder.apply::<arith::DivFOp>(&[one, power])?
    } else {
        // Only 1 and -1 have an inverse that is not rounded to zero, and are their own.
        let (size, zero) = (builder.apply::<math::AbsIOp>(&[base])?, builder.int(ty, 0)?);
        let is_unit = builder.compare(CmpIPredicate::Eq, size, one)?;
        builder.select(is_unit, power, zero)?
    };
    let is_negative = builder.compare_int(CmpIPredicate::Slt, exponent, 0)?;
    builder.select(is_negative, inverse, power)
}
