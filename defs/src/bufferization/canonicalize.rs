//! The canonicalizations of `bufferization`.

use rustc_hash::FxHashMap;

use super::*;
use crate::arith::{Arithmetic, OrIOp};
use crate::shared::rewrite::*;
use crate::shared::shaped::*;
use crate::{memref, tensor};

impl Canonicalize for BufferizationDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        add_for_each(patterns, &[AllocTensorOp::INFO], absorb_sizes::<Tensors, 0>);
        add_for_each(patterns, &[CloneOp::INFO], absorb_memref_casts);
        add_for_each(
            patterns,
            &[MaterializeInDestinationOp::INFO],
            tensor::canonicalize::absorb_tensor_casts,
        );
        patterns.add(dim_of_tensor).add(dim_of_buffer).add(load_from_tensor);
        patterns.add(tensor_of_fresh_buffer).add(buffer_of_contents).add(buffer_of_uncast);
        patterns.add(reuse_cloned).add(simplify_dealloc).add(free_allocations_directly);
    }
}

fn dim_of_tensor(op: tensor::DimOp, ir: &mut Builder<'_>) -> Rewrite {
    if let Some(contents) = op.source(ir).defined_by::<ToTensorOp>(ir) {
        require(contents.buffer(ir).ty(ir).is::<ods_runtime::BaseMemRefType>(ir))?;
        return replace_with(ir, op, memref::DimOp::build(contents.buffer(ir), op.index(ir)));
    }
    let alloc: AllocTensorOp = producer(op.source(ir), ir)?;
    match alloc.copy(ir) {
        Some(original) => replace_with(ir, op, tensor::DimOp::build(original, op.index(ir))),
        None => replace_with_dynamic_size(ir, *op, &Values::from(alloc.dynamic_sizes(ir))),
    }
}

/// The builtin tensor whose buffer is `value`.
fn tensor_behind(value: Value, ir: &Ir) -> Rewrite<(ToBufferOp, Value)> {
    let op: ToBufferOp = producer(value, ir)?;
    require(op.tensor(ir).ty(ir).is::<ods_runtime::TensorType>(ir))?;
    Ok((op, op.tensor(ir)))
}

fn dim_of_buffer(op: memref::DimOp, ir: &mut Builder<'_>) -> Rewrite {
    let (_, tensor) = tensor_behind(op.source(ir), ir)?;
    replace_with(ir, op, tensor::DimOp::build(tensor, op.index(ir)))
}

/// The buffer holds the tensor for as long as nothing writes to it.
fn load_from_tensor(op: memref::LoadOp, ir: &mut Builder<'_>) -> Rewrite {
    let (origin, tensor) = tensor_behind(op.memref(ir), ir)?;
    let mut users = op.memref(ir).users(ir);
    let only_reads = |user: Op| user.is::<memref::LoadOp>(ir) || user.is::<memref::DimOp>(ir);
    require(
        origin.read_only(ir)
            || users.by_ref().take(MAX_CHAIN).all(only_reads) && users.next().is_none(),
    )?;
    drop(users);
    replace_with(ir, op, tensor::ExtractOp::build(tensor, &Values::from(op.indices(ir))))
}

fn tensor_of_fresh_buffer(op: ToTensorOp, ir: &mut Builder<'_>) -> Rewrite {
    let origin: ToBufferOp = producer(op.buffer(ir), ir)?;
    require(origin.next_op(ir) == Some(*op) && origin.tensor(ir).ty(ir) == result_type(op, ir))?;
    replace(ir, op, &[origin.tensor(ir)])
}

fn buffer_of_contents(op: ToBufferOp, ir: &mut Builder<'_>) -> Rewrite {
    let buffer = producer::<ToTensorOp>(op.tensor(ir), ir)?.buffer(ir);
    require(memref::cast_always_holds(ir, buffer.ty(ir), result_type(op, ir)))?;
    MemRefs::replace_with_cast(ir, op, buffer)
}

fn buffer_of_uncast(op: ToBufferOp, ir: &mut Builder<'_>) -> Rewrite {
    let source = Tensors::uncast(op.tensor(ir), ir).ok_or(NoMatch)?;
    op.set_tensor(ir, source);
    MemRefs::refine_result(ir, op, result_type(op, ir).with_shape(ir, &sizes_of(source, ir)))
}

/// A clone is needless if it or its original is freed before anything can tell them apart.
fn reuse_cloned(op: CloneOp, ir: &mut Builder<'_>) -> Rewrite {
    let (original, clone) = (op.input(ir), op.output(ir));
    let following = std::iter::successors(op.next_op(ir), |op| op.next_op(ir));
    let only_reads =
        |op: &Op| op.all_effects(ir, |_, effect| effect.kind == ods_runtime::EffectKind::Read);
    let next = following.take(MAX_CHAIN).find(|op| !only_reads(op));
    let free: memref::DeallocOp = next.and_then(|next| next.cast(ir)).ok_or(NoMatch)?;
    require([original, clone].contains(&free.memref(ir)))?;
    require(memref::cast_always_holds(ir, original.ty(ir), clone.ty(ir)))?;
    ir.erase(free);
    MemRefs::replace_with_cast(ir, op, original)
}

/// Lists each buffer once, and none that is never freed.
fn simplify_dealloc(op: DeallocOp, ir: &mut Builder<'_>) -> Rewrite {
    let (mut memrefs, mut conditions, mut places) =
        (Values::new(), Values::new(), FxHashMap::default());
    let pairs: Vec<(Value, Value)> =
        op.memrefs(ir).iter().copied().zip(op.conditions(ir).iter().copied()).collect();
    for (memref, condition) in pairs {
        if constant_int(condition, ir) == Some(0) {
            continue;
        }
        let place = *places.entry(memref).or_insert(memrefs.len());
        match conditions.get_mut(place) {
            Some(known) => *known = ir.apply::<OrIOp>(&[*known, condition])?,
            None => {
                memrefs.push(memref);
                conditions.push(condition);
            }
        }
    }
    if memrefs.is_empty() {
        let never = ir.int(Type::I1, 0)?;
        return replace(ir, op, &vec![never; op.results(ir).len()]);
    }
    places.clear();
    let mut retained = Values::from(op.retained(ir));
    retained.retain(|&mut buffer| {
        let count = places.len();
        *places.entry(buffer).or_insert(count) == count
    });
    require(memrefs.len() < op.memrefs(ir).len() || retained.len() < op.retained(ir).len())?;
    let new = DeallocOp::build(&memrefs, &conditions, &retained).insert(ir)?;
    let results: Values =
        op.retained(ir).iter().map(|buffer| new.result(ir, places[buffer])).collect();
    replace(ir, op, &results)
}

/// An allocation is its own base buffer. If it is only freed, it need not be made.
fn free_allocations_directly(op: DeallocOp, ir: &mut Builder<'_>) -> Rewrite {
    let is_allocated = |buffer: &Value| buffer.defined_by::<memref::AllocOp>(ir).is_some();
    let allocation = |&buffer: &Value| {
        let base = buffer.defined_by::<memref::ExtractStridedMetadataOp>(ir);
        base.map(|base| base.source(ir)).filter(is_allocated).unwrap_or(buffer)
    };
    let is_idle = |buffer: &Value| is_allocated(buffer) && buffer.single_use(ir).is_some();
    let idle: Vec<bool> = op.memrefs(ir).iter().map(is_idle).collect();
    let memrefs: Vec<Value> = without(op.memrefs(ir), &idle).iter().map(allocation).collect();
    require(memrefs != op.memrefs(ir))?;
    let conditions = without(op.conditions(ir), &idle);
    op.set_memrefs(ir, &memrefs);
    op.set_conditions(ir, &conditions);
    Ok(())
}
