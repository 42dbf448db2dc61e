//! The analyses that passes share. They know no dialect, and ask only interfaces and traits.
//!
//! Each describes the IR as it was when it was made, so make a new one after a change that concerns it.

mod buffer_flow;
mod call_graph;
mod control_flow;
pub(crate) mod dominance;
pub mod graph;
mod liveness;
mod symbol_uses;

pub use buffer_flow::{BufferFlow, ViewBases, viewed_buffer};
pub use call_graph::CallGraph;
pub use control_flow::{ControlFlowGraph, Edge, exits};
pub use dominance::Dominance;
pub use liveness::Liveness;
pub use symbol_uses::{SymbolUse, SymbolUses};

pub use crate::symbols::SymbolTables;
