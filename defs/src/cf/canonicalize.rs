//! Simplifies branches, and merges blocks.
//!
//! A block does not know its predecessors, so one pattern, on the first branch of a region, counts
//! them and works on the whole region. What it merges is folded at once, which keeps a chain of
//! blocks that settle each other's conditions linear.

use ods_runtime::analysis::ControlFlowGraph;
use ods_runtime::interfaces::DynBranchOpInterface;
use ods_runtime::rewrite::erase_unreachable_blocks;
use ods_runtime::{DenseElementsAttr, IntegerAttr, VectorType};
use rustc_hash::FxHashMap;

use super::*;
use crate::arith::{self, Arithmetic};
use crate::shared::rewrite::*;
use crate::ub::UnreachableOp;

impl Canonicalize for CfDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        let branches = [BranchOp::INFO, CondBranchOp::INFO, SwitchOp::INFO];
        add_for_each(patterns, &branches, simplify_branches);
    }
}

/// A successor with its arguments.
#[derive(Clone, PartialEq)]
struct Target {
    block: Block,
    values: Values,
}

fn is_branch(op: Op, ir: &Ir) -> bool {
    op.is::<BranchOp>(ir) || op.is::<CondBranchOp>(ir) || op.is::<SwitchOp>(ir)
}

fn branch_of(block: Block, ir: &Ir) -> Option<Op> {
    block.last_op(ir).filter(|&op| is_branch(op, ir))
}

fn targets(branch: Op, ir: &Ir) -> Vec<Target> {
    let lists = match branch.cast::<SwitchOp>(ir) {
        Some(switch) => [vec![switch.default_operands(ir)], switch.case_operands(ir)].concat(),
        None => {
            let groups = branch.info(ir).operands.len();
            let first = groups - branch.successors(ir).len();
            (first..groups).map(|group| branch.operand_group(ir, group)).collect()
        }
    };
    let pairs = branch.successors(ir).iter().zip(lists);
    pairs.map(|(&block, values)| Target { block, values: values.into() }).collect()
}

/// The value of each case of a switch.
fn cases(switch: SwitchOp, ir: &Ir) -> Vec<Attr> {
    switch.case_values(ir).map(|values| values.dense().values(ir).collect()).unwrap_or_default()
}

fn simplify_branches(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let region = op.parent_region(ir).ok_or(NoMatch)?;
    require(region.blocks(ir).iter().find_map(|&block| branch_of(block, ir)) == Some(op))?;
    let has_changed = erase_unreachable_blocks(ir, region);
    let order = ControlFlowGraph::of(region, ir).reverse_post_order(ir);
    let mut entries = FxHashMap::default();
    for &successor in order.iter().flat_map(|block| block.successors(ir)) {
        *entries.entry(successor).or_default() += 1;
    }
    let mut simplifier = Simplifier { ir, entries, has_changed };
    for &block in &order {
        while simplifier.is_reached(block) && simplifier.simplify_end_of(block)? {}
    }
    for &block in order.iter().rev() {
        simplifier.skip_forwarders(block)?;
    }
    require(simplifier.has_changed)?;
    erase_unreachable_blocks(ir, region);
    Ok(())
}

struct Simplifier<'a, 'ir> {
    ir: &'a mut Builder<'ir>,
    /// The number of edges that lead to each block.
    entries: FxHashMap<Block, usize>,
    has_changed: bool,
}

impl Simplifier<'_, '_> {
    fn is_reached(&self, block: Block) -> bool {
        self.entries.get(&block) != Some(&0)
    }

    /// Makes one change to the branch that ends `block`, and tells whether another may follow.
    fn simplify_end_of(&mut self, block: Block) -> Result<bool> {
        let Some(branch) = branch_of(block, self.ir) else { return Ok(false) };
        self.ir.move_to(InsertPoint::Before(branch));
        self.ir.use_location(branch.location(self.ir));
        let mut targets = targets(branch, self.ir);
        if branch.is::<BranchOp>(self.ir) {
            return Ok(self.merge(branch, &targets[0], block));
        }
        if let Some(only) = self.only_target(branch, &targets)? {
            let jump = BranchOp::build(&only.values, only.block).insert(self.ir)?;
            self.swap_branch(branch, *jump);
            return Ok(true);
        }
        if let Some(switch) = branch.cast::<SwitchOp>(self.ir) {
            let (default, cases) = (targets.remove(0), cases(switch, self.ir));
            if targets.contains(&default) {
                let kept = cases.into_iter().zip(targets).filter(|case| case.1 != default);
                self.replace_switch(switch, &default, kept.collect())?;
                return Ok(true);
            }
            self.narrow_next_switch(switch, default.block, &cases)?;
            for (case, target) in cases.into_iter().zip(targets) {
                self.settle_next_switch(switch, target.block, case)?;
            }
        } else {
            for (target, truth) in targets.iter().zip([Attr::TRUE, Attr::FALSE]) {
                self.propagate_condition(branch.operand(self.ir, 0), target.block, truth)?;
            }
        }
        Ok(false)
    }

    /// Appends the target of a jump to `block`, if nothing else leads there.
    fn merge(&mut self, jump: Op, target: &Target, block: Block) -> bool {
        if target.block == block || self.entries[&target.block] != 1 {
            return false;
        }
        let ir = &mut *self.ir;
        ir.erase(jump);
        ir.move_to(InsertPoint::End(block));
        for (index, &value) in target.values.iter().enumerate() {
            ir.replace_all_uses(target.block.argument(ir, index), value);
        }
        while let Some(op) = target.block.first_op(ir) {
            ir.move_op(op, InsertPoint::End(block));
            if let &[result] = op.results(ir) {
                ir.folded(result);
            }
        }
        self.entries.insert(target.block, 0);
        self.has_changed = true;
        true
    }

    /// Where a branch with a choice goes in any case, perhaps with arguments that are selected first.
    fn only_target(&mut self, branch: Op, targets: &[Target]) -> Result<Option<Target>> {
        let ir = &mut *self.ir;
        let selector = branch.operand(ir, 0);
        let chosen = selector.constant(ir).and_then(|constant| {
            branch.cast::<DynBranchOpInterface>(ir)?.chosen_successor(ir, &[Some(constant)])
        });
        if let Some(index) = chosen.or(targets.iter().all(|each| *each == targets[0]).then_some(0))
        {
            return Ok(Some(targets[index].clone()));
        }
        let ([yes, no], true) = (targets, branch.is::<CondBranchOp>(ir)) else { return Ok(None) };
        let is_dead_end = |target: &Target| {
            target.block.first_op(ir).is_some_and(|op| op.is::<UnreachableOp>(ir))
        };
        if is_dead_end(yes) || is_dead_end(no) {
            return Ok(Some(if is_dead_end(yes) { no } else { yes }.clone()));
        } else if yes.block != no.block || self.entries[&yes.block] != 2 {
            return Ok(None);
        }
        let pairs = yes.values.iter().zip(&no.values);
        let values =
            pairs.map(|(&yes, &no)| ir.select(selector, yes, no)).collect::<Result<_>>()?;
        Ok(Some(Target { block: yes.block, values }))
    }

    /// Erases `old`, which `new` follows, and forgets the edges of the blocks that are then cut off.
    fn swap_branch(&mut self, old: Op, new: Op) {
        for &block in new.successors(self.ir) {
            *self.entries.entry(block).or_default() += 1;
        }
        let mut lost = old.successors(self.ir).to_vec();
        self.ir.erase(old);
        while let Some(block) = lost.pop() {
            let count = self.entries.entry(block).or_default();
            *count -= 1;
            if *count == 0 {
                lost.extend(block.successors(self.ir));
            }
        }
        self.has_changed = true;
    }

    fn replace_switch(
        &mut self,
        switch: SwitchOp,
        default: &Target,
        cases: Vec<(Attr, Target)>,
    ) -> Result {
        let ir = &mut self.ir.nested(InsertPoint::Before(*switch));
        let (values, targets): (Vec<Attr>, Vec<Target>) = cases.into_iter().unzip();
        let lists: Vec<&[Value]> = targets.iter().map(|target| &target.values[..]).collect();
        let blocks: Vec<Block> = targets.iter().map(|target| target.block).collect();
        let (flag, location) = (switch.flag(ir), switch.location(ir));
        let new = SwitchOp::build(flag, &default.values, &lists, default.block, &blocks)
            .location(location)
            .insert(ir)?;
        if !values.is_empty() {
            let ty = VectorType::new(ir, &[values.len() as i64], flag.ty(ir));
            let values: Attr = DenseElementsAttr::new(ir, ty.into(), &values)?.into();
            ir.set_attr(*new, "case_values", values);
        }
        self.swap_branch(*switch, *new);
        Ok(())
    }

    /// The switch on the same value that ends `block`, if only one edge leads there.
    fn next_switch(&self, switch: SwitchOp, block: Block) -> Option<SwitchOp> {
        let next = block.last_op(self.ir)?.cast::<SwitchOp>(self.ir)?;
        (self.entries[&block] == 1 && next.flag(self.ir) == switch.flag(self.ir)).then_some(next)
    }

    /// After the default of `switch`, the value is none of its `known` cases.
    fn narrow_next_switch(&mut self, switch: SwitchOp, block: Block, known: &[Attr]) -> Result {
        let Some(next) = self.next_switch(switch, block) else { return Ok(()) };
        let (mut targets, cases) = (targets(*next, self.ir), cases(next, self.ir));
        let (default, known) = (targets.remove(0), rustc_hash::FxHashSet::from_iter(known));
        if cases.iter().any(|case| known.contains(case)) {
            let kept = cases.into_iter().zip(targets).filter(|case| !known.contains(&case.0));
            self.replace_switch(next, &default, kept.collect())?;
        }
        Ok(())
    }

    /// After a case of `switch`, the value is that of the case.
    fn settle_next_switch(&mut self, switch: SwitchOp, block: Block, case: Attr) -> Result {
        let Some(next) =
            self.next_switch(switch, block).filter(|_| case.is::<IntegerAttr>(self.ir))
        else {
            return Ok(());
        };
        let index = cases(next, self.ir).iter().position(|&other| other == case);
        let only = targets(*next, self.ir).swap_remove(index.map_or(0, |index| index + 1));
        let jump = BranchOp::build(&only.values, only.block)
            .insert(&mut self.ir.nested(InsertPoint::Before(*next)))?;
        self.swap_branch(*next, *jump);
        Ok(())
    }

    /// In a block that only one side of a branch leads to, its condition is a constant.
    fn propagate_condition(&mut self, condition: Value, block: Block, truth: Attr) -> Result {
        if self.entries[&block] != 1 {
            return Ok(());
        }
        let ir = &mut *self.ir;
        let operands = block.ops(ir).flat_map(|op| op.operand_uses(ir));
        let uses: Vec<Use> = operands.filter(|used| used.value(ir) == condition).collect();
        if !uses.is_empty() {
            let truth = arith::constant(ir, truth)?;
            uses.into_iter().for_each(|used| ir.set_operand(used.op, used.index, truth));
            self.has_changed = true;
        }
        Ok(())
    }

    /// Lets the branch that ends `block` go past the blocks that only jump on.
    fn skip_forwarders(&mut self, block: Block) -> Result {
        let ir = &mut *self.ir;
        let Some(branch) = branch_of(block, ir) else { return Ok(()) };
        let old = targets(branch, ir);
        let skip = |target: &Target| forwarded(target, ir).filter(|_| target.block != block);
        let new: Vec<Target> =
            old.iter().map(|target| skip(target).unwrap_or_else(|| target.clone())).collect();
        if new == old {
            return Ok(());
        }
        let lists: Vec<&[Value]> = new.iter().map(|target| &target.values[..]).collect();
        if let Some(switch) = branch.cast::<SwitchOp>(ir) {
            switch.set_default_operands(ir, lists[0]);
            switch.set_case_operands(ir, &lists[1..]);
        } else {
            let first = branch.info(ir).operands.len() - lists.len();
            (first..)
                .zip(lists)
                .for_each(|(group, list)| ir.set_operand_group(branch, group, list));
        }
        new.iter()
            .enumerate()
            .for_each(|(index, target)| ir.set_successor(branch, index, target.block));
        self.has_changed = true;
        Ok(())
    }
}

/// Where control goes on to, if the block of `target` does nothing but jump.
fn forwarded(target: &Target, ir: &Ir) -> Option<Target> {
    let jump = target.block.first_op(ir)?.cast::<BranchOp>(ir)?;
    let arguments = target.block.arguments(ir);
    let is_private = arguments.iter().all(|argument| argument.users(ir).all(|user| user == *jump));
    let passed = |&value: &Value| match value.defining_op(ir).is_none()
        && value.parent_block(ir) == Some(target.block)
    {
        true => target.values[value.position(ir)],
        false => value,
    };
    let block = jump.dest(ir);
    (is_private && block != target.block)
        .then(|| Target { block, values: jump.operands(ir).iter().map(passed).collect() })
}
