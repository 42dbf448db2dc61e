//! Prints ops, and gives their custom printers the means to print values, regions and attributes.
//!
//! A custom printer only ever sees an op that verifies: all other IR is printed in generic form.

mod attributes;
mod blocks;
mod function;
mod names;
mod operation;
mod sharing;

use std::ops::{Deref, DerefMut};

pub use blocks::RegionStyle;
pub use names::ValueNames;
use rustc_hash::{FxHashMap, FxHashSet};

use super::printer::list_printers;
use crate::{Ir, LargeData, Op, Printer, Traits, Value, verify};

/// How ops are printed.
#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    /// Print every op in generic form.
    pub generic: bool,
    /// Print the location of each op and argument.
    pub debug_info: bool,
    /// Use no aliases, and leave out the data of resources.
    pub local_scope: bool,
    /// Skip the verification before printing. A custom printer may panic on an invalid op.
    pub assume_verified: bool,
    /// Name each value after the first name in its location, if that has one.
    pub names_from_locations: bool,
    /// What is printed in hexadecimal, and what is left out.
    pub large_data: LargeData,
}

impl Op {
    /// The op as text, to show with `{}`.
    pub fn display(self, ir: &Ir) -> String {
        let mut text = self.to_text(ir, PrintOptions::default());
        text.truncate(text.trim_end().len());
        text
    }

    /// The op as text. One that is in no other op is printed as a whole file, with aliases and a
    /// final line break, unless `options` ask for local scope.
    ///
    /// Values are numbered from the nearest op that is isolated from above.
    pub fn to_text(self, ir: &Ir, options: PrintOptions) -> String {
        self.to_pieces(ir, options).concat()
    }

    /// As [`to_text`](Self::to_text), without joining the pieces that the text was printed in.
    pub(crate) fn to_pieces(self, ir: &Ir, mut options: PrintOptions) -> Vec<String> {
        let is_outermost =
            |op: &Op| op.has_trait(ir, Traits::ISOLATED_FROM_ABOVE) || op.parent_op(ir).is_none();
        let scope = self.ancestors(ir).find(is_outermost).unwrap_or(self);
        options.generic =
            options.generic || !(options.assume_verified || verify(ir, scope).is_ok());
        let is_file = !options.local_scope && self.parent_op(ir).is_none();
        let mut printer = OpPrinter {
            printer: if is_file { Printer::for_file(ir) } else { Printer::new(ir) },
            ir,
            options,
            names: &ValueNames::with_options(scope, ir, options),
            shadowed: FxHashMap::default(),
            default_dialect: "builtin",
            depth: 0,
            is_in_run: false,
            wants_generic_form: false,
            generic_ops: FxHashSet::default(),
        };
        printer.printer.large_data = options.large_data;
        printer.op(self);
        if is_file {
            printer.newline();
        }
        printer.printer.finish_in_pieces(&ir.external_resources)
    }
}

/// Prints the ops of an [`Ir`]. It is also a [`Printer`] of tokens, types and attributes.
pub struct OpPrinter<'a> {
    printer: Printer<'a>,
    ir: &'a Ir,
    options: PrintOptions,
    names: &'a ValueNames,
    /// The arguments that go by the name of another value.
    shadowed: FxHashMap<Value, Value>,
    /// The dialect whose prefix is left out of op names.
    default_dialect: &'static str,
    /// How many regions are open.
    depth: u32,
    /// Whether the op at hand is too small to share out among threads.
    is_in_run: bool,
    /// Whether the custom printer that is running has given up.
    wants_generic_form: bool,
    /// The ops with regions whose printers gave up, so that no region is printed in vain twice.
    generic_ops: FxHashSet<Op>,
}

impl<'a> OpPrinter<'a> {
    /// The IR that is being printed.
    #[inline]
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// Prints the name of a value.
    #[inline]
    pub fn operand(&mut self, value: Value) {
        let value = *self.shadowed.get(&value).unwrap_or(&value);
        self.printer.write(self.names.get(value).unwrap_or("<<UNKNOWN SSA VALUE>>"));
    }

    /// The name by which `value` is printed, without its `%`.
    pub fn name_of(&self, value: Value) -> Option<&str> {
        self.names.get(*self.shadowed.get(&value).unwrap_or(&value))?.strip_prefix('%')
    }

    /// Prints the names of values with commas between them.
    pub fn operands(&mut self, values: &[Value]) {
        self.comma_separated(values.iter().copied(), Self::operand);
    }

    /// Prints the types of values with commas between them.
    pub fn value_types(&mut self, values: &[Value]) {
        self.comma_separated(values.iter().copied(), Self::value_type);
    }

    /// Prints the type of a value.
    #[inline]
    pub fn value_type(&mut self, value: Value) {
        if value.is_live(self.ir) {
            self.printer.ty(value.ty(self.ir));
        } else {
            self.write("<<UNKNOWN TYPE>>");
        }
    }

    /// Prints `(operand types) -> result types`.
    pub fn op_type(&mut self, op: Op) {
        self.delimited("(", ")", op.operands(self.ir).iter().copied(), Self::value_type);
        self.printer.arrow_type_list(op.result_types(self.ir));
    }

    /// Gives up on the custom form of the op that is being printed, and drops its text so far.
    pub fn use_generic_form(&mut self) {
        self.wants_generic_form = true;
    }

    list_printers!();
}

impl<'a> Deref for OpPrinter<'a> {
    type Target = Printer<'a>;

    #[inline]
    fn deref(&self) -> &Printer<'a> {
        &self.printer
    }
}

impl<'a> DerefMut for OpPrinter<'a> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Printer<'a> {
        &mut self.printer
    }
}
