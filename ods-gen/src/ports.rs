//! The overlays that come with ods, for dialects from other projects.
//!
//! Their Rust is in the crate `ods-ports`, whose folder `td` this crate embeds.

use std::collections::BTreeSet;

use crate::tablegen::{File, Records};

macro_rules! ports {
    ($($dialect:literal => $file:literal,)*) => {
        &[$(($dialect, (concat!("ods/ports/", $file), include_str!(concat!(env!("ODS_PORTS"), "/", $file)))),)*]
    };
}

/// Each dialect that has a port, and its file.
pub const PORTS: &[(&str, File)] = ports![
    "chlo" => "Stablehlo.td",
    "llvm" => "Llvm.td",
    "quant" => "Quant.td",
    "stablehlo" => "Stablehlo.td",
    "torch" => "Torch.td",
    "tosa" => "Tosa.td",
    "vhlo" => "Vhlo.td",
];

/// The file that ports the dialect `name`.
pub fn find(name: &str) -> Option<File> {
    PORTS.iter().find(|(dialect, _)| *dialect == name).map(|&(_, file)| file)
}

/// The ports for the `wanted` dialects of `files`, or for all of those if none is named.
pub fn needed(files: &[Records], wanted: &[String]) -> BTreeSet<File> {
    let dialects = files.iter().flat_map(|file| file.derived_from("Dialect"));
    let names = dialects.flat_map(|dialect| {
        let name = dialect
            .string("name")
            .filter(|name| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name));
        let holds_quantized = matches!(name, Some("stablehlo" | "chlo" | "tosa"))
            || name.is_some()
                && dialect
                    .list("dependentDialects")
                    .strings()
                    .any(|class| class.ends_with("quant::QuantDialect"));
        name.into_iter().chain(holds_quantized.then_some("quant"))
    });
    names.filter_map(find).collect()
}
