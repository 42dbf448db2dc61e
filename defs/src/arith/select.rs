//! `arith.select`, whose condition is one `i1` or has the shape of the result.

use ods_runtime::{TensorType, TokenKind, VectorType, prelude::*};

use super::{ArithDialect, Hooks, SelectOp};
use crate::shared::integers::uniform;

impl Verify for SelectOp {
    fn verify(self, ir: &Ir) -> Result {
        let (condition, result) = (self.condition(ir).ty(ir), self.result(ir).ty(ir));
        if condition == Type::I1 {
            return Ok(());
        }
        ensure!(
            result.is::<TensorType>(ir) || result.is::<VectorType>(ir),
            "expected condition to be a signless i1, but got '{}'",
            condition.display(ir)
        );
        let expected = result.with_element_type(ir, Type::I1);
        ensure!(
            condition == expected,
            "expected condition type to have the same shape as the result type, expected '{}', but got '{}'",
            expected.display(ir),
            condition.display(ir)
        );
        Ok(())
    }
}

impl Fold for SelectOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Folded {
        let (if_true, if_false) = (self.true_value(ir), self.false_value(ir));
        let condition = uniform(self.named_operands(ir, constants).condition, ir);
        match condition.map(|condition| !condition.is_zero()) {
            Some(false) => if_false.into(),
            Some(true) => if_true.into(),
            None => (if_true == if_false).then_some(if_true).into(),
        }
    }
}

impl Hooks for ArithDialect {
    fn parse_select_types(parser: &mut OpParser<'_>) -> Result<(Type, Type)> {
        let first = parser.ty()?;
        if parser.eat(TokenKind::Comma) { Ok((first, parser.ty()?)) } else { Ok((Type::I1, first)) }
    }

    fn print_select_types(printer: &mut OpPrinter<'_>, _: Op, condition: Type, result: Type) {
        printer.types((condition != Type::I1).then_some(condition).into_iter().chain([result]));
    }
}
