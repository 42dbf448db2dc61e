//! What an op is and holds.

use super::arena::{ExtrasId, List, to_u32};
use super::journal::Entry;
use super::uses::OperandList;
use crate::{
    Block, Context, Error, Ir, Location, Name, NamedAttr, Op, OpInfo, OpName, Region, Traits, Type,
    Value,
};

pub(super) struct OpData {
    pub(super) info: &'static OpInfo,
    pub(super) location: Location,
    pub(super) parent: Option<Block>,
    pub(super) previous: Option<Op>,
    pub(super) next: Option<Op>,
    pub(super) order: u64,
    pub(super) operands: OperandList,
    pub(super) results: List,
    pub(super) regions: List,
    pub(super) properties: List,
    pub(super) extras: Option<ExtrasId>,
}

/// What few ops have, kept apart so that the record of each op is small.
#[derive(Default)]
pub(super) struct Extras {
    /// The name of an op that has no definition.
    pub(super) name: Option<Name>,
    pub(super) successors: List,
    /// Sorted by name.
    pub(super) discardable: Box<[NamedAttr]>,
}

impl Op {
    /// What kind of op this is.
    #[inline]
    pub fn op_name(self, ir: &Ir) -> OpName {
        match self.extras(ir).and_then(|extras| extras.name) {
            Some(name) => OpName::Unregistered(name),
            None => OpName::Registered(self.info(ir)),
        }
    }

    /// The op's definition; an empty one if it is not registered.
    #[inline]
    pub fn info(self, ir: &Ir) -> &'static OpInfo {
        ir.ops[self].info
    }

    /// The full name, such as `arith.addi`.
    #[inline]
    pub fn name(self, ir: &Ir) -> &str {
        self.op_name(ir).as_str(ir)
    }

    /// The part of the name before the first dot.
    pub fn dialect_name(self, ir: &Ir) -> &str {
        let name = self.name(ir);
        crate::context::dialect_prefix(name).unwrap_or(name)
    }

    /// Whether the op has a definition.
    #[inline]
    pub fn is_registered(self, ir: &Ir) -> bool {
        matches!(self.op_name(ir), OpName::Registered(_))
    }

    /// Whether the op has all of `traits`.
    #[inline]
    pub fn has_trait(self, ir: &Ir, traits: Traits) -> bool {
        self.info(ir).traits.contains(traits)
    }

    /// Whether the op has all of `traits`, or no definition that could rule them out.
    #[inline]
    pub fn might_have_trait(self, ir: &Ir, traits: Traits) -> bool {
        !self.is_registered(ir) || self.has_trait(ir, traits)
    }

    /// Whether the op has the dialect's own trait called `marker`.
    pub fn has_marker(self, ir: &Ir, marker: &str) -> bool {
        self.info(ir).markers.contains(&marker)
    }

    /// Where the op came from.
    #[inline]
    pub fn location(self, ir: &Ir) -> Location {
        ir.ops[self].location
    }

    /// An error at the op, which reads `'dialect.name' op message`.
    pub fn error(self, ir: &Ir, message: impl Into<String>) -> Error {
        self.blame(ir, Error::new(message))
    }

    /// Gives an error that has no location yet the op's name and location.
    pub fn blame(self, ir: &Ir, error: Error) -> Error {
        error.in_op(self.name(ir), self.location(ir))
    }

    /// All operands.
    #[inline]
    pub fn operands(self, ir: &Ir) -> &[Value] {
        ir.operands.values(ir.ops[self].operands)
    }

    /// The operand at `index`, which must exist.
    #[inline]
    pub fn operand(self, ir: &Ir, index: usize) -> Value {
        self.operands(ir)[index]
    }

    /// The types of all operands.
    #[inline]
    pub fn operand_types(
        self,
        ir: &Ir,
    ) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        ir.types_of(self.operands(ir))
    }

    /// All results.
    #[inline]
    pub fn results(self, ir: &Ir) -> &[Value] {
        &ir.result_lists[ir.ops[self].results]
    }

    /// The result at `index`, which must exist.
    #[inline]
    pub fn result(self, ir: &Ir, index: usize) -> Value {
        self.results(ir)[index]
    }

    /// The types of all results.
    #[inline]
    pub fn result_types(
        self,
        ir: &Ir,
    ) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        ir.types_of(self.results(ir))
    }

    /// Whether any result is used.
    pub fn has_uses(self, ir: &Ir) -> bool {
        self.results(ir).iter().any(|result| result.has_uses(ir))
    }

    /// All regions.
    #[inline]
    pub fn regions(self, ir: &Ir) -> &[Region] {
        &ir.region_lists[ir.ops[self].regions]
    }

    /// The region at `index`, which must exist.
    #[inline]
    pub fn region(self, ir: &Ir, index: usize) -> Region {
        self.regions(ir)[index]
    }

    /// The blocks that control may go to next.
    #[inline]
    pub fn successors(self, ir: &Ir) -> &[Block] {
        self.extras(ir).map_or(&[], |extras| &ir.successor_lists[extras.successors])
    }

    /// The successor at `index`, which must exist.
    #[inline]
    pub fn successor(self, ir: &Ir, index: usize) -> Block {
        self.successors(ir)[index]
    }

    #[inline]
    pub(super) fn extras(self, ir: &Ir) -> Option<&Extras> {
        Some(&ir.extras[ir.ops[self].extras?])
    }
}

impl Ir {
    /// Changes where `op` is said to come from.
    pub fn set_location(&mut self, op: Op, location: Location) {
        let old = std::mem::replace(&mut self.ops[op].location, location);
        self.journal.note(Entry::Location(op, old));
    }

    /// Gives `ops`, and all ops and block arguments inside them, the location that `map` makes of theirs.
    pub fn map_locations(
        &mut self,
        ops: &[Op],
        mut map: impl FnMut(Location, &Context) -> Location,
    ) {
        for op in ops.iter().flat_map(|op| op.walk(self)).collect::<Vec<_>>() {
            self.set_location(op, map(op.location(self), self));
            let blocks = op.regions(self).iter().flat_map(|region| region.blocks(self));
            for block in blocks.copied().collect::<Vec<_>>() {
                for index in 0..block.arguments(self).len() {
                    let location = map(block.argument(self, index).location(self), self);
                    self.set_argument_location(block, index, location);
                }
            }
        }
    }

    /// Redirects the successor at `index`, which must exist.
    pub fn set_successor(&mut self, op: Op, index: usize, block: Block) {
        let successors = self.extras_mut(op).successors;
        let old = std::mem::replace(&mut self.successor_lists[successors][index], block);
        self.journal.note(Entry::Successor(op, to_u32(index), old));
    }

    /// A copy of the extras `id` of `source`, with the successors as they are there.
    pub(super) fn copy_extras(&mut self, source: &Ir, id: ExtrasId) -> ExtrasId {
        let Extras { name, successors, ref discardable } = source.extras[id];
        let successors =
            self.successor_lists.add(source.successor_lists[successors].iter().copied());
        self.extras.push(Extras { name, successors, discardable: discardable.clone() })
    }

    /// The extras of `op`, which are added if it has none.
    pub(super) fn extras_mut(&mut self, op: Op) -> &mut Extras {
        let id = &mut self.ops[op].extras;
        let id = *id.get_or_insert_with(|| self.extras.push(Extras::default()));
        &mut self.extras[id]
    }
}
