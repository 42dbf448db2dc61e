//! The parser and the printer of an op.
//!
//! A parser puts attributes into the op's state as it reads them. All else waits in one variable
//! for each place until the end, since the types of operands may come later in the text.

use super::{Emitter, Loaded, Sides, Subject, with_variables};
use crate::model::syntax::{Condition, Dictionary, Element, OpFormat, Place, Places, places};
use crate::model::{Arity, Op, PartGroup, Presence, Typed};
use crate::rust::{Fragment, ToFragment, all_of, code, commas, each};

pub(super) struct OpSubject<'a> {
    pub op: &'a Op,
    pub format: &'a OpFormat,
    /// The places that the format reads.
    read: Places,
    /// Those of them that are read in a branch or a loop.
    nested: Places,
}

/// The bodies of `fn(parser, state) -> Result` and of `fn(op, printer)`.
pub fn op(op: &Op, format: &OpFormat, hooks_are_optional: bool) -> (Fragment, Fragment) {
    let elements = &format.layout.elements;
    let mut subject = OpSubject { op, format, read: places(elements), nested: Places::default() };
    let declarations = subject.declare_nested();
    let Sides { parse, print } =
        Emitter { layout: &format.layout, subject: &subject }.sequence(elements, false);
    let values = subject.add_values();
    let regions = subject.add_parts(&op.regions, Place::Regions, code!("state.regions"));
    let successors =
        subject.add_parts(&op.successors, Place::Successors, code!("state.successors"));
    let gaps = format.gaps.iter().map(|conditions| subject.all(conditions));
    let arguments = subject.declare_arguments();
    let parse = code!(
        "$declarations $arguments $parse $values $regions $successors Ok(())",
        declarations,
        arguments = arguments.parse,
        parse,
        values,
        regions,
        successors
    );
    let start = hooks_are_optional.then(|| super::unwritten::unless_types_follow(op, format));
    let print = code!(
        "$start $gaps $arguments $print",
        start,
        arguments = arguments.print,
        gaps = each(gaps.map(super::unwritten::generic_if)),
        print
    );
    (
        with_variables(&[("ctx", code!("parser.context()"))], parse),
        with_variables(
            &[("ir", code!("printer.ir()")), ("ctx", code!("printer.context()"))],
            print,
        ),
    )
}

impl OpSubject<'_> {
    pub fn reads(&self, place: Place) -> bool {
        self.read.contains(&place)
    }

    /// Whether `place` is a variadic of variadics.
    pub fn is_nested(&self, place: Place) -> bool {
        matches!(self.op.arity_of(place), Arity::Nested { .. })
    }

    /// Declares the variables that stay empty unless some branch is taken.
    fn declare_nested(&mut self) -> Fragment {
        let mut declarations = Fragment::default();
        let is_branching =
            |element: &&Element| matches!(element, Element::Group(_) | Element::Clauses(..));
        for element in self.format.layout.elements.iter().filter(is_branching) {
            element.each_place(&mut |place, reader| {
                let empty = match self.op.arity_of(place) {
                    _ if matches!(place, Place::Attribute(_)) => return,
                    Arity::Single | Arity::Optional => code!("None"),
                    Arity::Variadic if !matches!(reader, Element::Custom(_)) => {
                        code!("rt::SmallVec::new()")
                    }
                    Arity::Variadic | Arity::Nested { .. } => code!("Vec::new()"),
                };
                let variable = self.variable(place);
                declarations.push(code!("let mut $variable = $empty;", variable, empty));
                self.nested.insert(place);
            });
        }
        declarations
    }

    /// What has been read for `place`, as something that derefs to a slice.
    pub fn list(&self, place: Place) -> Fragment {
        let variable = self.variable(place);
        match self.op.arity_of(place) {
            Arity::Single => code!("[$variable]", variable),
            Arity::Optional => code!("$variable.as_slice()", variable),
            Arity::Variadic | Arity::Nested { .. } => variable.to_fragment(),
        }
    }

    /// What has been read for `place`, as a slice.
    pub fn slice(&self, place: Place) -> Fragment {
        let list = self.list(place);
        if self.op.arity_of(place) == Arity::Optional { list } else { code!("&$list", list) }
    }

    /// The operands that have been read for `group`, as something that derefs to a slice.
    pub fn operand_list(&self, group: usize) -> Fragment {
        if !self.reads(Place::Operands(None)) {
            return self.list(Place::Operands(Some(group)));
        }
        code!("rt::ValueGroup::share(state.info().operands, &operands, $group)", group)
    }

    /// Whether any operand has been read for `group`.
    pub fn has_operands(&self, group: usize) -> Fragment {
        let place = Place::Operands(Some(group));
        let (variable, list) = (self.variable(place), self.operand_list(group));
        if self.reads(place) && self.op.arity_of(place) == Arity::Optional {
            code!("$variable.is_some()", variable)
        } else {
            code!("!$list.is_empty()", list)
        }
    }

    fn add_parts(
        &self,
        groups: &[PartGroup],
        place: fn(Option<usize>) -> Place,
        list: Fragment,
    ) -> Fragment {
        let places =
            (0..groups.len()).map(Some).chain([None]).map(place).filter(|&place| self.reads(place));
        let additions = places.map(|place| {
            let variable = self.variable(place);
            match self.op.arity_of(place) {
                Arity::Single if self.nested.contains(&place) => {
                    let empty = code!("parser.ir_mut().create_region()");
                    code!("$list.push($variable.unwrap_or_else(|| $empty));", list, variable, empty)
                }
                Arity::Single => code!("$list.push($variable);", list, variable),
                _ => code!("$list.extend($variable);", list, variable),
            }
        });
        additions.collect()
    }

    pub fn functional_type(&self, inputs: Place, outputs: Place, is_nested: bool) -> Sides {
        let names = [(inputs, code!("inputs")), (outputs, code!("outputs"))];
        let stores = names.into_iter().map(|(place, types)| {
            let types = match self.op.arity_of(place) {
                Arity::Single => code!("parser.exactly_one(&$types)?", types),
                Arity::Optional => code!("parser.at_most_one(&$types)?", types),
                Arity::Variadic => types,
                Arity::Nested { .. } => code!("vec![$types.into_vec()]", types),
            };
            self.store(place, types, is_nested)
        });
        let parse = code!(
            "let (inputs, outputs) = parser.functional_type()?; $stores",
            stores = each(stores)
        );
        let print = if (inputs, outputs) == (Place::OperandTypes(None), Place::ResultTypes(None)) {
            code!("printer.op_type(op);")
        } else {
            let (inputs, outputs) = (self.values(inputs), self.values(outputs));
            code!(
                "printer.functional_type($inputs.iter().map(|value| value.ty(ir)), $outputs.iter().map(|value| value.ty(ir)));",
                inputs,
                outputs
            )
        };
        Sides { parse, print }
    }

    /// The names that `dictionary` leaves out.
    pub fn elided(&self, dictionary: Dictionary) -> Fragment {
        let slots = &self.op.attributes;
        if self.format.has_prop_dict && dictionary != Dictionary::Properties {
            let names = slots.iter().map(|slot| &slot.td_name);
            return code!("&[$names]", names = commas(names));
        }
        let names = self.format.elisions.iter().map(|elision| {
            let (name, when) = (&slots[elision.slot].td_name, self.all(&elision.when));
            if when.is_empty() {
                name.to_fragment()
            } else {
                code!(r#"if $when { $name } else { "" }"#, when, name)
            }
        });
        code!("&[$names]", names = commas(names))
    }

    fn all(&self, conditions: &[Condition]) -> Fragment {
        let tests = conditions.iter().map(|condition| {
            let test = self.condition(condition);
            match condition {
                Condition::AnyOf(places) if places.len() > 1 && conditions.len() > 1 => {
                    code!("($test)", test)
                }
                _ => test,
            }
        });
        all_of(tests)
    }

    /// The values of `place` as a slice; or all regions or successors.
    pub fn values(&self, place: Place) -> Fragment {
        let (all, of_group, index) = match place {
            Place::Operands(index) | Place::OperandTypes(index) => {
                (code!("op.operands(ir)"), Some(code!("operand_group")), index)
            }
            Place::ResultTypes(index) => {
                (code!("op.results(ir)"), Some(code!("result_group")), index)
            }
            Place::Regions(index) => (code!("op.regions(ir)"), None, index),
            Place::Successors(index) => (code!("op.successors(ir)"), None, index),
            Place::Attribute(_) | Place::Parameter(_) => unreachable!("an attribute is no list"),
        };
        match (index, of_group) {
            (Some(index), Some(of_group)) => code!("op.$of_group(ir, $index)", of_group, index),
            _ => all,
        }
    }
}

impl Subject for OpSubject<'_> {
    fn as_op(&self) -> Option<&OpSubject<'_>> {
        Some(self)
    }

    fn variable(&self, place: Place) -> Fragment {
        let (name, index) = match place {
            Place::Operands(index) => ("operand", index),
            Place::OperandTypes(index) => ("operand_type", index),
            Place::ResultTypes(index) => ("result_type", index),
            Place::Regions(index) => ("region", index),
            Place::Successors(index) => ("successor", index),
            Place::Attribute(index) | Place::Parameter(index) => ("attribute", Some(index)),
        };
        let plural = if self.op.arity_of(place).is_list() { "s" } else { "" };
        match index {
            Some(index) => Fragment::word(format!("{name}{plural}_{index}")),
            None => Fragment::word(format!("{name}s")),
        }
    }

    fn store(&self, place: Place, value: Fragment, is_nested: bool) -> Fragment {
        let variable = self.variable(place);
        match place {
            Place::Attribute(slot) => {
                code!("state.set_property($slot, $value);", slot, value)
            }
            _ if !is_nested => code!("let $variable = $value;", variable, value),
            _ if self.op.arity_of(place) == Arity::Single => {
                code!("$variable = Some($value);", variable, value)
            }
            _ => code!("$variable = $value;", variable, value),
        }
    }

    fn lend(&self, place: Place) -> Fragment {
        let variable = self.variable(place);
        match (place, self.op.arity_of(place)) {
            (Place::Attribute(slot), _) => {
                let (is_required, slot) =
                    (self.op.attributes[slot].presence == Presence::Required, slot);
                if is_required {
                    code!("parser.property(state, $slot)?", slot)
                } else {
                    code!("state.properties[$slot]", slot)
                }
            }
            (_, Arity::Single | Arity::Optional) => variable.to_fragment(),
            _ => code!("&$variable", variable),
        }
    }

    fn load(&self, place: Place) -> Loaded {
        let code = match (place, self.op.arity_of(place)) {
            (Place::Attribute(slot), _) => {
                code!("op.required_property(ir, $slot)", slot)
            }
            (
                Place::Operands(Some(group)) | Place::OperandTypes(Some(group)),
                Arity::Nested { .. },
            ) => {
                code!("op.operand_subgroups(ir, $group)", group)
            }
            (Place::Operands(Some(group)) | Place::OperandTypes(Some(group)), _) => {
                self.op.access(Typed::Operand(group)).to_fragment()
            }
            (Place::ResultTypes(Some(group)), _) => {
                self.op.access(Typed::Result(group)).to_fragment()
            }
            (Place::Regions(Some(index)) | Place::Successors(Some(index)), arity)
                if index > 0 || arity == Arity::Single =>
            {
                let (all, index) = (self.values(place), index);
                if arity == Arity::Single {
                    code!("$all[$index]", all, index)
                } else {
                    code!("&$all[$index..]", all, index)
                }
            }
            _ => self.values(place),
        };
        Loaded { code, is_borrowed: false }
    }

    fn give(&self, place: Place) -> Fragment {
        let value = self.load(place).code;
        let is_type = matches!(place, Place::OperandTypes(_) | Place::ResultTypes(_));
        let types = code!("iter().map(|value| value.ty(ir))");
        match (place, self.op.arity_of(place)) {
            (Place::Attribute(slot), _)
                if self.op.attributes[slot].presence != Presence::Required =>
            {
                code!("op.property(ir, $slot)", slot)
            }
            (_, Arity::Single) if is_type => code!("$value.ty(ir)", value),
            (_, Arity::Optional) if is_type => code!("$value.map(|value| value.ty(ir))", value),
            (_, Arity::Variadic) if is_type => {
                code!("&$value.$types.collect::<rt::Types>()", value, types)
            }
            (_, Arity::Nested { .. }) if is_type => {
                code!(
                    "&$value.iter().map(|list| list.$types.collect()).collect::<Vec<_>>()",
                    value,
                    types
                )
            }
            (_, Arity::Nested { .. }) => {
                code!("&$value.iter().map(|list| list.to_vec()).collect::<Vec<_>>()", value)
            }
            _ => value,
        }
    }

    fn test(&self, place: Place, is_set: bool) -> Fragment {
        let not = is_set.then(|| code!("!"));
        let list = match (place, self.op.arity_of(place)) {
            (Place::Attribute(slot), _) => {
                return code!(
                    "$not$test",
                    not,
                    test = code!("op.property_is_default(ir, $slot)", slot)
                );
            }
            (Place::Regions(_), Arity::Single) => {
                let region = self.load(place).code;
                code!("$region.blocks(ir)", region)
            }
            (Place::Regions(Some(index)) | Place::Successors(Some(index)), _) if index > 0 => {
                let (all, index) = (self.values(place), index);
                code!("$all[$index..]", all, index)
            }
            (_, Arity::Nested { .. }) => self.load(place).code,
            _ => self.values(place),
        };
        code!("$not$list.is_empty()", not, list)
    }
}
