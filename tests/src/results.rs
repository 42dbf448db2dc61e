//! Results, and the functions from which some are inferred.

use ods_runtime::prelude::*;
use ods_runtime::{ComplexType, RankedTensorType, TupleType};

ods_runtime::include_dialect!("results");

impl Hooks for ResultsDialect {
    fn to_point(ctx: &Context, seed: Type) -> Result<Type> {
        ensure!(seed.is_float(ctx), "needs a float as its seed");
        Ok(ComplexType::new(ctx, seed).into())
    }

    fn to_line(ctx: &Context, point: Type) -> Result<Type> {
        Ok(RankedTensorType::new(ctx, &[2], point).into())
    }

    fn to_plane(ctx: &Context, line: Type) -> Result<Type> {
        Ok(TupleType::new(ctx, &[line, line]).into())
    }
}
