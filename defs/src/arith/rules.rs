//! The Rust that the rules in `ArithRules.td` call.

use ods_runtime::{IntValue, IntegerAttr};

use super::*;
use crate::shared::integers::uniform;
use crate::shared::rewrite::*;

/// How a rule makes one constant of two.
#[derive(Clone, Copy)]
pub(super) enum Combination {
    Sum,
    Difference,
    Product,
}

impl Combination {
    fn apply(self, a: &IntValue, b: &IntValue) -> IntValue {
        match self {
            Self::Sum => a.wrapping_add(b),
            Self::Difference => a.wrapping_sub(b),
            Self::Product => a.wrapping_mul(b),
        }
    }

    pub fn constant(self, a: Attr, b: Attr, ctx: &Context) -> Rewrite<Attr> {
        let ((x, y), ty) =
            a.as_int_value(ctx).zip(b.as_int_value(ctx)).zip(a.ty(ctx)).ok_or(NoMatch)?;
        Ok(IntegerAttr::from_value(ctx, ty, self.apply(x, y)).into())
    }

    /// The flags of the ops that give `values` still hold unless the constants themselves overflow.
    pub fn flags(self, a: Attr, b: Attr, values: [Value; 2], ir: &Ir) -> Rewrite<Attr> {
        let (a, b) = a.as_int_value(ir).zip(b.as_int_value(ir)).ok_or(NoMatch)?;
        let is_exact = |resize: fn(&IntValue, u32) -> IntValue| {
            let wide = |value: &IntValue| resize(value, 2 * a.width());
            wide(&self.apply(a, b)) == self.apply(&wide(a), &wide(b))
        };
        let kept =
            |flag, resize| if is_exact(resize) { flag } else { IntegerOverflowFlags::empty() };
        let possible = kept(IntegerOverflowFlags::NSW, IntValue::resize_signed)
            | kept(IntegerOverflowFlags::NUW, IntValue::resize_unsigned);
        let flags = possible & overflow_flags(values[0], ir) & overflow_flags(values[1], ir);
        Ok(IntegerOverflowFlagsAttr::new(ir, flags).into())
    }
}

/// The kinds of overflow that the op which gives `value` rules out.
pub(crate) fn overflow_flags(value: Value, ir: &Ir) -> IntegerOverflowFlags {
    let attr = value.defining_op(ir).and_then(|op| op.attr(ir, "overflowFlags"));
    let flags = attr.and_then(|attr| attr.cast::<IntegerOverflowFlagsAttr>(ir));
    flags.map_or(IntegerOverflowFlags::empty(), |flags| flags.value(ir))
}

pub(super) fn common_flags([a, b]: [Value; 2], ir: &Ir) -> Attr {
    IntegerOverflowFlagsAttr::new(ir, overflow_flags(a, ir) & overflow_flags(b, ir)).into()
}

/// Whether the op that gives `value` may take these liberties.
pub(crate) fn allows(value: Value, flags: FastMathFlags, ir: &Ir) -> bool {
    value.defining_op(ir).is_some_and(|op| fast_math_of(op, ir).contains(flags))
}

/// The bits of each element of `value`; an index may have up to 64.
pub(super) fn width(value: Value, ir: &Ir) -> u32 {
    value.ty(ir).element_or_self(ir).bit_width(ir).unwrap_or(64)
}

pub(super) fn is_width_between(wide: Value, narrow: Value, amount: Attr, ir: &Ir) -> bool {
    let amount = uniform(Some(amount), ir).and_then(IntValue::to_u64);
    amount.is_some() && amount == width(wide, ir).checked_sub(width(narrow, ir)).map(u64::from)
}

/// Whether the type of `wide` has every float that `narrow` can be.
pub(super) fn is_exact_in(narrow: Value, wide: Value, ir: &Ir) -> bool {
    let [narrow, wide] = [narrow, wide].map(|value| value.ty(ir).element_or_self(ir));
    let is_usual = [Type::F16, Type::BF16].contains(&narrow) || narrow.bit_width(ir) >= Some(32);
    // Only among the small formats can a wider one have less range or precision.
    wide.bit_width(ir) >= Some(32) || !is_usual && wide == Type::BF16
}

pub(super) fn opposite_predicate(test: Value, ir: &Ir) -> Rewrite<Attr> {
    let predicate = producer::<CmpIOp>(test, ir)?.predicate(ir).opposite();
    Ok(Attr::int(ir, Type::I64, predicate as i64))
}

impl CmpIPredicate {
    /// The relation that holds just if this one does not.
    pub fn opposite(self) -> Self {
        use CmpIPredicate::*;
        self.partner(&[(Eq, Ne), (Slt, Sge), (Sle, Sgt), (Ult, Uge), (Ule, Ugt)])
    }

    /// The same relation for operands that have changed sides.
    pub fn swapped(self) -> Self {
        use CmpIPredicate::*;
        self.partner(&[(Slt, Sgt), (Sle, Sge), (Ult, Ugt), (Ule, Uge)])
    }

    fn partner(self, pairs: &[(Self, Self)]) -> Self {
        let mut both_ways = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        both_ways.find(|pair| pair.0 == self).map_or(self, |pair| pair.1)
    }
}
