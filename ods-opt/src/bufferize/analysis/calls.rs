//! Sums up each function for its callers.
//!
//! A recursive call finds no summary. It assumes that every tensor is read and written, and that
//! every result is writable and may alias anything; the callee then sees to the writability.

use ods_defs::bufferization::{ACCESS, is_tensor_like};
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Analysis;

use super::timeline::TensorId;
use crate::bufferize::call_graph::CallGraph;
use crate::bufferize::{Alias, Aliases, Options, Relation};

/// What a function does with the buffers of its tensors.
pub struct Summary {
    arguments: SmallVec<[Argument; 2]>,
    /// For each result.
    is_read_only: SmallVec<[bool; 8]>,
    twins: Vec<[usize; 2]>,
}

#[derive(Default)]
struct Argument {
    is_read: bool,
    is_written: bool,
    results: SmallVec<[Returned; 1]>,
}

/// A result that may alias an argument.
#[derive(Clone, Copy)]
struct Returned {
    index: usize,
    relation: Relation,
    is_definite: bool,
}

impl Summary {
    /// Whether the function needs the contents of an argument.
    pub fn reads(&self, argument: usize) -> bool {
        self.arguments[argument].is_read
    }

    /// Whether the function may write to an argument.
    pub fn writes(&self, argument: usize) -> bool {
        self.arguments[argument].is_written
    }

    /// Those of a call's `results` that may alias an argument.
    pub fn aliases(&self, argument: usize, results: &[Value]) -> Aliases {
        let alias = |&Returned { index, relation, is_definite }| Alias {
            value: results[index],
            relation,
            is_definite,
        };
        self.arguments[argument].results.iter().map(alias).collect()
    }

    /// Whether the caller may write to a result.
    pub fn is_writable(&self, result: usize) -> bool {
        !self.is_read_only[result]
    }

    /// The pairs of a call's `results` that may alias each other.
    pub fn shared_results(&self, results: &[Value]) -> Vec<[Value; 2]> {
        self.twins.iter().map(|pair| pair.map(|index| results[index])).collect()
    }

    /// For each result, the argument whose buffer it is sure to be.
    pub(super) fn equivalent_arguments(&self) -> Vec<Option<usize>> {
        let mut equivalents = vec![None; self.is_read_only.len()];
        for (position, argument) in self.arguments.iter().enumerate() {
            for result in argument.results.iter().filter(|result| result.is_definite) {
                equivalents[result.index] = Some(position);
            }
        }
        equivalents
    }

    /// A function without a body may do anything.
    fn of_declaration(function: DynFunctionOpInterface, ir: &Ir) -> Self {
        let outputs = function.output_types(ir);
        let tensors: Vec<_> =
            (0..outputs.len()).filter(|&index| is_tensor_like(ir, outputs[index])).collect();
        let unknown = |&index| Returned { index, relation: Relation::Unknown, is_definite: false };
        let arguments = function.input_types(ir).iter().map(|_| Argument {
            is_read: true,
            is_written: true,
            results: tensors.iter().map(unknown).collect(),
        });
        Self {
            arguments: arguments.collect(),
            is_read_only: smallvec![false; outputs.len()],
            twins: tensors.windows(2).map(|pair| [pair[0], pair[1]]).collect(),
        }
    }
}

#[derive(Default)]
struct Function {
    callees: SmallVec<[Op; 2]>,
    /// Whether a caller is analyzed before it.
    is_recursive: bool,
    summary: Option<Summary>,
}

/// The functions whose boundaries are bufferized, and the calls of them.
#[derive(Default)]
pub(super) struct Calls {
    functions: FxHashMap<Op, Function>,
    callees: FxHashMap<Op, Op>,
}

impl Calls {
    pub fn new(graph: CallGraph, ir: &Ir, options: &Options) -> Self {
        let functions =
            graph.callees.into_iter().filter(|&(op, _)| options.bufferizable(op, ir).is_some());
        Self {
            functions: functions
                .map(|(op, callees)| (op, Function { callees, ..Function::default() }))
                .collect(),
            callees: graph.targets,
        }
    }

    pub fn is_function(&self, op: Op) -> bool {
        self.functions.contains_key(&op)
    }

    pub fn summary_for(&self, call: Op) -> Option<&Summary> {
        self.functions.get(self.callees.get(&call)?)?.summary.as_ref()
    }

    pub fn record(&mut self, function: Op, summary: Summary) {
        self.functions.entry(function).or_default().summary = Some(summary);
    }

    /// Notes that `caller` was analyzed with the summaries that exist by now.
    fn note_assumptions(&mut self, caller: Op) {
        let callees =
            self.functions.get_mut(&caller).map(|caller| std::mem::take(&mut caller.callees));
        for callee in callees.into_iter().flatten() {
            if let Some(callee) = self.functions.get_mut(&callee) {
                callee.is_recursive |= callee.summary.is_none();
            }
        }
    }
}

/// The ops that leave a function.
pub(super) fn returns(function: Op, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
    let blocks = function.region(ir, 0).blocks(ir).iter();
    blocks.filter_map(|block| block.last_op(ir)).filter(|op| op.has_trait(ir, Traits::RETURN_LIKE))
}

impl Analysis<'_> {
    pub(super) fn summarize(&mut self, function: DynFunctionOpInterface, ir: &Ir) -> Summary {
        self.facts.calls.note_assumptions(*function);
        let mut summary = match function.is_external(ir) {
            true => Summary::of_declaration(function, ir),
            false => self.summarize_body(function, ir),
        };
        for (index, argument) in summary.arguments.iter_mut().enumerate() {
            if let Some(access) =
                function.argument_attr(ir, index, ACCESS).and_then(|attr| attr.as_str(ir))
            {
                argument.is_read = access.contains("read");
                argument.is_written = access.contains("write");
            }
        }
        summary
    }

    fn summarize_body(&mut self, function: DynFunctionOpInterface, ir: &Ir) -> Summary {
        let (facts, exits): (_, SmallVec<[Op; 2]>) =
            (&self.facts, returns(*function, ir).collect());
        let must_be_writable =
            facts.calls.functions[&*function].is_recursive && !self.options.copy_before_write;
        let mut is_read_only: SmallVec<[bool; 8]> =
            smallvec![false; function.output_types(ir).len()];
        let mut twins = Vec::new();
        let mut results_by_set: FxHashMap<TensorId, SmallVec<[Returned; 2]>> = FxHashMap::default();
        for (index, is_read_only) in is_read_only.iter_mut().enumerate() {
            let returned =
                exits.iter().filter_map(|&op| Some((op, facts.id(op.operand(ir, index))?)));
            let mut result = Returned { index, relation: Relation::Equivalent, is_definite: true };
            for (op, id) in returned.clone() {
                if facts.sets.usage(id).is_read_only && must_be_writable {
                    self.requested_copies.push(Use { op, index });
                    result.is_definite = false;
                } else {
                    *is_read_only |= facts.sets.usage(id).is_read_only;
                }
                result.is_definite &=
                    facts.are_equivalent(op.operand(ir, index), exits[0].operand(ir, index));
                if !self.lineage.descents[id].is_entire() {
                    result.relation = Relation::Unknown;
                }
            }
            for (_, id) in returned {
                let results = results_by_set.entry(facts.sets.root(id)).or_default();
                if results.last().is_none_or(|last| last.index != index) {
                    twins.extend(results.first().map(|first| [first.index, index]));
                    results.push(result);
                }
            }
        }
        let arguments = function.region(ir, 0).arguments(ir).iter().map(|&value| {
            let Some(id) = facts.id(value) else {
                return Argument::default();
            };
            let of_argument = |&result: &Returned| Returned {
                is_definite: result.is_definite
                    && result.relation == Relation::Equivalent
                    && facts.are_equivalent(exits[0].operand(ir, result.index), value),
                ..result
            };
            let results = results_by_set.get(&facts.sets.root(id)).into_iter().flatten();
            Argument {
                is_read: facts.is_read[id],
                is_written: facts.sets.usage(id).may_be_written,
                results: results.map(of_argument).collect(),
            }
        });
        Summary { arguments: arguments.collect(), is_read_only, twins }
    }
}
