//! Reads the options of a pass, such as `limit=4 names=a,b verbose`.
//!
//! [`Options`] holds only names that the pass declared.

use std::fmt::Display;
use std::str::FromStr;

use super::PassInfo;
use crate::{Error, Result, ensure};

/// The options that the user gave to one pass. Of two with one name, the later counts.
#[derive(Debug)]
pub struct Options<'a> {
    pass: &'static str,
    given: Vec<(&'a str, &'a str)>,
}

impl<'a> Options<'a> {
    pub(super) fn parse(pass: &PassInfo, text: &'a str) -> Result<Self> {
        let mut given = Vec::new();
        for option in split_outside_brackets(text, char::is_whitespace)? {
            let (name, value) = option.split_once('=').unwrap_or((option, "true"));
            ensure!(
                pass.options.iter().any(|&(declared, _)| declared == name),
                "pass '{}' has no option '{name}'",
                pass.name
            );
            given.push((name, unwrap_value(value)));
        }
        Ok(Self { pass: pass.name, given })
    }

    /// The value of an option, if it was given.
    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        self.text(name).map(|text| self.convert(name, text)).transpose()
    }

    /// The value of a switch: `name` alone, or `name=` and `true`, `false`, `1` or `0`.
    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        let read = |text| switch_value(text).map_or_else(|| self.convert(name, text), Ok);
        self.text(name).map_or(Ok(default), read)
    }

    /// The comma-separated values of an option; none if it was not given.
    pub fn list<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Vec<T>> {
        split_outside_brackets(self.text(name).unwrap_or(""), |c| c == ',')?
            .into_iter()
            .map(|text| self.convert(name, unwrap_value(text)))
            .collect()
    }

    /// Sets `field` if the option is given.
    #[doc(hidden)]
    pub fn read<T: FromStr<Err: Display>>(&self, name: &str, field: &mut T) -> Result {
        if let Some(value) = self.get(name)? {
            *field = value;
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn read_optional<T: FromStr<Err: Display>>(
        &self,
        name: &str,
        field: &mut Option<T>,
    ) -> Result {
        *field = self.get(name)?.or(field.take());
        Ok(())
    }

    #[doc(hidden)]
    pub fn read_flag(&self, name: &str, field: &mut bool) -> Result {
        *field = self.flag(name, *field)?;
        Ok(())
    }

    #[doc(hidden)]
    pub fn read_list<T: FromStr<Err: Display>>(&self, name: &str, field: &mut Vec<T>) -> Result {
        if self.text(name).is_some() {
            *field = self.list(name)?;
        }
        Ok(())
    }

    fn text(&self, name: &str) -> Option<&'a str> {
        self.given.iter().rfind(|option| option.0 == name).map(|option| option.1)
    }

    fn convert<T: FromStr<Err: Display>>(&self, name: &str, text: &str) -> Result<T> {
        text.parse().map_err(|cause| {
            let pass = self.pass;
            Error::new(format!(
                "invalid value '{text}' for option '{name}' of pass '{pass}': {cause}"
            ))
        })
    }
}

/// What follows the `=` of a switch, in any spelling that LLVM's tools take.
pub(crate) fn switch_value(text: &str) -> Option<bool> {
    match text {
        "" | "true" | "True" | "TRUE" | "1" => Some(true),
        "false" | "False" | "FALSE" | "0" => Some(false),
        _ => None,
    }
}

/// Drops the quotes or braces that let a value hold spaces and commas.
fn unwrap_value(value: &str) -> &str {
    [('"', '"'), ('\'', '\''), ('{', '}')]
        .into_iter()
        .find_map(|(open, close)| value.strip_prefix(open)?.strip_suffix(close))
        .unwrap_or(value)
}

/// The trimmed, non-empty pieces between the separators that stand outside quotes and brackets.
pub(super) fn split_outside_brackets(
    text: &str,
    is_separator: fn(char) -> bool,
) -> Result<Vec<&str>> {
    let mut closers = Vec::new();
    let pieces = text.split(|c| {
        match (closers.last(), c) {
            (Some(&closer), _) if closer == c => drop(closers.pop()),
            (Some('"' | '\''), _) => {}
            (_, '"' | '\'') => closers.push(c),
            (_, '(') => closers.push(')'),
            (_, '{') => closers.push('}'),
            (open, _) => return open.is_none() && is_separator(c),
        }
        false
    });
    let pieces = pieces.map(str::trim).filter(|piece| !piece.is_empty()).collect();
    match closers.last() {
        Some(closer) => Err(Error::new(format!("missing `{closer}` in '{text}'"))),
        None => Ok(pieces),
    }
}
