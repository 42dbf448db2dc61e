//! Keeps the text of an imported type or attribute whose parser is not written yet.

use crate::{Attr, AttrInfo, Parser, Printer, Result, Type, TypeInfo};

/// Why a getter has no value to give.
pub const ONLY_TEXT: &str = "the parameters are only kept as text until their parser is written";

/// What stands in for the parameters.
#[derive(PartialEq, Eq, Hash)]
pub struct KeptText {
    /// What follows the mnemonic.
    text: String,
    /// Whether it was read among other parameters, with no brackets around it.
    is_bare: bool,
    ty: Option<Type>,
}

impl KeptText {
    fn parse(parser: &mut Parser<'_>, name: &str, ty: Option<Type>) -> Result<Self> {
        let (text, is_bare) = parser.kept_body(name)?;
        Ok(Self { text, is_bare, ty })
    }

    /// The text without the name before it, if that can be read back.
    pub(crate) fn stripped(&self) -> Option<&str> {
        let text = self.text.trim_start();
        (!text.is_empty() && (self.is_bare || self.text.starts_with('<') && text.ends_with('>')))
            .then_some(text)
    }

    /// The type of a typed attribute.
    pub fn ty(&self) -> Type {
        self.ty.unwrap_or(Type::NONE)
    }
}

/// The instance of `info` that is known by its text.
pub fn type_of_text(parser: &mut Parser<'_>, info: &'static TypeInfo) -> Result<Type> {
    let name = format!("!{}.{}", info.dialect, info.mnemonic);
    Ok(Type::define(parser.context(), info, KeptText::parse(parser, &name, None)?))
}

/// The instance of `info` that is known by its text.
pub fn attr_of_text(parser: &mut Parser<'_>, info: &'static AttrInfo) -> Result<Attr> {
    let ty = info.ty.and(parser.expected_type());
    let name = format!("#{}.{}", info.dialect, info.mnemonic);
    Ok(Attr::define(parser.context(), info, KeptText::parse(parser, &name, ty)?))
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
