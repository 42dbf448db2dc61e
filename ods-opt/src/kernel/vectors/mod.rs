//! Splits vectors into their elements, which are called lanes here.
//!
//! A shader has rows of two to four elements, and little more than arithmetic on them. That stays.
//! Any other op becomes one op for each lane, and a vector of another shape exists only as a list.

mod chains;
mod memory;
mod rearrange;
mod reduce;

use ods_defs::{arith, gpu, math, ub, vector};
use ods_runtime::{DenseElementsAttr, VectorType, prelude::*, shape};
use rustc_hash::FxHashMap;

use super::carried::{Parts, pass_parts, passes_values};
use super::code::{Code, splice_region};
use super::limits::{Budget, MAX_LANE_USES, MAX_LANES};
use super::rewrite_at;

/// Leaves no op of `vector` in `function` but those that build rows and take them apart.
pub(super) fn split(function: Op, budget: Budget, ir: &mut Ir) -> Result {
    chains::collapse_insertions(function, ir)?;
    let ops: Vec<Op> = function.walk(ir).collect();
    let (mut splitter, mut replaced) = (Splitter::default(), Vec::new());
    for op in ops {
        if op.is_live(ir) && must_split(op, ir) {
            rewrite_at(op, ir, |builder| {
                budget.check(builder).and_then(|()| splitter.rewrite(op, builder))
            })?;
            replaced.push(op);
        }
    }
    replaced.into_iter().rev().for_each(|op| ir.erase(op));
    Ok(())
}

/// Whether `ty` is a vector that a shader does not have.
fn is_listed(ty: Type, ctx: &Context) -> bool {
    ty.cast::<VectorType>(ctx)
        .is_some_and(|vector| vector.is_scalable(ctx) || !matches!(vector.shape(ctx), [2..=4]))
}

fn must_split(op: Op, ir: &Ir) -> bool {
    let mut types = op.operand_types(ir).chain(op.result_types(ir));
    match op.dialect_name(ir) {
        "vector" => true,
        "math" => types.any(|ty| ty.is::<VectorType>(ir)),
        _ => types.any(|ty| is_listed(ty, ir)),
    }
}

/// The shape of a vector; empty for a scalar.
fn shape_of(value: Value, ir: &Ir) -> Vec<i64> {
    value.ty(ir).shape(ir).unwrap_or_default().to_vec()
}

/// The indices of each lane of a vector, in order.
fn positions(shape: &[i64]) -> impl Iterator<Item = Vec<i64>> {
    (0..shape::product(shape)).filter_map(|lane| shape::delinearize(shape, lane))
}

/// The number of the lane with these indices.
fn lane_at(shape: &[i64], indices: impl IntoIterator<Item = i64>) -> usize {
    shape.iter().zip(indices).fold(0, |outer, (size, index)| outer * size + index) as usize
}

pub(super) fn lanes_of_row(row: Value, builder: &mut Builder<'_>) -> Result<Values> {
    let lanes = 0..row.ty(builder).element_count(builder).unwrap_or(0);
    lanes.map(|lane| vector::ExtractOp::build(row, &[], &[lane]).value(builder)).collect()
}

/// An op that is being split.
struct Split {
    op: Op,
    /// The lanes of each operand. Anything but a vector is its own one lane.
    operands: Vec<Values>,
    /// The lanes of the mask of the `vector.mask` around the op.
    mask: Option<Values>,
}

impl Split {
    fn lanes(&self, operand: Value, ir: &Ir) -> &[Value] {
        let index = self.op.operands(ir).iter().position(|&other| other == operand);
        &self.operands[index.expect("the value is an operand of the op")]
    }

    /// Whether `lane` takes part, by the op's `own` mask and by the one around it.
    fn is_enabled(
        &self,
        lane: usize,
        own: Option<Value>,
        builder: &mut Builder<'_>,
    ) -> Result<Value> {
        let own = own.map(|mask| self.lanes(mask, builder)[lane]);
        let mut bits = own.into_iter().chain(self.mask.as_ref().map(|mask| mask[lane]));
        bits.try_fold(builder.int(Type::I1, 1)?, |all, bit| {
            builder.apply::<arith::AndIOp>(&[bit, all])
        })
    }
}

#[derive(Default)]
struct Splitter {
    lanes: FxHashMap<Value, Values>,
    lane_count: usize,
    /// The mask and the pass-through of each op that was taken out of a `vector.mask`.
    masks: FxHashMap<Op, (Values, Option<Values>)>,
}

impl Splitter {
    fn rewrite(&mut self, op: Op, builder: &mut Builder<'_>) -> Result {
        for ty in op.result_types(builder) {
            self.part_types(ty, builder)?;
        }
        if passes_values(op, builder) {
            return pass_parts(op, self, builder);
        }
        let operands = Values::from(op.operands(builder)).into_iter();
        let operands: Vec<Values> =
            operands.map(|operand| self.split(operand, builder)).collect::<Result<_>>()?;
        if let Some(op) = op.cast(builder) {
            return self.unmask(op, &operands, builder);
        }
        let (mask, passed_through) = self.masks.remove(&op).unzip();
        self.lane_count += operands.iter().map(|lanes| lanes.len()).sum::<usize>();
        ensure!(
            self.lane_count <= MAX_LANE_USES,
            "makes the ops take more than {MAX_LANE_USES} elements of vectors"
        );
        let split = Split { op, operands, mask };
        let mut results = lanes_of_results(&split, builder)?;
        if let Some(others) = passed_through.flatten() {
            ensure!(
                split.mask.as_ref().map(Values::len) == Some(others.len()),
                "cannot have a pass-through in a kernel"
            );
            for (lane, value) in results[0].iter_mut().enumerate() {
                let is_enabled = split.is_enabled(lane, None, builder)?;
                *value = builder.select(is_enabled, *value, others[lane])?;
            }
        }
        let mut pairs = Values::from(op.results(builder)).into_iter().zip(results);
        pairs.try_for_each(|(result, lanes)| self.join(result, &lanes, builder))
    }

    /// Moves the masked op out, to be split next.
    fn unmask(
        &mut self,
        op: vector::MaskOp,
        operands: &[Values],
        builder: &mut Builder<'_>,
    ) -> Result {
        let (mask, passed_through) = (operands[0].clone(), operands.get(1).cloned());
        match op.masked_op(builder) {
            Some(masked) => _ = self.masks.insert(masked, (mask, passed_through)),
            None => {
                ensure!(passed_through.is_none(), "masks no op: use 'arith.select' in a kernel")
            }
        }
        let region = op.mask_region(builder);
        let yielded = splice_region(region, &[], builder)?;
        builder.clear_region(region);
        for (result, value) in Values::from(op.results(builder)).into_iter().zip(yielded) {
            builder.replace_all_uses(result, value);
        }
        Ok(())
    }
}

impl Parts for Splitter {
    fn part_types(&self, ty: Type, ctx: &Context) -> Result<Option<Types>> {
        let Some(vector) = ty.cast::<VectorType>(ctx).filter(|_| is_listed(ty, ctx)) else {
            return Ok(None);
        };
        ensure!(!vector.is_scalable(ctx), "has a scalable vector, which a shader cannot have");
        let Some(count @ ..=MAX_LANES) = ty.element_count(ctx) else {
            bail!("has a vector of more than {MAX_LANES} elements");
        };
        Ok(Some(smallvec![vector.element_type(ctx); count as usize]))
    }

    fn split(&mut self, whole: Value, builder: &mut Builder<'_>) -> Result<Values> {
        let ty = whole.ty(builder);
        if let Some(lanes) = self.lanes.get(&whole) {
            return Ok(lanes.clone());
        } else if !ty.is::<VectorType>(builder) {
            return Ok(smallvec![whole]);
        }
        ensure!(
            !is_listed(ty, builder),
            "cannot take a '{}' from there in a kernel",
            ty.display(builder)
        );
        lanes_of_row(whole, builder)
    }

    fn join(&mut self, whole: Value, lanes: &[Value], builder: &mut Builder<'_>) -> Result {
        let ty = whole.ty(builder);
        if is_listed(ty, builder) {
            self.lanes.insert(whole, lanes.into());
        } else if ty.is::<VectorType>(builder) {
            let row = vector::FromElementsOp::build(ty, lanes).value(builder)?;
            builder.replace_all_uses(whole, row);
            self.lanes.insert(row, lanes.into());
        } else {
            builder.replace_all_uses(whole, lanes[0]);
        }
        Ok(())
    }
}

/// The lanes of each result of an op; `None` if it is not of the kinds that a module splits.
type Lanes = Result<Option<Vec<Values>>>;

fn lanes_of_results(split: &Split, builder: &mut Builder<'_>) -> Result<Vec<Values>> {
    for kind in [memory::split, reduce::split, rearrange::split, lane_by_lane] {
        if let Some(results) = kind(split, builder)? {
            return Ok(results);
        }
    }
    let mut types = split.op.operand_types(builder).chain(split.op.result_types(builder));
    match types
        .find(|&ty| is_listed(ty, builder))
        .filter(|_| split.op.dialect_name(builder) == "memref")
    {
        Some(ty) => bail!(
            "needs a memref of '{}', but a shader's vectors have 2 to 4 elements",
            ty.display(builder)
        ),
        None => bail!("has no lowering to SPIR-V"),
    }
}

/// Splits constants, and the ops whose lanes have nothing to do with each other.
fn lane_by_lane(split: &Split, builder: &mut Builder<'_>) -> Lanes {
    let op = split.op;
    if let Some(constant) = op.cast::<arith::ConstantOp>(builder) {
        let Some(dense) = constant.value_attr(builder).cast::<DenseElementsAttr>(builder) else {
            bail!("must list its elements with `dense` in a kernel");
        };
        let numbers: Vec<Attr> = dense.values(builder).collect();
        return Ok(Some(vec![
            numbers
                .into_iter()
                .map(|number| arith::constant(builder, number))
                .collect::<Result<_>>()?,
        ]));
    }
    let is_lanewise = op.has_trait(builder, Traits::ELEMENTWISE)
        || op.is::<vector::FMAOp>(builder)
        || op.is::<ub::PoisonOp>(builder)
        || op.is::<gpu::ShuffleOp>(builder)
        || op.is::<gpu::SubgroupReduceOp>(builder);
    let Some(first) = op.result_types(builder).next().filter(|_| is_lanewise) else {
        return Ok(None);
    };
    let mut results = vec![Values::new(); op.results(builder).len()];
    for lane in 0..first.element_count(builder).unwrap_or(1) as usize {
        let mut state = match op.is::<vector::FMAOp>(builder) {
            true => OpState::new(math::FmaOp::INFO, op.location(builder)),
            false => OpState::like(op, builder),
        };
        state.operands =
            split.operands.iter().map(|lanes| *lanes.get(lane).unwrap_or(&lanes[0])).collect();
        state.result_types =
            op.result_types(builder).map(|ty| ty.element_or_self(builder)).collect();
        let scalar = builder.create(state)?;
        results
            .iter_mut()
            .zip(scalar.results(builder))
            .for_each(|(lanes, &value)| lanes.push(value));
    }
    Ok(Some(results))
}
