//! Adds to a function what its plan asks for: the frees, the clones, and the flags that they depend on.

use std::collections::BTreeSet;

use ods_defs::arith::{AndIOp, OrIOp, XOrIOp, constant_int};
use ods_defs::cf::BranchOp;
use ods_defs::scf;
use ods_runtime::analysis::Edge;
use ods_runtime::interfaces::DynBranchOpInterface;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::flags::{Flag, Formula, Site};
use super::plan::{Arrival, Free, Plan, Source, Target};
use crate::bufferization_to_memref::same_allocation;
use crate::bufferize::Memory;
use crate::signature::{append_operands, with_more_results};

/// Carries out `plan`, and tells how many flags the function now returns.
pub(super) fn apply(plan: &Plan, memory: Memory<'_>, ir: &mut Ir) -> Result<usize> {
    let Needed { flags, columns } = Needed::by(plan);
    let mut emitter = Emitter {
        plan,
        ir,
        values: FxHashMap::default(),
        carried: FxHashMap::default(),
        splits: FxHashMap::default(),
        new_results: Vec::new(),
    };
    let columns = Vec::from_iter(columns);
    let merges = columns.chunk_by(|a, b| a.0 == b.0);
    merges.clone().for_each(|columns| emitter.add_inputs(columns));
    flags.into_iter().try_for_each(|flag| emitter.compute(flag))?;
    plan.frees.iter().try_for_each(|free| emitter.free(free, memory))?;
    plan.clones.iter().try_for_each(|&(at, flag)| emitter.clone_result(at, flag, memory))?;
    merges.clone().try_for_each(|columns| emitter.pass_flags(columns))?;
    emitter.add_results()?;
    Ok(columns.iter().filter(|&&(merge, _)| Some(merge) == plan.returns).count())
}

/// What must exist at run time.
#[derive(Default)]
struct Needed {
    /// In order, so that each comes after those that it is made of.
    flags: BTreeSet<Flag>,
    /// Each is a merge and the index of one of its columns.
    columns: BTreeSet<(usize, usize)>,
}

impl Needed {
    fn by(plan: &Plan) -> Self {
        let mut needed = Self::default();
        let mut pending: Vec<Flag> = plan.frees.iter().map(|free| free.condition).collect();
        pending.extend(plan.clones.iter().map(|&(_, is_cloned)| !is_cloned));
        if let Some(merge) = plan.returns {
            for (index, column) in plan.merges[merge].columns.iter().flatten().enumerate() {
                if column.flag.is_none() {
                    needed.add_column(plan, merge, index, &mut pending);
                }
            }
        }
        while let Some(flag) = pending.pop() {
            if flag.is_constant() || !needed.flags.insert(flag) {
                continue;
            }
            match plan.flags.formula(flag) {
                Formula::And(a, b) if flag.is_negated => pending.extend([!a, !b]),
                Formula::And(a, b) => pending.extend([a, b]),
                _ if flag.is_negated => pending.push(!flag),
                Formula::Carried { merge, column, .. } => {
                    needed.add_column(plan, merge, column, &mut pending);
                }
                _ => {}
            }
        }
        needed
    }

    fn add_column(&mut self, plan: &Plan, merge: usize, column: usize, pending: &mut Vec<Flag>) {
        if self.columns.insert((merge, column)) {
            let arrivals = plan.merges[merge].arrivals.iter();
            pending.extend(arrivals.map(|&index| passed_flag(plan, &plan.arrivals[index], column)));
        }
    }
}

fn passed_flag(plan: &Plan, arrival: &Arrival, column: usize) -> Flag {
    let columns = plan.merges[arrival.merge].columns.as_deref().unwrap_or_default();
    arrival.flag(columns[column].key)
}

struct Emitter<'a> {
    plan: &'a Plan,
    ir: &'a mut Ir,
    values: FxHashMap<Flag, Value>,
    /// By merge, column and target.
    carried: FxHashMap<[usize; 3], Value>,
    /// The `cf.br` that ends the block on each edge that has been split.
    splits: FxHashMap<Edge, Op>,
    /// The ops that get more results last of all, each with a block whose arguments stand for those.
    new_results: Vec<(Op, Block)>,
}

impl Emitter<'_> {
    /// Gives the targets of one merge an `i1` for each of `columns`.
    fn add_inputs(&mut self, columns: &[(usize, usize)]) {
        let merge = columns[0].0;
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
            for &(_, column) in columns {
                let input = self.ir.add_argument(block, Type::I1, location);
                self.carried.insert([merge, column, index], input);
            }
        }
    }

    fn compute(&mut self, flag: Flag) -> Result {
        let site = self.plan.flags.site(flag).expect("constants are made where they are used");
        let value = match self.plan.flags.formula(flag) {
            Formula::Condition(value) if !flag.is_negated => value,
            Formula::Carried { merge, column, target } if !flag.is_negated => {
                self.carried[&[merge, column, target]]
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

    /// Has each edge into one merge pass its flags for `columns`.
    fn pass_flags(&mut self, columns: &[(usize, usize)]) -> Result {
        let (plan, merge) = (self.plan, &self.plan.merges[columns[0].0]);
        let arrivals = merge.arrivals.iter().map(|&index| &plan.arrivals[index]);
        let arrivals: FxHashMap<&Source, &Arrival> = arrivals.map(|it| (&it.source, it)).collect();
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
            let flags = columns.iter().map(|&(_, column)| {
                let flag =
                    arrivals.get(source).map_or(Flag::FALSE, |it| passed_flag(plan, it, column));
                match self.values.get(&flag) {
                    Some(&value) => Ok(value),
                    None => constant_int(builder, Type::I1, (flag == Flag::TRUE).into()),
                }
            });
            let flags: Values = flags.collect::<Result<_>>()?;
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
                let is_flag = |argument: &Value| self.carried.values().any(|it| it == argument);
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
