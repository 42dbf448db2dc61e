//! Lowers statements and the blocks that they open.
//!
//! A statement inside a `foreach`, an `if` or a multiclass is kept for later. Any other runs at
//! once, also inside `let` and `defset`.

use std::mem;

use super::names::Uses;
use super::{Lowering, invalid};
use crate::limits;
use crate::program::{
    Body, Check, Defm, Expr, ExprKind, Item, MULTICLASS_NAME, Multiclass, Parent, Statement, Var,
};
use crate::store::Data;
use crate::syntax::Rule;
use crate::token::word_end;
use crate::tree::{Pair, Pairs, child};
use crate::types::{ShapeId, Type};
use crate::unit::Place;

impl<'a> Lowering<'a> {
    pub(super) fn statement(&mut self) {
        let pair = match self.reader.statement() {
            Ok(pair) => pair,
            Err(broken) => {
                self.broken
                    .extend(broken.names.into_iter().map(|name| self.evaluator.store.intern(name)));
                return self.report(broken.diagnostic);
            }
        };
        let start = pair.place().start as usize;
        let keyword = Place::new(start..start + word_end(self.text(pair), 0));
        match pair.rule() {
            Rule::def => self.def(keyword, pair.into_inner()),
            Rule::class => self.class(pair.into_inner()),
            Rule::defm => self.defm(keyword, pair.into_inner()),
            Rule::multiclass => self.multiclass(pair.into_inner()),
            Rule::let_in => self.let_in(pair.into_inner()),
            Rule::foreach => self.foreach(pair.into_inner()),
            Rule::if_then => self.if_then(pair.into_inner()),
            Rule::defset => self.defset(pair.into_inner()),
            Rule::deftype => self.deftype(pair.into_inner()),
            Rule::defvar => {
                let (var, value, uses) = self.defvar(pair.into_inner());
                self.emit(Statement::Define(var, value));
                if self.deferred.is_none() && !uses.later_records {
                    self.evaluator.force(var, value);
                }
            }
            _ => {
                let check = self.assert_or_dump(pair);
                self.emit(Statement::Check(check));
            }
        }
    }

    pub(super) fn emit(&mut self, statement: Statement<'a>) {
        match &mut self.deferred {
            Some(statements) => statements.push(statement),
            None => self.evaluator.run(statement, self.global_slots),
        }
    }

    /// One statement, or any number of them in braces.
    fn block(&mut self) {
        let opening = self.reader.here();
        if self.blocks == limits::NESTING {
            return self
                .evaluator
                .halt(opening, "statements nest more than", limits::NESTING, "deep")
                .unwrap_or(());
        }
        self.blocks += 1;
        if self.reader.eat("{") {
            while !self.reader.eat("}") && !self.evaluator.is_halted {
                if self.reader.at_end() {
                    let brace = Place { end: opening.start + 1, ..opening };
                    self.report(self.error(brace, "this `{` is never closed"));
                    break;
                }
                self.statement();
            }
        } else {
            self.statement();
        }
        self.blocks -= 1;
    }

    /// The statements that `work` lowers, in a scope of their own and not yet run.
    fn defer(&mut self, work: impl FnOnce(&mut Self)) -> &'a [Statement<'a>] {
        let outer = self.deferred.replace(Vec::new());
        self.scoped(work);
        self.arena.alloc_slice_copy(&mem::replace(&mut self.deferred, outer).unwrap_or_default())
    }

    fn let_in(&mut self, assignments: Pairs<'a>) {
        let outer = self.lets.len();
        for pair in assignments {
            let assignment = self.assignment(pair);
            self.lets.push(self.arena.alloc(assignment));
        }
        self.scoped(Self::block);
        self.lets.truncate(outer);
    }

    fn foreach(&mut self, mut parts: Pairs<'a>) {
        let name = self.name(child(&mut parts));
        let values = child(&mut parts);
        let mut values =
            if values.rule() == Rule::range { self.range(values) } else { self.indices(values) };
        if values.ty != Type::INT {
            self.check(&mut values, Type::LIST);
        }
        let (var, body) = self.scoped(|this| {
            (this.declare(name, values.ty.element(), Uses::default()), this.defer(Self::block))
        });
        self.emit(Statement::Foreach { var, values: self.arena.alloc(values), body });
    }

    fn if_then(&mut self, mut parts: Pairs<'a>) {
        let condition = self.arena.alloc(self.typed_value(child(&mut parts), Type::INT));
        let then = self.defer(Self::block);
        let otherwise = if self.reader.eat("else") { self.defer(Self::block) } else { &[] };
        self.emit(Statement::If { condition, then, otherwise });
    }

    fn defset(&mut self, mut parts: Pairs<'a>) {
        let ty = self.type_name(child(&mut parts));
        let (name, place) = self.name(child(&mut parts));
        if self.deferred.is_some() || self.store().shape_of(ty.element()).is_none() {
            let message = match self.deferred {
                Some(_) => "a `defset` cannot stand in a `foreach`, an `if` or a multiclass",
                None => "the type of a `defset` is a list of a class",
            };
            self.report(self.error(place, message));
            self.broken.insert(name);
            return self.block();
        }
        self.evaluator.defsets.push((ty.element(), Vec::new()));
        self.block();
        let (_, members) = self.evaluator.defsets.pop().unwrap_or((ty, Vec::new()));
        let members = self.evaluator.sequence(Data::List, &members, place);
        let value = members.map_or(invalid(place), |list| Expr {
            kind: ExprKind::Constant(list.data),
            ty,
            place,
        });
        // The set is global even inside a `let`.
        let scope = self.scope_start.take();
        let var = self.declare((name, place), ty, Uses::default());
        self.scope_start = scope;
        self.emit(Statement::Define(var, self.arena.alloc(value)));
    }

    fn deftype(&mut self, mut parts: Pairs<'a>) {
        let (name, place) = self.name(child(&mut parts));
        let ty = self.type_name(child(&mut parts));
        if self.type_aliases.insert(name, ty).is_some() || self.store().classes.contains_key(&name)
        {
            self.defined_twice(name, place);
        }
    }

    pub(super) fn defvar(&mut self, mut parts: Pairs<'a>) -> (Var, &'a Expr<'a>, Uses) {
        let name = self.name(child(&mut parts));
        let (value, uses) = self.tracking(|this| this.value(child(&mut parts)));
        (self.declare(name, value.ty, uses), self.arena.alloc(value), uses)
    }

    pub(super) fn assert_or_dump(&mut self, pair: Pair<'a>) -> &'a Check<'a> {
        let rule = pair.rule();
        let mut parts = pair.into_inner();
        self.arena.alloc(match rule {
            Rule::assert => Check::Assert {
                condition: self.typed_value(child(&mut parts), Type::INT),
                message: self.value(child(&mut parts)),
            },
            _ => Check::Dump(self.value(child(&mut parts))),
        })
    }

    pub(super) fn multiclass_name(&self, place: Place) -> Expr<'a> {
        Expr { kind: ExprKind::Var(MULTICLASS_NAME), ty: Type::STRING, place }
    }

    fn multiclass(&mut self, mut parts: Pairs<'a>) {
        let (name, place) = self.name(child(&mut parts));
        if self.deferred.is_some() {
            self.report(self.error(
                place,
                "a multiclass cannot be defined in a `foreach`, an `if` or a multiclass",
            ));
        }
        let outer = (self.local_slots.replace(0), mem::replace(&mut self.in_multiclass, true));
        let mut parameters = &[][..];
        let body = self.defer(|this| {
            let own_name = this.evaluator.store.intern("NAME");
            this.declare(
                (own_name, place),
                Type::STRING,
                Uses { multiclass_name: true, ..Uses::default() },
            );
            parameters = this.parameters(child(&mut parts));
            let multiclasses = this.parent_multiclasses(child(&mut parts).into_inner());
            let inherited = Defm {
                name: this.multiclass_name(place),
                place,
                multiclasses,
                additions: Body::default(),
            };
            this.emit(Statement::Defm(this.arena.alloc(inherited)));
            if !this.reader.eat(";") {
                this.scoped(Self::block);
            }
        });
        let frame_size = self.local_slots.unwrap_or_default();
        (self.local_slots, self.in_multiclass) = outer;
        let multiclass =
            Multiclass { name, place, parameters, frame_size, shape: ShapeId::EMPTY, body };
        if self.deferred.is_some() {
            self.broken.insert(name);
        } else if self.multiclasses.insert(name, self.arena.alloc(multiclass)).is_some() {
            self.defined_twice(name, place);
        }
    }

    fn parent_multiclasses(
        &mut self,
        pairs: impl Iterator<Item = Pair<'a>>,
    ) -> &'a [Parent<'a, Multiclass<'a>>] {
        let parents: Vec<_> = pairs.filter_map(|pair| self.parent_multiclass(pair)).collect();
        self.arena.alloc_slice_copy(&parents)
    }

    fn parent_multiclass(&mut self, pair: Pair<'a>) -> Option<Parent<'a, Multiclass<'a>>> {
        let mut parts = pair.into_inner();
        let (name, place) = self.name(child(&mut parts));
        let Some(&template) = self.multiclasses.get(&name) else {
            self.unknown("multiclass", (name, place), self.multiclasses.keys().copied().collect());
            return None;
        };
        Some(Parent { template, arguments: self.arguments(template, parts.next(), place) })
    }

    fn defm(&mut self, keyword: Place, mut parts: Pairs<'a>) {
        let (name, place) = self.record_name(child(&mut parts), keyword);
        let fresh = Expr { kind: ExprKind::FreshName, ty: Type::STRING, place };
        let name = match name {
            Some(name) => name,
            None if self.in_multiclass => {
                self.paste(&[self.multiclass_name(place), fresh], Type::STRING)
            }
            None => fresh,
        };
        let errors = self.evaluator.errors;
        // Multiclasses come first, and at least one; from the first class on, all are classes.
        let mut parents: Vec<_> = child(&mut parts).into_inner().collect();
        if parents.is_empty() {
            self.report(self.error(place, "a `defm` needs a `:` and a multiclass"));
        }
        let first_class = (1..parents.len()).find(|&index| self.names_class(parents[index]));
        let classes = parents.split_off(first_class.unwrap_or(parents.len()));
        let multiclasses = self.parent_multiclasses(parents.into_iter());
        let classes: Vec<_> =
            classes.into_iter().filter_map(|class| self.parent_class(class)).collect();
        let additions = Body {
            parents: self.arena.alloc_slice_copy(&classes),
            items: self.arena.alloc_slice_fill_iter(self.lets.iter().copied().map(Item::Assign)),
            is_flawed: self.evaluator.errors > errors,
        };
        self.emit(Statement::Defm(self.arena.alloc(Defm { name, place, multiclasses, additions })));
    }

    fn names_class(&self, parent: Pair) -> bool {
        let name = child(&mut parent.into_inner());
        self.store()
            .symbol(self.text(name))
            .is_some_and(|name| self.store().classes.contains_key(&name))
    }
}
