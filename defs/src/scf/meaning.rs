//! How each op runs its regions. The iterations of a parallel loop run in order.

use ods_runtime::eval::{Data, Operands};
use ods_runtime::{IntValue, prelude::*};

use super::{
    ExecuteRegionOp, ForOp, ForallOp, IfOp, InParallelOp, IndexSwitchOp, ParallelOp, WhileOp,
};
use crate::shared::loops::run_nest;

impl Execute for ExecuteRegionOp {
    fn execute(self, ir: &Ir, _: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        interpreter.run_region(self.region(ir), [])
    }
}

impl Execute for IfOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        interpreter.run_region(
            if operands[0].as_bool()? { self.then_region(ir) } else { self.else_region(ir) },
            [],
        )
    }
}

impl Execute for IndexSwitchOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let index = operands[0].as_index()?;
        let case = self.cases(ir).iter().position(|&case| case == index);
        interpreter.run_region(
            case.map_or(self.default_region(ir), |case| self.case_regions(ir)[case]),
            [],
        )
    }
}

impl Execute for ForOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let (upper, step, is_unsigned) =
            (operands[1].as_int()?, operands[2].as_int()?, self.unsigned_cmp(ir));
        let is_less =
            |a: &IntValue, b| if is_unsigned { a.cmp_unsigned(b) } else { a.cmp_signed(b) }.is_lt();
        let (mut counter, mut carried) =
            (operands[0].as_int()?.clone(), Data::from(&operands[3..]));
        if !is_less(&counter, upper) {
            return Ok(carried);
        }
        ensure!(
            is_less(&IntValue::new(step.width(), 0), step),
            "has the step {step}, which is not positive"
        );
        let body = self.region(ir);
        loop {
            let (left, next) = (upper.wrapping_sub(&counter), counter.wrapping_add(step));
            carried =
                interpreter.run_region(body, std::iter::once(counter.into()).chain(carried))?;
            // Comparing what is left, the last step cannot wrap around.
            if left.cmp_unsigned(step).is_le() {
                return Ok(carried);
            }
            counter = next;
        }
    }
}

impl Execute for WhileOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let mut carried = Data::from(operands);
        loop {
            let mut passed = interpreter.run_region(self.before(ir), carried)?;
            let goes_on = passed.remove(0).as_bool().map_err(|error| {
                self.before(ir).ops(ir).last().unwrap_or(*self).blame(ir, error)
            })?;
            if !goes_on {
                return Ok(passed);
            }
            carried = interpreter.run_region(self.after(ir), passed)?;
        }
    }
}

impl Execute for ParallelOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let (given, body) = (Operands::new(*self, ir, operands), self.region(ir));
        let (lower, upper) =
            (given.indices(self.lower_bound(ir))?, given.indices(self.upper_bound(ir))?);
        let mut totals = Data::from(&operands[3 * lower.len()..]);
        let reductions = body.ops(ir).last().map_or(&[][..], |reduce| reduce.regions(ir));
        run_nest(
            interpreter,
            Some(self.location(ir)),
            [&lower, &upper, &given.indices(self.step(ir))?],
            |interpreter, counters| {
                let parts = interpreter.run_region(body, counters)?;
                for ((total, part), &reduction) in totals.iter_mut().zip(parts).zip(reductions) {
                    *total =
                        interpreter.run_region(reduction, [total.clone(), part])?.swap_remove(0);
                }
                Ok(())
            },
        )?;
        Ok(totals)
    }
}

/// The ops in the terminator update the block arguments that are the shared tensors.
impl Execute for ForallOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let (given, body) = (Operands::new(*self, ir, operands), self.region(ir));
        let lower = given.mixed(self.static_lower_bound(ir), self.dynamic_lower_bound(ir))?;
        let upper = given.mixed(self.static_upper_bound(ir), self.dynamic_upper_bound(ir))?;
        let steps = given.mixed(self.static_step(ir), self.dynamic_step(ir))?;
        let mut shared = Data::from(&operands[operands.len() - self.outputs(ir).len()..]);
        run_nest(
            interpreter,
            Some(self.location(ir)),
            [&lower, &upper, &steps],
            |interpreter, counters| {
                interpreter.run_region(body, counters.chain(shared.drain(..)))?;
                for &argument in &body.arguments(ir)[lower.len()..] {
                    shared.push(interpreter.value(argument)?.clone());
                }
                Ok(())
            },
        )?;
        Ok(shared)
    }
}

/// All operands are read before any shared tensor is updated.
impl Execute for InParallelOp {
    fn execute(self, ir: &Ir, _: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let read = |op: Op| {
            op.operands(ir)
                .iter()
                .map(|&operand| interpreter.value(operand).cloned())
                .collect::<Result<Data>>()
        };
        let operands: Vec<Data> = self.region(ir).ops(ir).map(read).collect::<Result<_>>()?;
        for (op, operands) in self.region(ir).ops(ir).zip(operands) {
            interpreter.run_with(op, &operands).map_err(|error| op.blame(ir, error))?;
        }
        Ok(Data::new())
    }
}
