//! Allocates, copies and casts buffers. The pass does these nowhere else, so the hooks see them all.

use ods_defs::arith::constant_index;
use ods_defs::memref::{self, AllocOp, CastOp, CopyOp, DimOp};
use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;
use ods_runtime::{BaseMemRefType, MemRefType};

use super::Rewriter;
use crate::bufferize::Allocation;

impl Rewriter<'_> {
    /// Allocates a buffer of type `ty`.
    pub fn create_alloc(&mut self, ty: Type, dynamic_sizes: &[Value]) -> Result<Value> {
        self.allocate(ty, dynamic_sizes, None)
    }

    /// Copies the contents of the buffer `from` into the buffer `to`.
    pub fn create_copy(&mut self, from: Value, to: Value) -> Result {
        if let Some(hook) = &self.options.hooks.copy {
            return hook(self, from, to);
        }
        self.require_memref("copy", from.ty(self))?;
        self.require_memref("copy", to.ty(self))?;
        CopyOp::build(from, to).insert(self).map(drop)
    }

    /// Allocates a buffer of type `ty` with the sizes and the contents of `original`.
    pub fn create_clone(&mut self, original: Value, ty: Type) -> Result<Value> {
        let clone = self.create_alloc_like(original, ty)?;
        self.create_copy(original, clone)?;
        Ok(clone)
    }

    /// Allocates a buffer of type `ty` with the sizes of `original`.
    pub fn create_alloc_like(&mut self, original: Value, ty: Type) -> Result<Value> {
        let mut sizes = Values::new();
        let shape = ty.cast::<MemRefType>(self).map(|ty| ty.shape(self.ctx()));
        for (dimension, &size) in (0..).zip(shape.unwrap_or_default()) {
            if size == DYNAMIC {
                sizes.push(self.create_dim(original, dimension)?);
            }
        }
        self.allocate(ty, &sizes, Some(original))
    }

    /// The same memory under the type `ty`: `buffer` itself if it has that type, else what the hook
    /// builds, else a `memref.cast`.
    pub fn create_cast(&mut self, buffer: Value, ty: Type) -> Result<Value> {
        let from = buffer.ty(self);
        if from == ty {
            return Ok(buffer);
        }
        if let Some(hook) = &self.options.hooks.cast {
            let cast = hook(self, buffer, ty)?;
            return self.check_type("cast", cast, ty);
        }
        self.require_memref("cast", from)?;
        self.require_memref("cast", ty)?;
        ensure!(
            memref::can_cast(self, from, ty),
            "needs a cast from '{}' to '{}', which is impossible",
            from.display(self),
            ty.display(self)
        );
        CastOp::build(ty, buffer).value(self)
    }

    /// The contents of `buffer` in a buffer of type `ty`: a cast, unless it is one of memrefs that
    /// might not hold at run time, and then a copy.
    pub fn cast_or_copy(&mut self, buffer: Value, ty: Type) -> Result<Value> {
        let (ctx, from) = (self.ctx(), buffer.ty(self));
        let memrefs = from.cast::<BaseMemRefType>(ctx).zip(ty.cast::<BaseMemRefType>(ctx));
        let Some((_, target)) = memrefs.filter(|_| !memref::cast_always_holds(ctx, from, ty))
        else {
            return self.create_cast(buffer, ty);
        };
        let allocated = match (ty.cast::<MemRefType>(ctx), from.shape(ctx)) {
            (Some(ranked), _) if is_allocatable(ctx, ranked) => ty,
            (_, Some(shape)) => {
                let (element, space) = (target.element_type(ctx), target.memory_space(ctx));
                *MemRefType::with_layout(ctx, shape, element, None, space)
            }
            (_, None) => from,
        };
        ensure!(
            memref::cast_always_holds(ctx, allocated, ty),
            "needs '{}' as '{}', which can be neither cast to nor allocated",
            from.display(ctx),
            ty.display(ctx)
        );
        let clone = self.create_clone(buffer, allocated)?;
        self.create_cast(clone, ty)
    }

    /// The size of one dimension of a ranked memref.
    pub(in crate::bufferize) fn size_of(
        &mut self,
        buffer: Value,
        dimension: usize,
    ) -> Result<Mixed> {
        match buffer.ty(self).dim_size(self, dimension) {
            Some(size) if size != DYNAMIC => Ok(Mixed::Static(size)),
            _ => self.create_dim(buffer, dimension as i64).map(Mixed::Dynamic),
        }
    }

    fn create_dim(&mut self, buffer: Value, dimension: i64) -> Result<Value> {
        let index = constant_index(self, dimension)?;
        DimOp::build(buffer, index).value(self)
    }

    fn allocate(
        &mut self,
        ty: Type,
        dynamic_sizes: &[Value],
        original: Option<Value>,
    ) -> Result<Value> {
        let alignment = self.options.alignment();
        if let Some(hook) = &self.options.hooks.allocate {
            let buffer = hook(self, Allocation { ty, dynamic_sizes, alignment, original })?;
            return self.check_type("allocate", buffer, ty);
        }
        self.require_memref("allocate", ty)?;
        ensure!(ty.has_rank(self), "cannot allocate '{}', which has no rank", ty.display(self));
        AllocOp::build(ty, dynamic_sizes, &[]).alignment(alignment).value(self)
    }

    fn require_memref(&self, hook: &str, ty: Type) -> Result {
        ensure!(
            ty.is::<BaseMemRefType>(self),
            "needs to {hook} '{}', which is no memref, and there is no '{hook}' hook",
            ty.display(self)
        );
        Ok(())
    }

    fn check_type(&self, hook: &str, buffer: Value, expected: Type) -> Result<Value> {
        ensure!(
            buffer.ty(self) == expected,
            "needs '{}', but the '{hook}' hook gave '{}'",
            expected.display(self),
            buffer.ty(self).display(self)
        );
        Ok(buffer)
    }
}

/// Whether the sizes are all that an allocation needs to know.
fn is_allocatable(ctx: &Context, ty: MemRefType) -> bool {
    ty.layout_map(ctx).symbol_count(ctx) == 0
}
