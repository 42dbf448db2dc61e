//! The formulas of powers and roots.

use std::f64::consts::LN_2;

use ods_defs::arith::{self, Arithmetic, CmpFPredicate, CmpIPredicate};
use ods_defs::shared::constant_int;
use ods_defs::{math, scf};
use ods_runtime::prelude::*;

use super::{is_even, is_whole, odd_function, over};

pub(super) fn of_two(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let scaled = builder.apply_float::<arith::MulFOp>(x, LN_2)?;
    builder.apply::<math::ExpOp>(&[scaled])
}

pub(super) fn inverse_root(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    over(1.0, builder.apply::<math::SqrtOp>(&[x])?, builder)
}

pub(super) fn cube_root(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    odd_function(x, builder, |size, builder| builder.apply_float::<math::PowFOp>(size, 1.0 / 3.0))
}

/// `exp(y * log(|x|))`, with the signs and the exceptions of C's `pow`.
pub(super) fn real(operands: &[Value], builder: &mut Builder<'_>) -> Result<Option<Value>> {
    let (base, exponent, ty) = (operands[0], operands[1], operands[0].ty(builder));
    let (one, size) = (builder.float(ty, 1.0)?, builder.apply::<math::AbsFOp>(&[base])?);
    let logarithm = builder.apply::<math::LogOp>(&[size])?;
    let product = builder.apply::<arith::MulFOp>(&[exponent, logarithm])?;
    let usual = builder.apply::<math::ExpOp>(&[product])?;
    let is_unit = builder.compare_floats(CmpFPredicate::Oeq, size, one)?;
    let has_no_factor = builder.compare_float(CmpFPredicate::Oeq, exponent, 0.0)?;
    let is_one = builder.apply::<arith::OrIOp>(&[is_unit, has_no_factor])?;
    let unsigned = builder.select(is_one, one, usual)?;

    let (is_whole, is_even) = (is_whole(exponent, builder)?, is_even(exponent, builder)?);
    let signed = builder.apply::<math::CopySignOp>(&[unsigned, base])?;
    let if_whole = builder.select(is_even, unsigned, signed)?;
    let is_negative = builder.compare_float(CmpFPredicate::Olt, base, 0.0)?;
    let is_finite = builder.compare_float(CmpFPredicate::Olt, size, f64::INFINITY)?;
    let (has_no_root, nan) =
        (builder.apply::<arith::AndIOp>(&[is_negative, is_finite])?, builder.float(ty, f64::NAN)?);
    let otherwise = builder.select(has_no_root, nan, unsigned)?;
    builder.select(is_whole, if_whole, otherwise).map(Some)
}

fn times(lhs: Value, rhs: Value, builder: &mut Builder<'_>) -> Result<Value> {
    match lhs.ty(builder).element_or_self(builder).is_float(builder) {
        true => builder.apply::<arith::MulFOp>(&[lhs, rhs]),
        false => builder.apply::<arith::MulIOp>(&[lhs, rhs]),
    }
}

/// Squares the base once for each bit of the exponent. A loop needs scalars.
pub(super) fn whole(operands: &[Value], builder: &mut Builder<'_>) -> Result<Option<Value>> {
    let (base, mut exponent, ty) = (operands[0], operands[1], operands[0].ty(builder));
    if ty.element_type(builder).is_some() {
        return Ok(None);
    }
    if exponent.ty(builder) == Type::I1 {
        exponent = builder.convert::<arith::ExtSIOp>(exponent, Type::I32)?;
    }
    let is_float = ty.is_float(builder);
    let one = if is_float { builder.float(ty, 1.0)? } else { builder.int(ty, 1)? };
    let known = constant_int(exponent, builder);
    let power = match known {
        Some(exponent) => unrolled(base, exponent.unsigned_abs(), builder)?.unwrap_or(one),
        None => repeated([one, base, builder.apply::<math::AbsIOp>(&[exponent])?], builder)?,
    };
    if known >= Some(0) {
        return Ok(Some(power));
    }
    let inverse = if is_float {
        over(1.0, power, builder)?
    } else {
        // Only 1 and -1 have an inverse that is not rounded to zero, and are their own.
        let (size, zero) = (builder.apply::<math::AbsIOp>(&[base])?, builder.int(ty, 0)?);
        let is_unit = builder.compare(CmpIPredicate::Eq, size, one)?;
        builder.select(is_unit, power, zero)?
    };
    let is_negative = builder.compare_int(CmpIPredicate::Slt, exponent, 0)?;
    builder.select(is_negative, inverse, power).map(Some)
}

/// `None` for an exponent of zero.
fn unrolled(mut square: Value, mut bits: u64, builder: &mut Builder<'_>) -> Result<Option<Value>> {
    let mut power = None;
    while bits > 0 {
        if bits % 2 == 1 {
            power = Some(power.map_or(Ok(square), |power| times(power, square, builder))?);
        }
        bits /= 2;
        if bits > 0 {
            square = times(square, square, builder)?;
        }
    }
    Ok(power)
}

/// The loop starts with one, the base, and the magnitude of the exponent.
fn repeated(inits: [Value; 3], builder: &mut Builder<'_>) -> Result<Value> {
    let types: Types = builder.types_of(&inits).collect();
    let results = scf::do_while(builder, &inits, &types, |inside, carried| {
        let (power, square, bits) = (carried[0], carried[1], carried[2]);
        let low_bit = inside.apply_int::<arith::AndIOp>(bits, 1)?;
        let is_odd = inside.compare_int(CmpIPredicate::Ne, low_bit, 0)?;
        let product = times(power, square, inside)?;
        let (power, bits) =
            (inside.select(is_odd, product, power)?, inside.apply_int::<arith::ShRUIOp>(bits, 1)?);
        let square = times(square, square, inside)?;
        Ok((inside.compare_int(CmpIPredicate::Ne, bits, 0)?, [power, square, bits]))
    })?;
    Ok(results[0])
}
