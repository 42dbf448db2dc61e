//! The two sections of resources: one lists their keys and sizes, the other holds their data.
//!
//! A blob that is read is a part of the input, and one that is written a piece of the output.

use rustc_hash::FxHashMap;

use super::dialect::EXPORT_TEXT;
use super::format::Section;
use super::numbers::{Varints, narrow};
use super::write::Pieces;
use super::{Reader, Writer};
use crate::attributes::{ExternalGroup, ExternalValue};
use crate::text::UniqueNames;
use crate::{Blob, Context, ExternalResources, Resource, Result, bail, ensure};

const BLOB: u8 = 0;
const BOOL: u8 = 1;
const STRING: u8 = 2;

/// The greatest alignment that is padded for: that of a huge page.
const MAX_ALIGNMENT: u32 = 2 << 20;

/// The resources that attributes refer to, each with the name that it has in the file.
#[derive(Default)]
pub(super) struct UsedResources {
    pub all: Vec<(Resource, String)>,
    indices: FxHashMap<Resource, usize>,
    names: UniqueNames,
}

impl UsedResources {
    pub fn index(&mut self, resource: Resource, ctx: &Context) -> usize {
        *self.indices.entry(resource).or_insert_with(|| {
            self.all.push((resource, self.names.claim(resource.name(ctx), "_")));
            self.all.len() - 1
        })
    }
}

/// The contents of the two sections.
#[derive(Default)]
pub(super) struct ResourceSections {
    sizes: Vec<u8>,
    data: Pieces,
    alignment: u32,
}

impl ResourceSections {
    pub fn append_to(self, file: &mut Pieces) {
        if !self.sizes.is_empty() {
            file.section(Section::ResourceSizes, [self.sizes]);
            file.aligned_section(Section::Resources, self.alignment.max(1), self.data);
        }
    }
}

impl Writer<'_> {
    /// Writes a reference to `resource`, whose data the file then carries.
    pub fn resource(&mut self, resource: Resource) {
        let index = self.resources.index(resource, self.context());
        self.out.count(index);
    }

    pub(super) fn resource_sections(
        &mut self,
        external: &ExternalResources,
    ) -> Result<ResourceSections> {
        let (mut sections, used) =
            (ResourceSections::default(), std::mem::take(&mut self.resources));
        if used.all.is_empty() && external.0.is_empty() {
            return Ok(sections);
        }
        sections.sizes.count(external.0.len());
        for group in &external.0 {
            sections.sizes.count(self.strings.index(group.name.as_bytes()));
            sections.sizes.count(group.entries.len());
            for (key, value) in &group.entries {
                self.resource_entry(&mut sections, key, Some(value))?;
            }
        }
        if !used.all.is_empty() {
            sections.sizes.count(self.dialect_index("builtin"));
            sections.sizes.count(used.all.len());
        }
        for (resource, name) in used.all {
            let blob = resource.blob(self.context()).cloned().map(ExternalValue::Blob);
            self.resource_entry(&mut sections, &name, blob.as_ref())?;
        }
        Ok(sections)
    }

    fn resource_entry(
        &mut self,
        sections: &mut ResourceSections,
        key: &str,
        value: Option<&ExternalValue>,
    ) -> Result {
        let (start, data) = (sections.data.len(), &mut sections.data);
        let kind = match value {
            None => BLOB,
            Some(&ExternalValue::Bool(value)) => {
                data.tail.push(value.into());
                BOOL
            }
            Some(ExternalValue::String(bytes)) => {
                data.tail.count(self.strings.index(bytes));
                STRING
            }
            Some(ExternalValue::Blob(Blob { alignment, bytes })) => {
                ensure!(
                    alignment.is_power_of_two() && *alignment <= MAX_ALIGNMENT,
                    "resource '{key}' asks for an alignment of {alignment}, but bytecode is limited to powers of two up to {MAX_ALIGNMENT}"
                );
                sections.alignment = sections.alignment.max(*alignment);
                data.tail.varint((*alignment).into());
                data.tail.count(bytes.len());
                data.align(*alignment);
                data.push(bytes.clone());
                BLOB
            }
        };
        sections.sizes.count(self.strings.index(key.as_bytes()));
        sections.sizes.count(data.len() - start);
        sections.sizes.push(kind);
        Ok(())
    }
}

impl<'a> Reader<'a> {
    /// Reads a reference to a resource.
    pub fn resource(&mut self) -> Result<Resource> {
        let index = self.index(self.resources.len(), "resource")?;
        Ok(self.resources[index])
    }

    /// Reads the section of sizes, which is at hand, and with it the section `data`.
    pub(super) fn resource_sections(&mut self, mut data: &'a [u8]) -> Result<ExternalResources> {
        let groups = self.list(|reader| {
            let name = reader.copied_text()?.to_owned();
            let entries = reader.list(|reader| match reader.resource_entry(&mut data)? {
                (key, Some(value)) => Ok((key.to_owned(), value)),
                (key, None) => bail!("external resource '{key}' has no data"),
            })?;
            Ok(ExternalGroup { name, entries: entries.into_vec() })
        })?;
        while !self.rest.is_empty() {
            let dialect = self.dialect()?;
            let dialect = self.dialects[dialect].name;
            ensure!(
                dialect == "builtin",
                "dialect '{dialect}' has resources, which only 'builtin' can; remove them, {EXPORT_TEXT}"
            );
            for _ in 0..self.count()? {
                self.builtin_resource(&mut data)?;
            }
        }
        Ok(ExternalResources(groups.into_vec()))
    }

    fn builtin_resource(&mut self, data: &mut &'a [u8]) -> Result {
        let (ctx, (key, value)) = (self.context(), self.resource_entry(data)?);
        let resource = Resource::new(ctx, key);
        self.resources.push(resource);
        self.embedded.resources.insert(key.to_owned(), resource);
        match value {
            None => Ok(()),
            Some(ExternalValue::Blob(blob)) => resource.set_blob(ctx, blob),
            Some(_) => bail!("resource '{key}' is no blob"),
        }
    }

    fn resource_entry(&mut self, data: &mut &'a [u8]) -> Result<(&'a str, Option<ExternalValue>)> {
        let (key, size, kind) = (self.copied_text()?, self.varint()?, self.byte()?);
        let Some(bytes) = usize::try_from(size).ok().and_then(|size| data.split_off(..size)) else {
            bail!("resource '{key}' is longer than its section");
        };
        let value = self.within(bytes, |reader| {
            Ok(match kind {
                _ if size == 0 => None,
                BLOB => Some(ExternalValue::Blob(reader.aligned_blob()?)),
                BOOL => Some(ExternalValue::Bool(reader.bool()?)),
                STRING => {
                    let bytes = reader.string()?;
                    reader.spend(bytes.len())?;
                    Some(ExternalValue::String(bytes.into()))
                }
                _ => bail!("resource '{key}' is of the unknown kind {kind}"),
            })
        })?;
        Ok((key, value))
    }

    fn aligned_blob(&mut self) -> Result<Blob> {
        let (alignment, size) = (narrow::<u32>(self.varint()?, "an alignment")?, self.varint()?);
        // MLIR forgets the alignment of a blob that is empty.
        let alignment = if size == 0 { alignment.max(1) } else { alignment };
        self.align(alignment.into())?;
        Ok(Blob { alignment, bytes: self.file.slice_ref(self.take(size)?) })
    }
}
