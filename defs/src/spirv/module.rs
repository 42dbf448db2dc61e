//! The hooks of modules and their entry points.

use ods_runtime::prelude::*;
use ods_runtime::{RegionStyle, TokenKind};
use rustc_hash::FxHashSet;

use super::syntax::{after_commas, keyword_case, listed, quoted_case, symbol, word};
use super::{
    AddressingModelAttr, EntryPointOp, ExecutionModeAttr, ExecutionModeOp, ExecutionModelAttr,
    FuncOp, GlobalVariableOp, GraphEntryPointARMOp, Instruction, LinkageType, MemoryModelAttr,
    ModuleOp, VerCapExtAttr,
};

impl Syntax for ModuleOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let ctx = parser.context();
        if parser.at(TokenKind::AtId) {
            parser.defined_symbol(state)?;
        }
        state.set_attr(
            ctx,
            "addressing_model",
            AddressingModelAttr::new(ctx, keyword_case(parser, "addressing model")?),
        );
        state.set_attr(
            ctx,
            "memory_model",
            MemoryModelAttr::new(ctx, keyword_case(parser, "memory model")?),
        );
        if parser.eat_keyword("requires") {
            state.set_attr(ctx, "vce_triple", parser.attr_as::<VerCapExtAttr>()?);
        }
        parser.attr_dict_with_keyword(state)?;
        let body = parser.region(&[])?;
        parser.ensure_block(body);
        state.regions.push(body);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        if self.sym_name(ir).is_some() {
            printer.defined_symbol(*self);
        }
        write!(printer, " {} {}", self.addressing_model(ir), self.memory_model(ir));
        if let Some(triple) = self.vce_triple(ir) {
            printer.write(" requires ");
            printer.attr(triple);
        }
        printer.attr_dict_with_keyword(
            *self,
            &["sym_name", "addressing_model", "memory_model", "vce_triple"],
        );
        printer.write(" ");
        printer.region(self.body(ir), RegionStyle::DEFAULT);
    }
}

impl VerifyRegions for ModuleOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (mut symbols, mut entry_points) = (SymbolTables::new(), FxHashSet::default());
        for op in self.body(ir).ops(ir) {
            if Instruction::of(op, ir).is_none() {
                return Err(refusal(op, ir, "'spirv.module' can only contain spirv.* ops"));
            } else if let Some(entry) = op.cast::<EntryPointOp>(ir) {
                verify_entry_point(entry, ir, &mut symbols)
                    .map_err(|error| error.at(op.location(ir)))?;
                if !entry_points.insert((entry.fn_(ir), entry.execution_model(ir))) {
                    return Err(refusal(op, ir, "duplicate of a previous EntryPointOp"));
                }
            }
        }
        Ok(())
    }
}

fn refusal(op: Op, ir: &Ir, message: &str) -> Error {
    Error::new(message).at(op.location(ir))
}

/// What a module asks of a function. The function's verifier calls it, since those run in parallel.
pub(super) fn verify_function(function: FuncOp, ir: &Ir) -> Result {
    if !function.parent_op(ir).is_some_and(|parent| parent.is::<ModuleOp>(ir)) {
        return Ok(());
    }
    let linkage = function.linkage_attributes(ir).map(|linkage| linkage.linkage_type(ir).value(ir));
    if function.body(ir).is_empty(ir) && linkage != Some(LinkageType::Import) {
        let message = "'spirv.module' cannot contain external functions without 'Import' linkage_attributes (LinkageAttributes)";
        return Err(refusal(*function, ir, message));
    }
    match function.body(ir).ops(ir).find(|&op| Instruction::of(op, ir).is_none()) {
        Some(foreign) => {
            Err(refusal(foreign, ir, "functions in 'spirv.module' can only contain spirv.* ops"))
        }
        None => Ok(()),
    }
}

fn verify_entry_point(entry: EntryPointOp, ir: &Ir, symbols: &mut SymbolTables) -> Result {
    let name = entry.fn_(ir);
    ensure!(
        symbols.lookup(ir, *entry, name).is_some_and(|op| op.is::<FuncOp>(ir)),
        "function '{name}' not found in 'spirv.module'"
    );
    for &reference in listed(*entry, ir, "interface") {
        ensure!(
            symbols.resolve(ir, *entry, reference).is_some_and(|op| op.is::<GlobalVariableOp>(ir)),
            "expected spirv.GlobalVariable symbol reference instead of '{}'",
            reference.display(ir)
        );
    }
    Ok(())
}

/// Prints each element of the attribute `list` after a comma, and then the attributes that the
/// syntax of the op has no place for.
fn print_trailing(op: Op, printer: &mut OpPrinter<'_>, list: &str) {
    for &element in listed(op, printer.ir(), list) {
        printer.write(", ");
        printer.attr_without_type(element);
    }
    printer.attr_dict(op, &[list, "fn", "execution_model", "execution_mode"]);
}

/// Reads `@function, @variable, @variable`.
fn parse_entry(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let ctx = parser.context();
    state.set_attr(ctx, "fn", symbol(parser)?);
    state.set_attr(ctx, "interface", after_commas(parser, symbol)?);
    parser.attr_dict(state)
}

impl Syntax for EntryPointOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (ctx, model) = (parser.context(), quoted_case(parser, "execution_model")?);
        state.set_attr(ctx, "execution_model", ExecutionModelAttr::new(ctx, model));
        parse_entry(parser, state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        write!(printer, " \"{}\" ", self.execution_model(ir));
        printer.symbol_name(self.fn_(ir));
        print_trailing(*self, printer, "interface");
    }
}

impl Syntax for GraphEntryPointARMOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse_entry(parser, state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let name = self.fn_(printer.ir());
        printer.write(" ");
        printer.symbol_name(name);
        print_trailing(*self, printer, "interface");
    }
}

impl Syntax for ExecutionModeOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let ctx = parser.context();
        state.set_attr(ctx, "fn", symbol(parser)?);
        state.set_attr(
            ctx,
            "execution_mode",
            ExecutionModeAttr::new(ctx, quoted_case(parser, "execution_mode")?),
        );
        state.set_attr(ctx, "values", after_commas(parser, word)?);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        printer.symbol_name(self.fn_(ir));
        write!(printer, " \"{}\"", self.execution_mode(ir));
        print_trailing(*self, printer, "values");
    }
}
