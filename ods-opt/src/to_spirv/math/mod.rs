//! Lowers the `math` dialect, to GLSL's extended instructions or to OpenCL's.

mod bits;
mod domains;

use std::f64::consts::LOG10_E;

use ods_defs::shared::with_scalar;
use ods_defs::spirv::Arithmetic;
use ods_defs::{math, spirv};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::Rewrite;

use self::domains::logarithm;
use super::adaptor::{
    Adaptor, add_direct, add_extended, add_value, extended, scalar_width, uses_opencl,
};
use super::{Lowering, Rewriter};

/// Adds the patterns for `math`.
pub fn add_patterns(lowering: &mut Lowering<'_>) {
    add_extended::<math::AbsFOp, spirv::GLFAbsOp, spirv::CLFAbsOp>(lowering);
    add_extended::<math::CeilOp, spirv::GLCeilOp, spirv::CLCeilOp>(lowering);
    add_extended::<math::FloorOp, spirv::GLFloorOp, spirv::CLFloorOp>(lowering);
    add_extended::<math::RoundEvenOp, spirv::GLRoundEvenOp, spirv::CLRintOp>(lowering);
    add_extended::<math::FmaOp, spirv::GLFmaOp, spirv::CLFmaOp>(lowering);
    add_extended::<math::ExpOp, spirv::GLExpOp, spirv::CLExpOp>(lowering);
    add_extended::<math::SinOp, spirv::GLSinOp, spirv::CLSinOp>(lowering);
    add_extended::<math::CosOp, spirv::GLCosOp, spirv::CLCosOp>(lowering);
    add_extended::<math::TanOp, spirv::GLTanOp, spirv::CLTanOp>(lowering);
    add_extended::<math::AtanOp, spirv::GLAtanOp, spirv::CLAtanOp>(lowering);
    add_extended::<math::SinhOp, spirv::GLSinhOp, spirv::CLSinhOp>(lowering);
    add_extended::<math::CoshOp, spirv::GLCoshOp, spirv::CLCoshOp>(lowering);
    add_extended::<math::TanhOp, spirv::GLTanhOp, spirv::CLTanhOp>(lowering);
    add_direct::<math::Atan2Op, spirv::CLAtan2Op>(lowering);
    add_direct::<math::ErfOp, spirv::CLErfOp>(lowering);
    add_direct::<math::IsNaNOp, spirv::IsNanOp>(lowering);
    add_direct::<math::IsInfOp, spirv::IsInfOp>(lowering);
    add_value::<math::IsFiniteOp>(lowering, |adaptor, rewriter| {
        if uses_opencl(rewriter) {
            return adaptor.as_op(spirv::IsFiniteOp::INFO, rewriter);
        }
        let size = rewriter.apply::<spirv::GLFAbsOp>(adaptor.operands)?;
        Ok(rewriter.test_float::<spirv::FOrdLessThanOp>(size, f64::INFINITY)?)
    });
    domains::add_patterns(lowering);
    bits::add_patterns(lowering);
    add_value::<math::Log10Op>(lowering, |adaptor, rewriter| {
        scaled_logarithm(adaptor, LOG10_E, rewriter)
    });
    add_value::<math::Log1pOp>(lowering, |adaptor, rewriter| {
        let one = rewriter.float(adaptor.ty, 1.0)?;
        let sum = rewriter.apply::<spirv::FAddOp>(&[one, adaptor.operands[0]])?;
        logarithm(Adaptor { operands: &[sum], ..adaptor }, rewriter)
    });
    add_value::<math::ExpM1Op>(lowering, |adaptor, rewriter| {
        let power =
            adaptor.as_op(extended::<spirv::GLExpOp, spirv::CLExpOp>(rewriter), rewriter)?;
        let one = rewriter.float(adaptor.ty, 1.0)?;
        Ok(rewriter.apply::<spirv::FSubOp>(&[power, one])?)
    });
    add_value::<math::CopySignOp>(lowering, |adaptor, rewriter| {
        Ok(copy_sign(adaptor.operands[0], adaptor.operands[1], rewriter)?)
    });
    add_value::<math::RoundOp>(lowering, round);
}

fn scaled_logarithm(
    adaptor: Adaptor<'_>,
    factor: f64,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let factor = rewriter.float(adaptor.ty, factor)?;
    let natural = logarithm(adaptor, rewriter)?;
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
fn round(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    if uses_opencl(rewriter) {
        return adaptor.as_op(spirv::CLRoundOp::INFO, rewriter);
    }
    let magnitude = rewriter.apply::<spirv::GLFAbsOp>(adaptor.operands)?;
    let below = rewriter.apply::<spirv::GLFloorOp>(&[magnitude])?;
    let (half, one) = (rewriter.float(adaptor.ty, 0.5)?, rewriter.float(adaptor.ty, 1.0)?);
    let fraction = rewriter.apply::<spirv::FSubOp>(&[magnitude, below])?;
    let rounds_up = rewriter.test(spirv::FOrdGreaterThanEqualOp::INFO, &[fraction, half])?;
    let above = rewriter.apply::<spirv::FAddOp>(&[below, one])?;
    let rounded = rewriter.select(rounds_up, above, below)?;
    Ok(copy_sign(rounded, adaptor.operands[0], rewriter)?)
}
