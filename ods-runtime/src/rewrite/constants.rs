//! Gathers constants at the start of their function.

use rustc_hash::FxHashMap;

use crate::{Attr, Block, InsertPoint, Ir, Op, OpInfo, Traits, Type};

/// Keeps one op for each constant, at the start of the nearest op that is isolated from above.
pub fn merge_constants(ir: &mut Ir, root: Op) {
    let constants = root.walk(ir).skip(1).filter(|op| op.has_trait(ir, Traits::CONSTANT_LIKE));
    merge(&constants.collect::<Vec<_>>(), root, ir);
}

/// As [`merge_constants`], given the constants in the order of the text.
pub(super) fn merge(constants: &[Op], root: Op, ir: &mut Ir) {
    let mut known = FxHashMap::<(Block, &OpInfo, Attr, Type), Op>::default();
    let mut last_in_block = FxHashMap::<Block, Op>::default();
    for &op in constants {
        let result = op.result(ir, 0);
        let (Some(value), Some(home)) =
            (ir.folded_constant(result), home_of_constant(op, root, ir))
        else {
            continue;
        };
        let first = *known.entry((home, op.info(ir), value, result.ty(ir))).or_insert(op);
        if first == op {
            let previous = last_in_block.insert(home, op);
            ir.insert(op, previous.map_or(InsertPoint::Start(home), InsertPoint::After));
        } else {
            ir.replace_op(op, &[first.result(ir, 0)]);
        }
    }
}

fn home_of_constant(op: Op, root: Op, ir: &Ir) -> Option<Block> {
    let is_border =
        |parent: Op| parent == root || parent.might_have_trait(ir, Traits::ISOLATED_FROM_ABOVE);
    let outermost = op.ancestors(ir).find(|inner| inner.parent_op(ir).is_some_and(is_border))?;
    outermost.parent_region(ir)?.entry(ir)
}
