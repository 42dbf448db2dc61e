//! The text of a float, as MLIR writes it.
//!
//! The first of these that reads back as the same bits is used: six digits with an exponent, all the
//! digits that the format needs, the bits in hexadecimal.

use std::fmt;

use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use super::{FloatKind, FloatValue};

impl FloatValue {
    /// The decimal literal, where one with a decimal point stands for exactly this value.
    fn decimal(self) -> Option<String> {
        if !self.is_finite() {
            return None;
        }
        let exact = self.to_quad();
        let short = format!("{exact:#width$.6}", width = 0);
        if self.is_nearest_to(&short) {
            return Some(short);
        }
        // 59/196 is just below log10(2).
        let digits = 2 + self.kind().precision() as usize * 59 / 196;
        Some(format!("{exact:.digits$}")).filter(|full| full.contains('.'))
    }

    fn is_nearest_to(self, decimal: &str) -> bool {
        let read = if self.kind().width() <= 64 {
            decimal.parse::<f64>().ok().map(Self::from)
        } else {
            decimal
                .parse::<Quad>()
                .ok()
                .map(|quad| Self::from_bits(FloatKind::F128, quad.to_bits()))
        };
        read.is_some_and(|read| read.convert(self.kind()) == self)
    }
}

impl fmt::Display for FloatValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.decimal() {
            Some(text) => f.write_str(&text),
            None => write!(f, "{:#X}", self.to_bits()),
        }
    }
}
