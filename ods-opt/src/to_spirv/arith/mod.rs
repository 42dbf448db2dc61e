//! Lowers the `arith` dialect.

pub(super) mod cast;
mod constant;
pub(super) mod float;
pub(super) mod integer;

use ods_defs::shared::with_scalar;
use ods_defs::spirv::Arithmetic;
use ods_defs::{arith, spirv};
use ods_runtime::prelude::*;

use super::Lowering;
use super::adaptor::add_value;

/// Adds the patterns for `arith`.
pub fn add_patterns(lowering: &mut Lowering<'_>) {
    lowering.add(constant::lower);
    cast::add_patterns(lowering);
    float::add_patterns(lowering);
    integer::add_patterns(lowering);
    add_value::<arith::SelectOp>(lowering, |adaptor, rewriter| {
        let &[mut condition, if_true, if_false] = adaptor.operands else {
            unreachable!("a select has three operands")
        };
        // Before SPIR-V 1.4, each component needs its own condition.
        let lanes = adaptor.ty.element_count(rewriter).unwrap_or(1) as usize;
        if lanes > 1
            && condition.ty(rewriter) == Type::I1
            && rewriter.converter().target().version() < spirv::Version::V1_4
        {
            let ty = with_scalar(adaptor.ty, Type::I1, rewriter);
            condition =
                spirv::CompositeConstructOp::build(ty, &vec![condition; lanes]).value(rewriter)?;
        }
        Ok(rewriter.select(condition, if_true, if_false)?)
    });
}
