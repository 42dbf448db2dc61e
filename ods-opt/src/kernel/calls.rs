//! Copies a kernel into its entry point, with all that it calls.
//!
//! A SPIR-V function has one result at most, and Vulkan lets it take no buffer, so no call stays.

use ods_defs::{func, memref, scf};
use ods_runtime::interfaces::{DynCallOpInterface, DynFunctionOpInterface};
use ods_runtime::{Mapping, prelude::*};
use rustc_hash::{FxHashMap, FxHashSet};

use super::code::splice;
use super::limits::Budget;
use super::rewrite_at;
use crate::to_spirv::gpu::into_plain_function;

pub(super) struct Inliner {
    /// The body of the new module.
    top: Block,
    budget: Budget,
    symbols: SymbolTables,
    /// The name of the copy of each global.
    globals: FxHashMap<Op, Attr>,
    steps: Vec<Step>,
}

enum Step {
    /// Replace a copied call with the body of its callee, if that is known.
    Enter(DynCallOpInterface, Option<Op>),
    /// All calls in one copy of this function are gone.
    Leave(Op),
}

impl Inliner {
    pub(super) fn new(top: Block, budget: Budget) -> Self {
        Self {
            top,
            budget,
            symbols: SymbolTables::new(),
            globals: FxHashMap::default(),
            steps: Vec::new(),
        }
    }

    /// Puts what `kernel` does with `arguments` before `end`.
    pub(super) fn inline_kernel(
        &mut self,
        kernel: Op,
        arguments: &[Value],
        end: Op,
        ir: &mut Ir,
    ) -> Result {
        rewrite_at(end, ir, |builder| self.copy_body(kernel, arguments, builder))?;
        let mut running = FxHashSet::from_iter([kernel]);
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Leave(function) => _ = running.remove(&function),
                Step::Enter(call, callee) => rewrite_at(*call, ir, |builder| {
                    let callee =
                        callee.and_then(|callee| callee.cast::<DynFunctionOpInterface>(builder));
                    let Some(callee) = callee.filter(|callee| !callee.is_external(builder)) else {
                        bail!(
                            "must name a function with a body, since a kernel is linked with nothing"
                        );
                    };
                    ensure!(running.insert(*callee), "is recursive, which a kernel cannot be");
                    self.budget.check(builder)?;
                    self.steps.push(Step::Leave(*callee));
                    let arguments =
                        Values::from(&call.operands(builder)[call.call_arguments(builder)]);
                    let results = self.copy_body(*callee, &arguments, builder)?;
                    builder.replace_op(*call, &results);
                    Ok(())
                })?,
            }
        }
        Ok(())
    }

    /// Builds a copy of what `function` does, and gives its results.
    fn copy_body(
        &mut self,
        function: Op,
        arguments: &[Value],
        builder: &mut Builder<'_>,
    ) -> Result<Values> {
        let copy = builder.clone_op(function, &mut Mapping::new());
        builder.place(copy);
        let pairs: Vec<(Op, Op)> = function.walk(builder).zip(copy.walk(builder)).collect();
        for (original, copy) in pairs.into_iter().rev() {
            self.resolve_symbol(original, copy, builder);
        }
        let Some(copy) = into_plain_function(copy, builder)?.cast::<func::FuncOp>(builder) else {
            return Err(function.error(builder, "cannot be inlined into a kernel"));
        };
        let body = copy.body(builder);
        let results = match *body.blocks(builder) {
            [only]
                if only.last_op(builder).is_some_and(|end| end.is::<func::ReturnOp>(builder)) =>
            {
                splice(only, arguments, builder)
            }
            _ => as_region(copy, arguments, builder)?,
        };
        builder.erase(*copy);
        Ok(results)
    }

    /// Looks up what `original` names, since its `copy` stands in another module.
    fn resolve_symbol(&mut self, original: Op, copy: Op, ir: &mut Ir) {
        if let Some((original, copy)) = original.cast::<DynCallOpInterface>(ir).zip(copy.cast(ir)) {
            let callee = original.resolve_callee(ir, &mut self.symbols);
            self.steps.push(Step::Enter(copy, callee));
        } else if let Some(user) = original.cast::<memref::GetGlobalOp>(ir)
            && let Some(global) = self.symbols.lookup(ir, original, user.name(ir))
        {
            let number = self.globals.len();
            let name = *self.globals.entry(global).or_insert_with(|| {
                let (name, copy) =
                    (format!("__global__{number}"), ir.clone_op(global, &mut Mapping::new()));
                ir.set_attr(copy, ods_runtime::SYMBOL_NAME, Attr::string(ir, &name));
                ir.insert(copy, InsertPoint::Start(self.top));
                Attr::symbol(ir, &name)
            });
            ir.set_attr(copy, "name", name);
        }
    }
}

/// Moves the blocks of `function` to an `scf.execute_region`, and gives the results of that.
fn as_region(
    function: func::FuncOp,
    arguments: &[Value],
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let types = Types::from(function.signature(builder).results(builder));
    let op = scf::ExecuteRegionOp::build(&types).insert(builder)?;
    let (from, region) = (function.body(builder), op.region(builder));
    builder.move_blocks(from, region);
    let entry = region.blocks(builder)[0];
    for (index, &value) in arguments.iter().enumerate().rev() {
        let argument = entry.argument(builder, index);
        builder.replace_all_uses(argument, value);
        builder.erase_argument(entry, index);
    }
    let ends: Vec<Op> = region.ops(builder).filter(|op| op.is::<func::ReturnOp>(builder)).collect();
    for end in ends {
        let results = Values::from(end.operands(builder));
        rewrite_at(end, builder, |builder| scf::YieldOp::build(&results).insert(builder))?;
        builder.erase(end);
    }
    Ok(op.results(builder).into())
}
