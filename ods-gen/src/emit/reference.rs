//! A dialect's reference, in Markdown.

use super::rustdoc::{self, code};
use crate::model::{
    Anchor, Arity, Check, Def, DefKind, Docs, Enum, Group, Interface, Module, Op, PartGroup, Pass,
    Presence, Rule, Syntax, ValueGroup,
};

/// The reference of `module`.
pub fn docs(module: &Module) -> String {
    let mut page = Page::default();
    match &module.dialect {
        Some(dialect) => {
            page.entry(1, &format!("The {} dialect", code(&module.name)), &dialect.docs)
        }
        None => page.heading(1, &code(&module.name)),
    }
    let mut ops: Vec<&Op> = module.ops.iter().collect();
    ops.sort_by_key(|op| &op.name);
    let defs = |kind| module.defs.iter().filter(move |def| def.head.kind == kind);
    page.section("Ops", ops, Page::op);
    page.section("Types", defs(DefKind::Type), Page::def);
    page.section("Attributes", defs(DefKind::Attr), Page::def);
    page.section("Enums", module.enums.iter().map(AsRef::as_ref), Page::enumeration);
    page.section("Interfaces", &module.interfaces, Page::interface);
    page.section("Rules", module.rules(), Page::rule);
    page.section("Passes", &module.passes, Page::pass);
    page.blocks.join("\n\n") + "\n"
}

/// What the doc comment of `op` says after its description. `rules` are those that start from it.
pub fn op_facts(op: &Op, rules: &[&Rule]) -> Vec<String> {
    let mut page = Page::default();
    page.op_facts(op);
    for (start, is_canonical) in [("It is canonicalized by", true), ("It is rewritten by", false)] {
        let rules = rules.iter().filter(|rule| rule.is_canonical == is_canonical);
        page.sentence(start, ", ", rules.map(|rule| format!("[`{}`](fn@{0})", rule.function)));
    }
    page.blocks
}

#[derive(Default)]
pub(super) struct Page {
    pub blocks: Vec<String>,
}

impl Page {
    fn heading(&mut self, level: usize, title: &str) {
        self.blocks.push(format!("{} {title}", "#".repeat(level)));
    }

    fn section<'a, T: 'a>(
        &mut self,
        title: &str,
        items: impl IntoIterator<Item = &'a T>,
        write: fn(&mut Self, &T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index == 0 {
                self.heading(2, title);
            }
            write(self, item);
        }
    }

    fn entry(&mut self, level: usize, title: &str, docs: &Docs) {
        self.heading(level, title);
        self.docs(docs);
    }

    pub fn docs(&mut self, docs: &Docs) {
        let texts =
            [&docs.summary, &docs.description].map(|text| rustdoc::description(text).join("\n"));
        self.blocks.extend(texts.into_iter().filter(|text| !text.is_empty()));
    }

    /// A line such as "Traits: `A`, `B`", if there is anything to list.
    fn fact(&mut self, label: &str, names: impl IntoIterator<Item = impl AsRef<str>>) {
        let names: Vec<String> = names.into_iter().map(|name| code(name.as_ref())).collect();
        if !names.is_empty() {
            self.blocks.push(format!("{label}: {}", names.join(", ")));
        }
    }

    fn table<const N: usize>(
        &mut self,
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let line = |cells: [String; N]| {
            format!("\n| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
        };
        let rows: String = rows.into_iter().map(line).collect();
        if !rows.is_empty() {
            self.blocks.push(format!("| {} |\n|{}{rows}", header.join(" | "), "---|".repeat(N)));
        }
    }

    pub fn op(&mut self, op: &Op) {
        self.entry(3, &code(&op.name), &op.docs);
        self.fact("In Rust", [&op.rust_name]);
        self.op_facts(op);
    }

    /// The syntax, the traits, the parts and the checks of `op`.
    fn op_facts(&mut self, op: &Op) {
        match (&op.syntax, &op.format_text) {
            (Syntax::Format(_), Some(format)) => self.fact("Syntax", [one_line(format)]),
            (Syntax::Generic, _) => self.blocks.push("Syntax: only the generic form".to_owned()),
            _ => self.blocks.push("Syntax: written by hand".to_owned()),
        }
        self.fact("Traits", &op.listed_traits);
        let values = |noun, group: &ValueGroup| row(group, noun, &group.constraint.summary);
        let part = |noun, group: &PartGroup| {
            row(group, noun, group.check.as_ref().map_or("", |check| &check.summary))
        };
        let attributes = op.attributes.iter().filter(|slot| !slot.role.is_computed()).map(|slot| {
            let kind = match slot.presence {
                Presence::Required => "attribute",
                Presence::Optional => "optional attribute",
                Presence::Default | Presence::OptionalDefault => "attribute with a default",
            };
            [
                code(&slot.td_name),
                kind.to_owned(),
                rustdoc::line(&slot.kind.summary),
                rustdoc::line(&slot.summary),
            ]
        });
        let rows = (op.operands.iter().map(|group| values("operand", group)).chain(attributes))
            .chain(op.results.iter().map(|group| values("result", group)))
            .chain(op.regions.iter().map(|group| part("region", group)))
            .chain(op.successors.iter().map(|group| part("successor", group)));
        self.table(["Name", "Kind", "Constraint", "Meaning"], rows);
        let checks = op.behaviour.checks.iter().chain(&op.behaviour.region_checks);
        let conditions = checks.filter_map(|check| match check {
            Check::Condition(_, summary) => Some(rustdoc::line(summary)),
            Check::Function(_) => None,
        });
        self.sentence("It is verified that", "; ", conditions.filter(|text| !text.is_empty()));
    }

    /// A sentence that ends in a list, if there is anything to list.
    fn sentence(&mut self, start: &str, separator: &str, entries: impl Iterator<Item = String>) {
        let entries: Vec<String> = entries.collect();
        if !entries.is_empty() {
            self.blocks.push(format!("{start} {}.", entries.join(separator)));
        }
    }

    pub fn def(&mut self, def: &Def) {
        self.entry(3, &code(&def.spelling()), &def.docs);
        self.fact("In Rust", [&def.rust_name]);
        self.fact("Syntax", def.head.format.as_deref().map(one_line));
        let rows = def.parameters.iter().map(|parameter| {
            let ty = parameter.value.ty.owned().to_string();
            let optional = if parameter.is_optional { "yes" } else { "no" };
            [
                code(&parameter.td_name),
                code(&ty),
                optional.to_owned(),
                rustdoc::line(&parameter.summary),
            ]
        });
        self.table(["Parameter", "Rust type", "Optional", "Meaning"], rows);
    }

    pub fn enumeration(&mut self, enumeration: &Enum) {
        self.entry(3, &code(&enumeration.rust_name), &enumeration.docs);
        let rows = enumeration
            .cases
            .iter()
            .map(|case| [code(&case.text), case.value.to_string(), code(&case.rust_name)]);
        self.table(["Spelling", "Value", "In Rust"], rows);
    }

    pub fn rule(&mut self, rule: &Rule) {
        self.heading(3, &code(&rule.name));
        self.blocks.push(super::rule::listing(rule).join("\n"));
        self.blocks.extend(rule.is_canonical.then(|| "`--canonicalize` applies it.".to_owned()));
    }

    fn pass(&mut self, pass: &Pass) {
        self.entry(3, &code(&format!("--{}", pass.name)), &pass.docs);
        self.fact("In Rust", [&pass.rust_name]);
        if let Anchor::Op { name, .. } | Anchor::Interface { name, .. } = &pass.anchor {
            self.fact("Runs on", [name]);
        }
        let options = pass.options.iter().map(|option| {
            let ty = code(&super::pass::field_type(option).to_string());
            let cases: Vec<_> = option.cases.iter().map(|case| code(case)).collect();
            [
                code(&option.name),
                if cases.is_empty() { ty } else { format!("{ty}: {}", cases.join(", ")) },
                option.default.as_ref().map(|(_, written)| code(written)).unwrap_or_default(),
                rustdoc::line(&option.description),
            ]
        });
        self.table(["Option", "Type", "Default", "Meaning"], options);
        let statistics = pass.statistics.iter();
        let rows = statistics.map(|it| [code(&it.name), rustdoc::line(&it.description)]);
        self.table(["Statistic", "Meaning"], rows);
    }

    fn interface(&mut self, interface: &Interface) {
        self.entry(3, &code(&interface.head.path), &interface.docs);
        self.fact("Bases", interface.head.bases.iter().map(|base| &base.path));
        let rows = interface.head.methods.iter().map(|method| {
            let required = if method.is_required { "yes" } else { "no" };
            [
                code(&method.function.name),
                required.to_owned(),
                rustdoc::line(&method.function.docs.description),
            ]
        });
        self.table(["Method", "Required", "Meaning"], rows);
    }
}

fn row(group: &Group, noun: &str, constraint: &str) -> [String; 4] {
    let kind = match group.arity {
        Arity::Single => noun.to_owned(),
        Arity::Optional => format!("optional {noun}"),
        Arity::Variadic => format!("{noun}s"),
        Arity::Nested { .. } => format!("lists of {noun}s"),
    };
    let name = if group.td_name.is_empty() { String::new() } else { code(&group.td_name) };
    [name, kind, rustdoc::line(constraint), rustdoc::line(&group.summary)]
}

fn one_line(format: &str) -> String {
    format.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}
