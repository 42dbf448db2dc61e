//! Tests of the runtime, through its public API.

mod affine_operands;
mod builtin_text;
mod dialect_syntax;
mod ir;
mod numbers;
mod shapes;
