//! The `ods-gen` command. A run that fails exits with status 1 and writes no file.

mod arguments;

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ArgMatches;
use ods_output::Output;

use crate::model::Options;
use crate::scaffold::{NewCrate, bundled_dialects};
use crate::threads::with_deep_stack;
use crate::{Build, Definitions, Error, Generated};

/// Runs the command on the arguments of the process.
pub fn main() -> ExitCode {
    let matches = match arguments::command().try_get_matches() {
        Ok(matches) => matches,
        Err(usage) => {
            _ = usage.print();
            return if usage.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        }
    };
    // One thread for all stages, so that each reuses the memory that the last has freed.
    let outcome = with_deep_stack(|| match matches.subcommand() {
        Some(("lsp", matches)) => serve_editor(matches),
        Some((_, matches)) => new_crate(matches),
        None => generate(&matches),
    });
    outcome.map_or_else(
        |error| {
            tell(&[error.to_string()]);
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn generate(matches: &ArgMatches) -> Result<(), Error> {
    let mut build = arguments::build(matches);
    build.ports(matches.get_flag("ports"));
    let write = |text: &str, inputs: &[&Path]| {
        let path = matches.get_one::<PathBuf>("output").map(PathBuf::as_path);
        let output = Output { path, inputs, only_if_changed: true };
        let outcome = output.write(&[text], &mut io::stdout());
        outcome.map_err(|cause| Error::io("write", output.name(), cause))
    };
    let is_ir = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "mlir");
    let ir_files: Vec<PathBuf> = build.files.extract_if(.., |path| is_ir(path)).collect();
    if let Some(path) = ir_files.first().filter(|_| !matches.get_flag("report")) {
        return Err(Error::unlocated(format!(
            "only `--report` reads IR such as {}",
            path.display()
        )));
    }
    if matches.get_flag("dump-json") {
        let (json, warnings, sources) = build.dump_json()?;
        tell(&warnings);
        return write(&json, &sources.paths_on_disk());
    }
    // The process ends sooner if it does not free them.
    let definitions = ManuallyDrop::new(build.load()?);
    introduce(&definitions, &build.options);
    if matches.get_flag("report") {
        let read = |path: &PathBuf| {
            fs::read_to_string(path).map_err(|cause| Error::io("read", path, cause))
        };
        let texts: Vec<String> = ir_files.iter().map(read).collect::<Result<_, _>>()?;
        let report = |module: Generated| {
            if texts.is_empty() { module.report() } else { module.ranking(&texts) }
        };
        let inputs = definitions.files().into_iter().chain(ir_files.iter().map(PathBuf::as_path));
        return write(
            &definitions.modules().map(report).collect::<String>(),
            &inputs.collect::<Vec<_>>(),
        );
    }
    let module = only_module(&definitions, &build.options.dialects)?;
    let kinds: [(_, fn(_) -> _); 2] =
        [("docs", Generated::docs), ("hooks", Generated::hook_skeletons)];
    let chosen = kinds.into_iter().find(|(flag, _)| matches.get_flag(flag));
    write(&chosen.map_or_else(|| module.rust(), |(_, text)| text(module)), &definitions.files())
}

#[cfg(feature = "lsp")]
fn serve_editor(matches: &ArgMatches) -> Result<(), Error> {
    let paths = |name| matches.get_many(name).into_iter().flatten().cloned().collect();
    let mut defaults = Build { include_dirs: paths("include"), ..Build::new() };
    defaults.import(matches.get_flag("import")).ports(matches.get_flag("ports"));
    crate::lsp::serve(defaults, paths("databases"))
}

#[cfg(not(feature = "lsp"))]
fn serve_editor(_: &ArgMatches) -> Result<(), Error> {
    Err(Error::unlocated("the language server is not built in; install with `--features lsp`"))
}

fn new_crate(matches: &ArgMatches) -> Result<(), Error> {
    let mut build = arguments::build(matches);
    build.ports(build.options.import && !matches.get_flag("no-ports"));
    let definitions = load_needed_dialects(&mut build)?;
    introduce(&definitions, &build.options);
    for module in definitions.modules() {
        if is_only_included(module, &build) && module.op_files().len() == 0 {
            let name = module.name();
            tell(&[format!(
                "note: to read the ops of `{name}`, also name the file that defines them"
            )]);
        }
    }
    let folder = matches.get_one::<PathBuf>("folder").expect("the folder is required");
    let checkout = matches.get_one::<PathBuf>("ods-path").map(PathBuf::as_path);
    NewCrate::plan(folder, &build, &definitions, checkout)?.write()?;
    tell(&[format!(
        "created `{}`; `cargo run -- FILE.mlir` there reads and prints IR",
        folder.display()
    )]);
    Ok(())
}

/// Whether `module` is a bundled dialect that an import only meets through an `include` of MLIR's.
fn is_only_included(module: Generated, build: &Build) -> bool {
    let is_named =
        |file: &Path| build.files.iter().any(|named| named.file_name() == file.file_name());
    let is_mlirs = |file: &Path| file.ancestors().any(|folder| folder.ends_with("mlir/Dialect"));
    build.options.import
        && module.is_dialect()
        && bundled_dialects(&build.options).contains(&module.name())
        && module.op_files().all(|file| is_mlirs(file) && !is_named(file))
}

/// Leaves out of `build` the bundled dialects that are only included, unless another needs them.
fn load_needed_dialects(build: &mut Build) -> Result<Definitions, Error> {
    let definitions = load_with_missing_dialects(build)?;
    let (included, own): (Vec<_>, Vec<_>) =
        definitions.modules().partition(|&module| is_only_included(module, build));
    if included.is_empty() || own.is_empty() || !build.options.dialects.is_empty() {
        return Ok(definitions);
    }
    build.options.dialects = own.iter().map(|module| module.name().to_owned()).collect();
    load_with_missing_dialects(build)
}

/// Adds to `build` the dialects whose types and attributes the chosen ones use.
fn load_with_missing_dialects(build: &mut Build) -> Result<Definitions, Error> {
    loop {
        let definitions = build.load()?;
        let missing: BTreeSet<_> =
            definitions.modules().flat_map(Generated::missing_dialects).collect();
        let known = build.options.dialects.len();
        for dialect in missing {
            if known > 0 && !build.options.dialects.contains(dialect) {
                build.dialect(dialect);
            }
        }
        if build.options.dialects.len() == known {
            return Ok(definitions);
        }
    }
}

/// Shows the warnings of the definitions, and what an import leaves unchecked.
fn introduce(definitions: &Definitions, options: &Options) {
    tell(definitions.warnings());
    if options.import {
        for module in definitions.modules() {
            let name = module.name();
            let port = match module.is_ported() {
                true => format!("note: `{name}` is read with the port that comes with ods"),
                false if !options.ports && crate::ports::exists(name) => {
                    format!("note: ods has a port of `{name}`, which is not used; see `--help`")
                }
                false => String::new(),
            };
            tell(&[module.summary(), port]);
        }
    }
}

fn only_module<'d>(
    definitions: &'d Definitions,
    wanted: &[String],
) -> Result<Generated<'d>, Error> {
    // A port may add a dialect that was not asked for.
    let is_wanted =
        |module: &Generated| wanted.is_empty() || wanted.iter().any(|name| name == module.name());
    match definitions.modules().filter(is_wanted).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => Err(Error::unlocated("the file defines nothing to generate")),
        ref several => {
            let names: Vec<_> =
                several.iter().map(|module| format!("`{}`", module.name())).collect();
            Err(Error::unlocated(format!(
                "choose one of the dialects {} with `--dialect`",
                names.join(", ")
            )))
        }
    }
}

/// Prints to standard error, which may be closed.
fn tell(messages: &[String]) {
    for message in messages.iter().filter(|message| !message.is_empty()) {
        _ = writeln!(io::stderr(), "{}", message.trim_end());
    }
}
