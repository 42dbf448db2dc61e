//! Builds a `tensor.generate` from a closure.

use ods_runtime::prelude::*;

use super::{GenerateOp, YieldOp};

impl GenerateOp {
    /// A tensor of type `ty` in which `element` gives the element at each list of indices.
    pub fn create(
        builder: &mut Builder<'_>,
        ty: Type,
        dynamic_sizes: &[Value],
        element: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<Value>,
    ) -> Result<Self> {
        let op = Self::build(ty, dynamic_sizes).insert(builder)?;
        let indices = vec![Type::INDEX; ty.rank(builder).unwrap_or(0)];
        builder.build_block(op.body(builder), &indices, |inside, indices| {
            YieldOp::build(element(inside, indices)?).insert(inside)
        })?;
        Ok(op)
    }
}
