//! The command line of `ods-opt` and `ods-translate`, for any binary that brings its own dialects,
//! passes and translations.
//!
//! A run that fails exits with status 1 and leaves its output file as it was.

mod arguments;
mod expectations;
mod flags;
mod instruments;
#[cfg(feature = "lsp")]
mod lsp;
mod output;
mod round_trip;
mod source;
mod translation;
mod words;

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use arguments::Arguments;
pub use output::write_output;
use output::{Pieces, write_pieces};
use source::{Input, Message, SPLIT_MARKER};
pub use source::{Source, read_file};
pub use translation::{Direction, Translation};

use crate::interpret::PassChecker;
use crate::interpret::RunOptions;
use crate::pass::{Diagnostic, PassInfo, PassManager, Severity, Timing};
use crate::{Context, Ir, Op, PrintOptions, Result, bail, verify_all};

/// Reads IR, verifies it, runs passes on it and prints it, as `mlir-opt` does.
///
/// ```no_run
/// # mod toy { pub fn register(_: &mut ods_runtime::Context) {} }
/// use ods_runtime::driver::Driver;
///
/// fn main() -> std::process::ExitCode {
///     Driver::new().dialects(toy::register).main()
/// }
/// ```
pub struct Driver {
    registrations: Vec<fn(&mut Context)>,
    passes: Vec<PassInfo>,
    translations: Vec<Translation>,
    always_runs: bool,
    native_code: Option<NativeCode>,
}

/// Compiles a verified module. It runs that, which prints to the stream, or gives an object file.
pub type NativeCode =
    fn(&mut Ir, Op, (&RunOptions, &NativeOptions), &mut dyn Write) -> Result<Vec<u8>>;

/// What the command line says about native code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NativeOptions {
    /// Whether `--unchecked` is given.
    pub unchecked: bool,
    /// The triple of `--to-object`, which is empty for this machine.
    pub object: Option<String>,
}

/// The standard streams of one run.
pub struct Streams<'a> {
    /// Gives the IR when no file is named.
    pub stdin: &'a mut dyn Read,
    /// Takes the result when no file is named.
    pub stdout: &'a mut dyn Write,
    /// Takes diagnostics, dumps and timings.
    pub stderr: &'a mut dyn Write,
}

impl Default for Driver {
    fn default() -> Self {
        Self::new()
    }
}

impl Driver {
    /// A driver with no dialects, and with the [general passes](crate::transforms).
    pub fn new() -> Self {
        let passes = crate::transforms::PASSES.to_vec();
        Self {
            registrations: Vec::new(),
            passes,
            translations: Vec::new(),
            always_runs: false,
            native_code: None,
        }
    }

    /// Adds a function that registers dialects or attaches interfaces.
    #[must_use]
    pub fn dialects(mut self, register: fn(&mut Context)) -> Self {
        self.registrations.push(register);
        self
    }

    /// Offers `passes` as flags and in pipelines, each in place of an earlier one of its name.
    #[must_use]
    pub fn passes(mut self, passes: &[PassInfo]) -> Self {
        self.passes.retain(|known| passes.iter().all(|pass| pass.name != known.name));
        self.passes.extend_from_slice(passes);
        self.passes.sort_by_key(|pass| pass.name);
        self
    }

    /// Offers `translations` as flags. Each run must then name one, as for `mlir-translate`.
    #[must_use]
    pub fn translations(mut self, translations: &[Translation]) -> Self {
        self.translations.extend_from_slice(translations);
        self
    }

    /// Makes the tool run the program, as `ods-run` does, where another would print it.
    #[must_use]
    pub fn running_programs(self) -> Self {
        Self { always_runs: true, ..self }
    }

    /// Has `compile` take the place of the interpreter, unless `--interpret` is given.
    #[must_use]
    pub fn with_native_code(self, compile: NativeCode) -> Self {
        Self { native_code: Some(compile), ..self }
    }

    /// Runs on the process's arguments and streams.
    pub fn main(&self) -> ExitCode {
        let streams = Streams {
            stdin: &mut io::stdin(),
            stdout: &mut io::stdout(),
            stderr: &mut io::stderr(),
        };
        if self.run(std::env::args_os(), streams) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    /// Runs on a command line whose first word names the program, and tells whether all went well.
    pub fn run(
        &self,
        command_line: impl IntoIterator<Item: Into<OsString>>,
        mut streams: Streams<'_>,
    ) -> bool {
        let mut words = command_line.into_iter().map(Into::into);
        let program = words.next().unwrap_or_default();
        let program =
            std::path::Path::new(&program).file_name().unwrap_or_default().to_string_lossy();
        let outcome =
            Arguments::parse(words, &self.passes, &self.translations).and_then(|mut arguments| {
                arguments.native_code = self.native_code.filter(|_| !arguments.interpret);
                arguments.interpret |= self.always_runs && arguments.native.object.is_none();
                match self.information(&program, &arguments) {
                    Some(text) => {
                        write_output(None, text.as_bytes(), streams.stdout).map(|()| true)
                    }
                    None if arguments.lsp => {
                        self.serve_editor(&program, &arguments, &mut streams).map(|()| true)
                    }
                    None => self.act(&arguments, &mut streams),
                }
            });
        outcome.unwrap_or_else(|error| {
            _ = writeln!(streams.stderr, "{program}: error: {error}");
            false
        })
    }

    /// The answer to a flag that asks about the tool itself.
    fn information(&self, program: &str, arguments: &Arguments) -> Option<String> {
        if arguments.help {
            Some(flags::help(program, &self.passes, &self.translations))
        } else if arguments.list_passes {
            Some(flags::pass_list(&self.passes))
        } else if arguments.version {
            Some(format!("{program} (ods {})\n", env!("CARGO_PKG_VERSION")))
        } else if arguments.show_dialects {
            let names: Vec<_> =
                self.context(arguments).dialects().iter().map(|dialect| dialect.name).collect();
            Some(format!("Available Dialects: {}\n", names.join(",")))
        } else {
            None
        }
    }

    fn context(&self, arguments: &Arguments) -> Context {
        let mut context = Context::new();
        context.allow_unregistered_dialects(arguments.allow_unregistered_dialects);
        context.allow_threads(!arguments.single_threaded);
        self.registrations.iter().for_each(|register| register(&mut context));
        context
    }

    #[cfg(feature = "lsp")]
    fn serve_editor(&self, program: &str, arguments: &Arguments, streams: &mut Streams) -> Result {
        crate::ensure!(
            arguments.input.is_none() && arguments.output.is_none() && arguments.pipeline.is_none(),
            "'--lsp' takes no files and no passes: the editor sends the text"
        );
        lsp::serve(self, program, arguments, streams)
    }

    #[cfg(not(feature = "lsp"))]
    fn serve_editor(&self, _: &str, _: &Arguments, _: &mut Streams) -> Result {
        bail!("'--lsp' is not built in; build this program with '--features ods-runtime/lsp'")
    }

    fn act(&self, arguments: &Arguments, streams: &mut Streams<'_>) -> Result<bool> {
        match arguments.translation.map(|chosen| chosen.direction) {
            Some(Direction::Import(read)) => {
                translation::import(read, self.context(arguments), arguments, streams)
                    .map(|()| true)
            }
            None if !self.translations.is_empty() => {
                bail!("no translation is named; '--help' lists them")
            }
            _ => self.transform(arguments, streams),
        }
    }

    fn transform(&self, arguments: &Arguments, streams: &mut Streams<'_>) -> Result<bool> {
        arguments.check_running()?;
        let mut timing = Timing::default();
        let source =
            timing.measure("read", || Source::read(arguments.input.as_deref(), streams.stdin))?;
        let parts = match &arguments.input_split_marker {
            Some(marker) => source.parts(marker),
            None => vec![source.whole()],
        };
        let marker = arguments.output_split_marker.as_deref().unwrap_or(SPLIT_MARKER);
        let (mut pieces, mut succeeded) = (Pieces::new(), true);
        for (index, part) in parts.into_iter().enumerate() {
            let job = Job {
                driver: self,
                arguments,
                part,
                timing: &mut timing,
                stdout: streams.stdout,
                stderr: streams.stderr,
                diagnostics: Vec::new(),
            };
            let (output, messages) = job.run();
            pieces
                .extend((index > 0 && !arguments.interpret).then(|| format!("{marker}\n").into()));
            pieces.extend(output);
            for message in messages {
                succeeded &= message.severity != Severity::Error;
                _ = streams.stderr.write_all(source.render_message(&message).as_bytes());
            }
        }
        // The parts that succeeded are worth showing, but not worth replacing a file for.
        if succeeded || arguments.output.as_ref().is_none_or(|path| path.as_os_str() == "-") {
            timing.measure("write", || write_pieces(arguments, &pieces, streams.stdout))?;
        }
        if arguments.timing {
            _ = write!(streams.stderr, "{timing}");
        }
        Ok(succeeded)
    }
}

/// The work on one part of the input.
struct Job<'a> {
    driver: &'a Driver,
    arguments: &'a Arguments,
    part: Input<'a>,
    timing: &'a mut Timing,
    stdout: &'a mut dyn Write,
    stderr: &'a mut dyn Write,
    diagnostics: Vec<Diagnostic>,
}

impl Job<'_> {
    /// The output, which is empty after an error, and the messages to show.
    fn run(mut self) -> (Pieces, Vec<Message>) {
        let mut ir = Ir::new(self.driver.context(self.arguments));
        let output = self.transform(&mut ir).unwrap_or_else(|error| {
            self.diagnostics.push(error.into());
            Vec::new()
        });
        let messages = self
            .diagnostics
            .iter()
            .flat_map(|diagnostic| Message::all_of(diagnostic, &ir))
            .collect();
        if let Some(compared) = self.arguments.verify_diagnostics {
            return (output, expectations::mismatches(self.part.text(), messages, compared));
        }
        (output, messages)
    }

    fn transform(&mut self, ir: &mut Ir) -> Result<Pieces> {
        let (part, arguments) = (self.part, self.arguments);
        let root = self.timing.measure("parse", || part.parse(ir, arguments.top_level()))?;
        if let Err(errors) = self.timing.measure("verify", || verify_all(ir, root)) {
            self.diagnostics.extend(errors.into_iter().map(Diagnostic::from));
            return Ok(Pieces::new());
        }
        if arguments.verify_round_trip {
            let check = || round_trip::check(ir, root, || self.driver.context(arguments));
            self.timing.measure("round trip", check)?;
        }
        let options =
            PrintOptions { assume_verified: arguments.verifies_each(), ..arguments.print };
        self.run_passes(root, ir, options)?;
        if let Some(compile) = arguments.native_code {
            let act = || compile(ir, root, (&arguments.run, &arguments.native), self.stdout);
            return Ok(vec![self.timing.measure("native code", act)?.into()]);
        }
        if arguments.interpret {
            self.timing.measure("interpret", || {
                crate::interpret::run(ir, root, &arguments.run, self.stdout)
            })?;
            return Ok(Pieces::new());
        }
        if let Some(Direction::Export(write) | Direction::Compile(_, write)) =
            arguments.translation.map(|chosen| chosen.direction)
        {
            return Ok(vec![self.timing.measure("translate", || write(ir, root))?.into()]);
        }
        let mut pieces = output::render(root, ir, arguments, options, self.timing)?;
        pieces.extend((!arguments.emit_bytecode).then(|| "\n".into()));
        Ok(pieces)
    }

    fn run_passes(&mut self, root: Op, ir: &mut Ir, options: PrintOptions) -> Result {
        let pipeline = &self.arguments.pipeline;
        if self.arguments.dump_pipeline {
            let empty = self.arguments.empty_pipeline();
            let shown = pipeline.as_ref().unwrap_or(&empty);
            _ = writeln!(
                self.stderr,
                "Pass Manager with {} passes:\n{shown}\n",
                shown.step_count()
            );
        }
        let Some(pipeline) = pipeline else {
            return Ok(());
        };
        let (instruments, stderr) =
            (&self.arguments.instruments, RefCell::new(&mut *self.stderr as &mut dyn Write));
        let checker = RefCell::new(PassChecker::default());
        let manager = PassManager::new().verify_each(self.arguments.verifies_each());
        let mut manager = instruments.attach(manager, options, &stderr);
        if instruments.check_passes {
            manager = manager
                .around_each(|pass, op, ir, run| checker.borrow_mut().check(pass, op, ir, run));
        }
        let outcome = manager.run(pipeline, root, ir);
        if instruments.check_passes && outcome.is_ok() {
            _ = write!(stderr.borrow_mut(), "{}", checker.borrow());
        }
        self.diagnostics.extend(manager.take_diagnostics());
        self.timing.merge(manager.timing());
        if instruments.statistics {
            _ = write!(stderr.borrow_mut(), "{}", manager.statistics());
        }
        outcome
    }
}
