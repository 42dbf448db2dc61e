//! C++'s operators. Arithmetic that overflows or divides by zero gives nothing.

use super::Evaluator;
use crate::expr::cpp::{CppExpr, Path};
use crate::expr::is_flag_set;
use crate::expr::term::{Form, Sort, Term};
use crate::rust::{Expr, Node, Operands, Relation};

impl<'r> Evaluator<'_, 'r> {
    pub(super) fn unary(&mut self, operator: char, operand: &CppExpr) -> Option<Term<'r>> {
        let operand = self.value(operand)?;
        match (operator, &operand.sort, operand.node()) {
            ('*', Sort::Option(inner), _) => Some(operand.unwrapped((**inner).clone())),
            ('*' | '+', ..) => Some(operand),
            ('-', _, &Node::Float(bits)) => Term::float(-f64::from_bits(bits)),
            ('-', _, Node::Int(value)) => Some(Term::int(value.wrapping_neg())),
            ('~', _, Node::Int(value)) => Some(Term::int(!value)),
            ('-', Sort::Float, _) => self.rust("-$0", Sort::Float, &[operand]),
            ('-', Sort::Int, _) => self.rust("i64::checked_neg($0)?", Sort::Int, &[operand]),
            ('~', Sort::Int, _) => self.rust("!$0", Sort::Int, &[operand]),
            _ => None,
        }
    }

    pub(super) fn binary(
        &mut self,
        left: &CppExpr,
        operator: &'static str,
        right: &CppExpr,
    ) -> Option<Term<'r>> {
        let (left, right) = self.pair(left, right, None)?;
        match operator {
            "==" => self.equal(left, right),
            "!=" => self.equal(left, right).map(|equal| equal.negated()),
            "<" | ">" | "<=" | ">=" => {
                let sort = if [&left.sort, &right.sort].contains(&&Sort::Float) {
                    Sort::Float
                } else {
                    Sort::Int
                };
                let (left, right) = (self.coerce(left, &sort)?, self.coerce(right, &sort)?);
                Some(compare(&left, Relation::from_operator(operator)?, &right))
            }
            "|" | "&"
                if matches!(left.sort, Sort::Enum(flags) if is_flag_set(flags))
                    && left.sort == right.sort =>
            {
                Some(infix(&left, operator, &right, left.sort.clone()))
            }
            "+" if [&left.sort, &right.sort] == [&Sort::String; 2] => {
                self.rust("[$0, $1].concat().as_str()", Sort::String, &[left, right])
            }
            "+" | "-" | "*" | "/" if [&left.sort, &right.sort].contains(&&Sort::Float) => {
                let (left, right) =
                    (self.coerce(left, &Sort::Float)?, self.coerce(right, &Sort::Float)?);
                Some(infix(&left, operator, &right, Sort::Float))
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
        left: &CppExpr,
        right: &CppExpr,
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
            term.sort == Sort::Null
                || matches!(term.form, Form::Elements(_))
                || matches!(term.node(), Node::Bool(_) | Node::Int(_) | Node::Float(_))
        };
        let (left, right) = if is_literal(&left) { (right, left) } else { (left, right) };
        match (&left.sort, &right.sort) {
            (Sort::List(_), Sort::Null) => return self.rust("$0.is_empty()", Sort::Bool, &[left]),
            (_, Sort::Null) => {
                return self.coerce(left, &Sort::Bool).map(|present| present.negated());
            }
            // Each operand of a variadic group is compared.
            (Sort::List(element), Sort::Entity(..)) if element.erased() == right.sort.erased() => {
                return self.rust("rt::constraints::all_are($0, $1)", Sort::Bool, &[left, right]);
            }
            // The attribute of an integer enum stands for its case.
            (Sort::Entity(..), Sort::Enum(_)) | (Sort::Enum(_), Sort::Entity(..)) => {
                let [left, right] = [left, right].map(|side| match side.sort {
                    Sort::Enum(_) => self.coerce(side, &Sort::Int),
                    _ => self.known_method(&side, &Path::bare("getZExtValue"), &[]),
                });
                return self.equal(left?, right?);
            }
            (Sort::Entity(..), Sort::List(_)) => return self.equal(right, left),
            _ => {}
        }
        let (left, right) = self.unify(left, right)?;
        match (left.node(), right.node()) {
            (Node::Int(left), Node::Int(right)) => Some(Term::bool(left == right)),
            (_, Node::Bool(value)) => Some(if *value { left } else { left.negated() }),
            _ if matches!(left.form, Form::Elements(_)) => None,
            _ if left.expr != right.expr => Some(compare(&left, Relation::Equal, &right)),
            _ if left.is_partial() && !left.lenient => {
                Some(Term::new(Sort::Bool, left.option().method("is_some", &[])))
            }
            _ => Some(Term::bool(true)),
        }
    }

    pub(super) fn conditional(
        &mut self,
        [test, then, otherwise]: &[CppExpr; 3],
        expected: Option<&Sort<'r>>,
    ) -> Option<Term<'r>> {
        let test = self.exact_condition(test)?;
        if let Node::Bool(known) = *test.node() {
            return self.value_as(if known { then } else { otherwise }, expected);
        }
        let (then, otherwise) = self.pair(then, otherwise, expected)?;
        let (then, otherwise) = self.unify(then, otherwise)?;
        let sort = if then.sort == otherwise.sort { then.sort.clone() } else { then.sort.erased() };
        match sort {
            Sort::Bool => {
                let branches =
                    [Term::all([test.clone(), then]), Term::all([test.negated(), otherwise])];
                Some(Term::any(branches))
            }
            Sort::List(_) | Sort::Null => None,
            _ => {
                let choice = Node::If(test.expr.clone(), then.expr.clone(), otherwise.expr.clone());
                Some(Term::new(sort, choice).using([&test, &then, &otherwise]))
            }
        }
    }
}

fn compare<'r>(left: &Term<'r>, relation: Relation, right: &Term<'r>) -> Term<'r> {
    let operands = match left.sort {
        Sort::Float => Operands::Floats,
        // One may be a slice and the other a `Vec`.
        Sort::List(_) | Sort::Option(_) => Operands::Unknown,
        _ => Operands::Alike,
    };
    let comparison = Node::Compare(left.expr.clone(), relation, right.expr.clone(), operands);
    Term::new(Sort::Bool, comparison).using([left, right])
}

fn infix<'r>(
    left: &Term<'r>,
    operator: &'static str,
    right: &Term<'r>,
    sort: Sort<'r>,
) -> Term<'r> {
    Term::new(sort, Node::Infix(left.expr.clone(), operator, right.expr.clone()))
        .using([left, right])
}

fn arithmetic<'r>(left: Term<'r>, operator: &'static str, right: Term<'r>) -> Option<Term<'r>> {
    let (checked, fold): (_, fn(i64, i64) -> Option<i64>) = match operator {
        "+" => (Some("i64::checked_add"), i64::checked_add),
        "-" => (Some("i64::checked_sub"), i64::checked_sub),
        "*" => (Some("i64::checked_mul"), i64::checked_mul),
        "/" => (Some("i64::checked_div"), i64::checked_div),
        "%" => (Some("i64::checked_rem"), i64::checked_rem),
        "&" => (None, |a, b| Some(a & b)),
        "|" => (None, |a, b| Some(a | b)),
        "^" => (None, |a, b| Some(a ^ b)),
        "<<" => (None, |a, b| a.checked_shl(b.try_into().ok()?)),
        _ => (None, |a, b| a.checked_shr(b.try_into().ok()?)),
    };
    if let (&Node::Int(left), &Node::Int(right)) = (left.node(), right.node()) {
        return fold(left, right).map(Term::int);
    }
    if let Some(checked) = checked {
        let option = Term::new(Sort::Int, Expr::call(checked, &[&left, &right]));
        return Some(option.using([&left, &right]).unwrapped(Sort::Int));
    }
    match (operator, right.node()) {
        ("&", Node::Int(0)) => Some(right),
        (_, Node::Int(0)) => Some(left),
        ("&" | "|" | "^", _) | (_, Node::Int(1..64)) => {
            Some(infix(&left, operator, &right, Sort::Int))
        }
        // A shift by any other amount could panic.
        _ => None,
    }
}
