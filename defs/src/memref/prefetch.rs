//! The keywords of `prefetch`, which the affine dialect shares.

use ods_runtime::prelude::*;

// The words for false and for true.
const ACCESSES: [&str; 2] = ["read", "write"];
const CACHES: [&str; 2] = ["instr", "data"];

fn parse_choice(parser: &mut OpParser<'_>, [no, yes]: [&str; 2], complaint: &str) -> Result<Attr> {
    if parser.eat_keyword(yes) {
        Ok(Attr::TRUE)
    } else if parser.eat_keyword(no) {
        Ok(Attr::FALSE)
    } else {
        Err(parser.error(complaint))
    }
}

pub(crate) fn parse_access(parser: &mut OpParser<'_>) -> Result<Attr> {
    parse_choice(parser, ACCESSES, "rw specifier has to be 'read' or 'write'")
}

pub(crate) fn print_access(printer: &mut OpPrinter<'_>, _: Op, is_write: Attr) {
    printer.write(ACCESSES[usize::from(is_write == Attr::TRUE)]);
}

pub(crate) fn parse_cache(parser: &mut OpParser<'_>) -> Result<Attr> {
    parse_choice(parser, CACHES, "cache type has to be 'data' or 'instr'")
}

pub(crate) fn print_cache(printer: &mut OpPrinter<'_>, _: Op, is_data: Attr) {
    printer.write(CACHES[usize::from(is_data == Attr::TRUE)]);
}
