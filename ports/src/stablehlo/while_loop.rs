//! `stablehlo.while(%iterArg = %a) : tensor<i32> cond { .. } do { .. }`.

use ods_runtime::{Ir, Op, OpParser, OpPrinter, OpState, RegionStyle, Result, TokenKind, Value};

/// Reads what follows the op's name.
pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let (mut arguments, initial) = parser.assignment_list()?;
    if !initial.is_empty() {
        parser.expect(TokenKind::Colon)?;
        state.result_types = parser.type_list()?;
    }
    state.operands = parser.resolve_assignments(&mut arguments, &initial, &state.result_types)?;
    parser.attr_dict_with_keyword(state)?;
    for keyword in ["cond", "do"] {
        parser.expect_keyword(keyword)?;
        state.regions.push(parser.region(&arguments)?);
    }
    Ok(())
}

/// Prints what follows the op's name.
pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
    let ir = printer.ir();
    let carries = |values: &[Value]| ir.types_of(values).eq(op.operand_types(ir));
    let &[condition, body] = op.regions(ir) else { return printer.use_generic_form() };
    if ![op.results(ir), condition.arguments(ir), body.arguments(ir)].into_iter().all(carries) {
        return printer.use_generic_form();
    }
    printer.assignment_list(condition.arguments(ir), op.operands(ir));
    if !op.operands(ir).is_empty() {
        printer.write(" : ");
        printer.value_types(op.operands(ir));
    }
    printer.attr_dict_with_keyword(op, &[]);
    printer.newline();
    printer.write("cond ");
    printer.region(condition, RegionStyle::BODY);
    printer.write(" do ");
    printer.shadow_arguments(body, condition.arguments(ir));
    printer.region(body, RegionStyle::BODY);
}

/// Calls each carried value `%iterArg`.
pub fn name_arguments(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    for region in op.regions(ir) {
        region.arguments(ir).iter().for_each(|&argument| name(argument, "iterArg"));
    }
}
