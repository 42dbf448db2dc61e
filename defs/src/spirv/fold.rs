//! The folders of integer and bool ops. What SPIR-V leaves undefined, such as a division by zero,
//! is never folded.

use std::cmp::Ordering;

use ods_runtime::prelude::*;
use ods_runtime::{DenseElementsAttr, IntValue, IntegerAttr, VectorType};

use super::{BitcastOp, CompositeConstructOp, CompositeInsertOp, UConvertOp, part_count};

type Constants<'a> = &'a [Option<Attr>];

/// An op with one result, and the constants among its operands.
struct Folding<'a> {
    op: Op,
    ir: &'a Ir,
    constants: Constants<'a>,
}

impl Folding<'_> {
    fn ty(&self) -> Type {
        self.op.result(self.ir, 0).ty(self.ir)
    }

    fn operand(&self, index: usize) -> Folded {
        self.op.operand(self.ir, index).into()
    }

    fn number(&self, number: i32) -> Option<Folded> {
        Attr::number(self.ir, self.ty(), number).map(Folded::from)
    }

    fn has_twin_operands(&self) -> bool {
        matches!(self.op.operands(self.ir), [left, right] if left == right)
    }

    /// Whether the operand is one integer in all lanes, and that passes the test.
    fn is(&self, index: usize, test: impl FnOnce(&IntValue) -> bool) -> bool {
        let uniform = self.constants[index].and_then(|constant| uniform(constant, self.ir));
        uniform.and_then(|scalar| scalar.as_int_value(self.ir)).is_some_and(test)
    }

    /// The left operand, if the right one passes the test.
    fn left_if(&self, test: impl FnOnce(&IntValue) -> bool) -> Option<Folded> {
        self.is(1, test).then(|| self.operand(0))
    }

    /// The right operand, if it passes the test.
    fn right_if(&self, test: impl FnOnce(&IntValue) -> bool) -> Option<Folded> {
        self.is(1, test).then(|| self.operand(1))
    }

    /// The operand of an op like this one that gives this one's operand.
    fn undone(&self) -> Option<Folded> {
        let inner = self.op.operand(self.ir, 0).defining_op(self.ir)?;
        (inner.name(self.ir) == self.op.name(self.ir)).then(|| inner.operand(self.ir, 0).into())
    }

    /// Computes the result lane by lane, from the first operand and the last.
    fn compute(&self, lane: impl Fn(&IntValue, &IntValue) -> Option<IntValue>) -> Option<Folded> {
        let (ir, ty) = (self.ir, self.ty());
        let (left, right) = ((*self.constants.first()?)?, (*self.constants.last()?)?);
        let scalar = |(left, right): (Attr, Attr)| {
            let (left, right) = (left.as_int_value(ir)?, right.as_int_value(ir)?);
            let value = (left.width() == right.width()).then(|| lane(left, right))??;
            Some(*IntegerAttr::from_value(ir, ty.element_or_self(ir), value))
        };
        let dense = match uniform(left, ir).zip(uniform(right, ir)) {
            Some(both) if ty.is_integer(ir) => return scalar(both).map(Folded::from),
            Some(both) => DenseElementsAttr::splat(ir, ty, scalar(both)?),
            None => {
                let [left, right] = [left, right].map(|side| side.cast::<DenseElementsAttr>(ir));
                let values: Option<Vec<_>> =
                    left?.values(ir).zip(right?.values(ir)).map(scalar).collect();
                DenseElementsAttr::new(ir, ty, &values?)
            }
        };
        dense.ok().map(|dense| (*dense).into())
    }

    fn total(&self, lane: fn(&IntValue, &IntValue) -> IntValue) -> Option<Folded> {
        self.compute(|left, right| Some(lane(left, right)))
    }

    fn compare(&self, is_signed: bool, holds: fn(Ordering) -> bool) -> Option<Folded> {
        if self.has_twin_operands() {
            return self.number(holds(Ordering::Equal).into());
        }
        let order = if is_signed { IntValue::cmp_signed } else { IntValue::cmp_unsigned };
        self.compute(|left, right| Some(IntValue::new(1, holds(order(left, right)).into())))
    }

    fn remainder(&self, lane: fn(&IntValue, &IntValue) -> Option<IntValue>) -> Option<Folded> {
        if self.is(1, IntValue::is_one) { self.number(0) } else { self.compute(lane) }
    }

    /// Whether the right operand keeps all bits that the left one had before it was widened.
    fn masks_nothing(&self) -> bool {
        let widened = self.op.operand(self.ir, 0).defined_by::<UConvertOp>(self.ir);
        let width = widened.and_then(|cast| {
            cast.operand(self.ir).ty(self.ir).element_or_self(self.ir).bit_width(self.ir)
        });
        self.is(1, |mask| {
            mask.complement().trailing_zeros() >= width.unwrap_or(u32::MAX).min(mask.width())
        })
    }
}

/// A scalar constant itself, or the one in all lanes of a dense constant.
fn uniform(constant: Attr, ctx: &Context) -> Option<Attr> {
    constant.cast::<DenseElementsAttr>(ctx).map_or(Some(constant), |dense| dense.splat_value(ctx))
}

/// The remainder, unless the division is undefined.
fn signed_remainder(left: &IntValue, right: &IntValue) -> Option<IntValue> {
    left.div_signed(right).and(left.rem_signed(right))
}

fn signed_modulo(left: &IntValue, right: &IntValue) -> Option<IntValue> {
    let remainder = signed_remainder(left, right)?;
    let is_right = remainder.is_zero() || remainder.is_negative() == right.is_negative();
    Some(if is_right { remainder } else { remainder.wrapping_add(right) })
}

/// Defines folders, each from an expression over a [`Folding`] that gives an `Option<Folded>`.
macro_rules! folders {
    ($($name:ident $(<$signed:ident>)?: |$it:ident| $body:expr;)*) => {$(
        pub(super) fn $name$(<const $signed: bool>)?(op: Op, ir: &mut Ir, constants: Constants<'_>) -> Folded {
            let $it = Folding { op, ir, constants };
            $body.into()
        }
    )*};
}

folders! {
    negate: |it| it.undone().or_else(|| it.total(|value, _| value.wrapping_neg()));
    add: |it| it.left_if(IntValue::is_zero).or_else(|| it.total(IntValue::wrapping_add));
    subtract: |it| if it.has_twin_operands() { it.number(0) } else { it.total(IntValue::wrapping_sub) };
    multiply: |it| it.right_if(IntValue::is_zero)
        .or_else(|| it.left_if(IntValue::is_one))
        .or_else(|| it.total(IntValue::wrapping_mul));
    divide_unsigned: |it| it.left_if(IntValue::is_one).or_else(|| it.compute(IntValue::div_unsigned));
    divide_signed: |it| it.left_if(IntValue::is_one).or_else(|| it.compute(IntValue::div_signed));
    modulo_unsigned: |it| it.remainder(IntValue::rem_unsigned);
    remainder_signed: |it| it.remainder(signed_remainder);
    modulo_signed: |it| it.remainder(signed_modulo);

    shift_left: |it| it.left_if(IntValue::is_zero).or_else(|| it.compute(IntValue::shift_left));
    shift_right_signed: |it| it.left_if(IntValue::is_zero).or_else(|| it.compute(IntValue::shift_right_signed));
    shift_right_unsigned: |it| it.left_if(IntValue::is_zero).or_else(|| it.compute(IntValue::shift_right_unsigned));
    not: |it| it.undone().or_else(|| it.total(|value, _| value.complement()));
    and: |it| (it.has_twin_operands() || it.masks_nothing()).then(|| it.operand(0))
        .or_else(|| it.right_if(IntValue::is_zero))
        .or_else(|| it.total(IntValue::and));
    or: |it| (it.has_twin_operands() || it.is(1, IntValue::is_zero)).then(|| it.operand(0))
        .or_else(|| it.right_if(IntValue::is_all_ones))
        .or_else(|| it.total(IntValue::or));
    xor: |it| it.left_if(IntValue::is_zero)
        .or_else(|| if it.has_twin_operands() { it.number(0) } else { it.total(IntValue::xor) });

    equal: |it| it.compare(false, Ordering::is_eq);
    not_equal: |it| it.compare(false, Ordering::is_ne);
    above<SIGNED>: |it| it.compare(SIGNED, Ordering::is_gt);
    at_least<SIGNED>: |it| it.compare(SIGNED, Ordering::is_ge);
    below<SIGNED>: |it| it.compare(SIGNED, Ordering::is_lt);
    at_most<SIGNED>: |it| it.compare(SIGNED, Ordering::is_le);

    select: |it| (it.operand(1) == it.operand(2) || it.is(0, IntValue::is_all_ones)).then(|| it.operand(1))
        .or_else(|| it.is(0, IntValue::is_zero).then(|| it.operand(2)));
}

pub(super) fn bitcast(op: Op, ir: &mut Ir, _: Constants<'_>) -> Folded {
    let (operand, ty) = (op.operand(ir, 0), op.result(ir, 0).ty(ir));
    match operand.defined_by::<BitcastOp>(ir).map(|inner| inner.operand(ir)) {
        _ if operand.ty(ir) == ty => operand.into(),
        Some(source) if source.ty(ir) == ty => source.into(),
        Some(source) => {
            ir.set_operand(op, 0, source);
            Folded::InPlace
        }
        None => Folded::Unchanged,
    }
}

pub(super) fn extract(op: Op, ir: &mut Ir, constants: Constants<'_>) -> Folded {
    let path = super::module::listed(op, ir, "indices");
    let mut composite = op.operand(ir, 0);
    while let Some(insert) = composite.defined_by::<CompositeInsertOp>(ir) {
        let written = super::module::listed(*insert, ir, "indices");
        if written == path {
            return insert.object(ir).into();
        } else if written.starts_with(path) || path.starts_with(written) {
            return Folded::Unchanged;
        }
        composite = insert.composite(ir);
    }
    let position = |index: &Attr| usize::try_from(index.as_int(ir)?).ok();
    if let (Some(construct), [index]) = (composite.defined_by::<CompositeConstructOp>(ir), path) {
        let parts = Some(construct.constituents(ir))
            .filter(|parts| part_count(composite.ty(ir), ir) == Some(parts.len()));
        return parts.and_then(|parts| parts.get(position(index)?).copied()).into();
    }
    let part = |constant: Attr, index| match constant.cast::<DenseElementsAttr>(ir) {
        Some(dense) => {
            dense.ty(ir).is::<VectorType>(ir).then(|| dense.get(ir, position(index)?))?
        }
        None => constant.as_array(ir)?.get(position(index)?).copied(),
    };
    constants[0].and_then(|constant| path.iter().try_fold(constant, part)).into()
}
