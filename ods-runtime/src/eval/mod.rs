//! What ops compute: the values of a running program, and what all dialects share to compute them.
//!
//! An op's [`Evaluate`](crate::hooks::Evaluate) hook is a pure function of its operands' values. It
//! gives values, which may be poison, or an error, which is undefined behaviour. An `index` has 64
//! bits, and a scalable vector its least size.
//!
//! ```
//! use ods_runtime::eval::map_ints;
//! use ods_runtime::prelude::*;
//!
//! /// The meaning of an op that shifts integers, or vectors or tensors of them.
//! fn shift(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
//!     map_ints(op, ir, operands, |[value, amount]| value.shift_left(amount))
//! }
//! ```

mod attribute;
mod bits;
mod cells;
mod constants;
mod datum;
mod elements;
mod lanes;
mod memory;
mod operands;
mod races;

pub use attribute::AttrMeaning;
pub use constants::constant_attribute;
pub use datum::{Data, Datum, Evaluated};
pub use elements::{Dims, Elements, for_each_index};
pub(crate) use elements::{ElementLimit, next_index};
pub use lanes::{Lane, map_floats, map_ints, map_lanes};
pub use memory::{Buffer, MemRef, Storage};
pub use operands::Operands;
pub(crate) use races::Races;
