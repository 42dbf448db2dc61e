//! The pattern of one `CHECK` line: text, `{{regex}}`, `[[NAME:regex]]` and `[[NAME]]`.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;

use regex_lite::{Regex, escape};

use crate::Outcome;

/// What each name has last matched.
pub(super) type Variables = HashMap<String, String>;

#[derive(Clone)]
enum Piece {
    Regex(String),
    Define(String, String),
    Use(String),
}

#[derive(Clone)]
pub(super) struct Pattern(Vec<Piece>);

impl Pattern {
    pub fn literal(text: &str) -> Self {
        Self(vec![Piece::Regex(escape(text))])
    }

    /// The pattern `text`, which stands on this `line`.
    pub fn parse(mut text: &str, line: usize) -> Outcome<Self> {
        let mut pieces = Vec::new();
        while let Some(first) = text.chars().next() {
            let (piece, length) = if let Some(rest) = text.strip_prefix("{{") {
                let end = rest.find("}}").ok_or("has `{{` without `}}`")?;
                (Piece::Regex(translated(&rest[..end])), end + 4)
            } else if let Some(rest) = text.strip_prefix("[[").filter(|rest| !rest.starts_with('['))
            {
                let end = end_of_variable(rest).ok_or("has `[[` without `]]`")?;
                (variable(&rest[..end], line)?, end + 4)
            } else {
                (Piece::Regex(escape(&text[..first.len_utf8()])), first.len_utf8())
            };
            pieces.push(piece);
            text = &text[length..];
        }
        Ok(Self(pieces))
    }

    pub fn on_full_line(self, keeps_spaces: bool) -> Self {
        let ends = if keeps_spaces { ["^", "$"] } else { ["^ *", " *$"] };
        let [start, end] = ends.map(|end| vec![Piece::Regex(end.into())]);
        Self([start, self.0, end].concat())
    }

    /// The first match in this part of `input`, whose definitions then enter `variables`.
    pub fn find(
        &self,
        input: &str,
        within: Range<usize>,
        variables: &mut Variables,
    ) -> Outcome<Option<Range<usize>>> {
        let (regex, input) = (self.regex(variables)?, &input[within.clone()]);
        let mut start = 0;
        while let Some(found) = regex.captures_at(input, start) {
            let (whole, mut own) = (found.get(0).expect("it matches").range(), Variables::new());
            // The regex cannot say that a name matches the same twice.
            let agrees = self.0.iter().enumerate().all(|(number, piece)| {
                match (piece, found.name(&format!("p{number}")).map(|text| text.as_str())) {
                    (Piece::Use(name), Some(text)) => own[name] == text,
                    (Piece::Define(name, _), Some(text)) => {
                        own.insert(name.clone(), text.to_owned());
                        true
                    }
                    _ => true,
                }
            });
            if agrees {
                variables.extend(own);
                return Ok(Some(within.start + whole.start..within.start + whole.end));
            }
            let Some(skipped) = input[whole.start..].chars().next() else { break };
            start = whole.start + skipped.len_utf8();
        }
        Ok(None)
    }

    fn regex(&self, variables: &Variables) -> Outcome<Regex> {
        let (mut source, mut defined) = ("(?m)".to_owned(), HashMap::new());
        for (number, piece) in self.0.iter().enumerate() {
            _ = match piece {
                Piece::Regex(regex) => write!(source, "(?:{regex})"),
                Piece::Define(name, regex) => {
                    defined.insert(name, regex);
                    write!(source, "(?<p{number}>{regex})")
                }
                Piece::Use(name) => match (defined.get(name), variables.get(name)) {
                    (Some(regex), _) => write!(source, "(?<p{number}>{regex})"),
                    (_, Some(text)) => write!(source, "{}", escape(text)),
                    _ => return Err(format!("uses `{name}`, which is not defined")),
                },
            };
        }
        Regex::new(&source).map_err(|cause| format!("has a bad regular expression: {cause}"))
    }
}

/// The place of the `]]` that ends a variable, whose regex may have brackets of its own.
fn end_of_variable(text: &str) -> Option<usize> {
    let (mut depth, mut characters) = (0_usize, text.char_indices());
    while let Some((at, character)) = characters.next() {
        match character {
            ']' if depth == 0 && text[at..].starts_with("]]") => return Some(at),
            ']' => depth = depth.saturating_sub(1),
            '[' => depth += 1,
            '\\' => _ = characters.next(),
            _ => {}
        }
    }
    None
}

/// What stands between `[[` and `]]`.
fn variable(text: &str, line: usize) -> Outcome<Piece> {
    if let Some(offset) = text.trim_start_matches(['#', ' ']).strip_prefix("@LINE") {
        let offset = if offset.is_empty() { Ok(0) } else { offset.replace(' ', "").parse() };
        let offset = offset.map_err(|_| format!("cannot compute `{text}`"))?;
        return Ok(Piece::Regex((line as i64).saturating_add(offset).to_string()));
    }
    let (name, regex) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
    let bare = name.strip_prefix('$').unwrap_or(name);
    if bare.is_empty() || !bare.chars().all(|own| own.is_ascii_alphanumeric() || own == '_') {
        return Err(format!(
            "has `[[{text}]]`, which is no variable; numeric ones are not supported"
        ));
    }
    Ok(match regex {
        Some(regex) => Piece::Define(name.into(), translated(regex)),
        None => Piece::Use(name.into()),
    })
}

/// One of LLVM's regular expressions in Rust's syntax.
///
/// There a backslash stands for itself in a class and makes any other character plain, a negated
/// class has no newline, and a brace that starts no count is plain.
fn translated(regex: &str) -> String {
    let (mut rust, mut rest) = (String::new(), regex);
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        match character {
            '\\' => {
                let (plain, after) = rest.split_at(rest.chars().next().map_or(0, char::len_utf8));
                rust += &escape(plain);
                rest = after;
            }
            '[' => rest = translate_class(rest, &mut rust),
            '{' if !rest.starts_with(|next: char| next.is_ascii_digit()) => rust += r"\{",
            _ => rust.push(character),
        }
    }
    rust
}

/// Translates the class whose `[` came before `rest`, and gives what follows it.
fn translate_class<'r>(mut rest: &'r str, rust: &mut String) -> &'r str {
    rust.push('[');
    if let Some(after) = rest.strip_prefix('^') {
        *rust += r"^\n";
        rest = after;
    }
    let mut is_first = true;
    while let Some(character) = rest.chars().next() {
        let named = rest.strip_prefix("[:").and_then(|name| name.find(":]"));
        let (item, after) = rest.split_at(named.map_or(character.len_utf8(), |end| end + 4));
        rest = after;
        match item {
            "]" if !is_first => {
                rust.push(']');
                break;
            }
            "-" if !is_first && !rest.starts_with(']') => rust.push('-'),
            _ if named.is_some() => *rust += item,
            _ => *rust += &escape(item),
        }
        is_first = false;
    }
    rest
}
