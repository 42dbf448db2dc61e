//! The IR as text.
#![allow(missing_docs)]
pub struct Parser<'a>(pub &'a ());
pub struct Printer<'a>(pub &'a ());
pub struct OpParser<'a>(pub &'a ());
pub struct OpPrinter<'a>(pub &'a ());
impl Printer<'_> {
    pub(crate) fn display(_: &crate::Context, _: impl Fn(&mut Printer<'_>)) -> String {
        todo!()
    }
    pub fn ty(&mut self, _: crate::Type) {}
    pub fn attr(&mut self, _: crate::Attr) {}
    pub fn location(&mut self, _: crate::Location) {}
}
