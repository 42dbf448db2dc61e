//! A tensor that is filled with one value stays so, however its elements are moved.

use std::iter::zip;

use super::{empty, mixed_sizes};
use crate::affine;
use crate::linalg::*;
use crate::shared::rewrite::*;
use crate::shared::shaped::*;
use crate::tensor::{self, InsertSliceOp, PadOp, Slice};

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    patterns.add(extract_filled).add(pad_filled).add(insert_padded).add(copy_over_filled);
    let moving =
        [tensor::ExpandShapeOp::INFO, tensor::CollapseShapeOp::INFO, tensor::ConcatOp::INFO];
    add_for_each(patterns, &moving, fill_afterwards);
    add_for_each(patterns, &[CopyOp::INFO, TransposeOp::INFO, PackOp::INFO], fill_destination);
}

/// The scalar that a `linalg.fill` has put all over `tensor`, and the init of that op.
fn filling(tensor: Value, ir: &Ir) -> Rewrite<(Value, Value)> {
    let fill: FillOp = producer(tensor, ir)?;
    let (scalar, init) = (fill.operand(ir, 0), fill.operand(ir, 1));
    require(Some(scalar.ty(ir)) == tensor.ty(ir).element_type(ir)).map(|()| (scalar, init))
}

fn fill(ir: &mut Builder<'_>, scalar: Value, init: Value) -> Result<Value> {
    Ok(build_named::<FillOp>(ir, &[scalar], init, &[])?.results(ir)[0])
}

fn extract_filled(op: tensor::ExtractOp, ir: &mut Builder<'_>) -> Rewrite {
    replace(ir, op, &[filling(op.tensor(ir), ir)?.0])
}

/// Lets an op whose tensors are filled alike work on their inits, and fills its result.
fn fill_afterwards(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let (scalar, _) = filling(op.operand(ir, 0), ir)?;
    let mut state = OpState::like(op, ir);
    for operand in state.operands.iter_mut().filter(|operand| operand.ty(ir) != Type::INDEX) {
        let (own, init) = filling(*operand, ir)?;
        require(own == scalar)?;
        *operand = init;
    }
    let init = ir.create(state)?.result(ir, 0);
    let filled = fill(ir, scalar, init)?;
    replace(ir, op, &[filled])
}

/// An op that moves the elements of its first operand to its second fills that one instead.
fn fill_destination(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let ((scalar, _), dest) = (filling(op.operand(ir, 0), ir)?, op.operand(ir, 1));
    let padding = op.cast::<PackOp>(ir).and_then(|pack| pack.padding_value(ir));
    require(padding.is_none_or(|padding| padding == scalar))?;
    require(op.results(ir).len() == 1 && dest.ty(ir).element_type(ir) == Some(scalar.ty(ir)))?;
    let filled = fill(ir, scalar, dest)?;
    replace(ir, op, &[filled])
}

fn copy_over_filled(op: CopyOp, ir: &mut Builder<'_>) -> Rewrite {
    let (_, init) = filling(op.operand(ir, 1), ir)?;
    ir.set_operand(*op, 1, init);
    Ok(())
}

fn pad_filled(op: PadOp, ir: &mut Builder<'_>) -> Rewrite {
    let (scalar, _) = filling(op.source(ir), ir)?;
    require(op.padding_value(ir) == Some(scalar))?;
    let (mut sizes, amounts) =
        (mixed_sizes(ir, op.source(ir))?, zip(op.mixed_low(ir), op.mixed_high(ir)));
    for ((size, (low, high)), known) in zip(zip(&mut sizes, amounts), sizes_of(op.result(ir), ir)) {
        *size = if known == DYNAMIC {
            affine::sum(ir, &[*size, low, high])?
        } else {
            Mixed::Static(known)
        };
    }
    let init = empty(ir, result_type(op, ir), &sizes)?;
    let filled = fill(ir, scalar, init)?;
    Tensors::replace_with_cast(ir, op, filled)
}

/// Whether the static numbers of two slices keep them apart in some dimension.
fn are_apart(a: &Slice, b: &Slice) -> bool {
    let range = |slice: &Slice, dimension: usize| {
        let [offset, size, stride] =
            [&slice.offsets, &slice.sizes, &slice.strides].map(|list| list[dimension].as_static());
        Some((
            offset?,
            offset?.checked_add((size? - 1).checked_mul(stride.filter(|&stride| stride > 0)?)?)?,
        ))
    };
    let mut ranges =
        (0..a.sizes.len()).filter_map(|dimension| range(a, dimension).zip(range(b, dimension)));
    ranges.any(|(a, b)| a.1 < b.0 || b.1 < a.0)
}

/// Padding need not be inserted where the same value is already.
fn insert_padded(op: InsertSliceOp, ir: &mut Builder<'_>) -> Rewrite {
    let (pad, mut slice) =
        (producer::<PadOp>(op.source(ir), ir)?, Slice::of(ir, op).ok_or(NoMatch)?);
    let beneath = |&dest: &Value| {
        let earlier = dest.defined_by::<InsertSliceOp>(ir)?;
        are_apart(&slice, &Slice::of(ir, earlier)?).then(|| earlier.dest(ir))
    };
    let ground =
        std::iter::successors(Some(op.dest(ir)), beneath).take(MAX_CHAIN).last().ok_or(NoMatch)?;
    require(
        pad.padding_value(ir) == Some(filling(ground, ir)?.0) && are_all(&slice.strides, 1, ir),
    )?;
    require(op.source(ir).ty(ir).rank(ir) == Some(slice.sizes.len()))?;
    for (offset, low) in zip(&mut slice.offsets, pad.mixed_low(ir)) {
        *offset = affine::sum(ir, &[*offset, low])?;
    }
    slice.sizes = mixed_sizes(ir, pad.source(ir))?;
    replace_with(ir, op, InsertSliceOp::build_slice(ir, pad.source(ir), op.dest(ir), &slice))
}
