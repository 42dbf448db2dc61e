//! Adds to a function what its plan asks for: the frees, the clones, and the flags that they depend on.

use ods_defs::arith::{AndIOp, Arithmetic, CmpIPredicate, OrIOp, XOrIOp, constant_int};
use ods_defs::cf::BranchOp;
use ods_defs::scf;
use ods_runtime::analysis::Edge;
use ods_runtime::interfaces::DynBranchOpInterface;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::flags::{Flag, Formula, Site};
use super::needed::{Inputs, Needed};
use super::plan::{Free, Plan, Source, Target};
use crate::bufferization_to_memref::same_allocation;
use crate::bufferize::Memory;
use crate::signature::{append_operands, with_more_results};

/// Carries out `plan`, and tells how many flags the function now returns.
pub(super) fn apply(plan: &Plan, memory: Memory<'_>, ir: &mut Ir) -> Result<usize> {
    let Needed { flags, inputs } = Needed::by(plan);
    let mut emitter = Emitter {
        plan,
        ir,
        values: FxHashMap::default(),
        carried: FxHashMap::default(),
        splits: FxHashMap::default(),
        new_results: Vec::new(),
    };
    inputs.iter().for_each(|(&merge, inputs)| emitter.add_inputs(merge, inputs));
    flags.into_iter().try_for_each(|flag| emitter.compute(flag))?;
    plan.frees.iter().try_for_each(|free| emitter.free(free, memory))?;
    plan.clones.iter().try_for_each(|&(at, flag)| emitter.clone_result(at, flag, memory))?;
    inputs.iter().try_for_each(|(&merge, inputs)| emitter.pass_flags(merge, inputs))?;
    emitter.add_results()?;
    Ok(plan.returns.and_then(|merge| inputs.get(&merge)).map_or(0, |inputs| inputs.passed.len()))
}

struct Emitter<'a> {
    plan: &'a Plan,
    ir: &'a mut Ir,
    values: FxHashMap<Flag, Value>,
    /// By merge, column and target: an `i1`, or an index with the number for which the flag holds.
    carried: FxHashMap<[usize; 3], (Value, Option<usize>)>,
    /// The `cf.br` that ends the block on each edge that has been split.
    splits: FxHashMap<Edge, Op>,
    /// The ops that get more results last of all, each with a block whose arguments stand for those.
    new_results: Vec<(Op, Block)>,
}

impl Emitter<'_> {
    /// Gives the targets of `merge` arguments or results for `inputs`.
    fn add_inputs(&mut self, merge: usize, inputs: &Inputs) {
        for (index, &target) in self.plan.merges[merge].targets.iter().enumerate() {
            let block = match target {
                Target::Arguments(block) => block,
                Target::Results(op) => {
                    let stand_ins = self.ir.create_block();
                    self.new_results.push((op, stand_ins));
                    stand_ins
                }
            };
            let location = self.plan.function.location(self.ir);
            for &column in &inputs.passed {
                let input = self.ir.add_argument(block, Type::I1, location);
                self.carried.insert([merge, column, index], (input, None));
            }
            if !inputs.numbered.is_empty() {
                let input = self.ir.add_argument(block, Type::INDEX, location);
                for (&column, &number) in &inputs.numbered {
                    self.carried.insert([merge, column, index], (input, Some(number)));
                }
            }
        }
    }

    fn compute(&mut self, flag: Flag) -> Result {
        let site = self.plan.flags.site(flag).expect("constants are made where they are used");
        let value = match self.plan.flags.formula(flag) {
            Formula::Condition(value) if !flag.is_negated => value,
            Formula::Carried { merge, column, target } if !flag.is_negated => {
                match self.carried[&[merge, column, target]] {
                    (value, None) => value,
                    (edge, Some(number)) => {
                        let point = self.point(site)?;
                        let builder = &mut Builder::at(self.ir, point);
                        builder.compare_int(CmpIPredicate::Eq, edge, number as i64)?
                    }
                }
            }
            formula => {
                let point = self.point(site)?;
                let (builder, values) = (&mut Builder::at(self.ir, point), &self.values);
                match formula {
                    Formula::And(a, b) if flag.is_negated => {
                        OrIOp::build(values[&!a], values[&!b]).value(builder)?
                    }
                    Formula::And(a, b) => AndIOp::build(values[&a], values[&b]).value(builder)?,
                    Formula::SameAllocation(a, b) if !flag.is_negated => {
                        same_allocation(builder, a, b)?
                    }
                    _ => {
                        let truth = constant_int(builder, Type::I1, 1)?;
                        XOrIOp::build(values[&!flag], truth).value(builder)?
                    }
                }
            }
        };
        self.values.insert(flag, value);
        Ok(())
    }

    fn free(&mut self, &Free { site, buffer, condition }: &Free, memory: Memory<'_>) -> Result {
        let point = self.point(site)?;
        let builder = &mut Builder::at(self.ir, point);
        let location = buffer.location(builder);
        builder.use_location(location);
        let free = |builder: &mut Builder<'_>| memory.deallocate(builder, buffer).map(|()| []);
        let freed = match self.values.get(&condition) {
            Some(&condition) => scf::when(builder, condition, &[], free).map(drop),
            None => free(builder).map(drop),
        };
        let owner = buffer
            .defining_op(builder)
            .or_else(|| buffer.parent_block(builder)?.parent_op(builder));
        freed.map_err(|error| owner.unwrap_or(self.plan.function).blame(builder, error))
    }

    fn clone_result(&mut self, at: Use, is_cloned: Flag, memory: Memory<'_>) -> Result {
        let builder = &mut Builder::at(self.ir, InsertPoint::Before(at.op));
        let (buffer, ty) = (at.value(builder), at.ty(builder));
        let clone = |builder: &mut Builder<'_>| Ok([memory.clone_buffer(builder, buffer, ty)?]);
        let returned = match self.values.get(&!is_cloned) {
            Some(&is_owned) => scf::IfOp::create(builder, is_owned, &[ty], |_| Ok([buffer]), clone)
                .map(|op| op.results(builder)[0]),
            None => clone(builder).map(|[clone]| clone),
        };
        let returned = returned.map_err(|error| at.op.blame(builder, error))?;
        builder.set_operand(at.op, at.index, returned);
        Ok(())
    }

    /// Has each edge into `merge` pass its values for `inputs`.
    fn pass_flags(&mut self, merge: usize, inputs: &Inputs) -> Result {
        let (plan, merge) = (self.plan, &self.plan.merges[merge]);
        let arrivals = merge.arrivals.iter().map(|&index| (&plan.arrivals[index].source, index));
        let arrivals: FxHashMap<&Source, usize> = arrivals.collect();
        for source in &merge.sources {
            let (op, successor) = match *source {
                Source::Operands(op, _) => (op, None),
                Source::Empty(region) => (self.terminate(region)?, None),
                Source::Branch(edge)
                    if self.splits.contains_key(&edge) || edge.values(self.ir).is_none() =>
                {
                    (self.split(edge)?, Some(0))
                }
                Source::Branch(edge) => (edge.terminator, Some(edge.successor)),
            };
            let builder = &mut Builder::at(self.ir, InsertPoint::Before(op));
            // An edge that has no arrival never runs.
            let arrival = arrivals.get(source).copied();
            let flags = inputs.passed.iter().map(|&column| {
                let flag =
                    arrival.map_or(Flag::FALSE, |it| plan.arrivals[it].flag(merge.key(column)));
                match self.values.get(&flag) {
                    Some(&value) => Ok(value),
                    None => constant_int(builder, Type::I1, (flag == Flag::TRUE).into()),
                }
            });
            let mut flags: Values = flags.collect::<Result<_>>()?;
            if !inputs.numbered.is_empty() {
                flags.push(builder.index(arrival.map_or(-1, |index| index as i64))?);
            }
            match (op.cast::<DynBranchOpInterface>(self.ir).zip(successor), source) {
                (Some((branch, index)), _) => {
                    if !branch.append_successor_operands(self.ir, index, &flags) {
                        return Err(op.error(self.ir, "cannot pass on who owns its buffers"));
                    }
                }
                (_, Source::Operands(_, range)) if !range.is_empty() => {
                    append_operands(op, Some(range.end), &flags, self.ir);
                }
                _ => append_operands(op, None, &flags, self.ir),
            }
        }
        Ok(())
    }

    /// Gives an empty region a block, which ends as those of its siblings do.
    fn terminate(&mut self, region: Region) -> Result<Op> {
        let ir = &mut *self.ir;
        let siblings = region.parent_op(ir).map_or(&[][..], |op| op.regions(ir));
        let model = siblings.iter().find_map(|sibling| sibling.blocks(ir).last()?.last_op(ir));
        let model = model.expect("some region of a choice yields");
        let state = OpState::new(model.op_name(ir), model.location(ir));
        let block = ir.ensure_block(region);
        Builder::at(ir, InsertPoint::End(block)).create(state)
    }

    fn point(&mut self, site: Site) -> Result<InsertPoint> {
        match site {
            Site::At(point) => Ok(point),
            Site::On(edge) => self.split(edge).map(InsertPoint::Before),
        }
    }

    /// Puts a block on `edge`, unless there is one, and gives its terminator.
    fn split(&mut self, edge: Edge) -> Result<Op> {
        if let Some(&branch) = self.splits.get(&edge) {
            return Ok(branch);
        }
        let (ir, op) = (&mut *self.ir, edge.terminator);
        let (target, block) = (edge.target(ir), ir.create_block());
        let region = op.parent_region(ir).expect("a branch is in a region");
        ir.append_block(region, block);
        let passed: Values = match op.cast::<DynBranchOpInterface>(ir) {
            Some(branch) => {
                let range = branch.successor_operands(ir, edge.successor);
                let passed = op.operands(ir)[range.clone()].into();
                let kept =
                    |at: Use| Values::from_iter((!range.contains(&at.index)).then(|| at.value(ir)));
                let operands: Vec<Values> = op.operand_uses(ir).map(kept).collect();
                ir.expand_operands(op, &operands);
                passed
            }
            None => {
                let is_flag = |argument: &Value| self.carried.values().any(|it| it.0 == *argument);
                let arguments = target.arguments(ir).iter().filter(|argument| !is_flag(argument));
                let arguments: Vec<_> = arguments.map(|it| (it.ty(ir), it.location(ir))).collect();
                arguments.into_iter().map(|(ty, at)| ir.add_argument(block, ty, at)).collect()
            }
        };
        ir.set_successor(op, edge.successor, block);
        let branch = BranchOp::build(&passed, target).location(op.location(ir));
        let branch = *branch.insert(&mut Builder::at(ir, InsertPoint::End(block)))?;
        self.splits.insert(edge, branch);
        Ok(branch)
    }

    fn add_results(&mut self) -> Result {
        for &(op, stand_ins) in &self.new_results {
            let types: Types = stand_ins.argument_types(self.ir).collect();
            let first = op.results(self.ir).len();
            let new = with_more_results(op, &types, self.ir)?;
            for index in 0..types.len() {
                let stand_in = stand_ins.argument(self.ir, index);
                self.ir.replace_all_uses(stand_in, new.result(self.ir, first + index));
            }
            self.ir.erase_block(stand_ins);
        }
        Ok(())
    }
}
