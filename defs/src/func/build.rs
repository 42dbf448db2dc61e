//! Builds a function from a closure.

use ods_runtime::{FunctionType, prelude::*};

use super::{FuncOp, ReturnOp};

impl FuncOp {
    /// A function whose `body` gets the arguments, and gives the values to return. Their types
    /// complete the signature. It is returned from the block in which `body` leaves its builder.
    pub fn create<R: AsRef<[Value]>>(
        builder: &mut Builder<'_>,
        name: &str,
        inputs: &[Type],
        body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<R>,
    ) -> Result<Self> {
        let op = Self::build(name, FunctionType::new(builder, inputs, &[])).insert(builder)?;
        let end = builder.build_block(op.body(builder), inputs, |inside, arguments| {
            let results = body(inside, arguments)?;
            ReturnOp::build(results.as_ref()).insert(inside)
        })?;
        let results: Types = end.operand_types(builder).collect();
        let signature = Attr::of_type(builder, FunctionType::new(builder, inputs, &results));
        builder.set_attr(*op, "function_type", signature);
        Ok(op)
    }
}
