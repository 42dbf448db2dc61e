//! Compares diagnostics with the `expected-error {{text}}` comments of the input.
//!
//! Every expectation must be met by a diagnostic of its own.

use std::collections::BTreeMap;

use regex_lite::Regex;

use super::source::{Message, Place};
use crate::SourceText;
use crate::pass::Severity;

const MARKER: &str = "expected-";

/// Which diagnostics are compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Compared {
    /// One that is not expected is a fault.
    All,
    OnlyExpected,
}

/// The mismatches between the comments of `part` and the messages that it caused.
pub(super) fn mismatches(
    part: SourceText,
    messages: Vec<Message>,
    compared: Compared,
) -> Vec<Message> {
    let mut faults = Vec::new();
    let mut expected = BTreeMap::<Option<u32>, Vec<Expectation>>::new();
    for (line, expectation) in read_expectations(part, &mut faults) {
        expected.entry(line).or_default().push(expectation);
    }
    for message in messages {
        let line = message.place.as_ref().map(|place| place.line);
        let is_here = message.place.as_ref().is_none_or(|place| place.file == part.name);
        let candidates = expected.entry(line).or_default();
        match candidates.iter().position(|candidate| is_here && candidate.is_met_by(&message)) {
            Some(index) => drop(candidates.remove(index)),
            None if compared == Compared::OnlyExpected => {}
            None => faults.push(Message {
                severity: Severity::Error,
                text: format!("unexpected {}: {}", message.severity.name(), message.text),
                place: message.place,
            }),
        }
    }
    faults.extend(expected.into_values().flatten().map(|unmet| {
        let text =
            format!("expected {} \"{}\" was not produced", unmet.severity.name(), unmet.text);
        Message::error(unmet.written_at, text)
    }));
    faults
}

/// The test of whether a comment of `part` expects an error on a line, with a message.
#[cfg(feature = "lsp")]
pub(super) fn expected_errors(part: SourceText<'_>) -> impl Fn(u32, &str) -> bool {
    let expectations = read_expectations(part, &mut Vec::new());
    move |line, text| {
        let error = Message { severity: Severity::Error, text: text.to_owned(), place: None };
        expectations.iter().any(|(at, expected)| *at == Some(line) && expected.is_met_by(&error))
    }
}

struct Expectation<'a> {
    severity: Severity,
    text: &'a str,
    /// Set for `expected-error-re` and its like; without it, `text` must occur in the message.
    pattern: Option<Regex>,
    written_at: Place,
}

impl Expectation<'_> {
    fn is_met_by(&self, message: &Message) -> bool {
        self.severity == message.severity
            && match &self.pattern {
                Some(pattern) => pattern.is_match(&message.text),
                None => message.text.contains(self.text),
            }
    }
}

/// Each expectation, after the line that it speaks of; `@unknown` has no line.
fn read_expectations<'a>(
    part: SourceText<'a>,
    faults: &mut Vec<Message>,
) -> Vec<(Option<u32>, Expectation<'a>)> {
    let mut found: Vec<(Option<u32>, Expectation)> = Vec::new();
    let mut waiting_for_line_below = Vec::<usize>::new();
    let mut line_above = 0;
    for (line, text) in (part.first_line..).zip(part.text.lines()) {
        let Some(comment) =
            text.match_indices(MARKER).find_map(|(start, _)| Comment::parse(text, start))
        else {
            waiting_for_line_below.drain(..).for_each(|index| found[index].0 = Some(line));
            line_above = line;
            continue;
        };
        let written_at = Place { file: part.name.to_owned(), line, column: comment.column };
        if comment.offset == "@below" {
            waiting_for_line_below.push(found.len());
        }
        let target = match comment.offset {
            "" | "@below" => Ok(Some(line)),
            "@above" => Ok(Some(line_above)),
            "@unknown" => Ok(None),
            offset => relative_line(line, offset).map(Some),
        };
        let pattern = comment.is_pattern.then(|| compile(comment.text)).transpose();
        match (target, pattern) {
            (Ok(target), Ok(pattern)) => {
                found.push((
                    target,
                    Expectation {
                        severity: comment.severity,
                        text: comment.text,
                        pattern,
                        written_at,
                    },
                ));
            }
            (Err(text), _) | (_, Err(text)) => {
                waiting_for_line_below.retain(|&index| index < found.len());
                faults.push(Message::error(written_at, text));
            }
        }
    }
    found
}

/// The parts of `expected-error-re @+1 {{text}}`.
struct Comment<'a> {
    column: u32,
    severity: Severity,
    is_pattern: bool,
    offset: &'a str,
    text: &'a str,
}

impl<'a> Comment<'a> {
    fn parse(line: &'a str, start: usize) -> Option<Self> {
        let rest = line[start..].strip_prefix(MARKER)?;
        let (severity, rest) =
            Severity::ALL.into_iter().find_map(|s| Some((s, rest.strip_prefix(s.name())?)))?;
        let after_suffix = rest.strip_prefix("-re");
        let (offset, text) = after_suffix.unwrap_or(rest).split_once("{{")?;
        Some(Self {
            column: start as u32 + 1,
            severity,
            is_pattern: after_suffix.is_some(),
            offset: offset.trim(),
            text: text.trim_end().strip_suffix("}}")?,
        })
    }
}

fn relative_line(line: u32, offset: &str) -> Result<u32, String> {
    let distance = offset.strip_prefix('@').filter(|distance| distance.starts_with(['+', '-']));
    distance
        .and_then(|distance| line.checked_add_signed(distance.parse().ok()?))
        .ok_or_else(|| format!("'{offset}' is none of @+N, @-N, @above, @below and @unknown"))
}

/// Compiles text in which each `{{...}}` is a regular expression and the rest is literal.
fn compile(mut text: &str) -> Result<Regex, String> {
    let mut pattern = String::new();
    while let Some((literal, rest)) = text.split_once("{{") {
        let (expression, rest) =
            rest.split_once("}}").ok_or("found start of regex with no end '}}'")?;
        pattern += &format!("{}(?:{expression})", regex_lite::escape(literal));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text)))
        .map_err(|cause| format!("invalid regex: {cause}"))
}
