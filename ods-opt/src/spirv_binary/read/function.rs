//! Reads the body of a function as blocks that branch freely, with arguments in place of phis.
//!
//! Each construct gets a *door*: an empty block that all branches to its header go to, and that
//! takes its op once [`structure`](super::structure) has gathered its blocks.

use ods_defs::spirv::{
    ARGUMENT_DECORATION, BranchConditionalOp, BranchOp, Decoration, DecorationAttr, FuncOp,
    FunctionControl, FunctionControlAttr, GraphARMOp, GraphOutputsARMOp, LoopControl, Opcode,
    SelectionControl, SwitchOp, UndefOp,
};
use ods_runtime::prelude::*;
use ods_runtime::{DenseIntElementsAttr, FunctionType};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::decorations::word_attr;
use super::exits::{Edge, set_edges};
use super::instruction::{Words, known};
use super::structure::{Construct, Kind, Notes};
use super::{Meaning, Reader};
use crate::spirv_binary::format::{Id, PLAIN_LOOP_CONTROL};

/// How many edges that pass values there is room for at the start of a function.
const USUAL_EDGES: usize = 32;

/// The blocks of the function that is being read.
#[derive(Default)]
pub(super) struct Flow {
    /// What the phis at the first label take when they are reached from the second.
    passed: FxHashMap<(Id, Id), SmallVec<[Id; 2]>>,
    /// All blocks, the entry first.
    pub blocks: Vec<Block>,
    /// The constructs in the order of their headers, so each before those inside it.
    pub constructs: Vec<Construct>,
    pub notes: Notes,
}

/// One block of the binary.
struct Labelled<'a, 'i> {
    label: Id,
    /// The block that takes its ops.
    block: Block,
    instructions: &'i [Words<'a>],
}

impl<'a> Reader<'a> {
    pub(super) fn declare_function(&mut self, words: &mut Words<'_>) -> Result<Op> {
        let [result, id] = words.words()?;
        let control = words.case("function control", FunctionControl::from_value)?;
        let (result, ty) = (self.ty(result)?, self.signature(words.word()?)?);
        ensure!(
            ty.results(self.ir).first().copied().unwrap_or(Type::NONE) == result,
            "a function must have the result that its type has"
        );
        let mut state = self.state::<FuncOp>();
        state.set_attr(self.ir, "function_control", FunctionControlAttr::new(self.ir, control));
        self.declare(state, id, "fn", ty)
    }

    pub(super) fn declare_graph(&mut self, words: &mut Words<'_>) -> Result<Op> {
        let [ty, id] = words.words()?;
        let (mut state, ty) = (self.state::<GraphARMOp>(), self.signature(ty)?);
        state.set_attr(self.ir, "entry_point", Attr::bool(self.entry_names.contains_key(&id)));
        self.declare(state, id, "graph", ty)
    }

    fn signature(&mut self, id: Id) -> Result<FunctionType> {
        let ty = self.ty(id)?.cast(self.ir);
        ty.ok_or_else(|| Error::new(format!("%{id} is not the type of a function")))
    }

    fn declare(&mut self, mut state: OpState, id: Id, kind: &str, ty: FunctionType) -> Result<Op> {
        let name = self.name_symbol(&mut state, id, kind);
        self.define(id, Meaning::Function(name))?;
        self.decorate(&mut state, id)?;
        state.set_attr(self.ir, "function_type", Attr::of_type(self.ir, ty));
        state.regions.push(self.ir.create_region());
        self.add(&mut state)
    }

    /// `flow` is only there to be used again.
    pub(super) fn read_body(
        &mut self,
        flow: &mut Flow,
        function: Op,
        instructions: &[Words<'a>],
    ) -> Result {
        self.offset =
            function.location(self.ir).position(self.ir).map_or(0, |position| position.line);
        self.function = self.offset;
        let (entry, location) = (self.ir.create_block(), self.location());
        let inputs = FunctionType::of(function, self.ir).map_or(&[][..], |ty| ty.inputs(self.ir));
        for ty in Types::from_slice(inputs) {
            self.ir.add_argument(entry, ty, location);
        }
        (self.block, self.line) = (entry, None);
        if function.is::<GraphARMOp>(self.ir) {
            self.ir.append_block(function.region(self.ir, 0), entry);
            return self.read_graph(instructions);
        }
        let start = instructions.iter().position(|words| words.is(Opcode::Label));
        let (parameters, code) = instructions.split_at(start.unwrap_or(instructions.len()));
        self.read_parameters(function, parameters)?;
        if code.is_empty() {
            self.ir.erase_block(entry);
            return Ok(());
        }
        // Clearing takes as long as the table is large, which one huge function must not decide.
        flow.passed.clear();
        flow.passed.shrink_to(USUAL_EDGES);
        flow.blocks.clear();
        flow.constructs.clear();
        flow.notes.start_at(entry);
        let blocks = code
            .chunk_by(|_, next| !next.is(Opcode::Label))
            .map(|instructions| self.open_block(flow, instructions));
        for block in blocks.collect::<Result<SmallVec<[_; 16]>>>()? {
            self.read_block(flow, block)?;
        }
        self.line = None;
        self.structure(flow, function.region(self.ir, 0))
    }

    fn read_parameters(&mut self, function: Op, instructions: &[Words<'a>]) -> Result {
        let arguments = Values::from_slice(self.block.arguments(self.ir));
        let mut decorations = SmallVec::<[_; 8]>::new();
        for &(mut words) in instructions {
            self.offset = words.offset;
            if self.read_remark(&mut words)? {
                continue;
            }
            ensure!(words.is(Opcode::FunctionParameter), "{words} must be in a block");
            let [ty, id] = words.words()?;
            let ty = self.ty(ty)?;
            let Some(&argument) =
                arguments.get(decorations.len()).filter(|argument| argument.ty(self.ir) == ty)
            else {
                bail!("the parameter does not agree with the type of its function");
            };
            self.define_local(id, argument)?;
            decorations.push(self.parameter_decoration(id)?);
            words.finish()?;
        }
        ensure!(
            decorations.len() == arguments.len(),
            "the function has fewer parameters than its type"
        );
        if decorations.iter().any(Option::is_some) {
            let ir = &*self.ir;
            let entry = |decoration| {
                NamedAttr::new(ir, ARGUMENT_DECORATION, DecorationAttr::new(ir, decoration))
            };
            let attributes: Vec<_> = decorations
                .iter()
                .map(|decoration| Attr::dictionary(ir, decoration.map(entry).as_slice()))
                .collect();
            self.ir.set_attr(function, "arg_attrs", Attr::array(self.ir, &attributes));
        }
        Ok(())
    }

    /// The dialect has room for one, so a mere leave to be less precise gives way to any other.
    fn parameter_decoration(&mut self, id: Id) -> Result<Option<Decoration>> {
        let mut list = self.take_decorations(id, false)?;
        if list.len() > 1 {
            list.retain(|(_, entry)| entry.decoration != Decoration::RelaxedPrecision);
        }
        match list[..] {
            [] => Ok(None),
            [(None, entry)] if entry.value.is_none() => Ok(Some(entry.decoration)),
            _ => bail!("the dialect lets a parameter have only one decoration, without a value"),
        }
    }

    /// Reads the instruction if it only informs tools, and tells whether it does.
    fn read_remark(&mut self, words: &mut Words<'_>) -> Result<bool> {
        match words.opcode {
            Some(Opcode::Line) => {
                let [file, line, column] = words.words()?;
                let file = self.meaning(file, "a string", |meaning| match meaning {
                    Meaning::String(text) => Some(text),
                    _ => None,
                })?;
                self.line = Some(Location::file(file, line, column));
            }
            Some(Opcode::NoLine) => self.line = None,
            Some(Opcode::Nop) => {}
            Some(Opcode::ExtInst) if self.is_non_semantic(words) => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Makes the block for a label, with an argument for each of its phis.
    fn open_block<'i>(
        &mut self,
        flow: &mut Flow,
        instructions: &'i [Words<'a>],
    ) -> Result<Labelled<'a, 'i>> {
        let mut first = instructions[0];
        self.offset = first.offset;
        let (label, is_entry) = (first.word()?, flow.blocks.is_empty());
        let block = if is_entry { self.block } else { self.ir.create_block() };
        let mut door = block;
        for &(mut words) in instructions {
            if !words.is(Opcode::Phi) && !words.is(Opcode::LoopMerge) {
                continue;
            }
            self.offset = words.offset;
            ensure!(!is_entry, "{words} cannot be in the first block of a function");
            if words.is(Opcode::LoopMerge) {
                door = self.block_like(block);
                continue;
            }
            let [ty, id] = words.words()?;
            let (ty, location) = (self.ty(ty)?, self.location());
            let (index, argument) =
                (block.arguments(self.ir).len(), self.ir.add_argument(block, ty, location));
            self.define_local(id, argument)?;
            while let Some(value) = words.optional() {
                let passed = flow.passed.entry((label, words.word()?)).or_default();
                // MLIR lists a block once for each of its edges.
                if passed.len() == index {
                    passed.push(value);
                }
            }
        }
        self.offset = first.offset;
        self.define(label, Meaning::Label(self.function, door))?;
        flow.blocks.push(block);
        flow.blocks.extend((door != block).then_some(door));
        Ok(Labelled { label, block, instructions: &instructions[1..] })
    }

    fn labelled(&self, label: Id) -> Result<Block> {
        match self.ids.get(label) {
            Some(Meaning::Label(function, block)) if function == self.function => Ok(block),
            _ => bail!("%{label} is not a label in this function"),
        }
    }

    /// A new block whose arguments have the types of those of `model`.
    pub(super) fn block_like(&mut self, model: Block) -> Block {
        let (block, location) = (self.ir.create_block(), self.location());
        for ty in model.argument_types(self.ir).collect::<Types>() {
            self.ir.add_argument(block, ty, location);
        }
        block
    }

    fn read_block(
        &mut self,
        flow: &mut Flow,
        Labelled { label, block, instructions }: Labelled<'a, '_>,
    ) -> Result {
        (self.block, self.line) = (block, None);
        let (mut merge, mut is_ended) = (None, false);
        for &(mut words) in instructions {
            self.offset = words.offset;
            if words.is(Opcode::Phi) || self.read_remark(&mut words)? {
                continue;
            }
            ensure!(!is_ended, "{words} comes after the end of its block");
            match words.opcode {
                Some(Opcode::Branch | Opcode::BranchConditional | Opcode::Switch) => {
                    self.read_branch(flow, label, &mut words, merge.take())?
                }
                _ if merge.is_some() => {
                    bail!("a branch must follow a merge instruction, not {words}")
                }
                Some(Opcode::SelectionMerge | Opcode::LoopMerge) => {
                    merge = Some(words);
                    continue;
                }
                Some(Opcode::Undef) => {
                    let [ty, id] = words.words()?;
                    let value = UndefOp::build(self.ty(ty)?).value(&mut self.builder())?;
                    self.define_local(id, value)?;
                }
                // The dialect takes the first block to be reached.
                Some(Opcode::Unreachable) if block == flow.blocks[0] => {
                    self.continue_in_new_block(flow)?;
                    self.read_op(&mut words)?;
                }
                _ => self.read_op(&mut words)?,
            }
            words.finish()?;
            is_ended = self
                .block
                .last_op(self.ir)
                .is_some_and(|op| op.has_trait(self.ir, Traits::TERMINATOR));
        }
        ensure!(is_ended, "the block %{label} ends here, without a branch or a return");
        Ok(())
    }

    fn continue_in_new_block(&mut self, flow: &mut Flow) -> Result {
        let next = self.ir.create_block();
        flow.blocks.push(next);
        self.jump(next, &[])?;
        self.block = next;
        Ok(())
    }

    fn read_branch(
        &mut self,
        flow: &mut Flow,
        label: Id,
        words: &mut Words<'_>,
        merge: Option<Words<'_>>,
    ) -> Result {
        let mut targets = SmallVec::<[Id; 2]>::new();
        let mut state = match words.opcode {
            Some(Opcode::BranchConditional) => self.state::<BranchConditionalOp>(),
            Some(Opcode::Switch) => self.state::<SwitchOp>(),
            _ => self.state::<BranchOp>(),
        };
        let choice = (!words.is(Opcode::Branch)).then(|| self.value(words.word()?)).transpose()?;
        targets.push(words.word()?);
        if words.is(Opcode::BranchConditional) {
            targets.push(words.word()?);
            let weights: Vec<_> =
                words.remaining().iter().map(|&word| word_attr(word, self.ir)).collect();
            if !weights.is_empty() {
                state.set_attr(self.ir, "branch_weights", Attr::array(self.ir, &weights));
            }
        } else if let Some(ty) = choice.map(|selector| selector.ty(self.ir)) {
            let Some(width) = ty.bit_width(self.ir).filter(|_| ty.is_integer(self.ir)) else {
                bail!("the selector of a switch must be an integer");
            };
            let mut literals = Vec::new();
            while !words.rest.is_empty() {
                literals.push(words.literal(width)? as i64);
                targets.push(words.word()?);
            }
            if !literals.is_empty() {
                state.set_attr(
                    self.ir,
                    "literals",
                    DenseIntElementsAttr::vector(self.ir, ty, &literals),
                );
            }
        }
        if let Some(merge) = merge {
            self.open_construct(flow, label, merge)?;
        }
        let mut edges = SmallVec::<[Edge; 2]>::new();
        for target in targets {
            let (block, passed) = (
                self.labelled(target)?,
                flow.passed.get(&(target, label)).map_or(&[][..], |ids| ids),
            );
            ensure!(block != flow.blocks[0], "no branch can go to the first block of a function");
            ensure!(
                passed.len() == block.arguments(self.ir).len(),
                "a phi of %{target} has no value for the branch from %{label}"
            );
            self.spend(passed.len())?;
            edges.push((block, self.values(passed)?));
        }
        set_edges(&mut state, choice, &edges, self.ir);
        self.add(&mut state).map(drop)
    }

    /// Records a construct, and makes its header the current block.
    fn open_construct(&mut self, flow: &mut Flow, label: Id, mut words: Words<'_>) -> Result {
        let merge = self.labelled(words.word()?)?;
        let (door, kind) = if words.is(Opcode::LoopMerge) {
            let next = self.labelled(words.word()?)?;
            // The other flags are hints, and so is what follows them.
            let control =
                known("loop control", words.word()? & PLAIN_LOOP_CONTROL, LoopControl::from_value)?;

            (self.labelled(label)?, Kind::Loop { next, control })
        } else {
            let control = words.case("selection control", SelectionControl::from_value)?;
            words.finish()?;
            let is_bare =
                self.block.first_op(self.ir).is_none() && self.block.arguments(self.ir).is_empty();
            if !is_bare || self.block == flow.blocks[0] || flow.notes.is_border(self.block) {
                self.continue_in_new_block(flow)?;
            }
            let door = std::mem::replace(&mut self.block, self.ir.create_block());
            flow.blocks.push(self.block);
            (door, Kind::Selection(control))
        };

        flow.add_construct(Construct {
            kind,
            door,
            header: self.block,
            merge,
            offset: words.offset,
        });
        Ok(())
    }

    fn read_graph(&mut self, instructions: &[Words<'a>]) -> Result {
        let mut outputs = Vec::new();
        for &(mut words) in instructions {
            self.offset = words.offset;
            if self.read_remark(&mut words)? {
                continue;
            }
            match words.opcode {
                Some(Opcode::GraphInputARM) => {
                    let [_, id, index] = words.words()?;
                    let index = self.constant_word(index)?;
                    let Some(&input) = self.block.arguments(self.ir).get(index as usize) else {
                        bail!("the graph has no input {index}");
                    };
                    self.define_local(id, input)?;
                }
                Some(Opcode::GraphSetOutputARM) => {
                    let [value, index] = words.words()?;
                    outputs.push((self.constant_word(index)?, self.value(value)?));
                }
                _ => self.read_op(&mut words)?,
            }
            words.finish()?;
        }
        outputs.sort_by_key(|&(index, _)| index);
        ensure!(
            (0..).zip(&outputs).all(|(expected, &(index, _))| index == expected),
            "a graph must set each of its outputs once"
        );
        let values: Values = outputs.into_iter().map(|(_, value)| value).collect();
        GraphOutputsARMOp::build(&values).insert(&mut self.builder()).map(drop)
    }
}
