//! An MLIR-compatible IR: types, attributes, text, verification and rewriting.
//!
//! Code that `ods-gen` generates describes its dialect to this crate in static tables. A
//! [`Context`] knows the dialects and interns types and attributes; an [`Ir`] owns the ops.
//!
//! | To | See |
//! |---|---|
//! | start | [`prelude`], [`text::parse_source`], [`verify()`] |
//! | build, walk and change ops | [`ir`], [`symbols`], [`effects`], [`location`] |
//! | use types and attributes | [`types`], [`attributes`], [`affine`], [`number`], [`sub_elements`] |
//! | complete a dialect | [`hooks`], [`interfaces`], [`text`], [`directives`], [`eval`] |
//! | transform IR | [`rewrite`], [`pass`], [`analysis`], [`transforms`] |
//! | read, write and run it | [`text`], [`bytecode`], [`interpret`], `driver` |
//! | inspect what a definition says | [`definition`] |
//!
//! The items of the modules on ops, types, attributes and text can also be imported from the root.

// Generated code names this crate as users' crates do.
extern crate self as ods_runtime;

pub mod affine;
pub mod analysis;
pub mod attributes;
mod by_name;
pub mod bytecode;
#[doc(hidden)]
pub mod constraints;
mod context;
pub mod definition;
pub mod directives;
#[cfg(feature = "driver")]
pub mod driver;
pub mod effects;
mod error;
pub mod eval;
pub mod hooks;
mod input;
mod interface;
pub mod interfaces;
mod interner;
pub mod interpret;
pub mod ir;
pub mod location;
mod memo;
mod name;
pub mod number;
mod parallel;
mod parameters;
pub mod pass;
pub mod prelude;
pub mod rewrite;
pub mod stock;
pub mod sub_elements;
#[doc(hidden)]
pub mod support;
pub mod symbols;
pub mod text;
mod top_level;
mod traits;
pub mod transforms;
pub mod types;
mod verify;
mod view;

pub use by_name::NamedParameters;
pub use bytes::Bytes;
pub use context::Context;
pub use error::{Error, Note, Result, quoted_types};
pub use input::parse_bytes;
pub use interface::{Implementor, Model, Vtable};
pub use name::{Name, NamedAttr};
pub use parameters::{Body, Parameters};
pub use smallvec::{SmallVec, smallvec};
pub use verify::{verify, verify_all};

#[doc(no_inline)]
pub use self::{
    attributes::Attr,
    ir::{Block, Builder, Ir, Op, Region, Value},
    location::Location,
    types::Type,
};

// Generated code names all of these as `rt::Name`. Their documentation is in their modules.
#[doc(hidden)]
pub use self::{
    analysis::Dominance,
    attributes::{
        AffineMapAttr, ArrayAttr, AttrKind, AttrView, Blob, BoolAttr, DenseArray, DenseArrayAttr,
        DenseBoolArrayAttr, DenseElementsAttr, DenseF32ArrayAttr, DenseF64ArrayAttr,
        DenseFPElementsAttr, DenseI8ArrayAttr, DenseI16ArrayAttr, DenseI32ArrayAttr,
        DenseI64ArrayAttr, DenseIntElementsAttr, DenseResourceElementsAttr,
        DenseStringElementsAttr, DictionaryAttr, DistinctAttr, ElementsAttr, ExternalResources,
        FlatSymbolRefAttr, FloatAttr, IntegerAttr, IntegerSetAttr, OpaqueAttr, Resource,
        SparseElementsAttr, StridedLayoutAttr, StringAttr, SymbolRefAttr, TypeAttr, TypedAttr,
        UnitAttr,
    },
    definition::{
        ArgumentAttributeCheck, Arity, AttrConstraint, AttrInfo, AttrSlot, AttributeCheck, Check,
        Constraint, DialectInfo, DiscardableAttr, Evaluator, Executor, Folder, GroupSizes,
        Inference, Materializer, NameBlocks, NameValues, OpInfo, ParseOp, PartGroup, Presence,
        PrintOp, RegionConstraint, RegionGroup, SuccessorConstraint, SuccessorGroup, SymbolCheck,
        Traits, TypeConstraint, TypeInfo, Types, ValueGroup,
    },
    effects::{DeclaredEffect, Effect, EffectKind, EffectList, EffectTarget, Effects},
    ir::{
        BuildOp, Change, Checkpoint, Definition, Draft, InsertPoint, Mapping, OpName, OpState,
        OpView, TypedOp, Use, Values, Visit, Visits, Walk,
    },
    location::{FilePosition, IsLocation, LocationAttr, LocationKind},
    number::{FloatKind, FloatValue, IntValue, Rounding},
    sub_elements::{Mapper, Replacer, SubElement, SubElements},
    support::{DialectAttr, DialectType, TypedDialect, UnknownCase},
    symbols::{SYMBOL_NAME, SymbolMethods, SymbolTables, SymbolUserAttr, SymbolVisibility},
    text::{
        AffineOperands, Argument, Arguments, Delimiter, LargeData, MAX_AFFINE_HEIGHT,
        MAX_EXPANSION, MAX_NESTING, OpParser, OpPrinter, OperandRef, OperandRefs, Parsed, Parser,
        ParserMark, PrintOptions, Printer, PrinterMark, RegionStyle, Signature, SourceText,
        StructKeys, TextValue, Token, TokenKind, TypeOrAttr, Unit, ValueNames, parse_source,
    },
    types::{
        BaseMemRefType, ComplexType, DYNAMIC, FloatType, FunctionType, IndexType, IntegerType,
        MemRefElement, MemRefLayoutMethods, MemRefType, NoneType, OpaqueType, RankedTensorType,
        ShapedType, ShapedTypeMethods, Signedness, Strides, TensorType, TupleType, TypeKind,
        TypeView, UnrankedMemRefType, UnrankedTensorType, VectorElement, VectorType, shape,
    },
};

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
