//! Finds the pieces that several ops have in common, and names each for what it holds.

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::model::syntax::{Element, Field, Place};
use crate::model::{Inference, Module, Op, TypeSource, Typed};
use crate::naming::{self, Scope};

/// How many parts or words a name is made of at most.
const MOST_WORDS: usize = 6;

/// A piece that more than one op has.
pub struct Shape {
    pub name: String,
    /// The positions of those ops.
    pub members: Vec<usize>,
}

/// The shared pieces of one kind.
pub struct Shapes {
    pub distinct: Vec<Shape>,
    /// For each op, the position of its shape.
    of_ops: Vec<Option<usize>>,
}

impl Shapes {
    /// Groups ops by their `keys`. `name` is given the position of the first op of a group.
    pub fn new<K: Hash + Eq>(
        keys: impl Iterator<Item = Option<K>>,
        mut name: impl FnMut(usize) -> String,
    ) -> Self {
        let (mut groups, mut of_ops) =
            (IndexMap::<K, Vec<usize>, FxBuildHasher>::default(), Vec::new());
        for key in keys {
            key.into_iter().for_each(|key| groups.entry(key).or_default().push(of_ops.len()));
            of_ops.push(None);
        }
        let mut distinct = Vec::new();
        for members in groups.into_values().filter(|members| members.len() > 1) {
            members.iter().for_each(|&op| of_ops[op] = Some(distinct.len()));
            distinct.push(Shape { name: name(members[0]), members });
        }
        Self { distinct, of_ops }
    }

    /// The position in `distinct` of what the op at `index` shares.
    pub fn position(&self, index: usize) -> Option<usize> {
        self.of_ops[index]
    }

    /// The name of what the op at `index` shares.
    pub fn name(&self, index: usize) -> Option<&str> {
        Some(&self.distinct[self.position(index)?].name)
    }
}

/// The names of types and statics that the items of `module` have taken.
pub fn taken_names(module: &Module) -> Scope {
    let of_op = |op: &Op| {
        [op.rust_name.clone(), naming::builder(&op.rust_name), naming::operands(&op.rust_name)]
    };
    let others = (module.defs.iter().map(|def| &def.rust_name))
        .chain(module.enums.iter().map(|enumeration| &enumeration.rust_name))
        .chain(module.interfaces.iter().flat_map(|own| [&own.head.path, &own.head.handle]))
        .chain(module.passes.iter().map(|pass| &pass.rust_name))
        .chain(module.constraints.iter().map(|constraint| &constraint.rust_name));
    let mut scope = Scope::default();
    module.ops.iter().flat_map(of_op).chain(others.cloned()).for_each(|name| _ = scope.claim(name));
    scope
}

/// The first of `words`, joined.
pub fn phrase(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let words = words.into_iter().take(MOST_WORDS).map(|word| word.as_ref().to_owned());
    words.collect::<Vec<_>>().join("_")
}

/// `FLOAT_LIKE_BINARY_OP`, for the table of an op with two such operands.
pub fn table_name(op: &Op) -> String {
    let first =
        op.operands.iter().chain(&op.results).find_map(|group| group.constraint.check.as_ref());
    let arity = match op.operands.len() {
        _ if op.operands.iter().any(|group| group.arity.is_list()) => "variadic",
        count => ["nullary", "unary", "binary", "ternary"].get(count).unwrap_or(&"n_ary"),
    };
    naming::shouty(&format!("{}_{arity}_op", first.map_or("", |check| &check.rust_name)))
}

/// `two_operands_attr_type`, for a format that shows those.
pub fn format_name(op: &Op, elements: &[Element]) -> String {
    let mut nouns = Vec::new();
    for element in elements {
        if let Element::FunctionalType(..) = element {
            nouns.push("functional_type".to_owned());
            continue;
        }
        element.each_place(&mut |place, reader| {
            let noun = match (place, reader) {
                (_, Element::Custom(_)) if nouns.last().is_some_and(|last| last == "custom") => {
                    return;
                }
                (_, Element::Custom(_)) => return nouns.push("custom".to_owned()),
                (Place::Attribute(slot), Element::Field(Field { .. })) => {
                    &op.attributes[slot].rust_name
                }
                (Place::Attribute(_) | Place::Parameter(_), _) => "attr",
                (Place::Operands(_), _) => "operand",
                (Place::OperandTypes(_) | Place::ResultTypes(_), _) => "type",
                (Place::Regions(_), _) => "region",
                (Place::Successors(_), _) => "successor",
            };
            nouns
                .push(format!("{noun}{}", if op.arity_of(place).is_list() { "_list" } else { "" }));
        });
    }
    let runs = nouns.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => run[0].clone(),
        count => {
            format!("{}_{}s", ["two", "three", "four"].get(count - 2).unwrap_or(&"many"), run[0])
        }
    });
    if nouns.is_empty() { "attr_dict".to_owned() } else { phrase(runs) }
}

/// `like_operand`, for result types that follow from one.
pub fn inference_name(op: &Op) -> String {
    let Inference::Steps { steps, .. } = &op.inference else {
        return "from_attribute".to_owned();
    };
    phrase(steps.iter().map(|&step| {
        let source = match op.source_of_step(step) {
            None => {
                return op
                    .group(step.target)
                    .map_or_else(String::new, |group| phrase(group.constraint.summary.split(' ')));
            }
            Some(Typed::Operand(_)) => "operand",
            Some(Typed::Result(_)) => "result",
            Some(Typed::Attribute(_)) => "attribute",
        };
        let link = if matches!(step.source, TypeSource::Transform(_)) { "from" } else { "like" };
        format!("{link}_{source}")
    }))
}
