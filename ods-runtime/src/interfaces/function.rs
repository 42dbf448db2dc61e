//! Functions and calls.

use super::{DynCallOpInterface, DynFunctionOpInterface};
use crate::{
    ArgumentAttributeCheck, Attr, DialectInfo, DictionaryAttr, FunctionType, Ir, NamedAttr, Op,
    Result, SymbolTables, Type, Value, bail, ensure,
};

/// What a call calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// The symbol with this reference.
    Symbol(Attr),
    /// A function that is a value.
    Value(Value),
}

impl Callee {
    /// The `callee` attribute of `call`, or else its first operand.
    pub fn of(call: Op, ir: &Ir) -> Option<Self> {
        call.attr(ir, "callee")
            .map(Self::Symbol)
            .or_else(|| call.operands(ir).first().copied().map(Self::Value))
    }
}

impl DynCallOpInterface {
    /// The op that is called, if it can be found.
    pub fn resolve_callee(self, ir: &Ir, symbols: &mut SymbolTables) -> Option<Op> {
        match self.call_target(ir)? {
            Callee::Symbol(reference) => symbols.resolve(ir, *self, reference),
            Callee::Value(value) => value.defining_op(ir),
        }
    }
}

impl FunctionType {
    /// The builtin type in the `function_type` attribute of `function`.
    pub fn of(function: Op, ir: &Ir) -> Option<Self> {
        function.attr(ir, "function_type")?.as_type(ir)?.cast(ir)
    }
}

impl DynFunctionOpInterface {
    /// Whether the function is only declared.
    pub fn is_external(self, ir: &Ir) -> bool {
        self.regions(ir).iter().all(|body| body.is_empty(ir))
    }

    /// The attribute called `name` on the argument at `index`.
    pub fn argument_attr(self, ir: &Ir, index: usize, name: &str) -> Option<Attr> {
        ARGUMENTS.find(*self, ir, index, name)
    }

    /// The attribute called `name` on the result at `index`.
    pub fn result_attr(self, ir: &Ir, index: usize, name: &str) -> Option<Attr> {
        RESULTS.find(*self, ir, index, name)
    }
}

/// The attributes on a function's arguments, or on its results.
struct AttributeLists {
    noun: &'static str,
    attribute: &'static str,
    check: fn(&DialectInfo) -> Option<ArgumentAttributeCheck>,
}

const ARGUMENTS: AttributeLists = AttributeLists {
    noun: "argument",
    attribute: "arg_attrs",
    check: |dialect| dialect.verify_argument_attribute,
};
const RESULTS: AttributeLists = AttributeLists {
    noun: "result",
    attribute: "res_attrs",
    check: |dialect| dialect.verify_result_attribute,
};

impl AttributeLists {
    fn lists<'a>(&self, function: Op, ir: &'a Ir) -> Option<&'a [Attr]> {
        function.attr(ir, self.attribute)?.as_array(ir)
    }

    fn find(&self, function: Op, ir: &Ir, index: usize, name: &str) -> Option<Attr> {
        self.lists(function, ir)?.get(index)?.cast::<DictionaryAttr>(ir)?.get(ir, name)
    }

    fn verify(&self, function: Op, ir: &Ir, count: usize) -> Result {
        let Some(lists) = self.lists(function, ir) else {
            return Ok(());
        };
        let noun = self.noun;
        ensure!(
            lists.len() == count,
            "expects {noun} attribute array to have the same number of elements as the number of function {noun}s, got {}, but expected {count}",
            lists.len()
        );
        for (index, list) in lists.iter().enumerate() {
            let Some(entries) = list.as_dictionary(ir) else {
                bail!(
                    "expects {noun} attribute dictionary to be a DictionaryAttr, but got `{}`",
                    list.display(ir)
                );
            };
            entries.iter().try_for_each(|&entry| self.verify_entry(function, ir, index, entry))?;
        }
        Ok(())
    }

    fn verify_entry(&self, function: Op, ir: &Ir, index: usize, entry: NamedAttr) -> Result {
        let name = entry.name.as_str(ir);
        ensure!(name.contains('.'), "{}s may only have dialect attributes", self.noun);
        ir.dialect_of(name)
            .and_then(self.check)
            .map_or(Ok(()), |check| check(function, ir, index, entry))
    }
}

/// Checks a function's attribute lists and its body against its signature.
pub(super) fn verify(op: DynFunctionOpInterface, ir: &Ir) -> Result {
    ARGUMENTS.verify(*op, ir, op.input_types(ir).len())?;
    RESULTS.verify(*op, ir, op.output_types(ir).len())?;
    ensure!(op.regions(ir).len() == 1, "expects one region");
    op.verify_body(ir)
}

/// Checks that the entry block of a function with a body takes the inputs of its signature.
#[doc(hidden)]
pub fn verify_entry_arguments(function: Op, ir: &Ir, inputs: &[Type]) -> Result {
    let Some(body) = function.regions(ir).first().filter(|body| !body.is_empty(ir)) else {
        return Ok(());
    };
    let arguments = body.arguments(ir);
    ensure!(
        arguments.len() == inputs.len(),
        "entry block must have {} arguments to match function signature",
        inputs.len()
    );
    for (index, (found, &expected)) in ir.types_of(arguments).zip(inputs).enumerate() {
        ensure!(
            found == expected,
            "type of entry block argument #{index}('{}') must match the type of the corresponding argument in function signature('{}')",
            found.display(ir),
            expected.display(ir)
        );
    }
    Ok(())
}
