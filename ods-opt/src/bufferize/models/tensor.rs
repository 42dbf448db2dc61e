//! How the ops of `tensor` use buffers.

use ods_defs::shared::constant_entry;
use ods_defs::tensor::{
    CastOp, CollapseShapeOp, ConcatOp, DimOp, EmptyOp, ExpandShapeOp, ExtractOp, ExtractSliceOp,
    FromElementsOp, GenerateOp, InsertOp, InsertSliceOp, PadOp, ParallelInsertSliceOp, RankOp,
    ReshapeOp, Slice, SplatOp,
};
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::alias::may_repeat_elements;
use crate::bufferize::{Alias, Aliases, Bufferizable, Facts, Subset};

pub(super) fn attach(context: &mut Context) {
    attach!(context, ConcatOp, EmptyOp, FromElementsOp, GenerateOp, PadOp, SplatOp);
    attach!(context, DimOp, RankOp, ExtractOp, InsertOp);
    attach!(context, CastOp, CollapseShapeOp, ExpandShapeOp, ReshapeOp);
    attach!(context, ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp);
}

models!(ConcatOp, FromElementsOp, GenerateOp, PadOp, SplatOp => allocating);
models!(DimOp, RankOp => never_reads);

impl Bufferizable<Bundled> for ExtractOp {
    lowering!();
}

impl Bufferizable<Bundled> for InsertOp {
    lowering!();
}

impl Bufferizable<Bundled> for EmptyOp {
    lowering!();
    allocating!();

    fn is_undefined(self, _: &Ir, _: Value) -> bool {
        true
    }
}

/// The result has the elements of the first operand.
macro_rules! retyping {
    () => {
        fn aliases(self, ir: &Ir, operand: usize, _: &Facts) -> Aliases {
            (operand == 0)
                .then(|| Alias::equivalent(Op::result(*self, ir, 0)))
                .into_iter()
                .collect()
        }
    };
}

/// The same, and the op does not look at them.
macro_rules! viewing {
    () => {
        retyping!();
        never_reads!();
    };
}

models!(CastOp, ExpandShapeOp => viewing);
// These count as reading, since they must copy a buffer that has gaps.
models!(CollapseShapeOp, ReshapeOp => retyping);

impl Bufferizable<Bundled> for ExtractSliceOp {
    lowering!();
    never_reads!();

    fn aliases(self, ir: &Ir, _: usize, _: &Facts) -> Aliases {
        Alias::view(self.result(ir)).into()
    }

    fn subset(self, ir: &Ir) -> Option<Subset> {
        Some(Subset::Extraction { source: 0, slice: Slice::of(ir, self)? })
    }
}

const SOURCE: usize = 0;
const DEST: usize = 1;

macro_rules! inserting {
    () => {
        fn reads(self, ir: &Ir, operand: usize, _: &Facts) -> bool {
            operand == SOURCE || !replaces_all(*self, ir)
        }

        fn writes(self, _: &Ir, operand: usize, _: &Facts) -> bool {
            operand == DEST
        }

        fn subset(self, ir: &Ir) -> Option<Subset> {
            Some(Subset::Insertion {
                source: SOURCE,
                dest: DEST,
                slice: Some(Slice::of(ir, self)?),
            })
        }
    };
}

models!(InsertSliceOp => inserting);

impl Bufferizable<Bundled> for ParallelInsertSliceOp {
    lowering!();
    inserting!();

    fn must_be_in_place(self, _: &Ir, operand: usize) -> bool {
        operand == DEST
    }
}

/// Whether an insertion has as many elements as its destination, all of them different.
fn replaces_all(insertion: Op, ir: &Ir) -> bool {
    let shape = insertion.operand(ir, DEST).ty(ir).shape(ir).unwrap_or_default();
    Slice::of(ir, insertion).is_some_and(|slice| {
        let sizes = slice.sizes.iter().map(|&size| constant_entry(size, ir));
        sizes.eq(shape.iter().map(|&size| Some(size))) && !may_repeat_elements(&slice, ir)
    })
}
