//! The hooks of ops.

use smallvec::SmallVec;

use super::declared;
use crate::eval::{Datum, Evaluated};
use crate::interpret::Interpreter;
use crate::{
    Attr, Block, Context, EffectList, Ir, OpParser, OpPrinter, OpState, Result, SymbolTables, Type,
    TypedOp, Types, Value,
};

/// An op's own verifier.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks its verifier",
    note = "write `impl ods_runtime::hooks::Verify for {Self} {{ fn verify(self, ir: &Ir) -> Result {{ .. }} }}`"
)]
pub trait Verify: TypedOp + declared::Verify {
    /// Checks the op. The parts of every op already fit their constraints, and the ops around
    /// this one have passed this hook. A bare message gets the op's name and location.
    fn verify(self, ir: &Ir) -> Result;
}

/// The part of an op's verifier that relies on the ops inside it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the verifier of its regions",
    note = "write `impl ods_runtime::hooks::VerifyRegions for {Self} {{ fn verify_regions(self, ir: &Ir) -> Result {{ .. }} }}`"
)]
pub trait VerifyRegions: TypedOp + declared::VerifyRegions {
    /// Checks the op once the ops in its regions are verified.
    fn verify_regions(self, ir: &Ir) -> Result;
}

/// The part of an op's verifier that looks at the symbols it refers to.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the verifier of its symbol uses",
    note = "write `impl ods_runtime::hooks::VerifySymbolUses for {Self} {{ fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {{ .. }} }}`"
)]
pub trait VerifySymbolUses: TypedOp + declared::VerifySymbolUses {
    /// Checks the references once all ops are verified.
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result;
}

/// Inference of result types that the definition cannot express.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the inference of its result types",
    note = "write `impl ods_runtime::hooks::InferResultTypes for {Self} {{ fn infer_result_types(self, ir: &Ir) -> Result<Types> {{ .. }} }}`"
)]
pub trait InferResultTypes: TypedOp + declared::InferResultTypes {
    /// The types of the results. The op may have none yet, and the types of its operands may
    /// be wrong; their number and the attributes are right.
    fn infer_result_types(self, ir: &Ir) -> Result<Types>;

    /// Whether a result may have the type `actual` where `inferred` is inferred.
    fn accepts(inferred: Type, actual: Type, _context: &Context) -> bool {
        inferred == actual
    }
}

/// Simplification of an op that creates no other op, such as of `x + 0` to `x`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks its folder",
    note = "write `impl ods_runtime::hooks::Fold for {Self} {{ fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Folded {{ .. }} }}`"
)]
pub trait Fold: TypedOp + declared::Fold {
    /// Folds the op. `constants` has the value of each operand that is a constant.
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Folded;
}

/// What an op computes, as a pure function. It serves constant folding, `--sccp`, the interpreter
/// and the checks of rewrites.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the function that computes its results",
    note = "write `impl ods_runtime::hooks::Evaluate for {Self} {{ fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {{ .. }} }}`"
)]
pub trait Evaluate: TypedOp + declared::Evaluate {
    /// The values of the results, for these values of the operands. An error is undefined behaviour.
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated;
}

/// What an op with regions, successors or effects does when it is interpreted.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the function that runs it",
    note = "write `impl ods_runtime::hooks::Execute for {Self} {{ fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {{ .. }} }}`"
)]
pub trait Execute: TypedOp + declared::Execute {
    /// Runs the op, and gives the values of its results. An error is undefined behaviour.
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated;
}

/// An op's whole custom syntax.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks its parser and printer",
    note = "write `impl ods_runtime::hooks::Syntax for {Self} {{ fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {{ .. }} fn print(self, printer: &mut OpPrinter<'_>) {{ .. }} }}`"
)]
pub trait Syntax: TypedOp + declared::Syntax {
    /// Reads what follows the op's name into `state`.
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result;

    /// Prints what follows the op's name, from the first space on. The op is verified. Unless
    /// this is written, the op is printed in generic form.
    fn print(self, printer: &mut OpPrinter<'_>) {
        printer.use_generic_form();
    }
}

/// Names for an op's results in text.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the names of its results",
    note = "write `impl ods_runtime::hooks::ResultNames for {Self} {{ fn result_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {{ .. }} }}`"
)]
pub trait ResultNames: TypedOp + declared::ResultNames {
    /// Calls `name` for each result that gets a name.
    fn result_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str));
}

/// Names for the block arguments of an op's regions in text.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the names of its block arguments",
    note = "write `impl ods_runtime::hooks::ArgumentNames for {Self} {{ fn argument_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {{ .. }} }}`"
)]
pub trait ArgumentNames: TypedOp + declared::ArgumentNames {
    /// Calls `name` for each argument that gets a name.
    fn argument_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str));
}

/// Names for the blocks of an op's regions in text.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the names of its blocks",
    note = "write `impl ods_runtime::hooks::BlockNames for {Self} {{ fn block_names(self, ir: &Ir, name: &mut dyn FnMut(Block, &str)) {{ .. }} }}`"
)]
pub trait BlockNames: TypedOp + declared::BlockNames {
    /// Calls `name` for each block that gets a name.
    fn block_names(self, ir: &Ir, name: &mut dyn FnMut(Block, &str));
}

/// Effects that differ from op to op.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the list of its effects",
    note = "write `impl ods_runtime::hooks::MemoryEffects for {Self} {{ fn effects(self, ir: &Ir) -> EffectList {{ .. }} }}`"
)]
pub trait MemoryEffects: TypedOp + declared::MemoryEffects {
    /// All effects of the op itself.
    fn effects(self, ir: &Ir) -> EffectList;
}

/// Speculation that is safe for some ops of a kind only.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks its rule for speculation",
    note = "write `impl ods_runtime::hooks::Speculation for {Self} {{ fn is_speculatable(self, ir: &Ir) -> bool {{ .. }} }}`"
)]
pub trait Speculation: TypedOp + declared::Speculation {
    /// Whether the op may run where it otherwise would not.
    fn is_speculatable(self, ir: &Ir) -> bool;
}

/// What one result of an op folds to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldResult {
    /// A value that exists already.
    Value(Value),
    /// A constant.
    Attr(Attr),
}

/// What came of folding an op.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folded {
    /// Nothing.
    Unchanged,
    /// The op was simplified and stays.
    InPlace,
    /// The op can go, and these replace its results.
    Results(SmallVec<[FoldResult; 1]>),
}

impl From<Value> for Folded {
    fn from(value: Value) -> Self {
        Self::Results([FoldResult::Value(value)].into())
    }
}

impl From<Attr> for Folded {
    fn from(constant: Attr) -> Self {
        Self::Results([FoldResult::Attr(constant)].into())
    }
}

impl<T: Into<Folded>> From<Option<T>> for Folded {
    fn from(folded: Option<T>) -> Self {
        folded.map_or(Self::Unchanged, Into::into)
    }
}
