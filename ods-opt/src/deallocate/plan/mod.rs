//! Finds where the buffers of one function die, and under which conditions they are freed there.
//!
//! It runs through the function once, holding the names of the live buffers. In a loop it assumes
//! that the first iteration stands for all, and goes round again while a back edge proves that wrong.

mod blocks;
mod merge;
mod ops;
mod regions;

use std::collections::{BTreeMap, BTreeSet};

use ods_defs::bufferization::is_buffer_like;
use ods_runtime::analysis::{BufferFlow, Liveness, ViewBases};
use ods_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use self::merge::{Arrival, Column, Key, Merge, Source, Target};
use self::merge::{Holder, MergeName};
use super::convention::{Convention, Conventions, Kind};
use super::flags::{Flag, Flags, Site};
use super::ownership::{Node, Ownership};
use crate::bufferize::Memory;

/// What is to be added to one function.
pub(super) struct Plan {
    pub function: Op,
    pub flags: Flags,
    pub merges: Vec<Merge>,
    pub arrivals: Vec<Arrival>,
    pub frees: Vec<Free>,
    /// The returned buffers that are cloned if their flags hold.
    pub clones: Vec<(Use, Flag)>,
    /// The merge of the returns, if its flags become results of the function.
    pub returns: Option<usize>,
}

pub(super) struct Free {
    pub site: Site,
    pub buffer: Value,
    pub condition: Flag,
}

struct Planner<'a> {
    ir: &'a Ir,
    memory: Memory<'a>,
    conventions: &'a Conventions,
    symbols: &'a mut SymbolTables,
    liveness: &'a Liveness,
    bases: ViewBases,
    ownership: Ownership,
    /// When each held owner has had its allocation freed by hand, if it may have.
    freed: BTreeMap<Value, Flag>,
    /// The keys that are known to differ among the edges into each merge. They only grow.
    varying: FxHashMap<MergeName, BTreeSet<Key>>,
    /// The owners whose allocations the pass must not free, each with the reason.
    escapes: Vec<(Value, Error)>,
    plan: Plan,
}

/// How much had been planned before a loop.
#[derive(Clone, Copy)]
struct Checkpoint([usize; 4]);

impl Plan {
    pub fn of(
        function: Op,
        kind: Kind,
        conventions: &Conventions,
        symbols: &mut SymbolTables,
        memory: Memory<'_>,
        ir: &Ir,
    ) -> Result<(Self, Convention)> {
        let mut bases = ViewBases::new();
        let liveness = Liveness::of_tracked(function, ir, |value| base_of(value, &mut bases, ir));
        let plan = Self {
            function,
            flags: Flags::default(),
            merges: Vec::new(),
            arrivals: Vec::new(),
            frees: Vec::new(),
            clones: Vec::new(),
            returns: None,
        };
        let mut planner = Planner {
            ir,
            memory,
            conventions,
            symbols,
            liveness: &liveness,
            bases,
            ownership: Ownership::default(),
            freed: BTreeMap::new(),
            varying: FxHashMap::default(),
            escapes: Vec::new(),
            plan,
        };
        let convention = planner.function(kind)?;
        planner.check_escapes().map(|()| (planner.plan, convention))
    }
}

/// The buffer that `value` is or views, if it is a buffer.
fn base_of(value: Value, bases: &mut ViewBases, ir: &Ir) -> Option<Value> {
    let is_buffer = |value: &Value| is_buffer_like(ir, value.ty(ir));
    Some(value).filter(is_buffer).map(|value| bases.base(value, ir)).filter(is_buffer)
}

impl Planner<'_> {
    fn function(&mut self, kind: Kind) -> Result<Convention> {
        let (ir, function) = (self.ir, self.plan.function);
        let body = function.region(ir, 0);
        for argument in self.buffers(body.arguments(ir)) {
            self.ownership.define_argument(argument);
            self.ownership.acquire(Node::Name(argument));
        }
        let ends = body.blocks(ir).iter().filter_map(|block| block.terminator(ir));
        let returns = ends.filter(|op| op.successors(ir).is_empty());
        let sources = returns.map(|op| Source::Operands(op, 0..op.operands(ir).len())).collect();
        // No flag but a constant is visible to a caller.
        let merge = self.add_merge(MergeName::Op(function, 0), sources, Some(1));
        self.region(body, &[], Some(merge))?;

        let mut convention = Convention::default();
        if kind == Kind::Dynamic {
            self.plan.returns = Some(merge);
            convention.describes_results = true;
            convention.columns = self.columns(merge).to_vec();
        } else {
            self.clone_borrowed_results(merge);
            for column in self.columns(merge).to_vec() {
                match column.key {
                    Key::Freed(_) if column.flag.is_some() && kind == Kind::Fixed => {
                        convention.columns.push(column);
                    }
                    Key::Freed(argument) => {
                        let when = match kind {
                            Kind::Recursive => "within a recursion",
                            _ => "on some paths only",
                        };
                        let problem = format!("may free an argument {when}, so its callers cannot");
                        self.escapes.push((argument, function.error(ir, problem)));
                    }
                    Key::Link(..) => {}
                }
            }
        }
        for (owner, reason) in &self.escapes {
            if owner.defining_op(ir).is_none() && owner.parent_block(ir) == body.entry(ir) {
                convention.escapes.entry(owner.position(ir)).or_insert_with(|| reason.clone());
            }
        }
        Ok(convention)
    }

    /// Each result must be an allocation of its own, for the caller to free.
    fn clone_borrowed_results(&mut self, merge: usize) {
        for arrival in self.plan.arrivals.iter().filter(|arrival| arrival.merge == merge) {
            let Source::Operands(op, _) = arrival.source else { continue };
            for at in op.operand_uses(self.ir) {
                let is_owned = arrival.flag(Key::Link(at.index, Holder::Input(at.index)));
                if is_buffer_like(self.ir, at.ty(self.ir)) && is_owned != Flag::TRUE {
                    self.plan.clones.push((at, !is_owned));
                }
            }
        }
    }

    /// An allocation that has escaped must be freed by hand: neither here, nor by a caller.
    fn check_escapes(&self) -> Result {
        let (ir, plan) = (self.ir, &self.plan);
        let mut owned =
            self.escapes.iter().filter(|(it, _)| self.ownership.owns(*it) != Flag::FALSE);
        if owned.clone().next().is_none() {
            return Ok(());
        }
        let mut freed: Vec<Value> = plan.frees.iter().map(|free| free.buffer).collect();
        for source in &plan.merges[0].sources {
            freed.extend(source.values(ir));
        }
        let flow = BufferFlow::of(plan.function, ir, |ty| is_buffer_like(ir, ty));
        let freed: FxHashSet<Value> = flow.reaching(&freed).into_iter().collect();
        owned.find(|(owner, _)| freed.contains(owner)).map_or(Ok(()), |(owner, reason)| {
            let hint =
                "free this buffer by hand, or describe the op through its effects and interfaces";
            Err(reason.clone().note(owner.location(ir), hint))
        })
    }

    fn base(&mut self, value: Value) -> Option<Value> {
        base_of(value, &mut self.bases, self.ir)
    }

    fn buffers(&self, values: &[Value]) -> Values {
        values.iter().copied().filter(|value| is_buffer_like(self.ir, value.ty(self.ir))).collect()
    }

    /// Lets go of the names of `values`, and frees what dies of that.
    fn release(&mut self, values: &[Value], site: Site) {
        for node in self.ownership.release(values) {
            if let Node::Owner(buffer) = node {
                self.free(buffer, Flag::TRUE, site);
            }
        }
    }

    /// Ends the life of `owner`, and frees what it still has if `condition` holds.
    fn free(&mut self, owner: Value, condition: Flag, site: Site) {
        let is_freed = self.freed.remove(&owner).unwrap_or(Flag::FALSE);
        let flags = &mut self.plan.flags;
        let condition = flags.and(condition, !is_freed, site);
        let condition = flags.and(condition, self.ownership.owns(owner), site);
        if condition != Flag::FALSE {
            self.plan.frees.push(Free { site, buffer: owner, condition });
        }
    }

    /// Notes that the program itself frees `value`, if `condition` holds.
    fn free_by_hand(&mut self, value: Value, condition: Flag, site: Site) {
        let Some(base) = self.base(value) else { return };
        let (nodes, flags) = (self.ownership.reachable(base), &mut self.plan.flags);
        for (node, claims) in self.ownership.trace(&[(0, base)], &nodes, flags, site) {
            if let Node::Owner(owner) = node {
                let is_hit = flags.and(claims[&0], condition, site);
                let is_freed = self.freed.entry(owner).or_insert(Flag::FALSE);
                *is_freed = flags.or(*is_freed, is_hit, site);
            }
        }
    }

    /// Notes that the allocation of `value` may be used or freed where the pass cannot see it.
    fn escape(&mut self, value: Value, reason: impl Fn() -> Error) {
        let nodes = self.base(value).map(|base| self.ownership.reachable(base));
        for node in nodes.unwrap_or_default() {
            if let Node::Owner(owner) = node {
                self.escapes.push((owner, reason()));
            }
        }
    }

    fn checkpoint(&self) -> Checkpoint {
        let plan = &self.plan;
        Checkpoint([plan.flags.count(), plan.merges.len(), plan.arrivals.len(), plan.frees.len()])
    }

    fn roll_back(&mut self, Checkpoint([flags, merges, arrivals, frees]): Checkpoint) {
        let plan = &mut self.plan;
        for arrival in plan.arrivals.drain(arrivals..) {
            plan.merges[arrival.merge].arrivals.pop();
        }
        plan.flags.truncate(flags);
        plan.merges.truncate(merges);
        plan.frees.truncate(frees);
    }
}

fn start_of(block: Block, ir: &Ir) -> Site {
    Site::At(InsertPoint::Start(block).anchored(ir))
}

fn after(op: Op, ir: &Ir) -> Site {
    Site::At(InsertPoint::After(op).anchored(ir))
}
