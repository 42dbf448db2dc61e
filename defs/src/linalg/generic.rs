//! `linalg.generic`, which lists its maps and loops itself.

use ods_runtime::{RegionStyle, TokenKind, prelude::*};

use super::nest::maps_in;
use super::{GenericOp, IteratorTypeAttr, LinalgOp, LoopNest, operands};
use crate::shared::iterators;

/// What the leading dictionary holds, and the sizes that the operand lists show.
const SHOWN: [&str; 5] =
    ["doc", "indexing_maps", "iterator_types", "library_call", "operandSegmentSizes"];

pub(super) fn loop_nest(op: GenericOp, ir: &Ir) -> &LoopNest {
    let key = (op.indexing_maps_attr(ir), op.iterator_types_attr(ir));
    ir.memoize(key, |ctx, &(maps, kinds)| {
        let kinds = kinds.as_array(ctx).unwrap_or_default().iter();
        let kinds = kinds.filter_map(|kind| Some(kind.cast::<IteratorTypeAttr>(ctx)?.value(ctx)));
        LoopNest::new(ctx, maps_in(ctx, maps), kinds.collect())
    })
}

pub(super) fn name_arguments(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    operands::name_elements(op, ir, "out", name);
}

impl Syntax for GenericOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (ctx, start) = (parser.context(), parser.offset());
        if parser.at(TokenKind::LBrace) {
            parser.attr_dict(state)?;
        } else {
            let entries = parser.attr()?.as_dictionary(ctx);
            state
                .attributes
                .extend(entries.ok_or_else(|| parser.error_at(start, "expected a dictionary"))?);
        }
        parser.locate(start, iterators::convert_words(ctx, state, IteratorTypeAttr::new))?;
        operands::parse(parser, state)?;
        if parser.eat_keyword("attrs") {
            parser.expect(TokenKind::Equal)?;
            parser.attr_dict(state)?;
        }
        state.regions.push(parser.region(&[])?);
        state.result_types.extend(parser.optional_arrow_type_list()?);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let nest = self.loop_nest(ir);
        printer.write(" {");
        if let Some(doc) = self.doc_attr(ir) {
            printer.named_attr("doc", doc);
            printer.write(", ");
        }
        iterators::print_loops(printer, nest.indexing_maps_attr(), nest.iterator_types());
        if let Some(call) = self.library_call_attr(ir) {
            printer.write(", ");
            printer.named_attr("library_call", call);
        }
        printer.write("}");
        operands::print(*self, printer);
        if !self.discardable_attrs(ir).is_empty() {
            printer.write(" attrs = ");
            printer.attr_dict(*self, &SHOWN);
        }
        printer.write(" ");
        printer.region(self.region(ir), RegionStyle::DEFAULT);
        printer.optional_arrow_type_list(self.result_types(ir));
    }
}
