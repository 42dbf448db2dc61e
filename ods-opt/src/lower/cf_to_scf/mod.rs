//! `--lift-cf-to-scf`.
//!
//! Block arguments, and results that other blocks use, become variables that the new ops yield. One
//! more variable holds the number of the block that runs next, and a block that several may lead to
//! asks for it. No block is copied, so invocations of a kernel that part ways meet again at the first
//! block that they share. A barrier relies on that.

mod tree;

use ods_defs::arith::{self, Arithmetic, CmpIPredicate};
use ods_defs::{cf, scf, ub};
use ods_runtime::analysis::Edge;
use ods_runtime::interfaces::DynBranchOpInterface;
use ods_runtime::{DenseElementsAttr, prelude::*};
use rustc_hash::{FxHashMap, FxHashSet};

use self::tree::{Graph, Kind, Node};
use super::LiftCfToScf;

impl Run for LiftCfToScf {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let regions = root
            .walk_post_order(ir)
            .flat_map(|op| op.regions(ir).iter().map(move |&region| (op, region)));
        let regions: Vec<_> =
            regions.filter(|&(_, region)| has_only_cf_branches(region, ir)).collect();
        regions
            .into_iter()
            .try_for_each(|(op, region)| lift(op, region, ir).map_err(|error| op.blame(ir, error)))
    }
}

fn has_only_cf_branches(region: Region, ir: &Ir) -> bool {
    let is_known = |end: Op| {
        end.successors(ir).is_empty()
            || (end.dialect_name(ir) == "cf" && end.is::<DynBranchOpInterface>(ir))
    };
    let blocks = region.blocks(ir);
    blocks.len() > 1 && blocks.iter().all(|block| block.last_op(ir).is_some_and(is_known))
}

/// The op that leaves the region, if any does. All that do must be alike.
fn exit_of(blocks: &[Block], ir: &Ir) -> Result<Option<Op>> {
    let mut ends = (blocks.iter().filter_map(|block| block.last_op(ir)))
        .filter(|end| end.successors(ir).is_empty() && !end.is::<ub::UnreachableOp>(ir));
    let Some(first) = ends.next() else {
        return Ok(None);
    };
    let differs = |end: &Op| {
        end.op_name(ir) != first.op_name(ir)
            || end.properties(ir) != first.properties(ir)
            || !end.regions(ir).is_empty()
            || !end.operand_types(ir).eq(first.operand_types(ir))
    };
    match ends.find(differs) {
        Some(other) => Err(other
            .error(ir, "leaves its region in another way than an earlier op, and one block has one terminator")
            .note(first.location(ir), "the earlier op is here")),
        None => Ok(Some(first)),
    }
}

/// Leaves one block in `region`.
fn lift(holder: Op, region: Region, ir: &mut Ir) -> Result {
    let graph = Graph::new(region, ir);
    let (nodes, end) = (graph.tree(ir)?, exit_of(&graph.blocks, ir)?);
    let builder = &mut Builder::new(ir);
    builder.use_location(holder.location(builder));
    let (old, first_new) = (builder.create_region(), builder.op_count());
    builder.move_blocks(region, old);
    // To leave is to branch to one more block. The argument of yet another names the next block.
    let types: Types = end.iter().flat_map(|end| end.operand_types(builder)).collect();
    let (exit, next) = (builder.add_block(old, &types), builder.add_block(old, &[Type::I32]));
    let mut flow = Flow {
        users: using_blocks(&graph.blocks, builder),
        exit,
        next: next.argument(builder, 0),
        current: FxHashMap::default(),
        overwritten: Vec::new(),
        graph: &graph,
    };
    let entry = builder.ensure_block(region);
    for argument in Values::from(graph.blocks[0].arguments(builder)) {
        let (ty, location) = (argument.ty(builder), argument.location(builder));
        let new = builder.add_argument(entry, ty, location);
        builder.replace_all_uses(argument, new);
    }
    builder.move_to(InsertPoint::End(entry));
    flow.sequence(&nodes, [graph.blocks[0]].into_iter().collect(), builder)?;
    match end {
        Some(end) => {
            let results = flow.read(&Values::from(exit.arguments(builder)), builder)?;
            builder.set_operands(end, &results);
            builder.place(end);
        }
        None => _ = ub::UnreachableOp::build().insert(builder)?,
    }
    builder.clear_region(old);
    super::erase_unused_since(first_new, builder);
    Ok(())
}

/// For each block, its values that other blocks use, each with those blocks.
type Users = FxHashMap<Block, Vec<(Value, Block)>>;

fn using_blocks(blocks: &[Block], ir: &Ir) -> Users {
    let (mut users, mut seen) = (Users::default(), FxHashSet::default());
    for &block in blocks {
        for &value in block.ops(ir).flat_map(|op| op.walk(ir)).flat_map(|op| op.operands(ir)) {
            let home = value.parent_block(ir).filter(|&home| home != block);
            // The arguments of the entry are visible everywhere.
            let is_input = home == Some(blocks[0]) && value.defining_op(ir).is_none();
            if let Some(home) = home.filter(|_| !is_input && seen.insert((value, block))) {
                users.entry(home).or_default().push((value, block));
            }
        }
    }
    users
}

/// What a node does, seen from outside.
struct Summary {
    entries: Vec<Block>,
    exits: Vec<Block>,
    /// The variables that it assigns and that matter later, without `next`.
    outputs: Values,
}

struct Flow<'a> {
    graph: &'a Graph,
    users: Users,
    exit: Block,
    next: Value,
    /// What each variable holds at the builder's place.
    current: FxHashMap<Value, Value>,
    /// Each assignment so far, with what the variable held before.
    overwritten: Vec<(Value, Option<Value>)>,
}

impl Flow<'_> {
    fn read(&self, variables: &[Value], builder: &mut Builder<'_>) -> Result<Values> {
        let read = |variable: &Value| match self.current.get(variable) {
            Some(&value) => Ok(value),
            None => ub::PoisonOp::build(variable.ty(builder)).value(builder),
        };
        variables.iter().map(read).collect()
    }

    fn write(&mut self, variables: &[Value], values: &[Value]) {
        for (&variable, &value) in variables.iter().zip(values) {
            self.overwritten.push((variable, self.current.insert(variable, value)));
        }
    }

    /// Runs `fill`, which builds a region, and forgets the values of that region afterwards.
    fn scoped<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.overwritten.len();
        let outcome = fill(self);
        for (variable, old) in self.overwritten.drain(start..).rev() {
            match old {
                Some(old) => self.current.insert(variable, old),
                None => self.current.remove(&variable),
            };
        }
        outcome
    }

    fn number(&self, block: Block) -> i64 {
        self.graph.ranks.get(&block).map_or(-1, |&rank| rank as i64)
    }

    fn go_to(&mut self, block: Block, builder: &mut Builder<'_>) -> Result {
        let number = builder.int(Type::I32, self.number(block))?;
        self.write(&[self.next], &[number]);
        Ok(())
    }

    fn is_next(&self, blocks: &[Block], builder: &mut Builder<'_>) -> Result<Value> {
        let (next, mut any) = (self.read(&[self.next], builder)?[0], None);
        for &block in blocks {
            let is_it = builder.compare_int(CmpIPredicate::Eq, next, self.number(block))?;
            any = Some(any.map_or(Ok(is_it), |any| builder.apply::<arith::OrIOp>(&[any, is_it]))?);
        }
        Ok(any.expect("a node has an entry"))
    }

    fn summary(&self, node: &Node, ir: &Ir) -> Summary {
        let (inside, head): (FxHashSet<Block>, _) =
            (node.blocks.iter().copied().collect(), node.blocks[0]);
        let is_loop = matches!(node.kind, Kind::Loop(_));
        let is_entered = |&block: &Block| {
            block == head || self.graph.incoming(block, ir).any(|(from, _)| !inside.contains(&from))
        };
        let targets = node.blocks.iter().flat_map(|block| match block.successors(ir) {
            [] => std::slice::from_ref(&self.exit),
            successors => successors,
        });
        let leaves = |target: &Block| !inside.contains(target) || (*target == head && !is_loop);
        let exits: Vec<Block> = unique(targets.copied().filter(leaves)).collect();
        let used = node.blocks.iter().filter_map(|block| self.users.get(block)).flatten();
        let escaping = used.filter(|(_, user)| !inside.contains(user)).map(|&(value, _)| value);
        let escaping = escaping.filter(|value| is_loop || !head.arguments(ir).contains(value));
        let passed = exits.iter().flat_map(|exit| exit.arguments(ir)).copied();
        Summary {
            entries: node.blocks.iter().copied().filter(is_entered).collect(),
            outputs: unique(passed.chain(escaping)).collect(),
            exits,
        }
    }

    /// Builds `nodes`, when the next block is one of `pending`.
    fn sequence(
        &mut self,
        nodes: &[Node],
        mut pending: FxHashSet<Block>,
        builder: &mut Builder<'_>,
    ) -> Result {
        for node in nodes {
            let summary = self.summary(node, builder);
            summary.entries.iter().for_each(|entry| _ = pending.remove(entry));
            if pending.is_empty() {
                self.node(node, &summary, builder)?;
            } else {
                let runs = self.is_next(&summary.entries, builder)?;
                let variables = [&[self.next], &summary.outputs[..]].concat();
                self.choose(runs, None, &variables, builder, |flow, arm, inside| match arm {
                    0 => flow.node(node, &summary, inside),
                    _ => Ok(()),
                })?;
            }
            pending.extend(summary.exits);
        }
        Ok(())
    }

    /// Builds an `scf.if`, or a switch with these `cases`, whose regions `arm` fills by their
    /// numbers. It yields the `variables`.
    fn choose(
        &mut self,
        selector: Value,
        cases: Option<&[i64]>,
        variables: &[Value],
        builder: &mut Builder<'_>,
        mut arm: impl FnMut(&mut Self, usize, &mut Builder<'_>) -> Result,
    ) -> Result {
        let types: Types = builder.types_of(variables).collect();
        let op = match cases {
            None => *scf::IfOp::build(&types, selector).insert(builder)?,
            Some(cases) => {
                *scf::IndexSwitchOp::create(builder, selector, cases, &types, |_, _| Ok([]))?
            }
        };
        for (number, region) in op.regions(builder).to_vec().into_iter().enumerate() {
            builder.build_block(region, &[], |inside, _| {
                self.scoped(|flow| {
                    arm(flow, number, inside)?;
                    scf::YieldOp::build(&flow.read(variables, inside)?).insert(inside)
                })
            })?;
        }
        self.write(variables, op.results(builder));
        Ok(())
    }

    fn node(&mut self, node: &Node, summary: &Summary, builder: &mut Builder<'_>) -> Result {
        let only_exit =
            Some(&summary.exits[..]).filter(|exits| exits.len() == 1).map(|exits| exits[0]);
        let mut variables = summary.outputs.clone();
        variables.extend(only_exit.is_none().then_some(self.next));
        match &node.kind {
            Kind::Block(arms) => self.block(node.blocks[0], arms, &variables, builder)?,
            Kind::Loop(nodes) => self.repeat(nodes, &summary.entries, &variables, builder)?,
        }
        only_exit.map_or(Ok(()), |exit| self.go_to(exit, builder))
    }

    /// Builds a loop around `nodes`. The first of the `entries` is its head.
    fn repeat(
        &mut self,
        nodes: &[Node],
        entries: &[Block],
        outputs: &[Value],
        builder: &mut Builder<'_>,
    ) -> Result {
        let mut carried: Values =
            entries.iter().flat_map(|entry| entry.arguments(builder)).copied().collect();
        carried.extend((entries.len() > 1).then_some(self.next));
        let variables: Values = unique(carried.iter().chain(outputs).copied()).collect();
        let (inits, types) =
            (self.read(&carried, builder)?, Types::from_iter(builder.types_of(&variables)));
        let results = scf::do_while(builder, &inits, &types, |inside, values| {
            self.scoped(|flow| {
                flow.write(&carried, values);
                flow.sequence(nodes, entries.iter().copied().collect(), inside)?;
                Ok((flow.is_next(&entries[..1], inside)?, flow.read(&variables, inside)?))
            })
        })?;
        self.write(&variables, &results);
        Ok(())
    }

    /// Moves the ops of `block` to the builder, and builds its edges with the `arms` below them.
    fn block(
        &mut self,
        block: Block,
        arms: &[Vec<Node>],
        variables: &[Value],
        builder: &mut Builder<'_>,
    ) -> Result {
        let users: Vec<Op> = block.ops(builder).flat_map(|op| op.walk(builder)).collect();
        for user in users {
            let held = |operand: &Value| *self.current.get(operand).unwrap_or(operand);
            let operands: Values = user.operands(builder).iter().map(held).collect();
            builder.set_operands(user, &operands);
        }
        let own = self.users.get(&block).into_iter().flatten().map(|&(value, _)| value);
        let results: Values = own.filter(|value| value.defining_op(builder).is_some()).collect();
        self.write(&results, &results);
        let end = block.last_op(builder).expect("the block has a terminator");
        builder.inline_body(block, &[]);
        builder.use_location(end.location(builder));
        let edges = edges(block, self.exit, builder);
        let take = |flow: &mut Self, number: usize, inside: &mut Builder<'_>| {
            let (target, operands) = &edges[number];
            flow.write(target.arguments(inside), operands);
            flow.go_to(*target, inside)?;
            let below = arms.get(number).map_or(&[][..], Vec::as_slice);
            flow.sequence(below, [*target].into_iter().collect(), inside)
        };
        if edges.len() == 1 {
            take(self, 0, builder)
        } else if let Some(switch) = end.cast(builder) {
            let (selector, cases) = index_cases(switch, builder)?;
            self.choose(selector, Some(&cases), variables, builder, take)
        } else {
            self.choose(end.operand(builder, 0), None, variables, builder, take)
        }
    }
}

fn unique<T: Copy + Eq + std::hash::Hash>(
    items: impl Iterator<Item = T>,
) -> impl Iterator<Item = T> {
    let mut seen = FxHashSet::default();
    items.filter(move |&item| seen.insert(item))
}

/// The target of each way out of `block`, with the values that it gets.
fn edges(block: Block, exit: Block, ir: &Ir) -> Vec<(Block, Values)> {
    match block.last_op(ir).filter(|end| end.successors(ir).is_empty()) {
        Some(end) => vec![(exit, end.operands(ir).into())],
        None => Edge::leaving(block, ir)
            .map(|edge| (edge.target(ir), edge.values(ir).unwrap_or_default().into()))
            .collect(),
    }
}

/// An index and distinct cases that choose as `switch` does, on a target with 32 bits too.
fn index_cases(switch: cf::SwitchOp, builder: &mut Builder<'_>) -> Result<(Value, Vec<i64>)> {
    let values = switch
        .attr(builder, "case_values")
        .and_then(|values| values.cast::<DenseElementsAttr>(builder));
    let values: Vec<Attr> = values.into_iter().flat_map(|values| values.values(builder)).collect();
    let flag = switch.flag(builder);
    let is_narrow = matches!(flag.ty(builder).bit_width(builder), Some(2..=32))
        && flag.ty(builder).is_signless_integer(builder);
    let numbers: Vec<i64> =
        unique(values.iter().filter_map(|value| value.as_int(builder))).collect();
    if is_narrow && numbers.len() == values.len() {
        return Ok((builder.convert::<arith::IndexCastOp>(flag, Type::INDEX)?, numbers));
    }
    let mut selector = builder.index(-1)?;
    for (number, &value) in values.iter().enumerate().rev() {
        let (value, number) = (arith::constant(builder, value)?, builder.index(number as i64)?);
        let is_it = builder.compare(CmpIPredicate::Eq, flag, value)?;
        selector = builder.select(is_it, number, selector)?;
    }
    Ok((selector, (0..values.len() as i64).collect()))
}
