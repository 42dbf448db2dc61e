//! Prints an expression on one line, with the parentheses that it needs.

use std::fmt::{self, Display, Formatter};

use proc_macro2::Literal;

use super::{Expr, Junction, Node, Prefix, Relation, Ty};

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
        separated(out, ", ", self.0)
    }
}

fn separated(
    out: &mut Formatter<'_>,
    separator: &str,
    members: impl IntoIterator<Item = impl Display>,
) -> fmt::Result {
    members.into_iter().enumerate().try_for_each(|(index, member)| {
        out.write_str(if index == 0 { "" } else { separator })?;
        member.fmt(out)
    })
}

/// An expression in a place that needs this precedence.
struct Operand<'e>(&'e Expr, Precedence);

impl Display for Operand<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.0.precedence() < self.1 { write!(out, "({})", self.0) } else { self.0.fmt(out) }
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
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (postfix, tight) =
            (|part| Operand(part, Precedence::Postfix), |part| Operand(part, Precedence::Prefix));
        match self.node() {
            Node::Bool(value) => value.fmt(out),
            Node::Int(value) => value.fmt(out),
            Node::Float(bits) => Literal::f64_unsuffixed(f64::from_bits(*bits)).fmt(out),
            Node::Str(text) => Literal::string(text).fmt(out),
            Node::Variable(name) => name.fmt(out),
            Node::Hole(index) => write!(out, "${index}"),
            Node::Path(path, types) => write!(out, "{path}{}", Turbofish(types)),
            Node::Hook(name) => write!(out, "<Dialect as Hooks>::{name}"),
            Node::Call(function, arguments) => {
                write!(out, "{}({})", postfix(function), Commas(arguments))
            }
            Node::Method { receiver, name, types, arguments } => {
                write!(
                    out,
                    "{}.{name}{}({})",
                    postfix(receiver),
                    Turbofish(types),
                    Commas(arguments)
                )
            }
            Node::Prefix(operator, operand) => {
                let operator = match operator {
                    Prefix::Not => '!',
                    Prefix::Negate => '-',
                    Prefix::Borrow => '&',
                    Prefix::Dereference => '*',
                };
                write!(out, "{operator}{}", tight(operand))
            }
            Node::Infix(left, operator, right) => {
                write!(out, "{} {operator} {}", tight(left), tight(right))
            }
            Node::Compare(left, relation, right, _) => {
                // After a type, `<` would open its arguments.
                let needed = match relation {
                    Relation::Less | Relation::AtMost if left.precedence() == Precedence::Cast => {
                        Precedence::Prefix
                    }
                    _ => Precedence::Arithmetic,
                };
                let (left, right) = (Operand(left, needed), Operand(right, Precedence::Arithmetic));
                write!(out, "{left} {} {right}", relation.operator())
            }
            Node::Junction(junction, parts) => {
                let operator = if *junction == Junction::All { " && " } else { " || " };
                separated(
                    out,
                    operator,
                    parts.iter().map(|part| Operand(part, Precedence::Comparison)),
                )
            }
            Node::Cast(value, ty) => write!(out, "{} as {ty}", Operand(value, Precedence::Cast)),
            Node::Try(value) => write!(out, "{}?", postfix(value)),
            Node::Index(list, index) => write!(out, "{}[{index}]", postfix(list)),
            Node::Array(elements) => write!(out, "[{}]", Commas(elements)),
            Node::Vec(elements) => write!(out, "vec![{}]", Commas(elements)),
            Node::Closure { parameter, takes_reference, body } => {
                let (sign, name) = (if *takes_reference { "&" } else { "" }, parameter.as_deref());
                write!(out, "|{sign}{}| {body}", name.unwrap_or_default())
            }
            Node::Let(name, value, body) => write!(out, "{{ let {name} = {value}; {body} }}"),
            Node::If(test, then, otherwise) => {
                write!(out, "if {test} {{ {then} }} else {{ {otherwise} }}")
            }
            Node::Guess(inner) => inner.fmt(out),
            Node::Written(written, arguments) => {
                for ((text, needed), argument) in written.pieces.iter().zip(arguments) {
                    write!(out, "{text}{}", Operand(argument, *needed))?;
                }
                out.write_str(&written.end)
            }
        }
    }
}
