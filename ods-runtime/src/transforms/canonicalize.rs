//! Applies the canonicalizations of all registered dialects greedily.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Canonicalize, RegionSimplification};
use crate::prelude::*;
use crate::rewrite::{GreedyConfig, Pattern, Patterns};

impl Run for Canonicalize {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let is_chosen = |pattern: &Pattern<'_>| {
            let is_in = |names: &[String]| names.iter().any(|name| pattern.name().is(name));
            !is_in(&self.disable_patterns)
                && (self.enable_patterns.is_empty() || is_in(&self.enable_patterns))
        };
        let patterns = match self.disable_patterns.len() + self.enable_patterns.len() {
            0 => all_patterns(ir),
            _ => Rc::new(Patterns::canonicalizations(ir).into_iter().filter(is_chosen).collect()),
        };
        let config = GreedyConfig {
            top_down: self.top_down,
            erases_dead_values: self.region_simplify != RegionSimplification::Disabled,
            merges_blocks: self.region_simplify == RegionSimplification::Aggressive,
            max_sweeps: self.max_iterations.try_into().ok(),
            max_rewrites_per_sweep: self.max_num_rewrites.try_into().ok(),
        };
        let outcome = patterns.apply_greedily_with(ir, root, &config)?;
        if self.test_convergence && !outcome.has_converged {
            return Err(
                root.error(ir, format!("still changes after {} sweeps", self.max_iterations))
            );
        }
        Ok(())
    }
}

/// Gathering the patterns costs more than canonicalizing a small function, so each thread keeps
/// those of the context that it saw last.
fn all_patterns(context: &Context) -> Rc<Patterns<'static>> {
    static CONTEXTS: AtomicUsize = AtomicUsize::new(0);
    thread_local!(static LAST: RefCell<Option<(usize, Rc<Patterns<'static>>)>> = const { RefCell::new(None) });
    let number = *context.memoize((), |_, ()| CONTEXTS.fetch_add(1, Ordering::Relaxed));
    LAST.with_borrow_mut(|last| {
        last.take_if(|known| known.0 != number);
        let gather = || (number, Rc::new(Patterns::canonicalizations(context)));
        Rc::clone(&last.get_or_insert_with(gather).1)
    })
}
