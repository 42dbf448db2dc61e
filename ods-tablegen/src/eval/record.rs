//! Makes records: from a `def`, and from `Class<arguments>` in a value.
//!
//! First every class and `let` points the record's slots at its expressions, the last one
//! winning. Only then are the slots read, so each field sees the final value of the others.

use std::hash::{Hash, Hasher};
use std::mem;

use rustc_hash::{FxHashMap, FxHasher};

use super::{BLANK, Env, Evaluator, Failure, Outcome, Slot};
use crate::limits;
use crate::program::{Arguments, Assignment, Body, Check, Def, Item, LetMode};
use crate::store::{Data, Fields, RecordData, RecordId, Store, Symbol, Val};
use crate::types::{Base, ShapeId, Type};
use crate::unit::Place;

/// The anonymous records made so far.
#[derive(Default)]
pub(super) struct Instances {
    /// The first record made from each class and arguments.
    originals: FxHashMap<(Symbol, Vec<u8>), RecordId>,
    /// The record for an original and a [`Key::places`]. Equal arguments that were written
    /// elsewhere get a record of their own, so that an error points at the right line.
    by_places: FxHashMap<(RecordId, u64), RecordId>,
}

/// Values, reduced to what tells them apart.
#[derive(Default)]
pub(super) struct Key {
    content: Vec<u8>,
    /// A hash of where their strings were written.
    places: FxHasher,
}

impl Key {
    pub fn content_of(val: Val, store: &Store) -> Vec<u8> {
        let mut key = Key::default();
        key.add(val, store);
        key.content
    }

    fn tag(&mut self, tag: u8, number: i64) {
        self.content.push(tag);
        self.content.extend_from_slice(&number.to_le_bytes());
    }

    fn add(&mut self, val: Val, store: &Store) {
        match val.data {
            Data::Unset | Data::FieldBit(..) => self.tag(b'?', 0),
            Data::Int(int) => self.tag(b'i', int),
            Data::String(text) => {
                self.tag(b's', store.str(text).len() as i64);
                self.content.extend_from_slice(store.str(text).as_bytes());
                val.place.hash(&mut self.places);
            }
            Data::Bits(bits) => self.add_all(b'b', store.elements(bits), store),
            Data::List(list) => self.add_all(b'l', store.elements(list), store),
            Data::Dag(dag) => self.add_all(b'd', store.elements(dag), store),
            Data::Record(record) => {
                self.tag(b'r', store.identity(record).0.into());
                record.hash(&mut self.places);
            }
        }
    }

    fn add_all(&mut self, tag: u8, vals: &[Val], store: &Store) {
        self.tag(tag, vals.len() as i64);
        vals.iter().for_each(|&val| self.add(val, store));
    }
}

/// What makes a record.
#[derive(Clone, Copy, PartialEq)]
enum Maker {
    /// A `def`, which needs a value for each field that is not declared with `field`.
    Def,
    /// `Class<arguments>`, whose fields only fail once they are read.
    Instance,
}

/// A record whose slots are being filled.
struct Draft<'a> {
    id: RecordId,
    maker: Maker,
    first_slot: usize,
    checks: Vec<(&'a Check<'a>, Env)>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn def(&mut self, def: &'a Def<'a>, env: Env) -> Outcome<()> {
        let written = def.name.as_ref().map(|name| self.eval(name, env)).transpose()?;
        let written = written.filter(|name| !matches!(name.data, Data::Unset));
        let name = match written {
            Some(name) => self.text(name).map(|name| self.store.str(name).to_owned())?,
            None => self.fresh_name(),
        };
        if let Some(earlier) = self.store.def(&name) {
            let earlier = self.unit.span(self.store.record_place(earlier));
            let error = self.error(def.place, format!("`{name}` is defined twice"));
            return self.fail_with(error.note(earlier, "the first definition is here"));
        }
        let (name, shape) = (self.store.intern(&name), self.with_additions(def.shape));
        let id = self.next_record(def.place)?;
        self.store.defs.insert(name, id);
        self.add_to_defsets(id, shape, def.place);

        let mut bodies = vec![(&def.body, env)];
        bodies.extend(self.additions.iter().rev());
        let identity = Identity { name, is_anonymous: written.is_none(), original: id };
        self.make(identity, shape, def.place, &bodies, Maker::Def)
    }

    /// `shape`, with the classes that the `defm`s being run add to it.
    fn with_additions(&mut self, shape: ShapeId) -> ShapeId {
        let mut added = self.additions.iter().rev().flat_map(|(body, _)| body.parents).peekable();
        if added.peek().is_none() {
            return shape;
        }
        let mut shape = self.store.shape(shape).clone();
        added.for_each(|parent| shape.inherit(self.store.shape(parent.template.shape)));
        self.store.add_shape(shape)
    }

    fn add_to_defsets(&mut self, id: RecordId, shape: ShapeId, place: Place) {
        for index in 0..self.defsets.len() {
            let ty = self.defsets[index].0;
            if matches!(ty.base, Base::Class(class) if self.store.shape(shape).classes.contains(&class))
            {
                self.defsets[index].1.push(Data::Record(id).at(place));
            } else {
                let ty = self.store.type_name(ty);
                self.report(
                    self.error(
                        place,
                        format!("this record is no `{ty}`, as its `defset` requires"),
                    ),
                );
            }
        }
    }

    pub(super) fn instance(
        &mut self,
        class: Symbol,
        arguments: Arguments<'a>,
        env: Env,
        place: Place,
    ) -> Outcome {
        let height = self.slots.len();
        let outcome = self.instantiate(class, arguments, env, place);
        self.slots.truncate(height);
        Ok(Data::Record(outcome?).at(place))
    }

    fn instantiate(
        &mut self,
        class: Symbol,
        arguments: Arguments<'a>,
        env: Env,
        place: Place,
    ) -> Outcome<RecordId> {
        let template = *self.classes.get(&class).ok_or(Failure::Reported)?;
        let mut key = Key::default();
        let mut vals = Vec::with_capacity(arguments.len());
        for (index, (argument, parameter)) in (0..).zip(arguments.iter().zip(template.parameters)) {
            let Some(argument) = argument else { continue };
            let val = self.eval_as(argument, env, parameter.ty)?;
            key.tag(b'=', index);
            key.add(val, &self.store);
            vals.push((parameter.var, val));
        }
        self.spend(key.content.len() / limits::BYTES_PER_STEP, place)?;
        let (content, places) = ((class, key.content), key.places.finish());
        let original = self.instances.originals.get(&content).copied();
        if let Some(&known) =
            original.and_then(|original| self.instances.by_places.get(&(original, places)))
        {
            return Ok(known);
        }

        let id = self.next_record(place)?;
        let name = match original {
            Some(original) => self.store.record(original).name,
            None => {
                let name = self.fresh_name();
                self.store.intern(&name)
            }
        };
        self.store.defs.entry(name).or_insert(id);
        let frame = self.open_frame(template, &[], env, Some(id));
        for (var, val) in vals {
            self.slots[frame.slot(var)] = Slot::Done(Ok(val));
        }
        let identity = Identity { name, is_anonymous: true, original: original.unwrap_or(id) };
        self.make(identity, template.shape, place, &[(&template.body, frame)], Maker::Instance)?;
        let original = *self.instances.originals.entry(content).or_insert(id);
        self.instances.by_places.insert((original, places), id);
        Ok(id)
    }

    pub(super) fn fresh_name(&mut self) -> String {
        loop {
            let name = format!("anonymous_{}", self.anonymous_names);
            self.anonymous_names += 1;
            if self.store.def(&name).is_none() {
                return name;
            }
        }
    }

    /// The handle that the record made next will have.
    fn next_record(&mut self, place: Place) -> Outcome<RecordId> {
        if self.store.records.len() == limits::RECORDS {
            return self.halt(place, "there are more than", limits::RECORDS, "records");
        }
        Ok(RecordId(self.store.records.len() as u32))
    }

    /// Adds the next record. It is there afterwards even if a field fails, but reading that
    /// field fails too, so the mistake is reported once.
    fn make(
        &mut self,
        Identity { name, is_anonymous, original }: Identity,
        shape: ShapeId,
        place: Place,
        bodies: &[(&'a Body<'a>, Env)],
        maker: Maker,
    ) -> Outcome<()> {
        let (id, first_slot) = (RecordId(self.store.records.len() as u32), self.slots.len());
        let site = self.store.add_site(place, self.site);
        let fields = Fields::Pending(first_slot);
        self.store.records.push(RecordData { name, is_anonymous, original, shape, site, fields });
        self.slots.resize(first_slot + self.store.shape(shape).fields.len(), BLANK);

        let (outer, errors) = (self.site.replace(site), self.errors);
        let mut draft = Draft { id, maker, first_slot, checks: Vec::new() };
        for &(body, env) in bodies {
            self.apply(body, Env { record: Some(id), ..env }, &mut draft);
        }
        let outcome = self.finish(draft, place);
        if outcome.is_err() || self.errors > errors {
            self.store.damage.flawed.insert(id);
        }
        self.site = outer;
        self.slots.truncate(first_slot);
        outcome
    }

    fn apply(&mut self, body: &'a Body<'a>, env: Env, draft: &mut Draft<'a>) {
        self.steps += body.parents.len() + body.items.len();
        if body.is_flawed {
            self.store.damage.flawed.insert(draft.id);
        }
        for parent in body.parents {
            let frame = self.open_frame(parent.template, parent.arguments, env, env.record);
            self.apply(&parent.template.body, frame, draft);
        }
        for &item in body.items {
            match item {
                Item::Assign(assignment) => self.assign(assignment, env, draft),
                Item::Define(var, value) => {
                    self.slots[env.slot(var)] = Slot::Pending(value, env, value.ty)
                }
                Item::Check(check) => draft.checks.push((check, env)),
            }
        }
    }

    fn assign(&mut self, assignment: &'a Assignment<'a>, env: Env, draft: &Draft) {
        let shape = self.store.record_shape(draft.id);
        // Lowering checks every assignment but a `let` around a `defm`.
        let Some((index, _, field)) = shape.fields.get_full(&assignment.field) else {
            let owner = format!("`{}`", self.store.record_name(draft.id));
            return self.report(self.unknown_field(
                &owner,
                shape,
                assignment.field,
                assignment.place,
            ));
        };
        let slot = draft.first_slot + index;
        let (ty, before) = (field.ty, self.slots.len());
        let has_parts = ty.is_list() || ty == Type::STRING || ty == Type::DAG;
        let change = match (assignment.mode, assignment.bits) {
            (LetMode::Replace, None) => {
                self.slots[slot] = Slot::Pending(&assignment.value, env, ty);
                return;
            }
            (LetMode::Replace, Some(_)) if matches!(ty.base, Base::Bits(_)) && !ty.is_list() => {
                Ok(Slot::Patch(assignment, env, before))
            }
            (LetMode::Replace, Some(_)) => Err("only a `bits` field can be set in part"),
            (_, None) if has_parts => Ok(Slot::Join(assignment, env, before, ty)),
            _ => Err("only a list, a string or a dag can be appended or prepended to"),
        };
        match change {
            Ok(change) => {
                let before = mem::replace(&mut self.slots[slot], change);
                self.slots.push(before);
            }
            Err(message) => self.report(self.error(assignment.place, message)),
        }
    }

    fn finish(&mut self, draft: Draft<'a>, place: Place) -> Outcome<()> {
        let count = self.store.record_shape(draft.id).fields.len();
        let mut vals = Vec::with_capacity(count);
        let mut outcome = self.reserve(count, 0, place);
        for index in 0..count {
            let val = self.settle(&draft, index, place);
            if let Err(failure) = val {
                self.failed_fields.insert((draft.id, index), failure);
                outcome = if let Failure::Reported = failure { Err(failure) } else { outcome };
            }
            vals.push(val.unwrap_or(Data::Unset.at(place)));
        }
        self.store.records[draft.id.0 as usize].fields = Fields::Done(self.store.add_values(&vals));
        for (check, env) in draft.checks {
            self.check(check, env);
        }
        outcome
    }

    /// The final value of a field.
    fn settle(&mut self, draft: &Draft, index: usize, place: Place) -> Outcome {
        let outcome = self.read(draft.first_slot + index, place);
        if outcome.is_ok() || draft.maker == Maker::Instance {
            return outcome;
        }
        match self.store.record_shape(draft.id).fields.get_index(index) {
            Some((&name, field)) if !field.may_be_unknown => {
                let what = format!("the field `{}`", self.store.name(name));
                self.require(outcome, &what, place).ok_or(Failure::Reported)
            }
            _ => outcome,
        }
    }

    /// The value of a field, of a finished record or of one that is being made.
    pub(super) fn field(&mut self, record: RecordId, field: Symbol, place: Place) -> Outcome {
        let shape = self.store.record_shape(record);
        let Some(index) = shape.fields.get_index_of(&field) else {
            let owner = format!("`{}`", self.store.record_name(record));
            return self.fail_with(self.unknown_field(&owner, shape, field, place));
        };
        match self.store.record(record).fields {
            Fields::Pending(first_slot) => self.read(first_slot + index, place),
            Fields::Done(run) => match self.failed_fields.get(&(record, index)) {
                Some(&failure) => Err(failure),
                None => Ok(self.store.values(run)[index]),
            },
        }
    }
}

/// Who a new record is; see [`RecordData`].
struct Identity {
    name: Symbol,
    is_anonymous: bool,
    original: RecordId,
}
