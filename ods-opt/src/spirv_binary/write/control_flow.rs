//! Flattens selections and loops into labels, merge instructions and branches.
//!
//! Blocks are written depth first, so each comes after those that dominate it. One that is never
//! reached is left out, unless its construct must name it.

use ods_defs::spirv::{
    BranchConditionalOp, BranchOp, Capability, Instruction, LoopOp, Opcode, SelectionOp, SwitchOp,
    Version,
};
use ods_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Writer;
use super::section::Words;
use crate::spirv_binary::format::{Id, PLAIN_LOOP_CONTROL};

/// The instruction that makes a block the header of a construct.
type Merge = (Opcode, Words);

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Pending,
    Open,
    Done,
}

/// The walk over the blocks of one region.
struct Order {
    visits: SmallVec<[Visit; 16]>,
    /// By position, whether a conditional branch may go to the block without being a header.
    exits: SmallVec<[bool; 16]>,
}

impl Order {
    /// `held_back` are written by the caller, and `exits` are the other blocks that leave.
    fn new(region: Region, held_back: &[Block], exits: &[Block], ir: &Ir) -> Self {
        let count = region.blocks(ir).len();
        let mut order =
            Self { visits: smallvec![Visit::Pending; count], exits: smallvec![false; count] };
        for block in held_back {
            order.visits[block.position(ir)] = Visit::Done;
        }
        for block in held_back.iter().chain(exits) {
            order.exits[block.position(ir)] = true;
        }
        order
    }
}

impl Writer<'_> {
    pub(super) fn write_function_blocks(&mut self, body: Region) -> Result {
        let mut order = Order::new(body, &[], &[], self.ir);
        body.entry(self.ir).map_or(Ok(()), |entry| self.write_from(entry, None, &mut order))
    }

    /// Writes `first`, whose label is out already, and all pending blocks that it leads to.
    fn write_from(&mut self, first: Block, merge: Option<Merge>, order: &mut Order) -> Result {
        let ir = self.ir;
        self.write_block(first, merge, order)?;
        order.visits[first.position(ir)] = Visit::Open;
        let mut path: SmallVec<[_; 8]> = smallvec![(first, first.successors(ir).iter())];
        while let Some((block, successors)) = path.last_mut() {
            let Some(&next) = successors.next() else {
                order.visits[block.position(ir)] = Visit::Done;
                path.pop();
                continue;
            };
            match (order.visits[next.position(ir)], block.last_op(ir)) {
                (Visit::Pending, _) => {
                    self.start_block(next)?;
                    self.write_block(next, None, order)?;
                    order.visits[next.position(ir)] = Visit::Open;
                    path.push((next, next.successors(ir).iter()));
                }
                (Visit::Open, Some(branch)) if self.target.has(Capability::Shader) => {
                    return Err(branch.error(ir, "goes back, which in a shader only the continue block of a 'spirv.mlir.loop' may do"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn write_block(&mut self, block: Block, mut merge: Option<Merge>, order: &Order) -> Result {
        let ir = self.ir;
        for op in block.ops(ir) {
            let outcome = if op.successors(ir).is_empty() {
                self.write_op(op)
            } else {
                self.write_branch(op, merge.take(), order)
            };
            outcome.map_err(|error| op.blame(ir, error))?;
        }
        Ok(())
    }

    fn write_op(&mut self, op: Op) -> Result {
        let ir = self.ir;
        let Some(instruction) = Instruction::of(op, ir) else {
            bail!("is no SPIR-V instruction");
        };
        self.target.require_op(op, ir)?;
        if let Some(variable) = op.cast(ir) {
            self.write_variable(variable)
        } else if instruction.is_regular {
            self.write_place(op)?;
            self.write_regular(op, instruction)
        } else if self.write_global_value(op)? {
            Ok(())
        } else if let Some(selection) = op.cast(ir) {
            self.nested(|writer| writer.write_selection(selection))
        } else if let Some(repetition) = op.cast(ir) {
            self.nested(|writer| writer.write_loop(repetition))
        } else {
            self.write_place(op)?;
            self.write_irregular(op)
        }
    }

    fn write_selection(&mut self, op: SelectionOp) -> Result {
        let ir = self.ir;
        let (Some(header), Some(end)) = (op.header_block(ir), op.merge_block(ir)) else {
            return Ok(());
        };
        let merge = smallvec![self.label_of(end), op.selection_control(ir).value()];
        self.continue_in_new_block()?;
        let mut order = Order::new(op.body(ir), &[end], header.successors(ir), ir);
        self.write_from(header, Some((Opcode::SelectionMerge, merge)), &mut order)?;
        self.write_merge_block(*op, end)
    }

    fn write_loop(&mut self, op: LoopOp) -> Result {
        let ir = self.ir;
        let &[entry, header, .., latch, end] = op.body(ir).blocks(ir) else {
            return Ok(());
        };
        let control = op.loop_control(ir);
        ensure!(
            control.value() & !PLAIN_LOOP_CONTROL == 0,
            "has the control '{control}', which needs an operand that the op lacks"
        );
        let mut order = Order::new(op.body(ir), &[latch, end], &[header], ir);
        self.write_block(entry, None, &order)?;
        self.start_block(header)?;
        let operands = smallvec![self.label_of(end), self.label_of(latch), control.value()];
        let mut merge = Some((Opcode::LoopMerge, operands));
        // The merge instruction must be in the block that the loop goes back to, before a branch.
        let is_plain = header.ops(ir).all(|op| !op.is::<SelectionOp>(ir) && !op.is::<LoopOp>(ir))
            && header
                .last_op(ir)
                .is_some_and(|last| last.is::<BranchOp>(ir) || last.is::<BranchConditionalOp>(ir));
        if let Some((opcode, operands)) = merge.take_if(|_| !is_plain) {
            self.body.code.add(opcode, &operands)?;
            self.continue_in_new_block()?;
        }
        self.write_from(header, merge, &mut order)?;
        self.start_block(latch)?;
        self.write_from(latch, None, &mut order)?;
        self.write_merge_block(*op, end)
    }

    fn continue_in_new_block(&mut self) -> Result {
        let label = self.new_id();
        self.body.code.add(Opcode::Branch, &[label])?;
        self.start_label(label)
    }

    /// Starts the block in which the ops after a construct go, and lets its results be the values
    /// that its last op gives.
    fn write_merge_block(&mut self, construct: Op, end: Block) -> Result {
        let ir = self.ir;
        self.start_block(end)?;
        let given = end.last_op(ir).map_or(&[][..], |merge| merge.operands(ir));
        ensure!(
            ir.types_of(given).eq(construct.result_types(ir)),
            "must get its results from 'spirv.mlir.merge', with their types"
        );
        for (result, &value) in construct.results(ir).iter().zip(given) {
            self.values[result.index()] = self.value_id(value)?;
        }
        Ok(())
    }

    fn write_branch(&mut self, op: Op, merge: Option<Merge>, order: &Order) -> Result {
        let ir = self.ir;
        self.write_place(op)?;
        self.decorate_from_attributes(op, None)?;
        let is_selection = matches!(merge, Some((Opcode::SelectionMerge, _)));
        let needs_structure = merge.is_none() && self.target.has(Capability::Shader);
        if let Some((opcode, operands)) = merge {
            self.body.code.add(opcode, &operands)?;
        }

        let unstructured = || {
            Error::new(
                "must end the first block of a 'spirv.mlir.selection' in a shader, unless it leaves a selection or a loop",
            )
        };
        let mut edges = Edges::default();
        let (opcode, words): (_, Words) = if let Some(branch) = op.cast::<BranchOp>(ir) {
            let (target, ids) =
                (self.label_of(branch.target(ir)), self.value_ids(op.operands(ir))?);
            self.body.pass(self.body.label, branch.target(ir), ids);
            if is_selection {
                // A selection cannot start with a plain branch.
                (Opcode::Switch, smallvec![self.word_constant(0)?, target])
            } else {
                (Opcode::Branch, smallvec![target])
            }
        } else if let Some(branch) = op.cast::<BranchConditionalOp>(ir) {
            let (yes, no) = (branch.true_target(ir), branch.false_target(ir));
            if needs_structure
                && yes != no
                && !order.exits[yes.position(ir)]
                && !order.exits[no.position(ir)]
            {
                return Err(unstructured());
            }
            edges.must_differ = self.target.version() >= Version::V1_6;
            let mut words: Words = smallvec![
                self.value_id(branch.condition(ir))?,
                self.add_edge(&mut edges, yes, branch.true_target_operands(ir))?,
                self.add_edge(&mut edges, no, branch.false_target_operands(ir))?,
            ];
            words.extend(
                branch.branch_weights(ir).into_iter().flatten().map(|weight| weight as u32),
            );
            (Opcode::BranchConditional, words)
        } else if let Some(switch) = op.cast::<SwitchOp>(ir) {
            if needs_structure {
                return Err(unstructured());
            }
            (Opcode::Switch, self.switch_operands(switch, &mut edges)?)
        } else {
            bail!("is a kind of branch that has no binary form");
        };
        self.body.code.add(opcode, &words)?;
        for (label, target) in edges.detours {
            self.start_label(label)?;
            self.body.code.add(Opcode::Branch, &[target])?;
        }
        Ok(())
    }

    fn switch_operands(&mut self, switch: SwitchOp, edges: &mut Edges) -> Result<Words> {
        let (ir, selector) = (self.ir, switch.selector(self.ir));
        let mut words: Words = smallvec![
            self.value_id(selector)?,
            self.add_edge(edges, switch.default_target(ir), switch.default_operands(ir))?,
        ];
        let mut cases = FxHashSet::default();
        let literals = switch.literals(ir).into_iter().flat_map(|literals| literals.int_values(ir));
        for ((literal, &target), values) in
            literals.zip(switch.targets(ir)).zip(switch.target_operands(ir))
        {
            ensure!(cases.insert(literal.low_bits()), "has the case {literal} twice");
            words.extend(self.literal(selector.ty(ir), literal.low_bits() as u64));
            words.push(self.add_edge(edges, target, values)?);
        }
        Ok(words)
    }

    fn value_ids(&mut self, values: &[Value]) -> Result<Words> {
        let mut ids = Words::new();
        self.push_values(&mut ids, values).map(|()| ids)
    }

    /// Records one of several edges that leave the current block, and gives the label to go to.
    fn add_edge(&mut self, edges: &mut Edges, target: Block, values: &[Value]) -> Result<Id> {
        let (label, ids) = (self.label_of(target), self.value_ids(values)?);
        let (source, first_stop) = match edges.passed.get(&target) {
            Some(earlier) if earlier.iter().eq(&ids) && !edges.must_differ => return Ok(label),
            // A phi has one value for each predecessor, so this edge needs a block of its own.
            Some(_) => {
                let detour = self.new_id();
                edges.detours.push((detour, label));
                (detour, detour)
            }
            None => {
                edges.passed.insert(target, ids.clone());
                (self.body.label, label)
            }
        };
        self.body.pass(source, target, ids);
        Ok(first_stop)
    }
}

/// The edges that leave one block.
#[derive(Default)]
struct Edges {
    /// What the first edge to each block passes.
    passed: FxHashMap<Block, Words>,
    /// Whether no label may be named twice.
    must_differ: bool,
    /// The labels of blocks that only branch, and where they go.
    detours: Vec<(Id, Id)>,
}
