//! `affine.parallel`.
//!
//! One map holds the lower bounds of all loops, and another the upper ones. The operands are the
//! inputs of the first and then those of the second.

use ods_runtime::affine::{AffineExpr, AffineMap};
use ods_runtime::interfaces::LoopLikeOpInterface;
use ods_runtime::{
    AffineOperands, Delimiter, DenseIntElementsAttr, OperandRef, OperandRefs, RegionStyle,
    TokenKind, prelude::*,
};
use rustc_hash::FxHashMap;

use super::for_loop::{End, LOWER, UPPER};
use super::indices::verify_input_count;
use super::{ParallelOp, Scope};
use crate::arith::AtomicRMWKind;

/// One end of all the loops.
struct Bounds<'a> {
    end: End,
    map: AffineMap,
    /// How many of the map's results belong to each loop.
    groups: DenseIntElementsAttr,
    inputs: &'a [Value],
}

impl ParallelOp {
    fn bounds(self, ir: &Ir) -> [Bounds<'_>; 2] {
        let (operands, map) = (self.map_operands(ir), self.lower_bounds_map(ir));
        let (lower, upper) = operands.split_at(map.input_count(ir).min(operands.len()));
        [
            Bounds { end: LOWER, map, groups: self.lower_bounds_groups(ir), inputs: lower },
            Bounds {
                end: UPPER,
                map: self.upper_bounds_map(ir),
                groups: self.upper_bounds_groups(ir),
                inputs: upper,
            },
        ]
    }
}

impl LoopLikeOpInterface for ParallelOp {
    fn induction_vars(self, ir: &Ir) -> &[Value] {
        self.region(ir).arguments(ir)
    }
}

fn can_reduce(ctx: &Context, kind: AtomicRMWKind, ty: Type) -> bool {
    use AtomicRMWKind as Kind;
    match kind {
        Kind::Assign => true,
        Kind::Addf | Kind::Mulf | Kind::Maximumf | Kind::Minimumf => ty.is_float(ctx),
        Kind::Addi | Kind::Muli | Kind::Andi | Kind::Ori => ty.is_integer(ctx),
        Kind::Maxs | Kind::Mins => ty.is_signed_integer(ctx),
        Kind::Maxu | Kind::Minu => ty.is_unsigned_integer(ctx),
        Kind::Maxnumf | Kind::Minnumf | Kind::Xori => false,
    }
}

impl Verify for ParallelOp {
    fn verify(self, ir: &Ir) -> Result {
        let bounds = self.bounds(ir);
        let (counters, steps) = (self.induction_vars(ir).len(), self.steps(ir).len());
        let [lower, upper] = bounds.each_ref().map(|bounds| bounds.groups.len(ir));
        ensure!(
            [counters, lower, upper] == [steps; 3],
            "the number of region arguments ({counters}) and the number of map groups for lower ({lower}) and upper \
             bound ({upper}), and the number of steps ({steps}) must all match"
        );
        for Bounds { end: End { adjective, .. }, map, groups, inputs } in bounds {
            ensure!(
                groups.values(ir).all(|size| size > 0),
                "expected {adjective} bound map to have at least one result"
            );
            let expected: i64 = groups.values(ir).sum();
            ensure!(
                map.results(ir).len() as i64 == expected,
                "expected {adjective} bounds map to have {expected} results"
            );
            verify_input_count(ir, map, inputs)?;
            Scope::of(*self, ir).verify_inputs(ir, inputs, map.dim_count(ir))?;
        }
        let reductions = self.reductions(ir);
        ensure!(
            reductions.len() == self.results(ir).len(),
            "a reduction must be specified for each output"
        );
        ensure!(
            reductions
                .into_iter()
                .zip(self.result_types(ir))
                .all(|(kind, ty)| can_reduce(ir, kind, ty)),
            "result type cannot match reduction attribute"
        );
        Ok(())
    }
}

impl Syntax for ParallelOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let ctx = parser.context();
        let counters = parser.argument_list_of(Type::INDEX)?;
        parser.expect(TokenKind::Equal)?;
        parse_bounds(parser, state, LOWER)?;
        parser.expect_keyword("to")?;
        parse_bounds(parser, state, UPPER)?;
        let steps =
            if parser.eat_keyword("step") { parse_steps(parser)? } else { vec![1; counters.len()] };
        let reductions = if parser.eat_keyword("reduce") {
            parser.delimited(Delimiter::Paren, parse_reduction)?
        } else {
            Vec::new()
        };
        state.set_attr(ctx, "steps", Attr::int_array(ctx, Type::I64, &steps));
        state.set_attr(ctx, "reductions", Attr::int_array(ctx, Type::I64, &reductions));
        state.result_types.extend(parser.optional_arrow_type_list()?);
        parser.terminated_region(&counters, state)?;
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.delimited(" (", ")", self.induction_vars(ir).iter().copied(), OpPrinter::operand);
        for (open, bounds) in [" = (", " to ("].into_iter().zip(self.bounds(ir)) {
            print_bounds(printer, open, &bounds);
        }
        let (steps, has_results) = (self.steps(ir), !self.results(ir).is_empty());
        if steps.iter().any(|&step| step != 1) {
            printer.delimited(" step (", ")", steps, |printer, step| printer.integer(step));
        }
        if has_results {
            printer.delimited(" reduce (", ")", self.reductions(ir), |printer, kind| {
                write!(printer, "\"{kind}\"")
            });
        }
        printer.parenthesized_results(*self);
        printer.write(" ");
        printer.region(self.region(ir), RegionStyle::BODY.with_terminator(has_results));
        printer.named_attrs(self.discardable_attrs(ir));
    }
}

/// Reads `(%i, max(%j, 0))` into the map, the groups and the operands of one end.
fn parse_bounds(parser: &mut OpParser<'_>, state: &mut OpState, end: End) -> Result {
    let ctx = parser.context();
    let (mut all_dims, mut all_symbols) = (Inputs::default(), Inputs::default());
    let mut results = Vec::new();
    let groups = parser.delimited(Delimiter::Paren, |parser| {
        // Each loop decides for itself whether a value is a dimension or a symbol.
        let mut own = AffineOperands::default();
        let group = if parser.eat_keyword(end.combiner) {
            parser.delimited(Delimiter::Paren, |parser| parser.affine_expr_of_operands(&mut own))?
        } else {
            vec![parser.affine_expr_of_operands(&mut own)?]
        };
        let dims = all_dims.merge(&own.dims, |position| AffineExpr::dim(ctx, position));
        let symbols = all_symbols.merge(&own.symbols, |position| AffineExpr::symbol(ctx, position));
        results
            .extend(group.iter().map(|bound| bound.replace_dims_and_symbols(ctx, &dims, &symbols)));
        Ok(group.len() as i64)
    })?;
    let map = AffineMap::new(ctx, all_dims.names.len(), all_symbols.names.len(), &results);
    state.set_attr(ctx, &format!("{}BoundsMap", end.adjective), map);
    state.set_attr(
        ctx,
        &format!("{}BoundsGroups", end.adjective),
        DenseIntElementsAttr::tensor(ctx, Type::I32, &groups),
    );
    for inputs in [all_dims.names, all_symbols.names] {
        state.operands.extend(parser.resolve_all_as(&inputs, Type::INDEX)?);
    }
    Ok(())
}

/// The dimensions, or the symbols, of all bounds of one end.
#[derive(Default)]
struct Inputs {
    names: OperandRefs,
    positions: FxHashMap<OperandRef, usize>,
}

impl Inputs {
    /// Adds the values of `own` that are new, and gives the input that each of them is here.
    fn merge(&mut self, own: &OperandRefs, input: impl Fn(usize) -> AffineExpr) -> Vec<AffineExpr> {
        let position = |&name| {
            *self.positions.entry(name).or_insert_with(|| {
                self.names.push(name);
                self.names.len() - 1
            })
        };
        own.iter().map(position).map(input).collect()
    }
}

fn print_bounds(printer: &mut OpPrinter<'_>, open: &str, bounds: &Bounds<'_>) {
    let ctx = printer.context();
    let (dims, symbols) = bounds.inputs.split_at(bounds.map.dim_count(ctx));
    let mut results = bounds.map.results(ctx).iter().copied();
    printer.delimited(open, ")", bounds.groups.values(ctx), |printer, size| {
        let (keyword, open, close) =
            if size == 1 { ("", "", "") } else { (bounds.end.combiner, "(", ")") };
        printer.write(keyword);
        let group = results.by_ref().take(size as usize);
        printer.delimited(open, close, group, |printer, bound| {
            printer.affine_expr_of_operands(bound, dims, symbols)
        });
    });
}

fn parse_steps(parser: &mut OpParser<'_>) -> Result<Vec<i64>> {
    let start = parser.offset();
    let (steps, _) = parser.affine_map_of_operands(Delimiter::Paren)?;
    steps
        .constants(parser.context())
        .ok_or_else(|| parser.error_at(start, "steps must be constant integers"))
}

fn parse_reduction(parser: &mut OpParser<'_>) -> Result<i64> {
    let (start, word) = (parser.offset(), parser.string()?);
    let kind: AtomicRMWKind = word
        .parse()
        .map_err(|_| parser.error_at(start, format!("invalid reduction value: \"{word}\"")))?;
    Ok(kind.value() as i64)
}
