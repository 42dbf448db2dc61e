//! The pieces of syntax, and the lists in them, that several of the dialect's ops, types and attributes share.

use std::str::FromStr;

use ods_runtime::prelude::*;
use ods_runtime::{Delimiter, TokenKind};

/// Reads the case of an enum that is written as a bare word.
pub(super) fn keyword_case<E: FromStr>(parser: &mut Parser<'_>, noun: &str) -> Result<E> {
    let (start, word) = (parser.offset(), parser.keyword()?);
    word.parse().map_err(|_| parser.error_at(start, format!("unknown {noun}: {word}")))
}

/// Reads a case or flags in quotes, for the attribute called `name`.
pub(super) fn quoted_case<E: FromStr>(parser: &mut Parser<'_>, name: &str) -> Result<E> {
    if !parser.at(TokenKind::String) {
        return Err(parser.error(format!("expected {name} attribute specified as string")));
    }
    let (start, text) = (parser.offset(), parser.string()?);
    text.parse().map_err(|_| {
        parser.error_at(start, format!("invalid {name} attribute specification: {text:?}"))
    })
}

/// Reads `keyword(..)` if the keyword comes next.
pub(super) fn clause<'a, T>(
    parser: &mut Parser<'a>,
    keyword: &str,
    read: impl FnOnce(&mut Parser<'a>) -> Result<T>,
) -> Result<Option<T>> {
    parser.eat_keyword(keyword).then(|| parser.enclosed(Delimiter::Paren, read)).transpose()
}

/// Reads any number of items that each follow a comma.
pub(super) fn after_commas<'a>(
    parser: &mut Parser<'a>,
    item: fn(&mut Parser<'a>) -> Result<Attr>,
) -> Result<Attr> {
    let items =
        if parser.eat(TokenKind::Comma) { parser.comma_separated(item)? } else { Vec::new() };
    Ok(Attr::array(parser.context(), &items))
}

/// Reads `@name`.
pub(super) fn symbol(parser: &mut Parser<'_>) -> Result<Attr> {
    Ok(Attr::symbol(parser.context(), &parser.symbol_name()?))
}

/// Reads a 32-bit word, signed or not, as an `i32` attribute.
pub(super) fn word(parser: &mut Parser<'_>) -> Result<Attr> {
    let (start, value) = (parser.offset(), parser.integer::<i64>()?);
    if !(i32::MIN.into()..=u32::MAX.into()).contains(&value) {
        return Err(parser.error_at(start, "integer constant out of range for attribute"));
    }
    Ok(Attr::int(parser.context(), Type::I32, value))
}

/// Prints ` : type`.
pub(super) fn colon_type(printer: &mut Printer<'_>, ty: Type) {
    printer.write(" : ");
    printer.ty(ty);
}

/// The elements of the array attribute called `name`.
pub(super) fn listed<'a>(op: Op, ir: &'a Ir, name: &str) -> &'a [Attr] {
    op.attr(ir, name).and_then(|list| list.as_array(ir)).unwrap_or_default()
}
