//! Lowers the `math` dialect, to GLSL's extended instructions or to OpenCL's.

use std::f64::consts::{LOG2_E, LOG10_E};

use ods_defs::{math, spirv};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Rewrite, require};

use super::emit::{
    Emit, Site, add_direct, add_extended, add_value, extended, scalar_width, uses_opencl,
    with_scalar,
};
use super::emulation::Sign;
use super::{Lowering, Rewriter};

/// Adds the patterns for `math`.
pub fn add_patterns(lowering: &mut Lowering<'_>) {
    add_extended::<math::AbsFOp, spirv::GLFAbsOp, spirv::CLFAbsOp>(lowering);
    add_extended::<math::CeilOp, spirv::GLCeilOp, spirv::CLCeilOp>(lowering);
    add_extended::<math::FloorOp, spirv::GLFloorOp, spirv::CLFloorOp>(lowering);
    add_extended::<math::RoundEvenOp, spirv::GLRoundEvenOp, spirv::CLRintOp>(lowering);
    add_extended::<math::FmaOp, spirv::GLFmaOp, spirv::CLFmaOp>(lowering);
    add_extended::<math::SqrtOp, spirv::GLSqrtOp, spirv::CLSqrtOp>(lowering);
    add_extended::<math::RsqrtOp, spirv::GLInverseSqrtOp, spirv::CLRsqrtOp>(lowering);
    add_extended::<math::ExpOp, spirv::GLExpOp, spirv::CLExpOp>(lowering);
    add_extended::<math::LogOp, spirv::GLLogOp, spirv::CLLogOp>(lowering);
    add_extended::<math::SinOp, spirv::GLSinOp, spirv::CLSinOp>(lowering);
    add_extended::<math::CosOp, spirv::GLCosOp, spirv::CLCosOp>(lowering);
    add_extended::<math::TanOp, spirv::GLTanOp, spirv::CLTanOp>(lowering);
    add_extended::<math::AsinOp, spirv::GLAsinOp, spirv::CLAsinOp>(lowering);
    add_extended::<math::AcosOp, spirv::GLAcosOp, spirv::CLAcosOp>(lowering);
    add_extended::<math::AtanOp, spirv::GLAtanOp, spirv::CLAtanOp>(lowering);
    add_extended::<math::SinhOp, spirv::GLSinhOp, spirv::CLSinhOp>(lowering);
    add_extended::<math::CoshOp, spirv::GLCoshOp, spirv::CLCoshOp>(lowering);
    add_extended::<math::TanhOp, spirv::GLTanhOp, spirv::CLTanhOp>(lowering);
    add_extended::<math::AsinhOp, spirv::GLAsinhOp, spirv::CLAsinhOp>(lowering);
    add_extended::<math::AcoshOp, spirv::GLAcoshOp, spirv::CLAcoshOp>(lowering);
    add_extended::<math::AtanhOp, spirv::GLAtanhOp, spirv::CLAtanhOp>(lowering);
    add_direct::<math::Atan2Op, spirv::CLAtan2Op>(lowering);
    add_direct::<math::ErfOp, spirv::CLErfOp>(lowering);
    add_direct::<math::IsNaNOp, spirv::IsNanOp>(lowering);
    add_direct::<math::IsInfOp, spirv::IsInfOp>(lowering);
    add_direct::<math::IsFiniteOp, spirv::IsFiniteOp>(lowering);
    add_value::<math::Log2Op>(lowering, |site, rewriter| scaled_logarithm(site, LOG2_E, rewriter));
    add_value::<math::Log10Op>(lowering, |site, rewriter| {
        scaled_logarithm(site, LOG10_E, rewriter)
    });
    add_value::<math::Log1pOp>(lowering, |site, rewriter| {
        let one = rewriter.float(site.ty, 1.0)?;
        let sum = rewriter.apply::<spirv::FAddOp>(&[one, site.operands[0]])?;
        logarithm(Site { operands: &[sum], ..site }, rewriter)
    });
    add_value::<math::ExpM1Op>(lowering, |site, rewriter| {
        let power = site.as_op(extended::<spirv::GLExpOp, spirv::CLExpOp>(rewriter), rewriter)?;
        let one = rewriter.float(site.ty, 1.0)?;
        Ok(rewriter.apply::<spirv::FSubOp>(&[power, one])?)
    });
    add_value::<math::CopySignOp>(lowering, |site, rewriter| {
        Ok(copy_sign(site.operands[0], site.operands[1], rewriter)?)
    });
    add_value::<math::RoundOp>(lowering, round);
    add_value::<math::PowFOp>(lowering, power);
    add_value::<math::AbsIOp>(lowering, |site, rewriter| {
        let operands = [site.extended_operand(0, Sign::Signed, rewriter)?];
        Site { operands: &operands, ..site }
            .as_op(extended::<spirv::GLSAbsOp, spirv::CLSAbsOp>(rewriter), rewriter)
    });
    add_value::<math::CtPopOp>(lowering, |site, rewriter| {
        let bits = site.extended_operand(0, Sign::Unsigned, rewriter)?;
        Ok(rewriter.apply::<spirv::BitCountOp>(&[bits])?)
    });
    add_value::<math::CountLeadingZerosOp>(lowering, leading_zeros);
}

fn logarithm(site: Site<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    site.as_op(extended::<spirv::GLLogOp, spirv::CLLogOp>(rewriter), rewriter)
}

fn scaled_logarithm(site: Site<'_>, factor: f64, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let factor = rewriter.float(site.ty, factor)?;
    let natural = logarithm(site, rewriter)?;
    Ok(rewriter.apply::<spirv::FMulOp>(&[natural, factor])?)
}

fn copy_sign(magnitude: Value, sign: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let ty = magnitude.ty(builder);
    let width = scalar_width(ty, builder);
    let bits = with_scalar(ty, Type::integer(builder, width), builder);
    let top = i64::MIN >> (64 - width);
    let (sign_bit, other_bits) = (builder.int(bits, top)?, builder.int(bits, !top)?);
    let magnitude = builder.convert::<spirv::BitcastOp>(magnitude, bits)?;
    let sign = builder.convert::<spirv::BitcastOp>(sign, bits)?;
    let magnitude = builder.apply::<spirv::BitwiseAndOp>(&[magnitude, other_bits])?;
    let sign = builder.apply::<spirv::BitwiseAndOp>(&[sign, sign_bit])?;
    let joined = builder.apply::<spirv::BitwiseOrOp>(&[magnitude, sign])?;
    builder.convert::<spirv::BitcastOp>(joined, ty)
}

/// GLSL's `Round` may break ties either way, so the magnitude is rounded by hand.
fn round(site: Site<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    if uses_opencl(rewriter) {
        return site.as_op(spirv::CLRoundOp::INFO, rewriter);
    }
    let magnitude = rewriter.apply::<spirv::GLFAbsOp>(site.operands)?;
    let below = rewriter.apply::<spirv::GLFloorOp>(&[magnitude])?;
    let (half, one) = (rewriter.float(site.ty, 0.5)?, rewriter.float(site.ty, 1.0)?);
    let fraction = rewriter.apply::<spirv::FSubOp>(&[magnitude, below])?;
    let rounds_up = rewriter.test(spirv::FOrdGreaterThanEqualOp::INFO, &[fraction, half])?;
    let above = rewriter.apply::<spirv::FAddOp>(&[below, one])?;
    let rounded = rewriter.select(rounds_up, above, below)?;
    Ok(copy_sign(rounded, site.operands[0], rewriter)?)
}

/// GLSL's `Pow` is undefined for a negative base, and for zero to the power of zero.
fn power(site: Site<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    if uses_opencl(rewriter) {
        return site.as_op(spirv::CLPowOp::INFO, rewriter);
    }
    let (base, exponent) = (site.operands[0], site.operands[1]);
    let mut number = |number: f64| rewriter.float(site.ty, number);
    let (zero, half, one, nan) = (number(0.0)?, number(0.5)?, number(1.0)?, number(f64::NAN)?);
    let magnitude = rewriter.apply::<spirv::GLFAbsOp>(&[base])?;
    let unsigned = rewriter.apply::<spirv::GLPowOp>(&[magnitude, exponent])?;
    let halved = rewriter.apply::<spirv::FMulOp>(&[exponent, half])?;
    let (is_whole, is_even) = (is_whole(exponent, rewriter)?, is_whole(halved, rewriter)?);
    let negated = rewriter.apply::<spirv::FNegateOp>(&[unsigned])?;
    let signed = rewriter.select(is_even, unsigned, negated)?;
    let of_negative = rewriter.select(is_whole, signed, nan)?;
    let is_negative = rewriter.test(spirv::FOrdLessThanOp::INFO, &[base, zero])?;
    let power = rewriter.select(is_negative, of_negative, unsigned)?;
    let is_trivial = rewriter.test(spirv::FOrdEqualOp::INFO, &[exponent, zero])?;
    Ok(rewriter.select(is_trivial, one, power)?)
}

fn is_whole(value: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let below = builder.apply::<spirv::GLFloorOp>(&[value])?;
    builder.test(spirv::FOrdEqualOp::INFO, &[value, below])
}

/// `FindUMsb` takes only 32 bits, and gives -1 for zero.
fn leading_zeros(site: Site<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    require(scalar_width(site.ty, rewriter) == 32 && !uses_opencl(rewriter))?;
    let width = Some(scalar_width(site.op.result(rewriter, 0).ty(rewriter), rewriter))
        .filter(|&width| width > 0);
    let bits = site.extended_operand(0, Sign::Unsigned, rewriter)?;
    let highest = rewriter.apply::<spirv::GLFindUMsbOp>(&[bits])?;
    let top = rewriter.int(site.ty, i64::from(width.unwrap_or(32)) - 1)?;
    Ok(rewriter.apply::<spirv::ISubOp>(&[top, highest])?)
}
