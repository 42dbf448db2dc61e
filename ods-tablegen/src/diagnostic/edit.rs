//! The suggestions that an editor can carry out.

/// A change to the text at a diagnostic's place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    /// Puts the name `to` where the name `from` stands in that text.
    Rename {
        /// What is written.
        from: String,
        /// What was meant.
        to: String,
    },
    /// Puts the text between these two.
    Wrap(&'static str, &'static str),
    /// Deletes this token, which is the text or else comes before it.
    Remove(&'static str),
    /// Puts `let` before the name that comes before the text.
    Let,
    /// Includes this file.
    Include(&'static str),
    /// Adds this trait to the definition that the text is in.
    AddTrait(String),
    /// Adds to the format that the text is.
    AddToFormat {
        /// What is added.
        element: String,
        /// What it goes before, if the format has that. Otherwise it goes last.
        before: Option<&'static str>,
    },
}
