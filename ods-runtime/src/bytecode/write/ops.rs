//! Writes ops, regions and blocks.
//!
//! The values of a region are numbered when it is entered, after those of the regions around it up
//! to the nearest op that is isolated from above.

use rustc_hash::FxHashMap;

use super::pieces::wrap_in_section;
use super::{Pool, Writer};
use crate::bytecode::SlotEncoding;
use crate::bytecode::appendix::Appendix;
use crate::bytecode::format::{Parts, Section, since};
use crate::bytecode::numbers::Varints;
use crate::bytecode::properties::Layout;
use crate::bytecode::use_order::PreOrder;
use crate::{
    Attr, AttrKind, Block, Ir, Location, MAX_NESTING, NamedAttr, Op, OpName, Region, Result,
    Traits, Value, ensure,
};

/// An op name, as the section of dialects lists it.
pub(super) struct ListedName<'a> {
    pub dialect: usize,
    pub suffix: &'a str,
    pub is_registered: bool,
    layout: Layout,
}

/// The tables that the ops refer to, besides those of the writer.
pub(super) struct Written<'a> {
    pub names: Vec<ListedName<'a>>,
    pub properties: Pool,
    pub appendix: Appendix,
}

/// Leaves the contents of the section of ops in the writer's output.
pub(super) fn write<'a>(writer: &mut Writer<'a>, ir: &'a Ir, root: Op) -> Result<Written<'a>> {
    let mut ops = OpWriter {
        pre_order: (writer.version >= since::USE_ORDERS).then(|| PreOrder::of(root, ir)),
        writer,
        ir,
        written: Written {
            names: Vec::new(),
            properties: Pool::default(),
            appendix: Appendix::default(),
        },
        ops_so_far: 0,
        name_indices: FxHashMap::default(),
        values: Vec::new(),
        positions: vec![0; ir.value_count()],
        first: 0,
    };
    ops.writer.out.flagged(1, false);
    ops.number(root.results(ir));
    ops.op(root, 0)?;
    Ok(ops.written)
}

struct OpWriter<'w, 'a> {
    writer: &'w mut Writer<'a>,
    ir: &'a Ir,
    written: Written<'a>,
    ops_so_far: usize,
    name_indices: FxHashMap<OpName, usize>,
    /// The values of all open regions.
    values: Vec<Value>,
    /// For each value of the IR, where it is or was in `values`.
    positions: Vec<u32>,
    /// The position of the first value inside the nearest isolated op.
    first: usize,
    /// None in a version that has no orders of uses.
    pre_order: Option<PreOrder>,
}

impl OpWriter<'_, '_> {
    fn number(&mut self, values: &[Value]) {
        for &value in values {
            self.positions[value.index()] = self.values.len() as u32;
            self.values.push(value);
        }
    }

    fn op(&mut self, op: Op, depth: u32) -> Result {
        let ir = self.ir;
        self.head(op, depth).map_err(|error| op.blame(ir, error))?;
        let regions = op.regions(ir);
        if regions.is_empty() {
            return Ok(());
        }
        let is_isolated = op.has_trait(ir, Traits::ISOLATED_FROM_ABOVE);
        self.writer.out.flagged(regions.len(), is_isolated);
        let (start, first) = (self.writer.out.len(), self.first);
        if is_isolated {
            self.first = self.values.len();
        }
        for &region in regions {
            self.region(region, depth + 1)?;
        }
        self.first = first;
        if is_isolated && self.writer.version >= since::REGION_SECTIONS {
            wrap_in_section(&mut self.writer.out, start, Section::Ops);
        }
        Ok(())
    }

    fn region(&mut self, region: Region, depth: u32) -> Result {
        let (ir, start) = (self.ir, self.values.len());
        let blocks = region.blocks(ir);
        self.writer.out.count(blocks.len());
        let mut op_counts = crate::SmallVec::<[usize; 4]>::new();
        for block in blocks {
            self.number(block.arguments(ir));
            op_counts.push(block.ops(ir).inspect(|op| self.number(op.results(ir))).count());
        }
        if !blocks.is_empty() {
            self.writer.out.count(self.values.len() - start);
        }
        for (&block, ops) in blocks.iter().zip(op_counts) {
            self.block_head(block, ops);
            for op in block.ops(ir) {
                self.op(op, depth)?;
            }
        }
        self.values.truncate(start);
        Ok(())
    }

    #[inline(never)]
    fn block_head(&mut self, block: Block, ops: usize) {
        let (ir, writer) = (self.ir, &mut *self.writer);
        let arguments = block.arguments(ir);
        writer.out.flagged(ops, !arguments.is_empty());
        if arguments.is_empty() {
            return;
        }
        writer.list(arguments, |writer, argument| {
            let (ty, location) = (writer.type_index(argument.ty(ir)), argument.location(ir));
            let is_optional = writer.version >= since::OPTIONAL_ARGUMENT_LOCATIONS;
            let has_location = !is_optional || location != Location::UNKNOWN;
            match is_optional {
                true => writer.out.flagged(ty as usize, has_location),
                false => writer.varint(ty.into()),
            }
            if has_location {
                writer.location(location);
            }
        });
        match self.pre_order.as_ref().map(|ops| ops.unusual_orders(arguments, ir)).as_deref() {
            None => {}
            Some([]) => writer.out.push(0),
            Some(orders) => {
                writer.out.push(Parts::USE_ORDERS.bits());
                writer.use_orders(orders, arguments.len());
            }
        }
    }

    /// Writes all of `op` but its regions.
    #[inline(never)]
    fn head(&mut self, op: Op, depth: u32) -> Result {
        ensure!(depth <= MAX_NESTING + 1, "is nested in more than {MAX_NESTING} levels");
        let (ir, name) = (self.ir, self.name_index(op));
        self.writer.out.count(name);
        let (mask, mut parts) = (self.writer.out.len(), Parts::empty());
        self.writer.out.push(0);
        self.writer.location(op.location(ir));
        if let Some(dictionary) = self.dictionary(op, name)? {
            parts |= Parts::ATTRIBUTES;
            self.writer.attr(dictionary);
        }
        parts.set(Parts::PROPERTIES, self.properties(op, name)?);
        let (results, operands, successors) = (op.results(ir), op.operands(ir), op.successors(ir));
        if !results.is_empty() {
            parts |= Parts::RESULTS;
            self.writer.list(ir.types_of(results), Writer::ty);
        }
        if !operands.is_empty() {
            parts |= Parts::OPERANDS;
            self.operands(operands)?;
        }
        if !successors.is_empty() {
            let is_near = |block: &Block| block.parent_region(ir) == op.parent_region(ir);
            ensure!(depth > 0 && successors.iter().all(is_near), "branches out of its region");
            parts |= Parts::SUCCESSORS;
            self.writer.list(successors, |writer, block| writer.out.count(block.position(ir)));
        }
        let orders = self.pre_order.as_ref().map(|ops| ops.unusual_orders(results, ir));
        if let Some(orders) = orders.filter(|orders| !orders.is_empty()) {
            parts |= Parts::USE_ORDERS;
            self.writer.use_orders(&orders, results.len());
        }
        parts.set(Parts::REGIONS, !op.regions(ir).is_empty());
        self.writer.out[mask] = parts.bits();
        Ok(())
    }

    fn name_index(&mut self, op: Op) -> usize {
        let (ir, names) = (self.ir, &mut self.written.names);
        *self.name_indices.entry(op.op_name(ir)).or_insert_with(|| {
            let name = op.name(ir);
            let parts = name.split_once('.').filter(|(_, suffix)| !suffix.is_empty());
            let (dialect, suffix) = parts.unwrap_or((name, ""));
            names.push(ListedName {
                dialect: self.writer.dialect_index(dialect),
                suffix,
                is_registered: op.is_registered(ir),
                layout: Layout::new(op.info(ir), self.writer.version),
            });
            names.len() - 1
        })
    }

    /// The discardable attributes, and the inherent ones that have no other place.
    fn dictionary(&mut self, op: Op, name: usize) -> Result<Option<Attr>> {
        let (ir, discardable) = (self.ir, op.discardable_attrs(self.ir));
        let (mut inherent, mut native) = (Vec::new(), Vec::new());
        for &slot in &self.written.names[name].layout.in_dictionary {
            let declared = &op.info(ir).attributes[slot];
            let entry = op.property(ir, slot).map(|value| NamedAttr::new(ir, declared.name, value));
            match declared.encoding {
                SlotEncoding::Property(_) if self.writer.version < since::PROPERTIES => {
                    native.extend(entry.filter(|_| !op.property_is_default(ir, slot)))
                }
                _ => inherent.extend(entry),
            }
        }
        self.written.appendix.add(self.ops_so_far, &native, ir);
        self.ops_so_far += 1;
        if self.writer.version < since::PROPERTIES
            && !op.is_registered(ir)
            && let Some(properties) = op.property(ir, 0)
        {
            let entries = properties.as_dictionary(ir);
            let is_free = |entry: &NamedAttr| op.attr(ir, entry.name.as_str(ir)).is_none();
            ensure!(
                entries.is_some_and(|entries| entries.iter().all(is_free)),
                "has properties that need version {} of bytecode",
                since::PROPERTIES
            );
            inherent.extend(entries.into_iter().flatten());
        }
        Ok(match (&inherent[..], discardable) {
            ([], []) => None,
            ([], sorted) => Some(Attr::intern(ir, AttrKind::Dictionary(sorted.into()))),
            _ => Some(Attr::dictionary(ir, &[discardable, &inherent].concat())),
        })
    }

    /// Writes a reference to the properties of `op`, if it has any.
    fn properties(&mut self, op: Op, name: usize) -> Result<bool> {
        let (ir, writer, name) = (self.ir, &mut *self.writer, &self.written.names[name]);
        let start = writer.out.len();
        if name.layout.is_own {
            writer.dialects[name.dialect].1.write_properties(op, ir, writer)?;
        } else if name.layout.has_properties() {
            writer.properties(op, ir, &name.layout)?;
        } else if !name.is_registered
            && writer.version >= since::PROPERTIES
            && let Some(properties) = op.property(ir, 0)
        {
            writer.attr(properties);
        } else {
            return Ok(false);
        }
        let index = self.written.properties.index(&writer.out[start..]);
        writer.out.truncate(start);
        writer.out.count(index);
        Ok(true)
    }

    fn operands(&mut self, operands: &[Value]) -> Result {
        self.writer.out.count(operands.len());
        for (index, operand) in operands.iter().enumerate() {
            let position = self.positions[operand.index()] as usize;
            ensure!(
                position >= self.first && self.values.get(position) == Some(operand),
                "operand #{index} is defined outside what is written, or beyond an isolated op"
            );
            self.writer.out.count(position - self.first);
        }
        Ok(())
    }
}
