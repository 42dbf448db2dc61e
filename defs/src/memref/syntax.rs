//! The parts of the dialect's syntax that no assembly format can express.

use ods_runtime::prelude::*;
use ods_runtime::{AffineMapAttr, ElementsAttr, RegionStyle, TokenKind};

use super::{AllocaScopeOp, Hooks, MemrefDialect, tensor_type};

impl Hooks for MemrefDialect {
    fn parse_type_and_contents(parser: &mut OpParser<'_>) -> Result<(Attr, Option<Attr>)> {
        let (ctx, start) = (parser.context(), parser.offset());
        let ty = parser.ty()?;
        let Some(tensor) = tensor_type(ctx, ty).filter(|tensor| tensor.has_static_shape(ctx))
        else {
            let message =
                format!("type should be static shaped memref, but got '{}'", ty.display(ctx));
            return Err(parser.error_at(start, message));
        };
        let memref = Attr::of_type(ctx, ty);
        if !parser.eat(TokenKind::Equal) {
            return Ok((memref, None));
        }
        if parser.eat_keyword("uninitialized") {
            return Ok((memref, Some(Attr::UNIT)));
        }
        let contents = parser.attr_of_type(tensor)?;
        if !contents.is::<ElementsAttr>(ctx) {
            return Err(
                parser.error_at(start, "initial value should be a unit or elements attribute")
            );
        }
        Ok((memref, Some(contents)))
    }

    fn print_type_and_contents(
        printer: &mut OpPrinter<'_>,
        _: Op,
        ty: Attr,
        contents: Option<Attr>,
    ) {
        printer.attr(ty);
        match contents {
            None => {}
            Some(Attr::UNIT) => printer.write(" = uninitialized"),
            Some(contents) => {
                printer.write(" = ");
                printer.attr_without_type(contents);
            }
        }
    }

    fn parse_bare_map(parser: &mut OpParser<'_>) -> Result<Attr> {
        Ok(AffineMapAttr::new(parser.context(), parser.affine_map()?).into())
    }

    fn print_bare_map(printer: &mut OpPrinter<'_>, _: Op, map: Attr) {
        if let Some(map) = map.as_affine_map(printer.context()) {
            printer.affine_map(map);
        }
    }
}

impl Syntax for AllocaScopeOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        state.add_result_group(&parser.optional_arrow_type_list()?);
        parser.terminated_region(&[], state)?;
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        // MLIR prints two spaces after the name.
        printer.write(" ");
        printer.parenthesized_results(*self);
        printer.write(" ");
        printer.region(
            self.body_region(ir),
            RegionStyle::BODY.with_terminator(!self.results(ir).is_empty()),
        );
        printer.attr_dict(*self, &[]);
    }
}
