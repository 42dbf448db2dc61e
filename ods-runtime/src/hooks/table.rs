//! Turns an implemented hook into the entry of a definition's table, as in `verify::<AddOp>()`.

use std::marker::PhantomData;

use super::*;
use crate::pass::{self, CreatePass, Run};
use crate::rewrite::Canonicalizer;
use crate::{
    ArgumentAttributeCheck, AttributeCheck, Check, Context, Effects, Evaluator, Executor, Folder,
    Inference, Ir, Materializer, NameBlocks, NameValues, Op, ParseOp, Parser, PrintOp, Printer,
    Result, SymbolCheck,
};

/// The table entries of `T`'s optional hooks: as this module's functions give them for a hook that is written,
/// and otherwise, with [`NotWritten`] in scope, empty.
pub struct IfWritten<T>(PhantomData<T>);

type ParseParameters<T> = fn(&mut Parser<'_>) -> Result<T>;

macro_rules! entries {
    ($($hook:ident => $required:ident, $entry:ident: $ty:ty = $written:expr, else $absent:expr;)*) => {
        $(
            #[doc = concat!("The table entry that calls `T`'s [`", stringify!($hook), "`].")]
            pub const fn $required<T: $hook>() -> $ty {
                $written
            }

            impl<T: $hook> IfWritten<T> {
                #[doc = concat!("Calls [`", stringify!($hook), "`].")]
                pub const $entry: $ty = $required::<T>();
            }
        )*

        /// The entries of [`IfWritten`] for hooks that nobody wrote. An inherent constant wins
        /// over a trait's, but exists only where its hook is implemented.
        pub trait NotWritten<T> {
            $(
                #[doc = concat!("Stands for a missing [`", stringify!($hook), "`].")]
                const $entry: $ty = $absent;
            )*
        }
    };
}

impl<T> NotWritten<T> for IfWritten<T> {}

entries! {
    Verify => verify, VERIFY: Option<Check> = Some(|op, ir| T::wrap(op).verify(ir)), else None;
    VerifyRegions => verify_regions, VERIFY_REGIONS: Option<Check> =
        Some(|op, ir| T::wrap(op).verify_regions(ir)), else None;
    VerifySymbolUses => verify_symbol_uses, VERIFY_SYMBOL_USES: Option<SymbolCheck> =
        Some(|op, ir, symbols| T::wrap(op).verify_symbol_uses(ir, symbols)), else None;
    InferResultTypes => infer, INFER: Option<Inference> = Some(Inference {
        infer: |op, ir| T::wrap(op).infer_result_types(ir),
        accepts: Some(T::accepts),
    }), else None;
    Fold => fold, FOLD: Option<Folder> =
        Some(|op, ir, constants| T::wrap(op).fold(ir, constants)), else None;
    Evaluate => evaluate, EVALUATE: Option<Evaluator> =
        Some(|op, ir, operands| T::wrap(op).evaluate(ir, operands)), else None;
    Execute => execute, EXECUTE: Option<Executor> =
        Some(|op, ir, operands, interpreter| T::wrap(op).execute(ir, operands, interpreter)), else None;
    Syntax => parse, PARSE: Option<ParseOp> = Some(T::parse),
        else Some(|parser, state| Err(parser.unwritten_syntax(state, std::any::type_name::<T>())));
    Syntax => print, PRINT: Option<PrintOp> = Some(|op, printer| T::wrap(op).print(printer)), else None;
    ResultNames => result_names, RESULT_NAMES: Option<NameValues> =
        Some(|op, ir, name| T::wrap(op).result_names(ir, name)), else None;
    ArgumentNames => argument_names, ARGUMENT_NAMES: Option<NameValues> =
        Some(|op, ir, name| T::wrap(op).argument_names(ir, name)), else None;
    BlockNames => block_names, BLOCK_NAMES: Option<NameBlocks> =
        Some(|op, ir, name| T::wrap(op).block_names(ir, name)), else None;
    MemoryEffects => effects, EFFECTS: Effects =
        Effects::Computed(|op, ir| T::wrap(op).effects(ir)), else Effects::Unknown;
    Speculation => is_speculatable, IS_SPECULATABLE: Option<fn(Op, &Ir) -> bool> =
        Some(|op, ir| T::wrap(op).is_speculatable(ir)), else None;
    Canonicalize => canonicalizations, CANONICALIZATIONS: Option<Canonicalizer> =
        Some(T::canonicalizations), else None;
    Run => create_pass, CREATE_PASS: CreatePass = pass::create::<T>,
        else |_| Err(unwritten(&format!("{}::run", std::any::type_name::<T>())));
    VerifyParameters => verify_parameters, VERIFY_PARAMETERS: fn(T, &Context) -> Result =
        T::verify_parameters, else |_, _| Ok(());
    ParameterSyntax => parse_parameters, PARSE_PARAMETERS: Option<ParseParameters<T>> = Some(T::parse), else None;
    ParameterSyntax => print_parameters, PRINT_PARAMETERS: Option<fn(T, &mut Printer<'_>)> = Some(T::print), else None;
    Alias => alias, ALIAS: fn(T, &Context) -> Option<String> = T::alias, else |_, _| None;
    MaterializeConstant => materialize_constant, MATERIALIZE_CONSTANT: Option<Materializer> =
        Some(T::materialize_constant), else None;
    VerifyOpAttribute => verify_op_attribute, VERIFY_OP_ATTRIBUTE: Option<AttributeCheck> =
        Some(T::verify_op_attribute), else None;
    VerifyArgumentAttribute => verify_argument_attribute, VERIFY_ARGUMENT_ATTRIBUTE: Option<ArgumentAttributeCheck> =
        Some(T::verify_argument_attribute), else None;
    VerifyResultAttribute => verify_result_attribute, VERIFY_RESULT_ATTRIBUTE: Option<ArgumentAttributeCheck> =
        Some(T::verify_result_attribute), else None;
}
