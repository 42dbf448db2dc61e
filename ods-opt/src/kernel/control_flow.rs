//! `--kernel-expand-ops`: spells out the control flow and the copies that have no pattern, in `scf.if` and `scf.for`.

use ods_defs::arith::{self, Arithmetic, CmpIPredicate};
use ods_defs::{bufferization, memref, scf, ub};
use ods_runtime::{MemRefType, prelude::*};

use super::{KernelExpandOps, top_block};
use crate::lower::{Expansion, expand_each, inline_region};
use crate::to_spirv::gpu::expand_all_reduces;

impl Run for KernelExpandOps {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        expand_each(root, ir, expand)?;
        let functions: Vec<Op> = top_block(root, ir)?.ops(ir).collect();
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
    } else if let Some(op) = op.cast(builder) {
        switch(op, builder)?
    } else if let Some(op) = op.cast::<scf::ForOp>(builder)
        && matches!(op.step(builder).ty(builder).bit_width(builder), Some(..32))
    {
        widened_loop(op, builder)?
    } else if let Some(op) = op.cast::<memref::CopyOp>(builder) {
        copy(op.source(builder), op.target(builder), builder)?
    } else if op.is::<bufferization::CloneOp>(builder) {
        smallvec![clone(op.operand(builder, 0), op.result(builder, 0).ty(builder), builder)?]
    } else if op.is::<bufferization::DeallocOp>(builder) {
        // No buffer of a kernel is ever freed, so nobody owns one.
        (0..op.results(builder).len()).map(|_| builder.int(Type::I1, 0)).collect::<Result<_>>()?
    } else {
        return Ok(None);
    }))
}

pub(super) fn poison_results(op: Op, builder: &mut Builder<'_>) -> Result<Values> {
    let types: Types = op.result_types(builder).collect();
    types.into_iter().map(|ty| ub::PoisonOp::build(ty).value(builder)).collect()
}

/// The cases stand one after the other, so that many of them do not nest deeply.
fn switch(op: scf::IndexSwitchOp, builder: &mut Builder<'_>) -> Result<Values> {
    let mut results = poison_results(*op, builder)?;
    let cases: Vec<(i64, Region)> =
        op.cases(builder).iter().copied().zip(op.case_regions(builder).to_vec()).collect();
    let (selector, mut is_default) = (op.arg(builder), builder.int(Type::I1, 1)?);
    // An index has 32 bits here, and so never has a greater value.
    for (case, region) in cases.into_iter().filter(|&(case, _)| i32::try_from(case).is_ok()) {
        let is_chosen = builder.compare_int(CmpIPredicate::Eq, selector, case)?;
        is_default = builder.apply::<arith::XOrIOp>(&[is_default, is_chosen])?;
        results = scf::when(builder, is_chosen, &results, |inside| {
            Ok(inline_region(inside, region, &[]))
        })?;
    }
    scf::when(builder, is_default, &results, |inside| {
        Ok(inline_region(inside, op.default_region(inside), &[]))
    })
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

fn copy(source: Value, target: Value, builder: &mut Builder<'_>) -> Result<Values> {
    let Some(rank) =
        source.ty(builder).rank(builder).filter(|_| target.ty(builder).has_rank(builder))
    else {
        bail!("needs ranked memrefs in a kernel");
    };
    let range_of = |dimension| {
        // A size that one type states saves asking the host for it.
        let is_stated = target.ty(builder).dim_size(builder, dimension) != Some(DYNAMIC);
        let size = builder.dim(if is_stated { target } else { source }, dimension)?;
        Ok([builder.index(0)?, size, builder.index(1)?])
    };
    let ranges: Vec<scf::Range> = (0..rank).map(range_of).collect::<Result<_>>()?;
    scf::loop_nest(builder, &ranges, &[], |inside, indices, _| {
        let element = memref::LoadOp::build(source, indices).value(inside)?;
        memref::StoreOp::build(element, target, indices).insert(inside).map(|_| [])
    })
}

fn clone(source: Value, ty: Type, builder: &mut Builder<'_>) -> Result<Value> {
    let Some(shape) = ty.shape(builder).map(<[i64]>::to_vec) else {
        bail!("needs ranked memrefs in a kernel");
    };
    let unknown = (0..shape.len()).filter(|&dimension| shape[dimension] == DYNAMIC);
    let sizes: Values =
        unknown.map(|dimension| builder.dim(source, dimension)).collect::<Result<_>>()?;
    let dense = MemRefType::new(builder, &shape, ty.element_or_self(builder));
    let buffer = memref::AllocOp::build(*dense, &sizes, &[]).value(builder)?;
    copy(source, buffer, builder)?;
    builder.convert::<memref::CastOp>(buffer, ty)
}
