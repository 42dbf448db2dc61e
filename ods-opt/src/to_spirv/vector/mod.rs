//! Lowers the `vector` dialect. A vector of one element becomes a number.

mod access;
mod lanes;
mod reduction;

use ods_defs::spirv::Arithmetic;
use ods_defs::{spirv, ub, vector};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::require;

use super::Lowering;
use super::adaptor::{add_extended, add_value};

/// Adds the patterns for `vector`, and for `ub.poison`, which vectors are often built from.
pub fn add_patterns(lowering: &mut Lowering<'_>) {
    lowering.add(access::load).add(access::store);
    lanes::add_patterns(lowering);
    add_value::<vector::ReductionOp>(lowering, reduction::lower);
    add_extended::<vector::FMAOp, spirv::GLFmaOp, spirv::CLFmaOp>(lowering);
    add_value::<vector::ShapeCastOp>(lowering, |adaptor, rewriter| {
        require(adaptor.operands[0].ty(rewriter) == adaptor.ty)?;
        Ok(adaptor.operands[0])
    });
    add_value::<vector::BitCastOp>(lowering, |adaptor, rewriter| {
        require(adaptor.keeps_widths(rewriter))?;
        Ok(rewriter.convert::<spirv::BitcastOp>(adaptor.operands[0], adaptor.ty)?)
    });
    lowering.add(|op: ub::PoisonOp, _, rewriter| {
        let ty = rewriter.convert_result_types(op)?[0];
        let undefined = spirv::UndefOp::build(ty).value(rewriter)?;
        rewriter.replace_op(op, &[undefined]);
        Ok(())
    });
}
