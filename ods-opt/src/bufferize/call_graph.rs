//! Orders functions so that each comes after those that it calls, as far as recursion allows.

use ods_runtime::interfaces::{DynCallOpInterface, DynFunctionOpInterface};
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::graph::post_order;

/// Who calls whom in a symbol table.
#[derive(Default)]
pub(super) struct CallGraph {
    /// The functions directly in the table, callees first.
    pub functions: Vec<Op>,
    /// For each of those, the functions that it calls.
    pub callees: FxHashMap<Op, SmallVec<[Op; 2]>>,
    /// For each call, the function that it calls.
    pub targets: FxHashMap<Op, Op>,
}

impl CallGraph {
    pub fn of(table: Op, ir: &Ir) -> Self {
        let (mut graph, mut symbols) = (Self::default(), SymbolTables::new());
        for op in table.regions(ir).iter().flat_map(|region| region.ops(ir)) {
            let mut callees = SmallVec::new();
            for call in op.walk(ir).filter_map(|inner| inner.cast::<DynCallOpInterface>(ir)) {
                if let Some(callee) = call.resolve_callee(ir, &mut symbols) {
                    graph.targets.insert(*call, callee);
                    callees.push(callee);
                }
            }
            if op.is::<DynFunctionOpInterface>(ir) {
                graph.functions.push(op);
                graph.callees.insert(op, callees);
            }
        }
        graph.functions = post_order(&graph.functions, |function| {
            let callees = graph.callees[&function].iter().copied();
            callees.filter(|callee| graph.callees.contains_key(callee))
        });
        graph
    }
}
