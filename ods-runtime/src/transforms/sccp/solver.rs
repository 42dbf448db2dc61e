//! Finds the blocks that can run and the values that are constant, together.
//!
//! Facts only ever move down the lattice, and each move revisits only what depends on it.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::analysis::{CallGraph, SymbolUses};
use crate::hooks::FoldResult;
use crate::interfaces::{
    DynBranchOpInterface, DynCallOpInterface, DynCallableOpInterface, DynRegionBranchOpInterface,
    forwarded_operands,
};
use crate::prelude::*;
use crate::transforms::symbol_dce::has_known_uses;

#[derive(Clone, Copy, Default, PartialEq)]
enum Fact {
    /// No value has arrived so far.
    #[default]
    Unreached,
    /// With an op of the dialect that can build it.
    Constant(Attr, Op),
    Varying,
}

impl Fact {
    fn meet(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unreached, fact) | (fact, Self::Unreached) => fact,
            (Self::Constant(left, _), Self::Constant(right, _)) if left == right => self,
            _ => Self::Varying,
        }
    }
}

type Facts = SmallVec<[Fact; 4]>;

/// What is known of each value.
#[derive(Default)]
pub(super) struct Solution(FxHashMap<Value, Fact>);

impl Solution {
    /// The constant that `value` is, with an op of the dialect that can build it.
    pub(super) fn constant(&self, value: Value) -> Option<(Attr, Op)> {
        match self.fact(value) {
            Fact::Constant(constant, origin) => Some((constant, origin)),
            _ => None,
        }
    }

    fn fact(&self, value: Value) -> Fact {
        self.0.get(&value).copied().unwrap_or_default()
    }
}

pub(super) struct Solver<'a> {
    ir: &'a mut Ir,
    root: Op,
    calls: CallGraph,
    /// The functions that only the calls in the graph can reach.
    private: FxHashSet<Op>,
    solution: Solution,
    /// What each function has returned so far.
    returned: FxHashMap<Op, Facts>,
    live: FxHashSet<Block>,
    /// Blocks whose ops have not been visited yet.
    new_blocks: VecDeque<Block>,
    visited: FxHashSet<Op>,
    /// Visited ops whose operands have changed since. They are not in `visited` meanwhile.
    stale: VecDeque<Op>,
}

impl<'a> Solver<'a> {
    pub(super) fn solve(root: Op, ir: &'a mut Ir) -> Solution {
        // In a lone function all callees lie outside, and finding them would index the module anew.
        let (calls, uses) = match root.has_trait(ir, Traits::SYMBOL_TABLE) {
            true => (CallGraph::of(root, ir), SymbolUses::of(root, ir)),
            false => Default::default(),
        };
        let is_private = |&function: &Op| {
            has_known_uses(function, root, ir)
                && uses.uses(function).all(|used| calls.callee(used.user) == Some(function))
        };
        let private = calls.functions().iter().copied().filter(is_private).collect();
        let mut solver = Self {
            ir,
            root,
            calls,
            private,
            solution: Solution::default(),
            returned: FxHashMap::default(),
            live: FxHashSet::default(),
            new_blocks: VecDeque::new(),
            visited: FxHashSet::default(),
            stale: VecDeque::new(),
        };
        solver.enter_all_regions(root);
        loop {
            if let Some(block) = solver.new_blocks.pop_front() {
                let mut next = block.first_op(solver.ir);
                while let Some(op) = next {
                    solver.visit(op);
                    next = op.next_op(solver.ir);
                }
            } else if let Some(op) = solver.stale.pop_front() {
                solver.visit(op);
            } else {
                return solver.solution;
            }
        }
    }

    fn lower(&mut self, value: Value, fact: Fact) {
        let known = self.solution.0.entry(value).or_default();
        let met = known.meet(fact);
        if std::mem::replace(known, met) != met {
            self.stale.extend(value.users(self.ir).filter(|user| self.visited.remove(user)));
        }
    }

    /// Lets `facts` flow into `inputs`, which lie among `all`. The others may be anything.
    fn flow(&mut self, facts: &[Fact], inputs: &[Value], all: Values) {
        let mut arriving: Facts = smallvec![Fact::Varying; all.len()];
        if facts.len() == inputs.len() {
            for (input, &fact) in inputs.iter().zip(facts) {
                // A constant of another type would not fit.
                let fits = !matches!(fact, Fact::Constant(constant, _)
                    if constant.ty(self.ir).is_some_and(|ty| ty != input.ty(self.ir)));
                if let Some(slot) = arriving.get_mut(input.position(self.ir)).filter(|_| fits) {
                    *slot = fact;
                }
            }
        }
        all.into_iter().zip(arriving).for_each(|(value, fact)| self.lower(value, fact));
    }

    fn enter(&mut self, block: Block, facts: &[Fact], inputs: &[Value]) {
        self.flow(facts, inputs, block.arguments(self.ir).into());
        self.new_blocks.extend(self.live.insert(block).then_some(block));
    }

    fn enter_all_regions(&mut self, op: Op) {
        for index in 0..op.regions(self.ir).len() {
            if let Some(entry) = op.region(self.ir, index).entry(self.ir) {
                self.enter(entry, &[], &[]);
            }
        }
    }

    fn give(&mut self, op: Op, facts: &[Fact]) {
        let results = Values::from_slice(op.results(self.ir));
        self.flow(facts, &results, results.clone());
    }

    fn visit(&mut self, op: Op) {
        self.visited.insert(op);
        let Some(facts) = self.operand_facts(op) else {
            return;
        };
        let ir = &*self.ir;
        let constants: SmallVec<[Option<Attr>; 4]> = (facts.iter())
            .map(|fact| if let Fact::Constant(constant, _) = *fact { Some(constant) } else { None })
            .collect();
        if let Some(call) = op.cast::<DynCallOpInterface>(ir) {
            self.call(call, &facts[call.call_arguments(ir)]);
            self.enter_all_regions(op);
        } else if op.regions(ir).is_empty() {
            let results = self.fold(op, &facts, &constants);
            self.give(op, &results);
        } else if let Some(holder) = op.cast::<DynRegionBranchOpInterface>(ir) {
            self.branch_among_regions(holder, op, &facts, &constants);
        } else {
            self.give(op, &[]);
            if !self.private.contains(&op) {
                self.enter_all_regions(op);
            }
        }
        if op.next_op(self.ir).is_none() {
            self.leave_block(op, &facts, &constants);
        }
    }

    /// `None` while an operand has no value. In a graph it may never get one.
    fn operand_facts(&self, op: Op) -> Option<Facts> {
        let ir = &*self.ir;
        let fact = |&operand: &Value| match self.solution.fact(operand) {
            Fact::Unreached => {
                let region = operand.parent_region(ir);
                let is_inside = region.and_then(|region| region.parent_op(ir));
                let is_inside =
                    is_inside.is_some_and(|holder| self.root.is_ancestor_of(ir, holder));
                (!is_inside || region.is_some_and(|region| region.is_graph(ir)))
                    .then_some(Fact::Varying)
            }
            known => Some(known),
        };
        op.operands(ir).iter().map(fact).collect()
    }

    /// The results of an op without regions; none if they may be anything.
    fn fold(&mut self, op: Op, facts: &[Fact], constants: &[Option<Attr>]) -> Facts {
        let ir = &mut *self.ir;
        if op.results(ir).is_empty() {
            return Facts::new();
        } else if op.has_trait(ir, Traits::CONSTANT_LIKE) {
            let constant = ir.folded_constant(op.result(ir, 0));
            return constant.map(|constant| Fact::Constant(constant, op)).into_iter().collect();
        } else if constants.iter().all(Option::is_none) && !constants.is_empty() {
            return Facts::new();
        }
        // The constants are only assumed, so what a folder does in place must not stay.
        let folded = ir.record(|ir, start| {
            let folded = ir.fold_with(op, constants);
            ir.roll_back(start);
            folded
        });
        let Folded::Results(results) = folded else {
            return Facts::new();
        };
        let fact = |result: FoldResult| match result {
            FoldResult::Attr(constant) => Fact::Constant(constant, op),
            FoldResult::Value(value) => {
                let position = op.operands(ir).iter().position(|&operand| operand == value);
                position.map_or(Fact::Varying, |position| facts[position])
            }
        };
        results.into_iter().map(fact).collect()
    }

    fn call(&mut self, call: DynCallOpInterface, arguments: &[Fact]) {
        let ir = &*self.ir;
        let callee = self.calls.callee(*call);
        let body = callee.and_then(|op| op.cast::<DynCallableOpInterface>(ir)?.callable_region(ir));
        let Some((callee, entry)) = callee.zip(body.and_then(|body| body.entry(ir))) else {
            return self.give(*call, &[]);
        };
        let inputs = Values::from_slice(entry.arguments(ir));
        self.enter(entry, arguments, &inputs);
        if let Some(returned) = self.returned.get(&callee).cloned() {
            self.give(*call, &returned);
        }
    }

    /// `from` is `holder` itself, or a terminator in one of its regions.
    fn branch_among_regions(
        &mut self,
        holder: DynRegionBranchOpInterface,
        from: Op,
        facts: &[Fact],
        constants: &[Option<Attr>],
    ) {
        let source = from.parent_region(self.ir).filter(|_| from != *holder);
        for to in holder.region_successors(self.ir, source) {
            let ir = &*self.ir;
            if !holder.may_branch(ir, from, constants, to.region) {
                continue;
            }
            let passed = match source {
                None => Some(holder.entry_operands(ir, to.region)),
                Some(_) => forwarded_operands(from, ir),
            };
            let passed = passed.map_or(&[][..], |range| &facts[range]);
            match to.region.and_then(|region| region.entry(ir)) {
                Some(entry) => self.enter(entry, passed, &to.inputs),
                None => self.flow(passed, &to.inputs, holder.results(ir).into()),
            }
        }
    }

    fn leave_block(&mut self, last: Op, facts: &[Fact], constants: &[Option<Attr>]) {
        let ir = &*self.ir;
        let (branch, count) = (last.cast::<DynBranchOpInterface>(ir), last.successors(ir).len());
        let chosen = branch.and_then(|branch| branch.chosen_successor(ir, constants));
        for index in chosen.map_or(0..count, |only| only..only + 1) {
            let target = last.successor(self.ir, index);
            let passed = branch.map_or(0..0, |branch| branch.successor_operands(self.ir, index));
            self.enter(target, &facts[passed], &Values::from_slice(target.arguments(self.ir)));
        }
        let ir = &*self.ir;
        let Some(parent) = last.parent_op(ir).filter(|&parent| count == 0 && parent != self.root)
        else {
            return;
        };
        if let Some(holder) = parent.cast::<DynRegionBranchOpInterface>(ir) {
            self.branch_among_regions(holder, last, facts, constants);
        } else if let Some(function) = parent.cast::<DynCallableOpInterface>(ir) {
            let count = function.output_types(ir).len();
            let is_return = last.has_trait(ir, Traits::RETURN_LIKE) && facts.len() == count;
            let known = self.returned.get(&parent);
            let met: Facts = (0..count)
                .map(|index| {
                    let fact = if is_return { facts[index] } else { Fact::Varying };
                    known.map_or(fact, |known| known[index].meet(fact))
                })
                .collect();
            if self.returned.insert(parent, met.clone()) != Some(met) {
                let sites = self.calls.call_sites(parent).iter().map(|call| **call);
                self.stale.extend(sites.filter(|call| self.visited.remove(call)));
            }
        }
    }
}
