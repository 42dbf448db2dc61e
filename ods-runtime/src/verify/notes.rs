//! Lets hooks keep what they learn about the IR for the rest of one verification.
//!
//! Hooks get only `&Ir`, so the verifier lends each thread's notes to that thread.

use std::any::{Any, TypeId};
use std::cell::Cell;

use rustc_hash::FxHashMap;

use crate::Ir;

/// One value of each type that a hook has asked for.
#[derive(Default)]
pub(super) struct Notes(FxHashMap<TypeId, Box<dyn Any + Send>>);

thread_local! {
    /// The notes of the verification that runs on this thread, and the IR that they are about.
    static LENT: Cell<Option<(*const Ir, Notes)>> = const { Cell::new(None) };
}

/// Ends a loan when it is dropped, so that no notes outlive a hook that panics.
struct Loan<'a> {
    owner: &'a mut Notes,
    outer: Option<(*const Ir, Notes)>,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        *self.owner = LENT.replace(self.outer.take()).unwrap_or_default().1;
    }
}

impl Notes {
    /// Offers the notes to the hooks that `work` runs on `ir`.
    pub(super) fn lend<R>(&mut self, ir: &Ir, work: impl FnOnce() -> R) -> R {
        let outer = LENT.replace(Some((ir, std::mem::take(self))));
        let _loan = Loan { owner: self, outer };
        work()
    }
}

impl Ir {
    /// Runs `work` on a `T` that may hold what earlier hooks of this verification left in it, and is
    /// else new. A hook that follows long chains of ops can so follow each once.
    pub fn with_verifier_notes<T: Any + Default + Send, R>(
        &self,
        work: impl FnOnce(&mut T) -> R,
    ) -> R {
        let mut lent = LENT.take();
        let own = lent.as_mut().filter(|(ir, _)| std::ptr::eq(*ir, self));
        let kept = own.and_then(|(_, Notes(notes))| {
            let entry = notes.entry(TypeId::of::<T>());
            entry.or_insert_with(|| Box::<T>::default()).downcast_mut()
        });
        let outcome = work(kept.unwrap_or(&mut T::default()));
        LENT.set(lent);
        outcome
    }
}
