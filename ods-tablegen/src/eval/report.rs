//! Reports evaluation errors, each with the definitions that led to it.

use super::{Evaluator, Failure, Outcome};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::print::Printed;
use crate::source::Span;
use crate::store::{Data, Symbol, Val};
use crate::types::{Shape, Type};
use crate::unit::Place;

impl Evaluator<'_> {
    pub fn error(&self, place: Place, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.unit.span(place), message)
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.is_halted {
            return;
        }
        let before = self.diagnostics.error_count();
        self.diagnostics.push(diagnostic);
        self.errors += self.diagnostics.error_count() - before;
        self.is_halted = self.errors >= limits::ERRORS;
    }

    /// The innermost and the outermost of the instantiations under way, as far as they are in
    /// the file that started them. Those between are a library's own business.
    pub(super) fn users_sites(&self) -> Vec<Span> {
        let mut sites: Vec<_> =
            self.store.places(self.site).map(|place| self.unit.span(place)).collect();
        let file = sites.last().map(|outermost| outermost.file());
        sites.retain(|site| Some(site.file()) == file);
        if sites.len() > 2 {
            sites.drain(1..sites.len() - 1);
        }
        sites
    }

    pub(super) fn fail_with<T>(&mut self, diagnostic: Diagnostic) -> Outcome<T> {
        let span = diagnostic.span();
        let sites = self.users_sites().into_iter().filter(|&site| site != span);
        self.report(
            sites.fold(diagnostic, |diagnostic, site| {
                diagnostic.note(site, "while evaluating this")
            }),
        );
        Err(Failure::Reported)
    }

    pub(super) fn fail<T>(&mut self, place: Place, message: impl Into<String>) -> Outcome<T> {
        self.fail_with(self.error(place, message))
    }

    /// Reports that a limit is passed, and ends evaluation.
    pub fn halt<T>(&mut self, place: Place, before: &str, limit: usize, after: &str) -> Outcome<T> {
        let outcome = match self.is_halted {
            true => Err(Failure::Reported),
            false => self.fail(place, format!("{before} {limit} {after}")),
        };
        self.is_halted = true;
        outcome
    }

    /// Fails because `val` is not what `expected` describes.
    pub(super) fn unexpected<T>(&mut self, val: Val, expected: &str) -> Outcome<T> {
        let store = &self.store;
        let is_unset = |val: &Val| matches!(val.data, Data::Unset | Data::FieldBit(..));
        let found = match val.data {
            _ if is_unset(&val) => return Err(Failure::Unset(val.place)),
            Data::Bits(bits) if store.elements(bits).iter().any(is_unset) => {
                return Err(Failure::Unset(val.place));
            }
            Data::Record(id) if store.record(id).is_anonymous => self.quoted(val.place),
            data => format!("`{}`", Printed(store, data)),
        };
        self.fail_with(self.mismatch(val.place, expected, &found, store.type_of(val.data)))
    }

    pub fn mismatch(&self, place: Place, expected: &str, found: &str, ty: Type) -> Diagnostic {
        let ty = self.store.type_name(ty);
        self.error(place, format!("expected {expected}, found {found} of type `{ty}`"))
    }

    /// The source at `place`, if it is short enough to be part of a sentence.
    pub fn quoted(&self, place: Place) -> String {
        const LONGEST: usize = 60;
        match &self.unit.text[place.range()] {
            text if text.len() > LONGEST || text.contains('\n') => "a value".to_owned(),
            text => format!("`{text}`"),
        }
    }

    pub fn unknown_field(
        &self,
        owner: &str,
        shape: &Shape,
        field: Symbol,
        place: Place,
    ) -> Diagnostic {
        let name = self.store.name(field);
        self.error(place, format!("{owner} has no field `{name}`"))
            .did_you_mean(name, shape.fields.keys().map(|&field| self.store.name(field)))
    }

    /// The value of `outcome`, where `what` at `place` cannot do without it.
    pub(super) fn require<T>(
        &mut self,
        outcome: Outcome<T>,
        what: &str,
        place: Place,
    ) -> Option<T> {
        let error = match outcome {
            Ok(value) => return Some(value),
            Err(Failure::Reported) => return None,
            Err(Failure::Unset(unset)) => {
                let error = self.error(place, format!("{what} depends on a value that is not set"));
                error.note(self.unit.span(unset), "this is left as `?`")
            }
            Err(Failure::OutOfRange { place, index, length }) => {
                self.error(place, format!("index {index} is out of range: the length is {length}"))
            }
        };
        self.fail_with(error).ok()
    }
}
