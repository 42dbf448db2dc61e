//! C++'s operators. Arithmetic that overflows or divides by zero gives nothing.

use proc_macro2::TokenStream;
use quote::quote;

use super::Evaluator;
use crate::expr::cpp::Expr;
use crate::expr::is_flag_set;
use crate::expr::logic::{Junction, not};
use crate::expr::term::{Form, Precedence, Sort, Term};
use crate::expr::tokens::key;

impl<'r> Evaluator<'_, 'r> {
    pub(super) fn unary(&mut self, operator: char, operand: &Expr) -> Option<Term<'r>> {
        let operand = self.value(operand)?;
        match (operator, &operand.sort, &operand.form) {
            ('*', Sort::Option(inner), _) => Some(operand.unwrapped((**inner).clone())),
            ('*' | '+', ..) => Some(operand),
            ('-', _, Form::Float(value)) => Term::float(-value),
            ('-', _, Form::Int(value)) => Some(Term::int(value.wrapping_neg())),
            ('~', _, Form::Int(value)) => Some(Term::int(!value)),
            ('-', Sort::Float, _) => self.rust("-$0", Sort::Float, &[operand]),
            ('-', Sort::Int, _) => self.rust("i64::checked_neg($0)?", Sort::Int, &[operand]),
            ('~', Sort::Int, _) => self.rust("!$0", Sort::Int, &[operand]),
            _ => None,
        }
    }

    pub(super) fn binary(&mut self, left: &Expr, operator: &str, right: &Expr) -> Option<Term<'r>> {
        let (left, right) = self.pair(left, right, None)?;
        match operator {
            "==" => self.equal(left, right),
            "!=" => self.equal(left, right).map(|equal| not(&equal)),
            "<" | ">" | "<=" | ">=" => {
                let sort = if [&left.sort, &right.sort].contains(&&Sort::Float) {
                    Sort::Float
                } else {
                    Sort::Int
                };
                Some(infix(
                    &self.coerce(left, &sort)?,
                    operator,
                    &self.coerce(right, &sort)?,
                    Sort::Bool,
                ))
            }
            "|" | "&"
                if matches!(left.sort, Sort::Enum(flags) if is_flag_set(flags))
                    && left.sort == right.sort =>
            {
                Some(infix(&left, operator, &right, left.sort.clone()))
            }
            _ => {
                let (left, right) =
                    (self.coerce(left, &Sort::Int)?, self.coerce(right, &Sort::Int)?);
                arithmetic(left, operator, right)
            }
        }
    }

    /// Two values of which each tells what the other should be.
    fn pair(
        &mut self,
        left: &Expr,
        right: &Expr,
        expected: Option<&Sort<'r>>,
    ) -> Option<(Term<'r>, Term<'r>)> {
        if let Some(left) = self.value_as(left, expected) {
            let right = self.value_as(right, Some(&left.sort))?;
            return Some((left, right));
        }
        let right = self.value(right)?;
        Some((self.value_as(left, Some(&right.sort))?, right))
    }

    /// Both terms in one sort.
    fn unify(&mut self, left: Term<'r>, right: Term<'r>) -> Option<(Term<'r>, Term<'r>)> {
        let option = |term: &Term<'r>| matches!(term.sort, Sort::Option(_) | Sort::Float);
        if (option(&left) || !option(&right))
            && let Some(right) = self.coerce(right.clone(), &left.sort.erased())
        {
            return Some((left, right));
        }
        Some((self.coerce(left, &right.sort.erased())?, right))
    }

    pub(super) fn equal(&mut self, left: Term<'r>, right: Term<'r>) -> Option<Term<'r>> {
        let is_literal = |term: &Term<'r>| {
            term.sort == Sort::Null || !matches!(term.form, Form::Computed | Form::Vec)
        };
        let (left, right) = if is_literal(&left) { (right, left) } else { (left, right) };
        match (&left.sort, &right.sort) {
            (Sort::List(_), Sort::Null) => return self.rust("$0.is_empty()", Sort::Bool, &[left]),
            (_, Sort::Null) => return self.coerce(left, &Sort::Bool).map(|present| not(&present)),
            // Each operand of a variadic group is compared.
            (Sort::List(element), Sort::Entity(..)) if element.erased() == right.sort.erased() => {
                return self.rust("rt::constraints::all_are($0, $1)", Sort::Bool, &[left, right]);
            }
            (Sort::Entity(..), Sort::List(_)) => return self.equal(right, left),
            _ => {}
        }
        let (left, right) = self.unify(left, right)?;
        match (&left.form, &right.form) {
            (Form::Int(left), Form::Int(right)) => Some(Term::bool(left == right)),
            (_, Form::Bool(value)) => Some(if *value { left } else { not(&left) }),
            (Form::Parts(_), _) if left.sort != Sort::Bool => None,
            _ if !left.partial && key(&left.tokens) == key(&right.tokens) => Some(Term::bool(true)),
            _ if left.partial && key(&left.tokens) == key(&right.tokens) => {
                let option = left.option();
                Some(if left.lenient {
                    Term::bool(true)
                } else {
                    Term::new(Sort::Bool, quote!(#option.is_some()))
                })
            }
            (_, _) if matches!(left.sort, Sort::List(_) | Sort::Option(_)) => {
                Some(infix(&left, "==", &right, Sort::Bool))
            }
            _ => Some(
                infix(&left, "==", &right, Sort::Bool).with_form(Form::Parts([left, right].into())),
            ),
        }
    }

    pub(super) fn conditional(
        &mut self,
        [test, then, otherwise]: &[Expr; 3],
        expected: Option<&Sort<'r>>,
    ) -> Option<Term<'r>> {
        let test = self.exact_condition(test)?;
        if let Form::Bool(known) = test.form {
            return self.value_as(if known { then } else { otherwise }, expected);
        }
        let (then, otherwise) = self.pair(then, otherwise, expected)?;
        let (then, otherwise) = self.unify(then, otherwise)?;
        let sort = if then.sort == otherwise.sort { then.sort.clone() } else { then.sort.erased() };
        match sort {
            Sort::Bool => {
                let branches = [
                    Junction::All.of([test.clone(), then]),
                    Junction::All.of([not(&test), otherwise]),
                ];
                Some(Junction::Any.of(branches))
            }
            Sort::List(_) | Sort::Null => None,
            _ => {
                let tokens = quote!(if #test { #then } else { #otherwise });
                Some(
                    Term::new(sort, tokens).using([&test, &then, &otherwise]).at(Precedence::Loose),
                )
            }
        }
    }
}

fn infix<'r>(left: &Term<'r>, operator: &str, right: &Term<'r>, sort: Sort<'r>) -> Term<'r> {
    let precedence = if sort == Sort::Bool { Precedence::Comparison } else { Precedence::Operator };
    let operator: TokenStream = operator.parse().expect("an operator is a token");
    let (first, second) = (left.operand(Precedence::Unary), right.operand(Precedence::Unary));
    Term::new(sort, quote!(#first #operator #second)).using([left, right]).at(precedence)
}

fn arithmetic<'r>(left: Term<'r>, operator: &str, right: Term<'r>) -> Option<Term<'r>> {
    let (checked, fold): (_, fn(i64, i64) -> Option<i64>) = match operator {
        "+" => (Some(quote!(checked_add)), i64::checked_add),
        "-" => (Some(quote!(checked_sub)), i64::checked_sub),
        "*" => (Some(quote!(checked_mul)), i64::checked_mul),
        "/" => (Some(quote!(checked_div)), i64::checked_div),
        "%" => (Some(quote!(checked_rem)), i64::checked_rem),
        "&" => (None, |a, b| Some(a & b)),
        "|" => (None, |a, b| Some(a | b)),
        "^" => (None, |a, b| Some(a ^ b)),
        "<<" => (None, |a, b| a.checked_shl(b.try_into().ok()?)),
        _ => (None, |a, b| a.checked_shr(b.try_into().ok()?)),
    };
    if let (&Form::Int(left), &Form::Int(right)) = (&left.form, &right.form) {
        return fold(left, right).map(Term::int);
    }
    if let Some(checked) = checked {
        let option = Term::new(Sort::Int, quote!(i64::#checked(#left, #right)));
        return Some(option.using([&left, &right]).unwrapped(Sort::Int));
    }
    match (operator, &right.form) {
        ("&", Form::Int(0)) => Some(right),
        (_, Form::Int(0)) => Some(left),
        ("&" | "|" | "^", _) | (_, Form::Int(1..64)) => {
            Some(infix(&left, operator, &right, Sort::Int))
        }
        // A shift by any other amount could panic.
        _ => None,
    }
}
