//! The traits about where an op stands and what it holds.

use crate::{Ir, Op, Result, SYMBOL_NAME, SymbolVisibility, Traits, bail, ensure};

pub(super) fn has_declared_parent(op: Op, ir: &Ir) -> Result {
    let parents = op.info(ir).parents;
    if parents.is_empty()
        || op.parent_op(ir).is_some_and(|parent| parents.contains(&parent.name(ir)))
    {
        return Ok(());
    }
    let choice = if parents.len() > 1 { "to be one of " } else { "" };
    bail!("expects parent op {choice}'{}'", parents.join(", "))
}

pub(super) fn is_terminator(op: Op, ir: &Ir) -> Result {
    ensure!(op.next_op(ir).is_none(), "must be the last operation in the parent block");
    Ok(())
}

pub(super) fn has_single_blocks(op: Op, ir: &Ir) -> Result {
    for (index, region) in op.regions(ir).iter().enumerate() {
        match region.blocks(ir) {
            [] => {}
            [block] => ensure!(
                block.first_op(ir).is_some() || op.has_trait(ir, Traits::NO_TERMINATOR),
                "expects a non-empty block"
            ),
            _ => bail!("expects region #{index} to have 0 or 1 blocks"),
        }
    }
    Ok(())
}

pub(super) fn has_no_region_arguments(op: Op, ir: &Ir) -> Result {
    match op.regions(ir).iter().position(|region| !region.arguments(ir).is_empty()) {
        None => Ok(()),
        Some(_) if op.regions(ir).len() == 1 => bail!("region should have no arguments"),
        Some(index) => bail!("region #{index} should have no arguments"),
    }
}

pub(super) fn is_symbol(op: Op, ir: &Ir) -> Result {
    if op.attr(ir, SYMBOL_NAME).is_none() && op.is_optional_symbol(ir) {
        return Ok(());
    }
    ensure!(op.symbol_name(ir).is_some(), "requires string attribute '{SYMBOL_NAME}'");
    if let Some(visibility) = op.attr(ir, SymbolVisibility::ATTRIBUTE) {
        ensure!(
            visibility.as_str(ir).and_then(SymbolVisibility::from_keyword).is_some(),
            r#"visibility expected to be one of ["public", "private", "nested"], but got {}"#,
            visibility.display(ir)
        );
    }
    ensure!(
        !op.is_declaration(ir) || op.symbol_visibility(ir) != SymbolVisibility::Public,
        "symbol declaration cannot have public visibility"
    );
    ensure!(op.results(ir).is_empty(), "symbols must not have results");
    ensure!(
        op.parent_op(ir).is_none_or(|parent| parent.might_have_trait(ir, Traits::SYMBOL_TABLE)),
        "symbol's parent must have the SymbolTable trait"
    );
    Ok(())
}

pub(super) fn is_symbol_table(op: Op, ir: &Ir) -> Result {
    ensure!(
        matches!(op.regions(ir), [region] if region.blocks(ir).len() == 1),
        "is a symbol table, so it must have exactly one region of one block"
    );
    Ok(())
}
