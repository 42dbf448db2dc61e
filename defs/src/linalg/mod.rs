//! The `linalg` dialect: loop nests over tensors and buffers, described by their indexing maps.
//!
//! Passes see all structured ops through [`DynLinalgOp`]. Named ops are made with [`build_named`].

mod aggregates;
mod body;
mod build;
mod canonicalize;
mod contraction;
#[rustfmt::skip]
mod generated;
mod generic;
mod meaning;
mod named;
mod nest;
mod operands;
mod primitives;
mod relayout;
mod scalars;
mod structured;
mod winograd;
mod with_body;
mod without_body;

pub use generated::*;
pub use named::build_named;
pub use nest::LoopNest;
pub use relayout::Tiling;
