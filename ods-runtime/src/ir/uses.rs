//! Operands, and the list of uses that threads through those of one value.
//!
//! All operands lie in one pool. An operand's position in the pool names its node in the doubly
//! linked use list, so adding and removing a use takes constant time.

use std::hint::black_box;
use std::ops::Range;

use smallvec::SmallVec;

use super::arena::{Handle, List, to_u32};
use super::journal::Entry;
use crate::{Ir, Op, Type, Value};

/// One operand of one op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Use {
    /// The op that has the operand.
    pub op: Op,
    /// The operand's position among all of the op's.
    pub index: usize,
}

impl Use {
    /// The value that is used.
    #[inline]
    pub fn value(self, ir: &Ir) -> Value {
        self.op.operand(ir, self.index)
    }

    /// The type of the value that is used.
    #[inline]
    pub fn ty(self, ir: &Ir) -> Type {
        self.value(ir).ty(ir)
    }
}

/// The end of a use list.
pub(super) const NO_USE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    user: Op,
    previous: u32,
    next: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct OperandList {
    list: List,
    capacity: u32,
}

#[derive(Default)]
pub(super) struct Operands {
    values: Vec<Value>,
    links: Vec<Link>,
}

impl Operands {
    #[inline]
    pub(super) fn values(&self, operands: OperandList) -> &[Value] {
        &self.values[operands.list.range()]
    }

    pub(super) fn clear(&mut self) {
        self.values.clear();
        self.links.clear();
    }

    pub(super) fn reserve(&mut self, additional: usize) {
        self.values.reserve(additional);
        self.links.reserve(additional);
    }

    /// Room for `capacity` operands of `user`, not linked yet. Returns where it starts.
    #[inline]
    fn allot(&mut self, user: Op, capacity: usize, filler: Value) -> usize {
        let start = self.values.len();
        self.values.resize(start + capacity, filler);
        self.links.resize(start + capacity, Link { user, previous: NO_USE, next: NO_USE });
        start
    }
}

impl Op {
    /// A [`Use`] for each operand.
    pub fn operand_uses(
        self,
        ir: &Ir,
    ) -> impl ExactSizeIterator<Item = Use> + DoubleEndedIterator + use<> {
        (0..self.operands(ir).len()).map(move |index| Use { op: self, index })
    }
}

impl Value {
    /// The uses of the value, the latest first.
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = Use> + Clone {
        let mut position = ir.values[self].first_use as usize;
        std::iter::from_fn(move || {
            let link = ir.operands.links.get(position)?;
            let index = position - ir.ops[link.user].operands.list.range().start;
            position = link.next as usize;
            Some(Use { op: link.user, index })
        })
    }

    /// The op of each use; one that uses the value twice comes twice.
    pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.uses(ir).map(|operand| operand.op)
    }

    /// Whether the value is used.
    #[inline]
    pub fn has_uses(self, ir: &Ir) -> bool {
        ir.values[self].first_use != NO_USE
    }

    /// The use of a value that has exactly one.
    pub fn single_use(self, ir: &Ir) -> Option<Use> {
        let mut uses = self.uses(ir);
        uses.next().filter(|_| uses.next().is_none())
    }
}

impl Ir {
    /// Makes `value` the operand at `index`, which must exist.
    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        let position = self.ops[op].operands.list.range().nth(index).expect("the operand exists");
        self.set_operand_at(position, Use { op, index }, value);
    }

    #[inline]
    fn set_operand_at(&mut self, position: usize, Use { op, index }: Use, value: Value) {
        self.journal.note(Entry::Operand(op, to_u32(index), self.operands.values[position]));
        self.unlink(position);
        self.link(position, value);
    }

    /// Replaces all operands. Segment sizes stay as they are.
    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        self.splice_operands(op, 0..op.operands(self).len(), values);
    }

    /// Replaces the operands in `range` with any number of others. Segment sizes stay as they are.
    pub fn splice_operands(&mut self, op: Op, range: Range<usize>, values: &[Value]) {
        self.note_splice(op, range.clone(), values.len());
        let OperandList { list, mut capacity } = self.ops[op].operands;
        let old = list.range();
        let len = old.len() - range.len() + values.len();
        let moves = len > capacity as usize;
        // Only the operands that change their position in the pool are linked anew.
        let first = if moves { 0 } else { range.start };
        let last = if len == old.len() { range.end } else { old.len() };
        let current = op.operands(self);
        let before = SmallVec::<[Value; 8]>::from_slice(&current[first..range.start]);
        let after = SmallVec::<[Value; 8]>::from_slice(&current[range.end..last]);
        for position in old.start + first..old.start + last {
            self.unlink(position);
        }
        let mut start = old.start;
        if moves {
            capacity = to_u32(len.max(2 * old.len()));
            start = self.operands.allot(op, capacity as usize, values[0]);
        }
        for (position, &value) in (start + first..).zip(before.iter().chain(values).chain(&after)) {
            self.link(position, value);
        }
        self.ops[op].operands = OperandList { list: List::new(start, len), capacity };
    }

    #[inline]
    fn note_splice(&mut self, op: Op, range: Range<usize>, added: usize) {
        if self.journal.is_on {
            let old = &self.operands.values(self.ops[op].operands)[range.clone()];
            let removed = self.journal.operands.add(old.iter().copied());
            self.journal.note(Entry::Operands {
                op,
                added: List::new(range.start, added),
                removed,
            });
        }
    }

    /// Makes all users of `from` use `to`. A conversion does so when it ends, and bridges
    /// different types with casts.
    pub fn replace_all_uses(&mut self, from: Value, to: Value) {
        match &mut self.journal.deferred {
            Some(deferred) => deferred.replace(from, to),
            None => self.move_uses(from, to),
        }
    }

    /// Makes those uses of `from` that `wanted` picks use `to`.
    pub fn replace_uses_if(
        &mut self,
        from: Value,
        to: Value,
        mut wanted: impl FnMut(Use, &Ir) -> bool,
    ) {
        let picked: SmallVec<[Use; 8]> =
            from.uses(self).filter(|&operand| wanted(operand, self)).collect();
        for operand in picked {
            self.set_operand(operand.op, operand.index, to);
        }
    }

    #[inline]
    fn move_uses(&mut self, from: Value, to: Value) {
        let mut position = self.values[from].first_use as usize;
        while let Some(&Link { user, next, .. }) = self.operands.links.get(position) {
            let index = position - self.ops[user].operands.list.range().start;
            self.set_operand_at(position, Use { op: user, index }, to);
            position = next as usize;
        }
    }

    /// Reads what erasing each of `ops` will change. The waits for memory overlap here, while they
    /// would follow each other there.
    pub(crate) fn prefetch(&self, ops: impl Iterator<Item = Op> + Clone) {
        ops.clone().for_each(|op| _ = black_box(self.ops[op].results.range()));
        for op in ops {
            black_box(self.operands.links.get(self.ops[op].operands.list.range().start).copied());
            black_box(op.operands(self).first().map(|&operand| operand.has_uses(self)));
            black_box(op.results(self).first().map(|&result| result.has_uses(self)));
            black_box(
                [op.previous_op(self), op.next_op(self)].map(|op| op.map(|op| op.is_live(self))),
            );
        }
    }

    /// Gives a new op its operands.
    #[inline]
    pub(super) fn add_operands(&mut self, op: Op, values: &[Value]) {
        let Some(&first) = values.first() else { return };
        let start = self.operands.allot(op, values.len(), first);
        for (position, &value) in (start..).zip(values) {
            self.link(position, value);
        }
        let list = List::new(start, values.len());
        self.ops[op].operands = OperandList { list, capacity: to_u32(values.len()) };
    }

    /// Gives `copy` room for the operands that `op` has in `source`, and tells how far that lies
    /// from theirs in the pool.
    #[inline]
    pub(super) fn allot_like(&mut self, copy: Op, source: &Ir, op: Op) -> u32 {
        let original = source.ops[op].operands.list.range();
        let start = self.operands.allot(copy, original.len(), Value::OUTSIDE);
        let list = List::new(start, original.len());
        self.ops[copy].operands = OperandList { list, capacity: to_u32(original.len()) };
        (start as u32).wrapping_sub(original.start as u32)
    }

    /// Gives `copy` the uses that `value` has in `source`, in their order. `shifts` has what
    /// [`Ir::allot_like`] told, by the op of the source. Fails if a user has no copy.
    #[inline]
    pub(super) fn copy_uses(
        &mut self,
        copy: Value,
        source: &Ir,
        value: Value,
        shifts: &[u32],
        originals: &[Op],
    ) -> Option<()> {
        let (mut next, mut previous) = (source.values[value].first_use, NO_USE);
        while let Some(original) = source.operands.links.get(next as usize) {
            let position = next.wrapping_add(shifts[original.user.index()]);
            let link = self.operands.links.get_mut(position as usize)?;
            (originals[link.user.index()] == original.user).then_some(())?;
            link.previous = previous;
            self.operands.values[position as usize] = copy;
            match self.operands.links.get_mut(previous as usize) {
                Some(preceding) => preceding.next = position,
                None => self.values[copy].first_use = position,
            }
            (next, previous) = (original.next, position);
        }
        Some(())
    }

    /// Leaves an op that is being erased without operands.
    #[inline]
    pub(super) fn drop_operands(&mut self, op: Op) {
        let range = self.ops[op].operands.list.range();
        if !range.is_empty() {
            self.note_splice(op, 0..range.len(), 0);
            self.ops[op].operands.list = List::new(range.start, 0);
            range.for_each(|position| self.unlink(position));
        }
    }

    /// Empties the use list of a value that is being erased, and gives what it held.
    pub(super) fn unlink_uses(&mut self, value: Value) -> Vec<Use> {
        let uses: Vec<Use> = value.uses(self).collect();
        for &operand in &uses {
            let position = self.position_of(operand);
            let link = &mut self.operands.links[position];
            (link.previous, link.next) = (NO_USE, NO_USE);
        }
        self.values[value].first_use = NO_USE;
        uses
    }

    /// Puts back a use that [`Ir::unlink_uses`] gave.
    pub(super) fn relink(&mut self, operand: Use) {
        self.link(self.position_of(operand), operand.value(self));
    }

    fn position_of(&self, operand: Use) -> usize {
        self.ops[operand.op].operands.list.range().start + operand.index
    }

    #[inline]
    fn link(&mut self, position: usize, value: Value) {
        // An operand whose value was erased can still be moved around; the verifier reports it.
        let next = match self.values.get_mut(value) {
            Some(data) => std::mem::replace(&mut data.first_use, to_u32(position)),
            None => NO_USE,
        };
        self.operands.values[position] = value;
        let link = &mut self.operands.links[position];
        (link.previous, link.next) = (NO_USE, next);
        if let Some(following) = self.operands.links.get_mut(next as usize) {
            following.previous = to_u32(position);
        }
    }

    #[inline]
    fn unlink(&mut self, position: usize) {
        let Link { previous, next, .. } = self.operands.links[position];
        if let Some(following) = self.operands.links.get_mut(next as usize) {
            following.previous = previous;
        }
        if let Some(preceding) = self.operands.links.get_mut(previous as usize) {
            preceding.next = next;
        } else if let Some(data) = self.values.get_mut(self.operands.values[position]) {
            data.first_use = next;
        }
    }
}
