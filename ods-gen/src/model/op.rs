//! An op and how it behaves.

use super::syntax::OpFormat;
use super::{
    Argument, Arity, AttrSlot, Docs, Function, GroupSizes, Implementation, PartGroup, StandardHook,
    TypeRelation, TypeStep, Typed, ValueGroup,
};
use crate::rust::{Code, Expr, Node};
use crate::source::Span;

/// One op definition.
#[derive(Debug)]
pub struct Op {
    /// The name in the IR, with the dialect's: `toy.add`.
    pub name: String,
    /// The name of the typed handle: `AddOp`.
    pub rust_name: String,
    /// The name of its `static`.
    pub table: String,
    /// The name of the function that takes the op's required parts.
    pub constructor: String,
    /// The name in the `def`.
    pub span: Span,
    /// The summary and the description.
    pub docs: Docs,
    /// The groups of operands.
    pub operands: Vec<ValueGroup>,
    /// The groups of results.
    pub results: Vec<ValueGroup>,
    /// Declared attributes and properties, then the segment sizes that traits add.
    pub attributes: Vec<AttrSlot>,
    /// Operands and declared attributes, in the order written.
    pub arguments: Vec<Argument>,
    /// The regions. Only the last may be variadic.
    pub regions: Vec<PartGroup>,
    /// The successors. Only the last may be variadic.
    pub successors: Vec<PartGroup>,
    /// How the operands are split into groups.
    pub operand_sizes: GroupSizes,
    /// How the results are split into groups.
    pub result_sizes: GroupSizes,
    /// The names of the op's traits and interfaces, without namespace or parameters, as in
    /// `NativeOpTrait<"IsTerminator">`.
    pub trait_names: Vec<String>,
    /// The full name of the op that may be left out at the end of each region.
    pub implicit_terminator: Option<String>,
    /// What the traits say about the types of operands, results and attributes.
    pub relations: Vec<TypeRelation>,
    /// Where the result types come from when nobody gives them.
    pub inference: Inference,
    /// Whether that rests on a hook which an import may leave unwritten.
    pub may_lack_inference: bool,
    /// Whether a hook or a predicate checks more than the constraints on the parts.
    pub has_verifier: bool,
    /// Its custom form.
    pub syntax: Syntax,
    /// Its `assemblyFormat`, as written.
    pub format_text: Option<String>,
    /// The entries of its list of traits, by the names that its author used.
    pub listed_traits: Vec<String>,
    /// What else its traits and fields ask for.
    pub behaviour: Behaviour,
}

/// What an op's traits and fields add to its table and its handle.
#[derive(Debug, Default)]
pub struct Behaviour {
    /// The names of its flags in the runtime's `Traits`.
    pub flags: Vec<&'static str>,
    /// The names of the traits that the runtime does not know.
    pub markers: Vec<String>,
    /// The full names of the ops that it may be directly inside; empty for any.
    pub parents: Vec<String>,
    /// The dialect whose prefix is left out in its regions.
    pub default_dialect: Option<String>,
    /// Its effects, if it declares them.
    pub effects: Option<Vec<Effect>>,
    /// What is checked once its parts fit their constraints.
    pub checks: Vec<Check>,
    /// What is checked once the ops inside it are verified.
    pub region_checks: Vec<Check>,
    /// Its hooks, each with who supplies it.
    pub hooks: Vec<(StandardHook, Supplier)>,
    /// Whether its shared inference only guides builders and parsers.
    pub infers_loosely: bool,
    /// The names of its results, when no hook gives them.
    pub result_names: Option<ResultNames>,
    /// The interfaces that it implements.
    pub interfaces: Vec<Implementation>,
    /// The constant expressions that it lists among its interfaces.
    pub vtables: Vec<Expr>,
    /// Its `RustBuilder`s.
    pub builders: Vec<Function>,
    /// The getters of its `DerivedAttr`s.
    pub derived: Vec<Function>,
    /// The code of its `RustItems`.
    pub items: Vec<Code>,
}

impl Behaviour {
    /// Adds `flag`, unless it is there.
    pub fn add_flag(&mut self, flag: &'static str) {
        if !self.flags.contains(&flag) {
            self.flags.push(flag);
        }
    }

    /// Whether the op has `hook`, from any supplier.
    pub fn has_hook(&self, hook: StandardHook) -> bool {
        self.hooks.iter().any(|(known, _)| known.name == hook.name)
    }
}

/// Who supplies a hook.
#[derive(Debug)]
pub enum Supplier {
    /// The user, in an `impl` of the hook's trait.
    Impl,
    /// The function with this path or, for a hook of several methods, the module.
    Shared(Expr),
}

/// One step of an op's verification.
#[derive(Debug)]
pub enum Check {
    /// A `bool` over `op` and `ir`, and the words for what it asks.
    Condition(Expr, String),
    /// The path of a `fn(Op, &Ir) -> Result`.
    Function(Expr),
}

/// A declared effect on memory.
#[derive(Debug)]
pub struct Effect {
    /// The variant of the runtime's `EffectKind`.
    pub kind: &'static str,
    /// The operand or result group that it happens to.
    pub target: Option<Typed>,
    /// The resource, unless it is the default one.
    pub resource: Option<String>,
}

/// The names of an op's results in text.
#[derive(Debug)]
pub enum ResultNames {
    /// Each group has the name that the definition gives it.
    Declared,
    /// The first result has this name.
    Fixed(String),
}

/// An op's custom form.
#[derive(Debug)]
pub enum Syntax {
    /// It has none.
    Generic,
    /// Its `assemblyFormat`.
    Format(OpFormat),
    /// Its `Syntax` hook.
    Hook,
}

/// Where an op's result types come from when nobody gives them.
#[derive(Debug)]
pub enum Inference {
    /// They must be given.
    None,
    /// Each follows from the operands, the attributes and earlier steps.
    Steps {
        /// One step for each group of results.
        steps: Vec<TypeStep>,
        /// Whether the verifier holds the op to these types, besides checking its traits.
        binding: bool,
    },
    /// The op's `InferResultTypes` hook.
    Hook,
    /// `FirstAttrDerivedResultType`, which guides builders and binds nobody.
    FirstAttribute,
}

impl Op {
    /// Whether the op has the trait or interface `name`; see [`Op::trait_names`].
    pub fn has_trait(&self, name: &str) -> bool {
        self.trait_names.iter().any(|known| known == name)
    }

    /// The operands or results that `typed` stands for, unless it is an attribute.
    pub fn group(&self, typed: Typed) -> Option<&ValueGroup> {
        match typed {
            Typed::Operand(index) => Some(&self.operands[index]),
            Typed::Result(index) => Some(&self.results[index]),
            Typed::Attribute(_) => None,
        }
    }

    /// What reads `typed`, over `op` and `ir`: a `Value`, an `Option<Value>`, a `&[Value]` for any
    /// list, or an `Option<Attr>`.
    pub fn access(&self, typed: Typed) -> Expr {
        let get = |method, index: usize| {
            Expr::variable("op").method(method, &[&Expr::variable("ir"), &index.into()])
        };
        let (groups, index, single, group) = match typed {
            Typed::Operand(index) => (&self.operands, index, "operand", "operand_group"),
            Typed::Result(index) => (&self.results, index, "result", "result_group"),
            Typed::Attribute(slot) => return get("property_or_default", slot),
        };
        match groups[index].arity {
            _ if groups[index].is_fixed => get(single, index),
            Arity::Single => Node::Index(get(group, index), Expr::int(0)).into(),
            Arity::Optional => get(group, index).method("first", &[]).method("copied", &[]),
            Arity::Variadic | Arity::Nested { .. } => get(group, index),
        }
    }
}
