//! Reads ops, regions and blocks.
//!
//! An op is created before the ops inside it, and a use that comes before its value is linked when
//! the value is defined. Either way uses are linked in pre-order, which recorded orders build on.

use rustc_hash::FxHashMap;

use super::tables::OpKind;
use super::{Reader, checked_index};
use crate::bytecode::dialect::EXPORT_TEXT;
use crate::bytecode::format::{Parts, Section, since};
use crate::bytecode::use_order::RecordedOrder;
use crate::text::property_slot;
use crate::{
    Block, DictionaryAttr, InsertPoint, Ir, Location, NamedAttr, Op, OpName, OpState, Region,
    Result, Type, Use, Value, bail, ensure,
};

/// Reads the section of ops, which is at hand, into the body of `module`.
pub(super) fn read<'a>(
    reader: &mut Reader<'a>,
    ir: &mut Ir,
    module: Op,
    kinds: &[OpKind],
    properties: &[&'a [u8]],
) -> Result {
    let unclaimed = reader.rest.len();
    ir.reserve(unclaimed / 8);
    let placeholders = ir.create_block();
    let mut ops = OpReader {
        placeholder: ir.add_argument(placeholders, Type::NONE, Location::UNKNOWN),
        reader,
        ir,
        kinds,
        properties,
        values: Vec::new(),
        scope: Scope { first: 0, next: 0, is_outermost: true },
        early_uses: FxHashMap::default(),
        orders: Vec::new(),
        unclaimed,
    };
    let body = module.region(ops.ir, 0);
    let outcome = ops.blocks(body).and_then(|()| {
        ensure!(body.arguments(ops.ir).is_empty(), "the outermost block has arguments");
        let mut orders = ops.orders.into_iter();
        orders.try_for_each(|(value, order)| ops.reader.apply_use_order(ops.ir, value, order))
    });
    ir.erase_block(placeholders);
    outcome
}

struct OpReader<'r, 'a> {
    reader: &'r mut Reader<'a>,
    ir: &'r mut Ir,
    kinds: &'r [OpKind],
    properties: &'r [&'a [u8]],
    /// The values of all open regions. One that is not defined yet is `placeholder`.
    values: Vec<Value>,
    placeholder: Value,
    scope: Scope,
    /// The uses that wait for the value at a position in `values`.
    early_uses: FxHashMap<usize, Vec<Use>>,
    orders: Vec<(Value, RecordedOrder<'a>)>,
    /// The bytes that are left if each region, block and value announced so far takes one.
    unclaimed: usize,
}

/// Where the region that is being read stands in [`OpReader::values`].
#[derive(Clone, Copy)]
struct Scope {
    /// The value that operands call 0: the first inside the nearest isolated op.
    first: usize,
    /// The value that is defined next.
    next: usize,
    /// Whether this is the outermost block, which does not announce its values.
    is_outermost: bool,
}

impl<'a> OpReader<'_, 'a> {
    fn claim(&mut self, count: u64) -> Result<usize> {
        ensure!(count <= self.unclaimed as u64, "{count} items do not fit in the section of ops");
        self.unclaimed -= count as usize;
        Ok(count as usize)
    }

    fn announced(&mut self) -> Result<usize> {
        let count = self.reader.varint()?;
        self.claim(count)
    }

    /// Fills the blocks that `region` has been given.
    fn blocks(&mut self, region: Region) -> Result {
        for position in 0..region.blocks(self.ir).len() {
            let block = region.blocks(self.ir)[position];
            let (ops, has_arguments) = self.reader.flagged()?;
            if has_arguments {
                self.arguments(block)?;
            }
            for _ in 0..ops {
                let (op, is_isolated) = self.op(region)?;
                self.ir.insert(op, InsertPoint::End(block));
                if !op.regions(self.ir).is_empty() {
                    self.regions(op, is_isolated)?;
                }
            }
        }
        Ok(())
    }

    fn regions(&mut self, op: Op, is_isolated: bool) -> Result {
        let mut after = None;
        if is_isolated && self.reader.version >= since::REGION_SECTIONS {
            let section = self.reader.nested_section(Section::Ops)?;
            after = Some(std::mem::replace(&mut self.reader.rest, section));
        }
        self.reader.enter()?;
        let (outer, start) = (self.scope, self.values.len());
        let first = if is_isolated { start } else { outer.first };
        for index in 0..op.regions(self.ir).len() {
            let region = op.region(self.ir, index);
            self.scope = Scope { first, next: start, is_outermost: false };
            self.open(region)?;
            self.blocks(region)?;
            self.close(start)?;
        }
        self.scope = outer;
        self.reader.leave();
        if let Some(after) = after {
            self.reader.expect_end()?;
            self.reader.rest = after;
        }
        Ok(())
    }

    /// Makes the blocks of `region`, and room for its values.
    fn open(&mut self, region: Region) -> Result {
        let blocks = self.announced()?;
        let values = if blocks == 0 { 0 } else { self.announced()? };
        self.values.resize(self.values.len() + values, self.placeholder);
        for _ in 0..blocks {
            let block = self.ir.create_block();
            self.ir.append_block(region, block);
        }
        Ok(())
    }

    /// Forgets the values of a region, which start at `start`.
    fn close(&mut self, start: usize) -> Result {
        let mut undefined = self.scope.next..self.values.len();
        let is_used = undefined.any(|position| self.early_uses.contains_key(&position));
        ensure!(!is_used, "a value is used, but never defined");
        self.values.truncate(start);
        Ok(())
    }

    fn define(&mut self, value: Value) -> Result {
        match self.values.get_mut(self.scope.next) {
            Some(slot) => *slot = value,
            None if self.scope.is_outermost => self.values.push(value),
            None => bail!("a region defines more values than it announces"),
        }
        if !self.early_uses.is_empty() {
            for Use { op, index } in self.early_uses.remove(&self.scope.next).unwrap_or_default() {
                self.ir.set_operand(op, index, value);
            }
        }
        self.scope.next += 1;
        Ok(())
    }

    #[inline(never)]
    fn arguments(&mut self, block: Block) -> Result {
        let count = self.reader.count()?;
        for _ in 0..count {
            let (ty, has_location) =
                self.reader.flagged_since(since::OPTIONAL_ARGUMENT_LOCATIONS, true)?;
            let ty = self.reader.type_at(ty)?;
            let location = if has_location { self.reader.location()? } else { Location::UNKNOWN };
            let argument = self.ir.add_argument(block, ty, location);
            self.define(argument)?;
        }
        if self.reader.version >= since::USE_ORDERS && self.reader.bool()? {
            let orders = self.reader.use_orders(count)?.into_iter();
            self.orders.extend(orders.map(|order| (block.argument(self.ir, order.index), order)));
        }
        Ok(())
    }

    /// Reads an op of `region`, up to the contents of its own regions, and whether those are isolated.
    #[inline(never)]
    fn op(&mut self, region: Region) -> Result<(Op, bool)> {
        let kind = &self.kinds[self.reader.index(self.kinds.len(), "op name")?];
        let Some(parts) = Parts::from_bits(self.reader.byte()?) else {
            bail!("an op has a part that is not known");
        };
        let mut state = OpState::new(kind.name, self.reader.location()?);
        if parts.contains(Parts::ATTRIBUTES) {
            self.attributes(&mut state)?;
        }
        if parts.contains(Parts::PROPERTIES) {
            self.properties(kind, &mut state)?;
        }
        for _ in 0..self.count_if(parts, Parts::RESULTS)? {
            state.result_types.push(self.reader.ty()?);
        }
        let mut early = Vec::new();
        for index in 0..self.count_if(parts, Parts::OPERANDS)? {
            let first = self.scope.first;
            let position = first + self.reader.index(self.values.len() - first, "value")?;
            state.operands.push(self.values[position]);
            if self.values[position] == self.placeholder {
                early.push((position, index));
            }
        }
        for _ in 0..self.count_if(parts, Parts::SUCCESSORS)? {
            let blocks = region.blocks(self.ir);
            state.successors.push(blocks[self.reader.index(blocks.len(), "block")?]);
        }
        let orders = match parts.contains(Parts::USE_ORDERS) {
            true => self.reader.use_orders(state.result_types.len())?,
            false => Vec::new(),
        };
        let (regions, is_isolated) =
            if parts.contains(Parts::REGIONS) { self.reader.flagged()? } else { (0, false) };
        for _ in 0..self.claim(regions)? {
            state.regions.push(self.ir.create_region());
        }
        let op = self.ir.create(&mut state)?;
        for (position, index) in early {
            self.early_uses.entry(position).or_default().push(Use { op, index });
        }
        for index in 0..op.results(self.ir).len() {
            self.define(op.result(self.ir, index))?;
        }
        self.orders
            .extend(orders.into_iter().map(|order| (op.result(self.ir, order.index), order)));
        Ok((op, is_isolated))
    }

    #[inline]
    fn count_if(&mut self, parts: Parts, part: Parts) -> Result<usize> {
        if parts.contains(part) { self.reader.count() } else { Ok(0) }
    }

    fn dictionary(&mut self) -> Result<&'a [NamedAttr]> {
        let dictionary: DictionaryAttr = self.reader.attr_as("a dictionary")?;
        let entries = dictionary.value(self.reader.context);
        self.reader.spend(entries.len()).map(|()| entries)
    }

    fn attributes(&mut self, state: &mut OpState) -> Result {
        for &entry in self.dictionary()? {
            match property_slot(state.info(), entry.name.as_str(self.ir)) {
                Some(slot) => state.set_property(slot, entry.value),
                None => state.attributes.push(entry),
            }
        }
        Ok(())
    }

    fn properties(&mut self, kind: &OpKind, state: &mut OpState) -> Result {
        let index = checked_index(self.reader.varint()?, self.properties.len(), "properties")?;
        let (bytes, ctx) = (self.properties[index], self.reader.context);
        self.reader.spend(bytes.len())?;
        self.reader.dialect = kind.dialect;
        let after = std::mem::replace(&mut self.reader.rest, bytes);
        let name = || kind.name.as_str(ctx);
        match (kind.name, kind.was_registered) {
            (OpName::Registered(_), true) if kind.layout.is_own => {
                self.reader.dialects[kind.dialect].encoding.read_properties(state, self.reader)?;
            }
            (OpName::Registered(_), true) => {
                let read = self.reader.properties(state, &kind.layout);
                read.and_then(|()| self.reader.expect_end())
                    .or_else(|error| bail!("in the properties of '{}': {error}", name()))?;
            }
            (OpName::Registered(info), false) => {
                for entry in self.dictionary()? {
                    let key = entry.name.as_str(ctx);
                    let Some(slot) = property_slot(info, key) else {
                        bail!("'{}' op has no property '{key}'", name());
                    };
                    state.set_property(slot, entry.value);
                }
            }
            (OpName::Unregistered(_), false) => state.set_property(0, self.reader.attr()?),
            (OpName::Unregistered(_), true) => bail!(
                "the properties of '{}' cannot be decoded without its definition; import it from dialect '{}', {EXPORT_TEXT}",
                name(),
                self.reader.dialect_name()
            ),
        }
        self.reader.expect_end()?;
        self.reader.rest = after;
        Ok(())
    }
}
