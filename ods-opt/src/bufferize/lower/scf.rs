//! Rewrites the ops of `scf`. They stay in place, and carry buffers where they carried tensors.

use ods_defs::scf::{
    ConditionOp, ExecuteRegionOp, ForOp, ForallOp, IfOp, InParallelOp, IndexSwitchOp, WhileOp,
    YieldOp,
};
use ods_runtime::Definition;
use ods_runtime::analysis::exits;
use ods_runtime::prelude::*;

use super::Lower;
use crate::bufferize::Rewriter;

impl Lower for IfOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let sources = yielded_by(self.regions(rewriter), value.position(rewriter), rewriter);
        rewriter.merged_buffer_type(value, sources)
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        rewriter.retype_results(*self)
    }
}

impl Lower for IndexSwitchOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        // The default region is the op's first, but the last in its text.
        let mut sources = yielded_by(self.regions(rewriter), value.position(rewriter), rewriter);
        sources.rotate_left(1);
        rewriter.merged_buffer_type(value, sources)
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        rewriter.retype_results(*self)
    }
}

impl Lower for ExecuteRegionOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        match value.definition(rewriter) {
            Definition::Result(_, index) => {
                let sources = rewriter.outgoing_values(self.region(rewriter), index)?;
                rewriter.merged_buffer_type(value, sources)
            }
            Definition::Argument(..) => rewriter.default_buffer_type(value),
        }
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        rewriter.retype_blocks(self.region(rewriter))?;
        rewriter.retype_results(*self)
    }
}

impl Lower for ForOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let body = self.region(rewriter);
        match value.definition(rewriter) {
            Definition::Result(_, index) => {
                rewriter.buffer_type(body.arguments(rewriter)[index + 1])
            }
            Definition::Argument(_, index) => {
                let init = self.init_args(rewriter)[index - 1];
                carried_type(value, init, body, index - 1, rewriter)
            }
        }
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let carried = Values::from_slice(&self.region(rewriter).arguments(rewriter)[1..]);
        let first = self.operands(rewriter).len() - carried.len();
        rewriter.forward_buffers(*self, first, &carried)?;
        retype_loop(*self, rewriter)
    }
}

impl Lower for WhileOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let (before, after) = (self.before(rewriter), self.after(rewriter));
        let index = value.position(rewriter);
        if value.parent_region(rewriter) == Some(before) {
            return carried_type(value, self.inits(rewriter)[index], after, index, rewriter);
        }
        let condition = before.entry(rewriter).and_then(|block| block.last_op(rewriter));
        let condition = condition.expect("a verified loop has its condition");
        rewriter.buffer_type(condition.operand(rewriter, index + 1))
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let carried = Values::from_slice(self.before(rewriter).arguments(rewriter));
        rewriter.forward_buffers(*self, 0, &carried)?;
        retype_loop(*self, rewriter)
    }
}

impl Lower for ForallOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let index = match value.definition(rewriter) {
            Definition::Result(_, index) => index,
            Definition::Argument(_, index) => index - self.rank(rewriter),
        };
        rewriter.buffer_type(self.outputs(rewriter)[index])
    }

    /// All threads write straight into the shared buffers, so the loop carries nothing.
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        rewriter.use_buffers(*self)?;
        let buffers = Values::from_slice(self.outputs(rewriter));
        let (body, rank) = (self.region(rewriter).blocks(rewriter)[0], self.rank(rewriter));
        for (index, &buffer) in (rank..).zip(&buffers) {
            rewriter.replace_tensor(body.argument(rewriter, index), buffer)?;
        }
        for index in (rank..rank + buffers.len()).rev() {
            rewriter.erase_argument(body, index);
        }
        self.set_outputs(rewriter, &[]);
        let buffers: Vec<_> = buffers.into_iter().map(Some).collect();
        rewriter.drop_results(*self, &buffers)
    }
}

impl Lower for InParallelOp {}

impl Lower for YieldOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let Some(parent) = bufferized_parent(*self, rewriter) else {
            return Ok(());
        };
        let receivers = Values::from_slice(match parent.cast::<WhileOp>(rewriter) {
            Some(parent) => parent.before(rewriter).arguments(rewriter),
            None => parent.results(rewriter),
        });
        rewriter.forward_buffers(*self, 0, &receivers)
    }
}

impl Lower for ConditionOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let Some(parent) = bufferized_parent(*self, rewriter) else {
            return Ok(());
        };
        rewriter.forward_buffers(*self, 1, &Values::from_slice(parent.results(rewriter)))
    }
}

fn bufferized_parent(terminator: Op, rewriter: &Rewriter) -> Option<Op> {
    let parent = terminator.parent_op(rewriter)?;
    rewriter.options().bufferizable(parent, rewriter).map(|_| parent)
}

/// The operand at `index` of each `scf.yield` that leaves one of `regions`.
fn yielded_by(regions: &[Region], index: usize, ir: &Ir) -> Values {
    let yields = regions.iter().flat_map(|&region| exits(region, ir));
    yields.map(|terminator| terminator.operand(ir, index)).collect()
}

/// The type of an argument that is first `init`, and then what `body` yields at `index`.
fn carried_type(
    argument: Value,
    init: Value,
    body: Region,
    index: usize,
    rewriter: &mut Rewriter,
) -> Result<Type> {
    let yielded = yielded_by(&[body], index, rewriter);
    rewriter.merged_buffer_type(argument, std::iter::once(init).chain(yielded))
}

fn retype_loop(op: Op, rewriter: &mut Rewriter) -> Result {
    let arguments = op.regions(rewriter).iter().flat_map(|region| region.arguments(rewriter));
    // Each `to_tensor` goes to the start of its block, so this leaves them in order.
    for argument in arguments.rev().copied().collect::<Values>() {
        rewriter.retype(argument)?;
    }
    rewriter.retype_results(op)
}
