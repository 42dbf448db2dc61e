//! What a rule needs to know of an op, from whichever dialect, and how its arguments fit that.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Checked, Compiler, ir, shown};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::expr::{Held, Kind};
use crate::format::Formats;
use crate::lower::Lowering;
use crate::lower::catalog::ItemId;
use crate::lower::identity::{dialect_name, op_name};
use crate::model::{
    Argument, Arity, Inference, Op, Options, Presence, TypeRelation, Typed, ValueGroup,
};
use crate::rust::{Expr, Path, Prefix};
use crate::source::Span;
use crate::tablegen::{DagArg, Record};

/// An op, as rules see it.
pub(super) struct Signature<'r> {
    pub record: Record<'r>,
    /// Its name in the IR.
    pub name: String,
    /// Its typed handle.
    pub path: Path,
    pub parameters: Vec<Parameter<'r>>,
    pub results: Vec<Group<'r>>,
    pub result_types: ResultTypes,
    /// The operand groups that have the type of the first result.
    pub like_result: Vec<usize>,
    pub has_successors: bool,
    getters: Vec<String>,
}

/// Where a builder gets the result types from, if nobody gives them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ResultTypes {
    Unknown,
    /// The first operand or attribute has them, so they are inferred even where the op replaces another.
    Copied,
    Inferred,
    FromHook,
}

pub(super) enum Parameter<'r> {
    Operand(Group<'r>),
    Attribute(Slot<'r>),
}

/// A group of operands or of results.
pub(super) struct Group<'r> {
    pub name: String,
    pub index: usize,
    pub arity: Arity,
    /// The constraint on each value.
    pub constraint: Record<'r>,
    getter: String,
}

/// An attribute or a property.
pub(super) struct Slot<'r> {
    pub name: String,
    pub index: usize,
    pub presence: Presence,
    pub record: Record<'r>,
    pub held: Held,
}

impl Group<'_> {
    pub fn kind(&self) -> Kind {
        match self.arity {
            Arity::Single => Kind::Value,
            Arity::Optional => Kind::OptionalValue,
            Arity::Variadic | Arity::Nested { .. } => Kind::Values,
        }
    }
}

impl Parameter<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Operand(Group { name, .. }) | Self::Attribute(Slot { name, .. }) => name,
        }
    }

    /// What an op that is built takes for it.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Operand(group) => group.kind(),
            Self::Attribute(slot) => {
                Kind::Attr(Held { is_optional: self.may_be_left_out(), ..slot.held.clone() })
            }
        }
    }

    pub fn may_be_left_out(&self) -> bool {
        match self {
            Self::Operand(group) => group.arity == Arity::Optional,
            Self::Attribute(slot) => slot.presence != Presence::Required,
        }
    }
}

impl<'r> Signature<'r> {
    /// The values of `group` in the typed op `op`. A list is a copy, so that it outlasts changes.
    pub fn read(&self, op: &Expr, group: &Group<'r>) -> Expr {
        let values = match group.arity {
            Arity::Nested { .. } => self.call(op, "operand_group", &[&ir(), &group.index.into()]),
            _ => op.method(&group.getter, &[&ir()]),
        };
        if group.arity.is_list() {
            Expr::call("rt::Values::from_slice", &[&values])
        } else {
            values
        }
    }

    /// A call of the method `name` of `Op` on the typed op `op`, whose getters may hide it.
    pub fn call(&self, op: &Expr, name: &str, arguments: &[&Expr]) -> Expr {
        match self.getters.iter().any(|getter| getter == name) {
            true => op.prefixed(Prefix::Dereference).method(name, arguments),
            false => op.method(name, arguments),
        }
    }

    /// A suggestion that names all parameters.
    pub fn listed(&self) -> String {
        let names = self.parameters.iter().map(|parameter| format!("${}", parameter.name()));
        let names = names.collect::<Vec<_>>().join(", ");
        format!("write `({})`", format!("{} {names}", shown(self.record)).trim_end())
    }

    /// What each parameter is given. Where there are too few, the last that may be left out are.
    pub fn align<T: Copy>(
        &self,
        given: &[T],
        span_of: impl Fn(T) -> Span,
        whole: Span,
    ) -> Checked<Vec<Option<T>>> {
        let (name, count) = (&self.name, self.parameters.len());
        if let Some(&extra) = given.get(count) {
            let noun = if count == 1 { "argument" } else { "arguments" };
            let message = format!("`{name}` takes {count} {noun}, not {}", given.len());
            return Err(Diagnostic::error(span_of(extra), message).help(self.listed()));
        }
        let mut required = self.parameters.iter().filter(|parameter| !parameter.may_be_left_out());
        let Some(mut spare) = given.len().checked_sub(required.clone().count()) else {
            let missing = required.nth(given.len()).map_or("", Parameter::name);
            let message = format!("`{name}` lacks its argument `{missing}`");
            return Err(Diagnostic::error(whole, message).help(self.listed()));
        };
        let mut given = given.iter().copied();
        let aligned = self.parameters.iter().map(|parameter| {
            if parameter.may_be_left_out() {
                spare = spare.checked_sub(1)?;
            }
            given.next()
        });
        Ok(aligned.collect())
    }
}

/// The signatures that one module's rules have asked for.
#[derive(Default)]
pub(super) struct Signatures<'r> {
    known: FxHashMap<ItemId, Option<Rc<Signature<'r>>>>,
}

impl<'r> Signatures<'r> {
    /// Adds those of the ops `ids`. Each op is lowered in its own dialect's module, which costs
    /// less for many at once.
    pub fn add(&mut self, lowering: &mut Lowering<'r, '_>, mut ids: Vec<ItemId>) {
        ids.sort_unstable();
        ids.dedup();
        ids.retain(|id| !self.known.contains_key(id));
        let catalog = lowering.catalog;
        for home in 0..catalog.homes.len() {
            let ids: Vec<_> = ids.iter().copied().filter(|&id| catalog.is_in(id, home)).collect();
            if ids.is_empty() {
                continue;
            }
            let is_own = home == lowering.home;
            let ops = match is_own {
                true => std::mem::take(&mut lowering.module.ops),
                false => foreign_ops(lowering, home, &ids),
            };
            let by_name: FxHashMap<&str, &Op> = ops.iter().map(|op| (&*op.rust_name, op)).collect();
            for id in ids {
                let op = by_name.get(&*catalog.items[id].rust_name);
                self.known.insert(id, op.and_then(|op| signature(lowering, id, op)));
            }
            if is_own {
                lowering.module.ops = ops;
            }
        }
    }

    pub fn get(&self, id: ItemId) -> Option<Rc<Signature<'r>>> {
        self.known.get(&id)?.clone()
    }
}

/// Lowers ops of another module, whose mistakes and needs are that module's own.
fn foreign_ops(lowering: &Lowering<'_, '_>, home: usize, ids: &[ItemId]) -> Vec<Op> {
    let (catalog, mut ignored) = (lowering.catalog, Diagnostics::new());
    let options = Options { import: lowering.is_import(), ..Options::default() };
    let missing = catalog.missing_dialects.take();
    let formats = Formats::new(lowering.files, &catalog.homes[home].name, Default::default());
    let mut scratch = Lowering::new(lowering.files, catalog, home, formats, &options, &mut ignored);
    let sound =
        ids.iter().copied().filter(|&id| !catalog.damaged.contains(&catalog.items[id].record));
    let ops = sound.map(|id| scratch.op(id).0).collect();
    catalog.missing_dialects.replace(missing);
    ops
}

/// `None` if the op has a mistake, or its Rust code is nowhere.
fn signature<'r>(
    lowering: &mut Lowering<'r, '_>,
    id: ItemId,
    op: &Op,
) -> Option<Rc<Signature<'r>>> {
    let record = lowering.catalog.items[id].record;
    let path = Path::from(&*lowering.catalog.path(id, lowering.home)?);
    let constraints = |field, count| {
        let records: Vec<_> = record.dag(field)?.args().filter_map(constraint_of).collect();
        (records.len() == count).then_some(records)
    };
    let group = |index, group: &ValueGroup, constraint: Record<'r>| Group {
        name: if group.td_name.is_empty() { &group.rust_name } else { &group.td_name }.clone(),
        index,
        arity: group.arity,
        constraint: element_constraint(constraint),
        getter: group.rust_name.clone(),
    };
    let arguments = op.arguments.iter().zip(constraints("arguments", op.arguments.len())?);
    let parameters = arguments.map(|(&argument, record)| match argument {
        Argument::Operand(index) => Parameter::Operand(group(index, &op.operands[index], record)),
        Argument::Attribute(index) => {
            let slot = &op.attributes[index];
            let held = Held {
                value: Some(lowering.translator.attribute(record, lowering.diagnostics).into()),
                is_optional: slot.presence == Presence::Optional,
                is_property: record.is_a("Property"),
            };
            let name = slot.td_name.clone();
            Parameter::Attribute(Slot { name, index, presence: slot.presence, record, held })
        }
    });
    let parameters = parameters.collect();
    let results = op.results.iter().zip(constraints("results", op.results.len())?).enumerate();
    let tied = op.relations.iter().filter_map(|relation| match relation {
        TypeRelation::Equal(members) => Some(members),
        // Shapes need only be compatible here, but the kinds of types that rules compare are equal.
        TypeRelation::Uniform(members) => Some(members),
        TypeRelation::Transform { .. } => None,
    });
    let tied = tied.filter(|members| members.contains(&Typed::Result(0))).flatten();
    let like_result = tied.filter_map(|member| match member {
        Typed::Operand(index) => Some(*index),
        _ => None,
    });
    let groups = op.operands.iter().chain(&op.results).map(|group| &group.rust_name);
    Some(Rc::new(Signature {
        record,
        name: op.name.clone(),
        path,
        parameters,
        results: results.map(|(index, (own, record))| group(index, own, record)).collect(),
        result_types: match op.inference {
            Inference::None => ResultTypes::Unknown,
            Inference::Hook => ResultTypes::FromHook,
            Inference::FirstAttribute => ResultTypes::Copied,
            Inference::Steps { .. } if op.has_trait("SameOperandsAndResultType") => {
                ResultTypes::Copied
            }
            Inference::Steps { .. } => ResultTypes::Inferred,
        },
        like_result: like_result.collect(),
        has_successors: op.successors.iter().any(|group| group.arity == Arity::Single),
        getters: groups.chain(op.attributes.iter().map(|slot| &slot.rust_name)).cloned().collect(),
    }))
}

/// The constraint of an argument or a result, out of any `Arg` or `Res`.
fn constraint_of(argument: DagArg<'_>) -> Option<Record<'_>> {
    let record = argument.value.as_record()?;
    if record.is_a("OpVariable") { record.record("constraint") } else { Some(record) }
}

/// The constraint on each value of a `Variadic` or an `Optional`.
pub(super) fn element_constraint(constraint: Record<'_>) -> Record<'_> {
    let is_group = constraint.is_a("Variadic") || constraint.is_a("Optional");
    constraint.record("baseType").filter(|_| is_group).unwrap_or(constraint)
}

impl<'r> Compiler<'_, 'r, '_> {
    /// The signature of the op `record`, which is named at `span`.
    pub(super) fn signature(
        &mut self,
        record: Record<'r>,
        span: Span,
    ) -> Checked<Rc<Signature<'r>>> {
        let catalog = self.lowering.catalog;
        let id = catalog.find(record);
        if let Some(known) = id.and_then(|id| self.signatures.get(id)) {
            return Ok(known);
        }
        let (name, dialect) = (op_name(record), dialect_name(record));
        if id.is_some_and(|id| catalog.path(id, self.lowering.home).is_some()) {
            return Err(Diagnostic::error(
                span,
                format!("the definition of `{name}` has a mistake"),
            ));
        }
        catalog.missing_dialects.borrow_mut().insert(dialect);
        Err(Diagnostic::error(span, format!("`{name}` has no Rust code"))
            .help(format!("generate `{dialect}` too, or say where it is with a `RustModule`")))
    }
}
