//! The hooks of functions and graphs, and of the ops that call and leave them.

use ods_runtime::FunctionType;
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;

use super::syntax::quoted_case;
use super::variables::is_buffer_address;
use super::{
    ARGUMENT_DECORATION, Decoration, DecorationAttr, FuncOp, FunctionCallOp, FunctionControlAttr,
    GraphARMOp, GraphOutputsARMOp, PointerType, ReturnOp, ReturnValueOp, TensorArmType,
};

/// Whether `op` is in a function of any dialect, with no symbol table between the two.
pub fn is_in_function(op: Op, ir: &Ir) -> bool {
    let around = op.ancestors(ir).skip(1);
    around
        .take_while(|op| !op.has_trait(ir, Traits::SYMBOL_TABLE))
        .any(|op| op.is::<DynFunctionOpInterface>(ir))
}

fn inputs(function: Op, ir: &Ir) -> &[Type] {
    FunctionType::of(function, ir).map_or(&[], |ty| ty.inputs(ir))
}

pub(super) fn results(function: Op, ir: &Ir) -> &[Type] {
    FunctionType::of(function, ir).map_or(&[], |ty| ty.results(ir))
}

impl Syntax for FuncOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.defined_symbol(state)?;
        let (ctx, signature) = (parser.context(), parser.signature()?);
        signature.add_to(state, ctx);
        let control = FunctionControlAttr::new(ctx, quoted_case(parser, "function_control")?);
        state.set_attr(ctx, "function_control", control);
        parser.attr_dict_with_keyword(state)?;
        state.regions.push(parser.optional_region(&signature.arguments)?);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let control = self.function_control(printer.ir());
        printer.defined_symbol(*self);
        printer.signature(*self);
        write!(printer, " \"{control}\"");
        printer.function_attributes(*self, &["function_control"]);
        printer.function_body(*self);
    }
}

impl Verify for FuncOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(results(*self, ir).len() <= 1, "cannot have more than one result");
        super::module::verify_function(self, ir)?;
        for (index, input) in inputs(*self, ir).iter().enumerate() {
            let Some(pointee) = input.cast::<PointerType>(ir).map(|pointer| pointer.pointee(ir))
            else {
                continue;
            };
            let decoration = || {
                let attr = self.cast::<DynFunctionOpInterface>(ir)?.argument_attr(
                    ir,
                    index,
                    ARGUMENT_DECORATION,
                )?;
                Some(attr.cast::<DecorationAttr>(ir)?.value(ir))
            };
            if pointee.is::<PointerType>(ir) {
                ensure!(
                    !is_buffer_address(pointee, ir)
                        || matches!(
                            decoration(),
                            Some(Decoration::AliasedPointer | Decoration::RestrictPointer)
                        ),
                    "with a pointer points to a physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'"
                );
            } else {
                let address = if pointee.is::<super::ArrayType>(ir) { pointee } else { *input };
                ensure!(
                    !is_buffer_address(address, ir)
                        || matches!(decoration(), Some(Decoration::Aliased | Decoration::Restrict)),
                    "with physical buffer pointer must be decorated either 'Aliased' or 'Restrict'"
                );
            }
        }
        Ok(())
    }
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.enclosing::<FuncOp>(ir).is_none_or(|function| results(*function, ir).is_empty()),
            "cannot be used in functions returning value"
        );
        Ok(())
    }
}

impl Verify for ReturnValueOp {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.value(ir).ty(ir);
        match self.enclosing::<FuncOp>(ir).map(|function| results(*function, ir)) {
            None => Ok(()),
            Some(&[expected]) if expected == ty => Ok(()),
            Some(&[expected]) => bail!(
                "return value's type ('{}') mismatch with function's result type ('{}')",
                ty.display(ir),
                expected.display(ir)
            ),
            Some(types) => {
                bail!("returns 1 value but enclosing function requires {} results", types.len())
            }
        }
    }
}

impl VerifySymbolUses for FunctionCallOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let name = self.callee(ir);
        let Some(callee) = symbols.lookup(ir, *self, name).filter(|op| op.is::<FuncOp>(ir)) else {
            bail!("callee function '{name}' not found in nearest symbol table");
        };
        verify_types(ir, "operand", self.operands(ir), inputs(callee, ir), "callee")?;
        verify_types(ir, "result", self.results(ir), results(callee, ir), "callee")
    }
}

/// Checks an op's operands or results against one side of the signature of `owner`.
fn verify_types(ir: &Ir, noun: &str, values: &[Value], expected: &[Type], owner: &str) -> Result {
    ensure!(
        values.len() == expected.len(),
        "has incorrect number of {noun}s for {owner}: expected {}, but provided {}",
        expected.len(),
        values.len()
    );
    for (index, (provided, &expected)) in ir.types_of(values).zip(expected).enumerate() {
        ensure!(
            provided == expected,
            "{noun} type mismatch: expected {noun} type '{}', but provided '{}' for {noun} number {index}",
            expected.display(ir),
            provided.display(ir)
        );
    }
    Ok(())
}

impl Verify for GraphARMOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(!results(*self, ir).is_empty(), "there should be at least one result");
        for (noun, types) in [("argument", inputs(*self, ir)), ("result", results(*self, ir))] {
            if let Some(index) = types.iter().position(|ty| !ty.is::<TensorArmType>(ir)) {
                bail!(
                    "type of {noun} #{index} must be a TensorArmType, but got '{}'",
                    types[index].display(ir)
                );
            }
        }
        Ok(())
    }
}

impl Verify for GraphOutputsARMOp {
    fn verify(self, ir: &Ir) -> Result {
        let expected =
            self.enclosing::<GraphARMOp>(ir).map_or(&[][..], |graph| results(*graph, ir));
        verify_types(ir, "operand", self.operands(ir), expected, "the results of its graph")
    }
}
