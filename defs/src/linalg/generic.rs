//! `linalg.generic`, which lists its maps and loops itself.

use ods_runtime::{RegionStyle, TokenKind, prelude::*};

use super::nest::maps_in;
use super::{GenericOp, IteratorType, IteratorTypeAttr, LinalgOp, LoopNest, operands};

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

/// Turns the strings by which the custom syntax names iterator types into enum attributes.
fn iterator_types(ctx: &Context, written: Option<Attr>) -> Result<Attr> {
    let Some(written) = written.filter(|written| written.as_array(ctx).is_some()) else {
        bail!("expected \"iterator_types\" array attribute");
    };
    let kinds = ctx.memoize(written, |ctx, written| {
        let convert = |&word: &Attr| match word.as_str(ctx).map(str::parse::<IteratorType>) {
            Some(Ok(kind)) => Ok(IteratorTypeAttr::new(ctx, kind).into()),
            _ if word.is::<IteratorTypeAttr>(ctx) => Ok(word),
            _ => Err(word),
        };
        let kinds = written.as_array(ctx).unwrap_or_default().iter().map(convert);
        kinds.collect::<std::result::Result<Vec<_>, _>>().map(|kinds| Attr::array(ctx, &kinds))
    });
    kinds.map_err(|word| Error::new(format!("unexpected iterator_type ({})", word.display(ctx))))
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
        let kinds = parser.locate(start, iterator_types(ctx, state.attr(ctx, "iterator_types")))?;
        state.attributes.retain(|attr| attr.name.as_str(ctx) != "iterator_types");
        state.set_attr(ctx, "iterator_types", kinds);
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
        printer.named_attr("indexing_maps", nest.indexing_maps_attr());
        printer.delimited(", iterator_types = [", "]", nest.iterator_types(), |printer, kind| {
            write!(printer, "\"{kind}\"")
        });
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
