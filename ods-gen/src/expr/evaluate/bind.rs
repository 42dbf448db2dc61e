//! Local variables: those of lambdas, and `$_self` where it is a part of the subject.

use heck::ToSnakeCase;

use super::Evaluator;
use crate::expr::cpp::{CppExpr, CppKind, Lambda};
use crate::expr::term::{Form, Sort, Term};
use crate::rust::{Expr, Node, Relation};

/// The variables that generated code has around a snippet.
const RESERVED: &[&str] =
    &["ctx", "ir", "op", "ty", "attr", "region", "block", "state", "parser", "printer", "gen"];

impl<'r> Evaluator<'_, 'r> {
    /// A Rust variable like the C++ `name` that hides no other.
    fn fresh(&self, name: &str) -> String {
        let is_usable = |name: &String| {
            !RESERVED.contains(&name.as_str()) && syn::parse_str::<syn::Ident>(name).is_ok()
        };
        let snake = (!name.starts_with('$')).then(|| name.to_snake_case()).filter(is_usable);
        let stem = snake.as_deref().unwrap_or("part");
        let is_free = |name: &String| {
            !self.locals.iter().any(|(_, term)| term.uses(name))
                // An op's variables need no names but those that are reserved.
                && (self.op.is_some() || !self.variables().iter().any(|variable| variable.code.uses(name)))
        };
        let mut names =
            std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}{number}")));
        names.find(is_free).expect("there are endless names")
    }

    /// Evaluates `body` while the C++ `name` means `value`.
    pub fn with_local<T>(
        &mut self,
        name: &str,
        value: Term<'r>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.locals.push((name.to_owned(), value));
        let result = body(self);
        self.locals.pop();
        result
    }

    /// Evaluates `body` while `name` is a new Rust variable, which is given too if it was used.
    pub(super) fn with_variable(
        &mut self,
        name: &str,
        sort: Sort<'r>,
        form: Form<'r>,
        body: impl FnOnce(&mut Self) -> Option<Term<'r>>,
    ) -> Option<(Option<String>, Term<'r>)> {
        let variable = self.fresh(name);
        let body = self.with_local(name, Term::variable(sort, &variable).with_form(form), body)?;
        Some((body.uses(&variable).then_some(variable), body))
    }

    /// `body`, in which `name` is `value`, computed once. In a condition, `positive` is its polarity.
    pub(super) fn bind(
        &mut self,
        name: &str,
        value: Term<'r>,
        positive: Option<bool>,
        body: impl FnOnce(&mut Self) -> Option<Term<'r>>,
    ) -> Option<Term<'r>> {
        if value.is_atom() || matches!(value.form, Form::Elements(_)) {
            return self.with_local(name, value, body);
        }
        let (variable, body) =
            self.with_variable(name, value.sort.clone(), value.form.clone(), body)?;
        let Some(variable) = variable else {
            return Some(body);
        };
        if body.is_atom() && (positive.is_none() || !value.is_partial()) {
            return Some(value.with_sort(body.sort));
        }
        let is_used_once = body.uses_once(&variable);
        if let Some(positive) = positive.filter(|_| value.is_partial()) {
            let (option, is_lenient) = (value.option(), value.lenient && positive);
            let holds = match compared_to(&variable, &body).filter(|_| is_used_once && !is_lenient)
            {
                Some(other) => option.compare(Relation::Equal, &other.some()),
                None => {
                    let method = if is_lenient { "is_none_or" } else { "is_some_and" };
                    option.method(method, &[&Expr::closure(&variable, body.expr.clone())])
                }
            };
            return Some(body.derive(Sort::Bool, holds));
        }
        if is_used_once
            && !value.is_partial()
            && value.is_postfix()
            && !matches!(value.form, Form::Vec)
            && !matches!(body.form, Form::Elements(_))
        {
            let expr = body.substitute(&variable, &value);
            return Some(Term { expr, ..body }.using([&value]));
        }
        // A borrowed list could outlive the variable that owns it.
        let escapes = matches!(body.sort, Sort::List(_)) && !matches!(body.form, Form::Vec);
        let expr = Node::Let(variable, value.expr.clone(), body.expr.clone()).into();
        (!escapes).then(|| Term { expr, ..body }.using([&value]))
    }

    /// The result of `finish` on the body of `lambda`, called with `arguments`.
    pub(super) fn invoke(
        &mut self,
        lambda: &Lambda,
        arguments: &[Term<'r>],
        positive: Option<bool>,
        finish: &dyn Fn(&mut Self, &CppExpr) -> Option<Term<'r>>,
    ) -> Option<Term<'r>> {
        let bound = lambda.parameters.len().checked_sub(arguments.len())?;
        let Some((argument, rest)) = arguments.split_first() else {
            return finish(self, &lambda.body);
        };
        let (ty, name) = &lambda.parameters[bound];
        let argument =
            self.construct_from(ty, argument.clone()).unwrap_or_else(|| argument.clone());
        self.bind(name, argument, positive, |this| this.invoke(lambda, rest, positive, finish))
    }

    /// A call of a lambda, or of a comparator such as `std::equal_to<>()`.
    pub(super) fn apply(
        &mut self,
        callee: &CppExpr,
        arguments: &[CppExpr],
        expected: Option<&Sort<'r>>,
    ) -> Option<Term<'r>> {
        match (&callee.kind, arguments) {
            (CppKind::Lambda(lambda), _) if lambda.parameters.len() == arguments.len() => {
                let arguments = self.values(arguments)?;
                self.invoke(lambda, &arguments, None, &|this, body| this.value_as(body, expected))
            }
            (CppKind::Call(comparator, _), [left, right]) => match comparator.name.as_str() {
                "equal_to" => self.binary(left, "==", right),
                "not_equal_to" => self.binary(left, "!=", right),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn values(&mut self, exprs: &[CppExpr]) -> Option<Vec<Term<'r>>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }
}

/// The type that `condition` compares `variable` to, if it is of the form `variable == Type::..`.
fn compared_to<'c>(variable: &str, condition: &'c Expr) -> Option<&'c Expr> {
    let Node::Compare(left, Relation::Equal, other, _) = condition.node() else {
        return None;
    };
    let made_by = other.as_path().or(other.as_call().map(|(function, _)| function))?;
    (*left == Expr::variable(variable) && made_by.is_in("Type")).then_some(other)
}
