//! Finds and changes the values that one declared operand or result stands for.
//!
//! These functions expect an op whose counts and segment sizes fit its definition.

use std::ops::Range;

use crate::{Arity, Attr, GroupSizes, Ir, Op, Use, Value, ValueGroup, Values};

impl Op {
    /// Where the declared operand `group` lies among all operands.
    pub fn operand_range(self, ir: &Ir, group: usize) -> Range<usize> {
        let info = self.info(ir);
        self.group_range(ir, info.operands, info.operand_sizes, self.operands(ir).len(), group)
    }

    /// Where the declared result `group` lies among all results.
    pub fn result_range(self, ir: &Ir, group: usize) -> Range<usize> {
        let info = self.info(ir);
        self.group_range(ir, info.results, info.result_sizes, self.results(ir).len(), group)
    }

    /// The values of the declared operand `group`.
    pub fn operand_group(self, ir: &Ir, group: usize) -> &[Value] {
        &self.operands(ir)[self.operand_range(ir, group)]
    }

    /// The values of the declared result `group`.
    pub fn result_group(self, ir: &Ir, group: usize) -> &[Value] {
        &self.results(ir)[self.result_range(ir, group)]
    }

    /// The lists of a variadic-of-variadic operand.
    pub fn operand_subgroups(self, ir: &Ir, group: usize) -> Vec<&[Value]> {
        self.subgroups_in(ir, group, self.operands(ir))
    }

    /// The lists of a variadic-of-variadic operand, taken from one item for each operand.
    #[doc(hidden)]
    pub fn subgroups_in<'a, T>(self, ir: &Ir, group: usize, items: &'a [T]) -> Vec<&'a [T]> {
        let mut rest = &items[self.operand_range(ir, group)];
        let Arity::VariadicOfVariadic(slot) = self.info(ir).operands[group].arity else {
            return vec![rest];
        };
        let sizes = self.sizes_in(ir, slot).unwrap_or_default();
        sizes.iter().map_while(|&size| rest.split_off(..usize::try_from(size).ok()?)).collect()
    }

    /// The uses that make up the declared operand `group`.
    pub fn operand_group_uses(
        self,
        ir: &Ir,
        group: usize,
    ) -> impl ExactSizeIterator<Item = Use> + use<> {
        self.operand_range(ir, group).map(move |index| Use { op: self, index })
    }

    /// Each operand as a list of its own, to change and give to [`Ir::expand_operands`].
    pub fn operand_lists(self, ir: &Ir) -> Vec<Values> {
        self.operands(ir).chunks(1).map(Values::from_slice).collect()
    }

    /// The segment sizes in `slot`, if it holds any.
    pub(crate) fn sizes_in(self, ir: &Ir, slot: usize) -> Option<&[i32]> {
        self.property(ir, slot)?.as_i32s(ir)
    }

    #[inline]
    pub(crate) fn group_range(
        self,
        ir: &Ir,
        groups: &[ValueGroup],
        sizes: GroupSizes,
        count: usize,
        group: usize,
    ) -> Range<usize> {
        match sizes {
            GroupSizes::Even => GroupSizes::even_range(groups, count, group),
            GroupSizes::Listed(slot) => {
                GroupSizes::listed_range(self.sizes_in(ir, slot).unwrap_or_default(), group)
            }
        }
    }
}

impl Ir {
    /// Replaces the values of the declared operand `group`, and keeps the segment sizes right.
    pub fn set_operand_group(&mut self, op: Op, group: usize, values: &[Value]) {
        self.splice_operands(op, op.operand_range(self, group), values);
        let info = op.info(self);
        if let GroupSizes::Listed(slot) = info.operand_sizes {
            let mut sizes = op.sizes_in(self, slot).unwrap_or_default().to_vec();
            sizes.resize(info.operands.len(), 0);
            sizes[group] = segment_size(values);
            self.set_property(op, slot, Attr::i32s(self, &sizes));
        }
    }

    /// Replaces each operand of `op` with a list of any length, and keeps the segment sizes right.
    pub fn expand_operands(&mut self, op: Op, lists: &[Values]) {
        assert_eq!(op.operands(self).len(), lists.len(), "one list replaces each operand");
        let info = op.info(self);
        let mut sizes = Vec::new();
        for (group, declared) in info.operands.iter().enumerate() {
            if let Arity::VariadicOfVariadic(slot) = declared.arity {
                let parts = op.subgroups_in(self, group, lists).into_iter().map(total_size);
                sizes.push((slot, parts.collect()));
            }
        }
        if let GroupSizes::Listed(slot) = info.operand_sizes {
            let groups =
                (0..info.operands.len()).map(|group| &lists[op.operand_range(self, group)]);
            sizes.push((slot, groups.map(total_size).collect::<Vec<i32>>()));
        }
        for (slot, sizes) in sizes {
            self.set_property(op, slot, Attr::i32s(self, &sizes));
        }
        self.set_operands(op, &lists.iter().flatten().copied().collect::<Values>());
    }

    /// Replaces the lists of a variadic-of-variadic operand.
    pub fn set_operand_subgroups(&mut self, op: Op, group: usize, lists: &[&[Value]]) {
        self.set_operand_group(op, group, &lists.concat());
        if let Arity::VariadicOfVariadic(slot) = op.info(self).operands[group].arity {
            let sizes: Vec<i32> = lists.iter().map(|list| segment_size(list)).collect();
            self.set_property(op, slot, Attr::i32s(self, &sizes));
        }
    }
}

fn total_size(lists: &[Values]) -> i32 {
    lists.iter().map(|list| segment_size(list)).sum()
}

pub(crate) fn segment_size<T>(group: &[T]) -> i32 {
    i32::try_from(group.len()).expect("a group has fewer than 2^31 values")
}
