//! Finds the variables that an entry point must list.

use ods_defs::spirv::{AddressOfOp, FunctionCallOp, PointerType, StorageClass, Version};
use ods_runtime::Visit;
use ods_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// A function takes over the variables of its callees if none has more than this many. So kernels
/// that share a long chain of calls do not each follow it, and the lists stay short.
const FEW_VARIABLES: usize = 64;

/// The interfaces of the entry points of one module. Each function is read once.
pub(crate) struct Interfaces {
    version: Version,
    symbols: SymbolTables,
    functions: FxHashMap<Op, Uses>,
}

/// A function uses these variables, and those that these callees use.
#[derive(Default)]
struct Uses {
    variables: Vec<Attr>,
    callees: Vec<Op>,
}

impl Interfaces {
    pub fn new(version: Version) -> Self {
        Self { version, symbols: SymbolTables::new(), functions: FxHashMap::default() }
    }

    /// A reference to each variable that an entry point for `function` must list.
    pub fn of(&mut self, function: Op, ir: &Ir) -> Vec<Attr> {
        self.read_from(function, ir);
        self.gather(function)
    }

    fn gather(&self, function: Op) -> Vec<Attr> {
        let (mut pending, mut variables) = (vec![function], Vec::new());
        let (mut seen_functions, mut seen_variables) = (FxHashSet::default(), FxHashSet::default());
        while let Some(function) = pending.pop() {
            let uses = &self.functions[&function];
            variables.extend(uses.variables.iter().filter(|&&used| seen_variables.insert(used)));
            pending.extend(uses.callees.iter().filter(|&&callee| seen_functions.insert(callee)));
        }
        variables
    }

    fn read_from(&mut self, root: Op, ir: &Ir) {
        let mut pending = vec![Visit::Enter(root)];
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Enter(function) if self.functions.contains_key(&function) => {}
                Visit::Enter(function) => {
                    let uses = self.read(function, ir);
                    pending.push(Visit::Leave(function));
                    pending.extend(uses.callees.iter().copied().map(Visit::Enter));
                    self.functions.insert(function, uses);
                }
                Visit::Leave(function) => self.take_over_callees(function),
            }
        }
    }

    fn read(&mut self, function: Op, ir: &Ir) -> Uses {
        let (mut uses, mut seen) = (Uses::default(), FxHashSet::default());
        for op in function.walk(ir) {
            if let Some(call) = op.cast::<FunctionCallOp>(ir)
                && seen.insert(call.callee_attr(ir))
            {
                uses.callees.extend(self.symbols.lookup(ir, op, call.callee(ir)));
            } else if let Some(address) = op.cast::<AddressOfOp>(ir)
                && is_listed(address.pointer(ir).ty(ir), self.version, ir)
                && seen.insert(address.variable_attr(ir))
            {
                uses.variables.push(address.variable_attr(ir));
            }
        }
        uses
    }

    fn take_over_callees(&mut self, function: Op) {
        let callees = self.functions[&function].callees.iter();
        let mut callees = callees.map(|callee| &self.functions[callee]);
        if callees.all(|uses| uses.callees.is_empty() && uses.variables.len() <= FEW_VARIABLES) {
            let variables = self.gather(function);
            self.functions.insert(function, Uses { variables, callees: Vec::new() });
        }
    }
}

/// Whether an entry point lists a variable of this type: before SPIR-V 1.4, only inputs and outputs.
pub(crate) fn is_listed(pointer: Type, version: Version, ctx: &Context) -> bool {
    let storage = pointer.cast::<PointerType>(ctx).map(|pointer| pointer.storage_class(ctx));
    version >= Version::V1_4 || matches!(storage, Some(StorageClass::Input | StorageClass::Output))
}
