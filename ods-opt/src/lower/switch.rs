//! `--scf-index-switch-to-if`.

use ods_defs::arith::{self, Arithmetic, CmpIPredicate};
use ods_defs::scf;
use ods_runtime::prelude::*;

use super::{ScfIndexSwitchToIf, expand_each_of, inline_region, poison_results};

impl Run for ScfIndexSwitchToIf {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        expand_each_of(root, ir, |op, builder| switch(op, self.index_bitwidth, builder).map(Some))
    }
}

/// The cases stand one after the other, so that many of them do not nest deeply.
fn switch(op: scf::IndexSwitchOp, index_bits: u32, builder: &mut Builder<'_>) -> Result<Values> {
    let mut results = poison_results(*op, builder)?;
    let cases: Vec<(i64, Region)> =
        op.cases(builder).iter().copied().zip(op.case_regions(builder).to_vec()).collect();
    let (selector, mut is_default) = (op.arg(builder), builder.int(Type::I1, 1)?);
    let fits = |case: i64| matches!(case >> (index_bits.clamp(1, 64) - 1), -1 | 0);
    for (case, region) in cases.into_iter().filter(|&(case, _)| fits(case)) {
        let is_chosen = builder.compare_int(CmpIPredicate::Eq, selector, case)?;
        is_default = builder.apply::<arith::XOrIOp>(&[is_default, is_chosen])?;
        results = scf::when(builder, is_chosen, &results, |inside| {
            Ok(inline_region(inside, region, &[]))
        })?;
    }
    scf::when(builder, is_default, &results, |inside| {
        Ok(inline_region(inside, op.default_region(inside), &[]))
    })
}
