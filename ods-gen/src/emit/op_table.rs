//! The static tables that describe ops to the runtime.
//!
//! A field that would have its usual value is left out, and ops that are alike say only how they
//! differ from a base that they share.

use std::fmt::Display;
use std::hash::Hash;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::items::{Items, binding, quoted};
use super::layout::Lines;
use super::routines::{Kind, Names};
use super::{bytecode, hooks, interface};
use crate::model::{
    Arity, AttrSlot, Check, Constraint, Effect, GroupSizes, Inference, Module, Op, PartGroup,
    Presence, ResultNames, SlotRole, StandardHook, StandardMethod, Supplier, Typed, ValueGroup,
};
use crate::rust::{Expr, Fragment, ToFragment, code, commas, word};

/// The `OpInfo` of an op.
pub struct Table {
    fields: Vec<Field>,
    /// How many of the first fields describe the op's parts.
    parts: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Field {
    name: &'static str,
    lines: Lines,
    /// Whether some of it is a user's tokens.
    holds_tokens: bool,
}

impl Table {
    pub fn new(module: &Module, op: &Op, names: &Names) -> Self {
        let mut fields = Fields { all: Vec::new() };
        fields.parts(op);
        let parts = fields.all.len();
        fields.traits(op);
        fields.routines(op, names);
        fields.hooks(module, op);
        Self { fields: fields.all, parts }
    }

    /// What is equal in tables that can share a base: the parts, and the names of the other fields.
    pub fn outline(&self) -> Option<impl Hash + Eq> {
        let (parts, others) = self.fields.split_at(self.parts);
        let names: Vec<_> = others.iter().map(|field| field.name).collect();
        (!parts.is_empty()).then_some((parts, names))
    }

    /// The commonest value of each field that some of `tables`, which have one outline, agree on.
    pub fn base(tables: &[&Self]) -> Self {
        let fields = (0..tables[0].fields.len()).filter_map(|index| {
            let mut counts = IndexMap::<&Field, usize, FxBuildHasher>::default();
            tables.iter().for_each(|table| *counts.entry(&table.fields[index]).or_default() += 1);
            let (field, count) = counts.into_iter().rev().max_by_key(|&(_, count)| count)?;
            (count > 1).then(|| field.clone())
        });
        Self { fields: fields.collect(), parts: tables[0].parts }
    }

    /// Writes the constant `name`, which other tables are based on.
    pub fn emit_base(&self, out: &mut Items, name: &str) {
        out.push_lines(&item(&format!("const {name}"), None, self.fields.iter(), EMPTY));
    }

    /// Writes the `static` of `op`, given the name and the fields of its base if it has one.
    pub fn emit(&self, out: &mut Items, op: &Op, base: Option<(&str, &Self)>) {
        let hooks = op.behaviour.hooks.iter();
        let implemented = hooks.filter(|(_, supplier)| matches!(supplier, Supplier::Impl));
        let mut lines = hooks::marks(&op.rust_name, implemented.map(|(hook, _)| *hook));
        let own = self
            .fields
            .iter()
            .filter(|field| base.is_none_or(|(_, base)| !base.fields.contains(field)));
        let rest = base.map_or(EMPTY, |(name, _)| name);
        lines.append(&item(&format!("static {}", op.table), Some(&op.name), own, rest));
        out.push_lines(&lines);
    }
}

const EMPTY: &str = "rt::OpInfo::EMPTY";

fn item<'f>(
    head: &str,
    name: Option<&str>,
    fields: impl Iterator<Item = &'f Field>,
    rest: &str,
) -> Lines {
    let (mut lines, mut holds_tokens) = (Lines::default(), false);
    lines.push(format_args!("{head}: rt::OpInfo = rt::OpInfo {{"));
    name.into_iter().for_each(|name| lines.push(format_args!("    name: {},", quoted(name))));
    for field in fields {
        lines.append(&field.lines);
        holds_tokens |= field.holds_tokens;
    }
    lines.push(format_args!("    ..{rest}\n}};"));
    lines.tidy(holds_tokens)
}

struct Fields {
    all: Vec<Field>,
}

impl Fields {
    fn push(&mut self, name: &'static str, lines: Lines) {
        self.all.push(Field { name, lines, holds_tokens: false });
    }

    fn set(&mut self, name: &'static str, value: Option<impl Display>) {
        if let Some(value) = value {
            let mut line = Lines::default();
            line.push(format_args!("    {name}: {value},"));
            self.push(name, line);
        }
    }

    fn some(&mut self, name: &'static str, value: Option<impl Display>) {
        self.set(name, value.map(|value| format!("Some({value})")));
    }

    fn list(&mut self, name: &'static str, rows: impl Iterator<Item = String>) {
        let rows: Vec<String> = rows.collect();
        if !rows.is_empty() {
            self.push(name, Lines::list(1, &format!("{name}: &["), &rows, "],"));
        }
    }

    /// Adds a field whose `value` may need several lines.
    fn code(&mut self, name: &'static str, value: Fragment) {
        let lines = Lines::of(&code!("$name: $value,", name = word(name), value), 1);
        self.all.push(Field { name, lines, holds_tokens: value.is_written() });
    }

    fn code_list(&mut self, name: &'static str, rows: impl Iterator<Item = Fragment>) {
        let rows: Vec<_> = rows.collect();
        if !rows.is_empty() {
            self.code(name, code!("&[$rows]", rows = commas(&rows)));
        }
    }

    fn parts(&mut self, op: &Op) {
        self.list("operands", op.operands.iter().map(value_group));
        self.set("operand_sizes", group_sizes(op.operand_sizes));
        self.list("results", op.results.iter().map(value_group));
        self.set("result_sizes", group_sizes(op.result_sizes));
        let slots = op.attributes.iter();
        self.code_list(
            "attributes",
            slots.map(|slot| bytecode::encoded(attr_slot(slot), &slot.encoding)),
        );
        for (name, ty, groups) in [
            ("regions", "RegionGroup", &op.regions),
            ("successors", "SuccessorGroup", &op.successors),
        ] {
            self.list(name, groups.iter().map(|group| part_group(group, ty)));
        }
    }

    fn traits(&mut self, op: &Op) {
        let behaviour = &op.behaviour;
        match behaviour.flags[..] {
            [] => {}
            [only] => self.set("traits", Some(format_args!("rt::Traits::{only}"))),
            ref flags => {
                let lines = Lines::filled(1, "traits: rt::traits!(", flags, "),");
                self.push("traits", lines);
            }
        }
        for (name, texts) in [("markers", &behaviour.markers), ("parents", &behaviour.parents)] {
            self.list(name, texts.iter().map(|text| quoted(text)));
        }
        let terminator = op.implicit_terminator.as_deref();
        self.some("implicit_terminator", terminator.map(quoted));
        let dialect = behaviour.default_dialect.as_deref();
        self.set("default_dialect", dialect.map(quoted));
        match behaviour.effects.as_deref() {
            _ if behaviour.has_hook(StandardHook::EFFECTS) => {}
            None => {}
            Some([]) => self.set("effects", Some("rt::Effects::NONE")),
            Some(effects) => {
                let effects = commas(effects.iter().map(effect));
                self.code("effects", code!("rt::Effects::Declared(&[$effects])", effects));
            }
        }
        let names = behaviour.result_names.as_ref();
        if let Some(names) = names.filter(|_| !behaviour.has_hook(StandardHook::RESULT_NAMES)) {
            self.code("result_names", code!("Some($function)", function = result_names(names)));
        }
    }

    fn routines(&mut self, op: &Op, names: &Names) {
        let mut conditions = names.of(Kind::Check);
        for (field, checks) in
            [("checks", &op.behaviour.checks), ("region_checks", &op.behaviour.region_checks)]
        {
            let functions = checks.iter().filter_map(|check| match check {
                Check::Condition(..) => conditions.next().map(word),
                Check::Function(path) => Some(path.to_fragment()),
            });
            self.code_list(field, functions);
        }
        let strictness = match op.inference {
            Inference::Steps { binding: true, .. } => "exact",
            _ => "for_builders",
        };
        let inference = |infer| format!("rt::Inference::{strictness}({infer})");
        self.some("infer", names.of(Kind::Infer).next().map(inference));
        self.some("parse", names.of(Kind::Parse).next());
        self.some("print", names.of(Kind::Print).next());
    }

    fn hooks(&mut self, module: &Module, op: &Op) {
        let (owner, behaviour) = (&op.rust_name, &op.behaviour);
        for (hook, supplier) in &behaviour.hooks {
            for method in hook.methods {
                match supplier {
                    Supplier::Impl => {
                        self.set(method.entry, Some(hooks::entry(module, owner, method)));
                    }
                    Supplier::Shared(path) => {
                        self.code(method.entry, shared_entry(op, *hook, method, path));
                    }
                }
            }
        }
        let vtables = interface::vtables(owner, &behaviour.interfaces, &behaviour.vtables);
        self.code_list("interfaces", vtables);
    }
}

fn shared_entry(op: &Op, hook: StandardHook, method: &StandardMethod, path: &Expr) -> Fragment {
    match hook {
        StandardHook::SYNTAX => code!("Some($path::$name)", path, name = word(method.name)),
        StandardHook::INFER if op.behaviour.infers_loosely => {
            code!("Some(rt::Inference::for_builders($path))", path)
        }
        StandardHook::INFER => code!("Some(rt::Inference::exact($path))", path),
        StandardHook::EFFECTS => code!("rt::Effects::Computed($path)", path),
        _ => code!("Some($path)", path),
    }
}

fn name_of(constraint: Option<&Arc<Constraint>>) -> &str {
    constraint.map_or("rt::Constraint::ANY", |constraint| &constraint.rust_name)
}

fn value_group(group: &ValueGroup) -> String {
    let (name, check) = (quoted(&group.td_name), name_of(group.constraint.check.as_ref()));
    match group.arity {
        Arity::Single => format!("rt::ValueGroup::single({name}, &{check})"),
        Arity::Optional => format!("rt::ValueGroup::optional({name}, &{check})"),
        Arity::Variadic => format!("rt::ValueGroup::variadic({name}, &{check})"),
        Arity::Nested { sizes } => {
            format!("rt::ValueGroup::new({name}, rt::Arity::VariadicOfVariadic({sizes}), &{check})")
        }
    }
}

fn group_sizes(sizes: GroupSizes) -> Option<String> {
    let GroupSizes::Segments { slot } = sizes else {
        return None;
    };
    Some(format!("rt::GroupSizes::Listed({slot})"))
}

fn attr_slot(slot: &AttrSlot) -> Fragment {
    let (name, check) = (&slot.td_name, word(name_of(slot.kind.check.as_ref())));
    let with_default = |presence| {
        let default = slot.kind.value.default.as_ref().expect("the slot has a default");
        let (presence, ctx) = (word(presence), binding("ctx", default.uses("ctx")));
        let presence = code!("rt::Presence::$presence(|$ctx| $default)", presence, ctx, default);
        code!("rt::AttrSlot::new($name, $presence, &$check)", name, presence, check)
    };
    match (slot.role, slot.presence) {
        (SlotRole::OperandSegments, _) => code!("rt::AttrSlot::OPERAND_SIZES"),
        (SlotRole::ResultSegments, _) => code!("rt::AttrSlot::RESULT_SIZES"),
        (_, Presence::Required) => code!("rt::AttrSlot::required($name, &$check)", name, check),
        (_, Presence::Optional) => code!("rt::AttrSlot::optional($name, &$check)", name, check),
        (_, Presence::Default) => with_default("Defaulted"),
        (_, Presence::OptionalDefault) => with_default("OptionalWithDefault"),
    }
}

fn part_group(group: &PartGroup, ty: &str) -> String {
    let (name, check) = (quoted(&group.td_name), name_of(group.check.as_ref()));
    let arity = match group.arity {
        Arity::Single => "single",
        _ => "variadic",
    };
    format!("rt::{ty}::{arity}({name}, &{check})")
}

fn effect(effect: &Effect) -> Fragment {
    let target = match effect.target {
        Some(Typed::Operand(index)) => code!("Operand($index)", index),
        Some(Typed::Result(index)) => code!("Result($index)", index),
        _ => code!("Op"),
    };
    let kind = word(effect.kind);
    let plain = code!(
        "rt::DeclaredEffect::new(rt::EffectKind::$kind, rt::EffectTarget::$target)",
        kind,
        target
    );
    match &effect.resource {
        Some(resource) => {
            code!("rt::DeclaredEffect { resource: $resource, ..$plain }", resource, plain)
        }
        None => plain,
    }
}

fn result_names(names: &ResultNames) -> Fragment {
    match names {
        ResultNames::Declared => code!("rt::support::name_results_as_declared"),
        ResultNames::Fixed(text) => {
            code!("|op, ir, name| rt::support::name_first_result(op, ir, name, $text)", text)
        }
    }
}
