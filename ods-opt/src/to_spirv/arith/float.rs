//! Lowers arithmetic on floats.

use ods_defs::arith::{self, CmpFPredicate, FastMathFlags, FastMathFlagsAttr};
use ods_defs::spirv;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::Rewrite;

use crate::to_spirv::emit::{Emit, Site, add_direct, add_value, extended, uses_opencl};
use crate::to_spirv::{Lowering, Rewriter};

pub(super) fn add_patterns(lowering: &mut Lowering<'_>) {
    add_direct::<arith::NegFOp, spirv::FNegateOp>(lowering);
    add_direct::<arith::AddFOp, spirv::FAddOp>(lowering);
    add_direct::<arith::SubFOp, spirv::FSubOp>(lowering);
    add_direct::<arith::MulFOp, spirv::FMulOp>(lowering);
    add_direct::<arith::DivFOp, spirv::FDivOp>(lowering);
    add_direct::<arith::RemFOp, spirv::FRemOp>(lowering);
    add_value::<arith::MaximumFOp>(lowering, keeping_nan::<spirv::GLFMaxOp, spirv::CLFMaxOp>);
    add_value::<arith::MinimumFOp>(lowering, keeping_nan::<spirv::GLFMinOp, spirv::CLFMinOp>);
    add_value::<arith::MaxNumFOp>(lowering, dropping_nan::<spirv::GLFMaxOp, spirv::CLFMaxOp>);
    add_value::<arith::MinNumFOp>(lowering, dropping_nan::<spirv::GLFMinOp, spirv::CLFMinOp>);
    add_value::<arith::CmpFOp>(lowering, compare);
}

fn rules_out_nan(op: Op, ir: &Ir) -> bool {
    let flags = op.attr(ir, "fastmath").and_then(|attr| attr.cast::<FastMathFlagsAttr>(ir));
    flags.is_some_and(|flags| flags.value(ir).contains(FastMathFlags::NNAN))
}

/// An extremum that is NaN if either operand is.
pub(crate) fn keeping_nan<Gl: TypedOp, Cl: TypedOp>(
    site: Site<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let extremum = site.as_op(extended::<Gl, Cl>(rewriter), rewriter)?;
    unless_nan(site, extremum, [site.operands[0], site.operands[1]], rewriter)
}

/// An extremum that passes over a NaN. OpenCL's does that by itself.
pub(crate) fn dropping_nan<Gl: TypedOp, Cl: TypedOp>(
    site: Site<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let extremum = site.as_op(extended::<Gl, Cl>(rewriter), rewriter)?;
    if uses_opencl(rewriter) {
        return Ok(extremum);
    }
    unless_nan(site, extremum, [site.operands[1], site.operands[0]], rewriter)
}

/// `usual`, or the one of `instead` whose operand is NaN.
fn unless_nan(
    site: Site<'_>,
    usual: Value,
    instead: [Value; 2],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    if rules_out_nan(site.op, rewriter) {
        return Ok(usual);
    }
    let [left_is_nan, right_is_nan] = nan_tests(site, rewriter)?;
    let value = rewriter.select(left_is_nan, instead[0], usual)?;
    Ok(rewriter.select(right_is_nan, instead[1], value)?)
}

fn nan_tests(site: Site<'_>, builder: &mut Builder<'_>) -> Result<[Value; 2]> {
    Ok([
        builder.test(spirv::IsNanOp::INFO, &site.operands[..1])?,
        builder.test(spirv::IsNanOp::INFO, &site.operands[1..])?,
    ])
}

fn compare(site: Site<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let comparison = match arith::CmpFOp::wrap(site.op).predicate(rewriter) {
        CmpFPredicate::AlwaysFalse => return Ok(rewriter.int(site.ty, 0)?),
        CmpFPredicate::AlwaysTrue => return Ok(rewriter.int(site.ty, 1)?),
        CmpFPredicate::Ord if uses_opencl(rewriter) => spirv::OrderedOp::INFO,
        CmpFPredicate::Uno if uses_opencl(rewriter) => spirv::UnorderedOp::INFO,
        predicate @ (CmpFPredicate::Ord | CmpFPredicate::Uno) => {
            return Ok(orderedness(site, predicate == CmpFPredicate::Ord, rewriter)?);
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
    site.as_op(comparison, rewriter)
}

/// Whether neither operand is NaN, or, without `ordered`, whether either is.
fn orderedness(site: Site<'_>, ordered: bool, builder: &mut Builder<'_>) -> Result<Value> {
    if rules_out_nan(site.op, builder) {
        return builder.int(site.ty, ordered.into());
    }
    let tests = nan_tests(site, builder)?;
    let has_nan = builder.apply::<spirv::LogicalOrOp>(&tests)?;
    if ordered { builder.apply::<spirv::LogicalNotOp>(&[has_nan]) } else { Ok(has_nan) }
}
