//! The IR: ops, values, blocks and regions in one arena, named by `u32` handles.
//!
//! Queries are methods of the handles and take `&Ir`; changes are methods of [`Ir`]. Every operand
//! is in the use list of its value, and the ops of a block carry increasing order numbers.

mod arena;
mod attributes;
mod block;
mod body;
mod builder;
mod clone;
mod create;
pub(crate) mod deferred;
mod draft;
mod erase;
mod excerpt;
mod groups;
mod journal;
mod op;
mod placement;
mod region;
pub(crate) mod replacements;
mod typed;
mod uses;
mod value;
mod walk;

use std::ops::Deref;
use std::sync::Arc;

use arena::{Arena, Pool};
pub use arena::{Block, Op, Region, Value};
pub use builder::Builder;
pub(crate) use builder::forward;
pub use clone::Mapping;
pub use create::{OpName, OpState, Values};
pub use draft::{BuildOp, Draft};
pub(crate) use excerpt::{Excerpt, Scratch};
pub(crate) use groups::segment_size;
pub use journal::{Change, Checkpoint};
pub use placement::InsertPoint;
pub use typed::{OpView, TypedOp};
pub use uses::Use;
pub use value::Definition;
pub use walk::{Visit, Visits, Walk};

use crate::rewrite::Listener;
use crate::{Attr, Context, ExternalResources, Location};

/// Owns ops, values, blocks and regions, and gives access to their [`Context`].
///
/// A handle is never reused. Using one after its object was erased panics, and never reaches
/// another object; `is_live` tells beforehand.
pub struct Ir {
    context: Arc<Context>,
    ops: Arena<Op, op::OpData>,
    extras: Arena<arena::ExtrasId, op::Extras>,
    values: Arena<Value, value::ValueData>,
    argument_locations: Vec<Location>,
    blocks: Arena<Block, block::BlockData>,
    regions: Arena<Region, region::RegionData>,
    operands: uses::Operands,
    result_lists: Pool<Value>,
    region_lists: Pool<Region>,
    successor_lists: Pool<Block>,
    property_lists: Pool<Option<Attr>>,
    journal: journal::Journal,
    pub(crate) rewrite_listeners: Vec<Box<dyn Listener>>,
    /// What the text that was read carried for other tools, to pass on when printing.
    pub(crate) external_resources: ExternalResources,
}

impl Ir {
    /// An empty arena. Several may share one `Arc<Context>`, on different threads too.
    pub fn new(context: impl Into<Arc<Context>>) -> Self {
        Self {
            context: context.into(),
            ops: Arena::default(),
            extras: Arena::default(),
            values: Arena::default(),
            argument_locations: Vec::new(),
            blocks: Arena::default(),
            regions: Arena::default(),
            operands: uses::Operands::default(),
            result_lists: Pool::default(),
            region_lists: Pool::default(),
            successor_lists: Pool::default(),
            property_lists: Pool::default(),
            journal: journal::Journal::default(),
            rewrite_listeners: Vec::new(),
            external_resources: ExternalResources::default(),
        }
    }

    /// Makes room for about `ops` more ops and their usual parts, which saves moving the tables.
    pub fn reserve(&mut self, ops: usize) {
        self.ops.reserve(ops);
        self.values.reserve(ops);
        self.result_lists.reserve(ops);
        self.property_lists.reserve(ops);
        self.operands.reserve(2 * ops);
        self.blocks.reserve(ops / 2);
        self.extras.reserve(ops / 2);
    }

    /// Forgets all objects and keeps their memory. Their handles will be given out again.
    fn clear(&mut self) {
        self.ops.clear();
        self.extras.clear();
        self.values.clear();
        self.argument_locations.clear();
        self.blocks.clear();
        self.regions.clear();
        self.operands.clear();
        self.result_lists.clear();
        self.region_lists.clear();
        self.successor_lists.clear();
        self.property_lists.clear();
        self.journal.clear();
    }

    /// The context. A clone of it lets borrowed shapes and names outlive changes to the IR.
    pub fn context(&self) -> &Arc<Context> {
        &self.context
    }

    /// How many ops were ever created: the size of a table indexed by [`Op::index`].
    pub fn op_count(&self) -> usize {
        self.ops.len()
    }

    /// How many values were ever created: the size of a table indexed by [`Value::index`].
    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    /// How many blocks were ever created: the size of a table indexed by [`Block::index`].
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The live ops that were created since [`Ir::op_count`] was `count`, oldest first.
    pub fn ops_created_since(&self, count: usize) -> impl DoubleEndedIterator<Item = Op> {
        self.ops.live_since(count)
    }
}

impl Deref for Ir {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.context
    }
}
