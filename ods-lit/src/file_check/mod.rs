//! FileCheck: looks for the patterns of `CHECK` lines in a tool's output.

mod directive;
mod matcher;
mod pattern;

use std::path::Path;

use self::pattern::Variables;
use crate::{Outcome, Output, read};

/// What the flags of `FileCheck` say.
#[derive(Default)]
struct Options {
    prefixes: Vec<String>,
    /// The patterns that may occur nowhere between matches.
    forbidden: Vec<String>,
    variables: Variables,
    input_file: Option<String>,
    allows_empty: bool,
    allows_unused_prefixes: bool,
    matches_full_lines: bool,
    keeps_spaces: bool,
    /// Whether a label ends the variables whose names do not start with `$`.
    scopes_variables: bool,
}

/// Checks `input` against the `CHECK` lines in `checks`, which is the text of the file `name`.
///
/// # Errors
/// A line is malformed, or the input does not fit it.
pub fn file_check(name: &str, checks: &str, input: &str) -> Outcome {
    Options::default().check(name, checks, input)
}

/// The command `FileCheck`.
pub(crate) fn command(arguments: &[String], input: &[u8]) -> Output {
    let outcome = Options::parse(arguments).and_then(|(options, file)| {
        let input = match &options.input_file {
            Some(path) => read(Path::new(path))?,
            None => String::from_utf8_lossy(input).into_owned(),
        };
        options.check(file, &read(Path::new(file))?, &input)
    });
    let status = Some(outcome.is_err().into());
    Output { status, stdout: Vec::new(), stderr: outcome.err().unwrap_or_default().into() }
}

impl Options {
    /// The options, and the file with the checks.
    fn parse(arguments: &[String]) -> Outcome<(Self, &str)> {
        let (mut options, mut files) = (Self::default(), Vec::new());
        let mut arguments = arguments.iter().map(String::as_str);
        while let Some(argument) = arguments.next() {
            let Some(flag) = argument.strip_prefix('-') else {
                files.push(argument);
                continue;
            };
            let flag = flag.trim_start_matches('-');
            let (name, given) = flag.split_once('=').map_or((flag, None), |(a, b)| (a, Some(b)));
            let mut value = || {
                let value = given.or_else(|| arguments.next()).map(str::to_owned);
                value.ok_or_else(|| format!("`{argument}` needs a value"))
            };
            let is_on = given != Some("false");
            match name {
                "check-prefix" | "check-prefixes" => {
                    options.prefixes.extend(value()?.split(',').map(str::to_owned));
                }
                "implicit-check-not" => options.forbidden.push(value()?),
                "input-file" => options.input_file = Some(value()?),
                "allow-empty" => options.allows_empty = is_on,
                "allow-unused-prefixes" => options.allows_unused_prefixes = is_on,
                "enable-var-scope" => options.scopes_variables = is_on,
                "match-full-lines" => options.matches_full_lines = is_on,
                "strict-whitespace" => options.keeps_spaces = is_on,
                // These only choose how a failure is shown.
                "dump-input" | "dump-input-context" | "dump-input-filter" => drop(value()?),
                "v" | "vv" => {}
                _ if name.starts_with('D') => {
                    _ = options.variables.insert(name[1..].into(), value()?)
                }
                _ => return Err(format!("FileCheck has no flag `{argument}` here")),
            }
        }
        match files[..] {
            [file] => Ok((options, file)),
            _ => Err("FileCheck takes one file of checks".into()),
        }
    }

    fn check(mut self, name: &str, checks: &str, input: &str) -> Outcome {
        if self.prefixes.is_empty() {
            self.prefixes.push("CHECK".into());
        }
        let located = |(line, problem)| format!("{name}:{line}: error: {problem}");
        let directives = directive::parse(checks, &self).map_err(located)?;
        if input.is_empty() && !self.allows_empty {
            return Err("the input is empty".into());
        }
        matcher::check(&directives, &self.normalized(&input.replace("\r\n", "\n")), &self)
            .map_err(located)
    }

    /// `text` with one space for each run of spaces and tabs, unless they count.
    fn normalized(&self, text: &str) -> String {
        if self.keeps_spaces {
            return text.to_owned();
        }
        let mut characters: Vec<char> = text.replace('\t', " ").chars().collect();
        characters.dedup_by(|next, last| [*next, *last] == [' '; 2]);
        characters.into_iter().collect()
    }
}
