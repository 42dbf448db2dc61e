//! The text of arrays, matrices and tensors, and the check of the types that they are made of.

use ods_runtime::prelude::*;
use ods_runtime::{Delimiter, TokenKind, TypeKind};

use super::{is_own, is_scalar};
use crate::spirv::syntax::keyword_case;
use crate::spirv::{ArrayType, CooperativeMatrixType, MatrixType, RuntimeArrayType, TensorArmType};

/// Reads a type that one of the dialect's types can hold or point to.
pub(in crate::spirv) fn parse_element(parser: &mut Parser<'_>) -> Result<Type> {
    let (start, ty) = (parser.offset(), parser.ty()?);
    parser.locate(start, verify_element(ty, parser.context())).map(|()| ty)
}

pub(in crate::spirv) fn print_element(printer: &mut Printer<'_>, ty: Type) {
    printer.ty(ty);
}

fn verify_element(ty: Type, ctx: &Context) -> Result {
    match ty.kind(ctx) {
        TypeKind::Float(_) => {}
        TypeKind::Integer { .. } => {
            ensure!(
                is_scalar(ty, ctx),
                "only 1/8/16/32/64-bit integer type allowed but found '{}'",
                ty.display(ctx)
            );
        }
        TypeKind::Vector { shape, .. } => {
            let [length] = **shape else {
                bail!("only 1-D vector allowed but found '{}'", ty.display(ctx))
            };
            ensure!(
                length <= 4 || matches!(length, 8 | 16),
                "vector length has to be less than or equal to 4 but found {length}"
            );
        }
        _ => ensure!(is_own(ty, ctx), "cannot use '{}' to compose SPIR-V types", ty.display(ctx)),
    }
    Ok(())
}

/// Reads `N` sizes, each followed by `x`.
fn parse_sizes<const N: usize>(parser: &mut Parser<'_>, expected: &str) -> Result<[u32; N]> {
    let (start, sizes) = (parser.offset(), parser.dimension_prefix(false)?);
    let sizes: Option<Vec<u32>> = sizes.into_iter().map(|size| size.try_into().ok()).collect();
    let sizes = sizes.ok_or_else(|| parser.error_at(start, "a size must fit in 32 bits"))?;
    sizes.try_into().map_err(|_| parser.error_at(start, format!("expected {expected}")))
}

/// Reads the element of an array and its stride, which is 0 if it is left out.
fn parse_strided(parser: &mut Parser<'_>) -> Result<(Type, u32)> {
    let element = parse_element(parser)?;
    if !parser.eat(TokenKind::Comma) {
        return Ok((element, 0));
    }
    parser.expect_keyword("stride")?;
    parser.expect(TokenKind::Equal)?;
    match (parser.offset(), parser.integer()?) {
        (start, 0) => Err(parser.error_at(start, "ArrayStride must be greater than zero")),
        (_, stride) => Ok((element, stride)),
    }
}

fn print_strided(printer: &mut Printer<'_>, element: Type, stride: u32) {
    printer.ty(element);
    if stride != 0 {
        printer.write(", stride=");
        printer.integer(stride);
    }
    printer.write(">");
}

fn print_count(printer: &mut Printer<'_>, count: u32) {
    printer.write("<");
    printer.integer(count);
    printer.write(" x ");
}

impl ParameterSyntax for ArrayType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.enclosed(Delimiter::Angle, |parser| {
            let (start, [count]) =
                (parser.offset(), parse_sizes(parser, "single integer for array element count")?);
            if count == 0 {
                return Err(parser.error_at(start, "expected array length greater than 0"));
            }
            let (element, stride) = parse_strided(parser)?;
            Ok(Self::new(parser.context(), element, count, stride))
        })
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        print_count(printer, self.count(ctx));
        print_strided(printer, self.element(ctx), self.stride(ctx));
    }
}

impl ParameterSyntax for RuntimeArrayType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let (element, stride) = parser.enclosed(Delimiter::Angle, parse_strided)?;
        Ok(Self::new(parser.context(), element, stride))
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        printer.write("<");
        print_strided(printer, self.element(ctx), self.stride(ctx));
    }
}

impl ParameterSyntax for MatrixType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.enclosed(Delimiter::Angle, |parser| {
            let start = parser.offset();
            let [columns] = parse_sizes(parser, "single unsigned integer for number of columns")?;
            let column = parser.ty()?;
            parser.locate(start, Self::new(parser.context(), column, columns))
        })
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        print_count(printer, self.columns(ctx));
        printer.ty(self.column(ctx));
        printer.write(">");
    }
}

impl ParameterSyntax for CooperativeMatrixType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.enclosed(Delimiter::Angle, |parser| {
            let size = parse_sizes(parser, "row and column count")?.map(i64::from);
            let element = parse_element(parser)?;
            parser.expect(TokenKind::Comma)?;
            let scope = keyword_case(parser, "scope")?;
            parser.expect(TokenKind::Comma)?;
            Ok(Self::new(parser.context(), element, &size, scope, keyword_case(parser, "use")?))
        })
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        printer.write("<");
        printer.dimension_prefix(self.size(ctx));
        printer.ty(self.element(ctx));
        write!(printer, ", {}, {}>", self.scope(ctx), self.usage(ctx));
    }
}

impl ParameterSyntax for TensorArmType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.enclosed(Delimiter::Angle, |parser| {
            let mut sizes = Vec::new();
            if parser.eat(TokenKind::Star) {
                parser.expect_x()?;
            } else {
                let start = parser.offset();
                sizes = parser.dimension_prefix(true)?;
                parser.locate(start, verify_tensor_sizes(&sizes))?;
            }
            Ok(Self::new(parser.context(), parse_element(parser)?, &sizes))
        })
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        printer.write(if self.sizes(ctx).is_empty() { "<*x" } else { "<" });
        printer.dimension_prefix(self.sizes(ctx));
        printer.ty(self.element(ctx));
        printer.write(">");
    }
}

fn verify_tensor_sizes(sizes: &[i64]) -> Result {
    ensure!(!sizes.is_empty(), "arm.tensors do not support rank zero");
    ensure!(!sizes.contains(&0), "arm.tensors do not support zero dimensions");
    ensure!(
        !sizes.contains(&DYNAMIC) || sizes.iter().all(|&size| size == DYNAMIC),
        "arm.tensor shape dimensions must be either fully dynamic or completed shaped"
    );
    Ok(())
}
