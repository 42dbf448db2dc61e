//! Lowers the functions of integers. Vulkan counts bits in words of 32, and in no other width.

use ods_defs::math;
use ods_defs::shared::with_scalar;
use ods_defs::spirv::{self, Arithmetic};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Rewrite, require};

use crate::to_spirv::adaptor::{Adaptor, add_value, extended, is_bool, scalar_width, uses_opencl};
use crate::to_spirv::arith::integer::add_left_on_bools;
use crate::to_spirv::emulation::Sign;
use crate::to_spirv::{Lowering, Rewriter};

pub(super) fn add_patterns(lowering: &mut Lowering<'_>) {
    add_left_on_bools::<math::AbsIOp>(lowering, |adaptor, rewriter| {
        let value = adaptor.extended_operand(0, Sign::Signed, rewriter)?;
        let magnitude = extended::<spirv::GLSAbsOp, spirv::CLSAbsOp>(rewriter);
        Ok(rewriter.op(magnitude, adaptor.ty, &[value])?)
    });
    add_left_on_bools::<math::CtPopOp>(lowering, count_ones);
    add_value::<math::CountLeadingZerosOp>(lowering, leading_zeros);
    add_value::<math::CountTrailingZerosOp>(lowering, |adaptor, rewriter| {
        if is_bool(adaptor.ty, rewriter) {
            return adaptor.as_op(spirv::LogicalNotOp::INFO, rewriter);
        }
        let lowered = rewriter.apply_int::<spirv::ISubOp>(adaptor.operands[0], 1)?;
        let inverted = rewriter.apply::<spirv::NotOp>(adaptor.operands)?;
        let below = rewriter.apply::<spirv::BitwiseAndOp>(&[lowered, inverted])?;
        count_ones(Adaptor { operands: &[below], ..adaptor }, rewriter)
    });
}

/// The low 32 bits of the operand, and the high ones if it has more.
fn words(adaptor: Adaptor<'_>, builder: &mut Builder<'_>) -> Result<(Value, Option<Value>)> {
    let bits = adaptor.extended_operand(0, Sign::Unsigned, builder)?;
    let ty = with_scalar(adaptor.ty, Type::I32, builder);
    let low = builder.convert::<spirv::UConvertOp>(bits, ty)?;
    if scalar_width(adaptor.ty, builder) <= 32 {
        return Ok((low, None));
    }
    let high = builder.apply_int::<spirv::ShiftRightLogicalOp>(bits, 32)?;
    Ok((low, Some(builder.convert::<spirv::UConvertOp>(high, ty)?)))
}

fn count_ones(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    if uses_opencl(rewriter) {
        let bits = adaptor.extended_operand(0, Sign::Unsigned, rewriter)?;
        return Ok(rewriter.apply::<spirv::BitCountOp>(&[bits])?);
    }
    let (low, high) = words(adaptor, rewriter)?;
    let mut count = rewriter.apply::<spirv::BitCountOp>(&[low])?;
    if let Some(high) = high {
        let more = rewriter.apply::<spirv::BitCountOp>(&[high])?;
        count = rewriter.apply::<spirv::IAddOp>(&[count, more])?;
    }
    Ok(rewriter.convert::<spirv::UConvertOp>(count, adaptor.ty)?)
}

/// `FindUMsb` gives -1 for zero.
fn leading_zeros(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    if is_bool(adaptor.ty, rewriter) {
        return adaptor.as_op(spirv::LogicalNotOp::INFO, rewriter);
    }
    require(!uses_opencl(rewriter))?;
    let (low, high) = words(adaptor, rewriter)?;
    let mut highest = rewriter.apply::<spirv::GLFindUMsbOp>(&[low])?;
    if let Some(high) = high {
        let in_high = rewriter.apply::<spirv::GLFindUMsbOp>(&[high])?;
        let in_both = rewriter.apply_int::<spirv::IAddOp>(in_high, 32)?;
        let is_empty = rewriter.test_int::<spirv::IEqualOp>(high, 0)?;
        highest = rewriter.select(is_empty, highest, in_both)?;
    }
    let width = match scalar_width(adaptor.op.result(rewriter, 0).ty(rewriter), rewriter) {
        0 => scalar_width(adaptor.ty, rewriter),
        width => width,
    };
    let ty = highest.ty(rewriter);
    let top = rewriter.int(ty, i64::from(width) - 1)?;
    let count = rewriter.apply::<spirv::ISubOp>(&[top, highest])?;
    Ok(rewriter.convert::<spirv::UConvertOp>(count, adaptor.ty)?)
}
