//! Prints regions, their blocks, and references to blocks.

use super::OpPrinter;
use crate::analysis::ControlFlowGraph;
use crate::{Block, MAX_NESTING, NamedAttr, Region, Traits, Value};

/// Which parts of its entry block a region shows. Other blocks are always printed in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionStyle {
    /// Whether the entry block gets a label with its arguments, if it has any.
    pub entry_arguments: bool,
    /// Whether the terminator of the entry block is printed.
    pub terminator: bool,
    /// Whether an entry block with no ops gets a label, to tell it from no block at all.
    pub empty_block: bool,
}

impl RegionStyle {
    /// All that there is, as in generic form.
    pub const FULL: Self = Self { entry_arguments: true, terminator: true, empty_block: true };
    /// The arguments and the terminator.
    pub const DEFAULT: Self = Self { empty_block: false, ..Self::FULL };
    /// Without the arguments, which the op declares in its own syntax.
    pub const BODY: Self = Self { entry_arguments: false, ..Self::DEFAULT };

    /// The same style, with the terminator or without.
    #[must_use]
    pub const fn with_terminator(self, terminator: bool) -> Self {
        Self { terminator, ..self }
    }
}

impl OpPrinter<'_> {
    /// Prints `{`, the blocks of `region` and `}`, with no space before.
    pub fn region(&mut self, region: Region, style: RegionStyle) {
        let parent = region.parent_op(self.ir);
        self.region_of_dialect(
            region,
            style,
            parent.map_or("", |op| op.info(self.ir).default_dialect),
        );
    }

    /// Prints a region in which the ops of `dialect` go without their prefix.
    pub(super) fn region_of_dialect(
        &mut self,
        region: Region,
        style: RegionStyle,
        dialect: &'static str,
    ) {
        // Text that deep could not be read back, and printing it could exhaust the stack.
        if self.wants_generic_form || self.depth > MAX_NESTING {
            return self.write("{...}");
        }
        let ir = self.ir;
        let outer = std::mem::replace(&mut self.default_dialect, dialect);
        self.depth += 1;
        self.write("{");
        if let Some((&entry, others)) = region.blocks(ir).split_first() {
            if (style.empty_block && entry.first_op(ir).is_none())
                || (style.entry_arguments && !entry.arguments(ir).is_empty())
            {
                self.label(entry);
            }
            self.ops(entry, style.terminator);
            if !others.is_empty() {
                self.labelled_blocks(region);
            }
        }
        self.newline();
        self.write("}");
        self.depth -= 1;
        self.default_dialect = outer;
    }

    /// Prints `^name`.
    pub fn successor(&mut self, block: Block) {
        if let Some(label) = self.names.label(block) {
            self.printer.write(label);
        } else if block.is_live(self.ir) && block.parent_region(self.ir).is_some() {
            self.write("^bb");
            self.printer.integer(block.position(self.ir));
        } else {
            self.write("^INVALIDBLOCK");
        }
    }

    /// Prints `^name`, or `^name(%a, %b : type, type)` if there are operands.
    pub fn successor_with_operands(&mut self, block: Block, operands: &[Value]) {
        self.successor(block);
        if !operands.is_empty() {
            self.delimited("(", " : ", operands.iter().copied(), Self::operand);
            self.value_types(operands);
            self.write(")");
        }
    }

    /// Prints `%name: type`, and the location if those are printed.
    pub fn argument(&mut self, argument: Value) {
        self.argument_with_attrs(argument, &[]);
    }

    /// Prints `%name: type {attrs}`, and the location if those are printed.
    pub fn argument_with_attrs(&mut self, argument: Value, attrs: &[NamedAttr]) {
        self.operand(argument);
        self.write(": ");
        self.value_type(argument);
        // As in MLIR, these attributes use the aliases that others bring about, but cause none.
        let mark = self.mark();
        self.named_attrs(attrs);
        self.take_alias_uses(mark);
        self.location_of_argument(argument);
    }

    /// Prints `%name`, and the location if those are printed.
    pub fn argument_without_type(&mut self, argument: Value) {
        self.operand(argument);
        self.location_of_argument(argument);
    }

    /// Prints `(%argument = %initial, ..)`.
    pub fn assignment_list(&mut self, arguments: &[Value], initial: &[Value]) {
        self.delimited(
            "(",
            ")",
            arguments.iter().zip(initial),
            |printer, (&argument, &initial)| {
                printer.operand(argument);
                printer.write(" = ");
                printer.operand(initial);
            },
        );
    }

    /// Gives the arguments of an isolated `region` the names of `values`, which lie outside it.
    pub fn shadow_arguments(&mut self, region: Region, values: &[Value]) {
        for (&argument, &value) in region.arguments(self.ir).iter().zip(values) {
            let named = *self.shadowed.get(&value).unwrap_or(&value);
            self.shadowed.insert(argument, named);
        }
    }

    fn location_of_argument(&mut self, argument: Value) {
        if self.options.debug_info {
            self.write(" ");
            self.printer.argument_location(argument.location(self.ir));
        }
    }

    fn labelled_blocks(&mut self, region: Region) {
        let (ir, graph) = (self.ir, ControlFlowGraph::of(region, self.ir));
        for &block in region.blocks(ir).iter().skip(1) {
            let predecessors = graph.predecessors(block, ir);
            self.label(block);
            match predecessors.len() {
                0 => self.write("  // no predecessors"),
                1 => self.write("  // pred: "),
                count => write!(self, "  // {count} preds: "),
            }
            self.comma_separated(predecessors, Self::successor);
            self.ops(block, true);
        }
    }

    fn label(&mut self, block: Block) {
        self.newline();
        self.successor(block);
        let arguments = block.arguments(self.ir);
        if !arguments.is_empty() {
            self.delimited("(", ")", arguments.iter().copied(), Self::argument);
        }
        self.write(":");
    }

    fn ops(&mut self, block: Block, with_terminator: bool) {
        let ir = self.ir;
        let hidden =
            block.last_op(ir).filter(|op| !with_terminator && op.has_trait(ir, Traits::TERMINATOR));
        self.indent();
        self.op_lines(block.ops(ir).filter(|&op| Some(op) != hidden));
        self.dedent();
    }
}
