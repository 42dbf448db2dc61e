//! Replaces a `tensor.empty` by the part of another tensor that its updated value is inserted into.
//!
//! An empty tensor may hold anything, so that changes no value. Bufferization then needs neither its
//! allocation nor the copy.

#[rustfmt::skip]
mod generated;

use ods_defs::bufferization::{MaterializeInDestinationOp, ToTensorOp};
use ods_defs::memref::tensor_type;
use ods_defs::tensor::{CastOp, EmptyOp, ExtractSliceOp, ReshapeOp, Slice};
use ods_runtime::analysis::{Dominance, exits};
use ods_runtime::prelude::*;
use ods_runtime::{RankedTensorType, TensorType};
use rustc_hash::FxHashSet;

pub use self::generated::*;
use crate::bufferize::{DynBufferizable, Facts, Relation, Subset};

/// An op that overwrites a part of `dest`, or all of it, with `source`.
struct Insertion {
    op: Op,
    source: Use,
    dest: Use,
    slice: Option<Slice>,
}

impl Run for EliminateEmptyTensors {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let insertions: Vec<_> = root.walk(ir).filter_map(|op| Insertion::of(op, ir)).collect();
        let (mut dominance, mut visited) = (Dominance::new(), FxHashSet::default());
        // A later insertion may replace the destination of an earlier one.
        for insertion in insertions.iter().rev() {
            for at in empty_origins(insertion.source, &mut visited, ir) {
                if let Some(anchor) = insertion.place_for(at, &mut dominance, ir) {
                    insertion.replace(at, anchor, ir)?;
                }
            }
        }
        Ok(())
    }
}

/// The uses of empty tensors whose buffers `source` may get, with their shape.
fn empty_origins(source: Use, visited: &mut FxHashSet<Value>, ir: &Ir) -> Vec<Use> {
    let (mut pending, mut origins, facts) = (vec![source], Vec::new(), Facts::default());
    while let Some(at) = pending.pop() {
        let (value, ty) = (at.value(ir), at.ty(ir));
        let Some(op) = value.defining_op(ir) else { continue };
        if op.is::<EmptyOp>(ir) {
            origins.push(at);
            continue;
        } else if !visited.insert(value) {
            continue;
        }
        let yields = op.regions(ir).iter().flat_map(|&region| exits(region, ir));
        for giver in
            std::iter::once(op).chain(yields).filter_map(|op| op.cast::<DynBufferizable>(ir))
        {
            let keeps_shape = |operand: &Use| operand.ty(ir) == ty || op.is::<CastOp>(ir);
            let operands =
                giver.operand_uses(ir).filter(|operand| operand.ty(ir).is::<TensorType>(ir));
            pending.extend(operands.filter(keeps_shape).filter(|operand| {
                giver.aliases(ir, operand.index, &facts).iter().any(|alias| {
                    // A tensor that is not sure to be the source may have other dynamic sizes.
                    let has_sizes = (alias.is_definite && !giver.is::<ReshapeOp>(ir))
                        || ty.has_static_shape(ir);
                    alias.value == value && alias.relation == Relation::Equivalent && has_sizes
                })
            }));
        }
    }
    origins
}

impl Insertion {
    fn of(op: Op, ir: &Ir) -> Option<Self> {
        let Subset::Insertion { source, dest, slice } =
            op.cast::<DynBufferizable>(ir)?.subset(ir)?
        else {
            return None;
        };
        let (source, dest) = (Use { op, index: source }, Use { op, index: dest });
        source.ty(ir).is::<RankedTensorType>(ir).then_some(Self { op, source, dest, slice })
    }

    /// The op before which the part can be extracted for the use `at`: the empty tensor, or else the
    /// first later one that sees the destination and the slice.
    fn place_for(&self, at: Use, dominance: &mut Dominance, ir: &Ir) -> Option<Op> {
        let lists = self.slice.iter().flat_map(|it| [&it.offsets, &it.sizes, &it.strides]);
        let numbers = lists.flatten().filter_map(|entry| entry.as_dynamic());
        let needed: Values = numbers.chain([self.dest.value(ir)]).collect();
        if at == self.source || !needed.iter().all(|&value| dominance.is_visible(ir, value, at.op))
        {
            return None;
        }
        let follower = |value: &Value| match value.defining_op(ir) {
            Some(op) => op.next_op(ir),
            None => value.parent_block(ir)?.first_op(ir),
        };
        // A part that may lie out of bounds must not be written to unless the insertion runs too.
        let holds_ops =
            |op: &Op| op.cast::<DynBufferizable>(ir).is_none_or(|op| op.can_hold_copies(ir));
        let home = self
            .op
            .ancestors(ir)
            .find(|op| op.parent_op(ir).iter().all(holds_ops))?
            .parent_block(ir);
        let is_static = needed.len() == 1
            && [self.source, self.dest].iter().all(|it| it.ty(ir).has_static_shape(ir));
        let anchors =
            at.value(ir).defining_op(ir).into_iter().chain(needed.iter().filter_map(follower));
        let mut anchors = anchors
            .chain(at.op.ancestors(ir))
            .filter(|op| is_static || op.parent_block(ir) == home);
        let anchor =
            anchors.find(|&op| needed.iter().all(|&it| dominance.is_visible(ir, it, op)))?;
        (self.dest.ty(ir).is::<TensorType>(ir) || self.may_write_from(anchor, ir)).then_some(anchor)
    }

    /// Whether a destination that is a memref may be written to from `anchor` on: no tensor has it,
    /// and nothing could see the write come early.
    fn may_write_from(&self, anchor: Op, ir: &Ir) -> bool {
        let between = std::iter::successors(Some(anchor), |op| op.next_op(ir));
        self.op.cast::<MaterializeInDestinationOp>(ir).is_some_and(|op| op.restrict(ir))
            && anchor.parent_block(ir) == self.op.parent_block(ir)
            && between.take_while(|&op| op != self.op).all(|op| op.is_memory_effect_free(ir))
    }

    fn replace(&self, at: Use, anchor: Op, ir: &mut Ir) -> Result {
        let (empty, dest, ty) = (at.value(ir), self.dest.value(ir), self.source.ty(ir));
        let builder = &mut Builder::at(ir, InsertPoint::Before(anchor));
        builder.use_location(self.op.location(builder));
        let mut part = match &self.slice {
            Some(slice) => ExtractSliceOp::build_slice(builder, ty, dest, slice).value(builder)?,
            None if dest.ty(builder).is::<TensorType>(builder) => dest,
            None => {
                // Only one op may promise to have the memref to itself.
                builder.set_attr(self.op, "restrict", None);
                let ty = tensor_type(builder, dest.ty(builder)).unwrap_or(ty);
                ToTensorOp::build(ty, dest).restrict(true).writable(true).value(builder)?
            }
        };
        if part.ty(builder) != empty.ty(builder) {
            part = CastOp::build(empty.ty(builder), part).value(builder)?;
        }
        builder.set_operand(at.op, at.index, part);
        if let Some(op) = empty.defining_op(builder).filter(|op| !op.has_uses(builder)) {
            builder.erase(op);
        }
        Ok(())
    }
}
