//! `affine.for`.

use ods_runtime::affine::AffineMap;
use ods_runtime::{RegionStyle, TokenKind, prelude::*};

use super::indices::verify_input_count;
use super::{ForOp, Scope, inputs};

/// The lower or the upper end of a loop.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub adjective: &'static str,
    /// The keyword before a bound of several expressions.
    pub combiner: &'static str,
}

pub(super) const LOWER: End = End { adjective: "lower", combiner: "max" };
pub(super) const UPPER: End = End { adjective: "upper", combiner: "min" };

impl ForOp {
    fn bounds(self, ir: &Ir) -> [(End, AffineMap, &[Value]); 2] {
        [
            (LOWER, self.lower_bound_map(ir), self.lower_bound_operands(ir)),
            (UPPER, self.upper_bound_map(ir), self.upper_bound_operands(ir)),
        ]
    }
}

/// With a step of one the counter cannot skip the upper bound.
pub(super) fn is_sure_to_end(op: Op, ir: &Ir) -> bool {
    ForOp::wrap(op).step(ir) == 1
}

impl Verify for ForOp {
    fn verify(self, ir: &Ir) -> Result {
        let arguments = self.region(ir).arguments(ir);
        ensure!(
            ir.types_of(arguments).next() == Some(Type::INDEX),
            "expected body to have a single index argument for the induction variable"
        );
        let scope = Scope::of(*self, ir);
        for (end, map, inputs) in self.bounds(ir) {
            verify_input_count(ir, map, inputs)?;
            scope.verify_inputs(ir, inputs, map.dim_count(ir))?;
            ensure!(
                !map.results(ir).is_empty(),
                "expected {} bound map to have at least one result",
                end.adjective
            );
        }
        let results = self.results(ir).len();
        ensure!(
            self.inits(ir).len() == results,
            "mismatch between the number of loop-carried values and results"
        );
        ensure!(
            arguments.len() == 1 + results,
            "mismatch between the number of basic block args and results"
        );
        Ok(())
    }
}

impl Syntax for ForOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let ctx = parser.context();
        let counter = parser.argument_of(Type::INDEX)?;
        parser.expect(TokenKind::Equal)?;
        let lower = parse_bound(parser, state, LOWER)?;
        parser.expect_keyword("to")?;
        let upper = parse_bound(parser, state, UPPER)?;
        let (start, step) =
            (parser.offset(), if parser.eat_keyword("step") { parser.integer()? } else { 1 });
        if step < 0 {
            return Err(parser.error_at(
                start,
                "expected step to be representable as a positive signed integer",
            ));
        }
        state.set_attr(ctx, "lowerBoundMap", lower);
        state.set_attr(ctx, "upperBoundMap", upper);
        state.set_attr(ctx, "step", Attr::int(ctx, Type::INDEX, step));
        let (mut arguments, initial) = parser.carried_values("iter_args", state)?;
        state.add_operand_group(&initial);
        arguments.insert(0, counter);
        parser.terminated_region(&arguments, state)?;
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        if self.step(ir) < 0 {
            return printer.use_generic_form();
        }
        let arguments = self.region(ir).arguments(ir);
        printer.write(" ");
        printer.argument_without_type(arguments[0]);
        for (before, (end, map, inputs)) in [" = ", " to "].into_iter().zip(self.bounds(ir)) {
            printer.write(before);
            print_bound(printer, end, map, inputs);
        }
        if self.step(ir) != 1 {
            write!(printer, " step {}", self.step(ir));
        }
        printer.carried_values("iter_args", *self, &arguments[1..], self.inits(ir));
        printer.write(" ");
        printer
            .region(self.region(ir), RegionStyle::BODY.with_terminator(!self.inits(ir).is_empty()));
        printer.named_attrs(self.discardable_attrs(ir));
    }
}

/// Reads a number, a symbol, or a map with its inputs, which become the next group of operands.
fn parse_bound(parser: &mut OpParser<'_>, state: &mut OpState, end: End) -> Result<AffineMap> {
    let (ctx, is_combined) = (parser.context(), parser.eat_keyword(end.combiner));
    let start = parser.offset();
    if parser.at_operand() {
        let &[symbol] = &parser.operand_list()?[..] else {
            return Err(parser.error_at(start, "expected only one loop bound operand"));
        };
        state.add_operand_group(&[parser.resolve(symbol, Type::INDEX)?]);
        return Ok(AffineMap::symbol_identity(ctx));
    }
    let bound = parser.attr_of_type(Type::INDEX)?;
    if let Some(constant) = bound.as_int(ctx) {
        state.add_operand_group(&[]);
        return Ok(AffineMap::constant(ctx, constant));
    }
    let Some(map) = bound.as_affine_map(ctx) else {
        return Err(
            parser.error_at(start, "expected valid affine map representation for loop bounds")
        );
    };
    state.add_operand_group(&inputs::parse(
        parser,
        "affine map",
        map.dim_count(ctx),
        map.symbol_count(ctx),
    )?);
    if map.results(ctx).len() > 1 && !is_combined {
        let End { adjective, combiner } = end;
        let message = format!(
            "{adjective} loop bound affine map with multiple results requires '{combiner}' prefix"
        );
        return Err(parser.error_at(start, message));
    }
    Ok(map)
}

fn print_bound(printer: &mut OpPrinter<'_>, end: End, map: AffineMap, inputs: &[Value]) {
    let ctx = printer.context();
    match (inputs, map.single_constant(ctx)) {
        ([], Some(constant)) => printer.integer(constant),
        (&[symbol], _) if map.is_symbol_identity(ctx) => printer.operand(symbol),
        _ => {
            if map.results(ctx).len() > 1 {
                write!(printer, "{} ", end.combiner);
            }
            inputs::print(printer, map, inputs, map.dim_count(ctx));
        }
    }
}
