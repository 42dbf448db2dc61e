//! C++ expressions as conditions.
//!
//! A condition is a `bool` that is never partial. `positive` tells whether an even number of
//! negations stands around it: a part that is unknown takes that value, so it refuses nothing.

use super::Evaluator;
use crate::expr::cpp::{CppExpr, CppKind, Path};
use crate::expr::term::{Sort, Term};
use crate::rust::Junction;

const CLASS_TESTS: &[&str] =
    &["isa", "isa_and_nonnull", "isa_and_present", "hasTrait", "hasPromiseOrImplementsInterface"];
const QUANTIFIERS: &[&str] = &["all_of", "any_of", "none_of"];

impl<'r> Evaluator<'_, 'r> {
    /// The condition that `expr` is; a hook, if nothing better.
    pub(super) fn condition(&mut self, expr: &CppExpr, positive: bool) -> Term<'r> {
        let translated = self.attempt(|this| this.translated_condition(expr, positive));
        translated.unwrap_or_else(|| self.unknown_condition(expr.range.clone(), positive))
    }

    /// A condition whose value is used as a value, so that no part of it may be unknown.
    pub(super) fn exact_condition(&mut self, expr: &CppExpr) -> Option<Term<'r>> {
        self.attempt(|this| {
            let condition = this.translated_condition(expr, true)?;
            this.is_exact(&condition).then_some(condition)
        })
    }

    /// Whether `condition` takes nothing unknown for true or false.
    pub(super) fn is_exact(&self, condition: &Term<'r>) -> bool {
        !self.names.import || !(condition.calls_hook() || condition.guesses())
    }

    /// Whether a call is one that only [`Self::condition`] translates.
    pub(super) fn is_condition(&self, expr: &CppExpr) -> bool {
        match &expr.kind {
            CppKind::Call(name, _) | CppKind::Method(_, name, _) => {
                let name = self.names.meant(name);
                (CLASS_TESTS.contains(&name.name.as_str()) && !name.arguments.is_empty())
                    || QUANTIFIERS.contains(&name.name.as_str())
            }
            _ => false,
        }
    }

    fn translated_condition(&mut self, expr: &CppExpr, positive: bool) -> Option<Term<'r>> {
        match &expr.kind {
            CppKind::All(terms) => Some(self.junction(Junction::All, terms, positive)),
            CppKind::Any(terms) => Some(self.junction(Junction::Any, terms, positive)),
            CppKind::Unary('!', operand) => Some(self.condition(operand, !positive).negated()),
            CppKind::Placeholder(name) if name == "$_child" => {
                let child = self.source.child?;
                Some(self.predicate(child, positive))
            }
            CppKind::Let(name, value, body) => {
                let value = self.value(value)?;
                self.bind(name, value, Some(positive), |this| Some(this.condition(body, positive)))
            }
            CppKind::Conditional(parts) => {
                let [test, then, otherwise] = &**parts;
                let (holds, fails) =
                    (self.condition(test, positive), self.condition(test, !positive).negated());
                Some(Term::any([
                    Term::all([holds, self.condition(then, positive)]),
                    Term::all([fails, self.condition(otherwise, positive)]),
                ]))
            }
            CppKind::Apply(callee, arguments) => match &callee.kind {
                CppKind::Lambda(lambda) if lambda.parameters.len() == arguments.len() => {
                    let arguments = self.values(arguments)?;
                    self.invoke(lambda, &arguments, Some(positive), &|this, body| {
                        Some(this.condition(body, positive))
                    })
                }
                _ => self.atom(expr, positive),
            },
            CppKind::Call(name, arguments) if self.is_condition(expr) => match &arguments[..] {
                [value] => self.class_test(name, value, positive),
                [list, test] => self.quantifier(&self.names.meant(name).name, list, test, positive),
                _ => None,
            },
            CppKind::Method(value, name, _) if self.is_condition(expr) => {
                self.class_test(name, value, positive)
            }
            CppKind::Binary(found, "==", _) => match self.no_equal_neighbours(found) {
                Some(distinct) => Some(distinct.closed(positive)),
                None => self.atom(expr, positive),
            },
            _ => self.atom(expr, positive),
        }
    }

    fn junction(&mut self, junction: Junction, terms: &[CppExpr], positive: bool) -> Term<'r> {
        Term::junction(junction, terms.iter().map(|term| self.condition(term, positive)))
    }

    fn atom(&mut self, expr: &CppExpr, positive: bool) -> Option<Term<'r>> {
        let value = self.value_as(expr, Some(&Sort::Bool))?;
        Some(self.coerce(value, &Sort::Bool)?.closed(positive))
    }

    /// `isa<A, B>(value)`, and its likes.
    fn class_test(&mut self, test: &Path, value: &CppExpr, positive: bool) -> Option<Term<'r>> {
        let expected = test
            .arguments
            .first()
            .and_then(|class| self.names.sort(class))
            .map(|sort| sort.erased());
        let value = self.value_as(value, expected.as_ref())?;
        let value = self.seen_by(test, value)?;
        let tests = test.arguments.iter().map(|class| match test.name.as_str() {
            "hasTrait" => self
                .op_has_trait(class, value.clone(), positive)
                .or_else(|| self.isa(class, value.clone(), positive)),
            _ => self.isa(class, value.clone(), positive),
        });
        let tests: Vec<_> = tests.collect::<Option<_>>()?;
        (!tests.is_empty()).then(|| Term::any(tests))
    }

    fn quantifier(
        &mut self,
        name: &str,
        list: &CppExpr,
        test: &CppExpr,
        positive: bool,
    ) -> Option<Term<'r>> {
        let list = self.value(list).and_then(|list| self.as_list(list))?;
        let is_negated = name == "none_of";
        let inner = positive != is_negated;
        let parameter = match &test.kind {
            CppKind::Lambda(lambda) if lambda.parameters.len() == 1 => &lambda.parameters[0].1,
            _ => "element",
        };
        let junction = if name == "any_of" { Junction::Any } else { Junction::All };
        self.quantified(junction, list, parameter, positive, |this| {
            let holds = this.holds_of_last_local(test, parameter, inner)?;
            Some(if is_negated { holds.negated() } else { holds })
        })
    }

    /// The condition that the lambda or function `test` holds of the newest local, `name`.
    fn holds_of_last_local(
        &mut self,
        test: &CppExpr,
        name: &str,
        positive: bool,
    ) -> Option<Term<'r>> {
        let expr = |kind| CppExpr { kind, range: test.range.clone() };
        match &test.kind {
            CppKind::Lambda(lambda) => {
                let element = self.locals.last()?.1.clone();
                self.invoke(lambda, &[element], Some(positive), &|this, body| {
                    Some(this.condition(body, positive))
                })
            }
            CppKind::Name(function) => {
                let callee = if function.name == "IsaPred" { "isa" } else { &function.name };
                let callee = Path { name: callee.to_owned(), ..function.clone() };
                let call = CppKind::Call(callee, vec![expr(CppKind::Name(Path::bare(name)))]);
                self.translated_condition(&expr(call), positive)
            }
            _ => None,
        }
    }
}
