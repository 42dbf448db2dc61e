//! Views of memref types, and what their layouts mean.
//!
//! The identity layout and memory space 0 are stored as absent, so each memref has one spelling.

use super::shape;
use super::shaped::shaped_getters;
use crate::affine::AffineMap;
use crate::view::{getters, type_view};
use crate::{
    AffineMapAttr, Attr, Context, DYNAMIC, IntegerAttr, StridedLayoutAttr, Type, TypeKind,
};

shaped_getters!(BaseMemRefType, MemRefType, UnrankedMemRefType);

/// Where the elements of a memref lie: at `offset` plus each index times its stride.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strides {
    /// The distance between neighbours in each dimension, or [`DYNAMIC`].
    pub strides: Vec<i64>,
    /// The position of the first element, or [`DYNAMIC`].
    pub offset: i64,
}

impl Strides {
    /// The layout of a shape whose elements lie one after another.
    pub fn row_major(shape: &[i64]) -> Self {
        Self { strides: shape::row_major_strides(shape), offset: 0 }
    }

    /// The layout about which nothing is known but the rank.
    pub fn dynamic(rank: usize) -> Self {
        Self { strides: vec![DYNAMIC; rank], offset: DYNAMIC }
    }

    /// The layout of the slice that starts at `offsets` and advances by `steps`.
    pub fn slice(&self, offsets: &[i64], steps: &[i64]) -> Self {
        let scaled = |factors: &[i64]| -> Vec<i64> {
            self.strides
                .iter()
                .zip(factors)
                .map(|(&stride, &factor)| shape::mul(stride, factor))
                .collect()
        };
        Self {
            strides: scaled(steps),
            offset: scaled(offsets).into_iter().fold(self.offset, shape::add),
        }
    }

    /// Whether two layouts can be equal at run time.
    pub fn is_compatible_with(&self, other: &Self) -> bool {
        shape::compatible_sizes(self.offset, other.offset)
            && shape::compatible(&self.strides, &other.strides)
    }

    /// The attribute `strided<[..], offset: ..>`.
    pub fn to_attr(&self, ctx: &Context) -> Attr {
        StridedLayoutAttr::new(ctx, self.offset, &self.strides).into()
    }
}

type_view! {
    /// A ranked or unranked memref type.
    BaseMemRefType: TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. }
}

impl BaseMemRefType {
    getters! {
        /// The memory space; none for the default one.
        memory_space -> Option<Attr> {
            TypeKind::MemRef { memory_space, .. } | TypeKind::UnrankedMemRef { memory_space, .. } => *memory_space
        }
    }

    /// The same memref in another memory space.
    pub fn with_memory_space(self, ctx: &Context, memory_space: Option<Attr>) -> Self {
        let element = self.element_type(ctx);
        Self(match self.kind(ctx) {
            TypeKind::MemRef { shape, layout, .. } => {
                MemRefType::with_layout(ctx, shape, element, *layout, memory_space).0
            }
            _ => UnrankedMemRefType::new(ctx, element, memory_space).0,
        })
    }
}

type_view! {
    /// A memref type with a known number of dimensions.
    MemRefType: TypeKind::MemRef { .. }
}

impl MemRefType {
    /// A memref with the identity layout in the default memory space.
    pub fn new(ctx: &Context, shape: &[i64], element: Type) -> Self {
        Self::with_layout(ctx, shape, element, None, None)
    }

    /// A memref that may have a layout and a memory space.
    pub fn with_layout(
        ctx: &Context,
        shape: &[i64],
        element: Type,
        layout: Option<Attr>,
        memory_space: Option<Attr>,
    ) -> Self {
        let is_default = |layout: Attr| {
            let map = layout.cast::<AffineMapAttr>(ctx).map(|attr| attr.value(ctx));
            map.is_some_and(|map| map.dim_count(ctx) == shape.len() && map.is_identity(ctx))
        };
        let layout = layout.filter(|&layout| !is_default(layout));
        let memory_space = unless_default(ctx, memory_space);
        Self(Type::intern(
            ctx,
            TypeKind::MemRef { shape: shape.into(), element, layout, memory_space },
        ))
    }

    getters! {
        /// The layout; none for the identity map.
        layout -> Option<Attr> { TypeKind::MemRef { layout, .. } => *layout }
        /// The memory space; none for the default one.
        memory_space -> Option<Attr> { TypeKind::MemRef { memory_space, .. } => *memory_space }
    }

    /// The same memref with another layout.
    pub fn replace_layout(self, ctx: &Context, layout: Option<Attr>) -> Self {
        Self::with_layout(
            ctx,
            self.shape(ctx),
            self.element_type(ctx),
            layout,
            self.memory_space(ctx),
        )
    }

    /// The layout as a map from indices, and a symbol for each dynamic number, to positions.
    pub fn layout_map(self, ctx: &Context) -> AffineMap {
        let map = self.layout(ctx).and_then(|layout| layout.layout_map(ctx));
        map.unwrap_or_else(|| AffineMap::identity(ctx, self.rank(ctx)))
    }

    /// Whether the layout is the identity map. `strided<[1]>` is too.
    pub fn has_identity_layout(self, ctx: &Context) -> bool {
        self.layout(ctx).is_none() || self.layout_map(ctx).is_identity(ctx)
    }

    /// The strides and the offset, if the layout can be put that way.
    pub fn strides_and_offset(self, ctx: &Context) -> Option<Strides> {
        if let Some(layout) =
            self.layout(ctx).and_then(|layout| layout.cast::<StridedLayoutAttr>(ctx))
        {
            return Some(Strides {
                strides: layout.strides(ctx).to_vec(),
                offset: layout.offset(ctx),
            });
        }
        if self.has_identity_layout(ctx) {
            return Some(Strides::row_major(self.shape(ctx)));
        }
        self.layout_map(ctx).strides(ctx)
    }

    /// Whether the layout has strides and an offset.
    pub fn is_strided(self, ctx: &Context) -> bool {
        self.layout(ctx).is_none() || self.strides_and_offset(ctx).is_some()
    }

    /// Whether the layout is strided and the last stride, if there is one, is 1.
    pub fn is_last_dim_unit_stride(self, ctx: &Context) -> bool {
        self.layout(ctx).is_none()
            || self
                .strides_and_offset(ctx)
                .is_some_and(|layout| matches!(layout.strides[..], [] | [.., 1]))
    }

    /// How many of the last dimensions are known to have their elements one after another.
    pub fn contiguous_trailing_dims(self, ctx: &Context) -> usize {
        if self.has_identity_layout(ctx) {
            return self.rank(ctx);
        }
        let Some(Strides { strides, .. }) = self.strides_and_offset(ctx) else {
            return 0;
        };
        let mut expected = 1;
        let is_contiguous = |&(&size, &stride): &(&i64, &i64)| {
            let fits = expected != DYNAMIC && (size == 1 || stride == expected);
            expected = shape::mul(expected, size);
            fits
        };
        self.shape(ctx).iter().zip(&strides).rev().take_while(is_contiguous).count()
    }

    /// Whether all elements are known to lie one after another, from any offset.
    pub fn is_contiguous(self, ctx: &Context) -> bool {
        self.contiguous_trailing_dims(ctx) == self.rank(ctx)
    }

    /// The same memref without its layout if that is known to be the row-major one from offset 0, and
    /// else with the layout as a simplified map.
    pub fn canonicalize_strided_layout(self, ctx: &Context) -> Self {
        let map = self.layout_map(ctx);
        if map.is_identity(ctx) || map.results(ctx).len() != 1 {
            return self;
        }
        let row_major = Strides::row_major(self.shape(ctx));
        let is_default =
            !row_major.strides.contains(&DYNAMIC) && map.strides(ctx) == Some(row_major);
        self.replace_layout(ctx, (!is_default).then(|| map.simplify(ctx).into()))
    }
}

type_view! {
    /// A memref type with an unknown number of dimensions.
    UnrankedMemRefType: TypeKind::UnrankedMemRef { .. }
}

impl UnrankedMemRefType {
    /// The type `memref<*xelement, memory_space>`.
    pub fn new(ctx: &Context, element: Type, memory_space: Option<Attr>) -> Self {
        let memory_space = unless_default(ctx, memory_space);
        Self(Type::intern(ctx, TypeKind::UnrankedMemRef { element, memory_space }))
    }

    getters! {
        /// The memory space; none for the default one.
        memory_space -> Option<Attr> { TypeKind::UnrankedMemRef { memory_space, .. } => *memory_space }
    }
}

fn unless_default(ctx: &Context, memory_space: Option<Attr>) -> Option<Attr> {
    memory_space.filter(|space| {
        !space.cast::<IntegerAttr>(ctx).is_some_and(|number| number.int_value(ctx).is_zero())
    })
}
