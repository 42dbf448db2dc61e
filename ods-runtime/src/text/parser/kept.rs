//! Finds the text of an imported type or attribute whose parser is not written yet.
//!
//! Spellings that differ only in white space are one, and the first that a context meets stands
//! for them all.

use super::Parser;
use crate::{Result, TokenKind, hooks};

/// What stands around the body of a dialect's type or attribute.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Surroundings {
    /// `#dialect.name` is before it.
    Pretty,
    /// It ends `#dialect<name..>`, whose bracket is at this offset.
    Bracketed(usize),
    /// Nothing marks it off from the syntax of an op.
    Op,
    /// Nothing marks it off from the other parameters of a type or an attribute.
    Parameters,
}

/// Where a body among other parameters is taken to end.
#[derive(Clone, Copy, PartialEq)]
enum Guess {
    NotMade,
    /// At a comma or a closing bracket.
    Delimiter,
    /// At white space too.
    Space,
}

/// What a parser knows of the bodies that it is in.
pub(super) struct Bodies {
    innermost: Option<Surroundings>,
    guess: Guess,
}

impl Bodies {
    pub(super) const NONE: Self = Self { innermost: None, guess: Guess::NotMade };
}

impl Parser<'_> {
    /// The surroundings of a body that starts here with no name before it.
    pub(super) fn stripped(&self) -> Surroundings {
        if self.bodies.innermost.is_some() { Surroundings::Parameters } else { Surroundings::Op }
    }

    /// Reads the body of a type or an attribute, and once more if a guess may have made that fail.
    pub(super) fn in_body<T>(
        &mut self,
        surroundings: Surroundings,
        read: fn(&mut Parser<'_>) -> Result<T>,
    ) -> Result<T> {
        let (outer, start) = (self.bodies.innermost.replace(surroundings), self.mark());
        let mut value = read(self);
        if outer.is_none() {
            if value.is_err() && self.bodies.guess == Guess::Delimiter {
                self.bodies.guess = Guess::Space;
                self.reset(start);
                value = read(self).or(value);
            }
            self.bodies.guess = Guess::NotMade;
        }
        self.bodies.innermost = outer;
        value
    }

    /// Consumes the body of `name`. Gives what is to follow the mnemonic, and whether that stood
    /// among other parameters without brackets.
    pub(crate) fn kept_body(&mut self, name: &str) -> Result<(String, bool)> {
        let start = self.consumed;
        let (text, is_bare) = match self.bodies.innermost {
            Some(Surroundings::Bracketed(open)) => {
                self.resume_at(open);
                self.balanced_body()?;
                self.resume_at(self.consumed - 1);
                (self.text_since(start).to_owned(), false)
            }
            _ if self.at(TokenKind::Less) => (format!("<{}>", self.balanced_body()?), false),
            Some(Surroundings::Parameters) => (self.guessed_body(), true),
            Some(Surroundings::Op) => {
                let error = hooks::unwritten(&format!("ParameterSyntax of {name}"));
                return Err(error.at(self.location()));
            }
            Some(Surroundings::Pretty) | None => (String::new(), false),
        };
        Ok((self.usual_spelling(name, &text)?, is_bare))
    }

    fn guessed_body(&mut self) -> String {
        let (start, ends_at_space) = (self.offset(), self.bodies.guess == Guess::Space);
        if !ends_at_space {
            self.bodies.guess = Guess::Delimiter;
        }
        while !self.at_delimiter() {
            self.pass_brackets();
            if ends_at_space && !self.at_adjacent() {
                break;
            }
        }
        match self.text_since(start) {
            "" => String::new(),
            text => format!(" {text}"),
        }
    }

    /// The spelling that stands for `text` after `name`, with its aliases written out.
    pub(in crate::text) fn usual_spelling(&mut self, name: &str, text: &str) -> Result<String> {
        let text = self.without_aliases(text)?;
        let key = (name.to_owned(), without_spaces(&text));
        Ok(self.context.memoize(key, |_, _| text).clone())
    }
}

/// `text` without the white space that neither parts two words nor lies in a string.
fn without_spaces(text: &str) -> String {
    let is_in_word = |character: char| character.is_alphanumeric() || "_$.".contains(character);
    let mut kept = String::with_capacity(text.len());
    let (mut is_in_string, mut is_escaped, mut follows_space) = (false, false, false);
    for character in text.chars() {
        if !is_in_string && character.is_ascii_whitespace() {
            follows_space = true;
            continue;
        }
        if std::mem::take(&mut follows_space) && is_in_word(character) && kept.ends_with(is_in_word)
        {
            kept.push(' ');
        }
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = is_in_string && character == '\\' && !is_escaped;
        kept.push(character);
    }
    kept
}
