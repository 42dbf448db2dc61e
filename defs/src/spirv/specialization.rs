//! The hooks of specialization constants, and of the ops that compute with them.

use ods_runtime::prelude::*;
use ods_runtime::{Delimiter, FloatAttr, IntegerAttr, TokenKind};

use super::composite::checked_part;

use super::syntax::{clause, colon_type, listed, symbol};
use super::{
    ConstantOp, CooperativeMatrixType, EXTSpecConstantCompositeReplicateOp, ReferenceOfOp,
    SPECIALIZABLE, SpecConstantCompositeOp, SpecConstantOp, SpecConstantOperationOp, YieldOp,
    is_composite, is_scalar, part_count,
};

/// The type of the specialization constant that `op` declares.
pub fn spec_constant_type(op: Op, ir: &Ir) -> Option<Type> {
    if op.is::<SpecConstantOp>(ir) {
        op.attr(ir, "default_value")?.ty(ir)
    } else if op.is::<SpecConstantCompositeOp>(ir)
        || op.is::<EXTSpecConstantCompositeReplicateOp>(ir)
    {
        op.attr(ir, "type")?.as_type(ir)
    } else {
        None
    }
}

impl SpecConstantOp {
    /// The name of the integer attribute by which the host overrides the constant.
    pub const SPEC_ID: &str = "spec_id";

    /// The number by which the host overrides the constant.
    pub fn spec_id(self, ir: &Ir) -> Option<i64> {
        self.attr(ir, Self::SPEC_ID)?.as_int(ir)
    }
}

impl Syntax for SpecConstantOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let ctx = parser.context();
        parser.defined_symbol(state)?;
        if let Some(id) = clause(parser, Self::SPEC_ID, Parser::attr_as::<IntegerAttr>)? {
            state.set_attr(ctx, Self::SPEC_ID, id);
        }
        parser.expect(TokenKind::Equal)?;
        state.set_attr(ctx, "default_value", parser.attr()?);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.defined_symbol(*self);
        if let Some(id) = self.spec_id(ir) {
            write!(printer, " spec_id({id})");
        }
        printer.write(" = ");
        printer.attr(self.default_value(ir));
        printer.attr_dict(*self, &["sym_name", "default_value", Self::SPEC_ID]);
    }
}

impl Verify for SpecConstantOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.spec_id(ir).is_none_or(|id| id >= 0), "SpecId cannot be negative");
        let value = self.default_value(ir);
        ensure!(
            value.is::<IntegerAttr>(ir) || value.is::<FloatAttr>(ir),
            "default value can only be a bool, integer, or float scalar"
        );
        ensure!(
            spec_constant_type(*self, ir).is_some_and(|ty| is_scalar(ty, ir)),
            "default value bitwidth disallowed"
        );
        Ok(())
    }
}

/// Reads `@name (..) : type`, with `read` for the attribute `name` between the parentheses.
fn parse_composite<'a>(
    parser: &mut OpParser<'a>,
    state: &mut OpState,
    name: &str,
    read: fn(&mut Parser<'a>) -> Result<Attr>,
) -> Result {
    let ctx = parser.context();
    parser.defined_symbol(state)?;
    state.set_attr(ctx, name, read(parser)?);
    state.set_attr(ctx, "type", Attr::of_type(ctx, parser.colon_type()?));
    parser.attr_dict(state)
}

fn print_composite(op: Op, printer: &mut OpPrinter<'_>, parts: &[Attr], ty: Type) {
    printer.defined_symbol(op);
    printer.delimited(" (", ")", parts, |printer, &part| printer.attr(part));
    colon_type(printer, ty);
    printer.attr_dict(op, &["sym_name", "type", "constituents", "constituent"]);
}

/// Checks that `parts` name specialization constants with the types of the first parts of `ty`.
fn verify_parts(op: Op, ir: &Ir, symbols: &mut SymbolTables, parts: &[Attr], ty: Type) -> Result {
    for (index, &part) in (0..).zip(parts) {
        let Some(provided) =
            symbols.resolve(ir, op, part).and_then(|constant| spec_constant_type(constant, ir))
        else {
            bail!("constituent {} is not a spec constant", part.display(ir));
        };
        let expected = checked_part(ty, index, ir)?;
        ensure!(
            provided == expected,
            "has incorrect types of operands: expected '{}', but provided '{}'",
            expected.display(ir),
            provided.display(ir)
        );
    }
    Ok(())
}

fn verify_is_composite(ty: Type, ctx: &Context) -> Result {
    ensure!(
        is_composite(ty, ctx),
        "result type must be a composite type, but provided '{}'",
        ty.display(ctx)
    );
    Ok(())
}

impl Syntax for SpecConstantCompositeOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse_composite(parser, state, "constituents", |parser| {
            Ok(Attr::array(parser.context(), &parser.delimited(Delimiter::Paren, symbol)?))
        })
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        print_composite(*self, printer, listed(*self, ir, "constituents"), self.type_(ir));
    }
}

impl VerifySymbolUses for SpecConstantCompositeOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let (ty, parts) = (self.type_(ir), listed(*self, ir, "constituents"));
        verify_is_composite(ty, ir)?;
        let Some(count) = part_count(ty, ir).filter(|_| !ty.is::<CooperativeMatrixType>(ir)) else {
            bail!("unsupported composite type '{}'", ty.display(ir));
        };
        ensure!(
            parts.len() == count,
            "has incorrect number of operands: expected {count}, but provided {}",
            parts.len()
        );
        verify_parts(*self, ir, symbols, parts, ty)
    }
}

impl Syntax for EXTSpecConstantCompositeReplicateOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse_composite(parser, state, "constituent", |parser| {
            parser.enclosed(Delimiter::Paren, symbol)
        })
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        print_composite(*self, printer, &[*self.constituent(ir)], self.type_(ir));
    }
}

impl VerifySymbolUses for EXTSpecConstantCompositeReplicateOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        verify_is_composite(self.type_(ir), ir)?;
        verify_parts(*self, ir, symbols, &[*self.constituent(ir)], self.type_(ir))
    }
}

impl VerifySymbolUses for ReferenceOfOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let Some(ty) = symbols
            .lookup(ir, *self, self.spec_const(ir))
            .and_then(|op| spec_constant_type(op, ir))
        else {
            bail!("expected spirv.SpecConstant or spirv.SpecConstantComposite symbol");
        };
        ensure!(
            self.reference(ir).ty(ir) == ty,
            "result type mismatch with the referenced specialization constant's type"
        );
        Ok(())
    }
}

impl SpecConstantOperationOp {
    /// The op that is computed.
    pub fn wrapped(self, ir: &Ir) -> Option<Op> {
        self.body(ir).ops(ir).next()
    }
}

impl Syntax for SpecConstantOperationOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.expect_keyword("wraps")?;
        let body = parser.ir_mut().create_region();
        state.regions.push(body);
        let (block, start, wrapped) =
            (parser.ensure_block(body), parser.offset(), parser.generic_op()?);
        parser.ir_mut().insert(wrapped, InsertPoint::End(block));
        let &[result] = wrapped.results(parser.ir()) else {
            return Err(parser.error_at(start, "the wrapped op must have one result"));
        };
        let location = wrapped.location(parser.ir());
        YieldOp::build(result)
            .location(location)
            .insert(&mut Builder::at(parser.ir_mut(), InsertPoint::End(block)))?;
        state.result_types.push(result.ty(parser.ir()));
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let Some(wrapped) = self.wrapped(printer.ir()) else {
            return printer.use_generic_form();
        };
        printer.write(" wraps ");
        printer.generic_op(wrapped);
        printer.attr_dict(*self, &[]);
    }
}

impl VerifyRegions for SpecConstantOperationOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let Some(wrapped) = self.wrapped(ir).filter(|_| self.body(ir).ops(ir).count() == 2) else {
            bail!("expected exactly 2 nested ops");
        };
        ensure!(wrapped.has_marker(ir, SPECIALIZABLE), "invalid enclosed op");
        let is_constant =
            |op: Op| op.is::<ConstantOp>(ir) || op.is::<ReferenceOfOp>(ir) || op.is::<Self>(ir);
        ensure!(
            wrapped
                .operands(ir)
                .iter()
                .all(|operand| operand.defining_op(ir).is_some_and(is_constant)),
            "invalid operand, must be defined by a constant operation"
        );
        Ok(())
    }
}
