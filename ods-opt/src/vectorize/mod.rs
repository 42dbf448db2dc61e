//! `--vectorize-loops`: runs neighbouring iterations of an `scf.for` in lockstep, one in each lane.
//!
//! The loop may be an outer one, such as the second of a matrix product. Each iteration still does
//! its own ops in their order, so no result changes by a bit. The old loop stays for the iterations
//! that are left over, and for all of them if memrefs turn out to overlap. A loop that stays may
//! still keep its accumulator out of memory.

#[rustfmt::skip]
mod generated;
mod guard;
mod plan;
mod promote;
mod widen;

use ods_defs::arith::{self, Arithmetic};
use ods_defs::scf;
use ods_defs::shared::constant_int;
use ods_runtime::interfaces::DynLoopLikeOpInterface;
use ods_runtime::transforms::{cse, hoist_invariants};
use ods_runtime::{Mapping, prelude::*};

pub use self::generated::*;
use self::plan::{Plan, Usage};
use crate::lower::{erase_unused_since, rewrite_at};

impl Run for VectorizeLoops {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let loops: Vec<scf::ForOp> =
            root.walk_post_order(ir).filter_map(|op| op.cast(ir)).collect();
        loops.iter().try_for_each(|&op| improve(op, ir, Plan::of, vectorize))?;
        // Only now, since a loop with a guard inside cannot be vectorized.
        let reduces = |op, ir: &Ir| promote::accumulator(op, ir).and_then(|_| plan::usages(op, ir));
        for op in loops {
            if op.is_live(ir) {
                improve(op, ir, reduces, carry_accumulator)?;
            }
        }
        Ok(())
    }
}

/// Has `rewrite` change `op` if `decide` has a plan for it, and else leaves it as it is.
fn improve<P>(
    op: scf::ForOp,
    ir: &mut Ir,
    decide: impl FnOnce(scf::ForOp, &Ir) -> Option<P>,
    rewrite: impl FnOnce(scf::ForOp, P, &mut Builder<'_>) -> Result,
) -> Result {
    if plan::is_candidate(op, ir)
        && let Ok(plan) = ir.attempt(|ir| prepare(op, ir).and_then(|()| decide(op, ir)).ok_or(()))
    {
        let first_new = ir.op_count();
        rewrite_at(*op, ir, |builder| rewrite(op, plan, builder))?;
        erase_unused_since(first_new, ir);
    }
    Ok(())
}

/// After this, what is invariant lies outside its loop, and equal indices are one value.
fn prepare(op: scf::ForOp, ir: &mut Ir) -> Option<()> {
    let loops: Vec<DynLoopLikeOpInterface> =
        op.walk_post_order(ir).filter_map(|op| op.cast(ir)).collect();
    let (&outer, inner) = loops.split_last()?;
    inner.iter().for_each(|&inner| _ = hoist_invariants(inner, ir));
    cse::run(*op, ir).ok()?;
    hoist_invariants(outer, ir);
    Some(())
}

fn vectorize(op: scf::ForOp, plan: Plan, builder: &mut Builder<'_>) -> Result {
    let (lower, upper) = (op.lower_bound(builder), op.upper_bound(builder));
    let is_safe = guard::holds(&plan.memrefs, builder)?;
    let done = scf::when(builder, is_safe, &[lower], |builder| {
        let end = builder.apply::<arith::MaxSIOp>(&[upper, lower])?;
        let trips = builder.apply::<arith::SubIOp>(&[end, lower])?;
        let whole = builder.apply_int::<arith::AndIOp>(trips, -plan.lanes)?;
        let end = builder.apply::<arith::AddIOp>(&[lower, whole])?;
        let range = [lower, end, builder.index(plan.lanes)?];
        let wide = widen::build(op, &plan, range, builder)?;
        promote::accumulators(*wide, builder)?;
        Ok([end])
    })?[0];
    match constant_int(done, builder) {
        Some(done) if constant_int(upper, builder) == Some(done) => builder.erase(op),
        _ => builder.set_operand(*op, 0, done),
    }
    Ok(())
}

fn carry_accumulator(op: scf::ForOp, memrefs: Vec<Usage>, builder: &mut Builder<'_>) -> Result {
    let is_safe = guard::holds(&memrefs, builder)?;
    match constant_int(is_safe, builder) {
        Some(0) => Ok(()),
        Some(_) => promote::accumulators(*op, builder),
        None => {
            let copy = builder.clone_op(*op, &mut Mapping::new());
            let choice = scf::IfOp::create(
                builder,
                is_safe,
                &[],
                |_| Ok([]),
                |inside| {
                    inside.place(copy);
                    Ok([])
                },
            )?;
            let then = choice.then_region(builder).blocks(builder)[0];
            builder.move_op(op, InsertPoint::Start(then));
            promote::accumulators(*op, builder)
        }
    }
}
