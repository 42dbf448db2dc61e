//! Reads the command line.
//!
//! Flags follow LLVM's habits, which lit tests rely on and which Rust's argument parsers do not
//! offer: a long name takes one dash or two, and passes are flags whose order counts.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::PathBuf;

use super::instruments::Instruments;
use super::{Translation, running};
use crate::interpret::RunOptions;
use crate::pass::{PassInfo, Pipeline};
use crate::{Error, PrintOptions, Result, bail, bytecode, ensure};

/// What the user asked for.
#[derive(Default)]
pub(super) struct Arguments {
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub pipeline: Option<Pipeline>,
    pub translation: Option<Translation>,
    pub print: PrintOptions,
    pub allow_unregistered_dialects: bool,
    pub no_implicit_module: bool,
    pub split_input_file: bool,
    pub verify_diagnostics: bool,
    pub skip_verify_each: bool,
    pub instruments: Instruments,
    pub interpret: bool,
    pub run: RunOptions,
    pub timing: bool,
    pub single_threaded: bool,
    pub emit_bytecode: bool,
    pub bytecode_version: Option<u64>,
    pub show_dialects: bool,
    pub help: bool,
    pub version: bool,
}

/// The name, summary and effect of a flag that is on or off.
type Switch = (&'static str, &'static str, fn(&mut Arguments, bool));

const SWITCHES: &[Switch] = &[
    (
        "allow-unregistered-dialect",
        "Accept ops, types and attributes of unknown dialects",
        |a, on| a.allow_unregistered_dialects = on,
    ),
    ("no-implicit-module", "Do not wrap the input in a module", |a, on| a.no_implicit_module = on),
    ("split-input-file", "Treat each part between `// -----` lines alone", |a, on| {
        a.split_input_file = on
    }),
    ("verify-diagnostics", "Compare diagnostics with the `expected-*` comments", |a, on| {
        a.verify_diagnostics = on
    }),
    ("verify-each", "Verify after each pass (on unless `=false`)", |a, on| {
        a.skip_verify_each = !on
    }),
    ("emit-bytecode", "Write bytecode instead of text", |a, on| a.emit_bytecode = on),
    ("mlir-print-op-generic", "Print every op in generic form", |a, on| a.print.generic = on),
    ("mlir-print-debuginfo", "Print locations", |a, on| a.print.debug_info = on),
    ("mlir-print-local-scope", "Print without aliases", |a, on| a.print.local_scope = on),
    ("mlir-print-ir-before-all", "Print the IR to standard error before each pass", |a, on| {
        a.instruments.print_before.all = on
    }),
    ("mlir-print-ir-after-all", "Print the IR to standard error after each pass", |a, on| {
        a.instruments.print_after.all = on
    }),
    ("mlir-print-ir-after-change", "Print it only after passes that change it", |a, on| {
        a.instruments.only_after_change = on
    }),
    ("mlir-print-ir-after-failure", "Print it only after a pass that fails", |a, on| {
        a.instruments.only_after_failure = on
    }),
    ("debug-patterns", "Print each attempt of a pattern, and what it changes", |a, on| {
        a.instruments.debug_patterns = on
    }),
    ("mlir-pass-statistics", "Print what the passes count", |a, on| a.instruments.statistics = on),
    ("interpret", "Run the program in the interpreter, and do not print it", |a, on| {
        a.interpret = on
    }),
    ("check-leaks", "Fail if the interpreted program leaves a buffer unfreed", |a, on| {
        a.run.check_leaks = on
    }),
    ("mlir-timing", "Print the time of each stage to standard error", |a, on| a.timing = on),
    ("mlir-disable-threading", "Do all work on one thread", |a, on| a.single_threaded = on),
    ("show-dialects", "List the registered dialects", |a, on| a.show_dialects = on),
    ("help", "Show this text", |a, on| a.help = on),
    ("version", "Show the version", |a, on| a.version = on),
];

impl Arguments {
    pub fn parse(
        words: impl IntoIterator<Item = OsString>,
        passes: &[PassInfo],
        translations: &[Translation],
    ) -> Result<Self> {
        let mut arguments = Self::default();
        let mut flagged_passes = Vec::new();
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let Some((name, value)) = split_flag(&word) else {
                ensure!(
                    arguments.input.is_none(),
                    "more than one input file: '{}'",
                    word.display()
                );
                arguments.input = Some(word.into());
                continue;
            };
            if let Some(&translation) = translations.iter().find(|entry| entry.name == name) {
                ensure!(value.is_none(), "flag '{name}' takes no value");
                if let Some(other) = arguments.translation.replace(translation) {
                    bail!("'--{name}' cannot be used together with '--{}'", other.name);
                }
                continue;
            }
            let mut required_value = || {
                let value = value.map(OsString::from).or_else(|| words.next());
                value.ok_or_else(|| Error::new(format!("flag '{name}' needs a value")))
            };
            match name {
                "o" => arguments.output = Some(required_value()?.into()),
                "p" | "pass-pipeline" => {
                    ensure!(
                        arguments.pipeline.is_none(),
                        "'--pass-pipeline' may be given only once"
                    );
                    arguments.pipeline =
                        Some(Pipeline::parse(&required_value()?.to_string_lossy(), passes)?);
                }
                "mlir-print-ir-before" => {
                    let list = required_value()?;
                    arguments.instruments.print_before.add(&list.to_string_lossy(), passes)?
                }
                "mlir-print-ir-after" => {
                    let list = required_value()?;
                    arguments.instruments.print_after.add(&list.to_string_lossy(), passes)?
                }
                "emit-bytecode-version" => {
                    let version = required_value()?.to_string_lossy().parse().ok();
                    let version = version.filter(|&version| version <= bytecode::VERSION);
                    ensure!(
                        version.is_some(),
                        "flag '{name}' takes a number up to {}",
                        bytecode::VERSION
                    );
                    arguments.bytecode_version = version;
                }
                "h" => arguments.help = true,
                _ if running::VALUE_FLAGS.iter().any(|flag| flag.0 == name) => {
                    running::set(&mut arguments.run, name, required_value()?)?
                }
                _ => match passes.iter().find(|pass| pass.name == name) {
                    Some(pass) => flagged_passes.push((pass, value.unwrap_or("").to_owned())),
                    None => arguments.set_switch(name, value)?,
                },
            }
        }
        arguments.add_passes(&flagged_passes)?;
        Ok(arguments)
    }

    fn set_switch(&mut self, name: &str, value: Option<&str>) -> Result {
        let Some((_, _, set)) = SWITCHES.iter().find(|switch| switch.0 == name) else {
            bail!("unknown flag '{name}'; '--help' lists the flags and passes");
        };
        match value {
            None | Some("true" | "1") => set(self, true),
            Some("false" | "0") => set(self, false),
            Some(other) => bail!("flag '{name}' takes 'true' or 'false', not '{other}'"),
        }
        Ok(())
    }

    fn add_passes(&mut self, passes: &[(&PassInfo, String)]) -> Result {
        if passes.is_empty() {
            return Ok(());
        }
        ensure!(
            self.pipeline.is_none(),
            "'--pass-pipeline' cannot be used together with passes as flags"
        );
        let anchor = if self.no_implicit_module { "any" } else { "builtin.module" };
        let pipeline = self.pipeline.insert(Pipeline::on(anchor));
        passes.iter().try_for_each(|(pass, options)| pipeline.add(pass, options).map(drop))
    }
}

/// The name and value of `-name`, `--name` or `--name=value`. A lone dash is no flag.
fn split_flag(word: &OsString) -> Option<(&str, Option<&str>)> {
    let flag = word.to_str()?.strip_prefix('-').filter(|flag| !flag.is_empty())?;
    let flag = flag.strip_prefix('-').unwrap_or(flag);
    Some(flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value))))
}

pub(super) fn help(program: &str, passes: &[PassInfo], translations: &[Translation]) -> String {
    let (job, words) = match translations {
        [] => ("Reads MLIR text, verifies it, runs passes on it and prints it.", "[PASSES]"),
        _ => ("Translates between MLIR text and other formats.", "TRANSLATION"),
    };
    let mut text = format!(
        "{job}\n\nUsage: {program} [FILE] [FLAGS] {words}\n\n\
         FILE defaults to standard input. Flags take one dash or two.\n\nFlags:\n"
    );
    add_row(&mut text, "-o FILE", "Write here instead of standard output");
    add_row(
        &mut text,
        "--pass-pipeline PIPELINE",
        "Run passes, as in 'builtin.module(func.func(cse))'",
    );
    add_row(&mut text, "--mlir-print-ir-before PASS,..", "Print the IR before these passes");
    add_row(&mut text, "--mlir-print-ir-after PASS,..", "Print the IR after these passes");
    for (name, summary, _) in SWITCHES {
        add_row(&mut text, &format!("--{name}"), summary);
    }
    for (name, value, summary) in running::VALUE_FLAGS {
        add_row(&mut text, &format!("--{name} {value}"), summary);
    }
    if !translations.is_empty() {
        text.push_str("\nTranslations:\n");
    }
    for Translation { name, summary, .. } in translations {
        add_row(&mut text, &format!("--{name}"), summary);
    }
    if !passes.is_empty() {
        text.push_str("\nPasses, with options as in --pass='name=value switch':\n");
    }
    for pass in passes {
        add_row(&mut text, &format!("--{}", pass.name), pass.summary);
        for (name, summary) in pass.options {
            add_row(&mut text, &format!("    {name}"), summary);
        }
    }
    text
}

fn add_row(text: &mut String, name: &str, summary: &str) {
    _ = writeln!(text, "  {name:36} {summary}");
}
