//! How the ops of `linalg` use buffers.

use ods_defs::linalg::{DynLinalgOp, GenericOp, LinalgDialect, LinalgOpVtable, SoftmaxOp};
use ods_runtime::Model;
use ods_runtime::affine::AffineMap;
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::{Bufferizable, DynBufferizable, Facts, Rewriter, lower};

pub(super) fn attach(context: &mut Context) {
    attach!(context, SoftmaxOp);
    // The model asks nothing that is particular to `generic`, so it serves every structured op.
    let structured = DynBufferizable::vtable::<GenericOp, Bundled>();
    for &op in LinalgDialect::INFO.ops {
        if context.vtable::<LinalgOpVtable>(op).is_some() {
            context.attach(Model::new(op, structured));
        }
    }
}

impl Bufferizable<Bundled> for GenericOp {
    fn reads(self, ir: &Ir, operand: usize, facts: &Facts) -> bool {
        self.cast::<DynLinalgOp>(ir).is_none_or(|op| {
            op.payload_uses(ir, operand)
                || (self.writes(ir, operand, facts) && !visits_all(op, operand, ir))
        })
    }

    fn is_elementwise(self, ir: &Ir, read: usize, written: usize) -> bool {
        self.cast::<DynLinalgOp>(ir).is_some_and(|op| {
            let nest = op.loop_nest(ir);
            let [from, to] = [read, written].map(|index| nest.indexing_maps()[index]);
            nest.is_parallel() && from == to && to.is_permutation(ir)
        })
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        lower::linalg::bufferize(*self, rewriter)
    }
}

/// Whether the loops reach every element of an operand. Those that write a diagonal do not, and
/// neither do those that a reduction of size 0 keeps from running.
fn visits_all(op: DynLinalgOp, operand: usize, ir: &Ir) -> bool {
    let maps = op.loop_nest(ir).indexing_maps();
    let shape = |operand: usize| op.operand(ir, operand).ty(ir).shape(ir).unwrap_or_default();
    let map = match maps[operand] {
        map if map.is_projected_permutation(ir) => map,
        map => map.filter_results(ir, |dim| shape(operand)[dim] != 1),
    };
    let runs = |dim: usize| {
        let size = |(operand, map): (usize, &AffineMap)| {
            Some(shape(operand)[map.result_position(ir, dim)?])
        };
        maps.iter().enumerate().filter_map(size).any(|size| size > 0)
    };
    map.is_projected_permutation(ir)
        && (0..map.dim_count(ir)).all(|dim| map.result_position(ir, dim).is_some() || runs(dim))
}

impl Bufferizable<Bundled> for SoftmaxOp {
    fn reads(self, ir: &Ir, operand: usize, facts: &Facts) -> bool {
        !self.writes(ir, operand, facts)
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        lower::linalg::bufferize(*self, rewriter)
    }
}
