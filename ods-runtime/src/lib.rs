//! An MLIR-compatible IR: types, attributes, text, verification and rewriting.
