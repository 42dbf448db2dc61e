//! Local variables: those of lambdas, and `$_self` where it is a part of the subject.

use heck::ToSnakeCase;
use proc_macro2::Ident;
use quote::{format_ident, quote};

use super::Evaluator;
use crate::expr::Code;
use crate::expr::cpp::{Expr, ExprKind, Lambda};
use crate::expr::term::{Form, Precedence, Sort, Term};

/// The variables that generated code has around a snippet.
const RESERVED: &[&str] = &[
    "ctx", "ir", "op", "ty", "attr", "region", "block", "state", "parser", "printer",
];

impl<'r> Evaluator<'_, 'r> {
    /// A Rust variable like the C++ `name` that hides no other.
    fn fresh(&self, name: &str) -> Ident {
        let snake = name.to_snake_case();
        let usable =
            !name.starts_with('$') && syn::parse_str::<Ident>(&snake).is_ok() && snake != "gen";
        let stem = if usable && !RESERVED.contains(&snake.as_str()) {
            &snake
        } else {
            "part"
        };
        let is_free = |name: &String| {
            !self
                .locals
                .iter()
                .any(|(_, term)| Code::new(term).mentions(name))
                && !self
                    .variables
                    .iter()
                    .any(|variable| variable.code.mentions(name))
        };
        let mut names =
            std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}{number}")));
        format_ident!("{}", names.find(is_free).expect("there are endless names"))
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
    ) -> Option<(Option<Ident>, Term<'r>)> {
        let variable = self.fresh(name);
        let body = self.with_local(name, Term::variable(sort, &variable).with_form(form), body)?;
        let used = Code::new(&body).mentions(&variable.to_string());
        Some((used.then_some(variable), body))
    }

    /// `body`, in which `name` is `value`, computed once. In a condition, `positive` is its polarity.
    pub(super) fn bind(
        &mut self,
        name: &str,
        value: Term<'r>,
        positive: Option<bool>,
        body: impl FnOnce(&mut Self) -> Option<Term<'r>>,
    ) -> Option<Term<'r>> {
        if value.is_simple() || matches!(value.form, Form::Parts(_) | Form::Int(_)) {
            return self.with_local(name, value, body);
        }
        let (variable, body) =
            self.with_variable(name, value.sort.clone(), value.form.clone(), body)?;
        let Some(variable) = variable else {
            return Some(body);
        };
        if body.is_simple() && (positive.is_none() || !value.partial) {
            return Some(value.with_sort(body.sort));
        }
        if let Some(positive) = positive.filter(|_| value.partial) {
            let test = if value.lenient && positive {
                quote!(is_none_or)
            } else {
                quote!(is_some_and)
            };
            let option = value.option();
            let term = body.derive(Sort::Bool, quote!(#option.#test(|#variable| #body)));
            return Some(Term {
                coverage: term.coverage.max(value.coverage),
                ..term
            });
        }
        // A borrowed list could outlive the variable that owns it.
        let escapes = matches!(body.sort, Sort::List(_)) && !matches!(body.form, Form::Vec);
        let block = body.derive(body.sort.clone(), quote!({ let #variable = #value; #body }));
        let form = if matches!(body.form, Form::Vec) {
            Form::Vec
        } else {
            Form::Computed
        };
        (!escapes).then(|| block.using([&value]).at(Precedence::Loose).with_form(form))
    }

    /// The result of `finish` on the body of `lambda`, called with `arguments`.
    pub(super) fn invoke(
        &mut self,
        lambda: &Lambda,
        arguments: &[Term<'r>],
        positive: Option<bool>,
        finish: &dyn Fn(&mut Self, &Expr) -> Option<Term<'r>>,
    ) -> Option<Term<'r>> {
        let bound = lambda.parameters.len().checked_sub(arguments.len())?;
        let Some((argument, rest)) = arguments.split_first() else {
            return finish(self, &lambda.body);
        };
        let (ty, name) = &lambda.parameters[bound];
        let argument = self
            .construct_from(ty, argument.clone())
            .unwrap_or_else(|| argument.clone());
        self.bind(name, argument, positive, |this| {
            this.invoke(lambda, rest, positive, finish)
        })
    }

    /// A call of a lambda, or of a comparator such as `std::equal_to<>()`.
    pub(super) fn apply(
        &mut self,
        callee: &Expr,
        arguments: &[Expr],
        expected: Option<&Sort<'r>>,
    ) -> Option<Term<'r>> {
        match (&callee.kind, arguments) {
            (ExprKind::Lambda(lambda), _) if lambda.parameters.len() == arguments.len() => {
                let arguments = self.values(arguments)?;
                self.invoke(lambda, &arguments, None, &|this, body| {
                    this.value_as(body, expected)
                })
            }
            (ExprKind::Call(comparator, _), [left, right]) => match comparator.name.as_str() {
                "equal_to" => self.binary(left, "==", right),
                "not_equal_to" => self.binary(left, "!=", right),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn values(&mut self, exprs: &[Expr]) -> Option<Vec<Term<'r>>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }
}
