//! How the buffer of a value relates to that of an operand, and which part of it an op touches.

use ods_defs::shared::constant_entry;
use ods_defs::tensor::Slice;
use ods_runtime::{Ir, Value};
use smallvec::SmallVec;

/// How much of an operand's buffer an alias covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// All of its elements, in the same row-major order.
    Equivalent,
    /// Any part of them, in any order.
    Unknown,
}

/// A value that may share memory with an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alias {
    /// A result or a block argument. It is a tensor, or else a buffer that the op gives for one.
    pub value: Value,
    /// What it covers, if it does share memory.
    pub relation: Relation,
    /// Whether it is sure to share memory.
    pub is_definite: bool,
}

/// The aliases of one operand.
pub type Aliases = SmallVec<[Alias; 2]>;

impl Alias {
    /// `value` has the operand's buffer.
    pub fn equivalent(value: Value) -> Self {
        Self { value, relation: Relation::Equivalent, is_definite: true }
    }

    /// `value` has some view of the operand's buffer.
    pub fn view(value: Value) -> Self {
        Self { value, relation: Relation::Unknown, is_definite: true }
    }

    /// The same, but `value` may have another buffer instead.
    pub fn perhaps(self) -> Self {
        Self { is_definite: false, ..self }
    }
}

impl From<Alias> for Aliases {
    fn from(alias: Alias) -> Self {
        smallvec::smallvec![alias]
    }
}

/// The part of a tensor that an op extracts or replaces. The numbers are those of operands.
///
/// A part that is extracted, updated and inserted where it came from needs no copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subset {
    /// The op's first result is a view of a slice.
    Extraction {
        /// The whole.
        source: usize,
        /// The part.
        slice: Slice,
    },
    /// The op overwrites a part of one operand with another.
    Insertion {
        /// The new contents of the part.
        source: usize,
        /// The whole.
        dest: usize,
        /// The part; `None` for all of `dest`.
        slice: Option<Slice>,
    },
}

/// Whether a slice may name one element several times, because a stride may be 0.
pub(super) fn may_repeat_elements(slice: &Slice, ir: &Ir) -> bool {
    slice.sizes.iter().zip(&slice.strides).any(|(&size, &stride)| {
        constant_entry(stride, ir).is_none_or(|stride| stride == 0)
            && constant_entry(size, ir).is_none_or(|size| size > 1)
    })
}

/// Whether each size of a slice is 1.
pub(super) fn has_one_element(slice: &Slice, ir: &Ir) -> bool {
    slice.sizes.iter().all(|&size| constant_entry(size, ir) == Some(1))
}
