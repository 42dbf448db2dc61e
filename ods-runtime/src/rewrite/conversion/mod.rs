//! Converts ops to others that a target accepts, and their types along with them.
//!
//! Replaced ops stay in the IR until all ops have had their turn, so a pattern sees its op and that
//! op's producers as they were. Each op is tried once, and a failed attempt is undone in full.

mod commit;
mod journal;
mod rewriter;

pub use rewriter::ConversionRewriter;

use super::pattern::PatternTable;
use super::{Failure, NoMatch, Rewrite, require};
use crate::hooks::Folded;
use crate::{Builder, Context, Error, InsertPoint, Ir, Op, Result, Type, TypedOp, Value, Values};

/// Says what each type becomes. Any `Fn(Type, &Context) -> Option<Type>` is one.
pub trait TypeConverter {
    /// The type that stands for `ty` after the conversion; `None` if there is none.
    fn convert(&self, ty: Type, context: &Context) -> Option<Type>;

    /// Builds ops that turn a converted `value` back into `ty`, for users that were not converted.
    /// With `None`, an unrealized cast stays there.
    fn materialize_source(
        &self,
        _builder: &mut Builder<'_>,
        _value: Value,
        _ty: Type,
    ) -> Option<Value> {
        None
    }

    /// Builds ops that turn a `value` that was not converted into `ty`, for users that were.
    /// With `None`, an unrealized cast stays there.
    fn materialize_target(
        &self,
        _builder: &mut Builder<'_>,
        _value: Value,
        _ty: Type,
    ) -> Option<Value> {
        None
    }
}

impl<F: Fn(Type, &Context) -> Option<Type>> TypeConverter for F {
    fn convert(&self, ty: Type, context: &Context) -> Option<Type> {
        self(ty, context)
    }
}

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

type Pattern<'a, C> = dyn Fn(Op, &[Value], &mut ConversionRewriter<'_, C>) -> Rewrite + 'a;
type Target<'a, C> = dyn Fn(Op, &Ir, &C) -> Legality + 'a;

/// A type converter, a target and patterns.
///
/// A pattern gets its op and the op's converted operands. It must replace or erase the op, or make
/// it legal through [`ConversionRewriter::modify`].
pub struct Conversion<'a, C> {
    converter: C,
    target: Box<Target<'a, C>>,
    patterns: PatternTable<Pattern<'a, C>>,
}

impl<'a, C: TypeConverter> Conversion<'a, C> {
    /// A conversion with no patterns yet. `target` judges each op, and can ask the converter.
    pub fn new(converter: C, target: impl Fn(Op, &Ir, &C) -> Legality + 'a) -> Self {
        Self { converter, target: Box::new(target), patterns: PatternTable::default() }
    }

    /// Adds a pattern for ops of type `T`. Earlier patterns are tried first.
    pub fn add<T: TypedOp>(
        &mut self,
        pattern: impl Fn(T, &[Value], &mut ConversionRewriter<'_, C>) -> Rewrite + 'a,
    ) -> &mut Self {
        self.add_for(T::INFO, move |op, operands, rewriter| {
            pattern(T::wrap(op), operands, rewriter)
        })
    }

    /// Adds a pattern for the ops with this definition, as from a table.
    pub fn add_for(
        &mut self,
        root: &'static crate::OpInfo,
        pattern: impl Fn(Op, &[Value], &mut ConversionRewriter<'_, C>) -> Rewrite + 'a,
    ) -> &mut Self {
        self.patterns.add(Some(root), Box::new(pattern));
        self
    }

    /// Adds a pattern that is tried on every op that is not legal, after those for its type.
    pub fn add_for_any(
        &mut self,
        pattern: impl Fn(Op, &[Value], &mut ConversionRewriter<'_, C>) -> Rewrite + 'a,
    ) -> &mut Self {
        self.patterns.add(None, Box::new(pattern));
        self
    }

    /// Converts the ops inside `root`, in the order of the text. Where converted and unconverted
    /// code meet, a cast stands just after the definition of the value.
    ///
    /// # Errors
    /// An illegal op cannot be converted, or a pattern gives an error. The patterns' changes are
    /// undone then.
    pub fn apply(&self, ir: &mut Ir, root: Op) -> Result {
        let ops: Vec<Op> = root.walk(ir).skip(1).collect();
        let mut legalizer = Legalizer {
            conversion: self,
            rewriter: ConversionRewriter::new(ir, &self.converter),
            root,
            running: Vec::new(),
        };
        let start = legalizer.rewriter.checkpoint();
        match ops.into_iter().try_for_each(|op| legalizer.convert(op)) {
            Ok(()) => legalizer.rewriter.commit(),
            Err(error) => {
                legalizer.rewriter.roll_back(start);
                Err(error)
            }
        }
    }
}

struct Legalizer<'a, 'p, C> {
    conversion: &'a Conversion<'p, C>,
    rewriter: ConversionRewriter<'a, C>,
    root: Op,
    /// The patterns whose results are being legalized. None is applied to its own results.
    running: Vec<&'a Pattern<'p, C>>,
}

impl<'a, 'p, C: TypeConverter> Legalizer<'a, 'p, C> {
    fn convert(&mut self, op: Op) -> Result {
        let error = match self.legalize(op) {
            Err(NoMatch) if self.legality(op) == Legality::Illegal => Error::new(format!(
                "failed to legalize operation '{}' that was explicitly marked illegal",
                op.name(&self.rewriter)
            )),
            Ok(()) | Err(NoMatch) => return Ok(()),
            Err(Failure::Error(error)) => error,
        };
        Err(error.at(op.location(&self.rewriter)))
    }

    fn legality(&self, op: Op) -> Legality {
        (self.conversion.target)(op, &self.rewriter, &self.conversion.converter)
    }

    fn is_settled(&self, op: Op) -> bool {
        !op.is_live(&self.rewriter)
            || self.legality(op) == Legality::Legal
            || !self.rewriter.stays_in(self.root, op)
    }

    fn legalize(&mut self, op: Op) -> Rewrite {
        if self.is_settled(op) || self.attempt(op, |this| this.fold(op))? {
            return Ok(());
        }
        for pattern in self.conversion.patterns.candidates(op.info(&self.rewriter)) {
            if self.running.iter().any(|&running| std::ptr::addr_eq(running, pattern)) {
                continue;
            }
            self.running.push(pattern);
            let succeeded = self.attempt(op, |this| this.apply(pattern, op));
            self.running.pop();
            if succeeded? {
                return Ok(());
            }
        }
        Err(NoMatch)
    }

    /// Runs `change`, legalizes all that it built, and undoes it all unless both succeed.
    fn attempt(&mut self, op: Op, change: impl FnOnce(&mut Self) -> Rewrite) -> Result<bool> {
        let checkpoint = self.rewriter.checkpoint();
        self.rewriter.move_to(InsertPoint::Before(op));
        let location = op.location(&self.rewriter);
        self.rewriter.use_location(location);
        let outcome = change(self).and_then(|()| {
            let touched = self.rewriter.ops_touched_since(checkpoint);
            touched.into_iter().try_for_each(|touched| self.legalize(touched))?;
            require(self.is_settled(op))
        });
        match outcome {
            Ok(()) => Ok(true),
            Err(NoMatch) => {
                self.rewriter.roll_back(checkpoint);
                Ok(false)
            }
            Err(Failure::Error(error)) => Err(error),
        }
    }

    /// A fold in place stays even if the op is not converted: it keeps the op's meaning and types.
    fn fold(&mut self, op: Op) -> Rewrite {
        let results = match self.rewriter.fold(op) {
            Folded::Unchanged => return Err(NoMatch),
            Folded::InPlace => return Ok(()),
            Folded::Results(results) => results,
        };
        let values = self.rewriter.materialize(op, &results).ok_or(NoMatch)?;
        self.rewriter.replace_op(op, &values);
        Ok(())
    }

    fn apply(&mut self, pattern: &Pattern<'p, C>, op: Op) -> Rewrite {
        let mut operands = Values::from_slice(op.operands(&self.rewriter));
        for operand in &mut operands {
            *operand = self.rewriter.converted(*operand)?;
        }
        pattern(op, &operands, &mut self.rewriter)
    }
}
