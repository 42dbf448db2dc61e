//! Prints an op's attribute dictionary and its properties, always sorted by name.

use smallvec::SmallVec;

use super::OpPrinter;
use crate::{Attr, Ir, NamedAttr, Op};

pub(super) type Entries<'a> = SmallVec<[(&'a str, Attr); 6]>;

impl OpPrinter<'_> {
    /// Prints ` {name = value, ..}` with all attributes but the `elided` ones, if any are left.
    #[inline]
    pub fn attr_dict(&mut self, op: Op, elided: &[&str]) {
        self.op_entries(" {", op, elided);
    }

    /// As [`attr_dict`](Self::attr_dict), with `attributes` before the brace.
    pub fn attr_dict_with_keyword(&mut self, op: Op, elided: &[&str]) {
        self.op_entries(" attributes {", op, elided);
    }

    /// Prints ` <{name = value, ..}>` with the inherent attributes but the `elided` ones, if any are left.
    pub fn prop_dict(&mut self, op: Op, elided: &[&str]) {
        self.entries(" <{", "}>", &sorted(op.inherent_attrs(self.ir), elided));
    }

    /// The same for a format, which prints the space whether any are left or not, as in MLIR.
    #[doc(hidden)]
    pub fn prop_dict_unspaced(&mut self, op: Op, elided: &[&str]) {
        self.entries("<{", "}>", &sorted(op.inherent_attrs(self.ir), elided));
    }

    /// Prints ` {name = value, ..}` with `attrs` in their order, unless there are none.
    pub fn named_attrs(&mut self, attrs: &[NamedAttr]) {
        self.entries(" {", "}", &named(attrs, self.ir).collect::<Entries>());
    }

    fn op_entries(&mut self, open: &str, op: Op, elided: &[&str]) {
        let ir = self.ir;
        if op.discardable_attrs(ir).is_empty() && op.properties(ir).is_empty() {
            return;
        }
        let all = named(op.discardable_attrs(ir), ir)
            .chain(op.inherent_attrs(ir).map(|(name, value)| -> (&str, _) { (name, value) }));
        self.entries(open, "}", &sorted(all, elided));
    }

    fn entries(&mut self, open: &str, close: &str, entries: &[(&str, Attr)]) {
        if !entries.is_empty() {
            self.printer.delimited(open, close, entries, |printer, &(name, value)| {
                printer.named_attr(name, value)
            });
        }
    }
}

pub(super) fn named<'a>(attrs: &[NamedAttr], ir: &'a Ir) -> impl Iterator<Item = (&'a str, Attr)> {
    attrs.iter().map(|attr| (attr.name.as_str(ir), attr.value))
}

pub(super) fn sorted<'a>(
    entries: impl Iterator<Item = (&'a str, Attr)>,
    elided: &[&str],
) -> Entries<'a> {
    let mut entries: Entries = entries.filter(|(name, _)| !elided.contains(name)).collect();
    entries.sort_unstable_by_key(|&(name, _)| name);
    entries
}
