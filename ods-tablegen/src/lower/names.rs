//! Scopes, and what a name in a value or a type refers to.
//!
//! In a record, its own variables come before its fields, and those before its template
//! arguments and the variables around it. Records and global variables come last.

use std::mem;

use super::{Lowering, invalid};
use crate::diagnostic::Edit;
use crate::limits;
use crate::operator::Operator;
use crate::program::{Expr, ExprKind, Var};
use crate::store::{Data, Symbol};
use crate::syntax::Rule;
use crate::tree::{Pair, child};
use crate::types::{Base, ShapeId, Type};
use crate::unit::Place;

/// The types that are one keyword.
const SIMPLE_TYPES: [(&str, Type); 5] = [
    ("string", Type::STRING),
    ("code", Type::STRING),
    ("bit", Type::BIT),
    ("int", Type::INT),
    ("dag", Type::DAG),
];

/// What an expression depends on, directly or through variables.
#[derive(Clone, Copy, Default)]
pub(super) struct Uses {
    /// `NAME` of the enclosing multiclass.
    pub multiclass_name: bool,
    /// Which records exist at the time.
    pub later_records: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub name: Symbol,
    pub var: Var,
    pub ty: Type,
    pub uses: Uses,
}

/// The class or `def` being lowered.
#[derive(Clone, Copy)]
pub(super) struct RecordScope {
    /// The name, if it is known before evaluation.
    pub name: Option<Symbol>,
    pub is_class: bool,
    /// The classes and fields so far.
    pub shape: ShapeId,
    /// Whether `shape` may be changed, or is still a parent's.
    pub owns_shape: bool,
    /// The variables from this one on hide fields.
    pub first_variable: usize,
}

impl<'a> Lowering<'a> {
    /// Runs `work` in a new scope of variables.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.variables.len();
        let outer = self.scope_start.replace(start);
        let result = work(self);
        for (variable, hidden) in self.variables.drain(start..).rev() {
            match hidden {
                Some(position) => self.innermost.insert(variable.name, position),
                None => self.innermost.remove(&variable.name),
            };
        }
        self.scope_start = outer;
        result
    }

    /// Runs `work`, and tells what the expressions that it lowers depend on.
    pub(super) fn tracking<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Uses) {
        self.uses = Uses::default();
        (work(self), mem::take(&mut self.uses))
    }

    /// Adds a variable to the innermost scope, or to the globals if none is open.
    pub(super) fn declare(&mut self, (name, place): (Symbol, Place), ty: Type, uses: Uses) -> Var {
        let slots = self.local_slots.as_mut().unwrap_or(&mut self.global_slots);
        let index = mem::replace(slots, *slots + 1);
        let var = if self.local_slots.is_some() { Var::Local(index) } else { Var::Global(index) };
        let variable = Variable { name, var, ty, uses };
        let is_taken = match self.scope_start {
            Some(start) => {
                let hidden = self.innermost.insert(name, self.variables.len());
                self.variables.push((variable, hidden));
                hidden.is_some_and(|position| position >= start)
            }
            None => {
                self.globals.insert(name, variable).is_some()
                    || self.store().defs.contains_key(&name)
            }
        };
        if is_taken {
            self.defined_twice(name, place);
        }
        var
    }

    pub(super) fn defined_twice(&mut self, name: Symbol, place: Place) {
        self.report(self.error(place, format!("`{}` is defined twice", self.store().name(name))));
    }

    fn variable(&mut self, variable: Variable, place: Place) -> Expr<'a> {
        self.uses.multiclass_name |= variable.uses.multiclass_name;
        self.uses.later_records |= variable.uses.later_records;
        Expr { kind: ExprKind::Var(variable.var), ty: variable.ty, place }
    }

    /// A variable that is not global, a field or a template argument.
    pub(super) fn local(&mut self, name: Symbol, place: Place) -> Option<Expr<'a>> {
        let position = self.innermost.get(&name).copied();
        if let Some(record) = self.record
            && position.is_none_or(|position| position < record.first_variable)
        {
            if let Some(field) = self.store().shape(record.shape).fields.get(&name) {
                return Some(Expr { kind: ExprKind::Field(name), ty: field.ty, place });
            }
            if record.is_class && self.store().name(name) == "NAME" {
                let this = self.arena.alloc([Expr { kind: ExprKind::This, ty: Type::ANY, place }]);
                let kind = ExprKind::Operation(Operator::Cast, &Type::STRING, this);
                return Some(Expr { kind, ty: Type::STRING, place });
            }
        }
        position.map(|position| self.variable(self.variables[position].0, place))
    }

    /// A record or a global variable.
    pub(super) fn global(&mut self, name: Symbol, place: Place) -> Option<Expr<'a>> {
        if let Some(&record) = self.store().defs.get(&name) {
            return Some(self.constant(Data::Record(record), place));
        }
        if let Some(&variable) = self.globals.get(&name) {
            return Some(self.variable(variable, place));
        }
        let is_this =
            self.record.is_some_and(|record| !record.is_class && record.name == Some(name));
        is_this.then_some(Expr { kind: ExprKind::This, ty: Type::ANY, place })
    }

    /// Reports `name`, unless it is what MLIR calls a record of a bundled dialect.
    pub(super) fn unknown_value(&mut self, name: Symbol, place: Place) -> Expr<'a> {
        let store = self.store();
        if self.evaluator.classes.contains_key(&name) {
            let name = store.name(name);
            let error = self.error(place, format!("`{name}` is a class, not a value"));
            return self
                .reject(place, error.help(format!("make a record of it with `{name}<...>`")));
        }
        let is_embedded =
            |&record: &_| self.evaluator.unit.span(store.record_place(record)).in_prelude();
        let defined =
            |own: String| store.defs.get(&store.symbol(&own)?).copied().filter(is_embedded);
        let bundled = self.library.own_names(store.name(name)).into_iter().find_map(defined);
        if let Some(record) = bundled {
            return self.constant(Data::Record(record), place);
        }
        let fields = self.record.iter().flat_map(|record| store.shape(record.shape).fields.keys());
        let variables = self.innermost.keys();
        let candidates =
            variables.chain(fields).chain(self.globals.keys()).chain(store.defs.keys());
        self.unknown("name", (name, place), candidates.copied().collect());
        invalid(place)
    }

    pub(super) fn unknown_class(&mut self, (name, place): (Symbol, Place)) {
        let text = self.store().name(name);
        let help = if self.store().defs.contains_key(&name) {
            "it is a `def`, which takes no arguments and cannot be derived from"
        } else if self.multiclasses.contains_key(&name) {
            "it is a multiclass, which is used with `defm`"
        } else {
            return self.unknown(
                "class",
                (name, place),
                self.store().classes.keys().copied().collect(),
            );
        };
        self.report(self.error(place, format!("`{text}` is not a class")).help(help));
    }

    pub(super) fn unknown(
        &mut self,
        what: &str,
        (name, place): (Symbol, Place),
        candidates: Vec<Symbol>,
    ) {
        if self.broken.contains(&name) || self.evaluator.is_halted {
            return;
        }
        let name = self.store().name(name);
        let error = self.error(place, format!("unknown {what} `{name}`"));
        let mut candidates: Vec<_> =
            candidates.into_iter().map(|other| self.store().name(other)).collect();
        candidates.sort_unstable();
        self.report(match self.library.file_defining(name) {
            Some(file) => {
                error.help(format!("add `include \"{file}\"` before this")).fix(Edit::Include(file))
            }
            None => error.did_you_mean(name, candidates),
        });
    }

    /// The type that a `type_name` spells.
    pub(super) fn type_name(&mut self, pair: Pair<'a>) -> Type {
        let inner = child(&mut pair.into_inner());
        match (inner.rule(), self.text(inner)) {
            (Rule::type_name, _) => self.type_name(inner).list(),
            (Rule::width, width) => match width.parse() {
                Ok(width) if width as usize <= limits::BITS => Type::of(Base::Bits(width)),
                _ => {
                    let message = format!("the width of `bits` is a number up to {}", limits::BITS);
                    self.report(self.error(inner.place(), message));
                    Type::ANY
                }
            },
            (_, name) => match SIMPLE_TYPES.iter().find(|(known, _)| *known == name) {
                Some(&(_, ty)) => ty,
                None => self.named_type(inner),
            },
        }
    }

    fn named_type(&mut self, pair: Pair) -> Type {
        let (name, place) = self.name(pair);
        if self.store().classes.contains_key(&name) {
            return Type::of(Base::Class(name));
        }
        self.type_aliases.get(&name).copied().unwrap_or_else(|| {
            let builtin = SIMPLE_TYPES.map(|(name, _)| self.evaluator.store.intern(name));
            let defined = self.store().classes.keys().chain(self.type_aliases.keys());
            self.unknown("type", (name, place), defined.copied().chain(builtin).collect());
            Type::ANY
        })
    }
}
