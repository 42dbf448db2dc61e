//! Changes IR through patterns: greedily, or as a conversion from some ops and types to others.
//!
//! ```
//! use ods_runtime::rewrite::{Patterns, require};
//!
//! let mut patterns = Patterns::new();
//! patterns.add_for_any(|op, rewriter| {
//!     require(op.name(rewriter) == "demo.identity")?;
//!     let input = op.operand(rewriter, 0);
//!     rewriter.replace_op(op, &[input]);
//!     Ok(())
//! });
//! ```

mod block_merging;
mod casts;
mod constants;
mod conversion;
mod fold;
mod greedy;
mod listener;
mod pattern;
mod regions;
mod rule;
mod trace;
mod worklist;

pub use block_merging::merge_identical_blocks;
pub use casts::{UNREALIZED_CAST, reconcile_casts};
pub use constants::merge_constants;
pub use conversion::{Conversion, ConversionRewriter, Legality, TypeConverter};
pub use greedy::{GreedyConfig, GreedyOutcome};
pub use listener::{Attempt, Listener};
pub use pattern::{Failure, NoMatch, Pattern, PatternName, Patterns, Rewrite, require};
pub use regions::{erase_dead_values, erase_redundant_arguments, erase_unreachable_blocks};
pub use rule::{Canonicalizer, Rule};
pub use trace::Trace;

/// MLIR's word for the [`Builder`](crate::Builder) that a pattern gets.
pub type Rewriter<'a> = crate::Builder<'a>;
