//! Spells out the casts from and to the narrow formats of floats, for targets that only store them.

use ods_defs::arith::RoundingMode::{ToNearestEven, TowardZero};
use ods_defs::arith::{self, Arithmetic, CmpFPredicate, CmpIPredicate};
use ods_defs::shared::with_scalar;
use ods_runtime::{FloatKind, prelude::*};

use super::{bits_of, has_constants, resize};
use crate::lower::ArithExpand;

/// The magnitudes of `f4E2M1FN`, by their three bits.
const TINY_MAGNITUDES: [f64; 8] = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0];

pub(super) fn expand(
    pass: &ArithExpand,
    op: Op,
    builder: &mut Builder<'_>,
) -> Result<Option<Value>> {
    let rounding = match op.cast::<arith::TruncFOp>(builder) {
        Some(op) => Some(op.roundingmode(builder).unwrap_or(ToNearestEven)),
        None if op.is::<arith::ExtFOp>(builder) => None,
        None => return Ok(None),
    };
    let (value, ty) = (op.operand(builder, 0), op.result(builder, 0).ty(builder));
    let kind = |ty: Type| {
        ty.element_or_self(builder).float_kind(builder).filter(|_| has_constants(ty, builder))
    };
    let Some(kinds) = kind(value.ty(builder)).zip(kind(ty)) else {
        return Ok(None);
    };
    use FloatKind::{BF16, F4E2M1FN, F8E8M0FNU, F16, F32};
    Ok(Some(match (rounding, kinds) {
        (None, (BF16, F32)) if pass.include_bf16 => {
            let bits = word_of(value, builder)?;
            float_of(builder.apply_int::<arith::ShLIOp>(bits, 16)?, ty, builder)?
        }
        (Some(ToNearestEven), (F32, BF16)) if pass.include_bf16 => to_bf16(value, ty, builder)?,
        (None, (F8E8M0FNU, _)) if pass.include_f8e8m0 => {
            resize(from_exponent(value, builder)?, ty, builder)?
        }
        (Some(ToNearestEven | TowardZero), (F16 | BF16 | F32, F8E8M0FNU))
            if pass.include_f8e8m0 =>
        {
            to_exponent(value, ty, rounding == Some(ToNearestEven), builder)?
        }
        (None, (F4E2M1FN, _)) if pass.include_f4e2m1 => {
            resize(from_tiny(value, builder)?, ty, builder)?
        }
        (Some(ToNearestEven), (F16 | BF16 | F32 | FloatKind::F64, F4E2M1FN))
            if pass.include_f4e2m1 =>
        {
            to_tiny(value, ty, builder)?
        }
        _ => return Ok(None),
    }))
}

/// The bits of a float that has at most 32, in an `i32`.
fn word_of(float: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let bits = bits_of(float, builder)?;
    builder.convert::<arith::ExtUIOp>(bits, with_scalar(bits.ty(builder), Type::I32, builder))
}

/// The `ty` that has the low bits of `word`.
fn float_of(word: Value, ty: Type, builder: &mut Builder<'_>) -> Result<Value> {
    let bits = with_scalar(ty, Type::integer(builder, super::width_of(ty, builder)), builder);
    let bits = builder.convert::<arith::TruncIOp>(word, bits)?;
    builder.convert::<arith::BitcastOp>(bits, ty)
}

/// `word`, or the constant `instead` where `condition` holds.
fn unless(condition: Value, instead: i64, word: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let instead = builder.int(word.ty(builder), instead)?;
    builder.select(condition, instead, word)
}

/// A carry out of the fraction raises the exponent, up to that of infinity.
fn to_bf16(value: Value, ty: Type, builder: &mut Builder<'_>) -> Result<Value> {
    let bits = word_of(value, builder)?;
    let kept = builder.apply_int::<arith::ShRUIOp>(bits, 16)?;
    let odd = builder.apply_int::<arith::AndIOp>(kept, 1)?;
    let bias = builder.apply_int::<arith::AddIOp>(odd, 0x7fff)?;
    let raised = builder.apply::<arith::AddIOp>(&[bits, bias])?;
    let rounded = builder.apply_int::<arith::ShRUIOp>(raised, 16)?;
    let is_nan = builder.compare_floats(CmpFPredicate::Uno, value, value)?;
    float_of(unless(is_nan, 0x7fc0, rounded, builder)?, ty, builder)
}

/// The least power of two is subnormal in `f32`.
fn from_exponent(value: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let exponent = word_of(value, builder)?;
    let mut bits = builder.apply_int::<arith::ShLIOp>(exponent, 23)?;
    for (special, instead) in [(0, 0x0040_0000), (0xff, 0x7fc0_0000)] {
        let is_special = builder.compare_int(CmpIPredicate::Eq, exponent, special)?;
        bits = unless(is_special, instead, bits, builder)?;
    }
    float_of(bits, with_scalar(bits.ty(builder), Type::F32, builder), builder)
}

/// The power of two that is nearest to the magnitude, or the next below it. An infinity and what is too large become NaN.
fn to_exponent(
    value: Value,
    ty: Type,
    is_nearest: bool,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let wide = resize(value, with_scalar(ty, Type::F32, builder), builder)?;
    let bits = word_of(wide, builder)?;
    let magnitude = builder.apply_int::<arith::AndIOp>(bits, 0x7fff_ffff)?;
    let raised =
        builder.apply_int::<arith::AddIOp>(magnitude, if is_nearest { 0x0040_0000 } else { 0 })?;
    let mut exponent = builder.apply_int::<arith::ShRUIOp>(raised, 23)?;
    for (predicate, bound, instead) in
        [(CmpIPredicate::Ult, 0x0060_0000, 0), (CmpIPredicate::Uge, 0x7f80_0000, 0xff)]
    {
        let is_beyond = builder.compare_int(predicate, magnitude, bound)?;
        exponent = unless(is_beyond, instead, exponent, builder)?;
    }
    float_of(exponent, ty, builder)
}

fn from_tiny(value: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let bits = word_of(value, builder)?;
    let (code, ty) = (
        builder.apply_int::<arith::AndIOp>(bits, 7)?,
        with_scalar(bits.ty(builder), Type::F32, builder),
    );
    let mut magnitude = builder.float(ty, 0.0)?;
    for (number, &other) in (0..).zip(&TINY_MAGNITUDES).skip(1) {
        let (is_it, other) =
            (builder.compare_int(CmpIPredicate::Eq, code, number)?, builder.float(ty, other)?);
        magnitude = builder.select(is_it, other, magnitude)?;
    }
    let (is_negative, negated) = (
        builder.compare_int(CmpIPredicate::Uge, bits, 8)?,
        builder.apply::<arith::NegFOp>(&[magnitude])?,
    );
    builder.select(is_negative, negated, magnitude)
}

/// The format has no infinity and no NaN, so those become the greatest magnitude.
fn to_tiny(value: Value, ty: Type, builder: &mut Builder<'_>) -> Result<Value> {
    let (bits, negated) = (bits_of(value, builder)?, builder.apply::<arith::NegFOp>(&[value])?);
    let is_negative = builder.compare_int(CmpIPredicate::Slt, bits, 0)?;
    let magnitude = builder.select(is_negative, negated, value)?;
    let mut code = builder.int(with_scalar(ty, Type::I32, builder), 0)?;
    for (number, pair) in (1..).zip(TINY_MAGNITUDES.windows(2)) {
        // A tie goes to the even code.
        let predicate = if number % 2 == 0 { CmpFPredicate::Uge } else { CmpFPredicate::Ugt };
        let reaches =
            builder.compare_float(predicate, magnitude, f64::midpoint(pair[0], pair[1]))?;
        code = unless(reaches, number, code, builder)?;
    }
    let signed = builder.apply_int::<arith::OrIOp>(code, 8)?;
    float_of(builder.select(is_negative, signed, code)?, ty, builder)
}
