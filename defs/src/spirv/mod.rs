//! The `spirv` dialect: shaders and kernels for Vulkan and OpenCL.
//!
//! Every op describes its [`Instruction`], from which its binary form and its [`Requirements`]
//! follow. A [`TargetEnv`] says which requirements a device meets.

mod abi;
mod arithmetic;
mod availability;
mod branches;
mod build;
mod canonicalize;
mod casts;
mod chains;
mod composite;
mod constants;
mod constructs;
mod cooperative;
mod fold;
mod function;
#[rustfmt::skip]
mod generated;
mod image;
mod instruction;
mod matrix;
mod meaning;
mod memory;
mod module;
mod specialization;
mod synchronization;
mod syntax;
mod target;
mod types;
mod variables;

pub use abi::{ARGUMENT_DECORATION, ENTRY_POINT_ABI, INTERFACE_VAR_ABI, TARGET_ENV};
pub use availability::{Availability, Requirements};
pub use build::Arithmetic;
pub use function::is_in_function;
pub use generated::*;
pub use instruction::{Encoding, EnumCodec, Instruction, InstructionKind, Operand};
pub use specialization::spec_constant_type;
pub use target::TargetEnv;
pub use types::layout::{VulkanLayout, size_in_bytes};
pub use types::structs::{Decorated, Member, StructBody, StructKind};
pub use types::{component_type, is_composite, is_scalar, is_spirv_type, is_vector};
pub use types::{part_count, part_type};

/// The marker of ops that read their integers as signed.
pub const SIGNED: &str = "spirv.signed";
/// The marker of ops that read their integers as unsigned.
pub const UNSIGNED: &str = "spirv.unsigned";
/// The marker of ops that [`SpecConstantOperationOp`] may wrap.
pub const SPECIALIZABLE: &str = "spirv.specializable";
