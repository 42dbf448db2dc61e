//! The errors of reading and verifying a part, as an editor shows them.

use std::ops::Range;

use ods_lsp::types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity};
use ods_lsp::{Document, Finding};

use super::tokens::Tokens;
use super::{Part, location};
use crate::driver::expectations;
use crate::driver::source::{MESSAGE_LIMIT, first_characters};
use crate::{Context, Error, Location, Parser, verify_all};

pub(super) fn of(part: &Part, document: &Document) -> Vec<Finding> {
    let errors_in = |text: &str| match part.parse(text) {
        (ir, Ok(root)) => (verify_all(&ir, root).err().unwrap_or_default(), ir),
        (ir, Err(error)) => (vec![error], ir),
    };
    let (mut errors, mut ir) = errors_in(part.source.text);
    // An error belongs on its op, also where a `loc(..)` says that the op came from elsewhere.
    if errors.iter().any(|error| bytes(part, error.location(), &ir).is_none()) {
        let placed = errors_in(&Tokens::new(part).without_locations(part));
        if placed.0.iter().map(Error::message).eq(errors.iter().map(Error::message)) {
            (errors, ir) = placed;
        }
    }
    let bytes = |location| bytes(part, location, &ir).unwrap_or(part.start..part.start);
    let expected = (!errors.is_empty()).then(|| expectations::expected_errors(part.source));
    let finding = |error: &Error| {
        let range = document.text.range(bytes(error.location()));
        let is_expected =
            expected.as_ref().is_some_and(|it| it(range.start.line + 1, error.message()));
        let notes = error.notes().iter().map(|note| DiagnosticRelatedInformation {
            location: location(document, bytes(Some(note.location))),
            message: shortened(&note.message),
        });
        let diagnostic = Diagnostic {
            range,
            severity: Some(if is_expected {
                DiagnosticSeverity::HINT
            } else {
                DiagnosticSeverity::ERROR
            }),
            source: Some("ods".to_owned()),
            message: shortened(error.message()),
            related_information: (!error.notes().is_empty()).then(|| notes.collect()),
            ..Diagnostic::default()
        };
        Finding { diagnostic, fix: None }
    };
    errors.iter().map(finding).collect()
}

fn shortened(message: &str) -> String {
    let (text, dots) = first_characters(message, MESSAGE_LIMIT);
    format!("{text}{dots}")
}

/// The token at `location`, or the empty place there.
fn bytes(part: &Part, location: Option<Location>, context: &Context) -> Option<Range<usize>> {
    let start = part.offset(location?, context)?;
    let token = Parser::new(context, part.document.get(start..)?, "", 1).peek();
    Some(start..start + if token.offset == 0 { token.text.len() } else { 0 })
}
