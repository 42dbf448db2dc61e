//! Generates Rust dialects from MLIR's op-definition language.
