//! Views of the builtin attributes that are made of several parts.

use std::sync::atomic::Ordering;

use smallvec::SmallVec;

use crate::affine::{AffineMap, IntegerSet};
use crate::view::{attr_view, getters};
use crate::{Attr, AttrKind, Context, Name, NamedAttr};

attr_view! {
    /// A list of attributes.
    ArrayAttr: AttrKind::Array(_)
}

impl ArrayAttr {
    /// The array of `elements`.
    pub fn new(ctx: &Context, elements: &[Attr]) -> Self {
        Self(Attr::intern(ctx, AttrKind::Array(elements.into())))
    }

    /// The array of the attributes or views that an iterator yields.
    pub fn collect(ctx: &Context, elements: impl IntoIterator<Item = impl Into<Attr>>) -> Self {
        Self::new(ctx, &elements.into_iter().map(Into::into).collect::<SmallVec<[_; 8]>>())
    }

    getters! {
        /// The elements.
        value -> &[Attr] { AttrKind::Array(elements) => elements }
    }
}

attr_view! {
    /// Attributes under distinct names.
    DictionaryAttr: AttrKind::Dictionary(_)
}

impl DictionaryAttr {
    /// The dictionary of `entries`, in any order. Of entries with the same name, the last counts.
    pub fn new(ctx: &Context, entries: &[NamedAttr]) -> Self {
        let mut sorted: SmallVec<[_; 8]> = entries.iter().rev().copied().collect();
        sorted.sort_by_key(|entry| entry.name.as_str(ctx));
        sorted.dedup_by_key(|entry| entry.name);
        Self(Attr::intern(ctx, AttrKind::Dictionary(sorted[..].into())))
    }

    getters! {
        /// The entries, sorted by name.
        value -> &[NamedAttr] { AttrKind::Dictionary(entries) => entries }
    }

    /// The attribute under `name`.
    pub fn get(self, ctx: &Context, name: &str) -> Option<Attr> {
        let entries = self.value(ctx);
        let index = entries.binary_search_by_key(&name, |entry| entry.name.as_str(ctx)).ok()?;
        Some(entries[index].value)
    }
}

attr_view! {
    /// A reference to a symbol, through any number of symbol tables.
    SymbolRefAttr: AttrKind::SymbolRef(_)
}

impl SymbolRefAttr {
    /// The reference `@root::@nested..`.
    pub fn new(ctx: &Context, root: &str, nested: &[&str]) -> Self {
        let path: SmallVec<[_; 4]> =
            [root].iter().chain(nested).map(|name| Name::new(ctx, name)).collect();
        Self(Attr::intern(ctx, AttrKind::SymbolRef(path[..].into())))
    }

    getters! {
        /// All names, the outermost first.
        path -> &[Name] { AttrKind::SymbolRef(path) => path }
    }

    /// The outermost name.
    pub fn root(self, ctx: &Context) -> &str {
        self.path(ctx)[0].as_str(ctx)
    }

    /// The innermost name.
    pub fn leaf(self, ctx: &Context) -> &str {
        self.path(ctx).last().expect("a path has a name").as_str(ctx)
    }
}

attr_view! {
    /// A reference to a symbol of the nearest symbol table.
    FlatSymbolRefAttr if |attr, ctx| matches!(attr.symbol_path(ctx), Some([_]))
}

impl FlatSymbolRefAttr {
    /// The reference `@name`.
    pub fn new(ctx: &Context, name: &str) -> Self {
        Self(SymbolRefAttr::new(ctx, name, &[]).0)
    }

    /// The name.
    pub fn value(self, ctx: &Context) -> &str {
        SymbolRefAttr(self.0).root(ctx)
    }
}

attr_view! {
    /// An affine map, as an attribute.
    AffineMapAttr: AttrKind::AffineMap { .. }
}

impl AffineMapAttr {
    /// The attribute for `map`.
    pub fn new(_: &Context, map: AffineMap) -> Self {
        Self(map.0)
    }

    /// The map.
    pub fn value(self, _: &Context) -> AffineMap {
        AffineMap(self.0)
    }
}

attr_view! {
    /// An integer set, as an attribute.
    IntegerSetAttr: AttrKind::IntegerSet { .. }
}

impl IntegerSetAttr {
    /// The attribute for `set`.
    pub fn new(_: &Context, set: IntegerSet) -> Self {
        Self(set.0)
    }

    /// The set.
    pub fn value(self, _: &Context) -> IntegerSet {
        IntegerSet(self.0)
    }
}

attr_view! {
    /// The layout of a memref, as an offset and a stride for each dimension.
    StridedLayoutAttr: AttrKind::StridedLayout { .. }
}

impl StridedLayoutAttr {
    /// The layout `strided<[strides], offset: offset>`.
    pub fn new(ctx: &Context, offset: i64, strides: &[i64]) -> Self {
        Self(Attr::intern(ctx, AttrKind::StridedLayout { offset, strides: strides.into() }))
    }

    getters! {
        /// The position of the first element, or [`DYNAMIC`](crate::DYNAMIC).
        offset -> i64 { AttrKind::StridedLayout { offset, .. } => *offset }
        /// The distance between neighbours in each dimension, or [`DYNAMIC`](crate::DYNAMIC).
        strides -> &[i64] { AttrKind::StridedLayout { strides, .. } => strides }
    }
}

attr_view! {
    /// An attribute that stands for another, but is equal only to itself.
    DistinctAttr: AttrKind::Distinct { .. }
}

impl DistinctAttr {
    /// A new attribute that differs from all earlier ones.
    pub fn new(ctx: &Context, referenced: Attr) -> Self {
        let identity = ctx.attrs.distinct_count.fetch_add(1, Ordering::Relaxed);
        Self(Attr::intern(ctx, AttrKind::Distinct { identity, referenced }))
    }

    getters! {
        /// The attribute that it stands for.
        referenced -> Attr { AttrKind::Distinct { referenced, .. } => *referenced }
    }
}
