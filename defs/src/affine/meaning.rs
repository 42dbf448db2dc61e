//! What each op computes or does. A map that overflows gives poison, and a divisor that is not
//! positive is undefined behaviour.

use ods_runtime::affine::{AffineExpr, AffineExprKind, AffineMap, BinaryOp};
use ods_runtime::eval::{Data, Dims, Operands};
use ods_runtime::hooks::MaterializeConstant;
use ods_runtime::{DenseIntElementsAttr, prelude::*};

use super::{
    AffineDialect, DelinearizeIndexOp, ForOp, IfOp, LinearizeIndexOp, LoadOp, ParallelOp, StoreOp,
    VectorLoadOp, VectorStoreOp,
};
use crate::shared::loops::run_nest;
use crate::shared::vectors::{load_vector, store_vector};

impl MaterializeConstant for AffineDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {
        crate::arith::ArithDialect::materialize_constant(builder, value, ty)
    }
}

/// The value of `expr`; none if it overflows.
fn value_of(ir: &Ir, expr: AffineExpr, dims: &[i64], symbols: &[i64]) -> Result<Option<i64>> {
    let AffineExprKind::Binary(operator, lhs, rhs) = expr.kind(ir) else {
        return Ok(expr.evaluate(ir, dims, symbols));
    };
    let (lhs, rhs) = (value_of(ir, lhs, dims, symbols)?, value_of(ir, rhs, dims, symbols)?);
    let divides = !matches!(operator, BinaryOp::Add | BinaryOp::Mul);
    ensure!(!divides || rhs > Some(0), "has a divisor that is not positive");
    Ok(lhs.zip(rhs).and_then(|(lhs, rhs)| operator.apply(lhs, rhs)))
}

fn try_map(ir: &Ir, map: AffineMap, inputs: &[i64]) -> Result<Option<Dims>> {
    let (dims, symbols) = inputs.split_at(map.dim_count(ir));
    map.results(ir).iter().map(|&result| value_of(ir, result, dims, symbols)).collect()
}

/// The results of `map`, for an op that cannot go on with poison.
fn apply_map(ir: &Ir, map: AffineMap, inputs: &[Datum]) -> Result<Dims> {
    try_map(ir, map, &Datum::as_indices(inputs)?)?.ok_or_else(overflow)
}

fn overflow() -> Error {
    Error::new("depends on an expression that overflows")
}

/// The results of an op that computes indices from indices. All are poison if an operand is, or if
/// `compute` gives nothing.
fn map_indices(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    compute: impl FnOnce(&[i64]) -> Result<Option<Dims>>,
) -> Evaluated {
    let poison = match operands.iter().find(|operand| operand.is_poison()) {
        Some(poison) => poison.clone(),
        None => match compute(&Datum::as_indices(operands)?)? {
            Some(results) => return Ok(results.into_iter().map(Datum::index).collect()),
            None => Datum::Poison(op.location(ir)),
        },
    };
    Ok(smallvec![poison; op.results(ir).len()])
}

fn pick_result(op: Op, ir: &Ir, operands: &[Datum], pick: fn(i64, i64) -> i64) -> Evaluated {
    let map = super::indices::map_of(op, ir);
    map_indices(op, ir, operands, |inputs| {
        Ok(try_map(ir, map, inputs)?.map(|all| all.into_iter().reduce(pick).into_iter().collect()))
    })
}

/// The least result of the op's map, which for `apply` is the only one.
pub(super) fn least(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    pick_result(op, ir, operands, i64::min)
}

pub(super) fn greatest(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    pick_result(op, ir, operands, i64::max)
}

/// `statics` with `dynamics` filled in. All must be positive.
fn basis(statics: &[i64], dynamics: &[i64]) -> Result<Dims> {
    let mut dynamics = dynamics.iter();
    let sizes: Dims = statics
        .iter()
        .filter_map(|size| if *size == DYNAMIC { dynamics.next() } else { Some(size) })
        .copied()
        .collect();
    ensure!(sizes.iter().all(|&size| size > 0), "has the basis {sizes:?}, which is not positive");
    Ok(sizes)
}

impl Evaluate for DelinearizeIndexOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        map_indices(*self, ir, operands, |inputs| {
            let (mut digits, basis) = (
                Dims::from_elem(inputs[0], self.results(ir).len()),
                basis(self.static_basis(ir), &inputs[1..])?,
            );
            for (position, &size) in (1..digits.len()).rev().zip(basis.iter().rev()) {
                let rest = digits[position];
                (digits[position - 1], digits[position]) =
                    (rest.div_euclid(size), rest.rem_euclid(size));
            }
            Ok(Some(digits))
        })
    }
}

impl Evaluate for LinearizeIndexOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        map_indices(*self, ir, operands, |inputs| {
            let (digits, dynamics) = inputs.split_at(self.multi_index(ir).len());
            let basis = basis(self.static_basis(ir), dynamics)?;
            let bounded = &digits[digits.len() - basis.len()..];
            let fits = |(digit, &size): (&i64, &i64)| (0..size).contains(digit);
            if self.disjoint(ir) && !bounded.iter().zip(&basis).all(fits) {
                return Ok(None);
            }
            // An overflow gives poison, as it does in the `nsw` arithmetic that the op stands for.
            let sum = (0..digits.len()).try_fold(0_i64, |sum, position| {
                let mut inner = basis.iter().rev().take(digits.len() - 1 - position);
                let weight = inner.try_fold(1_i64, |weight, &size| weight.checked_mul(size))?;
                sum.checked_add(digits[position].checked_mul(weight)?)
            });
            Ok(sum.map(|sum| smallvec![sum]))
        })
    }
}

impl Execute for ForOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let (lower, rest) = operands.split_at(self.lower_bound_operands(ir).len());
        let (upper, inits) = rest.split_at(self.upper_bound_operands(ir).len());
        let lower =
            apply_map(ir, self.lower_bound_map(ir), lower)?.into_iter().fold(i64::MIN, i64::max);
        let upper =
            apply_map(ir, self.upper_bound_map(ir), upper)?.into_iter().fold(i64::MAX, i64::min);
        let (mut carried, body) = (Data::from(inits), self.region(ir));
        run_nest(
            interpreter,
            None,
            [&[lower], &[upper], &[self.step(ir)]],
            |interpreter, counter| {
                carried = interpreter.run_region(body, counter.chain(carried.drain(..)))?;
                Ok(())
            },
        )?;
        Ok(carried)
    }
}

impl Execute for ParallelOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let bounds = |map, groups: DenseIntElementsAttr, inputs, pick: fn(i64, i64) -> i64| {
            let mut results = apply_map(ir, map, inputs)?.into_iter();
            let bound = |count| {
                results
                    .by_ref()
                    .take(count as usize)
                    .reduce(pick)
                    .ok_or_else(|| Error::new("has a loop without a bound"))
            };
            groups.values(ir).map(bound).collect::<Result<Dims>>()
        };
        let (lower, upper) = operands.split_at(self.lower_bounds_map(ir).input_count(ir));
        let lower =
            bounds(self.lower_bounds_map(ir), self.lower_bounds_groups(ir), lower, i64::max)?;
        let upper =
            bounds(self.upper_bounds_map(ir), self.upper_bounds_groups(ir), upper, i64::min)?;
        let kinds = self.reductions(ir);
        let identities = kinds.iter().zip(self.result_types(ir));
        let mut totals: Vec<_> =
            identities.map(|(kind, ty)| kind.identity_datum(*self, ir, ty).ok()).collect();
        run_nest(
            interpreter,
            Some(self.location(ir)),
            [&lower, &upper, &self.steps(ir)],
            |interpreter, counters| {
                for ((total, part), kind) in totals
                    .iter_mut()
                    .zip(interpreter.run_region(self.region(ir), counters)?)
                    .zip(&kinds)
                {
                    *total = Some(kind.accumulate(*self, ir, total.take(), part)?);
                }
                Ok(())
            },
        )?;
        let totals = totals.into_iter().zip(kinds).zip(self.result_types(ir));
        totals
            .map(|((total, kind), ty)| total.map_or_else(|| kind.identity_datum(*self, ir, ty), Ok))
            .collect()
    }
}

impl Execute for IfOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let (set, inputs) = (self.condition(ir).value(ir), Datum::as_indices(operands)?);
        let (dims, symbols) = inputs.split_at(set.dim_count(ir));
        let mut holds = true;
        for constraint in set.constraints(ir) {
            let value = value_of(ir, constraint.expr, dims, symbols)?.ok_or_else(overflow)?;
            holds &= if constraint.is_equality { value == 0 } else { value >= 0 };
        }
        interpreter.run_region(if holds { self.then_region(ir) } else { self.else_region(ir) }, [])
    }
}

impl Execute for LoadOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        operands[0].read(&apply_map(ir, self.map(ir), &operands[1..])?)?.into()
    }
}

impl Execute for StoreOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        operands[1]
            .as_memref()?
            .store(&apply_map(ir, self.map(ir), &operands[2..])?, operands[0].clone())?;
        Ok(smallvec![])
    }
}

impl Execute for VectorLoadOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let shape = self.result(ir).ty(ir).shape(ir).unwrap_or_default();
        load_vector(operands[0].as_memref()?, &apply_map(ir, self.map(ir), &operands[1..])?, shape)?
            .into()
    }
}

impl Execute for VectorStoreOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        store_vector(
            operands[1].as_memref()?,
            &apply_map(ir, self.map(ir), &operands[2..])?,
            operands[0].as_elements()?,
        )
    }
}

/// The copy is done at once.
pub(super) fn dma_start(op: Op, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
    let (given, (places, counts)) = (Operands::new(op, ir, operands), super::dma::split(op, ir)?);
    let place = |index: usize| {
        let place = &places[index];
        let indices =
            try_map(ir, place.map, &given.indices(place.inputs)?)?.ok_or_else(overflow)?;
        Ok::<_, Error>((place.memref, indices))
    };
    crate::memref::access_meaning::copy_run(
        ir,
        given,
        [place(0)?, place(1)?],
        &given.indices(counts)?,
    )
}
