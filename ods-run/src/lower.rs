//! The passes that leave only what [`crate::codegen`] knows.

use ods_defs::{func, memref};
use ods_opt::lower::{self, Expansion, expand_each};
use ods_opt::{
    bufferization_to_memref, bufferize, deallocate, decompose, empty_tensor_to_alloc_tensor,
    vectorize,
};
use ods_runtime::pass::{PassInfo, PassManager, Pipeline};
use ods_runtime::{Mapping, TensorType, prelude::*};

use crate::in_bounds::InBounds;
use crate::kind::unsupported;

/// The passes, with their options, that a program with tensors needs first.
const FOR_TENSORS: &[(PassInfo, &str)] = &[
    (decompose::DecomposeToLoops::INFO, ""),
    (empty_tensor_to_alloc_tensor::PASS, ""),
    (bufferize::PASS, "bufferize-function-boundaries allow-return-allocs-from-loops"),
    (deallocate::BufferDeallocationPipeline::INFO, ""),
];

const TO_LOOPS: &[(PassInfo, &str)] = &[
    (bufferization_to_memref::ConvertBufferizationToMemRef::INFO, ""),
    (lower::ConvertLinalgToLoops::INFO, ""),
    (lower::LowerAffine::INFO, ""),
    (decompose::DecomposeToLoops::INFO, ""),
    (lower::ScfForallToFor::INFO, ""),
    (lower::ScfParallelToFor::INFO, ""),
    (lower::VectorUnroll::INFO, "max-lanes=0"),
    (lower::MathExpandOps::INFO, "ops=clampf,ipowi,isnormal,sincos"),
    (vectorize::VectorizeLoops::INFO, ""),
];

const TO_BRANCHES: &[(PassInfo, &str)] =
    &[(lower::ExpandStridedMetadata::INFO, ""), (lower::ConvertScfToCf::INFO, "")];

/// Gives `use_copy` a lowered copy of `module`. If it `has_threads`, other code may use its buffers
/// while it runs.
pub(crate) fn with_lowered<T>(
    module: Op,
    ir: &mut Ir,
    has_threads: bool,
    use_copy: impl FnOnce(Op, &Ir, InBounds) -> Result<T>,
) -> Result<T> {
    if !module.has_trait(ir, Traits::SYMBOL_TABLE) {
        return Err(module.error(ir, "is no module, which the functions must be in"));
    }
    let copy = ir.clone_op(module, &mut Mapping::new());
    let outcome = lower(copy, ir, has_threads).and_then(|in_bounds| use_copy(copy, ir, in_bounds));
    ir.erase(copy);
    outcome
}

fn lower(module: Op, ir: &mut Ir, has_threads: bool) -> Result<InBounds> {
    if module.walk(ir).any(|op| has_tensors(op, ir)) {
        run(FOR_TENSORS, module, ir)?;
    }
    expand_each(module, ir, |op, builder| match op.cast(builder) {
        Some(scope) => dissolve(scope, builder),
        None if has_threads => Ok(None),
        None => update_plainly(op, builder),
    })?;
    run(TO_LOOPS, module, ir)?;
    let in_bounds = InBounds::of(module, ir);
    run(TO_BRANCHES, module, ir).map(|()| in_bounds)
}

fn run(passes: &[(PassInfo, &str)], module: Op, ir: &mut Ir) -> Result {
    let mut pipeline = Pipeline::on(module.name(ir));
    passes.iter().try_for_each(|(pass, options)| pipeline.add(pass, options).map(drop))?;
    PassManager::new().verify_each(false).run(&pipeline, module, ir).map_err(|error| {
        let place = error.location().unwrap_or(module.location(ir));
        error.note(place, "native code needs this lowered; try '--interpret'")
    })
}

fn has_tensors(op: Op, ir: &Ir) -> bool {
    let inputs = op.cast::<func::FuncOp>(ir).map_or(&[][..], |op| op.signature(ir).inputs(ir));
    op.result_types(ir).chain(inputs.iter().copied()).any(|ty| ty.is::<TensorType>(ir))
}

/// No buffer outlives its scope, so one of a fixed size can serve every run of the scope.
fn dissolve(scope: memref::AllocaScopeOp, builder: &mut Builder<'_>) -> Expansion {
    let function = scope.ancestors(builder).find(|op| op.is::<func::FuncOp>(builder));
    let start = function.and_then(|function| function.region(builder, 0).entry(builder));
    let (Some(start), Some(body)) = (start, scope.region(builder, 0).entry(builder)) else {
        return Err(unsupported("is outside a function"));
    };
    let buffers: Vec<memref::AllocaOp> =
        body.ops(builder).filter_map(|op| op.cast(builder)).collect();
    let results = builder.inline_body(body, &[]);
    for buffer in buffers {
        let (ty, sizes) = (buffer.result(builder, 0).ty(builder), buffer.operands(builder));
        if sizes.is_empty() {
            builder.insert(*buffer, InsertPoint::Start(start));
            continue;
        }
        let sizes = Values::from(sizes);
        let before = &mut Builder::at(builder, InsertPoint::Before(*buffer));
        let on_heap = memref::AllocOp::build(ty, &sizes, &[]).value(before)?;
        builder.replace_op(*buffer, &[on_heap]);
        memref::DeallocOp::build(on_heap).insert(builder)?;
    }
    Ok(Some(results))
}

/// On one thread, an atomic update is a load and a store.
fn update_plainly(op: Op, builder: &mut Builder<'_>) -> Expansion {
    let simple = op.cast::<memref::AtomicRMWOp>(builder);
    if simple.is_none() && !op.is::<memref::GenericAtomicRMWOp>(builder) {
        return Ok(None);
    }
    let operands = Values::from(op.operands(builder));
    let (given, place) = operands.split_at(simple.is_some().into());
    let old = memref::LoadOp::build(place[0], &place[1..]).value(builder)?;
    let new = match simple {
        Some(op) => op.kind(builder).combine(builder, old, given[0])?,
        None => {
            let body = op.region(builder, 0).blocks(builder)[0];
            builder.inline_body(body, &[old])[0]
        }
    };
    memref::StoreOp::build(new, place[0], &place[1..]).insert(builder)?;
    Ok(Some(smallvec![old]))
}
