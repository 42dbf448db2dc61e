//! Writes the findings of the analysis on the ops, in the attributes that MLIR uses for them.

use ods_defs::bufferization::{ACCESS, is_tensor_like};
use ods_runtime::analysis::exits;
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;
use ods_runtime::{Definition, Name, ValueNames};
use rustc_hash::FxHashMap;

use super::Analysis;
use super::decide::Conflict;
use super::flow::OperandId;
use super::sets::{PendingRead, ReadAfterWrite};
use super::summary::Summary;
use super::timeline::TensorId;
use crate::bufferize::Options;

pub(super) struct Annotator<'a> {
    options: &'a Options,
    conflict_count: usize,
    read_only_count: usize,
}

impl<'a> Annotator<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, conflict_count: 0, read_only_count: 0 }
    }

    pub fn annotate(&mut self, analysis: &Analysis, summary: Option<&Summary>, ir: &mut Ir) {
        mark_decisions(analysis, ir);
        if let Some((function, summary)) = analysis.unit.cast(ir).zip(summary) {
            mark_function(function, summary, ir);
        }
        if self.options.print_conflicts {
            self.mark_conflicts(analysis, ir);
        }
        if self.options.dump_alias_sets {
            mark_alias_sets(analysis, ir);
        }
    }

    fn mark_conflicts(&mut self, analysis: &Analysis, ir: &mut Ir) {
        let (tensors, sets) = (&analysis.timeline.tensors, &analysis.facts.sets);
        let mut read_only: FxHashMap<TensorId, Vec<Value>> = FxHashMap::default();
        for id in (0..tensors.len()).filter(|&id| !analysis.is_writable(id, ir)) {
            read_only.entry(sets.root(id)).or_default().push(tensors[id].value);
        }
        for &(operand, conflict) in &analysis.decisions.conflicts {
            match conflict {
                Conflict::ReadAfterWrite(conflict) => {
                    self.mark_read_after_write(analysis, conflict, ir)
                }
                Conflict::ReadOnly => {
                    let operand = &analysis.flow.operands[operand];
                    let members = [&operand.tensor].into_iter().chain(&operand.aliases);
                    for &value in
                        members.filter_map(|&member| read_only.get(&sets.root(member))).flatten()
                    {
                        mark_value(value, &format!("W_{}[NOT-WRITABLE", self.read_only_count), ir);
                        self.read_only_count += 1;
                    }
                }
                Conflict::Race => {}
            }
        }
    }

    fn mark_read_after_write(
        &mut self,
        analysis: &Analysis,
        conflict: ReadAfterWrite,
        ir: &mut Ir,
    ) {
        let name = format!("C_{}", self.conflict_count);
        self.conflict_count += 1;
        let reader = clobbered_reader(analysis, conflict);
        for (role, operand) in [("CONFL-WRITE", conflict.write), ("READ", reader)] {
            let at = analysis.flow.operands[operand].at;
            ir.set_attr(at.op, &format!("{name}[{role}: {}]", at.index), Attr::UNIT);
        }
        let definition = definition(analysis, analysis.flow.operands[reader].tensor);
        mark_value(analysis.timeline.tensors[definition].value, &format!("{name}[DEF"), ir);
    }
}

fn clobbered_reader(analysis: &Analysis, conflict: ReadAfterWrite) -> OperandId {
    let tensor = match conflict.read {
        PendingRead::Operand(reader) | PendingRead::Write(reader) => return reader,
        PendingRead::Buffer(buffer) => return analysis.flow.sources[buffer][0].operand,
        PendingRead::Around(part) => analysis.chains.whole(part),
        PendingRead::Whole(tensor) | PendingRead::AroundParallelInsertions(tensor) => tensor,
    };
    let is_clobbered = |reader: &OperandId| {
        let mut is_clobbered = false;
        let user = analysis.flow.operands[*reader].step;
        analysis
            .timeline
            .path_to(tensor, user, |span, _| is_clobbered |= span.overlaps(conflict.span));
        is_clobbered
    };
    let mut readers = analysis.flow.readers[tensor].iter().rev().copied();
    readers.find(is_clobbered).expect("a tensor is needed only on the way to a reader")
}

/// A tensor that gave `tensor` its contents.
fn definition(analysis: &Analysis, mut tensor: TensorId) -> TensorId {
    loop {
        let mut sources = analysis.flow.sources[tensor]
            .iter()
            .map(|source| &analysis.flow.operands[source.operand]);
        match sources.find(|operand| {
            operand.writes || analysis.chains.provenances[operand.tensor].is_defined
        }) {
            Some(operand) if !operand.writes && operand.tensor < tensor => tensor = operand.tensor,
            _ => return tensor,
        }
    }
}

fn mark_value(value: Value, prefix: &str, ir: &mut Ir) {
    let (owner, kind, index) = match value.definition(ir) {
        Definition::Result(op, index) => (Some(op), "result", index),
        Definition::Argument(block, index) => (block.parent_op(ir), "bbArg", index),
    };
    if let Some(owner) = owner {
        ir.set_attr(owner, &format!("{prefix}: {kind} {index}]"), Attr::UNIT);
    }
}

fn array(ctx: &Context, items: impl Iterator<Item = Attr>) -> Attr {
    Attr::array(ctx, &items.collect::<Vec<_>>())
}

fn mark_decisions(analysis: &Analysis, ir: &mut Ir) {
    for (id, step) in analysis.timeline.steps.iter().enumerate() {
        if analysis.flow.operands_of(id).is_empty() {
            continue;
        }
        let words = (0..step.op.operands(ir).len()).map(|index| {
            match analysis.flow.operand_at(id, index) {
                Some(operand) if analysis.decisions.is_in_place[operand] => "true",
                Some(_) => "false",
                None => "none",
            }
        });
        let words = array(ir, words.map(|word| Attr::string(ir, word)));
        ir.set_attr(step.op, "__inplace_operands_attr__", words);
    }
}

fn mark_function(function: DynFunctionOpInterface, summary: &Summary, ir: &mut Ir) {
    let (inputs, name, empty) =
        (function.input_types(ir), Name::new(ir, ACCESS), Attr::dictionary(ir, &[]));
    let lists = function.attr(ir, "arg_attrs").and_then(|lists| lists.as_array(ir));
    let mut lists = lists.map_or_else(|| vec![empty; inputs.len()], <[Attr]>::to_vec);
    for (index, (&ty, list)) in inputs.iter().zip(&mut lists).enumerate() {
        if is_tensor_like(ir, ty) {
            let access = match (summary.reads(index), summary.writes(index)) {
                (true, true) => "read-write",
                (true, false) => "read",
                (false, true) => "write",
                (false, false) => "none",
            };
            let mut entries = list.as_dictionary(ir).unwrap_or_default().to_vec();
            entries.retain(|entry| entry.name != name);
            entries.push(NamedAttr { name, value: Attr::string(ir, access) });
            *list = Attr::dictionary(ir, &entries);
        }
    }
    if lists.iter().any(|&list| list != empty) {
        let lists = Attr::array(ir, &lists);
        ir.set_attr(*function, "arg_attrs", lists);
    }
    let arguments = summary.equivalent_arguments().into_iter();
    let arguments: Vec<_> =
        arguments.map(|argument| argument.map_or(-1, |index| index as i64)).collect();
    if arguments.iter().any(|&argument| argument >= 0) {
        let arguments =
            array(ir, arguments.iter().map(|&argument| Attr::int(ir, Type::I64, argument)));
        for exit in exits(function.region(ir, 0), ir).collect::<Vec<_>>() {
            ir.set_attr(exit, "__equivalent_func_args__", arguments);
        }
    }
}

fn mark_alias_sets(analysis: &Analysis, ir: &mut Ir) {
    let (names, facts) = (ValueNames::new(analysis.unit, ir, false), &analysis.facts);
    let mut members: FxHashMap<TensorId, Vec<Attr>> = FxHashMap::default();
    for (id, tensor) in analysis.timeline.tensors.iter().enumerate().rev() {
        let name =
            facts.id(tensor.value).and(names.get(tensor.value)).map(|name| Attr::string(ir, name));
        members.entry(facts.sets.root(id)).or_default().extend(name);
    }
    let lists: FxHashMap<_, _> =
        members.into_iter().map(|(root, names)| (root, Attr::array(ir, &names))).collect();
    let sets_of = |ctx: &Context, values: &[Value]| {
        array(
            ctx,
            values.iter().filter_map(|&value| Some(lists[&facts.sets.root(facts.id(value)?)])),
        )
    };
    let has_tensor = |values: &[Value]| values.iter().any(|&value| facts.id(value).is_some());
    for op in analysis.timeline.steps.iter().map(|step| step.op) {
        if has_tensor(op.results(ir)) {
            let sets = sets_of(ir, op.results(ir));
            ir.set_attr(op, "__opresult_alias_set_attr__", sets);
        }
        let regions = op.regions(ir).iter().map(|region| region.blocks(ir));
        if regions.clone().flatten().any(|block| has_tensor(block.arguments(ir))) {
            let of_blocks = |blocks: &[Block]| {
                array(ir, blocks.iter().map(|block| sets_of(ir, block.arguments(ir))))
            };
            let sets = array(ir, regions.map(of_blocks));
            ir.set_attr(op, "__bbarg_alias_set_attr__", sets);
        }
    }
}
