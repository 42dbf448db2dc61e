//! The generator's own pieces of Rust, each read once into brackets, words and holes.
//!
//! They are written as `rustfmt` would write them: the spaces tell a comparison from the angle
//! brackets of a type, and a call from a parenthesis.

use std::rc::Rc;
use std::sync::OnceLock;

use super::{Facts, Fragment, Shape, ToFragment, variable_bit};

/// A `{` after one of these words opens a [`Brackets::Body`].
const BEFORE_BODIES: [&str; 6] = ["fn", "impl", "match", "static", "struct", "trait"];

/// One use of [`code!`](super::code).
pub struct Stencil {
    text: &'static str,
    names: &'static [&'static str],
    read: OnceLock<Read>,
}

struct Read {
    parts: Vec<Part>,
    /// Without those of the holes.
    facts: Facts,
    /// How many of the parts are spaces.
    spaces: usize,
    /// The argument of each hole.
    holes: Vec<usize>,
}

pub(super) enum Part {
    /// Text that starts a line if it follows a block.
    Text(&'static str),
    /// Text that stays behind a block, such as `else` or `;`.
    Sequel(&'static str),
    Space,
    /// The argument with this number.
    Hole(usize),
    Comma,
    LineEnd,
    /// The place before the dot of a call, which may start a line.
    Link,
    Group(Brackets, [&'static str; 2], Vec<Part>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brackets {
    /// Around arguments or elements, which get a line each if they are too long.
    List,
    /// Around an operand, an index, or a macro's arguments, after which no comma may be allowed.
    Plain,
    /// Braces that may stay on their line.
    Block,
    /// Braces whose contents always start a line: those of an item, or with a line end after `{`.
    Body,
}

impl Stencil {
    /// The stencil `text`. It does not compile unless each `$name` is one of `names`.
    pub const fn new(text: &'static str, names: &'static [&'static str]) -> Self {
        let mut rest = text.as_bytes();
        while let [first, after @ ..] = rest {
            if *first == b'$' {
                position(names, after);
            }
            rest = after;
        }
        Self { text, names, read: OnceLock::new() }
    }

    /// The code, with one of `arguments` for each name.
    pub fn fill(&'static self, arguments: &[&dyn ToFragment]) -> Fragment {
        let Read { parts, facts, spaces, holes } = self.read.get_or_init(|| self.parse());
        let (mut facts, mut fragments) = (*facts, Vec::with_capacity(arguments.len()));
        for argument in arguments {
            fragments.push(argument.to_fragment());
        }
        for &hole in holes {
            facts.add(&fragments[hole].facts);
        }
        if facts.width == *spaces {
            return Fragment::default();
        }
        Fragment { shape: Some(Rc::new(Shape::Filled(parts, fragments))), facts }
    }

    fn parse(&self) -> Read {
        let (text, facts) = (self.text, Facts::default());
        let mut reader = Reader { text, names: self.names, at: 0, facts, holes: Vec::new() };
        let parts = reader.parts(true);
        assert!(reader.at == text.len(), "a bracket of `{text}` closes nothing");
        let spaces = parts.iter().filter(|part| matches!(part, Part::Space)).count();
        Read { parts, spaces, facts: reader.facts, holes: reader.holes }
    }
}

struct Reader {
    text: &'static str,
    names: &'static [&'static str],
    at: usize,
    facts: Facts,
    holes: Vec<usize>,
}

/// What the words of a statement have left open.
#[derive(Default)]
struct Seen {
    awaits_body: bool,
    open_angles: usize,
    /// Whether the parameters of a closure are being read.
    is_between_bars: bool,
}

/// The number of the name that `text` starts with.
const fn position(names: &[&str], text: &[u8]) -> usize {
    let mut index = 0;
    loop {
        assert!(index < names.len(), "a hole of this stencil is given no value");
        let (mut name, mut rest) = (names[index].as_bytes(), text);
        while let ([a, name_after @ ..], [b, after @ ..]) = (name, rest)
            && *a == *b
        {
            (name, rest) = (name_after, after);
        }
        if name.is_empty() && (rest.is_empty() || !is_in_word(rest[0])) {
            return index;
        }
        index += 1;
    }
}

const fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl Reader {
    /// Reads up to the end of the brackets. A `;` ends a line if they `hold_statements`.
    fn parts(&mut self, hold_statements: bool) -> Vec<Part> {
        let (mut parts, mut seen) = (Vec::new(), Seen::default());
        loop {
            let (before, rest) = self.text.as_bytes().split_at(self.at);
            let part = match rest {
                [] | [b')' | b']' | b'}', ..] => break,
                [b' ' | b'\n', ..] => {
                    self.skip_spaces();
                    if matches!(parts.last(), Some(Part::Comma | Part::LineEnd)) {
                        continue;
                    }
                    self.facts.width += 1;
                    Part::Space
                }
                [b'$', ..] => self.hole(),
                [b',', ..] if seen.open_angles > 0 || seen.is_between_bars => {
                    Part::Text(self.take(1))
                }
                [b',', ..] => {
                    self.take(1);
                    self.facts.width += 1;
                    Part::Comma
                }
                [b';', ..] if hold_statements => {
                    parts.push(Part::Sequel(self.take(1)));
                    seen = Seen::default();
                    self.line_end()
                }
                [b'#', b'[', ..] => {
                    parts.extend([Part::Text(self.take(1)), self.group(b"a", false)]);
                    self.line_end()
                }
                [b'/', b'/', ..] => {
                    let comment = self.text[self.at..].lines().next().unwrap_or_default();
                    parts.push(Part::Text(self.take(comment.len())));
                    self.line_end()
                }
                [b'{', ..] => self.group(before, std::mem::take(&mut seen.awaits_body)),
                [b'(' | b'[', ..] => self.group(before, false),
                [b'.', b'$', ..] if matches!(parts.last(), Some(Part::Hole(_))) => {
                    parts.push(Part::Link);
                    Part::Sequel(self.take(1))
                }
                _ => self.words(&mut seen),
            };
            parts.push(part);
        }
        parts
    }

    fn take(&mut self, length: usize) -> &'static str {
        self.at += length;
        self.facts.width += length;
        &self.text[self.at - length..self.at]
    }

    fn skip_spaces(&mut self) {
        self.at = self.text.len() - self.text[self.at..].trim_ascii_start().len();
    }

    fn line_end(&mut self) -> Part {
        self.facts.is_tall = true;
        Part::LineEnd
    }

    fn word_at(&self, start: usize) -> &'static str {
        let length = self.text.as_bytes()[start..].iter().take_while(|&&it| is_in_word(it)).count();
        &self.text[start..start + length]
    }

    fn hole(&mut self) -> Part {
        let argument = position(self.names, &self.text.as_bytes()[self.at + 1..]);
        self.at += 1 + self.names[argument].len();
        self.holes.push(argument);
        Part::Hole(argument)
    }

    fn group(&mut self, before: &[u8], opens_body: bool) -> Part {
        let follows_operand =
            before.last().is_some_and(|last| is_in_word(*last) || b")]>?".contains(last));
        let open = self.take(1);
        let brackets = match open {
            "{" if opens_body || self.text[self.at..].starts_with('\n') => Brackets::Body,
            "{" => Brackets::Block,
            _ if follows_operand == (open == "(") => Brackets::List,
            _ => Brackets::Plain,
        };
        self.facts.is_tall |= brackets == Brackets::Body;
        self.facts.width += usize::from(open == "{");
        self.skip_spaces();
        let mut parts = self.parts(open == "{");
        parts.pop_if(|last| matches!(last, Part::Space));
        Part::Group(brackets, [open, self.take(1)], parts)
    }

    /// Reads text up to the next space, bracket, hole or separator.
    fn words(&mut self, seen: &mut Seen) -> Part {
        let mut end = self.at;
        loop {
            let (before, rest) = self.text.as_bytes().split_at(end);
            end += match rest {
                [b'"', ..] => 2 + self.text[end + 1..].find('"').expect("a string is closed"),
                [b';', ..] if end == self.at => 1,
                [b' ' | b'\n' | b'$' | b',' | b';', ..] | [] => break,
                [b'(' | b'[' | b'{' | b')' | b']' | b'}', ..] => break,
                [b'-' | b'=', b'>', ..] | [b'<' | b'|', b'=', ..] => 2,
                [b'|', after @ ..] => {
                    seen.is_between_bars = !seen.is_between_bars && !after.starts_with(b" ");
                    1
                }
                [b'<', after @ ..] => {
                    seen.open_angles += usize::from(!after.starts_with(b" "));
                    1
                }
                [b'>', ..] => {
                    seen.open_angles = seen.open_angles.saturating_sub(1);
                    1
                }
                [first, ..] if is_in_word(*first) => {
                    let word = self.word_at(end);
                    let is_declared = seen.is_between_bars || rest[word.len()..].starts_with(b": ");
                    if !matches!(before.last(), Some(b'.' | b'\'')) && !is_declared {
                        self.facts.variables |= variable_bit(word);
                        seen.awaits_body |= BEFORE_BODIES.contains(&word);
                    }
                    word.len()
                }
                _ => 1,
            };
        }
        let text = self.take(end - self.at);
        let is_sequel = text == "else" || text.starts_with(['.', '?', ';']);
        if is_sequel { Part::Sequel(text) } else { Part::Text(text) }
    }
}
