//! Proves indices to be within the sizes of their memrefs, while loops are still `scf.for`.

use ods_defs::shared::constant_int;
use ods_defs::{arith, memref, scf, vector};
use ods_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// The loads and stores, each with a dimension, that need no check of that index.
#[derive(Default)]
pub(crate) struct InBounds(FxHashSet<(Op, usize)>);

/// The least and the greatest value of each index, where those are known.
type Ranges = FxHashMap<Value, (i64, i64)>;

impl InBounds {
    pub fn of(module: Op, ir: &Ir) -> Self {
        let (mut proven, mut ranges) = (Self::default(), Ranges::default());
        for op in module.walk(ir) {
            ranges.extend(range_defined_by(op, &ranges, ir));
            let Some((memref, indices, run)) = access(op, ir) else { continue };
            let sizes = memref.ty(ir).shape(ir).unwrap_or_default();
            for (dimension, (&index, &size)) in indices.iter().zip(sizes).enumerate() {
                let run = if dimension + 1 == indices.len() { run } else { 1 };
                let starts = 0..=size.max(0) - run;
                let fits = |&(least, most)| starts.contains(&least) && starts.contains(&most);
                if ranges.get(&index).is_some_and(fits)
                    || run == 1 && counts_along(index, memref, dimension, ir)
                {
                    proven.0.insert((op, dimension));
                }
            }
        }
        proven
    }

    pub fn holds(&self, access: Op, dimension: usize) -> bool {
        self.0.contains(&(access, dimension))
    }
}

/// The memref of a load or store, its indices, and how many elements it touches.
fn access(op: Op, ir: &Ir) -> Option<(Value, &[Value], i64)> {
    let is_vector = op.is::<vector::LoadOp>(ir) || op.is::<vector::StoreOp>(ir);
    if !is_vector && !op.is::<memref::LoadOp>(ir) && !op.is::<memref::StoreOp>(ir) {
        return None;
    }
    let (value, place) = match op.results(ir) {
        [loaded] => (loaded, op.operands(ir)),
        _ => op.operands(ir).split_first()?,
    };
    Some((place[0], &place[1..], if is_vector { value.ty(ir).element_count(ir)? } else { 1 }))
}

fn range_defined_by(op: Op, ranges: &Ranges, ir: &Ir) -> Option<(Value, (i64, i64))> {
    let range = |number: usize| ranges.get(op.operands(ir).get(number)?).copied();
    if let Some(op) = op.cast::<scf::ForOp>(ir).filter(|op| !op.unsigned_cmp(ir)) {
        let (first, (_, end), (least_step, step)) = (range(0)?, range(1)?, range(2)?);
        end.checked_add(step).filter(|_| least_step > 0)?;
        let mut last = end.checked_sub(1)?;
        if first.0 == first.1 && least_step == step {
            last -= last.checked_sub(first.0)?.max(0) % step;
        }
        return Some((op.induction_var(ir), (first.0, last)));
    }
    let &result = op.results(ir).first().filter(|result| result.ty(ir) == Type::INDEX)?;
    if op.has_trait(ir, Traits::CONSTANT_LIKE) {
        return constant_int(result, ir).map(|number| (result, (number, number)));
    }
    let combine = match op {
        _ if op.is::<arith::AddIOp>(ir) => i64::checked_add,
        _ if op.is::<arith::SubIOp>(ir) => i64::checked_sub,
        _ if op.is::<arith::MulIOp>(ir) => i64::checked_mul,
        _ if op.is::<arith::MinSIOp>(ir) => |a: i64, b| Some(a.min(b)),
        _ if op.is::<arith::MaxSIOp>(ir) => |a: i64, b| Some(a.max(b)),
        _ => return None,
    };
    // Each of those has its extremes at the corners.
    let ((a, b), (c, d)) = (range(0)?, range(1)?);
    let corners = [combine(a, c)?, combine(a, d)?, combine(b, c)?, combine(b, d)?];
    Some((result, (*corners.iter().min()?, *corners.iter().max()?)))
}

/// Whether `index` counts by one, from no less than zero up to that size of `memref`.
fn counts_along(index: Value, memref: Value, dimension: usize, ir: &Ir) -> bool {
    let owner = index.parent_block(ir).and_then(|body| body.parent_op(ir));
    let Some(op) = owner.and_then(|op| op.cast::<scf::ForOp>(ir)) else { return false };
    let is_size = op.upper_bound(ir).defined_by::<memref::DimOp>(ir).is_some_and(|size| {
        size.source(ir) == memref && constant_int(size.operand(ir, 1), ir) == Some(dimension as i64)
    });
    is_size
        && op.induction_var(ir) == index
        && constant_int(op.lower_bound(ir), ir).is_some_and(|first| first >= 0)
        && constant_int(op.step(ir), ir) == Some(1)
}
