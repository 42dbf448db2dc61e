//! Runs statements and evaluates expressions.
//!
//! Fields, template arguments and variables are slots on one stack. A slot holds an expression
//! until it is first read, and the value from then on; that gives `let` its late binding, and
//! nothing is evaluated twice or only to be overridden.

mod convert;
mod dag;
mod expr;
mod list;
mod operation;
mod record;
mod report;
mod statement;
mod string;

use rustc_hash::FxHashMap;

use self::record::Instances;
use super::limits;
use super::program::{Arguments, Assignment, Body, Class, Expr, Template, Var};
use super::store::{Data, Origin, RecordId, SequenceId, SiteId, Store, Symbol, Val};
use super::types::Type;
use super::unit::{Place, Unit};
use crate::diagnostic::Diagnostics;

/// Why an expression has no value.
///
/// The last two are errors only where the value is needed: a helper class may well have fields
/// that make no sense for some arguments.
#[derive(Clone, Copy)]
pub(super) enum Failure {
    /// The error has been reported.
    Reported,
    /// It computes with the `?` at this place.
    Unset(Place),
    /// It takes an element that the list lacks.
    OutOfRange { place: Place, index: i64, length: u32 },
}

type Outcome<T = Val> = Result<T, Failure>;

/// What the names in an expression refer to.
#[derive(Clone, Copy, Default)]
struct Env {
    /// The slot of the first [`Var::Local`].
    frame: usize,
    record: Option<RecordId>,
}

impl Env {
    fn slot(self, var: Var) -> usize {
        match var {
            Var::Global(index) => index as usize,
            Var::Local(index) => self.frame + index as usize,
        }
    }
}

#[derive(Clone, Copy)]
enum Slot<'a> {
    /// To be evaluated and converted to the type.
    Pending(&'a Expr<'a>, Env, Type),
    /// The bits in another slot, with some of them replaced.
    Patch(&'a Assignment<'a>, Env, usize),
    /// The value of this type in another slot, with more before or after it.
    Join(&'a Assignment<'a>, Env, usize, Type),
    /// Being evaluated, so a read is a cycle.
    Running,
    Done(Outcome),
}

/// What a slot holds before anything is put in it.
const BLANK: Slot = Slot::Done(Err(Failure::Reported));

pub(super) struct Evaluator<'a> {
    pub store: Store,
    pub classes: FxHashMap<Symbol, &'a Class<'a>>,
    /// The type and the members of each open `defset`.
    pub defsets: Vec<(Type, Vec<Val>)>,
    pub unit: &'a Unit,
    diagnostics: &'a mut Diagnostics,
    slots: Vec<Slot<'a>>,
    instances: Instances,
    /// The fields, by position, that have no value.
    failed_fields: FxHashMap<(RecordId, usize), Failure>,
    /// What each `defm` being run adds to its records, outermost first.
    additions: Vec<(&'a Body<'a>, Env)>,
    site: Option<SiteId>,
    anonymous_names: usize,
    depth: usize,
    steps: usize,
    /// How many have been reported.
    pub errors: usize,
    /// Set at a limit: nothing more is evaluated or reported.
    pub is_halted: bool,
}

impl<'a> Evaluator<'a> {
    pub fn new(unit: &'a Unit, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            store: Store::new(),
            classes: FxHashMap::default(),
            defsets: Vec::new(),
            unit,
            diagnostics,
            slots: Vec::new(),
            instances: Instances::default(),
            failed_fields: FxHashMap::default(),
            additions: Vec::new(),
            site: None,
            anonymous_names: 0,
            depth: 0,
            steps: 0,
            errors: 0,
            is_halted: false,
        }
    }

    /// The value of a slot, which is read at `place`.
    fn read(&mut self, index: usize, place: Place) -> Outcome {
        let outcome = match self.slots[index] {
            Slot::Done(outcome) => return outcome,
            Slot::Running => return self.fail(place, "this value is defined in terms of itself"),
            Slot::Pending(expr, env, ty) => {
                self.slots[index] = Slot::Running;
                self.eval_as(expr, env, ty)
            }
            Slot::Patch(assignment, env, before) => {
                self.slots[index] = Slot::Running;
                self.nested(place, |this| this.patch(assignment, env, before))
            }
            Slot::Join(assignment, env, before, ty) => {
                self.slots[index] = Slot::Running;
                self.nested(place, |this| this.join(assignment, env, before, ty))
            }
        };
        self.slots[index] = Slot::Done(outcome);
        outcome
    }

    /// Opens a frame for `template`, with each parameter bound to its argument or its default.
    fn open_frame<B>(
        &mut self,
        template: &'a Template<'a, B>,
        arguments: Arguments<'a>,
        caller: Env,
        record: Option<RecordId>,
    ) -> Env {
        let env = Env { frame: self.slots.len(), record };
        self.slots.resize(env.frame + template.frame_size as usize, BLANK);
        for (index, parameter) in template.parameters.iter().enumerate() {
            self.slots[env.slot(parameter.var)] = match (arguments.get(index), &parameter.default) {
                (Some(Some(argument)), _) => Slot::Pending(argument, caller, parameter.ty),
                (_, Some(default)) => Slot::Pending(default, env, parameter.ty),
                // The class was only declared when it was named.
                (_, None) => Slot::Done(Ok(Data::Unset.at(template.place))),
            };
        }
        env
    }

    /// Runs `work` one level deeper, within the limits on depth and on steps.
    fn nested<T>(
        &mut self,
        place: Place,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.spend(1, place)?;
        if self.depth == limits::EVALUATION_DEPTH {
            return self.halt(
                place,
                "evaluation nests more than",
                limits::EVALUATION_DEPTH,
                "deep",
            );
        }
        if self.slots.len() > limits::SLOTS {
            return self.halt(
                place,
                "evaluation holds more than",
                limits::SLOTS,
                "variables at once",
            );
        }
        self.depth += 1;
        let outcome = work(self);
        self.depth -= 1;
        outcome
    }

    fn spend(&mut self, steps: usize, place: Place) -> Outcome<()> {
        self.steps += steps;
        if self.steps > limits::STEPS || self.is_halted {
            return self.halt(place, "evaluation takes more than", limits::STEPS, "steps");
        }
        Ok(())
    }

    /// Checks that the store has room for this many more values and bytes.
    fn reserve(&mut self, values: usize, bytes: usize, place: Place) -> Outcome<()> {
        let (stored_values, stored_bytes) = self.store.usage();
        if stored_values + values > limits::VALUES {
            return self.halt(place, "evaluation makes more than", limits::VALUES, "values");
        }
        if stored_bytes.saturating_add(bytes) > limits::TEXT {
            return self.halt(
                place,
                "evaluation makes more than",
                limits::TEXT >> 20,
                "MiB of strings",
            );
        }
        self.spend(values, place)
    }

    fn check_length(&mut self, length: usize, place: Place) -> Outcome<()> {
        if length > limits::LIST_LENGTH {
            return self.halt(place, "this makes more than", limits::LIST_LENGTH, "elements");
        }
        Ok(())
    }

    /// Makes a list, a dag or bits.
    pub fn sequence(
        &mut self,
        kind: fn(SequenceId) -> Data,
        elements: &[Val],
        place: Place,
    ) -> Outcome {
        self.check_length(elements.len(), place)?;
        self.reserve(elements.len(), 0, place)?;
        let data = kind(self.store.add_sequence(elements));
        let extent = self.store.extent(data);
        if extent.depth > limits::NESTING {
            return self.halt(place, "this value nests more than", limits::NESTING, "deep");
        }
        if extent.size > limits::VALUE_SIZE {
            return self.halt(place, "this value has more than", limits::VALUE_SIZE, "parts");
        }
        Ok(data.at(place))
    }

    /// Makes a string that is not a piece of the source.
    fn computed_string(&mut self, text: &str, place: Place) -> Outcome {
        self.reserve(1, text.len(), place)?;
        Ok(self.store.add_string(text, Origin::Computed, false).at(place))
    }
}
