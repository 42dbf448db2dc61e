//! Attributes.
use crate::{Context, Name};
/// An interned attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attr(std::num::NonZeroU32);
#[derive(Default)]
pub(crate) struct AttrTable;
#[allow(missing_docs)]
impl Attr {
    pub fn display(self, _: &Context) -> String {
        todo!()
    }
    pub fn i32s(_: &Context, _: &[i32]) -> Self {
        todo!()
    }
    pub fn as_i32s(self, _: &Context) -> Option<&[i32]> {
        todo!()
    }
    pub fn as_str(self, _: &Context) -> Option<&str> {
        todo!()
    }
    pub fn symbol_path(self, _: &Context) -> Option<&[Name]> {
        todo!()
    }
}
