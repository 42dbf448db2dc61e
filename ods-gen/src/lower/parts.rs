//! Lowers an op's operands, attributes, results, regions and successors.

use rustc_hash::FxHashMap;

use super::Lowering;
use super::fields::{field_span, text};
use super::repeats::repeats;
use super::traits::class_of;
use crate::diagnostic::Diagnostic;
use crate::expr::Storage;
use crate::model::{
    Argument, Arity, AttrKind, AttrSlot, Group, Op, PartGroup, Presence, SlotRole, Subject, Typed,
    ValueGroup,
};
use crate::naming::{self, Scope};
use crate::tablegen::{DagArg, Record};

/// The methods that every op has and that an accessor must not hide, and the builder's one field.
pub(super) const RESERVED: &[&str] = &[
    "build",
    "build_generic",
    "build_inferred",
    "build_parts",
    "build_typed",
    "cast",
    "clone",
    "deref",
    "draft",
    "eq",
    "into",
    "is",
    "named_operands",
    "ne",
    "new",
    "wrap",
];

/// One entry of `arguments`, `results`, `regions` or `successors`.
#[derive(Clone, Copy)]
struct Entry<'r> {
    argument: DagArg<'r>,
    /// Its constraint, out of any `Arg` or `Res`.
    constraint: Record<'r>,
    /// The `Arg` or `Res`.
    wrapper: Option<Record<'r>>,
}

impl Entry<'_> {
    fn group(self, arity: Arity) -> Group {
        Group {
            td_name: self.argument.name().unwrap_or_default().to_owned(),
            rust_name: String::new(),
            span: self.argument.name_span(),
            summary: self.wrapper.map_or("", |wrapper| text(wrapper, "summary")).to_owned(),
            arity,
        }
    }
}

/// What the lowering of an op's traits needs to know of the records of its parts.
#[derive(Default)]
pub(super) struct PartRecords<'r> {
    /// Whether no part was left out for a mistake.
    pub is_complete: bool,
    /// The decorators of `Arg` and `Res`, with the operand or result that they are on.
    pub decorators: Vec<(Record<'r>, Option<Typed>)>,
    /// The `minSize` of the variadic groups that have one.
    pub least_sizes: Vec<(Typed, usize)>,
}

impl<'r> PartRecords<'r> {
    fn add(&mut self, entry: Entry<'r>, target: Option<Typed>) {
        let decorators =
            entry.wrapper.into_iter().flat_map(|wrapper| wrapper.list("decorators").records());
        self.decorators.extend(decorators.map(|decorator| (decorator, target)));
        let least = entry.constraint.int("minSize").and_then(|size| usize::try_from(size).ok());
        self.least_sizes.extend(target.zip(least.filter(|&size| size > 0)));
    }
}

impl<'r> Lowering<'r, '_> {
    /// Fills in the parts of `op`, and names their accessors.
    pub(super) fn parts(&mut self, op: &mut Op, record: Record<'r>) -> PartRecords<'r> {
        let mut records = PartRecords::default();
        let mut nested = Vec::new();
        for entry in self.entries(record, "arguments", "ins") {
            if entry.constraint.is_a("TypeConstraint") {
                let index = op.operands.len();
                if entry.constraint.is_a("VariadicOfVariadic") {
                    nested.push((index, entry.constraint));
                }
                records.add(entry, Some(Typed::Operand(index)));
                op.arguments.push(Argument::Operand(index));
                op.operands.push(self.value_group(entry, op.operands.last()));
            } else if let Some(slot) = self.attr_slot(entry) {
                records.add(entry, None);
                op.arguments.push(Argument::Attribute(op.attributes.len()));
                op.attributes.push(slot);
            }
        }
        let slots = op.attributes.iter().map(|slot| &slot.td_name).filter(|_| !nested.is_empty());
        let slots = slots.cloned().zip(0..).collect();
        for (index, constraint) in nested {
            self.link_nested_sizes(op, index, constraint, &slots);
        }
        for entry in self.entries(record, "results", "outs") {
            if entry.constraint.is_a("VariadicOfVariadic") {
                self.refuse(self.error(
                    entry.argument.value.span(),
                    "only an operand can be a `VariadicOfVariadic`",
                ));
            }
            if self.expect(entry, "TypeConstraint", "a type constraint") {
                records.add(entry, Some(Typed::Result(op.results.len())));
                op.results.push(self.value_group(entry, op.results.last()));
            }
        }
        op.regions = self.part_groups(record, "regions", "region", Subject::Region);
        op.successors = self.part_groups(record, "successors", "successor", Subject::Successor);
        let declared = ["arguments", "results", "regions", "successors"]
            .map(|field| record.dag(field).map_or(0, |dag| dag.args().len()));
        records.is_complete = declared
            == [op.arguments.len(), op.results.len(), op.regions.len(), op.successors.len()];
        self.check_names(op);
        name_accessors(op);
        records
    }

    fn entries(&mut self, op: Record<'r>, field: &str, operator: &str) -> Vec<Entry<'r>> {
        let Some(dag) = op.dag(field) else {
            return Vec::new();
        };
        let found = dag.operator().as_record().map_or("", Record::name);
        if found != operator {
            let message =
                format!("the list of `{field}` starts with `{operator}`, not with `{found}`");
            self.report(self.error(dag.operator().span(), message));
        }
        let entries = dag.args().filter_map(|argument| {
            let record = argument.value.as_record();
            let wrapper = record.filter(|record| record.is_a("OpVariable"));
            let Some(constraint) = wrapper.map_or(record, |wrapper| wrapper.record("constraint"))
            else {
                let name = argument.name().map_or("this entry".into(), |name| format!("`{name}`"));
                let error = self
                    .error(argument.name_span(), format!("{name} of `{field}` has no constraint"));
                self.report(
                    error.help("write the constraint first and without quotes, as in `I32:$name`"),
                );
                return None;
            };
            Some(Entry { argument, constraint, wrapper })
        });
        entries.collect()
    }

    /// Whether the constraint of `entry` derives from `class`, which is an error if it does not.
    fn expect(&mut self, entry: Entry<'r>, class: &str, expected: &str) -> bool {
        let fits = entry.constraint.is_a(class);
        if !fits {
            self.report(self.misplaced(entry.argument, entry.constraint, expected));
        }
        fits
    }

    /// The error for `argument`, whose `constraint` is not what is `expected` in its place.
    pub(super) fn misplaced(
        &self,
        argument: DagArg<'r>,
        constraint: Record<'r>,
        expected: &str,
    ) -> Diagnostic {
        const KINDS: &[(&str, &str)] = &[
            ("DerivedAttr", "a derived attribute, which goes in a field of its own"),
            ("Attr", "an attribute of an op, which goes in `arguments`"),
            ("Property", "a property, which goes in `arguments`"),
            ("AttrConstraint", "only a condition on attributes, for `ConfinedAttr`"),
            ("TypeConstraint", "a type constraint"),
            ("RegionConstraint", "a region, which goes in `regions`"),
            ("SuccessorConstraint", "a successor, which goes in `successors`"),
            ("EnumInfo", "an enum; wrap it in `EnumAttr`, `EnumProp` or `EnumParameter`"),
            ("AttrOrTypeParameter", "a parameter of a type or an attribute"),
            ("Pred", "a predicate; wrap it in `Type` or `Attr`"),
            ("Trait", "a trait"),
        ];
        let kind = KINDS
            .iter()
            .find(|(class, _)| constraint.is_a(class))
            .map_or("something else", |(_, kind)| kind);
        let name = argument.name().map_or(String::new(), |name| format!(" for `{name}`"));
        let found =
            if constraint.is_anonymous() { class_of(constraint) } else { constraint.name() };
        self.error(
            argument.value.span(),
            format!("expected {expected}{name}, but `{found}` is {kind}"),
        )
    }

    fn value_group(&mut self, entry: Entry<'r>, previous: Option<&ValueGroup>) -> ValueGroup {
        let record = entry.constraint;
        let arity = match (record.is_a("Variadic"), record.is_a("Optional")) {
            (true, _) => Arity::Variadic,
            (_, true) => Arity::Optional,
            _ => Arity::Single,
        };
        // A class derived from `Variadic` may have changed the predicate.
        let is_plain = |base: &Record<'r>| {
            arity != Arity::Single && base.record("predicate") == record.record("predicate")
        };
        let constraint =
            self.type_constraint(record.record("baseType").filter(is_plain).unwrap_or(record));
        let is_fixed = arity == Arity::Single && previous.is_none_or(|group| group.is_fixed);
        ValueGroup { group: entry.group(arity), constraint, is_fixed }
    }

    fn attr_slot(&mut self, entry: Entry<'r>) -> Option<AttrSlot> {
        let record = entry.constraint;
        let role = if record.is_a("Property") {
            SlotRole::Property
        } else if record.is_a("Attr") && !record.is_a("DerivedAttr") {
            SlotRole::Attribute
        } else {
            self.report(self.misplaced(
                entry.argument,
                record,
                "a type constraint, an attribute or a property",
            ));
            return None;
        };
        let Group { td_name, rust_name, span, summary, .. } = entry.group(Arity::Single);
        if td_name.is_empty() {
            self.report(
                self.error(span, "an attribute needs a name")
                    .help("add one, as in `I32Attr:$count`"),
            );
            return None;
        }
        let kind = self.attr_kind(record);
        let (presence, encoding) =
            (presence(&kind), super::bytecode::argument_encoding(record, &kind));
        Some(AttrSlot { td_name, rust_name, span, summary, role, presence, kind, encoding })
    }

    /// Ties a variadic of variadics to the attribute for its sizes, which `slots` finds by name.
    fn link_nested_sizes(
        &mut self,
        op: &mut Op,
        operand: usize,
        constraint: Record<'r>,
        slots: &FxHashMap<String, usize>,
    ) {
        let (name, span) =
            (text(constraint, "segmentAttrName"), field_span(constraint, "segmentAttrName"));
        let Some(&sizes) = slots.get(name) else {
            let error = self.error(
                span,
                format!("`{}` has no attribute `{name}` for the sizes of the lists", op.name),
            );
            let error = error.did_you_mean(name, op.attributes.iter().map(|slot| &slot.td_name));
            return self
                .refuse(error.help(format!("add `DenseI32ArrayAttr:${name}` to the arguments")));
        };
        let slot = &mut op.attributes[sizes];
        if !slot.kind.storage_type.ends_with("DenseI32ArrayAttr") {
            let message =
                format!("`{name}` holds the sizes of lists, so it must be a `DenseI32ArrayAttr`");
            return self.refuse(self.error(slot.span, message).note(span, "it is named here"));
        } else if slot.role == SlotRole::NestedSizes {
            self.refuse(self.error(
                span,
                format!("`{name}` already holds the sizes of another operand's lists"),
            ));
        }
        slot.role = SlotRole::NestedSizes;
        op.operands[operand].group.arity = Arity::Nested { sizes };
    }

    fn part_groups(
        &mut self,
        op: Record<'r>,
        field: &str,
        noun: &str,
        subject: Subject,
    ) -> Vec<PartGroup> {
        let (class, variadic) = match subject {
            Subject::Region => ("RegionConstraint", "VariadicRegion"),
            _ => ("SuccessorConstraint", "VariadicSuccessor"),
        };
        let mut entries = self.entries(op, field, noun);
        entries.retain(|&entry| self.expect(entry, class, &format!("a {noun} constraint")));
        let groups = entries.iter().enumerate().map(|(index, &entry)| {
            let is_variadic = entry.constraint.is_a(variadic);
            let group = entry.group(if is_variadic { Arity::Variadic } else { Arity::Single });
            if is_variadic && index + 1 < entries.len() {
                let message = format!(
                    "{noun} `{}` is variadic, which only the last one can be",
                    group.td_name
                );
                self.report(self.error(group.span, message));
            }
            PartGroup { group, check: self.constraint(entry.constraint, subject) }
        });
        groups.collect()
    }

    fn check_names(&mut self, op: &Op) {
        let operands = op.operands.iter().map(|group| ("an operand", &group.group));
        let results = op.results.iter().map(|group| ("a result", &group.group));
        let regions = op.regions.iter().map(|group| ("a region", &group.group));
        let successors = op.successors.iter().map(|group| ("a successor", &group.group));
        let groups = operands.chain(results).chain(regions).chain(successors);
        let mut names: Vec<_> = groups
            .map(|(noun, group)| (noun, &group.td_name, group.span))
            .chain(op.attributes.iter().map(|slot| ("an attribute", &slot.td_name, slot.span)))
            .filter(|(_, name, _)| !name.is_empty())
            .collect();
        names.sort_by_key(|&(_, _, span)| span);
        for ((_, name, span), (noun, _, first)) in repeats(&names, |(_, name, _)| name) {
            let error =
                self.error(*span, format!("`{}` already has {noun} called `{name}`", op.name));
            self.report(error.note(*first, "the name is first used here"));
        }
    }
}

fn presence(kind: &AttrKind) -> Presence {
    match (kind.value.optional || kind.value.storage == Storage::Unit, &kind.value.default) {
        (false, None) => Presence::Required,
        (true, None) => Presence::Optional,
        (false, Some(_)) => Presence::Default,
        (true, Some(_)) => Presence::OptionalDefault,
    }
}

/// Gives the getter of each part a name of its own.
fn name_accessors(op: &mut Op) {
    let mut scope = Scope::new(RESERVED);
    let values =
        [("operand", &mut op.operands), ("result", &mut op.results)].map(|(noun, groups)| {
            (noun, groups.iter_mut().map(|group| &mut group.group).collect::<Vec<_>>())
        });
    let others =
        [("region", &mut op.regions), ("successor", &mut op.successors)].map(|(noun, groups)| {
            (noun, groups.iter_mut().map(|group| &mut group.group).collect::<Vec<_>>())
        });
    let mut parts: Vec<(bool, String, &mut String)> = Vec::new();
    for (noun, groups) in values.into_iter().chain(others) {
        let is_alone = groups.len() == 1;
        parts.extend(groups.into_iter().enumerate().map(|(index, group)| {
            let name = match group.td_name.as_str() {
                "" if !is_alone => format!("{noun}{index}"),
                "" if group.arity == Arity::Variadic => format!("{noun}s"),
                "" => noun.to_owned(),
                name => naming::snake(name),
            };
            (group.td_name.is_empty(), name, &mut group.rust_name)
        }));
    }
    parts.extend(
        op.attributes
            .iter_mut()
            .map(|slot| (false, naming::snake(&slot.td_name), &mut slot.rust_name)),
    );
    // A name that the author chose wins over one that is made up.
    parts.sort_by_key(|(is_made_up, ..)| *is_made_up);
    for (_, name, rust_name) in parts {
        *rust_name = scope.claim(name);
    }
}
