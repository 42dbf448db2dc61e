//! The traits through which a dialect's author supplies what a definition cannot say.
//!
//! Generated code calls a hook only if the definition asks for it, and then marks the type with
//! the trait of the same name in [`declared`]. So a missing hook does not compile, and neither
//! does one that nothing would call.

pub mod declared;
mod dialect;
mod op;
mod parameters;
pub mod table;
mod written;

pub use dialect::{
    Canonicalize, MaterializeConstant, VerifyArgumentAttribute, VerifyOpAttribute,
    VerifyResultAttribute,
};
pub use op::{
    ArgumentNames, BlockNames, Evaluate, Execute, Fold, FoldResult, Folded, InferResultTypes,
    MemoryEffects, ResultNames, Speculation, Syntax, Verify, VerifyRegions, VerifySymbolUses,
};
pub use parameters::{Alias, ParameterSyntax, VerifyParameters};
pub use table::{IfWritten, NotWritten};
pub use written::{WrittenInference, WrittenSyntax};

/// The error with which the skeleton of `hook` answers until it is filled in.
pub fn unwritten(hook: &str) -> crate::Error {
    crate::Error::new(format!("the hook `{hook}` is not written yet")).by_skeleton()
}
