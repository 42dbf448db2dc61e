//! Short ways to build arithmetic.

use std::ops::Deref;

use ods_runtime::{OpInfo, prelude::*};

use super::{ConstantOp, SelectOp};
use crate::shared::arithmetic::{arithmetic_methods, build_value, splat_attr, with_scalar};

/// Builds instructions that have one result, as `arith::Arithmetic` does for its dialect. Nothing
/// is folded, so each result is that of a new op, which can be decorated.
pub trait Arithmetic: Deref<Target = Ir> {
    arithmetic_methods!(SelectOp);

    /// An op that gives one truth value for each component of its operands.
    fn test(&mut self, info: &'static OpInfo, operands: &[Value]) -> Result<Value> {
        self.op(info, with_scalar(operands[0].ty(self), Type::I1, self), operands)
    }

    /// A comparison `T` of `value` with an integer of the same type.
    fn test_int<T: TypedOp>(&mut self, value: Value, with: i64) -> Result<Value> {
        let with = self.int(value.ty(self), with)?;
        self.test(T::INFO, &[value, with])
    }

    /// A comparison `T` of `value` with a float of the same type.
    fn test_float<T: TypedOp>(&mut self, value: Value, with: f64) -> Result<Value> {
        let with = self.float(value.ty(self), with)?;
        self.test(T::INFO, &[value, with])
    }
}

impl Arithmetic for Builder<'_> {
    fn op(&mut self, info: &'static OpInfo, ty: Type, operands: &[Value]) -> Result<Value> {
        build_value(self, info, ty, operands)
    }

    fn splat(&mut self, ty: Type, scalar: Attr) -> Result<Value> {
        ConstantOp::build(ty, splat_attr(self, ty, scalar)?).value(self)
    }
}
