//! Turns a `spirv.module` into the words of a SPIR-V binary, and back.
//!
//! Only structure is handled by name: modules, types, constants, decorations and control flow.
//! Every other op, of any dialect, follows from its [`Instruction`](ods_defs::spirv::Instruction).

mod command_line;
mod decorations;
mod format;
mod read;
mod write;

pub use command_line::{DESERIALIZE, SERIALIZE};
pub use format::to_bytes;
pub use read::{EXPANSION_PER_WORD, MAX_DEPTH, MAX_EXPANSION, deserialize, from_bytes};
pub use write::{SerializeOptions, only_module, serialize, serialize_with};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/spirv.md")]
struct Manual;
