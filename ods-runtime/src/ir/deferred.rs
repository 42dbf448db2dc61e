//! The replacements and erasures that a conversion puts off until it ends.
//!
//! They wait here, in the IR, so that they wait whichever helper asks for them.

use rustc_hash::FxHashSet;

use super::journal::Entry;
use super::replacements::{Replacements, follow};
use crate::{Block, Ir, Op, Value};

#[derive(Default)]
pub(crate) struct Deferred {
    replacements: Replacements,
    erased: FxHashSet<Op>,
    steps: Vec<Step>,
}

/// One thing that was put off.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// The value got a replacement, in place of the one given here.
    Replace(Value, Option<Value>),
    Erase(Op),
    /// The block has left its region already.
    EraseBlock(Block),
    /// The argument has left its block already.
    EraseArgument(Value),
}

impl Deferred {
    pub(super) fn steps(&self) -> usize {
        self.steps.len()
    }

    /// Takes all that was put off, oldest first.
    pub(crate) fn take_steps(&mut self) -> Vec<Step> {
        std::mem::take(&mut self.steps)
    }

    /// The end of the chain of replacements that starts at `value`.
    pub(crate) fn replacement(&mut self, value: Value) -> Value {
        follow(&mut self.replacements, value, |value, earlier| {
            self.steps.push(Step::Replace(value, Some(earlier)))
        })
    }

    pub(super) fn replace(&mut self, from: Value, to: Value) {
        let to = self.replacement(to);
        if to != from {
            let earlier = self.replacements.insert(from, to);
            self.steps.push(Step::Replace(from, earlier));
        }
    }

    pub(super) fn roll_back(&mut self, steps: usize) {
        for step in self.steps.drain(steps..).rev() {
            match step {
                Step::Replace(value, Some(earlier)) => _ = self.replacements.insert(value, earlier),
                Step::Replace(value, None) => _ = self.replacements.remove(&value),
                Step::Erase(op) => _ = self.erased.remove(&op),
                Step::EraseBlock(_) | Step::EraseArgument(_) => {}
            }
        }
    }
}

impl Ir {
    /// Runs `work` with `deferred` as the place where replacements and erasures wait, or, without
    /// one, with those done at once. Gives `deferred` back.
    pub(crate) fn with_deferred<T>(
        &mut self,
        deferred: Option<Box<Deferred>>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> (T, Option<Box<Deferred>>) {
        let outer = std::mem::replace(&mut self.journal.deferred, deferred);
        let outcome = work(self);
        (outcome, std::mem::replace(&mut self.journal.deferred, outer))
    }

    /// Puts off an erasure if a conversion is under way, and tells whether it did.
    #[inline]
    pub(super) fn defer(&mut self, step: Step) -> bool {
        let Some(deferred) = &mut self.journal.deferred else {
            return false;
        };
        match step {
            Step::Erase(op) if !deferred.erased.insert(op) => {}
            Step::Erase(op) => {
                deferred.steps.push(step);
                self.journal.note(Entry::Doomed(op));
            }
            _ => deferred.steps.push(step),
        }
        true
    }

    /// What will stand for `value` when the conversion ends.
    pub(crate) fn replacement(&mut self, value: Value) -> Value {
        self.journal.deferred.as_mut().map_or(value, |deferred| deferred.replacement(value))
    }

    /// Whether `op` will be inside `root` when the conversion ends.
    pub(crate) fn stays_in(&self, root: Op, op: Op) -> bool {
        let erased = self.journal.deferred.as_ref().map(|deferred| &deferred.erased);
        let stays = |op: &Op| erased.is_none_or(|erased| !erased.contains(op));
        op.ancestors(self).take_while(stays).any(|op| op == root)
    }
}
