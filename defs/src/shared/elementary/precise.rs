//! Finite numbers with about three times the bits of an `f128`, and an exponent that cannot overflow.

use std::ops::{Add, Div, Mul, Neg, Sub};

use num_bigint::{BigInt, Sign};
use ods_runtime::{FloatKind, FloatValue};

/// The bits that arithmetic keeps. `erfc` loses the most, up to a hundred.
pub(super) const PRECISION: i64 = 352;
/// The bits of a result that are right.
const TRUSTED: i64 = 232;

/// `significand * 2^exponent`.
#[derive(Clone)]
pub(super) struct Precise {
    significand: BigInt,
    exponent: i64,
}

impl Precise {
    pub fn new(significand: BigInt, exponent: i64) -> Self {
        let dropped = (significand.bits() as i64 - PRECISION).max(0);
        Self { significand: significand >> dropped, exponent: exponent + dropped }
    }

    /// The least `n` for which the magnitude is below `2^n`; far below any other for zero.
    pub fn order(&self) -> i64 {
        if self.is_zero() { i64::MIN / 2 } else { self.significand.bits() as i64 + self.exponent }
    }

    pub fn is_zero(&self) -> bool {
        self.significand.sign() == Sign::NoSign
    }

    pub fn is_negative(&self) -> bool {
        self.significand.sign() == Sign::Minus
    }

    pub fn is_positive(&self) -> bool {
        self.significand.sign() == Sign::Plus
    }

    pub fn abs(&self) -> Self {
        self.times_sign_of(self)
    }

    pub fn times_sign_of(&self, other: &Self) -> Self {
        if other.is_negative() { -self } else { self.clone() }
    }

    /// This times `2^exponent`.
    pub fn scale(&self, exponent: i64) -> Self {
        Self { significand: self.significand.clone(), exponent: self.exponent + exponent }
    }

    /// This as a multiple of `2^exponent`, rounded down.
    pub fn in_units_of(&self, exponent: i64) -> BigInt {
        let shift = self.exponent - exponent;
        &self.significand << shift.max(0) >> (-shift).max(0)
    }

    /// The nearest multiple of `2^exponent`, in those units.
    pub fn nearest_in_units_of(&self, exponent: i64) -> BigInt {
        (self.in_units_of(exponent - 1) + 1) >> 1
    }

    /// The root of a number that is not negative.
    pub fn sqrt(&self) -> Self {
        let exponent = self.exponent.div_euclid(2) - PRECISION;
        Self::new(self.in_units_of(2 * exponent).sqrt(), exponent)
    }

    /// The nearest float. The doubtful bits go first, so that an exact tie is seen as one.
    pub fn round(&self, kind: FloatKind) -> FloatValue {
        let exponent = self.exponent + self.significand.bits() as i64 - TRUSTED;
        FloatValue::from_scaled(kind, &self.nearest_in_units_of(exponent), exponent as i32)
    }

    fn sum(&self, other: &Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self }.clone();
        }
        let exponent = self.order().max(other.order()) - PRECISION - 2;
        Self::new(self.in_units_of(exponent) + other.in_units_of(exponent), exponent)
    }

    fn difference(&self, other: &Self) -> Self {
        self.sum(&-other)
    }

    fn product(&self, other: &Self) -> Self {
        Self::new(&self.significand * &other.significand, self.exponent + other.exponent)
    }

    fn quotient(&self, other: &Self) -> Self {
        let shift = PRECISION + other.significand.bits() as i64;
        let quotient = (&self.significand << shift) / &other.significand;
        Self::new(quotient, self.exponent - other.exponent - shift)
    }
}

impl From<i64> for Precise {
    fn from(whole: i64) -> Self {
        Self::new(whole.into(), 0)
    }
}

impl From<&Self> for Precise {
    fn from(number: &Self) -> Self {
        number.clone()
    }
}

impl From<FloatValue> for Precise {
    fn from(float: FloatValue) -> Self {
        let (significand, exponent) = float.to_scaled().expect("only a finite float is converted");
        Self::new(significand, exponent.into())
    }
}

impl Neg for &Precise {
    type Output = Precise;

    fn neg(self) -> Precise {
        Precise { significand: -&self.significand, exponent: self.exponent }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $function:ident),*) => {$(
        impl<T: Into<Precise>> $operator<T> for &Precise {
            type Output = Precise;

            fn $method(self, other: T) -> Precise {
                self.$function(&other.into())
            }
        }

        impl<T: Into<Precise>> $operator<T> for Precise {
            type Output = Precise;

            fn $method(self, other: T) -> Precise {
                self.$function(&other.into())
            }
        }
    )*};
}

operators!(Add add sum, Sub sub difference, Mul mul product, Div div quotient);
