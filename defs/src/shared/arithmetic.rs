//! The short ways to build arithmetic, which `arith` and `spirv` both offer.

use ods_runtime::{DenseElementsAttr, OpInfo, prelude::*};

/// The methods that the traits `Arithmetic` of both dialects have. `$select` is the dialect's op.
macro_rules! arithmetic_methods {
    ($select:ty) => {
        /// The one result, of type `ty`, of an op with this definition.
        fn op(&mut self, info: &'static OpInfo, ty: Type, operands: &[Value]) -> Result<Value>;

        /// A constant of type `ty`: the number `scalar`, or a vector or tensor that is filled with it.
        fn splat(&mut self, ty: Type, scalar: Attr) -> Result<Value>;

        /// An integer or an index, or a vector of equal ones.
        fn int(&mut self, ty: Type, number: i64) -> Result<Value> {
            self.splat(ty, Attr::int(self, ty.element_or_self(self), number))
        }

        /// A float, or a vector of equal ones.
        fn float(&mut self, ty: Type, number: f64) -> Result<Value> {
            self.splat(ty, Attr::float(self, ty.element_or_self(self), number))
        }

        /// A `T` with the type of its first operand.
        fn apply<T: TypedOp>(&mut self, operands: &[Value]) -> Result<Value> {
            self.op(T::INFO, operands[0].ty(self), operands)
        }

        /// A `T` of `value` and an integer of the same type.
        fn apply_int<T: TypedOp>(&mut self, value: Value, number: i64) -> Result<Value> {
            let number = self.int(value.ty(self), number)?;
            self.apply::<T>(&[value, number])
        }

        /// A `T` of `value` and a float of the same type.
        fn apply_float<T: TypedOp>(&mut self, value: Value, number: f64) -> Result<Value> {
            let number = self.float(value.ty(self), number)?;
            self.apply::<T>(&[value, number])
        }

        /// `value` as a `ty`, through the cast `T` unless it is one already.
        fn convert<T: TypedOp>(&mut self, value: Value, ty: Type) -> Result<Value> {
            if value.ty(self) == ty { Ok(value) } else { self.op(T::INFO, ty, &[value]) }
        }

        /// `if_true` where `condition` holds, and else `if_false`.
        fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Result<Value> {
            self.op(<$select>::INFO, if_true.ty(self), &[condition, if_true, if_false])
        }
    };
}
pub(crate) use arithmetic_methods;

pub(crate) fn build_value(
    builder: &mut Builder<'_>,
    info: &'static OpInfo,
    ty: Type,
    operands: &[Value],
) -> Result<Value> {
    let mut state = OpState::new(info, builder.location());
    state.operands = operands.into();
    state.result_types.push(ty);
    Ok(builder.create(state)?.result(builder, 0))
}

pub(crate) fn splat_attr(ctx: &Context, ty: Type, scalar: Attr) -> Result<Attr> {
    match ty.element_type(ctx) {
        Some(_) => Ok(DenseElementsAttr::splat(ctx, ty, scalar)?.into()),
        None => Ok(scalar),
    }
}

/// `scalar`, or a vector or tensor of it if `like` is one.
pub fn with_scalar(like: Type, scalar: Type, ctx: &Context) -> Type {
    like.element_type(ctx).map_or(scalar, |_| like.with_element_type(ctx, scalar))
}
