//! How much a run may take.

use crate::{Error, Result};

/// The stack that one level of calls and regions may take, in a build without optimization too.
const STACK_PER_LEVEL: usize = 32 << 10;

/// What a run may take before it is given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How many ops it may run.
    pub steps: u64,
    /// How many scalars its live buffers may hold together, and how many any one vector or tensor.
    pub memory: usize,
    /// How deep calls and regions may nest.
    pub depth: usize,
}

impl Limits {
    /// A billion steps, 2^25 scalars, and a depth of 10,000.
    pub const DEFAULT: Self = Self { steps: 1_000_000_000, memory: 1 << 25, depth: 10_000 };

    /// Calls `run` on a thread whose stack is large enough for the depth, and `meanwhile` on this one.
    pub(super) fn on_own_stack(
        self,
        run: impl FnOnce() -> Result + Send,
        meanwhile: impl FnOnce() -> Result,
    ) -> Result {
        let size = self
            .depth
            .saturating_add(256)
            .saturating_mul(STACK_PER_LEVEL)
            .min(isize::MAX as usize >> 8);
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(size).spawn_scoped(scope, run);
            let thread = thread.map_err(|error| {
                Error::unsupported(format!(
                    "cannot make a stack for a depth of {}: {error}",
                    self.depth
                ))
            })?;
            meanwhile().and(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}
