//! Turns parallel loops into `scf.for` loops, which run the iterations in order.

use ods_defs::arith::Arithmetic;
use ods_defs::scf;
use ods_runtime::prelude::*;

use super::{Expansion, ScfForallToFor, ScfParallelToFor, expand_each_of, inline_region};

impl Run for ScfForallToFor {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        expand_each_of(root, ir, forall)
    }
}

impl Run for ScfParallelToFor {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        expand_each_of(root, ir, parallel)
    }
}

fn ranges([lower, upper, step]: [&[Value]; 3]) -> Vec<scf::Range> {
    (0..step.len()).map(|index| [lower[index], upper[index], step[index]]).collect()
}

pub(super) fn forall(op: scf::ForallOp, builder: &mut Builder<'_>) -> Expansion {
    ensure!(
        op.results(builder).is_empty(),
        "must work on buffers to be lowered: bufferize it first"
    );
    let [lower, upper, step] = op.mixed_bounds(builder).map(|list| builder.all_mixed(&list));
    let results = scf::loop_nest(
        builder,
        &ranges([&lower?, &upper?, &step?]),
        &[],
        |inside, counters, _| Ok(inline_region(inside, op.region(inside), counters)),
    )?;
    Ok(Some(results))
}

pub(super) fn parallel(op: scf::ParallelOp, builder: &mut Builder<'_>) -> Expansion {
    let ranges = ranges([op.lower_bound(builder), op.upper_bound(builder), op.step(builder)]);
    let inits = Values::from(op.init_vals(builder));
    let results = scf::loop_nest(builder, &ranges, &inits, |inside, counters, totals| {
        let terms = inline_region(inside, op.region(inside), counters);
        let end = op.region(inside).ops(inside).last();
        let reductions = end.map_or_else(Vec::new, |end| end.regions(inside).to_vec());
        let reduce = |(index, body)| inline_region(inside, body, &[totals[index], terms[index]])[0];
        Ok(reductions.into_iter().enumerate().map(reduce).collect::<Values>())
    })?;
    Ok(Some(results))
}
