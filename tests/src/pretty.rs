//! Hand-written syntax that falls back on the generic form.

use ods_runtime::prelude::*;
use ods_runtime::{Parsed, RegionStyle, TokenKind};

ods_runtime::include_dialect!("test");

/// `%a, %b start special.op end : type` for a body of that one op, and else nearly generic.
impl Syntax for PrettyPrintedRegionOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let here = parser.location();
        let operands = parser.operand_list()?;
        if !parser.eat_keyword("start") {
            let parsed = Parsed { operands: Some(&operands), ..Parsed::default() };
            return parser.generic_after_name(state, parsed);
        }
        let name = parser.custom_op_name()?;
        parser.expect_keyword("end")?;
        parser.expect(TokenKind::Colon)?;
        let (inputs, results) = parser.functional_type()?;
        state.location = parser.optional_location()?.unwrap_or(here);
        state.operands = parser.resolve_all(&operands, &inputs)?;
        state.result_types = results.clone();

        let mut builder = Builder::new(parser.ir_mut());
        builder.use_location(state.location);
        state.regions.push(builder.create_region());
        let block = builder.add_block(state.regions[0], &inputs);
        builder.move_to(InsertPoint::End(block));
        let operands = block.arguments(&builder).into();
        let inner = builder.create(OpState {
            operands,
            result_types: results,
            ..OpState::new(name, state.location)
        })?;
        let values = inner.results(&builder).to_vec();
        ReturnOp::build(&values).insert(&mut builder).map(drop)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let (ir, body) = (printer.ir(), self.body(printer.ir()));
        printer.write(" ");
        printer.operands(self.operands(ir));
        match body.ops(ir).next() {
            Some(inner) if inner.name(ir) == "special.op" => {
                printer.write(" start ");
                printer.custom_op_name(inner);
                printer.write(" end");
            }
            _ => {
                printer.write(" (");
                printer.region(body, RegionStyle::DEFAULT);
                printer.write(")");
            }
        }
        printer.write(" : ");
        printer.op_type(*self);
    }
}
