//! How `expand_shape` and `collapse_shape` group dimensions.
//!
//! The groups of a [`Reassociation`] are not empty and cover the dimensions from 0 on, in order.

use std::ops::Range;

use ods_runtime::prelude::*;
use ods_runtime::{ArrayAttr, SmallVec, shape};

/// For each dimension of a collapsed shape, the dimensions of an expanded shape that make it up.
///
/// A shape of ones collapses to rank 0 without any group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reassociation {
    ends: SmallVec<[usize; 4]>,
}

/// Why two shapes are not related as a reassociation says. Each dialect has its own words for it.
pub(crate) enum Misfit {
    /// There are this many groups, which is not the collapsed rank.
    GroupCount(usize),
    /// This group is empty, or does not go on where the one before it ended.
    Gap(usize),
    /// The groups cover this many dimensions, which is not the expanded rank.
    Coverage(usize),
    /// A size other than 1 is collapsed to rank 0.
    NotAllOnes,
    /// The group of a collapsed dimension has another size, which may be dynamic.
    Size { dimension: usize, expected: i64 },
}

impl Reassociation {
    /// Groups of these lengths; zeros are left out.
    pub fn from_lengths(lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut end = 0;
        let ends = lengths.into_iter().filter(|&length| length > 0).map(|length| {
            end += length;
            end
        });
        Self { ends: ends.collect() }
    }

    /// Reads the attribute `[[0, 1], [2]]` of a valid op.
    pub fn from_attr(ctx: &Context, attr: Attr) -> Self {
        Self::from_lengths(lists(ctx, attr).map(<[Attr]>::len))
    }

    /// The attribute that ops hold.
    pub fn to_attr(&self, ctx: &Context) -> Attr {
        let list = |group: Range<usize>| {
            ArrayAttr::collect(
                ctx,
                group.map(|dimension| Attr::int(ctx, Type::I64, dimension as i64)),
            )
        };
        ArrayAttr::collect(ctx, self.groups().map(list)).into()
    }

    /// The expanded dimensions of each collapsed one.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = Range<usize>> + Clone {
        let start = |group: usize| group.checked_sub(1).map_or(0, |before| self.ends[before]);
        (0..self.ends.len()).map(move |group| start(group)..self.ends[group])
    }

    /// The shape that `expanded` collapses to, if it has the dimensions that the groups name.
    pub fn collapse(&self, expanded: &[i64]) -> Option<Vec<i64>> {
        self.check_coverage(expanded).ok()?;
        Some(self.groups().map(|group| merged_size(&expanded[group])).collect())
    }

    /// Reads an attribute, and checks that it relates the two shapes.
    pub(crate) fn between(
        ctx: &Context,
        attr: Attr,
        collapsed: &[i64],
        expanded: &[i64],
    ) -> std::result::Result<Self, Misfit> {
        let count = lists(ctx, attr).len();
        if count != collapsed.len() {
            return Err(Misfit::GroupCount(count));
        }
        let mut next = 0..;
        let mut continues = |list: &[Attr]| {
            !list.is_empty() && list.iter().all(|dimension| dimension.as_int(ctx) == next.next())
        };
        if let Some(group) = lists(ctx, attr).position(|list| !continues(list)) {
            return Err(Misfit::Gap(group));
        }
        let reassociation = Self::from_attr(ctx, attr);
        reassociation.check_coverage(expanded)?;
        for (dimension, group) in reassociation.groups().enumerate() {
            let expected = merged_size(&expanded[group]);
            if collapsed[dimension] != expected {
                return Err(Misfit::Size { dimension, expected });
            }
        }
        Ok(reassociation)
    }

    fn check_coverage(&self, expanded: &[i64]) -> std::result::Result<(), Misfit> {
        match self.ends.last() {
            Some(&end) if end != expanded.len() => Err(Misfit::Coverage(end)),
            None if expanded.iter().any(|&size| size != 1) => Err(Misfit::NotAllOnes),
            _ => Ok(()),
        }
    }
}

fn lists(ctx: &Context, attr: Attr) -> impl ExactSizeIterator<Item = &[Attr]> {
    let lists = attr.as_array(ctx).unwrap_or_default();
    lists.iter().map(|list| list.as_array(ctx).unwrap_or_default())
}

/// A group with a dynamic size is dynamic, even if another of its sizes is zero.
fn merged_size(sizes: &[i64]) -> i64 {
    shape::element_count(sizes).unwrap_or(DYNAMIC)
}

/// Checks the lengths of an `expand_shape` op's `output_shape`, whose entries are called `noun`.
pub(crate) fn verify_output_shape(
    noun: &str,
    rank: usize,
    statics: &[i64],
    dynamics: &[Value],
) -> Result {
    ensure!(
        statics.len() == rank,
        "expected number of static shape {noun} to be equal to the output rank ({rank}) but found {} inputs instead",
        statics.len()
    );
    let (expected, found) = (shape::dynamic_count(statics), dynamics.len());
    ensure!(
        expected == found,
        "mismatch in dynamic dims in output_shape and static_output_shape: \
         static_output_shape has {expected} dynamic dims while output_shape has {found} values"
    );
    Ok(())
}
