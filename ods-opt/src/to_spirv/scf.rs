//! Lowers `scf` to SPIR-V's structured control flow. Results leave a construct through variables.

use ods_defs::scf;
use ods_defs::shared::constant_int;
use ods_defs::spirv::{self, Arithmetic, LoopControl, PointerType, SelectionControl, StorageClass};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, Rewrite, require};

use super::adaptor::scalar_width;
use super::{Lowering, Rewriter};

/// Adds the patterns for `scf.if`, `scf.for` and `scf.while`.
pub fn add_patterns(lowering: &mut Lowering<'_>) {
    lowering.add(conditional).add(counting_loop).add(while_loop);
}

/// One variable for each result of an op.
struct Outputs(Values);

impl Outputs {
    fn declare(op: Op, rewriter: &mut Rewriter<'_>) -> Rewrite<Self> {
        let types = rewriter.convert_result_types(op)?;
        // Logical addressing has no variables that hold pointers.
        require(!types.iter().any(|ty| ty.is::<PointerType>(rewriter)))?;
        let declare = |ty: Type| {
            let pointer = PointerType::new(rewriter, ty, StorageClass::Function).into();
            spirv::VariableOp::build(pointer, StorageClass::Function).value(rewriter)
        };
        Ok(Self(types.into_iter().map(declare).collect::<Result<_>>()?))
    }

    fn store(&self, values: &[Value], builder: &mut Builder<'_>) -> Result {
        let mut stores = self.0.iter().zip(values);
        stores.try_for_each(|(&variable, &value)| {
            spirv::StoreOp::build(variable, value).insert(builder).map(drop)
        })
    }

    /// Replaces `op` with the last values of the variables.
    fn replace(self, op: Op, rewriter: &mut Rewriter<'_>) -> Rewrite {
        rewriter.move_to(InsertPoint::Before(op));
        let load = |variable: Value| spirv::LoadOp::build(variable).value(rewriter);
        let values: Values = self.0.into_iter().map(load).collect::<Result<_>>()?;
        rewriter.replace_op(op, &values);
        Ok(())
    }
}

/// The region of a new selection or loop. Blocks are added in order, and the merge block last.
struct Construct {
    region: Region,
    merge: Block,
}

impl Construct {
    /// Starts the region of `op`, and moves to its entry block.
    fn enter(op: Op, rewriter: &mut Rewriter<'_>) -> Result<Self> {
        let region = op.region(rewriter, 0);
        let (entry, merge) = (rewriter.add_block(region, &[]), rewriter.add_block(region, &[]));
        spirv::MergeOp::build(&[]).insert(&mut rewriter.nested(InsertPoint::End(merge)))?;
        rewriter.move_to(InsertPoint::End(entry));
        Ok(Self { region, merge })
    }

    fn add_block(&self, types: &[Type], rewriter: &mut Rewriter<'_>) -> Block {
        let block = rewriter.add_block(self.region, types);
        let position = self.merge.position(rewriter);
        rewriter.insert_block(self.region, position, block);
        block
    }

    /// Takes over the one block of `region`.
    fn adopt(&self, region: Region, rewriter: &mut Rewriter<'_>) -> Rewrite<Block> {
        let block = region.entry(rewriter).ok_or(NoMatch)?;
        rewriter.insert_blocks(region, self.region, self.merge.position(rewriter));
        Ok(block)
    }
}

/// Erases the terminator of `block`, moves to its place, and gives its converted operands.
fn reopen(block: Block, rewriter: &mut Rewriter<'_>) -> Rewrite<Values> {
    let terminator = block.last_op(rewriter).ok_or(NoMatch)?;
    rewriter.erase(terminator);
    rewriter.move_to(InsertPoint::End(block));
    let operands = Values::from(terminator.operands(rewriter));
    operands.into_iter().map(|operand| rewriter.converted(operand)).collect()
}

fn conditional(op: scf::IfOp, operands: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let outputs = Outputs::declare(*op, rewriter)?;
    let selection = spirv::SelectionOp::build(&[], SelectionControl::NONE).insert(rewriter)?;
    let construct = Construct::enter(*selection, rewriter)?;
    let mut targets = [construct.merge; 2];
    for (index, target) in targets.iter_mut().enumerate() {
        if !op.region(rewriter, index).is_empty(rewriter) {
            *target = construct.adopt(op.region(rewriter, index), rewriter)?;
        }
    }
    spirv::BranchConditionalOp::build(operands[0], &[], &[], targets[0], targets[1])
        .insert(rewriter)?;
    for arm in targets.into_iter().filter(|&target| target != construct.merge) {
        let yielded = reopen(arm, rewriter)?;
        outputs.store(&yielded, rewriter)?;
        spirv::BranchOp::build(&[], construct.merge).insert(rewriter)?;
    }
    outputs.replace(*op, rewriter)
}

fn is_sure_to_run(op: scf::ForOp, ir: &Ir) -> bool {
    let number = |value: Value| constant_int(value, ir);
    number(op.lower_bound(ir))
        .zip(number(op.upper_bound(ir)))
        .is_some_and(|(lower, upper)| 0 <= lower && lower < upper)
}

fn counting_loop(op: scf::ForOp, operands: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let named = op.named_operands(rewriter, operands);
    let (counter_type, held_type) = (op.step(rewriter).ty(rewriter), named.step.ty(rewriter));
    require(
        counter_type == Type::INDEX
            || scalar_width(counter_type, rewriter) == scalar_width(held_type, rewriter),
    )?;
    let outputs = Outputs::declare(*op, rewriter)?;
    if !is_sure_to_run(op, rewriter) {
        outputs.store(named.init_args, rewriter)?;
    }
    let new_loop = spirv::LoopOp::build(&[], LoopControl::NONE).insert(rewriter)?;
    let construct = Construct::enter(*new_loop, rewriter)?;
    let initial = [&[named.lower_bound], named.init_args].concat();
    let types: Types = rewriter.types_of(&initial).collect();
    let header = construct.add_block(&types, rewriter);
    spirv::BranchOp::build(&initial, header).insert(rewriter)?;

    let body = construct.adopt(op.region(rewriter), rewriter)?;
    for (index, argument) in rewriter.take_arguments(body).into_iter().enumerate() {
        rewriter.replace_all_uses(argument, header.argument(rewriter, index));
    }
    rewriter.move_to(InsertPoint::End(header));
    let counter = header.argument(rewriter, 0);
    let is_below =
        if op.unsigned_cmp(rewriter) { spirv::ULessThanOp::INFO } else { spirv::SLessThanOp::INFO };
    let goes_on = rewriter.test(is_below, &[counter, named.upper_bound])?;
    spirv::BranchConditionalOp::build(goes_on, &[], &[], body, construct.merge).insert(rewriter)?;

    let mut next = reopen(body, rewriter)?;
    outputs.store(&next, rewriter)?;
    next.insert(0, rewriter.apply::<spirv::IAddOp>(&[counter, named.step])?);
    if crate::bounds::may_wrap(op, scalar_width(held_type, rewriter), rewriter) {
        let left = rewriter.apply::<spirv::ISubOp>(&[named.upper_bound, counter])?;
        let has_room = rewriter.test(spirv::UGreaterThanOp::INFO, &[left, named.step])?;
        next[0] = rewriter.select(has_room, next[0], named.upper_bound)?;
    }
    spirv::BranchOp::build(&next, header).insert(rewriter)?;
    outputs.replace(*op, rewriter)
}

fn while_loop(op: scf::WhileOp, operands: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let outputs = Outputs::declare(*op, rewriter)?;
    let new_loop = spirv::LoopOp::build(&[], LoopControl::NONE).insert(rewriter)?;
    let construct = Construct::enter(*new_loop, rewriter)?;
    let header = construct.adopt(op.before(rewriter), rewriter)?;
    let body = construct.adopt(op.after(rewriter), rewriter)?;
    rewriter.convert_block(header)?;
    rewriter.convert_block(body)?;
    spirv::BranchOp::build(operands, header).insert(rewriter)?;

    let condition_operands = reopen(header, rewriter)?;
    let (&goes_on, passed) = condition_operands.split_first().ok_or(NoMatch)?;
    outputs.store(passed, rewriter)?;
    spirv::BranchConditionalOp::build(goes_on, passed, &[], body, construct.merge)
        .insert(rewriter)?;

    let next = reopen(body, rewriter)?;
    spirv::BranchOp::build(&next, header).insert(rewriter)?;
    outputs.replace(*op, rewriter)
}
