//! Lays a memref with any strides out in a flat buffer, since only those without a layout can be allocated.

use ods_defs::arith::{AddIOp, Arithmetic, MulIOp};
use ods_defs::memref::{ReinterpretCastOp, cast_always_holds};
use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;
use ods_runtime::{MemRefType, Strides};

use super::Memory;

/// Views the allocation of `source` as a `ty` with this offset, these sizes and these strides.
pub(crate) fn reinterpret(
    builder: &mut Builder<'_>,
    ty: Type,
    source: Value,
    offset: Mixed,
    sizes: &[Mixed],
    strides: &[Mixed],
) -> Result<Value> {
    let [offsets, sizes, strides] = [&[offset][..], sizes, strides].map(Mixed::split);
    ReinterpretCastOp::build(
        ty, source, &offsets.1, &sizes.1, &strides.1, &offsets.0, &sizes.0, &strides.0,
    )
    .value(builder)
}

/// Erases the constants that folding has left over since the IR had `count` ops.
pub(crate) fn erase_unused_constants(count: usize, ir: &mut Ir) {
    let is_unused = |op: &Op| op.has_trait(ir, Traits::CONSTANT_LIKE) && !op.has_uses(ir);
    ir.ops_created_since(count)
        .filter(is_unused)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|op| ir.erase(op));
}

impl Memory<'_> {
    /// Allocates a buffer of type `ty`, by way of one without a layout.
    pub fn allocate_as(
        self,
        builder: &mut Builder<'_>,
        ty: MemRefType,
        dynamic_sizes: &[Value],
    ) -> Result<Value> {
        let plain = *ty.replace_layout(builder, None);
        if cast_always_holds(builder, plain, *ty) {
            let buffer = self.allocate(builder, plain, dynamic_sizes)?;
            return self.cast(builder, buffer, *ty);
        }
        let Some(layout) = ty.strides_and_offset(builder) else {
            let needs_only_sizes = ty.layout_map(builder).symbol_count(builder) == 0;
            ensure!(needs_only_sizes, "cannot allocate '{}'", ty.display(builder));
            return self.allocate(builder, *ty, dynamic_sizes);
        };
        let (sizes, count) = (Mixed::join(ty.shape(builder), dynamic_sizes), builder.op_count());
        let buffer = self.allocate_strided(builder, ty, &sizes, &layout)?;
        erase_unused_constants(count, builder);
        Ok(buffer)
    }

    /// The dimensions whose strides are dynamic go around the others.
    fn allocate_strided(
        self,
        builder: &mut Builder<'_>,
        ty: MemRefType,
        sizes: &[Mixed],
        layout: &Strides,
    ) -> Result<Value> {
        // How far the static strides reach from the first element, backwards and forwards.
        let mut reaches = [builder.index(0)?, builder.index(1)?];
        for (&size, &stride) in sizes.iter().zip(&layout.strides).filter(|(_, it)| **it != DYNAMIC)
        {
            let (size, reach) = (builder.mixed(size)?, &mut reaches[usize::from(stride > 0)]);
            let length = builder.apply_int::<MulIOp>(size, stride.abs())?;
            *reach = builder.apply::<AddIOp>(&[length, *reach])?;
        }
        let offset = match layout.offset {
            DYNAMIC => Mixed::Dynamic(reaches[0]),
            offset => Mixed::Static(offset),
        };
        let mut span = builder.apply::<AddIOp>(&reaches)?;
        let mut strides: Vec<Mixed> = layout.strides.iter().map(|&it| Mixed::Static(it)).collect();
        for dimension in (0..sizes.len()).rev().filter(|&it| layout.strides[it] == DYNAMIC) {
            strides[dimension] = Mixed::Dynamic(span);
            let size = builder.mixed(sizes[dimension])?;
            span = builder.apply::<MulIOp>(&[span, size])?;
        }
        let start = builder.mixed(offset)?;
        let count = builder.apply::<AddIOp>(&[span, start])?;
        let (element, space) = (ty.element_type(builder), ty.memory_space(builder));
        let flat_type = *MemRefType::with_layout(builder, &[DYNAMIC], element, None, space);
        let flat = self.allocate(builder, flat_type, &[count])?;
        reinterpret(builder, *ty, flat, offset, sizes, &strides)
    }
}
