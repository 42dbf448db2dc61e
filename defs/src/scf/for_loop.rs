//! `scf.for`.

use ods_runtime::interfaces::LoopLikeOpInterface;
use ods_runtime::{RegionStyle, TokenKind, prelude::*};

use super::ForOp;
use crate::shared::constant_int;

impl ForOp {
    /// The argument of the body that counts.
    pub fn induction_var(self, ir: &Ir) -> Value {
        self.region(ir).arguments(ir)[0]
    }
}

/// With a step of one the counter cannot skip the upper bound.
pub(super) fn is_sure_to_end(op: Op, ir: &Ir) -> bool {
    constant_int(ForOp::wrap(op).step(ir), ir) == Some(1)
}

impl Verify for ForOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.init_args(ir).len() == self.results(ir).len(),
            "mismatch in number of loop-carried values and defined values"
        );
        ensure!(
            ir.types_of(self.induction_vars(ir)).eq([self.step(ir).ty(ir)]),
            "expected induction variable to be same type as bounds and step"
        );
        Ok(())
    }
}

impl Syntax for ForOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        if parser.eat_keyword("unsigned") {
            state.set_attr(parser.context(), "unsignedCmp", Attr::UNIT);
        }
        let mut counter = parser.argument_of(Type::INDEX)?;
        parser.expect(TokenKind::Equal)?;
        let lower = parser.operand()?;
        parser.expect_keyword("to")?;
        let upper = parser.operand()?;
        parser.expect_keyword("step")?;
        let step = parser.operand()?;
        let (mut arguments, initial) = parser.carried_values("iter_args", state)?;
        if parser.eat(TokenKind::Colon) {
            counter.ty = parser.ty()?;
        }
        state.operands = parser.resolve_all_as(&[lower, upper, step], counter.ty)?;
        state.operands.extend(initial);
        arguments.insert(0, counter);
        parser.terminated_region(&arguments, state)?;
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let counter = self.induction_var(ir);
        let start = if self.unsigned_cmp(ir) { " unsigned " } else { " " };
        for (before, value) in [
            (start, counter),
            (" = ", self.lower_bound(ir)),
            (" to ", self.upper_bound(ir)),
            (" step ", self.step(ir)),
        ] {
            printer.write(before);
            printer.operand(value);
        }
        printer.carried_values("iter_args", *self, self.iter_args(ir), self.init_args(ir));
        printer.write(" ");
        if counter.ty(ir) != Type::INDEX {
            printer.write(" : ");
            printer.value_type(counter);
            printer.write(" ");
        }
        printer.region(
            self.region(ir),
            RegionStyle::BODY.with_terminator(!self.init_args(ir).is_empty()),
        );
        printer.attr_dict(*self, &["unsignedCmp"]);
    }
}
