//! Prints a pipeline as text that [`Pipeline::parse`] reads.

use std::fmt;

use super::Pipeline;
use super::pipeline::Step;

impl Pipeline {
    /// How many passes and nested pipelines it holds directly.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    fn write(&self, out: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        writeln!(out, "{:indent$}{}(", "", self.anchor.as_deref().unwrap_or("any"))?;
        let inner = indent + 2;
        for (index, step) in self.steps.iter().enumerate() {
            out.write_str(if index == 0 { "" } else { ",\n" })?;
            match step {
                Step::Nested(nested) => nested.write(out, inner)?,
                Step::Pass(pass, options, _) => match options.trim() {
                    "" => write!(out, "{:inner$}{}", "", pass.name)?,
                    options => write!(out, "{:inner$}{}{{{options}}}", "", pass.name)?,
                },
            }
        }
        write!(out, "\n{:indent$})", "")
    }
}

/// A line for each pass, with the options that it was given.
impl fmt::Display for Pipeline {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(out, 0)
    }
}
