//! Compiles a module to an object file.

use cranelift_codegen::isa;
use cranelift_module::default_libcall_names;
use cranelift_object::{ObjectBuilder, ObjectModule};
use ods_runtime::prelude::*;

use crate::codegen::{Target, Unit, failure, processor};
use crate::lower;
use crate::program::public_functions;

/// The choices for [`to_object`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ObjectOptions {
    /// The machine, such as `aarch64-unknown-linux-gnu`; by default this one's kind.
    pub triple: Option<String>,
    /// Whether to leave out the checks of bounds, divisors and sizes.
    pub unchecked: bool,
}

/// An object file in which each public function `NAME` of `module` is `_mlir_ciface_NAME`.
///
/// # Errors
/// The machine is no x86-64 or AArch64, or an op or a type has no native code.
pub fn to_object(ir: &mut Ir, module: Op, options: &ObjectOptions) -> Result<Vec<u8>> {
    let unknown = |triple| Error::new(format!("'{triple}' is no triple of x86-64 or AArch64"));
    let machine = match &options.triple {
        Some(triple) => isa::lookup(triple.parse().map_err(|_| unknown(triple))?)
            .map_err(|_| unknown(triple))?,
        None => cranelift_native::builder_with_options(false).map_err(failure)?,
    };
    let builder = ObjectBuilder::new(processor(machine, true)?, "ods", default_libcall_names());
    let mut object = ObjectModule::new(builder.map_err(failure)?);
    lower::with_lowered(module, ir, true, |module, ir, in_bounds| {
        let mut unit = Unit::new(&mut object, ir, Target::Object, !options.unchecked, in_bounds);
        public_functions(module, ir).into_iter().try_for_each(|op| unit.entry_for_c(op))?;
        unit.finish().map(drop)
    })?;
    object.finish().emit().map_err(failure)
}
