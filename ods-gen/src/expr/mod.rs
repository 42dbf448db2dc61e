//! Turns the code snippets and C++ type names of a `.td` file into trees of Rust.
//!
//! Results are plain data. Their code never panics, and names only `rt`, the core names that a
//! generated file imports, generated items, and the variables that each result documents.
//! What does not translate becomes a [`Hook`]; no check is dropped.

mod attribute;
mod conversion;
mod cpp;
mod directives;
mod enums;
mod evaluate;
mod hook;
mod names;
mod parameter;
mod rule;
mod rust_type;
mod scope;
mod storage;
mod term;

pub use attribute::{AttrValue, Storage};

pub use cpp::declares_method;
pub use directives::directives_of;
pub use enums::{ENUM_CLASSES, enum_width, is_flag_set};
pub use hook::Hook;
pub use parameter::{Parameter, has_checks, is_constrained};
pub use rule::{Bound, Held, Kind, Snippet};
pub use rust_type::{Item, RustType};
pub use scope::{Scope, Variable, VariableKind, Variables};

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::rust::{Expr, Node, Path};
use crate::source::Span;
use crate::tablegen::{Record, Records};
use evaluate::{Evaluator, Memo};
use hook::Hooks;
use names::Names;
use term::Sort;

/// The Rust names of generated items, as seen from the dialect being translated.
pub trait Items<'r> {
    /// The dialect's C++ namespace, without `::mlir`.
    fn namespace(&self) -> &'r str;

    /// The path of the view of a `TypeDef` or `AttrDef`, of the enum of an `EnumInfo`, or of the
    /// handle of a type or attribute interface; `None` if this crate has no such item.
    fn path(&self, record: Record<'r>) -> Option<Path>;

    /// The path of the typed handle of the op whose C++ class is `class`.
    fn op(&self, class: &str) -> Option<Path>;

    /// The flag in the runtime's `Traits` for the op trait that C++ calls `name`.
    fn trait_flag(&self, name: &str) -> Option<&'static str>;

    /// The name of the variant or flag of `enumeration` for its `case`.
    fn case(&self, enumeration: Record<'r>, case: Record<'r>) -> String;

    /// The name of the getter of `parameter` on the view of the `TypeDef` or `AttrDef` `def`.
    fn getter(&self, def: Record<'r>, parameter: &str) -> String;
}

/// A translated predicate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    /// A `bool` over the variables of its [`Scope`].
    pub code: Expr,
    /// Whether all of it is enforced with no hook.
    pub complete: bool,
}

impl Condition {
    /// Whether the condition holds for everything.
    pub fn is_trivial(&self) -> bool {
        *self.code.node() == Node::Bool(true)
    }
}

/// A translated type transform or `builderCall`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TypeExpr {
    /// A `Type` over `ctx`; a transform has one hole, for its source.
    pub code: Expr,
    /// Whether the code gives a `Vec<Type>` instead.
    pub list: bool,
}

impl TypeExpr {
    /// The transform from a shaped type to a list with the type of each of its elements.
    pub fn each_element() -> Self {
        let (source, ctx) = (Expr::from(Node::Hole(0)), Expr::variable("ctx"));
        let element = source.method("element_or_self", &[&ctx]);
        let repeated =
            Expr::call("rt::constraints::repeated", &[&Expr::variable("count"), &element]);
        let types = source
            .method("element_count", &[&ctx])
            .method("and_then", &[&Expr::closure("count", repeated)]);
        let rule = Expr::string("each element has a value");
        Self { code: Expr::call("rt::constraints::derived", &[&types, &rule]).tried(), list: true }
    }

    /// Whether the code uses `?`, and so must stand in a function that returns `Result`.
    pub fn is_fallible(&self) -> bool {
        self.code.is_partial()
    }

    /// Whether it calls no hook. Under `--import`, an error from one that does is no verdict.
    pub fn is_complete(&self) -> bool {
        !self.code.calls_hook()
    }

    /// The code of a transform of `source`: a `Type`, or a `&[Type]` if it was declared a list.
    pub fn apply(&self, source: Expr) -> Expr {
        self.code.fill(&[source])
    }
}

/// Ops that are alike mostly follow each other.
const REMEMBERED_OPS: usize = 4;

/// A condition, which is the same for all ops with these parts and members.
struct OpCondition {
    variables: Vec<Variable>,
    members: String,
    condition: Condition,
}

/// Translates the snippets of one dialect, each record once.
pub struct Translator<'r> {
    names: Names<'r>,
    hooks: Hooks,
    memo: Memo<'r>,
    conditions: FxHashMap<(Record<'r>, std::mem::Discriminant<Scope<'static>>), Condition>,
    /// What the predicate of each trait came to for the last few kinds of op.
    of_ops: FxHashMap<Record<'r>, Vec<OpCondition>>,
    buildables: FxHashMap<&'r str, TypeExpr>,
    attributes: FxHashMap<Record<'r>, AttrValue>,
}

impl<'r> Translator<'r> {
    /// A translator for the dialect that sees `items`.
    pub fn new(files: &'r [Records], items: impl Items<'r> + 'r, import: bool) -> Self {
        Self {
            names: Names::new(files, Box::new(items), import),
            hooks: Hooks::default(),
            memo: Memo::default(),
            conditions: FxHashMap::default(),
            of_ops: FxHashMap::default(),
            buildables: FxHashMap::default(),
            attributes: FxHashMap::default(),
        }
    }

    fn evaluate<'a, T>(
        &'a mut self,
        owner: Record<'r>,
        diagnostics: &mut Diagnostics,
        evaluate: impl FnOnce(&mut Evaluator<'a, 'r>) -> T,
    ) -> T {
        let mut evaluator = Evaluator::new(&self.names, &mut self.hooks, &mut self.memo, owner);
        let result = evaluate(&mut evaluator);
        diagnostics.extend(evaluator.into_errors());
        result
    }

    /// The `predicate` of `owner`, which is a constraint or a `PredTrait`.
    pub fn condition(
        &mut self,
        owner: Record<'r>,
        scope: Scope<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Condition {
        let property = owner.is_a("Property").then(|| self.attribute(owner, diagnostics));
        let Some(predicate) = owner.record("predicate").or(property.as_ref().map(|_| owner)) else {
            return Condition { code: true.into(), complete: true };
        };
        let key = scope.without_variables().map(|scope| {
            (if property.is_some() { owner } else { predicate }, std::mem::discriminant(&scope))
        });
        if let Some(known) = key.and_then(|key| self.conditions.get(&key)) {
            return known.clone();
        }
        let of_op = match scope {
            Scope::Op { variables, members } => Some((&**variables, members)),
            _ => None,
        };
        let mut alike = of_op.and(self.of_ops.get(&owner)).into_iter().flatten();
        if let Some(known) = alike.find(|known| Some((&*known.variables, &*known.members)) == of_op)
        {
            return known.condition.clone();
        }
        let errors = diagnostics.error_count();
        let term = self.evaluate(owner, diagnostics, |evaluator| {
            evaluator.enter(scope);
            match &property {
                Some(property) => evaluator.property_condition(owner, property),
                None => evaluator.predicate(predicate, true),
            }
        });
        let complete = !term.calls_hook() && !self.names.admits_hidden_shape(&term);
        let condition = Condition { code: term.expr, complete };
        self.conditions.extend(key.map(|key| (key, condition.clone())));
        if let Some((variables, members)) = of_op.filter(|_| diagnostics.error_count() == errors) {
            let known = self.of_ops.entry(owner).or_default();
            known.truncate(REMEMBERED_OPS - 1);
            let (variables, members) = (variables.to_vec(), members.to_owned());
            known.insert(0, OpCondition { variables, members, condition: condition.clone() });
        }
        condition
    }

    /// The condition that the C++ `text` of `owner` is, if all of it translates with no hook.
    pub fn exact_condition(
        &mut self,
        owner: Record<'r>,
        text: &str,
        span: Span,
        scope: Scope<'_>,
    ) -> Option<Expr> {
        // What is wrong with the text is for the hook's author to settle.
        let term = self.evaluate(owner, &mut Diagnostics::new(), |evaluator| {
            evaluator.enter(scope);
            evaluator.whole_condition(text, span)
        });
        term.map(|term| term.expr)
    }

    /// The `transformer` of a `TypesMatchWith`, whose source is one type or, if `from_list`, several.
    pub fn transform(
        &mut self,
        owner: Record<'r>,
        from_list: bool,
        diagnostics: &mut Diagnostics,
    ) -> TypeExpr {
        let text = owner.field("transformer").expect("a `TypesMatchWith` has a transformer");
        let source = if from_list { Sort::List(Box::new(Sort::TYPE)) } else { Sort::TYPE };
        let list = owner.is_a("RangedTypesMatchWith");
        self.evaluate(owner, diagnostics, |evaluator| evaluator.type_expr(text, Some(source), list))
    }

    /// The one type that a type constraint allows, if it has a `builderCall`.
    /// `Variadic` and `Optional` are looked through.
    pub fn buildable(
        &mut self,
        constraint: Record<'r>,
        diagnostics: &mut Diagnostics,
    ) -> Option<TypeExpr> {
        let is_group = constraint.is_a("Variadic") || constraint.is_a("Optional");
        let owner = if is_group { constraint.record("baseType")? } else { constraint };
        let text = owner.filled("builderCall")?;
        let code = text.as_str()?;
        if !self.buildables.contains_key(code) {
            let made = self
                .evaluate(owner, diagnostics, |evaluator| evaluator.type_expr(text, None, false));
            self.buildables.insert(code, made);
        }
        self.buildables.get(code).cloned()
    }

    /// The `TypeDef` that a type constraint's `cppType` names: such a type is printed without
    /// its dialect and mnemonic.
    pub fn type_def(&self, constraint: Record<'r>) -> Option<Item> {
        match self.cpp_type(cpp_class(constraint)?)? {
            RustType::TypeDef(item) => Some(item),
            _ => None,
        }
    }

    /// The Rust type for a C++ type, if the table of names has one.
    pub fn cpp_type(&self, name: &str) -> Option<RustType> {
        self.names.rust_type(&cpp::type_name(name)?)
    }

    /// What an import leaves open with no hook for it.
    pub fn tolerated(&self) -> impl Iterator<Item = &Diagnostic> {
        self.hooks.tolerated.iter()
    }

    /// The methods that the dialect's `Hooks` trait needs for all that was translated.
    pub fn into_hooks(self) -> Vec<Hook> {
        self.hooks.into_vec()
    }
}

/// The C++ class of the types that `constraint` allows. The field had another name before MLIR 20.
fn cpp_class(constraint: Record<'_>) -> Option<&str> {
    constraint.string("cppType").or_else(|| constraint.string("cppClassName"))
}
