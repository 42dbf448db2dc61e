//! Sums up a function for its callers, in a size that is linear in its signature.
//!
//! Of the results in one alias set, an argument names the first, and those that are sure to be it.
//! The others are paired with the first.

use ods_defs::bufferization::{ACCESS, is_buffer_like, is_tensor_like};
use ods_runtime::analysis::exits;
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Analysis;
use super::timeline::TensorId;
use crate::bufferize::{Alias, Aliases, Relation};

/// What a function does with the buffers of its tensors.
#[derive(Clone)]
pub struct Summary {
    arguments: SmallVec<[Argument; 2]>,
    /// For each result.
    is_read_only: SmallVec<[bool; 8]>,
    aliasing_results: Vec<[usize; 2]>,
}

#[derive(Clone, Default)]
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

impl Returned {
    fn unknown(index: usize) -> Self {
        Self { index, relation: Relation::Unknown, is_definite: false }
    }
}

/// The results that are buffers, each of which may be that of an argument.
fn buffers(outputs: &[Type], ctx: &Context) -> impl Iterator<Item = Returned> {
    (0..outputs.len()).filter(|&index| is_buffer_like(ctx, outputs[index])).map(Returned::unknown)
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

    /// Those of a call's `results` that may alias an argument, but for what [`Self::shared_results`] implies.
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
        self.aliasing_results.iter().map(|pair| pair.map(|index| results[index])).collect()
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

    /// A function that reads and writes every argument, and may return any of them as any result.
    pub(super) fn worst(argument_count: usize, outputs: &[Type], ctx: &Context) -> Self {
        let mut tensors = (0..outputs.len()).filter(|&index| is_tensor_like(ctx, outputs[index]));
        let first = tensors.next();
        let results =
            first.map(Returned::unknown).into_iter().chain(buffers(outputs, ctx)).collect();
        Self {
            arguments: smallvec![Argument { is_read: true, is_written: true, results }; argument_count],
            is_read_only: smallvec![false; outputs.len()],
            aliasing_results: tensors.filter_map(|later| Some([first?, later])).collect(),
        }
    }

    /// All that is known of a function without a look at its body.
    pub(super) fn of_signature(function: DynFunctionOpInterface, ir: &Ir) -> Self {
        Self::worst(function.input_types(ir).len(), function.output_types(ir), ir)
    }
}

impl Analysis<'_> {
    pub(super) fn summarize(&mut self, function: DynFunctionOpInterface, ir: &Ir) -> Summary {
        self.facts.calls.note_assumptions(*function);
        let mut summary = match function.is_external(ir) {
            true => Summary::of_signature(function, ir),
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
        let (facts, body) = (&self.facts, function.region(ir, 0));
        let exits: SmallVec<[Op; 2]> = exits(body, ir).collect();
        let must_be_writable =
            facts.calls.is_recursive(*function) && !self.options.copy_before_write;
        let mut is_read_only: SmallVec<[bool; 8]> =
            smallvec![false; function.output_types(ir).len()];
        let mut aliasing_results = Vec::new();
        let mut first_by_set = FxHashMap::<TensorId, Returned>::default();
        let mut sure_by_class = FxHashMap::<TensorId, SmallVec<[Returned; 1]>>::default();
        for (index, is_read_only) in is_read_only.iter_mut().enumerate() {
            let returned =
                exits.iter().filter_map(|&op| Some((op, facts.id(op.operand(ir, index))?)));
            let Some((_, leader)) = returned.clone().next() else { continue };
            let class = facts.equivalents.root(leader);
            let mut result = Returned { index, relation: Relation::Equivalent, is_definite: true };
            for (op, id) in returned.clone() {
                let usage = facts.sets.usage(id);
                let forbids_writes =
                    usage.is_read_only || usage.escapes || self.chains.provenances[id].may_overlap;
                if forbids_writes && must_be_writable {
                    self.requested_copies.push(Use { op, index });
                    result.is_definite = false;
                } else {
                    *is_read_only |= forbids_writes;
                }
                result.is_definite &= facts.equivalents.root(id) == class;
                if !self.chains.provenances[id].is_entire() {
                    result = Returned::unknown(index);
                }
            }
            if result.is_definite {
                sure_by_class.entry(class).or_default().push(result);
            }
            for (_, id) in returned {
                let perhaps = Returned { is_definite: false, ..result };
                let first = first_by_set.entry(facts.sets.root(id)).or_insert(perhaps).index;
                aliasing_results.extend((first != index).then_some([first, index]));
            }
        }
        aliasing_results.sort_unstable();
        aliasing_results.dedup();
        let arguments = body.arguments(ir).iter().map(|&value| {
            let Some(id) = facts.id(value) else {
                return Argument::default();
            };
            let mut results = sure_by_class.remove(&facts.equivalents.root(id)).unwrap_or_default();
            if let Some(&first) = first_by_set.get(&facts.sets.root(id))
                && results.first().is_none_or(|sure| sure.index != first.index)
            {
                results.insert(0, first);
            }
            if facts.sets.usage(id).escapes {
                results.extend(buffers(function.output_types(ir), ir));
            }
            let is_written = facts.sets.usage(id).may_be_written;
            Argument { is_read: facts.is_read[id], is_written, results }
        });
        Summary { arguments: arguments.collect(), is_read_only, aliasing_results }
    }
}
