//! Checks that IR is valid.
//!
//! Verification makes three passes. The first checks every op against the tables of its
//! definition, so that hooks can use the accessors of any op that they come across. The second runs
//! traits and hooks, and checks that values are visible where they are used. The third checks
//! references to symbols.

mod blocks;
pub(crate) mod structure;

use crate::dominance::Visibility;
use crate::{
    Dominance, Error, Ir, Op, Result, SymbolTables, Traits, Value, Visit, bail, ensure, traits,
};

/// Checks `root` and everything inside it.
///
/// # Errors
/// The first fault that is found, at the op that has it.
pub fn verify(ir: &Ir, root: Op) -> Result {
    let mut symbol_users = Vec::new();
    for op in root.walk(ir) {
        check_structure(op, ir).map_err(|error| op.blame(ir, error))?;
        symbol_users.extend(op.info(ir).verify_symbol_uses.map(|check| (op, check)));
    }
    let mut dominance = Dominance::new();
    for visit in root.visits(ir) {
        match visit {
            Visit::Enter(op) => {
                enter(op, ir, &mut dominance).map_err(|error| op.blame(ir, error))?
            }
            Visit::Leave(op) => leave(op, ir).map_err(|error| op.blame(ir, error))?,
        }
    }
    let mut symbols = SymbolTables::new();
    symbol_users.into_iter().try_for_each(|(op, check)| {
        check(op, ir, &mut symbols).map_err(|error| op.blame(ir, error))
    })
}

impl Op {
    /// Whether the op's parts have the counts and constraints of its definition. It does not run
    /// traits or hooks, so it can be asked while the IR around the op is unfinished.
    pub fn fits_definition(self, ir: &Ir) -> bool {
        self.is_registered(ir) && structure::check(self, ir).is_ok()
    }
}

fn check_structure(op: Op, ir: &Ir) -> Result {
    if let Some(index) = op
        .operands(ir)
        .iter()
        .position(|operand| !operand.is_live(ir))
    {
        bail!("operand #{index} was erased");
    }
    blocks::check_successors(op, ir)?;
    if op.is_registered(ir) {
        structure::check(op, ir)
    } else {
        check_may_be_unregistered(op, ir)
    }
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
        .chain(&info.verify)
        .try_for_each(|check| check(op, ir))?;
    op.regions(ir)
        .iter()
        .try_for_each(|&region| blocks::check_region(op, region, ir))?;
    for (index, &operand) in op.operands(ir).iter().enumerate() {
        check_visible(op, index, operand, ir, dominance)?;
    }
    Ok(())
}

fn leave(op: Op, ir: &Ir) -> Result {
    let info = op.info(ir);
    if info.traits.contains(Traits::SYMBOL_TABLE) {
        crate::symbols::check_unique(op, ir)?;
    }
    blocks::check_implicit_terminators(op, ir)?;
    check_inferred_types(op, ir)?;
    info.region_checks
        .iter()
        .chain(&info.verify_regions)
        .try_for_each(|check| check(op, ir))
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
        Visibility::BeyondIsolation(isolated) => {
            Err(op.error(ir, "using value defined outside the region").note(
                isolated.location(ir),
                "required by region isolation constraints",
            ))
        }
        Visibility::NotDominating => Err(Error::new(format!(
            "operand #{index} does not dominate this use"
        ))
        .at(op.location(ir))
        .note(operand.location(ir), "operand defined here")),
    }
}

fn check_inferred_types(op: Op, ir: &Ir) -> Result {
    let Some(crate::Inference {
        infer,
        accepts: Some(accepts),
    }) = op.info(ir).infer
    else {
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
