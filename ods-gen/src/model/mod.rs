//! Ops, types, attributes, enums and interfaces as plain data, each with its place in the source.
//!
//! A model has passed every check, and every Rust name in it is final, so emission cannot fail.

mod accessors;
mod bytecode;
mod constraint;
mod def;
mod enums;
mod hook;
mod interface;
mod op;
mod parts;
mod pass;
mod relations;
mod rule;
mod solver;
pub mod syntax;

pub use accessors::{Accessor, Getters};
pub use bytecode::{PropertyEncoding, SlotEncoding};
pub use constraint::{AttrKind, Constraint, Subject, TypeConstraint};
pub use def::{Alias, Def, DefKind, DefRef, Parameter};
pub use enums::{Enum, EnumCase, EnumKind, EnumMethod};
pub use hook::{Hook, HookKind, StandardHook, StandardMethod, Unwritten};
pub use interface::{Function, Implementation, Interface, InterfaceKind, InterfaceRef, Method};
pub use op::{Behaviour, Check, Effect, Inference, Op, ResultNames, Supplier, Syntax};
pub use parts::{
    Argument, Arity, AttrSlot, Group, GroupSizes, PartGroup, Presence, SlotRole, ValueGroup,
};
pub use pass::{Anchor, OptionForm, Pass, PassOption, Statistic};
pub use relations::{TypeRelation, TypeSource, TypeStep, Typed};
pub use rule::{Rule, RuleSet, SourcePart, Step};

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::rust::Ty;

/// What to make of the records.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The dialects to generate; if empty, all that have no `RustModule`.
    pub dialects: Vec<String>,
    /// Whether hooks are optional, and what only we would refuse is merely reported.
    pub import: bool,
    /// Whether the ports that come with ods are used.
    pub ports: bool,
}

/// Everything that is generated.
#[derive(Debug, Default)]
pub struct Model {
    /// One for each dialect, or one for a file that has none.
    pub modules: Vec<Module>,
}

/// What goes into one file of Rust.
#[derive(Debug, Default)]
pub struct Module {
    /// The name of the dialect or, without one, of the first input file.
    pub name: String,
    /// The names of the input files, without their folders.
    pub sources: Vec<String>,
    /// The dialect.
    pub dialect: Option<Dialect>,
    /// The enums.
    pub enums: Vec<Arc<Enum>>,
    /// The methods that `RustEnumMethod`s add to the enums, by the Rust names of those.
    pub enum_methods: FxHashMap<String, Vec<EnumMethod>>,
    /// The interfaces.
    pub interfaces: Vec<Interface>,
    /// The types and attributes.
    pub defs: Vec<Def>,
    /// The ops.
    pub ops: Vec<Op>,
    /// The passes.
    pub passes: Vec<Pass>,
    /// The rewrite rules of each file that has any.
    pub rule_sets: Vec<RuleSet>,
    /// The generated types that may have a `Canonicalize` hook.
    pub canonicalizers: Vec<String>,
    /// The dialects of `ods_defs` that its code names.
    pub bundled_dialects: BTreeSet<String>,
    /// The distinct constraints on the parts of the ops.
    pub constraints: Vec<Arc<Constraint>>,
    /// Every function that is left to the user.
    pub hooks: Vec<Hook>,
    /// Whether its code calls `ods_ports`.
    pub is_ported: bool,
    /// Whether a hook may be left unwritten.
    pub hooks_are_optional: bool,
    /// What would have been refused, were the dialect not imported.
    pub tolerated: Vec<Diagnostic>,
    /// The dialects whose types or attributes it uses, but whose Rust code is nowhere.
    pub missing_dialects: Vec<String>,
}

impl Module {
    /// The rewrite rules of all its files.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.rule_sets.iter().flat_map(|set| &set.rules)
    }

    /// The name of the struct that implements `Hooks`.
    pub fn hooks_owner(&self) -> &str {
        self.dialect.as_ref().map_or("Rules", |dialect| &dialect.rust_name)
    }
}

/// How many operands, results and attributes are declared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ConstraintCounts {
    /// All of them.
    pub total: usize,
    /// Those whose constraint is enforced with no hook.
    pub translated: usize,
}

impl ConstraintCounts {
    /// The counts for one op.
    pub fn of(op: &Op) -> Self {
        let values = op.operands.iter().chain(&op.results).map(|group| &group.constraint.check);
        let declared = op.attributes.iter().filter(|slot| !slot.role.is_computed());
        let checks = values.chain(declared.map(|slot| &slot.kind.check));
        let count = |check: &Option<Arc<Constraint>>| Self {
            total: 1,
            translated: check.as_ref().is_none_or(|check| check.condition.complete).into(),
        };
        checks.map(count).sum()
    }
}

impl std::iter::Sum for ConstraintCounts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |sum, more| Self {
            total: sum.total + more.total,
            translated: sum.translated + more.translated,
        })
    }
}

/// A dialect's own settings.
#[derive(Debug)]
pub struct Dialect {
    /// The name of its struct: `ToyDialect`.
    pub rust_name: String,
    /// The summary and the description.
    pub docs: Docs,
    /// The hooks that its struct implements.
    pub hooks: Vec<StandardHook>,
    /// The dialects that are registered along with it.
    pub dependencies: Vec<Dependency>,
    /// The attributes that it puts on the ops of any dialect.
    pub discardable_attrs: Vec<DiscardableAttr>,
}

/// One of a dialect's `dependentDialects`.
#[derive(Debug)]
pub struct Dependency {
    /// Its name in the IR.
    pub name: String,
    /// The module that holds its code. Without one, all of it is kept as text.
    pub module: Option<String>,
}

/// One of a dialect's `discardableAttrs`.
#[derive(Debug)]
pub struct DiscardableAttr {
    /// Its name, with the dialect's.
    pub name: String,
    /// The name of its constant.
    pub constant: String,
    /// The type of its value.
    pub view: Ty,
}

/// What a definition says about itself.
#[derive(Clone, Debug, Default)]
pub struct Docs {
    /// One line, or nothing.
    pub summary: String,
    /// Markdown as written, with its indentation.
    pub description: String,
}
