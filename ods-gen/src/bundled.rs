//! The definitions of the bundled dialects, which a user's file includes by MLIR's paths.
//!
//! Nothing is generated from them: their Rust code is in `ods_defs`.

/// Each file's path, which starts with `ods_defs/` and its dialect, and its text.
pub(crate) const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// The prefix of a record's name in MLIR, and ours. MLIR's ops of several dialects have none.
const PREFIXES: &[(&str, &str)] = &[
    ("Affine", "Affine_"),
    ("GPU_", "Gpu_"),
    ("Index", "Index_"),
    ("", "Func_"),
    ("", "Cf_"),
    ("", "Scf_"),
    ("", "Complex_"),
    ("", "Linalg_"),
    ("", "Ub_"),
    ("", "MemRef_"),
];

/// The records whose names differ in another way: MLIR's, and ours.
const RENAMED: &[(&str, &str)] = &[
    ("Arith_CmpFPredicateAttr", "Arith_CmpFPredicate"),
    ("Arith_CmpIPredicateAttr", "Arith_CmpIPredicate"),
    ("Arith_RoundingModeAttr", "Arith_RoundingMode"),
    ("AtomicRMWKindAttr", "Arith_AtomicRMWKind"),
    ("Bufferization_BufferLikeTypeInterface", "Bufferization_BufferLikeType"),
    ("Bufferization_TensorLikeTypeInterface", "Bufferization_TensorLikeType"),
    ("CombiningKind", "Vector_CombiningKind"),
    ("FastMathFlags", "Arith_FastMathFlags"),
    ("LinalgStructuredInterface", "Linalg_LinalgOp"),
    ("MaskableOpInterface", "Vector_MaskableOpInterface"),
    ("SelectOp", "Arith_SelectOp"),
    ("VectorScaleOp", "Vector_VectorScaleOp"),
];

/// The file that `include "path"` names: by its own path, or by that of MLIR's file of the ops.
pub(crate) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let exactly = |path| FILES.iter().copied().find(|(name, _)| *name == path);
    match path.split('/').collect::<Vec<_>>()[..] {
        ["mlir", "Dialect", "Arith", "IR", "ArithBase.td"] => {
            exactly("ods_defs/arith/ArithBase.td")
        }
        ["mlir", "Dialect", "SCF", "IR", "DeviceMappingInterface.td"] => main_file("scf"),
        ["mlir", "Dialect", folder, "IR", file] => {
            let kind = file.strip_prefix(folder)?.strip_suffix(".td")?;
            let kinds = [
                "",
                "Attributes",
                "Base",
                "Dialect",
                "Enums",
                "Ops",
                "RelayoutOps",
                "StructuredOps",
                "Interfaces",
                "OpsInterfaces",
                "TypeInterfaces",
            ];
            let dialect = if folder == "ControlFlow" { "cf" } else { folder };
            main_file(dialect).filter(|_| kinds.contains(&kind))
        }
        ["mlir", "Dialect", "Vector", "Interfaces", "MaskableOpInterface.td"] => {
            main_file("vector")
        }
        _ => exactly(path),
    }
}

/// The file that defines all of `dialect`.
pub(crate) fn main_file(dialect: &str) -> Option<(&'static str, &'static str)> {
    let path = format!("ods_defs/{dialect}/{dialect}.td");
    FILES.iter().copied().find(|(name, _)| name.eq_ignore_ascii_case(&path))
}

/// The file that `include "path"` names in the bundled file `from`.
pub(crate) fn find_beside(from: &str, path: &str) -> Option<(&'static str, &'static str)> {
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    find(&parts.join("/")).or_else(|| find(&format!("ods_defs/{path}")))
}

/// The dialect of the embedded file `name`, if that is a bundled one.
pub(crate) fn dialect_of(name: &str) -> Option<&str> {
    name.strip_prefix("ods_defs/")?.split('/').next()
}

/// What a bundled dialect may call the record that MLIR calls `name`, the likeliest first.
pub(crate) fn own_names(name: &str) -> impl Iterator<Item = String> {
    let renamed = RENAMED.iter().filter(move |(theirs, _)| *theirs == name);
    let prefixed = PREFIXES
        .iter()
        .filter_map(move |(theirs, ours)| Some(format!("{ours}{}", name.strip_prefix(theirs)?)));
    renamed.map(|(_, ours)| (*ours).to_owned()).chain(prefixed)
}
