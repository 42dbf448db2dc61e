//! Lowers classes and `def`s: their parameters, parents and bodies.
//!
//! The record's shape grows as it is read, so a name sees only the fields declared before it.

use std::mem;

use super::names::{RecordScope, Uses};
use super::{Lowering, invalid};
use crate::limits;
use crate::program::{
    Arguments, Assignment, Body, Class, Def, Expr, ExprKind, Item, LetMode, Parameter, Parent,
    Statement, Template,
};
use crate::store::{Data, Symbol};
use crate::syntax::Rule;
use crate::tree::{Pair, Pairs, child, optional_child};
use crate::types::{Field, Shape, ShapeId, Type};
use crate::unit::Place;

impl<'a> Lowering<'a> {
    pub(super) fn class(&mut self, mut parts: Pairs<'a>) {
        let (name, place) = self.name(child(&mut parts));
        if self.deferred.is_some() {
            self.broken.insert(name);
            return self.report(self.error(
                place,
                "a class cannot be defined in a `foreach`, an `if` or a multiclass",
            ));
        }
        if let Some(earlier) =
            self.evaluator.classes.get(&name).filter(|earlier| !is_declaration(earlier))
        {
            let error = self
                .error(place, format!("the class `{}` is defined twice", self.store().name(name)));
            return self.report(
                error.note(self.evaluator.unit.span(earlier.place), "the first definition is here"),
            );
        }
        // The class is known from here on, since it may mention itself.
        let shape = self.evaluator.store.add_shape(Shape::default());
        self.evaluator.store.classes.insert(name, shape);
        let scope = RecordScope {
            name: Some(name),
            is_class: true,
            shape,
            owns_shape: true,
            first_variable: 0,
        };
        self.local_slots = Some(0);
        let class = self.in_record(scope, |this| {
            let parameters = this.parameters(child(&mut parts));
            let class =
                Class { name, place, parameters, frame_size: 0, shape, body: Body::default() };
            this.evaluator.classes.insert(name, this.arena.alloc(class));
            Some(Class { body: this.body(parts)?, ..class })
        });
        let frame_size = self.local_slots.take().unwrap_or_default();
        match class {
            Some(class) => {
                let class = self.arena.alloc(Class { frame_size, ..class });
                self.evaluator.classes.insert(name, class);
            }
            None => self.forget_class(name),
        }
    }

    /// Withdraws a class whose parent is unknown: nothing can be said about its fields.
    fn forget_class(&mut self, name: Symbol) {
        self.evaluator.classes.remove(&name);
        self.broken.insert(name);
    }

    pub(super) fn def(&mut self, keyword: Place, mut parts: Pairs<'a>) {
        let (name, place) = self.record_name(child(&mut parts), keyword);
        let known_name = match name.map(|name| name.kind) {
            Some(ExprKind::Constant(Data::String(text))) => {
                let text = self.store().str(text).to_owned();
                Some(self.evaluator.store.intern(&text))
            }
            _ => None,
        };
        let shape = ShapeId::EMPTY;
        let scope = RecordScope {
            name: known_name,
            is_class: false,
            shape,
            owns_shape: false,
            first_variable: 0,
        };
        match self.in_record(scope, |this| Some((this.body(parts)?, this.scope().shape))) {
            Some((body, shape)) => {
                self.emit(Statement::Def(self.arena.alloc(Def { name, place, shape, body })))
            }
            None => self.broken.extend(known_name),
        }
    }

    /// The name of a `def` or `defm` if it has one, and the place that stands for it.
    pub(super) fn record_name(
        &mut self,
        pair: Pair<'a>,
        keyword: Place,
    ) -> (Option<Expr<'a>>, Place) {
        let (mut pieces, uses) = self.tracking(|this| this.name_pieces(pair));
        let (Some(first), Some(last)) = (pieces.first(), pieces.last()) else {
            return (None, keyword);
        };
        let place = first.place.to(last.place);
        if self.in_multiclass && !uses.multiclass_name {
            pieces.insert(0, self.multiclass_name(place));
        }
        (
            Some(if let [only] = pieces[..] { only } else { self.paste(&pieces, Type::STRING) }),
            place,
        )
    }

    fn in_record<T>(&mut self, scope: RecordScope, work: impl FnOnce(&mut Self) -> T) -> T {
        self.record = Some(scope);
        let result = self.scoped(work);
        self.record = None;
        result
    }

    fn scope(&mut self) -> &mut RecordScope {
        self.record.as_mut().expect("a body is lowered inside its record")
    }

    /// The record's shape, copied first if it is still a parent's.
    fn own_shape(&mut self) -> &mut Shape {
        if !mem::replace(&mut self.scope().owns_shape, true) {
            let shared = self.scope().shape;
            let copy = self.store().shape(shared).clone();
            self.scope().shape = self.evaluator.store.add_shape(copy);
        }
        let shape = self.scope().shape;
        self.evaluator.store.shape_mut(shape)
    }

    pub(super) fn parameters(&mut self, pair: Pair<'a>) -> &'a [Parameter<'a>] {
        self.arena.alloc_slice_fill_iter(pair.into_inner().map(|parameter| {
            let mut parts = parameter.into_inner();
            let ty = self.type_name(child(&mut parts));
            let (name, place) = self.name(child(&mut parts));
            let default = parts.next().map(|default| self.typed_value(default, ty));
            Parameter { name, ty, default, var: self.declare((name, place), ty, Uses::default()) }
        }))
    }

    /// Matches what is between `<` and `>` to the parameters of `template`, named at `place`.
    pub(super) fn arguments<B>(
        &mut self,
        template: &Template<'a, B>,
        pair: Option<Pair<'a>>,
        place: Place,
    ) -> Arguments<'a> {
        let parameters = template.parameters;
        let arguments = self.arena.alloc_slice_fill_copy(parameters.len(), None);
        let mut parts = pair.into_iter().flat_map(Pair::into_inner).peekable();
        let (mut position, mut is_complete) = (Some(0), true);
        while let Some(first) = parts.next() {
            let first_place = first.place();
            let (index, value) = match parts.next_if(|next| next.rule() == Rule::named_value) {
                Some(named) => {
                    position = None;
                    (self.named_parameter(template, first), child(&mut named.into_inner()))
                }
                None => (self.next_parameter(template, &mut position, first_place), first),
            };
            let Some(index) = index else {
                is_complete = false;
                break;
            };
            let (mut value, parameter) = (self.value(value), &parameters[index]);
            self.check_for(&mut value, parameter.ty, &[parameter.name, template.name]);
            if arguments[index].replace(value).is_some() {
                let name = self.store().name(parameters[index].name);
                self.report(
                    self.error(first_place, format!("the argument `{name}` is given twice")),
                );
            }
        }
        for (argument, parameter) in arguments.iter_mut().zip(parameters) {
            if argument.is_none() && parameter.default.is_none() {
                *argument = Some(invalid(place));
                if mem::take(&mut is_complete) {
                    let (ty, name) =
                        (self.store().type_name(parameter.ty), self.store().name(parameter.name));
                    self.misapplied(
                        template,
                        place,
                        format!("needs an argument for `{ty} {name}`"),
                    );
                }
            }
        }
        arguments
    }

    fn named_parameter<B>(&mut self, template: &Template<'a, B>, name: Pair) -> Option<usize> {
        let (name, place) = self.name(name);
        let names = template.parameters.iter().map(|parameter| parameter.name);
        let index = names.clone().position(|parameter| parameter == name);
        if index.is_none() {
            let store = self.store();
            let (owner, name) = (store.name(template.name), store.name(name));
            let error = self.error(place, format!("`{owner}` has no parameter `{name}`"));
            self.report(error.did_you_mean(name, names.map(|name| store.name(name))));
        }
        index
    }

    /// The parameter at `position`, which is `None` once an argument has been passed by name.
    fn next_parameter<B>(
        &mut self,
        template: &Template<'a, B>,
        position: &mut Option<usize>,
        place: Place,
    ) -> Option<usize> {
        match (*position, template.parameters.len()) {
            (Some(index), count) if index < count => return position.replace(index + 1),
            (Some(_), 1) => self.misapplied(template, place, "takes only 1 argument".to_owned()),
            (Some(_), count) => {
                self.misapplied(template, place, format!("takes only {count} arguments"))
            }
            (None, _) => {
                self.report(self.error(place, "an argument after a named one needs a name too"))
            }
        }
        None
    }

    fn misapplied<B>(&mut self, template: &Template<'a, B>, place: Place, complaint: String) {
        let name = self.store().name(template.name);
        let definition = self.evaluator.unit.span(template.place);
        self.report(
            self.error(place, format!("`{name}` {complaint}"))
                .note(definition, format!("`{name}` is defined here")),
        );
    }

    /// A class after a colon.
    pub(super) fn parent_class(&mut self, pair: Pair<'a>) -> Option<Parent<'a, Class<'a>>> {
        let mut parts = pair.into_inner();
        let (name, place) = self.name(child(&mut parts));
        let Some(&template) = self.evaluator.classes.get(&name) else {
            self.unknown_class((name, place));
            return None;
        };
        Some(Parent { template, arguments: self.arguments(template, parts.next(), place) })
    }

    fn inherit(&mut self, pair: Pair<'a>) -> Option<Parent<'a, Class<'a>>> {
        let place = pair.place();
        let parent = self.parent_class(pair)?;
        let (scope, class) = (*self.scope(), parent.template);
        let (own, inherited) = (self.store().shape(scope.shape), self.store().shape(class.shape));
        if own.classes.contains(&class.name) || scope.shape == class.shape {
            let name = self.store().name(class.name);
            self.report(self.error(place, format!("this derives from `{name}` already")));
            return None;
        }
        if own.classes.len() + inherited.classes.len() > limits::SUPERCLASSES {
            return self
                .evaluator
                .halt(place, "this derives from more than", limits::SUPERCLASSES, "classes")
                .ok();
        }
        if scope.shape == ShapeId::EMPTY {
            self.scope().shape = class.shape;
        } else {
            let inherited = inherited.clone();
            self.own_shape().inherit(&inherited);
        }
        Some(parent)
    }

    /// The parents and items of a record; `None` if a parent is at fault.
    fn body(&mut self, mut parts: Pairs<'a>) -> Option<Body<'a>> {
        let errors = self.evaluator.errors;
        self.scope().first_variable = self.variables.len();
        let parents: Option<Vec<_>> =
            child(&mut parts).into_inner().map(|parent| self.inherit(parent)).collect();
        let parents = self.arena.alloc_slice_copy(&parents?);
        if let RecordScope { is_class: true, name: Some(name), .. } = *self.scope() {
            self.own_shape().classes.push(name);
        }
        let mut items: Vec<_> =
            self.lets.clone().into_iter().filter_map(|&outer| self.assign(outer)).collect();
        self.scoped(|this| items.extend(parts.filter_map(|item| this.item(item))));
        Some(Body {
            parents,
            items: self.arena.alloc_slice_copy(&items),
            is_flawed: self.evaluator.errors > errors,
        })
    }

    fn item(&mut self, pair: Pair<'a>) -> Option<Item<'a>> {
        match pair.rule() {
            Rule::assignment => {
                let assignment = self.assignment(pair);
                self.assign(assignment)
            }
            Rule::field => self.field(pair.into_inner()),
            Rule::defvar => {
                let (var, value, _) = self.defvar(pair.into_inner());
                Some(Item::Define(var, value))
            }
            _ => Some(Item::Check(self.assert_or_dump(pair))),
        }
    }

    fn field(&mut self, mut parts: Pairs<'a>) -> Option<Item<'a>> {
        let may_be_unknown = optional_child(&mut parts, Rule::field_keyword).is_some();
        let ty = self.type_name(child(&mut parts));
        let (field, place) = self.name(child(&mut parts));
        let declared =
            self.own_shape().fields.entry(field).or_insert(Field { ty, may_be_unknown }).ty;
        if !self.store().may_convert(ty, declared) && !self.store().may_convert(declared, ty) {
            let (name, declared) = (self.store().name(field), self.store().type_name(declared));
            self.report(
                self.error(place, format!("the field `{name}` already has the type `{declared}`")),
            );
            return None;
        }
        let value = match parts.next() {
            Some(value) => self.value(value),
            None => self.constant(Data::Unset, place),
        };
        self.assign(Assignment { field, place, bits: None, mode: LetMode::Replace, value })
    }

    pub(super) fn assignment(&mut self, pair: Pair<'a>) -> Assignment<'a> {
        let mut parts = pair.into_inner();
        let mode = match optional_child(&mut parts, Rule::let_mode).map(|mode| self.text(mode)) {
            None => LetMode::Replace,
            Some("append ") => LetMode::Append,
            Some(_) => LetMode::Prepend,
        };
        let (field, place) = self.name(child(&mut parts));
        let bits = optional_child(&mut parts, Rule::indices)
            .map(|indices| &*self.arena.alloc(self.indices(indices)));
        Assignment { field, place, bits, mode, value: self.value(child(&mut parts)) }
    }

    /// Checks an assignment against the fields so far.
    fn assign(&mut self, mut assignment: Assignment<'a>) -> Option<Item<'a>> {
        let scope = *self.scope();
        let shape = self.store().shape(scope.shape);
        let Some(&Field { ty, .. }) = shape.fields.get(&assignment.field) else {
            let owner = scope
                .name
                .map_or("this record".to_owned(), |name| format!("`{}`", self.store().name(name)));
            self.report(self.evaluator.unknown_field(
                &owner,
                shape,
                assignment.field,
                assignment.place,
            ));
            return None;
        };
        let value = assignment.value;
        if assignment.bits.is_none()
            && matches!(value.kind, ExprKind::Field(field) if field == assignment.field)
        {
            let error = self.error(
                value.place,
                format!("the field `{}` is set to itself", self.store().name(assignment.field)),
            );
            assignment.value = self.reject(
                value.place,
                error.help("a field hides a template argument of the same name"),
            );
        } else if assignment.bits.is_none() {
            self.check_for(&mut assignment.value, ty, &[assignment.field]);
        }
        Some(Item::Assign(self.arena.alloc(assignment)))
    }
}

/// Whether the class was written as `class Name;`, which allows a definition later.
fn is_declaration(class: &Class) -> bool {
    class.parameters.is_empty() && class.body.parents.is_empty() && class.body.items.is_empty()
}
