//! Makes the code of an expression, with the parentheses that it needs.

use std::fmt::{self, Display, Formatter};

use proc_macro2::Literal;

use super::{
    Expr, Fragment, Junction, Node, Prefix, Relation, ToFragment, Ty, all_of, any_of, code, commas,
    word,
};

/// How tightly an expression holds together, from the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Precedence {
    Loose,
    Comparison,
    Arithmetic,
    Cast,
    Prefix,
    Postfix,
}

/// A list with commas between its members.
pub(super) struct Commas<'a, T>(pub &'a [T]);

impl<T: Display> Display for Commas<'_, T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, member)| {
            out.write_str(if index == 0 { "" } else { ", " })?;
            member.fmt(out)
        })
    }
}

/// `::<A, B>`, or nothing.
struct Turbofish<'t>(&'t [Ty]);

impl Display for Turbofish<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { Ok(()) } else { write!(out, "::<{}>", Commas(self.0)) }
    }
}

impl Expr {
    pub(super) fn precedence(&self) -> Precedence {
        match self.node() {
            Node::Junction(..) | Node::Closure { .. } | Node::Let(..) | Node::If(..) => {
                Precedence::Loose
            }
            Node::Infix(_, "+" | "-" | "*" | "/" | "%", _) => Precedence::Arithmetic,
            Node::Compare(..) | Node::Infix(..) => Precedence::Comparison,
            Node::Cast(..) => Precedence::Cast,
            Node::Prefix(..) | Node::Int(..0) => Precedence::Prefix,
            Node::Float(bits) if f64::from_bits(*bits).is_sign_negative() => Precedence::Prefix,
            Node::Guess(inner) => inner.precedence(),
            Node::Written(written, _) => written.precedence,
            _ => Precedence::Postfix,
        }
    }

    /// Whether it can be an operand of any operator without parentheses.
    pub fn is_tight(&self) -> bool {
        self.precedence() >= Precedence::Prefix
    }

    /// Its code, with `arguments` in its holes. Each of those can stand before a `.`.
    pub fn code_with(&self, arguments: &[Fragment]) -> Fragment {
        let part = |part: &Self| part.code_with(arguments);
        let operand = |operand: &Self, needed| match operand.precedence() < needed {
            true => code!("($inner)", inner = part(operand)),
            false => part(operand),
        };
        let postfix = |part| operand(part, Precedence::Postfix);
        let tight = |part| operand(part, Precedence::Prefix);
        let list = |members: &[Self]| commas(members.iter().map(part));
        let infix = |left, operator: &str, right| {
            code!("$left $operator $right", left, operator = word(operator), right)
        };
        match self.node() {
            Node::Bool(value) => value.to_fragment(),
            Node::Int(value) => value.to_fragment(),
            Node::Float(bits) => {
                Fragment::word(Literal::f64_unsuffixed(f64::from_bits(*bits)).to_string())
            }
            Node::Str(text) => text.to_fragment(),
            Node::Variable(name) => Fragment::variable(name),
            Node::Hole(index) => arguments
                .get(*index)
                .cloned()
                .unwrap_or_else(|| Fragment::word(format!("${index}"))),
            Node::Path(path, types) => Fragment::word(format!("{path}{}", Turbofish(types))),
            Node::Hook(name) => Fragment::word(format!("<Dialect as Hooks>::{name}")),
            Node::Call(function, given) => {
                code!("$function($given)", function = postfix(function), given = list(given))
            }
            Node::Method { receiver, name, types, arguments: given } => {
                let name = Fragment::word(format!("{name}{}", Turbofish(types)));
                code!(
                    "$receiver.$name($given)",
                    receiver = postfix(receiver),
                    name,
                    given = list(given)
                )
            }
            Node::Prefix(Prefix::Not, value) => code!("!$value", value = tight(value)),
            Node::Prefix(Prefix::Negate, value) => code!("-$value", value = tight(value)),
            Node::Prefix(Prefix::Borrow, value) => code!("&$value", value = tight(value)),
            Node::Prefix(Prefix::Dereference, value) => code!("*$value", value = tight(value)),
            Node::Infix(left, operator, right) => infix(tight(left), operator, tight(right)),
            Node::Compare(left, relation, right, _) => {
                // After a type, `<` would open its arguments.
                let needed = match relation {
                    Relation::Less | Relation::AtMost if left.precedence() == Precedence::Cast => {
                        Precedence::Prefix
                    }
                    _ => Precedence::Arithmetic,
                };
                let right = operand(right, Precedence::Arithmetic);
                infix(operand(left, needed), relation.operator(), right)
            }
            Node::Junction(junction, tests) => {
                let tests = tests.iter().map(|test| operand(test, Precedence::Comparison));
                if *junction == Junction::All { all_of(tests) } else { any_of(tests) }
            }
            Node::Cast(value, ty) => {
                code!("$value as $ty", value = operand(value, Precedence::Cast), ty)
            }
            Node::Try(value) => code!("$value?", value = postfix(value)),
            Node::Index(list, index) => {
                code!("$list[$index]", list = postfix(list), index = part(index))
            }
            Node::Array(elements) => code!("[$elements]", elements = list(elements)),
            Node::Vec(elements) => code!("vec![$elements]", elements = list(elements)),
            Node::Closure { parameter, takes_reference, body } => {
                let sign = if *takes_reference { "&" } else { "" };
                Fragment::closure(
                    &[sign, parameter.as_deref().unwrap_or_default()].concat(),
                    part(body),
                )
            }
            Node::Let(name, value, body) => {
                let (name, value, body) = (word(name), part(value), part(body));
                code!("{ let $name = $value; $body }", name, value, body)
            }
            Node::If(test, then, otherwise) => {
                let [test, then, otherwise] = [test, then, otherwise].map(part);
                code!("if $test { $then } else { $otherwise }", test, then, otherwise)
            }
            Node::Guess(inner) => part(inner),
            Node::Written(written, _) if written.is_literal => word(&written.end),
            Node::Written(written, holes) => {
                let mut code = Fragment::default();
                for ((text, needed), hole) in written.pieces.iter().zip(holes) {
                    code.push(Fragment::written(text, &written.names));
                    code.push(operand(hole, *needed));
                }
                code.push(Fragment::written(&written.end, &written.names));
                code
            }
        }
    }
}

impl ToFragment for Expr {
    fn to_fragment(&self) -> Fragment {
        self.code_with(&[])
    }
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.to_fragment().fmt(out)
    }
}
