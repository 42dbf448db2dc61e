//! Rewrite rules: a function and a constant for each, and the sets that list them.

use super::items::{Items, quoted};
use super::layout::Lines;
use super::rustdoc;
use crate::model::{Module, Rule, SourcePart, Step};
use crate::rust::{Expr, Fragment, code, word};

/// The lists of rules, and the names that their functions use.
pub fn sets(out: &mut Items, module: &Module) {
    if module.rule_sets.is_empty() {
        return;
    }
    out.push(code!(
        "#[allow(unused_imports)]
        use rt::support::rules::*;"
    ));
    for set in &module.rule_sets {
        let docs = format!("The rules of {}.", rustdoc::code(&set.file));
        out.push_lines(&list(&docs, &set.constant, set.rules.iter()));
    }
    out.push_lines(&list("All the rules that are defined here.", "RULES", module.rules()));
}

fn list<'m>(docs: &str, name: &str, rules: impl Iterator<Item = &'m Rule>) -> Lines {
    let constants: Vec<_> = rules.map(|rule| &rule.constant).collect();
    let mut lines = Lines::docs(&[docs.to_owned()]);
    let open = format!("pub const {name}: &[rt::rewrite::Rule] = &[");
    lines.append(&Lines::filled(0, &open, &constants, "];"));
    lines
}

/// What the rule says, as a block of Markdown.
pub fn listing(rule: &Rule) -> Vec<String> {
    rustdoc::description(&format!("```tablegen\n{}```", rule.text))
}

pub fn emit(out: &mut Items, rule: &Rule) {
    let Rule { function, root, name, constant, .. } = rule;
    let mut docs = vec![format!("The rule {}.", rustdoc::code(name)), String::new()];
    docs.extend(listing(rule));
    out.push_documented(&docs, function_of(rule));

    let mut lines = Lines::default();
    if rule.is_named {
        lines.doc(&format!("[`{function}`], for a set of patterns."));
    }
    let visibility = if rule.is_named { "pub " } else { "" };
    lines.push(format_args!("{visibility}const {constant}: rt::rewrite::Rule = rt::rule!("));
    lines.push(format_args!("    {}, {}, {root}, {function},", quoted(name), rule.benefit));
    let parts: Vec<_> = rule.source.iter().map(part).collect();
    lines.append(&Lines::filled(1, "[", &parts, "],"));
    lines.push(format_args!(");"));
    out.push_lines(&lines);
}

fn function_of(rule: &Rule) -> Fragment {
    let (name, root) = (word(&rule.function), &rule.root);
    code!(
        "pub fn $name(op: $root, ir: &mut rt::Builder<'_>) -> rt::rewrite::Rewrite { $body }",
        name,
        root,
        body = statements(&rule.steps, &rule.outcome)
    )
}

fn statements(steps: &[Step], outcome: &Expr) -> Fragment {
    let names = |names: &[String]| Fragment::word(names.join(", "));
    let mut code = Fragment::default();
    for (index, step) in steps.iter().enumerate() {
        code.push(match step {
            Step::Do(effect) => code!("$effect;", effect),
            Step::Let(name, value) => code!("let $name = $value;", name = word(name), value),
            Step::Tuple(all, value) => code!("let ($all) = $value;", all = names(all), value),
            Step::Elements(all, list) => {
                code!("let [$all] = elements($list)?;", all = names(all), list = list.borrowed())
            }
            Step::Either(both, [first, second]) => {
                let (both, rest) = (names(both), statements(&steps[index + 1..], outcome));
                return code!(
                    "$code either(ir, $first, $second, |ir, $both| {\n$rest })",
                    code,
                    first,
                    second,
                    both,
                    rest
                );
            }
        });
    }
    code!("$code $outcome", code, outcome)
}

/// `part` as a variant of the runtime's `Part`.
fn part(part: &SourcePart) -> String {
    match part {
        SourcePart::Op(op, name) => format!("Op({op}::INFO, {})", quoted(name)),
        SourcePart::Pick(group) => format!("Pick({group})"),
        SourcePart::List(length) => format!("List({length})"),
        SourcePart::Constant => "Constant".to_owned(),
        SourcePart::Any(name) => format!("Any({})", quoted(name)),
        SourcePart::Absent => "Absent".to_owned(),
        SourcePart::Fixed(attr) if attr.uses("ir") => format!("Fixed(|ir| {attr})"),
        SourcePart::Fixed(attr) => format!("Fixed(|_| {attr})"),
        SourcePart::Case(name, attr) => format!("Case({}, |ir, n| {attr})", quoted(name)),
    }
}
