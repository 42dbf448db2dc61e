//! The bodies of `hw`'s types, and what they hold.

use std::iter::successors;

use ods_runtime::constraints::is_spelled;
use ods_runtime::{Attr, Context, NamedParameters, Parser, Printer, Result, TokenKind, Type};

/// The type that `ty` stands for, if it is an alias.
pub fn without_alias(ty: Type, ctx: &Context) -> Type {
    let inner = |ty: &Type| {
        ty.parameter(ctx, "inner_type").copied().filter(|_| is_spelled(*ty, ctx, "hw", "typealias"))
    };
    successors(Some(ty), inner).last().unwrap_or(ty)
}

/// Whether `ty` is a signless integer, of a fixed width or one that parameters give.
pub fn is_integer(ty: Type, ctx: &Context) -> bool {
    let ty = without_alias(ty, ctx);
    ty.is_signless_integer(ctx) || is_spelled(ty, ctx, "hw", "int")
}

/// The array of `size` times `element`.
pub(super) fn array(ctx: &Context, size: usize, element: Type) -> Result<Type> {
    let size = Attr::int(ctx, Type::I64, size as i64);
    NamedParameters::new()
        .with("element_type", element)
        .with("size_attr", size)
        .into_type(ctx, "hw.array")
}

/// The size and the element type of an array whose size is a number.
pub(super) fn array_parts(ctx: &Context, ty: Type) -> Option<(usize, Type)> {
    let ty = without_alias(ty, ctx);
    let size = ty.parameter::<Attr>(ctx, "size_attr")?.as_int(ctx)?;
    Some((size.try_into().ok()?, *ty.parameter(ctx, "element_type")?))
}

/// The most bits that an integer type can have.
pub(super) const MAX_WIDTH: u32 = (1 << 24) - 1;

/// How many bits an integer, a clock, or an array or struct of those has.
pub(super) fn total_width(ctx: &Context, ty: Type) -> Option<u32> {
    let ty = without_alias(ty, ctx);
    let width = match array_parts(ctx, ty) {
        Some((size, element)) => total_width(ctx, element)?.checked_mul(size.try_into().ok()?),
        None if is_spelled(ty, ctx, "seq", "clock") => Some(1),
        None if is_spelled(ty, ctx, "hw", "struct") => {
            let mut fields = ty.parameter::<Vec<Type>>(ctx, "types")?.iter();
            fields.try_fold(0, |sum, &field| total_width(ctx, field)?.checked_add(sum))
        }
        None => ty.bit_width(ctx),
    };
    width.filter(|&width| width <= MAX_WIDTH)
}

/// The narrowest integer that can index `size` elements.
pub(super) fn index_type(ctx: &Context, size: usize) -> Type {
    Type::integer(ctx, usize::BITS - size.saturating_sub(1).leading_zeros())
}

/// Reads `4xi8`, where the size may be an attribute.
pub fn parse_hw_array(parser: &mut Parser<'_>) -> Result<(Attr, Type)> {
    let ctx = parser.context();
    let size = if parser.at_number() {
        let start = parser.offset();
        match parser.dimension_prefix(false)?[..] {
            [size] => Attr::int(ctx, Type::I64, size),
            _ => return Err(parser.error_at(start, "an array has one size")),
        }
    } else {
        let size = parser.attr_of_type(Type::I64)?;
        parser.expect_x().map(|()| size)?
    };
    Ok((size, parser.type_in("hw")?))
}

/// Prints `4xi8`.
pub fn print_hw_array(printer: &mut Printer<'_>, size: Attr, element: Type) {
    printer.attr_without_type(size);
    printer.write("x");
    printer.type_in("hw", element);
}

/// Reads the entries of a body, which may have none, as three lists.
fn parse_columns<A, B, C>(
    parser: &mut Parser<'_>,
    entry: impl FnMut(&mut Parser<'_>) -> Result<(A, B, C)>,
) -> Result<(Vec<A>, Vec<B>, Vec<C>)> {
    if parser.at(TokenKind::Greater) {
        Ok(Default::default())
    } else {
        parser.collect_separated(entry)
    }
}

/// Reads `a: i1, b: i8 offset 2`.
pub fn parse_fields(parser: &mut Parser<'_>) -> Result<(Vec<String>, Vec<Type>, Vec<u64>)> {
    parse_columns(parser, |parser| {
        let (name, ty) = (parser.keyword_or_string()?.into_owned(), parser.colon_type()?);
        Ok((name, ty, if parser.eat_keyword("offset") { parser.integer()? } else { 0 }))
    })
}

/// Prints `a: i1, b: i8 offset 2`.
pub fn print_fields(printer: &mut Printer<'_>, names: &[String], types: &[Type], offsets: &[u64]) {
    printer.comma_separated(
        names.iter().zip(types).zip(offsets),
        |printer, ((name, &ty), &offset)| {
            printer.keyword_or_string(name);
            printer.write(": ");
            printer.ty(ty);
            if offset != 0 {
                write!(printer, " offset {offset}");
            }
        },
    );
}

/// Which way a module's port carries values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Into the module.
    Input,
    /// Out of it.
    Output,
    /// Both ways.
    InOut,
}

impl Direction {
    /// Reads the word for a direction, out of one for each.
    pub(super) fn parse(parser: &mut Parser<'_>, words: [&str; 3]) -> Result<Self> {
        let mut all = [Self::Input, Self::Output, Self::InOut].into_iter();
        let found = all.find(|&direction| parser.eat_keyword(words[direction as usize]));
        found.ok_or_else(|| parser.expected(&format!("one of `{}`", words.join("`, `"))))
    }
}

const DIRECTIONS: [&str; 3] = ["input", "output", "inout"];

/// Reads `input a : i1, output b : i8`.
pub fn parse_ports(parser: &mut Parser<'_>) -> Result<(Vec<Direction>, Vec<String>, Vec<Type>)> {
    parse_columns(parser, |parser| {
        let direction = Direction::parse(parser, DIRECTIONS)?;
        Ok((direction, parser.keyword_or_string()?.into_owned(), parser.colon_type()?))
    })
}

/// Prints `input a : i1, output b : i8`.
pub fn print_ports(
    printer: &mut Printer<'_>,
    directions: &[Direction],
    names: &[String],
    types: &[Type],
) {
    printer.comma_separated(
        directions.iter().zip(names).zip(types),
        |printer, ((&direction, name), &ty)| {
            write!(printer, "{} ", DIRECTIONS[direction as usize]);
            printer.keyword_or_string(name);
            printer.write(" : ");
            printer.ty(ty);
        },
    );
}
