//! The syntax of `transpose` and `broadcast`, whose body only passes the input's element on.
//!
//! `map` and `reduce` have the same syntax around their bodies.

use ods_runtime::{Delimiter, TokenKind, prelude::*};

use super::body::Body;
use super::{TypeFn, operands};

pub(super) fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let (ctx, start) = (parser.context(), parser.offset());
    parse_head(parser, state)?;
    let region = Body::read(ctx, "a -> a").build(parser.ir_mut(), state, TypeFn::CastSigned);
    state.regions.push(parser.locate(start, region)?);
    Ok(())
}

/// Reads the operands, the list of dimensions if the op has one, and the other attributes.
pub(super) fn parse_head(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let inits = operands::parse(parser, state)?;
    operands::add_results(parser.ir(), state, &inits);
    if let Some(list) = state.info().attributes.first() {
        parser.expect_keyword(list.name)?;
        parser.expect(TokenKind::Equal)?;
        let dimensions = parser.delimited(Delimiter::Square, |parser| parser.integer())?;
        state.set_property(0, Attr::i64s(parser.context(), &dimensions));
    }
    parser.attr_dict(state)
}

pub(super) fn print(op: Op, printer: &mut OpPrinter<'_>) {
    let ir = printer.ir();
    operands::print(op, printer);
    if let Some((name, list)) = op.inherent_attrs(ir).next() {
        write!(printer, " {name} = ");
        printer.delimited(
            "[",
            "] ",
            list.as_i64s(ir).unwrap_or_default(),
            |printer, &dimension| printer.integer(dimension),
        );
    }
    printer.named_attrs(op.discardable_attrs(ir));
}
