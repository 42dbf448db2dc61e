//! Local variables: those of lambdas, and `$_self` where it is a part of the subject.

use heck::ToSnakeCase;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::Evaluator;
use crate::expr::cpp::{Expr, ExprKind, Lambda};
use crate::expr::term::{Form, Precedence, Sort, Term};
use crate::expr::tokens::{is_punct, occurrences, replaced};

/// The variables that generated code has around a snippet.
const RESERVED: &[&str] =
    &["ctx", "ir", "op", "ty", "attr", "region", "block", "state", "parser", "printer", "gen"];

impl<'r> Evaluator<'_, 'r> {
    /// A Rust variable like the C++ `name` that hides no other.
    fn fresh(&self, name: &str) -> Ident {
        let is_usable = |name: &String| {
            !RESERVED.contains(&name.as_str()) && syn::parse_str::<Ident>(name).is_ok()
        };
        let snake = (!name.starts_with('$')).then(|| name.to_snake_case()).filter(is_usable);
        let stem = snake.as_deref().unwrap_or("part");
        let is_free = |name: &String| {
            !self.locals.iter().any(|(_, term)| occurrences(&term.tokens, name) > 0)
                // An op's variables need no names but those that are reserved.
                && (self.op.is_some() || !self.variables().iter().any(|variable| variable.code.mentions(name)))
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
        let used = occurrences(&body.tokens, &variable.to_string()) > 0;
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
        let is_used_once = occurrences(&body.tokens, &variable.to_string()) == 1;
        if let Some(positive) = positive.filter(|_| value.partial) {
            let (option, is_lenient) = (value.option(), value.lenient && positive);
            let term = match compared_to(&variable, &body).filter(|_| is_used_once && !is_lenient) {
                Some(other) => body
                    .derive(Sort::Bool, quote!(#option == Some(#other)))
                    .at(Precedence::Comparison),
                None if is_lenient => {
                    body.derive(Sort::Bool, quote!(#option.is_none_or(|#variable| #body)))
                }
                None => body.derive(Sort::Bool, quote!(#option.is_some_and(|#variable| #body))),
            };
            return Some(Term { complete: term.complete && value.complete, ..term });
        }
        if is_used_once
            && !value.partial
            && value.precedence == Precedence::Postfix
            && !matches!(value.form, Form::Vec)
        {
            let tokens = replaced(&body.tokens, &variable, &value.tokens);
            let form = if matches!(body.form, Form::Parts(_)) {
                Form::Computed
            } else {
                body.form.clone()
            };
            if !matches!((&body.sort, &body.form), (Sort::List(_), Form::Parts(_))) {
                return Some(Term { tokens, form, ..body }.using([&value]));
            }
        }
        // A borrowed list could outlive the variable that owns it.
        let escapes = matches!(body.sort, Sort::List(_)) && !matches!(body.form, Form::Vec);
        let block = body.derive(body.sort.clone(), quote!({ let #variable = #value; #body }));
        let form = if matches!(body.form, Form::Vec) { Form::Vec } else { Form::Computed };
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
        let argument =
            self.construct_from(ty, argument.clone()).unwrap_or_else(|| argument.clone());
        self.bind(name, argument, positive, |this| this.invoke(lambda, rest, positive, finish))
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
                self.invoke(lambda, &arguments, None, &|this, body| this.value_as(body, expected))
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

/// What `condition` compares `variable` to, if it is of the form `variable == other`.
fn compared_to(variable: &Ident, condition: &Term<'_>) -> Option<TokenStream> {
    let mut tokens = condition.tokens.clone().into_iter();
    let start = [tokens.next()?, tokens.next()?, tokens.next()?];
    let is_equality = matches!(&start[0], TokenTree::Ident(name) if name == variable)
        && start[1..].iter().all(|token| is_punct(token, '='));
    let other: TokenStream = tokens.collect();
    let is_constant =
        other.clone().into_iter().next().is_some_and(|first| first.to_string() == "Type");
    (is_equality && is_constant && condition.precedence == Precedence::Comparison).then_some(other)
}
