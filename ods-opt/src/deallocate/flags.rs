//! Truths about buffers that may be known only at run time, as formulas.
//!
//! They are simplified as they are made, and become ops only if something depends on them.

use std::ops::Not;

use ods_runtime::analysis::Edge;
use ods_runtime::prelude::*;

/// A formula, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Flag {
    /// An index into [`Flags`]. A formula comes after those that it is made of.
    pub index: usize,
    pub is_negated: bool,
}

impl Flag {
    pub const TRUE: Self = Self { index: 0, is_negated: false };
    pub const FALSE: Self = Self { index: 0, is_negated: true };

    pub fn is_constant(self) -> bool {
        self.index == 0
    }
}

impl Not for Flag {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

/// A place for new ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Site {
    At(InsertPoint),
    /// In a block that is yet to be put on this edge.
    On(Edge),
}

#[derive(Clone, Copy)]
pub(super) enum Formula {
    True,
    /// An `i1` of the program.
    Condition(Value),
    And(Flag, Flag),
    /// Whether two memrefs have one allocation.
    SameAllocation(Value, Value),
    /// What the edges into a merge pass for one of its columns, as one of its targets gets it.
    Carried {
        merge: usize,
        column: usize,
        target: usize,
    },
}

/// The formulas of one function, each with the place where it can be computed.
pub(super) struct Flags(Vec<(Formula, Option<Site>)>);

impl Default for Flags {
    fn default() -> Self {
        Self(vec![(Formula::True, None)])
    }
}

impl Flags {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn truncate(&mut self, count: usize) {
        self.0.truncate(count);
    }

    pub fn formula(&self, flag: Flag) -> Formula {
        self.0[flag.index].0
    }

    /// `None` for a constant, which can be made anywhere.
    pub fn site(&self, flag: Flag) -> Option<Site> {
        self.0[flag.index].1
    }

    pub fn add(&mut self, formula: Formula, site: Site) -> Flag {
        self.0.push((formula, Some(site)));
        Flag { index: self.0.len() - 1, is_negated: false }
    }

    pub fn and(&mut self, a: Flag, b: Flag, site: Site) -> Flag {
        let (early, late) = (a.min(b), a.max(b));
        if early == Flag::TRUE || early == late {
            return late;
        } else if early == Flag::FALSE || early == !late {
            return Flag::FALSE;
        }
        if let Formula::And(x, y) = self.formula(late) {
            for (one, other) in [(x, y), (y, x)] {
                match (late.is_negated, one == early, one == !early) {
                    (false, true, _) => return late,
                    (false, _, true) => return Flag::FALSE,
                    (true, _, true) => return early,
                    (true, true, _) => return self.add(Formula::And(early, !other), site),
                    _ => {}
                }
            }
        }
        self.add(Formula::And(early, late), site)
    }

    pub fn or(&mut self, a: Flag, b: Flag, site: Site) -> Flag {
        !self.and(!a, !b, site)
    }
}
