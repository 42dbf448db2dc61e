//! Types.
use crate::Context;
/// An interned type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(std::num::NonZeroU32);
#[derive(Default)]
pub(crate) struct TypeTable;
impl Type {
    /// The type as text.
    pub fn display(self, _: &Context) -> String {
        todo!()
    }
}
