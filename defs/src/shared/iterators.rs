//! The attribute `iterator_types`. Custom syntax has strings where the op has enum attributes.

use std::fmt::Display;
use std::str::FromStr;

use ods_runtime::prelude::*;

const ITERATOR_TYPES: &str = "iterator_types";

/// Replaces each string among the iterator types in `state` by the attribute that `make` gives for
/// the case which it names.
pub(crate) fn convert_words<Case: FromStr + 'static, View: AttrView + 'static>(
    ctx: &Context,
    state: &mut OpState,
    make: fn(&Context, Case) -> View,
) -> Result {
    let written = state.attr(ctx, ITERATOR_TYPES).filter(|list| list.as_array(ctx).is_some());
    let Some(written) = written else {
        bail!("expected \"{ITERATOR_TYPES}\" array attribute");
    };
    let converted = ctx.memoize(written, move |ctx, written| {
        let convert = |&entry: &Attr| match entry.as_str(ctx).map(|word| (word, word.parse())) {
            None => Ok(entry),
            Some((_, Ok(case))) => Ok(make(ctx, case).into()),
            Some((word, Err(_))) => bail!("unexpected iterator_type ({word})"),
        };
        let entries = written.as_array(ctx).unwrap_or_default().iter().map(convert);
        entries.collect::<Result<Vec<_>>>().map(|entries| Attr::array(ctx, &entries))
    });
    state.attributes.retain(|attr| attr.name.as_str(ctx) != ITERATOR_TYPES);
    state.set_attr(ctx, ITERATOR_TYPES, converted.clone()?);
    Ok(())
}

/// Prints `indexing_maps = [..], iterator_types = ["parallel", ..]`.
pub(crate) fn print_loops(
    printer: &mut Printer<'_>,
    maps: Attr,
    cases: impl IntoIterator<Item = impl Display>,
) {
    printer.named_attr("indexing_maps", maps);
    printer.delimited(", iterator_types = [", "]", cases, |printer, case| {
        write!(printer, "\"{case}\"")
    });
}
