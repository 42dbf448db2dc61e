//! Translates lowered functions to Cranelift's IR, for a program in memory or for an object file.
//!
//! Nothing unwinds. In memory, a failed check leaves its number with the host and returns, and
//! so does each caller. In an object file it prints its message and exits.

mod boundary;
mod floats;
mod function;
mod integers;
mod memory;
mod print;
mod simd;

use cranelift_codegen::ir::{self as clif, AbiParam, Type as Part};
use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_module::{DataDescription, DataId, FuncId, Module};
use ods_defs::func;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use self::function::Function;
use crate::in_bounds::InBounds;
use crate::kind::{Signature, parts_of};

/// The machine values that stand for one value, or for a list of them.
type Parts = Vec<clif::Value>;

/// Where the code will run.
pub(crate) enum Target<'a> {
    /// In this process, with the address of the host and the names of its Rust functions.
    Memory {
        host: usize,
        definitions: &'a [String],
    },
    Object,
}

/// All that is compiled together.
pub(crate) struct Unit<'a> {
    module: &'a mut dyn Module,
    ir: &'a Ir,
    target: Target<'a>,
    is_checked: bool,
    in_bounds: InBounds,
    symbols: SymbolTables,
    functions: FxHashMap<Op, FuncId>,
    globals: FxHashMap<Op, DataId>,
    /// The functions that are declared and not yet defined.
    pending: Vec<func::FuncOp>,
    /// What each check reports. The first has the number 1.
    faults: Vec<Error>,
}

impl<'a> Unit<'a> {
    pub fn new(
        module: &'a mut dyn Module,
        ir: &'a Ir,
        target: Target<'a>,
        is_checked: bool,
        in_bounds: InBounds,
    ) -> Self {
        Self {
            module,
            ir,
            target,
            is_checked,
            in_bounds,
            symbols: SymbolTables::new(),
            functions: FxHashMap::default(),
            globals: FxHashMap::default(),
            pending: Vec::new(),
            faults: Vec::new(),
        }
    }

    /// Compiles every function that the entry points need, and gives the faults.
    pub fn finish(mut self) -> Result<Vec<Error>> {
        while let Some(function) = self.pending.pop() {
            let (id, signature) = (self.functions[&*function], self.signature_of(function)?);
            self.define(id, *function, |code, arguments| {
                match function.body(code.ir).entry(code.ir) {
                    Some(_) => code.body(function, arguments),
                    None => code.call_outside(function, &signature, arguments),
                }
            })?;
        }
        Ok(self.faults)
    }

    pub fn signature_of(&self, function: func::FuncOp) -> Result<Signature> {
        Signature::of(function.signature(self.ir), self.ir)
            .map_err(|error| function.blame(self.ir, error))
    }

    fn machine_signature(&self, inputs: &[Part], results: &[Part]) -> clif::Signature {
        let mut signature = self.module.make_signature();
        signature.params.extend(inputs.iter().map(|&part| AbiParam::new(part)));
        signature.returns.extend(results.iter().map(|&part| AbiParam::new(part)));
        signature
    }

    /// The code of `function`, which takes and gives the parts of its values.
    fn function(&mut self, function: func::FuncOp) -> Result<FuncId> {
        if let Some(&id) = self.functions.get(&*function) {
            return Ok(id);
        }
        let Signature { inputs, results } = self.signature_of(function)?;
        let signature = self.machine_signature(&parts_of(&inputs), &parts_of(&results));
        let id = self.module.declare_anonymous_function(&signature).map_err(failure)?;
        self.functions.insert(*function, id);
        self.pending.push(function);
        Ok(id)
    }

    /// Compiles the function `id` for `op`. `fill` gets its arguments.
    fn define(
        &mut self,
        id: FuncId,
        op: Op,
        fill: impl FnOnce(&mut Function<'_, 'a>, Parts) -> Result,
    ) -> Result {
        let (mut context, mut scratch) =
            (self.module.make_context(), FunctionBuilderContext::new());
        context.func.signature = self.module.declarations().get_function_decl(id).signature.clone();
        let (ir, builder) = (self.ir, FunctionBuilder::new(&mut context.func, &mut scratch));
        let (mut code, arguments) = Function::new(self, builder, op);
        fill(&mut code, arguments).map_err(|error| code.op.blame(ir, error))?;
        code.finish();
        self.module.define_function(id, &mut context).map_err(|error| op.blame(ir, failure(error)))
    }

    fn data(&mut self, data: &DataDescription, is_writable: bool) -> Result<DataId> {
        let id = self.module.declare_anonymous_data(is_writable, false).map_err(failure)?;
        self.module.define_data(id, data).map_err(failure)?;
        Ok(id)
    }

    /// The symbol that `user` means by `name`.
    fn symbol<T: OpView>(&mut self, user: Op, name: &str) -> Result<T> {
        let table = user.nearest_symbol_table(self.ir);
        let symbol = table.and_then(|table| self.symbols.lookup_in(self.ir, table, name));
        let symbol = symbol.and_then(|symbol| symbol.cast(self.ir));
        symbol.ok_or_else(|| Error::new(format!("refers to @{name}, which is missing")))
    }
}

/// The settings for the processor that `builder` describes.
pub(crate) fn processor(builder: isa::Builder, is_for_object: bool) -> Result<OwnedTargetIsa> {
    let mut flags = settings::builder();
    flags.set("opt_level", "speed").map_err(failure)?;
    for (name, is_on) in [
        ("enable_verifier", cfg!(debug_assertions)),
        ("enable_llvm_abi_extensions", true),
        ("enable_multi_ret_implicit_sret", true),
        ("enable_probestack", true),
        ("is_pic", is_for_object),
    ] {
        flags.set(name, &is_on.to_string()).map_err(failure)?;
    }
    flags.set("probestack_strategy", "inline").map_err(failure)?;
    builder.finish(settings::Flags::new(flags)).map_err(failure)
}

/// An error of Cranelift's.
pub(crate) fn failure(cause: impl std::fmt::Debug) -> Error {
    Error::unsupported(format!("cannot be compiled: {cause:?}"))
}
