//! Expands structured ops, copies and the rest of `scf`. One invocation runs all the iterations.

use ods_defs::arith::{self, CmpIPredicate};
use ods_defs::linalg::{self, DynLinalgOp};
use ods_defs::{bufferization, memref, scf};
use ods_runtime::{MemRefType, prelude::*};

use super::{Expansion, affine};
use crate::kernel::code::{Code, Range, nest, splice_region, when};

pub(super) fn expand(op: Op, builder: &mut Builder<'_>) -> Expansion {
    Ok(Some(if let Some(op) = op.cast(builder) {
        structured(op, builder)?
    } else if let Some(op) = op.cast(builder) {
        switch(op, builder)?
    } else if let Some(op) = op.cast(builder) {
        parallel_loops(op, builder)?
    } else if let Some(op) = op.cast(builder) {
        forall(op, builder)?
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

fn structured(op: DynLinalgOp, builder: &mut Builder<'_>) -> Result<Values> {
    ensure!(op.results(builder).is_empty(), "must work on buffers in a kernel");
    let (operands, loops) = (Values::from(op.operands(builder)), op.loop_nest(builder));
    let (maps, loop_count) = (loops.indexing_maps().to_vec(), loops.iterator_types().len());
    let range_of = |counter: usize| {
        let found = operands.iter().zip(&maps).find_map(|(&operand, map)| {
            let dimension = map
                .results(builder)
                .iter()
                .position(|index| index.as_dim(builder) == Some(counter));
            Some((operand, dimension?))
        });
        let Some((operand, dimension)) = found else {
            bail!("has no operand with the size of loop {counter}");
        };
        let size = builder.dim(operand, dimension)?;
        builder.up_to(size)
    };
    let ranges = (0..loop_count).map(range_of).collect::<Result<Vec<Range>>>()?;
    nest(&ranges, &[], builder, |counters, _, inside| {
        let (mut places, mut elements) = (Vec::new(), Values::new());
        for (&operand, &map) in operands.iter().zip(&maps) {
            ensure!(map.symbol_count(inside) == 0, "has an indexing map with symbols");
            let indices = affine::apply(map, counters, inside)?;
            let is_buffer = operand.ty(inside).is::<MemRefType>(inside);
            elements.push(if is_buffer {
                memref::LoadOp::build(operand, &indices).value(inside)?
            } else {
                operand
            });
            places.push((operand, indices));
        }
        let body = op.region(inside, 0);
        let queries: Vec<linalg::IndexOp> =
            body.walk(inside).filter_map(|op| op.cast(inside)).collect();
        for query in queries {
            let counter = counters[query.dim(inside) as usize];
            inside.replace_op(*query, &[counter]);
        }
        let yielded = splice_region(body, &elements, inside)?;
        for (&value, (buffer, indices)) in
            yielded.iter().zip(&places[op.destination_operands(inside)])
        {
            memref::StoreOp::build(value, *buffer, indices).insert(inside)?;
        }
        Ok(Values::new())
    })
}

/// The cases stand one after the other, so that many of them do not nest deeply.
fn switch(op: scf::IndexSwitchOp, builder: &mut Builder<'_>) -> Result<Values> {
    let types: Types = op.result_types(builder).collect();
    let mut results: Values =
        types.into_iter().map(|ty| builder.poison(ty)).collect::<Result<_>>()?;
    let cases: Vec<(i64, Region)> =
        op.cases(builder).iter().copied().zip(op.case_regions(builder).to_vec()).collect();
    let (selector, mut is_default) = (op.arg(builder), builder.int(Type::I1, 1)?);
    // An index has 32 bits here, and so never has a greater value.
    for (case, region) in cases.into_iter().filter(|&(case, _)| i32::try_from(case).is_ok()) {
        let is_chosen = builder.compare_int(CmpIPredicate::Eq, selector, case)?;
        is_default = builder.apply::<arith::XOrIOp>(&[is_default, is_chosen])?;
        results = when(is_chosen, &results, builder, |inside| splice_region(region, &[], inside))?;
    }
    when(is_default, &results, builder, |inside| {
        splice_region(op.default_region(inside), &[], inside)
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
    nest(
        &[[lower?, upper?, step?]],
        &Values::from(op.init_args(builder)),
        builder,
        |counters, carried, inside| {
            let counter =
                inside.convert::<arith::IndexCastOp>(counters[0], bounds[0].ty(inside))?;
            splice_region(op.region(inside), &[&[counter], carried].concat(), inside)
        },
    )
}

fn ranges([lower, upper, step]: [&[Value]; 3]) -> Vec<Range> {
    (0..step.len()).map(|index| [lower[index], upper[index], step[index]]).collect()
}

fn parallel_loops(op: scf::ParallelOp, builder: &mut Builder<'_>) -> Result<Values> {
    let ranges = ranges([op.lower_bound(builder), op.upper_bound(builder), op.step(builder)]);
    nest(&ranges, &Values::from(op.init_vals(builder)), builder, |counters, totals, inside| {
        let terms = splice_region(op.region(inside), counters, inside)?;
        let end = op.region(inside).ops(inside).last();
        let reductions = end.map_or_else(Vec::new, |end| end.regions(inside).to_vec());
        let reduce =
            |(index, body)| Ok(splice_region(body, &[totals[index], terms[index]], inside)?[0]);
        reductions.into_iter().enumerate().map(reduce).collect()
    })
}

fn forall(op: scf::ForallOp, builder: &mut Builder<'_>) -> Result<Values> {
    ensure!(op.results(builder).is_empty(), "must work on buffers in a kernel");
    let [lower, upper, step] = op.mixed_bounds(builder).map(|list| builder.all_mixed(&list));
    nest(&ranges([&lower?, &upper?, &step?]), &[], builder, |counters, _, inside| {
        splice_region(op.region(inside), counters, inside)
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
        builder.up_to(size)
    };
    nest(
        &(0..rank).map(range_of).collect::<Result<Vec<_>>>()?,
        &[],
        builder,
        |indices, _, inside| {
            let element = memref::LoadOp::build(source, indices).value(inside)?;
            memref::StoreOp::build(element, target, indices).insert(inside)?;
            Ok(Values::new())
        },
    )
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
