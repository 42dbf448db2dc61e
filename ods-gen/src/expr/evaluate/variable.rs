//! What names and `$names` mean.

use super::{Evaluator, SELF};
use crate::diagnostic::Diagnostic;
use crate::expr::cpp::{CppExpr, CppKind, Path};
use crate::expr::names::{Builtin, Class, Family};
use crate::expr::term::{Sort, Term};
use crate::expr::{AttrValue, Scope, Storage, Variable, VariableKind};
use crate::rust::Expr;
use crate::tablegen::Record;

impl<'a, 'r> Evaluator<'a, 'r> {
    /// Gives the names of `scope` their meanings.
    pub fn enter(&mut self, scope: Scope<'a>) {
        if matches!(scope, Scope::Region | Scope::Successor | Scope::Op { .. }) {
            self.context = Expr::variable("ir");
        }
        if let Scope::Op { variables, .. }
        | Scope::Parameters(variables)
        | Scope::TypeWith(variables)
        | Scope::AttrWith(variables) = scope
        {
            self.variables = Some(variables);
        }
        let subject = match scope {
            Scope::Type | Scope::TypeWith(_) => Term::variable(Sort::TYPE, "ty"),
            Scope::Attr | Scope::AttrWith(_) => Term::variable(Sort::ATTR, "attr"),
            Scope::Region => Term::variable(Sort::Region, "region"),
            Scope::Successor => Term::variable(Sort::Block, "block"),
            Scope::Op { members, .. } => {
                self.members = members;
                self.op.insert(Term::variable(Sort::Op, "op")).clone()
            }
            Scope::Parameter(variable) => self.variable(variable),
            Scope::Parameters(_) => return,
        };
        self.locals.push((SELF.to_owned(), subject));
    }

    pub(super) fn local(&self, name: &str) -> Option<Term<'r>> {
        self.locals.iter().rev().find(|(known, _)| known == name).map(|(_, term)| term.clone())
    }

    pub(super) fn placeholder(
        &mut self,
        name: &str,
        expected: Option<&Sort<'r>>,
    ) -> Option<Term<'r>> {
        match name {
            "$_builder" | "$_ctxt" | "$_ctx" => Some(self.context_term()),
            "$_ir" => self.ir_term(),
            "$_op" => self.op.clone(),
            "$_child" => self.child_value(expected),
            _ => self.local(name).or_else(|| self.named_variable(&name[1..])),
        }
    }

    fn named_variable(&mut self, name: &str) -> Option<Term<'r>> {
        if let Some(variable) = self.variable_called(name) {
            return Some(variable);
        }
        let error =
            Diagnostic::error(self.source.span, format!("there is nothing called `${name}` here"));
        match name {
            _ if self.names.import => {}
            _ if strsim::osa_distance(name, "_self") == 1 => {
                self.error(error.meant(&format!("${name}"), "$_self"));
            }
            // Other names that start with `_` may be known to C++ alone.
            _ if name.starts_with('_') => {}
            _ => self
                .error(error.did_you_mean(name, self.variables().iter().map(|known| &known.name))),
        }
        None
    }

    fn variable_called(&self, name: &str) -> Option<Term<'r>> {
        let found = self.variables?.named(name)?;
        Some(self.variable(found))
    }

    /// A variable as C++ has it: an attribute is the attribute, and not its value.
    pub(super) fn variable(&self, variable: &Variable) -> Term<'r> {
        let term = |sort| Term::new(sort, variable.code.clone());
        // What is absent meets any condition that does not ask whether it is there.
        let optional = |sort| Term { lenient: true, ..term(Sort::Option(Box::new(sort))) };
        match &variable.kind {
            VariableKind::Value => term(Sort::Value),
            VariableKind::OptionalValue => optional(Sort::Value),
            VariableKind::Values => term(Sort::List(Box::new(Sort::Value))),
            VariableKind::Region => term(Sort::Region),
            VariableKind::Attribute(value) => Term {
                lenient: value.optional && value.default.is_none(),
                ..optional(self.stored_sort(value))
            },
            VariableKind::Parameter(ty) => self.lift(term(Sort::Null), ty),
        }
    }

    pub(super) fn stored_sort(&self, value: &AttrValue) -> Sort<'r> {
        let class = match &value.storage {
            Storage::Itself => return self.names.sort_of(&value.ty),
            Storage::Wrapper { def, .. } => {
                return Sort::Entity(
                    Family::Attr,
                    self.names.record_of(def).map_or(Class::Any, Class::Def),
                );
            }
            Storage::DenseArray(view) => view.name(),
            Storage::Bool => "BoolAttr",
            Storage::Integer | Storage::IntEnum { .. } => "IntegerAttr",
            Storage::Float => "FloatAttr",
            Storage::String | Storage::SymbolName => "StringAttr",
            Storage::Symbol => "FlatSymbolRefAttr",
            Storage::Type => "TypeAttr",
            Storage::AffineMap => "AffineMapAttr",
            Storage::Array(_) | Storage::Optional { .. } => "ArrayAttr",
            Storage::Unit | Storage::UnitProp | Storage::Hooks { .. } => "",
        };
        Sort::Entity(Family::Attr, Builtin::named(class).map_or(Class::Any, Class::Builtin))
    }

    /// `getProperties().name`.
    pub(super) fn field(&self, owner: &CppExpr, name: &str) -> Option<Term<'r>> {
        let (CppKind::Call(getter, _) | CppKind::Method(_, getter, _)) = &owner.kind else {
            return None;
        };
        self.variable_called(name).filter(|_| getter.name == "getProperties")
    }

    /// What the generated C++ accessor `name` gives.
    pub(super) fn accessor(&self, name: &str) -> Option<Term<'r>> {
        let name = name.strip_prefix("get")?;
        let called = |name| self.variables?.with_getter(name);
        let Some(variable) = called(name) else {
            return called(name.strip_suffix("Attr")?).map(|variable| self.variable(variable));
        };
        let VariableKind::Attribute(value) = &variable.kind else {
            return Some(self.variable(variable));
        };

        if value.storage == Storage::Unit {
            return Some(Term::new(Sort::Bool, variable.code.method("is_some", &[])));
        }
        let plain = self.attr_value(&self.variable(variable).unwrapped(Sort::ATTR), value)?;
        if !value.optional || value.default.is_some() {
            return Some(plain);
        }
        let sort = Sort::Option(Box::new(plain.sort.clone()));
        (!matches!(plain.sort, Sort::List(_)))
            .then(|| Term { lenient: true, ..Term::new(sort, plain.option()) })
    }

    pub(super) fn name(&mut self, path: &Path, expected: Option<&Sort<'r>>) -> Option<Term<'r>> {
        if let Some(local) = self.local(&path.name).filter(|_| path.namespace.is_empty()) {
            return Some(local);
        }
        match (path.name.as_str(), path.parent(), expected) {
            ("true" | "false", ..) => Some(Term::bool(path.name == "true")),
            ("nullptr" | "nullopt" | "NULL", ..) => Some(Term::null()),
            ("this", ..) => self.op.clone(),
            (_, Some(parent), _) => match self.names.enumeration(&parent) {
                Some(enumeration) => self.case(enumeration, &path.name),
                None => self.function(path, &[]),
            },
            (name, None, expected) => self.function(path, &[]).or_else(|| match expected {
                Some(&Sort::Enum(enumeration))
                    if cases(enumeration).any(|(symbol, _)| symbol == name) =>
                {
                    self.case(enumeration, name)
                }
                _ => self.variable_called(name),
            }),
        }
    }

    /// The case of an enum that C++ calls `symbol`.
    pub(super) fn case(&mut self, enumeration: Record<'r>, symbol: &str) -> Option<Term<'r>> {
        // C++ puts `_` before a symbol that starts with a digit.
        let found = cases(enumeration)
            .find(|&(known, _)| known == symbol || symbol.strip_prefix('_') == Some(known));
        let Some((_, case)) = found else {
            if self.names.import {
                return None;
            }
            let message = format!("`{}` has no case `{symbol}`", enumeration.string("className")?);
            let symbols = cases(enumeration).map(|(symbol, _)| symbol);
            self.error(Diagnostic::error(self.source.span, message).did_you_mean(symbol, symbols));
            return None;
        };
        let path = self.names.item(enumeration)?.path;
        let path = path.join(&self.names.items.case(enumeration, case));
        Some(Term::new(Sort::Enum(enumeration), Expr::path(path)))
    }
}

/// The symbols and records of an enum's cases.
pub(super) fn cases<'r>(enumeration: Record<'r>) -> impl Iterator<Item = (&'r str, Record<'r>)> {
    enumeration.list("enumerants").records().filter_map(|case| Some((case.string("symbol")?, case)))
}
