//! Replaces each op with an equivalent one that dominates it, and erases ops that are unused.
//!
//! An op that reads memory is replaced only within its block, and only if nothing writes in between.

mod equivalence;

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use self::equivalence::{are_equivalent, fingerprint};
use super::Cse;
use crate::pass::{PassInfo, Plan};
use crate::prelude::*;
use crate::{Dominance, EffectKind, Effects, Mapping, SmallVec};

/// `--cse`.
pub const PASS: PassInfo = Cse::INFO;

/// How many findings are fetched at a time. Another core made them, so their ops are not in the cache.
const PREFETCHED: usize = 32;

/// Eliminates the common subexpressions inside `root`.
pub fn run(root: Op, ir: &mut Ir) -> Result {
    Cse::default().run(root, ir)
}

impl Run for Cse {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        self.plan(&[root], ir).into_iter().for_each(|plan| plan(ir));
        Ok(())
    }

    fn plan(&self, roots: &[Op], ir: &Ir) -> Option<Plan> {
        let mut eliminator = Eliminator {
            pass: self,
            ir,
            dominance: Dominance::new(),
            replaced: Mapping::new(),
            findings: Vec::new(),
        };
        let mut available = Available::default();
        for &root in roots {
            eliminator.regions(root, &mut available);
            eliminator.replaced.clear();
        }
        let findings = eliminator.findings;
        Some(Box::new(move |ir| {
            for batch in findings.chunks(PREFETCHED) {
                ir.prefetch(batch.iter().map(Finding::op));
                batch.iter().for_each(|finding| finding.carry_out(ir));
            }
        }))
    }
}

/// What is to happen to one op. Those inside it come first.
enum Finding {
    Dead(Op),
    /// In a graph region some users may have been fingerprinted already. They stay as they are.
    Duplicate {
        op: Op,
        earlier: Op,
        spared: Box<[Op]>,
    },
}

impl Finding {
    fn op(&self) -> Op {
        let (Self::Dead(op) | Self::Duplicate { op, .. }) = *self;
        op
    }

    fn carry_out(&self, ir: &mut Ir) {
        let Self::Duplicate { op, earlier, ref spared } = *self else {
            return ir.erase(self.op());
        };
        for index in 0..op.results(ir).len() {
            let (from, to) = (op.result(ir, index), earlier.result(ir, index));
            match &spared[..] {
                [] => ir.replace_all_uses(from, to),
                _ => ir.replace_uses_if(from, to, |at, _| spared.binary_search(&at.op).is_err()),
            }
        }
        if earlier.location(ir) == Location::UNKNOWN {
            ir.set_location(earlier, op.location(ir));
        }
        if spared.is_empty() {
            ir.erase(op);
        }
    }
}

/// The ops that dominate the current one, by fingerprint.
#[derive(Default)]
struct Available {
    by_fingerprint: FxHashMap<u64, SmallVec<[Candidate; 1]>>,
    /// The fingerprints in the order of their ops, to forget them by.
    added: Vec<u64>,
    /// Those of the ops that stand in graph regions.
    in_graphs: FxHashSet<Op>,
}

#[derive(Clone, Copy)]
struct Candidate {
    op: Op,
    /// How many ops before it in its block may write to memory.
    writes_before: usize,
}

impl Available {
    fn find(&self, fingerprint: u64, op: Op, replaced: &Mapping, ir: &Ir) -> Option<Candidate> {
        let candidates = self.by_fingerprint.get(&fingerprint)?;
        candidates.iter().copied().rfind(|candidate| are_equivalent(candidate.op, op, replaced, ir))
    }

    fn add(&mut self, fingerprint: u64, candidate: Candidate, ir: &Ir) {
        if is_in_graph(candidate.op, ir) {
            self.in_graphs.insert(candidate.op);
        }
        self.by_fingerprint.entry(fingerprint).or_default().push(candidate);
        self.added.push(fingerprint);
    }

    /// Forgets all but the first `count` ops.
    fn truncate(&mut self, count: usize) {
        for fingerprint in self.added.drain(count..) {
            let Entry::Occupied(mut entry) = self.by_fingerprint.entry(fingerprint) else {
                continue;
            };
            if let Some(candidate) = entry.get_mut().pop() {
                self.in_graphs.remove(&candidate.op);
            }
            if entry.get().is_empty() {
                entry.remove();
            }
        }
    }
}

struct Eliminator<'a> {
    pass: &'a Cse,
    ir: &'a Ir,
    dominance: Dominance,
    /// What will stand for the results of the duplicates so far.
    replaced: Mapping,
    findings: Vec<Finding>,
}

impl Eliminator<'_> {
    fn regions(&mut self, op: Op, available: &mut Available) {
        for index in 0..op.regions(self.ir).len() {
            // For each depth in the tree of dominators, how many ops are available there.
            let mut counts = SmallVec::<[usize; 8]>::from_elem(available.added.len(), 1);
            for (block, depth) in self.dominance.preorder(self.ir, op.region(self.ir, index)) {
                counts.truncate(depth + 1);
                available.truncate(counts[depth]);
                self.block(block, available);
                counts.push(available.added.len());
            }
            available.truncate(counts[0]);
        }
    }

    fn block(&mut self, block: Block, available: &mut Available) {
        let mut writes_before = 0;
        let mut next = block.first_op(self.ir);
        while let Some(op) = next {
            match op.regions(self.ir) {
                [] => {}
                _ if op.might_have_trait(self.ir, Traits::ISOLATED_FROM_ABOVE) => {
                    self.regions(op, &mut Available::default())
                }
                _ => self.regions(op, available),
            }
            if op.is_trivially_dead(self.ir) {
                self.pass.num_dead.increment();
                self.findings.push(Finding::Dead(op));
            } else if op.all_effects(self.ir, |_, effect| effect.kind != EffectKind::Write) {
                self.merge(Candidate { op, writes_before }, available);
            } else {
                writes_before += 1;
            }
            next = op.next_op(self.ir);
        }
    }

    fn merge(&mut self, candidate: Candidate, available: &mut Available) {
        let (op, ir) = (candidate.op, self.ir);
        let is_effect_free = op.is_memory_effect_free(ir);
        let is_simple = !op.has_trait(ir, Traits::TERMINATOR)
            && op.regions(ir).iter().all(|region| region.blocks(ir).len() <= 1);
        if !is_simple || !(is_effect_free || only_reads(op, ir)) {
            return;
        }
        let sees_same_memory = |earlier: &Candidate| {
            earlier.op.parent_block(ir) == op.parent_block(ir)
                && earlier.writes_before == candidate.writes_before
        };
        let key = fingerprint(op, &self.replaced, ir);
        match available
            .find(key, op, &self.replaced, ir)
            .filter(|earlier| is_effect_free || sees_same_memory(earlier))
        {
            Some(earlier) => self.replace(op, earlier.op, available),
            None => available.add(key, candidate, ir),
        }
    }

    fn replace(&mut self, op: Op, earlier: Op, available: &Available) {
        let (ir, mut spared) = (self.ir, Vec::new());
        for (&from, &to) in op.results(ir).iter().zip(earlier.results(ir)) {
            self.replaced.map(from, to);
            if !available.in_graphs.is_empty() {
                spared.extend(from.users(ir).filter(|user| available.in_graphs.contains(user)));
            }
        }
        spared.sort_unstable();
        self.pass.num_merged.add(usize::from(spared.is_empty()));
        self.findings.push(Finding::Duplicate { op, earlier, spared: spared.into() });
    }
}

fn is_in_graph(op: Op, ir: &Ir) -> bool {
    op.parent_region(ir).is_some_and(|region| region.is_graph(ir))
}

fn only_reads(op: Op, ir: &Ir) -> bool {
    !matches!(op.info(ir).effects, Effects::Unknown)
        && op.all_effects(ir, |_, effect| effect.kind == EffectKind::Read)
}
