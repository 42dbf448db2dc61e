//! Infers the type of each tensor's buffer, before any op is rewritten.
//!
//! The ops are asked in the order of the text. The table notes which types each answer rested on,
//! and asks again when one of them arrives or changes. So loops and branches reach a fixed point
//! without recursion, and each value is asked about a bounded number of times.

use std::collections::VecDeque;

use ods_defs::bufferization::DynTensorLikeType;
use ods_runtime::prelude::*;
use ods_runtime::{BaseMemRefType, Definition, SmallVec, Visit};

use super::Rewriter;
use crate::bufferize::{Alias, Facts, Layout};

/// How often a value's type may change. Memrefs need few changes to become fully dynamic.
const MAX_CHANGES: u8 = 64;

/// A type that rests on more than this many others is not revised for each of them in turn.
const MANY_SOURCES: usize = 16;

#[derive(Clone, Copy, Default)]
struct Entry {
    ty: Option<Type>,
    /// The latest link to a value whose type rests on this one.
    dependents: Option<u32>,
    /// The index of the operand whose buffer the value has, once `has_been_asked`.
    equivalent_operand: Option<u32>,
    has_been_asked: bool,
    changes: u8,
    is_stale: bool,
    has_many_sources: bool,
}

#[derive(Default)]
pub(super) struct Table {
    entries: Vec<Entry>,
    /// A dependent, and the link before it in the same list.
    links: Vec<(Value, Option<u32>)>,
    stale: VecDeque<Value>,
    /// The stale values with many sources, which wait until all others are settled.
    postponed: VecDeque<Value>,
    /// The value whose type is being inferred.
    asking: Option<Value>,
    /// Whether that takes a type which is not known yet.
    is_blocked: bool,
}

impl Table {
    fn entry(&mut self, value: Value) -> &mut Entry {
        if value.index() >= self.entries.len() {
            self.entries.resize(value.index() + 1, Entry::default());
        }
        &mut self.entries[value.index()]
    }

    fn look_up(&mut self, value: Value) -> Option<Type> {
        if let Some(dependent) = self.asking {
            let link = u32::try_from(self.links.len()).expect("there are fewer than 2^32 uses");
            let previous = self.entry(value).dependents.replace(link);
            self.links.push((dependent, previous));
        }
        self.entry(value).ty
    }

    fn record(&mut self, value: Value, ty: Type) -> Result {
        let entry = self.entry(value);
        if entry.ty.replace(ty) == Some(ty) {
            return Ok(());
        }
        entry.changes += 1;
        ensure!(entry.changes <= MAX_CHANGES, "has a buffer whose type never settles");
        let mut next = entry.dependents.take();
        while let Some(link) = next {
            let (dependent, previous) = self.links[link as usize];
            let entry = self.entry(dependent);
            if !std::mem::replace(&mut entry.is_stale, true) {
                match entry.has_many_sources && entry.ty.is_some() {
                    true => self.postponed.push_back(dependent),
                    false => self.stale.push_back(dependent),
                }
            }
            next = previous;
        }
        Ok(())
    }

    /// Puts off the current question. The error only unwinds it, and is never shown.
    fn block(&mut self) -> Error {
        self.is_blocked = true;
        Error::new("has a buffer whose type depends only on itself")
    }
}

impl Rewriter<'_> {
    /// The type of the buffer that holds `tensor`.
    pub fn buffer_type(&mut self, tensor: Value) -> Result<Type> {
        let known = self.known_buffer_type(tensor)?;
        known.ok_or_else(|| self.types.block())
    }

    /// The type of the buffer of `value`, which may be that of any of the tensors `sources`.
    ///
    /// A source may depend on `value`, as what a loop yields does on its argument.
    pub fn merged_buffer_type(
        &mut self,
        value: Value,
        sources: impl IntoIterator<Item = Value>,
    ) -> Result<Type> {
        // Going on from the last answer lets types only widen, so that cycles end.
        let mut merged = self.types.entry(value).ty;
        for source in sources {
            merged = match (merged, self.known_buffer_type(source)?) {
                (Some(first), Some(second)) => Some(self.reconcile(value, first, second)?),
                (first, second) => first.or(second),
            };
        }
        merged.ok_or_else(|| self.types.block())
    }

    /// The type of the buffer of `value`, as far as the other answers of its op tell it.
    pub fn default_buffer_type(&mut self, value: Value) -> Result<Type> {
        if let Definition::Argument(block, index) = value.definition(self)
            && !block.is_entry(self)
        {
            let sources = self.incoming_values(block, index)?;
            return self.merged_buffer_type(value, sources);
        }
        let op = owner(value, self);
        if let Some(operand) = self.equivalent_operand(op, value) {
            return self.buffer_type(operand.value(self));
        }
        let bufferizable = self.options.bufferizable(op, self);
        if bufferizable.is_some_and(|op| op.allocates(self, value)) {
            let tensor = value.ty(self);
            return self.allocated_type(tensor, self.default_memory_space(tensor)?);
        }
        self.unknown_type(value.ty(self))
    }

    /// The memory space of the buffer that holds `tensor`.
    pub fn memory_space(&mut self, tensor: Value) -> Result<Option<Attr>> {
        let memref = self.buffer_type(tensor)?.cast::<BaseMemRefType>(self);
        Ok(memref.and_then(|memref| memref.memory_space(self)))
    }

    /// The memory space for a tensor of this type, where nothing else tells it.
    pub fn default_memory_space(&self, tensor: Type) -> Result<Option<Attr>> {
        self.options.memory_space.of(self, tensor)
    }

    /// The type of a new buffer for a tensor of this type.
    pub fn allocated_type(&self, tensor: Type, space: Option<Attr>) -> Result<Type> {
        self.converted_type(tensor, Layout::Identity, space)
    }

    /// The memref with `layout` for a builtin tensor type. A user's type picks its own buffer.
    pub(in crate::bufferize) fn converted_type(
        &self,
        tensor: Type,
        layout: Layout,
        space: Option<Attr>,
    ) -> Result<Type> {
        match tensor.cast::<DynTensorLikeType>(self) {
            Some(tensor) => tensor.buffer_type(self),
            None => layout.memref_for(self, tensor, space),
        }
    }

    fn unknown_type(&self, tensor: Type) -> Result<Type> {
        let space = self.default_memory_space(tensor)?;
        match &self.options.hooks.unknown_type {
            Some(hook) => hook(self, tensor, space),
            None => self.converted_type(tensor, self.options.unknown_layout, space),
        }
    }

    /// The values of `op` that are sure to have the buffer of one of its operands, each with that operand.
    pub(super) fn equivalent_operands(&self, op: Op) -> SmallVec<[(Value, Use); 2]> {
        let (mut pairs, facts) = (SmallVec::new(), Facts::default());
        let Some(bufferizable) = self.options.bufferizable(op, self) else {
            return pairs;
        };
        for operand in op.operand_uses(self).filter(|at| self.is_tensor(at.value(self))) {
            let aliases = bufferizable.aliases(self, operand.index, &facts).into_iter();
            let sure = aliases.filter(|alias| {
                *alias == Alias::equivalent(alias.value) && self.is_tensor(alias.value)
            });
            pairs.extend(sure.map(|alias| (alias.value, operand)));
        }
        pairs
    }

    /// The one of those for `value`. Its op is asked once for all of its values.
    fn equivalent_operand(&mut self, op: Op, value: Value) -> Option<Use> {
        if !self.types.entry(value).has_been_asked {
            let ir: &Ir = &self.builder;
            let arguments = op.regions(ir).iter().flat_map(|region| region.arguments(ir));
            for &value in op.results(ir).iter().chain(arguments) {
                self.types.entry(value).has_been_asked = true;
            }
            for (value, operand) in self.equivalent_operands(op) {
                if owner(value, self) == op {
                    self.types.entry(value).equivalent_operand = operand.index.try_into().ok();
                }
            }
        }
        self.types.entry(value).equivalent_operand.map(|index| Use { op, index: index as usize })
    }

    fn reconcile(&self, value: Value, first: Type, second: Type) -> Result<Type> {
        if first == second {
            return Ok(first);
        }
        if let Some(hook) = &self.options.hooks.reconcile {
            return hook(self, first, second);
        }
        let space = |ty: Type| Some(ty.cast::<BaseMemRefType>(self)?.memory_space(self));
        let cause = match (space(first), space(second)) {
            (Some(space), Some(other)) if space == other => {
                return Layout::FullyDynamic.memref_for(self, value.ty(self), space);
            }
            (Some(_), Some(_)) => "which have inconsistent memory spaces",
            _ => "and there is no 'reconcile' hook",
        };
        bail!(
            "needs one type for '{}' and '{}', {cause}",
            first.display(self),
            second.display(self)
        )
    }

    /// `None` while the inference has not reached `tensor`.
    fn known_buffer_type(&mut self, tensor: Value) -> Result<Option<Type>> {
        if let Some(buffer) = self.existing_buffer(tensor) {
            return Ok(Some(buffer.ty(self)));
        }
        if let Some(ty) = self.types.look_up(tensor) {
            return Ok(Some(ty));
        }
        let op = owner(tensor, self);
        let ty = match self.options.bufferizable(op, self) {
            Some(_) if self.types.asking.is_some() => return Ok(None),
            // The op was built after the inference.
            Some(bufferizable) => bufferizable.buffer_type(tensor, self),
            None => self.unknown_type(tensor.ty(self)),
        };
        let ty = ty.map_err(|error| op.blame(self, error))?;
        self.types.entry(tensor).ty = Some(ty);
        Ok(Some(ty))
    }

    /// Infers the buffer types of all that `roots` and the ops in them define.
    pub(in crate::bufferize) fn infer_types(&mut self, roots: &[Op]) -> Result {
        let mut tensors = Vec::new();
        // The types in a loop settle before anything after it is asked about.
        let mut region_ends = Vec::new();
        for visit in roots.iter().flat_map(|root| root.visits(self)) {
            match visit {
                Visit::Enter(op) => {
                    let blocks = op.regions(self).iter().flat_map(|region| region.blocks(self));
                    let arguments = blocks.flat_map(|block| block.arguments(self));
                    tensors.extend(arguments.filter(|&&value| self.is_inferred(op, value)));
                }
                Visit::Leave(op) => {
                    region_ends.extend((!op.regions(self).is_empty()).then_some(tensors.len()));
                    let results = op.results(self).iter();
                    tensors.extend(results.filter(|&&value| self.is_inferred(op, value)));
                }
            }
        }
        let mut start = 0;
        for end in region_ends.into_iter().chain([tensors.len()]) {
            tensors[start..end].iter().try_for_each(|&tensor| self.infer(tensor))?;
            self.settle()?;
            start = end;
        }
        self.settle_all()?;
        tensors.into_iter().try_for_each(|tensor| self.assume_if_unreached(tensor))
    }

    fn is_inferred(&self, op: Op, value: Value) -> bool {
        self.is_tensor(value) && self.options.bufferizable(op, self).is_some()
    }

    fn infer(&mut self, tensor: Value) -> Result {
        let op = owner(tensor, self);
        let bufferizable = self.options.bufferizable(op, self).expect("only such ops are asked");
        self.types.asking = Some(tensor);
        let links = self.types.links.len();
        let answer = bufferizable.buffer_type(tensor, self);
        self.types.entry(tensor).has_many_sources = self.types.links.len() - links > MANY_SOURCES;
        self.types.asking = None;
        if std::mem::take(&mut self.types.is_blocked) {
            return Ok(());
        }
        let recorded = answer.and_then(|ty| self.types.record(tensor, ty));
        recorded.map_err(|error| op.blame(self, error))
    }

    fn settle(&mut self) -> Result {
        while let Some(tensor) = self.types.stale.pop_front() {
            self.types.entry(tensor).is_stale = false;
            self.infer(tensor)?;
        }
        Ok(())
    }

    fn settle_all(&mut self) -> Result {
        self.settle()?;
        while let Some(tensor) = self.types.postponed.pop_front() {
            self.types.stale.push_back(tensor);
            self.settle()?;
        }
        Ok(())
    }

    /// No buffer ever arrives at a value in unreachable code, so any type will do.
    fn assume_if_unreached(&mut self, tensor: Value) -> Result {
        if self.types.entry(tensor).ty.is_some() {
            return Ok(());
        }
        let ty = self.unknown_type(tensor.ty(self));
        let recorded = ty.and_then(|ty| self.types.record(tensor, ty));
        recorded.map_err(|error| owner(tensor, self).blame(self, error))?;
        self.settle_all()
    }
}

/// The op that has `value` as a result, or as an argument of one of its blocks.
fn owner(value: Value, ir: &Ir) -> Op {
    match value.definition(ir) {
        Definition::Result(op, _) => op,
        Definition::Argument(block, _) => block.parent_op(ir).expect("the block is in an op"),
    }
}
