//! Finds an error in each op that is isolated from above, such as each function.
//!
//! A hook may use the accessors of the ops around it and of any symbol, so it runs only where all
//! of those fit their tables.

use std::iter;

use super::{Worker, check_structure, verify, verify_alone};
use crate::{Error, Ir, Op, Traits, Visit};

/// As [`verify`], but goes on after a fault with the next op that is isolated from above.
///
/// # Errors
/// One fault of each such op that has any. A fault outside them hides those inside.
pub fn verify_all(ir: &Ir, root: Op) -> Result<(), Vec<Error>> {
    let Err(first) = verify(ir, root) else {
        return Ok(());
    };
    let is_symbol =
        |op: &Op| op.parent_op(ir).is_none_or(|op| op.has_trait(ir, Traits::SYMBOL_TABLE));
    let runs_hooks = root.walk(ir).filter(is_symbol).all(|op| check_structure(op, ir).is_ok());
    let errors = errors_in(root, ir, runs_hooks);
    Err(if errors.is_empty() { vec![first] } else { errors })
}

fn errors_in(unit: Op, ir: &Ir, runs_hooks: bool) -> Vec<Error> {
    let (visits, inner) = split(unit, ir);
    let misfit = |op: Op| check_structure(op, ir).err().map(|error| op.blame(ir, error));
    let own_misfit = visits.iter().find_map(|&visit| match visit {
        Visit::Enter(op) => misfit(op),
        Visit::Leave(_) => None,
    });
    if let Some(error) = own_misfit {
        return vec![error];
    }
    let is_checked =
        runs_hooks && inner.iter().flat_map(|op| op.walk(ir)).all(|op| misfit(op).is_none());
    // The checks of regions rely on all that those hold.
    let is_due = |visit: &Visit| inner.is_empty() || matches!(visit, Visit::Enter(_));
    let due = visits.iter().copied().filter(is_due);
    if is_checked && let Err(error) = Worker::default().check_rules(due, ir) {
        return vec![error];
    }
    let errors: Vec<_> = inner.iter().flat_map(|&op| errors_in(op, ir, runs_hooks)).collect();
    if errors.is_empty() && is_checked {
        return verify_alone(ir, unit).err().into_iter().collect();
    }
    errors
}

/// The visits of `unit` outside the isolated ops in it, and the outermost of those.
fn split(unit: Op, ir: &Ir) -> (Vec<Visit>, Vec<Op>) {
    let (mut visits, mut inner) = (unit.visits(ir), Vec::new());
    let own = iter::from_fn(|| {
        loop {
            match visits.next()? {
                Visit::Enter(op) if op != unit && op.has_trait(ir, Traits::ISOLATED_FROM_ABOVE) => {
                    inner.push(op);
                    visits.skip_regions();
                }
                visit => return Some(visit),
            }
        }
    });
    (own.collect(), inner)
}
