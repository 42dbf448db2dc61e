//! Compiles a module into this process, and calls its functions.

use std::io::{self, Write};
use std::ptr::NonNull;

use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::default_libcall_names;
use ods_defs::func;
use ods_runtime::interpret::Utility;
use ods_runtime::{SymbolVisibility, prelude::*};
use rustc_hash::FxHashMap;

use crate::codegen::{Target, Unit, failure, processor};
use crate::data::Data;
use crate::host::{self, Body, Definition, Host};
use crate::in_bounds::InBounds;
use crate::kind::{Kind, Signature};
use crate::{lower, slots};

/// The choices for compiling a module to a [`Program`].
pub struct Compiler<'a> {
    is_checked: bool,
    checks_leaks: bool,
    stack_size: usize,
    entry_points: Vec<String>,
    definitions: Vec<(String, String, Body<'a>)>,
    output: Box<dyn Write + 'a>,
}

impl Default for Compiler<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Compiler<'a> {
    /// Compiles all public functions, with checks. They print to standard output.
    pub fn new() -> Self {
        Self {
            is_checked: true,
            checks_leaks: false,
            stack_size: 256 << 10,
            entry_points: Vec::new(),
            definitions: Vec::new(),
            output: Box::new(io::stdout()),
        }
    }

    /// Whether bounds, divisors, sizes and the depth of the stack are checked.
    #[must_use]
    pub fn checked(self, is_checked: bool) -> Self {
        Self { is_checked, ..self }
    }

    /// Whether a buffer that a call neither frees nor returns is an error. It is freed either way.
    #[must_use]
    pub fn checking_leaks(self, checks_leaks: bool) -> Self {
        Self { checks_leaks, ..self }
    }

    /// How many bytes of the calling thread's stack a call may take; 256 KiB by default.
    #[must_use]
    pub fn stack_size(self, stack_size: usize) -> Self {
        Self { stack_size, ..self }
    }

    /// Where `vector.print` writes.
    #[must_use]
    pub fn output(self, output: impl Write + 'a) -> Self {
        Self { output: Box::new(output), ..self }
    }

    /// Names a function to call. Once one is named, only the named ones and what they need are compiled.
    #[must_use]
    pub fn entry_point(mut self, name: &str) -> Self {
        self.entry_points.push(name.to_owned());
        self
    }

    /// Gives a body to the declaration `name`, whose type must be `signature`, such as `(f32) -> f32`.
    ///
    /// A memref arrives as a copy, whose changes are written back. An error ends the program's call.
    #[must_use]
    pub fn define(
        mut self,
        name: &str,
        signature: &str,
        body: impl FnMut(&mut [Data<'_>]) -> Result<Vec<Data<'static>>> + 'a,
    ) -> Self {
        self.definitions.push((name.to_owned(), signature.to_owned(), Box::new(body)));
        self
    }

    /// Compiles `module`, which must be verified and stays as it is. The context needs
    /// [`ods_opt::register_all`].
    ///
    /// # Errors
    /// An op or a type has no native code, a called function has no body, or a definition does not
    /// fit its declaration.
    pub fn compile(self, ir: &mut Ir, module: Op) -> Result<Program<'a>> {
        for (name, signature, _) in &self.definitions {
            if let Some(function) = function_named(name, module, ir) {
                let problem = match Type::parse(ir, signature)? {
                    _ if !function.body(ir).is_empty(ir) => "has a body already".to_owned(),
                    ty if ty == *function.signature(ir) => continue,
                    _ => format!("does not have the type '{signature}' of its Rust function"),
                };
                return Err(function.error(ir, problem));
            }
        }
        lower::with_lowered(module, ir, false, |module, ir, proven| {
            self.translate(module, ir, proven)
        })
    }

    fn translate(self, module: Op, ir: &Ir, in_bounds: InBounds) -> Result<Program<'a>> {
        let isa = processor(cranelift_native::builder().map_err(failure)?, false)?;
        let mut builder = JITBuilder::with_isa(isa, default_libcall_names());
        builder.symbols(host::symbols());
        let (mut names, mut functions) = (Vec::new(), Vec::new());
        let signature = |op: func::FuncOp| Signature::of(op.signature(ir), ir).ok();
        for (name, _, body) in self.definitions {
            let declared = function_named(&name, module, ir);
            functions.push((declared.and_then(signature), Definition::Rust(body)));
            names.push(name);
        }
        // They come last, so a user's function of the same name is found first.
        for declared in module.region(ir, 0).ops(ir).filter_map(|op| op.cast::<func::FuncOp>(ir)) {
            if let Some(utility) = Utility::of(*declared, ir) {
                functions.push((signature(declared), Definition::Utility(utility)));
                names.push(declared.sym_name(ir).to_owned());
            }
        }
        let host = Box::new(Host { functions, output: Some(self.output), ..Host::default() });
        let mut program = Program {
            code: Some(JITModule::new(builder)),
            host: NonNull::from(Box::leak(host)),
            entry_points: FxHashMap::default(),
            faults: Vec::new(),
            stack_size: self.stack_size,
            checks_leaks: self.checks_leaks,
        };
        let code = program.code.as_mut().expect("the program is new");
        let target =
            Target::Memory { host: program.host.as_ptr().expose_provenance(), definitions: &names };
        let (mut unit, mut entries) =
            (Unit::new(code, ir, target, self.is_checked, in_bounds), Vec::new());
        let named = self.entry_points.iter().map(|name| {
            function_named(name, module, ir)
                .ok_or_else(|| Error::new(format!("there is no function @{name}")))
        });
        let named: Vec<func::FuncOp> = named.collect::<Result<_>>()?;
        for function in if named.is_empty() { public_functions(module, ir) } else { named } {
            entries.push((function, unit.signature_of(function)?, unit.entry_for_rust(function)?));
        }
        program.faults = unit.finish()?;
        code.finalize_definitions().map_err(failure)?;
        for (function, signature, id) in entries {
            let (address, location) = (code.get_finalized_function(id), function.location(ir));
            let name = function.sym_name(ir).to_owned();
            program.entry_points.insert(name, EntryPoint { address, signature, location });
        }
        Ok(program)
    }
}

fn function_named(name: &str, module: Op, ir: &Ir) -> Option<func::FuncOp> {
    SymbolTables::new().lookup_in(ir, module, name)?.cast(ir)
}

pub(crate) fn public_functions(module: Op, ir: &Ir) -> Vec<func::FuncOp> {
    let functions = module.region(ir, 0).ops(ir).filter_map(|op| op.cast::<func::FuncOp>(ir));
    functions
        .filter(|function| function.symbol_visibility(ir) == SymbolVisibility::Public)
        .collect()
}

/// Native code in this process. Its globals keep their contents from one call to the next.
pub struct Program<'a> {
    /// Only `drop` takes it.
    code: Option<JITModule>,
    /// Owned, but not a `Box`, since the code holds the address too.
    host: NonNull<Host<'a>>,
    entry_points: FxHashMap<String, EntryPoint>,
    faults: Vec<Error>,
    stack_size: usize,
    checks_leaks: bool,
}

struct EntryPoint {
    address: *const u8,
    signature: Signature,
    location: Location,
}

impl Program<'_> {
    /// Calls the entry point `name`, and gives copies of its results. All buffers that it left on
    /// the heap are then freed.
    ///
    /// # Errors
    /// There is no such entry point, the arguments do not fit it, a check or a `cf.assert` fails,
    /// or a Rust function does.
    ///
    /// # Safety
    /// The program runs in this process, and the checks do not catch all that it could do to it.
    /// - It must not use a buffer once that is freed, or once the function that holds it on its
    ///   stack has returned, and must not call a function value that is poison.
    /// - This thread must have room on its stack for [`Compiler::stack_size`], the largest frame
    ///   of the program, and any Rust function.
    /// - Without the checks, it must have no undefined behaviour at all.
    pub unsafe fn call(
        &mut self,
        name: &str,
        arguments: &mut [Data<'_>],
    ) -> Result<Vec<Data<'static>>> {
        let Some(EntryPoint { address, signature, location }) = self.entry_points.get(name) else {
            bail!("there is no entry point @{name}");
        };
        let blame = |error: Error| Error::new(format!("@{name} {}", error.message())).at(*location);
        let mut slots = slots::pack(arguments, &signature.inputs, "argument", &mut |array| {
            Ok([0, array.bytes_mut().as_mut_ptr().expose_provenance()])
        })
        .map_err(blame)?;
        slots.resize(signature.slot_count(), 0);
        // SAFETY: nothing else uses the host now. The address is that of a function which takes
        // these slots, and the caller answers for what it does.
        let host = unsafe {
            self.host.as_mut().stack_limit =
                (&raw const slots).addr().saturating_sub(self.stack_size);
            let function: extern "C" fn(*mut u128) = std::mem::transmute(*address);
            function(slots.as_mut_ptr());
            self.host.as_mut()
        };
        let (fault, mut buffers) =
            (std::mem::take(&mut host.fault), std::mem::take(&mut host.buffers));
        if let Some(panic) = host.panic.take() {
            std::panic::resume_unwind(panic);
        }
        let flushed = host.output.as_mut().map_or(Ok(()), Write::flush);
        match (self.faults.get(fault.wrapping_sub(1)), host.cause.take()) {
            (Some(fault), Some(cause)) => {
                let error = Error::new(format!("{}: {}", fault.message(), cause.message()));
                return Err(error.at(fault.location().unwrap_or(*location)));
            }
            (Some(fault), None) => return Err(fault.clone()),
            (None, Some(cause)) => return Err(cause),
            (None, None) => {
                flushed.map_err(|error| Error::new(format!("cannot print: {error}")))?
            }
        }
        let results = || slots::split(&slots, &signature.results);
        // SAFETY: the caller promises that no result is a buffer that is gone.
        let copies = results().map(|(own, kind)| unsafe { slots::unpack(own, kind) });
        let copies = copies.collect::<Result<_>>().map_err(blame)?;
        for (own, _) in
            results().filter(|(_, kind)| matches!(kind, Kind::MemRef(..) | Kind::Unranked(_)))
        {
            buffers.remove(&(own[0] as usize));
        }
        match buffers.values().map(|buffer| buffer.leak).min().filter(|_| self.checks_leaks) {
            Some(leak) => Err(self.faults[leak - 1].clone()),
            None => Ok(copies),
        }
    }
}

impl Drop for Program<'_> {
    fn drop(&mut self) {
        // SAFETY: no call is running, and only this program has the addresses of either.
        unsafe {
            self.code.take().into_iter().for_each(|code| code.free_memory());
            drop(Box::from_raw(self.host.as_ptr()));
        }
    }
}
