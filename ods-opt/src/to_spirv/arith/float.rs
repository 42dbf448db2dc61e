//! Lowers arithmetic on floats.

use ods_defs::arith::{self, CmpFPredicate, FastMathFlags, fast_math_of};
use ods_defs::spirv::{self, Arithmetic};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::Rewrite;

use crate::to_spirv::adaptor::{Adaptor, add_direct, add_value, extended, uses_opencl};
use crate::to_spirv::{Lowering, Rewriter};

pub(super) fn add_patterns(lowering: &mut Lowering<'_>) {
    add_direct::<arith::NegFOp, spirv::FNegateOp>(lowering);
    add_direct::<arith::AddFOp, spirv::FAddOp>(lowering);
    add_direct::<arith::SubFOp, spirv::FSubOp>(lowering);
    add_direct::<arith::MulFOp, spirv::FMulOp>(lowering);
    add_direct::<arith::DivFOp, spirv::FDivOp>(lowering);
    add_value::<arith::RemFOp>(lowering, remainder);
    add_value::<arith::MaximumFOp>(lowering, keeping_nan::<spirv::GLFMaxOp, spirv::CLFMaxOp>);
    add_value::<arith::MinimumFOp>(lowering, keeping_nan::<spirv::GLFMinOp, spirv::CLFMinOp>);
    add_value::<arith::MaxNumFOp>(lowering, dropping_nan::<spirv::GLFMaxOp, spirv::CLFMaxOp>);
    add_value::<arith::MinNumFOp>(lowering, dropping_nan::<spirv::GLFMinOp, spirv::CLFMinOp>);
    add_value::<arith::CmpFOp>(lowering, compare);
}

fn rules_out_nan(op: Op, ir: &Ir) -> bool {
    fast_math_of(op, ir).contains(FastMathFlags::NNAN)
}

/// Vulkan's `FRem` is `x - y * trunc(x / y)`, which is undefined for a divisor of zero, and NaN
/// for an infinite one. A dividend that is smaller than the divisor is its own remainder.
fn remainder(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let usual = adaptor.as_op(spirv::FRemOp::INFO, rewriter)?;
    let is_tame =
        fast_math_of(adaptor.op, rewriter).contains(FastMathFlags::NNAN | FastMathFlags::NINF);
    if is_tame || uses_opencl(rewriter) || !rewriter.converter().has_float_controls {
        return Ok(usual);
    }
    let (dividend, divisor) = (adaptor.operands[0], adaptor.operands[1]);
    let [size, limit] = [dividend, divisor].map(|x| rewriter.apply::<spirv::GLFAbsOp>(&[x]));
    let is_small = rewriter.test(spirv::FOrdLessThanOp::INFO, &[size?, limit?])?;
    let defined = rewriter.select(is_small, dividend, usual)?;
    let is_undefined = rewriter.test_float::<spirv::FUnordEqualOp>(divisor, 0.0)?;
    let nan = rewriter.float(adaptor.ty, f64::NAN)?;
    Ok(rewriter.select(is_undefined, nan, defined)?)
}

/// An extremum that is NaN if either operand is.
pub(crate) fn keeping_nan<Gl: TypedOp, Cl: TypedOp>(
    adaptor: Adaptor<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let extremum = adaptor.as_op(extended::<Gl, Cl>(rewriter), rewriter)?;
    unless_nan(adaptor, extremum, [adaptor.operands[0], adaptor.operands[1]], rewriter)
}

/// An extremum that passes over a NaN. OpenCL's does that by itself.
pub(crate) fn dropping_nan<Gl: TypedOp, Cl: TypedOp>(
    adaptor: Adaptor<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let extremum = adaptor.as_op(extended::<Gl, Cl>(rewriter), rewriter)?;
    if uses_opencl(rewriter) {
        return Ok(extremum);
    }
    unless_nan(adaptor, extremum, [adaptor.operands[1], adaptor.operands[0]], rewriter)
}

/// `usual`, or the one of `instead` whose operand is NaN.
fn unless_nan(
    adaptor: Adaptor<'_>,
    usual: Value,
    instead: [Value; 2],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    if rules_out_nan(adaptor.op, rewriter) {
        return Ok(usual);
    }
    let [left_is_nan, right_is_nan] = nan_tests(adaptor, rewriter)?;
    let value = rewriter.select(left_is_nan, instead[0], usual)?;
    Ok(rewriter.select(right_is_nan, instead[1], value)?)
}

fn nan_tests(adaptor: Adaptor<'_>, builder: &mut Builder<'_>) -> Result<[Value; 2]> {
    Ok([
        builder.test(spirv::IsNanOp::INFO, &adaptor.operands[..1])?,
        builder.test(spirv::IsNanOp::INFO, &adaptor.operands[1..])?,
    ])
}

fn compare(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let comparison = match arith::CmpFOp::wrap(adaptor.op).predicate(rewriter) {
        CmpFPredicate::AlwaysFalse => return Ok(rewriter.int(adaptor.ty, 0)?),
        CmpFPredicate::AlwaysTrue => return Ok(rewriter.int(adaptor.ty, 1)?),
        CmpFPredicate::Ord if uses_opencl(rewriter) => spirv::OrderedOp::INFO,
        CmpFPredicate::Uno if uses_opencl(rewriter) => spirv::UnorderedOp::INFO,
        predicate @ (CmpFPredicate::Ord | CmpFPredicate::Uno) => {
            return Ok(orderedness(adaptor, predicate == CmpFPredicate::Ord, rewriter)?);
        }
        CmpFPredicate::Oeq => spirv::FOrdEqualOp::INFO,
        CmpFPredicate::One => spirv::FOrdNotEqualOp::INFO,
        CmpFPredicate::Olt => spirv::FOrdLessThanOp::INFO,
        CmpFPredicate::Ole => spirv::FOrdLessThanEqualOp::INFO,
        CmpFPredicate::Ogt => spirv::FOrdGreaterThanOp::INFO,
        CmpFPredicate::Oge => spirv::FOrdGreaterThanEqualOp::INFO,
        CmpFPredicate::Ueq => spirv::FUnordEqualOp::INFO,
        CmpFPredicate::Une => spirv::FUnordNotEqualOp::INFO,
        CmpFPredicate::Ult => spirv::FUnordLessThanOp::INFO,
        CmpFPredicate::Ule => spirv::FUnordLessThanEqualOp::INFO,
        CmpFPredicate::Ugt => spirv::FUnordGreaterThanOp::INFO,
        CmpFPredicate::Uge => spirv::FUnordGreaterThanEqualOp::INFO,
    };
    adaptor.as_op(comparison, rewriter)
}

/// Whether neither operand is NaN, or, without `ordered`, whether either is.
fn orderedness(adaptor: Adaptor<'_>, ordered: bool, builder: &mut Builder<'_>) -> Result<Value> {
    if rules_out_nan(adaptor.op, builder) {
        return builder.int(adaptor.ty, ordered.into());
    }
    let tests = nan_tests(adaptor, builder)?;
    let has_nan = builder.apply::<spirv::LogicalOrOp>(&tests)?;
    if ordered { builder.apply::<spirv::LogicalNotOp>(&[has_nan]) } else { Ok(has_nan) }
}
