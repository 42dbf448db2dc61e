//! Hands allocations over where control flow merges.
//!
//! Each edge into a merge tells some flags: where the allocation of each value that it passes is
//! owned from then on. A flag that all edges agree on needs nothing at run time.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ods_runtime::analysis::Edge;
use ods_runtime::prelude::*;

use super::Planner;
use crate::deallocate::flags::{Flag, Formula, Site};
use crate::deallocate::ownership::{Claims, Links, Node};

/// What a flag on an edge tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::deallocate) enum Key {
    /// That the input at this position has the allocation of that holder.
    Link(usize, Holder),
    /// That the allocation of this owner has been freed by hand.
    Freed(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::deallocate) enum Holder {
    /// The input at this position, as an owner.
    Input(usize),
    /// A node that outlives the edge.
    Outer(Node),
}

/// Tells a merge from the others, in every pass over a loop.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum MergeName {
    Block(Block),
    Op(Op, usize),
}

/// An edge into a merge.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::deallocate) enum Source {
    Branch(Edge),
    /// An op or a terminator of its regions, which forwards these operands.
    Operands(Op, Range<usize>),
    /// The way through a region that has no block, such as a missing `else`.
    Empty(Region),
}

impl Source {
    pub fn values<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        match self {
            Self::Branch(edge) => edge.values(ir).unwrap_or_default(),
            Self::Operands(op, range) => &op.operands(ir)[range.clone()],
            Self::Empty(_) => &[],
        }
    }
}

/// What receives the values of a merge.
#[derive(Clone, Copy)]
pub(in crate::deallocate) enum Target {
    Arguments(Block),
    Results(Op),
}

/// Edges that all lead to the same targets, and so must pass the same flags.
pub(in crate::deallocate) struct Merge {
    name: MergeName,
    /// All of them, those in unreachable code too.
    pub sources: Vec<Source>,
    pub targets: Vec<Target>,
    /// Sorted. They are fixed once a target is entered.
    pub columns: Option<Vec<Column>>,
    /// Indices into those of the plan.
    pub arrivals: Vec<usize>,
    /// How many flags the targets can see; `None` for any that all edges see.
    visible_flags: Option<usize>,
    /// Whether an edge has disproved the columns.
    is_stale: bool,
}

impl Merge {
    pub fn key(&self, column: usize) -> Key {
        self.columns.as_deref().unwrap_or_default()[column].key
    }
}

#[derive(Clone, Copy)]
pub(in crate::deallocate) struct Column {
    pub key: Key,
    /// The flag that all edges agree on, if they do.
    pub flag: Option<Flag>,
}

/// The flags on one reachable edge. Those that are missing are false.
pub(in crate::deallocate) struct Arrival {
    pub merge: usize,
    pub source: Source,
    pub flags: BTreeMap<Key, Flag>,
}

impl Arrival {
    pub fn flag(&self, key: Key) -> Flag {
        self.flags.get(&key).copied().unwrap_or(Flag::FALSE)
    }
}

impl Planner<'_> {
    pub(super) fn add_merge(
        &mut self,
        name: MergeName,
        sources: Vec<Source>,
        visible_flags: Option<usize>,
    ) -> usize {
        let (targets, arrivals) = (Vec::new(), Vec::new());
        let (columns, is_stale) = (None, false);
        let merges = &mut self.plan.merges;
        merges.push(Merge { name, sources, targets, columns, arrivals, visible_flags, is_stale });
        merges.len() - 1
    }

    /// Lets flags that exist by now pass into the targets of `merge` as they are.
    pub(super) fn show_flags_to(&mut self, merge: usize) {
        self.plan.merges[merge].visible_flags = Some(self.plan.flags.count());
    }

    /// Tells whether any of `merges` is stale, and in that case opens all for another pass.
    pub(super) fn reopen_if_stale(&mut self, merges: &[usize]) -> bool {
        let is_stale = merges.iter().any(|&merge| self.plan.merges[merge].is_stale);
        for &merge in merges.iter().filter(|_| is_stale) {
            let merge = &mut self.plan.merges[merge];
            (merge.columns, merge.is_stale) = (None, false);
            merge.targets.clear();
        }
        is_stale
    }

    /// Goes along an edge, at which the names of `released` end. An owner that dies of that hands its
    /// allocation to a passed value that has it, and else frees it.
    pub(super) fn cross(&mut self, merge: usize, source: Source, released: &[Value], site: Site) {
        let values = source.values(self.ir).iter().enumerate();
        let passed: Vec<_> =
            values.filter_map(|(at, &value)| Some((at, self.base(value)?))).collect();
        let dead = self.ownership.release(released);
        let mut ends = self.ownership.trace(&passed, &dead, &mut self.plan.flags, site);
        let mut flags = BTreeMap::new();
        for &node in &dead {
            if let Node::Owner(owner) = node {
                self.hand_over(owner, ends.remove(&node).unwrap_or_default(), &mut flags, site);
            }
        }
        for (node, claims) in ends {
            let link = |(position, flag)| (Key::Link(position, Holder::Outer(node)), flag);
            flags.extend(claims.into_iter().map(link));
        }
        flags.extend(self.freed.iter().map(|(&owner, &flag)| (Key::Freed(owner), flag)));
        flags.retain(|_, flag| *flag != Flag::FALSE);
        self.arrive(Arrival { merge, source, flags });
    }

    /// The first claim that holds gets the allocation, and later ones borrow from that.
    fn hand_over(
        &mut self,
        owner: Value,
        claims: Claims,
        told: &mut BTreeMap<Key, Flag>,
        site: Site,
    ) {
        let (owns, flags) = (self.ownership.owns(owner), &mut self.plan.flags);
        let is_freed = self.freed.get(&owner).copied().unwrap_or(Flag::FALSE);
        let mut claims = Vec::from_iter(claims);
        // One that is sure to hold spares the others their chance.
        claims.sort_by_key(|&(_, flag)| flag != owns);
        let (mut takers, mut is_taken) = (Vec::new(), Flag::FALSE);
        for (position, claim) in claims {
            let is_first =
                if is_taken == owns { Flag::FALSE } else { flags.and(claim, !is_taken, site) };
            let mut links: Vec<_> = (takers.iter())
                .map(|&(taker, takes)| {
                    (taker, if takes == owns { claim } else { flags.and(claim, takes, site) })
                })
                .collect();
            if is_first != Flag::FALSE {
                links.push((position, is_first));
                takers.push((position, is_first));
                is_taken = flags.or(is_taken, claim, site);
            }
            for (holder, holds) in links {
                let holds = flags.and(holds, !is_freed, site);
                let key = Key::Link(position, Holder::Input(holder));
                let flag = told.entry(key).or_insert(Flag::FALSE);
                *flag = flags.or(*flag, holds, site);
            }
        }
        self.free(owner, !is_taken, site);
    }

    fn arrive(&mut self, arrival: Arrival) {
        let merge = &mut self.plan.merges[arrival.merge];
        if let Some(columns) = &merge.columns {
            let differs = |it: &&Column| it.flag.is_some_and(|flag| flag != arrival.flag(it.key));
            let is_new = |key: &Key| columns.binary_search_by_key(key, |it| it.key).is_err();
            let differing = columns.iter().filter(differs).map(|column| column.key);
            for key in differing.chain(arrival.flags.keys().copied().filter(is_new)) {
                merge.is_stale |= self.varying.entry(merge.name).or_default().insert(key);
            }
        }
        merge.arrivals.push(self.plan.arrivals.len());
        self.plan.arrivals.push(arrival);
    }

    /// The columns of `merge`, which the edges so far decide.
    pub(super) fn columns(&mut self, merge: usize) -> &[Column] {
        let Merge { name, columns, arrivals, visible_flags, .. } = &mut self.plan.merges[merge];
        columns.get_or_insert_with(|| {
            let arrivals = arrivals.iter().map(|&index| &self.plan.arrivals[index]);
            // An earlier pass may have known a node that this one lets die.
            let is_possible = |key: &Key| match *key {
                Key::Link(_, Holder::Outer(node)) => self.ownership.is_held(node),
                Key::Link(_, Holder::Input(_)) => true,
                Key::Freed(owner) => self.ownership.is_held(Node::Owner(owner)),
            };
            let varying = self.varying.get(name).into_iter().flatten().copied().filter(is_possible);
            let varying: BTreeSet<Key> = varying.collect();
            let told = arrivals.clone().flat_map(|arrival| arrival.flags.keys());
            let keys: BTreeSet<Key> = told.chain(&varying).copied().collect();
            let column = |key| {
                let mut flags = arrivals.clone().map(|arrival| arrival.flag(key));
                let flag = flags.next().filter(|&first| {
                    first != Flag::FALSE
                        && !varying.contains(&key)
                        && visible_flags.is_none_or(|count| first.index < count)
                        && flags.all(|flag| flag == first)
                });
                Column { key, flag }
            };
            keys.into_iter().map(column).collect()
        })
    }

    /// Goes on at one target of `merge`, and holds the buffers among its `inputs`.
    pub(super) fn enter(&mut self, merge: usize, target: Target, inputs: &[Value], site: Site) {
        let columns = self.columns(merge).to_vec();
        let targets = &mut self.plan.merges[merge].targets;
        targets.push(target);
        let target = targets.len() - 1;
        let told = columns.into_iter().enumerate().map(|(column, Column { key, flag })| {
            let carried = Formula::Carried { merge, column, target };
            (key, flag.unwrap_or_else(|| self.plan.flags.add(carried, site)))
        });
        let told: Vec<_> = told.collect();
        let freed = told.iter().filter_map(|&(key, flag)| match key {
            Key::Freed(owner) => Some((owner, flag)),
            Key::Link(..) => None,
        });
        self.freed = freed.collect();
        self.define_inputs(inputs, &told);
    }

    /// Defines and holds the buffers among `inputs`, with the links that are `told`.
    pub(super) fn define_inputs(&mut self, inputs: &[Value], told: &[(Key, Flag)]) {
        let mut definitions = vec![(Flag::FALSE, Links::new()); inputs.len()];
        for &(key, flag) in told {
            let Key::Link(position, holder) = key else { continue };
            let Some((owns, links)) = definitions.get_mut(position) else { continue };
            match holder {
                Holder::Input(own) if own == position => *owns = flag,
                Holder::Input(other) => links.push((Node::Owner(inputs[other]), flag)),
                Holder::Outer(node) => links.push((node, flag)),
            }
        }
        for (&input, (owns, links)) in inputs.iter().zip(definitions) {
            if self.base(input) == Some(input) {
                self.ownership.define(input, owns, links);
                self.ownership.acquire(Node::Name(input));
            }
        }
    }
}
