//! What an import leaves unchecked: one line of counts, and the list.

use std::fmt::Write;

use super::hooks::{one_line, signature, title};
use crate::model::{ConstraintCounts, Hook, Module};
use crate::source::{SourceMap, Span};

/// How much `module` holds, and how much of it is left to hooks.
pub fn summary(module: &Module) -> String {
    let count =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let ConstraintCounts { total, translated } = module.ops.iter().map(ConstraintCounts::of).sum();
    format!(
        "{}: {}, {translated} of {} translated, {} to write, {} tolerated",
        module.name,
        count(module.ops.len(), "op"),
        count(total, "constraint"),
        count(module.hooks.len(), "hook"),
        count(module.tolerated.len(), "definition"),
    )
}

/// A line for each hook and for each mistake that an import lets pass, with its place.
pub fn report(module: &Module, sources: &SourceMap) -> String {
    let hooks = module.hooks.iter().map(|hook| (hook.span, hook_line(hook)));
    let tolerated = module
        .tolerated
        .iter()
        .map(|mistake| (mistake.span(), format!("tolerated: {}", mistake.message())));
    let mut lines: Vec<(Span, String)> = hooks.chain(tolerated).collect();
    lines.sort();
    let mut report = String::new();
    for same_place in lines.chunk_by(|a, b| a.0 == b.0) {
        let span = same_place[0].0;
        let (path, (line, column)) = (
            sources.path(span.file()).display(),
            sources.line_and_column(span),
        );
        for (_, text) in same_place {
            _ = writeln!(report, "{path}:{line}:{column}: {text}");
        }
    }
    report
}

fn hook_line(hook: &Hook) -> String {
    if hook.name.is_empty() {
        return format!("hook {}", title(hook));
    }
    let purpose = hook.purpose.lines().next().unwrap_or_default();
    let line = format!("hook {}: {}", title(hook), one_line(signature(hook, None)));
    if purpose.is_empty() {
        line
    } else {
        format!("{line} // {purpose}")
    }
}
