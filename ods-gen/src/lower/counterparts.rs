//! Finds our definition of each interface that is read from MLIR's own files, and that we bundle.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::Options;
use super::fields::text;
use super::identity::{ItemKind, cpp_name, kind_of};
use crate::diagnostic::Diagnostics;
use crate::source::{SourceMap, Span};
use crate::tablegen::{self, Record, Records};
use crate::{bundled, prelude};

/// Stands for the runtime where a bundled dialect's name is expected.
pub(super) const RUNTIME: &str = "rt";

/// The interfaces that we bundle, by their C++ names, each with the dialect that holds it.
const INTERFACES: &[(&str, &str)] = &[
    ("ArgAndResultAttrsOpInterface", RUNTIME),
    ("BranchOpInterface", RUNTIME),
    ("CallOpInterface", RUNTIME),
    ("CallableOpInterface", RUNTIME),
    ("CastOpInterface", RUNTIME),
    ("DestinationStyleOpInterface", RUNTIME),
    ("DeviceMappingAttrInterface", "scf"),
    ("FunctionOpInterface", RUNTIME),
    ("LoopLikeOpInterface", RUNTIME),
    ("OffsetSizeAndStrideOpInterface", RUNTIME),
    ("RegionBranchOpInterface", RUNTIME),
    ("RegionBranchTerminatorOpInterface", RUNTIME),
    ("SelectLikeOpInterface", RUNTIME),
    ("ViewLikeOpInterface", RUNTIME),
    ("WeightedBranchOpInterface", RUNTIME),
    ("bufferization::BufferLikeType", "bufferization"),
    ("bufferization::TensorLikeType", "bufferization"),
    ("linalg::LinalgOp", "linalg"),
    ("ub::PoisonAttrInterface", "ub"),
    ("vector::MaskableOpInterface", "vector"),
];

/// The bundled dialect that has the interface `record`, if that stands in a file of MLIR's.
fn holder(record: Record<'_>, sources: &SourceMap) -> Option<&'static str> {
    let (span, class) = (record.span(), record.string("cppInterfaceName")?);
    let name = match cpp_name(text(record, "cppNamespace")) {
        "" => class.to_owned(),
        namespace => format!("{namespace}::{class}"),
    };
    let (_, holder) = INTERFACES.iter().find(|(known, _)| *known == name)?;
    let mut folders = sources.path(span.file()).ancestors();
    let is_mlirs = span.in_base_file() || folders.any(|folder| folder.ends_with("mlir/Dialect"));
    (is_mlirs && !span.in_prelude() && sources.included_at(span.file()).is_some()).then_some(holder)
}

/// The text of one file with the interfaces of all `holders`, so that the prelude is read only once.
fn includes(holders: &BTreeSet<&str>) -> String {
    let path = |&holder: &&str| match holder {
        RUNTIME if holders.len() == 1 => "ods/OnlyInterfaces.td",
        RUNTIME => "ods/StandardInterfaces.td",
        _ => bundled::main_file(holder).expect("the dialect is bundled").0,
    };
    holders.iter().map(|holder| format!("include \"{}\"\n", path(holder))).collect()
}

/// Our definitions that the interfaces of some files resolve to.
pub struct Counterparts {
    holders: BTreeSet<&'static str>,
    records: Option<Records>,
}

impl Counterparts {
    /// Reads the definitions that `files` need, and adds the names that go with them to `files`.
    pub fn load(
        files: &mut Vec<Records>,
        sources: &mut SourceMap,
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let interfaces = files.iter().flat_map(|file| file.derived_from("Interface"));
        let wanted: Vec<(&str, Span)> = interfaces
            .filter_map(|record| Some((holder(record, sources)?, record.span())))
            // A dialect that is generated here keeps its own interfaces.
            .filter(|&(holder, _)| options.dialects.iter().all(|name| name != holder))
            .collect();
        let of_bufferization =
            files.iter().flat_map(|file| file.derived_from("TypeInterface")).find(|&record| {
                let bundled = sources.bundled_dialect(record.span().file());
                !options.import && holder(record, sources).or(bundled) == Some("bufferization")
            });
        let names_at = of_bufferization.map(Record::span);
        let mut load = |(name, text): (_, Cow<'static, str>), at| {
            let file = sources.embed(name, text, at);
            tablegen::load(sources, file, &[], diagnostics)
        };
        let names =
            prelude::find("ods/BufferizationNames.td").map(|(name, text)| (name, text.into()));
        files.extend(names.zip(names_at).map(|(names, at)| load(names, at)));
        let holders: BTreeSet<&str> = wanted.iter().map(|&(holder, _)| holder).collect();
        let root = || ("ods/Counterparts.td", includes(&holders).into());
        Self { records: wanted.first().map(|&(_, at)| load(root(), at)), holders }
    }

    /// Our definition of the interface `record`, and the dialect that holds it.
    pub(super) fn of(
        &self,
        record: Record<'_>,
        sources: &SourceMap,
    ) -> Option<(Record<'_>, &'static str)> {
        let holder = holder(record, sources)?;
        let records = self.records.as_ref().filter(|_| self.holders.contains(holder))?;
        let is_it = |ours: &Record<'_>| {
            kind_of(*ours) == Some(ItemKind::Interface)
                && ours.string("cppInterfaceName") == record.string("cppInterfaceName")
        };
        Some((records.iter().find(is_it)?, holder))
    }
}
