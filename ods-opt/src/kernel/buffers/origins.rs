//! Finds the buffers of a function, and which of them each memref may view.

use ods_defs::{arith, func, memref, scf};
use ods_runtime::interfaces::DynViewLikeOpInterface;
use ods_runtime::{Definition, SmallVec, prelude::*};
use rustc_hash::{FxHashMap, FxHashSet};

use super::is_memref;

pub(super) struct Origins {
    /// For each buffer, the argument, the allocation or the first `memref.get_global` that gives it.
    buffers: Vec<Value>,
    /// The numbers of the buffers that each memref may view, in order.
    viewed: FxHashMap<Value, SmallVec<[usize; 1]>>,
}

impl Origins {
    /// Looks at `ops`, which are those of `function` that have memrefs, in the order of the text.
    pub(super) fn of(function: func::FuncOp, ops: &[Op], ir: &Ir) -> Result<Self> {
        let mut origins = Self { buffers: Vec::new(), viewed: FxHashMap::default() };
        let arguments = function.body(ir).arguments(ir).iter();
        arguments
            .filter(|argument| is_memref(argument.ty(ir), ir))
            .for_each(|&argument| origins.add(argument));
        let mut globals = FxHashMap::default();
        for &op in ops {
            if let Some(global) = op.cast::<memref::GetGlobalOp>(ir) {
                let result = op.result(ir, 0);
                match *globals.entry(global.name(ir)).or_insert(result) {
                    first if first == result => origins.add(result),
                    first => _ = origins.viewed.insert(result, origins.viewed[&first].clone()),
                }
            } else if is_allocation(op, ir) {
                origins.add(op.result(ir, 0));
            }
        }
        for &op in ops {
            let arguments = op.regions(ir).iter().flat_map(|region| region.arguments(ir));
            for &value in
                arguments.chain(op.results(ir)).filter(|value| is_memref(value.ty(ir), ir))
            {
                origins.trace(value, ir);
            }
            origins.check_loop(op, ir)?;
        }
        Ok(origins)
    }

    pub(super) fn buffers(&self) -> &[Value] {
        &self.buffers
    }

    /// The numbers of the buffers that `memref` may view. There are none if it is poison.
    pub(super) fn known(&self, memref: Value) -> &[usize] {
        self.viewed.get(&memref).map_or(&[], |numbers| numbers)
    }

    fn add(&mut self, buffer: Value) {
        self.viewed.insert(buffer, smallvec![self.buffers.len()]);
        self.buffers.push(buffer);
    }

    fn trace(&mut self, memref: Value, ir: &Ir) {
        let (mut pending, mut seen, mut numbers) =
            (vec![memref], FxHashSet::default(), SmallVec::new());
        while let Some(value) = pending.pop() {
            match self.viewed.get(&value) {
                Some(known) => numbers.extend_from_slice(known),
                None if seen.insert(value) => pending.extend(sources(value, ir)),
                None => {}
            }
        }
        numbers.sort_unstable();
        numbers.dedup();
        self.viewed.insert(memref, numbers);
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

/// The memrefs that `value` may be, or be a view of.
fn sources(value: Value, ir: &Ir) -> Values {
    let passed = |op: Op, region: usize, index: usize| {
        Some(op.region(ir, region).entry(ir)?.last_op(ir)?.operand(ir, index))
    };
    let found = match value.definition(ir) {
        Definition::Result(op, index) if op.is::<scf::ForOp>(ir) => {
            [Some(op.operand(ir, 3 + index)), passed(op, 0, index)]
        }
        Definition::Result(op, index) if op.is::<scf::IfOp>(ir) => {
            [passed(op, 0, index), passed(op, 1, index)]
        }
        Definition::Result(op, index) if op.is::<scf::WhileOp>(ir) => {
            [passed(op, 0, 1 + index), None]
        }
        Definition::Result(op, _) if op.is::<arith::SelectOp>(ir) => {
            [1, 2].map(|index| Some(op.operand(ir, index)))
        }
        Definition::Result(op, index) if op.is::<memref::DistinctObjectsOp>(ir) => {
            [Some(op.operand(ir, index)), None]
        }
        Definition::Result(op, _) => {
            [op.cast::<DynViewLikeOpInterface>(ir).map(|view| view.view_source(ir)), None]
        }
        Definition::Argument(block, index) => match block.parent_op(ir) {
            Some(op) if op.is::<scf::ForOp>(ir) => {
                [Some(op.operand(ir, 2 + index)), passed(op, 0, index - 1)]
            }
            Some(op) if op.is::<scf::WhileOp>(ir) && op.region(ir, 0).entry(ir) == Some(block) => {
                [Some(op.operand(ir, index)), passed(op, 1, index)]
            }
            Some(op) if op.is::<scf::WhileOp>(ir) => [passed(op, 0, 1 + index), None],
            _ => [None; 2],
        },
    };
    found.into_iter().flatten().collect()
}
