//! Finds the order in which the unknown types of an op follow from the known ones.
//!
//! Result-type inference and assembly formats both solve the same relations. A relation looks at
//! its members only when it first knows a single value and when it first knows a list.

use std::collections::BTreeSet;
use std::slice;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Arity, Op, TypeRelation, TypeSource, TypeStep, Typed};

impl Op {
    /// The types that follow from those that are known, each step after the ones that it needs.
    ///
    /// A group that no step targets does not follow. The number of values of an operand group is
    /// taken as known, and that of a result group is not.
    pub fn solve_types(&self, is_known: impl Fn(Typed) -> bool) -> Vec<TypeStep> {
        let parts = || self.typed_parts().map(|(typed, _)| typed);
        let is_open = |&typed: &Typed| self.group(typed).is_some() && !is_known(typed);
        let mut solver = Solver::new(self, parts().filter(is_open).collect());
        for typed in parts() {
            if is_known(typed) {
                solver.learn(typed);
            } else if solver.is_buildable(typed) {
                solver.ready.insert((Risk::None, typed));
            }
        }
        let mut steps = Vec::new();
        while let Some((risk, target)) = solver.ready.pop_first() {
            if solver.open.remove(&target) {
                steps.extend(solver.source(target, risk).map(|source| TypeStep { target, source }));
                solver.learn(target);
            }
        }
        steps
    }
}

impl TypeRelation {
    /// The parts from which a type can follow, and those for which it can.
    fn ends(&self) -> (&[Typed], &[Typed]) {
        match self {
            Self::Uniform(members) | Self::Equal(members) => (members, members),
            Self::Transform { from, to, .. } => (slice::from_ref(from), slice::from_ref(to)),
        }
    }
}

/// What a step may take its type from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Risk {
    None,
    /// A source that may be empty. It can fail, and so is a last resort.
    EmptySource,
}

/// The first known sources of a relation, as positions among its sources.
#[derive(Clone, Copy, Default)]
struct Known {
    single: Option<usize>,
    list: Option<usize>,
}

/// The relations that a part is in, as indices into [`Op::relations`].
#[derive(Default)]
struct Links {
    /// Those of which it is a source, each with its position there.
    from: Vec<(usize, usize)>,
    /// Those of which it is a target.
    to: Vec<usize>,
}

struct Solver<'o> {
    op: &'o Op,
    links: FxHashMap<Typed, Links>,
    /// What each relation knows.
    known: Vec<Known>,
    /// The groups whose types are not known yet.
    open: FxHashSet<Typed>,
    /// The groups whose types follow from what is known, in the order in which they are taken.
    ready: BTreeSet<(Risk, Typed)>,
}

impl<'o> Solver<'o> {
    fn new(op: &'o Op, open: FxHashSet<Typed>) -> Self {
        let mut links = FxHashMap::<Typed, Links>::default();
        for (index, relation) in op.relations.iter().enumerate() {
            let (sources, targets) = relation.ends();
            for (position, &source) in sources.iter().enumerate() {
                links.entry(source).or_default().from.push((index, position));
            }
            targets.iter().for_each(|&target| links.entry(target).or_default().to.push(index));
        }
        let known = vec![Known::default(); op.relations.len()];
        Self { op, links, known, open, ready: BTreeSet::new() }
    }

    fn is_single(&self, typed: Typed) -> bool {
        self.op.arity(typed) == Arity::Single
    }

    /// Whether the number of values of `target` is known without its types.
    fn is_counted(&self, target: Typed) -> bool {
        matches!(target, Typed::Operand(_)) || self.is_single(target)
    }

    fn is_buildable(&self, target: Typed) -> bool {
        self.is_counted(target) && self.op.buildable(target).is_some()
    }

    /// Notes that the types of `typed` are known, and what follows now.
    fn learn(&mut self, typed: Typed) {
        let is_single = self.is_single(typed);
        for &(index, position) in self.links.get(&typed).map_or(&[][..], |links| &links.from) {
            let known = &mut self.known[index];
            let first = if is_single { &mut known.single } else { &mut known.list };
            let earlier = first.replace(first.map_or(position, |first| first.min(position)));
            if earlier.is_some() {
                continue;
            }
            for &target in self.op.relations[index].ends().1 {
                let mut risks = [Risk::None, Risk::EmptySource].into_iter();
                let risk = risks.find(|&risk| self.source_in(index, target, risk).is_some());
                self.ready.extend(risk.map(|risk| (risk, target)));
            }
        }
    }

    fn source(&self, target: Typed, risk: Risk) -> Option<TypeSource> {
        if self.is_buildable(target) {
            return Some(TypeSource::Buildable);
        }
        self.links.get(&target)?.to.iter().find_map(|&index| self.source_in(index, target, risk))
    }

    /// What the relation at `index` gives its member `target`.
    fn source_in(&self, index: usize, target: Typed, risk: Risk) -> Option<TypeSource> {
        let (relation, Known { single, list }) = (&self.op.relations[index], self.known[index]);
        let member = |position: Option<usize>| Some(relation.ends().0[position?]);
        let first_of = |position| {
            member(position).filter(|_| self.is_counted(target)).map(TypeSource::FirstOf)
        };
        let any = single.into_iter().chain(list).min();
        let allowed = if risk == Risk::EmptySource { any } else { single };
        match relation {
            TypeRelation::Uniform(_) => first_of(allowed),
            TypeRelation::Equal(_) => first_of(single)
                .or(member(list).filter(|_| !self.is_single(target)).map(TypeSource::SameAs))
                .or(first_of(allowed)),
            TypeRelation::Transform { .. } => any.and(Some(TypeSource::Transform(index))),
        }
    }
}
