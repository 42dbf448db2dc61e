//! Sets of states that share their parts.
//!
//! A set is a binary trie over the numbers of its states, and equal tries are stored once. So a
//! set that is nearly another costs only the difference, and equal sets have equal handles.

use std::iter;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::graph::State;

/// A set in [`Sets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Set {
    Empty,
    One(State),
    /// The index of its [`Branch`].
    Many(usize),
}

#[derive(PartialEq, Eq, Hash)]
struct Branch {
    /// The least range that holds the states, and starts at a multiple of its length, a power of two.
    block: Range<usize>,
    /// The states in the lower and in the upper half of `block`.
    halves: [Set; 2],
}

#[derive(Default)]
pub(super) struct Sets(IndexSet<Branch, FxBuildHasher>);

impl Sets {
    /// A range that holds the number of every state of `set`.
    pub fn block(&self, set: Set) -> Range<usize> {
        match set {
            Set::Empty => 0..0,
            Set::One(State(number)) => number..number + 1,
            Set::Many(index) => self.0[index].block.clone(),
        }
    }

    /// The lower and the upper part of `Set::Many(index)`.
    pub fn halves(&self, index: usize) -> [Set; 2] {
        self.0[index].halves
    }

    pub fn union(&mut self, first: Set, second: Set) -> Set {
        if first == Set::Empty || first == second {
            return second;
        } else if second == Set::Empty {
            return first;
        }
        let (a, b) = (self.block(first), self.block(second));
        let length = ((a.start ^ b.start) + 1).next_power_of_two().max(a.len()).max(b.len());
        let start = a.start - a.start % length;
        let split = |set, block: Range<usize>| match set {
            Set::Many(index) if block.len() == length => self.halves(index),
            _ if block.start < start + length / 2 => [set, Set::Empty],
            _ => [Set::Empty, set],
        };
        let (a, b) = (split(first, a), split(second, b));
        let halves = [self.union(a[0], b[0]), self.union(a[1], b[1])];
        Set::Many(self.0.insert_full(Branch { block: start..start + length, halves }).0)
    }

    pub fn contains(&self, mut set: Set, state: State) -> bool {
        while let Set::Many(index) = set {
            let Branch { block, halves } = &self.0[index];
            set = halves[usize::from(state.0 >= block.start + block.len() / 2)];
        }
        set == Set::One(state)
    }

    /// The states of `set` from the highest number down, which is their order in the format.
    pub fn states(&self, set: Set) -> impl Iterator<Item = State> {
        let mut pending = vec![set];
        iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Set::Empty => {}
                    Set::One(state) => return Some(state),
                    Set::Many(index) => pending.extend(self.halves(index)),
                }
            }
        })
    }
}
