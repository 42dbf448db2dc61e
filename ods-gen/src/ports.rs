//! The overlays that come with ods, for dialects from other projects.
//!
//! Their Rust is in the crate `ods-ports`, whose folder `td` this crate embeds.

use std::collections::BTreeSet;

use crate::diagnostic::Diagnostics;
use crate::model::Options;
use crate::source::SourceMap;
use crate::tablegen::{self, File, Record, Records};

macro_rules! port {
    ($name:literal) => {
        (concat!("ods/ports/", $name), include_str!(concat!(env!("ODS_PORTS"), "/", $name)))
    };
}

/// Each dialect whose port calls `ods-ports`, and its file.
const PORTS: &[(&str, File)] = &[
    ("chlo", port!("Stablehlo.td")),
    ("comb", port!("Circt.td")),
    ("hw", port!("Circt.td")),
    ("llvm", port!("Llvm.td")),
    ("quant", port!("Quant.td")),
    ("seq", port!("Circt.td")),
    ("stablehlo", port!("Stablehlo.td")),
    ("torch", port!("Torch.td")),
    ("tosa", port!("Tosa.td")),
    ("vhlo", port!("Vhlo.td")),
];

/// The ports that define a whole dialect, and so also serve those that only name its classes.
const SUPPLIED: &[&str] = &["quant"];

/// The ports that only define types. They call no Rust, so every import of their dialect has them.
const TYPES: &[(&str, File)] = &[("gpu", port!("Gpu.td")), ("spirv", port!("Spirv.td"))];

/// What every import knows of the classes that have no definition.
const CLASSES: File = port!("Classes.td");

/// Whether the dialect `name` has a port that calls `ods-ports`.
pub fn exists(name: &str) -> bool {
    PORTS.iter().any(|(dialect, _)| *dialect == name)
}

/// Whether `dialect` only shares its name with one of CIRCT's, whose names are common words.
pub fn is_namesake(dialect: Record<'_>) -> bool {
    matches!(dialect.string("name"), Some("comb" | "hw" | "seq"))
        && !dialect.string("cppNamespace").is_some_and(|namespace| namespace.contains("circt"))
}

/// Adds to the `files` of an import the ports that they need.
pub fn load(
    files: &mut Vec<Records>,
    options: &Options,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) {
    let Some(at) = files[0].iter().next().map(Record::span) else { return };
    let dialects = files.iter().flat_map(|file| file.derived_from("Dialect"));
    let mut names: BTreeSet<&str> = dialects
        .filter(|dialect| sources.bundled_dialect(dialect.span().file()).is_none())
        .filter(|&dialect| !is_namesake(dialect))
        .filter_map(|dialect| dialect.string("name"))
        .filter(|name| {
            options.dialects.is_empty() || options.dialects.iter().any(|own| own == name)
        })
        .collect();
    let ports = if options.ports { PORTS } else { &[] };
    names.extend(SUPPLIED.iter().filter(|name| options.ports && names_namespace(files, name)));
    let [ports, types] = [ports, TYPES].map(|table| {
        let needed = table.iter().filter(|(dialect, _)| names.contains(dialect));
        needed.map(|&(_, file)| file).collect::<BTreeSet<File>>()
    });
    let mut evaluate = |(name, text): File| {
        let file = sources.embed(name, text, at);
        tablegen::load(sources, file, &[], diagnostics)
    };
    for port in types.into_iter().map(&mut evaluate) {
        // Another version of the dialect may define them itself.
        let own: Vec<_> = type_names(&port).collect();
        if !files.iter().flat_map(type_names).any(|name| own.contains(&name)) {
            files.push(port);
        }
    }
    files.extend(ports.into_iter().chain([CLASSES]).map(evaluate));
}

/// Whether a predicate or a list of dependent dialects names something in the C++ `namespace`.
fn names_namespace(files: &[Records], namespace: &str) -> bool {
    let prefix = format!("{namespace}::");
    files.iter().any(|file| {
        let predicates = file.derived_from("CPred").filter_map(|pred| pred.string("predExpr"));
        let dialects = file.derived_from("Dialect");
        let classes = dialects.flat_map(|dialect| dialect.list("dependentDialects").strings());
        predicates.chain(classes).any(|text| text.contains(&prefix))
    })
}

/// The dialect and the mnemonic of each type.
fn type_names(file: &Records) -> impl Iterator<Item = (&str, &str)> {
    let types = file.derived_from("TypeDef");
    types.filter_map(|ty| ty.record("dialect")?.string("name").zip(ty.string("mnemonic")))
}
