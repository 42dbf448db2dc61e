//! `--math-expand-ops`.
//!
//! A formula gives what the function gives for zeros, infinities and NaN, and keeps its relative
//! accuracy near zero. What is left are `absf`, `copysign`, `floor`, `sqrt`, `exp`, `log`, `sin`,
//! `cos` and `atan`.

mod functions;
mod powers;

use ods_defs::arith::{self, Arithmetic, CmpFPredicate, CmpIPredicate};
use ods_defs::math;
use ods_runtime::{OpInfo, prelude::*};

use super::arith::has_constants;
use super::{Expansion, MathExpandOps, expand_each, expand_each_of};

/// Builds a function of the operands; `None` if it has no formula for their type.
type Formula = fn(&[Value], &mut Builder<'_>) -> Result<Option<Value>>;

macro_rules! unary {
    ($function:path) => {
        |operands, builder| $function(operands[0], builder).map(Some)
    };
}

/// The ops that are expanded by default, as in MLIR.
static USUAL: [(&OpInfo, Formula); 17] = [
    (math::AcoshOp::INFO, unary!(functions::inverse_hyperbolic_cosine)),
    (math::AsinhOp::INFO, unary!(functions::inverse_hyperbolic_sine)),
    (math::AtanhOp::INFO, unary!(functions::inverse_hyperbolic_tangent)),
    (math::CeilOp::INFO, unary!(ceiling)),
    (math::ClampFOp::INFO, clamp),
    (math::CoshOp::INFO, unary!(functions::hyperbolic_cosine)),
    (math::CountLeadingZerosOp::INFO, leading_zeros),
    (math::Exp2Op::INFO, unary!(powers::of_two)),
    (math::FmaOp::INFO, multiply_and_add),
    (math::FPowIOp::INFO, powers::whole),
    (math::PowFOp::INFO, powers::real),
    (math::RoundOp::INFO, |x, builder| round(x[0], false, builder).map(Some)),
    (math::RoundEvenOp::INFO, |x, builder| round(x[0], true, builder).map(Some)),
    (math::RsqrtOp::INFO, unary!(powers::inverse_root)),
    (math::SinhOp::INFO, unary!(functions::hyperbolic_sine)),
    (math::TanOp::INFO, unary!(functions::tangent)),
    (math::TanhOp::INFO, unary!(functions::hyperbolic_tangent)),
];

/// The ops that are expanded if they are named. `sincos` is one too.
static OTHERS: [(&OpInfo, Formula); 8] = [
    (math::Atan2Op::INFO, functions::angle),
    (math::CbrtOp::INFO, unary!(powers::cube_root)),
    (math::ErfOp::INFO, functions::error_function),
    (math::ExpM1Op::INFO, unary!(functions::exp_minus_one)),
    (math::IPowIOp::INFO, powers::whole),
    (math::IsNormalOp::INFO, is_normal),
    (math::Log1pOp::INFO, unary!(functions::log_of_one_plus)),
    (math::TruncOp::INFO, |x, builder| odd_function(x[0], builder, floor).map(Some)),
];

fn mnemonic(info: &OpInfo) -> &str {
    info.name.trim_start_matches("math.")
}

impl Run for MathExpandOps {
    fn check_options(&self) -> Result {
        let known =
            USUAL.iter().chain(&OTHERS).map(|&(info, _)| info).chain([math::SincosOp::INFO]);
        let mut known: Vec<&str> = known.map(mnemonic).collect();
        known.sort_unstable();
        match self.ops.iter().find(|name| !known.contains(&name.as_str())) {
            Some(name) => bail!("'{name}' has no expansion; these have: {}", known.join(", ")),
            None => Ok(()),
        }
    }

    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        // The one formula that uses an op with another goes first.
        expand_each_of(root, ir, |op: math::CbrtOp, builder| self.expand(*op, builder))?;
        expand_each_of(root, ir, |op: math::FPowIOp, builder| self.expand(*op, builder))?;
        expand_each(root, ir, |op: Op, builder| match op.dialect_name(builder) {
            "math" => self.expand(op, builder),
            _ => Ok(None),
        })
    }
}

impl MathExpandOps {
    fn expand(&self, op: Op, builder: &mut Builder<'_>) -> Expansion {
        let (info, operands) = (op.info(builder), Values::from(op.operands(builder)));
        let is_wanted = match &self.ops[..] {
            [] => USUAL.iter().any(|&(other, _)| other == info),
            names => names.iter().any(|name| name == mnemonic(info)),
        };
        let ty = operands[0].ty(builder);
        let is_common =
            matches!(ty.element_or_self(builder), Type::F16 | Type::BF16 | Type::F32 | Type::F64)
                || !ty.element_or_self(builder).is_float(builder);
        if !is_wanted || !is_common || !has_constants(ty, builder) {
            return Ok(None);
        }
        let first_new = builder.op_count();
        let results = match USUAL.iter().chain(&OTHERS).find(|&&(other, _)| other == info) {
            Some((_, formula)) => formula(&operands, builder)?.map(|value| smallvec![value]),
            None => Some(smallvec![
                builder.apply::<math::SinOp>(&operands)?,
                builder.apply::<math::CosOp>(&operands)?
            ]),
        };
        // A step may be infinite or NaN where the result is neither, so those two promises stay behind.
        let flags = arith::fast_math_of(op, builder)
            - (arith::FastMathFlags::NNAN | arith::FastMathFlags::NINF);
        super::pass_on_fast_math(flags, first_new, builder);
        Ok(results)
    }
}

/// What `of_size` gives for the magnitude of `x`, with the sign of `x`.
fn odd_function(
    x: Value,
    builder: &mut Builder<'_>,
    of_size: impl FnOnce(Value, &mut Builder<'_>) -> Result<Value>,
) -> Result<Value> {
    let value = of_size(builder.apply::<math::AbsFOp>(&[x])?, builder)?;
    builder.apply::<math::CopySignOp>(&[value, x])
}

/// The constant `numerator` over `x`.
fn over(numerator: f64, x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let numerator = builder.float(x.ty(builder), numerator)?;
    builder.apply::<arith::DivFOp>(&[numerator, x])
}

fn floor(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    builder.apply::<math::FloorOp>(&[x])
}

fn is_whole(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let below = floor(x, builder)?;
    builder.compare_floats(CmpFPredicate::Oeq, x, below)
}

fn is_even(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    is_whole(builder.apply_float::<arith::MulFOp>(x, 0.5)?, builder)
}

fn ceiling(x: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let below = floor(builder.apply::<arith::NegFOp>(&[x])?, builder)?;
    builder.apply::<arith::NegFOp>(&[below])
}

fn round(x: Value, ties_to_even: bool, builder: &mut Builder<'_>) -> Result<Value> {
    odd_function(x, builder, |size, builder| {
        let below = floor(size, builder)?;
        let fraction = builder.apply::<arith::SubFOp>(&[size, below])?;
        let mut rounds_up = builder.compare_float(CmpFPredicate::Oge, fraction, 0.5)?;
        if ties_to_even {
            let is_past_half = builder.compare_float(CmpFPredicate::Ogt, fraction, 0.5)?;
            let is_even = is_even(below, builder)?;
            rounds_up = builder.select(is_even, is_past_half, rounds_up)?;
        }
        let above = builder.apply_float::<arith::AddFOp>(below, 1.0)?;
        builder.select(rounds_up, above, below)
    })
}

fn clamp(operands: &[Value], builder: &mut Builder<'_>) -> Result<Option<Value>> {
    let capped = builder.apply::<arith::MinimumFOp>(&[operands[0], operands[2]])?;
    builder.apply::<arith::MaximumFOp>(&[capped, operands[1]]).map(Some)
}

fn multiply_and_add(operands: &[Value], builder: &mut Builder<'_>) -> Result<Option<Value>> {
    let product = builder.apply::<arith::MulFOp>(&operands[..2])?;
    builder.apply::<arith::AddFOp>(&[product, operands[2]]).map(Some)
}

fn is_normal(operands: &[Value], builder: &mut Builder<'_>) -> Result<Option<Value>> {
    let least = match operands[0].ty(builder).element_or_self(builder) {
        Type::F16 => 2_f64.powi(-14),
        Type::F64 => f64::MIN_POSITIVE,
        _ => f32::MIN_POSITIVE.into(),
    };
    let size = builder.apply::<math::AbsFOp>(operands)?;
    let [is_finite, is_tiny] =
        [f64::INFINITY, least].map(|limit| builder.compare_float(CmpFPredicate::Olt, size, limit));
    builder.apply::<arith::XOrIOp>(&[is_finite?, is_tiny?]).map(Some)
}

/// A binary search for the highest set bit. An index has no known width.
fn leading_zeros(operands: &[Value], builder: &mut Builder<'_>) -> Result<Option<Value>> {
    let (mut rest, ty) = (operands[0], operands[0].ty(builder));
    let Some(width @ 1..) = ty.element_or_self(builder).bit_width(builder) else {
        return Ok(None);
    };
    let mut count = builder.int(ty, width.into())?;
    for step in (0..width.next_power_of_two().ilog2()).rev().map(|power| 1_i64 << power) {
        let high = builder.apply_int::<arith::ShRUIOp>(rest, step)?;
        let has_high = builder.compare_int(CmpIPredicate::Ne, high, 0)?;
        let fewer = builder.apply_int::<arith::SubIOp>(count, step)?;
        (rest, count) =
            (builder.select(has_high, high, rest)?, builder.select(has_high, fewer, count)?);
    }
    builder.apply::<arith::SubIOp>(&[count, rest]).map(Some)
}
