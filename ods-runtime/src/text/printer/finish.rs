//! Assembles the final text: alias definitions, the body with its holes filled, and the resources.
//!
//! Distinct attributes are numbered, and resources listed, in the order of the final text.

use rustc_hash::FxHashMap;

use super::Printer;
use super::aliases::{self, Alias, UniqueNames};
use super::memo::{Form, Fragment, Hole, Memo};
use crate::attributes::ExternalValue;
use crate::{Attr, Blob, ExternalResources, Resource, TypeOrAttr};

/// Fills holes, writing to a printer that has none.
struct Filler<'a> {
    printer: Printer<'a>,
    /// The text before that of `printer`.
    pieces: Vec<String>,
    parts: Vec<Fragment>,
    memo: &'a Memo,
    aliases: FxHashMap<TypeOrAttr, &'a str>,
    distinct_numbers: FxHashMap<Attr, usize>,
    resources: Vec<Resource>,
    resource_names: FxHashMap<Resource, String>,
    unique_names: UniqueNames,
}

impl Printer<'_> {
    /// The whole text. That of a file must end with a line break.
    pub fn finish(self) -> String {
        self.finish_with(&ExternalResources::default())
    }

    /// As [`finish`](Self::finish), passing on external resources at the end of a file.
    pub fn finish_with(self, external: &ExternalResources) -> String {
        self.finish_in_pieces(external).concat()
    }

    /// The text in pieces, so that a large one need not be in memory twice.
    pub(in crate::text) fn finish_in_pieces(mut self, external: &ExternalResources) -> Vec<String> {
        let body = std::mem::take(&mut self.output);
        let aliases = aliases::define(&self.memo, &self.visits);
        let definitions: Vec<_> =
            aliases.iter().map(|alias| (alias, self.definition(alias))).collect();
        let mut filler = Filler {
            printer: Printer::new(self.context),
            pieces: Vec::new(),
            parts: self.parts,
            memo: &self.memo,
            // Other aliases come into force after their definition, which may refer to their subject.
            aliases: aliases
                .iter()
                .filter(|alias| alias.is_deferred)
                .map(|alias| (alias.subject, &alias.name[..]))
                .collect(),
            distinct_numbers: FxHashMap::default(),
            resources: Vec::new(),
            resource_names: FxHashMap::default(),
            unique_names: UniqueNames::default(),
        };
        filler.define(&definitions, false);
        filler.piece(body);
        filler.define(&definitions, true);
        if self.is_file {
            filler.metadata(external, self.large_data.elide_resources_above);
        }
        filler.end_piece();
        filler.pieces
    }

    fn definition(&mut self, alias: &Alias) -> Fragment {
        self.spell(alias.subject, Form::Full);
        std::mem::take(&mut self.output)
    }
}

impl<'a> Filler<'a> {
    fn define(&mut self, definitions: &[(&'a Alias, Fragment)], deferred: bool) {
        for (alias, definition) in
            definitions.iter().filter(|(alias, _)| alias.is_deferred == deferred)
        {
            write!(self.printer, "{} = ", alias.name);
            self.fill(definition);
            self.printer.newline();
            self.aliases.insert(alias.subject, &alias.name);
        }
    }

    /// Writes `fragment` as a piece of its own, which needs no copy if it has no holes.
    fn piece(&mut self, fragment: Fragment) {
        self.end_piece();
        if fragment.holes.is_empty() {
            self.printer.output = fragment;
        } else {
            let length = fragment.text.len() + 8 * fragment.holes.len();
            self.printer.output.text.reserve(length);
            self.fill(&fragment);
        }
        self.end_piece();
    }

    fn end_piece(&mut self) {
        let text = std::mem::take(&mut self.printer.output.text);
        self.pieces.extend(Some(text).filter(|text| !text.is_empty()));
    }

    fn fill(&mut self, fragment: &Fragment) {
        let mut written = 0;
        for &(offset, hole) in &fragment.holes {
            self.printer.write(&fragment.text[written..offset]);
            written = offset;
            match hole {
                Hole::Alias(id) => match self.aliases.get(&self.memo[id].subject) {
                    Some(name) => self.printer.write(name),
                    None => self.fill(&self.memo[id].fragment),
                },
                Hole::Distinct(attr) => {
                    let next = self.distinct_numbers.len();
                    self.printer.integer(*self.distinct_numbers.entry(attr).or_insert(next));
                }
                Hole::Resource(resource) => self.resource_name(resource),
                Hole::Part(index) => {
                    let part = std::mem::take(&mut self.parts[index as usize]);
                    self.piece(part);
                }
            }
        }
        self.printer.write(&fragment.text[written..]);
    }

    fn resource_name(&mut self, resource: Resource) {
        let name = self.resource_names.entry(resource).or_insert_with(|| {
            self.resources.push(resource);
            self.unique_names.claim(resource.name(self.printer.context), "_")
        });
        self.printer.keyword_or_string(name);
    }

    fn metadata(&mut self, external: &ExternalResources, longest: usize) {
        let printer = &mut self.printer;
        let ctx = printer.context;
        let mut blobs: Vec<_> = self
            .resources
            .iter()
            .filter_map(|resource| Some((&self.resource_names[resource][..], resource.blob(ctx)?)))
            .collect();
        if blobs.is_empty() && external.0.iter().all(|group| group.entries.is_empty()) {
            return;
        }
        blobs.retain(|(_, blob)| blob_length(blob) <= longest);
        let mut groups = external.0.clone();
        groups.retain_mut(|group| {
            group.entries.retain(|(_, value)| match value {
                ExternalValue::Blob(blob) => blob_length(blob) <= longest,
                _ => {
                    Printer::display(ctx, |printer| printer.external_value(value)).len() <= longest
                }
            });
            !group.entries.is_empty()
        });
        printer.write(if blobs.is_empty() && groups.is_empty() { "\n{-#\n" } else { "\n{-#" });
        printer.indent();
        if !blobs.is_empty() {
            printer.section("dialect_resources", [blobs], |printer, blobs| {
                printer.section("builtin", blobs, |printer, (name, blob)| {
                    printer.key(name);
                    printer.blob(blob);
                });
            });
            printer.write(if groups.is_empty() { "" } else { "," });
        }
        if !groups.is_empty() {
            printer.section("external_resources", groups, |printer, group| {
                printer.section(&group.name, &group.entries, |printer, (key, value)| {
                    printer.key(key);
                    printer.external_value(value);
                });
            });
        }
        printer.write("\n#-}\n");
    }
}

/// The length of a blob's text: its alignment and its data in hexadecimal, `0x`, and quotes.
fn blob_length(blob: &Blob) -> usize {
    2 * (size_of_val(&blob.alignment) + blob.bytes.len()) + "\"0x\"".len()
}

impl Printer<'_> {
    fn section<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        self.key(name);
        self.write("{");
        self.indent();
        self.separated(",", items, print);
        self.dedent();
        self.newline();
        self.write("}");
    }

    fn key(&mut self, name: &str) {
        self.newline();
        self.keyword_or_string(name);
        self.write(": ");
    }

    fn external_value(&mut self, value: &ExternalValue) {
        match value {
            ExternalValue::Bool(value) => self.bool(*value),
            ExternalValue::String(bytes) => self.bytes(bytes),
            ExternalValue::Blob(blob) => self.blob(blob),
        }
    }

    fn blob(&mut self, blob: &Blob) {
        self.hex_string(&[&blob.alignment.to_le_bytes(), &blob.bytes]);
    }
}
