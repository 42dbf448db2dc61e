//! Values that a C++ type gives: through its constructors, its `get` and its limits.

use super::Evaluator;
use crate::expr::cpp::Path;
use crate::expr::names::{Builtin, Class, Family, Test};
use crate::expr::term::{Form, Sort, Term};
use crate::expr::{RustType, enum_width};
use crate::rust::{self, Expr, Node};

/// The widths that an integer type can have.
const WIDTHS: std::ops::Range<i64> = 0..1 << 24;

impl<'r> Evaluator<'_, 'r> {
    /// `std::numeric_limits<T>::max()`, and its likes.
    pub(super) fn limit(&mut self, path: &Path) -> Option<Term<'r>> {
        match (self.names.rust_type(path.arguments.first()?)?, path.name.as_str()) {
            (RustType::Int { signed, bits }, "max") => {
                Some(Term::int((u64::MAX >> (64 - bits + u32::from(signed))).cast_signed()))
            }
            (RustType::Int { signed, bits }, "min" | "lowest") => {
                Some(Term::int(if signed { i64::MIN >> (64 - bits) } else { 0 }))
            }
            (RustType::F32 | RustType::F64, "infinity") => {
                self.function(&Path::bare("INFINITY"), &[])
            }
            (RustType::F32, "max") => Term::float(f32::MAX.into()),
            (RustType::F32, "lowest") => Term::float(f32::MIN.into()),
            (RustType::F64, "max") => Term::float(f64::MAX),
            (RustType::F64, "lowest") => Term::float(f64::MIN),
            _ => None,
        }
    }

    /// `Class::get(arguments)`.
    pub(super) fn get(&mut self, class: &Path, arguments: &[Term<'r>]) -> Option<Term<'r>> {
        let namespace = class.namespace.iter().chain([&class.name]).cloned().collect();
        let declared =
            |this: &mut Self| this.function(&Path { namespace, ..Path::bare("get") }, arguments);
        let Some(known) = self.names.class(class) else {
            return declared(self);
        };
        match known {
            (_, Class::Builtin(builtin)) if builtin.name == "IntegerType" => {
                self.integer_type(arguments)
            }
            (family, Class::Builtin(builtin @ Builtin { test: Test::Constant(code), .. })) => {
                self.rust(code, Sort::Entity(family, Class::Builtin(builtin)), &[])
            }
            (family, Class::Def(def)) => {
                self.instance(family, def, arguments).or_else(|| declared(self))
            }
            (_, Class::IntEnum(enumeration)) => {
                let ty = self.integer_type(&[Term::int(enum_width(enumeration))])?;
                let value = self.coerce(arguments.first()?.clone(), &Sort::Int)?;
                self.rust(
                    "Attr::int($_ctx, $0, $1)",
                    Sort::Entity(Family::Attr, Class::IntEnum(enumeration)),
                    &[ty, value],
                )
            }
            _ => declared(self),
        }
    }

    /// The integer type of a width and, if given, whether it is signed.
    pub(super) fn integer_type(&mut self, arguments: &[Term<'r>]) -> Option<Term<'r>> {
        let sort = Sort::Entity(Family::Type, Class::Builtin(Builtin::named("IntegerType")?));
        let (width, signed) = arguments.split_first()?;
        let signedness = Expr::path(match signed.first().map(|signed| signed.node()) {
            None => "rt::Signedness::Signless",
            Some(Node::Bool(true)) => "rt::Signedness::Signed",
            Some(Node::Bool(false)) => "rt::Signedness::Unsigned",
            Some(_) => return None,
        });
        let (width, context) = (self.coerce(width.clone(), &Sort::Int)?, &self.context);
        let made = match *width.node() {
            Node::Int(bits @ (1 | 8 | 16 | 32 | 64)) if signed.is_empty() => {
                Expr::path(rust::Path::from("Type").join(&format!("I{bits}")))
            }
            Node::Int(bits) if WIDTHS.contains(&bits) && signed.is_empty() => {
                Expr::call("Type::integer", &[context, &width])
            }
            Node::Int(bits) if WIDTHS.contains(&bits) => {
                let view =
                    Expr::call("rt::IntegerType::with_signedness", &[context, &width, &signedness]);
                Expr::call("Type::from", &[&view])
            }
            _ => {
                Expr::call("rt::constraints::integer_type", &[context, &width, &signedness]).tried()
            }
        };
        Some(width.derive(sort, made))
    }

    /// `T(arguments)`, for a type `T`.
    pub(super) fn construct(&mut self, ty: &Path, arguments: &[Term<'r>]) -> Option<Term<'r>> {
        match (ty.name.as_str(), arguments) {
            ("APInt", [width, value, ..]) => match (width.node(), value.node()) {
                (Node::Int(width @ 1..=64), Node::Int(value)) => {
                    Some(Term::int(value << (64 - width) >> (64 - width)))
                }
                _ => None,
            },
            ("APFloat", [value]) => self.coerce(value.clone(), &Sort::Float),
            ("ArrayRef" | "SmallVector", [list]) if ty.arguments.is_empty() => Some(list.clone()),
            ("SmallVector", [count, element]) => {
                let arguments = [self.coerce(count.clone(), &Sort::Int)?, element.clone()];
                let sort = Sort::List(Box::new(element.sort.clone()));
                Some(
                    self.rust("rt::constraints::repeated($0, $1)?", sort, &arguments)?
                        .with_form(Form::Vec),
                )
            }
            // A name like `getFooType` is a function's, whatever it ends in.
            _ if matches!(self.names.sort(ty)?, Sort::Entity(_, Class::Foreign(_)))
                && !ty.name.starts_with(char::is_uppercase) =>
            {
                None
            }
            (_, []) => Some(Term::null()),
            (_, [value]) => self.construct_from(ty, value.clone()),
            _ => None,
        }
    }

    /// `value`, converted to the C++ type `ty`.
    pub(super) fn construct_from(&mut self, ty: &Path, value: Term<'r>) -> Option<Term<'r>> {
        match self.names.sort(ty)? {
            Sort::Entity(..) if matches!(value.sort, Sort::Null | Sort::Option(_)) => Some(value),
            Sort::Entity(family, class) => self.assume(value, family, class),
            Sort::Enum(enumeration) => match *value.node() {
                Node::Int(number) => self.enum_of(enumeration, number),
                _ => self.coerce(value, &Sort::Enum(enumeration)),
            },
            // A declaration of an array has the type of its elements.
            Sort::Int if matches!(value.sort, Sort::List(_)) => Some(value),
            sort => self.coerce(value, &sort),
        }
    }
}
