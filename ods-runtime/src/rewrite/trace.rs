//! Writes down each attempt of a pattern and what it changed, for `--debug-patterns`.

use std::fmt::{Arguments, Write};

use rustc_hash::FxHashSet;

use super::{Attempt, Failure, Listener, PatternName, Rewrite};
use crate::{Change, Ir, Location, Op, Result, quoted_types};

/// A [`Listener`] that describes all attempts in text.
#[derive(Default)]
pub struct Trace {
    text: String,
    /// For each attempt under way, where its lines start and where its heading ends.
    open: Vec<(usize, usize)>,
}

impl Trace {
    /// Takes the lines so far.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    fn line(&mut self, text: Arguments<'_>) {
        _ = writeln!(self.text, "{:1$}{text}", "", 2 * self.open.len());
    }

    fn changes(&mut self, attempt: &Attempt, ir: &Ir) {
        let changes: Vec<Change> = ir.changes_since(attempt.start).collect();
        let created = changes.iter().filter_map(|change| match *change {
            Change::Created(op) => Some(op),
            _ => None,
        });
        let erased = changes.iter().filter_map(|change| match *change {
            Change::Erased(op, _) => Some(op),
            _ => None,
        });
        let (created, erased): (FxHashSet<Op>, FxHashSet<Op>) =
            (created.collect(), erased.collect());
        let mut told = FxHashSet::default();
        for change in changes {
            let (verb, op) = match change {
                Change::Erased(op, name) if !created.contains(&op) => {
                    self.line(format_args!("erased '{}'", name.as_str(ir)));
                    continue;
                }
                Change::Created(op) => ("created", op),
                Change::Moved(op) => ("moved", op),
                Change::Operands(op) | Change::Modified(op) => ("modified", op),
                _ => continue,
            };
            if op.is_live(ir) && !erased.contains(&op) && told.insert(op) {
                let types = quoted_types(ir, op.result_types(ir));
                let arrow = if types.is_empty() { "" } else { " -> " };
                self.line(format_args!("{verb} '{}'{arrow}{types}", op.name(ir)));
            }
        }
    }
}

impl Listener for Trace {
    fn begin(&mut self, attempt: &Attempt, ir: &Ir) {
        let (start, op) = (self.text.len(), attempt.op_name.as_str(ir));
        self.line(format_args!("{} on '{op}' at {}", attempt.pattern, place(attempt.location, ir)));
        self.open.push((start, self.text.len()));
    }

    fn end(&mut self, attempt: &Attempt, outcome: &Rewrite, ir: &Ir) -> Result {
        match outcome {
            Ok(()) => self.changes(attempt, ir),
            // Every op is offered to its folder, and few fold.
            Err(Failure::NoMatch) if attempt.pattern == PatternName::FOLDER => {
                if let Some(&(start, _)) = self.open.last().filter(|open| open.1 == self.text.len())
                {
                    self.text.truncate(start);
                }
            }
            Err(Failure::NoMatch) => self.line(format_args!("no match")),
            Err(Failure::Declined(reason)) => self.line(format_args!("no match: {reason}")),
            Err(Failure::Error(error)) => self.line(format_args!("error: {error}")),
        }
        self.open.pop();
        Ok(())
    }
}

impl Drop for Trace {
    /// The last lines name the pattern that panicked.
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprint!("{}", self.text);
        }
    }
}

fn place(location: Location, ir: &Ir) -> String {
    match location.position(ir) {
        Some(at) => format!("{}:{}:{}", at.file.as_str(ir), at.line, at.column),
        None => "an unknown place".to_owned(),
    }
}
