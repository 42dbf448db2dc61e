//! Reads statements from preprocessed text, one at a time, and explains syntax errors.
//!
//! Each call either returns a statement or passes over a broken one, so reading always ends.

use std::cmp::Ordering;
use std::ops::Range;

use bumpalo::Bump;
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};

use super::ahead::Chunks;
use super::grammars::tablegen::Grammar;
pub(super) use super::grammars::tablegen::Rule;
use super::token::{token_end, word_end};
use super::tree::{self, Node, Pair, Pairs, child};
use super::unit::{Place, Unit};
use crate::diagnostic::{Diagnostic, Edit};

/// The statements in `range` of `text`, up to the first that is broken.
pub(super) fn statements(text: &str, range: Range<usize>) -> Vec<Node> {
    let origin = range.start;
    let pairs = Grammar::parse(Rule::statements, &text[range]);
    pairs.map_or_else(|_| Vec::new(), |pairs| tree::flatten(pairs, origin))
}

/// A statement that does not parse.
pub(super) struct Broken<'a> {
    pub diagnostic: Diagnostic,
    /// What it would have defined.
    pub names: Box<[&'a str]>,
}

pub(super) struct Reader<'a> {
    unit: &'a Unit,
    at: usize,
    arena: &'a Bump,
    chunks: &'a Chunks<'a>,
    /// How many chunks have been opened, and what is left of the last one.
    opened: usize,
    ahead: Pairs<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(unit: &'a Unit, arena: &'a Bump, chunks: &'a Chunks<'a>) -> Self {
        Self { unit, at: 0, arena, chunks, opened: 0, ahead: Pairs(&[]) }
    }

    pub fn at_end(&self) -> bool {
        self.at == self.unit.text.len()
    }

    /// The empty place after what has been read.
    pub fn here(&self) -> Place {
        Place::new(self.at..self.at)
    }

    /// Passes over `token` if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.token(self.at) == token;
        if found {
            self.at += token.len();
            self.at += usize::from(self.token(self.at) == " ");
        }
        found
    }

    pub fn statement(&mut self) -> Result<Pair<'a>, Broken<'a>> {
        let statement = match self.parsed_ahead() {
            Some(statement) => statement,
            None => self.parse_here()?,
        };
        self.at = statement.place().end as usize;
        Ok(child(&mut statement.into_inner()))
    }

    /// The statement here, if its chunk has it.
    fn parsed_ahead(&mut self) -> Option<Pair<'a>> {
        loop {
            while self.ahead.is_empty() {
                self.ahead = Pairs(self.chunks.get(self.opened)?);
                self.opened += 1;
            }
            match (self.ahead.0[0].place.start as usize).cmp(&self.at) {
                Ordering::Less => _ = self.ahead.next(),
                Ordering::Equal => return self.ahead.next(),
                Ordering::Greater => return None,
            }
        }
    }

    fn parse_here(&mut self) -> Result<Pair<'a>, Broken<'a>> {
        let error = match Grammar::parse(Rule::statement, &self.unit.text[self.at..]) {
            Ok(pairs) => {
                let nodes = self.arena.alloc_slice_copy(&tree::flatten(pairs, self.at));
                return Ok(child(&mut Pairs(nodes)));
            }
            Err(error) => error,
        };
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        let fault = self.at + offset;
        Err(Broken { diagnostic: self.explain(fault, &error.variant), names: self.recover(fault) })
    }

    fn token(&self, at: usize) -> &'a str {
        let text = &self.unit.text;
        &text[at..token_end(text, at).unwrap_or(text.len())]
    }

    fn explain(&self, fault: usize, error: &ErrorVariant<Rule>) -> Diagnostic {
        let rules = match error {
            ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
            ErrorVariant::CustomError { .. } => &[],
        };
        let (rule, expected) = EXPECTATIONS
            .into_iter()
            .find(|(rule, _)| rules.contains(rule))
            .unwrap_or((Rule::value, "a value"));
        let start = fault + usize::from(self.token(fault) == " ");
        let token = self.token(start);
        let found = match token.as_bytes() {
            [] => "the end of the file".to_owned(),
            [b'"', ..] => "a string".to_owned(),
            [b'[', b'{', ..] => "a code block".to_owned(),
            _ => format!("`{token}`"),
        };
        // What ends a construct belongs after the last token, even if the next is lines away.
        let is_missing = token.is_empty() || expected.starts_with('`');
        let place = Place::new(if is_missing { fault..fault } else { start..start + token.len() });
        let error =
            Diagnostic::error(self.unit.span(place), format!("expected {expected}, found {found}"));
        match rule {
            Rule::dag_name if word_end(token, 0) > 0 => {
                error.help(format!("write `${token}`")).fix(Edit::Wrap("$", ""))
            }
            Rule::word if token == "=" => {
                error.help("to set an inherited field, write `let` before its name").fix(Edit::Let)
            }
            Rule::statement if token == ";" => {
                error.help("remove it: no `;` follows a `}` or an `include`").fix(Edit::Remove(";"))
            }
            Rule::statement if token == "#" => {
                error.help("`include` is written without a `#`").fix(Edit::Remove("#"))
            }
            Rule::value if token == "'" || token == "\u{201c}" => {
                error.help("a string goes between `\"`s")
            }
            Rule::value if token == ")" && self.unit.text[..fault].ends_with(',') => {
                error.help("remove the comma before it").fix(Edit::Remove(","))
            }
            Rule::no_operand_end if token.starts_with('$') => error
                .help(format!("a name follows a colon, as in `I32:{token}`"))
                .fix(Edit::Wrap(":", "")),
            Rule::field if DEFINING.contains(&token) => {
                error.help("close the body before it with `}`")
            }
            Rule::statement => error.did_you_mean(token, DEFINING.iter().chain(&OTHER_KEYWORDS)),
            Rule::no_semicolon => error.fix(Edit::Wrap(";", "")),
            Rule::no_body if token.is_empty() || DEFINING.contains(&token) => {
                error.fix(Edit::Wrap(";", ""))
            }
            _ => error,
        }
    }

    /// Passes over the statement that is broken at `fault`, and gives the names that it defines.
    fn recover(&mut self, fault: usize) -> Box<[&'a str]> {
        // Only a block holds definitions, so anywhere else one of them starts the next statement.
        let is_block =
            matches!(self.token(self.at), "let" | "foreach" | "if" | "multiclass" | "defset");
        let (origin, mut names, mut braces) = (self.at, Vec::new(), 0);
        while !self.at_end() {
            let token = self.token(self.at);
            let (is_first, is_past) = (self.at == origin, self.at >= fault);
            let defines = DEFINING.contains(&token);
            if !is_first && (token == "}" && braces == 0 || defines && is_past && !is_block) {
                break;
            }
            self.eat(token);
            match token {
                "{" => braces += 1,
                "}" if braces > 0 => braces -= 1,
                // The first word may be a misspelt `def`.
                _ if defines || is_first && !is_block => names.push(self.token(self.at)),
                _ => {}
            }
            if is_past && braces == 0 && matches!(token, ";" | "}") && self.token(self.at) != "else"
            {
                break;
            }
        }
        names.into()
    }
}

const DEFINING: [&str; 6] = ["def", "class", "defm", "multiclass", "defvar", "deftype"];
const OTHER_KEYWORDS: [&str; 7] = ["include", "let", "foreach", "if", "defset", "assert", "dump"];

/// What to say was expected. Of the rules that failed at one place, the first here is named.
const EXPECTATIONS: [(Rule, &str); 22] = [
    (Rule::statement, "a statement such as `def` or `class`"),
    (Rule::dag_name, "a name that starts with `$`"),
    (Rule::value, "a value"),
    (Rule::field, "a field, a `let` or `}`"),
    (Rule::no_semicolon, "`;`"),
    (Rule::no_operand_end, "`,` or `)`"),
    (Rule::no_list_end, "`,` or `]`"),
    (Rule::no_argument_end, "`,` or `>`"),
    (Rule::no_body, "`{` or `;`"),
    (Rule::no_close_angle, "`>`"),
    (Rule::no_close_brace, "`}`"),
    (Rule::no_colon, "`:`"),
    (Rule::no_comma, "`,`"),
    (Rule::no_equals, "`=`"),
    (Rule::no_in, "`in`"),
    (Rule::no_parenthesis, "`(`"),
    (Rule::no_then, "`then`"),
    (Rule::type_name, "a type"),
    (Rule::parameter, "a type"),
    (Rule::width, "a width"),
    (Rule::member_name, "a field's name"),
    (Rule::word, "a name"),
];
