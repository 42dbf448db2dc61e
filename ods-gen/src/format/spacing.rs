//! Decides where spaces go, as MLIR does.
//!
//! The state runs through a format in the order written, whichever groups are later printed.

use crate::model::syntax::{Element, Literal};

/// What the last element leaves for the next to go by.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Spacing {
    /// The state after the name of an op, a type or an attribute.
    pub fn new() -> Self {
        Self { wants_space: true, after_punctuation: false }
    }

    /// The space, if any, before `literal`.
    pub fn literal(&mut self, literal: &Literal) -> Option<Element> {
        let clings = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let is_one_of = |set: &str| matches!(literal, Literal::Punctuation(text) if text.len() == 1 && set.contains(text));
        let space = self.wants_space && !is_one_of(clings);
        self.wants_space = !is_one_of("<({[");
        self.after_punctuation = matches!(literal, Literal::Punctuation(_));
        space.then_some(Element::Space)
    }

    /// The space, if any, before a variable or a directive.
    pub fn value(&mut self) -> Option<Element> {
        let space = self.wants_space || !self.after_punctuation;
        *self = Self::new();
        space.then_some(Element::Space)
    }

    /// Passes a dictionary, which prints its own space.
    pub fn dictionary(&mut self) {
        self.after_punctuation = false;
    }

    /// What the whitespace literal `text` prints in the format of an op.
    pub fn op_whitespace(&mut self, text: &str) -> Option<Element> {
        if matches!(text, "" | " ") {
            self.wants_space = false;
            self.after_punctuation = text.is_empty();
        }
        whitespace(text)
    }

    /// What the whitespace literal `text` prints in the format of a type or an attribute.
    pub fn def_whitespace(&mut self, text: &str) -> Option<Element> {
        self.wants_space = false;
        self.after_punctuation |= text.is_empty();
        whitespace(text)
    }
}

fn whitespace(text: &str) -> Option<Element> {
    match text {
        "" => None,
        " " => Some(Element::Space),
        _ => Some(Element::Newline),
    }
}
