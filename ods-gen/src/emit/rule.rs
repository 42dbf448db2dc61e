//! Rewrite rules: a function and a constant for each, and the sets that list them.

use quote::quote;

use super::items::{Items, quoted, tokens};
use super::layout::Lines;
use super::rustdoc;
use crate::model::{Module, Rule, SourcePart, Step};
use crate::rust::{Expr, Node};

/// The longest line that a function keeps without being formatted.
const WIDTH: usize = 100;

/// The lists of rules, and the names that their functions use.
pub fn sets(out: &mut Items, module: &Module) {
    if module.rule_sets.is_empty() {
        return;
    }
    out.push(quote!(
        #[allow(unused_imports)]
        use rt::support::rules::*;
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
    let code = function_of(rule);
    let mut expressions = rule.steps.iter().flat_map(Step::expressions);
    // Most rules are laid out well as they are, and formatting would take most of their time.
    if code.as_str().lines().all(|line| line.len() <= WIDTH) && !expressions.any(has_tokens) {
        let mut lines = Lines::docs(&docs);
        lines.append(&code);
        out.push_lines(&lines);
    } else {
        out.push_documented(&docs, tokens(code.as_str()));
    }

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

/// The function of `rule`, with a line for each step.
fn function_of(rule: &Rule) -> Lines {
    let parameters = [format!("op: {}", rule.root), "ir: &mut rt::Builder<'_>".to_owned()];
    let open = format!("pub fn {}(", rule.function);
    let mut lines = Lines::list(0, &open, &parameters, ") -> rt::rewrite::Rewrite {");
    let mut depth = 1;
    let mut push =
        |depth: usize, text: String| lines.push(format_args!("{}{text}", "    ".repeat(depth)));
    for step in &rule.steps {
        let text = match step {
            Step::Do(effect) => format!("{effect};"),
            Step::Let(name, value) => format!("let {name} = {value};"),
            Step::Tuple(names, value) => format!("let ({}) = {value};", names.join(", ")),
            Step::Elements(names, list) => {
                format!("let [{}] = elements({})?;", names.join(", "), list.borrowed())
            }
            Step::Either([one, other], [first, second]) => {
                format!("either(ir, {first}, {second}, |ir, {one}, {other}| {{")
            }
        };
        push(depth, text);
        depth += usize::from(matches!(step, Step::Either(..)));
    }
    push(depth, rule.outcome.to_string());
    (1..depth).rev().for_each(|depth| push(depth, "})".to_owned()));
    push(0, "}".to_owned());
    lines
}

/// Whether some of `expr` prints as mere tokens, with a space after each.
fn has_tokens(expr: &Expr) -> bool {
    expr.contains(|node| matches!(node, Node::Written(..)))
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
