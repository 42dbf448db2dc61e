//! The names that most code needs: `use ods_runtime::prelude::*;`.

pub use crate::hooks::{
    Fold, Folded, InferResultTypes, ParameterSyntax, ResultNames, Syntax, Verify, VerifyParameters,
    VerifyRegions, VerifySymbolUses,
};
pub use crate::{
    Attr, Block, BuildOp, Builder, Context, Error, InsertPoint, Ir, Location, NamedAttr, Op,
    OpParser, OpPrinter, OpState, OpView, Parser, Printer, Region, Result, SymbolTables, Traits,
    Type, TypedOp, Types, Use, Value, Values, bail, ensure, smallvec,
};
