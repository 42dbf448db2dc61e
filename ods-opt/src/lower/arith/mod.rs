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
        rounded_quotient(lhs, rhs, CmpIPredicate::Eq, 1, builder)?
    } else if info == arith::FloorDivSIOp::INFO {
        rounded_quotient(lhs, rhs, CmpIPredicate::Ne, -1, builder)?
    } else if info == arith::CeilDivUIOp::INFO {
        let is_zero = builder.compare_int(CmpIPredicate::Eq, lhs, 0)?;
        let lowered = builder.apply_int::<arith::SubIOp>(lhs, 1)?;
        let quotient = builder.apply::<arith::DivUIOp>(&[lowered, rhs])?;
        let raised = builder.apply_int::<arith::AddIOp>(quotient, 1)?;
        builder.select(is_zero, lhs, raised)?
    } else if info == arith::MaximumFOp::INFO {
        keeping_nan::<arith::AndIOp>(op, CmpFPredicate::Ugt, builder)?
    } else if info == arith::MinimumFOp::INFO {
        keeping_nan::<arith::OrIOp>(op, CmpFPredicate::Ult, builder)?
    } else if info == arith::MaxNumFOp::INFO {
        extremum(lhs, rhs, CmpFPredicate::Ugt, lhs, builder)?
    } else if info == arith::MinNumFOp::INFO {
        extremum(lhs, rhs, CmpFPredicate::Ult, lhs, builder)?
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

/// The signed quotient, moved by `step` if it is inexact and the operands' signs are in the relation `signs`.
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
    let [first, second] =
        [dividend, divisor].map(|value| builder.compare_int(CmpIPredicate::Slt, value, 0));
    let has_signs = builder.compare(signs, first?, second?)?;
    let moves = builder.apply::<arith::AndIOp>(&[is_inexact, has_signs])?;
    let moved = builder.apply_int::<arith::AddIOp>(quotient, step)?;
    builder.select(moves, moved, quotient)
}

/// `lhs` if it is in the unordered relation `order` to `rhs`; but `rhs` if `tested` is NaN.
fn extremum(
    lhs: Value,
    rhs: Value,
    order: CmpFPredicate,
    tested: Value,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let is_first = builder.compare_floats(order, lhs, rhs)?;
    let usual = builder.select(is_first, lhs, rhs)?;
    let is_nan = builder.compare_floats(CmpFPredicate::Uno, tested, tested)?;
    builder.select(is_nan, rhs, usual)
}

/// Zeros of both signs compare as equal, so `Bits` picks the sign of equal operands.
fn keeping_nan<Bits: TypedOp>(
    op: Op,
    order: CmpFPredicate,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let (lhs, rhs) = (op.operand(builder, 0), op.operand(builder, 1));
    let usual = extremum(lhs, rhs, order, rhs, builder)?;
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

/// A scale counts only as a power of two.
fn scale(scale: Value, ty: Type, builder: &mut Builder<'_>) -> Result<Value> {
    let power = with_scalar(scale.ty(builder), Type::float(FloatKind::F8E8M0FNU), builder);
    let power = resize(scale, power, builder)?;
    resize(power, ty, builder)
}
