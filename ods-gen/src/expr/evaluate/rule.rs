//! The C++ of rewrite rules: its placeholders, its values, and the hooks for the rest.

use heck::ToSnakeCase;

use super::unknown::on_one_line;
use super::{Evaluator, SELF};
use crate::expr::cpp::{CppExpr, CppKind, Path};
use crate::expr::names::Family;
use crate::expr::term::{Form, Sort, Term};
use crate::expr::{Bound, Held, Hook, Kind, Snippet, Storage};
use crate::rust::{Expr, Node, Ty};
use crate::tablegen::Record;

impl<'r> Evaluator<'_, 'r> {
    pub fn enter_rule(&mut self, subject: Option<&Bound>, arguments: &[Bound]) {
        self.context = Expr::variable("ir");
        // The builder carries the location, so it is left out of calls as the builder is.
        self.locals.push(("$_loc".to_owned(), self.context_term()));
        let numbered =
            arguments.iter().enumerate().map(|(index, bound)| (format!("${index}"), bound));
        for (name, bound) in
            subject.map(|subject| (SELF.to_owned(), subject)).into_iter().chain(numbered)
        {
            self.locals.push((name, self.term_of(bound)));
        }
    }

    fn term_of(&self, bound: &Bound) -> Term<'r> {
        let term = |sort| Term::new(sort, bound.code.clone());
        match &bound.kind {
            Kind::Value => term(Sort::Value),
            Kind::OptionalValue => term(Sort::Option(Box::new(Sort::Value))),
            Kind::Values => term(values()).with_form(Form::Vec),
            Kind::Op => term(Sort::Op),
            Kind::Type => term(Sort::TYPE),
            Kind::Nothing => term(Sort::Null),
            Kind::Attr(Held { value, is_optional, is_property }) => {
                let sort = value.as_ref().map_or(Sort::ATTR, |value| self.stored_sort(value));
                let attr = term(if *is_optional { Sort::Option(Box::new(sort)) } else { sort });
                let plain = value.as_ref().filter(|_| *is_property && !is_optional);
                plain.and_then(|value| self.attr_value(&attr, value)).unwrap_or(attr)
            }
        }
    }

    /// `code`, in which what was translated for a `ctx` has the builder in its place.
    fn for_builder(&self, code: &Expr) -> Expr {
        code.substitute("ctx", &self.context)
    }

    /// The value of `term`; where it has none, the rule declines.
    fn or_decline(&self, term: &Term<'r>) -> Expr {
        self.for_builder(&match term.is_partial() {
            true => term.option().method("ok_or", &[&Expr::path("NoMatch")]).tried(),
            false => term.expr.clone(),
        })
    }

    pub fn rule_predicate(&mut self, pred: Record<'r>) -> Expr {
        let holds = self.predicate(pred, false);
        self.for_builder(&holds)
    }

    pub fn rule_value(
        &mut self,
        snippet: &Snippet<'_, 'r>,
        wanted: Option<&Kind>,
    ) -> Option<Bound> {
        self.enter_rule(snippet.subject, snippet.arguments);
        let hint = match wanted {
            Some(Kind::Attr(Held { value: Some(value), .. })) => {
                Some(self.names.sort_of(&value.ty))
            }
            _ => None,
        };
        self.attempt(|this| {
            let term = this.snippet(snippet.text, snippet.span, hint.as_ref())?;
            this.bound_of(term, wanted).filter(|bound| !bound.code.calls_hook())
        })
    }

    /// `term` as what is `wanted` or, if nothing is, as what it is.
    fn bound_of(&mut self, term: Term<'r>, wanted: Option<&Kind>) -> Option<Bound> {
        let optional = |sort: Sort<'r>| Sort::Option(Box::new(sort));
        let is_absent = *term == Expr::path("None");
        let (kind, term) = match (wanted, term.sort.erased()) {
            (Some(Kind::Attr(held)), _) => return self.attr_bound(term, held),
            (Some(Kind::Nothing), Sort::Null) if !is_absent => (Kind::Nothing, term),
            (Some(Kind::Nothing), _) => return None,
            (Some(Kind::OptionalValue), _) if is_absent => (Kind::OptionalValue, term),
            (Some(Kind::Values), _) if is_absent => {
                (Kind::Values, Term::new(values(), Expr::call("rt::Values::new", &[])))
            }
            (Some(Kind::Type) | None, sort) if sort == Sort::TYPE => (Kind::Type, term),
            (Some(Kind::Type), Sort::Option(_)) => (Kind::Type, self.coerce(term, &Sort::TYPE)?),
            (_, Sort::Value) => (Kind::Value, term),
            (Some(Kind::Type), _) => return None,
            (_, sort) if sort == optional(Sort::Value) => (Kind::OptionalValue, term),
            (_, sort) if sort == values() => {
                let copy = Expr::call("rt::Values::from_slice", &[&term.argument()]);
                (Kind::Values, term.derive(sort, copy))
            }
            (None, Sort::Op) => (Kind::Op, term),
            (None, sort) if sort == optional(Sort::Op) => (Kind::Op, term.unwrapped(Sort::Op)),
            (None, _) => return self.attr_bound(term, &Held::default()),
            _ => return None,
        };
        Some(Bound { kind, code: self.or_decline(&term) })
    }

    /// `term` as an attribute like `wanted`. It is one, or the plain value of one.
    fn attr_bound(&mut self, term: Term<'r>, wanted: &Held) -> Option<Bound> {
        let is_flag = wanted.value.as_ref().is_some_and(|value| value.storage == Storage::Unit);
        let is_null = *term == Expr::path("None");
        let (is_optional, attr) = match (&term.sort, term.node(), &wanted.value) {
            (Sort::Entity(Family::Attr, _), _, _) if is_null => (true, term),
            (Sort::Entity(Family::Attr, _), _, _) => (false, term),
            (Sort::Option(inner), _, _) if inner.erased() == Sort::ATTR => (true, term),
            (Sort::Null, _, _) if is_null && (wanted.is_optional || wanted.value.is_none()) => {
                (true, term)
            }
            (_, Node::Bool(true), _) if is_flag => {
                (false, Term::new(Sort::ATTR, Expr::path("Attr::UNIT")))
            }
            (_, Node::Bool(false), _) if is_flag => (true, Term::null()),
            (_, _, Some(value)) => (is_flag, self.attr_of(term, value)?),
            (_, _, None) => return None,
        };
        Some(Bound {
            kind: Kind::Attr(Held { is_optional, ..wanted.clone() }),
            code: self.or_decline(&attr),
        })
    }

    pub fn rule_creation(&mut self, snippet: &Snippet<'_, 'r>) -> Option<(String, Vec<Bound>)> {
        self.enter_rule(snippet.subject, snippet.arguments);
        self.with_snippet(snippet.text, snippet.span, None, |this, tree| {
            let call = match &tree?.kind {
                CppKind::Method(op, getter, none)
                    if getter.name == "getResult" && none.is_empty() =>
                {
                    op
                }
                _ => tree?,
            };
            let (class, arguments) = match &call.kind {
                CppKind::Call(function, arguments) if function.name == "create" => {
                    (function.parent()?, arguments)
                }
                CppKind::Method(_, method, arguments) if method.name == "create" => {
                    (method.arguments.first()?.clone(), arguments)
                }
                _ => return None,
            };
            let mut arguments =
                arguments.iter().skip_while(|argument| is_placeholder(argument, "$_builder"));
            arguments.next().filter(|location| is_placeholder(location, "$_loc"))?;
            let bounds = this.attempt(|this| {
                let each = arguments.map(|argument| {
                    let term = this.value(argument)?;
                    this.bound_of(term, None).filter(|bound| !bound.code.calls_hook())
                });
                each.collect::<Option<_>>()
            });
            Some((class.to_string(), bounds?))
        })
    }

    /// A call of an unknown function becomes a hook of its name, if its arguments translate. Anything
    /// else becomes one that is named after its record, and takes what the rule passes.
    pub fn rule_hook(&mut self, snippet: &Snippet<'_, 'r>, wanted: &Kind) -> Expr {
        self.enter_rule(snippet.subject, snippet.arguments);
        let call = self.with_snippet(snippet.text, snippet.span, None, |this, tree| {
            let CppKind::Call(function, arguments) = &tree?.kind else {
                return None;
            };
            let arguments =
                this.attempt(|this| this.hook_arguments(arguments, wanted.is_built()))?;
            Some((hook_name(function), function.to_string(), arguments))
        });
        let (name, key, arguments) = call.unwrap_or_else(|| {
            let given = snippet.subject.into_iter().chain(snippet.arguments);
            let as_attr = |bound: &Bound| match &bound.kind {
                Kind::Attr(held) => Bound {
                    kind: Kind::Attr(Held { is_property: false, ..held.clone() }),
                    ..bound.clone()
                },
                _ => bound.clone(),
            };
            let given = given
                .filter(|bound| bound.kind != Kind::Nothing)
                .map(|bound| self.term_of(&as_attr(bound)));
            (self.rule_hook_name("make"), on_one_line(snippet.text), given.collect())
        });
        let mut parameters =
            self.hook_parameters(&arguments).expect("a hook can take these arguments");
        parameters[0] = match wanted.is_built() {
            true => ("builder".to_owned(), "&mut rt::Builder<'_>".into()),
            false => ("ir".to_owned(), "&Ir".into()),
        };
        let result = match wanted {
            Kind::Nothing => "rt::rewrite::Rewrite".into(),
            _ => Ty::generic("rt::rewrite::Rewrite", rust_type(wanted)),
        };
        let declined = Expr::call("Err", &[&Expr::path("rt::rewrite::NoMatch")]);
        let name = self.declare_for(snippet, name, &key, parameters, result, declined);
        let values = arguments
            .iter()
            .map(|argument| self.or_decline(&argument.derive(Sort::Null, argument.argument())));
        name.apply([self.context.clone()].into_iter().chain(values)).tried()
    }

    /// The values of a function's arguments, if a hook can take them all.
    fn hook_arguments(
        &mut self,
        arguments: &[CppExpr],
        takes_builder: bool,
    ) -> Option<Vec<Term<'r>>> {
        let mut terms = self.values(arguments)?;
        terms.retain(|term| term.sort != Sort::Context);
        // What borrows from the IR cannot be passed beside the builder.
        let may_borrow = |term: &Term<'r>| match term.sort {
            Sort::List(_) => {
                term.is_partial() || takes_builder && matches!(term.form, Form::Computed)
            }
            Sort::String | Sort::Other(_) => takes_builder && !term.is_atom(),
            _ => false,
        };
        let is_fit = !terms.iter().any(|term| term.calls_hook() || may_borrow(term));
        (is_fit && self.hook_parameters(&terms).is_some()).then_some(terms)
    }

    pub fn rule_matcher(&mut self, snippet: &Snippet<'_, 'r>, outputs: &[Kind]) -> Expr {
        self.enter_rule(snippet.subject, &[]);
        let (result, declined) = match outputs {
            [] => {
                let translated = self.attempt(|this| {
                    let term = this.snippet(snippet.text, snippet.span, None)?;
                    (term.sort == Sort::Bool && !term.calls_hook()).then(|| term.closed(false))
                });
                if let Some(condition) = translated {
                    return self.for_builder(&condition);
                }
                ("bool".into(), false.into())
            }
            [only] => (rust_type(only).option(), Expr::path("None")),
            _ => (Ty::Tuple(outputs.iter().map(rust_type).collect()).option(), Expr::path("None")),
        };
        let parameters = vec![("ir".to_owned(), "&Ir".into()), ("op".to_owned(), "Op".into())];
        let (name, key) = (self.rule_hook_name("match"), on_one_line(snippet.text));
        let hook = self.declare_for(snippet, name, &key, parameters, result, declined);
        hook.apply(
            [self.context.clone()].into_iter().chain(snippet.subject.map(|op| op.code.clone())),
        )
    }

    /// The name of the record, or without one, `verb` and that of its class.
    fn rule_hook_name(&self, verb: &str) -> String {
        match self.owner.superclasses().next_back().filter(|_| self.owner.is_anonymous()) {
            Some(class) => format!("{verb}_{}", class.to_snake_case()),
            None => self.owner.name().to_snake_case(),
        }
    }

    fn declare_for(
        &mut self,
        snippet: &Snippet<'_, 'r>,
        name: String,
        key: &str,
        parameters: Vec<(String, Ty)>,
        result: Ty,
        declined: Expr,
    ) -> Expr {
        let (fallback, span) =
            (self.names.import.then_some(declined), self.users_span(snippet.span));
        let hook =
            Hook { name, parameters, result, fallback, snippet: on_one_line(snippet.text), span };
        Expr::hook(self.hooks.declare(key, hook))
    }
}

fn values<'r>() -> Sort<'r> {
    Sort::List(Box::new(Sort::Value))
}

fn is_placeholder(expr: &CppExpr, name: &str) -> bool {
    matches!(&expr.kind, CppKind::Placeholder(own) if own == name)
}

/// The function's name, with its class if it would say nothing alone.
fn hook_name(function: &Path) -> String {
    let class = function.namespace.last().filter(|_| ["get", "create"].contains(&&*function.name));
    let words = [&function.name]
        .into_iter()
        .chain(class)
        .chain(function.arguments.iter().map(|it| &it.name));
    words.map(|word| word.to_snake_case()).collect::<Vec<_>>().join("_")
}

/// The type in which a hook gives a `kind`.
fn rust_type(kind: &Kind) -> Ty {
    match kind {
        Kind::Value => "Value".into(),
        Kind::OptionalValue => "Option<Value>".into(),
        Kind::Values => "Vec<Value>".into(),
        Kind::Op => "Op".into(),
        Kind::Type => "Type".into(),
        Kind::Attr(held) => if held.is_optional { "Option<Attr>" } else { "Attr" }.into(),
        Kind::Nothing => Ty::default(),
    }
}
