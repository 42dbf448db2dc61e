//! Builds the body of an op from a closure, and moves a body to another place.

use crate::{Block, Builder, InsertPoint, Region, Type, Value, Values};

impl Builder<'_> {
    /// Makes a new block with arguments of `types` all that `region` holds. `fill` gets a builder
    /// at its end and those arguments, and must build the terminator too.
    pub fn build_block<T>(
        &mut self,
        region: Region,
        types: &[Type],
        fill: impl FnOnce(&mut Builder<'_>, &[Value]) -> T,
    ) -> T {
        self.clear_region(region);
        let block = self.add_block(region, types);
        let arguments = Values::from(block.arguments(self));
        fill(&mut self.nested(InsertPoint::End(block)), &arguments)
    }

    /// Moves all ops of `block` but the last to the insertion point, with `arguments` in the place
    /// of the block's first ones. Gives the operands of that last op, which are what the block yields.
    pub fn inline_body(&mut self, block: Block, arguments: &[Value]) -> Values {
        for (index, &value) in arguments.iter().enumerate() {
            let argument = block.argument(self, index);
            self.replace_all_uses(argument, value);
        }
        let end = block.last_op(self);
        while let Some(op) = block.first_op(self).filter(|&op| Some(op) != end) {
            self.detach(op);
            self.place(op);
        }
        end.map(|end| end.operands(self).into()).unwrap_or_default()
    }
}
