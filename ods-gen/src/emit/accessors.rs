//! The getters and setters of an op, as the entries of the runtime's `accessors!`.

use super::conversions::{Conversion, Conversions};
use super::layout::Lines;
use super::rustdoc;
use crate::model::{
    Argument, Arity, AttrSlot, Getters, Group, Op, PartGroup, Presence, ValueGroup,
};
use crate::naming;

/// A getter and its setter share a line if their names, types and calls are shorter than this.
const ENTRY_WIDTH: usize = 76;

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

struct List<'a, 'm> {
    conversions: &'a Conversions<'m>,
    getters: Getters<'m>,
    entries: Lines,
}

impl<'m> List<'_, 'm> {
    /// Adds the getter `name`. `get` and `set` each give a type and the call that does the work.
    fn push(&mut self, docs: &str, name: &str, get: &str, set: Option<String>) {
        self.entries.doc(docs);
        match self.getters.setter(name).zip(set) {
            None => self.entries.push(format_args!("{name}: {get};")),
            Some((setter, set))
                if name.len() + get.len() + setter.len() + set.len() < ENTRY_WIDTH =>
            {
                self.entries.push(format_args!("{name}: {get}, {setter}: {set};"))
            }
            Some((setter, set)) => {
                self.entries.push(format_args!("{name}: {get},"));
                self.entries.push(format_args!("{setter}: {set};"));
            }
        }
    }

    fn group(&mut self, group: &Group, [noun, element]: [&str; 2], get: &str, set: Option<String>) {
        let docs = rustdoc::sentence(&format!("The {}", described(group, noun)), &group.summary);
        let get = format!("{} = {get}", group.arity.output(element));
        self.push(&docs, &group.rust_name, &get, set);
    }

    fn operand(&mut self, group: &ValueGroup, index: usize) {
        let method = match group.arity {
            _ if group.is_fixed => "operand",
            Arity::Single => "single_operand",
            Arity::Optional => "optional_operand",
            Arity::Variadic => "operand_group",
            Arity::Nested { .. } => "operand_subgroups",
        };
        let input = group.arity.input("Value");
        let get = format!("{method}({index})");
        let set = format!("{input} = set_{get}");
        self.group(group, ["operand", "Value"], &get, Some(set));
    }

    fn result(&mut self, group: &ValueGroup, index: usize) {
        let method = match group.arity {
            _ if group.is_fixed => "result",
            Arity::Single => "single_result",
            Arity::Optional => "optional_result",
            Arity::Variadic | Arity::Nested { .. } => "result_group",
        };
        let get = format!("{method}({index})");
        self.group(group, ["result", "Value"], &get, None);
    }

    fn part(&mut self, group: &PartGroup, index: usize, noun: &str, element: &str) {
        let is_single = group.arity == Arity::Single;
        let get = format!("{noun}{}({index})", if is_single { "" } else { "s_from" });
        let set = (is_single && element == "Block").then(|| format!("Block = set_{get}"));
        self.group(group, [noun, element], &get, set);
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
        let name = &slot.rust_name;
        self.push(
            &rustdoc::sentence(&format!("The attribute `{}`", slot.td_name), &slot.summary),
            name,
            &format!("{} = {get}", slot.output()),
            Some(format!("{} = set_{set}", slot.input())),
        );

        let raw = format!("{}_attr", naming::stem(name));
        let is_getter = |name| self.getters.contains(name);
        if !is_getter(raw.as_str()) && !raw.strip_prefix("set_").is_some_and(is_getter) {
            let docs = format!("[`Self::{name}`] as an attribute.");
            self.push(&docs, &raw, &format!("{stored_type} = {stored}"), None);
        }
    }
}
