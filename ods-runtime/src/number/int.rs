//! Two's complement integers of any width.
//!
//! A value is kept as the number that its bits mean when read as signed, so `-1` is as small in a
//! million bits as in eight.

use std::cmp::Ordering;
use std::fmt;

use num_bigint::{BigInt, Sign};

/// A fixed number of bits. Each operation says whether it reads them as signed or unsigned.
///
/// Results of binary operations have the width of `self`.
///
/// ```
/// use ods_runtime::IntValue;
///
/// let sum = IntValue::new(8, 100).wrapping_add(&IntValue::new(8, 100));
/// assert_eq!((sum.to_i64(), sum.to_u64()), (Some(-56), Some(200)));
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct IntValue {
    width: u32,
    signed: Signed,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Signed {
    Small(i64),
    /// Only what does not fit `Small`.
    Big(Box<BigInt>),
}

impl Signed {
    #[cold]
    fn replace_with_clone(&mut self, source: &Self) {
        *self = source.clone();
    }
}

impl IntValue {
    /// The low `width` bits of `value`.
    #[inline]
    pub const fn new(width: u32, value: i64) -> Self {
        let value = match width {
            0 => 0,
            1..64 => value << (64 - width) >> (64 - width),
            _ => value,
        };
        Self { width, signed: Signed::Small(value) }
    }

    /// The low `width` bits of an unsigned `value`.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        if width <= 64 || i64::try_from(value).is_ok() {
            Self::new(width, value as i64)
        } else {
            Self::from_big(width, value.into())
        }
    }

    /// The low `width` bits of `value`.
    pub fn from_big(width: u32, mut value: BigInt) -> Self {
        if let Ok(small) = i64::try_from(&value) {
            return Self::new(width, small);
        }
        if value.bits() >= width.into() {
            let modulus = power_of_two(width);
            value &= &modulus - 1;
            if width > 0 && value.bit(u64::from(width) - 1) {
                value -= modulus;
            }
        }
        let signed =
            i64::try_from(&value).map_or_else(|_| Signed::Big(Box::new(value)), Signed::Small);
        Self { width, signed }
    }

    /// The low `width` bits of little-endian bytes.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        let mut word = [0; 8];
        match word.get_mut(..bytes.len()) {
            Some(low) => {
                low.copy_from_slice(bytes);
                Self::from_u64(width, u64::from_le_bytes(word))
            }
            None => Self::from_big(width, BigInt::from_bytes_le(Sign::Plus, bytes)),
        }
    }

    /// Appends the bits as `count` little-endian bytes, padded with zero bits.
    pub fn append_le_bytes(&self, count: usize, bytes: &mut Vec<u8>) {
        let end = bytes.len() + count;
        match self.to_u64() {
            Some(word) => bytes.extend(word.to_le_bytes()),
            None => bytes.extend(self.unsigned().to_bytes_le().1),
        }
        bytes.resize(end, 0);
    }

    /// The least signed value of a width.
    pub fn signed_min(width: u32) -> Self {
        Self::from_big(width, power_of_two(width) >> 1)
    }

    /// The greatest signed value of a width.
    pub fn signed_max(width: u32) -> Self {
        Self::signed_min(width).complement()
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The bits read as a signed number, if that fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.signed {
            Signed::Small(value) => Some(value),
            Signed::Big(_) => None,
        }
    }

    /// The bits read as an unsigned number, if that fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.signed {
            Signed::Small(value @ 0..) => Some(*value as u64),
            Signed::Small(value) => {
                (self.width <= 64).then(|| *value as u64 & (u64::MAX >> (64 - self.width)))
            }
            Signed::Big(value) => u64::try_from(&**value).ok(),
        }
    }

    /// The low 64 bits of the signed number.
    pub fn low_bits(&self) -> i64 {
        self.resize_signed(64).to_i64().expect("64 bits fit")
    }

    /// The bits read as a signed number.
    pub fn signed(&self) -> BigInt {
        match &self.signed {
            Signed::Small(value) => (*value).into(),
            Signed::Big(value) => (**value).clone(),
        }
    }

    /// The bits read as an unsigned number.
    pub fn unsigned(&self) -> BigInt {
        if self.is_negative() { self.signed() + power_of_two(self.width) } else { self.signed() }
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_i64() == Some(0)
    }

    /// Whether only the lowest bit is set.
    #[inline]
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether every bit is set.
    #[inline]
    pub fn is_all_ones(&self) -> bool {
        self.to_i64() == Some(-1)
    }

    /// Whether the highest bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.signed {
            Signed::Small(value) => *value < 0,
            Signed::Big(value) => value.sign() == Sign::Minus,
        }
    }

    /// The number of set bits.
    pub fn count_ones(&self) -> u32 {
        self.unsigned().magnitude().count_ones() as u32
    }

    /// The number of clear bits above the highest set bit.
    pub fn leading_zeros(&self) -> u32 {
        self.width - self.unsigned().bits() as u32
    }

    /// The number of clear bits below the lowest set bit.
    pub fn trailing_zeros(&self) -> u32 {
        self.signed().trailing_zeros().map_or(self.width, |count| count as u32)
    }

    /// Truncates, or extends with copies of the highest bit.
    #[inline]
    pub fn resize_signed(&self, width: u32) -> Self {
        self.to_i64()
            .map_or_else(|| Self::from_big(width, self.signed()), |small| Self::new(width, small))
    }

    /// Truncates, or extends with zeros.
    #[inline]
    pub fn resize_unsigned(&self, width: u32) -> Self {
        self.to_u64().map_or_else(
            || Self::from_big(width, self.unsigned()),
            |small| Self::from_u64(width, small),
        )
    }

    /// Compares as signed numbers.
    #[inline]
    pub fn cmp_signed(&self, other: &Self) -> Ordering {
        match (self.to_i64(), other.to_i64()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.signed().cmp(&other.signed()),
        }
    }

    /// Compares as unsigned numbers.
    #[inline]
    pub fn cmp_unsigned(&self, other: &Self) -> Ordering {
        match (self.to_u64(), other.to_u64()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.unsigned().cmp(&other.unsigned()),
        }
    }

    /// The sum, wrapped around.
    #[inline]
    pub fn wrapping_add(&self, other: &Self) -> Self {
        self.combine_signed(other, i64::overflowing_add, |a, b| a + b)
    }

    /// The difference, wrapped around.
    #[inline]
    pub fn wrapping_sub(&self, other: &Self) -> Self {
        self.combine_signed(other, i64::overflowing_sub, |a, b| a - b)
    }

    /// The product, wrapped around.
    #[inline]
    pub fn wrapping_mul(&self, other: &Self) -> Self {
        self.combine_signed(other, i64::overflowing_mul, |a, b| a * b)
    }

    /// The negation, wrapped around.
    #[inline]
    pub fn wrapping_neg(&self) -> Self {
        Self::new(self.width, 0).wrapping_sub(self)
    }

    /// The signed quotient, rounded toward zero; none for a zero divisor or an overflow.
    #[inline]
    pub fn div_signed(&self, divisor: &Self) -> Option<Self> {
        let overflows = divisor.is_all_ones() && !self.is_zero() && *self == self.wrapping_neg();
        (!divisor.is_zero() && !overflows)
            .then(|| self.combine_signed(divisor, i64::overflowing_div, |a, b| a / b))
    }

    /// The unsigned quotient; none for a zero divisor.
    #[inline]
    pub fn div_unsigned(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero()).then(|| self.combine_unsigned(divisor, |a, b| a / b, |a, b| a / b))
    }

    /// The signed remainder, which has the sign of `self`; none for a zero divisor.
    #[inline]
    pub fn rem_signed(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero())
            .then(|| self.combine_signed(divisor, i64::overflowing_rem, |a, b| a % b))
    }

    /// The unsigned remainder; none for a zero divisor.
    #[inline]
    pub fn rem_unsigned(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero()).then(|| self.combine_unsigned(divisor, |a, b| a % b, |a, b| a % b))
    }

    /// The bits that are set in both.
    #[inline]
    pub fn and(&self, other: &Self) -> Self {
        self.combine_signed(other, |a, b| (a & b, false), |a, b| a & b)
    }

    /// The bits that are set in either.
    #[inline]
    pub fn or(&self, other: &Self) -> Self {
        self.combine_signed(other, |a, b| (a | b, false), |a, b| a | b)
    }

    /// The bits that are set in exactly one.
    #[inline]
    pub fn xor(&self, other: &Self) -> Self {
        self.combine_signed(other, |a, b| (a ^ b, false), |a, b| a ^ b)
    }

    /// Every bit flipped.
    #[inline]
    pub fn complement(&self) -> Self {
        self.xor(&Self::new(self.width, -1))
    }

    /// Shifts left; none unless the amount is less than the width.
    #[inline]
    pub fn shift_left(&self, amount: &Self) -> Option<Self> {
        let amount = self.shift_amount(amount)?;
        Some(match self.to_i64() {
            Some(small) if self.width <= 64 => Self::new(self.width, small << amount),
            _ => self.wrap(self.signed() << amount),
        })
    }

    /// Shifts right, filling with the highest bit; none unless the amount is less than the width.
    #[inline]
    pub fn shift_right_signed(&self, amount: &Self) -> Option<Self> {
        let amount = self.shift_amount(amount)?;
        Some(match self.to_i64() {
            Some(small) => Self::new(self.width, small >> amount.min(63)),
            None => self.wrap(self.signed() >> amount),
        })
    }

    /// Shifts right, filling with zeros; none unless the amount is less than the width.
    #[inline]
    pub fn shift_right_unsigned(&self, amount: &Self) -> Option<Self> {
        let amount = self.shift_amount(amount)?;
        Some(match self.to_u64() {
            Some(small) if amount < 64 => Self::from_u64(self.width, small >> amount),
            _ => self.wrap(self.unsigned() >> amount),
        })
    }

    /// Computes in a machine word if that loses nothing; `word` tells when it overflows.
    #[inline]
    fn combine_signed(
        &self,
        other: &Self,
        word: impl Fn(i64, i64) -> (i64, bool),
        exact: fn(BigInt, BigInt) -> BigInt,
    ) -> Self {
        match self.to_i64().zip(other.to_i64()).map(|(a, b)| word(a, b)) {
            Some((result, overflows)) if !overflows || self.width <= 64 => {
                Self::new(self.width, result)
            }
            _ => self.combine_exactly(other, Self::signed, exact),
        }
    }

    #[inline]
    fn combine_unsigned(
        &self,
        other: &Self,
        word: impl Fn(u64, u64) -> u64,
        exact: fn(BigInt, BigInt) -> BigInt,
    ) -> Self {
        match self.to_u64().zip(other.to_u64()) {
            Some((a, b)) => Self::from_u64(self.width, word(a, b)),
            None => self.combine_exactly(other, Self::unsigned, exact),
        }
    }

    #[cold]
    fn combine_exactly(
        &self,
        other: &Self,
        read: fn(&Self) -> BigInt,
        exact: fn(BigInt, BigInt) -> BigInt,
    ) -> Self {
        self.wrap(exact(read(self), read(other)))
    }

    #[inline]
    fn shift_amount(&self, amount: &Self) -> Option<u64> {
        amount.to_u64().filter(|&amount| amount < self.width.into())
    }

    fn wrap(&self, value: BigInt) -> Self {
        Self::from_big(self.width, value)
    }
}

impl Clone for IntValue {
    #[inline]
    fn clone(&self) -> Self {
        Self { width: self.width, signed: self.signed.clone() }
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        self.width = source.width;
        match (&mut self.signed, &source.signed) {
            (Signed::Small(old), Signed::Small(new)) => *old = *new,
            (old, new) => old.replace_with_clone(new),
        }
    }
}

/// An `i1`.
impl From<bool> for IntValue {
    #[inline]
    fn from(value: bool) -> Self {
        Self::new(1, value.into())
    }
}

/// Shows the signed number.
impl fmt::Display for IntValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.signed {
            Signed::Small(value) => value.fmt(f),
            Signed::Big(value) => value.fmt(f),
        }
    }
}

fn power_of_two(exponent: u32) -> BigInt {
    BigInt::from(1) << exponent
}
