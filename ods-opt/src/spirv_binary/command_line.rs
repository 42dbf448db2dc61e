//! The flags of `ods-translate`.

use ods_runtime::driver::{Direction, Translation};

use super::{SerializeOptions, deserialize, from_bytes, only_module, serialize_with, to_bytes};

/// `--serialize-spirv`.
pub const SERIALIZE: Translation = Translation {
    name: "serialize-spirv",
    summary: "Write a `spirv.module` as a SPIR-V binary",
    direction: Direction::Export(|ir, root| {
        let options = SerializeOptions { assume_verified: true, ..SerializeOptions::default() };
        serialize_with(ir, only_module(ir, root)?, options).map(|words| to_bytes(&words))
    }),
};

/// `--deserialize-spirv`.
pub const DESERIALIZE: Translation = Translation {
    name: "deserialize-spirv",
    summary: "Print a SPIR-V binary as a `spirv.module`",
    direction: Direction::Import(|ir, bytes| deserialize(ir, &from_bytes(bytes)?).map(Into::into)),
};
