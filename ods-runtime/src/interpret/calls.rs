//! Calls: finding the callee, keeping a recursive function's values apart, and the trace of an error.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::values::{Slot, ValueTable};
use super::{Interpreter, Utility, UtilityArgument};
use crate::eval::{Datum, Evaluated};
use crate::interfaces::{Callee, DynCallOpInterface};
use crate::{Attr, Error, Ir, Op, Result, SymbolTables, Value};

/// How many notes the calls that led to an error may add.
const MAX_NOTES: usize = 20;

#[derive(Default)]
pub(super) struct Calls {
    pub tables: SymbolTables,
    symbols: FxHashMap<(Op, Attr), Op>,
    functions: FxHashMap<Op, Function>,
}

#[derive(Default)]
struct Function {
    running: usize,
    /// The values that are defined in it, once it has recursed.
    values: Option<Rc<[Slot]>>,
}

impl Interpreter<'_> {
    /// Runs the function called `name` in the symbol table `module`.
    ///
    /// # Errors
    /// There is no such function, or as for [`call`](Self::call).
    pub fn call_named(&mut self, module: Op, name: &str, arguments: &[Datum]) -> Evaluated {
        let function = self.calls.tables.lookup_in(self.ir, module, name);
        let missing = || {
            Error::unsupported(format!("there is no function @{name}")).at(module.location(self.ir))
        };
        self.call(function.ok_or_else(missing)?, arguments)
    }

    /// Runs the body of `function`, or the [`Utility`] that it declares, and gives its results.
    ///
    /// # Errors
    /// Its behaviour is undefined, or it cannot be run within the limits.
    pub fn call(&mut self, function: Op, arguments: &[Datum]) -> Evaluated {
        let ir = self.ir;
        let Some(&body) = function.regions(ir).first().filter(|body| !body.is_empty(ir)) else {
            return self.call_utility(function, arguments);
        };
        let state = self.calls.functions.entry(function).or_default();
        state.running += 1;
        let slots = || slots_in(function, ir, &mut self.values);
        let outer = (state.running > 1).then(|| state.values.get_or_insert_with(slots).clone());
        let outer = outer.as_deref().unwrap_or_default();
        let saved: Vec<_> = outer.iter().map(|&slot| self.values.get(slot).cloned()).collect();
        let results = self.run_region(body, arguments.iter().cloned());
        for (slot, datum) in
            outer.iter().zip(saved).filter_map(|(&slot, datum)| Some((slot, datum?)))
        {
            self.values.set(slot, datum);
        }
        self.calls.functions.entry(function).or_default().running -= 1;
        results
    }

    fn call_utility(&mut self, function: Op, arguments: &[Datum]) -> Evaluated {
        let utility = Utility::of(function, self.ir);
        let Some(utility) = utility.filter(|utility| !(self.is_compared && utility.is_timing()))
        else {
            let name = function.symbol_name(self.ir).unwrap_or_default();
            return Err(Error::unsupported(format!("cannot run @{name}, which has no body")));
        };
        let argument = |value: &Datum| {
            let Datum::MemRef(view) = value else {
                return Ok(UtilityArgument { value: value.clone(), layout: None });
            };
            let layout = (!self.is_compared).then(|| (view.offset, view.strides.clone()));
            Ok(UtilityArgument { value: view.contents()?.into(), layout })
        };
        let arguments: Vec<_> = arguments.iter().map(argument).collect::<Result<_>>()?;
        let (text, result) = utility.call(&arguments)?;
        self.print(&text)?;
        Ok(result.into_iter().collect())
    }

    /// The symbol that `reference` names, as seen from `user`.
    ///
    /// # Errors
    /// There is none.
    pub fn symbol(&mut self, user: Op, reference: Attr) -> Result<Op> {
        if let Some(&known) = self.calls.symbols.get(&(user, reference)) {
            return Ok(known);
        }
        let symbol = self.calls.tables.resolve(self.ir, user, reference);
        let symbol = symbol.ok_or_else(|| {
            Error::unsupported(format!("cannot find {}", reference.display(self.ir)))
        })?;
        self.calls.symbols.insert((user, reference), symbol);
        Ok(symbol)
    }

    /// The functions that have run since [`forget_calls`](Self::forget_calls).
    pub(super) fn called_functions(&self) -> impl Iterator<Item = Op> {
        self.calls.functions.keys().copied()
    }

    pub(super) fn forget_calls(&mut self) {
        self.calls.functions = FxHashMap::default();
    }

    pub(super) fn run_call(&mut self, call: DynCallOpInterface, operands: &[Datum]) -> Evaluated {
        let ir = self.ir;
        let reference = match call.call_target(ir).ok_or_else(super::no_meaning)? {
            Callee::Symbol(reference) => reference,
            Callee::Value(value) => self.value(value)?.as_attr()?,
        };
        let callee = self.symbol(*call, reference)?;
        self.call(callee, &operands[call.call_arguments(ir)]).map_err(|error| {
            match error.location().is_some() && error.notes().len() < MAX_NOTES {
                true => error.note(call.location(ir), "called from here"),
                false => error,
            }
        })
    }
}

fn slots_in(function: Op, ir: &Ir, table: &mut ValueTable) -> Rc<[Slot]> {
    let mut values: Vec<Value> = Vec::new();
    for op in function.walk(ir) {
        values.extend(op.results(ir));
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        values.extend(blocks.flat_map(|block| block.arguments(ir)));
    }
    values.into_iter().map(|value| table.slot(value)).collect()
}
