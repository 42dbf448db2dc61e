//! What the definitions of `hooks` leave to Rust.

use ods_runtime::{self as rt, Attr, Context, Ir, Op, Result, Type, Value};

use super::*;

impl Hooks for HooksDialect {
    /// Computes the derived attribute `digits`.
    fn number_op_digits(_op: NumberOp, _ir: &Ir) -> Result<u32> {
        Err(rt::hooks::unwritten("Hooks::number_op_digits"))
    }
    /// Checks what `Unlabelled` checks in C++.
    fn verify_unlabelled(_op: Op, _ir: &Ir) -> Result {
        Err(rt::hooks::unwritten("Hooks::verify_unlabelled"))
    }
    /// Stands for `isSmall($_self)`.
    fn is_small(_ctx: &Context, _ty: Type) -> bool {
        panic!("{}", rt::hooks::unwritten("Hooks::is_small").message())
    }
}

impl rt::hooks::MaterializeConstant for HooksDialect {
    /// Builds an op that yields a constant.
    fn materialize_constant(
        _builder: &mut rt::Builder<'_>,
        _value: Attr,
        _ty: Type,
    ) -> Option<Value> {
        None
    }
}

impl rt::hooks::VerifyOpAttribute for HooksDialect {
    /// Checks an attribute with the dialect's prefix on any op.
    fn verify_op_attribute(_op: Op, _ir: &Ir, _attr: rt::NamedAttr) -> Result {
        Err(rt::hooks::unwritten("HooksDialect::verify_op_attribute"))
    }
}

impl rt::hooks::ResultNames for NumberOp {
    /// Names the results in text.
    fn result_names(self, _ir: &Ir, _name: &mut dyn FnMut(Value, &str)) {}
}

impl rt::hooks::Verify for NumberOp {
    /// Checks what the definition cannot say.
    fn verify(self, _ir: &Ir) -> Result {
        Err(rt::hooks::unwritten("NumberOp::verify"))
    }
}

impl rt::hooks::Fold for NumberOp {
    /// Simplifies the op, given the operands that are constants.
    fn fold(self, _ir: &mut Ir, _constants: &[Option<Attr>]) -> rt::hooks::Folded {
        rt::hooks::Folded::Unchanged
    }
}

impl rt::hooks::Syntax for NumberOp {
    /// Reads what follows the op's name.
    fn parse(_parser: &mut rt::OpParser<'_>, _state: &mut rt::OpState) -> Result {
        Err(rt::hooks::unwritten("NumberOp::parse"))
    }
    /// Prints what follows the op's name.
    fn print(self, printer: &mut rt::OpPrinter<'_>) {
        printer.use_generic_form();
    }
}

impl rt::hooks::InferResultTypes for PairOp {
    /// Gives the types of the results.
    fn infer_result_types(self, _ir: &Ir) -> Result<rt::Types> {
        Err(rt::hooks::unwritten("PairOp::infer_result_types"))
    }
}

impl rt::hooks::ArgumentNames for RepeatOp {
    /// Names the block arguments in text.
    fn argument_names(self, _ir: &Ir, _name: &mut dyn FnMut(Value, &str)) {}
}

impl rt::hooks::VerifyRegions for RepeatOp {
    /// Checks the op once the ops inside it are verified.
    fn verify_regions(self, _ir: &Ir) -> Result {
        Err(rt::hooks::unwritten("RepeatOp::verify_regions"))
    }
}

impl rt::hooks::MemoryEffects for PeekOp {
    /// Lists what the op does to memory.
    fn effects(self, _ir: &Ir) -> rt::EffectList {
        panic!("{}", rt::hooks::unwritten("PeekOp::effects").message())
    }
}

impl rt::hooks::Speculation for PeekOp {
    /// Tells whether the op may run where it otherwise would not.
    fn is_speculatable(self, _ir: &Ir) -> bool {
        false
    }
}

impl rt::hooks::VerifySymbolUses for PeekOp {
    /// Checks the symbols that the op refers to.
    fn verify_symbol_uses(self, _ir: &Ir, _symbols: &mut rt::SymbolTables) -> Result {
        Err(rt::hooks::unwritten("PeekOp::verify_symbol_uses"))
    }
}
