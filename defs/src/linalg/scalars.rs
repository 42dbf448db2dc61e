//! Chooses the op of `arith`, `math` or `complex` for a function, by the types of its arguments.

use std::cmp::Ordering;

use ods_runtime::{ComplexType, OpInfo, prelude::*};

use super::{BinaryFn, ElementwiseKind, TypeFn, UnaryFn};
use crate::{arith, complex, math};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Bool,
    Integer,
    Index,
    Float,
    Complex,
    Other,
}

impl Class {
    fn of(ctx: &Context, ty: Type) -> Self {
        match ty {
            Type::I1 => Self::Bool,
            Type::INDEX => Self::Index,
            _ if ty.is_float(ctx) => Self::Float,
            _ if ty.is_integer(ctx) => Self::Integer,
            _ if ty.is::<ComplexType>(ctx) => Self::Complex,
            _ => Self::Other,
        }
    }
}

/// How many arguments `kind` takes. Its cases are sorted by that.
pub(super) fn arity(kind: ElementwiseKind) -> usize {
    let position = kind.value() as usize;
    1 + usize::from(position >= UnaryFn::ALL.len())
        + usize::from(position >= UnaryFn::ALL.len() + BinaryFn::ALL.len())
}

/// Builds `kind` of `arguments`, of which there are as many as it takes.
pub(super) fn apply(
    builder: &mut Builder<'_>,
    kind: ElementwiseKind,
    arguments: &[Value],
) -> Result<Value> {
    let last = arguments[arguments.len() - 1];
    let ty = last.ty(builder);
    let class = Class::of(builder, ty);
    if let &[first, _] = arguments {
        ensure!(
            Class::of(builder, first.ty(builder)) == class
                && !matches!(class, Class::Index | Class::Other),
            "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got '{}' and '{}'",
            first.ty(builder).display(builder),
            ty.display(builder)
        );
    }
    let info = choose(kind, class).ok_or_else(|| unsupported(kind, class))?;
    match kind {
        ElementwiseKind::Square => emit(builder, info, &[last, last], ty),
        ElementwiseKind::Reciprocal => {
            let one = float(builder, ty, 1.0)?;
            emit(builder, info, &[one, last], ty)
        }
        _ => emit(builder, info, arguments, ty),
    }
}

fn choose(kind: ElementwiseKind, class: Class) -> Option<&'static OpInfo> {
    use Class::{Bool, Complex, Float, Integer};
    use ElementwiseKind as Kind;
    Some(match (kind, class) {
        (Kind::Exp, Float) => math::ExpOp::INFO,
        (Kind::Log, Float) => math::LogOp::INFO,
        (Kind::Abs, Float) => math::AbsFOp::INFO,
        (Kind::Ceil, Float) => math::CeilOp::INFO,
        (Kind::Floor, Float) => math::FloorOp::INFO,
        (Kind::Round, Float) => math::RoundOp::INFO,
        (Kind::Sqrt, Float) => math::SqrtOp::INFO,
        (Kind::Rsqrt, Float) => math::RsqrtOp::INFO,
        (Kind::Tanh, Float) => math::TanhOp::INFO,
        (Kind::Erf, Float) => math::ErfOp::INFO,
        (Kind::Powf, Float) => math::PowFOp::INFO,
        (Kind::Negf, Float) => arith::NegFOp::INFO,
        (Kind::Add, Float) => arith::AddFOp::INFO,
        (Kind::Add, Integer) => arith::AddIOp::INFO,
        (Kind::Add, Bool) => arith::OrIOp::INFO,
        (Kind::Add, Complex) => complex::AddOp::INFO,
        (Kind::Sub, Float) => arith::SubFOp::INFO,
        (Kind::Sub, Integer) => arith::SubIOp::INFO,
        (Kind::Sub, Complex) => complex::SubOp::INFO,
        (Kind::Mul | Kind::Square, Float) => arith::MulFOp::INFO,
        (Kind::Mul, Integer) => arith::MulIOp::INFO,
        (Kind::Mul, Bool) => arith::AndIOp::INFO,
        (Kind::Mul, Complex) => complex::MulOp::INFO,
        (Kind::Div | Kind::Reciprocal, Float) => arith::DivFOp::INFO,
        (Kind::Div, Integer) => arith::DivSIOp::INFO,
        (Kind::Div, Complex) => complex::DivOp::INFO,
        (Kind::DivUnsigned, Integer) => arith::DivUIOp::INFO,
        (Kind::MaxSigned, Float) => arith::MaximumFOp::INFO,
        (Kind::MaxSigned, Integer | Bool) => arith::MaxSIOp::INFO,
        (Kind::MinSigned, Float) => arith::MinimumFOp::INFO,
        (Kind::MinSigned, Integer | Bool) => arith::MinSIOp::INFO,
        (Kind::MaxUnsigned, Integer) => arith::MaxUIOp::INFO,
        (Kind::MinUnsigned, Integer) => arith::MinUIOp::INFO,
        (Kind::Select, _) => arith::SelectOp::INFO,
        _ => return None,
    })
}

fn unsupported(kind: ElementwiseKind, class: Class) -> Error {
    let name = kind.to_string();
    Error::new(match name.strip_suffix("_unsigned") {
        Some(stem) => format!("unsupported operation: unsigned {stem} not on uint"),
        None if class == Class::Bool && arity(kind) == 2 => {
            format!("unsupported operation: {name} with bools")
        }
        None => format!("unsupported non numeric type for {name}"),
    })
}

/// Converts `value` to the type `to`.
pub(super) fn convert(
    builder: &mut Builder<'_>,
    value: Value,
    to: Type,
    how: TypeFn,
) -> Result<Value> {
    let from = value.ty(builder);
    if from == to {
        return Ok(value);
    }
    if let Some(complex) = to.cast::<ComplexType>(builder) {
        let parts = convert_parts(builder, value, complex.element_type(builder), how)?;
        return emit(builder, complex::CreateOp::INFO, &parts, to);
    }
    match conversion(builder, from, to, how) {
        Some(info) => emit(builder, info, &[value], to),
        None => bail!(
            "could not cast operand of type '{}' to '{}'",
            from.display(builder),
            to.display(builder)
        ),
    }
}

/// The real and the imaginary part of `value`, in the type `to`.
fn convert_parts(
    builder: &mut Builder<'_>,
    value: Value,
    to: Type,
    how: TypeFn,
) -> Result<[Value; 2]> {
    let Some(complex) = value.ty(builder).cast::<ComplexType>(builder) else {
        return Ok([convert(builder, value, to, how)?, float(builder, to, 0.0)?]);
    };
    let part = complex.element_type(builder);
    let real = emit(builder, complex::ReOp::INFO, &[value], part)?;
    let imaginary = emit(builder, complex::ImOp::INFO, &[value], part)?;
    Ok([convert(builder, real, to, how)?, convert(builder, imaginary, to, how)?])
}

fn conversion(ctx: &Context, from: Type, to: Type, how: TypeFn) -> Option<&'static OpInfo> {
    use Class::{Bool, Float, Index, Integer};
    let by_sign = |signed, unsigned| {
        if how == TypeFn::CastSigned { signed } else { unsigned }
    };
    Some(
        match (
            Class::of(ctx, from),
            Class::of(ctx, to),
            from.bit_width(ctx).cmp(&to.bit_width(ctx)),
        ) {
            (Float, Float, Ordering::Less) => arith::ExtFOp::INFO,
            (Float, Float, Ordering::Greater) => arith::TruncFOp::INFO,
            (Float, Integer | Bool, _) => by_sign(arith::FPToSIOp::INFO, arith::FPToUIOp::INFO),
            (Integer | Bool, Float, _) => by_sign(arith::SIToFPOp::INFO, arith::UIToFPOp::INFO),
            (Integer | Bool, Integer, Ordering::Less) => {
                by_sign(arith::ExtSIOp::INFO, arith::ExtUIOp::INFO)
            }
            (Integer, Integer | Bool, Ordering::Greater) => arith::TruncIOp::INFO,
            (Index, Integer | Bool, _) => arith::IndexCastOp::INFO,
            _ => return None,
        },
    )
}

fn float(builder: &mut Builder<'_>, ty: Type, value: f64) -> Result<Value> {
    ensure!(ty.is_float(builder), "expected a float type, but got '{}'", ty.display(builder));
    let value = Attr::float(builder, ty, value);
    arith::constant(builder, value)
}

fn emit(
    builder: &mut Builder<'_>,
    info: &'static OpInfo,
    operands: &[Value],
    result: Type,
) -> Result<Value> {
    finish(builder, OpState::new(info, builder.location()), operands, result)
}

/// Creates the op in `state` with these operands and one result, and gives that result.
pub(super) fn finish(
    builder: &mut Builder<'_>,
    mut state: OpState,
    operands: &[Value],
    result: Type,
) -> Result<Value> {
    state.operands.extend_from_slice(operands);
    state.result_types.push(result);
    Ok(builder.create(state)?.result(builder, 0))
}
