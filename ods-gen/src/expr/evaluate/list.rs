//! Lists, and the algorithms of LLVM and the standard library on them.

use super::Evaluator;
use crate::expr::cpp::{CppExpr, CppKind};
use crate::expr::term::{Form, Sort, Term};
use crate::rust::{Expr, Junction, Node};

impl<'r> Evaluator<'_, 'r> {
    pub(super) fn braces(&mut self, elements: &[CppExpr]) -> Option<Term<'r>> {
        let elements = self.values(elements)?;
        let Some(first) = elements.first() else {
            return Some(Term::null());
        };
        let any_float = elements.iter().any(|element| element.sort == Sort::Float);
        let sort = if any_float { Sort::Float } else { first.sort.erased() };
        let elements = elements.into_iter().map(|element| self.coerce(element, &sort));
        Some(Term::array(sort.clone(), elements.collect::<Option<_>>()?))
    }

    /// `term` as a list, and the sort of its elements.
    pub(super) fn as_list(&mut self, term: Term<'r>) -> Option<(Term<'r>, Sort<'r>)> {
        match term.sort.clone() {
            Sort::List(element) => Some((term, *element)),
            Sort::Option(inner) => self.as_list(term.unwrapped(*inner)),
            Sort::Entity(..) => self.contents(term).and_then(|contents| self.as_list(contents)),
            _ => None,
        }
    }

    /// A method of a list, or a function whose first argument is one.
    pub(super) fn list_method(
        &mut self,
        list: &Term<'r>,
        name: &str,
        arguments: &[Term<'r>],
    ) -> Option<Term<'r>> {
        let (list, element) = self.as_list(list.clone())?;
        let is_ordered = matches!(element, Sort::Int | Sort::Float);
        let (code, parameter, result) = match (name, arguments.len()) {
            ("to_vector" | "asArrayRef" | "vec", 0) => return Some(list),
            ("size" | "range_size", 0) => ("$0.len() as i64", None, Sort::Int),
            ("empty", 0) => ("$0.is_empty()", None, Sort::Bool),
            ("front", 0) => ("$0.first().copied()?", None, element),
            ("back", 0) => ("$0.last().copied()?", None, element),
            ("at", 1) => ("rt::constraints::at($0, $1)?", Some(Sort::Int), element),
            ("is_contained" | "contains", 1) => {
                ("$0.contains(&$1)", Some(element.erased()), Sort::Bool)
            }
            ("count", 1) => ("rt::constraints::count($0, $1)", Some(element.erased()), Sort::Int),
            ("is_sorted", 0) if is_ordered => ("$0.is_sorted()", None, Sort::Bool),
            ("all_equal", 0) => ("$0.windows(2).all(|pair| pair[0] == pair[1])", None, Sort::Bool),
            ("hasSingleElement", 0) => ("$0.len() == 1", None, Sort::Bool),
            ("hasNItems", 1) => ("$0.len() as i64 == $1", Some(Sort::Int), Sort::Bool),
            ("drop_front" | "drop_back", 0) => {
                return self.list_method(&list, name, &[Term::int(1)]);
            }
            ("drop_front", 1) => {
                ("rt::constraints::without_ends($0, $1, 0)?", Some(Sort::Int), list.sort.clone())
            }
            ("drop_back", 1) => {
                ("rt::constraints::without_ends($0, 0, $1)?", Some(Sort::Int), list.sort.clone())
            }
            _ => return None,
        };
        let form = if matches!(result, Sort::List(_)) { Form::Vec } else { Form::Computed };
        let mut values = vec![list];
        if let (Some(sort), [argument]) = (parameter, arguments) {
            values.push(self.coerce(argument.clone(), &sort)?);
        }
        Some(self.rust(code, result, &values)?.with_form(form))
    }

    /// `map_range(list, function)`.
    pub(super) fn map(&mut self, list: &CppExpr, function: &CppExpr) -> Option<Term<'r>> {
        let (list, element) = self.value(list).and_then(|list| self.as_list(list))?;
        let CppKind::Lambda(lambda) = &function.kind else {
            return None;
        };
        let [(_, name)] = &lambda.parameters[..] else {
            return None;
        };
        let (variable, body) =
            self.with_variable(name, element, Form::Computed, |this| this.value(&lambda.body))?;
        let (variable, sort) = (variable?, Sort::List(Box::new(body.sort.clone())));
        let each = |body| list.elements().method("map", &[&Expr::closure(&variable, body)]);
        let mapped = match body.is_partial() {
            true => each(body.closure_body()).collect("Option<Vec<_>>").tried(),
            false => each(body.expr.clone()).collect("Vec<_>"),
        };
        (!matches!(body.sort, Sort::List(_)))
            .then(|| Term::new(sort, mapped).using([&list, &body]).with_form(Form::Vec))
    }

    /// The condition that `test` holds of all, or of any, of the elements, each called `name`.
    pub(super) fn quantified(
        &mut self,
        junction: Junction,
        (list, element): (Term<'r>, Sort<'r>),
        name: &str,
        positive: bool,
        test: impl FnOnce(&mut Self) -> Option<Term<'r>>,
    ) -> Option<Term<'r>> {
        let (sort, all) = (list.sort.clone(), junction == Junction::All);
        self.bind("list", list, Some(positive), |this| {
            let list = this.locals.last()?.1.clone().with_sort(sort);
            let (variable, body) = this.with_variable(name, element, Form::Computed, test)?;
            let is_empty = list.derive(Sort::Bool, list.method("is_empty", &[]));
            match *body.node() {
                Node::Bool(value) if value == all => return Some(body),
                Node::Bool(_) => return Some(if all { is_empty } else { is_empty.negated() }),
                _ => {}
            }
            let test =
                Expr::closure_of_reference(variable.as_deref().unwrap_or("_"), body.expr.clone());
            let holds = list.method("iter", &[]).method(if all { "all" } else { "any" }, &[&test]);
            Some(list.derive(Sort::Bool, holds).using([&body]).closed(positive))
        })
    }

    /// `adjacent_find(begin(list), end(list)) == end(list)`: no two neighbours are equal.
    pub(super) fn no_equal_neighbours(&mut self, found: &CppExpr) -> Option<Term<'r>> {
        let CppKind::Call(function, bounds) = &found.kind else {
            return None;
        };
        let list = match bounds
            .first()
            .filter(|_| function.name == "adjacent_find" && bounds.len() == 2)?
            .kind
        {
            CppKind::Call(_, ref list) => list.first()?,
            CppKind::Method(ref list, ..) => list,
            _ => return None,
        };
        let (list, _) = self.value(list).and_then(|list| self.as_list(list))?;
        self.rust("$0.windows(2).all(|pair| pair[0] != pair[1])", Sort::Bool, &[list])
    }
}
