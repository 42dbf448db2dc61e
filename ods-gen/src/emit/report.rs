//! What an import leaves open: one line of counts, and the list.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::blockers::Uses;
use crate::model::{ConstraintCounts, Hook, HookKind, Module, StandardHook, Unwritten};
use crate::source::{SourceMap, Span};

/// What is lacking while a hook is not written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lack {
    /// IR passes that C++ may refuse.
    Check,
    /// An op has only the generic form, or a type or attribute keeps its text.
    Syntax,
    /// Rules do not apply.
    Rule,
    /// Something that reading, verifying and printing can do without.
    Other,
}

impl Lack {
    fn of(hook: &Hook) -> Self {
        let standard = match &hook.kind {
            HookKind::Trait { path, .. } => path.rsplit("::").next().and_then(StandardHook::named),
            HookKind::Named => None,
            HookKind::Interface { .. } => return Self::Other,
        };
        let is = |prefix| hook.name.split('_').next() == Some(prefix);
        match hook.unwritten {
            Unwritten::Declines(_) => Self::Rule,
            _ if is("parse") || is("print") => Self::Syntax,
            Unwritten::Unknown(_) => Self::Check,
            _ if standard.is_some() && (is("verify") || is("infer")) => Self::Check,
            _ => Self::Other,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Check => "unchecked",
            Self::Syntax => "syntax",
            Self::Rule => "for rules",
            Self::Other => "optional",
        }
    }
}

/// The hooks, with those together that one thing in the definitions asks for.
fn entries(module: &Module) -> impl Iterator<Item = Vec<&Hook>> {
    let mut entries = IndexMap::<_, Vec<_>>::new();
    for hook in &module.hooks {
        let name = match (&hook.kind, Lack::of(hook)) {
            (HookKind::Named, Lack::Syntax) => hook.name.split_once('_').map(|(_, stem)| stem),
            (HookKind::Named, _) => Some(hook.name.as_str()),
            _ => None,
        };
        entries.entry((hook.span, &hook.kind, name)).or_default().push(hook);
    }
    entries.into_values()
}

/// How much `module` holds, and how many lines of each kind its report has.
pub fn summary(module: &Module) -> String {
    let count =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let ConstraintCounts { total, translated } = module.ops.iter().map(ConstraintCounts::of).sum();
    let lacks: Vec<_> = entries(module).map(|hooks| Lack::of(hooks[0])).collect();
    let [checks, syntax, others] = [Lack::Check, Lack::Syntax, Lack::Other]
        .map(|kind| lacks.iter().filter(|&&lack| lack == kind).count());
    let (rules, ready) =
        (module.rules().count(), module.rules().filter(|rule| rule.hooks.is_empty()).count());
    let rules = if rules == 0 {
        String::new()
    } else {
        format!("; {ready} of {} need no hook", count(rules, "rule"))
    };
    format!(
        "{}: {}, {translated} of {} translated; {checks} unchecked, {syntax} without syntax, {others} optional, {} tolerated{rules}",
        module.name,
        count(module.ops.len(), "op"),
        count(total, "constraint"),
        module.tolerated.len(),
    )
}

/// A line for each open thing, with its place and what closes it.
pub fn report(module: &Module, sources: &SourceMap) -> String {
    let hooks = entries(module).map(|hooks| (hooks[0].span, hook_line(module, &hooks)));
    let tolerated = module.tolerated.iter().map(|mistake| {
        let helps: String = mistake.helps().iter().map(|help| format!("; {help}")).collect();
        (mistake.span(), format!("tolerated: {}{helps}", mistake.message()))
    });
    let waiting = module.rules().filter(|rule| module.hooks_are_optional && !rule.hooks.is_empty());
    let waiting = waiting.map(|rule| {
        (rule.span, format!("inactive: the rule `{}` needs {}", rule.name, rule.hooks.join(", ")))
    });
    let mut lines: Vec<(Span, String)> = hooks.chain(waiting).chain(tolerated).collect();
    lines.sort();
    let mut report = String::new();
    for same_place in lines.chunk_by(|a, b| a.0 == b.0) {
        let span = same_place[0].0;
        let (path, (line, column)) =
            (sources.path(span.file()).display(), sources.line_and_column(span));
        report
            .extend(same_place.iter().map(|(_, text)| format!("{path}:{line}:{column}: {text}\n")));
    }
    report
}

/// The open things that keep any of `files` from being read, those that block the most first.
pub fn ranking(module: &Module, sources: &SourceMap, files: &[String]) -> String {
    let uses = Uses::new(module, files);
    let hooks = entries(module)
        .map(|hooks| (uses.blocked_by(hooks[0]), hooks[0].span, hook_line(module, &hooks)));
    let formats = uses.without_syntax().map(|(op, files)| {
        (files.clone(), op.span, format!("syntax: def : SyntaxOf<\"{}\", \"FORMAT\">;", op.name))
    });
    let mut lines: Vec<_> = hooks.chain(formats).filter(|(files, ..)| !files.is_empty()).collect();
    lines.sort_by_key(|(files, span, _)| (Reverse(files.len()), *span));
    let blocked: FxHashSet<_> = lines.iter().flat_map(|(files, ..)| files).collect();
    let mut ranking =
        format!("{}: {} of {} files are blocked\n", module.name, blocked.len(), files.len());
    for (files, span, text) in &lines {
        let (path, (line, column)) =
            (sources.path(span.file()).display(), sources.line_and_column(*span));
        ranking += &format!("{path}:{line}:{column}: blocks {}: {text}\n", files.len());
    }
    ranking
}

fn hook_line(module: &Module, hooks: &[&Hook]) -> String {
    let label = Lack::of(hooks[0]).label();
    let (path, owner) = match &hooks[0].kind {
        HookKind::Interface { path, owner } => return format!("{label}: impl {path} for {owner}"),
        HookKind::Trait { path, owner } => (path.as_str(), owner.as_str()),
        HookKind::Named => ("Hooks", module.hooks_owner()),
    };
    let functions: String = hooks.iter().map(|hook| hook.signature().to_string() + "; ").collect();
    let purpose = hooks[0].purpose.lines().next().unwrap_or_default();
    format!("{label}: impl {path} for {owner} {{ {functions}}} // {purpose}")
}
