//! An MLIR-compatible IR: types, attributes, text, verification and rewriting.
//!
//! Code that `ods-gen` generates describes its dialect to this crate in static tables. A
//! [`Context`] knows the dialects and interns types and attributes; an [`Ir`] owns the ops.

// Generated code names this crate as users' crates do.
extern crate self as ods_runtime;

pub mod affine;
pub mod analysis;
mod attributes;
pub mod bytecode;
pub mod constraints;
mod context;
mod definition;
pub mod directives;
#[cfg(feature = "driver")]
pub mod driver;
mod effects;
mod error;
pub mod eval;
pub mod hooks;
mod input;
mod interface;
pub mod interfaces;
mod interner;
pub mod interpret;
mod ir;
mod location;
mod memo;
mod name;
mod number;
mod parallel;
mod parameters;
pub mod pass;
pub mod prelude;
pub mod rewrite;
mod sub_elements;
#[doc(hidden)]
pub mod support;
mod symbols;
mod text;
mod top_level;
mod traits;
pub mod transforms;
mod types;
mod verify;
mod view;

pub use analysis::Dominance;
pub use attributes::*;
pub use bytes::Bytes;
pub use context::Context;
pub use definition::*;
pub use effects::{DeclaredEffect, Effect, EffectKind, EffectList, EffectTarget, Effects};
pub use error::{Error, Note, Result, quoted_types};
pub use input::parse_bytes;
pub use interface::{Implementor, Model, Vtable};
pub use ir::*;
pub use location::*;
pub use name::{Name, NamedAttr};
pub use number::{FloatKind, FloatValue, IntValue, Rounding};
pub use parameters::{Body, Parameters};
pub use smallvec::{SmallVec, smallvec};
pub use sub_elements::{Mapper, Replacer, SubElement, SubElements};
pub use support::{DialectAttr, DialectType, TypedDialect, UnknownCase};
pub use symbols::{SYMBOL_NAME, SymbolMethods, SymbolTables, SymbolUserAttr, SymbolVisibility};
pub use text::*;
pub use types::*;
pub use verify::{verify, verify_all};

/// Includes the dialect that `ods_gen::Build` generated in `build.rs`, in the current module.
///
/// For several dialects, give each a module named after it at the root of the crate.
#[macro_export]
macro_rules! include_dialect {
    ($name:literal) => {
        mod generated {
            include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
        }
        pub use generated::*;
    };
}
