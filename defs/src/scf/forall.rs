//! `scf.forall` and its terminator.

use std::ops::Range;

use ods_runtime::interfaces::{LoopLikeOpInterface, Mixed, verify_mixed};
use ods_runtime::{Delimiter, RegionStyle, TokenKind, prelude::*};

use super::{ForallOp, InParallelOp, terminator, verify_induction_vars};
use crate::shared::constant_entry;

/// The attributes that go with the first three groups of operands.
const BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

impl ForallOp {
    /// The number of loops.
    pub fn rank(self, ir: &Ir) -> usize {
        self.static_lower_bound(ir).len()
    }

    /// The lower bounds, the upper bounds and the steps.
    pub fn mixed_bounds(self, ir: &Ir) -> [Vec<Mixed>; 3] {
        self.bounds(ir).map(|(statics, dynamics)| Mixed::join(statics, dynamics))
    }

    /// The terminator, which holds the ops that fill the shared tensors.
    pub fn in_parallel(self, ir: &Ir) -> Option<InParallelOp> {
        terminator(self.region(ir), ir)
    }

    fn bounds(self, ir: &Ir) -> [(&[i64], &[Value]); 3] {
        [
            (self.static_lower_bound(ir), self.dynamic_lower_bound(ir)),
            (self.static_upper_bound(ir), self.dynamic_upper_bound(ir)),
            (self.static_step(ir), self.dynamic_step(ir)),
        ]
    }

    /// Whether each loop counts up from zero by one.
    fn is_normalized(self, ir: &Ir) -> bool {
        let all_are = |list: &[Mixed], expected: i64| {
            list.iter().all(|&entry| constant_entry(entry, ir) == Some(expected))
        };
        let [lower, _, steps] = self.mixed_bounds(ir);
        all_are(&lower, 0) && all_are(&steps, 1)
    }
}

impl LoopLikeOpInterface for ForallOp {
    fn induction_vars(self, ir: &Ir) -> &[Value] {
        self.region(ir).arguments(ir).get(..self.rank(ir)).unwrap_or_default()
    }

    fn init_operands(self, ir: &Ir) -> Range<usize> {
        self.operand_range(ir, 3)
    }

    fn iter_args(self, ir: &Ir) -> &[Value] {
        self.region(ir).arguments(ir).get(self.rank(ir)..).unwrap_or_default()
    }

    fn loop_results(self, ir: &Ir) -> Option<&[Value]> {
        Some(self.results(ir))
    }
}

impl Verify for ForallOp {
    fn verify(self, ir: &Ir) -> Result {
        let (rank, outputs) = (self.rank(ir), self.outputs(ir).len());
        ensure!(
            self.results(ir).len() == outputs,
            "produces {} results, but has only {outputs} outputs",
            self.results(ir).len()
        );
        ensure!(
            self.region(ir).arguments(ir).len() == rank + outputs,
            "region expects {rank} arguments"
        );
        verify_induction_vars(self.induction_vars(ir), ir)?;
        let mapping = self.mapping(ir).map_or(&[][..], |mapping| mapping.value(ir));
        ensure!(
            mapping.is_empty() || mapping.len() == rank,
            "mapping attribute size must match op rank"
        );
        for (noun, (statics, dynamics)) in
            ["lower bound", "upper bound", "step"].into_iter().zip(self.bounds(ir))
        {
            verify_mixed(noun, rank, statics, dynamics)?;
        }
        Ok(())
    }
}

impl Syntax for ForallOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mut arguments = parser.argument_list_of(Type::INDEX)?;
        let bounds = if parser.eat_keyword("in") {
            let all = |number: i64| vec![Mixed::Static(number); arguments.len()];
            [all(0), parse_bounds(parser)?, all(1)]
        } else {
            parser.expect(TokenKind::Equal)?;
            let lower = parse_bounds(parser)?;
            parser.expect_keyword("to")?;
            let upper = parse_bounds(parser)?;
            parser.expect_keyword("step")?;
            [lower, upper, parse_bounds(parser)?]
        };
        let context = parser.context();
        for (name, (statics, dynamics)) in
            BOUNDS.into_iter().zip(bounds.map(|list| Mixed::split(&list)))
        {
            state.set_attr(context, name, Attr::i64s(context, &statics));
            state.add_operand_group(&dynamics);
        }
        let (shared, outputs) = parser.carried_values("shared_outs", state)?;
        state.add_operand_group(&outputs);
        arguments.extend(shared);
        parser.terminated_region(&arguments, state)?;
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let [lower, upper, steps] = self.mixed_bounds(ir);
        printer.delimited(" (", ")", self.induction_vars(ir).iter().copied(), OpPrinter::operand);
        if self.is_normalized(ir) {
            print_bounds(printer, " in (", upper);
        } else {
            print_bounds(printer, " = (", lower);
            print_bounds(printer, " to (", upper);
            print_bounds(printer, " step (", steps);
        }
        printer.carried_values("shared_outs", *self, self.iter_args(ir), self.outputs(ir));
        printer.write(" ");
        printer.region(
            self.region(ir),
            RegionStyle::BODY.with_terminator(!self.results(ir).is_empty()),
        );
        printer.attr_dict(*self, &[BOUNDS[0], BOUNDS[1], BOUNDS[2], "operandSegmentSizes"]);
    }
}

fn parse_bounds(parser: &mut OpParser<'_>) -> Result<Vec<Mixed>> {
    parser.delimited(Delimiter::Paren, |parser| {
        if !parser.at_operand() {
            return parser.integer().map(Mixed::Static);
        }
        let operand = parser.operand()?;
        parser.resolve(operand, Type::INDEX).map(Mixed::Dynamic)
    })
}

fn print_bounds(printer: &mut OpPrinter<'_>, open: &str, bounds: Vec<Mixed>) {
    printer.delimited(open, ")", bounds, |printer, bound| match bound {
        Mixed::Static(number) => printer.integer(number),
        Mixed::Dynamic(value) => printer.operand(value),
    });
}

impl Verify for InParallelOp {
    fn verify(self, ir: &Ir) -> Result {
        let shared = self.enclosing::<ForallOp>(ir).map_or(&[][..], |forall| forall.iter_args(ir));
        let first = shared.first().map_or(0, |first| first.position(ir));
        let is_shared =
            |value: &Value| shared.get(value.position(ir).wrapping_sub(first)) == Some(value);
        for op in self.region(ir).ops(ir) {
            ensure!(
                op.has_marker(ir, "ParallelCombining"),
                "expected only ParallelCombiningOpInterface ops"
            );
            // Such an op takes the slice first and its destination second.
            if !op.operands(ir).get(1).is_some_and(is_shared) {
                return Err(op.error(ir, "may only insert into an output block argument"));
            }
        }
        Ok(())
    }
}
