//! Offers [`Memory`] at the rewriter's place, with the hooks and the alignment of the run.

use ods_defs::arith::constant_index;
use ods_defs::memref::DimOp;
use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;

use super::Rewriter;
use crate::bufferize::Memory;

impl<'a> Rewriter<'a> {
    fn memory(&self) -> Memory<'a> {
        Memory { hooks: &self.options.hooks, alignment: self.options.alignment() }
    }

    /// Allocates a buffer of type `ty`.
    pub fn create_alloc(&mut self, ty: Type, dynamic_sizes: &[Value]) -> Result<Value> {
        self.memory().allocate(self, ty, dynamic_sizes)
    }

    /// Allocates a buffer of type `ty` with the sizes of `original`.
    pub fn create_alloc_like(&mut self, original: Value, ty: Type) -> Result<Value> {
        self.memory().allocate_like(self, original, ty)
    }

    /// Copies the contents of the buffer `from` into the buffer `to`.
    pub fn create_copy(&mut self, from: Value, to: Value) -> Result {
        self.memory().copy(self, from, to)
    }

    /// Allocates a buffer of type `ty` with the sizes and the contents of `original`.
    pub fn create_clone(&mut self, original: Value, ty: Type) -> Result<Value> {
        self.memory().copy_as(self, original, ty)
    }

    /// The same memory under the type `ty`: `buffer` itself if it has that type, else what the hook
    /// builds, else a `memref.cast`.
    pub fn create_cast(&mut self, buffer: Value, ty: Type) -> Result<Value> {
        self.memory().cast(self, buffer, ty)
    }

    /// The contents of `buffer` in a buffer of type `ty`: a cast if that always holds, else a copy.
    pub fn cast_or_copy(&mut self, buffer: Value, ty: Type) -> Result<Value> {
        self.memory().cast_or_copy(self, buffer, ty)
    }

    /// The size of one dimension of a ranked memref.
    pub(in crate::bufferize) fn size_of(
        &mut self,
        buffer: Value,
        dimension: usize,
    ) -> Result<Mixed> {
        match buffer.ty(self).dim_size(self, dimension) {
            Some(size) if size != DYNAMIC => Ok(Mixed::Static(size)),
            _ => {
                let index = constant_index(self, dimension as i64)?;
                DimOp::build(buffer, index).value(self).map(Mixed::Dynamic)
            }
        }
    }
}
