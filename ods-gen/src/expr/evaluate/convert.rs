//! C++'s implicit conversions, and those between terms and values of a [`RustType`].

use super::Evaluator;
use super::variable::cases;
use crate::expr::cpp::Path;
use crate::expr::names::{Class, Family};
use crate::expr::term::{Form, Sort, Term};
use crate::expr::{AttrValue, RustType, Storage, enum_width, is_flag_set};
use crate::rust::{self, Expr, Node, Ty};
use crate::tablegen::Record;

impl<'r> Evaluator<'_, 'r> {
    /// `term` as a value of `sort`, if C++ would convert it unasked.
    pub(super) fn coerce(&mut self, term: Term<'r>, sort: &Sort<'r>) -> Option<Term<'r>> {
        match (&term.sort, sort, &term.form) {
            (Sort::Entity(own, class), Sort::Entity(family, base), _) if own == family => {
                class.derives_from(base).then_some(term)
            }
            (own, _, _) if own.erased() == sort.erased() => Some(term),
            (Sort::Null, _, _) => self.zero(sort),
            (_, Sort::Bool, _) => self.truth(term),
            (Sort::Option(inner), _, _) => self.coerce(term.unwrapped((**inner).clone()), sort),
            (_, Sort::Option(inner), _) => {
                let value = self.coerce(term, inner)?;
                Some(value.derive(sort.clone(), value.argument().some()))
            }
            (Sort::Bool, Sort::Int, _) => match *term.node() {
                Node::Bool(value) => Some(Term::int(value.into())),
                _ => Some(term.derive(Sort::Int, Expr::call("i64::from", &[&term]))),
            },
            (Sort::Enum(enumeration), Sort::Int, _) => {
                let value = RustType::integer(false, enum_width(*enumeration));
                Some(self.lift(term.derive(Sort::Null, term.method("value", &[])), &value))
            }
            (Sort::Int, Sort::Float, _) => match *term.node() {
                Node::Int(value) => Term::float(value as f64),
                _ => Some(term.derive(Sort::Float, term.cast("f64"))),
            },
            (Sort::List(_), Sort::List(element), Form::Elements(parts)) => {
                let parts = parts.iter().map(|part| self.coerce(part.clone(), element));
                Some(Term::array((**element).clone(), parts.collect::<Option<_>>()?))
            }
            (Sort::List(_), _, Form::Elements(parts)) if parts.len() == 1 => {
                self.coerce(parts[0].clone(), sort)
            }
            (
                Sort::Entity(Family::Attr, _),
                Sort::Int | Sort::Float | Sort::String | Sort::List(_),
                _,
            ) => {
                let value = self.contents(term)?;
                (value.sort.erased() == sort.erased()).then_some(value)
            }
            (Sort::Int | Sort::Float, Sort::List(element), _) => {
                Some(Term::array((**element).clone(), vec![self.coerce(term, element)?]))
            }
            _ => None,
        }
    }

    /// The plain value in an attribute whose class has one.
    pub(super) fn contents(&mut self, attr: Term<'r>) -> Option<Term<'r>> {
        let getters = ["getInt", "asArrayRef", "getValue"];
        let plain = |value: &Term<'r>| !matches!(value.sort, Sort::Entity(..));
        getters
            .into_iter()
            .find_map(|name| self.known_method(&attr, &Path::bare(name), &[]).filter(plain))
    }

    fn truth(&mut self, term: Term<'r>) -> Option<Term<'r>> {
        match &term.sort {
            Sort::Option(_) => Some(term.derive(Sort::Bool, term.method("is_some", &[]))),
            Sort::Int | Sort::Enum(_) => {
                let number = self.coerce(term, &Sort::Int)?;
                self.equal(number, Term::int(0)).map(|zero| zero.negated())
            }
            // A handle is never null.
            Sort::Entity(..) | Sort::Value | Sort::Op | Sort::Block if !term.is_partial() => {
                Some(Term::bool(true))
            }
            Sort::Entity(..) | Sort::Value | Sort::Op | Sort::Block if !term.lenient => {
                Some(Term::new(Sort::Bool, term.option().method("is_some", &[])))
            }
            _ => None,
        }
    }

    fn zero(&mut self, sort: &Sort<'r>) -> Option<Term<'r>> {
        match sort {
            Sort::Bool => Some(Term::bool(false)),
            Sort::Int => Some(Term::int(0)),
            Sort::Float => Term::float(0.0),
            Sort::String => Some(Term::new(Sort::String, Expr::string(""))),
            Sort::List(element) => Some(Term::array((**element).clone(), Vec::new())),
            Sort::Option(_) => Some(Term::null().with_sort(sort.clone())),
            Sort::Enum(enumeration) => self.enum_of(*enumeration, 0),
            _ => None,
        }
    }

    /// The case, or the flags, with this value.
    pub(super) fn enum_of(&mut self, enumeration: Record<'r>, value: i64) -> Option<Term<'r>> {
        if let Some((symbol, _)) =
            cases(enumeration).find(|(_, case)| case.int("value") == Some(value))
        {
            return self.case(enumeration, symbol);
        }
        let path = self.names.item(enumeration)?.path;
        let is_empty_set = value == 0 && is_flag_set(enumeration);
        is_empty_set
            .then(|| Term::new(Sort::Enum(enumeration), Expr::call(path.join("empty"), &[])))
    }

    /// The term for `value`, which is the borrowed form of `ty`.
    pub(super) fn lift(&self, value: Term<'r>, ty: &RustType) -> Term<'r> {
        let sort = self.names.sort_of(ty);
        let convert = |inner: &RustType| {
            let item = Term::variable(Sort::Null, "item");
            let converted = self.lift(item.clone(), inner).expr;
            match converted.as_call() {
                _ if converted.is_atom() => None,
                Some((function, [only])) if *only == item.expr => {
                    Some(Expr::path(function.clone()))
                }
                _ => Some(Expr::closure("item", converted)),
            }
        };
        let from = |function| Some(Expr::call(function, &[&value]));
        let converted = match ty {
            RustType::Int { signed: true, bits: 64 } | RustType::F64 => None,
            RustType::Int { bits: 64.., .. } => Some(value.cast("i64")),
            RustType::Int { .. } => from("i64::from"),
            RustType::F32 => from("f64::from"),
            RustType::TypeView(_) | RustType::TypeDef(_) => from("Type::from"),
            RustType::AttrView(_) | RustType::AttrDef(_) => from("Attr::from"),
            RustType::Option(inner) if inner.is_copy() => {
                convert(inner).map(|map| value.method("map", &[&map]))
            }
            RustType::List(inner) if inner.is_copy() => match convert(inner) {
                Some(map) => {
                    let list = value.elements().method("map", &[&map]).collect("Vec<_>");
                    return value.derive(sort, list).with_form(Form::Vec);
                }
                None => None,
            },
            _ => None,
        };
        match converted {
            Some(converted) => value.derive(sort, converted),
            None => value.with_sort(sort),
        }
    }

    /// The plain value of the attribute `attr`.
    pub(super) fn attr_value(&self, attr: &Term<'r>, value: &AttrValue) -> Option<Term<'r>> {
        let read = attr.derive(Sort::Null, value.read(attr, &self.context)).unwrapped(Sort::Null);
        let form = match (&value.storage, &value.ty) {
            (Storage::Array(_), RustType::List(element)) if **element == RustType::String => {
                return Some(
                    read.with_sort(Sort::List(Box::new(Sort::String))).with_form(Form::Vec),
                );
            }
            (Storage::Optional { .. }, RustType::Option(inner)) if **inner == RustType::String => {
                return Some(read.with_sort(Sort::Option(Box::new(Sort::String))));
            }
            (Storage::Array(inner) | Storage::Optional { inner, .. }, _) if !inner.ty.is_copy() => {
                return None;
            }
            (Storage::Array(_), _) => Form::Vec,
            _ => Form::Computed,
        };
        Some(self.lift(read.with_form(form), &value.ty))
    }

    /// `term` as the owned or else the borrowed form of `ty`.
    pub(super) fn lower(&mut self, term: Term<'r>, ty: &RustType, owned: bool) -> Option<Term<'r>> {
        let sort = self.names.sort_of(ty).erased();
        match (ty, &term.sort, &term.form) {
            (RustType::Option(_), Sort::Null, _) => return Some(term),
            (RustType::List(_), Sort::Null, _) => {
                let empty =
                    if owned { Expr::call("Vec::new", &[]) } else { Expr::array([]).borrowed() };
                return Some(term.derive(sort, empty));
            }
            (RustType::Option(inner), _, _) => {
                let value = self.lower(term, inner, owned)?;
                return Some(value.derive(sort, value.some()));
            }
            (RustType::List(element), Sort::List(_), Form::Elements(parts)) => {
                let parts = parts.iter().map(|part| self.lower(part.clone(), element, true));
                let array = Term::array(Sort::Null, parts.collect::<Option<_>>()?);
                let list = match array.node() {
                    Node::Array(elements) if owned => Node::Vec(elements.clone()).into(),
                    _ => array.argument(),
                };
                return Some(array.derive(sort, list));
            }
            _ => {}
        }
        if let (RustType::Enum(item), &Node::Int(value)) = (ty, term.node()) {
            return self.enum_of(self.names.record_of(item)?, value);
        }
        let term = self.coerce(term, &sort)?;
        if let Some(view) = ty.view() {
            return Some(self.viewed(&term, view));
        }
        let lowered = match (ty, term.node()) {
            (&RustType::Int { signed, bits }, &Node::Int(value)) => {
                integer_literal(value, signed, bits)?
            }
            (RustType::F32, &Node::Float(bits)) => {
                // The shortest digits that give the same `f32`.
                let digits = (f64::from_bits(bits) as f32).to_string();
                Term::float(digits.parse().ok()?)?.expr
            }
            (RustType::Int { signed: true, bits: 64 }, _) => return Some(term),
            (RustType::Int { .. } | RustType::F32, _) => term.cast(ty.owned()),
            (RustType::List(element), _) if !self.lift(Term::null(), element).is_atom() => {
                return None;
            }
            (RustType::String, Node::Str(text)) if owned && text.is_empty() => {
                Expr::call("String::new", &[])
            }
            (RustType::List(_), _) if owned => term.method("to_vec", &[]),
            _ if owned && !ty.is_copy() => term.method("to_owned", &[]),
            _ => term.argument(),
        };
        Some(term.derive(sort, lowered))
    }

    /// The type or attribute `term` as the Rust type `view`.
    pub(super) fn viewed(&self, term: &Term<'r>, view: &rust::Path) -> Term<'r> {
        let viewed = unconverted(term, view).cloned().unwrap_or_else(|| {
            term.generic_method("cast", Ty::from(view.clone()), &[&self.context]).tried()
        });
        term.derive(term.sort.clone(), viewed)
    }

    /// `term` as a member of `class`, which it is taken to be.
    pub(super) fn assume(
        &mut self,
        term: Term<'r>,
        family: Family,
        class: Class<'r>,
    ) -> Option<Term<'r>> {
        let term = self.coerce(term, &Sort::Entity(family, Class::Any))?;
        let known = matches!(&term.sort, Sort::Entity(_, own) if own.derives_from(&class));
        Some(if known { term } else { term.with_sort(Sort::Entity(family, class)) })
    }
}

/// What `handle` is converted from, if that is made by one of `view`'s constructors.
fn unconverted<'e>(handle: &'e Expr, view: &rust::Path) -> Option<&'e Expr> {
    let (conversion, [made]) = handle.as_call()? else {
        return None;
    };
    let checked = made.before_try().map(|option| option.receiver_of("ok").unwrap_or(option));
    let (constructor, _) = checked.unwrap_or(made).as_call()?;
    (conversion.name() == "from" && constructor.parent().as_ref() == Some(view)).then_some(made)
}

/// The literal with the low bits of `value`, which must fit as a signed or an unsigned number.
fn integer_literal(value: i64, signed: bool, bits: u32) -> Option<Expr> {
    let (value, size) = (i128::from(value), 1_i128 << bits.min(64));
    let low = (-size / 2..size).contains(&value).then(|| value.rem_euclid(size))?;
    let number = if signed && low >= size / 2 { low - size } else { low };
    Some(match i64::try_from(number) {
        Ok(number) => Expr::int(number),
        Err(_) => Expr::written(proc_macro2::Literal::i128_unsuffixed(number)),
    })
}
