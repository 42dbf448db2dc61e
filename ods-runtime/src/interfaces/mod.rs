//! MLIR's standard op interfaces, as the prelude declares them, and the rules that come with them.

mod branch;
mod cast;
mod destination;
mod function;
#[rustfmt::skip]
mod generated;
mod loops;
mod region_branch;
mod strided;

pub use function::{Callee, verify_entry_arguments};
pub use generated::*;
pub use region_branch::{RegionEdge, RegionSuccessor, RegionSuccessors, forwarded_operands};
pub use strided::{Mixed, verify_mixed};
