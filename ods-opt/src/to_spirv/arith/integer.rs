//! Lowers arithmetic on integers and truth values. `index` shares the computations.

use ods_defs::arith::{self, CmpIPredicate, IntegerOverflowFlags, IntegerOverflowFlagsAttr};
use ods_defs::shared::with_scalar;
use ods_defs::spirv::{self, Arithmetic, Extension, StructType};
use ods_runtime::rewrite::Rewrite;
use ods_runtime::{OpInfo, prelude::*};

use crate::to_spirv::adaptor::{
    Adaptor, add_value, extended, is_bool, numeric_result, scalar_width,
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
    add_left_on_bools::<arith::ShLIOp>(lowering, |adaptor, rewriter| {
        let operands = [adaptor.operands[0], adaptor.extended_operand(1, Unsigned, rewriter)?];
        let shifted = rewriter.apply::<spirv::ShiftLeftLogicalOp>(&operands)?;
        Ok(keep_overflow_flags(adaptor, shifted, rewriter))
    });
    add_left_on_bools::<arith::ShRSIOp>(lowering, signed::<spirv::ShiftRightArithmeticOp>);
    add_left_on_bools::<arith::ShRUIOp>(lowering, unsigned::<spirv::ShiftRightLogicalOp>);
    add_left_on_bools::<arith::DivSIOp>(lowering, signed::<spirv::SDivOp>);
    add_left_on_bools::<arith::DivUIOp>(lowering, unsigned::<spirv::UDivOp>);
    add_left_on_bools::<arith::CeilDivSIOp>(lowering, quotient_upwards);
    add_left_on_bools::<arith::FloorDivSIOp>(lowering, quotient_downwards);
    add_left_on_bools::<arith::CeilDivUIOp>(lowering, unsigned_quotient_upwards);
    add_remainder::<arith::RemSIOp>(lowering, signed_remainder);
    add_remainder::<arith::RemUIOp>(lowering, unsigned::<spirv::UModOp>);
    add_value::<arith::MaxSIOp>(lowering, extremum::<spirv::GLSMaxOp, spirv::CLSMaxOp>);
    add_value::<arith::MaxUIOp>(lowering, extremum::<spirv::GLUMaxOp, spirv::CLUMaxOp>);
    add_value::<arith::MinSIOp>(lowering, extremum::<spirv::GLSMinOp, spirv::CLSMinOp>);
    add_value::<arith::MinUIOp>(lowering, extremum::<spirv::GLUMinOp, spirv::CLUMinOp>);
    add_value::<arith::CmpIOp>(lowering, |adaptor, rewriter| {
        compare(adaptor, arith::CmpIOp::wrap(adaptor.op).predicate(rewriter), rewriter)
    });
    lowering.add_for(arith::AddUIExtendedOp::INFO, sum_with_carry);
    lowering.add_for(arith::MulSIExtendedOp::INFO, |op, operands, rewriter| {
        wide_product::<spirv::SMulExtendedOp>(op, operands, Signed, rewriter)
    });
    lowering.add_for(arith::MulUIExtendedOp::INFO, |op, operands, rewriter| {
        wide_product::<spirv::UMulExtendedOp>(op, operands, Unsigned, rewriter)
    });
}

type Compute = fn(Adaptor<'_>, &mut Rewriter<'_>) -> Rewrite<Value>;

/// Lowers an op that gives its first operand for truth values, wherever it is defined for them.
pub(crate) fn add_left_on_bools<T: TypedOp>(lowering: &mut Lowering<'_>, compute: Compute) {
    add_value::<T>(lowering, move |adaptor, rewriter| match is_bool(adaptor.ty, rewriter) {
        true => Ok(adaptor.operands[0]),
        false => compute(adaptor, rewriter),
    });
}

fn add_remainder<T: TypedOp>(lowering: &mut Lowering<'_>, compute: Compute) {
    add_value::<T>(lowering, move |adaptor, rewriter| match is_bool(adaptor.ty, rewriter) {
        true => Ok(rewriter.int(adaptor.ty, 0)?),
        false => compute(adaptor, rewriter),
    });
}

/// An op whose low bits depend only on those of its operands: a `Number`, or a `Bool` on truth values.
pub(crate) fn wrapping<Number: TypedOp, Bool: TypedOp>(
    adaptor: Adaptor<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    if is_bool(adaptor.ty, rewriter) {
        return adaptor.as_op(Bool::INFO, rewriter);
    }
    let value = adaptor.as_op(Number::INFO, rewriter)?;
    Ok(keep_overflow_flags(adaptor, value, rewriter))
}

fn keep_overflow_flags(adaptor: Adaptor<'_>, value: Value, rewriter: &mut Rewriter<'_>) -> Value {
    let attr = adaptor
        .op
        .attr(rewriter, "overflowFlags")
        .and_then(|attr| attr.cast::<IntegerOverflowFlagsAttr>(rewriter));
    if let Some(attr) = attr.filter(|_| !adaptor.is_emulated(rewriter)) {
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
fn signed<T: TypedOp>(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let operands = adaptor.extended_pair(Signed, rewriter)?;
    Ok(rewriter.apply::<T>(&operands)?)
}

/// A `T` on two operands that are read as unsigned.
fn unsigned<T: TypedOp>(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let operands = adaptor.extended_pair(Unsigned, rewriter)?;
    Ok(rewriter.apply::<T>(&operands)?)
}

/// The larger or the smaller operand. Extending with the sign keeps the unsigned order too.
pub(crate) fn extremum<Gl: TypedOp, Cl: TypedOp>(
    adaptor: Adaptor<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    if is_bool(adaptor.ty, rewriter) {
        // As a signed number, true is -1.
        let is_and = [spirv::GLSMaxOp::INFO, spirv::GLUMinOp::INFO].contains(&Gl::INFO);
        let logical = if is_and { spirv::LogicalAndOp::INFO } else { spirv::LogicalOrOp::INFO };
        return adaptor.as_op(logical, rewriter);
    }
    let operands = adaptor.extended_pair(Signed, rewriter)?;
    Adaptor { operands: &operands, ..adaptor }.as_op(extended::<Gl, Cl>(rewriter), rewriter)
}

/// Vulkan leaves `SRem` undefined for negative operands, so the remainder is that of the magnitudes.
pub(crate) fn signed_remainder(
    adaptor: Adaptor<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let [dividend, divisor] = adaptor.extended_pair(Signed, rewriter)?;
    let magnitude = extended::<spirv::GLSAbsOp, spirv::CLSAbsOp>(rewriter);
    let dividend_size = rewriter.op(magnitude, adaptor.ty, &[dividend])?;
    let divisor_size = rewriter.op(magnitude, adaptor.ty, &[divisor])?;
    let size = rewriter.apply::<spirv::UModOp>(&[dividend_size, divisor_size])?;
    // The least integer is its own magnitude, so only a comparison with zero tells its sign.
    let is_positive = rewriter.test_int::<spirv::SGreaterThanEqualOp>(dividend, 0)?;
    let negated = rewriter.apply::<spirv::SNegateOp>(&[size])?;
    Ok(rewriter.select(is_positive, size, negated)?)
}

pub(crate) fn quotient_upwards(
    adaptor: Adaptor<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    rounded_quotient::<spirv::SGreaterThanEqualOp>(adaptor, 1, rewriter)
}

pub(crate) fn quotient_downwards(
    adaptor: Adaptor<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    rounded_quotient::<spirv::SLessThanOp>(adaptor, -1, rewriter)
}

/// The signed quotient, moved by `step` if it is inexact and its sign passes the test `HasSign`.
fn rounded_quotient<HasSign: TypedOp>(
    adaptor: Adaptor<'_>,
    step: i64,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let [dividend, divisor] = adaptor.extended_pair(Signed, rewriter)?;
    let quotient = rewriter.apply::<spirv::SDivOp>(&[dividend, divisor])?;
    let is_inexact = is_inexact(dividend, divisor, quotient, rewriter)?;
    let signs = rewriter.apply::<spirv::BitwiseXorOp>(&[dividend, divisor])?;
    let has_sign = rewriter.test_int::<HasSign>(signs, 0)?;
    let moves = rewriter.apply::<spirv::LogicalAndOp>(&[is_inexact, has_sign])?;
    let moved = rewriter.apply_int::<spirv::IAddOp>(quotient, step)?;
    Ok(rewriter.select(moves, moved, quotient)?)
}

pub(crate) fn unsigned_quotient_upwards(
    adaptor: Adaptor<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let [dividend, divisor] = adaptor.extended_pair(Unsigned, rewriter)?;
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
    adaptor: Adaptor<'_>,
    predicate: CmpIPredicate,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let on_bools = is_bool(adaptor.operands[0].ty(rewriter), rewriter);
    let (comparison, sign): (&OpInfo, Sign) = match predicate {
        CmpIPredicate::Eq if on_bools => {
            return adaptor.as_op(spirv::LogicalEqualOp::INFO, rewriter);
        }
        CmpIPredicate::Ne if on_bools => {
            return adaptor.as_op(spirv::LogicalNotEqualOp::INFO, rewriter);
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
    let mut operands = adaptor.extended_pair(sign, rewriter)?;
    if on_bools {
        let ty = with_scalar(adaptor.ty, Type::I32, rewriter);
        for operand in &mut operands {
            *operand = sign.to_number(rewriter, *operand, ty)?;
        }
    }
    Ok(rewriter.test(comparison, &operands)?)
}

/// Both members of the struct that a `T` gives.
fn two_words<T: TypedOp>(adaptor: Adaptor<'_>, builder: &mut Builder<'_>) -> Result<[Value; 2]> {
    let pair_type = StructType::of_types(builder, &[adaptor.ty; 2]).into();
    let pair = builder.op(T::INFO, pair_type, adaptor.operands)?;
    let mut word = |index: i32| spirv::CompositeExtractOp::build(pair, &[index]).value(builder);
    Ok([word(0)?, word(1)?])
}

/// What a `T` gives for emulated integers, and its bits above their width. The word has room for both.
fn two_halves<T: TypedOp>(
    adaptor: Adaptor<'_>,
    sign: Sign,
    builder: &mut Builder<'_>,
) -> Result<[Value; 2]> {
    let width = scalar_width(adaptor.op.result(builder, 0).ty(builder), builder);
    let operands = adaptor.extended_pair(sign, builder)?;
    let whole = builder.apply::<T>(&operands)?;
    Ok([whole, builder.apply_int::<spirv::ShiftRightLogicalOp>(whole, width.into())?])
}

fn sum_with_carry(op: Op, operands: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let adaptor = Adaptor { op, operands, ty: numeric_result(op, operands, rewriter)? };
    let results = if is_bool(adaptor.ty, rewriter) {
        let sum = rewriter.apply::<spirv::LogicalNotEqualOp>(operands)?;
        [sum, rewriter.apply::<spirv::LogicalAndOp>(operands)?]
    } else {
        let [sum, carry] = match adaptor.is_emulated(rewriter) {
            true => two_halves::<spirv::IAddOp>(adaptor, Unsigned, rewriter)?,
            false => two_words::<spirv::IAddCarryOp>(adaptor, rewriter)?,
        };
        [sum, rewriter.test_int::<spirv::IEqualOp>(carry, 1)?]
    };
    rewriter.replace_op(op, &results);
    Ok(())
}

fn wide_product<T: TypedOp>(
    op: Op,
    operands: &[Value],
    sign: Sign,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite {
    let adaptor = Adaptor { op, operands, ty: numeric_result(op, operands, rewriter)? };
    let halves = if is_bool(adaptor.ty, rewriter) {
        [rewriter.apply::<spirv::LogicalAndOp>(operands)?, rewriter.int(adaptor.ty, 0)?]
    } else if adaptor.is_emulated(rewriter) {
        two_halves::<spirv::IMulOp>(adaptor, sign, rewriter)?
    } else {
        two_words::<T>(adaptor, rewriter)?
    };
    rewriter.replace_op(op, &halves);
    Ok(())
}
