//! Finds iterations of a parallel loop that race on an element of a buffer.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use crate::Location;

/// What the parallel loops that are running have accessed. All buffers of a run share one.
#[derive(Debug, Default)]
pub(crate) struct Races {
    loops: RefCell<Vec<ParallelLoop>>,
    /// Whether accesses count: a loop is running, and no atomic op.
    is_watching: Cell<bool>,
}

#[derive(Debug)]
struct ParallelLoop {
    location: Location,
    /// Buffers with a later address are private to an iteration.
    last_shared: i64,
    iteration: u64,
    /// By address and position: the first iteration that accessed an element, and whether one wrote it.
    accesses: FxHashMap<(i64, usize), (u64, bool)>,
}

impl Races {
    pub fn enter_loop(&self, location: Location, last_shared: i64) {
        self.loops.borrow_mut().push(ParallelLoop {
            location,
            last_shared,
            iteration: 0,
            accesses: FxHashMap::default(),
        });
        self.is_watching.set(true);
    }

    pub fn next_iteration(&self) {
        if let Some(innermost) = self.loops.borrow_mut().last_mut() {
            innermost.iteration += 1;
        }
    }

    pub fn leave_loop(&self) {
        let mut loops = self.loops.borrow_mut();
        loops.pop();
        self.is_watching.set(!loops.is_empty());
    }

    pub fn unwatched<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_watching = self.is_watching.replace(false);
        let outcome = work();
        self.is_watching.set(was_watching);
        outcome
    }

    /// Notes an access. If it races, gives the location of the loop.
    #[inline]
    pub fn access(&self, address: i64, position: usize, is_write: bool) -> Result<(), Location> {
        if !self.is_watching.get() {
            return Ok(());
        }
        for running in
            self.loops.borrow_mut().iter_mut().filter(|running| address <= running.last_shared)
        {
            let (first, was_written) =
                running.accesses.entry((address, position)).or_insert((running.iteration, false));
            *was_written |= is_write;
            if *was_written && *first != running.iteration {
                return Err(running.location);
            }
        }
        Ok(())
    }
}
