//! Moves allocations to better places: out of conditionals, out of loops, and onto the stack.
//!
//! None of these passes touches a buffer that is captured, or freed by hand where it cannot follow.

#[rustfmt::skip]
mod generated;
mod reach;

use ods_defs::arith::{Arithmetic, MaxSIOp};
use ods_defs::memref::{AllocOp, AllocaOp, DimOp, RankOp};
use ods_defs::shared::constant_int;
use ods_runtime::analysis::Dominance;
use ods_runtime::interfaces::DynRegionBranchOpInterface;
use ods_runtime::prelude::*;
use ods_runtime::{ComplexType, VectorType, shape};

pub use self::generated::*;
use self::reach::Reach;

/// Where an allocation is to go.
struct Move {
    allocation: Op,
    /// It goes before this op.
    anchor: Op,
}

impl Run for BufferHoisting {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let (reach, mut dominance) = (Reach::of(root, ir), Dominance::new());
        let is_movable = |op: &Op| op.is::<AllocOp>(ir) && reach.is_movable(*op, ir);
        let allocations =
            root.walk(ir).filter(is_movable).filter(|&op| reach.free_of(op).is_none());
        let moves = allocations.map(|allocation| {
            let step = |anchor: Op| {
                let block = anchor.parent_block(ir)?;
                if reach.is_confined_to(allocation, block, ir) || reach.is_in_cycle(block) {
                    None
                } else if block.is_entry(ir) {
                    block.parent_op(ir).filter(|_| runs(block, ir) == Some(Runs::AtMostOnce))
                } else {
                    reach.dominator(block).filter(|&above| !reach.is_in_cycle(above))?.last_op(ir)
                }
            };
            climb(allocation, step, &mut dominance, ir)
        });
        moves.collect::<Vec<_>>().iter().try_for_each(|it| it.apply(ir))
    }
}

impl Run for BufferLoopHoisting {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let (reach, mut dominance) = (Reach::of(root, ir), Dominance::new());
        let is_allocation = |op: &Op| op.is::<AllocOp>(ir) || op.is::<AllocaOp>(ir);
        let allocations =
            root.walk(ir).filter(is_allocation).filter(|&op| reach.is_movable(op, ir));
        let moves = allocations.map(|allocation| {
            let step = |anchor| leave_loop(allocation, anchor, &reach, ir);
            climb(allocation, step, &mut dominance, ir)
        });
        for hoist in moves.filter(|it| it.anchor != it.allocation).collect::<Vec<_>>() {
            hoist.apply(ir)?;
            if let Some(free) = reach.free_of(hoist.allocation) {
                ir.insert(free, InsertPoint::After(hoist.anchor));
            }
        }
        Ok(())
    }
}

impl Run for PromoteBuffersToStack {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let (reach, mut dominance) = (Reach::of(root, ir), Dominance::new());
        let allocations = root.walk(ir).filter_map(|op| op.cast::<AllocOp>(ir));
        let small = allocations.filter(|&op| self.is_small(op, ir)).map(|op| *op);
        let promoted = small.filter(|&op| reach.is_movable(op, ir) && reach.free_of(op).is_none());
        let moves = promoted.filter_map(|op| place_on_stack(op, &reach, &mut dominance, ir));
        for Move { allocation, anchor } in moves.collect::<Vec<_>>() {
            let op: AllocOp = allocation.cast(ir).expect("only these are promoted");
            let (ty, alignment) = (op.memref(ir).ty(ir), op.alignment(ir));
            let alloca = AllocaOp::build(ty, op.dynamic_sizes(ir), op.symbol_operands(ir));
            let alloca = alloca.alignment(alignment).location(op.location(ir));
            let buffer = alloca.value(&mut Builder::at(ir, InsertPoint::Before(anchor)))?;
            ir.replace_op(allocation, &[buffer]);
        }
        Ok(())
    }
}

impl PromoteBuffersToStack {
    fn is_small(&self, op: AllocOp, ir: &Ir) -> bool {
        let ty = op.memref(ir).ty(ir);
        let sizes = ty.shape(ir).unwrap_or_default();
        let is_rank = |size: &Value| size.defined_by::<RankOp>(ir).is_some();
        let are_few = sizes.len() <= self.max_rank_of_allocated_mem_ref as usize;
        let dynamic = op.dynamic_sizes(ir);
        let statics: Vec<i64> = sizes.iter().copied().filter(|&size| size != DYNAMIC).collect();
        let bytes = shape::element_count(&statics).zip(byte_size(ty.element_or_self(ir), ir));
        let bytes = bytes.and_then(|(count, each)| count.checked_mul(each));
        (dynamic.is_empty() || (are_few && dynamic.iter().all(is_rank)))
            && bytes.is_some_and(|bytes| bytes <= self.max_alloc_size_in_bytes.into())
    }
}

fn byte_size(ty: Type, ctx: &Context) -> Option<i64> {
    if let Some(complex) = ty.cast::<ComplexType>(ctx) {
        return Some(2 * byte_size(complex.element_type(ctx), ctx)?);
    }
    match ty.cast::<VectorType>(ctx) {
        Some(vector) => {
            ty.element_count(ctx)?.checked_mul(byte_size(vector.element_type(ctx), ctx)?)
        }
        None => Some(ty.storage_width(ctx)?.div_ceil(8).into()),
    }
}

/// A stack buffer must stay within the nearest scope around it. It goes before the loops that it is
/// in, since a lowered loop does not give its stack back after each iteration.
fn place_on_stack(op: Op, reach: &Reach, dominance: &mut Dominance, ir: &Ir) -> Option<Move> {
    let is_scope = |op: &Op| op.has_trait(ir, Traits::AUTOMATIC_ALLOCATION_SCOPE);
    let (mut place, mut inner) = (op, op);
    loop {
        let block = inner.parent_block(ir).filter(|&block| !reach.is_in_cycle(block))?;
        let (entry, parent) = (block.parent_region(ir)?.entry(ir)?, block.parent_op(ir)?);
        match runs(entry, ir) {
            Some(Runs::InTurn) => {
                place = leave_loop(op, inner, reach, ir)?;
                let mut operands = op.operands(ir).iter();
                operands.all(|&size| dominance.is_visible(ir, size, place)).then_some(())?;
            }
            _ if is_scope(&parent) => {
                let stays = reach.is_confined_to(op, entry, ir);
                return stays.then_some(Move { allocation: op, anchor: place });
            }
            Some(Runs::AtMostOnce) => {}
            None => return None,
        }
        inner = parent;
    }
}

/// How often the region of an entry block runs, in one run of its op.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Runs {
    AtMostOnce,
    /// Any number of times, one after the other.
    InTurn,
}

fn runs(entry: Block, ir: &Ir) -> Option<Runs> {
    let (region, op) = (entry.parent_region(ir)?, entry.parent_op(ir)?);
    let is_closed =
        op.has_marker(ir, "HasParallelRegion") || op.has_trait(ir, Traits::ISOLATED_FROM_ABOVE);
    let op = op.cast::<DynRegionBranchOpInterface>(ir).filter(|_| !is_closed)?;
    Some(if op.is_repetitive(ir, region) { Runs::InTurn } else { Runs::AtMostOnce })
}

/// The loop around `anchor`, if no iteration hands the buffer on.
fn leave_loop(allocation: Op, anchor: Op, reach: &Reach, ir: &Ir) -> Option<Op> {
    let block = anchor.parent_block(ir).filter(|&block| !reach.is_in_cycle(block))?;
    let entry = block.parent_region(ir)?.entry(ir)?;
    let can_leave = runs(entry, ir)? == Runs::InTurn && reach.is_confined_to(allocation, entry, ir);
    block.parent_op(ir).filter(|_| can_leave)
}

/// Takes each `step` upwards, for as long as the sizes of the allocation are defined there.
fn climb(
    allocation: Op,
    step: impl Fn(Op) -> Option<Op>,
    dominance: &mut Dominance,
    ir: &Ir,
) -> Move {
    let mut anchor = allocation;
    while let Some(next) = step(anchor)
        && allocation.operands(ir).iter().all(|&size| dominance.is_visible(ir, size, next))
    {
        anchor = next;
    }
    Move { allocation, anchor }
}

impl Move {
    /// The allocation may now run where it did not, and where a size may be negative.
    fn apply(&self, ir: &mut Ir) -> Result {
        if self.anchor == self.allocation {
            return Ok(());
        }
        ir.insert(self.allocation, InsertPoint::Before(self.anchor));
        let builder = &mut Builder::at(ir, InsertPoint::Before(self.allocation));
        for at in self.allocation.operand_group_uses(builder, 0) {
            let size = at.value(builder);
            let is_natural = constant_int(size, builder).is_some_and(|size| size >= 0)
                || size
                    .defining_op(builder)
                    .is_some_and(|op| op.is::<DimOp>(builder) || op.is::<RankOp>(builder));
            if !is_natural {
                let clamped = builder.apply_int::<MaxSIOp>(size, 0)?;
                builder.set_operand(at.op, at.index, clamped);
            }
        }
        Ok(())
    }
}
