//! The types of MLIR's `quant` dialect.

use ods_runtime::{Context, Delimiter, Parser, Printer, Result, TokenKind, Type};

/// How a quantized number is stored: `i8`, `u4<1:15>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Storage {
    /// A signless integer type, or a float type.
    pub ty: Type,
    /// Whether an integer has a sign.
    pub is_signed: bool,
    /// The least and the greatest number, unless those are the type's own.
    pub range: Option<(i64, i64)>,
}

impl Storage {
    /// The storage of the quantized type `ty`.
    pub fn of(ty: Type, ctx: &Context) -> Option<Self> {
        ty.parameter(ctx, "storage").copied()
    }

    /// The least and the greatest number that an integer storage holds.
    pub fn limits(self, ctx: &Context) -> Option<(i64, i64)> {
        let width = self.ty.bit_width(ctx).filter(|width| (1..=32).contains(width))?;
        Some(self.range.unwrap_or_else(|| whole_range(width, self.is_signed)))
    }

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let (ctx, start) = (parser.context(), parser.offset());
        let (width, is_signed) =
            match parser.peek().text.strip_prefix('u').and_then(|width| width.parse().ok()) {
                Some(width) => (parser.keyword().map(|_| width)?, false),
                None => {
                    let ty = parser.ty()?;
                    if ty.is_float(ctx) {
                        return Ok(Self { ty, is_signed: true, range: parse_range(parser)? });
                    }
                    (ty.bit_width(ctx).unwrap_or(0), !ty.is_unsigned_integer(ctx))
                }
            };
        if !(1..=32).contains(&width) {
            return Err(parser.error_at(start, "expected a storage type of 1 to 32 bits"));
        }
        let whole = whole_range(width, is_signed);
        let range = parse_range(parser)?.filter(|&range| range != whole);
        if range.is_some_and(|(least, most)| least >= most || least < whole.0 || most > whole.1) {
            return Err(parser
                .error_at(start, "the range of the storage type is empty, or does not fit in it"));
        }
        Ok(Self { ty: Type::integer(ctx, width), is_signed, range })
    }

    fn print(self, printer: &mut Printer<'_>) {
        match self.ty.bit_width(printer.context()) {
            Some(width) if !self.is_signed => write!(printer, "u{width}"),
            _ => printer.ty(self.ty),
        }
        if let Some((least, most)) = self.range {
            write!(printer, "<{least}:{most}>");
        }
    }
}

fn whole_range(width: u32, is_signed: bool) -> (i64, i64) {
    let least = if is_signed { -(1 << (width - 1)) } else { 0 };
    (least, least + (1 << width) - 1)
}

/// Reads `first:second`.
fn parse_pair<'a, T>(
    parser: &mut Parser<'a>,
    parse: fn(&mut Parser<'a>) -> Result<T>,
) -> Result<(T, T)> {
    let first = parse(parser)?;
    parser.expect(TokenKind::Colon)?;
    Ok((first, parse(parser)?))
}

fn parse_range(parser: &mut Parser<'_>) -> Result<Option<(i64, i64)>> {
    let is_written = parser.at(TokenKind::Less);
    is_written
        .then(|| parser.enclosed(Delimiter::Angle, |parser| parse_pair(parser, Parser::integer)))
        .transpose()
}

fn parse_expressed(parser: &mut Parser<'_>) -> Result<Type> {
    parser.ty_as::<ods_runtime::FloatType>().map(Type::from)
}

/// What each scale of a uniform type is for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Granularity {
    /// There is one for all elements.
    Tensor,
    /// There is one for each index along this dimension.
    Axis(i64),
    /// There is one for each block.
    Blocks {
        /// Dimensions, each with the length of a block along it.
        sizes: Vec<(i64, i64)>,
        /// How many scales there are along each dimension.
        shape: Vec<usize>,
    },
}

/// The type in which the quantized type `ty` stores its numbers.
pub fn storage_type(ty: Type, ctx: &Context) -> Option<Type> {
    Some(Storage::of(ty, ctx)?.ty)
}

/// How many bits a number of the quantized type `ty` has.
pub fn storage_width(ty: Type, ctx: &Context) -> Option<i64> {
    storage_type(ty, ctx)?.bit_width(ctx).map(i64::from)
}

/// Whether the quantized type `ty` stores signed numbers.
pub fn is_signed(ty: Type, ctx: &Context) -> Option<bool> {
    Some(Storage::of(ty, ctx)?.is_signed)
}

/// Whether `ty` is a uniform type with one scale.
pub fn is_per_tensor(ty: Type, ctx: &Context) -> bool {
    matches!(ty.parameter(ctx, "granularity"), Some(Granularity::Tensor))
}

/// Whether `ty` is a uniform type with a scale for each index along an axis.
pub fn is_per_axis(ty: Type, ctx: &Context) -> bool {
    matches!(ty.parameter(ctx, "granularity"), Some(Granularity::Axis(_)))
}

/// Whether `ty` is a uniform type with a scale for each block.
pub fn is_per_block(ty: Type, ctx: &Context) -> bool {
    matches!(ty.parameter(ctx, "granularity"), Some(Granularity::Blocks { .. }))
}

/// The storage, the expressed type, the granularity, the scales and the zero points of a uniform type.
pub type Uniform = (Storage, Type, Granularity, Vec<f64>, Vec<i64>);

/// Reads `i8:f32, 0.5:3`, `i8:f32:1, {0.5,2.0:1}` or `i8:f32:{0:1, 1:2}, {{0.5, 1.0}, {2.0, 4.0}}`.
pub fn parse_uniform(parser: &mut Parser<'_>) -> Result<Uniform> {
    let storage = Storage::parse(parser)?;
    parser.expect(TokenKind::Colon)?;
    let expressed = parse_expressed(parser)?;
    let mut granularity = match parser.eat(TokenKind::Colon) {
        false => Granularity::Tensor,
        true if !parser.at(TokenKind::LBrace) => Granularity::Axis(parser.integer()?),
        true => {
            let sizes =
                parser.delimited(Delimiter::Brace, |parser| parse_pair(parser, Parser::integer))?;
            Granularity::Blocks { sizes, shape: Vec::new() }
        }
    };
    parser.expect(TokenKind::Comma)?;
    let (start, mut scales, mut zero_points) = (parser.offset(), Vec::new(), Vec::new());
    match (&mut granularity, parse_scales(parser, &mut scales, &mut zero_points)?) {
        (Granularity::Tensor, found) if found.is_empty() => {}
        (Granularity::Axis(_), found) if found.len() == 1 => {}
        (Granularity::Blocks { shape, .. }, found) if !found.is_empty() => *shape = found,
        _ => {
            return Err(
                parser.error_at(start, "the scales are not nested as the quantized dimensions say")
            );
        }
    }
    Ok((storage, expressed, granularity, scales, zero_points))
}

/// Reads a scale with its zero point, or lists of those in braces, and gives their shape.
fn parse_scales(
    parser: &mut Parser<'_>,
    scales: &mut Vec<f64>,
    zero_points: &mut Vec<i64>,
) -> Result<Vec<usize>> {
    let start = parser.offset();
    if !parser.at(TokenKind::LBrace) {
        scales.push(parser.float()?);
        zero_points.push(if parser.eat(TokenKind::Colon) { parser.integer()? } else { 0 });
        return Ok(Vec::new());
    }
    let shapes = parser.nested(|parser| {
        parser.delimited(Delimiter::Brace, |parser| parse_scales(parser, scales, zero_points))
    })?;
    match shapes.first().filter(|first| shapes.iter().all(|shape| shape == *first)) {
        Some(inner) => Ok([&[shapes.len()], &inner[..]].concat()),
        None => Err(parser
            .error_at(start, "expected lists of scales that have one shape, and are not empty")),
    }
}

/// Prints the body of a uniform type.
pub fn print_uniform(
    printer: &mut Printer<'_>,
    storage: Storage,
    expressed: Type,
    granularity: &Granularity,
    scales: &[f64],
    zero_points: &[i64],
) {
    print_any(printer, storage, Some(expressed));
    let (shape, separator) = match granularity {
        Granularity::Tensor => (&[][..], ""),
        Granularity::Axis(axis) => {
            write!(printer, ":{axis}");
            (&[scales.len()][..], ",")
        }
        Granularity::Blocks { sizes, shape } => {
            printer.delimited(":{", "}", sizes, |printer, (axis, size)| {
                write!(printer, "{axis}:{size}")
            });
            (&shape[..], ", ")
        }
    };
    printer.write(", ");
    print_scales(printer, shape, separator, &mut scales.iter().zip(zero_points));
}

fn print_scales<'s>(
    printer: &mut Printer<'_>,
    shape: &[usize],
    separator: &str,
    rest: &mut impl Iterator<Item = (&'s f64, &'s i64)>,
) {
    if let [length, inner @ ..] = shape {
        printer.write("{");
        printer.separated(separator, 0..*length, |printer, _| {
            print_scales(printer, inner, separator, rest)
        });
        printer.write("}");
    } else if let Some((&scale, &zero_point)) = rest.next() {
        printer.float(scale);
        if zero_point != 0 {
            write!(printer, ":{zero_point}");
        }
    }
}

/// Reads `i8` or `i8:f32`.
pub fn parse_any(parser: &mut Parser<'_>) -> Result<(Storage, Option<Type>)> {
    Ok((
        Storage::parse(parser)?,
        parser.eat(TokenKind::Colon).then(|| parse_expressed(parser)).transpose()?,
    ))
}

/// Prints `i8` or `i8:f32`.
pub fn print_any(printer: &mut Printer<'_>, storage: Storage, expressed: Option<Type>) {
    storage.print(printer);
    if let Some(expressed) = expressed {
        printer.write(":");
        printer.ty(expressed);
    }
}

/// Reads `f32<-1.0:1.0>`.
pub fn parse_calibrated(parser: &mut Parser<'_>) -> Result<(Type, f64, f64)> {
    let expressed = parse_expressed(parser)?;
    let (least, most) =
        parser.enclosed(Delimiter::Angle, |parser| parse_pair(parser, Parser::float))?;
    Ok((expressed, least, most))
}

/// Prints `f32<-1.0:1.0>`.
pub fn print_calibrated(printer: &mut Printer<'_>, expressed: Type, least: f64, most: f64) {
    printer.ty(expressed);
    for (before, bound) in [("<", least), (":", most)] {
        printer.write(before);
        printer.float(bound);
    }
    printer.write(">");
}
