//! `--kernel-entry-points`: gathers the kernels and all that they use at the top of the module.
//!
//! A SPIR-V function has one result at most, and Vulkan lets it take no buffer, so each call must
//! be one that the inliner removes.

use ods_defs::builtin::ModuleOp;
use ods_defs::{func, gpu, scf, spirv};
use ods_runtime::analysis::{CallGraph, SymbolUses, graph};
use ods_runtime::{SymbolVisibility, Visit, prelude::*};
use rustc_hash::FxHashMap;

use super::{Kernel, KernelEntryPoints, arguments, source};
use crate::lower::rewrite_at;
use crate::to_spirv::gpu::into_plain_function;

/// How many ops the kernels may have once calls are inlined, and how deep they may nest.
const MAX_OPS: usize = 1_000_000;
const MAX_NESTING: usize = 200;

impl Run for KernelEntryPoints {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        build(root, ir).map(drop)
    }
}

pub(super) fn build(root: Op, ir: &mut Ir) -> Result<Vec<Kernel>> {
    let (top, sources) = (ModuleOp::wrap(root).body(ir), source::find_kernels(root, ir)?);
    let kernels: Vec<Op> = sources.iter().map(|source| *source.function).collect();
    check_calls(&kernels, &CallGraph::of(root, ir), ir)?;
    let mut uses = SymbolUses::of(root, ir);
    let symbols = graph::post_order(&kernels, |symbol| {
        symbol.walk(ir).flat_map(|op| uses.used_by(op)).map(|used| used.symbol)
    });
    let others: Vec<Op> = top.ops(ir).collect();
    for (number, &symbol) in symbols.iter().enumerate() {
        let name = format!("__{}__{number}", symbol.symbol_name(ir).unwrap_or_default());
        uses.rename(ir, symbol, &name).map_err(|error| symbol.blame(ir, error))?;
    }
    let mut described = Vec::new();
    for source in &sources {
        let builder = &mut Builder::at(ir, InsertPoint::End(top));
        builder.use_location(source.function.location(builder));
        let kernel = arguments::entry_point(source, builder);
        described.push(kernel.map_err(|error| source.function.blame(builder, error))?);
    }
    symbols.iter().for_each(|&symbol| ir.detach(symbol));
    let others = others.into_iter().rev().filter(|op| op.parent_block(ir).is_some());
    others.collect::<Vec<_>>().into_iter().for_each(|op| ir.erase(op));
    for symbol in symbols {
        ir.insert(symbol, InsertPoint::End(top));
        make_private(into_plain_function(symbol, true, ir)?, ir)?;
    }
    ir.set_attr(root, spirv::TARGET_ENV, *sources[0].target);
    Ok(described)
}

/// The ops of a function and their depth, once its calls are inlined.
#[derive(Clone, Copy, Default)]
struct Size {
    ops: usize,
    depth: usize,
}

fn check_calls(kernels: &[Op], calls: &CallGraph, ir: &Ir) -> Result {
    let (mut sizes, mut total) = (FxHashMap::<Op, Size>::default(), 0);
    for function in graph::post_order(kernels, |function| calls.callees(function)) {
        let (mut size, mut depth) = (Size::default(), 0);
        for visit in function.region(ir, 0).ops(ir).flat_map(|op| op.visits(ir)) {
            let Visit::Enter(op) = visit else {
                depth -= 1;
                continue;
            };
            let inlined = if op.is::<ods_runtime::interfaces::DynCallOpInterface>(ir) {
                let callee = calls.callee(op).filter(|callee| !callee.region(ir, 0).is_empty(ir));
                let Some(callee) = callee else {
                    return Err(op.error(
                        ir,
                        "must name a function with a body, since a kernel is linked with nothing",
                    ));
                };
                *sizes
                    .get(&callee)
                    .ok_or_else(|| op.error(ir, "is recursive, which a kernel cannot be"))?
            } else {
                Size { ops: 1, depth: 1 }
            };
            size =
                Size { ops: size.ops + inlined.ops, depth: size.depth.max(depth + inlined.depth) };
            depth += 1;
            if size.depth > MAX_NESTING {
                return Err(op.error(
                    ir,
                    format!("is nested more than {MAX_NESTING} deep once calls are inlined"),
                ));
            } else if total + size.ops > MAX_OPS {
                return Err(op.error(ir, format!("makes the kernels grow beyond {MAX_OPS} ops")));
            }
        }
        total += if source::is_kernel(function, ir) { size.ops } else { 0 };
        sizes.insert(function, size);
    }
    Ok(())
}

/// A function also loses the marks of a kernel, and gets one block, which can be inlined anywhere.
fn make_private(symbol: Op, ir: &mut Ir) -> Result {
    ir.set_attr(symbol, SymbolVisibility::ATTRIBUTE, Attr::string(ir, "private"));
    let Some(function) = symbol.cast::<func::FuncOp>(ir) else {
        return Ok(());
    };
    for name in [gpu::KERNEL, spirv::ENTRY_POINT_ABI, "arg_attrs", "no_inline"] {
        ir.set_attr(symbol, name, None);
    }
    let calls: Vec<func::CallOp> = symbol.walk(ir).filter_map(|op| op.cast(ir)).collect();
    calls.into_iter().for_each(|call| ir.set_attr(*call, "no_inline", None));
    let body = function.body(ir);
    if body.blocks(ir).len() <= 1 {
        return Ok(());
    }
    for end in body.ops(ir).filter(|op| op.is::<func::ReturnOp>(ir)).collect::<Vec<_>>() {
        let results = Values::from(end.operands(ir));
        rewrite_at(end, ir, |builder| scf::YieldOp::build(&results).insert(builder))?;
        ir.erase(end);
    }
    let (signature, blocks, context) =
        (function.signature(ir), ir.create_region(), ir.context().clone());
    ir.move_blocks(body, blocks);
    let builder = &mut Builder::at(ir, InsertPoint::Before(symbol));
    builder.build_block(body, signature.inputs(&context), |inside, arguments| {
        let entry = blocks.blocks(inside)[0];
        for (index, &argument) in arguments.iter().enumerate().rev() {
            let old = entry.argument(inside, index);
            inside.replace_all_uses(old, argument);
            inside.erase_argument(entry, index);
        }
        let op = scf::ExecuteRegionOp::build(signature.results(&context)).insert(inside)?;
        let region = op.region(inside);
        inside.move_blocks(blocks, region);
        func::ReturnOp::build(&Values::from(op.results(inside))).insert(inside).map(drop)
    })
}
