//! What a function does on sample arguments, and whether another does the same.

use std::fmt;

use super::rounding::{is_close, is_moderate};
use super::samples::Samples;
use crate::eval::{Datum, ElementLimit, Storage};
use crate::interpret::run::parameter_types;
use crate::interpret::{Interpreter, Limits};
use crate::{
    Attr, BaseMemRefType, Context, Error, FunctionType, Ir, Location, Op, OpInfo, Result, Type,
    Types, VectorType, shape,
};

/// What the first run of a function may take. Later ones may take a few times what it took.
const LIMITS: Limits = Limits { steps: 1_000_000, memory: 1 << 18, depth: 100 };

/// The steps and the elements of arguments that one sample may take on average, beyond [`LIMITS`].
const WORK_PER_SAMPLE: u64 = 1000;

/// After this many runs that took too long, a function gets only small numbers.
const MAX_OVERRUNS: usize = 4;

/// Whether an attribute lets its op give other values than its meaning says, as `fastmath<reassoc>`
/// does. The attribute lists this with `RustVtable`.
pub struct Liberties(pub fn(Attr, &Context) -> bool);

/// What a function does on those sample arguments for which it is defined.
///
/// A function is any op whose first region takes the arguments and yields the results.
pub struct Baseline {
    parameters: Types,
    results: Option<Types>,
    runs: Vec<Run>,
    takes_liberties: bool,
    /// The kinds of op with the marker `Approximate` that it has.
    approximate: Vec<&'static OpInfo>,
}

/// How a function compares with a [`Baseline`].
pub(super) enum Comparison {
    Same,
    /// It may round otherwise. It does, and its floats stay close on moderate arguments.
    Close,
    Differs(Box<Counterexample>),
}

impl Comparison {
    /// The difference; an error if that is one of rounding, which is neither right nor wrong.
    pub(super) fn exact(self) -> Result<Option<Counterexample>> {
        match self {
            Self::Same => Ok(None),
            Self::Close => Err(Error::unsupported("it rounds otherwise, which its ops allow")),
            Self::Differs(counterexample) => Ok(Some(*counterexample)),
        }
    }
}

#[derive(Clone)]
struct Run {
    arguments: Vec<Datum>,
    steps: u64,
    outcome: Outcome,
}

/// All that a caller can see of a run. Memrefs stand as their elements.
#[derive(Clone)]
struct Outcome {
    results: Vec<Datum>,
    /// By the position of the argument; none if the function has freed it.
    buffers: Vec<(usize, Option<Datum>)>,
    globals: Vec<(String, Option<Datum>)>,
    printed: String,
}

/// Arguments on which a function has changed, and what it does on them before and after.
pub struct Counterexample {
    before: Run,
    after: Result<Outcome>,
}

impl Baseline {
    /// Runs `function` on up to `count` samples: all there are, or else edge values and seeded random ones.
    ///
    /// # Errors
    /// It is defined on none, or cannot be run. The message says why.
    pub fn record(ir: &Ir, function: Op, count: usize) -> Result<Self> {
        Self::record_with(&mut Interpreter::new(ir), function, count)
    }

    /// Runs `function` on the same samples, and gives the first on which it differs.
    ///
    /// # Errors
    /// It has another signature, or cannot be run, or differs only as its flags allow.
    pub fn compare(&self, ir: &Ir, function: Op) -> Result<Option<Counterexample>> {
        self.compare_with(&mut Interpreter::new(ir), function)
    }

    pub(super) fn record_with(
        interpreter: &mut Interpreter<'_>,
        function: Op,
        count: usize,
    ) -> Result<Self> {
        let (ir, _limit) = (interpreter.ir, ElementLimit::set(LIMITS.memory));
        let parameters =
            parameter_types(function, ir).ok_or_else(|| Error::unsupported("it has no body"))?;
        if let Some(ty) = parameters.iter().find(|&&ty| scalar_count(ty, ir) > LIMITS.memory as i64)
        {
            let problem =
                format!("an argument of type '{}' is too large to be made up", ty.display(ir));
            return Err(Error::unsupported(problem));
        }
        let mut samples = Samples::new(ir, function, &parameters, count);
        let (mut runs, mut failure, mut overruns) = (Vec::new(), None::<Error>, 0);
        let (mut limits, mut work_left) =
            (LIMITS, LIMITS.steps.saturating_add(WORK_PER_SAMPLE.saturating_mul(count as u64)));
        let mut elements_left = LIMITS.memory / 4 + 16 * count;
        interpreter.forget_calls();
        interpreter.hoisted_faults_are_poison = false;
        for number in 0..samples.count {
            let arguments = samples.get(number)?;
            let elements = arguments
                .iter()
                .filter_map(|argument| argument.as_elements().ok())
                .map(|all| all.len())
                .sum();
            let outcome = observe(interpreter, limits, function, &parameters, &arguments);
            let steps = interpreter.steps();
            match outcome {
                Ok(outcome) => {
                    let longest = runs.first().map_or(steps, |first: &Run| first.steps);
                    limits.steps = LIMITS.steps.min(4 * longest + 2 * WORK_PER_SAMPLE);
                    runs.push(Run { arguments, steps, outcome });
                }
                Err(error) => {
                    overruns += usize::from(steps == limits.steps);
                    limits.steps = if runs.is_empty() && overruns > 0 {
                        10 * WORK_PER_SAMPLE
                    } else {
                        limits.steps
                    };
                    failure = failure.filter(Error::is_unsupported).or(Some(error));
                }
            }
            samples.is_tamed = overruns >= MAX_OVERRUNS;
            let Some(left) = work_left.checked_sub(steps).zip(elements_left.checked_sub(elements))
            else {
                break;
            };
            (work_left, elements_left) = left;
        }
        match failure.filter(|_| runs.is_empty()) {
            Some(error) if error.is_unsupported() => Err(error),
            Some(error) => Err(Error::unsupported(format!(
                "it is undefined on all arguments that were tried, in '{}'",
                culprit(&error)
            ))),
            None => {
                let takes_liberties =
                    interpreter.called_functions().any(|function| takes_liberties(function, ir));
                let (results, approximate) = (result_types(function, ir), approximate(interpreter));
                Ok(Self { results, parameters, runs, takes_liberties, approximate })
            }
        }
    }

    pub(super) fn compare_with(
        &self,
        interpreter: &mut Interpreter<'_>,
        function: Op,
    ) -> Result<Option<Counterexample>> {
        self.comparison(interpreter, function)?.exact()
    }

    pub(super) fn comparison(
        &self,
        interpreter: &mut Interpreter<'_>,
        function: Op,
    ) -> Result<Comparison> {
        let ir = interpreter.ir;
        let parameters =
            parameter_types(function, ir).ok_or_else(|| Error::unsupported("its body is gone"))?;
        let keeps_results = self
            .results
            .as_ref()
            .zip(result_types(function, ir))
            .is_none_or(|(old, new)| stand_for(ir, &new, old));
        if !stand_for(ir, &parameters, &self.parameters) || !keeps_results {
            return Err(Error::unsupported("its signature changes"));
        }
        interpreter.hoisted_faults_are_poison = true;
        interpreter.forget_calls();
        let (mut comparison, mut is_spelled_out) = (Comparison::Same, None);
        for before in &self.runs {
            // A lowering may turn one op into a loop over many elements.
            let limits = Limits {
                steps: 50 * before.steps + 10 * LIMITS.steps,
                memory: 16 * LIMITS.memory,
                depth: 2 * LIMITS.depth,
            };
            let after = match observe(interpreter, limits, function, &parameters, &before.arguments)
            {
                Ok(after) if after.agrees(&before.outcome, Datum::refines) => continue,
                Err(error) if error.is_unsupported() => return Err(error),
                after => after,
            };
            let may_round = self.takes_liberties
                || *is_spelled_out.get_or_insert_with(|| {
                    let left = approximate(interpreter);
                    self.approximate.iter().any(|kind| !left.contains(kind))
                });
            // Near the ends of a format, the last bit decides between a number and infinity.
            let is_wild = !before.is_moderate() && self.runs.iter().any(Run::is_moderate);
            let is_near = after.as_ref().is_ok_and(|after| after.agrees(&before.outcome, is_close));
            if may_round && (is_near || is_wild) {
                comparison = Comparison::Close;
            } else if self.takes_liberties {
                return Err(Error::unsupported("it differs, which its flags may allow"));
            } else {
                let before = before.clone();
                return Ok(Comparison::Differs(Box::new(Counterexample { before, after })));
            }
        }
        Ok(comparison)
    }

    /// The baseline with only the sample of `counterexample`.
    pub(super) fn narrowed(&self, counterexample: &Counterexample) -> Self {
        let (parameters, results) = (self.parameters.clone(), self.results.clone());
        Self {
            parameters,
            results,
            runs: vec![counterexample.before.clone()],
            takes_liberties: false,
            approximate: self.approximate.clone(),
        }
    }
}

impl Run {
    fn is_moderate(&self) -> bool {
        self.arguments.iter().all(is_moderate)
    }
}

/// The kinds of op with the marker `Approximate` in the functions that have run.
fn approximate(interpreter: &Interpreter<'_>) -> Vec<&'static OpInfo> {
    let (ir, mut kinds) = (interpreter.ir, Vec::new());
    for op in interpreter.called_functions().flat_map(|function| function.walk(ir)) {
        if op.has_marker(ir, "Approximate") && !kinds.contains(&op.info(ir)) {
            kinds.push(op.info(ir));
        }
    }
    kinds
}

/// How many scalars a value of type `ty` has, as far as that tells. A memref may hold vectors.
fn scalar_count(ty: Type, ctx: &Context) -> i64 {
    let sizes = [Some(ty), ty.element_type(ctx)].into_iter().filter_map(|ty| ty?.shape(ctx));
    sizes
        .flatten()
        .filter(|&&size| size != crate::DYNAMIC)
        .fold(1, |all, &size| size.saturating_mul(all))
}

/// The name of the op that `error` blames.
fn culprit(error: &Error) -> &str {
    error.message().split('\'').nth(1).unwrap_or_default()
}

fn result_types(function: Op, ir: &Ir) -> Option<Types> {
    FunctionType::of(function, ir).map(|ty| ty.results(ir).into())
}

/// Whether values of the types `new` can be compared with those of `old`, as a memref with a tensor.
fn stand_for(ir: &Ir, new: &[Type], old: &[Type]) -> bool {
    let stands_for = |(&new, &old): (&Type, &Type)| {
        new == old
            || new.is::<BaseMemRefType>(ir)
                && !old.is::<VectorType>(ir)
                && new.element_type(ir) == old.element_type(ir)
                && new
                    .shape(ir)
                    .is_none_or(|new| old.shape(ir).is_some_and(|old| shape::refines(old, new)))
    };
    new.len() == old.len() && new.iter().zip(old).all(stands_for)
}

fn takes_liberties(function: Op, ir: &Ir) -> bool {
    let mut attrs = function.walk(ir).flat_map(|op| op.properties(ir)).flatten();
    attrs.any(|&attr| attr.vtable::<Liberties>(ir).is_some_and(|liberties| liberties.0(attr, ir)))
}

fn observe(
    interpreter: &mut Interpreter<'_>,
    limits: Limits,
    function: Op,
    types: &[Type],
    arguments: &[Datum],
) -> Result<Outcome> {
    let (ir, origin) = (interpreter.ir, function.location(interpreter.ir));
    interpreter.restart(limits);
    let argument =
        |(value, &ty): (&Datum, _)| interpreter.argument(value.clone(), ty, Storage::Heap, origin);
    let arguments: Vec<Datum> = arguments.iter().zip(types).map(argument).collect::<Result<_>>()?;
    let results = interpreter.call(function, &arguments)?;
    let contents = |value: &Datum| {
        if let Datum::MemRef(view) = value {
            view.contents().map(Datum::from)
        } else {
            Ok(value.clone())
        }
    };
    let buffers =
        arguments.iter().enumerate().filter(|(_, argument)| matches!(argument, Datum::MemRef(_)));
    let global =
        |(global, value): (Op, _)| Some((global.symbol_name(ir)?.to_owned(), contents(value).ok()));
    let mut globals: Vec<_> = interpreter.written_globals().filter_map(global).collect();
    globals.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(Outcome {
        results: results
            .iter()
            .map(contents)
            .collect::<Result<_>>()
            .map_err(|error| function.blame(ir, error))?,
        buffers: buffers.map(|(position, buffer)| (position, contents(buffer).ok())).collect(),
        globals,
        printed: interpreter.take_output(),
    })
}

impl Outcome {
    /// Buffers that only one side has do not count: a tensor may become one, and a global may go.
    fn agrees(&self, old: &Self, fits: Fits) -> bool {
        type Buffers<K> = [(K, Option<Datum>)];
        fn keep<K: PartialEq>(new: &Buffers<K>, old: &Buffers<K>, fits: Fits) -> bool {
            old.iter().all(|(key, old)| match (new.iter().find(|new| new.0 == *key), old) {
                (Some((_, new)), Some(old)) => new.as_ref().is_some_and(|new| fits(new, old)),
                _ => true,
            })
        }
        self.results.len() == old.results.len()
            && self.results.iter().zip(&old.results).all(|(new, old)| fits(new, old))
            && words_agree(&self.printed, &old.printed, fits)
            && keep(&self.buffers, &old.buffers, fits)
            && keep(&self.globals, &old.globals, fits)
    }
}

/// Whether the first value may stand for the second.
type Fits = fn(&Datum, &Datum) -> bool;

/// Whether two outputs are the same but for numbers with a fraction, which `fits` judges.
fn words_agree(new: &str, old: &str, fits: Fits) -> bool {
    let words = |text| str::split_inclusive(text, [' ', '\n']);
    let number = |word: &str| {
        word.trim_end_matches([' ', '\n', ',']).parse::<f64>().ok().map(|n| Datum::Float(n.into()))
    };
    let agree = |(new, old): (&str, &str)| {
        new == old
            || (new.contains('.') || old.contains('.'))
                && number(new).zip(number(old)).is_some_and(|(new, old)| fits(&new, &old))
    };
    new == old || words(new).count() == words(old).count() && words(new).zip(words(old)).all(agree)
}

impl Counterexample {
    /// Where the new function's behaviour is undefined, if that is the difference.
    pub fn fault(&self) -> Option<Location> {
        self.after.as_ref().err()?.location()
    }

    /// How many ops the old function runs on the arguments.
    pub(super) fn steps(&self) -> u64 {
        self.before.steps
    }

    /// Runs `function` on the arguments, so that `interpreter` holds its values.
    pub(super) fn replay(&self, interpreter: &mut Interpreter<'_>, function: Op) {
        let types = parameter_types(function, interpreter.ir).unwrap_or_default();
        _ = observe(interpreter, LIMITS, function, &types, &self.before.arguments);
    }
}

fn listed(values: &[Datum]) -> String {
    values.iter().map(Datum::to_string).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "gives ({})", listed(&self.results))?;
        let buffers = self
            .buffers
            .iter()
            .map(|(position, contents)| (format!("argument {position}"), contents));
        for (name, contents) in buffers
            .chain(self.globals.iter().map(|(name, contents)| (format!("@{name}"), contents)))
        {
            match contents {
                Some(contents) => write!(f, ", leaves {contents} in {name}")?,
                None => write!(f, ", frees {name}")?,
            }
        }
        if self.printed.is_empty() { Ok(()) } else { write!(f, ", prints {:?}", self.printed) }
    }
}

/// Three indented lines: the arguments, and what happens before and after.
impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  arguments: ({})", listed(&self.before.arguments))?;
        writeln!(f, "  before: {}", self.before.outcome)?;
        match &self.after {
            Ok(after) => write!(f, "  after: {after}"),
            Err(error) => write!(f, "  after: is undefined, since {error}"),
        }
    }
}
