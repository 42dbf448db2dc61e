//! Ownership-based deallocation: frees each buffer once, right after its last use.
//!
//! At any time, each allocation has one owner: an SSA value that is responsible for it. Other values
//! borrow from the owner, and keep it alive. Where control flow merges, an owner that dies hands its
//! allocation to the block argument or result that goes on. Whether it does is a flag: a
//! constant if that can be told, and else an `i1` that is computed or passed along.
//!
//! Functions are done one by one, callees first. `plan` only reads the IR, and `emit` cannot fail
//! but for a hook.

mod convention;
mod emit;
mod flags;
#[rustfmt::skip]
mod generated;
mod needed;
mod ownership;
mod plan;
mod realloc;

use ods_defs::func::FuncOp;
use ods_runtime::SymbolVisibility;
use ods_runtime::analysis::{CallGraph, SymbolUses};
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;

use self::convention::Conventions;
pub use self::generated::*;
use self::plan::Plan;
use crate::bufferization_to_memref::lower_bufferization_ops;
use crate::bufferize::{Hooks, Memory};
use crate::signature::{all_calls, append_results};

/// The settings of the deallocation.
#[derive(Default)]
pub struct Options {
    /// Whether a private function may return what it does not own, or free an argument on some
    /// paths. It then gets `i1` results that tell its callers, and copies no result.
    pub private_function_dynamic_ownership: bool,
    /// Replacements for the ways in which buffers are freed and cloned.
    pub hooks: Hooks,
}

impl Run for BufferDeallocationPipeline {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let private_function_dynamic_ownership = self.private_function_dynamic_ownership;
        let options = Options { private_function_dynamic_ownership, ..Options::default() };
        deallocate_buffers(root, ir, &options)
    }
}

/// Frees the buffers that the functions in `root` allocate, and do not return or free by hand.
///
/// # Errors
/// An op does something with such a buffer that it does not describe, or a hook fails.
pub fn deallocate_buffers(root: Op, ir: &mut Ir, options: &Options) -> Result {
    let memory = Memory { hooks: &options.hooks, alignment: None };
    lower_bufferization_ops(root, ir, &options.hooks)?;
    realloc::expand_all(root, ir, memory)?;
    let graph = CallGraph::of(root, ir);
    let symbols = options.private_function_dynamic_ownership.then(|| SymbolUses::of(root, ir));
    let (mut conventions, mut tables) = (Conventions::default(), SymbolTables::new());
    for component in graph.bottom_up() {
        let has_body =
            |op: &Op| op.cast::<DynFunctionOpInterface>(ir).is_some_and(|op| !op.is_external(ir));
        let functions: Vec<Op> = component.iter().copied().filter(has_body).collect();
        let is_recursive = graph.is_recursive(component[0]);
        let calls = (symbols.as_ref().filter(|_| !is_recursive && component[0] != root))
            .and_then(|symbols| private_calls(component[0], symbols, ir));
        let kind = match (is_recursive, &calls) {
            (true, _) => convention::Kind::Recursive,
            (false, Some(_)) => convention::Kind::Dynamic,
            (false, None) => convention::Kind::Fixed,
        };
        for plan in plan_all(&functions, kind, &mut conventions, &mut tables, memory, ir)? {
            let flags = emit::apply(&plan, memory, ir)?;
            if let Some(function) = plan.function.cast(ir).filter(|_| flags > 0) {
                let calls = calls.as_deref().unwrap_or_default();
                append_results(function, calls, &vec![Type::I1; flags], ir)?;
            }
        }
    }
    Ok(())
}

/// The calls of a function that nothing else can reach.
fn private_calls(function: Op, symbols: &SymbolUses, ir: &Ir) -> Option<Vec<Op>> {
    let function = function.cast::<FuncOp>(ir)?;
    let is_private = function.symbol_visibility(ir) == SymbolVisibility::Private;
    all_calls(function, symbols, ir).filter(|_| is_private)
}

/// Functions that call each other are planned again until none learns more about the others.
fn plan_all(
    functions: &[Op],
    kind: convention::Kind,
    conventions: &mut Conventions,
    tables: &mut SymbolTables,
    memory: Memory<'_>,
    ir: &Ir,
) -> Result<Vec<Plan>> {
    loop {
        let (mut plans, mut has_news) = (Vec::new(), false);
        for &function in functions {
            let (plan, convention) = Plan::of(function, kind, conventions, tables, memory, ir)?;
            has_news |= conventions.record(function, convention);
            plans.push(plan);
        }
        if !has_news || kind != convention::Kind::Recursive {
            return Ok(plans);
        }
    }
}
