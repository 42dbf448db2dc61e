//! Ops that make masks, and `vector.mask`, which applies one to the op inside it.

use ods_runtime::prelude::*;
use ods_runtime::{TokenKind, VectorType};

use super::dims::dims_of;
use super::{ConstantMaskOp, CreateMaskOp, DynMaskableOpInterface, MaskOp, YieldOp};

impl Verify for ConstantMaskOp {
    fn verify(self, ir: &Ir) -> Result {
        let (bounds, dims) = (self.mask_dim_sizes(ir), dims_of(ir, self.result(ir)));
        if dims.is_empty() {
            ensure!(bounds.len() == 1, "array attr must have length 1 for 0-D vectors");
            ensure!(
                matches!(bounds, [0 | 1]),
                "mask dim size must be either 0 or 1 for 0-D vectors"
            );
            return Ok(());
        }
        ensure!(
            bounds.len() == dims.len(),
            "must specify array attr of size equal vector result rank"
        );
        for (&bound, dim) in bounds.iter().zip(dims) {
            ensure!(
                (0..=dim.size).contains(&bound),
                "array attr of size out of bounds of vector result dimension size"
            );
            ensure!(
                !dim.scalable || bound == 0 || bound == dim.size,
                "only supports 'none set' or 'all set' scalable dimensions"
            );
        }
        ensure!(
            !bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0),
            "expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim"
        );
        Ok(())
    }
}

impl Verify for CreateMaskOp {
    fn verify(self, ir: &Ir) -> Result {
        let bounds = self.operands(ir).len();
        match dims_of(ir, self.result(ir)).len() {
            0 => ensure!(bounds == 1, "must specify exactly one operand for 0-D create_mask"),
            rank => {
                ensure!(bounds == rank, "must specify an operand for each result vector dimension")
            }
        }
        Ok(())
    }
}

impl MaskOp {
    /// The op that the mask applies to, unless the region only yields.
    pub fn masked_op(self, ir: &Ir) -> Option<Op> {
        self.mask_region(ir).ops(ir).next().filter(|op| !op.is::<YieldOp>(ir))
    }

    fn verify_masked(self, ir: &Ir, masked: Op, yielded: &[Value]) -> Result {
        let Some(masked) = masked.cast::<DynMaskableOpInterface>(ir) else {
            bail!("expects a MaskableOpInterface within the mask region");
        };
        let results = masked.results(ir);
        ensure!(
            results.len() == yielded.len(),
            "expects number of results to match maskable operation number of results"
        );
        ensure!(
            results == yielded,
            "expects all the results from the MaskableOpInterface to match all the values returned by the terminator"
        );
        ensure!(
            masked.result_types(ir).eq(self.result_types(ir)),
            "expects result type to match maskable operation result type"
        );
        let vectors = masked.result_types(ir).filter(|ty| ty.is::<VectorType>(ir));
        ensure!(vectors.count() <= 1, "multiple vector results not supported");
        let expected = masked.expected_mask_type(ir);
        ensure!(
            self.mask(ir).ty(ir) == expected,
            "expects a '{}' mask for the maskable operation",
            expected.display(ir)
        );
        if let Some(passthru) = self.passthru(ir) {
            ensure!(
                masked.supports_passthru(ir),
                "doesn't expect a passthru argument for this maskable operation"
            );
            ensure!(results.len() == 1, "expects result when passthru argument is provided");
            ensure!(
                passthru.ty(ir) == results[0].ty(ir),
                "expects passthru type to match result type"
            );
        }
        Ok(())
    }
}

impl VerifyRegions for MaskOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let ops = self.mask_region(ir).ops(ir);
        ensure!(ops.clone().nth(2).is_none(), "expects only one operation to mask");
        let yielded = ops.last().map_or(&[][..], |terminator| terminator.operands(ir));
        ensure!(
            yielded.len() == self.results(ir).len(),
            "expects number of results to match mask region yielded values"
        );
        self.masked_op(ir).map_or(Ok(()), |masked| self.verify_masked(ir, masked, yielded))
    }
}

impl Syntax for MaskOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let start = parser.offset();
        let mask = parser.operand()?;
        let passthru = parser.eat(TokenKind::Comma).then(|| parser.operand()).transpose()?;
        let region = parser.region(&[])?;
        state.regions.push(region);
        yield_results(parser.ir_mut(), region, state.location)?;
        parser.ensure_terminator(region, state)?;
        parser.attr_dict(state)?;
        let mask_type = parser.colon_type()?;
        let results = parser.optional_arrow_type_list()?;
        state.add_operand_group(&[parser.resolve(mask, mask_type)?]);
        match (passthru, results.first()) {
            (None, _) => state.add_operand_group(&[]),
            (Some(passthru), Some(&ty)) => {
                state.add_operand_group(&[parser.resolve(passthru, ty)?])
            }
            (Some(_), None) => {
                return Err(
                    parser.error_at(start, "expects a result if passthru operand is provided")
                );
            }
        }
        state.add_result_group(&results);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        printer.operands(self.operands(ir));
        printer.write(" { ");
        if let Some(first) = self.mask_region(ir).ops(ir).next() {
            printer.op_without_results(first);
        }
        printer.write(" }");
        printer.attr_dict(*self, &[]);
        printer.write(" : ");
        printer.ty(self.mask(ir).ty(ir));
        if !self.results(ir).is_empty() {
            printer.write(" -> ");
            printer.value_types(self.results(ir));
        }
    }
}

/// Ends a region that holds nothing but the masked op with a yield of that op's results.
fn yield_results(ir: &mut Ir, region: Region, location: Location) -> Result {
    let only =
        region.entry(ir).and_then(|block| block.first_op(ir)).filter(|op| op.next_op(ir).is_none());
    if let Some(masked) = only.filter(|op| !op.is::<YieldOp>(ir)) {
        let results = Values::from_slice(masked.results(ir));
        YieldOp::build(&results)
            .location(location)
            .insert(&mut Builder::at(ir, InsertPoint::After(masked)))?;
    }
    Ok(())
}
