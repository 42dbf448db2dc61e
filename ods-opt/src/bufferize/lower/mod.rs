//! Rewrites the bundled ops into ops on buffers, one file for each dialect.

mod arith;
mod bufferization;
#[cfg(feature = "cf")]
mod cf;
mod func;
#[cfg(feature = "scf")]
mod scf;
mod tensor;
#[cfg(feature = "vector")]
mod vector;

use ods_runtime::prelude::*;

use super::Rewriter;

/// The rewriting methods of [`Bufferizable`](super::Bufferizable), which the models forward to.
pub(super) trait Lower: TypedOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        rewriter.default_buffer_type(value)
    }

    /// By default, the op around this one rewrites it.
    fn bufferize(self, _: &mut Rewriter) -> Result {
        Ok(())
    }
}
