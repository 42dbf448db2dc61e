//! The tables of methods by which a dialect's types and attributes take part in builtin types.
//!
//! A definition lists such a table among its `interfaces`, or one is attached to the context.
//! Nothing is known about the types of unregistered dialects, so they pass as elements.

use crate::affine::AffineMap;
use crate::{AffineMapAttr, Attr, Context, OpaqueType, StridedLayoutAttr, Type};

/// Marks a dialect's type that memrefs can hold.
pub struct MemRefElement;

/// Marks a dialect's type that vectors can hold.
pub struct VectorElement;

/// Makes a dialect's type a [`ShapedType`](crate::ShapedType).
pub struct ShapedTypeMethods {
    /// The type of the elements.
    pub element_type: fn(Type, &Context) -> Type,
    /// The size of each dimension; none without a rank.
    pub shape: fn(Type, &Context) -> Option<&[i64]>,
    /// The same kind of type with other elements and, if given, another shape.
    pub clone_with: fn(Type, &Context, Option<&[i64]>, Type) -> Type,
}

/// Makes a dialect's attribute a layout of memrefs.
pub struct MemRefLayoutMethods {
    /// The layout as a map from indices to positions.
    pub affine_map: fn(Attr, &Context) -> AffineMap,
}

impl Type {
    pub(super) fn is_dialect_memref_element(self, ctx: &Context) -> bool {
        self.is::<OpaqueType>(ctx) || self.vtable::<MemRefElement>(ctx).is_some()
    }

    pub(super) fn is_dialect_vector_element(self, ctx: &Context) -> bool {
        self.is::<OpaqueType>(ctx) || self.vtable::<VectorElement>(ctx).is_some()
    }

    pub(super) fn dialect_element_type(self, ctx: &Context) -> Option<Type> {
        Some((self.vtable::<ShapedTypeMethods>(ctx)?.element_type)(self, ctx))
    }

    pub(super) fn dialect_shape(self, ctx: &Context) -> Option<&[i64]> {
        (self.vtable::<ShapedTypeMethods>(ctx)?.shape)(self, ctx)
    }

    pub(super) fn dialect_clone_with(
        self,
        ctx: &Context,
        shape: Option<&[i64]>,
        element: Type,
    ) -> Option<Type> {
        Some((self.vtable::<ShapedTypeMethods>(ctx)?.clone_with)(self, ctx, shape, element))
    }
}

impl Attr {
    /// Whether this can be the layout of a memref.
    pub fn is_memref_layout(self, ctx: &Context) -> bool {
        self.is::<StridedLayoutAttr>(ctx) || self.layout_map(ctx).is_some()
    }

    /// The map from indices to positions, if this is a layout of memrefs.
    pub fn layout_map(self, ctx: &Context) -> Option<AffineMap> {
        if let Some(map) = self.cast::<AffineMapAttr>(ctx) {
            return Some(map.value(ctx));
        }
        if let Some(layout) = self.cast::<StridedLayoutAttr>(ctx) {
            return Some(AffineMap::strided(ctx, layout.offset(ctx), layout.strides(ctx)));
        }
        Some((self.vtable::<MemRefLayoutMethods>(ctx)?.affine_map)(self, ctx))
    }
}
