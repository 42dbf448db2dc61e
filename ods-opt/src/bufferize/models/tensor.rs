//! How the ops of `tensor` use buffers.

use ods_defs::tensor::{
    CastOp, CollapseShapeOp, ConcatOp, DimOp, EmptyOp, ExpandShapeOp, ExtractOp, ExtractSliceOp,
    FromElementsOp, GenerateOp, InsertOp, InsertSliceOp, PadOp, ParallelInsertSliceOp, RankOp,
    ReshapeOp, SplatOp,
};
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::Bufferizable;

pub(super) fn attach(context: &mut Context) {
    attach!(
        context,
        CastOp,
        CollapseShapeOp,
        ConcatOp,
        DimOp,
        EmptyOp,
        ExpandShapeOp,
        ExtractOp,
        ExtractSliceOp,
        FromElementsOp,
        GenerateOp,
        InsertOp,
        InsertSliceOp,
        PadOp,
        ParallelInsertSliceOp,
        RankOp,
        ReshapeOp,
        SplatOp
    );
}

impl Bufferizable<Bundled> for CastOp {
    lowering!();
}

impl Bufferizable<Bundled> for CollapseShapeOp {
    lowering!();
}

impl Bufferizable<Bundled> for ConcatOp {
    lowering!();
}

impl Bufferizable<Bundled> for DimOp {
    lowering!();
}

impl Bufferizable<Bundled> for EmptyOp {
    lowering!();
}

impl Bufferizable<Bundled> for ExpandShapeOp {
    lowering!();
}

impl Bufferizable<Bundled> for ExtractOp {
    lowering!();
}

impl Bufferizable<Bundled> for ExtractSliceOp {
    lowering!();
}

impl Bufferizable<Bundled> for FromElementsOp {
    lowering!();
}

impl Bufferizable<Bundled> for GenerateOp {
    lowering!();
}

impl Bufferizable<Bundled> for InsertOp {
    lowering!();
}

impl Bufferizable<Bundled> for InsertSliceOp {
    lowering!();
}

impl Bufferizable<Bundled> for PadOp {
    lowering!();
}

impl Bufferizable<Bundled> for ParallelInsertSliceOp {
    lowering!();
}

impl Bufferizable<Bundled> for RankOp {
    lowering!();
}

impl Bufferizable<Bundled> for ReshapeOp {
    lowering!();
}

impl Bufferizable<Bundled> for SplatOp {
    lowering!();
}
