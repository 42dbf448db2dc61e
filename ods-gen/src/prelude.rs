//! The `.td` files that are embedded in the generator.
//!
//! They offer the classes and fields of MLIR's base files, so one model reads either.

macro_rules! embedded {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../prelude/", $path))),)*]
    };
}

/// Each file's include path and text.
pub(crate) const FILES: &[(&str, &str)] = embedded![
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
    "ods/Names.td",
    "ods/Predicates.td",
    "ods/Rust.td",
    "ods/RustDefinitions.td",
    "ods/StandardInterface.td",
    "ods/prelude/Attributes.td",
    "ods/prelude/Confined.td",
    "ods/prelude/Containers.td",
    "ods/prelude/EnumCases.td",
    "ods/prelude/OpTraits.td",
    "ods/prelude/Relations.td",
    "ods/prelude/Scalars.td",
    "ods/prelude/Vectors.td",
];

/// The names that MLIR's own dialects define in C++: the path and the text of a file that every
/// import reads.
pub(crate) const UPSTREAM_NAMES: (&str, &str) = (
    "ods/UpstreamNames.td",
    include_str!("../prelude/ods/UpstreamNames.td"),
);

/// The file that `include "path"` names.
pub(crate) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    FILES.iter().copied().find(|(name, _)| *name == path)
}
