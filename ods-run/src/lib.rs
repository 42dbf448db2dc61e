//! Compiles MLIR programs to native code with Cranelift, and runs them or writes object files.
//!
//! The public passes of [`ods_opt`] take a module down to functions of branches, arithmetic and
//! memrefs. [`Compiler`] makes a [`Program`] of that, and [`to_object`] a file to link.

mod codegen;
#[expect(unsafe_code, reason = "runs the user's program")]
mod command_line;
mod data;
#[expect(unsafe_code, reason = "is called by native code")]
mod host;
mod in_bounds;
mod kind;
mod lower;
mod object;
#[expect(unsafe_code, reason = "calls native code")]
mod program;
#[expect(unsafe_code, reason = "reads the buffers of native code")]
mod slots;

pub use command_line::main;
pub use data::{Array, Data, Number};
pub use object::{ObjectOptions, to_object};
pub use program::{Compiler, Program};

#[cfg(doctest)]
#[doc = include_str!("../../docs/native-code.md")]
struct Manual;
