//! Lowers the casts of `arith`. A cast between types that are held alike needs no op.

use ods_defs::arith::{self, RoundingMode};
use ods_defs::spirv::{self, FPRoundingMode, FPRoundingModeAttr};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, Rewrite, require};

use crate::to_spirv::emit::{Emit, Site, add_direct, add_value, is_bool};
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
    add_direct::<arith::FPToSIOp, spirv::ConvertFToSOp>(lowering);
    add_direct::<arith::FPToUIOp, spirv::ConvertFToUOp>(lowering);
    add_value::<arith::ExtFOp>(lowering, |site, rewriter| resize_float(site, None, rewriter));
    add_value::<arith::TruncFOp>(lowering, |site, rewriter| {
        resize_float(site, arith::TruncFOp::wrap(site.op).roundingmode(rewriter), rewriter)
    });
    add_value::<arith::BitcastOp>(lowering, |site, rewriter| {
        // An emulated float is held as a wider float, so its bits are not at hand.
        let is_same_integer = site.operands[0].ty(rewriter) == site.ty
            && !site.ty.element_or_self(rewriter).is_float(rewriter);
        require(site.keeps_widths(rewriter) || is_same_integer)?;
        Ok(rewriter.convert::<spirv::BitcastOp>(site.operands[0], site.ty)?)
    });
}

/// Lowers each `T`, which turns an integer that is read with `sign` into another number.
pub(crate) fn add_integer_cast<T: TypedOp>(lowering: &mut Lowering<'_>, sign: Sign) {
    add_value::<T>(lowering, move |site, rewriter| {
        if is_bool(site.ty, rewriter) {
            return truncate(site, rewriter);
        }
        require(holds_its_kind(site.op.result(rewriter, 0), site.ty, rewriter))?;
        let value = site.extended_operand(0, sign, rewriter)?;
        Ok(sign.to_number(rewriter, value, site.ty)?)
    });
}

/// Whether `original` is not a float whose bits are held in an integer.
fn holds_its_kind(original: Value, held: Type, ir: &Ir) -> bool {
    original.ty(ir).element_or_self(ir).is_float(ir) == held.element_or_self(ir).is_float(ir)
}

fn truncate(site: Site<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let value = site.operands[0];
    if !is_bool(site.ty, rewriter) {
        return Ok(rewriter.convert::<spirv::SConvertOp>(value, site.ty)?);
    }
    let ty = rewriter.type_of(value);
    let one = rewriter.int(ty, 1)?;
    let low_bit = rewriter.apply::<spirv::BitwiseAndOp>(&[value, one])?;
    let is_set = rewriter.test(spirv::IEqualOp::INFO, &[low_bit, one])?;
    // The select changes nothing, but users' tests expect it from MLIR.
    Ok(Unsigned.to_number(rewriter, is_set, site.ty)?)
}

fn resize_float(
    site: Site<'_>,
    rounding: Option<RoundingMode>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let source = site.operands[0];
    let is_float = |ty: Type| ty.element_or_self(rewriter).is_float(rewriter);
    require(is_float(site.ty) && is_float(source.ty(rewriter)))?;
    let value = rewriter.convert::<spirv::FConvertOp>(source, site.ty)?;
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
    require(!site.is_emulated(rewriter))?;
    let (conversion, mode) =
        (value.defining_op(rewriter).ok_or(NoMatch)?, FPRoundingModeAttr::new(rewriter, mode));
    rewriter.set_attr(conversion, "fp_rounding_mode", Attr::from(mode));
    Ok(value)
}
