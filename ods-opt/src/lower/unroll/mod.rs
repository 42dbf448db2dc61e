//! `--vector-unroll`: a conversion that turns a vector into its elements, which are its lanes.
//!
//! A native vector, which has one dimension and few lanes, stays for arithmetic. Any other vector
//! exists only as a list of values, and any other op becomes ops on single lanes.

mod chains;
mod memory;
mod rearrange;
mod reduce;

use std::cell::Cell;

use ods_defs::arith::{self, Arithmetic};
use ods_defs::{gpu, math, scf, ub, vector};
use ods_runtime::rewrite::{
    Conversion, ConversionRewriter, Failure, Legality, NoMatch, Rewrite, TypeConverter,
};
use ods_runtime::{DenseElementsAttr, VectorType, prelude::*, shape};

use super::{VectorUnroll, pass_on_fast_math};

/// The most lanes in a vector that is unrolled, and the most products in a contraction.
pub(crate) const MAX_LANES: i64 = 1 << 16;
/// The ops may grow by this many, and by the factor below.
const MAX_NEW_OPS: usize = 1_000_000;
const MAX_GROWTH: usize = 64;
/// The ops take at most this many lanes for each op that they may become.
const LANES_PER_OP: usize = 64;

type Rewriter<'a> = ConversionRewriter<'a, Natives>;

impl Run for VectorUnroll {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        chains::collapse_insertions(root, ir)?;
        let most = MAX_NEW_OPS + MAX_GROWTH * root.walk(ir).count();
        let (first_new, lanes_taken) = (ir.op_count(), Cell::new(0));
        let natives = Natives { max_lanes: self.max_lanes.into(), index_bits: self.index_bitwidth };
        let mut conversion = Conversion::new(natives, |op, ir, natives| {
            if natives.must_unroll(op, ir) { Legality::Unknown } else { Legality::Legal }
        });
        let pattern = conversion.pattern("unroll", |op, rewriter| {
            let types = op.operand_types(rewriter).chain(op.result_types(rewriter));
            let lanes = types.filter_map(|ty| natives.unrolled_lanes(ty, rewriter));
            lanes_taken.set(lanes_taken.get() + lanes.sum::<usize>());
            if rewriter.op_count() - first_new > most || lanes_taken.get() > LANES_PER_OP * most {
                let problem = "makes the unrolled code larger than the limit";
                return Err(op.error(rewriter, problem).into());
            }
            if passes_values(op, rewriter) { rewriter.retype(op) } else { unroll(op, rewriter) }
        });
        conversion.push(pattern).apply(ir, root)
    }
}

/// Which vectors the target has.
#[derive(Clone, Copy)]
struct Natives {
    max_lanes: i64,
    index_bits: u32,
}

impl Natives {
    fn has(self, ty: Type, ctx: &Context) -> bool {
        ty.cast::<VectorType>(ctx).is_some_and(|vector| {
            !vector.is_scalable(ctx)
                && matches!(vector.shape(ctx), &[lanes] if (2..=self.max_lanes).contains(&lanes))
        })
    }

    /// The number of lanes of a vector that becomes a list.
    fn unrolled_lanes(self, ty: Type, ctx: &Context) -> Option<usize> {
        ty.cast::<VectorType>(ctx)
            .filter(|vector| !vector.is_scalable(ctx) && !self.has(ty, ctx))?;
        ty.element_count(ctx).filter(|&count| count <= MAX_LANES).map(|count| count as usize)
    }

    fn must_unroll(self, op: Op, ir: &Ir) -> bool {
        let mut vectors = (op.operand_types(ir).chain(op.result_types(ir)))
            .filter(|ty| ty.is::<VectorType>(ir))
            .peekable();
        if vectors.peek().is_none()
            || op.parent_op(ir).is_some_and(|op| op.is::<vector::MaskOp>(ir))
        {
            return false;
        }
        if passes_values(op, ir) {
            return vectors.any(|ty| self.unrolled_lanes(ty, ir).is_some());
        }
        let are_native = vectors.clone().all(|ty| self.has(ty, ir));
        if !vectors.all(|ty| self.has(ty, ir) || self.unrolled_lanes(ty, ir).is_some()) {
            return false;
        }
        let is_one_lane =
            |op: vector::ExtractOp| matches!(op.static_position(ir), &[lane] if lane >= 0);
        match op.dialect_name(ir) {
            "vector"
                if op.is::<vector::FromElementsOp>(ir) || op.cast(ir).is_some_and(is_one_lane) =>
            {
                !are_native
            }
            "vector" | "math" => true,
            _ => !are_native,
        }
    }
}

impl TypeConverter for Natives {
    fn convert(&self, ty: Type, ctx: &Context) -> Option<Type> {
        self.unrolled_lanes(ty, ctx).is_none().then_some(ty)
    }

    fn expand(&self, ty: Type, ctx: &Context) -> Option<Types> {
        Some(
            self.unrolled_lanes(ty, ctx)
                .map_or(smallvec![ty], |count| smallvec![ty.element_or_self(ctx); count]),
        )
    }

    fn materialize_source(
        &self,
        builder: &mut Builder<'_>,
        lane: Value,
        ty: Type,
    ) -> Option<Value> {
        self.join(builder, &[lane], ty)
    }

    fn materialize_target(
        &self,
        builder: &mut Builder<'_>,
        vector: Value,
        _: Type,
    ) -> Option<Value> {
        Some(elements_of(vector, builder).ok()?[0])
    }

    fn join(&self, builder: &mut Builder<'_>, lanes: &[Value], ty: Type) -> Option<Value> {
        vector::FromElementsOp::build(ty, lanes).value(builder).ok()
    }

    fn split(&self, builder: &mut Builder<'_>, vector: Value, _: &[Type]) -> Option<Values> {
        elements_of(vector, builder).ok()
    }
}

/// Whether `op` only passes its operands on, but for a condition or bounds.
pub(crate) fn passes_values(op: Op, ir: &Ir) -> bool {
    op.is::<scf::IfOp>(ir)
        || op.is::<scf::ForOp>(ir)
        || op.is::<scf::WhileOp>(ir)
        || op.is::<scf::IndexSwitchOp>(ir)
        || op.is::<scf::ExecuteRegionOp>(ir)
        || op.is::<scf::YieldOp>(ir)
        || op.is::<scf::ConditionOp>(ir)
}

/// The results of a `vector.to_elements`.
fn elements_of(vector: Value, builder: &mut Builder<'_>) -> Result<Values> {
    let (ty, mut state) =
        (vector.ty(builder), OpState::new(vector::ToElementsOp::INFO, builder.location()));
    state.operands.push(vector);
    state.result_types =
        smallvec![ty.element_or_self(builder); ty.element_count(builder).unwrap_or(0) as usize];
    Ok(builder.create(state)?.results(builder).into())
}

/// The lanes of a native vector.
pub(crate) fn extract_lanes(vector: Value, builder: &mut Builder<'_>) -> Result<Values> {
    if let Some(op) = vector.defined_by::<vector::FromElementsOp>(builder) {
        return Ok(op.operands(builder).into());
    }
    let lanes = 0..vector.ty(builder).element_count(builder).unwrap_or(0);
    lanes.map(|lane| vector::ExtractOp::build(vector, &[], &[lane]).value(builder)).collect()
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

/// An op with the lanes of its operands.
struct Adaptor {
    op: Op,
    /// Anything but a vector is its own one lane.
    operands: Vec<Values>,
    /// The lanes of the mask of the `vector.mask` around the op.
    mask: Option<Values>,
    natives: Natives,
}

impl Adaptor {
    fn new(op: Op, mask: Option<Values>, rewriter: &mut Rewriter<'_>) -> Rewrite<Self> {
        let natives = *rewriter.converter();
        let operands = Values::from(op.operands(rewriter));
        let lanes_of = |operand: Value| {
            let (ty, lanes) = (operand.ty(rewriter), rewriter.expanded(operand)?);
            if natives.has(ty, rewriter) {
                return Ok(extract_lanes(lanes[0], rewriter)?);
            }
            let is_whole =
                ty.is::<VectorType>(rewriter) && natives.unrolled_lanes(ty, rewriter).is_none();
            if is_whole { Err(NoMatch) } else { Ok(lanes) }
        };
        let operands = operands.into_iter().map(lanes_of);
        Ok(Self { op, operands: operands.collect::<Rewrite<_>>()?, mask, natives })
    }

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

fn unroll(op: Op, rewriter: &mut Rewriter<'_>) -> Rewrite {
    let adaptor = Adaptor::new(op, None, rewriter)?;
    let mut results = match op.cast(rewriter) {
        Some(op) => masked(op, &adaptor.operands, rewriter)?,
        None => lanes_of_results(&adaptor, rewriter)?,
    };
    for (index, lanes) in results.iter_mut().enumerate() {
        let ty = op.result(rewriter, index).ty(rewriter);
        if adaptor.natives.has(ty, rewriter) {
            *lanes = smallvec![vector::FromElementsOp::build(ty, lanes).value(rewriter)?];
        }
    }
    Ok(rewriter.replace_op_with_many(op, &results)?)
}

/// The `operands` of a `vector.mask` are the mask and any pass-through.
fn masked(
    op: vector::MaskOp,
    operands: &[Values],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Vec<Values>> {
    let mask = &operands[0];
    let mut results = match op.masked_op(rewriter) {
        Some(inner) => {
            lanes_of_results(&Adaptor::new(inner, Some(mask.clone()), rewriter)?, rewriter)?
        }
        None => {
            let end = op.mask_region(rewriter).ops(rewriter).last().ok_or(NoMatch)?;
            Adaptor::new(end, None, rewriter)?.operands
        }
    };
    if let Some(others) = operands.get(1) {
        // What has other lanes than the mask passes as a whole, if they are all on.
        let mut mask = mask.clone();
        if op.result(rewriter, 0).ty(rewriter).shape(rewriter)
            != op.mask(rewriter).ty(rewriter).shape(rewriter)
        {
            mask = smallvec![combine_bits::<arith::AndIOp>(&mask, rewriter)?; others.len()];
        }
        for (lane, value) in results[0].iter_mut().enumerate() {
            *value = rewriter.select(mask[lane], *value, others[lane])?;
        }
    }
    Ok(results)
}

/// The lanes of a mask, combined by `T`.
fn combine_bits<T: TypedOp>(mask: &[Value], builder: &mut Builder<'_>) -> Result<Value> {
    mask[1..].iter().try_fold(mask[0], |all, &bit| builder.apply::<T>(&[all, bit]))
}

/// The lanes of each result of an op; `None` if it is not of the kinds that a module unrolls.
type Lanes = Rewrite<Option<Vec<Values>>>;

fn lanes_of_results(adaptor: &Adaptor, builder: &mut Builder<'_>) -> Rewrite<Vec<Values>> {
    let first_new = builder.op_count();
    for kind in [memory::unroll, reduce::unroll, rearrange::unroll, lane_by_lane] {
        if let Some(results) = kind(adaptor, builder)? {
            pass_on_fast_math(arith::fast_math_of(adaptor.op, builder), first_new, builder);
            return Ok(results);
        }
    }
    Err(Failure::because("the op is not one that works lane by lane"))
}

/// Unrolls constants, and the ops whose lanes have nothing to do with each other.
fn lane_by_lane(adaptor: &Adaptor, builder: &mut Builder<'_>) -> Lanes {
    let op = adaptor.op;
    if let Some(constant) = op.cast::<arith::ConstantOp>(builder) {
        let dense =
            constant.value_attr(builder).cast::<DenseElementsAttr>(builder).ok_or(NoMatch)?;
        let numbers: Vec<Attr> = dense.values(builder).collect();
        let lanes = numbers.into_iter().map(|number| arith::constant(builder, number));
        return Ok(Some(vec![lanes.collect::<Result<_>>()?]));
    }
    let is_lanewise = (op.has_trait(builder, Traits::ELEMENTWISE | Traits::SCALARIZABLE)
        && op.regions(builder).is_empty())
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
            adaptor.operands.iter().map(|lanes| *lanes.get(lane).unwrap_or(&lanes[0])).collect();
        state.result_types =
            op.result_types(builder).map(|ty| ty.element_or_self(builder)).collect();
        let scalar = builder.create(state)?;
        results
            .iter_mut()
            .zip(scalar.results(builder))
            .for_each(|(lanes, &value)| lanes.push(value));
    }
    // Whether a shuffle is valid does not depend on the lane.
    for (lanes, ty) in results.iter_mut().zip(op.result_types(builder)) {
        lanes.truncate(ty.element_count(builder).unwrap_or(1) as usize);
    }
    Ok(Some(results))
}
