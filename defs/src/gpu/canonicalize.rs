//! The canonicalizations of `gpu`.

use super::*;
use crate::memref::DimOp;
use crate::shared::rewrite::*;
use crate::shared::shaped::{absorb_memref_casts, replace_with_dynamic_size};

impl Canonicalize for GpuDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        patterns.add(merge_barriers).add(erase_idle_wait).add(dim_of_alloc).add(fix_lone_ids);
        add_for_each(patterns, &[MemcpyOp::INFO, MemsetOp::INFO], absorb_memref_casts);
    }
}

fn merge_barriers(op: BarrierOp, ir: &mut Builder<'_>) -> Rewrite {
    let next: BarrierOp = op.next_op(ir).and_then(|next| next.cast(ir)).ok_or(NoMatch)?;
    require(next.properties(ir) == op.properties(ir))?;
    replace(ir, op, &[])
}

/// A wait does nothing if it has nothing to wait for, or only hands on a token.
fn erase_idle_wait(op: WaitOp, ir: &mut Builder<'_>) -> Rewrite {
    match (op.operands(ir), op.results(ir)) {
        ([], []) => replace(ir, op, &[]),
        (&[token], [_]) => replace(ir, op, &[token]),
        (_, &[token]) if !token.has_uses(ir) => {
            ir.erase(op);
            Ok(())
        }
        _ => Err(NoMatch),
    }
}

fn dim_of_alloc(op: DimOp, ir: &mut Builder<'_>) -> Rewrite {
    let sizes = Values::from(producer::<AllocOp>(op.source(ir), ir)?.dynamic_sizes(ir));
    replace_with_dynamic_size(ir, *op, &sizes)
}

/// Where there is just one workgroup or invocation along an axis, its number is zero.
fn fix_lone_ids(op: LaunchOp, ir: &mut Builder<'_>) -> Rewrite {
    let sizes = op.grid_sizes(ir).into_iter().chain(op.block_sizes(ir));
    let ids = op.body(ir).arguments(ir).iter().zip(sizes);
    let lone = ids.filter(|&(id, size)| id.has_uses(ir) && constant_int(size, ir) == Some(1));
    let lone: Values = lone.map(|(&id, _)| id).collect();
    require(!lone.is_empty())?;
    let zero = crate::arith::constant_index(ir, 0)?;
    lone.into_iter().for_each(|id| ir.replace_all_uses(id, zero));
    Ok(())
}
