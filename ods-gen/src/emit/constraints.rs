//! The statics of constraints, and a function for each long condition that several of them hold.
//!
//! A dialect's constraints are built from each other, and their conditions are written out in
//! full. Without the functions, StableHLO's would be most of its code.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::items::{Items, binding};
use crate::model::{Constraint, Module, Subject};
use crate::naming::{self, Scope};
use crate::rust::{Expr, Fragment, Node, ToFragment, code, word};

/// A condition of a smaller size reads better where it is used.
const LEAST_SHARED_SIZE: usize = 24;

/// A function of a type and the context.
pub struct Function<'m> {
    name: String,
    /// The variable of `body` that is the type.
    parameter: &'m str,
    body: &'m Expr,
}

pub struct Conditions<'m> {
    pub functions: Vec<Function<'m>>,
    calls: FxHashMap<&'m Expr, Expr>,
}

impl<'m> Conditions<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut search = Search::default();
        for constraint in module.constraints.iter().filter(|it| it.subject == Subject::Type) {
            search.around = vec![Variable { name: "ty", is_type: true }];
            search.visit(&constraint.condition.code, constraint, false);
        }
        let (mut functions, mut calls, mut scope) =
            (Vec::new(), FxHashMap::default(), Scope::default());
        for (body, first) in search.found.into_iter().filter(|(_, first)| first.is_repeated) {
            if let Some(parameter) = only_type(body, &first.around) {
                let name =
                    scope.claim(naming::snake(&format!("is_part_of_{}", first.owner.rust_name)));
                let arguments = [&Expr::variable(parameter), &Expr::variable("ctx")];
                calls.insert(body, Expr::call(name.as_str(), &arguments));
                functions.push(Function { name, parameter, body });
            }
        }
        Self { functions, calls }
    }

    /// `condition` with a call for each part that has a function.
    fn calling(&self, condition: &Expr) -> Expr {
        if condition.size() < LEAST_SHARED_SIZE || self.calls.is_empty() {
            return condition.clone();
        }
        match self.calls.get(condition) {
            Some(call) => call.clone(),
            None => condition.with_parts(|part| self.calling(part)),
        }
    }

    pub fn emit_function(&self, out: &mut Items, function: &Function<'_>) {
        let body = function.body.with_parts(|part| self.calling(part));
        let (name, ty) = (word(&function.name), word(function.parameter));
        let ctx = binding("ctx", body.uses("ctx"));
        out.push(code!(
            "fn $name($ty: Type, $ctx: &Context) -> bool { $body }",
            name,
            ty,
            ctx,
            body
        ));
    }

    pub fn emit_constraint(&self, out: &mut Items, constraint: &Constraint) {
        let (ty, subject, context) = match constraint.subject {
            Subject::Type => ("TypeConstraint", "ty", "ctx"),
            Subject::Attr => ("AttrConstraint", "attr", "ctx"),
            Subject::Region => ("RegionConstraint", "region", "ir"),
            Subject::Successor => ("SuccessorConstraint", "block", "ir"),
        };
        let (whole, is_of_type) = (&constraint.condition.code, constraint.subject == Subject::Type);
        let condition = if is_of_type { self.calling(whole) } else { whole.clone() };
        let [subject, context] = [subject, context].map(|name| binding(name, condition.uses(name)));
        let check = match condition.as_call() {
            // Clippy would have a closure that only passes its parameters on replaced.
            Some((function, _)) if is_of_type && self.calls.contains_key(whole) => {
                function.to_fragment()
            }
            _ => Fragment::closure(&format!("{subject}, {context}"), condition.to_fragment()),
        };
        out.push(code!(
            "static $name: rt::$ty = rt::Constraint { summary: $summary, check: $check };",
            name = word(&constraint.rust_name),
            ty = word(ty),
            summary = constraint.summary,
            check
        ));
    }
}

/// Finds the long junctions of constraints.
#[derive(Default)]
struct Search<'m> {
    found: IndexMap<&'m Expr, Occurrence<'m>, FxBuildHasher>,
    /// The variables that are bound around what is being searched, innermost last.
    around: Vec<Variable<'m>>,
}

#[derive(Clone, Copy)]
struct Variable<'m> {
    name: &'m str,
    /// Whether it is sure to be a `Type`.
    is_type: bool,
}

/// Where a junction is first met.
struct Occurrence<'m> {
    owner: &'m Constraint,
    around: Vec<Variable<'m>>,
    is_repeated: bool,
}

impl<'m> Search<'m> {
    /// Searches `code`, whose parameter is a `Type` if it `is_of_element`. A junction that is met
    /// again is not looked into again.
    fn visit(&mut self, code: &'m Expr, owner: &'m Constraint, is_of_element: bool) {
        if code.size() < LEAST_SHARED_SIZE {
            return;
        }
        let (depth, mut takes_element) = (self.around.len(), false);
        match code.node() {
            Node::Junction(..) => {
                if let Some(known) = self.found.get_mut(code) {
                    known.is_repeated = true;
                    return;
                }
                let around = self.around.clone();
                self.found.insert(code, Occurrence { owner, around, is_repeated: false });
            }
            Node::Let(name, ..) | Node::Closure { parameter: Some(name), .. } => {
                self.around.push(Variable { name, is_type: is_of_element });
            }
            Node::Method { receiver, name, .. } if name == "is_some_and" => {
                takes_element = matches!(receiver.node(), Node::Method { receiver, name, .. }
                    if name == "element_type" && receiver.is_atom());
            }
            _ => {}
        }
        code.node().each_part(&mut |part| self.visit(part, owner, takes_element));
        self.around.truncate(depth);
    }
}

/// The variable that is all that `condition` needs of those `around` it, if that is a `Type`.
fn only_type<'m>(condition: &Expr, around: &[Variable<'m>]) -> Option<&'m str> {
    let mut needed = around.iter().filter(|variable| condition.uses(variable.name));
    let only = needed.next().filter(|only| only.is_type && !condition.is_partial())?;
    needed.next().is_none().then_some(only.name)
}
