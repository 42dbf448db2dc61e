//! Which `custom<..>` directives the files give a meaning, so that they need no hook.

use crate::tablegen::{Record, Records};

/// The records of `class` that hold for `dialect`, each with the name of its directive. Those of
/// ports come first, so that a later one can take their place.
pub fn directives_of<'r>(
    files: &'r [Records],
    class: &str,
    dialect: &str,
) -> impl Iterator<Item = (&'r str, Record<'r>)> + use<'r> {
    let applies = |record: &Record<'_>| {
        let mut dialects = record.list("dialects").strings().peekable();
        dialects.peek().is_none() || dialects.any(|own| own == dialect)
    };
    let mut records: Vec<_> =
        files.iter().flat_map(|file| file.derived_from(class)).filter(applies).collect();
    records.sort_by_key(|record| !record.span().in_prelude());
    records.into_iter().filter_map(|record| Some((record.string("name")?, record)))
}

/// Whether `format`, in `dialect`, has a directive that is left to a hook.
pub(super) fn needs_hook(format: &str, files: &[Records], dialect: &str) -> bool {
    let (mut pending, mut seen) = (vec![format], Vec::new());
    while let Some(format) = pending.pop() {
        for name in
            format.split("custom<").skip(1).filter_map(|rest| Some(rest.split_once('>')?.0.trim()))
        {
            let find =
                |class| directives_of(files, class, dialect).filter(|&(own, _)| own == name).last();
            match find("FormatDirective") {
                Some(_) if seen.contains(&name) => {}
                Some((_, piece)) => pending.extend(piece.string("format")),
                None if find("RustDirective").is_none() => return true,
                None => {}
            }
            seen.push(name);
        }
    }
    false
}
