//! The hooks of variables, in functions and outside them.

use ods_runtime::TokenKind;
use ods_runtime::prelude::*;

use super::memory::pointer_type;
use super::syntax::{clause, colon_type, symbol, word};
use super::{
    AddressOfOp, ArrayType, ConstantOp, GlobalVariableOp, PointerType, ReferenceOfOp, StorageClass,
    StorageClassAttr, VariableOp,
};

/// Whether `ty` is a pointer into a physical storage buffer, or an array of those.
pub(super) fn is_buffer_address(ty: Type, ctx: &Context) -> bool {
    let pointer =
        ty.cast::<ArrayType>(ctx).map_or(ty, |array| array.element(ctx)).cast::<PointerType>(ctx);
    pointer.is_some_and(|pointer| pointer.storage_class(ctx) == StorageClass::PhysicalStorageBuffer)
}

impl Verify for VariableOp {
    fn verify(self, ir: &Ir) -> Result {
        let pointer = pointer_type(self.pointer(ir), ir)?;
        ensure!(
            self.storage_class(ir) == StorageClass::Function,
            "can only be used to model function-level variables. Use spirv.GlobalVariable for module-level variables."
        );
        ensure!(
            pointer.storage_class(ir) == StorageClass::Function,
            "storage class must match result pointer's storage class"
        );
        let is_static = |op: Op| {
            op.is::<ConstantOp>(ir) || op.is::<ReferenceOfOp>(ir) || op.is::<AddressOfOp>(ir)
        };
        ensure!(
            self.initializer(ir).is_none_or(|value| value.defining_op(ir).is_some_and(is_static)),
            "initializer must be the result of a constant or spirv.GlobalVariable op"
        );
        ensure!(
            self.initializer(ir).is_none_or(|value| value.ty(ir) == pointer.pointee(ir)),
            "initializer must have the type that the result points to"
        );
        let has = |name: &str| self.attr(ir, name).is_some();
        if let Some(name) =
            ["descriptor_set", "binding", "built_in"].into_iter().find(|name| has(name))
        {
            bail!("cannot have '{name}' attribute (only allowed in spirv.GlobalVariable)");
        }
        if is_buffer_address(pointer.pointee(ir), ir) {
            let (aliased, restrict) = (has("aliased_pointer"), has("restrict_pointer"));
            ensure!(
                aliased || restrict,
                "with physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'"
            );
            ensure!(
                aliased != restrict,
                "with physical buffer pointer must have exactly one aliasing decoration"
            );
        }
        Ok(())
    }
}

/// Reads `: !spirv.ptr<..>`.
fn parse_pointer_type(parser: &mut Parser<'_>) -> Result<PointerType> {
    let (start, ty) = (parser.offset(), parser.colon_type()?);
    ty.cast(parser.context()).ok_or_else(|| parser.error_at(start, "expected spirv.ptr type"))
}

impl Syntax for VariableOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mut initializer = None;
        if parser.eat_keyword("init") {
            parser.expect(TokenKind::LParen)?;
            initializer = Some(parser.operand()?);
            parser.expect(TokenKind::RParen)?;
        }
        parse_bindings(parser, state)?;
        let (ctx, ty) = (parser.context(), parse_pointer_type(parser)?);
        state.operands = parser.resolve_all_as(initializer.as_slice(), ty.pointee(ctx))?;
        state.set_attr(ctx, "storage_class", StorageClassAttr::new(ctx, ty.storage_class(ctx)));
        state.result_types.push(*ty);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        if let Some(initializer) = self.initializer(ir) {
            printer.delimited(" init(", ")", [initializer], OpPrinter::operand);
        }
        printer.attr_dict(*self, &["storage_class"]);
        colon_type(printer, self.pointer(ir).ty(ir));
    }
}

/// Reads `bind(set, binding)`, `built_in("Name")` and other attributes, all of them optional.
fn parse_bindings(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let ctx = parser.context();
    clause(parser, "bind", |parser| {
        state.set_attr(ctx, "descriptor_set", word(parser)?);
        parser.expect(TokenKind::Comma)?;
        state.set_attr(ctx, "binding", word(parser)?);
        Ok(())
    })?;
    if let Some(name) = clause(parser, "built_in", Parser::string)? {
        state.set_attr(ctx, "built_in", Attr::string(ctx, &name));
    }
    parser.attr_dict(state)
}

impl Syntax for GlobalVariableOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let ctx = parser.context();
        parser.defined_symbol(state)?;
        if let Some(initializer) = clause(parser, "initializer", symbol)? {
            state.set_attr(ctx, "initializer", initializer);
        }
        parse_bindings(parser, state)?;
        state.set_attr(ctx, "type", Attr::of_type(ctx, parse_pointer_type(parser)?));
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let mut elided = vec!["sym_name", "initializer", "type", "built_in"];
        printer.defined_symbol(*self);
        if let Some(initializer) = self.initializer(ir) {
            printer.delimited(" initializer(", ")", [initializer], |printer, name| {
                printer.symbol_name(name)
            });
        }
        if let (Some(set), Some(binding)) = (self.descriptor_set(ir), self.binding(ir)) {
            write!(printer, " bind({set}, {binding})");
            elided.extend(["descriptor_set", "binding"]);
        }
        if let Some(name) = self.built_in(ir) {
            printer.delimited(" built_in(", ")", [name], |printer, name| printer.string(name));
        }
        printer.attr_dict(*self, &elided);
        colon_type(printer, self.type_(ir));
    }
}

impl Verify for GlobalVariableOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(pointer) = self.type_(ir).cast::<PointerType>(ir) else {
            bail!("result must be of a !spirv.ptr type");
        };
        match pointer.storage_class(ir) {
            storage @ (StorageClass::Generic | StorageClass::Function) => {
                bail!("storage class cannot be '{storage}'")
            }
            _ => Ok(()),
        }
    }
}

impl VerifySymbolUses for GlobalVariableOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let Some(name) = self.initializer(ir) else {
            return Ok(());
        };
        ensure!(
            symbols
                .lookup(ir, *self, name)
                .and_then(|op| super::spec_constant_type(op, ir))
                .is_some(),
            "initializer must be result of a spirv.SpecConstant or spirv.SpecConstantCompositeOp op"
        );
        Ok(())
    }
}

impl VerifySymbolUses for AddressOfOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let found = symbols.lookup(ir, *self, self.variable(ir));
        let Some(variable) = found.and_then(|op| op.cast::<GlobalVariableOp>(ir)) else {
            bail!("expected spirv.GlobalVariable symbol");
        };
        ensure!(
            self.pointer(ir).ty(ir) == variable.type_(ir),
            "result type mismatch with the referenced global variable's type"
        );
        Ok(())
    }
}

pub(super) fn name_address(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    if let Some(variable) = op.attr(ir, "variable").and_then(|variable| variable.as_symbol(ir)) {
        name(op.result(ir, 0), &format!("{variable}_addr"));
    }
}
