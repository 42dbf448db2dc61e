//! The custom parts of the dialect's formats.

use ods_runtime::{Delimiter, OperandRef, TokenKind, prelude::*};

use super::{AllReduceOperation, AllReduceOperationAttr, AsyncTokenType, GpuDialect, Hooks};

impl Hooks for GpuDialect {
    fn parse_operation(parser: &mut OpParser<'_>) -> Result<Option<Attr>> {
        if !parser.at(TokenKind::BareId) {
            return Ok(None);
        }
        let start = parser.offset();
        let Ok(operation) = parser.keyword()?.parse::<AllReduceOperation>() else {
            return Err(parser.error_at(start, "invalid op kind"));
        };
        Ok(Some(*AllReduceOperationAttr::new(parser.context(), operation)))
    }

    fn print_operation(printer: &mut OpPrinter<'_>, _: Op, operation: Option<Attr>) {
        let ctx = printer.context();
        if let Some(operation) = operation.and_then(|attr| attr.cast::<AllReduceOperationAttr>(ctx))
        {
            write!(printer, " {}", operation.value(ctx));
        }
    }

    fn parse_dependencies(parser: &mut OpParser<'_>) -> Result<(Option<Type>, Vec<OperandRef>)> {
        let token = (parser.eat_keyword("async")).then(|| *AsyncTokenType::new(parser.context()));
        if !parser.at(TokenKind::LSquare) {
            return Ok((token, Vec::new()));
        }
        Ok((token, parser.delimited_operands(Delimiter::Square)?.to_vec()))
    }

    fn print_dependencies(
        printer: &mut OpPrinter<'_>,
        _: Op,
        token: Option<Type>,
        dependencies: &[Value],
    ) {
        if token.is_some() {
            printer.write("async");
        }
        if !dependencies.is_empty() {
            let open = if token.is_some() { " [" } else { "[" };
            printer.delimited(open, "]", dependencies.iter().copied(), OpPrinter::operand);
        }
    }

    fn parse_size_type(
        parser: &mut OpParser<'_>,
        cluster: Option<OperandRef>,
    ) -> Result<(Type, Option<Type>, Option<Type>, Option<Type>)> {
        let ty = if parser.eat(TokenKind::Colon) { parser.ty()? } else { Type::INDEX };
        let of_cluster = cluster.map(|_| ty);
        Ok((ty, of_cluster, of_cluster, of_cluster))
    }

    fn print_size_type(
        printer: &mut OpPrinter<'_>,
        _: Op,
        ty: Type,
        _: Option<Value>,
        _: Option<Type>,
        _: Option<Type>,
        _: Option<Type>,
    ) {
        if ty != Type::INDEX {
            printer.write(": ");
            printer.ty(ty);
        }
    }

    fn parse_arguments(parser: &mut OpParser<'_>) -> Result<(Vec<OperandRef>, Vec<Type>)> {
        if !parser.eat_keyword("args") {
            return Ok(Default::default());
        }
        parser.collect_delimited(Delimiter::Paren, |parser| {
            Ok((parser.operand()?, parser.colon_type()?))
        })
    }

    fn print_arguments(printer: &mut OpPrinter<'_>, _: Op, arguments: &[Value], _: &[Type]) {
        if !arguments.is_empty() {
            printer.delimited("args(", ")", arguments, |printer, &argument| {
                printer.operand(argument);
                printer.write(" : ");
                printer.value_type(argument);
            });
        }
    }
}
