//! Reads the definitions and uses of aliases, such as `#map = ..` and `!row = ..`.

use super::limits::Extent;
use super::{MAX_EXPANSION, Parser};
use crate::{Attr, Result, Token, TokenKind, Type};

impl<'a> Parser<'a> {
    /// Reads an alias definition or the file's metadata, if one of these comes next at the top level.
    pub fn eat_file_item(&mut self) -> Result<bool> {
        let name = self.token;
        match name.kind {
            TokenKind::HashId => {
                let alias = self.alias_value(
                    "attribute",
                    self.attr_aliases.contains_key(name.text),
                    Self::attr,
                )?;
                self.attr_aliases.insert(name.text, alias);
            }
            TokenKind::BangId => {
                let alias =
                    self.alias_value("type", self.known_types.contains_key(name.text), Self::ty)?;
                self.known_types.insert(name.text, alias);
            }
            TokenKind::MetadataBegin => self.file_metadata()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn alias_value<T>(
        &mut self,
        kind: &str,
        is_defined: bool,
        read: fn(&mut Self) -> Result<T>,
    ) -> Result<(T, Extent)> {
        let name = &self.token.text[1..];
        if is_defined {
            return Err(self.error(format!("redefinition of {kind} alias id '{name}'")));
        }
        if name.contains('.') {
            return Err(self
                .error(format!("{kind} names with a '.' are reserved for dialect-defined names")));
        }
        let start = self.advance().offset;
        if !self.eat(TokenKind::Equal) {
            return Err(self.expected(&format!("'=' in {kind} alias definition")));
        }
        let (value, extent) = self.measured(read)?;
        if extent.bytes > self.source.len() + MAX_EXPANSION {
            return Err(self.error_at(
                start,
                format!(
                    "alias '{name}' expands to over {} MiB more than the whole file",
                    MAX_EXPANSION >> 20
                ),
            ));
        }
        Ok((value, extent))
    }

    pub(super) fn aliased_type(&mut self, name: Token<'a>) -> Result<Type> {
        self.use_alias(name, self.known_types.get(name.text).copied())
    }

    pub(super) fn aliased_attr(&mut self, name: Token<'a>) -> Result<Attr> {
        // The use has already gone down the level that the definition's extent starts with.
        self.leave();
        let attr = self.use_alias(name, self.attr_aliases.get(name.text).copied());
        self.enter().and(attr)
    }

    /// `text`, which a registered dialect keeps unread, as it must be printed where none of this
    /// file's aliases is defined.
    pub(super) fn without_aliases(&mut self, text: &str) -> Result<String> {
        let (mut written, mut rest) = (String::new(), text);
        while let Some(start) = rest.find(['#', '!', '"']) {
            let (before, found) = rest.split_at(start);
            let (word, after) = found.split_at(word_length(found));
            written += before;
            rest = after;
            let is_alias = !word.contains('.') && !after.starts_with('<');
            if let Some(&(attr, extent)) = self.attr_aliases.get(word).filter(|_| is_alias) {
                self.count_copy(extent)?;
                written += &attr.display(self.context);
            } else if let Some(&(ty, extent)) = self.known_types.get(word).filter(|_| is_alias) {
                self.count_copy(extent)?;
                written += &ty.display(self.context);
            } else {
                written += word;
            }
        }
        Ok((written + rest).replace("\r\n", "\n"))
    }

    fn use_alias<T>(&mut self, name: Token<'a>, definition: Option<(T, Extent)>) -> Result<T> {
        let Some((value, extent)) = definition else {
            return Err(self
                .error_at(name.end(), format!("undefined symbol alias id '{}'", &name.text[1..])));
        };
        self.count(extent).map(|()| value)
    }
}

/// The length of the string, or of the name with its sigil, that `text` starts with.
fn word_length(text: &str) -> usize {
    let mut is_escaped = false;
    let end = match text.strip_prefix('"') {
        Some(string) => string
            .find(|c| {
                let ends = c == '"' && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                ends
            })
            .map(|at| at + 1),
        None => text[1..].find(|c: char| !c.is_ascii_alphanumeric() && !"_$.".contains(c)),
    };
    end.map_or(text.len(), |end| end + 1)
}
