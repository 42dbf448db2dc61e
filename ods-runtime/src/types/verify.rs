//! The rules for what builtin types may contain.
//!
//! Constructors do not check them, since IR is often invalid halfway through a rewrite; the parser does.

use crate::{
    Attr, AttrKind, Context, DYNAMIC, IntegerType, Result, StridedLayoutAttr, Type, TypeKind, bail,
    ensure,
};

impl Type {
    /// Checks the parts of a builtin type, but not the parts of those parts.
    pub fn verify(self, ctx: &Context) -> Result {
        match self.kind(ctx) {
            TypeKind::Integer { width, .. } => {
                ensure!(
                    *width <= IntegerType::MAX_WIDTH,
                    "integer bitwidth is limited to {} bits",
                    IntegerType::MAX_WIDTH
                );
            }
            TypeKind::Complex(element) => {
                ensure!(element.is_int_or_float(ctx), "invalid element type for complex")
            }
            TypeKind::Vector { shape, element, .. } => {
                ensure!(
                    element.is_vector_element(ctx),
                    "failed to verify 'elementType': VectorElementTypeInterface instance"
                );
                ensure!(
                    shape.iter().all(|&size| size > 0),
                    "vector types must have positive constant sizes but got {}",
                    super::shape::listed(shape)
                );
            }
            TypeKind::RankedTensor { element, .. } | TypeKind::UnrankedTensor { element } => {
                ensure!(element.is_tensor_element(ctx), "invalid tensor element type");
                ensure!(has_valid_sizes(self, ctx), "invalid tensor dimension size");
            }
            TypeKind::MemRef { element, memory_space, .. }
            | TypeKind::UnrankedMemRef { element, memory_space } => {
                ensure!(element.is_memref_element(ctx), "invalid memref element type");
                ensure!(has_valid_sizes(self, ctx), "invalid memref size");
                if let TypeKind::MemRef { shape, layout: Some(layout), .. } = self.kind(ctx) {
                    verify_layout(*layout, shape.len(), ctx)?;
                }
                ensure!(
                    memory_space.is_none_or(|space| is_memory_space(space, ctx)),
                    "unsupported memory space Attribute"
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether vectors can hold this type.
    pub fn is_vector_element(self, ctx: &Context) -> bool {
        self.is_int_or_index_or_float(ctx) || self.is_dialect_vector_element(ctx)
    }

    /// Whether tensors can hold this type.
    pub fn is_tensor_element(self, ctx: &Context) -> bool {
        use TypeKind::{Complex, Dialect, Opaque, Vector};
        self.is_int_or_index_or_float(ctx)
            || matches!(self.kind(ctx), Complex(_) | Vector { .. } | Opaque { .. } | Dialect(_))
    }

    /// Whether memrefs can hold this type.
    pub fn is_memref_element(self, ctx: &Context) -> bool {
        use TypeKind::{Complex, MemRef, UnrankedMemRef, Vector};
        self.is_int_or_index_or_float(ctx)
            || matches!(
                self.kind(ctx),
                Complex(_) | Vector { .. } | MemRef { .. } | UnrankedMemRef { .. }
            )
            || self.is_dialect_memref_element(ctx)
    }
}

fn has_valid_sizes(ty: Type, ctx: &Context) -> bool {
    ty.shape(ctx).unwrap_or_default().iter().all(|&size| size >= 0 || size == DYNAMIC)
}

fn verify_layout(layout: Attr, rank: usize, ctx: &Context) -> Result {
    if let Some(strided) = layout.cast::<StridedLayoutAttr>(ctx) {
        ensure!(
            strided.strides(ctx).len() == rank,
            "expected the number of strides to match the rank"
        );
        return Ok(());
    }
    let Some(map) = layout.layout_map(ctx) else {
        bail!("expected a memref layout, but got {}", layout.display(ctx))
    };
    let dims = map.dim_count(ctx);
    ensure!(dims == rank, "memref layout mismatch between rank and affine map: {rank} != {dims}");
    Ok(())
}

fn is_memory_space(attr: Attr, ctx: &Context) -> bool {
    use AttrKind::{Dialect, Dictionary, Integer, Opaque, String};
    matches!(
        attr.kind(ctx),
        Integer { .. } | String { .. } | Dictionary(_) | Dialect(_) | Opaque { .. }
    )
}
