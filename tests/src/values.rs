//! Types, attributes and enums.

use ods_runtime::hooks::Alias;
use ods_runtime::prelude::*;
use ods_runtime::{Body, TokenKind};

ods_runtime::include_dialect!("values");

impl VerifyParameters for GridType {
    fn verify_parameters(self, ctx: &Context) -> Result {
        ensure!(self.area(ctx) > 0, "a grid has at least one cell");
        Ok(())
    }
}

/// `<"name": fields>`, or `<"name">` inside itself.
impl ParameterSyntax for NodeType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let ctx = parser.context();
        parser.expect(TokenKind::Less)?;
        let node = Self::new(ctx, &parser.string()?, &Body::default());
        if parser.eat(TokenKind::Colon) {
            node.fields(ctx).set(parser.type_list()?.to_vec())?;
        }
        parser.expect(TokenKind::Greater)?;
        Ok(node)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        printer.write("<");
        printer.string(self.name(ctx));
        if let Some(fields) = self.fields(ctx).get().filter(|_| !printer.is_inside(*self)) {
            printer.write(": ");
            printer.inside(*self, |printer| printer.types(fields.iter().copied()));
        }
        printer.write(">");
    }
}

impl Alias for NodeType {
    fn alias(self, ctx: &Context) -> Option<String> {
        (self.name(ctx) == "leaf").then(|| "leaf".to_owned())
    }
}
