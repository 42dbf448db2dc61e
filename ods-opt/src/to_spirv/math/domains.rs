//! Lowers the functions that GLSL leaves undefined for some operands, where C gives a number,
//! an infinity or NaN. OpenCL's instructions are C's.

use ods_defs::arith::{FastMathFlags, fast_math_of};
use ods_defs::math;
use ods_defs::spirv::{self, Arithmetic};
use ods_runtime::rewrite::Rewrite;
use ods_runtime::{OpInfo, prelude::*};

use crate::to_spirv::adaptor::{Adaptor, add_value, uses_opencl};
use crate::to_spirv::{Lowering, Rewriter};

/// Where a comparison of the operand with the first number holds, the result is the second number.
type Exception = (&'static OpInfo, f64, f64);

/// These hold for a NaN too.
const fn nan_below(bound: f64) -> Exception {
    (spirv::FUnordLessThanOp::INFO, bound, f64::NAN)
}

const fn nan_above(bound: f64) -> Exception {
    (spirv::FUnordGreaterThanOp::INFO, bound, f64::NAN)
}

const fn at(operand: f64, result: f64) -> Exception {
    (spirv::FOrdEqualOp::INFO, operand, result)
}

pub(super) fn add_patterns(lowering: &mut Lowering<'_>) {
    use spirv::*;
    let beyond_one = [nan_below(-1.0), nan_above(1.0)];
    add::<math::SqrtOp, GLSqrtOp, CLSqrtOp>(lowering, vec![nan_below(0.0)]);
    add::<math::AsinOp, GLAsinOp, CLAsinOp>(lowering, beyond_one.to_vec());
    add::<math::AcosOp, GLAcosOp, CLAcosOp>(lowering, beyond_one.to_vec());
    add_value::<math::AcoshOp>(lowering, |adaptor, rewriter| {
        let usual = guarded::<GLAcoshOp, CLAcoshOp>(adaptor, &[nan_below(1.0)], rewriter)?;
        Ok(without_overflow(adaptor.operands[0], usual, rewriter)?)
    });
    add_value::<math::AsinhOp>(lowering, |adaptor, rewriter| {
        if uses_opencl(rewriter) {
            return adaptor.as_op(CLAsinhOp::INFO, rewriter);
        }
        let size = rewriter.apply::<GLFAbsOp>(adaptor.operands)?;
        let usual = rewriter.apply::<GLAsinhOp>(&[size])?;
        let of_size = without_overflow(size, usual, rewriter)?;
        let negated = rewriter.apply::<FNegateOp>(&[of_size])?;
        let is_positive = rewriter.test_float::<FOrdGreaterThanOp>(adaptor.operands[0], 0.0)?;
        let is_negative = rewriter.test_float::<FOrdLessThanOp>(adaptor.operands[0], 0.0)?;
        let unless_positive = rewriter.select(is_negative, negated, adaptor.operands[0])?;
        Ok(rewriter.select(is_positive, of_size, unless_positive)?)
    });
    let poles = [at(-1.0, f64::NEG_INFINITY), at(1.0, f64::INFINITY)];
    add::<math::AtanhOp, GLAtanhOp, CLAtanhOp>(lowering, [beyond_one, poles].concat());
    add_value::<math::LogOp>(lowering, logarithm);
    // These are exact at powers of two, where a scaled `exp` or `log` is not.
    add_value::<math::Exp2Op>(lowering, |adaptor, rewriter| match uses_opencl(rewriter) {
        true => {
            let two = rewriter.float(adaptor.ty, 2.0)?;
            Ok(rewriter.apply::<CLPowOp>(&[two, adaptor.operands[0]])?)
        }
        false => adaptor.as_op(GLExp2Op::INFO, rewriter),
    });
    add_value::<math::Log2Op>(lowering, |adaptor, rewriter| match uses_opencl(rewriter) {
        true => super::scaled_logarithm(adaptor, std::f64::consts::LOG2_E, rewriter),
        false => guarded::<GLLog2Op, CLLogOp>(adaptor, &OF_LOGARITHM, rewriter),
    });
    add_value::<math::RsqrtOp>(lowering, inverse_root);
    add_value::<math::PowFOp>(lowering, power);
}

fn add<T: TypedOp, Gl: TypedOp, Cl: TypedOp>(
    lowering: &mut Lowering<'_>,
    exceptions: Vec<Exception>,
) {
    add_value::<T>(lowering, move |adaptor, rewriter| {
        guarded::<Gl, Cl>(adaptor, &exceptions, rewriter)
    });
}

/// A `Cl`, or a `Gl` with those `exceptions` that the op's flags do not rule out.
fn guarded<Gl: TypedOp, Cl: TypedOp>(
    adaptor: Adaptor<'_>,
    exceptions: &[Exception],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    if uses_opencl(rewriter) {
        return adaptor.as_op(Cl::INFO, rewriter);
    }
    let (flags, mut value) =
        (fast_math_of(adaptor.op, rewriter), adaptor.as_op(Gl::INFO, rewriter)?);
    for &(comparison, bound, result) in exceptions {
        if !flags.contains(if result.is_nan() { FastMathFlags::NNAN } else { FastMathFlags::NINF })
        {
            let bound = rewriter.float(adaptor.ty, bound)?;
            let applies = rewriter.test(comparison, &[adaptor.operands[0], bound])?;
            let result = rewriter.float(adaptor.ty, result)?;
            value = rewriter.select(applies, result, value)?;
        }
    }
    Ok(value)
}

/// GLSL's inverse hyperbolic sine and cosine square `x`. Where that is large, both are `log(2 x)`.
fn without_overflow(x: Value, usual: Value, rewriter: &mut Rewriter<'_>) -> Result<Value> {
    if uses_opencl(rewriter) {
        return Ok(usual);
    }
    let large = if x.ty(rewriter).element_or_self(rewriter) == Type::F16 { 128.0 } else { 1e9 };
    let is_large = rewriter.test_float::<spirv::FOrdGreaterThanOp>(x, large)?;
    let logarithm = rewriter.apply::<spirv::GLLogOp>(&[x])?;
    let far = rewriter.apply_float::<spirv::FAddOp>(logarithm, std::f64::consts::LN_2)?;
    rewriter.select(is_large, far, usual)
}

static OF_LOGARITHM: [Exception; 2] = [nan_below(0.0), at(0.0, f64::NEG_INFINITY)];

pub(super) fn logarithm(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    guarded::<spirv::GLLogOp, spirv::CLLogOp>(adaptor, &OF_LOGARITHM, rewriter)
}

/// Of a zero, this is the infinity with its sign.
fn reciprocal(value: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let one = builder.float(value.ty(builder), 1.0)?;
    builder.apply::<spirv::FDivOp>(&[one, value])
}

fn inverse_root(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let usual =
        guarded::<spirv::GLInverseSqrtOp, spirv::CLRsqrtOp>(adaptor, &[nan_below(0.0)], rewriter)?;
    if uses_opencl(rewriter) || fast_math_of(adaptor.op, rewriter).contains(FastMathFlags::NINF) {
        return Ok(usual);
    }
    let is_zero = rewriter.test_float::<spirv::FOrdEqualOp>(adaptor.operands[0], 0.0)?;
    let infinity = reciprocal(adaptor.operands[0], rewriter)?;
    Ok(rewriter.select(is_zero, infinity, usual)?)
}

/// GLSL's `Pow` is `exp2(y * log2(x))`, and so needs a positive base and finite operands.
fn power(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    use spirv::{FOrdEqualOp, FOrdLessThanOp, LogicalAndOp, LogicalOrOp};
    if uses_opencl(rewriter) {
        return adaptor.as_op(spirv::CLPowOp::INFO, rewriter);
    }
    let (base, exponent, ty) = (adaptor.operands[0], adaptor.operands[1], adaptor.ty);
    let unsigned = power_of_magnitude(base, exponent, rewriter)?;
    let halved = rewriter.apply_float::<spirv::FMulOp>(exponent, 0.5)?;
    let (is_whole, is_even) = (is_whole(exponent, rewriter)?, is_whole(halved, rewriter)?);
    let is_odd = rewriter.apply::<spirv::LogicalNotEqualOp>(&[is_whole, is_even])?;
    // The reciprocal shows the sign of a zero, and loses that of an infinity.
    let inverse = reciprocal(base, rewriter)?;
    let is_finitely_negative = rewriter.test_float::<FOrdLessThanOp>(inverse, 0.0)?;
    let is_below_zero = rewriter.test_float::<FOrdLessThanOp>(base, 0.0)?;
    let is_negative = rewriter.apply::<LogicalOrOp>(&[is_finitely_negative, is_below_zero])?;
    let flips = rewriter.apply::<LogicalAndOp>(&[is_odd, is_negative])?;
    let negated = rewriter.apply::<spirv::FNegateOp>(&[unsigned])?;
    let mut power = rewriter.select(flips, negated, unsigned)?;
    if !fast_math_of(adaptor.op, rewriter).contains(FastMathFlags::NNAN) {
        let nan = rewriter.float(ty, f64::NAN)?;
        let is_finite = rewriter.test_float::<spirv::FOrdNotEqualOp>(base, f64::NEG_INFINITY)?;
        let needs_whole = rewriter.apply::<LogicalAndOp>(&[is_below_zero, is_finite])?;
        let if_whole = rewriter.select(is_whole, power, nan)?;
        power = rewriter.select(needs_whole, if_whole, power)?;
        for operand in [base, exponent] {
            let is_nan = rewriter.test(spirv::IsNanOp::INFO, &[operand])?;
            power = rewriter.select(is_nan, nan, power)?;
        }
    }
    let has_unit_base = rewriter.test_float::<FOrdEqualOp>(base, 1.0)?;
    let has_no_factor = rewriter.test_float::<FOrdEqualOp>(exponent, 0.0)?;
    let is_one = rewriter.apply::<LogicalOrOp>(&[has_unit_base, has_no_factor])?;
    let one = rewriter.float(ty, 1.0)?;
    Ok(rewriter.select(is_one, one, power)?)
}

/// The power of `|base|`, for operands that are not NaN and an exponent that is not zero.
fn power_of_magnitude(base: Value, exponent: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let magnitude = builder.apply::<spirv::GLFAbsOp>(&[base])?;
    let usual = builder.apply::<spirv::GLPowOp>(&[magnitude, exponent])?;
    let mut is_extreme = builder.test_float::<spirv::FOrdEqualOp>(base, 0.0)?;
    for operand in [base, exponent] {
        let is_infinite = builder.test(spirv::IsInfOp::INFO, &[operand])?;
        is_extreme = builder.apply::<spirv::LogicalOrOp>(&[is_extreme, is_infinite])?;
    }
    let is_small = builder.test_float::<spirv::FOrdLessThanOp>(magnitude, 1.0)?;
    let inverts = builder.test_float::<spirv::FOrdLessThanOp>(exponent, 0.0)?;
    let grows = builder.apply::<spirv::LogicalEqualOp>(&[is_small, inverts])?;
    let [infinity, zero] = [f64::INFINITY, 0.0].map(|limit| builder.float(base.ty(builder), limit));
    let limit = builder.select(grows, infinity?, zero?)?;
    let power = builder.select(is_extreme, limit, usual)?;
    let is_unit = builder.test_float::<spirv::FOrdEqualOp>(magnitude, 1.0)?;
    builder.select(is_unit, magnitude, power)
}

fn is_whole(value: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let below = builder.apply::<spirv::GLFloorOp>(&[value])?;
    builder.test(spirv::FOrdEqualOp::INFO, &[value, below])
}
