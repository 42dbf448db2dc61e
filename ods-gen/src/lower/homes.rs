//! Decides which dialects are generated, and where the code of the others is.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::fields::{field_span, text};
use super::identity::cpp_name;
use super::rust;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::Options;
use crate::model::syntax::is_keyword;
use crate::naming;
use crate::source::SourceMap;
use crate::tablegen::{Record, Records};

/// A dialect or, when none is generated, the input files.
pub(super) struct Home<'r> {
    pub record: Option<Record<'r>>,
    pub name: String,
    /// The name of the dialect's struct.
    pub rust_name: String,
    /// Its `cppNamespace`, as [`cpp_name`] gives it.
    pub namespace: &'r str,
    pub is_generated: bool,
    /// Whether its definitions are the embedded ones of `ods_defs`.
    pub is_bundled: bool,
    /// The module that holds its code, unless that is nowhere.
    pub path: Option<String>,
}

/// All the dialects of `files`, followed by a home for the input `input` if none is generated.
pub(super) fn homes<'r>(
    files: &'r [Records],
    sources: &SourceMap,
    options: &Options,
    input: &str,
    damaged: &FxHashSet<Record<'r>>,
    diagnostics: &mut Diagnostics,
) -> Vec<Home<'r>> {
    let modules: Vec<_> = files.iter().flat_map(|file| file.derived_from("RustModule")).collect();
    let mut homes: Vec<Home<'r>> = Vec::new();
    for record in files.iter().flat_map(|file| file.derived_from("Dialect")) {
        let name = text(record, "name");
        if homes.iter().any(|home| home.name == name) {
            continue;
        }
        let is_named = |module: &&Record<'_>| {
            module.record("dialect").is_some_and(|d| text(d, "name") == name)
        };
        let module = modules.iter().find(is_named).and_then(|module| module.field("path"));
        let module = module.and_then(|path| diagnostics.report(rust::module_path(path)));
        let is_bundled = sources.bundled_dialect(record.span().file()).is_some();
        let module = module.or_else(|| is_bundled.then(|| format!("ods_defs::{name}")));
        let mut supplied = files.iter().flat_map(|file| file.derived_from("SuppliedDialect"));
        let is_generated = match options.dialects.as_slice() {
            _ if supplied.any(|own| text(own, "name") == name) => true,
            _ if is_bundled => false,
            [] if is_in_input(record, sources) => true,
            [] => module.is_none() && name != "builtin" && !record.span().in_prelude(),
            wanted => wanted.iter().any(|wanted| wanted == name),
        };
        if is_generated && !damaged.contains(&record) {
            diagnostics.extend(check_name(record));
        }
        // The runtime has the builtin types, and an import does not wait for other dialects.
        let is_sibling = is_generated || !options.import && name != "builtin";
        homes.push(Home {
            record: Some(record),
            name: name.to_owned(),
            rust_name: naming::camel(&format!("{name}_dialect")),
            namespace: cpp_name(text(record, "cppNamespace")),
            is_generated,
            is_bundled,
            path: module.or_else(|| is_sibling.then(|| format!("crate::{}", naming::snake(name)))),
        });
    }
    if options.dialects.is_empty() && !homes.iter().any(|home| home.is_generated) {
        let stem = Path::new(input).file_stem().unwrap_or_default();
        homes.push(Home {
            record: None,
            name: naming::snake(&stem.to_string_lossy()),
            rust_name: "Rules".to_owned(),
            namespace: "",
            is_generated: true,
            is_bundled: false,
            path: None,
        });
    }
    homes
}

/// Whether `record` stands in an input file, and not in one that is only included.
pub(super) fn is_in_input(record: Record<'_>, sources: &SourceMap) -> bool {
    sources.included_at(record.span().file()).is_none()
}

fn check_name(dialect: Record<'_>) -> Option<Diagnostic> {
    let name = dialect.string("name").unwrap_or_default();
    if name.is_empty() {
        let error =
            Diagnostic::error(dialect.span(), format!("dialect `{}` has no name", dialect.name()));
        return Some(error.help("give it one, as in `let name = \"toy\";`"));
    }
    if is_keyword(name) && !name.contains('.') {
        return None;
    }
    let message = format!("`{name}` cannot be the name of a dialect");
    let error = Diagnostic::error(field_span(dialect, "name"), message);
    Some(error.help("use a letter or `_`, then letters, digits, `_` and `$`"))
}
