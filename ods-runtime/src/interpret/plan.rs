//! What running a block needs from the IR, looked up once however often the block runs.

use std::rc::Rc;

use super::Interpreter;
use super::values::Slot;
use crate::{Block, Op, OpInfo, Value};

type Slots = Box<[Slot]>;

/// A block, with slots in place of its values.
pub(super) struct Plan {
    pub arguments: Slots,
    pub steps: Vec<Step>,
    /// The most operands that any of the steps has.
    pub most_operands: usize,
}

/// One op of a [`Plan`].
pub(super) struct Step {
    pub op: Op,
    pub info: &'static OpInfo,
    pub operands: Slots,
    pub results: Slots,
}

impl Interpreter<'_> {
    #[inline]
    pub(super) fn plan(&mut self, block: Block) -> Rc<Plan> {
        self.plans.get(&block).cloned().unwrap_or_else(|| self.add_plan(block))
    }

    #[cold]
    fn add_plan(&mut self, block: Block) -> Rc<Plan> {
        let ir = self.ir;
        let mut slots =
            |values: &[Value]| values.iter().map(|&value| self.values.slot(value)).collect();
        let arguments: Slots = slots(block.arguments(ir));
        let step = |op: Op| Step {
            op,
            info: op.info(ir),
            operands: slots(op.operands(ir)),
            results: slots(op.results(ir)),
        };
        let steps: Vec<Step> = block.ops(ir).map(step).collect();
        let most_operands = steps.iter().map(|step| step.operands.len()).max().unwrap_or(0);
        let plan = Rc::new(Plan { arguments, steps, most_operands });
        self.plans.insert(block, plan.clone());
        plan
    }
}
