//! Finds the buffers of a function, and which of them each memref may view.

use ods_defs::{func, memref, scf};
use ods_runtime::analysis::BufferFlow;
use ods_runtime::{SmallVec, prelude::*};
use rustc_hash::FxHashMap;

use super::is_memref;

/// The most buffers that one memref may view. An access to it asks for each of them.
const MAX_VIEWED: usize = 256;

pub(super) struct Origins {
    /// For each buffer, the argument, the allocation or the first `memref.get_global` that gives it.
    buffers: Vec<Value>,
    /// The numbers of the buffers that each memref may view, in order.
    viewed: FxHashMap<Value, SmallVec<[usize; 1]>>,
}

impl Origins {
    /// Looks at `ops`, which are those of `function` that have memrefs, in the order of the text.
    pub(super) fn of(function: func::FuncOp, ops: &[Op], ir: &Ir) -> Result<Self> {
        let arguments = function.body(ir).arguments(ir).iter().copied();
        let arguments = arguments.filter(|value| is_memref(value.ty(ir), ir));
        // For each buffer, all values that give it.
        let mut starts: Vec<Values> = arguments.map(|argument| smallvec![argument]).collect();
        let mut globals = FxHashMap::default();
        for &op in ops {
            if let Some(global) = op.cast::<memref::GetGlobalOp>(ir) {
                let number = *globals.entry(global.name(ir)).or_insert(starts.len());
                starts.resize(starts.len().max(number + 1), Values::new());
                starts[number].push(op.result(ir, 0));
            } else if is_allocation(op, ir) {
                starts.push(op.results(ir).into());
            }
        }
        let flow = BufferFlow::of(*function, ir, |ty| is_memref(ty, ir));
        let buffers = starts.iter().map(|values| values[0]).collect();
        let mut origins = Self { buffers, viewed: FxHashMap::default() };
        for (number, values) in starts.iter().enumerate() {
            origins.spread(number, &flow.aliases(values), ir)?;
        }
        ops.iter().try_for_each(|&op| origins.check_loop(op, ir))?;
        Ok(origins)
    }

    pub(super) fn buffers(&self) -> &[Value] {
        &self.buffers
    }

    /// The numbers of the buffers that `memref` may view. There are none if it is poison.
    pub(super) fn known(&self, memref: Value) -> &[usize] {
        self.viewed.get(&memref).map_or(&[], |numbers| numbers)
    }

    /// Adds a buffer to all that may view it.
    fn spread(&mut self, number: usize, aliases: &[Value], ir: &Ir) -> Result {
        for &memref in aliases.iter().rev() {
            let viewed = self.viewed.entry(memref).or_default();
            if viewed.len() == MAX_VIEWED {
                let problem = format!("this memref may view more than {MAX_VIEWED} buffers");
                return Err(Error::new(problem).at(memref.location(ir)));
            }
            viewed.push(number);
        }
        Ok(())
    }

    /// An allocation is one variable, however often it runs, so two of its buffers must not be alive at once.
    fn check_loop(&self, op: Op, ir: &Ir) -> Result {
        if !op.is::<scf::ForOp>(ir) && !op.is::<scf::WhileOp>(ir) {
            return Ok(());
        }
        let carried =
            op.region(ir, 0).arguments(ir).iter().flat_map(|&argument| self.known(argument));
        let mut makers = carried.filter_map(|&number| self.buffers[number].defining_op(ir));
        match makers.find(|&maker| is_allocation(maker, ir) && op.is_ancestor_of(ir, maker)) {
            Some(maker) => Err(maker
                .error(ir, "makes a buffer that the next iteration gets, but a shader has no heap: allocate before the loop")
                .note(op.location(ir), "the loop is here")),
            None => Ok(()),
        }
    }
}

pub(super) fn is_allocation(op: Op, ir: &Ir) -> bool {
    op.is::<memref::AllocOp>(ir) || op.is::<memref::AllocaOp>(ir)
}
