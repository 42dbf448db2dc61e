//! Turns parsed statements into a [`program`](super::program), and hands each top-level one to
//! the evaluator before the next is read, because a name means what it means at that point.
//!
//! A mistake is reported and replaced by an invalid expression, which fails in silence later.

mod expr;
mod literal;
mod names;
mod operation;
mod record;
mod statement;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

use self::names::{RecordScope, Uses, Variable};
use super::ahead::Chunks;
use super::eval::Evaluator;
use super::program::{Assignment, Expr, ExprKind, Multiclass, Statement};
use super::store::{Store, Symbol};
use super::syntax::Reader;
use super::tree::Pair;
use super::types::Type;
use super::unit::{Place, Unit};
use crate::Library;
use crate::diagnostic::{Diagnostic, Diagnostics};

/// Evaluates all of `unit`; nothing, if it passes a limit.
pub(super) fn evaluate(unit: &Unit, library: &dyn Library, diagnostics: &mut Diagnostics) -> Store {
    Chunks::with(unit, |chunks| evaluate_chunks(unit, chunks, library, diagnostics))
}

fn evaluate_chunks(
    unit: &Unit,
    chunks: &Chunks,
    library: &dyn Library,
    diagnostics: &mut Diagnostics,
) -> Store {
    let arena = Bump::new();
    let mut lowering = Lowering {
        arena: &arena,
        library,
        reader: Reader::new(unit, &arena, chunks),
        evaluator: Evaluator::new(unit, diagnostics),
        multiclasses: FxHashMap::default(),
        type_aliases: FxHashMap::default(),
        globals: FxHashMap::default(),
        broken: FxHashSet::default(),
        variables: Vec::new(),
        innermost: FxHashMap::default(),
        scope_start: None,
        global_slots: 0,
        local_slots: None,
        record: None,
        in_multiclass: false,
        lets: Vec::new(),
        deferred: None,
        blocks: 0,
        uses: Uses::default(),
    };
    while !lowering.reader.at_end() && !lowering.evaluator.is_halted {
        lowering.statement();
    }
    if lowering.evaluator.is_halted {
        return Store::new();
    }
    lowering.evaluator.store.damage.dropped = lowering.broken;
    lowering.evaluator.store
}

struct Lowering<'a> {
    arena: &'a Bump,
    library: &'a dyn Library,
    reader: Reader<'a>,
    evaluator: Evaluator<'a>,
    multiclasses: FxHashMap<Symbol, &'a Multiclass<'a>>,
    type_aliases: FxHashMap<Symbol, Type>,
    /// The `defvar`s outside any block, and the `defset`s.
    globals: FxHashMap<Symbol, Variable>,
    /// Names whose definition has an error, so that their uses need none.
    broken: FxHashSet<Symbol>,
    /// The other variables in scope, outermost first, each with the position of the one it hides.
    variables: Vec<(Variable, Option<usize>)>,
    /// The position of the variable that each name now means.
    innermost: FxHashMap<Symbol, usize>,
    /// The first variable of the innermost scope, if any is open.
    scope_start: Option<usize>,
    global_slots: u32,
    /// The size of the frame so far, inside a class or multiclass.
    local_slots: Option<u32>,
    record: Option<RecordScope>,
    in_multiclass: bool,
    /// The assignments of the enclosing `let ... in` statements.
    lets: Vec<&'a Assignment<'a>>,
    /// The statements so far of the enclosing `foreach`, `if` or multiclass.
    deferred: Option<Vec<Statement<'a>>>,
    blocks: usize,
    /// What the expressions lowered since this was last reset depend on.
    uses: Uses,
}

impl<'a> Lowering<'a> {
    fn store(&self) -> &Store {
        &self.evaluator.store
    }

    fn text(&self, pair: Pair) -> &'a str {
        &self.evaluator.unit.text[pair.place().range()]
    }

    /// The name that is the text of `pair`, and its place.
    fn name(&mut self, pair: Pair) -> (Symbol, Place) {
        let text = self.text(pair);
        (self.evaluator.store.intern(text), pair.place())
    }

    fn error(&self, place: Place, message: impl Into<String>) -> Diagnostic {
        self.evaluator.error(place, message)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.evaluator.report(diagnostic);
    }

    /// Reports a mistake in an expression, and gives what stands in for it.
    fn reject(&mut self, place: Place, diagnostic: Diagnostic) -> Expr<'a> {
        self.report(diagnostic);
        invalid(place)
    }
}

fn invalid<'a>(place: Place) -> Expr<'a> {
    Expr { kind: ExprKind::Invalid, ty: Type::ANY, place }
}
