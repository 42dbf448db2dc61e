//! Applies each `Overlay` to the records of the definitions that it is for.
//!
//! Later stages then read those as if their own files had said it all.

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::tablegen::{Patch, Record, Records};

/// The fields that an overlay replaces if it sets them, and those that it adds to.
const REPLACED: &[&str] =
    &["assemblyFormat", "mnemonic", "parameters", "hasVerifier", "genVerifyDecl"];
const EXTENDED: &[&str] = &["traits", "checkedTraits"];

/// An op, a type or an attribute.
struct Definition<'r> {
    file: usize,
    record: Record<'r>,
    /// How it starts in the IR.
    name: String,
}

/// Applies the overlays among `files` to all of them, those of ports first. The result tells of
/// each overlay that is for nothing.
pub fn apply(files: &mut [Records]) -> Vec<Diagnostic> {
    let (patches, unused) = patches(files);
    for (file, patch) in patches {
        files[file].apply(patch);
    }
    unused
}

fn patches(files: &[Records]) -> (Vec<(usize, Patch)>, Vec<Diagnostic>) {
    let (mut overlays, mut seen) = (Vec::new(), FxHashSet::default());
    for file in files {
        // A loop makes many at one place, and each input that includes it makes them all.
        let site = |overlay: &Record<'_>| (overlay.span(), overlay.instantiated_at().last());
        let is_ours =
            |record: &Record<'_>| record.is_a("Overlay") && record.field("filters").is_some();
        let new: Vec<_> =
            file.iter().filter(is_ours).filter(|new| !seen.contains(&site(new))).collect();
        seen.extend(new.iter().map(site));
        overlays.extend(new);
    }
    let (mut patches, mut unused) = (Vec::new(), Vec::new());
    if overlays.is_empty() {
        return (patches, unused);
    }
    overlays.sort_by_key(|overlay| !overlay.span().in_prelude());
    let definitions = definitions(files);
    for overlay in overlays {
        let filters: Vec<_> = overlay.list("filters").records().collect();
        let mut targets = definitions
            .iter()
            .filter(|target| filters.iter().all(|&filter| target.passes(filter)))
            .peekable();
        // A port is for several versions of its dialect, and for files that hold only a part of it.
        if targets.peek().is_none() && !overlay.span().in_prelude() {
            unused.push(unused_overlay(overlay, &filters, &definitions));
        }
        for &Definition { file, record, .. } in targets {
            patches.extend(changes(overlay, record).map(|patch| (file, patch)));
        }
    }
    (patches, unused)
}

fn definitions(files: &[Records]) -> Vec<Definition<'_>> {
    let each = files.iter().enumerate().flat_map(|(file, records)| {
        records.iter().filter_map(move |record| {
            let (sigil, dialect, name) = match record
                .superclasses()
                .find(|class| ["Op", "TypeDef", "AttrDef"].contains(class))?
            {
                "Op" => ("", "opDialect", "opName"),
                "TypeDef" => ("!", "dialect", "mnemonic"),
                _ => ("#", "dialect", "mnemonic"),
            };
            let dialect = record.record(dialect)?.string("name")?;
            let name = format!("{sigil}{dialect}.{}", record.string(name).unwrap_or_default());
            Some(Definition { file, record, name })
        })
    });
    each.collect()
}

fn changes<'r>(overlay: Record<'r>, target: Record<'r>) -> impl Iterator<Item = Patch> {
    let given = move |field| overlay.field(field).filter(|value| !value.is_unset());
    let replaced =
        REPLACED.iter().filter_map(move |field| Some(target.replace(field, Some(given(field)?))));
    let extended = EXTENDED.iter().map(move |field| target.append(field, overlay.list(field)));
    let cpp_syntax =
        given("assemblyFormat").map(|_| target.replace("hasCustomAssemblyFormat", None));
    replaced.chain(extended).chain(cpp_syntax)
}

/// The complaint about an overlay that is for nothing.
fn unused_overlay(
    overlay: Record<'_>,
    filters: &[Record<'_>],
    definitions: &[Definition<'_>],
) -> Diagnostic {
    let Some(name) = filters.iter().flat_map(|filter| filter.list("names").strings()).next() else {
        return Diagnostic::error(overlay.span(), "this overlay is for no definition");
    };
    let names = definitions.iter().map(|definition| &definition.name);
    let message = format!("this overlay for `{name}` is for no definition");
    Diagnostic::error(overlay.span(), message).did_you_mean(name, names)
}

impl Definition<'_> {
    fn passes(&self, filter: Record<'_>) -> bool {
        let (record, name) = (self.record, filter.string("name").unwrap_or_default());
        let has_groups = |field| {
            let is_value = |constraint: Record<'_>| {
                constraint.record("constraint").unwrap_or(constraint).is_a("TypeConstraint")
            };
            let entries =
                record.dag(field).map(|dag| dag.args().filter_map(|entry| entry.value.as_record()));
            entries.map(|entries| entries.filter(|&entry| is_value(entry)).count() as i64)
                == filter.int("count")
        };
        match filter.superclasses().nth(1) {
            Some("IsNamed") => filter.list("names").strings().any(|pattern| self.is_named(pattern)),
            Some("IsOfClass") => record.is_a(name),
            Some("HasTraitNamed") => lists_trait(record, name),
            Some("HasOperandCount") => has_groups("arguments"),
            Some("HasResultCount") => has_groups("results"),
            Some("Unless") => {
                filter.record("filter").is_some_and(|opposite| !self.passes(opposite))
            }
            _ => {
                filter.name() == "HasCppSyntax"
                    && record.bool("hasCustomAssemblyFormat") == Some(true)
            }
        }
    }

    fn is_named(&self, pattern: &str) -> bool {
        [self.name.as_str(), self.record.name()].into_iter().any(|name| {
            match pattern.strip_suffix('*') {
                Some(start) => name.starts_with(start),
                None => name == pattern,
            }
        })
    }
}

fn lists_trait(owner: Record<'_>, name: &str) -> bool {
    owner.list("traits").records().any(|listed| {
        let own = listed.string("cppInterfaceName").or(listed.string("trait"));
        own.and_then(|own| own.split('<').next()?.rsplit("::").next()) == Some(name)
            || lists_trait(listed, name)
    })
}
