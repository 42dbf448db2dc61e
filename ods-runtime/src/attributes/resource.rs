//! Resources: data that is kept apart from the ops, at the end of a file.
//!
//! A resource is named before its data is read, so the data is set later, and at most once.

use std::sync::OnceLock;

use super::elements::elements_getters;
use crate::view::{attr_view, getters};
use crate::{Attr, AttrKind, Bytes, Context, Result, ShapedType, Type, ensure};

/// Bytes, with the alignment that they ask for in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    /// A power of two.
    pub alignment: u32,
    /// The data, which may be a part of a mapped file.
    pub bytes: Bytes,
}

pub(super) struct Entry {
    name: Box<str>,
    blob: OnceLock<Blob>,
}

/// A named blob in a [`Context`]. Resources of the same name differ, and the printer tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resource(usize);

impl Resource {
    /// A new resource that has no data yet.
    pub fn new(ctx: &Context, name: &str) -> Self {
        Self(ctx.attrs.resources.push(Entry { name: name.into(), blob: OnceLock::new() }))
    }

    /// The name.
    pub fn name(self, ctx: &Context) -> &str {
        &ctx.attrs.resources[self.0].name
    }

    /// The data, unless it was left out of the file.
    pub fn blob(self, ctx: &Context) -> Option<&Blob> {
        ctx.attrs.resources[self.0].blob.get()
    }

    /// Sets the data.
    ///
    /// # Errors
    /// It is set already.
    pub fn set_blob(self, ctx: &Context, blob: Blob) -> Result {
        ensure!(
            ctx.attrs.resources[self.0].blob.set(blob).is_ok(),
            "redefinition of resource '{}'",
            self.name(ctx)
        );
        Ok(())
    }
}

attr_view! {
    /// Dense elements whose data is a resource.
    DenseResourceElementsAttr: AttrKind::DenseResource { .. }
}

elements_getters!(DenseResourceElementsAttr);

impl DenseResourceElementsAttr {
    /// The elements of the shaped type `ty` that `resource` holds.
    pub fn new(ctx: &Context, ty: Type, resource: Resource) -> Self {
        Self(Attr::intern(ctx, AttrKind::DenseResource { ty, resource }))
    }

    getters! {
        /// Where the elements are kept.
        resource -> Resource { AttrKind::DenseResource { resource, .. } => *resource }
    }
}

/// The `external_resources` of a file, which belong to other tools and are only passed on.
#[derive(Clone, Debug, Default)]
pub struct ExternalResources(pub(crate) Vec<ExternalGroup>);

#[derive(Clone, Debug)]
pub(crate) struct ExternalGroup {
    pub(crate) name: String,
    pub(crate) entries: Vec<(String, ExternalValue)>,
}

#[derive(Clone, Debug)]
pub(crate) enum ExternalValue {
    Bool(bool),
    String(Vec<u8>),
    Blob(Blob),
}
