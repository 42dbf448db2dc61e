//! Builds loops and conditionals from closures, which get a builder inside the new op and give
//! the values to yield.

use ods_runtime::IntegerSetAttr;
use ods_runtime::affine::AffineMap;
use ods_runtime::prelude::*;

use super::{ForOp, IfOp, LoadOp, StoreOp, YieldOp};
use crate::shared::nest::yielding_block;

/// One end of an `affine.for`. An `i64` and a [`Value`] turn into one.
#[derive(Clone, Debug)]
pub enum Bound {
    /// A number.
    Constant(i64),
    /// A value that is a valid symbol at the loop.
    Symbol(Value),
    /// The greatest result of a map for a lower bound, and the least for an upper one.
    Map(AffineMap, Values),
}

impl From<i64> for Bound {
    fn from(number: i64) -> Self {
        Self::Constant(number)
    }
}

impl From<Value> for Bound {
    fn from(symbol: Value) -> Self {
        Self::Symbol(symbol)
    }
}

impl Bound {
    fn into_map(self, ctx: &Context) -> (AffineMap, Values) {
        match self {
            Self::Constant(number) => (AffineMap::constant(ctx, number), Values::new()),
            Self::Symbol(symbol) => (AffineMap::symbol_identity(ctx), smallvec![symbol]),
            Self::Map(map, operands) => (map, operands),
        }
    }
}

impl ForOp {
    /// A loop whose `body` gets the induction variable and the carried values, and gives the next ones.
    pub fn create<R: AsRef<[Value]>>(
        builder: &mut Builder<'_>,
        (lower, upper, step): (impl Into<Bound>, impl Into<Bound>, i64),
        inits: &[Value],
        body: impl FnOnce(&mut Builder<'_>, Value, &[Value]) -> Result<R>,
    ) -> Result<Self> {
        let (lower, of_lower) = lower.into().into_map(builder);
        let (upper, of_upper) = upper.into().into_map(builder);
        let types: Types = [Type::INDEX].into_iter().chain(builder.types_of(inits)).collect();
        let op = Self::build(&types[1..], &of_lower, &of_upper, inits, lower, upper, step)
            .insert(builder)?;
        yielding_block::<YieldOp, _>(builder, op.region(builder), &types, |inside, arguments| {
            body(inside, arguments[0], &arguments[1..])
        })?;
        Ok(op)
    }
}

/// One `affine.for` from zero up to each of `sizes`, around a `body` that gets all induction
/// variables and the carried values, and gives the next ones. Gives the last ones.
pub fn loop_nest<R: AsRef<[Value]>>(
    builder: &mut Builder<'_>,
    sizes: &[impl Into<Bound> + Clone],
    inits: &[Value],
    body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> Result<R>,
) -> Result<Values> {
    crate::shared::nest::build(builder, sizes, inits, body, |builder, size, carried| {
        let range = (0, size.clone(), 1);
        Ok(*ForOp::create(builder, range, carried, |_, _, carried| Ok(Values::from(carried)))?)
    })
}

impl IfOp {
    /// A conditional on whether `operands` lie in `set`, whose two arms give values of `types`.
    pub fn create<R: AsRef<[Value]>, S: AsRef<[Value]>>(
        builder: &mut Builder<'_>,
        (set, operands): (IntegerSetAttr, &[Value]),
        types: &[Type],
        then: impl FnOnce(&mut Builder<'_>) -> Result<R>,
        otherwise: impl FnOnce(&mut Builder<'_>) -> Result<S>,
    ) -> Result<Self> {
        let op = Self::build(types, operands, set).insert(builder)?;
        yielding_block::<YieldOp, _>(builder, op.then_region(builder), &[], |inside, _| {
            then(inside)
        })?;
        yielding_block::<YieldOp, _>(builder, op.else_region(builder), &[], |inside, _| {
            otherwise(inside)
        })?;
        Ok(op)
    }
}

/// Reads the element of `memref` whose subscripts are just `indices`.
pub fn load(builder: &mut Builder<'_>, memref: Value, indices: &[Value]) -> Result<Value> {
    LoadOp::build(memref, indices, AffineMap::identity(builder, indices.len())).value(builder)
}

/// Writes the element of `memref` whose subscripts are just `indices`.
pub fn store(builder: &mut Builder<'_>, value: Value, memref: Value, indices: &[Value]) -> Result {
    let map = AffineMap::identity(builder, indices.len());
    StoreOp::build(value, memref, indices, map).insert(builder).map(drop)
}
