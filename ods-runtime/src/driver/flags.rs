//! The flags that every driver has, and the help that lists them.

use std::ffi::OsString;
use std::fmt::Write;
use std::str::FromStr;

use super::Translation;
use super::arguments::Arguments;
use super::expectations::Compared;
use super::source::SPLIT_MARKER;
use crate::pass::{PassInfo, Pipeline, switch_value};
use crate::{Error, Result, bail, bytecode, ensure};

/// The name, summary and effect of a flag that is on or off.
type Switch = (&'static str, &'static str, fn(&mut Arguments, bool));

pub(super) const SWITCHES: &[Switch] = &[
    (
        "allow-unregistered-dialect",
        "Accept ops, types and attributes of unknown dialects",
        |a, on| a.allow_unregistered_dialects = on,
    ),
    ("no-implicit-module", "Do not wrap the input in a module", |a, on| a.no_implicit_module = on),
    ("verify-roundtrip", "Check that the input reads back from text and from bytecode", |a, on| {
        a.verify_round_trip = on
    }),
    ("verify-each", "Verify after each pass (on unless `=false`)", |a, on| {
        a.verify_each = Some(on)
    }),
    ("emit-bytecode", "Write bytecode instead of text", |a, on| a.emit_bytecode = on),
    ("mlir-print-op-generic", "Print every op in generic form", |a, on| a.print.generic = on),
    ("mlir-print-debuginfo", "Print locations", |a, on| a.print.debug_info = on),
    ("mlir-print-local-scope", "Print without aliases", |a, on| a.print.local_scope = on),
    ("mlir-use-nameloc-as-prefix", "Name values after the names in their locations", |a, on| {
        a.print.names_from_locations = on
    }),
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
    (
        "check-passes",
        "Run each function before and after each pass, and fail if it differs",
        |a, on| a.instruments.check_passes = on,
    ),
    ("mlir-pass-statistics", "Print what the passes count", |a, on| a.instruments.statistics = on),
    ("interpret", "Run the program in the interpreter, and do not print it", |a, on| {
        a.interpret = on
    }),
    ("unchecked", "Leave the checks out of native code (ods-run)", |a, on| a.native.unchecked = on),
    ("check-leaks", "Fail if the program leaves a buffer unfreed", |a, on| a.run.check_leaks = on),
    ("mlir-timing", "Print the time of each stage to standard error", |a, on| a.timing = on),
    ("mlir-disable-threading", "Do all work on one thread", |a, on| a.single_threaded = on),
    ("dump-pass-pipeline", "Print the pipeline to standard error", |a, on| a.dump_pipeline = on),
    ("list-passes", "List the passes and their options", |a, on| a.list_passes = on),
    ("show-dialects", "List the registered dialects", |a, on| a.show_dialects = on),
    ("lsp", "Serve an editor on the standard streams", |a, on| a.lsp = on),
    ("help", "Show this text", |a, on| a.help = on),
    ("version", "Show the version", |a, on| a.version = on),
];

/// What a flag with a value is given.
pub(super) struct Given<'a> {
    pub flag: &'a str,
    pub value: OsString,
    pub passes: &'a [PassInfo],
}

impl Given<'_> {
    pub fn text(&self) -> String {
        self.value.to_string_lossy().into_owned()
    }

    pub fn number<T: FromStr>(&self) -> Result<T> {
        let (flag, text) = (self.flag, self.text());
        text.parse().map_err(|_| Error::new(format!("flag '{flag}' takes a number, not '{text}'")))
    }
}

/// The name, value, summary and effect of a flag with a value. A value that is in square brackets
/// is empty unless it follows `=`; any other may be the next word too.
type Setting = (&'static str, &'static str, &'static str, fn(&mut Arguments, Given<'_>) -> Result);

pub(super) const SETTINGS: &[Setting] = &[
    ("o", " FILE", "Write here instead of standard output", |a, given| {
        a.output = Some(given.value.into());
        Ok(())
    }),
    (
        "pass-pipeline",
        " PIPELINE",
        "Run passes, as in 'builtin.module(func.func(cse))'",
        |a, given| {
            ensure!(a.pipeline.is_none(), "'--pass-pipeline' may be given only once");
            a.pipeline = Some(Pipeline::parse(&given.text(), given.passes)?);
            Ok(())
        },
    ),
    (
        "split-input-file",
        "[=MARKER]",
        "Treat each part between `// -----` lines alone",
        |a, given| {
            a.input_split_marker = match switch_value(&given.text()) {
                Some(on) => on.then(|| SPLIT_MARKER.to_owned()),
                None => Some(given.text()),
            };
            Ok(())
        },
    ),
    ("output-split-marker", " MARKER", "Put this line between the parts' results", |a, given| {
        a.output_split_marker = Some(given.text());
        Ok(())
    }),
    (
        "verify-diagnostics",
        "[=only-expected]",
        "Compare diagnostics with the `expected-*` comments",
        |a, given| {
            a.verify_diagnostics = match (&given.text()[..], switch_value(&given.text())) {
                (_, Some(on)) => on.then_some(Compared::All),
                ("all", _) => Some(Compared::All),
                ("only-expected", _) => Some(Compared::OnlyExpected),
                (other, _) => {
                    bail!("flag '{}' takes 'all' or 'only-expected', not '{other}'", given.flag)
                }
            };
            Ok(())
        },
    ),
    ("emit-bytecode-version", " N", "Write an older version of bytecode", |a, given| {
        let (version, newest) = (given.number()?, bytecode::VERSION);
        ensure!(version <= newest, "bytecode has the versions 0 to {newest}, not {version}");
        a.bytecode_version = Some(version);
        Ok(())
    }),
    (
        "mlir-elide-elementsattrs-if-larger",
        " N",
        "Leave out the data of more than N elements",
        |a, given| given.number().map(|count| a.print.large_data.elide_elements_above = count),
    ),
    (
        "mlir-elide-resource-strings-if-larger",
        " N",
        "Leave out resources of more than N characters",
        |a, given| given.number().map(|length| a.print.large_data.elide_resources_above = length),
    ),
    (
        "mlir-print-elementsattrs-with-hex-if-larger",
        " N",
        "Print more than N elements in hexadecimal; -1 for never",
        |a, given| {
            a.print.large_data.hex_above =
                if given.value == "-1" { usize::MAX } else { given.number()? };
            Ok(())
        },
    ),
    ("mlir-print-ir-before", " PASS,..", "Print the IR before these passes", |a, given| {
        a.instruments.print_before.add(&given.text(), given.passes)
    }),
    ("mlir-print-ir-after", " PASS,..", "Print the IR after these passes", |a, given| {
        a.instruments.print_after.add(&given.text(), given.passes)
    }),
    ("entry", " NAME", "Run this function instead of @main", |a, given| {
        a.run.entry = given.text().trim_start_matches('@').to_owned();
        Ok(())
    }),
    (
        "arg",
        " ATTRIBUTE",
        "Give it one more argument, such as '3' or 'dense<[1, 2]>'",
        |a, given| {
            a.run.arguments.push(given.text());
            Ok(())
        },
    ),
    ("to-object", "[=TRIPLE]", "Write an object file, and run nothing (ods-run)", |a, given| {
        a.native.object = Some(given.text());
        Ok(())
    }),
    ("max-steps", " N", "Interpret at most this many ops", |a, given| {
        given.number().map(|count| a.run.limits.steps = count)
    }),
    (
        "max-memory",
        " N",
        "Hold at most this many scalars in buffers, or in one value",
        |a, given| given.number().map(|count| a.run.limits.memory = count),
    ),
    ("max-depth", " N", "Nest calls and regions at most this deep", |a, given| {
        given.number().map(|count| a.run.limits.depth = count)
    }),
];

pub(super) fn help(program: &str, passes: &[PassInfo], translations: &[Translation]) -> String {
    let (job, words) = match translations {
        [] => (
            "Reads MLIR text or bytecode, verifies it, runs passes on it and prints it.",
            "[PASSES]",
        ),
        _ => ("Translates between MLIR text and other formats.", "TRANSLATION"),
    };
    let mut text = format!(
        "{job}\n\nUsage: {program} [FILE] [FLAGS] {words}\n\n\
         FILE defaults to standard input. Flags take one dash or two, and @FILE gives more.\n\nFlags:\n"
    );
    for (name, value, summary, _) in SETTINGS {
        let dashes = if name.len() == 1 { "-" } else { "--" };
        add_row(&mut text, &format!("{dashes}{name}{value}"), summary);
    }
    for (name, summary, _) in SWITCHES {
        add_row(&mut text, &format!("--{name}"), summary);
    }
    if !translations.is_empty() {
        text.push_str("\nTranslations:\n");
    }
    for Translation { name, summary, .. } in translations {
        add_row(&mut text, &format!("--{name}"), summary);
    }
    if passes.is_empty() { text } else { text + "\n" + &pass_list(passes) }
}

pub(super) fn pass_list(passes: &[PassInfo]) -> String {
    let mut text = "Passes, with options as in --pass='name=value switch':\n".to_owned();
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
