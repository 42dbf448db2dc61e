//! The operands of structured ops: their kinds, and the syntax `ins(..) outs(..)`.

use ods_runtime::{BaseMemRefType, Delimiter, TensorType, TokenKind, prelude::*};

use super::structured;

pub(super) fn is_tensor(ir: &Ir, operand: Value) -> bool {
    operand.ty(ir).is::<TensorType>(ir)
}

pub(super) fn is_buffer(ir: &Ir, operand: Value) -> bool {
    operand.ty(ir).is::<BaseMemRefType>(ir)
}

/// Whether the loops index the operand. Any other is handed to the body whole.
pub(super) fn is_array(ir: &Ir, operand: Value) -> bool {
    is_tensor(ir, operand) || is_buffer(ir, operand)
}

/// The sizes that the loops run over in an operand. A vector counts as one element.
pub(super) fn shape_of(ir: &Ir, operand: Value) -> &[i64] {
    operand.ty(ir).shape(ir).filter(|_| is_array(ir, operand)).unwrap_or_default()
}

/// The type of what the body gets of `operand`.
pub(super) fn element_type(ir: &Ir, operand: Value) -> Type {
    if is_array(ir, operand) { operand.ty(ir).element_or_self(ir) } else { operand.ty(ir) }
}

/// Gives the op a result for each tensor among `inits`.
pub(super) fn add_results(ir: &Ir, state: &mut OpState, inits: &[Value]) {
    state
        .result_types
        .extend(inits.iter().filter(|&&init| is_tensor(ir, init)).map(|init| init.ty(ir)));
}

/// Reads any attributes that come first, and then both lists. Gives the inits.
pub(super) fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<Values> {
    parser.prop_dict(state)?;
    parser.attr_dict(state)?;
    state.add_operand_group(&parse_list(parser, "ins")?);
    let inits = parse_list(parser, "outs")?;
    state.add_operand_group(&inits);
    Ok(inits)
}

fn parse_list(parser: &mut OpParser<'_>, keyword: &str) -> Result<Values> {
    if !parser.eat_keyword(keyword) {
        return Ok(Values::new());
    }
    parser.enclosed(Delimiter::Paren, |parser| {
        let names = parser.operand_list()?;
        parser.expect(TokenKind::Colon)?;
        let types = parser.type_list()?;
        parser.resolve_all(&names, &types)
    })
}

pub(super) fn print(op: Op, printer: &mut OpPrinter<'_>) {
    let ir = printer.ir();
    let op = structured::view(op, ir);
    for (open, values) in [(" ins(", op.inputs(ir)), (" outs(", op.inits(ir))] {
        if !values.is_empty() {
            printer.write(open);
            printer.operands(values);
            printer.write(" : ");
            printer.value_types(values);
            printer.write(")");
        }
    }
}

/// Names the body's arguments `in` for the inputs, and `init_name` for the others.
pub(super) fn name_elements(op: Op, ir: &Ir, init_name: &str, name: &mut dyn FnMut(Value, &str)) {
    let op = structured::view(op, ir);
    let inputs = op.inputs(ir).len();
    for (index, &element) in op.elements(ir).iter().enumerate() {
        name(element, if index < inputs { "in" } else { init_name });
    }
}
