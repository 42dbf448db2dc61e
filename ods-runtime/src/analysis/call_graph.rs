//! Who calls whom.

use rustc_hash::FxHashMap;

use super::graph::strongly_connected_components;
use crate::interfaces::{DynCallOpInterface, DynCallableOpInterface};
use crate::{Ir, Op, SymbolTables, Visit};

/// The calls among the callable ops inside one op, at any depth.
///
/// An op that is not among those has no calls and no callers.
#[derive(Default)]
pub struct CallGraph {
    functions: Vec<Op>,
    nodes: FxHashMap<Op, Node>,
    callees: FxHashMap<Op, Op>,
    components: Vec<Vec<Op>>,
}

#[derive(Default)]
struct Node {
    calls: Vec<DynCallOpInterface>,
    call_sites: Vec<DynCallOpInterface>,
    is_recursive: bool,
}

impl CallGraph {
    /// Finds the callable ops and the calls in `root`, which may be one of the former.
    pub fn of(root: Op, ir: &Ir) -> Self {
        let (mut graph, mut symbols) = (Self::default(), SymbolTables::new());
        let (mut callers, mut calls) = (Vec::new(), Vec::new());
        for visit in root.visits(ir) {
            match visit {
                Visit::Enter(op) => {
                    if let Some(call) = op.cast::<DynCallOpInterface>(ir) {
                        calls.push((callers.last().copied(), call));
                    }
                    if op.is::<DynCallableOpInterface>(ir) {
                        graph.functions.push(op);
                        graph.nodes.insert(op, Node::default());
                        callers.push(op);
                    }
                }
                Visit::Leave(op) => _ = callers.pop_if(|caller| *caller == op),
            }
        }
        for (caller, call) in calls {
            if let Some(caller) = caller {
                graph.node(caller).calls.push(call);
            }
            let callee = call.resolve_callee(ir, &mut symbols);
            if let Some(callee) = callee.filter(|callee| graph.nodes.contains_key(callee)) {
                graph.callees.insert(*call, callee);
                graph.node(callee).call_sites.push(call);
                graph.node(callee).is_recursive |= caller == Some(callee);
            }
        }
        let components = strongly_connected_components(&graph.functions, |op| graph.callees(op));
        for &function in components.iter().filter(|members| members.len() > 1).flatten() {
            graph.node(function).is_recursive = true;
        }
        Self { components, ..graph }
    }

    /// The callable ops, in the order of the text.
    pub fn functions(&self) -> &[Op] {
        &self.functions
    }

    /// The strongly connected components, each after those that it calls.
    pub fn bottom_up(&self) -> &[Vec<Op>] {
        &self.components
    }

    /// The function that `call` calls, unless that is not known or lies outside the graph.
    pub fn callee(&self, call: Op) -> Option<Op> {
        self.callees.get(&call).copied()
    }

    /// The calls in `function`, without those in callable ops inside it.
    pub fn calls_in(&self, function: Op) -> &[DynCallOpInterface] {
        self.nodes.get(&function).map_or(&[], |node| &node.calls)
    }

    /// The callee of each of those that has one.
    pub fn callees(&self, function: Op) -> impl Iterator<Item = Op> {
        self.calls_in(function).iter().filter_map(|call| self.callee(**call))
    }

    /// The calls of `function`. [`SymbolUses`](super::SymbolUses) tells who else refers to it.
    pub fn call_sites(&self, function: Op) -> &[DynCallOpInterface] {
        self.nodes.get(&function).map_or(&[], |node| &node.call_sites)
    }

    /// Whether a chain of known calls leads from `function` back to it.
    pub fn is_recursive(&self, function: Op) -> bool {
        self.nodes.get(&function).is_some_and(|node| node.is_recursive)
    }

    fn node(&mut self, function: Op) -> &mut Node {
        self.nodes.get_mut(&function).expect("the function is in the graph")
    }
}
