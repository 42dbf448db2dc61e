//! A dialect that uses every feature of `assemblyFormat`.

use ods_runtime::hooks::Verify;
use ods_runtime::{
    Attr, Ir, Op, OpParser, OpPrinter, OpState, OperandRef, Parser, Printer, Result, TokenKind,
    Type, Value,
};

ods_runtime::include_dialect!("formats");

impl Hooks for FormatsDialect {
    fn parse_hex(parser: &mut Parser<'_>) -> Result<u32> {
        parser.integer()
    }

    fn print_hex(printer: &mut Printer<'_>, mask: u32) {
        write!(printer, "{mask:#x}");
    }

    fn parse_hex2(parser: &mut OpParser<'_>) -> Result<Option<Option<Attr>>> {
        let mask = parser.at(TokenKind::Integer).then(|| parser.attr_of_type(Type::I64));
        Ok(mask.transpose()?.map(Some))
    }

    fn print_hex2(printer: &mut OpPrinter<'_>, _: Op, mask: Option<Attr>) {
        let mask = mask.and_then(|mask| mask.as_int(printer.ir()));
        write!(printer, "{:#x}", mask.unwrap_or_default());
    }

    fn parse_one_type(
        parser: &mut OpParser<'_>,
        inputs: &[OperandRef],
        keyword: &str,
    ) -> Result<Vec<Type>> {
        parser.expect_keyword(keyword)?;
        Ok(vec![parser.ty()?; inputs.len()])
    }

    fn print_one_type(
        printer: &mut OpPrinter<'_>,
        _: Op,
        types: &[Type],
        _: &[Value],
        keyword: &str,
    ) {
        match types {
            [first, rest @ ..] if rest.iter().all(|ty| ty == first) => {
                write!(printer, "{keyword} ");
                printer.ty(*first);
            }
            _ => printer.use_generic_form(),
        }
    }

    fn parse_notes(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.expect_keyword("notes")?;
        parser.attr_dict(state)
    }

    fn print_notes(printer: &mut OpPrinter<'_>, op: Op, elided: &[&str]) {
        printer.write("notes");
        printer.attr_dict(op, elided);
    }
}

impl Verify for GuardedOp {
    /// Allows what the format has no text for, to show what becomes of it.
    fn verify(self, _: &Ir) -> Result {
        Ok(())
    }
}
