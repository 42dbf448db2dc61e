//! Reads the command line.
//!
//! Flags follow LLVM's habits, which lit tests rely on and which Rust's argument parsers do not
//! offer: a long name takes one dash or two, and passes are flags whose order counts.

use std::ffi::OsString;
use std::path::PathBuf;

use super::expectations::Compared;
use super::flags::{Given, SETTINGS, SWITCHES};
use super::instruments::Instruments;
use super::words::Words;
use super::{Direction, NativeCode, NativeOptions, Translation};
use crate::interpret::RunOptions;
use crate::pass::{PassInfo, Pipeline, switch_value};
use crate::top_level::TopLevel;
use crate::{Error, PrintOptions, Result, bail, ensure};

/// What the user asked for.
#[derive(Default)]
pub(super) struct Arguments {
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub pipeline: Option<Pipeline>,
    pub translation: Option<Translation>,
    pub native: NativeOptions,
    /// What runs the program, if not the interpreter.
    pub native_code: Option<NativeCode>,
    pub print: PrintOptions,
    pub allow_unregistered_dialects: bool,
    pub no_implicit_module: bool,
    pub input_split_marker: Option<String>,
    pub output_split_marker: Option<String>,
    pub verify_diagnostics: Option<Compared>,
    pub verify_round_trip: bool,
    pub verify_each: Option<bool>,
    pub instruments: Instruments,
    pub interpret: bool,
    pub run: RunOptions,
    pub timing: bool,
    pub single_threaded: bool,
    pub emit_bytecode: bool,
    pub bytecode_version: Option<u64>,
    pub dump_pipeline: bool,
    pub list_passes: bool,
    pub show_dialects: bool,
    pub lsp: bool,
    pub help: bool,
    pub version: bool,
}

impl Arguments {
    pub fn parse(
        words: impl IntoIterator<Item = OsString>,
        passes: &[PassInfo],
        translations: &[Translation],
    ) -> Result<Self> {
        let mut arguments = Self::default();
        let mut flagged_passes = Vec::new();
        let mut words = Words::new(words);
        let mut takes_flags = true;
        while let Some(word) = words.next()? {
            if takes_flags && word == "--" {
                takes_flags = false;
                continue;
            }
            let Some((name, value)) = split_flag(&word).filter(|_| takes_flags) else {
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
            let attached = value.unwrap_or("");
            if let Some((_, usage, _, set)) = SETTINGS.iter().find(|setting| setting.0 == name) {
                let is_attached = value.is_some() || usage.starts_with('[');
                let value = if is_attached { Some(attached.into()) } else { words.next_value() };
                let value =
                    value.ok_or_else(|| Error::new(format!("flag '{name}' needs a value")))?;
                set(&mut arguments, Given { flag: name, value, passes })?;
            } else if let Some(pass) = passes.iter().find(|pass| pass.name == name) {
                let braced = attached.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
                flagged_passes.push((pass, braced.unwrap_or(attached).to_owned()));
            } else {
                arguments.set_switch(name, attached)?;
            }
        }
        match arguments.translation.map(|chosen| chosen.direction) {
            Some(Direction::Compile(stages, _)) => {
                arguments.no_implicit_module = false;
                arguments.verify_each.get_or_insert(false);
                arguments.add_passes(&flagged_passes)?;
                let empty = arguments.empty_pipeline();
                arguments.pipeline.get_or_insert(empty).add(stages, "")?;
            }
            _ => arguments.add_passes(&flagged_passes)?,
        }
        arguments.check_output_format()?;
        Ok(arguments)
    }

    fn set_switch(&mut self, name: &str, value: &str) -> Result {
        let Some((_, _, set)) = SWITCHES.iter().find(|switch| switch.0 == name) else {
            bail!("unknown flag '{name}'; '--help' lists the flags and passes");
        };
        let Some(on) = switch_value(value) else {
            bail!("flag '{name}' takes 'true' or 'false', not '{value}'");
        };
        set(self, on);
        Ok(())
    }

    pub fn verifies_each(&self) -> bool {
        self.verify_each.unwrap_or(true)
    }

    pub fn top_level(&self) -> TopLevel {
        if self.no_implicit_module { TopLevel::AnyOp } else { TopLevel::Module }
    }

    pub fn empty_pipeline(&self) -> Pipeline {
        Pipeline::on(if self.no_implicit_module { "any" } else { "builtin.module" })
    }

    /// Checks that no flag for running a program, or for printing one, is given in vain.
    pub fn check_running(&self) -> Result {
        ensure!(
            self.native_code.is_some() || self.native == NativeOptions::default(),
            "'--unchecked' and '--to-object' need native code: 'ods-run' without '--interpret'"
        );
        match self.interpret {
            true => ensure!(
                self.output.is_none() && !self.emit_bytecode,
                "a program prints to standard output, so '{}' cannot be used",
                if self.emit_bytecode { "--emit-bytecode" } else { "-o" }
            ),
            false => ensure!(
                self.run == RunOptions::default(),
                "the flags for running a program need '--interpret'"
            ),
        }
        Ok(())
    }

    fn check_output_format(&self) -> Result {
        ensure!(
            self.emit_bytecode || self.bytecode_version.is_none(),
            "'--emit-bytecode-version' needs '--emit-bytecode'"
        );
        match self.translation {
            Some(Translation {
                name,
                direction: Direction::Export(_) | Direction::Compile(..),
                ..
            }) if self.emit_bytecode => {
                bail!("'--emit-bytecode' cannot be used together with '--{name}'")
            }
            _ => Ok(()),
        }
    }

    fn add_passes(&mut self, passes: &[(&PassInfo, String)]) -> Result {
        if passes.is_empty() {
            return Ok(());
        }
        ensure!(
            self.pipeline.is_none(),
            "'--pass-pipeline' cannot be used together with passes as flags"
        );
        let pipeline = self.pipeline.insert(self.empty_pipeline());
        passes.iter().try_for_each(|(pass, options)| pipeline.add(pass, options).map(drop))
    }
}

/// The name and value of `-name`, `--name` or `--name=value`. A lone dash is no flag.
fn split_flag(word: &OsString) -> Option<(&str, Option<&str>)> {
    let flag = word.to_str()?.strip_prefix('-').filter(|flag| !flag.is_empty())?;
    let flag = flag.strip_prefix('-').unwrap_or(flag);
    let (name, value) =
        flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
    let name = match name {
        "p" => "pass-pipeline",
        "h" => "help",
        _ => name,
    };
    Some((name, value))
}
