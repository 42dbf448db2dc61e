//! Decides which module gets the passes and the rules of each file.
//!
//! They name no dialect of their own, so they go by the file that they stand in.

use std::iter::successors;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::catalog::Catalog;
use super::identity::dialect_name;
use crate::source::{FileId, SourceMap, Span};
use crate::tablegen::{Record, Records};

/// The passes and the rules that one file defines.
pub(super) struct Transforms<'r> {
    /// The module that they go to.
    pub home: usize,
    pub passes: Vec<Record<'r>>,
    pub rules: Vec<Record<'r>>,
}

/// Where `record` was asked for: at its `def`, or at the outermost `defm`.
pub(super) fn site(record: Record<'_>) -> Span {
    record.instantiated_at().last().unwrap_or(record.span())
}

/// The passes and rules to generate, by file. Those of a dialect from elsewhere are left to it.
pub(super) fn transforms<'r>(
    files: &'r [Records],
    catalog: &Catalog<'r>,
    sources: &SourceMap,
) -> Vec<Transforms<'r>> {
    let Some(first) = catalog.generated_homes().next() else {
        return Vec::new();
    };
    let mut by_file: IndexMap<FileId, Vec<Record<'r>>> = IndexMap::new();
    let mut seen = FxHashSet::default();
    for file in files {
        let records = file.derived_from("PassBase").chain(file.derived_from("Pattern"));
        let records = records.filter(|record| !catalog.damaged.contains(record));
        // A loop makes many records at one place, and each input that includes it makes them all.
        let new: Vec<_> = records.filter(|&record| !seen.contains(&site(record))).collect();
        for record in new {
            seen.insert(site(record));
            by_file.entry(site(record).file()).or_default().push(record);
        }
    }
    if by_file.is_empty() {
        return Vec::new();
    }
    let generated_home = |op: Record<'_>| {
        catalog.generated_homes().find(|&home| catalog.homes[home].name == dialect_name(op))
    };
    let foreign_ops = catalog.ops().filter(|&(_, op)| generated_home(op).is_none());
    let foreign_files: FxHashSet<FileId> = foreign_ops.map(|(_, op)| op.span().file()).collect();
    let placed = by_file.into_iter().filter_map(|(file, records)| {
        sources.bundled_dialect(file).is_none().then_some(())?;
        let (passes, rules): (Vec<_>, Vec<_>) =
            records.into_iter().partition(|record| record.is_a("PassBase"));
        let root = |rule: &Record<'r>| rule.dag("sourcePattern")?.operator().as_record();
        let mut includers = successors(Some(file), |&file| Some(sources.included_at(file)?.file()))
            .filter(|&file| sources.included_at(file).is_some());
        let home =
            rules.iter().filter_map(root).find_map(generated_home).or_else(|| {
                (!includers.any(|file| foreign_files.contains(&file))).then_some(first)
            })?;
        Some(Transforms { home, passes, rules })
    });
    placed.collect()
}
