//! Orders functions so that each comes after those that it calls, as far as recursion allows.

use ods_runtime::interfaces::{DynCallOpInterface, DynFunctionOpInterface};
use ods_runtime::prelude::*;
use rustc_hash::FxHashSet;

enum Step {
    Reach(Op),
    Finish(Op),
}

/// The functions directly in `table`, callees first.
pub(super) fn callees_first(table: Op, ir: &Ir, symbols: &mut SymbolTables) -> Vec<Op> {
    let members = table.regions(ir).iter().flat_map(|region| region.ops(ir));
    let functions: Vec<Op> = members
        .filter(|op| op.is::<DynFunctionOpInterface>(ir))
        .collect();
    let mut unreached: FxHashSet<Op> = functions.iter().copied().collect();
    let mut steps: Vec<Step> = functions.into_iter().rev().map(Step::Reach).collect();
    let mut order = Vec::new();
    while let Some(step) = steps.pop() {
        match step {
            Step::Finish(function) => order.push(function),
            Step::Reach(function) if unreached.remove(&function) => {
                steps.push(Step::Finish(function));
                let calls = function
                    .walk(ir)
                    .filter_map(|op| op.cast::<DynCallOpInterface>(ir));
                steps.extend(
                    calls.filter_map(|call| call.resolve_callee(ir, symbols).map(Step::Reach)),
                );
            }
            Step::Reach(_) => {}
        }
    }
    order
}
