//! The order of each value's uses.
//!
//! Creating ops in pre-order leaves the last use first. A file records a list only where it differs
//! from that: for each use in that order, its true position.

use std::cmp::Reverse;

use super::numbers::Varints;
use super::{Reader, Writer};
use crate::{Ir, Op, Result, Use, Value, ensure};

/// The true position of each use of the value at an index among results or arguments.
type Order = (usize, Vec<u64>);

/// Where each op of a file comes in pre-order, from 1; 0 for any other op.
pub(super) struct PreOrder(Vec<u32>);

impl PreOrder {
    pub fn of(root: Op, ir: &Ir) -> Self {
        let mut numbers = vec![0; ir.op_count()];
        (1..).zip(root.walk(ir)).for_each(|(number, op)| numbers[op.index()] = number);
        Self(numbers)
    }

    /// The lists that must be recorded for `values`.
    pub fn unusual_orders(&self, values: &[Value], ir: &Ir) -> Vec<Order> {
        let mut orders = Vec::new();
        for (index, value) in values.iter().enumerate() {
            let places = value.uses(ir).map(|used| (self.0[used.op.index()], used.index));
            let places = places.filter(|&(op, _)| op != 0).map(Reverse);
            if !places.clone().is_sorted() {
                let mut positions: Vec<_> = places.zip(0..).collect();
                positions.sort_unstable();
                orders.push((index, positions.into_iter().map(|(_, position)| position).collect()));
            }
        }
        orders
    }
}

impl Writer<'_> {
    /// Writes the `orders` of some among `count` values.
    pub(super) fn use_orders(&mut self, orders: &[Order], count: usize) {
        if count > 1 {
            self.out.count(orders.len());
        }
        for (index, positions) in orders {
            if count > 1 {
                self.out.count(*index);
            }
            self.out.flagged(positions.len(), false);
            positions.iter().for_each(|&position| self.varint(position));
        }
    }
}

/// A list that has been read, and is applied once all uses exist.
pub(super) struct RecordedOrder<'a> {
    /// The value's index among the results or arguments.
    pub index: usize,
    /// Whether `numbers` are pairs of a position and a use, for only the uses that move. That is
    /// what MLIR writes, though its manual and its reader have the two the other way round.
    is_pairs: bool,
    numbers: Vec<u64>,
    /// Where the file has it, for an error.
    place: &'a [u8],
}

impl<'a> Reader<'a> {
    /// Reads the orders of some among `count` values.
    pub(super) fn use_orders(&mut self, count: usize) -> Result<Vec<RecordedOrder<'a>>> {
        let listed = if count > 1 { self.count()? } else { 1 };
        let mut orders: Vec<RecordedOrder<'a>> = Vec::new();
        for _ in 0..listed {
            let (place, index) = (self.rest, if count > 1 { self.varint()? } else { 0 });
            ensure!(
                index < count as u64,
                "the order of uses is given for a value that is not there"
            );
            let (len, is_pairs) = self.flagged()?;
            let numbers = (0..len).map(|_| self.varint()).collect::<Result<_>>()?;
            orders.push(RecordedOrder { index: index as usize, is_pairs, numbers, place });
        }
        Ok(orders)
    }

    pub(super) fn apply_use_order(
        &mut self,
        ir: &mut Ir,
        value: Value,
        order: RecordedOrder<'a>,
    ) -> Result {
        let rest = std::mem::replace(&mut self.rest, order.place);
        let uses: Vec<Use> = value.uses(ir).collect();
        self.spend(uses.len())?;
        let sorted =
            order.positions(uses.len()).and_then(|positions| rearranged(&uses, &positions));
        let Some(sorted) = sorted else {
            crate::bail!("the order of uses is no permutation of the value's {} uses", uses.len());
        };
        // Setting an operand moves it to the front of its list.
        sorted.into_iter().rev().for_each(|used| ir.set_operand(used.op, used.index, value));
        self.rest = rest;
        Ok(())
    }
}

impl RecordedOrder<'_> {
    fn positions(self, uses: usize) -> Option<Vec<u64>> {
        if !self.is_pairs {
            return Some(self.numbers).filter(|positions| positions.len() == uses);
        }
        let mut positions: Vec<u64> = (0..uses as u64).collect();
        for pair in self.numbers.chunks(2) {
            *positions.get_mut(usize::try_from(*pair.get(1)?).ok()?)? = pair[0];
        }
        Some(positions)
    }
}

fn rearranged(uses: &[Use], positions: &[u64]) -> Option<Vec<Use>> {
    let mut sorted = vec![None; uses.len()];
    for (&used, &position) in uses.iter().zip(positions) {
        *sorted.get_mut(usize::try_from(position).ok()?)? = Some(used);
    }
    sorted.into_iter().collect()
}
