//! Says what would let the custom form of an imported op be read.

use super::OpParser;
use crate::{Error, OpState};

/// A `custom<..>` directive whose hooks are not written.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Directive {
    /// What stands in the angle brackets, or else the words for what it reads.
    pub name: &'static str,
    /// The method of `Hooks` that reads it.
    pub hook: &'static str,
}

impl Directive {
    fn remedy(self) -> String {
        let Self { name, hook } = self;
        let in_rust = format!("write `fn {hook}` in the dialect's `impl Hooks`");
        match name.strip_prefix("`custom<").and_then(|name| name.strip_suffix(">`")) {
            Some(name) => format!(
                "{in_rust}, or add `def : FormatDirective<\"{name}\", \"FORMAT\">;` to an overlay"
            ),
            None => in_rust,
        }
    }

    /// The error of a parser that needs the directive.
    pub fn missing(self) -> Error {
        Error::new(format!("has C++ for {}; {}", self.name, self.remedy())).by_skeleton()
    }
}

/// The line of an overlay that gives `op` a format.
pub(super) fn overlay_line(op: &str) -> String {
    format!("`def : SyntaxOf<\"{op}\", \"FORMAT\">;`")
}

impl OpParser<'_> {
    /// The error for an op whose handle, called `handle` by its full path, lacks its `Syntax`.
    #[cold]
    pub(crate) fn unwritten_syntax(&self, state: &OpState, handle: &str) -> Error {
        let (op, handle) =
            (state.name.as_str(self.ir), handle.rsplit("::").next().unwrap_or(handle));
        let message = format!(
            "custom op '{op}' has no custom assembly form; write it in generic form, add {} to an overlay, or write `impl ods_runtime::hooks::Syntax for {handle}`",
            overlay_line(op)
        );
        Error::new(message).at(state.location)
    }

    /// Takes an optional `directive` to be absent, and remembers that for an error in this line.
    #[doc(hidden)]
    pub fn skip_directive<T>(&mut self, directive: Directive) -> crate::Result<Option<T>> {
        self.skipped = (!self.at_line_start()).then(|| (self.offset(), directive));
        Ok(None)
    }

    /// `error`, with a note if a directive that was skipped may be its cause.
    #[cold]
    pub(super) fn blame_skipped_directive(&mut self, error: Error) -> Error {
        let skipped = self.skipped.take();
        let is_near = |&(offset, _): &(usize, _)| !self.text_since(offset).contains('\n');
        match skipped.filter(is_near).zip(error.location()) {
            Some(((_, directive), location)) => {
                let note = format!("if this is {}, {}", directive.name, directive.remedy());
                error.note(location, note)
            }
            None => error,
        }
    }
}
