//! The flags of `ods-translate`.

use ods_runtime::driver::{Direction, Translation};

use super::{SerializeOptions, only_module, serialize_with, to_bytes};

/// `--serialize-spirv`.
pub const SERIALIZE: Translation = Translation {
    name: "serialize-spirv",
    summary: "Write a `spirv.module` as a SPIR-V binary",
    direction: Direction::Export(|ir, root| {
        let options = SerializeOptions {
            assume_verified: true,
            ..SerializeOptions::default()
        };
        serialize_with(ir, only_module(ir, root)?, options).map(|words| to_bytes(&words))
    }),
};
