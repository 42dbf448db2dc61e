//! The parameters of types and attributes.

use super::{Code, RustType};
use crate::tablegen::Record;

/// A parameter of a `TypeDef` or `AttrDef`. If its record has a `predicate`, that is translated
/// in [`Scope::Parameter`](super::Scope::Parameter).
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its type. An optional type or attribute is an `Option`.
    pub ty: RustType,
    /// The owned value that it has when the text leaves it out, over `ctx`.
    pub default: Option<Code>,
    /// Whether it has a C++ `parser` or `printer` other than the usual one for its type.
    pub hand_written_syntax: bool,
}

/// Whether the `new` of a `TypeDef` or `AttrDef` checks its parameters, and so returns a `Result`.
pub fn has_checks(def: Record<'_>) -> bool {
    fn any_predicate<'r>(mut traits: impl Iterator<Item = Record<'r>>) -> bool {
        traits.any(|item| item.is_a("PredTrait") || any_predicate(item.list("traits").records()))
    }
    let parameters = def.dag("parameters").into_iter().flat_map(|dag| dag.args());
    def.bool("genVerifyDecl") == Some(true)
        || any_predicate(def.list("traits").records())
        || parameters
            .filter_map(|argument| argument.value.as_record())
            .any(is_constrained)
}

/// Whether a parameter's record has a predicate that its Rust type does not already ensure.
pub fn is_constrained(parameter: Record<'_>) -> bool {
    parameter.record("predicate").is_some() && !parameter.is_a("AttrOrTypeDef")
}
