//! One-Shot Bufferize: turns tensors into buffers, with few copies.
//!
//! The analysis first inserts a tensor copy wherever an op may not work on its operand's own
//! buffer. After that, each op is rewritten on its own. Both steps know ops only as [`Bufferizable`].

mod alias;
mod analysis;
mod defaults;
#[rustfmt::skip]
mod generated;
mod lower;
mod models;
mod options;
mod rewriter;

pub use alias::{Alias, Aliases, Relation};
pub use analysis::{Facts, insert_copies};
pub use generated::{Bufferizable, DynBufferizable};
pub use models::attach_models;
pub use options::{Heuristic, Options};
pub use rewriter::Rewriter;
