//! Writes a rule in TableGen's notation, for its doc comment.

use crate::source::SourceMap;
use crate::tablegen::{Dag, DagArg, Record, ValueKind};

/// The length of a line, beyond which each argument gets its own.
const WIDTH: usize = 84;
/// Deeper arguments are indented no further, so that the text grows no faster than the rule.
const MAX_INDENT: usize = 40;

pub(super) fn rule(record: Record<'_>, sources: &SourceMap) -> String {
    let source = record.field("sourcePattern").into_iter().map(|dag| ("", dag));
    let rest =
        [("if ", "constraints"), ("=> ", "resultPatterns"), ("and ", "supplementalPatterns")];
    let rest =
        rest.into_iter().flat_map(|(word, field)| record.list(field).map(move |dag| (word, dag)));
    let mut text = String::new();
    for (word, dag) in source.chain(rest).filter_map(|(word, value)| Some((word, value.as_dag()?)))
    {
        text.push_str(word);
        write_dag(&mut text, dag, word.len(), sources);
        text.push('\n');
    }
    text
}

fn write_dag(text: &mut String, dag: Dag<'_>, indent: usize, sources: &SourceMap) {
    let mut line = String::new();
    if one_line(&mut line, dag, sources).is_some() && indent + line.len() <= WIDTH {
        return text.push_str(&line);
    }
    text.push('(');
    write_leaf(text, dag.head(), sources);
    let indent = MAX_INDENT.min(indent + 2);
    for (position, argument) in dag.args().enumerate() {
        text.extend([if position == 0 { "\n" } else { ",\n" }, &" ".repeat(indent)]);
        if let Some(inner) = argument.value.as_dag() {
            write_dag(text, inner, indent, sources);
        }
        write_leaf(text, argument, sources);
    }
    text.push(')');
}

/// `None` as soon as the line is too long.
fn one_line(line: &mut String, dag: Dag<'_>, sources: &SourceMap) -> Option<()> {
    line.push('(');
    write_leaf(line, dag.head(), sources);
    for (position, argument) in dag.args().enumerate() {
        (line.len() <= WIDTH).then_some(())?;
        line.push_str(if position == 0 { " " } else { ", " });
        if let Some(inner) = argument.value.as_dag() {
            one_line(line, inner, sources)?;
        }
        write_leaf(line, argument, sources);
    }
    line.push(')');
    Some(())
}

/// The argument's name, after its value unless that is a dag.
fn write_leaf(text: &mut String, argument: DagArg<'_>, sources: &SourceMap) {
    match argument.value.kind() {
        ValueKind::Unset if argument.name().is_none() => text.push('?'),
        ValueKind::Unset | ValueKind::Dag(_) => {}
        ValueKind::Record(record) if !record.is_anonymous() => text.push_str(record.name()),
        _ => {
            let span = argument.value.span();
            let written = &sources.text(span.file())[span.range()];
            text.push_str(&written.split_whitespace().collect::<Vec<_>>().join(" "));
        }
    }
    if let Some(name) = argument.name() {
        text.extend([if argument.value.is_unset() { "$" } else { ":$" }, name]);
    }
}
