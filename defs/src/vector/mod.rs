//! The `vector` dialect: vectors of any rank, of fixed or scalable size.

mod canonicalize;
mod combine;
mod dims;
#[rustfmt::skip]
mod generated;
mod mask;
mod meaning;
mod memory;
mod parts;
mod product;
mod rearrange;
mod reduce;
mod transfer;
mod transfer_syntax;

pub use generated::*;
pub use parts::POISON_INDEX;
pub use transfer::{default_permutation_map, transfer_mask_type};
