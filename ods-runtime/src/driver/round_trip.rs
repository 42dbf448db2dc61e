//! Checks that IR comes back from text and from bytecode as it is, for `--verify-roundtrip`.

use crate::top_level::TopLevel;
use crate::{Context, Error, Ir, Op, PrintOptions, Result, SourceText, bytecode, verify};

const NAME: &str = "<round trip>";

/// Reads each format of the verified `root` into a context of its own.
pub(super) fn check(ir: &Ir, root: Op, new_context: impl Fn() -> Context) -> Result {
    let options = PrintOptions {
        generic: true,
        debug_info: true,
        assume_verified: true,
        ..Default::default()
    };
    let text = root.to_text(ir, options);
    let check = |format: &str, read: &dyn Fn(&mut Ir) -> Result<Op>| {
        // The places of an error in the copy mean nothing in the first context.
        let failure = |cause| Error::new(format!("the round trip through {format} fails: {cause}"));
        let mut copy = Ir::new(new_context());
        let root = read(&mut copy).and_then(|root| verify(&copy, root).map(|()| root));
        let again = root.map_err(|error| failure(error.to_string()))?.to_text(&copy, options);
        let difference = lines(&text).zip(lines(&again)).find(|(first, second)| first != second);
        match difference {
            Some((first, second)) => Err(failure(format!("`{first}` comes back as `{second}`"))),
            None => Ok(()),
        }
    };
    let bytes = bytecode::write(ir, root)?.to_vec().into();
    check("text", &|copy| SourceText::new(NAME, &text).parse_op(copy))
        .and_then(|()| {
            check("bytecode", &|copy| {
                bytecode::read_unverified(copy, NAME, &bytes, TopLevel::AnyOp)
            })
        })
        .map_err(|error| error.at(root.location(ir)))
}

/// The lines of `text`, and one more, so that a shorter text differs too.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).chain(["the end"])
}
