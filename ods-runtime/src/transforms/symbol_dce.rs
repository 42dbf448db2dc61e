//! Erases the symbols that no visible symbol and no other op refers to, directly or through others.

use rustc_hash::FxHashSet;

use super::SymbolDce;
use crate::SymbolVisibility;
use crate::analysis::SymbolUses;
use crate::prelude::*;

impl Run for SymbolDce {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        if !root.has_trait(ir, Traits::SYMBOL_TABLE) {
            return Err(root.error(
                ir,
                "was scheduled to run under SymbolDCE, but does not define a symbol table",
            ));
        }
        self.num_erased.add(erase_dead_symbols(root, ir));
        Ok(())
    }
}

/// Erases the dead symbols inside `root`, and tells how many.
fn erase_dead_symbols(root: Op, ir: &mut Ir) -> usize {
    let uses = SymbolUses::of(root, ir);
    let (mut candidates, mut reached) = (Vec::new(), FxHashSet::from_iter([root]));
    let mut pending = vec![root];
    while let Some(live) = pending.pop() {
        let mut walk = live.walk(ir);
        while let Some(op) = walk.next() {
            if op != live && is_discardable(op, root, ir) {
                candidates.push(op);
                walk.skip_regions();
                continue;
            }
            let symbols = uses.used_by(op).iter().map(|used| used.symbol);
            // Any other symbol inside `root` is visited with the op around it.
            pending.extend(
                symbols
                    .filter(|&symbol| is_discardable(symbol, root, ir) && reached.insert(symbol)),
            );
        }
    }
    candidates.retain(|candidate| !reached.contains(candidate));
    candidates.iter().for_each(|&dead| ir.erase(dead));
    candidates.len()
}

/// Whether `op` is a symbol inside `root` that can go once nothing there refers to it.
pub(super) fn is_discardable(op: Op, root: Op, ir: &Ir) -> bool {
    // The uses of a public symbol are known only where the table around it hides it.
    let may_go =
        || op.symbol_visibility(ir) == SymbolVisibility::Public || op.can_discard_on_use_empty(ir);
    op.has_trait(ir, Traits::SYMBOL)
        && op.can_discard_on_use_empty(ir)
        && !op.has_uses(ir)
        && has_known_uses(op, root, ir)
        && may_go()
}

/// Whether all references to `symbol` lie inside `root`.
pub(super) fn has_known_uses(symbol: Op, root: Op, ir: &Ir) -> bool {
    let is_private = |op: Op| op.symbol_visibility(ir) == SymbolVisibility::Private;
    let is_named = |op: &Op| op.symbol_name(ir).is_some();
    let Some(table) =
        symbol.parent_op(ir).filter(|table| table.has_trait(ir, Traits::SYMBOL_TABLE))
    else {
        return false;
    };
    if !is_named(&symbol) || !root.is_ancestor_of(ir, table) {
        return false;
    }
    // No reference from outside leads through a table that is private or has no name.
    let mut tables = table.ancestors(ir).take_while(|&op| op != root);
    match symbol.symbol_visibility(ir) {
        SymbolVisibility::Private => true,
        SymbolVisibility::Public => false,
        SymbolVisibility::Nested => {
            root.parent_op(ir).is_none()
                || tables.any(|table| !is_named(&table) || is_private(table))
        }
    }
}
