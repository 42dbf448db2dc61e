//! Contractions and outer products: their rules and their syntax.

use ods_runtime::affine::AffineMap;
use ods_runtime::eval::Elements;
use ods_runtime::prelude::*;
use ods_runtime::{DictionaryAttr, TokenKind, VectorType};

use super::dims::{Dim, Dims, dims, dims_of, element_of, lanes_of, vector_type};
use super::{
    CombiningKind, ContractionOp, IteratorType, IteratorTypeAttr, MaskableOpInterface,
    OuterProductOp,
};
use crate::shared::iterators;

/// One dimension of a contraction's iteration space, and how long each factor takes it to be.
#[derive(Clone, Copy)]
struct Loop {
    kind: IteratorType,
    lhs: Option<Dim>,
    rhs: Option<Dim>,
}

impl Loop {
    fn extent(&self) -> Option<Dim> {
        self.lhs.or(self.rhs)
    }

    fn in_both(&self, kind: IteratorType) -> Option<(Dim, Dim)> {
        self.lhs.zip(self.rhs).filter(|_| self.kind == kind)
    }
}

impl ContractionOp {
    fn loops(self, ir: &Ir) -> Vec<Loop> {
        let maps = self.indexing_maps(ir);
        let [lhs, rhs] = [0, 1].map(|operand| {
            let (map, dims) = (maps.get(operand), dims_of(ir, self.operand(ir, operand)));
            move |index| dims.get(map?.result_position(ir, index)?).copied()
        });
        let kinds = self.iterator_types(ir).into_iter().enumerate();
        kinds.map(|(index, kind)| Loop { kind, lhs: lhs(index), rhs: rhs(index) }).collect()
    }

    /// Checks that each operand has a map that picks one loop for each of its dimensions.
    fn verify_maps(self, ir: &Ir) -> Result<AffineMap> {
        let (maps, loops) = (self.indexing_maps(ir), self.iterator_types(ir).len());
        ensure!(maps.len() == 3, "expected an indexing map for each vector operand");
        for (index, map) in maps.iter().enumerate() {
            let rank = dims_of(ir, self.operand(ir, index)).len();
            ensure!(map.symbol_count(ir) == 0, "expected indexing map {index} to have no symbols");
            ensure!(
                map.dim_count(ir) == loops,
                "expected indexing map {index} to have {loops} number of inputs"
            );
            ensure!(
                map.results(ir).len() == rank,
                "expected indexing map {index} to have {rank} number of outputs"
            );
            ensure!(
                map.is_projected_permutation(ir),
                "expected indexing map {index} to be a projected permutation of its inputs"
            );
        }
        Ok(maps[2])
    }

    fn verify_output(self, ir: &Ir, loops: &[Loop], output: AffineMap) -> Result {
        let (acc, result) = (self.acc(ir).ty(ir), self.result(ir).ty(ir));
        let is_scalar = loops
            .iter()
            .all(|each| each.extent().is_none() || each.in_both(IteratorType::Reduction).is_some());
        ensure!(
            [acc, result].iter().all(|ty| ty.is::<VectorType>(ir) != is_scalar),
            "invalid accumulator/result vector shape"
        );
        if is_scalar {
            return Ok(());
        }
        let Some(extents) =
            loops.iter().map(|each| Some(each.extent()?.size)).collect::<Option<Vec<_>>>()
        else {
            bail!("expected all dimensions to be either a LHS or a RHS dimension");
        };
        let expected = result.with_shape(ir, &output.permute(ir, &extents).unwrap_or_default());
        ensure!(
            acc == expected && result == expected,
            "invalid accumulator/result vector shape, expected: '{}'",
            expected.display(ir)
        );
        Ok(())
    }
}

impl Verify for ContractionOp {
    fn verify(self, ir: &Ir) -> Result {
        let factor = element_of(ir, self.lhs(ir));
        ensure!(
            !factor.is_integer(ir) || factor.is_signless_integer(ir),
            "only supports signless integer types"
        );
        let output = self.verify_maps(ir)?;
        let loops = self.loops(ir);
        let shared = |kind| loops.iter().filter_map(move |each| each.in_both(kind));
        let agree = |kind| shared(kind).all(|(lhs, rhs)| lhs.size == rhs.size);
        ensure!(
            shared(IteratorType::Reduction).next().is_some(),
            "expected at least one contracting dimension pair"
        );
        ensure!(agree(IteratorType::Reduction), "invalid contracting dimension map");
        ensure!(agree(IteratorType::Parallel), "invalid batch dimension map");
        self.verify_output(ir, &loops, output)?;
        let result = self.result(ir).ty(ir);
        let scalar = result.cast::<VectorType>(ir).map_or(result, |vector| vector.element_type(ir));
        ensure!(self.kind(ir).supports(ir, scalar), "unsupported contraction type");
        Ok(())
    }
}

impl MaskableOpInterface for ContractionOp {
    fn run_masked(self, ir: &Ir, operands: &[Datum], mask: Option<&Elements>) -> Evaluated {
        super::meaning::contract(self, ir, operands, mask)
    }

    fn expected_mask_type(self, ir: &Ir) -> Type {
        let space: Dims = self.loops(ir).iter().filter_map(|each| each.rhs.or(each.lhs)).collect();
        vector_type(ir, &space, Type::I1)
    }
}

impl Syntax for ContractionOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (ctx, start) = (parser.context(), parser.offset());
        for entry in parser.attr_as::<DictionaryAttr>()?.value(ctx) {
            state.set_attr(ctx, entry.name.as_str(ctx), entry.value);
        }
        let names = parser.operand_list()?;
        parser.attr_dict(state)?;
        parser.expect(TokenKind::Colon)?;
        let mut types = parser.type_list()?;
        parser.expect_keyword("into")?;
        let result = parser.ty()?;
        types.push(result);
        for value in parser.resolve_all(&names, &types)? {
            state.add_operand_group(&[value]);
        }
        state.add_result_group(&[result]);
        parser.locate(start, iterators::convert_words(ctx, state, IteratorTypeAttr::new))
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" {");
        iterators::print_loops(printer, self.indexing_maps_attr(ir), self.iterator_types(ir));
        printer.write(", ");
        printer.named_attr("kind", super::CombiningKindAttr::new(ir, self.kind(ir)).into());
        printer.write("} ");
        printer.operands(self.operands(ir));
        printer.attr_dict(*self, &["indexing_maps", "iterator_types", "kind"]);
        printer.write(" : ");
        printer.value_types(&[self.lhs(ir), self.rhs(ir)]);
        printer.write(" into ");
        printer.ty(self.result(ir).ty(ir));
    }
}

impl Verify for OuterProductOp {
    fn verify(self, ir: &Ir) -> Result {
        let result = self.result(ir).ty(ir);
        let &[rows] = &dims_of(ir, self.lhs(ir))[..] else {
            bail!("expected 1-d vector for operand #1");
        };
        let product = dims(ir, result);
        if self.rhs(ir).ty(ir).is::<VectorType>(ir) {
            let &[columns] = &dims_of(ir, self.rhs(ir))[..] else {
                bail!("expected 1-d vector for operand #2");
            };
            ensure!(product.len() == 2, "expected 2-d vector result");
            ensure!(
                columns.size == product[1].size,
                "expected #2 operand dim to match result dim #2"
            );
            ensure!(
                columns.scalable || !rows.scalable,
                "expected either both or only #2 operand dim to be scalable"
            );
        } else {
            ensure!(product.len() == 1, "expected 1-d vector result");
        }
        ensure!(rows.size == product[0].size, "expected #1 operand dim to match result dim #1");
        ensure!(
            self.acc(ir).is_none_or(|acc| acc.ty(ir) == result),
            "expected operand #3 of same type as result type"
        );
        ensure!(
            self.kind(ir).supports(ir, result.element_or_self(ir)),
            "unsupported outerproduct type"
        );
        Ok(())
    }
}

impl MaskableOpInterface for OuterProductOp {
    fn run_masked(self, ir: &Ir, operands: &[Datum], mask: Option<&Elements>) -> Evaluated {
        super::meaning::outer_product(self, ir, operands, mask)
    }

    fn expected_mask_type(self, ir: &Ir) -> Type {
        lanes_of(ir, self.result(ir))
    }
}

impl Syntax for OuterProductOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (ctx, start) = (parser.context(), parser.offset());
        let names = parser.operand_list()?;
        parser.attr_dict(state)?;
        let lhs = parser.colon_type()?;
        parser.expect(TokenKind::Comma)?;
        let rhs = parser.ty()?;
        if names.len() < 2 {
            return Err(parser.error_at(start, "expected at least 2 operands"));
        }
        if !lhs.is::<VectorType>(ctx) {
            return Err(parser.error_at(start, "expected vector type for operand #1"));
        }
        let product: Dims =
            [lhs, rhs].iter().filter_map(|&ty| dims(ctx, ty).first().copied()).collect();
        let result = vector_type(ctx, &product, lhs.element_or_self(ctx));
        state.add_operand_group(&[parser.resolve(names[0], lhs)?]);
        state.add_operand_group(&[parser.resolve(names[1], rhs)?]);
        state.add_operand_group(&parser.resolve_all_as(&names[2..], result)?);
        state.add_result_group(&[result]);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        printer.operands(self.operands(ir));
        let kind_goes_without_saying =
            self.acc(ir).is_none() && self.kind(ir) == CombiningKind::Add;
        printer.attr_dict(*self, if kind_goes_without_saying { &["kind"] } else { &[] });
        printer.write(" : ");
        printer.value_types(&[self.lhs(ir), self.rhs(ir)]);
    }
}
