//! The operators on strings. Positions and lengths count bytes.

use regex_lite::Regex;

use super::{Evaluator, Outcome};
use crate::limits;
use crate::operator::StringOperator;
use crate::print::{Printed, PrintedRecord};
use crate::store::{Data, Val};
use crate::unit::Place;

impl Evaluator<'_> {
    pub(super) fn on_strings(
        &mut self,
        operator: StringOperator,
        operands: &[Val],
        place: Place,
    ) -> Outcome {
        match operator {
            StringOperator::Concat => self.concat_strings(operands, place),
            StringOperator::Find => self.find(operands, place),
            StringOperator::Interleave => {
                let mut pieces = Vec::new();
                for element in self.elements(operands[0])? {
                    pieces.extend([operands[1], self.stringify(element)?]);
                }
                self.concat_strings(pieces.get(1..).unwrap_or_default(), place)
            }
            StringOperator::Match => {
                let (text, regex) = (self.scanned(operands[0])?, self.regex(operands[1])?);
                Ok(Data::Int(regex.is_match(&text).into()).at(place))
            }
            StringOperator::Repr => self.computed_string(&self.repr(operands[0].data), place),
            StringOperator::Subst => self.substitute(operands[0], operands[1], operands[2], place),
            StringOperator::Substr => self.substring(operands, place),
            StringOperator::ToLower => {
                let text = self.scanned(operands[0])?.to_ascii_lowercase();
                self.computed_string(&text, operands[0].place)
            }
            StringOperator::ToUpper => {
                let text = self.scanned(operands[0])?.to_ascii_uppercase();
                self.computed_string(&text, operands[0].place)
            }
        }
    }

    pub(super) fn concat_strings(&mut self, pieces: &[Val], place: Place) -> Outcome {
        let mut length = 0;
        for &piece in pieces {
            let text = self.text(piece)?;
            length += self.store.str(text).len();
        }
        self.reserve(pieces.len(), length, place)?;
        Ok(self.store.join(pieces).at(place))
    }

    /// A copy of a string that an operator reads through, which counts as work.
    fn scanned(&mut self, val: Val) -> Outcome<String> {
        let text = self.text(val)?;
        self.spend(self.store.str(text).len() / limits::BYTES_PER_STEP, val.place)?;
        Ok(self.store.str(text).to_owned())
    }

    pub(super) fn repr(&self, data: Data) -> String {
        match data {
            Data::Record(record) => PrintedRecord(&self.store, record).to_string(),
            _ => Printed(&self.store, data).to_string(),
        }
    }

    pub(super) fn regex(&mut self, pattern: Val) -> Outcome<Regex> {
        Regex::new(&self.scanned(pattern)?).or_else(|cause| {
            self.fail(pattern.place, format!("invalid regular expression: {cause}"))
        })
    }

    fn find(&mut self, operands: &[Val], place: Place) -> Outcome {
        let (text, needle) = (self.scanned(operands[0])?, self.scanned(operands[1])?);
        let start =
            operands.get(2).map_or(Ok(0), |&start| self.index(start, text.len() + 1, place))?;
        let found = memchr::memmem::find(&text.as_bytes()[start..], needle.as_bytes());
        Ok(Data::Int(found.map_or(-1, |offset| (start + offset) as i64)).at(place))
    }

    fn substring(&mut self, operands: &[Val], place: Place) -> Outcome {
        let text = self.scanned(operands[0])?;
        let rest = &text.as_bytes()[self.index(operands[1], text.len() + 1, place)?..];
        let length = operands.get(2).map_or(Ok(i64::MAX), |&length| self.int(length))?;
        let Ok(length) = u64::try_from(length) else {
            return self.fail(place, "the length of `!substr` is negative");
        };
        match str::from_utf8(&rest[..length.min(rest.len() as u64) as usize]) {
            Ok(part) => self.computed_string(part, operands[0].place),
            Err(_) => self.fail(place, "`!substr` counts bytes, and would cut a character in two"),
        }
    }

    fn substitute(&mut self, target: Val, replacement: Val, subject: Val, place: Place) -> Outcome {
        match (target.data, subject.data) {
            (Data::Record(target), Data::Record(record)) => {
                let is_target = self.store.identity(target) == self.store.identity(record);
                Ok(if is_target { replacement } else { subject })
            }
            (Data::String(_), Data::String(_)) => {
                let (text, target) = (self.scanned(subject)?, self.scanned(target)?);
                let count = if target.is_empty() { 0 } else { text.matches(&target).count() };
                if count == 0 {
                    return Ok(subject);
                }
                let replacement = self.scanned(replacement)?;
                self.reserve(0, count.saturating_mul(replacement.len()), place)?;
                self.computed_string(&text.replace(&target, &replacement), subject.place)
            }
            _ => Ok(subject),
        }
    }
}
