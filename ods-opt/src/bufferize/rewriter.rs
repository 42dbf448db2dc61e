//! What an op uses to rewrite itself.

use ods_runtime::prelude::*;

/// Builds ops on buffers, and knows the buffer of each tensor.
pub struct Rewriter<'a> {
    builder: Builder<'a>,
}

impl Rewriter<'_> {
    /// The type of the buffer of `value`, if its op says nothing else.
    pub fn default_buffer_type(&mut self, value: Value) -> Result<Type> {
        bail!(
            "no buffer type for '{}'",
            value.ty(&self.builder).display(&self.builder)
        )
    }
}
