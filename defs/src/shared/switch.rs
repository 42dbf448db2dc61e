//! Ops that branch to a default block or to one of their cases.

use std::ops::Range;

use ods_runtime::prelude::*;

/// The attribute with the number of operands for each case.
pub const CASE_SIZES: &str = "case_operand_segments";

/// The operands for the successor `index` of an op whose groups are the selector, the default's
/// operands and the cases' operands.
pub fn successor_operands(op: Op, ir: &Ir, index: usize) -> Range<usize> {
    let Some(case) = index.checked_sub(1) else {
        return op.operand_range(ir, 1);
    };
    let cases = op.operand_range(ir, 2).start;
    let starts = ir.memoize(op.attr(ir, CASE_SIZES), |ctx, sizes| {
        let sizes = sizes.and_then(|sizes| sizes.as_i32s(ctx));
        let ends = sizes.into_iter().flatten().scan(0, |end, &size| {
            *end += size.max(0) as usize;
            Some(*end)
        });
        [0].into_iter().chain(ends).collect::<Vec<usize>>()
    });
    let start = |case: usize| cases + starts[case.min(starts.len() - 1)];
    start(case)..start(case + 1)
}
