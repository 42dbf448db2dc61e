//! Copies of some isolated ops in an arena of their own, so that another thread can change them.
//!
//! The ops around them are copied without their other contents. Every link to those leads to
//! [`Op::OUTSIDE`], and following one ends the work, which is then done again on the original.
//! Storing an excerpt therefore gives what changing the original would have given, down to the
//! order of use lists.

mod load;
mod store;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use self::store::Differences;
use super::arena::WentOutside;
use crate::{Block, Context, Ir, Op, Region, Value};

pub(crate) use self::load::Scratch;

pub(crate) struct Excerpt {
    ir: Ir,
    /// The copies of the ops that were asked for.
    roots: Vec<Op>,
    /// How many ops, with a block each, stand around the roots. They have the first handles.
    depth: usize,
    originals: Originals,
    differences: Differences,
}

/// For each handle of the excerpt, by its index, the one that it stands for.
#[derive(Default)]
struct Originals {
    ops: Vec<Op>,
    values: Vec<Value>,
    blocks: Vec<Block>,
    regions: Vec<Region>,
}

impl Excerpt {
    pub(crate) fn new(context: Arc<Context>) -> Self {
        Self {
            ir: Ir::new(context),
            roots: Vec::new(),
            depth: 0,
            originals: Originals::default(),
            differences: Differences::default(),
        }
    }

    /// Whether `roots`, which are isolated from above, can be copied: they share a block, only
    /// plain containers are around them, and nobody watches `ir`.
    pub(crate) fn can_hold(roots: &[Op], ir: &Ir) -> bool {
        let is_unlinked = |op: Op| {
            op.operands(ir).is_empty() && op.results(ir).is_empty() && op.successors(ir).is_empty()
        };
        let is_container = |op: Op| matches!(op.regions(ir), [only] if only.blocks(ir).len() == 1 && only.arguments(ir).is_empty());
        let Some(parent) = roots.first().and_then(|first| first.parent_op(ir)) else {
            return false;
        };
        cfg!(panic = "unwind")
            && !ir.journal.is_on
            && ir.rewrite_listeners.is_empty()
            && roots.iter().all(|&root| is_unlinked(root))
            && parent.ancestors(ir).all(|op| is_unlinked(op) && is_container(op))
    }

    /// Runs `work` on the copies. Gives `None` if it looked or changed outside them, or left them
    /// in a state that cannot be stored.
    pub(crate) fn change<T>(&mut self, work: impl FnOnce(&[Op], &mut Ir) -> T) -> Option<T> {
        self.ir.journal.is_on = true;
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(&self.roots, &mut self.ir)));
        self.ir.journal.is_on = false;
        match outcome {
            Ok(outcome) => {
                self.differences = Differences::of(&self.ir);
                self.is_self_contained().then_some(outcome)
            }
            Err(cause) if cause.is::<WentOutside>() => None,
            Err(cause) => panic::resume_unwind(cause),
        }
    }
}
