//! Runs IR of any dialects, and finds its undefined behaviour.
//!
//! The interpreter knows blocks, calls and memory. What an op does comes from its
//! [`Evaluate`](crate::hooks::Evaluate) or [`Execute`](crate::hooks::Execute) hook. Without a hook,
//! a call runs its callee, a branch goes to its only successor, and any other terminator hands its
//! operands to the op around it.

mod calls;
mod check;
mod limits;
mod memory;
mod plan;
mod run;
mod utilities;
mod values;

use std::io::Write;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use check::{
    Baseline, Counterexample, Liberties, PassChecker, Unchecked, check_rules, check_rules_on,
};
pub use limits::Limits;
pub use run::{RunOptions, result_text, run};
pub use utilities::{Utility, UtilityArgument, float_text, number_text, prints_unsigned};

use self::plan::{Plan, Step};
use self::values::Slot;
use crate::eval::{Data, Datum, Dims, ElementLimit, Evaluated, next_index};
use crate::interfaces::{DynBranchOpInterface, DynCallOpInterface};
use crate::{Attr, Block, Error, Ir, Op, OpInfo, Region, Result, Traits, Type, Value};

/// The state of a running program: its values, its memory and what it has printed.
///
/// Undefined behaviour is an error at the op, with a note for each call that led there. The IR
/// must be verified. Nested calls use the thread's stack, which [`run`] makes large enough.
pub struct Interpreter<'a> {
    ir: &'a Ir,
    limits: Limits,
    /// A recursive call saves and restores its function's.
    values: values::ValueTable,
    plans: FxHashMap<Block, Rc<Plan>>,
    spare_rooms: Vec<Vec<Datum>>,
    steps_left: u64,
    depth: usize,
    successor: usize,
    /// MLIR lets ops such as `tensor.extract` be hoisted out of the conditions that keep them in
    /// bounds. So after a rewrite, their faults count only if their results do.
    hoisted_faults_are_poison: bool,
    /// Whether the output is compared with that of another program, whose layouts may differ.
    is_compared: bool,
    calls: calls::Calls,
    memory: memory::Memory,
    captured: Vec<u8>,
    output: Option<&'a mut dyn Write>,
}

/// How control leaves a block.
enum Exit {
    Branch(Rc<Plan>),
    /// With this many operands of the terminator.
    Yield(usize),
}

impl<'a> Interpreter<'a> {
    /// An interpreter with the default limits, which keeps what the program prints.
    pub fn new(ir: &'a Ir) -> Self {
        Self {
            ir,
            limits: Limits::DEFAULT,
            values: values::ValueTable::default(),
            plans: FxHashMap::default(),
            spare_rooms: Vec::new(),
            steps_left: Limits::DEFAULT.steps,
            depth: 0,
            successor: 0,
            hoisted_faults_are_poison: false,
            is_compared: false,
            calls: calls::Calls::default(),
            memory: memory::Memory::default(),
            captured: Vec::new(),
            output: None,
        }
    }

    /// Sets the limits.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, steps_left: limits.steps, ..self }
    }

    /// Sends what the program prints to `output`.
    #[must_use]
    pub fn with_output(self, output: &'a mut dyn Write) -> Self {
        Self { output: Some(output), ..self }
    }

    /// Takes what the program has printed, unless that goes to an output.
    pub fn take_output(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.captured)).into_owned()
    }

    /// How many ops have run.
    pub fn steps(&self) -> u64 {
        self.limits.steps - self.steps_left
    }

    /// Forgets the steps, the memory and the output so far, to run another program of the same IR.
    fn restart(&mut self, limits: Limits) {
        (self.limits, self.steps_left) = (limits, limits.steps);
        self.memory = memory::Memory::default();
        self.captured.clear();
        self.is_compared = true;
    }

    /// Prints for the program.
    ///
    /// # Errors
    /// The output cannot be written.
    pub fn print(&mut self, text: &str) -> Result {
        let output: &mut dyn Write = self.output.as_deref_mut().unwrap_or(&mut self.captured);
        output
            .write_all(text.as_bytes())
            .map_err(|error| Error::unsupported(format!("cannot print: {error}")))
    }

    /// What `value` holds: the last thing that its op gave, or its block was given.
    ///
    /// # Errors
    /// That has not happened yet.
    #[inline]
    pub fn value(&self, value: Value) -> Result<&Datum> {
        self.values.find(value).ok_or_else(not_computed)
    }

    /// Gives `value` what it holds, for an op that computes it without running it.
    #[inline]
    pub fn bind(&mut self, value: Value, datum: Datum) {
        let slot = self.values.slot(value);
        self.values.set(slot, datum);
    }

    /// Makes the terminator that is running go to its successor at `index`, with the operands that
    /// its `BranchOpInterface` names.
    pub fn take_successor(&mut self, index: usize) {
        self.successor = index;
    }

    /// Runs `region` from its entry block, and gives the operands of the terminator that leaves it.
    ///
    /// # Errors
    /// Its behaviour is undefined, or it cannot be run within the limits.
    pub fn run_region(
        &mut self,
        region: Region,
        arguments: impl IntoIterator<Item = Datum>,
    ) -> Evaluated {
        let ir = self.ir;
        let Some(entry) = region.entry(ir) else {
            return Ok(Data::new());
        };
        if self.depth >= self.limits.depth {
            return Err(Error::unsupported(format!(
                "nests calls and regions deeper than the limit of {}",
                self.limits.depth
            )));
        }
        let _limit = (self.depth == 0).then(|| ElementLimit::set(self.limits.memory));
        let entry = self.plan(entry);
        self.bind_all(&entry.arguments, arguments)?;
        let stack_height = self.memory.stack_height();
        self.depth += 1;
        let results = self.run_blocks(entry);
        self.depth -= 1;
        if self.memory.stack_height() > stack_height
            && let Some(scope) = region.parent_op(ir)
            && scope.has_trait(ir, Traits::AUTOMATIC_ALLOCATION_SCOPE)
        {
            self.memory.pop_stack(stack_height, scope.location(ir));
        }
        results
    }

    /// Runs `op`, which is no terminator, as if its operands had these values, and gives its results.
    ///
    /// # Errors
    /// As for [`run_region`](Self::run_region).
    #[inline]
    pub fn run_with(&mut self, op: Op, operands: &[Datum]) -> Evaluated {
        self.run_hook(op, op.info(self.ir), operands)
    }

    /// Calls `body` with the counters of each iteration of a nest of loops, which run `trips` times.
    ///
    /// # Errors
    /// `body` fails, or the limit on steps is reached.
    pub fn iterate(
        &mut self,
        trips: &[i64],
        mut body: impl FnMut(&mut Self, &[i64]) -> Result,
    ) -> Result {
        let mut counters = Dims::from_elem(0, trips.len());
        let mut goes_on = trips.iter().all(|&count| count > 0);
        while goes_on {
            self.step()?;
            body(self, &counters)?;
            goes_on = next_index(&mut counters, trips);
        }
        Ok(())
    }

    #[inline]
    fn step(&mut self) -> Result {
        if self.steps_left == 0 {
            return Err(Error::unsupported(format!(
                "is past the limit of {} steps",
                self.limits.steps
            )));
        }
        self.steps_left -= 1;
        Ok(())
    }

    fn run_blocks(&mut self, mut block: Rc<Plan>) -> Evaluated {
        // Each level of nesting keeps its room for operands, so that a loop's body allocates none.
        let mut room = self.spare_rooms.pop().unwrap_or_default();
        let results = loop {
            match self.run_block(&block, &mut room) {
                Ok(Exit::Branch(successor)) => block = successor,
                Ok(Exit::Yield(count)) => break Ok(take_all(&mut room[..count])),
                Err(error) => break Err(error),
            }
        };
        self.spare_rooms.push(room);
        results
    }

    fn run_block(&mut self, block: &Plan, room: &mut Vec<Datum>) -> Result<Exit> {
        let ir = self.ir;
        if room.len() < block.most_operands {
            room.resize(block.most_operands, Datum::index(0));
        }
        for step in &block.steps {
            let blame = |error| step.op.blame(ir, error);
            let operands = &mut room[..step.operands.len()];
            self.step().and_then(|()| self.read(&step.operands, operands)).map_err(blame)?;
            if step.info.traits.contains(Traits::TERMINATOR) {
                return self.leave(step, operands).map_err(blame);
            }
            self.run_step(step, operands).map_err(blame)?;
        }
        self.step()?;
        Ok(Exit::Yield(0))
    }

    #[inline]
    fn read(&self, slots: &[Slot], room: &mut [Datum]) -> Result {
        for (place, &slot) in room.iter_mut().zip(slots) {
            place.overwrite(self.values.get(slot).ok_or_else(not_computed)?);
        }
        Ok(())
    }

    #[inline]
    fn run_step(&mut self, step: &Step, operands: &[Datum]) -> Result {
        if step.info.traits.contains(Traits::CONSTANT_LIKE)
            && step.results.first().is_some_and(|&result| self.values.get(result).is_some())
        {
            return Ok(());
        }
        match self.run_hook(step.op, step.info, operands) {
            Ok(ref data) => self.bind_results(step, data),
            Err(error) => self.bind_results(step, &self.recover(step.op, error)?),
        }
    }

    #[inline]
    fn run_hook(&mut self, op: Op, info: &OpInfo, operands: &[Datum]) -> Evaluated {
        match (info.execute, info.evaluate) {
            (Some(execute), _) => execute(op, self.ir, operands, self),
            (_, Some(evaluate)) => evaluate(op, self.ir, operands),
            _ => self.run_without_hook(op, operands),
        }
    }

    #[inline(always)]
    fn bind_results(&mut self, step: &Step, data: &[Datum]) -> Result {
        if data.len() != step.results.len() {
            return Err(miscount(data.len(), step.results.len()));
        }
        for (index, (&slot, datum)) in step.results.iter().zip(data).enumerate() {
            match *datum {
                Datum::Attr(attr) => self.bind_constant(step.op, index, attr)?,
                _ => self.values.set_to_clone(slot, datum),
            }
        }
        Ok(())
    }

    #[cold]
    fn bind_constant(&mut self, op: Op, index: usize, attr: Attr) -> Result {
        let (ir, result) = (self.ir, op.result(self.ir, index));
        self.bind(result, Datum::from_attr(ir, attr, result.ty(ir), op.location(ir))?);
        Ok(())
    }

    #[cold]
    fn recover(&self, op: Op, error: Error) -> Evaluated {
        let ir = self.ir;
        let is_shaped = |ty: Type| ty.element_type(ir).is_some();
        let may_be_hoisted = op.has_trait(ir, Traits::ALWAYS_SPECULATABLE)
            && !op.has_trait(ir, Traits::ELEMENTWISE)
            && op.operand_types(ir).chain(op.result_types(ir)).any(is_shaped);
        if !self.hoisted_faults_are_poison || !may_be_hoisted || error.is_unsupported() {
            return Err(error);
        }
        op.result_types(ir).map(|ty| Datum::poison(ir, ty, op.location(ir))).collect()
    }

    fn run_without_hook(&mut self, op: Op, operands: &[Datum]) -> Evaluated {
        match op.cast::<DynCallOpInterface>(self.ir) {
            Some(call) => self.run_call(call, operands),
            None => Err(no_meaning()),
        }
    }

    fn leave(&mut self, step: &Step, operands: &[Datum]) -> Result<Exit> {
        let (ir, terminator) = (self.ir, step.op);
        let successors = terminator.successors(ir);
        self.successor = 0;
        match step.info.execute {
            Some(execute) => drop(execute(terminator, ir, operands, self)?),
            None if successors.len() > 1 => return Err(no_meaning()),
            None => {}
        }
        let Some(&successor) = successors.get(self.successor) else {
            return Ok(Exit::Yield(operands.len()));
        };
        let successor = self.plan(successor);
        if !successor.arguments.is_empty() {
            let branch = terminator.cast::<DynBranchOpInterface>(ir).ok_or_else(no_meaning)?;
            self.bind_all(
                &successor.arguments,
                operands[branch.successor_operands(ir, self.successor)].iter().cloned(),
            )?;
        }
        Ok(Exit::Branch(successor))
    }

    #[inline]
    fn bind_all(&mut self, slots: &[Slot], data: impl IntoIterator<Item = Datum>) -> Result {
        let mut count = 0;
        for datum in data {
            if let Some(&slot) = slots.get(count) {
                self.values.set_to_clone(slot, &datum);
            }
            count += 1;
        }
        if count == slots.len() { Ok(()) } else { Err(miscount(count, slots.len())) }
    }
}

fn take_all(room: &mut [Datum]) -> Data {
    let mut data = Data::new();
    for place in room {
        data.push(std::mem::replace(place, Datum::index(0)));
    }
    data
}

#[cold]
fn not_computed() -> Error {
    Error::unsupported("uses a value before it is computed")
}

#[cold]
fn no_meaning() -> Error {
    Error::unsupported("cannot be interpreted: it has neither an `Evaluate` nor an `Execute` hook")
}

#[cold]
fn miscount(given: usize, needed: usize) -> Error {
    Error::unsupported(format!("gives {given} values where {needed} are needed"))
}
