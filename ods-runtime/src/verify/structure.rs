//! Checks the parts of an op against the tables of its definition.
//!
//! Once an op passes, none of its generated accessors can panic.

use crate::{
    Arity, GroupSizes, Ir, Op, PartGroup, Presence, Result, Value, ValueGroup, bail, ensure,
};

/// The operands or the results of one op, with their declaration.
struct Side<'a> {
    noun: &'static str,
    values: &'a [Value],
    groups: &'static [ValueGroup],
    sizes: GroupSizes,
}

impl<'a> Side<'a> {
    #[inline]
    fn operands(op: Op, ir: &'a Ir) -> Self {
        let info = op.info(ir);
        Self {
            noun: "operand",
            values: op.operands(ir),
            groups: info.operands,
            sizes: info.operand_sizes,
        }
    }

    #[inline]
    fn results(op: Op, ir: &'a Ir) -> Self {
        let info = op.info(ir);
        Self {
            noun: "result",
            values: op.results(ir),
            groups: info.results,
            sizes: info.result_sizes,
        }
    }

    #[inline(always)]
    fn check_counts(&self, op: Op, ir: &Ir) -> Result {
        let singles = ValueGroup::count_singles(self.groups);
        let variable = self.groups.len() - singles;
        check_count(self.noun, self.values.len(), singles, variable > 0)?;
        match self.sizes {
            GroupSizes::Even if variable == 0 => Ok(()),
            _ => self.check_division(op, ir, singles),
        }
    }

    /// Checks how the values are divided among groups of varying size.
    fn check_division(&self, op: Op, ir: &Ir, singles: usize) -> Result {
        let variable = self.groups.len() - singles;
        match self.sizes {
            GroupSizes::Even => ensure!(
                (self.values.len() - singles).is_multiple_of(variable),
                "has {} variadic {}s, which {variable} groups cannot share equally",
                self.values.len() - singles,
                self.noun
            ),
            GroupSizes::Listed(slot) => {
                let listed = self.check_sizes(op, ir, slot, self.values.len())?;
                ensure!(
                    listed == self.groups.len(),
                    "'{}' attribute for specifying {} segments must have {} elements, but got {listed}",
                    op.info(ir).attributes[slot].name,
                    self.noun,
                    self.groups.len()
                );
            }
        }
        (0..self.groups.len()).try_for_each(|group| self.check_group_size(op, ir, group))
    }

    fn check_group_size(&self, op: Op, ir: &Ir, group: usize) -> Result {
        let range = || op.group_range(ir, self.groups, self.sizes, self.values.len(), group);
        let expected = match self.groups[group].arity {
            Arity::Single if range().len() != 1 => "1 element",
            Arity::Optional if range().len() > 1 => "0 or 1 element",
            Arity::VariadicOfVariadic(slot) => {
                return self.check_sizes(op, ir, slot, range().len()).map(drop);
            }
            _ => return Ok(()),
        };
        let range = range();
        bail!(
            "{} group starting at #{} requires {expected}, but found {}",
            self.noun,
            range.start,
            range.len()
        )
    }

    /// Checks that the sizes in `slot` add up to `total`, and returns how many there are.
    fn check_sizes(&self, op: Op, ir: &Ir, slot: usize, total: usize) -> Result<usize> {
        let name = op.info(ir).attributes[slot].name;
        let Some(sizes) = op.sizes_in(ir, slot) else {
            bail!("requires dense i32 array attribute '{name}'");
        };
        ensure!(
            sizes.iter().all(|&size| size >= 0),
            "'{name}' attribute cannot have negative elements"
        );
        let sum: usize = sizes.iter().map(|&size| size as usize).sum();
        ensure!(
            sum == total,
            "{} count ({total}) does not match with the total size ({sum}) specified in attribute '{name}'",
            self.noun
        );
        Ok(sizes.len())
    }

    #[inline]
    fn check_types(&self, op: Op, ir: &Ir) -> Result {
        let mut start = 0;
        for (number, group) in self.groups.iter().enumerate() {
            let end = match group.arity {
                Arity::Single => start + 1,
                _ => op.group_range(ir, self.groups, self.sizes, self.values.len(), number).end,
            };
            for index in start..end {
                let ty = self.values[index].ty(ir);
                ensure!(
                    (group.constraint.check)(ty, ir),
                    "{} #{index} must be {}, but got '{}'",
                    self.noun,
                    group.constraint.summary,
                    ty.display(ir)
                );
            }
            start = end;
        }
        Ok(())
    }
}

#[inline]
fn check_count(noun: &str, found: usize, fixed: usize, more_allowed: bool) -> Result {
    if found == fixed || (more_allowed && found > fixed) {
        return Ok(());
    }
    wrong_count(noun, found, fixed, more_allowed)
}

#[cold]
fn wrong_count(noun: &str, found: usize, fixed: usize, more_allowed: bool) -> Result {
    let (more, plural) = match (more_allowed, fixed) {
        (true, _) => (" or more", "s"),
        (false, 1) => ("", ""),
        (false, _) => ("", "s"),
    };
    bail!("expected {fixed}{more} {noun}{plural}, but found {found}")
}

#[inline]
fn check_part_count<T>(noun: &str, parts: &[T], groups: &[PartGroup<T>]) -> Result {
    let singles = PartGroup::count_singles(groups);
    check_count(noun, parts.len(), singles, singles < groups.len())
}

#[inline]
fn check_parts<T: Copy>(noun: &str, parts: &[T], groups: &[PartGroup<T>], ir: &Ir) -> Result {
    for (index, &part) in parts.iter().enumerate() {
        let group = &groups[index.min(groups.len() - 1)];
        ensure!(
            (group.constraint.check)(part, ir),
            "{noun} #{index} ('{}') failed to verify constraint: {}",
            group.name,
            group.constraint.summary
        );
    }
    Ok(())
}

#[inline]
fn check_attributes(op: Op, ir: &Ir) -> Result {
    let info = op.info(ir);
    for (index, (slot, &value)) in info.attributes.iter().zip(op.properties(ir)).enumerate() {
        match value {
            Some(value) => ensure!(
                (slot.constraint.check)(value, ir),
                "attribute '{}' failed to satisfy constraint: {}",
                slot.name,
                slot.constraint.summary
            ),
            // The sizes of results are checked with the results, which may not exist yet.
            None if info.result_sizes == GroupSizes::Listed(index) => {}
            None => ensure!(
                !matches!(slot.presence, Presence::Required),
                "requires attribute '{}'",
                slot.name
            ),
        }
    }
    Ok(())
}

#[inline]
fn check_input_counts(op: Op, ir: &Ir) -> Result {
    let info = op.info(ir);
    check_part_count("region", op.regions(ir), info.regions)?;
    check_part_count("successor", op.successors(ir), info.successors)?;
    Side::operands(op, ir).check_counts(op, ir)
}

/// Checks the numbers of operands, results, regions and successors.
pub(crate) fn check_counts(op: Op, ir: &Ir) -> Result {
    check_input_counts(op, ir)?;
    check_result_counts(op, ir)
}

/// Checks the number of results.
#[inline]
pub(crate) fn check_result_counts(op: Op, ir: &Ir) -> Result {
    Side::results(op, ir).check_counts(op, ir)
}

/// Checks what inference needs: that the accessors of all but the results work.
pub(crate) fn check_inputs_are_readable(op: Op, ir: &Ir) -> Result {
    check_input_counts(op, ir)?;
    check_attributes(op, ir)
}

/// Checks all counts and constraints.
pub(super) fn check(op: Op, ir: &Ir) -> Result {
    let info = op.info(ir);
    check_counts(op, ir)?;
    check_attributes(op, ir)?;
    Side::operands(op, ir).check_types(op, ir)?;
    Side::results(op, ir).check_types(op, ir)?;
    check_parts("region", op.regions(ir), info.regions, ir)?;
    check_parts("successor", op.successors(ir), info.successors, ir)
}
