//! The syntax of `transfer_read` and `transfer_write`, which leaves out the usual attributes.

use ods_runtime::affine::AffineMap;
use ods_runtime::prelude::*;
use ods_runtime::{
    AffineMapAttr, Delimiter, OperandRef, OperandRefs, RankedTensorType, SmallVec, TokenKind,
    VectorType,
};

use super::transfer::{Transfer, is_transferable};
use super::{TransferReadOp, TransferWriteOp, default_permutation_map, transfer_mask_type};

const PERMUTATION_MAP: &str = "permutation_map";
const IN_BOUNDS: &str = "in_bounds";

impl Syntax for TransferReadOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let text = Text::parse(parser, state, true)?;
        let [base, vector] = text.types;
        state.add_result_group(&[vector]);
        text.resolve(parser, state, base, vector)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        self.transfer(ir).print(printer, Some(self.padding(ir)));
        printer.value_types(&[self.base(ir), self.vector(ir)]);
    }
}

impl Syntax for TransferWriteOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let written = parser.operand()?;
        parser.expect(TokenKind::Comma)?;
        let text = Text::parse(parser, state, false)?;
        let [vector, base] = text.types;
        state.add_operand_group(&[parser.resolve(written, vector)?]);
        state.add_result_group(
            base.is::<RankedTensorType>(parser.context()).then_some(base).as_slice(),
        );
        text.resolve(parser, state, base, vector)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        printer.operand(self.value_to_store(ir));
        printer.write(", ");
        self.transfer(ir).print(printer, None);
        printer.value_types(&[self.value_to_store(ir), self.base(ir)]);
    }
}

impl Transfer<'_> {
    /// Prints from the base to the colon. `padding` is the operand that only reads have.
    fn print(&self, printer: &mut OpPrinter<'_>, padding: Option<Value>) {
        let ir = printer.ir();
        printer.operand(self.base);
        printer.write("[");
        printer.operands(self.indices);
        printer.write("]");
        for operand in padding.into_iter().chain(self.mask) {
            printer.write(", ");
            printer.operand(operand);
        }
        let mut elided: SmallVec<[&str; 3]> = smallvec!["operandSegmentSizes"];
        elided.extend(self.map.is_minor_identity(ir).then_some(PERMUTATION_MAP));
        elided.extend((!self.in_bounds.contains(&Attr::TRUE)).then_some(IN_BOUNDS));
        printer.attr_dict(self.op, &elided);
        printer.write(" : ");
    }
}

/// The text of a transfer from the base on, with the two types in the order of the text.
struct Text {
    start: usize,
    base: OperandRef,
    indices: OperandRefs,
    padding: Option<OperandRef>,
    mask: Option<OperandRef>,
    types: [Type; 2],
}

impl Text {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState, has_padding: bool) -> Result<Self> {
        let start = parser.offset();
        let base = parser.operand()?;
        let indices = parser.delimited_operands(Delimiter::Square)?;
        let mut padding = None;
        if has_padding {
            parser.expect(TokenKind::Comma)?;
            padding = Some(parser.operand()?);
        }
        let mask = parser.eat(TokenKind::Comma).then(|| parser.operand()).transpose()?;
        parser.attr_dict(state)?;
        parser.expect(TokenKind::Colon)?;
        let Ok(types) = parser.type_list()?[..].try_into() else {
            return Err(parser.error_at(start, "requires two types"));
        };
        Ok(Self { start, base, indices, padding, mask, types })
    }

    /// Adds the operands from the base on, and the attributes that the text left out.
    fn resolve(
        &self,
        parser: &mut OpParser<'_>,
        state: &mut OpState,
        base: Type,
        vector: Type,
    ) -> Result {
        let ctx = parser.context();
        let map = parser.locate(self.start, complete_attributes(ctx, state, base, vector))?;
        state.add_operand_group(&[parser.resolve(self.base, base)?]);
        state.add_operand_group(&parser.resolve_all_as(&self.indices, Type::INDEX)?);
        if let Some(padding) = self.padding {
            state.add_operand_group(&[parser.resolve(padding, base.element_or_self(ctx))?]);
        }
        let mask = self.mask.map(|mask| {
            let ty = parser.locate(self.start, written_mask_type(ctx, base, vector, map))?;
            parser.resolve(mask, ty)
        });
        state.add_operand_group(mask.transpose()?.as_slice());
        Ok(())
    }
}

fn complete_attributes(
    ctx: &Context,
    state: &mut OpState,
    base: Type,
    vector: Type,
) -> Result<AffineMap> {
    ensure!(is_transferable(ctx, base), "requires memref or ranked tensor type");
    ensure!(vector.is::<VectorType>(ctx), "requires vector type");
    let map = match state.attr(ctx, PERMUTATION_MAP) {
        Some(given) => {
            given.as_affine_map(ctx).ok_or("expected permutation_map to be an affine map")
        }
        None => default_permutation_map(ctx, base, vector)
            .ok_or("expected a custom permutation_map when rank(source) != rank(destination)"),
    };
    let map = map.map_err(Error::new)?;
    state.set_attr(ctx, PERMUTATION_MAP, AffineMapAttr::new(ctx, map));
    if state.attr(ctx, IN_BOUNDS).is_none() {
        let unknown: SmallVec<[Attr; 4]> = smallvec![Attr::FALSE; map.results(ctx).len()];
        state.set_attr(ctx, IN_BOUNDS, Attr::array(ctx, &unknown));
    }
    Ok(map)
}

fn written_mask_type(ctx: &Context, base: Type, vector: Type, map: AffineMap) -> Result<Type> {
    ensure!(
        !base.element_or_self(ctx).is::<VectorType>(ctx),
        "does not support masks with vector element type"
    );
    ensure!(
        vector.rank(ctx) == Some(map.results(ctx).len()),
        "expected the same rank for the vector and the results of the permutation map"
    );
    Ok(transfer_mask_type(ctx, vector, map))
}
