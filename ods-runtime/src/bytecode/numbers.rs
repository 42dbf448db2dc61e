//! Numbers of variable width, and integers and floats whose width the reader knows.
//!
//! The trailing zero bits of a number's first byte count the bytes that follow it.

use super::{Reader, Writer};
use crate::{Error, FloatKind, FloatValue, IntValue, Result, ensure};

/// Appends numbers to bytes.
pub(super) trait Varints {
    fn varint(&mut self, value: u64);

    fn count(&mut self, count: usize) {
        self.varint(count as u64);
    }

    /// A number with one more bit below it.
    fn flagged(&mut self, value: usize, flag: bool) {
        self.varint((value as u64) << 1 | u64::from(flag));
    }
}

impl Varints for Vec<u8> {
    #[inline]
    fn varint(&mut self, value: u64) {
        if value >> 56 != 0 {
            self.push(0);
            return self.extend_from_slice(&value.to_le_bytes());
        }
        // Writing a whole word and taking some back needs no branch on the size.
        let more = (value | 1).ilog2() / 7;
        self.extend_from_slice(&((value << 1 | 1) << more).to_le_bytes());
        self.truncate(self.len() - (7 - more as usize));
    }
}

impl Writer<'_> {
    /// Writes a number in one to nine bytes.
    #[inline]
    pub fn varint(&mut self, value: u64) {
        self.out.varint(value);
    }

    /// Writes a number so that a small negative one is short too.
    pub fn signed_varint(&mut self, value: i64) {
        self.varint((value << 1 ^ value >> 63) as u64);
    }

    /// Writes an integer without its width.
    pub fn int(&mut self, value: &IntValue) {
        match (value.width(), value.to_u64()) {
            (..=8, Some(bits)) => self.out.push(bits as u8),
            (..=64, Some(bits)) => self.signed_varint(bits as i64),
            _ => {
                let mut words = value.unsigned().to_u64_digits().1;
                words.resize(words.len().max(1), 0);
                self.list(words, |writer, word| writer.signed_varint(word as i64));
            }
        }
    }

    /// Writes a float without its format.
    pub fn float(&mut self, value: FloatValue) {
        self.int(&value.bitcast());
    }
}

impl Reader<'_> {
    /// Reads a number of one to nine bytes.
    #[inline]
    pub fn varint(&mut self) -> Result<u64> {
        let first = self.byte()?;
        if first & 1 == 1 { Ok((first >> 1).into()) } else { self.long_varint(first) }
    }

    fn long_varint(&mut self, first: u8) -> Result<u64> {
        let more = first.trailing_zeros();
        let high =
            self.take(more.into())?.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte));
        Ok(if first == 0 { high } else { (high << 8 | u64::from(first)) >> (more + 1) })
    }

    /// Reads what [`Writer::signed_varint`] writes.
    pub fn signed_varint(&mut self) -> Result<i64> {
        let bits = self.varint()?;
        Ok((bits >> 1) as i64 ^ -((bits & 1) as i64))
    }

    /// Reads a number with one more bit below it.
    #[inline]
    pub(super) fn flagged(&mut self) -> Result<(u64, bool)> {
        self.varint().map(|bits| (bits >> 1, bits & 1 == 1))
    }

    /// As [`flagged`](Self::flagged), where versions before `since` have no flag and mean `implied`.
    pub(super) fn flagged_since(&mut self, since: u64, implied: bool) -> Result<(u64, bool)> {
        if self.version() >= since { self.flagged() } else { Ok((self.varint()?, implied)) }
    }

    /// Reads an integer of `width` bits.
    pub fn int(&mut self, width: u32) -> Result<IntValue> {
        match width {
            ..=8 => Ok(IntValue::new(width, self.byte()?.into())),
            9..=64 => Ok(IntValue::new(width, self.signed_varint()?)),
            _ => {
                let words = self.list(|reader| reader.signed_varint().map(i64::to_le_bytes))?;
                ensure!(words.len() <= width.div_ceil(64) as usize, "too many bits for i{width}");
                if words.len() > 1 || words.first().is_some_and(|word| word[7] >= 0x80) {
                    self.spend(width as usize / 8)?;
                }
                Ok(IntValue::from_le_bytes(width, words.as_flattened()))
            }
        }
    }

    /// Reads a float of the format `kind`.
    pub fn float(&mut self, kind: FloatKind) -> Result<FloatValue> {
        let mut bytes = Vec::with_capacity(16);
        self.int(kind.width())?.append_le_bytes(16, &mut bytes);
        Ok(FloatValue::from_le_bytes(kind, &bytes))
    }
}

/// `value` in a narrower type.
pub(super) fn narrow<T: TryFrom<u64>>(value: u64, what: &str) -> Result<T> {
    T::try_from(value).map_err(|_| Error::new(format!("{value} is too large for {what}")))
}
