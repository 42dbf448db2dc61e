//! What the `$names` of a rule stand for, and the variables that hold it.

use super::signature::Signature;
use super::{Checked, Compiler, no_match};
use crate::diagnostic::Diagnostic;
use crate::expr::{Bound, Held, Kind};
use crate::model::Step;
use crate::naming;
use crate::rust::{Expr, Node, Prefix};
use crate::source::Span;
use crate::tablegen::Record;

/// Where something comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    /// It is known once the source has matched.
    Matched,
    /// It is a result of the op that is replaced.
    Root,
    /// It exists only once the rule builds.
    Built,
}

/// A value, an attribute or whatever else a name can stand for.
#[derive(Clone)]
pub(super) struct Entity<'r> {
    pub kind: Kind,
    pub code: Expr,
    pub origin: Origin,
    /// The constraints that the type of each of its values is known to meet.
    pub types: Vec<Record<'r>>,
    /// What `$name__0`, `$name__1` and so on stand for, if there are several results.
    pub parts: Vec<Entity<'r>>,
}

impl<'r> Entity<'r> {
    pub fn new(kind: Kind, code: Expr, origin: Origin) -> Self {
        Self { kind, code, origin, types: Vec::new(), parts: Vec::new() }
    }

    pub fn bound(&self) -> Bound {
        Bound { kind: self.kind.clone(), code: self.code.clone() }
    }

    /// Its values as a slice, if it is made of values.
    pub fn slice(&self) -> Option<Expr> {
        match self.kind {
            Kind::Value => Some(Expr::array([self.code.clone()]).borrowed()),
            Kind::OptionalValue => Some(self.code.method("as_slice", &[])),
            Kind::Values => Some(self.code.borrowed()),
            _ => None,
        }
    }

    /// The group of results with this number.
    pub fn part(&self, index: usize, span: Span) -> Checked<Self> {
        let parts = match self.kind {
            Kind::Value | Kind::OptionalValue | Kind::Values if self.parts.is_empty() => {
                std::slice::from_ref(self)
            }
            _ => &self.parts,
        };
        parts.get(index).cloned().ok_or_else(|| {
            let error = Diagnostic::error(span, format!("there is no result {index} here"));
            error.help(format!("the count of results is {}, and the first is `__0`", parts.len()))
        })
    }
}

/// All values of `entities`, which are made of values, as one list.
pub(super) fn joined(entities: &[Entity<'_>]) -> Expr {
    match entities {
        [only] if only.kind == Kind::Values => only.code.clone(),
        _ if entities.iter().all(|entity| entity.kind == Kind::Value) => {
            Expr::array(entities.iter().map(|entity| entity.code.clone()))
        }
        _ => Expr::call(
            "joined",
            &[&Expr::array(entities.iter().filter_map(Entity::slice)).borrowed()],
        ),
    }
}

/// `name` without a final `__N`, and that number.
pub(super) fn split_index(name: &str) -> (&str, Option<usize>) {
    let parts = name.rsplit_once("__").and_then(|(name, index)| Some((name, index.parse().ok()?)));
    parts.map_or((name, None), |(name, index)| (name, Some(index)))
}

impl<'r> Compiler<'_, 'r, '_> {
    /// A variable that is called like `name`.
    pub(super) fn variable(&mut self, name: &str) -> String {
        self.variables.claim(naming::snake(name))
    }

    /// Adds `step` as early as what it needs allows.
    pub(super) fn push(&mut self, origin: Origin, step: Step) {
        if origin == Origin::Built { &mut self.building } else { &mut self.matching }.push(step);
    }

    /// `entity` in a variable, which is called like `name` if it is new.
    pub(super) fn hold(&mut self, name: &str, entity: Entity<'r>) -> Entity<'r> {
        if matches!(entity.code.node(), Node::Variable(_)) {
            return entity;
        }
        let variable = self.variable(name);
        let code = Expr::variable(&variable);
        self.push(entity.origin, Step::Let(variable, entity.code));
        Entity { code, ..entity }
    }

    /// Declines unless `condition` holds.
    pub(super) fn require(&mut self, condition: Expr) {
        if condition != true.into() {
            self.matching.push(Step::Do(Expr::call("require", &[&condition]).tried()));
        }
    }

    /// Declines if `entity` is absent.
    pub(super) fn present(&mut self, name: &str, entity: Entity<'r>) -> Entity<'r> {
        let kind = match &entity.kind {
            Kind::OptionalValue => Kind::Value,
            Kind::Attr(held) if held.is_optional => {
                Kind::Attr(Held { is_optional: false, ..held.clone() })
            }
            _ => return entity,
        };
        let code = entity.code.method("ok_or", &[&no_match()]).tried();
        self.hold(name, Entity { kind, code, ..entity })
    }

    /// The values of the list `entity`, called like `names`. Declines if their numbers differ.
    pub(super) fn elements(&mut self, names: &[&str], entity: &Entity<'r>) -> Vec<Entity<'r>> {
        let variables: Vec<_> = names.iter().map(|name| self.variable(name)).collect();
        let elements = variables.iter().map(|variable| Entity {
            types: entity.types.clone(),
            ..Entity::new(Kind::Value, Expr::variable(variable), entity.origin)
        });
        let elements = elements.collect();
        self.push(entity.origin, Step::Elements(variables, entity.code.clone()));
        elements
    }

    /// What a name on the typed op `op` stands for: its results, or without any, the op.
    pub(super) fn results_of(
        &mut self,
        name: &str,
        op: &Expr,
        signature: &Signature<'r>,
        origin: Origin,
    ) -> Entity<'r> {
        let mut parts = Vec::new();
        for group in &signature.results {
            let part = Entity::new(group.kind(), signature.read(op, group), origin);
            let name = if signature.results.len() == 1 { name } else { &group.name };
            parts.push(self.hold(name, Entity { types: vec![group.constraint], ..part }));
        }
        match parts.len() {
            0 => Entity::new(Kind::Op, op.prefixed(Prefix::Dereference), origin),
            1 => parts.remove(0),
            _ => self.pack(name, parts, origin),
        }
    }

    /// Several results under one name.
    pub(super) fn pack(
        &mut self,
        name: &str,
        parts: Vec<Entity<'r>>,
        origin: Origin,
    ) -> Entity<'r> {
        let all = self.hold(name, Entity::new(Kind::Values, joined(&parts), origin));
        Entity { parts, ..all }
    }

    /// What `$name`, which is used at `span`, stands for.
    pub(super) fn lookup(&self, name: &str, span: Span) -> Checked<Entity<'r>> {
        if let Some((entity, _)) = self.names.get(name) {
            return Ok(entity.clone());
        }
        let (stem, index) = split_index(name);
        if let (Some((entity, _)), Some(index)) = (self.names.get(stem), index) {
            return entity.part(index, span);
        }
        let error = Diagnostic::error(span, format!("`${stem}` is not bound"));
        let known = self.names.keys().map(|known| format!("${known}"));
        let suggested = error.clone().did_you_mean(&format!("${stem}"), known);
        Err(match suggested == error {
            true => error.help("bind it in the source, or on an op that is built earlier"),
            false => suggested,
        })
    }

    /// Lets `$name` stand for something that the rule builds or computes.
    pub(super) fn define(&mut self, name: &'r str, span: Span, entity: Entity<'r>) -> Checked<()> {
        match self.names.insert(name, (entity, span)) {
            Some((_, first)) if name != "_" => {
                Err(Diagnostic::error(span, format!("`${name}` is bound already"))
                    .note(first, "it is bound here")
                    .help(format!("give this another name, or write `${name}` alone to use that")))
            }
            _ => Ok(()),
        }
    }
}
