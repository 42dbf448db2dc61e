//! Collapses chains of `vector.insert`, so that the vectors between their ends need no list of lanes.

use ods_defs::vector;
use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;

use super::{MAX_LANES, elements_of, lane_at};

/// The lane that a position of constants names in `vector`, if it names one.
fn lane_of(vector: Value, position: &[Mixed], ir: &Ir) -> Option<usize> {
    let shape = vector.ty(ir).shape(ir).filter(|shape| shape.len() == position.len())?;
    let indices = position.iter().zip(shape).map(|(&entry, &size)| {
        ods_defs::shared::constant_entry(entry, ir).filter(|index| (0..size).contains(index))
    });
    Some(lane_at(shape, indices.collect::<Option<Vec<_>>>()?))
}

/// `op` with the lane that it sets, if it inserts one number at a known place.
fn insertion(op: Op, ir: &Ir) -> Option<(vector::InsertOp, usize)> {
    let op = op.cast::<vector::InsertOp>(ir)?;
    let (dest, ty) = (op.dest(ir), op.dest(ir).ty(ir).cast::<ods_runtime::VectorType>(ir)?);
    let is_simple = !ty.is_scalable(ir)
        && ty.element_count(ir).is_some_and(|count| count <= MAX_LANES)
        && op.operand(ir, 0).ty(ir) == ty.element_type(ir);
    Some((op, lane_of(dest, &op.position(ir), ir).filter(|_| is_simple)?))
}

/// Replaces each chain in `root` with one `vector.to_elements` and one `vector.from_elements`. An
/// extraction along the way gets its number; any other use ends the chain.
pub(super) fn collapse_insertions(root: Op, ir: &mut Ir) -> Result {
    let starts: Vec<Op> = root.walk(ir).filter(|&op| insertion(op, ir).is_some()).collect();
    for start in starts {
        let Some(mut link) =
            Some(start).filter(|op| op.is_live(ir)).and_then(|op| insertion(op, ir))
        else {
            continue;
        };
        let (first, ty) = (link.0.dest(ir), link.0.dest(ir).ty(ir));
        // Alone, an insertion is cheaper as it is.
        if !start.result(ir, 0).users(ir).any(|user| insertion(user, ir).is_some()) {
            continue;
        }
        let builder = &mut Builder::at(ir, InsertPoint::Before(start));
        let mut lanes = elements_of(first, builder)?;
        let mut passed = Vec::new();
        loop {
            let ((op, lane), vector) = (link, link.0.result(builder));
            lanes[lane] = op.operand(builder, 0);
            for user in vector.users(builder).collect::<Vec<_>>() {
                if let Some(user) = user.cast::<vector::ExtractOp>(builder)
                    && user.result(builder).ty(builder) == ty.element_or_self(builder)
                    && let Some(lane) = lane_of(vector, &user.position(builder), builder)
                {
                    let result = user.result(builder);
                    builder.replace_all_uses(result, lanes[lane]);
                    builder.erase(*user);
                }
            }
            let next = vector.single_use(builder).and_then(|_| vector.users(builder).next());
            let Some(next) = next.and_then(|next| insertion(next, builder)) else {
                break;
            };
            passed.push(*op);
            link = next;
        }
        builder.move_to(InsertPoint::Before(*link.0));
        builder.use_location(link.0.location(builder));
        let whole = vector::FromElementsOp::build(ty, &lanes).value(builder)?;
        builder.replace_op(*link.0, &[whole]);
        passed.into_iter().rev().for_each(|op| builder.erase(op));
    }
    Ok(())
}
