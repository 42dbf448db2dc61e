//! `--kernel-expand-ops`: spells out the ops that a shader lacks, and that no general pass lowers.

use ods_defs::arith::{self, Arithmetic};
use ods_defs::builtin::ModuleOp;
use ods_defs::{bufferization, memref, scf};
use ods_runtime::prelude::*;

use super::KernelExpandOps;
use crate::bufferize::{Hooks, Memory};
use crate::lower::{Expansion, expand_each, inline_region, poison_results};
use crate::to_spirv::gpu::expand_all_reduces;

impl Run for KernelExpandOps {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        expand_each(root, ir, expand)?;
        let functions: Vec<Op> = ModuleOp::wrap(root).body(ir).ops(ir).collect();
        functions.into_iter().try_for_each(|function| expand_all_reduces(function, ir))
    }
}

fn expand(op: Op, builder: &mut Builder<'_>) -> Expansion {
    Ok(Some(if op.is::<scf::ExecuteRegionOp>(builder) || op.is::<memref::AllocaScopeOp>(builder) {
        ensure!(
            op.region(builder, 0).blocks(builder).len() == 1,
            "has branches that are not of 'cf'"
        );
        // A region that never ends yields nothing.
        let results = inline_region(builder, op.region(builder, 0), &[]);
        if results.is_empty() { poison_results(op, builder)? } else { results }
    } else if let Some(op) = op.cast::<scf::ForOp>(builder)
        && matches!(op.step(builder).ty(builder).bit_width(builder), Some(..32))
    {
        widened_loop(op, builder)?
    } else if let Some(op) = op.cast::<bufferization::CloneOp>(builder) {
        let memory = Memory { hooks: &Hooks::default(), alignment: None };
        smallvec![memory.clone_buffer(
            builder,
            op.input(builder),
            op.output(builder).ty(builder)
        )?]
    } else if op.is::<bufferization::DeallocOp>(builder) {
        // No buffer of a kernel is ever freed, so nobody owns one.
        (0..op.results(builder).len()).map(|_| builder.int(Type::I1, 0)).collect::<Result<_>>()?
    } else {
        return Ok(None);
    }))
}

/// A narrow counter may be emulated, which a loop cannot do, so an index counts instead.
fn widened_loop(op: scf::ForOp, builder: &mut Builder<'_>) -> Result<Values> {
    let widen = if op.unsigned_cmp(builder) {
        arith::IndexCastUIOp::INFO
    } else {
        arith::IndexCastOp::INFO
    };
    let bounds = [op.lower_bound(builder), op.upper_bound(builder), op.step(builder)];
    let [lower, upper, step] = bounds.map(|bound| builder.op(widen, Type::INDEX, &[bound]));
    let inits = Values::from(op.init_args(builder));
    scf::loop_nest(builder, &[[lower?, upper?, step?]], &inits, |inside, counters, carried| {
        let counter = inside.convert::<arith::IndexCastOp>(counters[0], bounds[0].ty(inside))?;
        Ok(inline_region(inside, op.region(inside), &[&[counter], carried].concat()))
    })
}
