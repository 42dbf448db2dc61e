//! Runs the steps of the pass, and rewrites the ops one by one.
//!
//! An op is rewritten after the ops inside it, and a function after those that it calls. The IR is
//! well typed between any two ops: `to_tensor` and `to_buffer` stand wherever the two worlds meet.

use std::sync::Arc;

use ods_defs::bufferization::{ToBufferOp, ToTensorOp, is_tensor_like};
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;

use super::analysis::analyze;
use super::{Options, Rewriter};

/// Turns the tensors in `root` into buffers.
///
/// # Errors
/// An op cannot be bufferized under `options`, or a hook fails. The IR is then half rewritten.
pub fn one_shot_bufferize(root: Op, ir: &mut Ir, options: &Options) -> Result {
    if options.bufferize_function_boundaries && !root.has_trait(ir, Traits::SYMBOL_TABLE) {
        return Err(
            root.error(ir, "is no symbol table, which 'bufferize-function-boundaries' needs")
        );
    }
    let functions = analyze(root, ir, options)?;
    if options.test_analysis_only {
        return Ok(());
    }
    let context = Arc::clone(ir.context());
    let mut rewriter = Rewriter::new(ir, &context, options);
    if options.bufferize_function_boundaries {
        rewrite_module(root, &functions, &mut rewriter)
    } else {
        rewrite(&[root], &mut rewriter)
    }
}

/// A nested symbol table is a unit of its own, for another run of the pass.
fn rewrite_module(module: Op, functions: &[Op], rewriter: &mut Rewriter) -> Result {
    let ir: &Ir = rewriter;
    let others: Vec<Op> = (module.regions(ir).iter())
        .flat_map(|region| region.ops(ir))
        .filter(|op| {
            !op.is::<DynFunctionOpInterface>(ir) && !op.has_trait(ir, Traits::SYMBOL_TABLE)
        })
        .collect();
    for &function in functions {
        rewrite(&[function], rewriter)?;
    }
    rewrite(&others, rewriter)
}

fn rewrite(roots: &[Op], rewriter: &mut Rewriter) -> Result {
    rewriter.infer_types(roots)?;
    let ir: &Ir = rewriter;
    let ops = roots.iter().flat_map(|root| root.walk_post_order(ir));
    let mut ops: Vec<Op> = ops.filter(|&op| has_tensors(op, ir)).collect();
    // A function comes last of all, so that it sees the very buffers that it returns.
    let root = ops.pop_if(|op| roots.contains(op));
    rewrite_from(0, &mut ops, rewriter)?;
    let done = ops.len();
    ops.extend(root);
    rewrite_from(done, &mut ops, rewriter)?;
    ops.into_iter().try_for_each(|op| finish(op, rewriter))
}

/// Rewrites the ops from `first` on, and appends the ops on tensors that this creates.
fn rewrite_from(first: usize, ops: &mut Vec<Op>, rewriter: &mut Rewriter) -> Result {
    let mut next = first;
    while let Some(&op) = ops.get(next) {
        next += 1;
        if !op.is_live(rewriter) {
            continue;
        }
        let count = rewriter.op_count();
        rewriter.bufferize(op)?;
        let created = rewriter.ops_created_since(count);
        ops.extend(created.filter(|&op| has_tensors(op, rewriter)));
    }
    Ok(())
}

/// Erases a `to_tensor` that nothing needs, and refuses an op that is left with tensors.
fn finish(op: Op, rewriter: &mut Rewriter) -> Result {
    let options = rewriter.options();
    let ir: &mut Ir = rewriter;
    if !op.is_live(ir) || op.is::<ToBufferOp>(ir) {
        return Ok(());
    }
    if op.is::<ToTensorOp>(ir) {
        if !op.has_uses(ir) {
            ir.erase(op);
        }
        return Ok(());
    }
    let is_dead = || !op.has_uses(ir) && op.is_memory_effect_free(ir);
    if options.allow_unknown_ops || !has_tensors(op, ir) || !options.allows(op, ir) || is_dead() {
        return Ok(());
    }
    Err(op.error(ir, "was not bufferized; the option 'allow-unknown-ops' lets it through"))
}

fn has_tensors(op: Op, ir: &Ir) -> bool {
    let is_tensor = |ty: Type| is_tensor_like(ir, ty);
    let mut blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
    let in_signature = |function: DynFunctionOpInterface| {
        let types = function.input_types(ir).iter().chain(function.output_types(ir));
        types.copied().any(is_tensor)
    };
    op.result_types(ir).chain(op.operand_types(ir)).any(is_tensor)
        || blocks.any(|block| block.argument_types(ir).any(is_tensor))
        || (!op.regions(ir).is_empty() && op.cast(ir).is_some_and(in_signature))
}
