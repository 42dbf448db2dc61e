//! Asks each op what it does with buffers, through its interfaces and effects.

use ods_defs::bufferization::MANUAL_DEALLOCATION;
use ods_defs::memref;
use ods_runtime::interfaces::{DynCallOpInterface, DynSelectLikeOpInterface};
use ods_runtime::prelude::*;
use ods_runtime::{BaseMemRefType, Effect, EffectKind};

use super::merge::{Column, Holder, Key};
use super::regions::Flow;
use super::{Planner, after};
use crate::bufferize::Capture;
use crate::deallocate::convention::Convention;
use crate::deallocate::flags::{Flag, Formula};
use crate::deallocate::ownership::Node;

impl Planner<'_> {
    /// Takes from `dying` the names that end inside `op`. Gives the names that it defines, now held.
    pub(super) fn op(&mut self, op: Op, dying: &mut Values) -> Result<Values> {
        let ir = self.ir;
        let mut names = self.buffers(op.results(ir));
        let has_buffers = !names.is_empty() || !self.buffers(op.operands(ir)).is_empty();
        if !has_buffers && op.regions(ir).is_empty() {
            return Ok(names);
        }
        names.retain(|&mut result| self.base(result) == Some(result));
        if let Some(flow) =
            Some(op).filter(|op| !op.regions(ir).is_empty()).and_then(|op| Flow::of(op, ir))
        {
            self.branching_op(op, flow, dying)?;
        } else if let Some(call) = op.cast(ir) {
            self.call(call);
        } else if let Some(select) = op.cast::<DynSelectLikeOpInterface>(ir) {
            self.select(select);
        } else {
            self.opaque_regions(op)?;
            self.effects(op, &names)?;
        }
        Ok(names)
    }

    fn select(&mut self, op: DynSelectLikeOpInterface) {
        let ir = self.ir;
        let picks_first = self.plan.flags.add(Formula::Condition(op.condition(ir)), after(*op, ir));
        let choices = [(op.true_value(ir), picks_first), (op.false_value(ir), !picks_first)];
        let link = |(value, flag)| Some((borrows(0, self.base(value)?), flag));
        let links: Vec<_> = choices.into_iter().filter_map(link).collect();
        self.define_inputs(op.results(ir), &links);
    }

    fn call(&mut self, call: DynCallOpInterface) {
        let (ir, site, contract) = (self.ir, after(*call, self.ir), Convention::default());
        let known = call.resolve_callee(ir, self.symbols).and_then(|it| self.conventions.of(it));
        let convention = known.unwrap_or(&contract);
        let arguments = &call.operands(ir)[call.call_arguments(ir)];
        for (&index, reason) in &convention.escapes {
            let note = "the buffer is passed here";
            self.escape(arguments[index], || reason.clone().note(call.location(ir), note));
        }
        let mut told = match convention.describes_results {
            true => Vec::new(),
            false => self.owned_results(*call, known.is_none()),
        };
        let results = call.results(ir);
        let varying = convention.columns.iter().filter(|column| column.flag.is_none()).count();
        let mut returned_flags = results[results.len() - varying..].iter();
        for &Column { key, flag } in &convention.columns {
            let flag = flag.unwrap_or_else(|| {
                let returned = returned_flags.next().expect("each such column is a result");
                self.plan.flags.add(Formula::Condition(*returned), site)
            });
            match key {
                Key::Freed(parameter) => {
                    self.free_by_hand(arguments[parameter.position(ir)], flag, site)
                }
                Key::Link(_, Holder::Input(_)) => told.push((key, flag)),
                Key::Link(
                    result,
                    Holder::Outer(Node::Name(parameter) | Node::Owner(parameter)),
                ) => {
                    let passed = self.base(arguments[parameter.position(ir)]);
                    told.extend(passed.map(|passed| (borrows(result, passed), flag)));
                }
            }
        }
        self.define_inputs(results, &told);
    }

    /// Each result is the caller's. Code that another tool has compiled `may_repeat` a memref, which
    /// only its address can tell.
    fn owned_results(&mut self, call: Op, may_repeat: bool) -> Vec<(Key, Flag)> {
        let (ir, site, flags) = (self.ir, after(call, self.ir), &mut self.plan.flags);
        let (mut told, mut memrefs) = (Vec::new(), Vec::new());
        for (position, &result) in call.results(ir).iter().enumerate() {
            let mut is_new = Flag::TRUE;
            if may_repeat && result.ty(ir).is::<BaseMemRefType>(ir) {
                for &(earlier, other) in &memrefs {
                    let is_same = flags.add(Formula::SameAllocation(other, result), site);
                    told.push((
                        Key::Link(position, Holder::Input(earlier)),
                        flags.and(is_new, is_same, site),
                    ));
                    is_new = flags.and(is_new, !is_same, site);
                }
                memrefs.push((position, result));
            }
            told.push((Key::Link(position, Holder::Input(position)), is_new));
        }
        told
    }

    /// An op that neither branches, calls nor selects. `names` are its buffers that are no views.
    fn effects(&mut self, op: Op, names: &[Value]) -> Result {
        let ir = self.ir;
        let effects = op.own_effects(ir);
        if effects.is_none() {
            self.unknown_op(op, names)?;
        }
        for operand in self.buffers(op.operands(ir)) {
            if let Some(capture) = Capture::of(op, operand, ir) {
                self.escape(operand, || op.error(ir, capture.problem()));
            }
        }
        let mut told = Vec::new();
        for &Effect { kind, value, resource } in effects.iter().flatten() {
            match (kind, value) {
                (EffectKind::Free, Some(buffer)) => {
                    self.free_by_hand(buffer, Flag::TRUE, after(op, ir))
                }
                (EffectKind::Allocate, Some(buffer))
                    if names.contains(&buffer)
                        && resource != Effect::STACK_RESOURCE
                        && op.attr(ir, MANUAL_DEALLOCATION).is_none() =>
                {
                    let position = buffer.position(ir);
                    told.push((Key::Link(position, Holder::Input(position)), Flag::TRUE));
                    self.check_allocator(op, buffer);
                }
                _ => {}
            }
        }
        self.define_inputs(op.results(ir), &told);
        Ok(())
    }

    /// Only a hook can know how to free what `memref.alloc` has not made.
    fn check_allocator(&mut self, op: Op, buffer: Value) {
        let ir = self.ir;
        let is_plain = op.is::<memref::AllocOp>(ir) || op.is::<memref::ReallocOp>(ir);
        if !is_plain && !self.memory.hooks.can_deallocate() {
            let problem = "makes a buffer that 'memref.dealloc' cannot free, and there is no 'deallocate' hook";
            self.escapes.push((buffer, op.error(ir, problem)));
        }
    }

    fn unknown_op(&mut self, op: Op, names: &[Value]) -> Result {
        let ir = self.ir;
        if !names.is_empty() && op.attr(ir, MANUAL_DEALLOCATION).is_none() {
            let problem = "gives a buffer, but has unknown memory effects: who frees it?";
            let hint =
                format!("declare its effects, or give it the attribute '{MANUAL_DEALLOCATION}'");
            return Err(op.error(ir, problem).note(op.location(ir), hint));
        }
        let entries = op.regions(ir).iter().filter_map(|region| region.entry(ir));
        for &captured in entries.flat_map(|entry| self.liveness.live_in(entry)) {
            self.escape(captured, || op.error(ir, Capture::Unknown.problem()));
        }
        Ok(())
    }
}

/// That the input at `position` is the buffer `name`.
fn borrows(position: usize, name: Value) -> Key {
    Key::Link(position, Holder::Outer(Node::Name(name)))
}
