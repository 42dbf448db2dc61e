//! Lowers the `index` dialect.

use ods_defs::arith::CmpIPredicate;
use ods_defs::spirv::Arithmetic;
use ods_defs::{index, spirv};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, require};

use super::Lowering;
use super::adaptor::{add_direct, add_value, scalar_width};
use super::arith::cast::add_integer_cast;
use super::arith::integer::{
    compare, extremum, quotient_downwards, quotient_upwards, signed_remainder,
    unsigned_quotient_upwards,
};
use super::emulation::Sign;

/// Adds the patterns for `index`.
pub fn add_patterns(lowering: &mut Lowering<'_>) {
    add_direct::<index::AddOp, spirv::IAddOp>(lowering);
    add_direct::<index::SubOp, spirv::ISubOp>(lowering);
    add_direct::<index::MulOp, spirv::IMulOp>(lowering);
    add_direct::<index::DivSOp, spirv::SDivOp>(lowering);
    add_direct::<index::DivUOp, spirv::UDivOp>(lowering);
    add_direct::<index::RemUOp, spirv::UModOp>(lowering);
    add_direct::<index::AndOp, spirv::BitwiseAndOp>(lowering);
    add_direct::<index::OrOp, spirv::BitwiseOrOp>(lowering);
    add_direct::<index::XOrOp, spirv::BitwiseXorOp>(lowering);
    add_direct::<index::ShlOp, spirv::ShiftLeftLogicalOp>(lowering);
    add_direct::<index::ShrSOp, spirv::ShiftRightArithmeticOp>(lowering);
    add_direct::<index::ShrUOp, spirv::ShiftRightLogicalOp>(lowering);
    add_value::<index::RemSOp>(lowering, signed_remainder);
    add_value::<index::CeilDivSOp>(lowering, quotient_upwards);
    add_value::<index::FloorDivSOp>(lowering, quotient_downwards);
    add_value::<index::CeilDivUOp>(lowering, unsigned_quotient_upwards);
    add_value::<index::MaxSOp>(lowering, extremum::<spirv::GLSMaxOp, spirv::CLSMaxOp>);
    add_value::<index::MaxUOp>(lowering, extremum::<spirv::GLUMaxOp, spirv::CLUMaxOp>);
    add_value::<index::MinSOp>(lowering, extremum::<spirv::GLSMinOp, spirv::CLSMinOp>);
    add_value::<index::MinUOp>(lowering, extremum::<spirv::GLUMinOp, spirv::CLUMinOp>);
    add_integer_cast::<index::CastSOp>(lowering, Sign::Signed);
    add_integer_cast::<index::CastUOp>(lowering, Sign::Unsigned);
    add_value::<index::CmpOp>(lowering, |adaptor, rewriter| {
        // Both dialects number their predicates alike.
        let number = index::CmpOp::wrap(adaptor.op).pred(rewriter).value();
        compare(adaptor, CmpIPredicate::from_value(number.into()).ok_or(NoMatch)?, rewriter)
    });
    add_value::<index::ConstantOp>(lowering, |adaptor, rewriter| {
        let number = index::ConstantOp::wrap(adaptor.op).value(rewriter);
        require(adaptor.ty == Type::I64 || i32::try_from(number).is_ok())?;
        Ok(rewriter.int(adaptor.ty, number)?)
    });
    add_value::<index::BoolConstantOp>(lowering, |adaptor, rewriter| {
        let truth = index::BoolConstantOp::wrap(adaptor.op).value(rewriter);
        Ok(rewriter.int(adaptor.ty, truth.into())?)
    });
    add_value::<index::SizeOfOp>(lowering, |adaptor, rewriter| {
        let width = scalar_width(adaptor.ty, rewriter);
        Ok(rewriter.int(adaptor.ty, width.into())?)
    });
}
