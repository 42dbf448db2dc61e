//! Ops that take a slice out of a tensor or put one in.

use ods_runtime::prelude::*;
use ods_runtime::{Draft, shape};

use super::{ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp, Slice};
use crate::shared::sizes::shape_of;
use crate::shared::slice::verify_in_bounds;

/// Checks that `part` has the type of a slice of `whole`, perhaps without dimensions of size 1.
fn verify_slice(ir: &Ir, whole: Value, part: Value, lists @ [_, sizes, _]: [&[i64]; 3]) -> Result {
    let shape = shape_of(ir, part);
    ensure!(shape.len() <= sizes.len(), "expected rank to be smaller or equal to the other rank. ");
    ensure!(
        shape == sizes || shape::rank_reduction_mask(sizes, shape).is_some(),
        "expected type to be '{}' or a rank-reduced version. (size mismatch) ",
        whole.ty(ir).with_shape(ir, sizes).display(ir)
    );
    let element = whole.ty(ir).element_or_self(ir);
    ensure!(
        part.ty(ir).element_or_self(ir) == element,
        "expected element type to be '{}'",
        element.display(ir)
    );
    verify_in_bounds(shape_of(ir, whole), lists)
}

impl ExtractSliceOp {
    /// Starts an op that gives `slice` of `source`.
    pub fn build_slice(ctx: &Context, result: Type, source: Value, slice: &Slice) -> Draft<Self> {
        slice.complete(ctx, Draft::new().with_results(&[result]).with_operands(&[source]))
    }
}

impl Verify for ExtractSliceOp {
    fn verify(self, ir: &Ir) -> Result {
        let lists = [self.static_offsets(ir), self.static_sizes(ir), self.static_strides(ir)];
        verify_slice(ir, self.source(ir), self.result(ir), lists)
    }
}

impl InsertSliceOp {
    /// Starts an op that puts `source` in place of `slice` of `dest`.
    pub fn build_slice(ctx: &Context, source: Value, dest: Value, slice: &Slice) -> Draft<Self> {
        slice.complete(ctx, Draft::new().inferred().with_operands(&[source]).with_operands(&[dest]))
    }
}

impl Verify for InsertSliceOp {
    fn verify(self, ir: &Ir) -> Result {
        let lists = [self.static_offsets(ir), self.static_sizes(ir), self.static_strides(ir)];
        verify_slice(ir, self.dest(ir), self.source(ir), lists)
    }
}

impl Verify for ParallelInsertSliceOp {
    fn verify(self, ir: &Ir) -> Result {
        let parent = self.parent_op(ir);
        ensure!(
            parent.is_some_and(|parent| parent.has_marker(ir, "InParallel")),
            "expected InParallelOpInterface parent, got: {}",
            parent.map_or("none", |parent| parent.name(ir))
        );
        let lists = [self.static_offsets(ir), self.static_sizes(ir), self.static_strides(ir)];
        verify_slice(ir, self.dest(ir), self.source(ir), lists)
    }
}
