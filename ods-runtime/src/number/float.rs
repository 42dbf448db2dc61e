//! Floats of every format, with correctly rounded arithmetic.
//!
//! Operations run in `f128`, which holds every other format exactly and is wide enough that rounding
//! twice does no harm. Only `f80` is too close to it, and computes in its own format.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_bigint::{BigInt, Sign};
use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};

use super::float_kind::{Magnitude, ones};
use super::{FloatKind, IntValue};

/// A float of any format. Equality compares bits; [`compare`](Self::compare) compares numbers.
///
/// Results of binary operations have the format of the left operand.
///
/// ```
/// use ods_runtime::{FloatKind, FloatValue};
///
/// let tenth = FloatValue::new(FloatKind::BF16, 0.1);
/// assert_eq!((tenth + tenth).to_f64(), 0.2001953125);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatValue {
    kind: FloatKind,
    // Bytes, so that attributes need not be aligned as a `u128`.
    bits: [u8; 16],
}

impl FloatValue {
    /// The value of a format that is nearest to `value`.
    pub fn new(kind: FloatKind, value: f64) -> Self {
        Self::from(value).convert(kind)
    }

    /// The value that the low bits of `bits` encode.
    pub fn from_bits(kind: FloatKind, bits: u128) -> Self {
        Self { kind, bits: (bits & ones(kind.width())).to_le_bytes() }
    }

    /// The value that up to sixteen little-endian bytes encode.
    pub fn from_le_bytes(kind: FloatKind, bytes: &[u8]) -> Self {
        Self::from_bits(kind, bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte)))
    }

    /// The value of a format that is nearest to an integer.
    pub fn from_int(kind: FloatKind, value: &BigInt) -> Self {
        // Bits far below any format's precision only matter as "something was here".
        let dropped = value.bits().saturating_sub(120);
        let inexact = value.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let kept = u128::try_from(value.magnitude() >> dropped).expect("120 bits are left");
        let magnitude = Magnitude::Finite {
            significand: kept | u128::from(inexact),
            exponent: dropped.min(1 << 20) as i32,
        };
        Self::from_bits(kind, kind.encode(value.sign() == Sign::Minus, magnitude))
    }

    /// The format.
    pub fn kind(self) -> FloatKind {
        self.kind
    }

    /// The encoding.
    pub fn to_bits(self) -> u128 {
        u128::from_le_bytes(self.bits)
    }

    /// The encoding, as an integer of the same width.
    pub fn bitcast(self) -> IntValue {
        IntValue::from_big(self.kind.width(), self.to_bits().into())
    }

    /// Appends the encoding in as few little-endian bytes as hold it.
    pub fn append_le_bytes(self, bytes: &mut Vec<u8>) {
        bytes.extend(&self.bits[..self.kind.width().div_ceil(8) as usize]);
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.convert(FloatKind::F64).to_bits() as u64)
    }

    /// The nearest `f32`.
    pub fn to_f32(self) -> f32 {
        f32::from_bits(self.convert(FloatKind::F32).to_bits() as u32)
    }

    /// The value rounded toward zero, if it is finite.
    pub fn to_int(self) -> Option<BigInt> {
        let (negative, Magnitude::Finite { significand, exponent }) = self.decode() else {
            return None;
        };
        let magnitude = BigInt::from(significand) << exponent.max(0) >> (-exponent).max(0);
        Some(if negative { -magnitude } else { magnitude })
    }

    /// The nearest value of another format.
    pub fn convert(self, kind: FloatKind) -> Self {
        if kind == self.kind {
            return self;
        }
        let (negative, magnitude) = self.decode();
        Self::from_bits(kind, kind.encode(negative, magnitude))
    }

    /// Whether this is not a number.
    pub fn is_nan(self) -> bool {
        self.decode().1 == Magnitude::Nan
    }

    /// Whether this is an infinity.
    pub fn is_infinite(self) -> bool {
        self.decode().1 == Magnitude::Infinite
    }

    /// Whether this is neither infinite nor NaN.
    pub fn is_finite(self) -> bool {
        matches!(self.decode().1, Magnitude::Finite { .. })
    }

    /// Whether this is a zero of either sign.
    pub fn is_zero(self) -> bool {
        matches!(self.decode().1, Magnitude::Finite { significand: 0, .. })
    }

    /// Whether the sign bit is set.
    pub fn is_negative(self) -> bool {
        self.decode().0
    }

    /// The value without its sign.
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    /// Orders two numbers; none if either is NaN.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        self.to_quad().partial_cmp(&other.to_quad())
    }

    pub(super) fn to_quad(self) -> Quad {
        Quad::from_bits(self.convert(FloatKind::F128).to_bits())
    }

    fn to_extended(self) -> X87DoubleExtended {
        X87DoubleExtended::from_bits(self.convert(FloatKind::F80).to_bits())
    }

    fn decode(self) -> (bool, Magnitude) {
        self.kind.decode(self.to_bits())
    }
}

impl From<f64> for FloatValue {
    fn from(value: f64) -> Self {
        Self::from_bits(FloatKind::F64, value.to_bits().into())
    }
}

impl From<f32> for FloatValue {
    fn from(value: f32) -> Self {
        Self::from_bits(FloatKind::F32, value.to_bits().into())
    }
}

impl Neg for FloatValue {
    type Output = Self;

    fn neg(self) -> Self {
        let flipped = Self::from_bits(self.kind, self.to_bits() ^ self.kind.sign_mask());
        // Formats with one zero keep their NaN where the other zero would be.
        if flipped.is_nan() == self.is_nan() { flipped } else { self }
    }
}

macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for FloatValue {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                if self.kind == FloatKind::F80 {
                    let result = self.to_extended().$method(other.to_extended());
                    return Self::from_bits(self.kind, result.value.to_bits());
                }
                let result = self.to_quad().$method(other.to_quad());
                Self::from_bits(FloatKind::F128, result.value.to_bits()).convert(self.kind)
            }
        }
    )*};
}

arithmetic!(Add add, Sub sub, Mul mul, Div div, Rem rem);
