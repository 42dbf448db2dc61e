//! Typed expressions: what a C++ expression translates to.
//!
//! Where C++ would crash, a term is *partial*: it has a `?` on an `Option`. Every integer is an
//! `i64`, every type a `Type` and every attribute an `Attr`, whatever their C++ class.

use std::rc::Rc;

use super::RustType;
use super::names::{Class, Family};
use crate::rust::{Expr, Junction, Node, Operands, Relation};
use crate::tablegen::Record;

/// The type of a [`Term`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Sort<'r> {
    Bool,
    Int,
    Float,
    String,
    /// A type or an attribute, and the class that C++ takes it for.
    Entity(Family, Class<'r>),
    Enum(Record<'r>),
    List(Box<Sort<'r>>),
    Option(Box<Sort<'r>>),
    Value,
    Op,
    Region,
    Block,
    /// A context or a builder.
    Context,
    /// `nullptr`, `std::nullopt`, `{}` or `T()`: the zero of whatever is expected.
    Null,
    /// A borrowed value that can only be compared or handed to a hook.
    Other(RustType),
}

impl Sort<'_> {
    pub const TYPE: Self = Self::Entity(Family::Type, Class::Any);
    pub const ATTR: Self = Self::Entity(Family::Attr, Class::Any);

    /// The sort with the same Rust type that assumes no class.
    pub fn erased(&self) -> Self {
        match self {
            Self::Entity(family, _) => Self::Entity(*family, Class::Any),
            Self::List(inner) => Self::List(Box::new(inner.erased())),
            Self::Option(inner) => Self::Option(Box::new(inner.erased())),
            other => other.clone(),
        }
    }
}

/// How a term that is a list holds its elements.
#[derive(Clone, Debug, Default)]
pub(super) enum Form<'r> {
    /// In a slice; or it is no list.
    #[default]
    Computed,
    /// In a `Vec`.
    Vec,
    /// In an array of these.
    Elements(Rc<[Term<'r>]>),
}

/// An expression with its type.
#[derive(Clone, Debug)]
pub(super) struct Term<'r> {
    pub expr: Expr,
    pub sort: Sort<'r>,
    pub form: Form<'r>,
    /// Whether a `?` that leaves it means "cannot tell" or "does not apply", rather than "no".
    pub lenient: bool,
}

impl<'r> Term<'r> {
    pub fn new(sort: Sort<'r>, expr: impl Into<Expr>) -> Self {
        Self { expr: expr.into(), sort, form: Form::Computed, lenient: false }
    }

    pub fn variable(sort: Sort<'r>, name: &str) -> Self {
        Self::new(sort, Expr::variable(name))
    }

    pub fn null() -> Self {
        Self::new(Sort::Null, Expr::path("None"))
    }

    pub fn bool(value: bool) -> Self {
        Self::new(Sort::Bool, value)
    }

    pub fn int(value: i64) -> Self {
        Self::new(Sort::Int, Node::Int(value))
    }

    pub fn float(value: f64) -> Option<Self> {
        value.is_finite().then(|| Self::new(Sort::Float, Node::Float(value.to_bits())))
    }

    /// An array of `elements`, which are all of the sort `element`.
    pub fn array(element: Sort<'r>, elements: Vec<Self>) -> Self {
        let array = Expr::array(elements.iter().map(|element| element.expr.clone()));
        Self::new(Sort::List(Box::new(element)), array)
            .using(&elements)
            .with_form(Form::Elements(elements.into()))
    }

    /// The junction of `conditions`.
    pub fn junction(junction: Junction, conditions: impl IntoIterator<Item = Self>) -> Self {
        let conditions: Vec<_> = conditions.into_iter().collect();
        Self::new(Sort::Bool, junction.join(conditions.iter().map(|part| part.expr.clone())))
            .using(&conditions)
    }

    /// The condition that all of `conditions` hold.
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(Junction::All, conditions)
    }

    /// The condition that any of `conditions` holds.
    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(Junction::Any, conditions)
    }

    /// The opposite of this condition.
    pub fn negated(&self) -> Self {
        self.derive(Sort::Bool, self.expr.negated())
    }

    /// A new term that is made from this one.
    pub fn derive(&self, sort: Sort<'r>, expr: impl Into<Expr>) -> Self {
        Self::new(sort, expr).using([self])
    }

    /// The term, which is made from `parts`.
    pub fn using<'a>(mut self, parts: impl IntoIterator<Item = &'a Self>) -> Self
    where
        'r: 'a,
    {
        self.lenient |= parts.into_iter().any(|part| part.lenient);
        self
    }

    pub fn with_form(self, form: Form<'r>) -> Self {
        Self { form, ..self }
    }

    pub fn with_sort(self, sort: Sort<'r>) -> Self {
        Self { sort, ..self }
    }

    /// What this term, an `Option` of `sort`, holds.
    pub fn unwrapped(&self, sort: Sort<'r>) -> Self {
        self.derive(sort, self.tried())
    }

    /// The term as an argument: a list is a slice.
    pub fn argument(&self) -> Expr {
        match (&self.sort, &self.form) {
            (Sort::List(_), Form::Vec | Form::Elements(_)) => self.borrowed(),
            _ => self.expr.clone(),
        }
    }

    /// The body of a closure that gives the term's value as an `Option`.
    pub fn closure_body(&self) -> Expr {
        self.before_try().cloned().unwrap_or_else(|| self.some())
    }

    /// The term's value as an `Option`, with no `?` that leaves it.
    pub fn option(&self) -> Expr {
        let body = self.closure_body();
        if body.is_partial() {
            Expr::call("rt::constraints::attempt", &[&body.deferred()])
        } else {
            body
        }
    }

    /// This condition, no longer partial. Where it gives nothing it is false or, if it is lenient,
    /// what lets the whole predicate hold: `positive` tells that.
    pub fn closed(self, positive: bool) -> Self {
        if !self.is_partial() {
            return self;
        }
        if let Node::Compare(left, Relation::Equal, right, Operands::Alike | Operands::Floats) =
            self.node()
            && let Some(option) = left.before_try()
            && !(self.lenient || option.is_partial() || right.is_partial())
        {
            return Self::new(Sort::Bool, option.compare(Relation::Equal, &right.some()));
        }
        let (body, fallback) = (self.closure_body(), self.lenient && positive);
        let closed = match !fallback && body.is_partial() {
            true => Expr::call("rt::constraints::holds", &[&body.deferred()]),
            false => self.option().method("unwrap_or", &[&fallback.into()]),
        };
        Self::new(Sort::Bool, closed)
    }
}

impl std::ops::Deref for Term<'_> {
    type Target = Expr;

    fn deref(&self) -> &Expr {
        &self.expr
    }
}
