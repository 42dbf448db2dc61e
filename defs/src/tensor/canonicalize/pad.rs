//! Simplifies `tensor.pad`.

use ods_runtime::shape;

use super::refined_producer;
use crate::affine;
use crate::shared::rewrite::*;
use crate::shared::shaped::*;
use crate::tensor::*;

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    patterns
        .add(pad_nothing)
        .add(refine)
        .add(cast_padded)
        .add(join_paddings)
        .add(join_across_slice);
}

impl PadOp {
    /// The one value that fills all new elements, if it is a constant or comes from outside.
    pub fn padding_value(self, ir: &Ir) -> Option<Value> {
        let value = body_and_end(self.region(ir), ir).ok()?.1.operand(ir, 0);
        (is_from_outside(value, self, ir) || value.constant(ir).is_some()).then_some(value)
    }
}

fn pad_alike(a: PadOp, b: PadOp, ir: &Ir) -> bool {
    a != b && a.padding_value(ir).is_some_and(|value| Some(value) == b.padding_value(ir))
}

fn set_amounts(ir: &mut Ir, op: PadOp, low: &[Mixed], high: &[Mixed]) {
    set_mixed(ir, op, 1, "static_low", low);
    set_mixed(ir, op, 2, "static_high", high);
}

fn pad_nothing(op: PadOp, ir: &mut Builder<'_>) -> Rewrite {
    require(
        !op.nofold(ir) && are_all(&op.mixed_low(ir), 0, ir) && are_all(&op.mixed_high(ir), 0, ir),
    )?;
    Tensors::replace_with_cast(ir, op, op.source(ir))
}

/// Makes the result as static as the source before its cast and the constant amounts allow.
fn refine(op: PadOp, ir: &mut Builder<'_>) -> Rewrite {
    let (mut low, mut high) = (op.mixed_low(ir), op.mixed_high(ir));
    let has_constants =
        absorb_constants(&mut low, ir, |n| n >= 0) | absorb_constants(&mut high, ir, |n| n >= 0);
    let uncast = Tensors::uncast(op.source(ir), ir);
    let source = uncast.unwrap_or(op.source(ir));
    let (old, [static_low, static_high]) =
        (sizes_of(op.result(ir), ir), [&low, &high].map(|list| Mixed::split(list).0));
    let shape = shape::join(&old, &padded_shape(&sizes_of(source, ir), &static_low, &static_high))
        .ok_or(NoMatch)?;
    require(uncast.is_some() || shape != old && has_constants)?;
    op.set_source(ir, source);
    if shape != old {
        set_amounts(ir, op, &low, &high);
    }
    Tensors::refine_result(ir, op, result_type(op, ir).with_shape(ir, &shape))
}

fn cast_padded(op: CastOp, ir: &mut Builder<'_>) -> Rewrite {
    let (pad, padded, ty) =
        (refined_producer::<PadOp>(op, ir)?, op.source(ir), result_type(op, ir));
    require(padded.single_use(ir).is_some())?;
    ir.set_type(padded, ty);
    require_valid(pad, ir)?;
    replace(ir, op, &[padded])
}

fn sums(ir: &mut Builder<'_>, a: Vec<Mixed>, b: Vec<Mixed>) -> Result<Vec<Mixed>> {
    a.into_iter().zip(b).map(|(a, b)| affine::sum(ir, &[a, b])).collect()
}

fn join_paddings(op: PadOp, ir: &mut Builder<'_>) -> Rewrite {
    let first: PadOp = producer(op.source(ir), ir)?;
    require(!op.nofold(ir) && !first.nofold(ir) && pad_alike(first, op, ir))?;
    let low = sums(ir, op.mixed_low(ir), first.mixed_low(ir))?;
    let high = sums(ir, op.mixed_high(ir), first.mixed_high(ir))?;
    ir.set_operand(*op, 0, first.source(ir));
    set_amounts(ir, op, &low, &high);
    require_valid(op, ir)
}

/// Slicing and padding some dimensions, and then others, is one slice and one padding.
fn join_across_slice(op: PadOp, ir: &mut Builder<'_>) -> Rewrite {
    let second: ExtractSliceOp = producer(op.source(ir), ir)?;
    let pad: PadOp = producer(second.source(ir), ir)?;
    let first: ExtractSliceOp = producer(pad.source(ir), ir)?;
    let (mut slice, later) = Slice::of(ir, first).zip(Slice::of(ir, second)).ok_or(NoMatch)?;
    require(!pad.nofold(ir) && pad_alike(pad, op, ir))?;
    require(op.source(ir).ty(ir).rank(ir) == Some(slice.sizes.len()))?;
    require(are_all(&slice.strides, 1, ir) && are_all(&later.strides, 1, ir))?;
    require(are_all(&pad.mixed_low(ir), 0, ir) && are_all(&op.mixed_low(ir), 0, ir))?;
    let (mut high, padded) = (op.mixed_high(ir), sizes_of(pad.result(ir), ir));
    for (dimension, earlier) in pad.mixed_high(ir).into_iter().enumerate() {
        let (offset, size) = (later.offsets[dimension], later.sizes[dimension]);
        if are_all(&[earlier], 0, ir) {
            slice.offsets[dimension] = affine::sum(ir, &[slice.offsets[dimension], offset])?;
            slice.sizes[dimension] = size;
        } else {
            require(
                are_all(&[offset, high[dimension]], 0, ir)
                    && size == Mixed::Static(padded[dimension]),
            )?;
            high[dimension] = earlier;
        }
    }
    let ty = result_type(first, ir).with_shape(ir, &Mixed::split(&slice.sizes).0);
    let joined = ExtractSliceOp::build_slice(ir, ty, first.source(ir), &slice).value(ir)?;
    op.set_source(ir, joined);
    set_mixed(ir, op, 2, "static_high", &high);
    require_valid(op, ir)
}
