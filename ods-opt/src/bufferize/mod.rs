//! One-Shot Bufferize: turns tensors into buffers, with few copies.
//!
//! The analysis first inserts a tensor copy wherever an op may not work on its operand's own
//! buffer. After that, each op is rewritten on its own. Both steps know ops only as [`Bufferizable`].

mod alias;
mod analysis;
mod capture;
mod defaults;
mod driver;
#[rustfmt::skip]
mod generated;
mod hooks;
mod lower;
mod memory;
mod models;
mod options;
mod pass;
mod rewriter;
mod strided;

pub use alias::{Alias, Aliases, Relation, Subset};
pub use analysis::{AliasSet, Facts, Outcome, Summary};
pub(crate) use capture::Capture;
pub use driver::one_shot_bufferize;
pub use generated::{
    AnalysisOrder, BoundaryLayout, Bufferizable, DynBufferizable, Layout, OneShotBufferize, PASSES,
};
pub use hooks::{Allocation, Hooks};
pub use memory::Memory;
pub use models::attach_models;
pub use options::{Heuristic, MemorySpace, Options};
pub use pass::PASS;
pub use rewriter::Rewriter;
pub(crate) use strided::{erase_unused_constants, reinterpret};
