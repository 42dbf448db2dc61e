//! The types of views that merge or split dimensions.
//!
//! A view of a memref with the identity layout has that layout too.

use ods_runtime::prelude::*;
use ods_runtime::{MemRefType, Strides, shape};

use super::view::{strides_of, view_of};
use super::{CollapseShapeOp, ExpandShapeOp, Reassociation, ReshapeOp, ranked};
use crate::shared::reassociation::{Misfit, verify_output_shape};
use crate::shared::sizes::verify_reshape;

/// The type of a memref whose dimensions are split to give the shape `expanded`.
///
/// # Errors
/// The source is not strided, or `groups` do not relate the two shapes.
pub fn expanded_type(
    ctx: &Context,
    source: MemRefType,
    expanded: &[i64],
    groups: &Reassociation,
) -> Result<MemRefType> {
    ensure!(
        groups
            .collapse(expanded)
            .is_some_and(|collapsed| shape::compatible(&collapsed, source.shape(ctx))),
        "the reassociation does not relate the result shape to '{}'",
        source.display(ctx)
    );
    if source.has_identity_layout(ctx) {
        return Ok(view_of(ctx, source, expanded, None));
    }
    let Strides { strides: outer, offset } = strides_of(ctx, source)?;
    let mut strides = vec![1; expanded.len()];
    for (group, mut stride) in groups.groups().zip(outer) {
        for dimension in group.rev() {
            strides[dimension] = stride;
            stride = shape::mul(stride, expanded[dimension]);
        }
    }
    Ok(view_of(ctx, source, expanded, Some(&Strides { strides, offset })))
}

/// The type of a memref whose dimensions are merged. Dynamic strides are trusted to allow that;
/// [`is_surely_collapsible`] tells whether they need to be.
///
/// # Errors
/// The source is not strided, `groups` do not fit it, or a group is known to have gaps.
pub fn collapsed_type(
    ctx: &Context,
    source: MemRefType,
    groups: &Reassociation,
) -> Result<MemRefType> {
    let Some(collapsed) = groups.collapse(source.shape(ctx)) else {
        bail!("the reassociation does not fit '{}'", source.display(ctx));
    };
    if source.has_identity_layout(ctx) {
        return Ok(view_of(ctx, source, &collapsed, None));
    }
    match collapsed_layout(ctx, source, groups) {
        Some((layout, Contiguity::Possible | Contiguity::Certain)) => {
            Ok(view_of(ctx, source, &collapsed, Some(&layout)))
        }
        _ => bail!("invalid source layout map or collapsing non-contiguous dims"),
    }
}

/// Whether the type alone shows that the elements of each group are evenly spaced.
pub fn is_surely_collapsible(ctx: &Context, source: MemRefType, groups: &Reassociation) -> bool {
    groups.collapse(source.shape(ctx)).is_some()
        && (source.has_identity_layout(ctx)
            || matches!(collapsed_layout(ctx, source, groups), Some((_, Contiguity::Certain))))
}

/// What a type tells about whether some dimensions can be walked with one stride.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Contiguity {
    Impossible,
    Possible,
    Certain,
}

fn collapsed_layout(
    ctx: &Context,
    source: MemRefType,
    groups: &Reassociation,
) -> Option<(Strides, Contiguity)> {
    let Strides { strides, offset } = source.strides_and_offset(ctx)?;
    let merged =
        groups.groups().map(|group| merge(&source.shape(ctx)[group.clone()], &strides[group]));
    let (strides, verdicts): (Vec<_>, Vec<_>) = merged.unzip();
    Some((Strides { strides, offset }, verdicts.into_iter().min().unwrap_or(Contiguity::Certain)))
}

/// The stride of one group. That of a dimension of size 1 means nothing, so it is passed over.
fn merge(sizes: &[i64], strides: &[i64]) -> (i64, Contiguity) {
    let innermost = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    // A dynamic size may turn out to be 1, and then the stride of another dimension counts.
    let stride =
        if innermost > 0 && sizes[innermost] == DYNAMIC { DYNAMIC } else { strides[innermost] };
    let (mut expected, mut verdict) = (stride, Contiguity::Certain);
    for dimension in (0..innermost).rev() {
        expected = shape::mul(expected, sizes[dimension + 1]);
        verdict = verdict.min(match strides[dimension] {
            _ if sizes[dimension] == 1 => Contiguity::Certain,
            actual if actual == DYNAMIC || expected == DYNAMIC => Contiguity::Possible,
            actual if actual == expected => Contiguity::Certain,
            _ => Contiguity::Impossible,
        });
    }
    (stride, verdict)
}

fn checked_groups(
    ctx: &Context,
    attr: Attr,
    collapsed: &[i64],
    expanded: &[i64],
) -> Result<Reassociation> {
    let rank = expanded.len();
    Reassociation::between(ctx, attr, collapsed, expanded).map_err(|misfit| {
        Error::new(match misfit {
            Misfit::GroupCount(found) => {
                format!("invalid number of reassociation groups: found {found}, expected {}", collapsed.len())
            }
            Misfit::Gap(group) => format!("reassociation indices must be contiguous, also in group #{group}"),
            Misfit::Coverage(count) if count > rank => format!("reassociation index {rank} is out of bounds"),
            Misfit::Coverage(count) => {
                format!("expanded rank ({rank}) inconsistent with number of reassociation indices ({count})")
            }
            Misfit::NotAllOnes => "rank 0 memrefs can only be extended/collapsed with/from ones".to_owned(),
            Misfit::Size { dimension, expected } if expected == DYNAMIC || collapsed[dimension] == DYNAMIC => {
                format!("collapsed dim ({dimension}) must be dynamic if and only if reassociation group is dynamic")
            }
            Misfit::Size { dimension, expected } => {
                format!("collapsed dim size ({}) must equal reassociation group size ({expected})", collapsed[dimension])
            }
        })
    })
}

fn verify_type(ctx: &Context, adjective: &str, expected: MemRefType, found: MemRefType) -> Result {
    ensure!(
        expected == found,
        "expected {adjective} type to be '{}' but found '{}'",
        expected.display(ctx),
        found.display(ctx)
    );
    Ok(())
}

impl ExpandShapeOp {
    /// The dimensions of the result that each dimension of the source becomes.
    pub fn groups(self, ir: &Ir) -> Reassociation {
        Reassociation::from_attr(ir, self.reassociation_attr(ir))
    }
}

impl Verify for ExpandShapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (ranked(ir, self.src(ir)), ranked(ir, self.result(ir)));
        let (from, to) = (source.rank(ir), result.rank(ir));
        ensure!(
            from <= to,
            "has source rank {from} and result rank {to}. This is not an expansion ({from} > {to})."
        );
        let groups =
            checked_groups(ir, self.reassociation_attr(ir), source.shape(ir), result.shape(ir))?;
        verify_type(ir, "expanded", expanded_type(ir, source, result.shape(ir), &groups)?, result)?;
        let given = self.static_output_shape(ir);
        verify_output_shape("bounds", to, given, self.output_shape(ir))?;
        match result
            .shape(ir)
            .iter()
            .zip(given)
            .position(|(&size, &given)| size != DYNAMIC && size != given)
        {
            Some(position) => bail!("invalid output shape provided at pos {position}"),
            None => Ok(()),
        }
    }
}

impl CollapseShapeOp {
    /// The dimensions of the source that make up each dimension of the result.
    pub fn groups(self, ir: &Ir) -> Reassociation {
        Reassociation::from_attr(ir, self.reassociation_attr(ir))
    }
}

impl Verify for CollapseShapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (ranked(ir, self.src(ir)), ranked(ir, self.result(ir)));
        let (from, to) = (source.rank(ir), result.rank(ir));
        ensure!(
            from >= to,
            "has source rank {from} and result rank {to}. This is not a collapse ({from} < {to})."
        );
        let groups =
            checked_groups(ir, self.reassociation_attr(ir), result.shape(ir), source.shape(ir))?;
        verify_type(ir, "collapsed", collapsed_type(ir, source, &groups)?, result)
    }
}

impl Verify for ReshapeOp {
    fn verify(self, ir: &Ir) -> Result {
        for (role, value) in [("source", self.source(ir)), ("result", self.result(ir))] {
            ensure!(
                value.ty(ir).cast::<MemRefType>(ir).is_none_or(|ty| ty.has_identity_layout(ir)),
                "{role} memref type should have identity affine map"
            );
        }
        verify_reshape(*self, ir, "memref")
    }
}
