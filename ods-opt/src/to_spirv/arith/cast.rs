//! Lowers the casts of `arith`. A cast between types that are held alike needs no op.

use ods_defs::arith::{self, RoundingMode};
use ods_defs::shared::with_scalar;
use ods_defs::spirv::{self, Arithmetic, FPRoundingMode, FPRoundingModeAttr};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, Rewrite, require};

use crate::to_spirv::adaptor::{Adaptor, add_value, is_bool};
use crate::to_spirv::emulation::Sign::{self, Signed, Unsigned};
use crate::to_spirv::{Lowering, Rewriter};

pub(super) fn add_patterns(lowering: &mut Lowering<'_>) {
    add_integer_cast::<arith::ExtSIOp>(lowering, Signed);
    add_integer_cast::<arith::ExtUIOp>(lowering, Unsigned);
    add_integer_cast::<arith::IndexCastOp>(lowering, Signed);
    add_integer_cast::<arith::IndexCastUIOp>(lowering, Unsigned);
    add_integer_cast::<arith::SIToFPOp>(lowering, Signed);
    add_integer_cast::<arith::UIToFPOp>(lowering, Unsigned);
    add_value::<arith::TruncIOp>(lowering, truncate);
    add_value::<arith::FPToSIOp>(lowering, to_integer::<spirv::ConvertFToSOp>);
    add_value::<arith::FPToUIOp>(lowering, to_integer::<spirv::ConvertFToUOp>);
    add_value::<arith::ExtFOp>(lowering, |adaptor, rewriter| resize_float(adaptor, None, rewriter));
    add_value::<arith::TruncFOp>(lowering, |adaptor, rewriter| {
        resize_float(adaptor, arith::TruncFOp::wrap(adaptor.op).roundingmode(rewriter), rewriter)
    });
    add_value::<arith::BitcastOp>(lowering, |adaptor, rewriter| {
        // An emulated float is held as a wider float, so its bits are not at hand.
        let is_same_integer = adaptor.operands[0].ty(rewriter) == adaptor.ty
            && !adaptor.ty.element_or_self(rewriter).is_float(rewriter);
        require(adaptor.keeps_widths(rewriter) || is_same_integer)?;
        Ok(rewriter.convert::<spirv::BitcastOp>(adaptor.operands[0], adaptor.ty)?)
    });
}

/// Lowers each `T`, which turns an integer that is read with `sign` into another number.
pub(crate) fn add_integer_cast<T: TypedOp>(lowering: &mut Lowering<'_>, sign: Sign) {
    add_value::<T>(lowering, move |adaptor, rewriter| {
        if is_bool(adaptor.ty, rewriter) {
            return truncate(adaptor, rewriter);
        }
        require(holds_its_kind(adaptor.op.result(rewriter, 0), adaptor.ty, rewriter))?;
        let value = adaptor.extended_operand(0, sign, rewriter)?;
        Ok(sign.to_number(rewriter, value, adaptor.ty)?)
    });
}

/// Whether `original` is not a float whose bits are held in an integer.
fn holds_its_kind(original: Value, held: Type, ir: &Ir) -> bool {
    original.ty(ir).element_or_self(ir).is_float(ir) == held.element_or_self(ir).is_float(ir)
}

fn to_integer<T: TypedOp>(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    if !is_bool(adaptor.ty, rewriter) {
        return adaptor.as_op(T::INFO, rewriter);
    }
    let words = with_scalar(adaptor.ty, Type::I32, rewriter);
    let number = rewriter.op(T::INFO, words, adaptor.operands)?;
    Ok(rewriter.test_int::<spirv::INotEqualOp>(number, 0)?)
}

fn truncate(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let value = adaptor.operands[0];
    if !is_bool(adaptor.ty, rewriter) {
        return Ok(rewriter.convert::<spirv::SConvertOp>(value, adaptor.ty)?);
    }
    let ty = value.ty(rewriter);
    let one = rewriter.int(ty, 1)?;
    let low_bit = rewriter.apply::<spirv::BitwiseAndOp>(&[value, one])?;
    let is_set = rewriter.test(spirv::IEqualOp::INFO, &[low_bit, one])?;
    // The select changes nothing, but users' tests expect it from MLIR.
    Ok(Unsigned.to_number(rewriter, is_set, adaptor.ty)?)
}

fn resize_float(
    adaptor: Adaptor<'_>,
    rounding: Option<RoundingMode>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let source = adaptor.operands[0];
    let is_float = |ty: Type| ty.element_or_self(rewriter).is_float(rewriter);
    require(is_float(adaptor.ty) && is_float(source.ty(rewriter)))?;
    let value = rewriter.convert::<spirv::FConvertOp>(source, adaptor.ty)?;
    let Some(rounding) = rounding else {
        return Ok(value);
    };
    let mode = match rounding {
        RoundingMode::ToNearestEven => FPRoundingMode::RTE,
        RoundingMode::Downward => FPRoundingMode::RTN,
        RoundingMode::Upward => FPRoundingMode::RTP,
        RoundingMode::TowardZero => FPRoundingMode::RTZ,
        RoundingMode::ToNearestAway => return Err(NoMatch),
    };
    require(!adaptor.is_emulated(rewriter))?;
    let (conversion, mode) =
        (value.defining_op(rewriter).ok_or(NoMatch)?, FPRoundingModeAttr::new(rewriter, mode));
    rewriter.set_attr(conversion, "fp_rounding_mode", Attr::from(mode));
    Ok(value)
}
