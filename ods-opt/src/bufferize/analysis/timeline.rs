//! Lays the ops of a function out in time, and tells when a tensor must keep its contents.
//!
//! An op's span holds those of the ops inside it. Blocks come in reverse post-order, so a value is
//! defined before its uses, and control goes backwards only in cycles and repetitive regions.

use ods_defs::bufferization::{is_buffer_like, is_tensor_like};
use ods_runtime::analysis::graph::post_order;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::calls::Calls;
use super::cycles::Cycles;
use super::exposure::Exposure;
use super::intervals::Span;
use crate::bufferize::{DynBufferizable, Options, defaults};

/// An index into [`Timeline::steps`].
pub(super) type StepId = usize;
/// An index into [`Timeline::tensors`].
pub(super) type TensorId = usize;
type ScopeId = usize;

/// An op that has regions, takes or gives a tensor, or uses the buffer of one.
pub(super) struct Step {
    pub op: Op,
    /// `None` for an op that stays on tensors.
    pub model: Option<DynBufferizable>,
    pub span: Span,
    /// The region that the op is in; `None` for the first step, which holds all others.
    scope: Option<ScopeId>,
}

/// A tensor-like result or block argument, or a buffer that an op may give for a tensor.
pub(super) struct Tensor {
    pub value: Value,
    /// The op whose result or argument it is.
    pub owner: StepId,
    pub defined_at: u32,
    scope: ScopeId,
}

/// A region.
struct Scope {
    owner: StepId,
    start: u32,
    /// Whether it may run more than once, or along with its siblings, in one run of its owner.
    repeats: bool,
    /// How many parallel regions it is in, itself included.
    parallel_depth: u32,
    cycles: Cycles,
}

#[derive(Default)]
pub(super) struct Timeline {
    /// In the order of their starts.
    pub steps: Vec<Step>,
    /// The steps in the order of their ends.
    pub post_order: Vec<StepId>,
    /// In the order of their definitions.
    pub tensors: Vec<Tensor>,
    /// Whether some blocks form a cycle.
    pub has_cycles: bool,
    /// Those of the `tensors` that are buffers.
    pub exposures: FxHashMap<TensorId, Exposure>,
    /// The step of each op that uses one of those buffers, once it is reached.
    buffer_users: FxHashMap<Op, Option<StepId>>,
    scopes: Vec<Scope>,
}

/// How control gets through a span on its way to a use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passage {
    Once,
    Repeatedly,
}

impl Timeline {
    /// Lays out `unit`, without the functions and symbol tables that are bufferized on their own.
    pub fn of(unit: Op, ir: &Ir, options: &Options, calls: &Calls) -> Result<Self> {
        let mut walker = Walker {
            ir,
            options,
            calls,
            now: 0,
            tasks: Vec::new(),
            block_starts: FxHashMap::default(),
            cycles: FxHashMap::default(),
            timeline: Self::default(),
        };
        walker.enter_op(unit, None)?;
        while let Some(task) = walker.tasks.pop() {
            walker.now += 1;
            walker.perform(task)?;
        }
        let mut timeline = walker.timeline;
        timeline.has_cycles = !walker.cycles.is_empty();
        for (scope, cycles) in walker.cycles {
            timeline.scopes[scope].cycles = Cycles::new(cycles);
        }
        Ok(timeline)
    }

    /// The step in one of whose regions a step is.
    pub fn parent(&self, step: StepId) -> Option<StepId> {
        self.steps[step].scope.map(|scope| self.scopes[scope].owner)
    }

    /// How many parallel regions hold a step.
    pub fn step_depth(&self, step: StepId) -> u32 {
        self.steps[step].scope.map_or(0, |scope| self.scopes[scope].parallel_depth)
    }

    /// How many parallel regions hold the definition of a tensor.
    pub fn tensor_depth(&self, tensor: TensorId) -> u32 {
        self.scopes[self.tensors[tensor].scope].parallel_depth
    }

    /// Whether a tensor may be defined several times in one run of its function.
    pub fn is_repeated(&self, tensor: TensorId, ir: &Ir) -> bool {
        let outer = |&scope: &ScopeId| self.steps[self.scopes[scope].owner].scope;
        let scopes = std::iter::successors(Some(self.tensors[tensor].scope), outer);
        let mut inner = scopes.map(|scope| &self.scopes[scope]).take_while(|scope| {
            !self.steps[scope.owner].op.has_trait(ir, Traits::ISOLATED_FROM_ABOVE)
        });
        self.has_cycles || inner.any(|scope| scope.repeats)
    }

    /// Reports the spans in which the buffer that `tensor` stands for may still be used.
    pub fn exposed_spans(&self, tensor: TensorId, mut report: impl FnMut(Span)) {
        match self.exposures.get(&tensor) {
            Some(Exposure::Until(users)) => {
                for user in users.iter().filter_map(|user| self.buffer_users[user]) {
                    self.path_to(tensor, user, |span, _| report(span));
                    report(self.steps[user].span);
                }
            }
            Some(_) => {
                report(Span::new(self.tensors[tensor].defined_at + 1, self.steps[0].span.end))
            }
            None => {}
        }
    }

    /// Reports the spans that may run after `tensor` is defined and before `user` starts.
    pub fn path_to(&self, tensor: TensorId, user: StepId, mut report: impl FnMut(Span, Passage)) {
        let tensor = &self.tensors[tensor];
        let mut step = &self.steps[user];
        while let Some(scope) = step.scope.filter(|&scope| scope != tensor.scope) {
            let scope = &self.scopes[scope];
            let owner = &self.steps[scope.owner];
            let (span, passage) = match scope.repeats {
                true => (owner.span, Passage::Repeatedly),
                false => scope.path(scope.start, step),
            };
            report(span, passage);
            step = owner;
        }
        let (span, passage) = self.scopes[tensor.scope].path(tensor.defined_at, step);
        report(span, passage);
    }
}

impl Scope {
    /// What may run in one run of the region, after the time `from` and before `user` starts.
    fn path(&self, from: u32, user: &Step) -> (Span, Passage) {
        let span = Span::new(from + 1, user.span.start.saturating_sub(1));
        match self.cycles.reach(span).filter(|&reach| reach > span.end) {
            Some(reach) => (Span::new(span.start, reach), Passage::Repeatedly),
            None => (span, Passage::Once),
        }
    }
}

enum Task {
    EnterOp(Op, ScopeId),
    LeaveOp(StepId),
    EnterRegion {
        region: Region,
        owner: StepId,
        repeats: bool,
    },
    EnterBlock(Block, ScopeId),
    /// Only for a block with successors.
    LeaveBlock(Block, ScopeId),
}

struct Walker<'a> {
    ir: &'a Ir,
    options: &'a Options,
    calls: &'a Calls,
    now: u32,
    tasks: Vec<Task>,
    block_starts: FxHashMap<Block, u32>,
    cycles: FxHashMap<ScopeId, Vec<Span>>,
    timeline: Timeline,
}

impl Walker<'_> {
    fn perform(&mut self, task: Task) -> Result {
        match task {
            Task::EnterOp(op, scope) => {
                self.tasks.extend(op.next_op(self.ir).map(|next| Task::EnterOp(next, scope)));
                if self.matters(op) {
                    self.enter_op(op, Some(scope))?;
                }
            }
            Task::LeaveOp(step) => self.leave_op(step),
            Task::EnterRegion { region, owner, repeats } => {
                self.enter_region(region, owner, repeats)
            }
            Task::EnterBlock(block, scope) => self.enter_block(block, scope),
            Task::LeaveBlock(block, scope) => self.leave_block(block, scope),
        }
        Ok(())
    }

    fn matters(&self, op: Op) -> bool {
        let ir = self.ir;
        if op.regions(ir).is_empty() {
            op.result_types(ir).chain(op.operand_types(ir)).any(|ty| is_tensor_like(ir, ty))
                || self.timeline.buffer_users.contains_key(&op)
        } else {
            let is_unit = self.calls.is_function(op) || op.has_trait(ir, Traits::SYMBOL_TABLE);
            !(is_unit && self.options.bufferize_function_boundaries)
        }
    }

    fn enter_op(&mut self, op: Op, scope: Option<ScopeId>) -> Result {
        let (ir, owner) = (self.ir, self.timeline.steps.len());
        let model = self.options.bufferizable(op, ir);
        let regions = op.regions(ir);
        if regions.iter().any(|region| region.blocks(ir).len() > 1)
            && model.is_some_and(|model| !model.supports_many_blocks(ir))
        {
            let message = "cannot be bufferized with more than one block in a region";
            return Err(op.error(ir, message));
        }
        let span = Span::new(self.now, self.now);
        self.timeline.steps.push(Step { op, model, span, scope });
        if let Some(step) = self.timeline.buffer_users.get_mut(&op) {
            *step = Some(owner);
        }
        self.tasks.push(Task::LeaveOp(owner));
        let repeats = regions.iter().any(|&region| match model {
            Some(model) => model.is_repetitive(ir, region),
            None => defaults::is_repetitive(op, ir, region),
        });
        let enter = |&region| Task::EnterRegion { region, owner, repeats };
        self.tasks.extend(regions.iter().rev().map(enter));
        Ok(())
    }

    fn leave_op(&mut self, id: StepId) {
        self.timeline.post_order.push(id);
        let step = &mut self.timeline.steps[id];
        step.span.end = self.now;
        if let Some(scope) = step.scope {
            let results = step.op.results(self.ir);
            self.define(results, id, scope);
            self.expose(id, scope);
        }
    }

    /// Lays out the buffers among the results of a step too, since they may be those of its tensors.
    fn expose(&mut self, owner: StepId, scope: ScopeId) {
        let (ir, timeline) = (self.ir, &mut self.timeline);
        let Step { op, model, .. } = timeline.steps[owner];
        let takes_tensor = || op.operand_types(ir).any(|ty| is_tensor_like(ir, ty));
        for &value in op.results(ir).iter().filter(|value| is_buffer_like(ir, value.ty(ir))) {
            if model.is_none() || !op.regions(ir).is_empty() || !takes_tensor() {
                return;
            }
            let exposure = Exposure::of(value, ir);
            if let Exposure::Until(users) = &exposure {
                for &user in users {
                    timeline.buffer_users.entry(user).or_default();
                }
            }
            timeline.exposures.insert(timeline.tensors.len(), exposure);
            timeline.tensors.push(Tensor { value, owner, defined_at: self.now, scope });
        }
    }

    fn enter_region(&mut self, region: Region, owner: StepId, repeats: bool) {
        let (ir, step) = (self.ir, &self.timeline.steps[owner]);
        let is_parallel = repeats
            && self.options.check_parallel_regions
            && match step.model {
                Some(model) => model.is_parallel(ir, region),
                None => defaults::is_parallel(step.op, ir),
            };
        let scope = self.timeline.scopes.len();
        self.timeline.scopes.push(Scope {
            owner,
            start: self.now,
            repeats,
            parallel_depth: self.timeline.step_depth(owner) + u32::from(is_parallel),
            cycles: Cycles::default(),
        });
        match region.blocks(ir) {
            &[block] => self.tasks.push(Task::EnterBlock(block, scope)),
            blocks => {
                let order = post_order(blocks, |block| block.successors(ir).iter().copied());
                // Unreachable blocks follow the entry in the post-order, and must run after it.
                let reachable =
                    order.iter().position(|block| block.is_entry(ir)).map_or(0, |entry| entry + 1);
                let order = order[reachable..].iter().chain(&order[..reachable]);
                self.tasks.extend(order.map(|&block| Task::EnterBlock(block, scope)));
            }
        }
    }

    fn enter_block(&mut self, block: Block, scope: ScopeId) {
        let ir = self.ir;
        if !block.successors(ir).is_empty() {
            self.block_starts.insert(block, self.now);
            self.tasks.push(Task::LeaveBlock(block, scope));
        }
        self.define(block.arguments(ir), self.timeline.scopes[scope].owner, scope);
        self.tasks.extend(block.first_op(ir).map(|op| Task::EnterOp(op, scope)));
    }

    fn leave_block(&mut self, block: Block, scope: ScopeId) {
        let successors = block.successors(self.ir).iter();
        for &start in successors.filter_map(|successor| self.block_starts.get(successor)) {
            let cycle = Span::new(start, self.now);
            self.cycles.entry(scope).or_default().push(cycle);
        }
    }

    fn define(&mut self, values: &[Value], owner: StepId, scope: ScopeId) {
        let tensors = values.iter().filter(|value| is_tensor_like(self.ir, value.ty(self.ir)));
        let defined_at = self.now;
        self.timeline.tensors.extend(tensors.map(|&value| Tensor {
            value,
            owner,
            defined_at,
            scope,
        }));
    }
}
