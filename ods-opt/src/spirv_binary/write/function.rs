//! Writes functions and graphs.
//!
//! A block's arguments become phis, which name all edges into it. So a body is written with gaps,
//! which are filled once all its branches are known.

use std::mem::take;

use ods_defs::spirv::{
    ARGUMENT_DECORATION, DecorationAttr, FuncOp, GraphARMOp, LinkageType, Opcode,
};
use ods_runtime::FilePosition;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Writer;
use super::decorations::Subject;
use super::section::{Section, Words};
use crate::spirv_binary::format::Id;

/// The function that is being written.
#[derive(Default)]
pub(super) struct Body {
    pub entry: Option<Block>,
    pub variables: Section,
    pub code: Section,
    /// The label of the block that `code` ends in.
    pub label: Id,
    /// The place that was last stated in that block.
    place: Option<(Id, u32, u32)>,
    /// The blocks with arguments, and where in `code` their phis belong.
    gaps: Vec<(usize, Block)>,
    /// For each of those, the label of each predecessor and the values that it passes.
    edges: FxHashMap<Block, SmallVec<[(Id, Words); 2]>>,
}

impl Body {
    /// Records what the block with the label `source` passes to `target`.
    pub fn pass(&mut self, source: Id, target: Block, values: Words) {
        if !values.is_empty() {
            self.edges.entry(target).or_default().push((source, values));
        }
    }

    /// Forgets the last function, but keeps its memory.
    fn start(&mut self, entry: Block, label: Id) {
        (self.entry, self.label, self.place) = (Some(entry), label, None);
        self.variables.words.clear();
        self.code.words.clear();
        self.gaps.clear();
    }
}

impl Writer<'_> {
    pub(super) fn write_function(&mut self, function: FuncOp, id: Id) -> Result {
        let (ir, ty) = (self.ir, function.function_type(self.ir));
        let result = ty.results(ir).first().copied().unwrap_or(Type::NONE);
        let signature = self.type_ids([result].into_iter().chain(ty.inputs(ir).iter().copied()))?;
        let type_id = self.declare(Opcode::TypeFunction, None, &signature)?;
        let is_imported = function
            .linkage_attributes(ir)
            .is_some_and(|linkage| linkage.linkage_type(ir).value(ir) == LinkageType::Import);
        let mut out = take(self.sections.of_functions(is_imported));
        out.add(
            Opcode::Function,
            &[signature[0], id, function.function_control(ir).value(), type_id],
        )?;

        let (body, attributes) = (function.body(ir), function.arg_attrs(ir).unwrap_or_default());
        for (index, &type_id) in signature[1..].iter().enumerate() {
            let id = self.new_id();
            out.add(Opcode::FunctionParameter, &[type_id, id])?;
            if let Some(argument) = body.arguments(ir).get(index) {
                self.values[argument.index()] = id;
            }
            let decoration = attributes
                .get(index)
                .and_then(|attributes| attributes.get(ir, ARGUMENT_DECORATION));
            if let Some(decoration) = decoration.and_then(|attr| attr.cast::<DecorationAttr>(ir)) {
                self.decorate(Subject::Whole(id), decoration.value(ir), None)?;
            }
        }
        if let Some(entry) = body.entry(ir) {
            ensure!(!is_imported, "is imported, and so cannot have a body");
            self.write_body(entry, body, &mut out)?;
        }
        out.add(Opcode::FunctionEnd, &[])?;
        *self.sections.of_functions(is_imported) = out;
        Ok(())
    }

    fn write_body(&mut self, entry: Block, body: Region, out: &mut Section) -> Result {
        let label = self.label_of(entry);
        self.body.start(entry, label);
        out.add(Opcode::Label, &[self.body.label])?;
        self.write_function_blocks(body)?;
        let mut body = take(&mut self.body);
        out.words.extend_from_slice(&body.variables.words);
        let mut written = 0;
        for &(gap, block) in &body.gaps {
            out.words.extend_from_slice(&body.code.words[written..gap]);
            let edges = body.edges.remove(&block).unwrap_or_default();
            self.write_phis(block, &edges, out).map_err(|error| match block.first_op(self.ir) {
                Some(op) => op.blame(self.ir, error),
                None => error,
            })?;
            written = gap;
        }
        out.words.extend_from_slice(&body.code.words[written..]);
        self.body = body;
        Ok(())
    }

    fn write_phis(&mut self, block: Block, edges: &[(Id, Words)], out: &mut Section) -> Result {
        let opcode = if edges.is_empty() { Opcode::Undef } else { Opcode::Phi };
        for (index, argument) in block.arguments(self.ir).iter().enumerate() {
            let mut words: Words =
                smallvec![self.type_id(argument.ty(self.ir))?, self.values[argument.index()]];
            words.extend(edges.iter().flat_map(|(label, values)| [values[index], *label]));
            out.add(opcode, &words)?;
        }
        Ok(())
    }

    pub(super) fn label_of(&mut self, block: Block) -> Id {
        if self.labels[block.index()] == 0 {
            self.labels[block.index()] = self.new_id();
        }
        self.labels[block.index()]
    }

    pub(super) fn start_label(&mut self, label: Id) -> Result {
        (self.body.label, self.body.place) = (label, None);
        self.body.code.add(Opcode::Label, &[label])
    }

    pub(super) fn start_block(&mut self, block: Block) -> Result {
        let label = self.label_of(block);
        self.start_label(label)?;
        let arguments = block.arguments(self.ir);
        if !arguments.is_empty() {
            self.body.gaps.push((self.body.code.words.len(), block));
        }
        arguments.iter().try_for_each(|&argument| self.define(argument).map(drop))
    }

    /// States where the next instructions come from, if that is asked for.
    pub(super) fn write_place(&mut self, op: Op) -> Result {
        if !self.options.debug_info {
            return Ok(());
        }
        let place = match op.location(self.ir).position(self.ir) {
            Some(position) => Some((self.file_id(position)?, position.line, position.column)),
            None => None,
        };
        match place {
            _ if place == std::mem::replace(&mut self.body.place, place) => Ok(()),
            Some(place) => self.body.code.add(Opcode::Line, &<[u32; 3]>::from(place)),
            None => self.body.code.add(Opcode::NoLine, &[]),
        }
    }

    fn file_id(&mut self, FilePosition { file, .. }: FilePosition) -> Result<Id> {
        if let Some(&id) = self.files.get(&file) {
            return Ok(id);
        }
        let id = self.new_id();
        self.files.insert(file, id);
        self.sections.strings.add_with_string(Opcode::String, &[id], file.as_str(self.ir))?;
        Ok(id)
    }

    pub(super) fn write_graph(&mut self, graph: GraphARMOp, id: Id) -> Result {
        let (ir, ty) = (self.ir, graph.function_type(self.ir));
        let &[block] = graph.body(ir).blocks(ir) else {
            bail!("must have one block to have a binary form");
        };
        let mut signature = self.type_ids(ty.inputs(ir).iter().chain(ty.results(ir)).copied())?;
        signature.insert(0, ty.inputs(ir).len() as u32);
        let type_id = self.declare(Opcode::TypeGraphARM, None, &signature)?;
        self.body.start(block, 0);
        self.body.code.add(Opcode::GraphARM, &[type_id, id])?;
        for (index, &input) in (0..).zip(block.arguments(ir)) {
            let ([type_id, id], index) = (self.define(input)?, self.word_constant(index)?);
            self.body.code.add(Opcode::GraphInputARM, &[type_id, id, index])?;
        }
        self.write_function_blocks(graph.body(ir))?;
        ensure!(
            self.body.label == 0 && self.body.variables.words.is_empty(),
            "cannot hold variables or control flow"
        );
        self.body.code.add(Opcode::GraphEndARM, &[])?;
        self.sections.graphs.words.append(&mut self.body.code.words);
        Ok(())
    }
}
