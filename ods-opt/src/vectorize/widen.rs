//! Builds the copy of a loop whose iterations each do the work of several.

use ods_defs::arith::{self, Arithmetic};
use ods_defs::{memref, scf, vector};
use ods_runtime::{Mapping, MemRefType, VectorType, prelude::*};

use super::plan::{Plan, Variation, place};

/// A loop over `range` with the body of `op` on vectors.
pub(super) fn build(
    op: scf::ForOp,
    plan: &Plan,
    range: scf::Range,
    builder: &mut Builder<'_>,
) -> Result<scf::ForOp> {
    let mut widener = Widener { plan, copies: Mapping::new() };
    for usage in plan.memrefs.iter().filter(|usage| usage.is_contiguous) {
        widener.copies.map(usage.memref, with_unit_stride(usage.memref, builder)?);
    }
    widener.copy_loop(op, range, &[], builder)
}

/// `memref` with a type that states its last stride, which the guard has found to be one.
fn with_unit_stride(memref: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let ty = memref.ty(builder).cast::<MemRefType>(builder).expect("the plan has ranked memrefs");
    let mut layout = ty.strides_and_offset(builder).expect("and they are strided");
    match layout.strides.last_mut() {
        Some(last @ &mut DYNAMIC) => *last = 1,
        _ => return Ok(memref),
    }
    let ty = ty.replace_layout(builder, Some(layout.to_attr(builder)));
    memref::CastOp::build(*ty, memref).value(builder)
}

struct Widener<'p> {
    plan: &'p Plan,
    /// The copy of a consecutive value is that of the first lane, and of any other that varies a vector.
    copies: Mapping,
}

impl Widener<'_> {
    fn copy_loop(
        &mut self,
        op: scf::ForOp,
        range: scf::Range,
        inits: &[Value],
        builder: &mut Builder<'_>,
    ) -> Result<scf::ForOp> {
        let body = op.region(builder);
        let ops: Vec<Op> = body.ops(builder).collect();
        let (end, ops) = ops.split_last().expect("a body has a terminator");
        let copy = scf::ForOp::create(builder, range, inits, |inside, counter, carried| {
            self.map_all(body.arguments(inside), &[&[counter], carried].concat());
            for &inner in ops {
                inside.use_location(inner.location(inside));
                let results = self.copy(inner, inside)?;
                self.map_all(inner.results(inside), &results);
            }
            self.vectors(&Values::from(end.operands(inside)), inside)
        })?;
        let is_unsigned = op.attr(builder, "unsignedCmp");
        builder.set_attr(*copy, "unsignedCmp", is_unsigned);
        Ok(copy)
    }

    fn map_all(&mut self, old: &[Value], new: &[Value]) {
        old.iter().zip(new).for_each(|(&old, &new)| self.copies.map(old, new));
    }

    /// Builds what stands for `op`, and gives the copies of its results.
    fn copy(&mut self, op: Op, builder: &mut Builder<'_>) -> Result<Values> {
        let operands = Values::from(op.operands(builder));
        let copies: Values = operands.iter().map(|&operand| self.copies.value(operand)).collect();
        if let Some(inner) = op.cast::<scf::ForOp>(builder) {
            let inits = self.vectors(&operands[3..], builder)?;
            let copy = self.copy_loop(inner, [copies[0], copies[1], copies[2]], &inits, builder)?;
            return Ok(copy.results(builder).into());
        }
        if op.is::<memref::StoreOp>(builder) {
            let value = self.vector(operands[0], builder)?;
            vector::StoreOp::build(value, copies[1], &copies[2..]).insert(builder)?;
            return Ok(Values::new());
        }
        let first = op.results(builder).first();
        if first.is_none_or(|&result| self.plan.variation(result) != Variation::Any) {
            let copy = builder.clone_op(op, &mut self.copies);
            builder.place(copy);
            return Ok(copy.results(builder).into());
        }
        let types: Types = op.result_types(builder).map(|ty| self.widened(ty, builder)).collect();
        let address = place(op, builder).map(|place| self.plan.variation_of_place(place, builder));
        Ok(match address {
            Some(Variation::Consecutive) => {
                smallvec![vector::LoadOp::build(types[0], copies[0], &copies[1..]).value(builder)?]
            }
            Some(_) => smallvec![self.gather(types[0], copies[0], &operands[1..], builder)?],
            None => {
                let mut state = OpState::like(op, builder);
                (state.operands, state.result_types) = (self.vectors(&operands, builder)?, types);
                builder.create(state)?.results(builder).into()
            }
        })
    }

    fn gather(
        &self,
        ty: Type,
        memref: Value,
        indices: &[Value],
        builder: &mut Builder<'_>,
    ) -> Result<Value> {
        let indices = indices.iter().map(|&index| self.lanes(index, builder));
        let indices: Vec<Values> = indices.collect::<Result<_>>()?;
        let load = |lane: usize| {
            let own: Values = indices.iter().map(|lanes| lanes[lane]).collect();
            memref::LoadOp::build(memref, &own).value(builder)
        };
        let elements: Values = (0..self.plan.lanes as usize).map(load).collect::<Result<_>>()?;
        vector::FromElementsOp::build(ty, &elements).value(builder)
    }

    fn widened(&self, scalar: Type, ctx: &Context) -> Type {
        *VectorType::new(ctx, &[self.plan.lanes], scalar)
    }

    /// What `value` is in each lane.
    fn lanes(&self, value: Value, builder: &mut Builder<'_>) -> Result<Values> {
        let (copy, lanes) = (self.copies.value(value), 0..self.plan.lanes);
        match self.plan.variation(value) {
            Variation::Uniform => Ok(lanes.map(|_| copy).collect()),
            Variation::Consecutive => {
                lanes.map(|lane| builder.apply_int::<arith::AddIOp>(copy, lane)).collect()
            }
            Variation::Any => {
                Ok(vector::ToElementsOp::build(copy).insert(builder)?.results(builder).into())
            }
        }
    }

    /// The same as one vector.
    fn vector(&self, value: Value, builder: &mut Builder<'_>) -> Result<Value> {
        let (copy, ty) = (self.copies.value(value), self.widened(value.ty(builder), builder));
        match self.plan.variation(value) {
            Variation::Uniform => vector::BroadcastOp::build(ty, copy).value(builder),
            Variation::Consecutive => {
                vector::FromElementsOp::build(ty, &self.lanes(value, builder)?).value(builder)
            }
            Variation::Any => Ok(copy),
        }
    }

    fn vectors(&self, values: &[Value], builder: &mut Builder<'_>) -> Result<Values> {
        values.iter().map(|&value| self.vector(value, builder)).collect()
    }
}
