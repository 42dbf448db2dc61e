//! A tool's input, and diagnostics that quote it.

use std::cell::OnceCell;
use std::fmt::Write;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::input::{NOT_UTF8, position_after};
use crate::pass::{Diagnostic, Severity};
use crate::top_level::TopLevel;
use crate::{Bytes, Context, Error, Ir, Location, Op, Result, SourceText, bytecode};

/// The line between the parts of a split file.
pub(super) const SPLIT_MARKER: &str = "// -----";

/// How many characters of a long line are shown on each side of the column.
const QUOTE_REACH: usize = 100;

/// How many characters of a message are shown. One can quote a huge type or attribute.
pub(super) const MESSAGE_LIMIT: usize = 4000;

/// The name and the contents of the file `path`, or of `stdin` if there is none or it is `-`.
pub(super) fn read_input(path: Option<&Path>, stdin: &mut dyn Read) -> Result<(String, Bytes)> {
    let (name, outcome) = match path.filter(|&path| path != Path::new("-")) {
        Some(path) => (path.display().to_string(), read_file(path)),
        None => ("<stdin>".to_owned(), read_all(stdin, Vec::new())),
    };
    let bytes = outcome.map_err(|cause| Error::new(format!("cannot read '{name}': {cause}")))?;
    Ok((name, bytes))
}

fn read_all(mut input: impl Read, mut bytes: Vec<u8>) -> io::Result<Bytes> {
    input.read_to_end(&mut bytes).map(|_| bytes.into())
}

/// The contents of a file. Bytecode is mapped, so that its resources are never in the heap; another
/// program must not change that file in place while they are in use.
///
/// # Errors
/// The file cannot be read.
pub fn read_file(path: impl AsRef<Path>) -> io::Result<Bytes> {
    let (file, mut start) = (File::open(path)?, Vec::new());
    (&file).take(bytecode::MAGIC.len() as u64).read_to_end(&mut start)?;
    if !bytecode::is_bytecode(&start) || !file.metadata()?.is_file() {
        return read_all(file, start);
    }
    // SAFETY: the map is only read, and the driver replaces a file by renaming another over it, which
    // leaves the mapped one as it was. Reading instead takes as much heap as the file has weights.
    #[allow(unsafe_code)]
    unsafe { memmap2::Mmap::map(&file) }.map(Bytes::from_owner)
}

/// A file, or a part of one.
#[derive(Clone, Copy)]
pub(super) enum Input<'a> {
    Text(SourceText<'a>),
    Bytecode { name: &'a str, bytes: &'a Bytes },
}

impl<'a> Input<'a> {
    /// The text, which is empty for bytecode.
    pub fn text(self) -> SourceText<'a> {
        match self {
            Self::Text(text) => text,
            Self::Bytecode { name, .. } => SourceText::new(name, ""),
        }
    }

    /// Reads the ops without verifying them.
    pub fn parse(self, ir: &mut Ir, top: TopLevel) -> Result<Op> {
        match self {
            Self::Text(text) => text.parse(ir, top),
            Self::Bytecode { name, bytes } => bytecode::read_unverified(ir, name, bytes, top),
        }
    }
}

/// The text or bytecode of a file or of standard input.
pub struct Source {
    name: String,
    /// Empty for bytecode.
    text: String,
    bytecode: Option<Bytes>,
    line_starts: OnceCell<Vec<usize>>,
}

impl Source {
    /// Reads the file `path`, or `stdin` if there is none or it is `-`.
    ///
    /// # Errors
    /// The input cannot be read, or is neither bytecode nor UTF-8.
    pub fn read(path: Option<&Path>, stdin: &mut dyn Read) -> Result<Self> {
        let (name, bytes) = read_input(path, stdin)?;
        let (text, bytecode) = match bytecode::is_bytecode(&bytes) {
            true => (Vec::new(), Some(bytes)),
            false => (bytes.into(), None),
        };
        let text = String::from_utf8(text).map_err(|fault| {
            let (line, column) =
                position_after(&fault.as_bytes()[..fault.utf8_error().valid_up_to()]);
            Error::new(format!("{name}:{line}:{column}: {NOT_UTF8}"))
        })?;
        Ok(Self { name, text, bytecode, line_starts: OnceCell::new() })
    }

    /// Reads the ops without verifying them, and wraps them in a module unless they are just one.
    ///
    /// # Errors
    /// The text or the bytecode is not well formed.
    pub fn parse_module(&self, ir: &mut Ir) -> Result<Op> {
        self.whole().parse(ir, TopLevel::Module)
    }

    /// The whole text, which is empty for bytecode.
    pub(super) fn text(&self) -> SourceText<'_> {
        SourceText::new(&self.name, self.text.trim_start_matches('\u{feff}'))
    }

    pub(super) fn whole(&self) -> Input<'_> {
        match &self.bytecode {
            Some(bytes) => Input::Bytecode { name: &self.name, bytes },
            None => Input::Text(self.text()),
        }
    }

    /// The parts between the lines that are `marker`.
    pub(super) fn parts(&self, marker: &str) -> Vec<Input<'_>> {
        if self.bytecode.is_some() {
            return vec![self.whole()];
        }
        split(self.text(), marker).into_iter().map(Input::Text).collect()
    }

    /// A diagnostic and its notes as `file:line:column: error: message`, each with its source line.
    pub fn render(&self, diagnostic: &Diagnostic, context: &Context) -> String {
        Message::all_of(diagnostic, context).map(|message| self.render_message(&message)).collect()
    }

    pub(super) fn render_message(&self, message: &Message) -> String {
        let mut rendered = String::new();
        if let Some(Place { file, line, column }) = &message.place {
            _ = write!(rendered, "{file}:{line}:{column}: ");
        }
        let (text, cut) = first_characters(&message.text, MESSAGE_LIMIT);
        _ = writeln!(rendered, "{}: {text}{cut}", message.severity.name());
        if let Some(place) = message.place.as_ref().filter(|place| place.file == self.name)
            && let Some(line) = self.line(place.line)
        {
            rendered += &quote(line, place.column);
        }
        rendered
    }

    fn line(&self, number: u32) -> Option<&str> {
        let text = self.text().text;
        let starts = self.line_starts.get_or_init(|| {
            let after_breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|offset| offset + 1);
            [0].into_iter().chain(after_breaks).collect()
        });
        text[*starts.get(number.checked_sub(1)? as usize)?..].lines().next()
    }
}

/// The parts of `whole` between the lines that are `marker`.
pub(super) fn split<'a>(whole: SourceText<'a>, marker: &str) -> Vec<SourceText<'a>> {
    let mut parts = Vec::new();
    let (mut start, mut end, mut first_line) = (0, 0, 1);
    for (number, line) in (1..).zip(whole.text.split_inclusive('\n')) {
        if line.trim() == marker.trim() {
            parts.push(SourceText { text: &whole.text[start..end], first_line, ..whole });
            (start, first_line) = (end + line.len(), number + 1);
        }
        end += line.len();
    }
    parts.push(SourceText { text: &whole.text[start..], first_line, ..whole });
    parts
}

/// The part of `line` around `column`, and a caret below.
fn quote(line: &str, column: u32) -> String {
    let offset = (0..(line.len() + 1).min(column as usize))
        .rfind(|&offset| line.is_char_boundary(offset))
        .unwrap_or(0);
    let (before, after) = line.split_at(offset);
    let before = match before.char_indices().nth_back(QUOTE_REACH) {
        Some((start, _)) => format!("...{}", &before[start..]),
        None => before.to_owned(),
    };
    let (after, cut) = first_characters(after, QUOTE_REACH);
    let padding: String = before.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
    format!("{before}{after}{cut}\n{padding}^\n")
}

/// At most `count` characters, and dots if there were more.
pub(super) fn first_characters(text: &str, count: usize) -> (&str, &'static str) {
    text.char_indices().nth(count).map_or((text, ""), |(end, _)| (&text[..end], "..."))
}

/// A diagnostic or one of its notes, free of any context.
pub(super) struct Message {
    pub severity: Severity,
    pub text: String,
    pub place: Option<Place>,
}

pub(super) struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

impl Message {
    pub fn error(place: Place, text: String) -> Self {
        Self { severity: Severity::Error, text, place: Some(place) }
    }

    /// The diagnostic itself, then its notes.
    pub fn all_of(diagnostic: &Diagnostic, context: &Context) -> impl Iterator<Item = Self> {
        let new = |severity, text: &str, location: Option<Location>| {
            let place =
                location.and_then(|location| location.position(context)).map(|position| Place {
                    file: position.file.as_str(context).to_owned(),
                    line: position.line,
                    column: position.column,
                });
            Self { severity, text: text.to_owned(), place }
        };
        let Diagnostic { severity, content } = diagnostic;
        let first = new(*severity, content.message(), content.location());
        let notes = content.notes().iter();
        [first]
            .into_iter()
            .chain(notes.map(move |note| new(Severity::Note, &note.message, Some(note.location))))
    }
}
