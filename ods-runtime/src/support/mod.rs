//! What generated code calls, so that it is written once and not for each definition.
//!
//! Only the traits and the error here are for users.

mod accessors;
mod builders;
mod enums;
mod handles;
mod kept_text;
pub mod rules;
pub mod typed_op;

pub use accessors::share;
pub use builders::{add, copy_each, typed};
pub use enums::{FlagSyntax, UnknownCase, find_case, find_value, is_union, spelling};
pub use handles::{DialectAttr, DialectType, TypedDialect};
pub use kept_text::{
    KeptText, ONLY_TEXT, attr_of_text, print_kept_text, type_of_text, unless_unwritten,
};

pub use crate::by_name::{Reflect, Reflection};
pub use crate::sub_elements::{Rebuild, Rebuilder, probe};
pub use crate::text::DeclaredArguments;
pub use crate::text::unwritten::Directive;
use crate::{Error, Ir, Op, Result, Type, Types, Value, bail, ensure};

/// The union of the [`Traits`](crate::Traits) with these names.
#[macro_export]
#[doc(hidden)]
macro_rules! traits {
    ($($name:ident),* $(,)?) => {
        $crate::Traits::of(&[$($crate::Traits::$name),*])
    };
}

/// An error with the message `failure`, unless the condition `holds`.
pub fn require(holds: bool, failure: &str) -> Result {
    ensure!(holds, "{failure}");
    Ok(())
}

/// The verdict of a trait that is a predicate.
pub fn verify_that(summary: &str, holds: bool) -> Result {
    ensure!(holds, "failed to verify that {summary}");
    Ok(())
}

/// Checks that an op with one of these `names` holds `op`, at any depth.
pub fn has_ancestor(op: Op, ir: &Ir, names: &[&str]) -> Result {
    let is_inside = op.ancestors(ir).skip(1).any(|outer| names.contains(&outer.name(ir)));
    let choice = if names.len() > 1 { "to be one of " } else { "" };
    ensure!(is_inside, "expects ancestor op {choice}'{}'", names.join(", "));
    Ok(())
}

/// The first of the `types` of the group `name`, from which another is inferred.
pub fn first(types: &[Type], name: &str) -> Result<Type> {
    let empty = || Error::new(format!("cannot infer its result types, since '{name}' is empty"));
    types.first().copied().ok_or_else(empty)
}

/// The types of all groups of results.
pub fn concat(groups: &[&[Type]]) -> Types {
    groups.iter().copied().flatten().copied().collect()
}

/// Names the first value of each group of results as the definition does.
pub fn name_results_as_declared(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    for (index, group) in op.info(ir).results.iter().enumerate() {
        if let Some(&first) = op.result_group(ir, index).first() {
            name(first, group.name);
        }
    }
}

/// Names the first result `text`.
pub fn name_first_result(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str), text: &str) {
    if let Some(&first) = op.results(ir).first() {
        name(first, text);
    }
}

#[doc(hidden)]
impl Op {
    /// The type that the attribute in `slot` is or has.
    pub fn type_of_property(self, ir: &Ir, slot: usize) -> Result<Type> {
        let attr = self.property_or_default(ir, slot);
        match attr.and_then(|attr| attr.as_type(ir).or_else(|| attr.ty(ir))) {
            Some(ty) => Ok(ty),
            None => bail!(
                "cannot infer its result types, since attribute '{}' has no type",
                self.info(ir).attributes[slot].name
            ),
        }
    }
}
