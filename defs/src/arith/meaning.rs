//! What each op computes. A flag that an op's operands break makes its result poison.

use std::cmp::Ordering;

use ods_runtime::eval::{Lane, map_floats, map_ints, map_lanes};
use ods_runtime::interpret::Liberties;
use ods_runtime::{Evaluator, FloatKind, FloatValue, IntValue, IntegerAttr, Rounding, prelude::*};

use super::{
    AddIOp, AtomicRMWKind, CmpFOp, CmpFPredicate, CmpIOp, CmpIPredicate, DivSIOp, DivUIOp,
    FastMathFlags, FastMathFlagsAttr, IntegerOverflowFlags, MulIOp, RoundingMode, ScalingTruncFOp,
    ShLIOp, ShRSIOp, ShRUIOp, SubIOp, TruncFOp, TruncIOp,
};
use crate::shared::meaning::{
    self, evaluators, integer_relations, map_division, map_signed_division, result_width,
};
pub(super) use crate::shared::meaning::{
    addui_extended, and as andi, casts as extsi, casts as index_cast, castu as extui,
    castu as index_castui, ceildivs as ceildivsi, ceildivu as ceildivui, floordivs as floordivsi,
    maxs as maxsi, maxu as maxui, mins as minsi, minu as minui, mulsi_extended, mului_extended,
    or as ori, rems as remsi, remu as remui, xor as xori,
};

integer_relations!(CmpIPredicate);

evaluators! { |op, ir|
    addi: map_ints(|[a, b]| checked(AddIOp::wrap(op).overflow_flags(ir), a, b, IntValue::wrapping_add));
    subi: map_ints(|[a, b]| checked(SubIOp::wrap(op).overflow_flags(ir), a, b, IntValue::wrapping_sub));
    muli: map_ints(|[a, b]| checked(MulIOp::wrap(op).overflow_flags(ir), a, b, IntValue::wrapping_mul));
    shli: map_ints(|[a, b]| {
        let shifted = a.shift_left(b)?;
        let keeps_signed = || shifted.shift_right_signed(b).as_ref() == Some(a);
        let keeps_unsigned = || shifted.shift_right_unsigned(b).as_ref() == Some(a);
        keeps(ShLIOp::wrap(op).overflow_flags(ir), keeps_signed, keeps_unsigned).then_some(shifted)
    });
    trunci: map_ints(|[a]| {
        let low = a.resize_signed(result_width(op, ir));
        let keeps_signed = || low.resize_signed(a.width()) == *a;
        let keeps_unsigned = || low.resize_unsigned(a.width()) == *a;
        keeps(TruncIOp::wrap(op).overflow_flags(ir), keeps_signed, keeps_unsigned).then_some(low)
    });
    shrsi: map_ints(|[a, b]| {
        a.shift_right_signed(b).filter(|shifted| !ShRSIOp::wrap(op).is_exact(ir) || shifted.shift_left(b).as_ref() == Some(a))
    });
    shrui: map_ints(|[a, b]| {
        a.shift_right_unsigned(b).filter(|shifted| !ShRUIOp::wrap(op).is_exact(ir) || shifted.shift_left(b).as_ref() == Some(a))
    });
    divsi: map_signed_division(|a, b| {
        a.div_signed(b).filter(|quotient| !DivSIOp::wrap(op).is_exact(ir) || quotient.wrapping_mul(b) == *a)
    });
    divui: map_division(|a, b| {
        a.div_unsigned(b).filter(|quotient| !DivUIOp::wrap(op).is_exact(ir) || quotient.wrapping_mul(b) == *a)
    });
    cmpi: map_ints(|[a, b]| CmpIOp::wrap(op).predicate(ir).holds(a, b));

    negf: map_fast(|[a]| -a);
    addf: map_fast(|[a, b]| a + b);
    subf: map_fast(|[a, b]| a - b);
    mulf: map_fast(|[a, b]| a * b);
    divf: map_fast(|[a, b]| a / b);
    remf: map_fast(|[a, b]| a % b);
    maximumf: map_fast(|[a, b]| extreme(a, b, Ordering::Greater));
    minimumf: map_fast(|[a, b]| extreme(a, b, Ordering::Less));
    maxnumf: map_fast(|[a, b]| extreme_number(a, b, Ordering::Greater));
    minnumf: map_fast(|[a, b]| extreme_number(a, b, Ordering::Less));
    cmpf: map_fast(|[a, b]| CmpFOp::wrap(op).predicate(ir).holds(a, b));

    extf: map_fast(|[a]| a.convert(result_format(op, ir)));
    truncf: map_fast(|[a]| narrow(op, ir, a, TruncFOp::wrap(op).roundingmode(ir)));
    scaling_extf: map_fast(|[a, scale]| a.convert(result_format(op, ir)) * power_of_two(scale, result_format(op, ir)));
    scaling_truncf: map_fast(|[a, scale]| {
        narrow(op, ir, a / power_of_two(scale, a.kind()), ScalingTruncFOp::wrap(op).roundingmode(ir))
    });
    sitofp: map_ints(|[a]| FloatValue::from_int(result_format(op, ir), &a.signed()));
    uitofp: map_ints(|[a]| FloatValue::from_int(result_format(op, ir), &a.unsigned()));
    fptosi: map_floats(|[a]| {
        let whole = a.to_int()?;
        Some(IntValue::from_big(result_width(op, ir), whole.clone())).filter(|kept| kept.signed() == whole)
    });
    fptoui: map_floats(|[a]| {
        let whole = a.to_int()?;
        Some(IntValue::from_big(result_width(op, ir), whole.clone())).filter(|kept| kept.unsigned() == whole)
    });
    bitcast: map_lanes(|[a]| a.bitcast(ir, op.result(ir, 0).ty(ir).element_or_self(ir)));
}

/// `operation` of `a` and `b`, unless it wraps in a way that `flags` rule out.
#[inline]
fn checked(
    flags: IntegerOverflowFlags,
    a: &IntValue,
    b: &IntValue,
    operation: impl Fn(&IntValue, &IntValue) -> IntValue,
) -> Option<IntValue> {
    let result = operation(a, b);
    let is_exact = |extend: fn(&IntValue, u32) -> IntValue| {
        let [a, b, result] = [a, b, &result].map(|value| extend(value, 2 * a.width()));
        operation(&a, &b) == result
    };
    keeps(flags, || is_exact(IntValue::resize_signed), || is_exact(IntValue::resize_unsigned))
        .then_some(result)
}

/// Whether an op keeps the promises of its `flags`.
#[inline]
fn keeps(
    flags: IntegerOverflowFlags,
    signed: impl Fn() -> bool,
    unsigned: impl Fn() -> bool,
) -> bool {
    (!flags.contains(IntegerOverflowFlags::NSW) || signed())
        && (!flags.contains(IntegerOverflowFlags::NUW) || unsigned())
}

pub(super) fn select(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    let pick = |[condition, if_true, if_false]: [&Datum; 3]| match condition {
        Datum::Poison(_) => Ok(condition.clone()),
        _ => Ok::<_, Error>(if condition.as_bool()? { if_true } else { if_false }.clone()),
    };
    match operands {
        [condition @ Datum::Int(_), if_true, if_false] => {
            pick([condition, if_true, if_false])?.into()
        }
        &[Datum::Poison(origin), ..] => Datum::poison(ir, op.result(ir, 0).ty(ir), origin)?.into(),
        _ => map_lanes(op, ir, operands, pick),
    }
}

/// As [`map_floats`], for an op that may have `fastmath` flags.
#[inline]
pub(crate) fn map_fast<const N: usize, L: Lane>(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    lane: impl Fn([FloatValue; N]) -> L,
) -> Evaluated {
    map_floats(op, ir, operands, |floats| {
        let poison = || Ok(Datum::Poison(op.location(ir)));
        if any_is_ruled_out(op, ir, &floats) {
            return poison();
        }
        match lane(floats).into_datum(op, ir) {
            Ok(Datum::Float(float)) if is_ruled_out(op, ir, float) => poison(),
            result => result,
        }
    })
}

#[inline]
fn any_is_ruled_out(op: Op, ir: &Ir, values: &[FloatValue]) -> bool {
    values.iter().any(|&value| is_ruled_out(op, ir, value))
}

/// All flags but the two promises let an op give other values.
pub(super) const FAST_MATH: Liberties = Liberties(|attr, ctx| {
    let promises = FastMathFlags::NNAN | FastMathFlags::NINF;
    attr.cast::<FastMathFlagsAttr>(ctx).is_some_and(|flags| !promises.contains(flags.value(ctx)))
});

/// Whether the `fastmath` flags of `op` promise that it does not meet `value`.
#[inline]
pub(crate) fn is_ruled_out(op: Op, ir: &Ir, value: FloatValue) -> bool {
    !value.is_finite() && is_promised_away(op, ir, value)
}

#[cold]
fn is_promised_away(op: Op, ir: &Ir, value: FloatValue) -> bool {
    let flags = op.attr(ir, "fastmath").and_then(|flags| flags.cast::<FastMathFlagsAttr>(ir));
    let promise = if value.is_nan() { FastMathFlags::NNAN } else { FastMathFlags::NINF };
    flags.is_some_and(|flags| flags.value(ir).contains(promise))
}

/// The one of two floats that lies further to `side`, with -0 below +0; NaN if either is.
pub(crate) fn extreme(a: FloatValue, b: FloatValue, side: Ordering) -> FloatValue {
    match a.compare(b).map(|order| order.then_with(|| b.is_negative().cmp(&a.is_negative()))) {
        Some(order) if order == side => a,
        None if a.is_nan() => a,
        _ => b,
    }
}

/// As [`extreme`], but NaN only if both are.
fn extreme_number(a: FloatValue, b: FloatValue, side: Ordering) -> FloatValue {
    match (a.is_nan(), b.is_nan()) {
        (true, _) => b,
        (_, true) => a,
        _ => extreme(a, b, side),
    }
}

fn result_format(op: Op, ir: &Ir) -> FloatKind {
    op.result(ir, 0).ty(ir).element_or_self(ir).float_kind(ir).unwrap_or(FloatKind::F64)
}

fn narrow(op: Op, ir: &Ir, value: FloatValue, mode: Option<RoundingMode>) -> FloatValue {
    let rounding = match mode {
        None | Some(RoundingMode::ToNearestEven) => Rounding::NearestEven,
        Some(RoundingMode::ToNearestAway) => Rounding::NearestAway,
        Some(RoundingMode::TowardZero) => Rounding::TowardZero,
        Some(RoundingMode::Upward) => Rounding::Upward,
        Some(RoundingMode::Downward) => Rounding::Downward,
    };
    value.convert_rounding(result_format(op, ir), rounding)
}

/// Only the exponent of a scale counts.
fn power_of_two(scale: FloatValue, kind: FloatKind) -> FloatValue {
    scale.abs().convert_rounding(FloatKind::F8E8M0FNU, Rounding::TowardZero).convert(kind)
}

impl CmpFPredicate {
    /// Whether `a` and `b` stand in this relation.
    #[inline]
    pub fn holds(self, a: FloatValue, b: FloatValue) -> bool {
        use CmpFPredicate::*;
        let Some(order) = a.compare(b) else {
            return matches!(self, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | AlwaysTrue);
        };
        match self {
            Oeq | Ueq => order.is_eq(),
            One | Une => order.is_ne(),
            Ogt | Ugt => order.is_gt(),
            Oge | Uge => order.is_ge(),
            Olt | Ult => order.is_lt(),
            Ole | Ule => order.is_le(),
            Ord | AlwaysTrue => true,
            Uno | AlwaysFalse => false,
        }
    }
}

impl AtomicRMWKind {
    /// What `old` and `new` combine to in `op`, lane by lane.
    ///
    /// # Errors
    /// They are no numbers of this kind.
    pub fn evaluate(self, op: Op, ir: &Ir, old: Datum, new: Datum) -> Result<Datum> {
        let evaluate: Evaluator = match self {
            Self::Assign => return Ok(new),
            Self::Addf => addf,
            Self::Addi => meaning::add,
            Self::Andi => andi,
            Self::Maximumf => maximumf,
            Self::Maxnumf => maxnumf,
            Self::Maxs => maxsi,
            Self::Maxu => maxui,
            Self::Minimumf => minimumf,
            Self::Minnumf => minnumf,
            Self::Mins => minsi,
            Self::Minu => minui,
            Self::Mulf => mulf,
            Self::Muli => meaning::mul,
            Self::Ori => ori,
            Self::Xori => xori,
        };
        Ok(evaluate(op, ir, &[old, new])?.swap_remove(0))
    }

    /// The number of type `scalar` that changes nothing when it is combined, where an index has
    /// `index_bits` bits.
    ///
    /// # Errors
    /// This is `assign`.
    pub fn identity_attr(self, ctx: &Context, scalar: Type, index_bits: u32) -> Result<Attr> {
        let width = scalar.bit_width(ctx).unwrap_or(index_bits);
        Ok(match self {
            Self::Assign => bail!("cannot reduce with 'assign'"),
            Self::Addf => Attr::float(ctx, scalar, 0.0),
            Self::Mulf => Attr::float(ctx, scalar, 1.0),
            Self::Minimumf => Attr::float(ctx, scalar, f64::INFINITY),
            Self::Maximumf => Attr::float(ctx, scalar, f64::NEG_INFINITY),
            Self::Minnumf | Self::Maxnumf => Attr::float(ctx, scalar, f64::NAN),
            Self::Addi | Self::Ori | Self::Xori | Self::Maxu => Attr::int(ctx, scalar, 0),
            Self::Muli => Attr::int(ctx, scalar, 1),
            Self::Andi | Self::Minu => Attr::int(ctx, scalar, -1),
            Self::Maxs => IntegerAttr::from_value(ctx, scalar, IntValue::signed_min(width)).into(),
            Self::Mins => IntegerAttr::from_value(ctx, scalar, IntValue::signed_max(width)).into(),
        })
    }

    /// The total of a reduction in `op`, of type `ty`, that had no part.
    #[cfg(any(feature = "affine", feature = "vector"))]
    pub(crate) fn identity_datum(self, op: Op, ir: &Ir, ty: Type) -> Result<Datum> {
        let identity = self.identity_attr(ir, ty, ods_runtime::IndexType::STORAGE_WIDTH)?;
        Datum::from_attr(ir, identity, ty, op.location(ir))
    }

    /// The total of a reduction in `op` after one more part.
    #[cfg(any(feature = "affine", feature = "vector"))]
    pub(crate) fn accumulate(
        self,
        op: Op,
        ir: &Ir,
        total: Option<Datum>,
        part: Datum,
    ) -> Result<Datum> {
        match total {
            Some(total) => self.evaluate(op, ir, total, part),
            None => Ok(part),
        }
    }
}
