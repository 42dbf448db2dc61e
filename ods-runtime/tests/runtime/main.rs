//! Tests of the runtime, through its public API.

mod affine_operands;
mod builtin_text;
mod conversion;
mod demo;
mod dialect_syntax;
mod ir;
mod mutation;
mod numbers;
mod op_syntax;
#[cfg(feature = "driver")]
mod passes;
mod recording;
mod rewriting;
mod shapes;
mod threads;
mod unwritten;
