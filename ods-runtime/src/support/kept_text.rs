//! Keeps the text of an imported type or attribute whose parser is not written yet.

use crate::{Attr, AttrInfo, Parser, Printer, Result, TokenKind, Type, TypeInfo};

/// Why a getter has no value to give.
pub const ONLY_TEXT: &str = "the parameters are only kept as text until their parser is written";

/// What stands in for the parameters.
#[derive(PartialEq, Eq, Hash)]
pub struct KeptText {
    /// What follows the mnemonic.
    text: String,
    ty: Option<Type>,
}

impl KeptText {
    fn parse(parser: &mut Parser<'_>, ty: Option<Type>) -> Result<Self> {
        let has_body = parser.at(TokenKind::Less);
        let text = if has_body {
            let body = parser.balanced_body()?;
            format!("<{}>", parser.without_aliases(body)?)
        } else {
            String::new()
        };
        Ok(Self { text, ty })
    }

    /// The type of a typed attribute.
    pub fn ty(&self) -> Type {
        self.ty.unwrap_or(Type::NONE)
    }
}

/// The instance of `info` that is known by its text.
pub fn type_of_text(parser: &mut Parser<'_>, info: &'static TypeInfo) -> Result<Type> {
    Ok(Type::define(parser.context(), info, KeptText::parse(parser, None)?))
}

/// The instance of `info` that is known by its text.
pub fn attr_of_text(parser: &mut Parser<'_>, info: &'static AttrInfo) -> Result<Attr> {
    let ty = info.ty.and(parser.expected_type());
    Ok(Attr::define(parser.context(), info, KeptText::parse(parser, ty)?))
}

/// Prints `kept`, and tells whether there was anything to print.
pub fn print_kept_text(kept: Option<&KeptText>, printer: &mut Printer<'_>) -> bool {
    kept.inspect(|kept| printer.write(&kept.text)).is_some()
}

/// What `parse` gives, unless it comes upon a hook that is not written; then nothing is consumed.
pub fn unless_unwritten<T>(
    parser: &mut Parser<'_>,
    parse: fn(&mut Parser<'_>) -> Result<T>,
) -> Option<Result<T>> {
    let start = parser.mark();
    match parse(parser) {
        Err(error) if error.is_from_skeleton() => {
            parser.reset(start);
            None
        }
        parsed => Some(parsed),
    }
}
