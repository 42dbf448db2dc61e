//! The names that most code needs: `use ods_runtime::prelude::*;`.

pub use crate::eval::{Datum, Evaluated};
pub use crate::hooks::{
    Evaluate, Execute, Fold, Folded, InferResultTypes, ParameterSyntax, ResultNames, Syntax,
    Verify, VerifyParameters, VerifyRegions, VerifySymbolUses,
};
pub use crate::interpret::Interpreter;
pub use crate::pass::Run;
pub use crate::{
    Attr, AttrView, Block, BuildOp, Builder, Context, DYNAMIC, Error, InsertPoint, Ir, Location,
    NamedAttr, Op, OpParser, OpPrinter, OpState, OpView, Parser, Printer, Region, Result,
    SymbolTables, Traits, Type, TypeView, TypedOp, Types, Use, Value, Values, bail, ensure,
    smallvec,
};
