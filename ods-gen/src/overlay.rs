//! Applies each `Overlay` to the records of the definitions that it is for.
//!
//! Later stages then read those as if their own files had said it all.

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::tablegen::{Patch, Record, Records};

/// The fields that an overlay replaces if it sets them.
const REPLACED: &[&str] =
    &["assemblyFormat", "mnemonic", "parameters", "hasVerifier", "genVerifyDecl"];

const OF_PARAMETERS: &str = "ParameterOverlay";

/// An op, a type, an attribute or a parameter.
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

/// A warning for each of the `tolerated` mistakes that stands in a user's file of overlays. Unlike
/// the imported files, the user can mend that.
pub fn warnings<'d>(
    files: &[Records],
    tolerated: impl Iterator<Item = &'d Diagnostic>,
) -> Vec<Diagnostic> {
    let overlays = files.iter().flat_map(|file| file.derived_from("Overlay")).map(Record::span);
    let own: FxHashSet<_> = overlays.filter(|at| !at.in_prelude()).map(|at| at.file()).collect();
    let warnings =
        tolerated.filter(|mistake| own.contains(&mistake.span().file())).map(|mistake| {
            let warning = Diagnostic::warning(mistake.span(), mistake.message());
            mistake.helps().iter().fold(warning, Diagnostic::help)
        });
    warnings.collect()
}

fn patches(files: &[Records]) -> (Vec<(usize, Patch)>, Vec<Diagnostic>) {
    let (mut overlays, mut seen) = (Vec::new(), FxHashSet::default());
    for file in files {
        // A loop makes many at one place, and each input that includes it makes them all.
        let site = |overlay: &Record<'_>| (overlay.span(), overlay.instantiated_at().last());
        let is_ours = |record: &Record<'_>| {
            (record.is_a("Overlay") || record.is_a(OF_PARAMETERS))
                && record.field("filters").is_some()
        };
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
    let (definitions, parameters) = (definitions(files), parameters(files));
    // The last comes first, to take the hooks that an op has only one of.
    let mut taken = FxHashSet::default();
    for overlay in overlays.into_iter().rev() {
        let is_of_parameters = overlay.is_a(OF_PARAMETERS);
        let definitions = if is_of_parameters { &parameters } else { &definitions };
        let filters: Vec<_> = overlay.list("filters").records().collect();
        let mut targets = definitions
            .iter()
            .filter(|target| filters.iter().all(|&filter| target.passes(filter)))
            .peekable();
        // A port is for several versions of its dialect, and for files that hold only a part of it.
        if targets.peek().is_none() && !overlay.span().in_prelude() {
            unused.push(unused_overlay(overlay, &filters, definitions));
        }
        for &Definition { file, record, .. } in targets {
            let changes = match is_of_parameters {
                true => parameter_changes(overlay, record),
                false => changes(overlay, record, |hook| taken.insert((record, hook))),
            };
            patches.extend(changes.into_iter().map(|patch| (file, patch)));
        }
    }
    patches.reverse();
    unused.reverse();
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

fn parameters(files: &[Records]) -> Vec<Definition<'_>> {
    let each = files.iter().enumerate().flat_map(|(file, records)| {
        let parameters = records.derived_from("AttrOrTypeParameter");
        parameters.map(move |record| Definition { file, record, name: record.name().to_owned() })
    });
    each.collect()
}

fn parameter_changes<'r>(overlay: Record<'r>, target: Record<'r>) -> Vec<Patch> {
    let fields = ["cppType", "defaultValue", "parser", "printer"];
    fields.map(|field| target.replace(field, overlay.field(field))).into()
}

/// The changes to `target`. `take` claims a hook, and tells whether it was still free.
fn changes<'r>(
    overlay: Record<'r>,
    target: Record<'r>,
    mut take: impl FnMut(&'r str) -> bool,
) -> Vec<Patch> {
    let given = |field| overlay.field(field).filter(|value| !value.is_unset());
    let replaced =
        REPLACED.iter().filter_map(|field| Some(target.replace(field, Some(given(field)?))));
    let mut patches: Vec<_> = replaced.collect();
    let traits = overlay.list("traits").filter(|listed| {
        let hook = listed.as_record().and_then(|listed| listed.string("hook"));
        hook.is_none_or(|hook| ["Verify", "VerifyRegions"].contains(&hook) || take(hook))
    });
    patches.push(target.append("traits", traits));
    patches.push(target.append("checkedTraits", overlay.list("checkedTraits")));
    if given("assemblyFormat").is_some() {
        take("Syntax");
        patches.push(target.replace("hasCustomAssemblyFormat", None));
    }
    patches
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
                    && record.filled("assemblyFormat").is_none()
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
