//! Finds the buffers of a function, and which of them each memref may view.

use ods_defs::{arith, func, memref, scf};
use ods_runtime::interfaces::{DynRegionBranchOpInterface, DynViewLikeOpInterface};
use ods_runtime::{SmallVec, prelude::*};
use rustc_hash::FxHashMap;

use super::is_memref;
use crate::kernel::limits::MAX_VIEWED;

pub(super) struct Origins {
    /// For each buffer, the argument, the allocation or the first `memref.get_global` that gives it.
    buffers: Vec<Value>,
    /// The numbers of the buffers that each memref may view, in order.
    viewed: FxHashMap<Value, SmallVec<[usize; 1]>>,
}

/// For each value, those that may be it, or be a view of it.
type Heirs = FxHashMap<Value, Values>;

impl Origins {
    /// Looks at `ops`, which are those of `function` that have memrefs, in the order of the text.
    pub(super) fn of(function: func::FuncOp, ops: &[Op], ir: &Ir) -> Result<Self> {
        let arguments = function.body(ir).arguments(ir).iter().copied();
        let mut buffers: Vec<_> = arguments.filter(|value| is_memref(value.ty(ir), ir)).collect();
        let (mut heirs, mut globals) = (Heirs::default(), FxHashMap::default());
        for &op in ops {
            if let Some(global) = op.cast::<memref::GetGlobalOp>(ir) {
                let result = op.result(ir, 0);
                match *globals.entry(global.name(ir)).or_insert(result) {
                    first if first == result => buffers.push(result),
                    first => heirs.entry(first).or_default().push(result),
                }
            } else if is_allocation(op, ir) {
                buffers.push(op.result(ir, 0));
            } else {
                add_heirs(op, &mut heirs, ir)?;
            }
        }
        let mut origins = Self { buffers, viewed: FxHashMap::default() };
        (0..origins.buffers.len()).try_for_each(|number| origins.spread(number, &heirs, ir))?;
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

    /// Adds a buffer to all that may view it. Those with lower numbers have had their turn.
    fn spread(&mut self, number: usize, heirs: &Heirs, ir: &Ir) -> Result {
        let mut pending = vec![self.buffers[number]];
        while let Some(memref) = pending.pop() {
            let viewed = self.viewed.entry(memref).or_default();
            if viewed.last() == Some(&number) {
                continue;
            } else if viewed.len() == MAX_VIEWED {
                let problem = format!("this memref may view more than {MAX_VIEWED} buffers");
                return Err(Error::new(problem).at(memref.location(ir)));
            }
            viewed.push(number);
            pending.extend(heirs.get(&memref).into_iter().flatten());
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

/// Notes the memrefs that `op` passes on, whole or as views.
fn add_heirs(op: Op, heirs: &mut Heirs, ir: &Ir) -> Result {
    let mut pass = |from: &[Value], to: &[Value]| {
        for (&from, &to) in from.iter().zip(to).filter(|(_, to)| is_memref(to.ty(ir), ir)) {
            heirs.entry(from).or_default().push(to);
        }
    };
    let results = op.results(ir);
    if let Some(op) = op.cast::<DynRegionBranchOpInterface>(ir) {
        op.try_for_each_edge(ir, |edge| {
            pass(&edge.from.operands(ir)[edge.operands], &edge.to.inputs);
            Ok(())
        })?;
    } else if let Some(select) = op.cast::<arith::SelectOp>(ir) {
        pass(&[select.true_value(ir)], results);
        pass(&[select.false_value(ir)], results);
    } else if op.is::<memref::DistinctObjectsOp>(ir) {
        pass(op.operands(ir), results);
    } else if let Some(view) = op.cast::<DynViewLikeOpInterface>(ir) {
        pass(&[view.view_source(ir)], results);
    }
    Ok(())
}
