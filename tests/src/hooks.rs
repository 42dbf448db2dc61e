//! One of each kind of hook.

use ods_runtime::hooks::{
    ArgumentNames, MaterializeConstant, MemoryEffects, Speculation, VerifyOpAttribute,
};
use ods_runtime::prelude::*;
use ods_runtime::{Effect, EffectKind, EffectList, TupleType};

ods_runtime::include_dialect!("hooks");

impl Hooks for HooksDialect {
    fn is_small(ctx: &Context, ty: Type) -> bool {
        ty.bit_width(ctx).is_some_and(|width| width <= 8)
    }

    fn verify_unlabelled(op: Op, ir: &Ir) -> Result {
        ensure!(op.attr(ir, "label").is_none(), "has a label");
        Ok(())
    }

    fn number_op_digits(op: NumberOp, ir: &Ir) -> Result<u32> {
        Ok(op.value(ir).checked_ilog10().unwrap_or(0) + 1)
    }
}

impl MaterializeConstant for HooksDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, _: Type) -> Option<Value> {
        let value = value.as_int(builder)?.try_into().ok()?;
        NumberOp::build(value).value(builder).ok()
    }
}

impl VerifyOpAttribute for HooksDialect {
    fn verify_op_attribute(_: Op, _: &Ir, attr: NamedAttr) -> Result {
        ensure!(attr.value == Attr::UNIT, "has a mark with a value");
        Ok(())
    }
}

impl Verify for NumberOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.value(ir) >= 0, "is negative");
        Ok(())
    }
}

impl Fold for NumberOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Folded {
        self.value_attr(ir).into()
    }
}

impl Syntax for NumberOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.expect_keyword("of")?;
        let value = Attr::int(parser.context(), Type::I32, parser.integer()?);
        state.set_attr(parser.context(), "value", value);
        state.infer_result_types = true;
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let value = self.value(printer.ir());
        write!(printer, " of {value}");
    }
}

impl ResultNames for NumberOp {
    fn result_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(ir), &format!("n{}", self.value(ir)));
    }
}

impl InferResultTypes for PairOp {
    fn infer_result_types(self, ir: &Ir) -> Result<Types> {
        let pair = TupleType::new(ir, &[self.first(ir).ty(ir), self.second(ir).ty(ir)]);
        Ok(smallvec![pair.into()])
    }
}

impl VerifyRegions for RepeatOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        ensure!(self.body(ir).ops(ir).next().is_some(), "repeats nothing");
        Ok(())
    }
}

impl ArgumentNames for RepeatOp {
    fn argument_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
        for &argument in self.body(ir).arguments(ir) {
            name(argument, "round");
        }
    }
}

impl MemoryEffects for PeekOp {
    fn effects(self, ir: &Ir) -> EffectList {
        let read =
            Effect { kind: EffectKind::Read, value: None, resource: Effect::DEFAULT_RESOURCE };
        (!self.cached(ir)).then_some(read).into_iter().collect()
    }
}

impl Speculation for PeekOp {
    fn is_speculatable(self, ir: &Ir) -> bool {
        self.cached(ir)
    }
}

impl VerifySymbolUses for PeekOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let target = self.target(ir);
        ensure!(symbols.lookup(ir, *self, target).is_some(), "cannot find @{target}");
        Ok(())
    }
}

/// What the ops that hand their operand on share.
mod relay {
    use ods_runtime::prelude::*;

    pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let input = parser.operand()?;
        parser.expect_keyword("as")?;
        let ty = parser.ty()?;
        state.operands.push(parser.resolve(input, ty)?);
        state.infer_result_types = true;
        Ok(())
    }

    pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
        let input = op.operand(printer.ir(), 0);
        printer.write(" ");
        printer.operand(input);
        printer.write(" as ");
        printer.value_types(&[input]);
    }

    pub fn verify(op: Op, ir: &Ir) -> Result {
        ensure!(op.operand(ir, 0).ty(ir) != Type::INDEX, "does not relay an index");
        Ok(())
    }

    pub fn infer(op: Op, ir: &Ir) -> Result<Types> {
        Ok(op.operand_types(ir).collect())
    }

    pub fn fold(op: Op, ir: &mut Ir, _: &[Option<Attr>]) -> Folded {
        op.operand(ir, 0).into()
    }

    pub fn names(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
        name(op.result(ir, 0), "relayed");
    }
}
