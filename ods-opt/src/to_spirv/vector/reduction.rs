//! Lowers `vector.reduction`, to a dot product or to one op for each element.

use ods_defs::spirv::Arithmetic;
use ods_defs::vector::{CombiningKind, MaskOp, ReductionOp};
use ods_defs::{arith, spirv};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, Rewrite, require};

use super::lanes::{lane_count, split};
use crate::to_spirv::Rewriter;
use crate::to_spirv::adaptor::Adaptor;
use crate::to_spirv::arith::float::{dropping_nan, keeping_nan};
use crate::to_spirv::arith::integer::{extremum, wrapping};
use crate::to_spirv::float_controls::keeps_order;

pub(super) fn lower(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let op = ReductionOp::wrap(adaptor.op);
    let is_masked = op.parent_op(rewriter).is_some_and(|parent| parent.is::<MaskOp>(rewriter));
    require(!is_masked)?;
    let (kind, vector) = (op.kind(rewriter), adaptor.operands[0]);
    let is_float_sum = kind == CombiningKind::Add && adaptor.ty.is_float(rewriter);
    let terms: Values = if adaptor.ty.is_float(rewriter) && keeps_order(*op, rewriter) {
        adaptor.operands[1..].iter().copied().chain(split(vector, rewriter)?).collect()
    } else if is_float_sum && lane_count(vector.ty(rewriter), rewriter) > 1 {
        let sum = dot_product(op, adaptor, rewriter)?;
        adaptor.operands[1..].iter().copied().chain([sum]).collect()
    } else {
        split(vector, rewriter)?.into_iter().chain(adaptor.operands[1..].iter().copied()).collect()
    };
    let (&first, rest) = terms.split_first().ok_or(NoMatch)?;
    rest.iter().try_fold(first, |total, &term| {
        combine(kind, Adaptor { operands: &[total, term], ..adaptor }, rewriter)
    })
}

/// The sum of a vector of floats, which takes over the product that gave the vector.
fn dot_product(
    op: ReductionOp,
    adaptor: Adaptor<'_>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let vector = adaptor.operands[0];
    let factors = match op.vector(rewriter).defined_by::<arith::MulFOp>(rewriter) {
        Some(product) => {
            let (lhs, rhs) = (product.lhs(rewriter), product.rhs(rewriter));
            [rewriter.converted(lhs)?, rewriter.converted(rhs)?]
        }
        None => {
            let ty = vector.ty(rewriter);
            [vector, rewriter.float(ty, 1.0)?]
        }
    };
    Ok(rewriter.op(spirv::DotOp::INFO, adaptor.ty, &factors)?)
}

fn combine(kind: CombiningKind, pair: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    match kind {
        CombiningKind::Add if pair.ty.is_float(rewriter) => {
            pair.as_op(spirv::FAddOp::INFO, rewriter)
        }
        CombiningKind::Mul if pair.ty.is_float(rewriter) => {
            pair.as_op(spirv::FMulOp::INFO, rewriter)
        }
        CombiningKind::Add => wrapping::<spirv::IAddOp, spirv::LogicalNotEqualOp>(pair, rewriter),
        CombiningKind::Mul => wrapping::<spirv::IMulOp, spirv::LogicalAndOp>(pair, rewriter),
        CombiningKind::And => wrapping::<spirv::BitwiseAndOp, spirv::LogicalAndOp>(pair, rewriter),
        CombiningKind::Or => wrapping::<spirv::BitwiseOrOp, spirv::LogicalOrOp>(pair, rewriter),
        CombiningKind::Xor => {
            wrapping::<spirv::BitwiseXorOp, spirv::LogicalNotEqualOp>(pair, rewriter)
        }
        CombiningKind::Minsi => extremum::<spirv::GLSMinOp, spirv::CLSMinOp>(pair, rewriter),
        CombiningKind::Minui => extremum::<spirv::GLUMinOp, spirv::CLUMinOp>(pair, rewriter),
        CombiningKind::Maxsi => extremum::<spirv::GLSMaxOp, spirv::CLSMaxOp>(pair, rewriter),
        CombiningKind::Maxui => extremum::<spirv::GLUMaxOp, spirv::CLUMaxOp>(pair, rewriter),
        CombiningKind::Minimumf => keeping_nan::<spirv::GLFMinOp, spirv::CLFMinOp>(pair, rewriter),
        CombiningKind::Maximumf => keeping_nan::<spirv::GLFMaxOp, spirv::CLFMaxOp>(pair, rewriter),
        CombiningKind::Minnumf => dropping_nan::<spirv::GLFMinOp, spirv::CLFMinOp>(pair, rewriter),
        CombiningKind::Maxnumf => dropping_nan::<spirv::GLFMaxOp, spirv::CLFMaxOp>(pair, rewriter),
    }
}
