//! Floats of every format, with correctly rounded arithmetic.
//!
//! Operations run in `f64`, which holds every narrower format exactly and is wide enough that
//! rounding twice does no harm. `f80` and `f128` compute in software. No result depends on the host.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_bigint::{BigInt, Sign};
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};
use rustc_apfloat::{Float, StatusAnd};

use super::float_kind::{Magnitude, ones};
use super::{FloatKind, IntValue, Rounding};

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
    // Two words, so that attributes need not be aligned as a `u128`.
    low: u64,
    high: u64,
}

impl FloatValue {
    /// The value of a format that is nearest to `value`.
    #[inline]
    pub fn new(kind: FloatKind, value: f64) -> Self {
        Self::from(value).convert(kind)
    }

    /// The value that the low bits of `bits` encode.
    #[inline]
    pub fn from_bits(kind: FloatKind, bits: u128) -> Self {
        let bits = bits & ones(kind.width());
        Self { kind, low: bits as u64, high: (bits >> 64) as u64 }
    }

    /// The value that up to sixteen little-endian bytes encode.
    pub fn from_le_bytes(kind: FloatKind, bytes: &[u8]) -> Self {
        Self::from_bits(kind, bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte)))
    }

    /// The value of a format that is nearest to an integer.
    pub fn from_int(kind: FloatKind, value: &BigInt) -> Self {
        Self::from_scaled(kind, value, 0)
    }

    /// The value of a format that is nearest to `value * 2^exponent`.
    pub fn from_scaled(kind: FloatKind, value: &BigInt, exponent: i32) -> Self {
        // Bits far below any format's precision only matter as "something was here".
        let dropped = value.bits().saturating_sub(120);
        let inexact = value.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let kept = u128::try_from(value.magnitude() >> dropped).expect("120 bits are left");
        let magnitude = Magnitude::Finite {
            significand: kept | u128::from(inexact),
            exponent: exponent + dropped.min(1 << 20) as i32,
        };
        Self::from_bits(
            kind,
            kind.encode(value.sign() == Sign::Minus, magnitude, Rounding::NearestEven),
        )
    }

    /// The format.
    #[inline]
    pub fn kind(self) -> FloatKind {
        self.kind
    }

    /// The encoding.
    #[inline]
    pub fn to_bits(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    /// The encoding, as an integer of the same width.
    pub fn bitcast(self) -> IntValue {
        IntValue::from_big(self.kind.width(), self.to_bits().into())
    }

    /// Appends the encoding in as few little-endian bytes as hold it.
    pub fn append_le_bytes(self, bytes: &mut Vec<u8>) {
        bytes.extend(&self.to_bits().to_le_bytes()[..self.kind.width().div_ceil(8) as usize]);
    }

    /// The nearest `f64`.
    #[inline]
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
    #[inline]
    pub fn convert(self, kind: FloatKind) -> Self {
        let bits = self.to_bits();
        // The processor's conversions give the same, apart from the bits of a NaN.
        match (self.kind, kind) {
            _ if kind == self.kind => self,
            (FloatKind::F32, FloatKind::F64) if !f32::from_bits(bits as u32).is_nan() => {
                f64::from(f32::from_bits(bits as u32)).into()
            }
            (FloatKind::F64, FloatKind::F32) if !f64::from_bits(bits as u64).is_nan() => {
                (f64::from_bits(bits as u64) as f32).into()
            }
            _ => self.convert_rounding(kind, Rounding::NearestEven),
        }
    }

    /// The value in another format, rounded as `rounding` says.
    pub fn convert_rounding(self, kind: FloatKind, rounding: Rounding) -> Self {
        if kind == self.kind {
            return self;
        }
        let (negative, magnitude) = self.decode();
        Self::from_bits(kind, kind.encode(negative, magnitude, rounding))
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
    #[inline]
    pub fn is_finite(self) -> bool {
        match self.kind {
            FloatKind::F32 => f32::from_bits(self.to_bits() as u32).is_finite(),
            FloatKind::F64 => f64::from_bits(self.to_bits() as u64).is_finite(),
            _ => matches!(self.decode().1, Magnitude::Finite { .. }),
        }
    }

    /// Whether this is finite, and neither zero nor subnormal.
    pub fn is_normal(self) -> bool {
        let leading_one = 1 << (self.kind.precision() - 1);
        matches!(self.decode().1, Magnitude::Finite { significand, .. } if significand >= leading_one)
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
    #[inline]
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match self.fits_f64() && other.fits_f64() {
            true => self.to_f64().partial_cmp(&other.to_f64()),
            false => self.to_quad().partial_cmp(&other.to_quad()),
        }
    }

    /// The whole number that this rounds to, with the same sign.
    pub fn round_to_integral(self, rounding: Rounding) -> Self {
        let (negative, Magnitude::Finite { significand, exponent: exponent @ ..0 }) = self.decode()
        else {
            return self;
        };
        let dropped = exponent.unsigned_abs();
        let significand = significand.checked_shr(dropped).unwrap_or(0)
            + u128::from(rounding.carries(negative, significand, dropped));
        let whole = Magnitude::Finite { significand, exponent: 0 };
        Self::from_bits(self.kind, self.kind.encode(negative, whole, rounding))
    }

    /// `self * factor + addend`, rounded once.
    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        let (Some((a, a_exponent)), Some((b, b_exponent))) = (self.to_scaled(), factor.to_scaled())
        else {
            return self * factor + addend;
        };
        let Some((c, c_exponent)) = addend.to_scaled() else {
            return addend;
        };
        let exponent = c_exponent.min(a_exponent + b_exponent);
        let sum =
            ((a * b) << (a_exponent + b_exponent - exponent)) + (c << (c_exponent - exponent));
        // An exact zero takes its sign by the rules of a sum.
        if sum.sign() == Sign::NoSign {
            self * factor + addend
        } else {
            Self::from_scaled(self.kind, &sum, exponent)
        }
    }

    /// The square root; NaN below zero.
    pub fn sqrt(self) -> Self {
        match self.to_scaled() {
            Some((significand, exponent))
                if !self.fits_f64() && significand.sign() == Sign::Plus =>
            {
                // The root gets more bits than any format has, and a last one that says "inexact".
                let shift = 256 + (exponent & 1);
                let square = significand << shift;
                let root = square.sqrt();
                let is_inexact = &root * &root != square;
                Self::from_scaled(
                    self.kind,
                    &(root * 2 + u8::from(is_inexact)),
                    (exponent - shift) / 2 - 1,
                )
            }
            _ if self.is_negative() && !self.is_zero() => Self::new(self.kind, f64::NAN),
            _ => Self::new(self.kind, self.to_f64().sqrt()),
        }
    }

    /// Whether `f64` holds every value of the format.
    #[inline]
    pub fn fits_f64(self) -> bool {
        self.kind.width() <= 64
    }

    /// A finite value as an integer and the power of two that scales it.
    pub fn to_scaled(self) -> Option<(BigInt, i32)> {
        let (negative, Magnitude::Finite { significand, exponent }) = self.decode() else {
            return None;
        };
        let magnitude = BigInt::from(significand);
        Some((if negative { -magnitude } else { magnitude }, exponent))
    }

    /// An operation on a format that is wider than `f64`.
    #[cold]
    fn in_software(
        self,
        other: Self,
        extended: fn(X87DoubleExtended, X87DoubleExtended) -> StatusAnd<X87DoubleExtended>,
        quad: fn(Quad, Quad) -> StatusAnd<Quad>,
    ) -> Self {
        let bits = match self.kind {
            FloatKind::F80 => extended(self.to_extended(), other.to_extended()).value.to_bits(),
            _ => quad(self.to_quad(), other.to_quad()).value.to_bits(),
        };
        Self::from_bits(self.kind, bits)
    }

    /// What an operation on `self` and `other` gives when it gives NaN. Processors differ in that.
    #[cold]
    fn nan_with(self, other: Self) -> Self {
        let given = [self, other].into_iter().find(|operand| operand.is_nan());
        given.unwrap_or(f64::NAN.into()).convert(self.kind)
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
    #[inline]
    fn from(value: f64) -> Self {
        Self::from_bits(FloatKind::F64, value.to_bits().into())
    }
}

impl From<f32> for FloatValue {
    #[inline]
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

            #[inline]
            fn $method(self, other: Self) -> Self {
                if self.fits_f64() {
                    let result = self.to_f64().$method(other.to_f64());
                    return if result.is_nan() { self.nan_with(other) } else { Self::new(self.kind, result) };
                }
                self.in_software(other, X87DoubleExtended::$method, Quad::$method)
            }
        }
    )*};
}

arithmetic!(Add add, Sub sub, Mul mul, Div div, Rem rem);
