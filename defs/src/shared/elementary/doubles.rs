//! The functions on `f64` that the meanings use, for other code that must give the same bits.

pub use libm::*;

/// NaN below one. That of `libm` gives a number for some that are far below.
pub fn acosh(x: f64) -> f64 {
    if x < 1.0 { f64::NAN } else { libm::acosh(x) }
}
