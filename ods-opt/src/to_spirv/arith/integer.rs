//! Lowers arithmetic on integers and truth values. `index` shares the computations.

use ods_defs::arith::{self, CmpIPredicate, IntegerOverflowFlags, IntegerOverflowFlagsAttr};
use ods_defs::spirv::{self, Extension, StructType};
use ods_runtime::rewrite::{Rewrite, require};
use ods_runtime::{OpInfo, prelude::*};

use crate::to_spirv::emit::{
    Emit, Site, add_value, extended, is_bool, numeric_result, with_scalar,
};
use crate::to_spirv::emulation::Sign::{self, Signed, Unsigned};
use crate::to_spirv::{Lowering, Rewriter};

pub(super) fn add_patterns(lowering: &mut Lowering<'_>) {
    add_value::<arith::AddIOp>(lowering, wrapping::<spirv::IAddOp, spirv::LogicalNotEqualOp>);
    add_value::<arith::SubIOp>(lowering, wrapping::<spirv::ISubOp, spirv::LogicalNotEqualOp>);
    add_value::<arith::MulIOp>(lowering, wrapping::<spirv::IMulOp, spirv::LogicalAndOp>);
    add_value::<arith::AndIOp>(lowering, wrapping::<spirv::BitwiseAndOp, spirv::LogicalAndOp>);
    add_value::<arith::OrIOp>(lowering, wrapping::<spirv::BitwiseOrOp, spirv::LogicalOrOp>);
    add_value::<arith::XOrIOp>(lowering, wrapping::<spirv::BitwiseXorOp, spirv::LogicalNotEqualOp>);
    add_value::<arith::ShLIOp>(lowering, |site, rewriter| {
        let operands = [site.operands[0], site.extended_operand(1, Unsigned, rewriter)?];
        let shifted = rewriter.apply::<spirv::ShiftLeftLogicalOp>(&operands)?;
        Ok(keep_overflow_flags(site, shifted, rewriter))
    });
    add_value::<arith::ShRSIOp>(lowering, signed::<spirv::ShiftRightArithmeticOp>);
    add_value::<arith::ShRUIOp>(lowering, unsigned::<spirv::ShiftRightLogicalOp>);
    add_value::<arith::DivSIOp>(lowering, signed::<spirv::SDivOp>);
    add_value::<arith::DivUIOp>(lowering, unsigned::<spirv::UDivOp>);
    add_value::<arith::RemSIOp>(lowering, signed_remainder);
    add_value::<arith::RemUIOp>(lowering, unsigned::<spirv::UModOp>);
    add_value::<arith::CeilDivSIOp>(lowering, quotient_upwards);
    add_value::<arith::FloorDivSIOp>(lowering, quotient_downwards);
    add_value::<arith::CeilDivUIOp>(lowering, unsigned_quotient_upwards);
    add_value::<arith::MaxSIOp>(lowering, extremum::<spirv::GLSMaxOp, spirv::CLSMaxOp>);
    add_value::<arith::MaxUIOp>(lowering, extremum::<spirv::GLUMaxOp, spirv::CLUMaxOp>);
    add_value::<arith::MinSIOp>(lowering, extremum::<spirv::GLSMinOp, spirv::CLSMinOp>);
    add_value::<arith::MinUIOp>(lowering, extremum::<spirv::GLUMinOp, spirv::CLUMinOp>);
    add_value::<arith::CmpIOp>(lowering, |site, rewriter| {
        compare(site, arith::CmpIOp::wrap(site.op).predicate(rewriter), rewriter)
    });
    lowering.add(|op: arith::AddUIExtendedOp, operands, rewriter| {
        let [sum, carry] = two_words::<spirv::IAddCarryOp>(*op, operands, rewriter)?;
        let overflows = rewriter.test_int::<spirv::IEqualOp>(carry, 1)?;
        rewriter.replace_op(op, &[sum, overflows]);
        Ok(())
    });
    lowering.add_for(arith::MulSIExtendedOp::INFO, wide_product::<spirv::SMulExtendedOp>);
    lowering.add_for(arith::MulUIExtendedOp::INFO, wide_product::<spirv::UMulExtendedOp>);
}

/// An op whose low bits depend only on those of its operands: a `Number`, or a `Bool` on truth values.
pub(crate) fn wrapping<Number: TypedOp, Bool: TypedOp>(
    site: Site<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    if is_bool(site.ty, rewriter) {
        return site.as_op(Bool::INFO, rewriter);
    }
    let value = site.as_op(Number::INFO, rewriter)?;
    Ok(keep_overflow_flags(site, value, rewriter))
}

fn keep_overflow_flags(site: Site<'_>, value: Value, rewriter: &mut Rewriter<'_>) -> Value {
    let attr = site
        .op
        .attr(rewriter, "overflowFlags")
        .and_then(|attr| attr.cast::<IntegerOverflowFlagsAttr>(rewriter));
    if let Some(attr) = attr.filter(|_| !site.is_emulated(rewriter)) {
        mark_no_wrap(value, attr.value(rewriter), rewriter);
    }
    value
}

/// Says in which ways the new op behind `value` does not overflow, if the target can be told so.
pub(crate) fn mark_no_wrap(value: Value, flags: IntegerOverflowFlags, rewriter: &mut Rewriter<'_>) {
    const MARKS: [(IntegerOverflowFlags, &str); 2] = [
        (IntegerOverflowFlags::NSW, "no_signed_wrap"),
        (IntegerOverflowFlags::NUW, "no_unsigned_wrap"),
    ];
    let can_mark =
        rewriter.converter().target().allows_extension(Extension::KhrNoIntegerWrapDecoration);
    let Some(op) = value.defining_op(rewriter).filter(|_| can_mark) else {
        return;
    };
    for (_, name) in MARKS.into_iter().filter(|&(flag, _)| flags.contains(flag)) {
        rewriter.set_attr(op, name, Attr::UNIT);
    }
}

/// A `T` on two operands that are read as signed.
fn signed<T: TypedOp>(site: Site<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let operands = site.extended_pair(Signed, rewriter)?;
    Ok(rewriter.apply::<T>(&operands)?)
}

/// A `T` on two operands that are read as unsigned.
fn unsigned<T: TypedOp>(site: Site<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let operands = site.extended_pair(Unsigned, rewriter)?;
    Ok(rewriter.apply::<T>(&operands)?)
}

/// The larger or the smaller operand. Extending with the sign keeps the unsigned order too.
pub(crate) fn extremum<Gl: TypedOp, Cl: TypedOp>(
    site: Site<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let operands = site.extended_pair(Signed, rewriter)?;
    Site { operands: &operands, ..site }.as_op(extended::<Gl, Cl>(rewriter), rewriter)
}

/// Vulkan leaves `SRem` undefined for negative operands, so the remainder is that of the magnitudes.
pub(crate) fn signed_remainder(site: Site<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let [dividend, divisor] = site.extended_pair(Signed, rewriter)?;
    let magnitude = extended::<spirv::GLSAbsOp, spirv::CLSAbsOp>(rewriter);
    let dividend_size = rewriter.emit(magnitude, site.ty, &[dividend])?;
    let divisor_size = rewriter.emit(magnitude, site.ty, &[divisor])?;
    let size = rewriter.apply::<spirv::UModOp>(&[dividend_size, divisor_size])?;
    // The least integer is its own magnitude, so only a comparison with zero tells its sign.
    let is_positive = rewriter.test_int::<spirv::SGreaterThanEqualOp>(dividend, 0)?;
    let negated = rewriter.apply::<spirv::SNegateOp>(&[size])?;
    Ok(rewriter.select(is_positive, size, negated)?)
}

pub(crate) fn quotient_upwards(site: Site<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    rounded_quotient::<spirv::SGreaterThanEqualOp>(site, 1, rewriter)
}

pub(crate) fn quotient_downwards(site: Site<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    rounded_quotient::<spirv::SLessThanOp>(site, -1, rewriter)
}

/// The signed quotient, moved by `step` if it is inexact and its sign passes the test `HasSign`.
fn rounded_quotient<HasSign: TypedOp>(
    site: Site<'_>,
    step: i64,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let [dividend, divisor] = site.extended_pair(Signed, rewriter)?;
    let quotient = rewriter.apply::<spirv::SDivOp>(&[dividend, divisor])?;
    let is_inexact = is_inexact(dividend, divisor, quotient, rewriter)?;
    let signs = rewriter.apply::<spirv::BitwiseXorOp>(&[dividend, divisor])?;
    let has_sign = rewriter.test_int::<HasSign>(signs, 0)?;
    let moves = rewriter.apply::<spirv::LogicalAndOp>(&[is_inexact, has_sign])?;
    let moved = rewriter.apply_int::<spirv::IAddOp>(quotient, step)?;
    Ok(rewriter.select(moves, moved, quotient)?)
}

pub(crate) fn unsigned_quotient_upwards(
    site: Site<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let [dividend, divisor] = site.extended_pair(Unsigned, rewriter)?;
    let quotient = rewriter.apply::<spirv::UDivOp>(&[dividend, divisor])?;
    let is_inexact = is_inexact(dividend, divisor, quotient, rewriter)?;
    let moved = rewriter.apply_int::<spirv::IAddOp>(quotient, 1)?;
    Ok(rewriter.select(is_inexact, moved, quotient)?)
}

fn is_inexact(
    dividend: Value,
    divisor: Value,
    quotient: Value,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let product = builder.apply::<spirv::IMulOp>(&[quotient, divisor])?;
    builder.test(spirv::INotEqualOp::INFO, &[product, dividend])
}

pub(crate) fn compare(
    site: Site<'_>,
    predicate: CmpIPredicate,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let on_bools = is_bool(site.operands[0].ty(rewriter), rewriter);
    let (comparison, sign): (&OpInfo, Sign) = match predicate {
        CmpIPredicate::Eq if on_bools => return site.as_op(spirv::LogicalEqualOp::INFO, rewriter),
        CmpIPredicate::Ne if on_bools => {
            return site.as_op(spirv::LogicalNotEqualOp::INFO, rewriter);
        }
        CmpIPredicate::Eq => (spirv::IEqualOp::INFO, Unsigned),
        CmpIPredicate::Ne => (spirv::INotEqualOp::INFO, Unsigned),
        CmpIPredicate::Slt => (spirv::SLessThanOp::INFO, Signed),
        CmpIPredicate::Sle => (spirv::SLessThanEqualOp::INFO, Signed),
        CmpIPredicate::Sgt => (spirv::SGreaterThanOp::INFO, Signed),
        CmpIPredicate::Sge => (spirv::SGreaterThanEqualOp::INFO, Signed),
        CmpIPredicate::Ult => (spirv::ULessThanOp::INFO, Unsigned),
        CmpIPredicate::Ule => (spirv::ULessThanEqualOp::INFO, Unsigned),
        CmpIPredicate::Ugt => (spirv::UGreaterThanOp::INFO, Unsigned),
        CmpIPredicate::Uge => (spirv::UGreaterThanEqualOp::INFO, Unsigned),
    };
    let mut operands = site.extended_pair(sign, rewriter)?;
    if on_bools {
        let ty = with_scalar(site.ty, Type::I32, rewriter);
        for operand in &mut operands {
            *operand = sign.to_number(rewriter, *operand, ty)?;
        }
    }
    Ok(rewriter.test(comparison, &operands)?)
}

/// Both members of the struct that a `T` gives. Its high word is no use for emulated integers.
fn two_words<T: TypedOp>(
    op: Op,
    operands: &[Value],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<[Value; 2]> {
    let ty = numeric_result(op, operands, rewriter)?;
    require(!Site { op, operands, ty }.is_emulated(rewriter))?;
    let pair_type = StructType::of_types(rewriter, &[ty, ty]).into();
    let pair = rewriter.emit(T::INFO, pair_type, operands)?;
    let mut word = |index: i32| spirv::CompositeExtractOp::build(pair, &[index]).value(rewriter);
    Ok([word(0)?, word(1)?])
}

fn wide_product<T: TypedOp>(op: Op, operands: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let halves = two_words::<T>(op, operands, rewriter)?;
    rewriter.replace_op(op, &halves);
    Ok(())
}
