//! Creates ops from their parts.

use std::borrow::BorrowMut;

use smallvec::{SmallVec, smallvec};

use super::arena::{List, to_u32};
use super::groups::segment_size;
use super::journal::Entry;
use super::op::{Extras, OpData};
use super::value::{Owner, ValueData};
use crate::verify::structure;
use crate::{
    Arity, Attr, Block, Context, GroupSizes, Ir, Location, Name, NamedAttr, Op, OpInfo, Presence,
    Region, Result, Type, Types, Value, bail,
};

/// A list of values that is usually short.
pub type Values = SmallVec<[Value; 4]>;

/// The kind of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OpName {
    /// It has this definition.
    Registered(&'static OpInfo),
    /// Only its name is known.
    Unregistered(Name),
}

static UNREGISTERED: OpInfo = OpInfo::EMPTY;

impl OpName {
    /// The kind of op that the full name `name` stands for.
    ///
    /// # Errors
    /// Several definitions share the name.
    pub fn new(context: &Context, name: &str) -> Result<Self> {
        let info = context.op_named(name)?;
        Ok(info.map_or_else(|| Self::Unregistered(Name::new(context, name)), Self::Registered))
    }

    /// The definition; an empty one if there is none.
    #[inline]
    pub fn info(self) -> &'static OpInfo {
        match self {
            Self::Registered(info) => info,
            Self::Unregistered(_) => &UNREGISTERED,
        }
    }

    /// The full name.
    #[inline]
    pub fn as_str(self, context: &Context) -> &str {
        match self {
            Self::Registered(info) => info.name,
            Self::Unregistered(name) => name.as_str(context),
        }
    }
}

impl From<&'static OpInfo> for OpName {
    fn from(info: &'static OpInfo) -> Self {
        Self::Registered(info)
    }
}

/// The parts of an op that does not exist yet.
#[derive(Clone, Debug)]
pub struct OpState {
    /// The kind of op.
    pub name: OpName,
    /// Where it comes from.
    pub location: Location,
    /// All operands.
    pub operands: Values,
    /// The size of each operand group. If complete, they become the op's segment sizes.
    pub operand_sizes: SmallVec<[i32; 4]>,
    /// The types of all results.
    pub result_types: Types,
    /// The size of each result group. If complete, they become the op's segment sizes.
    pub result_sizes: SmallVec<[i32; 4]>,
    /// Whether the result types are inferred instead.
    pub infer_result_types: bool,
    /// The inherent attributes, by slot. An unregistered op has one slot, for its `<...>`.
    pub properties: SmallVec<[Option<Attr>; 4]>,
    /// Attributes by name, in any order. Later ones win, and inherent ones move to their slots.
    pub attributes: Vec<NamedAttr>,
    /// The successors.
    pub successors: SmallVec<[Block; 2]>,
    /// The regions, which must be in no op yet.
    pub regions: SmallVec<[Region; 2]>,
}

impl OpState {
    /// An op with no parts.
    #[inline]
    pub fn new(name: impl Into<OpName>, location: Location) -> Self {
        let name = name.into();
        let slots = match name {
            OpName::Registered(info) => info.attributes.len(),
            OpName::Unregistered(_) => 1,
        };
        Self {
            name,
            location,
            operands: SmallVec::new(),
            operand_sizes: SmallVec::new(),
            result_types: SmallVec::new(),
            result_sizes: SmallVec::new(),
            infer_result_types: false,
            properties: if slots <= 4 {
                SmallVec::from_buf_and_len([None; 4], slots)
            } else {
                smallvec![None; slots]
            },
            attributes: Vec::new(),
            successors: SmallVec::new(),
            regions: SmallVec::new(),
        }
    }

    /// The parts of `op` without its regions, as the start of a changed copy.
    pub fn like(op: Op, ir: &Ir) -> Self {
        Self {
            operands: op.operands(ir).into(),
            result_types: op.result_types(ir).collect(),
            properties: op.properties(ir).into(),
            attributes: op.discardable_attrs(ir).to_vec(),
            successors: op.successors(ir).into(),
            ..Self::new(op.op_name(ir), op.location(ir))
        }
    }

    /// The op's definition.
    #[inline]
    pub fn info(&self) -> &'static OpInfo {
        self.name.info()
    }

    /// Fills or empties a slot.
    #[inline]
    pub fn set_property(&mut self, slot: usize, value: impl Into<Option<Attr>>) {
        self.properties[slot] = value.into();
    }

    /// Sets the attribute called `name`, inherent or not.
    pub fn set_attr(&mut self, context: &Context, name: &str, value: impl Into<Attr>) {
        match self.info().slot_named(name) {
            Some(slot) => self.set_property(slot, value.into()),
            None => self.attributes.push(NamedAttr::new(context, name, value)),
        }
    }

    /// The attribute called `name`, inherent or not.
    pub fn attr(&self, context: &Context, name: &str) -> Option<Attr> {
        let named = self.attributes.iter().rfind(|attr| attr.name.as_str(context) == name);
        named.map(|attr| attr.value).or_else(|| self.properties[self.info().slot_named(name)?])
    }

    /// Adds the values of the next declared operand.
    #[inline]
    pub fn add_operand_group(&mut self, values: &[Value]) {
        match *values {
            // The usual case, and much cheaper than a copy of unknown length.
            [only] => self.operands.push(only),
            _ => self.operands.extend_from_slice(values),
        }
        self.operand_sizes.push(segment_size(values));
    }

    /// Adds the lists of the next declared operand, which is a variadic of variadics.
    pub fn add_operand_subgroups(&mut self, context: &Context, lists: &[impl AsRef<[Value]>]) {
        let group = self.info().operands.get(self.operand_sizes.len());
        if let Some(Arity::VariadicOfVariadic(slot)) = group.map(|group| group.arity) {
            let sizes: Vec<i32> = lists.iter().map(|list| segment_size(list.as_ref())).collect();
            self.set_property(slot, Attr::i32s(context, &sizes));
        }
        let values: Values = lists.iter().flat_map(AsRef::as_ref).copied().collect();
        self.add_operand_group(&values);
    }

    /// Adds the types of the next declared result.
    #[inline]
    pub fn add_result_group(&mut self, types: &[Type]) {
        self.result_types.extend_from_slice(types);
        self.result_sizes.push(segment_size(types));
    }

    /// Refuses groups that were given in different sizes although the op shares its values out
    /// evenly: it would be valid, but with values in the wrong groups.
    #[inline]
    fn check_even_groups(&self) -> Result {
        let is_uniform = |sizes: &[i32]| sizes.iter().all(|&size| size == sizes[0]);
        match is_uniform(&self.operand_sizes) && is_uniform(&self.result_sizes) {
            true => Ok(()),
            false => self.compare_groups(),
        }
    }

    fn compare_groups(&self) -> Result {
        let info = self.info();
        for (noun, rule, groups, sizes) in [
            ("operands", info.operand_sizes, info.operands, &self.operand_sizes),
            ("results", info.result_sizes, info.results, &self.result_sizes),
        ] {
            let mut varying =
                groups.iter().zip(sizes).filter(|(group, _)| group.arity != Arity::Single);
            if rule == GroupSizes::Even
                && let Some((first, size)) = varying.next()
                && let Some((other, other_size)) = varying.find(|(_, other)| *other != size)
            {
                let (op, first, other) = (info.name, first.name, other.name);
                let message = format!(
                    "'{op}' op {noun} '{first}' and '{other}' must have the same size, but have {size} and {other_size}"
                );
                return Err(crate::Error::new(message).at(self.location));
            }
        }
        Ok(())
    }

    /// Fills the slots from names, group sizes and defaults, and sorts the other attributes.
    fn settle_attributes(&mut self, context: &Context) {
        let info = self.info();
        if !self.attributes.is_empty() {
            self.attributes.retain(|attr| {
                let slot = info.slot_named(attr.name.as_str(context));
                slot.inspect(|&slot| self.properties[slot] = Some(attr.value)).is_none()
            });
            self.attributes.reverse();
            self.attributes.sort_by_key(|attr| attr.name.as_str(context));
            self.attributes.dedup_by_key(|attr| attr.name);
        }
        for (rule, groups, sizes) in [
            (info.operand_sizes, info.operands, &self.operand_sizes),
            (info.result_sizes, info.results, &self.result_sizes),
        ] {
            if let GroupSizes::Listed(slot) = rule
                && sizes.len() == groups.len()
            {
                self.properties[slot] = Some(Attr::i32s(context, sizes));
            }
        }
        // Without operands there is only one way to divide them up.
        if let GroupSizes::Listed(slot) = info.operand_sizes
            && self.operands.is_empty()
        {
            self.properties[slot]
                .get_or_insert_with(|| Attr::i32s(context, &vec![0; info.operands.len()]));
        }
        for (slot, property) in info.attributes.iter().zip(&mut self.properties) {
            if let (Presence::Defaulted(make), None) = (slot.presence, *property) {
                *property = Some(make(context));
            }
        }
    }
}

impl Ir {
    /// Creates an op that is in no block yet, without verifying it. A `state` is large, so a hot
    /// loop does well to lend it; what is left in it afterwards is unspecified.
    ///
    /// # Errors
    /// Groups that must be as large as each other are not, or result types cannot be inferred.
    #[inline]
    pub fn create(&mut self, mut state: impl BorrowMut<OpState>) -> Result<Op> {
        self.create_from(state.borrow_mut())
    }

    fn create_from(&mut self, state: &mut OpState) -> Result<Op> {
        state.check_even_groups()?;
        let op = self.create_without_results(state);
        if state.infer_result_types {
            state.result_types = self.infer(op).map_err(|error| self.abandon(op, error))?;
        }
        self.add_results(op, &state.result_types);
        Ok(op)
    }

    /// Erases an op that could not be completed, and blames it for `error`.
    pub(super) fn abandon(&mut self, op: Op, error: crate::Error) -> crate::Error {
        let error = op.blame(self, error);
        self.erase(op);
        error
    }

    pub(super) fn create_without_results(&mut self, state: &mut OpState) -> Op {
        state.settle_attributes(self);
        let name = match state.name {
            OpName::Registered(_) => None,
            OpName::Unregistered(name) => Some(name),
        };
        let has_extras =
            name.is_some() || !state.successors.is_empty() || !state.attributes.is_empty();
        let extras = has_extras.then(|| {
            self.extras.push(Extras {
                name,
                successors: self.successor_lists.add(state.successors.iter().copied()),
                discardable: std::mem::take(&mut state.attributes).into(),
            })
        });
        let op = self.ops.push(OpData {
            info: state.info(),
            location: state.location,
            parent: None,
            previous: None,
            next: None,
            order: 0,
            operands: Default::default(),
            results: List::default(),
            regions: self.region_lists.add(state.regions.iter().copied()),
            properties: self.property_lists.add(state.properties.iter().copied()),
            extras,
        });
        self.journal.note(Entry::CreatedOp(op));
        self.add_operands(op, &state.operands);
        for (position, &region) in state.regions.iter().enumerate() {
            let data = &mut self.regions[region];
            assert!(data.parent.is_none(), "a new op's region is in no other op");
            (data.parent, data.position) = (Some(op), to_u32(position));
        }
        op
    }

    pub(super) fn add_results(&mut self, op: Op, types: &[Type]) {
        let results = types.iter().enumerate();
        let results =
            results.map(|(index, &ty)| self.values.push(ValueData::new(ty, Owner::Op(op), index)));
        self.ops[op].results = self.result_lists.add(results);
    }

    fn infer(&self, op: Op) -> Result<Types> {
        let Some(inference) = op.info(self).infer else {
            bail!(
                "cannot infer its result types; give them, as the generic form does, or write the hook `InferResultTypes`"
            );
        };
        structure::check_inputs_are_readable(op, self)?;
        (inference.infer)(op, self)
    }
}
