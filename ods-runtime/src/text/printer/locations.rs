//! Writes locations.
//!
//! In a file each location has an alias. One that only ops use is defined after them.

use super::Printer;
use super::memo::Form;
use crate::{AttrKind, FilePosition, Location, LocationKind};

impl Printer<'_> {
    /// Prints `loc(..)`, with an alias inside if there is one.
    pub fn location(&mut self, location: Location) {
        self.delimited("loc(", ")", [location], Self::bare_location);
    }

    /// Gives the location of an op its place in the order of aliases, which is before all else in the
    /// op. It prints nothing.
    pub(in crate::text) fn announce_op_location(&mut self, location: Location) {
        self.announce(location, true);
    }

    /// Prints the `loc(..)` after an op, which must have been announced.
    pub(in crate::text) fn op_location(&mut self, location: Location) {
        let mark = self.mark();
        self.location(location);
        self.take_alias_uses(mark);
    }

    /// Prints the `loc(..)` after a block argument, in full although it gets an alias.
    pub(in crate::text) fn argument_location(&mut self, location: Location) {
        self.announce(location, false);
        self.delimited("loc(", ")", [&location.kind(self.context)], Self::spell_location);
    }

    fn announce(&mut self, location: Location, can_defer: bool) {
        let mark = self.mark();
        self.bare_location(location);
        let visit = self.visits.get(mark.visits).copied();
        self.roll_back(mark);
        self.visits.extend(visit.map(|visit| super::Visit { can_defer, ..visit }));
    }

    fn bare_location(&mut self, location: Location) {
        let attr = location.to_attr(self.context);
        let is_builtin = matches!(attr.kind(self.context), AttrKind::Location(_));
        self.print(attr.into(), if is_builtin { Form::Stripped } else { Form::Full });
    }

    /// Writes what stands inside `loc(..)`.
    pub(super) fn spell_location(&mut self, location: &LocationKind<'_>) {
        match *location {
            LocationKind::Unknown => self.write("unknown"),
            LocationKind::Dialect(attr) => self.attr(attr),
            LocationKind::File { start, end_line, end_column } => {
                self.file_range(start, end_line, end_column)
            }
            LocationKind::Named { name, child } => {
                self.string(name.as_str(self.context));
                if child != Location::UNKNOWN {
                    self.delimited("(", ")", [child], Self::bare_location);
                }
            }
            LocationKind::CallSite { callee, caller } => {
                self.write("callsite(");
                self.separated(" at ", [callee, caller], Self::bare_location);
                self.write(")");
            }
            LocationKind::Fused { ref locations, metadata } => {
                self.write("fused");
                if metadata.is_some() {
                    self.delimited("<", ">", metadata, Self::attr);
                }
                self.delimited("[", "]", locations.iter().copied(), Self::bare_location);
            }
        }
    }

    fn file_range(
        &mut self,
        FilePosition { file, line, column }: FilePosition,
        end_line: u32,
        end_column: u32,
    ) {
        self.string(file.as_str(self.context));
        write!(self, ":{line}:{column}");
        if end_line != line {
            write!(self, " to {end_line}:{end_column}");
        } else if end_column != column {
            write!(self, " to :{end_column}");
        }
    }
}
