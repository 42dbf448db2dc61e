//! The one error type of the runtime: a message, where it applies, and notes.

use std::fmt;

use crate::{Context, Location, Type};

/// The outcome of anything in the runtime that can fail.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A failure to read, build, verify or transform IR.
///
/// Code that does not know the place returns a bare message, and its caller adds the location.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    message: String,
    location: Option<Location>,
    notes: Vec<Note>,
    is_from_skeleton: bool,
    is_unsupported: bool,
}

/// A remark that points at a second place involved in an [`Error`].
#[derive(Clone, Debug)]
pub struct Note {
    /// The place that the note is about.
    pub location: Location,
    /// What there is to see there.
    pub message: String,
}

impl Error {
    /// An error that has no location yet.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            location: None,
            notes: Vec::new(),
            is_from_skeleton: false,
            is_unsupported: false,
        }))
    }

    /// The error of an op that cannot be run, or not within the limits, though it may be defined.
    #[cold]
    pub fn unsupported(message: impl Into<String>) -> Self {
        let mut error = Self::new(message);
        error.0.is_unsupported = true;
        error
    }

    /// Whether a run gave up with this error, and did not meet undefined behaviour.
    pub fn is_unsupported(&self) -> bool {
        self.0.is_unsupported || self.0.is_from_skeleton
    }

    /// Places the error at `location`, unless it has a place already.
    #[must_use]
    pub fn at(mut self, location: Location) -> Self {
        self.0.location.get_or_insert(location);
        self
    }

    /// Adds a note about another place.
    #[must_use]
    pub fn note(mut self, location: Location, message: impl Into<String>) -> Self {
        self.0.notes.push(Note { location, message: message.into() });
        self
    }

    /// Attributes an error that has no place yet to the op called `name` at `location`.
    #[must_use]
    pub(crate) fn in_op(mut self, name: &str, location: Location) -> Self {
        if self.0.location.is_none() {
            self.0.message = format!("'{name}' op {}", self.0.message);
        }
        self.at(location)
    }

    /// Marks the error as the answer of a hook that is not written yet.
    pub(crate) fn by_skeleton(mut self) -> Self {
        self.0.is_from_skeleton = true;
        self
    }

    pub(crate) fn is_from_skeleton(&self) -> bool {
        self.0.is_from_skeleton
    }

    /// The cause, without the location.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where the error applies, if that is known.
    pub fn location(&self) -> Option<Location> {
        self.0.location
    }

    /// The notes, in the order in which they were added.
    pub fn notes(&self) -> &[Note] {
        &self.0.notes
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

// `main` and `unwrap` show errors through `Debug`, so it reads like a message too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with a formatted message.
#[macro_export]
macro_rules! bail {
    ($($message:tt)+) => {
        return ::core::result::Result::Err($crate::Error::new(::std::format!($($message)+)))
    };
}

/// Returns an [`Error`] with a formatted message unless a condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => $crate::bail!($($message)+),
        }
    };
}

/// Lists types for a message, as in `'i32', 'f32'`.
pub fn quoted_types(context: &Context, types: impl IntoIterator<Item = Type>) -> String {
    let quoted: Vec<String> =
        types.into_iter().map(|ty| format!("'{}'", ty.display(context))).collect();
    quoted.join(", ")
}
