//! Expands the `affine` dialect.

use ods_defs::arith::{self, CmpIPredicate};
use ods_defs::{affine, memref, vector};
use ods_runtime::affine::{AffineExpr, AffineExprKind, AffineMap, BinaryOp};
use ods_runtime::interfaces::Mixed;
use ods_runtime::{DenseIntElementsAttr, prelude::*};

use super::Expansion;
use crate::kernel::code::{Code, choose, nest, splice_region};

pub(super) fn expand(op: Op, builder: &mut Builder<'_>) -> Expansion {
    let operands = Values::from(op.operands(builder));
    Ok(Some(if let Some(op) = op.cast::<affine::ApplyOp>(builder) {
        apply(op.map(builder), &operands, builder)?
    } else if let Some(op) = op.cast::<affine::MinOp>(builder) {
        smallvec![least(op.map(builder), &operands, builder)?]
    } else if let Some(op) = op.cast::<affine::MaxOp>(builder) {
        smallvec![greatest(op.map(builder), &operands, builder)?]
    } else if let Some(op) = op.cast::<affine::LoadOp>(builder) {
        let indices = apply(op.map(builder), &operands[1..], builder)?;
        smallvec![memref::LoadOp::build(operands[0], &indices).value(builder)?]
    } else if let Some(op) = op.cast::<affine::VectorLoadOp>(builder) {
        let (indices, ty) =
            (apply(op.map(builder), &operands[1..], builder)?, op.result(builder).ty(builder));
        smallvec![vector::LoadOp::build(ty, operands[0], &indices).value(builder)?]
    } else if let Some(op) = op.cast::<affine::StoreOp>(builder) {
        let indices = apply(op.map(builder), &operands[2..], builder)?;
        memref::StoreOp::build(operands[0], operands[1], &indices).insert(builder)?;
        Values::new()
    } else if let Some(op) = op.cast::<affine::VectorStoreOp>(builder) {
        let indices = apply(op.map(builder), &operands[2..], builder)?;
        vector::StoreOp::build(operands[0], operands[1], &indices).insert(builder)?;
        Values::new()
    } else if let Some(op) = op.cast(builder) {
        counting_loop(op, builder)?
    } else if let Some(op) = op.cast(builder) {
        parallel_loops(op, &operands, builder)?
    } else if let Some(op) = op.cast(builder) {
        conditional(op, &operands, builder)?
    } else if let Some(op) = op.cast(builder) {
        linearize(op, builder)?
    } else if let Some(op) = op.cast(builder) {
        delinearize(op, builder)?
    } else if op.is::<affine::PrefetchOp>(builder) {
        Values::new()
    } else {
        return Ok(None);
    }))
}

/// The results of `map`, whose dimensions and symbols are `inputs`.
pub(super) fn apply(map: AffineMap, inputs: &[Value], builder: &mut Builder<'_>) -> Result<Values> {
    let (results, dim_count) = (map.results(builder).to_vec(), map.dim_count(builder));
    results
        .into_iter()
        .map(|result| evaluate(result, inputs.split_at(dim_count), builder))
        .collect()
}

fn evaluate(
    expr: AffineExpr,
    inputs @ (dims, symbols): (&[Value], &[Value]),
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let (operator, lhs, rhs) = match expr.kind(builder) {
        AffineExprKind::Constant(number) => return builder.index(number),
        AffineExprKind::Dim(position) => return Ok(dims[position]),
        AffineExprKind::Symbol(position) => return Ok(symbols[position]),
        AffineExprKind::Binary(operator, lhs, rhs) => (operator, lhs, rhs),
    };
    let operands = [evaluate(lhs, inputs, builder)?, evaluate(rhs, inputs, builder)?];
    match operator {
        BinaryOp::Add => builder.apply::<arith::AddIOp>(&operands),
        BinaryOp::Mul => builder.apply::<arith::MulIOp>(&operands),
        BinaryOp::FloorDiv => builder.apply::<arith::FloorDivSIOp>(&operands),
        BinaryOp::CeilDiv => builder.apply::<arith::CeilDivSIOp>(&operands),
        BinaryOp::Mod => Ok(divide(operands[0], operands[1], builder)?.1),
    }
}

/// The quotient rounded downwards, and what that leaves over.
fn divide(dividend: Value, divisor: Value, builder: &mut Builder<'_>) -> Result<(Value, Value)> {
    let quotient = builder.apply::<arith::FloorDivSIOp>(&[dividend, divisor])?;
    let multiple = builder.apply::<arith::MulIOp>(&[quotient, divisor])?;
    Ok((quotient, builder.apply::<arith::SubIOp>(&[dividend, multiple])?))
}

fn extremum<T: TypedOp>(values: &[Value], builder: &mut Builder<'_>) -> Result<Value> {
    let Some((&first, rest)) = values.split_first() else {
        bail!("has a map without results");
    };
    rest.iter().try_fold(first, |best, &value| builder.apply::<T>(&[best, value]))
}

fn least(map: AffineMap, inputs: &[Value], builder: &mut Builder<'_>) -> Result<Value> {
    extremum::<arith::MinSIOp>(&apply(map, inputs, builder)?, builder)
}

fn greatest(map: AffineMap, inputs: &[Value], builder: &mut Builder<'_>) -> Result<Value> {
    extremum::<arith::MaxSIOp>(&apply(map, inputs, builder)?, builder)
}

fn counting_loop(op: affine::ForOp, builder: &mut Builder<'_>) -> Result<Values> {
    let [lower, upper, initial] =
        [op.lower_bound_operands(builder), op.upper_bound_operands(builder), op.inits(builder)]
            .map(Values::from);
    let range = [
        greatest(op.lower_bound_map(builder), &lower, builder)?,
        least(op.upper_bound_map(builder), &upper, builder)?,
        builder.index(op.step(builder))?,
    ];
    nest(&[range], &initial, builder, |counters, carried, inside| {
        splice_region(op.region(inside), &[counters, carried].concat(), inside)
    })
}

fn parallel_loops(
    op: affine::ParallelOp,
    operands: &[Value],
    builder: &mut Builder<'_>,
) -> Result<Values> {
    fn bounds<T: TypedOp>(
        map: AffineMap,
        groups: DenseIntElementsAttr,
        inputs: &[Value],
        builder: &mut Builder<'_>,
    ) -> Result<Values> {
        let lengths: Vec<i64> = groups.values(builder).collect();
        let mut all = apply(map, inputs, builder)?.into_iter();
        let bound = |length| {
            extremum::<T>(&all.by_ref().take(length as usize).collect::<Values>(), builder)
        };
        lengths.into_iter().map(bound).collect()
    }
    ensure!(
        op.results(builder).is_empty(),
        "cannot reduce in a kernel: use 'affine.for' or 'scf.parallel'"
    );
    let (of_lower, of_upper) = operands.split_at(op.lower_bounds_map(builder).input_count(builder));
    let lower = bounds::<arith::MaxSIOp>(
        op.lower_bounds_map(builder),
        op.lower_bounds_groups(builder),
        of_lower,
        builder,
    )?;
    let upper = bounds::<arith::MinSIOp>(
        op.upper_bounds_map(builder),
        op.upper_bounds_groups(builder),
        of_upper,
        builder,
    )?;
    let steps = op.steps(builder).to_vec();
    let ranges = (0..steps.len())
        .map(|index| Ok([lower[index], upper[index], builder.index(steps[index])?]));
    nest(&ranges.collect::<Result<Vec<_>>>()?, &[], builder, |counters, _, inside| {
        splice_region(op.region(inside), counters, inside)
    })
}

fn conditional(op: affine::IfOp, operands: &[Value], builder: &mut Builder<'_>) -> Result<Values> {
    let set = op.condition(builder).value(builder);
    let mut holds = builder.int(Type::I1, 1)?;
    for constraint in set.constraints(builder).to_vec() {
        let value = evaluate(constraint.expr, operands.split_at(set.dim_count(builder)), builder)?;
        let predicate = if constraint.is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge };
        let is_met = builder.compare_int(predicate, value, 0)?;
        holds = builder.apply::<arith::AndIOp>(&[is_met, holds])?;
    }
    let types: Types = op.result_types(builder).collect();
    choose(holds, &types, builder, |holds, inside| match op.regions(inside)[usize::from(!holds)] {
        region if region.is_empty(inside) => Ok(Values::new()),
        region => splice_region(region, &[], inside),
    })
}

/// The last `count` sizes of a basis. One more, for the outermost dimension, is only a promise.
fn inner_sizes(basis: Vec<Mixed>, count: usize, builder: &mut Builder<'_>) -> Result<Values> {
    builder.all_mixed(&basis[basis.len().saturating_sub(count)..])
}

fn linearize(op: affine::LinearizeIndexOp, builder: &mut Builder<'_>) -> Result<Values> {
    let indices = Values::from(op.multi_index(builder));
    let Some((&first, inner)) = indices.split_first() else {
        return Ok(smallvec![builder.index(0)?]);
    };
    let basis = Mixed::join(op.static_basis(builder), op.dynamic_basis(builder));
    let mut pairs = inner.iter().zip(inner_sizes(basis, inner.len(), builder)?);
    Ok(smallvec![
        pairs.try_fold(first, |outer, (&index, size)| builder.advance(index, outer, size))?
    ])
}

fn delinearize(op: affine::DelinearizeIndexOp, builder: &mut Builder<'_>) -> Result<Values> {
    let Some(inner_count) = op.results(builder).len().checked_sub(1) else {
        return Ok(Values::new());
    };
    let basis = Mixed::join(op.static_basis(builder), op.dynamic_basis(builder));
    let (mut outer, mut indices) = (op.linear_index(builder), Values::new());
    for size in inner_sizes(basis, inner_count, builder)?.into_iter().rev() {
        let (quotient, index) = divide(outer, size, builder)?;
        indices.push(index);
        outer = quotient;
    }
    Ok(indices.into_iter().chain([outer]).rev().collect())
}
