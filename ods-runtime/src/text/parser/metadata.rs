//! Reads the metadata of a file, `{-# .. #-}`, which holds its resources.

use super::{Delimiter, Parser};
use crate::attributes::{ExternalGroup, ExternalValue};
use crate::{Blob, Bytes, ExternalResources, Resource, Result, TokenKind};

impl Parser<'_> {
    /// Takes the `external_resources` that have been read so far.
    pub fn take_external_resources(&mut self) -> ExternalResources {
        self.external_groups.clear();
        std::mem::take(&mut self.external_resources)
    }

    /// Reads the name of a resource. Within a file, one name is one resource.
    pub(super) fn resource(&mut self) -> Result<Resource> {
        let ctx = self.context;
        let name = self
            .keyword_or_string()
            .map_err(|_| self.error("expected identifier key for 'resource' entry"))?;
        Ok(*self
            .resources
            .entry(name.into_owned())
            .or_insert_with_key(|name| Resource::new(ctx, name)))
    }

    pub(super) fn file_metadata(&mut self) -> Result {
        self.advance();
        if !self.at(TokenKind::MetadataEnd) {
            self.collect_separated::<(), ()>(Self::metadata_section)?;
        }
        self.expect(TokenKind::MetadataEnd)
    }

    fn metadata_section(&mut self) -> Result {
        let group = match self.token.text {
            "dialect_resources" => Self::dialect_resources,
            "external_resources" => Self::external_group,
            key if self.at(TokenKind::BareId) => {
                return Err(self.error(format!("unknown key '{key}' in file metadata dictionary")));
            }
            _ => return Err(self.error("expected identifier key in file metadata dictionary")),
        };
        self.advance();
        self.expect(TokenKind::Colon)?;
        self.collect_delimited(Delimiter::Brace, group)
    }

    fn dialect_resources(&mut self) -> Result {
        let start = self.offset();
        let dialect = self.keyword()?;
        if dialect != "builtin" {
            return Err(self.error_at(
                start,
                format!("dialect '{dialect}' has no resources; only 'builtin' does"),
            ));
        }
        self.expect(TokenKind::Colon)?;
        self.collect_delimited(Delimiter::Brace, |parser| {
            let start = parser.offset();
            let resource = parser.resource()?;
            parser.expect(TokenKind::Colon)?;
            let blob = parser.blob(resource.name(parser.context))?;
            parser.locate(start, resource.set_blob(parser.context, blob))
        })
    }

    fn external_group(&mut self) -> Result {
        let name = self.keyword()?;
        self.expect(TokenKind::Colon)?;
        let entries = self.delimited(Delimiter::Brace, |parser| {
            let key = parser.keyword_or_string()?.into_owned();
            parser.expect(TokenKind::Colon)?;
            let value = match parser.token.text {
                "true" | "false" => ExternalValue::Bool(parser.bool()?),
                text if text.starts_with("\"0x") => ExternalValue::Blob(parser.blob(&key)?),
                _ => ExternalValue::String(parser.bytes()?.into_owned()),
            };
            Ok((key, value))
        })?;
        let groups = &mut self.external_resources.0;
        let index = *self.external_groups.entry(name).or_insert_with(|| {
            groups.push(ExternalGroup { name: name.to_owned(), entries: Vec::new() });
            groups.len() - 1
        });
        groups[index].entries.extend(entries);
        Ok(())
    }

    fn blob(&mut self, key: &str) -> Result<Blob> {
        let complain =
            |detail: &str| self.error(format!("expected hex string blob for key '{key}'{detail}"));
        let bytes = self.token.hex_bytes().ok_or_else(|| complain(""))?;
        let alignment = u32::from_le_bytes(
            *bytes
                .first_chunk()
                .ok_or_else(|| complain(" to encode alignment in first 4 bytes"))?,
        );
        if !alignment.is_power_of_two() {
            return Err(complain(&format!(
                " to encode alignment in first 4 bytes, but got non-power-of-2 value: {alignment}"
            )));
        }
        self.advance();
        Ok(Blob { alignment, bytes: Bytes::from(bytes).slice(size_of::<u32>()..) })
    }
}
