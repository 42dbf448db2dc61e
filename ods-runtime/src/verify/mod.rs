//! Checks that IR is valid.
//!
//! Verification makes three passes. The first checks every op against the tables of its
//! definition, so that hooks can use the accessors of any op that they come across. The second runs
//! traits and hooks, and checks that values are visible where they are used. The third checks
//! references to symbols. On large IR the first two run on several threads.

mod blocks;
mod every_error;
mod notes;
pub(crate) mod structure;

pub use self::every_error::verify_all;
use self::notes::Notes;
use crate::analysis::dominance::Visibility;
use crate::parallel::{self, DIVIDED_LEVELS, Piece};
use crate::{
    Dominance, Error, Ir, Op, Result, SymbolCheck, SymbolTables, Traits, Value, Visit, bail,
    ensure, traits,
};

/// Checks `root` and everything inside it.
///
/// # Errors
/// The first fault that is found, at the op that has it.
pub fn verify(ir: &Ir, root: Op) -> Result {
    check_symbol_uses(check_ops(ir, root)?, ir)
}

/// As [`verify`], but leaves references to symbols to the table around `root`, unless it is one.
/// Looking them up for each function of a module would index that module again and again.
pub(crate) fn verify_alone(ir: &Ir, root: Op) -> Result {
    let symbol_users = check_ops(ir, root)?;
    if root.has_trait(ir, Traits::SYMBOL_TABLE) {
        check_symbol_uses(symbol_users, ir)
    } else {
        Ok(())
    }
}

/// The first two passes. They give the ops that the third must check.
fn check_ops(ir: &Ir, root: Op) -> Result<Vec<(Op, SymbolCheck)>> {
    let Division { large, runs } = Division::of(root, ir);
    let mut workers = Vec::new();
    workers.resize_with(parallel::thread_count(ir, runs.len()), Worker::default);

    let mut symbol_users = check_structures(large.iter().copied(), ir)?;
    for users in parallel::share(&mut workers, &runs, |_, run| {
        check_structures(run.iter().flat_map(|op| op.walk(ir)), ir)
    }) {
        symbol_users.extend(users?);
    }

    let entries = large.iter().copied().map(Visit::Enter);
    workers[0].check_rules(entries, ir)?;
    let outcomes = parallel::share(&mut workers, &runs, |worker, run| {
        worker.check_rules(run.iter().flat_map(|op| op.visits(ir)), ir)
    });
    outcomes.into_iter().collect::<Result>()?;
    let exits = large.iter().rev().copied().map(Visit::Leave);
    workers[0].check_rules(exits, ir)?;
    Ok(symbol_users)
}

fn check_symbol_uses(symbol_users: Vec<(Op, SymbolCheck)>, ir: &Ir) -> Result {
    let mut symbols = SymbolTables::new();
    symbol_users.into_iter().try_for_each(|(op, check)| {
        check(op, ir, &mut symbols).map_err(|error| op.blame(ir, error))
    })
}

impl Op {
    /// Verifies the op by itself: not the ops inside it, and not dominance or symbol uses.
    ///
    /// # Errors
    /// The first rule of its definition that it breaks.
    pub fn verify_shallow(self, ir: &Ir) -> Result {
        let checked = check_structure(self, ir).and_then(|()| check_own_rules(self, ir));
        checked.map_err(|error| self.blame(ir, error))
    }

    /// Whether the op's parts have the counts and constraints of its definition. It does not run
    /// traits or hooks, so it can be asked while the IR around the op is unfinished.
    pub fn fits_definition(self, ir: &Ir) -> bool {
        self.is_registered(ir) && structure::check(self, ir).is_ok()
    }
}

/// All ops inside a root. A hook runs after those of the ops around it, and a region hook after
/// those of the ops inside it, because a thread takes an op with all that it holds.
#[derive(Default)]
struct Division {
    /// The ops that hold too much for one thread, outermost first.
    large: Vec<Op>,
    /// The other ops directly inside those.
    runs: Vec<Vec<Op>>,
}

impl Division {
    fn of(root: Op, ir: &Ir) -> Self {
        let (mut division, mut pieces) = (Self::default(), parallel::divide(ir, [root]));
        let inside = |op: &Op| op.regions(ir).iter().flat_map(|region| region.ops(ir));
        for level in 1..=DIVIDED_LEVELS {
            let known = division.large.len();
            for piece in std::mem::take(&mut pieces) {
                match piece {
                    Piece::Run(run) => division.runs.push(run),
                    Piece::Large(op) => division.large.push(op),
                }
            }
            let below = division.large[known..].iter().flat_map(inside);
            match level {
                DIVIDED_LEVELS => division.runs.push(below.collect()),
                _ => pieces = parallel::divide(ir, below),
            }
        }
        division.runs.retain(|run| !run.is_empty());
        division
    }
}

/// The first pass. It gives the ops that the third must check.
fn check_structures(mut ops: impl Iterator<Item = Op>, ir: &Ir) -> Result<Vec<(Op, SymbolCheck)>> {
    let mut symbol_users = Vec::new();
    ops.try_for_each(|op| {
        symbol_users.extend(op.info(ir).verify_symbol_uses.map(|check| (op, check)));
        symbol_users.extend(crate::SymbolUserAttr::check_of(op, ir).map(|check| (op, check)));
        check_structure(op, ir).map_err(|error| op.blame(ir, error))
    })?;
    Ok(symbol_users)
}

/// What one thread keeps between the ops that it checks.
#[derive(Default)]
struct Worker {
    dominance: Dominance,
    notes: Notes,
}

impl Worker {
    /// The second pass.
    fn check_rules(&mut self, mut visits: impl Iterator<Item = Visit>, ir: &Ir) -> Result {
        let Self { dominance, notes } = self;
        let check = |visit| match visit {
            Visit::Enter(op) => enter(op, ir, dominance).map_err(|error| op.blame(ir, error)),
            Visit::Leave(op) => leave(op, ir, dominance).map_err(|error| op.blame(ir, error)),
        };
        notes.lend(ir, || visits.try_for_each(check))
    }
}

fn check_structure(op: Op, ir: &Ir) -> Result {
    if let Some(index) = op.operands(ir).iter().position(|operand| !operand.is_live(ir)) {
        bail!("operand #{index} was erased");
    }
    blocks::check_successors(op, ir)?;
    if op.is_registered(ir) { structure::check(op, ir) } else { check_may_be_unregistered(op, ir) }
}

fn check_may_be_unregistered(op: Op, ir: &Ir) -> Result {
    match ir.dialect_of(op.name(ir)) {
        Some(dialect) if !dialect.is_open => Err(Error::new(format!(
            "unregistered operation '{}' found in dialect ('{}') that does not allow unknown operations",
            op.name(ir),
            dialect.name
        ))
        .at(op.location(ir))),
        Some(_) => Ok(()),
        None => {
            ensure!(
                ir.allows_unregistered_dialects(),
                "created with unregistered dialect; if this is intended, use --allow-unregistered-dialect"
            );
            Ok(())
        }
    }
}

fn enter(op: Op, ir: &Ir, dominance: &mut Dominance) -> Result {
    check_own_rules(op, ir)?;
    for (index, &operand) in op.operands(ir).iter().enumerate() {
        check_visible(op, index, operand, ir, dominance)?;
    }
    Ok(())
}

fn check_own_rules(op: Op, ir: &Ir) -> Result {
    for &attr in op.discardable_attrs(ir) {
        let dialect = ir.dialect_of(attr.name.as_str(ir));
        if let Some(check) = dialect.and_then(|dialect| dialect.verify_op_attribute) {
            check(op, ir, attr)?;
        }
    }
    let info = op.info(ir);
    traits::check(op, ir)?;
    info.checks
        .iter()
        .try_for_each(|check| check(op, ir))
        .map_err(|error| unwritten_transform(op, ir).unwrap_or(error))?;
    info.verify.map_or(Ok(()), |verify| verify(op, ir))?;
    op.regions(ir).iter().try_for_each(|&region| blocks::check_region(op, region, ir))
}

/// The error of a skeleton that derives a type of `op`, which a failed predicate would hide.
fn unwritten_transform(op: Op, ir: &Ir) -> Option<Error> {
    let error = (op.info(ir).infer.as_ref()?.infer)(op, ir).err();
    error.filter(Error::is_from_skeleton)
}

fn leave(op: Op, ir: &Ir, dominance: &mut Dominance) -> Result {
    op.regions(ir).iter().for_each(|&region| dominance.forget(region));
    let info = op.info(ir);
    if info.traits.contains(Traits::SYMBOL_TABLE) {
        crate::symbols::check_unique(op, ir)?;
    }
    blocks::check_implicit_terminators(op, ir)?;
    check_inferred_types(op, ir)?;
    info.region_checks.iter().chain(&info.verify_regions).try_for_each(|check| check(op, ir))
}

fn check_visible(
    op: Op,
    index: usize,
    operand: Value,
    ir: &Ir,
    dominance: &mut Dominance,
) -> Result {
    match dominance.visibility(ir, operand, op) {
        Visibility::Visible => Ok(()),
        Visibility::BeyondIsolation(isolated) => Err(op
            .error(ir, "using value defined outside the region")
            .note(isolated.location(ir), "required by region isolation constraints")),
        Visibility::NotDominating => {
            Err(Error::new(format!("operand #{index} does not dominate this use"))
                .at(op.location(ir))
                .note(operand.location(ir), "operand defined here"))
        }
    }
}

fn check_inferred_types(op: Op, ir: &Ir) -> Result {
    let Some(crate::Inference { infer, accepts: Some(accepts) }) = op.info(ir).infer else {
        return Ok(());
    };
    let inferred = infer(op, ir)?;
    let actual = op.result_types(ir);
    ensure!(
        inferred.len() == actual.len()
            && inferred
                .iter()
                .zip(actual.clone())
                .all(|(&inferred, actual)| accepts(inferred, actual, ir)),
        "inferred type(s) {} are incompatible with return type(s) of operation {}",
        crate::quoted_types(ir, inferred.iter().copied()),
        crate::quoted_types(ir, actual)
    );
    Ok(())
}
