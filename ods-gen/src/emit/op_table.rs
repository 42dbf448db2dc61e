//! The static tables that describe ops and their constraints to the runtime.
//!
//! A field that would have its usual value is left out, and ops that are alike say only how they
//! differ from a base that they share. A table is written as rows, and formatted only if that leaves
//! a definition's code untidy.

use std::fmt::Display;
use std::hash::Hash;
use std::sync::Arc;

use indexmap::IndexMap;
use quote::quote;

use super::items::{Items, binding, ident, quoted};
use super::layout::Lines;
use super::routines::{Kind, Names};
use super::{bytecode, hooks, interface};
use crate::model::{
    Arity, AttrSlot, Check, Constraint, Effect, GroupSizes, Inference, Module, Op, PartGroup,
    Presence, ResultNames, SlotRole, StandardHook, StandardMethod, Subject, Supplier, Typed,
    ValueGroup,
};
use crate::rust::{Expr, Node};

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
    /// Whether the lines can stay as they are.
    is_tidy: bool,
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
            let mut counts = IndexMap::<&Field, usize>::new();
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
    let (mut lines, mut is_tidy) = (Lines::default(), true);
    lines.push(format_args!("{head}: rt::OpInfo = rt::OpInfo {{"));
    name.into_iter().for_each(|name| lines.push(format_args!("    name: {},", quoted(name))));
    for field in fields {
        lines.append(&field.lines);
        is_tidy &= field.is_tidy;
    }
    lines.push(format_args!("    ..{rest}\n}};"));
    if is_tidy { lines } else { lines.formatted() }
}

struct Fields {
    all: Vec<Field>,
}

impl Fields {
    fn push(&mut self, name: &'static str, lines: Lines) {
        self.all.push(Field { name, lines, is_tidy: true });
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

    /// Notes that the last field holds the expressions `code`, which come from a definition.
    fn holds<'e>(&mut self, code: impl IntoIterator<Item = &'e Expr>) {
        for expr in code {
            self.wrap().is_tidy &= !expr.contains(|node| matches!(node, Node::Written(..)));
        }
    }

    /// Has the last field formatted if it is too wide.
    fn wrap(&mut self) -> &mut Field {
        let field = self.all.last_mut().expect("a field has been added");
        field.is_tidy &= field.lines.fits();
        field
    }

    fn parts(&mut self, op: &Op) {
        self.list("operands", op.operands.iter().map(value_group));
        self.set("operand_sizes", group_sizes(op.operand_sizes));
        self.list("results", op.results.iter().map(value_group));
        self.set("result_sizes", group_sizes(op.result_sizes));
        let slots = op.attributes.iter();

        self.list(
            "attributes",
            slots.clone().map(|slot| attr_slot(slot) + &bytecode::encoded(&slot.encoding)),
        );
        if slots.clone().any(|slot| slot.role == SlotRole::Property) {
            self.wrap();
        }
        self.holds(slots.filter_map(|slot| slot.kind.value.default.as_ref()));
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
                let rows: Vec<_> = effects.iter().map(effect).collect();
                self.push(
                    "effects",
                    Lines::list(1, "effects: rt::Effects::Declared(&[", &rows, "]),"),
                );
                self.wrap();
            }
        }
        let names = behaviour.result_names.as_ref();
        if let Some(names) = names.filter(|_| !behaviour.has_hook(StandardHook::RESULT_NAMES)) {
            self.some("result_names", Some(result_names(names)));
            self.wrap();
        }
    }

    fn routines(&mut self, op: &Op, names: &Names) {
        let mut conditions = names.of(Kind::Check);
        for (field, checks) in
            [("checks", &op.behaviour.checks), ("region_checks", &op.behaviour.region_checks)]
        {
            let functions = checks.iter().filter_map(|check| match check {
                Check::Condition(..) => conditions.next().map(str::to_owned),
                Check::Function(path) => Some(path.to_string()),
            });
            self.list(field, functions);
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
                        self.set(method.entry, Some(shared_entry(op, *hook, method, path)));
                        self.holds([path]);
                    }
                }
            }
        }
        let vtables = interface::vtables(owner, &behaviour.interfaces, &behaviour.vtables);
        self.list("interfaces", vtables);
        self.holds(&behaviour.vtables);
    }
}

fn shared_entry(op: &Op, hook: StandardHook, method: &StandardMethod, path: &Expr) -> String {
    match hook {
        StandardHook::SYNTAX => format!("Some({path}::{})", method.name),
        StandardHook::INFER if op.behaviour.infers_loosely => {
            format!("Some(rt::Inference::for_builders({path}))")
        }
        StandardHook::INFER => format!("Some(rt::Inference::exact({path}))"),
        StandardHook::EFFECTS => format!("rt::Effects::Computed({path})"),
        _ => format!("Some({path})"),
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

fn attr_slot(slot: &AttrSlot) -> String {
    let (name, check) = (quoted(&slot.td_name), name_of(slot.kind.check.as_ref()));
    let with_default = |presence: &str| {
        let default = slot.kind.value.default.as_ref();
        let default = default.expect("the slot has a default");
        let ctx = binding("ctx", default.uses("ctx"));
        format!("rt::AttrSlot::new({name}, rt::Presence::{presence}(|{ctx}| {default}), &{check})")
    };
    match (slot.role, slot.presence) {
        (SlotRole::OperandSegments, _) => "rt::AttrSlot::OPERAND_SIZES".to_owned(),
        (SlotRole::ResultSegments, _) => "rt::AttrSlot::RESULT_SIZES".to_owned(),
        (_, Presence::Required) => format!("rt::AttrSlot::required({name}, &{check})"),
        (_, Presence::Optional) => format!("rt::AttrSlot::optional({name}, &{check})"),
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

fn effect(effect: &Effect) -> String {
    let target = match effect.target {
        Some(Typed::Operand(index)) => format!("Operand({index})"),
        Some(Typed::Result(index)) => format!("Result({index})"),
        _ => "Op".to_owned(),
    };
    let kind = effect.kind;
    let plain =
        format!("rt::DeclaredEffect::new(rt::EffectKind::{kind}, rt::EffectTarget::{target})");
    match effect.resource.as_deref().map(quoted) {
        Some(resource) => format!("rt::DeclaredEffect {{ resource: {resource}, ..{plain} }}"),
        None => plain,
    }
}

fn result_names(names: &ResultNames) -> String {
    match names {
        ResultNames::Declared => "rt::support::name_results_as_declared".to_owned(),
        ResultNames::Fixed(text) => {
            let text = quoted(text);
            format!("|op, ir, name| rt::support::name_first_result(op, ir, name, {text})")
        }
    }
}

pub fn constraint(out: &mut Items, constraint: &Constraint) {
    let (ty, subject, context) = match constraint.subject {
        Subject::Type => (quote!(TypeConstraint), "ty", "ctx"),
        Subject::Attr => (quote!(AttrConstraint), "attr", "ctx"),
        Subject::Region => (quote!(RegionConstraint), "region", "ir"),
        Subject::Successor => (quote!(SuccessorConstraint), "block", "ir"),
    };
    let (name, summary) = (ident(&constraint.rust_name), &constraint.summary);
    let condition = &constraint.condition.code;
    let [subject, context] = [subject, context].map(|name| binding(name, condition.uses(name)));
    out.push(quote! {
        static #name: rt::#ty = rt::Constraint { summary: #summary, check: |#subject, #context| #condition };
    });
}
