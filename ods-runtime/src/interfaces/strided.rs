//! Lists of numbers that are partly attributes and partly operands, such as a slice's offsets.
//!
//! The attribute has one entry for each number, and [`DYNAMIC`] stands for the next operand.

use super::DynOffsetSizeAndStrideOpInterface;
use crate::{DYNAMIC, Ir, Result, Value, ensure, shape};

/// A number that is known now, or only at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixed {
    /// It is this constant.
    Static(i64),
    /// It is this value of type `index`.
    Dynamic(Value),
}

impl Mixed {
    /// Merges an op's attribute and operands into one list.
    pub fn join(statics: &[i64], dynamics: &[Value]) -> Vec<Self> {
        let mut dynamics = dynamics.iter();
        let entry = |&number: &i64| match number {
            DYNAMIC => dynamics.next().copied().map(Self::Dynamic),
            _ => Some(Self::Static(number)),
        };
        statics.iter().map_while(entry).collect()
    }

    /// Splits a list into an op's attribute and operands.
    pub fn split(list: &[Self]) -> (Vec<i64>, Vec<Value>) {
        let statics = list.iter().map(|entry| entry.as_static().unwrap_or(DYNAMIC));
        (statics.collect(), list.iter().filter_map(|entry| entry.as_dynamic()).collect())
    }

    /// The constant, if it is one.
    pub fn as_static(self) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(_) => None,
        }
    }

    /// The value, if it is one.
    pub fn as_dynamic(self) -> Option<Value> {
        match self {
            Self::Static(_) => None,
            Self::Dynamic(value) => Some(value),
        }
    }
}

impl DynOffsetSizeAndStrideOpInterface {
    /// Where the slice starts in each dimension.
    pub fn mixed_offsets(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.static_offsets(ir), self.offsets(ir))
    }

    /// How many elements the slice has in each dimension.
    pub fn mixed_sizes(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.static_sizes(ir), self.sizes(ir))
    }

    /// How far apart the slice's elements are in each dimension.
    pub fn mixed_strides(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.static_strides(ir), self.strides(ir))
    }
}

/// Checks that a mixed list of `noun`s has `len` entries, and an operand for each dynamic one.
pub fn verify_mixed(noun: &str, len: usize, statics: &[i64], dynamics: &[Value]) -> Result {
    ensure!(statics.len() == len, "expected {len} {noun} values, got {}", statics.len());
    let expected = shape::dynamic_count(statics);
    ensure!(dynamics.len() == expected, "expected {expected} dynamic {noun} values");
    Ok(())
}

/// Checks the lengths of a slice's three lists, and that no offset or size is negative.
pub(super) fn verify(slice: DynOffsetSizeAndStrideOpInterface, ir: &Ir) -> Result {
    let [offsets, sizes, strides] = slice.list_lengths(ir);
    verify_mixed("offset", offsets, slice.static_offsets(ir), slice.offsets(ir))?;
    verify_mixed("size", sizes, slice.static_sizes(ir), slice.sizes(ir))?;
    verify_mixed("stride", strides, slice.static_strides(ir), slice.strides(ir))?;
    for (noun, numbers) in
        [("offsets", slice.static_offsets(ir)), ("sizes", slice.static_sizes(ir))]
    {
        for &number in numbers {
            ensure!(
                number >= 0 || number == DYNAMIC,
                "expected {noun} to be non-negative, but got {number}"
            );
        }
    }
    Ok(())
}
