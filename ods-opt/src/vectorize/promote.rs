//! Lets a loop carry an accumulator that it would load and store in every iteration.
//!
//! That is right only under the guard, which has shown that no other memref overlaps a written one.

use ods_defs::arith::{Arithmetic, CmpIPredicate};
use ods_defs::{memref, scf, vector};
use ods_runtime::{Mapping, prelude::*};

use crate::lower::rewrite_at;

/// Promotes one accumulator in each loop of `nest` that has any.
pub(super) fn accumulators(nest: Op, ir: &mut Ir) -> Result {
    let loops: Vec<scf::ForOp> = nest.walk_post_order(ir).filter_map(|op| op.cast(ir)).collect();
    loops.into_iter().try_for_each(|op| match accumulator(op, ir) {
        Some(accesses) => rewrite_at(*op, ir, |builder| promote(op, accesses, builder)),
        None => Ok(()),
    })
}

/// A load and a later store of one fixed place, in a memref to which `op` has no other access.
pub(super) fn accumulator(op: scf::ForOp, ir: &Ir) -> Option<[Op; 2]> {
    let body = op.region(ir);
    let is_store = |op: &Op| op.is::<memref::StoreOp>(ir) || op.is::<vector::StoreOp>(ir);
    body.ops(ir).filter(is_store).find_map(|store| {
        let (stored, place) = store.operands(ir).split_first()?;
        let mut users = op.walk(ir).filter(|user| user.operands(ir).contains(&place[0]));
        let load = users.next()?;
        let is_pair = users.eq([store])
            && (load.is::<memref::LoadOp>(ir) || load.is::<vector::LoadOp>(ir))
            && load.parent_region(ir) == Some(body)
            && load.operands(ir) == place
            && load.result(ir, 0).ty(ir) == stored.ty(ir)
            && place.iter().all(|value| value.parent_region(ir) != Some(body));
        (is_pair && !op.unsigned_cmp(ir)).then_some([load, store])
    })
}

fn promote(op: scf::ForOp, [load, store]: [Op; 2], builder: &mut Builder<'_>) -> Result {
    let range = [op.lower_bound(builder), op.upper_bound(builder), op.step(builder)];
    let mut inits = Values::from(&op.operands(builder)[3..]);
    // A loop that never runs accesses nothing.
    let runs = builder.compare(CmpIPredicate::Slt, range[0], range[1])?;
    let results = scf::when(builder, runs, &inits.clone(), |builder| {
        let body = op.region(builder).blocks(builder)[0];
        let first = builder.clone_op(load, &mut Mapping::new());
        builder.place(first);
        inits.push(first.result(builder, 0));
        let carrying = scf::ForOp::create(builder, range, &inits, |inside, counter, carried| {
            let (&total, others) = carried.split_last().expect("one was added");
            inside.replace_op(load, &[total]);
            let mut yielded = inside.inline_body(body, &[&[counter], others].concat());
            yielded.push(store.operand(inside, 0));
            Ok(yielded)
        })?;
        let mut results = Values::from(carrying.results(builder));
        builder.place(store);
        builder.set_operand(store, 0, results.pop().expect("one was added"));
        Ok(results)
    })?;
    builder.replace_op(op, &results);
    Ok(())
}
