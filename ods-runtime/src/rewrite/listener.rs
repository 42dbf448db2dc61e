//! Lets a tool watch each attempt of a pattern, under either driver.

use std::any::Any;

use super::{Failure, PatternName, Rewrite};
use crate::{Checkpoint, Ir, Location, Op, OpName, Result};

/// One try of one pattern on one op.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    /// The pattern, or [`PatternName::FOLDER`] or [`PatternName::DEAD_CODE`].
    pub pattern: PatternName,
    /// The op, which a pattern that applies may erase.
    pub op: Op,
    /// The kind of the op.
    pub op_name: OpName,
    /// Where the op came from.
    pub location: Location,
    /// The moment before the attempt, for [`Ir::changes_since`].
    pub start: Checkpoint,
}

/// Hears of the attempts of patterns on an [`Ir`]. Those of a conversion nest: what a pattern
/// builds is converted before its own attempt ends.
pub trait Listener: Any + Send + Sync {
    /// The pattern is about to run.
    fn begin(&mut self, _attempt: &Attempt, _ir: &Ir) {}

    /// The pattern has run. The changes of one that failed are not undone yet.
    ///
    /// # Errors
    /// An error stops all rewriting.
    fn end(&mut self, attempt: &Attempt, outcome: &Rewrite, ir: &Ir) -> Result;
}

impl Ir {
    /// Runs `work` while `listener` hears of all patterns that are tried, and gives it back.
    pub fn with_listener<L: Listener, T>(
        &mut self,
        listener: L,
        work: impl FnOnce(&mut Self) -> T,
    ) -> (T, L) {
        self.rewrite_listeners.push(Box::new(listener));
        let outcome = work(self);
        let listener = self.rewrite_listeners.pop().map(|last| (last as Box<dyn Any>).downcast());
        (outcome, *listener.and_then(|last| last.ok()).expect("listeners leave in reverse order"))
    }

    /// Runs `change`, which is `pattern` on `op`, in a recording, and undoes it if it fails.
    #[inline]
    pub(super) fn try_pattern(
        &mut self,
        pattern: PatternName,
        op: Op,
        change: impl FnOnce(&mut Self) -> Rewrite,
    ) -> Rewrite {
        let (start, location) = (self.checkpoint(), op.location(self));
        let attempt = (!self.rewrite_listeners.is_empty()).then(|| Attempt {
            pattern,
            op,
            op_name: op.op_name(self),
            location,
            start,
        });
        if let Some(attempt) = &attempt {
            self.tell(|listener, ir| {
                listener.begin(attempt, ir);
                Ok(())
            })?;
        }
        let mut outcome = change(self);
        if let Some(attempt) = &attempt {
            let verdict = self.tell(|listener, ir| listener.end(attempt, &outcome, ir));
            outcome = verdict.map_err(Failure::Error).and(outcome);
        }
        outcome.map_err(|failure| {
            self.roll_back(start);
            match failure {
                Failure::Error(error) => error.at(location).into(),
                declined => declined,
            }
        })
    }

    fn tell(&mut self, mut news: impl FnMut(&mut dyn Listener, &Self) -> Result) -> Result {
        let mut listeners = std::mem::take(&mut self.rewrite_listeners);
        let outcome = listeners.iter_mut().try_for_each(|listener| news(&mut **listener, self));
        self.rewrite_listeners = listeners;
        outcome
    }
}
