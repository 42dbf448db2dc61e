//! Prints one op: its results, its name, and the rest in custom or generic form.

use smallvec::SmallVec;

use super::attributes::{named, sorted};
use super::{OpPrinter, RegionStyle};
use crate::bytecode::SlotEncoding;
use crate::text::printer::AliasUses;
use crate::{Attr, Op, PrintOp};

/// The aliases that each attribute of an op uses, by the attribute's name.
type HeldUses<'a> = SmallVec<[(&'a str, AliasUses); 4]>;

impl<'a> OpPrinter<'a> {
    /// Prints a whole op, from its results to its location.
    pub(super) fn op(&mut self, op: Op) {
        let location = self.options.debug_info.then(|| op.location(self.ir));
        if let Some(location) = location {
            self.announce_op_location(location);
        }
        self.results(op);
        self.op_without_results(op);
        if let Some(location) = location {
            self.write(" ");
            self.op_location(location);
        }
    }

    /// Prints an op from its name on, in custom form if it has one.
    pub fn op_without_results(&mut self, op: Op) {
        let print = op
            .info(self.ir)
            .print
            .filter(|_| !self.options.generic && !self.generic_ops.contains(&op));
        if !print.is_some_and(|print| self.custom_op(op, print)) {
            self.generic_op(op);
        }
    }

    /// Prints an op in generic form, from its quoted name to its type.
    pub fn generic_op(&mut self, op: Op) {
        self.printer.string(op.name(self.ir));
        self.generic_after_name(op);
    }

    /// Prints the generic form from the operands to the type.
    pub fn generic_after_name(&mut self, op: Op) {
        let ir = self.ir;
        self.delimited("(", ")", op.operands(ir).iter().copied(), Self::operand);
        if !op.successors(ir).is_empty() {
            self.delimited("[", "]", op.successors(ir).iter().copied(), Self::successor);
        }
        // MLIR numbers the aliases in attributes last, whatever their place in the text.
        let mut held = HeldUses::new();
        let first_slot = op.info(ir).attributes.first();
        let has_properties =
            first_slot.is_none_or(|slot| !matches!(slot.encoding, SlotEncoding::InDictionary));
        if has_properties {
            self.properties(op, &mut held);
        }
        if !op.regions(ir).is_empty() {
            self.delimited(" (", ")", op.regions(ir), |printer, &region| {
                // A reader of the generic form does not ask the op for its default dialect.
                printer.region_of_dialect(region, RegionStyle::FULL, "")
            });
        }
        let discardable = named(op.discardable_attrs(ir), ir);
        if has_properties {
            self.held_entries(" {", "}", discardable, &mut held);
        } else {
            let inherent =
                op.inherent_attrs(ir).map(|(name, value)| -> (&str, _) { (name, value) });
            self.held_entries(" {", "}", sorted(discardable.chain(inherent), &[]), &mut held);
        }
        self.write(" : ");
        self.op_type(op);
        held.sort_unstable_by_key(|&(name, _)| name);
        held.into_iter().for_each(|(_, uses)| self.restore_alias_uses(uses));
    }

    /// Prints the name of an op as the custom form has it, without the default dialect.
    pub fn custom_op_name(&mut self, op: Op) {
        let name = op.name(self.ir);
        let dialect = self.default_dialect;
        let is_short = name.as_bytes().get(dialect.len()) == Some(&b'.')
            && name.starts_with(dialect)
            && !name[dialect.len() + 1..].contains('.');
        self.write(if is_short { &name[dialect.len() + 1..] } else { name });
    }

    /// Tells whether the op's printer went through with it.
    fn custom_op(&mut self, op: Op, print: PrintOp) -> bool {
        let (mark, outer) = (self.mark(), std::mem::take(&mut self.wants_generic_form));
        self.custom_op_name(op);
        print(op, self);
        let gave_up = std::mem::replace(&mut self.wants_generic_form, outer);
        if gave_up {
            self.roll_back(mark);
            if !op.regions(self.ir).is_empty() {
                self.generic_ops.insert(op);
            }
        }
        !gave_up
    }

    /// Prints `%a, %b:2 = `.
    fn results(&mut self, op: Op) {
        let Self { printer, names, .. } = self;
        let mut rest = op.results(self.ir);
        while let [first, following @ ..] = rest {
            let name = names.get(*first).unwrap_or_default();
            let mut size = 1;
            match name.strip_suffix("#0") {
                None => printer.write(name),
                Some(group) => {
                    let is_member = |name: &str| {
                        name.strip_prefix(group).is_some_and(|rest| rest.starts_with('#'))
                    };
                    size += following
                        .iter()
                        .take_while(|&&next| names.get(next).is_some_and(is_member))
                        .count();
                    printer.write(group);
                    printer.write(":");
                    printer.integer(size);
                }
            }
            rest = &rest[size..];
            printer.write(if rest.is_empty() { " = " } else { ", " });
        }
    }

    fn properties(&mut self, op: Op, held: &mut HeldUses<'a>) {
        if op.is_registered(self.ir) {
            self.held_entries(" <{", "}>", sorted(op.inherent_attrs(self.ir), &[]), held);
        } else if let Some(properties) = op.property(self.ir, 0) {
            let mark = self.mark();
            self.printer
                .delimited(" <", ">", [properties], |printer, properties| printer.attr(properties));
            self.take_alias_uses(mark);
        }
    }

    fn held_entries<'n: 'a>(
        &mut self,
        open: &str,
        close: &str,
        entries: impl IntoIterator<Item = (&'n str, Attr)>,
        held: &mut HeldUses<'a>,
    ) {
        let mut entries = entries.into_iter().peekable();
        if entries.peek().is_some() {
            self.printer.delimited(open, close, entries, |printer, (name, value)| {
                let mark = printer.mark();
                printer.named_attr(name, value);
                held.push((name, printer.take_alias_uses(mark)));
            });
        }
    }
}
