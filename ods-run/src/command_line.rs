//! Native code for a [`Driver`].

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use ods_runtime::driver::{Driver, NativeOptions};
use ods_runtime::interpret::{Limits, RunOptions, result_text};
use ods_runtime::{FunctionType, prelude::*};

use crate::data::bits_of;
use crate::kind::{Element, Scalar};
use crate::{Array, Compiler, Data, ObjectOptions, to_object};

/// The stack that a program may take, and what is left for its last frame and for the driver.
const STACK_SIZE: usize = 64 << 20;
const STACK_RESERVE: usize = 64 << 20;

/// The `main` of a tool like `ods-run`: `driver` reads a program and runs its passes, and then the
/// program runs as native code.
pub fn main(driver: Driver) -> ExitCode {
    let driver = driver.running_programs().with_native_code(act);
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE + STACK_RESERVE);
    match thread.spawn(move || driver.main()) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => {
            eprintln!("error: cannot make a stack for the program: {error}");
            ExitCode::FAILURE
        }
    }
}

fn act(
    ir: &mut Ir,
    module: Op,
    (run, native): (&RunOptions, &NativeOptions),
    output: &mut dyn Write,
) -> Result<Vec<u8>> {
    if let Some(triple) = &native.object {
        let triple = Some(triple.clone()).filter(|triple| !triple.is_empty());
        return to_object(ir, module, &ObjectOptions { triple, unchecked: native.unchecked });
    }
    ensure!(run.limits == Limits::DEFAULT, "the limits of a run need '--interpret'");
    let (function, constants) = run.entry_point(ir, module)?;
    let signature = FunctionType::of(function, ir);
    let signature = signature.ok_or_else(|| function.error(ir, "is no function"))?;
    let mut program = Compiler::new()
        .checked(!native.unchecked)
        .checking_leaks(run.check_leaks)
        .stack_size(STACK_SIZE)
        .entry_point(&run.entry)
        .output(BufWriter::new(&mut *output))
        .compile(ir, module)?;
    let argument =
        |(attr, &ty)| from_datum(&Datum::from_attr(ir, attr, ty, function.location(ir))?, ty, ir);
    let arguments = constants.into_iter().zip(signature.inputs(ir)).map(argument);
    // SAFETY: `main` has made the stack. The process exists to run this program, and the manual
    // tells its user what the checks miss.
    let results = unsafe { program.call(&run.entry, &mut arguments.collect::<Result<Vec<_>>>()?) }?;
    drop(program);
    for (result, &ty) in results.iter().zip(signature.results(ir)) {
        let text = scalar_in(ty, ir).and_then(|scalar| result.to_datum(scalar));
        let text = text.and_then(|result| result_text(ir, &result, ty));
        let text = text.map_err(|error| function.blame(ir, error))?;
        writeln!(output, "{text}").map_err(|error| Error::new(format!("cannot print: {error}")))?;
    }
    Ok(Vec::new())
}

fn scalar_in(ty: Type, ctx: &Context) -> Result<Scalar> {
    Element::of(ty.element_or_self(ctx), ctx).map(|element| element.scalar)
}

fn from_datum(datum: &Datum, ty: Type, ctx: &Context) -> Result<Data<'static>> {
    let (scalar, bits) = (scalar_in(ty, ctx)?, bits_of(datum)?);
    Ok(match datum {
        Datum::Elements(all) => Array::from_bits(scalar.into(), all.shape().to_vec(), &bits).into(),
        _ => Data::from_bits(bits[0], scalar),
    })
}
