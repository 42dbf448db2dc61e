//! The pattern of one `CHECK` line: text, `{{regex}}`, `[[NAME:regex]]` and `[[NAME]]`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt::Write;
use std::ops::Range;

use regex_lite::{Regex, escape};

use crate::Outcome;

/// What each name has last matched.
pub(super) type Variables = HashMap<String, String>;

#[derive(Clone)]
enum Piece {
    Text(String),
    Regex(String),
    Define(String, String),
    Use(String),
}

#[derive(Clone)]
pub(super) struct Pattern(Vec<Piece>);

impl Pattern {
    pub fn literal(text: &str) -> Self {
        Self(vec![Piece::Text(text.into())])
    }

    /// The pattern `text`, which stands on this `line`.
    pub fn parse(mut text: &str, line: usize) -> Outcome<Self> {
        let mut pieces = Vec::new();
        while !text.is_empty() {
            let (piece, length) = if let Some(rest) = text.strip_prefix("{{") {
                let end = rest.find("}}").ok_or("has `{{` without `}}`")?;
                (Piece::Regex(translated(&rest[..end])), end + 4)
            } else if let Some(rest) = text.strip_prefix("[[").filter(|rest| !rest.starts_with('['))
            {
                let end = end_of_variable(rest).ok_or("has `[[` without `]]`")?;
                (variable(&rest[..end], line)?, end + 4)
            } else {
                let length = length_of_text(text);
                (Piece::Text(text[..length].into()), length)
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
        compiled: &mut Compiled,
    ) -> Outcome<Option<Range<usize>>> {
        let source = self.source(variables)?;
        // A regex is slow, so it sees only the lines that have the pattern's longest text.
        let clue = self.longest_text().filter(|_| !may_match_newline(&source));
        let regex = compiled.get(source)?;
        let mut rest = within;
        while let Some(part) = next_part(input, &rest, clue) {
            if let Some(found) = self.first_match(regex, &input[part.clone()], variables) {
                return Ok(Some(part.start + found.start..part.start + found.end));
            }
            rest.start = part.end + 1;
        }
        Ok(None)
    }

    fn longest_text(&self) -> Option<&str> {
        let texts = self.0.iter().filter_map(|piece| match piece {
            Piece::Text(text) => Some(text.as_str()),
            _ => None,
        });
        texts.max_by_key(|text| text.len())
    }

    fn first_match(
        &self,
        regex: &Regex,
        input: &str,
        variables: &mut Variables,
    ) -> Option<Range<usize>> {
        let mut start = 0;
        while let Some(found) = regex.captures_at(input, start) {
            let (whole, mut own) = (found.get(0).expect("it matches").range(), Variables::new());
            // The regex cannot say that a name matches the same twice.
            let agrees = self.0.iter().enumerate().all(|(number, piece)| {
                let matched = || found.name(&format!("p{number}")).map(|text| text.as_str());
                match piece {
                    Piece::Use(name) => matched().is_none_or(|text| own[name] == text),
                    Piece::Define(name, _) => {
                        own.extend(matched().map(|text| (name.clone(), text.to_owned())));
                        true
                    }
                    _ => true,
                }
            });
            if agrees {
                variables.extend(own);
                return Some(whole);
            }
            start = whole.start + input[whole.start..].chars().next()?.len_utf8();
        }
        None
    }

    /// The regular expression of the whole pattern.
    fn source(&self, variables: &Variables) -> Outcome<String> {
        let (mut source, mut defined) = ("(?m)".to_owned(), HashMap::new());
        for (number, piece) in self.0.iter().enumerate() {
            _ = match piece {
                Piece::Text(text) => write!(source, "{}", escape(text)),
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
        Ok(source)
    }
}

/// The regular expressions so far, as a file often has the same many times.
#[derive(Default)]
pub(super) struct Compiled(HashMap<String, Regex>);

impl Compiled {
    fn get(&mut self, source: String) -> Outcome<&Regex> {
        Ok(match self.0.entry(source) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let regex = Regex::new(new.key());
                new.insert(regex.map_err(|cause| format!("has a bad regular expression: {cause}"))?)
            }
        })
    }
}

/// Neither a dot nor a negated class does.
fn may_match_newline(source: &str) -> bool {
    source.contains(char::is_control)
        || ["[:space:]", "[:cntrl:]", "[:ascii:]", "[:^"].iter().any(|class| source.contains(class))
}

/// The first line of `rest` that has the `clue`; without one, all of `rest`.
fn next_part(input: &str, rest: &Range<usize>, clue: Option<&str>) -> Option<Range<usize>> {
    let text = input.get(rest.clone())?;
    let Some(clue) = clue else { return Some(rest.clone()) };
    let at = text.find(clue)?;
    let start = text[..at].rfind('\n').map_or(0, |before| before + 1);
    let end = text[at..].find('\n').map_or(text.len(), |after| at + after);
    Some(rest.start + start..rest.start + end)
}

/// How far the plain text goes with which `text` starts.
fn length_of_text(text: &str) -> usize {
    let opens = |&at: &usize| matches!(text.as_bytes()[at..], [b'{', b'{', ..] | [b'[', b'[', ..]);
    (1..text.len()).find(opens).unwrap_or(text.len())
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
        return Ok(Piece::Text((line as i64).saturating_add(offset).to_string()));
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
