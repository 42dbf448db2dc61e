//! What an editor shows about a definition: its entry in the reference, then its Rust.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::reference::Page;
use crate::model::syntax::Element;
use crate::model::{Check, Docs, Hook, HookKind, Module, Op, Syntax};
use crate::rust::{Expr, Node};
use crate::source::Span;

/// The Markdown for each definition of `module` whose name stands at a place that `is_meant`.
/// Where one place makes several ops, `is_op` picks among their names.
pub fn hover(
    module: &Module,
    is_meant: impl Fn(Span) -> bool,
    is_op: impl Fn(&str) -> bool,
) -> Vec<String> {
    let mut page = Page::default();
    if let Some(op) = module.ops.iter().find(|op| is_meant(op.span) && is_op(&op.name)) {
        page.op(op);
        page.blocks.push(rust_block("Builder", &Builder::new(op).outline()));
        page.blocks.push(hooks(module, &op.rust_name, &called_hooks(op)));
    } else if let Some(def) = module.defs.iter().find(|def| is_meant(def.span)) {
        page.def(def);
        page.blocks.push(hooks(module, &def.rust_name, &FxHashSet::default()));
    } else if let Some(enumeration) = module.enums.iter().find(|it| is_meant(it.span)) {
        page.enumeration(enumeration);
    } else if let Some(rule) = module.rules().find(|rule| is_meant(rule.span)) {
        page.rule(rule);
    }
    page.blocks.retain(|block| !block.is_empty());
    page.blocks
}

/// A summary and a description, as Markdown.
pub fn paragraphs(docs: &Docs) -> Vec<String> {
    let mut page = Page::default();
    page.docs(docs);
    page.blocks
}

fn rust_block(title: &str, lines: &[String]) -> String {
    format!("{title}:\n\n```rust\n{}\n```", lines.join("\n"))
}

/// The `impl`s for the generated type `owner`, and the methods of `Hooks` that are `called`.
fn hooks(module: &Module, owner: &str, called: &FxHashSet<String>) -> String {
    let mut impls: IndexMap<(&str, &str), Vec<&Hook>> = IndexMap::new();
    for hook in &module.hooks {
        let head = match &hook.kind {
            HookKind::Named if called.contains(&hook.name) => ("Hooks", module.hooks_owner()),
            HookKind::Trait { path, owner: own } | HookKind::Interface { path, owner: own }
                if own == owner =>
            {
                (path.as_str(), owner)
            }
            _ => continue,
        };
        impls.entry(head).or_default().push(hook);
    }
    let mut lines = Vec::new();
    for ((path, owner), hooks) in impls {
        lines.push(format!("impl {path} for {owner} {{"));
        let functions = hooks.iter().filter(|hook| !hook.name.is_empty());
        lines.extend(functions.map(|hook| format!("    {};", hook.signature())));
        lines.push("}".to_owned());
    }
    match module.hooks_are_optional {
        _ if lines.is_empty() => String::new(),
        true => rust_block("Hooks, which an import may leave unwritten", &lines),
        false => rust_block("Hooks to write", &lines),
    }
}

/// The methods of `Hooks` that the constraints, the traits and the format of `op` call.
fn called_hooks(op: &Op) -> FxHashSet<String> {
    let mut names = FxHashSet::default();
    let mut search = |code: &Expr| {
        code.walk(&mut |part| {
            if let Node::Hook(name) = part.node() {
                names.insert(name.clone());
            }
        });
    };
    let constraints = (op.operands.iter().chain(&op.results).map(|group| &group.constraint.check))
        .chain(op.attributes.iter().map(|slot| &slot.kind.check))
        .chain(op.regions.iter().chain(&op.successors).map(|group| &group.check));
    constraints.flatten().for_each(|constraint| search(&constraint.condition.code));
    for check in op.behaviour.checks.iter().chain(&op.behaviour.region_checks) {
        let (Check::Condition(code, _) | Check::Function(code)) = check;
        search(code);
    }
    if let Syntax::Format(format) = &op.syntax {
        for element in &format.layout.elements {
            element.each_place(&mut |_, reader| {
                if let Element::Custom(custom) = reader {
                    search(&custom.parse);
                    search(&custom.print);
                }
            });
        }
    }
    names
}
