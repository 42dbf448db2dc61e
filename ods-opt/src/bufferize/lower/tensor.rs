//! Rewrites the ops of `tensor`.

use ods_defs::tensor::{
    CastOp, CollapseShapeOp, ConcatOp, DimOp, EmptyOp, ExpandShapeOp, ExtractOp, ExtractSliceOp,
    FromElementsOp, GenerateOp, InsertOp, InsertSliceOp, PadOp, ParallelInsertSliceOp, RankOp,
    ReshapeOp, SplatOp,
};

use super::Lower;

impl Lower for CastOp {}
impl Lower for CollapseShapeOp {}
impl Lower for ConcatOp {}
impl Lower for DimOp {}
impl Lower for EmptyOp {}
impl Lower for ExpandShapeOp {}
impl Lower for ExtractOp {}
impl Lower for ExtractSliceOp {}
impl Lower for FromElementsOp {}
impl Lower for GenerateOp {}
impl Lower for InsertOp {}
impl Lower for InsertSliceOp {}
impl Lower for PadOp {}
impl Lower for ParallelInsertSliceOp {}
impl Lower for RankOp {}
impl Lower for ReshapeOp {}
impl Lower for SplatOp {}
