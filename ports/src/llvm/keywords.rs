//! Attributes that are written as one word.

use ods_runtime::{Attr, Op, OpParser, OpPrinter, Result, TokenKind, Type};

/// Reads a case of the attribute `#name` if one comes next, and else gives the case `default`.
pub fn parse_keyword(
    parser: &mut OpParser<'_>,
    name: &str,
    default: &str,
    _: bool,
) -> Result<Attr> {
    let (ctx, token) = (parser.context(), parser.peek());
    let written = (token.kind == TokenKind::BareId)
        .then(|| Attr::from_keyword(ctx, name, token.text))
        .flatten();
    let case = written
        .inspect(|_| _ = parser.advance())
        .or_else(|| Attr::from_keyword(ctx, name, default));
    case.ok_or_else(|| parser.expected(&format!("a case of `#{name}`")))
}

/// Prints a space and the case that `attr` holds, unless that is the `default` and need not be shown.
pub fn print_keyword(
    printer: &mut OpPrinter<'_>,
    _: Op,
    attr: impl Into<Option<Attr>>,
    _: &str,
    default: &str,
    shows_default: bool,
) {
    match attr.into().and_then(|attr| attr.keyword(printer.context())) {
        Some(keyword) if shows_default || keyword != default => write!(printer, " {keyword}"),
        Some(_) => {}
        None => printer.use_generic_form(),
    }
}

/// The words for the values of an enum that is stored as an `i64`. An empty one is not written.
pub(super) struct Words(&'static [&'static str]);

pub(super) const VISIBILITY: Words = Words(&["", "hidden", "protected"]);
pub(super) const UNNAMED_ADDR: Words = Words(&["", "local_unnamed_addr", "unnamed_addr"]);
const INT_PREDICATES: Words =
    Words(&["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]);
const FLOAT_PREDICATES: Words = Words(&[
    "_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
    "une", "uno", "_true",
]);

impl Words {
    /// Reads one of the words if it comes next, and else gives the first value.
    pub fn parse(&self, parser: &mut OpParser<'_>) -> Attr {
        let value = self.0.iter().position(|word| !word.is_empty() && parser.eat_keyword(word));
        Attr::int(parser.context(), Type::I64, value.unwrap_or(0) as i64)
    }

    fn of(&self, printer: &OpPrinter<'_>, attr: Attr) -> Option<&'static str> {
        self.0.get(usize::try_from(attr.as_int(printer.context())?).ok()?).copied()
    }

    /// Prints a space and the word for `attr`, if it has one.
    pub fn print(&self, printer: &mut OpPrinter<'_>, attr: Option<Attr>) {
        match attr.map_or(Some(""), |attr| self.of(printer, attr)) {
            Some("") => {}
            Some(word) => write!(printer, " {word}"),
            None => printer.use_generic_form(),
        }
    }

    fn parse_quoted(&self, parser: &mut OpParser<'_>) -> Result<Attr> {
        let (start, word) = (parser.offset(), parser.string()?);
        match self.0.iter().position(|known| *known == word) {
            Some(value) => Ok(Attr::int(parser.context(), Type::I64, value as i64)),
            None => Err(parser.error_at(
                start,
                format!("'{word}' is an incorrect value of the 'predicate' attribute"),
            )),
        }
    }

    fn print_quoted(&self, printer: &mut OpPrinter<'_>, attr: Attr) {
        match self.of(printer, attr) {
            Some(word) => printer.string(word),
            None => printer.use_generic_form(),
        }
    }
}

/// Reads `unnamed_addr` or `local_unnamed_addr`, if one comes next.
pub fn parse_unnamed_addr(parser: &mut OpParser<'_>) -> Result<Attr> {
    Ok(UNNAMED_ADDR.parse(parser))
}

/// Prints a space and `unnamed_addr` or `local_unnamed_addr`, if `attr` is one.
pub fn print_unnamed_addr(printer: &mut OpPrinter<'_>, _: Op, attr: Option<Attr>) {
    UNNAMED_ADDR.print(printer, attr);
}

/// Reads `"slt"` and its like.
pub fn parse_int_predicate(parser: &mut OpParser<'_>) -> Result<Attr> {
    INT_PREDICATES.parse_quoted(parser)
}

/// Prints `"slt"` and its like.
pub fn print_int_predicate(printer: &mut OpPrinter<'_>, _: Op, predicate: Attr) {
    INT_PREDICATES.print_quoted(printer, predicate);
}

/// Reads `"olt"` and its like.
pub fn parse_float_predicate(parser: &mut OpParser<'_>) -> Result<Attr> {
    FLOAT_PREDICATES.parse_quoted(parser)
}

/// Prints `"olt"` and its like.
pub fn print_float_predicate(printer: &mut OpPrinter<'_>, _: Op, predicate: Attr) {
    FLOAT_PREDICATES.print_quoted(printer, predicate);
}
