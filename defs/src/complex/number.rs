//! The attribute `#complex.number<:f64 1.0, 0.0>`.

use ods_runtime::{ComplexType, FloatAttr, TokenKind, prelude::*};

use super::NumberAttr;

impl VerifyParameters for NumberAttr {
    fn verify_parameters(self, context: &Context) -> Result {
        let Some(complex) = self.ty(context).and_then(|ty| ty.cast::<ComplexType>(context)) else {
            bail!("complex attribute must be a complex type.");
        };
        let element = complex.element_type(context);
        ensure!(
            self.real(context).ty(context) == element && self.imag(context).ty(context) == element,
            "type doesn't match the type implied by its parts"
        );
        Ok(())
    }
}

impl ParameterSyntax for NumberAttr {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let context = parser.context();
        parser.expect(TokenKind::Less)?;
        parser.expect(TokenKind::Colon)?;
        let element = parser.ty()?;
        let Some(kind) = element.float_kind(context) else {
            bail!("element type of the complex attribute must be float like type.");
        };
        let real = FloatAttr::from_value(context, parser.float_of(kind)?);
        parser.expect(TokenKind::Comma)?;
        let imaginary = FloatAttr::from_value(context, parser.float_of(kind)?);
        parser.expect(TokenKind::Greater)?;
        Self::new(context, real, imaginary, ComplexType::new(context, element).into())
    }

    fn print(self, printer: &mut Printer<'_>) {
        let context = printer.context();
        printer.write("<:");
        printer.ty(self.real(context).ty(context));
        printer.write(" ");
        printer.comma_separated([self.real(context), self.imag(context)], |printer, part| {
            printer.attr_without_type(part)
        });
        printer.write(">");
    }
}
