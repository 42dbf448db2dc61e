//! `--arith-expand`.

mod formats;

use ods_defs::arith::{self, Arithmetic, CmpFPredicate, CmpIPredicate, FastMathFlags};
use ods_defs::shared::with_scalar;
use ods_runtime::{FloatKind, prelude::*};

use super::{ArithExpand, expand_each};

impl Run for ArithExpand {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        expand_each(root, ir, |op: Op, builder| {
            Ok(expand(op, builder)?.map(|value| smallvec![value]))
        })?;
        if !(self.include_bf16 || self.include_f8e8m0 || self.include_f4e2m1) {
            return Ok(());
        }
        expand_each(root, ir, |op: Op, builder| {
            Ok(formats::expand(self, op, builder)?.map(|value| smallvec![value]))
        })
    }
}

/// Whether constants of type `ty` can be built, which a tensor of unknown size rules out.
pub(super) fn has_constants(ty: Type, ctx: &Context) -> bool {
    ty.element_type(ctx).is_none() || ty.has_static_shape(ctx)
}

fn expand(op: Op, builder: &mut Builder<'_>) -> Result<Option<Value>> {
    let &[lhs, rhs] = op.operands(builder) else {
        return Ok(None);
    };
    if op.dialect_name(builder) != "arith" || !has_constants(lhs.ty(builder), builder) {
        return Ok(None);
    }
    let orders = [
        (arith::MaxSIOp::INFO, CmpIPredicate::Sgt),
        (arith::MaxUIOp::INFO, CmpIPredicate::Ugt),
        (arith::MinSIOp::INFO, CmpIPredicate::Slt),
        (arith::MinUIOp::INFO, CmpIPredicate::Ult),
    ];
    let info = op.info(builder);
    Ok(Some(if let Some((_, order)) = orders.into_iter().find(|&(other, _)| other == info) {
        let is_first = builder.compare(order, lhs, rhs)?;
        builder.select(is_first, lhs, rhs)?
    } else if info == arith::CeilDivSIOp::INFO {
        rounded_quotient(lhs, rhs, CmpIPredicate::Sge, 1, builder)?
    } else if info == arith::FloorDivSIOp::INFO {
        rounded_quotient(lhs, rhs, CmpIPredicate::Slt, -1, builder)?
    } else if info == arith::CeilDivUIOp::INFO {
        let is_zero = builder.compare_int(CmpIPredicate::Eq, lhs, 0)?;
        let lowered = builder.apply_int::<arith::SubIOp>(lhs, 1)?;
        let quotient = builder.apply::<arith::DivUIOp>(&[lowered, rhs])?;
        let raised = builder.apply_int::<arith::AddIOp>(quotient, 1)?;
        builder.select(is_zero, lhs, raised)?
    } else if info == arith::MaximumFOp::INFO {
        extremum::<arith::AndIOp>(op, CmpFPredicate::Ugt, rhs, builder)?
    } else if info == arith::MinimumFOp::INFO {
        extremum::<arith::OrIOp>(op, CmpFPredicate::Ult, rhs, builder)?
    } else if info == arith::MaxNumFOp::INFO {
        extremum::<arith::AndIOp>(op, CmpFPredicate::Ugt, lhs, builder)?
    } else if info == arith::MinNumFOp::INFO {
        extremum::<arith::OrIOp>(op, CmpFPredicate::Ult, lhs, builder)?
    } else if info == arith::ScalingExtFOp::INFO {
        let ty = op.result(builder, 0).ty(builder);
        let operands = [resize(lhs, ty, builder)?, scale(rhs, ty, builder)?];
        builder.apply::<arith::MulFOp>(&operands)?
    } else if info == arith::ScalingTruncFOp::INFO {
        let operands = [lhs, scale(rhs, lhs.ty(builder), builder)?];
        let scaled = builder.apply::<arith::DivFOp>(&operands)?;
        let narrowed =
            arith::TruncFOp::build(op.result(builder, 0).ty(builder), scaled).insert(builder)?;
        let rounding = op.attr(builder, "roundingmode");
        builder.set_attr(*narrowed, "roundingmode", rounding);
        narrowed.out(builder)
    } else {
        return Ok(None);
    }))
}

/// The signed quotient, moved by `step` if it is inexact and the operands' `xor`, whose sign
/// says if theirs differ, is in the relation `signs` to zero.
fn rounded_quotient(
    dividend: Value,
    divisor: Value,
    signs: CmpIPredicate,
    step: i64,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let quotient = builder.apply::<arith::DivSIOp>(&[dividend, divisor])?;
    let product = builder.apply::<arith::MulIOp>(&[quotient, divisor])?;
    let is_inexact = builder.compare(CmpIPredicate::Ne, dividend, product)?;
    let differences = builder.apply::<arith::XOrIOp>(&[dividend, divisor])?;
    let has_signs = builder.compare_int(signs, differences, 0)?;
    let moves = builder.apply::<arith::AndIOp>(&[is_inexact, has_signs])?;
    let moved = builder.apply_int::<arith::AddIOp>(quotient, step)?;
    builder.select(moves, moved, quotient)
}

/// The first operand if it is in the unordered relation `order` to the second; but the second if
/// `tested` is NaN. Zeros of both signs compare as equal, so `Bits` picks the sign of equal operands.
fn extremum<Bits: TypedOp>(
    op: Op,
    order: CmpFPredicate,
    tested: Value,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let (lhs, rhs) = (op.operand(builder, 0), op.operand(builder, 1));
    let is_first = builder.compare_floats(order, lhs, rhs)?;
    let further = builder.select(is_first, lhs, rhs)?;
    let is_nan = builder.compare_floats(CmpFPredicate::Uno, tested, tested)?;
    let usual = builder.select(is_nan, rhs, further)?;
    if arith::fast_math_of(op, builder).contains(FastMathFlags::NSZ) {
        return Ok(usual);
    }
    let bits = [bits_of(lhs, builder)?, bits_of(rhs, builder)?];
    let merged = builder.apply::<Bits>(&bits)?;
    let merged = builder.convert::<arith::BitcastOp>(merged, lhs.ty(builder))?;
    let are_equal = builder.compare_floats(CmpFPredicate::Oeq, lhs, rhs)?;
    builder.select(are_equal, merged, usual)
}

fn width_of(ty: Type, ctx: &Context) -> u32 {
    ty.element_or_self(ctx).bit_width(ctx).unwrap_or(0)
}

fn bits_of(float: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let ty = float.ty(builder);
    let bits = with_scalar(ty, Type::integer(builder, width_of(ty, builder)), builder);
    builder.convert::<arith::BitcastOp>(float, bits)
}

/// `float` as a `ty`. Two formats of one width meet in `f32`.
fn resize(float: Value, ty: Type, builder: &mut Builder<'_>) -> Result<Value> {
    let own = float.ty(builder);
    match width_of(own, builder).cmp(&width_of(ty, builder)) {
        std::cmp::Ordering::Less => builder.convert::<arith::ExtFOp>(float, ty),
        std::cmp::Ordering::Equal if own != ty => {
            let wide =
                builder.convert::<arith::ExtFOp>(float, with_scalar(ty, Type::F32, builder))?;
            builder.convert::<arith::TruncFOp>(wide, ty)
        }
        _ => builder.convert::<arith::TruncFOp>(float, ty),
    }
}

/// Only the exponent of a scale counts, so it loses its sign and is rounded towards zero.
fn scale(mut scale: Value, ty: Type, builder: &mut Builder<'_>) -> Result<Value> {
    let power = with_scalar(scale.ty(builder), Type::float(FloatKind::F8E8M0FNU), builder);
    if scale.ty(builder) != power {
        if width_of(scale.ty(builder), builder) < 32 {
            scale = resize(scale, with_scalar(power, Type::F32, builder), builder)?;
        }
        let doubled =
            bits_of(scale, builder).and_then(|bits| builder.apply_int::<arith::ShLIOp>(bits, 1))?;
        let unsigned = builder.apply_int::<arith::ShRUIOp>(doubled, 1)?;
        let magnitude = builder.convert::<arith::BitcastOp>(unsigned, scale.ty(builder))?;
        scale = arith::TruncFOp::build(power, magnitude)
            .roundingmode(arith::RoundingMode::TowardZero)
            .value(builder)?;
    }
    resize(scale, ty, builder)
}
