//! The getters and setters of an op, as the entries of the runtime's `accessors!`.

use super::conversions::{Conversion, Conversions};
use super::layout::Lines;
use super::rustdoc;
use crate::model::{
    Argument, Arity, AttrSlot, Getters, Group, Op, PartGroup, Presence, ValueGroup,
};
use crate::naming;
use crate::rust::Ty;

/// A longer constraint is named only in the op's own docs.
const LONGEST_CONSTRAINT: usize = 100;

/// The invocation that declares the accessors of `op`, if it has any.
pub fn declaration<'m>(op: &'m Op, conversions: &Conversions<'m>) -> Lines {
    let mut list = List { conversions, getters: op.getters(), entries: Lines::default() };
    for &argument in &op.arguments {
        match argument {
            Argument::Operand(index) => list.operand(&op.operands[index], index),
            Argument::Attribute(slot) if op.attributes[slot].role.is_computed() => {}
            Argument::Attribute(slot) => list.attribute(&op.attributes[slot], slot),
        }
    }
    for (index, group) in op.results.iter().enumerate() {
        list.result(group, index);
    }
    for (index, group) in op.regions.iter().enumerate() {
        list.part(group, index, "region", "Region");
    }
    for (index, group) in op.successors.iter().enumerate() {
        list.part(group, index, "successor", "Block");
    }
    list.entries.inside("rt::accessors!")
}

/// "the operand `lhs`", and so on.
pub fn described(group: &Group, noun: &str) -> String {
    let plural = if group.arity.is_list() { "s" } else { "" };
    match group.td_name.as_str() {
        "" => format!("{noun}{plural} without a name"),
        name => format!("{noun}{plural} `{name}`"),
    }
}

/// `title`, what the definition says the part means, and what it must be.
fn getter_docs(title: &str, summary: &str, constraint: &str) -> String {
    let constraint = if constraint.len() > LONGEST_CONSTRAINT { "" } else { constraint };
    match (summary, constraint) {
        (text, "") | ("", text) => rustdoc::sentence(title, text),
        _ => rustdoc::sentence(title, &format!("{} ({constraint})", summary.trim_end_matches('.'))),
    }
}

/// A getter or a setter.
struct Accessor {
    docs: String,
    /// Its type, and the call that does the work.
    entry: String,
}

struct List<'a, 'm> {
    conversions: &'a Conversions<'m>,
    getters: Getters<'m>,
    entries: Lines,
}

impl<'m> List<'_, 'm> {
    /// Adds the getter `name`, and its setter.
    fn push(&mut self, name: &str, get: Accessor, set: Option<Accessor>) {
        self.entries.doc(&get.docs);
        match self.getters.setter(name).zip(set) {
            None => self.entries.push(format_args!("{name}: {};", get.entry)),
            Some((setter, set)) => {
                self.entries.push(format_args!("{name}: {},", get.entry));
                self.entries.doc(&set.docs);
                self.entries.push(format_args!("{setter}: {};", set.entry));
            }
        }
    }

    fn group(
        &mut self,
        group: &Group,
        [noun, element, constraint]: [&str; 3],
        get: &str,
        input: Option<Ty>,
    ) {
        let (part, is_optional) = (described(group, noun), group.arity == Arity::Optional);
        let absence = if is_optional { ", if the op has it" } else { "" };
        let set = input.map(|input| Accessor {
            docs: format!(
                "Replaces the {part}{}.",
                if is_optional { "; `None` removes it" } else { "" }
            ),
            entry: format!("{input} = set_{get}"),
        });
        let get = Accessor {
            docs: getter_docs(&format!("The {part}{absence}"), &group.summary, constraint),
            entry: format!("{} = {get}", group.arity.output(element)),
        };
        self.push(&group.rust_name, get, set);
    }

    fn operand(&mut self, group: &ValueGroup, index: usize) {
        let method = match group.arity {
            _ if group.is_fixed => "operand",
            Arity::Single => "single_operand",
            Arity::Optional => "optional_operand",
            Arity::Variadic => "operand_group",
            Arity::Nested { .. } => "operand_subgroups",
        };
        let words = ["operand", "Value", &group.constraint.summary];
        self.group(group, words, &format!("{method}({index})"), Some(group.arity.input("Value")));
    }

    fn result(&mut self, group: &ValueGroup, index: usize) {
        let method = match group.arity {
            _ if group.is_fixed => "result",
            Arity::Single => "single_result",
            Arity::Optional => "optional_result",
            Arity::Variadic | Arity::Nested { .. } => "result_group",
        };
        let get = format!("{method}({index})");
        self.group(group, ["result", "Value", &group.constraint.summary], &get, None);
    }

    fn part(&mut self, group: &PartGroup, index: usize, noun: &str, element: &str) {
        let is_single = group.arity == Arity::Single;
        let get = format!("{noun}{}({index})", if is_single { "" } else { "s_from" });
        let input = (is_single && element == "Block").then(|| Ty::from(element));
        let constraint = group.check.as_ref().map_or("", |check| &check.summary);
        self.group(group, [noun, element, constraint], &get, input);
    }

    fn attribute(&mut self, slot: &'m AttrSlot, index: usize) {
        let (stored_type, stored) = match slot.presence {
            Presence::Optional => ("Option<Attr>", format!("property({index})")),
            _ => ("Attr", format!("required_property({index})")),
        };
        let (get, set) = match self.conversions.of(slot) {
            Conversion::Itself => (stored.clone(), format!("property({index})")),
            Conversion::Flag => (format!("slot_flag({index})"), format!("slot_flag({index})")),
            Conversion::Functions(name) => {
                let form = if slot.is_option() { "option" } else { "value" };
                let call = |verb| format!("slot_{form}({index}, {verb}_{name})");
                (call("read"), call("write"))
            }
        };
        let (name, part) = (&slot.rust_name, format!("attribute `{}`", slot.td_name));
        let (reads, writes) = match slot.presence {
            _ if slot.is_flag() => {
                (format!("Whether the op has the {part}"), format!("Adds or removes the {part}."))
            }
            Presence::Required => (format!("The {part}"), format!("Replaces the {part}.")),
            Presence::Optional => (
                format!("The {part}, if the op has it"),
                format!("Sets the {part}; `None` removes it."),
            ),
            Presence::Default | Presence::OptionalDefault => {
                (format!("The {part}, or its default"), format!("Sets the {part}."))
            }
        };
        let constraint = if slot.is_flag() { "" } else { &slot.kind.summary };
        let docs = getter_docs(&reads, &slot.summary, constraint);
        let get = Accessor { docs, entry: format!("{} = {get}", slot.output()) };
        let set = Accessor { docs: writes, entry: format!("{} = set_{set}", slot.input()) };
        self.push(name, get, Some(set));

        let raw = format!("{}_attr", naming::stem(name));
        let is_getter = |name| self.getters.contains(name);
        if !is_getter(raw.as_str()) && !raw.strip_prefix("set_").is_some_and(is_getter) {
            let docs = format!("[`Self::{name}`] as an attribute.");
            self.push(&raw, Accessor { docs, entry: format!("{stored_type} = {stored}") }, None);
        }
    }
}
