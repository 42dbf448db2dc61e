//! MLIR's matchers of constants: `m_Zero()` and its likes.

use crate::{Attr, Context, DenseElementsAttr};

bitflags::bitflags! {
    /// A set of constants. Each stands for a number, and for a splat of that number.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Matcher: u8 {
        /// The integer 0.
        const ZERO = 1;
        /// The integer 1.
        const ONE = 2;
        /// Any integer but 0.
        const NON_ZERO = 2 | 4;
        /// `0.0`.
        const POSITIVE_ZERO_FLOAT = 8;
        /// `-0.0`.
        const NEGATIVE_ZERO_FLOAT = 16;
        /// `0.0` and `-0.0`.
        const ZERO_FLOAT = 8 | 16;
        /// `1.0`.
        const ONE_FLOAT = 32;
        /// Any constant.
        const ANY = u8::MAX;
    }
}

impl Matcher {
    /// Whether `attr` is among these constants.
    pub fn accepts(self, attr: Attr, ctx: &Context) -> bool {
        let splat = attr.cast::<DenseElementsAttr>(ctx).and_then(|dense| dense.splat_value(ctx));
        let number = splat.unwrap_or(attr);
        self.contains(match (number.as_int_value(ctx), number.as_float_value(ctx)) {
            (Some(int), _) if int.is_zero() => Self::ZERO,
            (Some(int), _) if int.is_one() => Self::ONE,
            (Some(_), _) => Self::NON_ZERO,
            (_, Some(float)) if float.is_zero() && float.is_negative() => Self::NEGATIVE_ZERO_FLOAT,
            (_, Some(float)) if float.is_zero() => Self::POSITIVE_ZERO_FLOAT,
            (_, Some(float)) if float == crate::FloatValue::new(float.kind(), 1.0) => {
                Self::ONE_FLOAT
            }
            _ => Self::ANY,
        })
    }
}
