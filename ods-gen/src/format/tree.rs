//! Reads the text of a format into a tree, without knowing what it is the format of.

use pest::Parser as _;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pair;

use crate::diagnostic::Diagnostic;
use crate::model::syntax::At;
use crate::source::Span;
use crate::tablegen::Value;
use crate::tablegen::grammars::format::{Grammar, Rule};

/// How deep the parentheses of a format may nest.
const MAX_NESTING: usize = 32;

/// The text of a format, which knows where it was written.
#[derive(Clone, Copy)]
pub(super) struct Source<'r> {
    value: Value<'r>,
    text: &'r str,
}

/// One element of a format.
#[derive(Clone, Debug)]
pub(super) struct Node<'r> {
    pub kind: Kind<'r>,
    pub at: At,
    /// Whether a `^` follows it.
    pub is_anchor: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Kind<'r> {
    /// What stands between two backticks.
    Literal(&'r str),
    /// A name without its `$`.
    Variable(&'r str),
    /// What stands between two quotes, unescaped.
    String(String),
    /// `(then)?` or `(then):(otherwise)?`.
    Group(Vec<Node<'r>>, Vec<Node<'r>>),
    /// The clauses, and what stands between two of them.
    OiList(Vec<Vec<Node<'r>>>, Option<Box<Node<'r>>>),
    Custom(&'r str, Vec<Node<'r>>),
    /// Any other directive, known or not.
    Directive(&'r str, Vec<Node<'r>>),
}

impl<'r> Source<'r> {
    pub fn new(value: Value<'r>) -> Self {
        let text = value.as_str().unwrap_or_default();
        Self { value, text }
    }

    /// The place of the whole format.
    pub fn whole(self) -> Span {
        self.value.span()
    }

    pub fn span(self, at: At) -> Span {
        self.value.span_of(at.start..at.end)
    }

    pub fn text(self, at: At) -> &'r str {
        &self.text[at.start..at.end]
    }

    pub fn error(self, at: At, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(at), message)
    }

    pub fn parse(self) -> Result<Vec<Node<'r>>, Diagnostic> {
        self.check_nesting()?;
        match Grammar::parse(Rule::format, self.text) {
            Ok(mut pairs) => Ok(pairs.next().map(nodes).unwrap_or_default()),
            Err(error) => Err(self.syntax_error(&error)),
        }
    }

    fn check_nesting(self) -> Result<(), Diagnostic> {
        let (mut depth, mut quote, mut escaped) = (0_usize, None, false);
        for (index, byte) in self.text.bytes().enumerate() {
            match (quote, byte) {
                _ if escaped => escaped = false,
                (Some(b'"'), b'\\') => escaped = true,
                (Some(open), _) if open == byte => quote = None,
                (None, b'`' | b'"') => quote = Some(byte),
                (None, b'(') => depth += 1,
                (None, b')') => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > MAX_NESTING {
                let message = format!("the format nests more than {MAX_NESTING} levels deep");
                return Err(self.error((index..index + 1).into(), message));
            }
        }
        Ok(())
    }

    fn syntax_error(self, error: &pest::error::Error<Rule>) -> Diagnostic {
        let (InputLocation::Pos(start) | InputLocation::Span((start, _))) = error.location;
        let expects = |rule| match &error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives.contains(&rule),
            ErrorVariant::CustomError { .. } => false,
        };
        let found = self.text[start..].chars().next();
        let at = match found {
            Some(found) => start..start + found.len_utf8(),
            None => self
                .text
                .trim_end()
                .char_indices()
                .last()
                .map_or(0..0, |(index, last)| index..index + last.len_utf8()),
        };
        let message = match found {
            _ if expects(Rule::question) => "expected `?` after the optional group".to_owned(),
            Some('`') if !self.text[start + 1..].contains('`') => {
                "this literal has no closing backtick".to_owned()
            }
            Some('$') if expects(Rule::element) => "expected a name after `$`".to_owned(),
            Some(found) if expects(Rule::element) => {
                return self
                    .error(at.into(), format!("unexpected `{found}` in the format"))
                    .help("text that is to appear in the IR goes between backticks");
            }
            _ if expects(Rule::close) => "expected `)`".to_owned(),
            _ => "the directive is incomplete".to_owned(),
        };
        self.error(at.into(), message)
    }
}

fn nodes(parent: Pair<'_, Rule>) -> Vec<Node<'_>> {
    let elements = parent.into_inner().filter(|pair| pair.as_rule() == Rule::element);
    elements.map(node).collect()
}

fn node(element: Pair<'_, Rule>) -> Node<'_> {
    let mut parts = element.into_inner();
    let body = parts.next().expect("an element has a body");
    let (text, start) = (body.as_str().trim_end(), body.as_span().start());
    let sequences = |pair| {
        let parts = Pair::into_inner(pair);
        parts.filter(|part| part.as_rule() == Rule::sequence).map(nodes)
    };
    let kind = match body.as_rule() {
        Rule::literal => Kind::Literal(&text[1..text.len() - 1]),
        Rule::variable => Kind::Variable(&text[1..]),
        Rule::string => {
            Kind::String(text[1..text.len() - 1].replace("\\\"", "\"").replace("\\\\", "\\"))
        }
        Rule::oilist => {
            Kind::OiList(sequences(body.clone()).collect(), nodes(body).pop().map(Box::new))
        }
        Rule::each => Kind::Directive("each", sequences(body).next().unwrap_or_default()),
        Rule::group => {
            let mut branches = sequences(body);
            Kind::Group(branches.next().unwrap_or_default(), branches.next().unwrap_or_default())
        }
        _ => directive(body),
    };
    Node { kind, at: (start..start + text.len()).into(), is_anchor: parts.next().is_some() }
}

fn directive(pair: Pair<'_, Rule>) -> Kind<'_> {
    let (mut words, mut arguments) = (Vec::new(), Vec::new());
    for part in pair.into_inner() {
        match part.as_rule() {
            Rule::arguments => arguments = nodes(part),
            _ => words.push(part.as_str()),
        }
    }
    match words[..] {
        ["custom", name] => Kind::Custom(name, arguments),
        _ => Kind::Directive(words[0], arguments),
    }
}

impl<'r> Kind<'r> {
    /// The lists of elements inside it.
    pub fn children(&mut self) -> Vec<&mut Vec<Node<'r>>> {
        match self {
            Self::Literal(_) | Self::Variable(_) | Self::String(_) => Vec::new(),
            Self::Group(then, otherwise) => vec![then, otherwise],
            Self::OiList(clauses, ..) => clauses.iter_mut().collect(),
            Self::Custom(_, arguments) | Self::Directive(_, arguments) => vec![arguments],
        }
    }
}

impl<'r> Node<'r> {
    /// Whether it is a literal that only lays out the text.
    pub fn is_whitespace(&self) -> bool {
        matches!(self.kind, Kind::Literal("" | " " | "\\n" | "\n"))
    }

    /// Whether it is `qualified(..)`.
    pub fn is_qualified(&self) -> bool {
        matches!(self.kind, Kind::Directive("qualified", _))
    }

    /// The node inside `qualified(..)` or `enum(..)`, or else this one.
    pub fn unqualified(&self) -> &Self {
        match &self.kind {
            Kind::Directive("qualified" | "enum", arguments) if arguments.len() == 1 => {
                &arguments[0]
            }
            _ => self,
        }
    }
}
