//! The types of views that keep the dimensions apart: slices, transposes and reinterpretations.

use ods_runtime::affine::AffineMap;
use ods_runtime::prelude::*;
use ods_runtime::{BaseMemRefType, Draft, MemRefType, Strides, shape};

use super::{ReinterpretCastOp, Slice, SubViewOp, TransposeOp, ViewOp, ranked};
use crate::shared::sizes::verify_dynamic_sizes;
use crate::shared::slice::verify_in_bounds;

/// The type of `slice` of a memref, with all its dimensions.
///
/// # Errors
/// The source is not strided, or the slice has another rank.
pub fn subview_type(ctx: &Context, source: MemRefType, slice: &Slice) -> Result<MemRefType> {
    rank_reduced_subview_type(ctx, source, slice, &slice.static_lists()[1])
}

/// The type of `slice` of a memref, without the dimensions of size 1 that `reduced` lacks.
///
/// # Errors
/// As for [`subview_type`], or `reduced` does not come from the slice's sizes in that way.
pub fn rank_reduced_subview_type(
    ctx: &Context,
    source: MemRefType,
    slice: &Slice,
    reduced: &[i64],
) -> Result<MemRefType> {
    let lists = slice.static_lists();
    let rank = source.rank(ctx);
    ensure!(lists.iter().all(|list| list.len() == rank), "expected a slice of rank {rank}");
    let [offsets, sizes, steps] = &lists;
    let Some(dropped) = shape::rank_reduction_mask(sizes, reduced) else {
        bail!("the result shape is no rank-reduced version of the slice's sizes");
    };
    let mut layout = strides_of(ctx, source)?.slice(offsets, steps);
    let mut dropped = dropped.into_iter();
    layout.strides.retain(|_| dropped.next() == Some(false));
    Ok(view_of(ctx, source, reduced, Some(&layout)))
}

/// The type of a memref whose dimensions are put in the order of `permutation`.
///
/// # Errors
/// The source is not strided, or the map is no permutation of its dimensions.
pub fn transposed_type(
    ctx: &Context,
    source: MemRefType,
    permutation: AffineMap,
) -> Result<MemRefType> {
    ensure!(permutation.is_permutation(ctx), "expected a permutation map");
    let Strides { strides, offset } = strides_of(ctx, source)?;
    let permuted =
        permutation.permute(ctx, source.shape(ctx)).zip(permutation.permute(ctx, &strides));
    let Some((shape, strides)) =
        permuted.filter(|_| permutation.dim_count(ctx) == source.rank(ctx))
    else {
        bail!("expected a permutation map of same rank as the input");
    };
    Ok(view_of(ctx, source, &shape, Some(&Strides { strides, offset })))
}

pub(super) fn strides_of(ctx: &Context, ty: MemRefType) -> Result<Strides> {
    ty.strides_and_offset(ctx)
        .ok_or_else(|| Error::new(format!("base type '{}' is not strided", ty.display(ctx))))
}

/// A type with the elements and the memory space of `source`.
pub(super) fn view_of(
    ctx: &Context,
    source: MemRefType,
    shape: &[i64],
    layout: Option<&Strides>,
) -> MemRefType {
    let layout = layout.map(|layout| layout.to_attr(ctx));
    MemRefType::with_layout(ctx, shape, source.element_type(ctx), layout, source.memory_space(ctx))
}

/// Checks that a view stays in its source's memory space. `roles` name the two in the message.
fn verify_same_space(ir: &Ir, source: Value, view: Value, roles: [&str; 2]) -> Result {
    let space =
        |value: Value| value.ty(ir).cast::<BaseMemRefType>(ir).and_then(|ty| ty.memory_space(ir));
    ensure!(
        space(source) == space(view),
        "different memory spaces specified for {} type '{}' and {} memref type '{}'",
        roles[0],
        source.ty(ir).display(ir),
        roles[1],
        view.ty(ir).display(ir)
    );
    Ok(())
}

impl SubViewOp {
    /// Starts a view of `slice`. [`subview_type`] gives a `result` that fits.
    pub fn build_slice(ctx: &Context, result: Type, source: Value, slice: &Slice) -> Draft<Self> {
        slice.complete(ctx, Draft::new().with_results(&[result]).with_operands(&[source]))
    }

    /// For each dimension of the source, whether the result lacks it. `None` if the op is invalid.
    pub fn dropped_dims(self, ir: &Ir) -> Option<Vec<bool>> {
        let source = self.source(ir).ty(ir).cast::<MemRefType>(ir)?.strides_and_offset(ir)?;
        let layout = source.slice(self.static_offsets(ir), self.static_strides(ir));
        dropped_dims(ir, self.static_sizes(ir), &layout, self.result(ir).ty(ir).cast(ir)?)
    }
}

/// Which dimensions of size 1 must go so that `sizes` and `layout` become those of `result`.
fn dropped_dims(
    ctx: &Context,
    sizes: &[i64],
    layout: &Strides,
    result: MemRefType,
) -> Option<Vec<bool>> {
    let stated = result.strides_and_offset(ctx).filter(|stated| stated.offset == layout.offset)?;
    let mut kept = result.shape(ctx).iter().zip(&stated.strides).peekable();
    let is_dropped =
        |(size, stride): (&i64, &i64)| match kept.next_if(|&kept| kept == (size, stride)) {
            Some(_) => Some(false),
            None => (*size == 1).then_some(true),
        };
    let dropped = sizes.iter().zip(&layout.strides).map(is_dropped).collect::<Option<_>>()?;
    kept.next().is_none().then_some(dropped)
}

impl Verify for SubViewOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_same_space(ir, self.source(ir), self.result(ir), ["base memref", "subview"])?;
        let (source, result) = (ranked(ir, self.source(ir)), ranked(ir, self.result(ir)));
        let lists @ [offsets, sizes, steps] =
            [self.static_offsets(ir), self.static_sizes(ir), self.static_strides(ir)];
        let layout = strides_of(ir, source)?.slice(offsets, steps);
        let found = result.display(ir);
        ensure!(
            result.rank(ir) <= source.rank(ir),
            "expected result rank to be smaller or equal to the source rank, but got '{found}'"
        );
        ensure!(
            result.element_type(ir) == source.element_type(ir),
            "expected result element type to be '{}', but got '{found}'",
            source.element_type(ir).display(ir)
        );
        ensure!(
            dropped_dims(ir, sizes, &layout, result).is_some(),
            "expected result type to be '{}' or a rank-reduced version. (mismatch of result {}), but got '{found}'",
            view_of(ir, source, sizes, Some(&layout)).display(ir),
            shape::rank_reduction_mask(sizes, result.shape(ir)).map_or("sizes", |_| "layout")
        );
        verify_in_bounds(source.shape(ir), lists)
    }
}

impl Verify for ReinterpretCastOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_same_space(ir, self.source(ir), self.result(ir), ["source", "result"])?;
        let (source, result) = (self.source(ir).ty(ir), ranked(ir, self.result(ir)));
        ensure!(
            source.element_or_self(ir) == result.element_type(ir),
            "different element types specified for source type '{}' and result memref type '{}'",
            source.display(ir),
            result.display(ir)
        );
        let layout = strides_of(ir, result)?;
        verify_stated("size", result.shape(ir), self.static_sizes(ir))?;
        verify_stated("offset", &[layout.offset], self.static_offsets(ir))?;
        verify_stated("stride", &layout.strides, self.static_strides(ir))
    }
}

/// Checks that each number that a type states is the one that the op is given.
fn verify_stated(noun: &str, stated: &[i64], given: &[i64]) -> Result {
    for (dimension, (&stated, &given)) in stated.iter().zip(given).enumerate() {
        ensure!(
            stated == DYNAMIC || stated == given,
            "expected result type with {noun} = {} instead of {stated}{}",
            if given == DYNAMIC { "dynamic".to_owned() } else { given.to_string() },
            if noun == "offset" { String::new() } else { format!(" in dim = {dimension}") }
        );
    }
    Ok(())
}

impl Verify for ViewOp {
    fn verify(self, ir: &Ir) -> Result {
        for (role, value) in [("base", self.source(ir)), ("result", self.result(ir))] {
            let ty = ranked(ir, value);
            ensure!(
                ty.has_identity_layout(ir),
                "unsupported map for {role} memref type '{}'",
                ty.display(ir)
            );
        }
        verify_same_space(ir, self.source(ir), self.result(ir), ["base memref", "view"])?;
        verify_dynamic_sizes(ir, self.result(ir).ty(ir), self.sizes(ir))
    }
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> Result {
        let expected = transposed_type(ir, ranked(ir, self.in_(ir)), self.permutation(ir))?;
        let (expected, result) =
            (expected.canonicalize_strided_layout(ir), ranked(ir, self.result(ir)));
        ensure!(
            result.canonicalize_strided_layout(ir) == expected,
            "result type '{}' is not equivalent to the canonical transposed input type '{}'",
            result.display(ir),
            expected.display(ir)
        );
        Ok(())
    }
}
