//! The syntax of `map` and `reduce`. A body of one op is written as `{ arith.addf }`.

use ods_runtime::{OpInfo, RegionStyle, TokenKind, prelude::*};

use super::{ReduceOp, body, operands, scalars, without_body};
use crate::arith::{FastMathFlags, FastMathFlagsAttr};

/// What the op of the short form takes: the inputs' elements, after the init's in a reduction.
fn payload_operands(info: &OpInfo, elements: &[Value]) -> Option<Values> {
    let (&init, inputs) = elements.split_last()?;
    Some(
        (info == ReduceOp::INFO)
            .then_some(init)
            .into_iter()
            .chain(inputs.iter().copied())
            .collect(),
    )
}

/// The op of the short form, if that form loses nothing of the body.
fn payload(op: Op, ir: &Ir) -> Option<Op> {
    let block = op.region(ir, 0).entry(ir)?;
    let (payload, terminator) = (block.first_op(ir)?, block.last_op(ir)?);
    let is_all = payload.next_op(ir) == Some(terminator)
        && payload.regions(ir).is_empty()
        && payload.results(ir).len() == 1
        && payload.results(ir) == terminator.operands(ir)
        && terminator.discardable_attrs(ir).is_empty();
    let expected = payload_operands(op.info(ir), block.arguments(ir))?;
    (is_all && !expected.is_empty() && payload.operands(ir) == &expected[..]).then_some(payload)
}

pub(super) fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let start = parser.offset();
    let payload =
        parser.at(TokenKind::LBrace).then(|| parse_payload(parser, state.location)).transpose()?;
    without_body::parse_head(parser, state)?;
    let region = match payload {
        Some(payload) => {
            let region = body::build_region(parser.ir_mut(), state, |builder, elements| {
                let (Some(operands), Some(init)) =
                    (payload_operands(state.info(), elements), elements.last())
                else {
                    bail!("expected 1 or more operands, but found 0");
                };
                scalars::finish(builder, payload, &operands, init.ty(builder))
            });
            parser.locate(start, region)?
        }
        None if parser.at(TokenKind::LParen) => {
            let elements = parser.argument_list()?;
            parser.region(&elements)?
        }
        None => parser.region(&[])?,
    };
    state.regions.push(region);
    Ok(())
}

fn parse_payload(parser: &mut OpParser<'_>, location: Location) -> Result<OpState> {
    parser.expect(TokenKind::LBrace)?;
    let mut payload = OpState::new(parser.custom_op_name()?, location);
    parser.attr_dict(&mut payload)?;
    parser.expect(TokenKind::RBrace)?;
    Ok(payload)
}

pub(super) fn print(op: Op, printer: &mut OpPrinter<'_>) {
    let ir = printer.ir();
    if let Some(payload) = payload(op, ir) {
        let flags =
            payload.attr(ir, "fastmath").and_then(|flags| flags.cast::<FastMathFlagsAttr>(ir));
        let is_strict = flags.is_some_and(|flags| flags.value(ir) == FastMathFlags::NONE);
        printer.write(" { ");
        printer.write(payload.name(ir));
        printer.attr_dict(payload, if is_strict { &["fastmath"] } else { &[] });
        printer.write(" }");
        return without_body::print(op, printer);
    }
    without_body::print(op, printer);
    let body = op.region(ir, 0);
    printer.indent();
    printer.newline();
    printer.delimited("(", ") ", body.arguments(ir).iter().copied(), OpPrinter::argument);
    printer.region(body, RegionStyle::BODY);
    printer.dedent();
}

pub(super) fn name_arguments(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    operands::name_elements(op, ir, "init", name);
}
