//! Expressions: how they are made, and what can be asked of them.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use quote::ToTokens;
use rustc_hash::FxBuildHasher;

use super::code::names;
use super::print::Precedence;
use super::{Junction, Path, Ty};

/// A Rust expression. It holds no parentheses; they are added where it is printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    shared: Arc<Shared>,
    facts: Facts,
}

#[derive(Debug)]
struct Shared {
    node: Node,
    /// Large conditions are parts of many others, and are hashed with each.
    hash: OnceLock<u64>,
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl Eq for Shared {}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Shared { node, hash } = &*self.shared;
        state.write_u64(*hash.get_or_init(|| FxBuildHasher.hash_one(node)));
    }
}

/// What follows for an expression from its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Facts {
    is_partial: bool,
    calls_hook: bool,
    guesses: bool,
    /// How many nodes and written names it has.
    size: u32,
}

/// The outermost part of an [`Expr`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// `true` or `false`.
    Bool(bool),
    /// An integer of whatever type is expected.
    Int(i64),
    /// A finite float, as the bits of an `f64`.
    Float(u64),
    /// A string.
    Str(String),
    /// A local variable.
    Variable(String),
    /// The place of the argument with this number; see [`Expr::fill`].
    Hole(usize),
    /// A constant or a function, with the types that it is given.
    Path(Path, Vec<Ty>),
    /// A method of the dialect's `Hooks`, as a function.
    Hook(String),
    /// A function and its arguments.
    Call(Expr, Vec<Expr>),
    /// A call of a method.
    Method {
        /// What it is called on.
        receiver: Expr,
        /// Its name.
        name: String,
        /// The types that it is given.
        types: Vec<Ty>,
        /// The other arguments.
        arguments: Vec<Expr>,
    },
    /// An operator before its operand.
    Prefix(Prefix, Expr),
    /// An arithmetic or bitwise operator between its operands.
    Infix(Expr, &'static str, Expr),
    /// A comparison.
    Compare(Expr, Relation, Expr, Operands),
    /// Two or more conditions with `&&` or `||` between them.
    Junction(Junction, Vec<Expr>),
    /// `value as T`.
    Cast(Expr, Ty),
    /// `value?`.
    Try(Expr),
    /// `list[index]`.
    Index(Expr, Expr),
    /// `[a, b]`.
    Array(Vec<Expr>),
    /// `vec![a, b]`.
    Vec(Vec<Expr>),
    /// A closure.
    Closure {
        /// Its one parameter, if it has any.
        parameter: Option<String>,
        /// Whether that is written `&name`.
        takes_reference: bool,
        /// Its value.
        body: Expr,
    },
    /// `{ let name = value; body }`.
    Let(String, Expr, Expr),
    /// `if test { then } else { otherwise }`.
    If(Expr, Expr, Expr),
    /// An expression that takes for granted what only C++ could tell.
    Guess(Expr),
    /// Any other expression, as its author wrote it, and the expressions in its holes.
    Written(Arc<Written>, Vec<Expr>),
}

/// An operator before its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prefix {
    /// `!`.
    Not,
    /// `-`.
    Negate,
    /// `&`.
    Borrow,
    /// `*`.
    Dereference,
}

/// What a comparison asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// `==`.
    Equal,
    /// `!=`.
    NotEqual,
    /// `<`.
    Less,
    /// `<=`.
    AtMost,
    /// `>`.
    Greater,
    /// `>=`.
    AtLeast,
}

/// What is known of the two sides of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operands {
    /// They have one type, whose order is total.
    Alike,
    /// They are floats, which may have no order.
    Floats,
    /// Nothing.
    Unknown,
}

/// The text of an expression that has no [`Node`] of its own.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Written {
    /// The text before each hole, with how tightly the hole must hold together.
    pub(super) pieces: Vec<(String, Precedence)>,
    /// The text after the last hole.
    pub(super) end: String,
    pub(super) precedence: Precedence,
    /// The names in the text.
    pub(super) names: Vec<String>,
    /// Whether the text is one literal.
    pub(super) is_literal: bool,
    /// Whether the text has a `?`.
    pub(super) is_partial: bool,
}

impl Node {
    /// Calls `visit` on each expression directly in it.
    pub fn each_part<'n>(&'n self, visit: &mut dyn FnMut(&'n Expr)) {
        match self {
            Self::Bool(_) | Self::Int(_) | Self::Float(_) | Self::Str(_) => {}
            Self::Variable(_) | Self::Hole(_) | Self::Path(..) | Self::Hook(_) => {}
            Self::Call(first, rest) | Self::Method { receiver: first, arguments: rest, .. } => {
                visit(first);
                rest.iter().for_each(visit)
            }
            Self::Prefix(_, part)
            | Self::Cast(part, _)
            | Self::Try(part)
            | Self::Guess(part)
            | Self::Closure { body: part, .. } => visit(part),
            Self::Infix(a, _, b)
            | Self::Compare(a, _, b, _)
            | Self::Index(a, b)
            | Self::Let(_, a, b) => {
                visit(a);
                visit(b)
            }
            Self::If(a, b, c) => [a, b, c].into_iter().for_each(visit),
            Self::Junction(_, parts)
            | Self::Array(parts)
            | Self::Vec(parts)
            | Self::Written(_, parts) => parts.iter().for_each(visit),
        }
    }

    /// The node with what `change` makes of each part.
    fn with_parts(&self, change: &dyn Fn(&Expr) -> Expr) -> Self {
        let mut node = self.clone();
        let visit = |part: &mut Expr| *part = change(part);
        match &mut node {
            Self::Bool(_) | Self::Int(_) | Self::Float(_) | Self::Str(_) => {}
            Self::Variable(_) | Self::Hole(_) | Self::Path(..) | Self::Hook(_) => {}
            Self::Call(first, rest) | Self::Method { receiver: first, arguments: rest, .. } => {
                [first].into_iter().chain(rest).for_each(visit)
            }
            Self::Prefix(_, part)
            | Self::Cast(part, _)
            | Self::Try(part)
            | Self::Guess(part)
            | Self::Closure { body: part, .. } => visit(part),
            Self::Infix(a, _, b)
            | Self::Compare(a, _, b, _)
            | Self::Index(a, b)
            | Self::Let(_, a, b) => [a, b].into_iter().for_each(visit),
            Self::If(a, b, c) => [a, b, c].into_iter().for_each(visit),
            Self::Junction(_, parts)
            | Self::Array(parts)
            | Self::Vec(parts)
            | Self::Written(_, parts) => parts.iter_mut().for_each(visit),
        }
        node
    }
}

impl From<Node> for Expr {
    fn from(node: Node) -> Self {
        let mut facts = Facts { size: 1, ..Facts::default() };
        node.each_part(&mut |part| {
            facts.is_partial |= part.facts.is_partial;
            facts.calls_hook |= part.facts.calls_hook;
            facts.guesses |= part.facts.guesses;
            facts.size = facts.size.saturating_add(part.facts.size);
        });
        match &node {
            Node::Try(_) => facts.is_partial = true,
            Node::Closure { .. } => facts.is_partial = false,
            Node::Written(written, _) => {
                facts.is_partial |= written.is_partial;
                facts.size = facts.size.saturating_add(written.names.len() as u32);
            }
            Node::Hook(_) => facts.calls_hook = true,
            Node::Guess(_) => facts.guesses = true,
            _ => {}
        }
        Self { shared: Arc::new(Shared { node, hash: OnceLock::new() }), facts }
    }
}

impl From<bool> for Expr {
    fn from(value: bool) -> Self {
        Node::Bool(value).into()
    }
}

impl From<usize> for Expr {
    fn from(value: usize) -> Self {
        Node::Int(value as i64).into()
    }
}

/// Ways to make an expression.
impl Expr {
    /// An integer.
    pub fn int(value: i64) -> Self {
        Node::Int(value).into()
    }

    /// A string.
    pub fn string(text: &str) -> Self {
        Node::Str(text.to_owned()).into()
    }

    /// The place of the first argument of [`Self::fill`] or [`Self::code_with`].
    pub fn hole() -> Self {
        Node::Hole(0).into()
    }

    /// A local variable.
    pub fn variable(name: &str) -> Self {
        Node::Variable(name.to_owned()).into()
    }

    /// A constant or a function.
    pub fn path(path: impl Into<Path>) -> Self {
        Node::Path(path.into(), Vec::new()).into()
    }

    /// The method `name` of the dialect's `Hooks`, as a function.
    pub fn hook(name: &str) -> Self {
        Node::Hook(name.to_owned()).into()
    }

    /// A call of the function at `path`.
    pub fn call(path: impl Into<Path>, arguments: &[&Self]) -> Self {
        Self::path(path).apply(arguments.iter().copied().cloned())
    }

    /// `[elements]`.
    pub fn array(elements: impl IntoIterator<Item = Self>) -> Self {
        Node::Array(elements.into_iter().collect()).into()
    }

    /// `|parameter| body`.
    pub fn closure(parameter: &str, body: Self) -> Self {
        Node::Closure { parameter: Some(parameter.to_owned()), takes_reference: false, body }.into()
    }

    /// `|&parameter| body`, or `|_| body` if that does not use it.
    pub fn closure_of_reference(parameter: &str, body: Self) -> Self {
        if !body.uses(parameter) {
            return Self::closure("_", body);
        }
        Node::Closure { parameter: Some(parameter.to_owned()), takes_reference: true, body }.into()
    }

    /// `|| self`.
    pub fn deferred(&self) -> Self {
        Node::Closure { parameter: None, takes_reference: false, body: self.clone() }.into()
    }

    /// Tokens that can stand before a `.`, and that nothing needs to look into.
    pub fn written(tokens: impl ToTokens) -> Self {
        let tokens = tokens.into_token_stream();
        let (end, names) = (tokens.to_string(), names(tokens));
        let precedence = Precedence::Postfix;
        let written = Written {
            pieces: Vec::new(),
            end,
            precedence,
            names,
            is_literal: false,
            is_partial: false,
        };
        Node::Written(Arc::new(written), Vec::new()).into()
    }

    /// A call of this function.
    pub fn apply(&self, arguments: impl IntoIterator<Item = Self>) -> Self {
        Node::Call(self.clone(), arguments.into_iter().collect()).into()
    }

    /// `self.name(arguments)`.
    pub fn method(&self, name: &str, arguments: &[&Self]) -> Self {
        self.generic_method(name, None, arguments)
    }

    /// `self.name::<ty>(arguments)`.
    pub fn generic_method(
        &self,
        name: &str,
        ty: impl Into<Option<Ty>>,
        arguments: &[&Self],
    ) -> Self {
        let (types, arguments) =
            (Vec::from_iter(ty.into()), arguments.iter().copied().cloned().collect());
        Node::Method { receiver: self.clone(), name: name.to_owned(), types, arguments }.into()
    }

    /// `self.iter().copied()`.
    pub fn elements(&self) -> Self {
        self.method("iter", &[]).method("copied", &[])
    }

    /// `self.collect::<ty>()`.
    pub fn collect(&self, ty: &str) -> Self {
        self.generic_method("collect", Ty::from(ty), &[])
    }

    /// `self` after `operator`.
    pub fn prefixed(&self, operator: Prefix) -> Self {
        Node::Prefix(operator, self.clone()).into()
    }

    /// `&self`.
    pub fn borrowed(&self) -> Self {
        self.prefixed(Prefix::Borrow)
    }

    /// `Some(self)`.
    pub fn some(&self) -> Self {
        Self::call("Some", &[self])
    }

    /// `self?`.
    pub fn tried(&self) -> Self {
        Node::Try(self.clone()).into()
    }

    /// `self as ty`.
    pub fn cast(&self, ty: impl Into<Ty>) -> Self {
        Node::Cast(self.clone(), ty.into()).into()
    }

    /// A comparison with `other`, which has the same type and is no float.
    pub fn compare(&self, relation: Relation, other: &Self) -> Self {
        Node::Compare(self.clone(), relation, other.clone(), Operands::Alike).into()
    }

    /// The expression with what `change` makes of each part.
    pub fn with_parts(&self, change: impl Fn(&Self) -> Self) -> Self {
        self.node().with_parts(&change).into()
    }

    /// The expression with `arguments` in its holes.
    pub fn fill(&self, arguments: &[Self]) -> Self {
        match self.node() {
            Node::Hole(index) => arguments[*index].clone(),
            Node::Variable(_) | Node::Path(..) => self.clone(),
            _ => self.with_parts(|part| part.fill(arguments)),
        }
    }

    /// The expression with `value` for the variable `name`, which nothing in it binds again.
    pub fn substitute(&self, name: &str, value: &Self) -> Self {
        match self.node() {
            Node::Variable(own) if own == name => value.clone(),
            _ => self.with_parts(|part| part.substitute(name, value)),
        }
    }
}

/// Questions about an expression.
impl Expr {
    /// Its outermost part.
    pub fn node(&self) -> &Node {
        &self.shared.node
    }

    /// How many nodes and written names it has.
    pub fn size(&self) -> usize {
        self.facts.size as usize
    }

    /// Whether a `?` may leave it.
    pub fn is_partial(&self) -> bool {
        self.facts.is_partial
    }

    /// Whether it needs a method of `Hooks`.
    pub fn calls_hook(&self) -> bool {
        self.facts.calls_hook
    }

    /// Whether it has a [`Node::Guess`].
    pub fn guesses(&self) -> bool {
        self.facts.guesses
    }

    /// Whether it is one name or literal, which costs nothing to repeat.
    pub fn is_atom(&self) -> bool {
        match self.node() {
            Node::Bool(_) | Node::Int(_) | Node::Float(_) | Node::Str(_) | Node::Variable(_) => {
                true
            }
            Node::Path(path, _) => path.is("None"),
            _ => false,
        }
    }

    /// Whether it can stand before a `.` without parentheses.
    pub fn is_postfix(&self) -> bool {
        self.precedence() == Precedence::Postfix
    }

    /// The constant or the function that it names, if that is all.
    pub fn as_path(&self) -> Option<&Path> {
        match self.node() {
            Node::Path(path, _) => Some(path),
            _ => None,
        }
    }

    /// The path and the arguments of the function that it calls, if it is such a call.
    pub fn as_call(&self) -> Option<(&Path, &[Self])> {
        match self.node() {
            Node::Call(function, arguments) => Some((function.as_path()?, arguments)),
            _ => None,
        }
    }

    /// The receiver, if it is a call of the method `name` with no arguments.
    pub fn receiver_of(&self, name: &str) -> Option<&Self> {
        match self.node() {
            Node::Method { receiver, name: own, arguments, .. }
                if own == name && arguments.is_empty() =>
            {
                Some(receiver)
            }
            _ => None,
        }
    }

    /// What stands before its `?`, if it ends in one.
    pub fn before_try(&self) -> Option<&Self> {
        match self.node() {
            Node::Try(inner) => Some(inner),
            _ => None,
        }
    }

    /// How many of its parts, itself included, pass `test`.
    fn count(&self, test: &dyn Fn(&Node) -> bool) -> usize {
        let mut count = usize::from(test(self.node()));
        self.node().each_part(&mut |part| count += part.count(test));
        count
    }

    /// Calls `visit` on it and on each of its parts.
    pub fn walk<'e>(&'e self, visit: &mut dyn FnMut(&'e Self)) {
        visit(self);
        self.node().each_part(&mut |part| part.walk(visit));
    }

    /// Whether any part, itself included, passes `test`.
    pub fn contains(&self, test: impl Fn(&Node) -> bool) -> bool {
        self.count(&test) > 0
    }

    /// Whether it may use or bind the variable `name`.
    pub fn uses(&self, name: &str) -> bool {
        self.contains(|node| match node {
            Node::Variable(own) => own == name,
            Node::Written(written, _) => written.names.iter().any(|own| own == name),
            _ => false,
        })
    }

    /// Whether [`Self::substitute`] would put its value for `name` in just one place.
    pub fn uses_once(&self, name: &str) -> bool {
        let is_bound_or_hidden = |node: &Node| match node {
            Node::Let(own, ..) | Node::Closure { parameter: Some(own), .. } => own == name,
            Node::Written(written, _) => written.names.iter().any(|own| own == name),
            _ => false,
        };
        self.count(&|node| matches!(node, Node::Variable(own) if own == name)) == 1
            && !self.contains(is_bound_or_hidden)
    }
}
