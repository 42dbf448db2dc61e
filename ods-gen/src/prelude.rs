//! The `.td` files that are embedded in the generator.
//!
//! They offer the classes and fields of MLIR's base files, so one model reads either.

use crate::diagnostic::closest;

macro_rules! embedded {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../prelude/", $path))),)*]
    };
}

/// Each file's include path and text.
const FILES: &[(&str, &str)] = embedded![
    "mlir/IR/AttrTypeBase.td",
    "mlir/IR/BuiltinAttributeInterfaces.td",
    "mlir/IR/BuiltinAttributes.td",
    "mlir/IR/BuiltinTypeInterfaces.td",
    "mlir/IR/BuiltinTypes.td",
    "mlir/IR/CommonAttrConstraints.td",
    "mlir/IR/CommonTypeConstraints.td",
    "mlir/IR/Constraints.td",
    "mlir/IR/DialectBase.td",
    "mlir/IR/EnumAttr.td",
    "mlir/IR/Interfaces.td",
    "mlir/IR/OpAsmInterface.td",
    "mlir/IR/OpBase.td",
    "mlir/IR/PatternBase.td",
    "mlir/IR/Properties.td",
    "mlir/IR/RegionKindInterface.td",
    "mlir/IR/SymbolInterfaces.td",
    "mlir/IR/TensorEncoding.td",
    "mlir/IR/Traits.td",
    "mlir/IR/Utils.td",
    "mlir/Interfaces/CallInterfaces.td",
    "mlir/Interfaces/CastInterfaces.td",
    "mlir/Interfaces/ControlFlowInterfaces.td",
    "mlir/Interfaces/DestinationStyleOpInterface.td",
    "mlir/Interfaces/FunctionInterfaces.td",
    "mlir/Interfaces/InferTypeOpInterface.td",
    "mlir/Interfaces/LoopLikeInterface.td",
    "mlir/Interfaces/SideEffectInterfaceBase.td",
    "mlir/Interfaces/SideEffectInterfaces.td",
    "mlir/Interfaces/ViewLikeInterface.td",
    "mlir/Pass/PassBase.td",
    "ods/BufferizationNames.td",
    "ods/Names.td",
    "ods/OnlyInterfaces.td",
    "ods/Overlay.td",
    "ods/Predicates.td",
    "ods/Rules.td",
    "ods/Rust.td",
    "ods/RustDefinitions.td",
    "ods/Promotion.td",
    "ods/StandardInterface.td",
    "ods/StandardInterfaces.td",
    "ods/prelude/Attributes.td",
    "ods/prelude/Confined.td",
    "ods/prelude/Containers.td",
    "ods/prelude/EnumCases.td",
    "ods/prelude/OpTraits.td",
    "ods/prelude/Relations.td",
    "ods/prelude/Scalars.td",
    "ods/prelude/Vectors.td",
];

/// The file that `include "path"` names.
pub(crate) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    FILES.iter().copied().find(|(name, _)| *name == path)
}

/// The include path of each file.
pub(crate) fn paths() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(path, _)| path)
}

/// The file whose name, apart from its folder, `path` is most likely a misspelling of.
pub(crate) fn file_like(path: &str) -> Option<&'static str> {
    fn stem(path: &str) -> &str {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let stem = name.trim_end_matches(".td").trim_end_matches('s');
        stem.trim_end_matches("Interface")
    }
    let is_called = |name: &str| paths().find(|path| stem(path) == name);
    is_called(stem(path)).or_else(|| is_called(closest(stem(path), paths().map(stem))?))
}

/// The file to include for the class or record `name`.
pub(crate) fn file_defining(name: &str) -> Option<&'static str> {
    let defines = |line: &str| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        matches!(words.next(), Some("def" | "class")) && words.next() == Some(name)
    };
    let mut files = FILES.iter();
    let (path, _) = files.find(|(_, text)| text.lines().map(str::trim_start).any(defines))?;
    Some(match *path {
        "ods/prelude/EnumCases.td" => "mlir/IR/EnumAttr.td",
        "mlir/Interfaces/SideEffectInterfaceBase.td" => "mlir/Interfaces/SideEffectInterfaces.td",
        "mlir/IR/DialectBase.td" => "mlir/IR/OpBase.td",
        path @ "ods/Rules.td" => path,
        path if path.starts_with("ods/prelude/") => "mlir/IR/OpBase.td",
        "ods/Overlay.td" => path,
        path if path.starts_with("ods/") => "ods/Rust.td",
        path => path,
    })
}
