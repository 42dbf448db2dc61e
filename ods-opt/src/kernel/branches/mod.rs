//! Turns blocks and branches into `scf.if` and `scf.while`, since a shader's control flow is structured.
//!
//! A variable holds the number of the block that runs next, and each block runs if it is its own.
//! The blocks stand in topological order, each cycle in a loop of its own, so invocations that part
//! ways meet again at the first block that they share. A barrier relies on that.

mod cycles;

use ods_defs::arith::{self, CmpIPredicate};
use ods_defs::{cf, memref, scf, ub};
use ods_runtime::{DenseElementsAttr, prelude::*};
use rustc_hash::{FxHashMap, FxHashSet};

use self::cycles::{Graph, Part};
use super::code::{Code, choose, repeat, splice};
use super::rewrite_at;

/// Dissolves each op in `function` that merely runs its region.
pub(super) fn structure(function: Op, ir: &mut Ir) -> Result {
    let runs_once =
        |op: &Op| op.is::<scf::ExecuteRegionOp>(ir) || op.is::<memref::AllocaScopeOp>(ir);
    let ops: Vec<Op> = function.walk_post_order(ir).filter(runs_once).collect();
    for op in ops {
        rewrite_at(op, ir, |builder| {
            let results = dissolve(op, builder)?;
            builder.replace_op(op, &results);
            Ok(())
        })?;
    }
    Ok(())
}

/// Builds what the region of `op` does, and gives its results.
fn dissolve(op: Op, builder: &mut Builder<'_>) -> Result<Values> {
    let region = op.region(builder, 0);
    let entry = region.blocks(builder)[0];
    if entry.last_op(builder).is_some_and(|end| is_yield(end, builder)) {
        return Ok(splice(entry, &[], builder));
    }
    let graph = Graph::new(region, builder);
    let (parts, is_reducible) = (graph.parts(builder)?, graph.is_reducible(builder));
    let blocks: Vec<Block> = parts.iter().flat_map(Part::blocks).collect();
    let escaping =
        blocks.iter().map(|&block| (block, escaping_results(block, region, builder))).collect();

    // To yield is to branch to one more block. The argument of yet another names the next block.
    let types: Types = op.result_types(builder).collect();
    let (exit, holder) =
        (builder.add_block(region, &types), builder.add_block(region, &[Type::I32]));
    let next = holder.argument(builder, 0);
    let numbers = blocks.into_iter().chain([exit]).zip(0..).collect();
    let current = FxHashMap::from_iter([(next, builder.int(Type::I32, 0)?)]);
    let mut flow = Flow { numbers, escaping, exit, next, is_reducible, current };
    parts.iter().try_for_each(|part| flow.build(part, builder))?;
    flow.read(&Values::from(exit.arguments(builder)), builder)
}

fn is_yield(op: Op, ir: &Ir) -> bool {
    op.is::<scf::YieldOp>(ir) || op.is::<memref::AllocaScopeReturnOp>(ir)
}

/// The results of the ops in `block` that other blocks of `region` use.
fn escaping_results(block: Block, region: Region, ir: &Ir) -> Values {
    let is_elsewhere =
        |user: Op| user.ancestor_in(ir, region).and_then(|op| op.parent_block(ir)) != Some(block);
    let results = block.ops(ir).flat_map(|op| op.results(ir)).copied();
    results.filter(|result| result.users(ir).any(is_elsewhere)).collect()
}

/// A way out of a block. The first one whose test holds is taken.
struct Edge {
    /// A value, and the constant that it must equal.
    test: Option<(Value, Attr)>,
    target: Block,
    operands: Values,
}

fn edges(block: Block, exit: Block, ir: &Ir) -> Result<Vec<Edge>> {
    let end = block.last_op(ir).expect("a verified block ends in a terminator");
    let edge = |test, target, operands: &[Value]| Edge { test, target, operands: operands.into() };
    Ok(if let Some(op) = end.cast::<cf::BranchOp>(ir) {
        vec![edge(None, op.dest(ir), op.dest_operands(ir))]
    } else if let Some(op) = end.cast::<cf::CondBranchOp>(ir) {
        vec![
            edge(
                Some((op.condition(ir), Attr::bool(true))),
                op.true_dest(ir),
                op.true_dest_operands(ir),
            ),
            edge(None, op.false_dest(ir), op.false_dest_operands(ir)),
        ]
    } else if let Some(op) = end.cast::<cf::SwitchOp>(ir) {
        let values =
            op.attr(ir, "case_values").and_then(|values| values.cast::<DenseElementsAttr>(ir));
        let tests = values
            .into_iter()
            .flat_map(|values| values.values(ir))
            .map(|value| (op.flag(ir), value));
        let cases = tests.zip(op.case_destinations(ir)).zip(op.case_operands(ir));
        (cases.map(|((test, &target), operands)| edge(Some(test), target, operands)))
            .chain([edge(None, op.default_destination(ir), op.default_operands(ir))])
            .collect()
    } else if is_yield(end, ir) || end.is::<ub::UnreachableOp>(ir) {
        vec![edge(None, exit, end.operands(ir))]
    } else {
        return Err(end.error(ir, "cannot end a block of a kernel"));
    })
}

/// The variables are the blocks' arguments, the results that escape their blocks, and `next`.
struct Flow {
    numbers: FxHashMap<Block, i64>,
    escaping: FxHashMap<Block, Values>,
    exit: Block,
    next: Value,
    is_reducible: bool,
    /// What each variable holds at the builder's place.
    current: FxHashMap<Value, Value>,
}

impl Flow {
    fn read(&self, variables: &[Value], builder: &mut Builder<'_>) -> Result<Values> {
        let read = |variable: &Value| match self.current.get(variable) {
            Some(&value) => Ok(value),
            None => builder.poison(variable.ty(builder)),
        };
        variables.iter().map(read).collect()
    }

    fn write(&mut self, variables: &[Value], values: &[Value]) {
        self.current.extend(variables.iter().copied().zip(values.iter().copied()));
    }

    /// The variables that `blocks` assign, and how many at the front of that list matter when they
    /// run again. A result does not, if its block runs anew before each use.
    fn assigned(&self, blocks: &[Block], ir: &Ir) -> (Values, usize) {
        let mut seen = FxHashSet::default();
        let targets = blocks.iter().flat_map(|block| match block.successors(ir) {
            [] => std::slice::from_ref(&self.exit),
            successors => successors,
        });
        let arguments =
            targets.filter(|&target| seen.insert(target)).flat_map(|target| target.arguments(ir));
        let mut variables: Values = [&self.next].into_iter().chain(arguments).copied().collect();
        let kept = variables.len();
        variables.extend(blocks.iter().flat_map(|block| &self.escaping[block]).copied());
        let kept = if self.is_reducible { kept } else { variables.len() };
        (variables, kept)
    }

    fn build(&mut self, part: &Part, builder: &mut Builder<'_>) -> Result {
        let blocks = part.blocks();
        let (variables, kept) = self.assigned(&blocks, builder);
        let first = self.numbers[&blocks[0]];
        let types: Types = builder.types_of(&variables).collect();
        let before = self.read(&variables, builder)?;
        let after = match part {
            Part::Block(block) => {
                let runs = builder.compare_int(CmpIPredicate::Eq, before[0], first)?;
                choose(runs, &types, builder, |runs, inside| {
                    if runs { self.run(*block, &variables, inside) } else { Ok(before.clone()) }
                })?
            }
            Part::Loop(parts) => repeat(&before[..kept], &types, builder, |carried, inside| {
                self.write(&variables, carried);
                parts.iter().try_for_each(|part| self.build(part, inside))?;
                let after = self.read(&variables, inside)?;
                let place = inside.apply_int::<arith::SubIOp>(after[0], first)?;
                Ok((inside.compare_int(CmpIPredicate::Ult, place, blocks.len() as i64)?, after))
            })?,
        };
        self.write(&variables, &after);
        Ok(())
    }

    /// Moves the ops of `block` to the builder, and gives what `variables` hold afterwards.
    fn run(
        &mut self,
        block: Block,
        variables: &[Value],
        builder: &mut Builder<'_>,
    ) -> Result<Values> {
        self.escaping[&block].iter().for_each(|result| _ = self.current.remove(result));
        let users: Vec<Op> = block.ops(builder).flat_map(|op| op.walk(builder)).collect();
        for user in users {
            let held = |operand: &Value| *self.current.get(operand).unwrap_or(operand);
            let operands: Values = user.operands(builder).iter().map(held).collect();
            builder.set_operands(user, &operands);
        }
        splice(block, &[], builder);
        let escaping = self.escaping[&block].clone();
        self.write(&escaping, &escaping);
        let mut is_open = builder.int(Type::I1, 1)?;
        for edge in edges(block, self.exit, builder)? {
            let mut is_taken = is_open;
            if let Some((value, constant)) = edge.test {
                let constant = arith::constant(builder, constant)?;
                let holds = builder.compare(CmpIPredicate::Eq, value, constant)?;
                is_taken = builder.apply::<arith::AndIOp>(&[holds, is_open])?;
                is_open = builder.apply::<arith::XOrIOp>(&[is_open, is_taken])?;
            }
            let targets = [&[self.next], edge.target.arguments(builder)].concat();
            let values =
                [&[builder.int(Type::I32, self.numbers[&edge.target])?], &edge.operands[..]]
                    .concat();
            for (variable, value) in targets.into_iter().zip(values) {
                let old = self.current.get(&variable).copied();
                let new = old.map_or(Ok(value), |old| builder.select(is_taken, value, old))?;
                self.current.insert(variable, new);
            }
        }
        self.read(variables, builder)
    }
}
