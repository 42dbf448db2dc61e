//! Converts ops to others that a target accepts, and their types along with them.
//!
//! Replaced ops stay in the IR until all ops have had their turn, so a pattern sees its op and that
//! op's producers as they were. Each op is tried once, and a failed attempt is undone in full.

mod bridges;
mod commit;
mod converter;
mod legalizer;
mod rewriter;
mod structural;

use std::cell::RefCell;
use std::rc::Rc;

pub use converter::TypeConverter;
pub use rewriter::ConversionRewriter;
use rustc_hash::FxHashMap;

use self::bridges::Bridges;
use self::legalizer::Legalizer;
use super::{Pattern, PatternName, Patterns, Rewrite};
use crate::{Ir, Op, OpInfo, Result, Type, TypedOp, Types, Value, Values};

/// What the target of a conversion says of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legality {
    /// It stays. A pattern succeeds only if all ops that it builds are, or can be made, legal.
    Legal,
    /// It is folded or converted if that succeeds, and stays otherwise.
    Unknown,
    /// The conversion fails unless it is folded or converted.
    Illegal,
}

type Target<'a, C> = dyn Fn(Op, &Ir, &C) -> Legality + 'a;

/// A type converter, a target and patterns.
///
/// A pattern must replace or erase its op, or change it so that it is legal.
pub struct Conversion<'a, C> {
    shared: Rc<Shared<C>>,
    target: Box<Target<'a, C>>,
    patterns: Patterns<'a>,
}

/// What the driver shares with the patterns that ask for converted operands.
struct Shared<C> {
    converter: C,
    /// What the converter has answered in this run.
    converted_types: RefCell<FxHashMap<Type, Option<Types>>>,
    bridges: RefCell<Bridges>,
}

impl<'a, C: TypeConverter + 'a> Conversion<'a, C> {
    /// A conversion with no patterns yet. `target` judges each op, and can ask the converter.
    pub fn new(converter: C, target: impl Fn(Op, &Ir, &C) -> Legality + 'a) -> Self {
        let shared =
            Shared { converter, converted_types: RefCell::default(), bridges: RefCell::default() };
        Self { shared: Rc::new(shared), target: Box::new(target), patterns: Patterns::new() }
    }

    /// Adds a pattern, such as one that the greedy driver uses too.
    pub fn push(&mut self, pattern: Pattern<'a>) -> &mut Self {
        self.patterns.push(pattern);
        self
    }

    /// Adds rules from a `.td` file. They see operands and types as they were before the conversion.
    pub fn add_rules(&mut self, rules: &[super::Rule]) -> &mut Self {
        rules.iter().fold(self, |conversion, rule| conversion.push(rule.into()))
    }

    /// Makes a pattern of a function that gets its op and a rewriter that knows this conversion's
    /// types. It can be given a root and a benefit before it is [pushed](Self::push).
    pub fn pattern(
        &self,
        name: impl Into<PatternName>,
        apply: impl Fn(Op, &mut ConversionRewriter<'_, C>) -> Rewrite + 'a,
    ) -> Pattern<'a> {
        let shared = Rc::clone(&self.shared);
        Pattern::for_any(name, move |op, builder| {
            apply(op, &mut ConversionRewriter { builder: builder.reborrow(), shared: &shared })
        })
    }

    /// Adds a pattern for ops of type `T`, which gets their operands converted.
    #[track_caller]
    pub fn add<T: TypedOp>(
        &mut self,
        pattern: impl Fn(T, &[Value], &mut ConversionRewriter<'_, C>) -> Rewrite + 'a,
    ) -> &mut Self {
        let pattern = self
            .with_operands(PatternName::of(&pattern), move |op, operands, rewriter| {
                pattern(T::wrap(op), operands, rewriter)
            });
        self.push(pattern.on(T::INFO))
    }

    /// As [`Conversion::add`], for the ops with this definition, as from a table.
    #[track_caller]
    pub fn add_for(
        &mut self,
        root: &'static OpInfo,
        pattern: impl Fn(Op, &[Value], &mut ConversionRewriter<'_, C>) -> Rewrite + 'a,
    ) -> &mut Self {
        self.push(self.with_operands(PatternName::of(&pattern), pattern).on(root))
    }

    /// As [`Conversion::add`], for every op that is not legal.
    #[track_caller]
    pub fn add_for_any(
        &mut self,
        pattern: impl Fn(Op, &[Value], &mut ConversionRewriter<'_, C>) -> Rewrite + 'a,
    ) -> &mut Self {
        self.push(self.with_operands(PatternName::of(&pattern), pattern))
    }

    /// Adds a pattern for ops of type `T`, which gets the list of values that each operand became.
    #[track_caller]
    pub fn add_one_to_many<T: TypedOp>(
        &mut self,
        pattern: impl Fn(T, &[Values], &mut ConversionRewriter<'_, C>) -> Rewrite + 'a,
    ) -> &mut Self {
        let pattern = self.pattern(PatternName::of(&pattern), move |op, rewriter| {
            pattern(T::wrap(op), &rewriter.expanded_operands(op)?, rewriter)
        });
        self.push(pattern.on(T::INFO))
    }

    /// Adds a pattern that gives the ops with this definition the converted types, and leaves them
    /// as they are otherwise. It suits ops that only pass values on: loops, branches, calls, returns
    /// and functions.
    pub fn add_structural(&mut self, root: &'static OpInfo) -> &mut Self {
        self.push(self.pattern("convert types", |op, rewriter| rewriter.retype(op)).on(root))
    }

    fn with_operands(
        &self,
        name: PatternName,
        apply: impl Fn(Op, &[Value], &mut ConversionRewriter<'_, C>) -> Rewrite + 'a,
    ) -> Pattern<'a> {
        self.pattern(name, move |op, rewriter| {
            let mut operands = Values::from_slice(op.operands(rewriter));
            for operand in &mut operands {
                *operand = rewriter.converted(*operand)?;
            }
            apply(op, &operands, rewriter)
        })
    }

    /// Converts the ops inside `root`, in the order of the text. Where converted and unconverted
    /// code meet, a cast stands just after the definition of the value.
    ///
    /// # Errors
    /// An illegal op cannot be converted, or a pattern gives an error. The patterns' changes are
    /// undone then.
    pub fn apply(&self, ir: &mut Ir, root: Op) -> Result {
        let ops: Vec<Op> = root.walk(ir).skip(1).collect();
        let legality = |op: Op, ir: &Ir| (self.target)(op, ir, &self.shared.converter);
        let mut legalizer = Legalizer::new(&self.patterns, &legality, &self.shared.bridges, root);
        let (outcome, deferred) = ir.with_deferred(Some(Box::default()), |ir| {
            ir.attempt(|ir| ops.into_iter().try_for_each(|op| legalizer.convert(op, ir)))
        });
        self.shared.converted_types.take();
        let bridges = self.shared.bridges.take();
        outcome?;
        let deferred = *deferred.expect("what was put off comes back");
        ir.with_deferred(None, |ir| commit::run(ir, deferred, bridges, &self.shared.converter)).0
    }
}

impl<'a, C> Extend<Pattern<'a>> for Conversion<'a, C> {
    fn extend<I: IntoIterator<Item = Pattern<'a>>>(&mut self, patterns: I) {
        self.patterns.extend(patterns);
    }
}
