//! The syntax that loops and conditionals share, with the parser and printer of each part side by side.

use crate::{Argument, Arguments, Op, OpParser, OpPrinter, OpState, Result, Value, Values};

impl OpParser<'_> {
    /// Reads `keyword(%argument = %initial, ..) -> (types)` if `keyword` comes next. The types
    /// become the op's results. Gives the block arguments and their initial values.
    pub fn carried_values(
        &mut self,
        keyword: &str,
        state: &mut OpState,
    ) -> Result<(Arguments, Values)> {
        if !self.eat_keyword(keyword) {
            return Ok(Default::default());
        }
        let (mut arguments, initial) = self.assignment_list()?;
        let types = self.arrow_type_list()?;
        let initial = self.resolve_assignments(&mut arguments, &initial, &types)?;
        state.result_types.extend(types);
        Ok((arguments, initial))
    }

    /// Reads the op's next region, and ends it with the implicit terminator if it has none.
    pub fn terminated_region(&mut self, arguments: &[Argument], state: &mut OpState) -> Result {
        let region = self.region(arguments)?;
        state.regions.push(region);
        self.ensure_terminator(region, state)
    }
}

impl OpPrinter<'_> {
    /// Prints ` keyword(%argument = %initial, ..) -> (types)`, unless nothing is carried.
    pub fn carried_values(
        &mut self,
        keyword: &str,
        op: Op,
        arguments: &[Value],
        initial: &[Value],
    ) {
        if !initial.is_empty() {
            self.write(" ");
            self.write(keyword);
            self.assignment_list(arguments, initial);
            self.parenthesized_results(op);
        }
    }

    /// Prints ` -> (types)`, unless the op has no results.
    pub fn parenthesized_results(&mut self, op: Op) {
        let results = op.results(self.ir());
        if !results.is_empty() {
            self.delimited(" -> (", ")", results.iter().copied(), Self::value_type);
        }
    }
}
