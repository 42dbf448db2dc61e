//! C++'s implicit conversions, and those between terms and values of a [`RustType`].

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::quote;

use super::Evaluator;
use super::variable::cases;
use crate::expr::cpp::Path;
use crate::expr::logic::not;
use crate::expr::names::{Class, Family};
use crate::expr::term::{Form, Precedence, Sort, Term};
use crate::expr::{AttrValue, RustType, Storage, enum_width, is_flag_set};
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
                let argument = value.argument();
                Some(value.derive(sort.clone(), quote!(Some(#argument))))
            }
            (_, Sort::Int, Form::Bool(value)) => Some(Term::int(i64::from(*value))),
            (Sort::Bool, Sort::Int, _) => self.rust("i64::from($0)", Sort::Int, &[term]),
            (Sort::Enum(enumeration), Sort::Int, _) => {
                let value = RustType::integer(false, enum_width(*enumeration));
                Some(self.lift(term.derive(Sort::Null, method(&term, quote!(value))), &value))
            }
            (_, Sort::Float, Form::Int(value)) => Term::float(*value as f64),
            (Sort::Int, Sort::Float, _) => self.rust("$0 as f64", Sort::Float, &[term]),
            (Sort::List(_), Sort::List(element), Form::Parts(parts)) => {
                let parts = parts.iter().map(|part| self.coerce(part.clone(), element));
                Some(Term::array((**element).clone(), parts.collect::<Option<_>>()?))
            }
            (Sort::List(_), _, Form::Parts(parts)) if parts.len() == 1 => {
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
            Sort::Option(_) => Some(term.derive(Sort::Bool, method(&term, quote!(is_some)))),
            Sort::Int | Sort::Enum(_) => {
                let number = self.coerce(term, &Sort::Int)?;
                self.equal(number, Term::int(0)).map(|zero| not(&zero))
            }
            // A handle is never null.
            Sort::Entity(..) | Sort::Value | Sort::Op | Sort::Block if !term.partial => {
                Some(Term::bool(true))
            }
            Sort::Entity(..) | Sort::Value | Sort::Op | Sort::Block if !term.lenient => {
                let option = term.option();
                Some(Term {
                    complete: term.complete,
                    ..Term::new(Sort::Bool, quote!(#option.is_some()))
                })
            }
            _ => None,
        }
    }

    fn zero(&mut self, sort: &Sort<'r>) -> Option<Term<'r>> {
        match sort {
            Sort::Bool => Some(Term::bool(false)),
            Sort::Int => Some(Term::int(0)),
            Sort::Float => Term::float(0.0),
            Sort::String => Some(Term::new(Sort::String, quote!(""))),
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
        is_empty_set.then(|| Term::new(Sort::Enum(enumeration), quote!(#path::empty())))
    }

    /// The term for `value`, whose tokens give the borrowed form of `ty`.
    pub(super) fn lift(&self, value: Term<'r>, ty: &RustType) -> Term<'r> {
        let sort = self.names.sort_of(ty);
        let (receiver, operand) = (value.receiver(), value.operand(Precedence::Unary));
        let convert = |inner: &RustType| {
            let converted = self.lift(Term::new(Sort::Null, quote!(item)), inner);
            let function = converted
                .tokens
                .to_string()
                .strip_suffix("(item)")
                .and_then(|path| path.parse().ok());
            (!converted.is_simple()).then(|| function.unwrap_or_else(|| quote!(|item| #converted)))
        };
        let tokens = match ty {
            RustType::Int { signed: true, bits: 64 } | RustType::F64 => None,
            RustType::Int { bits: 64.., .. } => {
                return value.derive(sort, quote!(#operand as i64)).at(Precedence::Operator);
            }
            RustType::Int { .. } => Some(quote!(i64::from(#value))),
            RustType::F32 => Some(quote!(f64::from(#value))),
            RustType::TypeView(_) | RustType::TypeDef(_) => Some(quote!(Type::from(#value))),
            RustType::AttrView(_) | RustType::AttrDef(_) => Some(quote!(Attr::from(#value))),
            RustType::Option(inner) if inner.is_copy() => {
                convert(inner).map(|map| quote!(#receiver.map(#map)))
            }
            RustType::List(inner) if inner.is_copy() => match convert(inner) {
                Some(map) => {
                    let list = quote!(#receiver.iter().copied().map(#map).collect::<Vec<_>>());
                    return value.derive(sort, list).with_form(Form::Vec);
                }
                None => None,
            },
            _ => None,
        };
        tokens.map_or_else(
            || value.clone().with_sort(sort.clone()),
            |tokens| value.derive(sort.clone(), tokens),
        )
    }

    /// The plain value of the attribute `attr`.
    pub(super) fn attr_value(&self, attr: &Term<'r>, value: &AttrValue) -> Option<Term<'r>> {
        let read = attr
            .derive(Sort::Null, value.read(attr.receiver(), &self.context()))
            .unwrapped(Sort::Null);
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
                return Some(
                    term.derive(sort, if owned { quote!(Vec::new()) } else { quote!(&[]) }),
                );
            }
            (RustType::Option(inner), _, _) => {
                let value = self.lower(term, inner, owned)?;
                return Some(value.derive(sort, quote!(Some(#value))));
            }
            (RustType::List(element), Sort::List(_), Form::Parts(parts)) => {
                let parts = parts.iter().map(|part| self.lower(part.clone(), element, true));
                let array = Term::array(Sort::Null, parts.collect::<Option<_>>()?);
                return Some(
                    array.derive(sort, if owned { quote!(vec!#array) } else { array.argument() }),
                );
            }
            (RustType::Enum(item), _, &Form::Int(value)) => {
                return self.enum_of(self.names.record_of(item)?, value);
            }
            _ => {}
        }
        let term = self.coerce(term, &sort)?;
        let (receiver, operand, name) =
            (term.receiver(), term.operand(Precedence::Unary), ty.owned());
        let tokens = match (ty, &term.form) {
            (&RustType::Int { signed, bits }, &Form::Int(value)) => {
                integer_literal(value, signed, bits)?
            }
            (RustType::F32, &Form::Float(value)) => {
                let literal =
                    (value as f32).is_finite().then(|| Literal::f32_unsuffixed(value as f32))?;
                quote!(#literal)
            }
            (RustType::Int { signed: true, bits: 64 }, _) => return Some(term),
            (RustType::Int { .. } | RustType::F32, _) => {
                return Some(term.derive(sort, quote!(#operand as #name)).at(Precedence::Operator));
            }
            (
                RustType::TypeView(_)
                | RustType::TypeDef(_)
                | RustType::AttrView(_)
                | RustType::AttrDef(_),
                _,
            ) => {
                return Some(self.viewed(&term, name));
            }
            (RustType::List(element), _) if !self.lift(Term::null(), element).is_simple() => {
                return None;
            }
            (RustType::String, _) if owned && term.tokens.to_string() == "\"\"" => {
                quote!(String::new())
            }
            (RustType::List(_), _) if owned => quote!(#receiver.to_vec()),
            _ if owned && !ty.is_copy() => quote!(#receiver.to_owned()),
            _ => return Some(term.derive(sort, term.argument()).at(term.precedence)),
        };
        Some(term.derive(sort, tokens).at(term.precedence.max(Precedence::Unary)))
    }

    /// The type or attribute `term` as the Rust type `view`.
    pub(super) fn viewed(&self, term: &Term<'r>, view: TokenStream) -> Term<'r> {
        if let Some(made) = unconverted(term, &view) {
            return term.derive(term.sort.clone(), made);
        }
        let (receiver, context) = (term.receiver(), &self.context);
        term.derive(Sort::Null, quote!(#receiver.cast::<#view>(#context)))
            .unwrapped(term.sort.clone())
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

/// What `term` converts to a handle, if that is a call of one of `view`'s constructors.
fn unconverted(term: &Term<'_>, view: &TokenStream) -> Option<TokenStream> {
    let tokens: Vec<_> = term.tokens.clone().into_iter().collect();
    let [_, _, _, TokenTree::Ident(from), TokenTree::Group(made)] = &tokens[..] else {
        return None;
    };
    (from == "from" && made.stream().to_string().starts_with(&format!("{view} :: ")))
        .then(|| made.stream())
}

fn method(term: &Term<'_>, name: TokenStream) -> TokenStream {
    let receiver = term.receiver();
    quote!(#receiver.#name())
}

/// The literal with the low bits of `value`, which must fit as a signed or an unsigned number.
fn integer_literal(value: i64, signed: bool, bits: u32) -> Option<TokenStream> {
    let (value, size) = (i128::from(value), 1_i128 << bits.min(64));
    let low = (-size / 2..size).contains(&value).then(|| value.rem_euclid(size))?;
    let literal =
        Literal::i128_unsuffixed(if signed && low >= size / 2 { low - size } else { low });
    Some(quote!(#literal))
}
