//! What a program in memory calls in place of the C library.

use std::alloc::{self, Layout};
use std::any::Any;
use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;

use ods_defs::math::doubles;
use ods_runtime::interpret::{Utility, float_text};
use ods_runtime::{FloatValue, prelude::*};
use rustc_hash::FxHashMap;

use crate::data::{Data, bits_of};
use crate::kind::Signature;
use crate::slots;

/// A Rust function that stands for a declaration.
pub(crate) type Body<'a> = Box<dyn FnMut(&mut [Data<'_>]) -> Result<Vec<Data<'static>>> + 'a>;

/// What a call of a declaration runs.
pub(crate) enum Definition<'a> {
    Rust(Body<'a>),
    Utility(Utility),
}

/// The value of [`Host::fault`] for an error that is at no op.
const UNPLACED: usize = usize::MAX;

/// The state of a program. The code holds its address, and reads the first two fields.
#[repr(C)]
#[derive(Default)]
pub(crate) struct Host<'a> {
    /// The number of the check that failed, or zero.
    pub fault: usize,
    /// A function that starts below this address overflows the stack.
    pub stack_limit: usize,
    /// Why a Rust function or the output failed.
    pub cause: Option<Error>,
    pub panic: Option<Box<dyn Any + Send>>,
    /// The buffers on the heap, by their addresses.
    pub buffers: FxHashMap<usize, Buffer>,
    /// A definition that the module does not declare has no signature, and is never called.
    pub functions: Vec<(Option<Signature>, Definition<'a>)>,
    pub output: Option<Box<dyn Write + 'a>>,
}

pub(crate) struct Buffer {
    start: NonNull<u8>,
    layout: Layout,
    /// The number of the fault that reports it as a leak.
    pub leak: usize,
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: `malloc` got it with this layout.
        unsafe { alloc::dealloc(self.start.as_ptr(), self.layout) }
    }
}

impl Host<'_> {
    fn print(&mut self, text: impl Display) {
        if let Some(Err(error)) = self.output.as_mut().map(|output| write!(output, "{text}")) {
            (self.fault, self.cause) =
                (UNPLACED, Some(Error::new(format!("cannot print: {error}"))));
        }
    }

    /// Runs Rust that a user wrote. A panic cannot pass through the program, so it waits here.
    fn guarded(&mut self, run: impl FnOnce(&mut Self)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| run(self))) {
            (self.fault, self.panic) = (UNPLACED, Some(panic));
        }
    }

    /// # Safety
    /// `slots` hold the arguments of that function, whose buffers are alive.
    unsafe fn call_rust(&mut self, number: usize, slots: *mut u128, fault: usize) -> Result {
        let (signature, definition) = &mut self.functions[number];
        let signature = signature.clone().expect("only a declared function is called");
        // SAFETY: the caller has made room for that many.
        let slots = unsafe { std::slice::from_raw_parts_mut(slots, signature.slot_count()) };
        let inputs = || slots::split(slots, &signature.inputs);
        let body = match *definition {
            Definition::Rust(ref mut body) => body,
            Definition::Utility(utility) => {
                // SAFETY: the buffers are alive.
                let arguments =
                    inputs().map(|(own, kind)| unsafe { slots::for_utility(own, kind) });
                let (text, result) = utility.call(&arguments.collect::<Result<Vec<_>>>()?)?;
                self.print(text);
                if let Some(result) = result {
                    slots[0] = bits_of(&result)?[0];
                }
                return Ok(());
            }
        };
        // SAFETY: the buffers are alive.
        let arguments = inputs().map(|(own, kind)| unsafe { slots::unpack(own, kind) });
        let mut arguments = arguments.collect::<Result<Vec<_>>>()?;
        let bytes = |value: &Data<'_>| match value {
            Data::Array(array) => array.bytes().to_vec(),
            _ => Vec::new(),
        };
        let before: Vec<Vec<u8>> = arguments.iter().map(bytes).collect();
        let mut results = body(&mut arguments)?;
        for (((own, kind), old), new) in inputs().zip(before).zip(&arguments) {
            // SAFETY: they still are.
            unsafe { slots::write_back(own, kind, &old, &bytes(new)) }?;
        }
        let parts = slots::pack(&mut results, &signature.results, "result", &mut |array| {
            let (bytes, start) = (array.bytes(), malloc(self, array.bytes().len(), fault));
            ensure!(!start.is_null(), "runs out of memory");
            // SAFETY: the new buffer has that length.
            unsafe { start.copy_from(bytes.as_ptr(), bytes.len()) };
            Ok([start.addr(); 2])
        })?;
        slots[..parts.len()].copy_from_slice(&parts);
        Ok(())
    }
}

unsafe extern "C" fn call_rust(host: &mut Host<'_>, number: usize, slots: *mut u128, fault: usize) {
    host.guarded(|host| {
        // SAFETY: `Program::call` has its caller promise that no buffer is used once it is freed.
        if let Err(cause) = unsafe { host.call_rust(number, slots, fault) } {
            (host.fault, host.cause) = (fault, Some(cause));
        }
    });
}

/// Gives zeros, so that Rust never reads memory that nothing wrote.
extern "C" fn malloc(host: &mut Host<'_>, size: usize, leak: usize) -> *mut u8 {
    let buffer = Layout::from_size_align(size.max(1), 16).ok().and_then(|layout| {
        // SAFETY: the size is not zero.
        Some(Buffer { start: NonNull::new(unsafe { alloc::alloc_zeroed(layout) })?, layout, leak })
    });
    let start = buffer.as_ref().map_or(std::ptr::null_mut(), |buffer| buffer.start.as_ptr());
    host.buffers.extend(buffer.map(|buffer| (start.expose_provenance(), buffer)));
    start
}

extern "C" fn free(host: &mut Host<'_>, address: usize) -> bool {
    host.buffers.remove(&address).is_some()
}

/// The name and address of each function of C's calling convention with that body.
macro_rules! functions {
    ($($name:literal ($($parameter:ident: $ty:ty),*) $(-> $result:ty)? $body:block)*) => {
        [$(($name, {
            #[allow(improper_ctypes_definitions, reason = "older compilers distrust `i128`")]
            extern "C" fn function($($parameter: $ty),*) $(-> $result)? $body
            function as *const u8
        })),*]
    };
}

/// The functions of `math` that C has under the same name, as the interpreter computes them.
macro_rules! unary_functions {
    ($($name:ident)*) => {
        pub(crate) const UNARY_FUNCTIONS: &[(&str, extern "C" fn(f64) -> f64)] = &[$((stringify!($name), {
            extern "C" fn function(x: f64) -> f64 {
                doubles::$name(x)
            }
            function
        })),*];
    };
}
unary_functions!(
    acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp2 expm1 log log10 log1p log2 round
    sin sinh tan tanh
);

/// All that a program may call.
pub(crate) fn symbols() -> impl Iterator<Item = (&'static str, *const u8)> {
    fn print(host: &mut Host<'_>, text: impl Display) {
        host.guarded(|host| host.print(text));
    }
    let printers = functions! {
        "printI64"(host: &mut Host<'_>, number: i64) { print(host, number) }
        "printU64"(host: &mut Host<'_>, number: u64) { print(host, number) }
        "printI128"(host: &mut Host<'_>, low: u64, high: i64) {
            print(host, i128::from(high) << 64 | i128::from(low))
        }
        "printU128"(host: &mut Host<'_>, low: u64, high: u64) {
            print(host, u128::from(high) << 64 | u128::from(low))
        }
        "printF64"(host: &mut Host<'_>, number: f64) { print(host, float_text(FloatValue::from(number))) }
        "printOpen"(host: &mut Host<'_>) { print(host, "( ") }
        "printClose"(host: &mut Host<'_>) { print(host, " )") }
        "printComma"(host: &mut Host<'_>) { print(host, ", ") }
        "printNewline"(host: &mut Host<'_>) { print(host, '\n') }
        "printString"(host: &mut Host<'_>, text: *const c_char) {
            // SAFETY: the text is a constant of the program, and a zero follows it.
            print(host, unsafe { CStr::from_ptr(text) }.to_string_lossy())
        }
    };
    let arithmetic = functions! {
        "fmod"(x: f64, y: f64) -> f64 { doubles::fmod(x, y) }
        "pow"(x: f64, y: f64) -> f64 { doubles::pow(x, y) }
        "atan2"(y: f64, x: f64) -> f64 { doubles::atan2(y, x) }
        "fma"(a: f64, b: f64, c: f64) -> f64 { doubles::fma(a, b, c) }
        "fmaf"(a: f32, b: f32, c: f32) -> f32 { doubles::fmaf(a, b, c) }
        "__divti3"(a: i128, b: i128) -> i128 { a.checked_div(b).unwrap_or(0) }
        "__modti3"(a: i128, b: i128) -> i128 { a.checked_rem(b).unwrap_or(0) }
        "__udivti3"(a: u128, b: u128) -> u128 { a.checked_div(b).unwrap_or(0) }
        "__umodti3"(a: u128, b: u128) -> u128 { a.checked_rem(b).unwrap_or(0) }
        "__floattisf"(a: i128) -> f32 { a as f32 }
        "__floattidf"(a: i128) -> f64 { a as f64 }
        "__floatuntisf"(a: u128) -> f32 { a as f32 }
        "__floatuntidf"(a: u128) -> f64 { a as f64 }
        "__fixdfti"(a: f64) -> i128 { a as i128 }
        "__fixunsdfti"(a: f64) -> u128 { a as u128 }
    };
    let services = [
        ("malloc", malloc as *const u8),
        ("free", free as *const u8),
        ("call_rust", call_rust as *const u8),
    ];
    let unary = UNARY_FUNCTIONS.iter().map(|&(name, function)| (name, function as *const u8));
    printers.into_iter().chain(arithmetic).chain(services).chain(unary)
}
