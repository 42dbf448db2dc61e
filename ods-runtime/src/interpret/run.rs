//! Runs a program from its entry function, as `--interpret` does.

use std::io::{self, BufWriter, Write};

use super::{Interpreter, Limits};
use crate::eval::{Datum, Storage, for_each_index};
use crate::{
    Attr, BaseMemRefType, Context, Error, Ir, Location, Op, Parser, RankedTensorType, Result,
    SymbolTables, TokenKind, Type, Types, VectorType, bail, ensure, shape,
};

/// Which function to run, with what, and within which limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunOptions {
    /// The name of the function.
    pub entry: String,
    /// Its arguments, as the text of attributes. A number needs no type, and a memref is given as a tensor.
    pub arguments: Vec<String>,
    /// Whether a buffer that is neither freed nor returned is an error.
    pub check_leaks: bool,
    /// What the run may take.
    pub limits: Limits,
}

impl Default for RunOptions {
    /// `@main` without arguments.
    fn default() -> Self {
        Self {
            entry: "main".to_owned(),
            arguments: Vec::new(),
            check_leaks: false,
            limits: Limits::DEFAULT,
        }
    }
}

impl RunOptions {
    /// The entry function in `module`, and a constant for each of its arguments.
    ///
    /// # Errors
    /// There is no such function, or the arguments do not fit it.
    pub fn entry_point(&self, ir: &Ir, module: Op) -> Result<(Op, Vec<Attr>)> {
        let function = SymbolTables::new().lookup_in(ir, module, &self.entry);
        let Some((function, parameters)) =
            function.and_then(|function| Some((function, parameter_types(function, ir)?)))
        else {
            bail!("there is no function @{} with a body to run", self.entry);
        };
        let constants = || {
            let (needed, given) = (parameters.len(), self.arguments.len());
            ensure!(
                needed == given,
                "@{} takes {needed} arguments, but {given} are given",
                self.entry
            );
            self.arguments
                .iter()
                .zip(parameters)
                .map(|(text, ty)| parse_argument(ir, text, ty))
                .collect()
        };
        Ok((function, constants().map_err(|error: Error| error.at(function.location(ir)))?))
    }
}

/// Interprets the entry function of `module`, which must verify. What it prints goes to `output`,
/// and then each of its results on a line.
///
/// # Errors
/// Its behaviour is undefined, it leaks a buffer that it should not, or it cannot be run.
pub fn run(ir: &Ir, module: Op, options: &RunOptions, output: &mut dyn Write) -> Result {
    let (function, arguments) = options.entry_point(ir, module)?;
    let failed = |error: io::Error| Error::unsupported(format!("cannot print: {error}"));
    // The program needs a thread with a deep stack, to which `output` cannot move.
    let (mut reader, writer) = io::pipe().map_err(failed)?;
    let program =
        move || run_function(ir, function, &arguments, options, &mut BufWriter::new(writer));
    options.limits.on_own_stack(program, move || match io::copy(&mut reader, output) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(failed(error)),
        _ => Ok(()),
    })
}

fn run_function(
    ir: &Ir,
    function: Op,
    arguments: &[Attr],
    options: &RunOptions,
    output: &mut dyn Write,
) -> Result {
    let mut interpreter = Interpreter::new(ir).with_limits(options.limits).with_output(output);
    let (origin, types) =
        (function.location(ir), parameter_types(function, ir).unwrap_or_default());
    let argument = |(&attr, ty)| {
        interpreter.argument(Datum::from_attr(ir, attr, ty, origin)?, ty, Storage::Static, origin)
    };
    let arguments: Result<Vec<Datum>> = arguments.iter().zip(types).map(argument).collect();
    let results = arguments.and_then(|arguments| interpreter.call(function, &arguments));
    let results = results.map_err(|error| function.blame(ir, error))?;
    let types = crate::FunctionType::of(function, ir).map_or(&[][..], |ty| ty.results(ir));
    for (index, result) in results.iter().enumerate() {
        let text = result_text(ir, result, types.get(index).copied().unwrap_or(Type::NONE));
        text.and_then(|text| interpreter.print(&(text + "\n")))
            .map_err(|error| function.blame(ir, error))?;
    }
    if options.check_leaks { interpreter.check_leaks(&results) } else { Ok(()) }
}

/// The types of the arguments of `function`, if it has a body.
pub(super) fn parameter_types(function: Op, ir: &Ir) -> Option<Types> {
    Some(function.regions(ir).first()?.entry(ir)?.argument_types(ir).collect())
}

impl Interpreter<'_> {
    /// `value` as an argument of type `ty`: for a memref, a new buffer with the elements of a tensor.
    pub(super) fn argument(
        &mut self,
        value: Datum,
        ty: Type,
        storage: Storage,
        origin: Location,
    ) -> Result<Datum> {
        let (Datum::Elements(contents), true) = (&value, ty.is::<BaseMemRefType>(self.ir)) else {
            return Ok(value);
        };
        let view = self.allocate(storage, origin, ty, contents.shape(), &[])?;
        view.assign(contents)?;
        Ok(view.into())
    }
}

fn parse_argument(ctx: &Context, text: &str, ty: Type) -> Result<Attr> {
    // The type of elements may be left out where the parameter's says all.
    let stated = match ty.shape(ctx) {
        Some(sizes) if ty.is::<BaseMemRefType>(ctx) => {
            *RankedTensorType::new(ctx, sizes, ty.element_or_self(ctx))
        }
        _ => ty,
    };
    let attr = Attr::parse(ctx, text)
        .ok()
        .filter(|attr| attr.ty(ctx).is_some_and(|given| fits(ctx, given, ty)));
    let inferred = || {
        let mut parser = Parser::new(ctx, text, "<argument>", 1);
        let attr = parser.attr_of_type(stated)?;
        parser.expect(TokenKind::Eof)?;
        ensure!(attr.ty(ctx).is_some_and(|given| fits(ctx, given, ty)), "it has another type");
        Ok(attr)
    };
    attr.map_or_else(inferred, Ok).map_err(|cause: Error| {
        Error::new(format!("the argument '{text}' is no '{}': {cause}", ty.display(ctx)))
    })
}

/// Whether a constant of type `given` can stand for a parameter of type `ty`.
fn fits(ctx: &Context, given: Type, ty: Type) -> bool {
    given == ty
        || given.is::<RankedTensorType>(ctx)
            && !ty.is::<VectorType>(ctx)
            && given.element_type(ctx) == ty.element_type(ctx)
            && shape::compatible_types(ctx, given, ty)
}

/// A result of the entry function: a number as `mlir-runner` prints it, and elements as an attribute.
///
/// # Errors
/// It holds poison.
pub fn result_text(ctx: &Context, result: &Datum, ty: Type) -> Result<String> {
    let all = match result {
        Datum::MemRef(view) => view.contents()?,
        Datum::Elements(all) => all.clone(),
        Datum::Int(value) if ty == Type::I1 || ty.is_unsigned_integer(ctx) => {
            return Ok(value.unsigned().to_string());
        }
        Datum::Float(value) if value.is_finite() => {
            let text = format!("{:.6e}", value.to_f64());
            let parts = text
                .split_once('e')
                .and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?)));
            return Ok(
                parts.map_or(text.clone(), |(digits, exponent)| format!("{digits}e{exponent:+03}"))
            );
        }
        Datum::Attr(attr) => return Ok(attr.display(ctx)),
        other => return other.check_defined().map(|()| other.to_string()),
    };
    for_each_index(all.shape(), |indices| all.get(indices)?.check_defined())?;
    let ty = if ty.is::<VectorType>(ctx) {
        ty
    } else {
        *RankedTensorType::new(ctx, all.shape(), ty.element_or_self(ctx))
    };
    let all = Datum::from(all);
    Ok(all.to_attr(ctx, ty).map_or_else(|| all.to_string(), |attr| attr.display(ctx)))
}
