//! The dialect that `docs/importing.md` ports.

use ods_runtime::prelude::*;

ods_runtime::include_dialect!("mill");

impl ParameterSyntax for SackType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.expect(ods_runtime::TokenKind::Less)?;
        let kilos = parser.integer()?;
        parser.expect_keyword("kg")?;
        parser.expect(ods_runtime::TokenKind::Greater)?;
        Ok(Self::new(parser.context(), kilos))
    }

    fn print(self, printer: &mut Printer<'_>) {
        write!(printer, "<{} kg>", self.kilos(printer.context()));
    }
}

impl Verify for GrindOp {
    fn verify(self, ir: &Ir) -> Result {
        let kilos = |sack: Value| Some(sack.ty(ir).cast::<SackType>(ir)?.kilos(ir));
        let (grain, flour) = (kilos(self.grain(ir)), kilos(self.flour(ir)));
        ensure!(flour <= grain, "gives more flour than it takes grain");
        Ok(())
    }
}

impl Hooks for MillDialect {
    // `None` means "cannot tell".
    fn is_hard(ctx: &Context, ty: Type) -> Option<bool> {
        Some(ty.bit_width(ctx)? >= 32)
    }
}
