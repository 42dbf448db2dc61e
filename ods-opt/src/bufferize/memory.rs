//! Allocates, copies, casts and frees buffers. Passes do these nowhere else, so the hooks see them all.

use ods_defs::arith::{MulIOp, constant_index};
use ods_defs::bufferization::cast_always_holds;
use ods_defs::memref::{
    self, AllocOp, CastOp, CopyOp, DeallocOp, DimOp, ExtractStridedMetadataOp, RankOp, ReshapeOp,
    StoreOp,
};
use ods_defs::scf::ForOp;
use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;
use ods_runtime::{BaseMemRefType, EffectKind, MemRefType, UnrankedMemRefType};

use super::{Allocation, Hooks, reinterpret};

/// Builds the ops that manage buffers: those of the hooks, or else those of `memref`.
#[derive(Clone, Copy)]
pub struct Memory<'a> {
    /// What to build in place of the ops of `memref`.
    pub hooks: &'a Hooks,
    /// The alignment of new buffers, in bytes.
    pub alignment: Option<i64>,
}

impl Memory<'_> {
    /// Allocates a buffer of type `ty`.
    pub fn allocate(self, builder: &mut Builder<'_>, ty: Type, sizes: &[Value]) -> Result<Value> {
        self.request(builder, ty, sizes, None)
    }

    /// Allocates a buffer of type `ty` with the sizes of `original`.
    pub fn allocate_like(
        self,
        builder: &mut Builder<'_>,
        original: Value,
        ty: Type,
    ) -> Result<Value> {
        if let Some(ty) = ty.cast::<UnrankedMemRefType>(builder) {
            return self.allocate_unranked(builder, original, ty);
        }
        let sizes = dynamic_sizes(builder, original, ty)?;
        self.request(builder, ty, &sizes, Some(original))
    }

    /// Copies the contents of the buffer `from` into the buffer `to`.
    pub fn copy(self, builder: &mut Builder<'_>, from: Value, to: Value) -> Result {
        if let Some(hook) = &self.hooks.copy {
            return hook(builder, from, to);
        }
        require_memref("copy", from.ty(builder), builder)?;
        require_memref("copy", to.ty(builder), builder)?;
        CopyOp::build(from, to).insert(builder).map(drop)
    }

    /// A new buffer of type `ty` with the sizes and the contents of `original`.
    pub fn copy_as(self, builder: &mut Builder<'_>, original: Value, ty: Type) -> Result<Value> {
        let allocated = allocatable_type(builder, original.ty(builder), ty)?;
        let copy = self.allocate_like(builder, original, allocated)?;
        self.copy(builder, original, copy)?;
        self.cast(builder, copy, ty)
    }

    /// The same, but any strides are laid out in a flat allocation, and the `clone` hook comes first.
    pub fn clone_buffer(
        self,
        builder: &mut Builder<'_>,
        original: Value,
        ty: Type,
    ) -> Result<Value> {
        if let Some(hook) = &self.hooks.clone {
            let clone = hook(builder, original, ty)?;
            return check_type("clone", clone, ty, builder);
        }
        let Some(ranked) = ty.cast::<MemRefType>(builder) else {
            return self.copy_as(builder, original, ty);
        };
        let sizes = dynamic_sizes(builder, original, ty)?;
        let clone = self.allocate_as(builder, ranked, &sizes)?;
        self.copy(builder, original, clone).map(|()| clone)
    }

    /// Frees the allocation that `buffer` is or views.
    pub fn deallocate(self, builder: &mut Builder<'_>, buffer: Value) -> Result {
        if let Some(hook) = &self.hooks.deallocate {
            return hook(builder, buffer);
        }
        let ty = buffer.ty(builder);
        require_memref("deallocate", ty, builder)?;
        let is_allocation = (buffer.defining_op(builder))
            .is_some_and(|op| op.has_effect(builder, EffectKind::Allocate, buffer));
        let base = match (ty.cast::<MemRefType>(builder), ty.cast::<UnrankedMemRefType>(builder)) {
            _ if is_allocation => buffer,
            (Some(ranked), _) if ranked.strides_and_offset(builder).is_some() => {
                ExtractStridedMetadataOp::build(buffer).insert(builder)?.base_buffer(builder)
            }
            (_, Some(unranked)) => {
                let (element, space) =
                    (unranked.element_type(builder), unranked.memory_space(builder));
                let scalar = *MemRefType::with_layout(builder, &[], element, None, space);
                reinterpret(builder, scalar, buffer, Mixed::Static(0), &[], &[])?
            }
            _ => buffer,
        };
        DeallocOp::build(base).insert(builder).map(drop)
    }

    /// The same memory under the type `ty`: `buffer` itself if it has that type.
    pub fn cast(self, builder: &mut Builder<'_>, buffer: Value, ty: Type) -> Result<Value> {
        let from = buffer.ty(builder);
        if from == ty {
            return Ok(buffer);
        }
        if let Some(hook) = &self.hooks.cast {
            let cast = hook(builder, buffer, ty)?;
            return check_type("cast", cast, ty, builder);
        }
        require_memref("cast", from, builder)?;
        require_memref("cast", ty, builder)?;
        ensure!(
            memref::can_cast(builder, from, ty),
            "needs a cast from '{}' to '{}', which is impossible",
            from.display(builder),
            ty.display(builder)
        );
        CastOp::build(ty, buffer).value(builder)
    }

    /// The contents of `buffer` in a buffer of type `ty`: a cast if that always holds, else a copy.
    pub fn cast_or_copy(self, builder: &mut Builder<'_>, buffer: Value, ty: Type) -> Result<Value> {
        match cast_always_holds(builder, buffer.ty(builder), ty) {
            true => self.cast(builder, buffer, ty),
            false => self.copy_as(builder, buffer, ty),
        }
    }

    /// Nothing unranked can be allocated, so this reshapes a flat buffer with as many elements.
    fn allocate_unranked(
        self,
        builder: &mut Builder<'_>,
        original: Value,
        ty: UnrankedMemRefType,
    ) -> Result<Value> {
        let rank = RankOp::build(original).value(builder)?;
        let shape_type = *MemRefType::new(builder, &[DYNAMIC], Type::INDEX);
        let shape = self.allocate(builder, shape_type, &[rank])?;
        let (zero, one) = (constant_index(builder, 0)?, constant_index(builder, 1)?);
        let sizes = ForOp::create(builder, [zero, rank, one], &[one], |inside, dim, product| {
            let size = DimOp::build(original, dim).value(inside)?;
            StoreOp::build(size, shape, &[dim]).insert(inside)?;
            Ok([MulIOp::build(product[0], size).value(inside)?])
        })?;

        let (element, space) = (ty.element_type(builder), ty.memory_space(builder));
        let flat_type = *MemRefType::with_layout(builder, &[DYNAMIC], element, None, space);
        let count = sizes.results(builder)[0];
        let flat = self.allocate(builder, flat_type, &[count])?;
        let reshaped = ReshapeOp::build(*ty, flat, shape).value(builder)?;
        // What an `allocate` hook gives, only a `deallocate` hook can take back.
        if self.hooks.allocate.is_none() || self.hooks.can_deallocate() {
            self.deallocate(builder, shape)?;
        }
        Ok(reshaped)
    }

    fn request(
        self,
        builder: &mut Builder<'_>,
        ty: Type,
        dynamic_sizes: &[Value],
        original: Option<Value>,
    ) -> Result<Value> {
        let alignment = self.alignment;
        if let Some(hook) = &self.hooks.allocate {
            let buffer = hook(builder, Allocation { ty, dynamic_sizes, alignment, original })?;
            return check_type("allocate", buffer, ty, builder);
        }
        require_memref("allocate", ty, builder)?;
        ensure!(
            ty.has_rank(builder),
            "cannot allocate '{}', which has no rank",
            ty.display(builder)
        );
        AllocOp::build(ty, dynamic_sizes, &[]).alignment(alignment).value(builder)
    }
}

/// The sizes of `original` that are dynamic in `ty`, if that is a memref.
fn dynamic_sizes(builder: &mut Builder<'_>, original: Value, ty: Type) -> Result<Values> {
    let shape = ty.cast::<MemRefType>(builder).map(|ty| ty.shape(builder).to_vec());
    let dynamic = (0..).zip(shape.unwrap_or_default()).filter(|&(_, size)| size == DYNAMIC);
    dynamic
        .map(|(dimension, _)| {
            let index = constant_index(builder, dimension)?;
            DimOp::build(original, index).value(builder)
        })
        .collect()
}

/// The type to allocate for a copy of a buffer of type `from`, which is then cast to `to`.
fn allocatable_type(ctx: &Context, from: Type, to: Type) -> Result<Type> {
    let Some(target) = to.cast::<BaseMemRefType>(ctx) else {
        return Ok(to);
    };
    // The sizes are all that an allocation is told.
    let needs_only_sizes = |ty: MemRefType| ty.layout_map(ctx).symbol_count(ctx) == 0;
    let known_shape = from.shape(ctx).filter(|_| from.is::<BaseMemRefType>(ctx));
    let allocated = match known_shape.or(to.shape(ctx)) {
        Some(shape) if !to.cast(ctx).is_some_and(needs_only_sizes) => {
            let (element, space) = (target.element_type(ctx), target.memory_space(ctx));
            *MemRefType::with_layout(ctx, shape, element, None, space)
        }
        _ => to,
    };
    ensure!(
        memref::cast_always_holds(ctx, allocated, to),
        "needs '{}' as '{}', which can be neither cast to nor allocated",
        from.display(ctx),
        to.display(ctx)
    );
    Ok(allocated)
}

fn require_memref(hook: &str, ty: Type, ctx: &Context) -> Result {
    ensure!(
        ty.is::<BaseMemRefType>(ctx),
        "needs to {hook} '{}', which is no memref, and there is no '{hook}' hook",
        ty.display(ctx)
    );
    Ok(())
}

fn check_type(hook: &str, buffer: Value, expected: Type, ir: &Ir) -> Result<Value> {
    ensure!(
        buffer.ty(ir) == expected,
        "needs '{}', but the '{hook}' hook gave '{}'",
        expected.display(ir),
        buffer.ty(ir).display(ir)
    );
    Ok(buffer)
}
