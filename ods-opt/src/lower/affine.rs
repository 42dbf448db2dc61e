//! `--lower-affine`.

use ods_defs::arith::{self, Arithmetic, CmpIPredicate, IntegerOverflowFlags};
use ods_defs::{affine, memref, scf, vector};
use ods_runtime::affine::{AffineExpr, AffineExprKind, AffineMap, BinaryOp};
use ods_runtime::interfaces::Mixed;
use ods_runtime::{DenseIntElementsAttr, prelude::*};

use super::{Expansion, LowerAffine, expand_each, inline_region};

impl Run for LowerAffine {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        expand_each(root, ir, |op: Op, builder| match op.dialect_name(builder) {
            "affine" => expand(op, builder),
            _ => Ok(None),
        })
    }
}

fn expand(op: Op, builder: &mut Builder<'_>) -> Expansion {
    let operands = Values::from(op.operands(builder));
    Ok(Some(if let Some(op) = op.cast::<affine::ApplyOp>(builder) {
        expand_affine_map(builder, op.map(builder), &operands)?
    } else if let Some(op) = op.cast::<affine::MinOp>(builder) {
        smallvec![extremum::<arith::MinSIOp>(op.map(builder), &operands, builder)?]
    } else if let Some(op) = op.cast::<affine::MaxOp>(builder) {
        smallvec![extremum::<arith::MaxSIOp>(op.map(builder), &operands, builder)?]
    } else if let Some(op) = op.cast(builder) {
        counting_loop(op, builder)?
    } else if let Some(op) = op.cast(builder) {
        parallel_loops(op, &operands, builder)?
    } else if let Some(op) = op.cast(builder) {
        conditional(op, &operands, builder)?
    } else if let Some(op) = op.cast(builder) {
        smallvec![linearize(op, builder)?]
    } else if let Some(op) = op.cast(builder) {
        delinearize(op, builder)?
    } else {
        return Ok(access(op, &operands, builder)?.map(|new| new.results(builder).into()));
    }))
}

/// The first of `operands`, which is a memref, with the indices that the map in the attribute
/// `name` gives; and the operands after the map's.
fn place<'a>(
    op: Op,
    name: &str,
    operands: &'a [Value],
    builder: &mut Builder<'_>,
) -> Result<(Values, &'a [Value])> {
    let map = op.attr(builder, name).and_then(|map| map.as_affine_map(builder));
    let map = map.expect("a verified access has its map");
    let (inputs, rest) = operands[1..].split_at(map.input_count(builder));
    let mut place = expand_affine_map(builder, map, inputs)?;
    place.insert(0, operands[0]);
    Ok((place, rest))
}

/// The op that touches memory as `op` does, at computed indices.
fn access(op: Op, operands: &[Value], builder: &mut Builder<'_>) -> Result<Option<Op>> {
    Ok(Some(if op.is::<affine::LoadOp>(builder) {
        let (at, _) = place(op, "map", operands, builder)?;
        *memref::LoadOp::build(at[0], &at[1..]).insert(builder)?
    } else if op.is::<affine::VectorLoadOp>(builder) {
        let ((at, _), ty) =
            (place(op, "map", operands, builder)?, op.result(builder, 0).ty(builder));
        *vector::LoadOp::build(ty, at[0], &at[1..]).insert(builder)?
    } else if op.is::<affine::StoreOp>(builder) {
        let (at, _) = place(op, "map", &operands[1..], builder)?;
        *memref::StoreOp::build(operands[0], at[0], &at[1..]).insert(builder)?
    } else if op.is::<affine::VectorStoreOp>(builder) {
        let (at, _) = place(op, "map", &operands[1..], builder)?;
        *vector::StoreOp::build(operands[0], at[0], &at[1..]).insert(builder)?
    } else if let Some(op) = op.cast::<affine::PrefetchOp>(builder) {
        let (at, _) = place(*op, "map", operands, builder)?;
        let (is_write, locality) = (op.is_write(builder), op.locality_hint(builder));
        *memref::PrefetchOp::build(at[0], &at[1..], is_write, locality, op.is_data_cache(builder))
            .insert(builder)?
    } else if op.is::<affine::DmaStartOp>(builder) {
        let (source, rest) = place(op, "src_map", operands, builder)?;
        let (target, rest) = place(op, "dst_map", rest, builder)?;
        let (tag, counts) = place(op, "tag_map", rest, builder)?;
        let operands = [&source, &target, &counts[..1], &tag, &counts[1..]].concat();
        *memref::DmaStartOp::build(&operands).insert(builder)?
    } else if op.is::<affine::DmaWaitOp>(builder) {
        let (tag, &[count]) = place(op, "tag_map", operands, builder)? else {
            bail!("needs the number of elements to be lowered");
        };
        *memref::DmaWaitOp::build(tag[0], &tag[1..], count).insert(builder)?
    } else {
        return Ok(None);
    }))
}

/// Computes the results of `map` in `arith`. Its dimensions and symbols are `inputs`.
pub fn expand_affine_map(
    builder: &mut Builder<'_>,
    map: AffineMap,
    inputs: &[Value],
) -> Result<Values> {
    let (context, inputs) = (builder.context().clone(), inputs.split_at(map.dim_count(builder)));
    map.results(&context).iter().map(|&result| evaluate(result, inputs, builder)).collect()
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
    let (lhs, rhs) = (evaluate(lhs, inputs, builder)?, evaluate(rhs, inputs, builder)?);
    match operator {
        BinaryOp::Add => builder.apply::<arith::AddIOp>(&[lhs, rhs]),
        BinaryOp::Mul => product(lhs, rhs, IntegerOverflowFlags::NSW, builder),
        BinaryOp::Mod => modulo(lhs, rhs, IntegerOverflowFlags::empty(), builder),
        BinaryOp::FloorDiv => quotient_downwards(lhs, rhs, builder),
        BinaryOp::CeilDiv => quotient_upwards(lhs, rhs, builder),
    }
}

fn sum(
    lhs: Value,
    rhs: Value,
    flags: IntegerOverflowFlags,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let sum = arith::AddIOp::build(lhs, rhs).overflow_flags(flags).value(builder)?;
    Ok(builder.folded(sum))
}

fn product(
    lhs: Value,
    rhs: Value,
    flags: IntegerOverflowFlags,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let product = arith::MulIOp::build(lhs, rhs).overflow_flags(flags).value(builder)?;
    Ok(builder.folded(product))
}

/// The remainder that is not negative. Here and below, the divisor is positive.
fn modulo(
    dividend: Value,
    divisor: Value,
    flags: IntegerOverflowFlags,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let remainder = builder.apply::<arith::RemSIOp>(&[dividend, divisor])?;
    let is_negative = builder.compare_int(CmpIPredicate::Slt, remainder, 0)?;
    let raised = sum(remainder, divisor, flags, builder)?;
    builder.select(is_negative, raised, remainder)
}

/// Below zero, this is `-1 - (-1 - dividend) / divisor`.
fn quotient_downwards(dividend: Value, divisor: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let (minus_one, is_negative) =
        (builder.index(-1)?, builder.compare_int(CmpIPredicate::Slt, dividend, 0)?);
    let mirrored = |value: Value, builder: &mut Builder<'_>| {
        let mirrored = builder.apply::<arith::SubIOp>(&[minus_one, value])?;
        builder.select(is_negative, mirrored, value)
    };
    let magnitude = mirrored(dividend, builder)?;
    mirrored(builder.apply::<arith::DivSIOp>(&[magnitude, divisor])?, builder)
}

/// Above zero, this is `(dividend - 1) / divisor + 1`. Otherwise the division rounds upwards itself.
fn quotient_upwards(dividend: Value, divisor: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let (zero, one) = (builder.index(0)?, builder.index(1)?);
    let is_positive = builder.compare(CmpIPredicate::Sgt, dividend, zero)?;
    let step = builder.select(is_positive, one, zero)?;
    let lowered = builder.apply::<arith::SubIOp>(&[dividend, step])?;
    let quotient = builder.apply::<arith::DivSIOp>(&[lowered, divisor])?;
    builder.apply::<arith::AddIOp>(&[quotient, step])
}

fn reduce<T: TypedOp>(values: &[Value], builder: &mut Builder<'_>) -> Result<Value> {
    let Some((&first, rest)) = values.split_first() else {
        bail!("has a map without results");
    };
    rest.iter().try_fold(first, |best, &value| builder.apply::<T>(&[best, value]))
}

fn extremum<T: TypedOp>(
    map: AffineMap,
    inputs: &[Value],
    builder: &mut Builder<'_>,
) -> Result<Value> {
    reduce::<T>(&expand_affine_map(builder, map, inputs)?, builder)
}

fn counting_loop(op: affine::ForOp, builder: &mut Builder<'_>) -> Result<Values> {
    ensure!(op.step(builder) > 0, "needs a positive step to be lowered");
    let [lower, upper, inits] =
        [op.lower_bound_operands(builder), op.upper_bound_operands(builder), op.inits(builder)]
            .map(Values::from);
    let range = [
        extremum::<arith::MaxSIOp>(op.lower_bound_map(builder), &lower, builder)?,
        extremum::<arith::MinSIOp>(op.upper_bound_map(builder), &upper, builder)?,
        builder.index(op.step(builder))?,
    ];
    let new = scf::ForOp::create(builder, range, &inits, |inside, counter, carried| {
        Ok(inline_region(inside, op.region(inside), &[&[counter], carried].concat()))
    })?;
    Ok(new.results(builder).into())
}

/// One bound for each loop, from its group of the map's results.
fn bounds<T: TypedOp>(
    (map, groups): (AffineMap, DenseIntElementsAttr),
    inputs: &[Value],
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let lengths: Vec<i64> = groups.values(builder).collect();
    let mut all = expand_affine_map(builder, map, inputs)?.into_iter();
    let bound =
        |length| reduce::<T>(&all.by_ref().take(length as usize).collect::<Values>(), builder);
    lengths.into_iter().map(bound).collect()
}

fn parallel_loops(
    op: affine::ParallelOp,
    operands: &[Value],
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let lower = (op.lower_bounds_map(builder), op.lower_bounds_groups(builder));
    let upper = (op.upper_bounds_map(builder), op.upper_bounds_groups(builder));
    let (of_lower, of_upper) = operands.split_at(lower.0.input_count(builder));
    let lower = bounds::<arith::MaxSIOp>(lower, of_lower, builder)?;
    let upper = bounds::<arith::MinSIOp>(upper, of_upper, builder)?;
    let steps = op.steps(builder).to_vec().into_iter().enumerate();
    let ranges = steps.map(|(index, step)| Ok([lower[index], upper[index], builder.index(step)?]));
    let mut ranges: Vec<scf::Range> = ranges.collect::<Result<_>>()?;
    let loop_count = ranges.len();
    if ranges.is_empty() {
        ranges.push([builder.index(0)?, builder.index(1)?, builder.index(1)?]);
    }
    let (kinds, types) =
        (op.reductions(builder).to_vec(), Types::from_iter(op.result_types(builder)));
    let inits = kinds.iter().zip(types).map(|(kind, ty)| kind.identity(builder, ty, 64));
    let inits: Values = inits.collect::<Result<_>>()?;
    let new = scf::ParallelOp::create(
        builder,
        &ranges,
        &inits,
        |inside, counters| Ok(inline_region(inside, op.region(inside), &counters[..loop_count])),
        |inside, number, lhs, rhs| kinds[number].combine(inside, lhs, rhs),
    )?;
    Ok(new.results(builder).into())
}

fn conditional(op: affine::IfOp, operands: &[Value], builder: &mut Builder<'_>) -> Result<Values> {
    let set = op.condition(builder).value(builder);
    let mut tests = Values::new();
    for constraint in set.constraints(builder).to_vec() {
        let value = evaluate(constraint.expr, operands.split_at(set.dim_count(builder)), builder)?;
        let predicate = if constraint.is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge };
        tests.push(builder.compare_int(predicate, value, 0)?);
    }
    let holds = if tests.is_empty() {
        builder.int(Type::I1, 1)?
    } else {
        reduce::<arith::AndIOp>(&tests, builder)?
    };
    let types: Types = op.result_types(builder).collect();
    let new = scf::IfOp::create(
        builder,
        holds,
        &types,
        |inside| Ok(inline_region(inside, op.then_region(inside), &[])),
        |inside| Ok(inline_region(inside, op.else_region(inside), &[])),
    )?;
    Ok(new.results(builder).into())
}

/// The weights of all digits but the last, of which there are `count`. One more size in `basis`,
/// for the first digit, is only a promise.
fn weights(
    basis: &[Mixed],
    count: usize,
    flags: IntegerOverflowFlags,
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let (mut known, mut unknown, mut weights) = (1_i64, None, Values::new());
    for &size in basis.iter().rev().take(count) {
        match size {
            Mixed::Static(size) => known = known.wrapping_mul(size),
            Mixed::Dynamic(size) => {
                unknown = Some(unknown.map_or(Ok(size), |all| product(all, size, flags, builder))?);
            }
        }
        let known = builder.index(known)?;
        weights.push(unknown.map_or(Ok(known), |unknown| product(unknown, known, flags, builder))?);
    }
    weights.reverse();
    Ok(weights)
}

fn linearize(op: affine::LinearizeIndexOp, builder: &mut Builder<'_>) -> Result<Value> {
    let mut terms = Values::from(op.multi_index(builder));
    let basis = Mixed::join(op.static_basis(builder), op.dynamic_basis(builder));
    let nsw = IntegerOverflowFlags::NSW;
    let flags = if op.disjoint(builder) { nsw | IntegerOverflowFlags::NUW } else { nsw };
    let weights = weights(&basis, terms.len().saturating_sub(1), flags, builder)?;
    for (term, weight) in terms.iter_mut().zip(weights) {
        *term = product(*term, weight, nsw, builder)?;
    }
    match terms.split_first() {
        Some((&first, rest)) => {
            rest.iter().try_fold(first, |all, &term| sum(all, term, nsw, builder))
        }
        None => builder.index(0),
    }
}

fn delinearize(op: affine::DelinearizeIndexOp, builder: &mut Builder<'_>) -> Result<Values> {
    let (whole, count) = (op.linear_index(builder), op.results(builder).len());
    let basis = Mixed::join(op.static_basis(builder), op.dynamic_basis(builder));
    let flags = IntegerOverflowFlags::NSW | IntegerOverflowFlags::NUW;
    let weights = weights(&basis, count.saturating_sub(1), flags, builder)?;
    let digit = |position: usize| match (position.checked_sub(1), weights.get(position)) {
        (None, None) => Ok(whole),
        (None, Some(&weight)) => builder.apply::<arith::FloorDivSIOp>(&[whole, weight]),
        (Some(outer), weight) => {
            let rest = modulo(whole, weights[outer], IntegerOverflowFlags::NSW, builder)?;
            weight.map_or(Ok(rest), |&weight| builder.apply::<arith::DivSIOp>(&[rest, weight]))
        }
    };
    (0..count).map(digit).collect()
}
