//! Values that a definition gives in C++: defaults of attributes and parameters, and types.

use heck::ToSnakeCase;

use super::unknown::on_one_line;
use super::{Evaluator, SELF};
use crate::diagnostic::Diagnostic;
use crate::expr::names::{Class, Family};
use crate::expr::parameter::default_text;
use crate::expr::term::{Form, Sort, Term};
use crate::expr::{AttrValue, Hook, RustType, Storage, TypeExpr};
use crate::rust::{Expr, Node};
use crate::tablegen::{DagArg, Record, Value};

impl<'r> Evaluator<'_, 'r> {
    /// The type, or the types, that the C++ in `text` makes, of `$_self` if there is a `source`.
    pub fn type_expr(&mut self, text: Value<'r>, source: Option<Sort<'r>>, list: bool) -> TypeExpr {
        let (code, span) = (text.as_str().unwrap_or(""), text.span());
        let verb = if source.is_some() { "derive" } else { "build" };
        self.locals.extend(source.map(|sort| (SELF.to_owned(), Term::new(sort, Node::Hole(0)))));
        let types = Sort::List(Box::new(Sort::TYPE));
        let expected = if list { &types } else { &Sort::TYPE };
        let translated = self.attempt(|this| {
            let term = this.snippet(code, span, Some(expected))?;
            if term.sort.erased() == types { Some(term) } else { this.coerce(term, &Sort::TYPE) }
        });
        let term = translated.or_else(|| self.unknown_snippet(verb, code, span, expected));
        let term = term.expect("a hook can take and return types");
        let list = matches!(term.sort, Sort::List(_));
        let is_copied = list && !matches!(term.form, Form::Vec) && *term.node() != Node::Hole(0);
        let term = if is_copied { term.derive(types, term.method("to_vec", &[])) } else { term };
        TypeExpr { code: self.in_result(&term), list }
    }

    /// `term`, for a function that returns a `Result`.
    fn in_result(&self, term: &Term<'r>) -> Expr {
        if !term.is_partial() {
            return term.expr.clone();
        }
        match term.before_try().and_then(|option| option.receiver_of("ok")) {
            Some(result) if !result.is_partial() => result.tried(),
            _ => {
                let summary = Expr::string(self.owner.string("summary").unwrap_or(""));
                Expr::call("rt::constraints::derived", &[&term.option(), &summary]).tried()
            }
        }
    }

    /// The attribute that the default `text` stands for. `record` may have a `constBuilderCall`.
    pub fn attr_default(
        &mut self,
        text: Value<'r>,
        record: Record<'r>,
        value: &AttrValue,
    ) -> Option<Expr> {
        let (code, span) = (text.as_str()?, text.span());
        let total = |term: Term<'r>| (!term.is_partial() && !term.calls_hook()).then_some(term);
        let expected = Some(self.names.sort_of(&value.ty));
        let written =
            self.attempt(|this| this.snippet(code, span, expected.as_ref()).and_then(total));
        let direct = written.clone().and_then(|term| self.attr_of(term, value));
        let direct = match value.storage {
            Storage::Hooks { .. } => direct.filter(|term| !term.is_partial()),
            _ => direct.and_then(total),
        };
        let made = direct.or_else(|| {
            let call = record.string("constBuilderCall")?.replace("$0", code);
            self.attempt(|this| {
                let attr = this.snippet(&call, span, None)?;
                this.coerce(attr, &Sort::ATTR).filter(|attr| !attr.calls_hook()).map(or_unit)
            })
        });
        if made.is_none() && value.storage != Storage::Itself {
            self.refuse_literal(written.as_ref(), text, &value.ty);
        }
        made.map(|made| made.expr).or_else(|| self.default_hook(text, &RustType::Attr))
    }

    /// The attribute that holds `term`.
    pub(super) fn attr_of(&mut self, term: Term<'r>, value: &AttrValue) -> Option<Term<'r>> {
        let context = self.context.clone();
        let array = |parts: Vec<Term<'r>>| {
            let elements = Term::array(Sort::ATTR, parts);
            elements
                .derive(Sort::ATTR, Expr::call("Attr::array", &[&context, &elements.argument()]))
        };
        match (&value.storage, &term.sort, &term.form) {
            (Storage::Array(_) | Storage::Optional { .. }, Sort::Null, _) => {
                Some(array(Vec::new()))
            }
            (Storage::Array(element), _, Form::Elements(parts)) => parts
                .iter()
                .map(|part| self.attr_of(part.clone(), element))
                .collect::<Option<_>>()
                .map(array),
            (Storage::Optional { inner, .. }, ..) => {
                self.attr_of(term, inner).map(|attr| array(vec![attr]))
            }
            // The default may be given as the attribute, rather than as what that holds.
            (_, Sort::Entity(Family::Attr, _), _)
                if self.names.sort_of(&value.ty).erased() != Sort::ATTR =>
            {
                Some(term)
            }
            (Storage::Array(_), ..) => None,
            (Storage::Itself, ..) => self.coerce(term, &Sort::ATTR),
            (Storage::Float, ..) => {
                let number = self.coerce(term, &Sort::Float)?;
                Some(number.derive(Sort::ATTR, value.number(&number, &context)))
            }
            (Storage::Integer, ..) => {
                self.lower(term.clone(), &value.ty, false)?;
                let number = self.coerce(term, &Sort::Int)?;
                Some(number.derive(Sort::ATTR, value.number(&number, &context)))
            }

            _ => {
                let plain = self.lower(term, &value.ty, false)?;
                Some(plain.derive(Sort::ATTR, value.write(&plain, &context)))
            }
        }
    }

    /// Reports a default that is plainly no value of `ty`.
    fn refuse_literal(&mut self, term: Option<&Term<'r>>, text: Value<'r>, ty: &RustType) {
        let is_literal = |term: &Term<'r>| {
            matches!(term.sort, Sort::Bool | Sort::Int | Sort::Float | Sort::String | Sort::Enum(_))
        };
        let is_plain = !matches!(ty, RustType::Other { .. } | RustType::Text | RustType::Option(_));
        if term.is_some_and(is_literal) && is_plain && !self.names.import {
            let (code, ty) = (text.as_str().unwrap_or(""), ty.owned());
            self.error(Diagnostic::error(
                text.span(),
                format!("the default `{code}` is not a value of type `{ty}`"),
            ));
        }
    }

    /// A hook that gives a default. Under `--import` there is none, and the value is optional.
    fn default_hook(&mut self, text: Value<'r>, ty: &RustType) -> Option<Expr> {
        let snippet = on_one_line(text.as_str()?);
        if self.names.import {
            let message =
                format!("the default `{snippet}` does not translate, so the value is optional");
            self.tolerate(
                self.users_span(text.span()),
                message,
                "give what it calls a `RustFunction`",
            );
            return None;
        }
        let last_name = snippet.split('(').next()?.rsplit("::").next()?;
        let hook = Hook {
            name: format!("default_{}", last_name.to_snake_case()),
            parameters: self.hook_parameters(&[])?,
            result: ty.owned(),
            fallback: None,
            snippet: snippet.clone(),
            span: text.span(),
        };

        Some(self.call_hook(&snippet, hook, &[]).expr)
    }

    /// The type of a parameter: an `Option` if its default is C++'s null, or is unknown.
    pub fn parameter_type(&mut self, parameter: DagArg<'r>) -> Option<RustType> {
        let ty = self.names.declared_type(parameter)?;
        if default_text(parameter).is_none() || matches!(ty, RustType::Option(_)) {
            return Some(ty);
        }
        let written = self.written_default(parameter, &ty);
        let is_null = written.as_ref().is_some_and(|term| term.sort == Sort::Null);
        let is_known = written.and_then(|term| self.owned_default(term, &ty)).is_some();
        Some(if !is_known && (is_null || self.names.import) {
            RustType::Option(Box::new(ty))
        } else {
            ty
        })
    }

    /// The value of the C++ default of a parameter.
    pub(super) fn written_default(
        &mut self,
        parameter: DagArg<'r>,
        ty: &RustType,
    ) -> Option<Term<'r>> {
        let (record, text) = (parameter.value.as_record()?, default_text(parameter)?);
        let constructed = text.as_str()?.strip_suffix("()");
        if constructed.is_some()
            && [record.string("cppType"), record.string("cppStorageType")].contains(&constructed)
        {
            return Some(Term::null());
        }
        let expected = Some(self.names.sort_of(ty))
            .filter(|sort| !matches!(sort, Sort::Entity(_, Class::Foreign(_))));
        self.attempt(|this| {
            let term = this.snippet(text.as_str()?, text.span(), expected.as_ref())?;
            (!term.calls_hook()).then_some(term)
        })
    }

    /// `term` as an owned `ty`, unless making that can fail.
    fn owned_default(&mut self, term: Term<'r>, ty: &RustType) -> Option<Term<'r>> {
        let is_of_class = match (&term.sort, self.names.sort_of(ty)) {
            (Sort::Entity(_, own), Sort::Entity(_, class)) => {
                !term.is_partial() && own.derives_from(&class)
            }
            _ => false,
        };
        let owned = self.lower(term, ty, true)?;
        if !owned.is_partial() {
            return Some(owned);
        }
        let view = owned.option().method("expect", &[&Expr::string("the default is of its class")]);
        is_of_class.then(|| Term::new(owned.sort, view))
    }

    /// The owned default of a parameter of type `ty`.
    pub fn parameter_default(&mut self, parameter: DagArg<'r>, ty: &RustType) -> Option<Expr> {
        let text = default_text(parameter)?;
        let written = self.written_default(parameter, ty);
        if let Some(known) = written.clone().and_then(|term| self.owned_default(term, ty)) {
            return Some(known.expr);
        }
        self.refuse_literal(written.as_ref(), text, ty);
        self.default_hook(text, ty).or_else(|| Some(Term::null().expr))
    }
}

/// `attr`, or `unit` for the verifier to refuse where C++ would crash in making it.
fn or_unit(attr: Term<'_>) -> Term<'_> {
    if !attr.is_partial() {
        return attr;
    }
    Term::new(Sort::ATTR, attr.option().method("unwrap_or", &[&Expr::path("Attr::UNIT")]))
}
