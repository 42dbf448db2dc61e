//! Who owns each allocation, and who keeps the owner alive.
//!
//! A buffer value links to the places where its allocation may be owned. The flag of a link tells
//! whether it is, so at most one link of a value holds at run time. Links lead from later values to
//! earlier ones, or to owners, which have none: there is no cycle, and counting references will do.

use std::collections::BTreeMap;

use ods_runtime::SmallVec;
use ods_runtime::analysis::graph::post_order;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::flags::{Flag, Flags, Site};

/// One of the two roles of a buffer value that is no view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Node {
    /// The value as what ops use. It is held while the value is live, or a later one borrows it.
    Name(Value),
    /// The value as what frees an allocation. It is held by the names that may be that allocation.
    Owner(Value),
}

pub(super) type Links = SmallVec<[(Node, Flag); 2]>;

/// For some values, by position, when each has the allocation of a node.
pub(super) type Claims = BTreeMap<usize, Flag>;

#[derive(Default)]
struct Entry {
    holds: usize,
    links: Links,
}

#[derive(Default)]
pub(super) struct Ownership {
    entries: FxHashMap<Node, Entry>,
    owns: FxHashMap<Value, Flag>,
}

impl Ownership {
    /// Says what `value` is, in place of what an earlier pass over a loop said. It is not held yet.
    pub fn define(&mut self, value: Value, owns: Flag, mut links: Links) {
        links.retain(|&mut (node, flag)| flag != Flag::FALSE && self.matters(node));
        if owns != Flag::FALSE {
            links.push((Node::Owner(value), owns));
        }
        self.owns.insert(value, owns);
        self.entries.insert(Node::Name(value), Entry { holds: 0, links });
    }

    /// An argument is the caller's, but has an owner here, so that one can tell what is done to it.
    pub fn define_argument(&mut self, argument: Value) {
        self.define(argument, Flag::FALSE, smallvec![(Node::Owner(argument), Flag::TRUE)]);
        self.acquire(Node::Name(argument));
    }

    /// When `value` is responsible for its allocation.
    pub fn owns(&self, value: Value) -> Flag {
        self.owns.get(&value).copied().unwrap_or(Flag::FALSE)
    }

    /// Whether `node` may lead to an owner, unlike the name of a global or of a stack buffer.
    pub fn matters(&self, node: Node) -> bool {
        matches!(node, Node::Owner(_)) || !self.links(node).is_empty()
    }

    pub fn is_held(&self, node: Node) -> bool {
        self.entries.get(&node).is_some_and(|entry| entry.holds > 0)
    }

    pub fn acquire(&mut self, node: Node) {
        let mut pending: SmallVec<[Node; 4]> = smallvec![node];
        while let Some(node) = pending.pop() {
            let entry = self.entries.entry(node).or_default();
            entry.holds += 1;
            if entry.holds == 1 {
                pending.extend(entry.links.iter().map(|&(next, _)| next));
            }
        }
    }

    /// Lets go of the names of `values`. Gives the nodes that die of it, each before those that it links to.
    pub fn release(&mut self, values: &[Value]) -> SmallVec<[Node; 4]> {
        let mut pending: SmallVec<[Node; 4]> =
            values.iter().rev().map(|&it| Node::Name(it)).collect();
        let mut dead = SmallVec::new();
        while let Some(node) = pending.pop() {
            // A graph region may use a value before it is defined.
            let Some(entry) = self.entries.get_mut(&node).filter(|entry| entry.holds > 0) else {
                continue;
            };
            entry.holds -= 1;
            if entry.holds == 0 {
                dead.push(node);
                pending.extend(entry.links.iter().rev().map(|&(next, _)| next));
            }
        }
        dead
    }

    /// All nodes that `value` leads to, each before those that it links to.
    pub fn reachable(&self, value: Value) -> Vec<Node> {
        let next = |node| self.links(node).iter().map(|&(next, _)| next);
        let mut nodes = post_order(&[Node::Name(value)], next);
        nodes.reverse();
        nodes
    }

    /// Follows each of `values` along the links of the nodes `through`, which must be in that order.
    /// Gives the nodes at which they end up.
    pub fn trace(
        &self,
        values: &[(usize, Value)],
        through: &[Node],
        flags: &mut Flags,
        site: Site,
    ) -> BTreeMap<Node, Claims> {
        let mut ends: BTreeMap<Node, Claims> = BTreeMap::new();
        for &(position, value) in values {
            if self.matters(Node::Name(value)) {
                ends.entry(Node::Name(value)).or_default().insert(position, Flag::TRUE);
            }
        }
        for name in through.iter().filter(|node| matches!(node, Node::Name(_))) {
            for (position, arrives) in ends.remove(name).unwrap_or_default() {
                for &(next, holds) in self.links(*name) {
                    let goes_on = flags.and(arrives, holds, site);
                    let claim =
                        ends.entry(next).or_default().entry(position).or_insert(Flag::FALSE);
                    *claim = flags.or(*claim, goes_on, site);
                }
            }
        }
        ends
    }

    fn links(&self, node: Node) -> &[(Node, Flag)] {
        self.entries.get(&node).map_or(&[], |entry| &entry.links)
    }
}
