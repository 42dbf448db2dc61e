//! `--expand-memref-copy`.

use ods_defs::arith::Arithmetic;
use ods_defs::{memref, scf};
use ods_runtime::prelude::*;

use super::{ExpandMemrefCopy, Expansion, expand_each_of};

impl Run for ExpandMemrefCopy {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        expand_each_of(root, ir, copy)
    }
}

fn copy(op: memref::CopyOp, builder: &mut Builder<'_>) -> Expansion {
    let (source, target) = (op.source(builder), op.target(builder));
    let Some(rank) =
        source.ty(builder).rank(builder).filter(|_| target.ty(builder).has_rank(builder))
    else {
        return Ok(None);
    };
    let range_of = |dimension| {
        // A size that one type states need not be asked for.
        let is_stated = target.ty(builder).dim_size(builder, dimension) != Some(DYNAMIC);
        let size = builder.dim(if is_stated { target } else { source }, dimension)?;
        Ok([builder.index(0)?, size, builder.index(1)?])
    };
    let ranges: Vec<scf::Range> = (0..rank).map(range_of).collect::<Result<_>>()?;
    scf::loop_nest(builder, &ranges, &[], |inside, indices, _| {
        let element = memref::LoadOp::build(source, indices).value(inside)?;
        memref::StoreOp::build(element, target, indices).insert(inside).map(|_| [])
    })
    .map(Some)
}
