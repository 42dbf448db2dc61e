//! Tests of the runtime, through its public API.

mod builtin_text;
mod dialect_syntax;
mod numbers;
mod shapes;
