//! Reads TableGen and evaluates it to records.

mod records;
mod store;
mod unit;
mod value;

pub use records::{Record, Records};
pub use value::{Dag, DagArg, List, Value, ValueKind};
