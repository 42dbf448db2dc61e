//! The flags that run the program in place of printing it.

use std::ffi::OsString;
use std::str::FromStr;

use super::Arguments;
use crate::interpret::RunOptions;
use crate::{Error, Result, ensure};

/// The flags that take a value, with their help.
pub(super) const VALUE_FLAGS: &[(&str, &str, &str)] = &[
    ("entry", "NAME", "Run this function instead of @main"),
    ("arg", "ATTRIBUTE", "Give it one more argument, such as '3' or 'dense<[1, 2]>'"),
    ("max-steps", "COUNT", "Interpret at most this many ops"),
    ("max-memory", "COUNT", "Hold at most this many scalars in buffers, or in one value"),
    ("max-depth", "COUNT", "Nest calls and regions at most this deep"),
];

/// Takes the `value` of the flag `name`, which is one of [`VALUE_FLAGS`].
pub(super) fn set(options: &mut RunOptions, name: &str, value: OsString) -> Result {
    let value = value.to_string_lossy().into_owned();
    match name {
        "entry" => options.entry = value.trim_start_matches('@').to_owned(),
        "arg" => options.arguments.push(value),
        "max-steps" => options.limits.steps = count(name, &value)?,
        "max-memory" => options.limits.memory = count(name, &value)?,
        _ => options.limits.depth = count(name, &value)?,
    }
    Ok(())
}

/// Checks that no flag is given that would have no effect.
pub(super) fn check(arguments: &Arguments) -> Result {
    match arguments.interpret {
        true => ensure!(
            arguments.output.is_none(),
            "a program prints to standard output, so '-o' cannot be used"
        ),
        false => ensure!(
            arguments.run == RunOptions::default(),
            "the flags for running a program need '--interpret'"
        ),
    }
    Ok(())
}

fn count<T: FromStr>(name: &str, value: &str) -> Result<T> {
    value.parse().map_err(|_| Error::new(format!("flag '{name}' takes a count, not '{value}'")))
}
