//! Lifts a function of scalars over vectors and tensors, and over poison.

use smallvec::SmallVec;

use super::elements::limited_count;
use super::{Datum, Elements, Evaluated};
use crate::{Error, FloatValue, IntValue, Ir, Op, Result, ensure};

/// What a function of one lane may give: a number, a `bool` or a [`Datum`]; an `Option`, whose
/// `None` is poison; or a `Result`, whose error is undefined behaviour.
pub trait Lane {
    /// The lane's value. Poison arises at `op`.
    fn into_datum(self, op: Op, ir: &Ir) -> Result<Datum>;
}

impl<T: Into<Datum>> Lane for T {
    #[inline]
    fn into_datum(self, _: Op, _: &Ir) -> Result<Datum> {
        Ok(self.into())
    }
}

impl<T: Lane> Lane for Option<T> {
    #[inline]
    fn into_datum(self, op: Op, ir: &Ir) -> Result<Datum> {
        self.map_or_else(|| Ok(Datum::Poison(op.location(ir))), |lane| lane.into_datum(op, ir))
    }
}

impl<T: Lane> Lane for Result<T> {
    #[inline]
    fn into_datum(self, op: Op, ir: &Ir) -> Result<Datum> {
        self?.into_datum(op, ir)
    }
}

/// The result of an op that applies `lane` to the integers at each place of its operands. A
/// scalar counts for every place, and a place where an operand is poison is poison.
#[inline]
pub fn map_ints<const N: usize, L: Lane>(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    lane: impl Fn([&IntValue; N]) -> L,
) -> Evaluated {
    map_lanes(op, ir, operands, |scalars: [&Datum; N]| match all_ints(scalars) {
        Ok(ints) => lane(ints).into_datum(op, ir),
        Err(other) => pass_poison(other, "an integer"),
    })
}

/// As [`map_ints`], for floats.
#[inline]
pub fn map_floats<const N: usize, L: Lane>(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    lane: impl Fn([FloatValue; N]) -> L,
) -> Evaluated {
    map_lanes(op, ir, operands, |scalars: [&Datum; N]| match all_floats(scalars) {
        Ok(floats) => lane(floats).into_datum(op, ir),
        Err(other) => pass_poison(other, "a float"),
    })
}

/// The integers, or else the first scalar that is none.
#[inline]
fn all_ints<const N: usize>(scalars: [&Datum; N]) -> std::result::Result<[&IntValue; N], &Datum> {
    static UNSET: IntValue = IntValue::new(0, 0);
    let mut ints = [&UNSET; N];
    for (int, scalar) in ints.iter_mut().zip(scalars) {
        let Datum::Int(value) = scalar else { return Err(scalar) };
        *int = value;
    }
    Ok(ints)
}

#[inline]
fn all_floats<const N: usize>(
    scalars: [&Datum; N],
) -> std::result::Result<[FloatValue; N], &Datum> {
    let mut floats = [FloatValue::from(0.0); N];
    for (float, scalar) in floats.iter_mut().zip(scalars) {
        let Datum::Float(value) = scalar else { return Err(scalar) };
        *float = *value;
    }
    Ok(floats)
}

/// What a lane gives for a `scalar` that is not the `wanted` kind of number.
#[cold]
fn pass_poison(scalar: &Datum, wanted: &str) -> Result<Datum> {
    if scalar.is_poison() { Ok(scalar.clone()) } else { Err(scalar.is_not(wanted)) }
}

/// As [`map_ints`], for scalars of any kinds. `lane` is called for poison too.
#[inline]
pub fn map_lanes<const N: usize, L: Lane>(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    lane: impl Fn([&Datum; N]) -> L,
) -> Evaluated {
    apply(op, ir, operands, &lane)
}

/// Calls `lane` in one place only, so that it is compiled into this function.
fn apply<const N: usize, L: Lane>(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    lane: &impl Fn([&Datum; N]) -> L,
) -> Evaluated {
    match <&[Datum; N]>::try_from(operands) {
        Ok(scalars) if !any_is_shaped(scalars) => {
            lane(scalars.each_ref()).into_datum(op, ir)?.into()
        }
        Ok(_) => lift(operands, &|scalars| apply(op, ir, scalars, lane)),
        Err(_) => Err(misfit(N)),
    }
}

#[inline]
fn any_is_shaped(operands: &[Datum]) -> bool {
    operands.iter().any(|operand| matches!(operand, Datum::Elements(_)))
}

#[cold]
fn misfit(count: usize) -> Error {
    Error::unsupported(format!("is evaluated as if it had {count} operands"))
}

/// Applies `lane` at each place of `operands`, some of which are vectors or tensors.
fn lift(operands: &[Datum], lane: &dyn Fn(&[Datum]) -> Evaluated) -> Evaluated {
    let shaped = || {
        operands
            .iter()
            .filter_map(|operand| if let Datum::Elements(all) = operand { Some(all) } else { None })
    };
    let shape = shaped().next().map_or(&[][..], Elements::shape);
    for other in shaped().map(Elements::shape) {
        ensure!(other == shape, "has operands of the shapes {shape:?} and {other:?}");
    }
    let mut scalars: SmallVec<[Datum; 4]> = operands.into();
    let mut at = |position| {
        for (scalar, operand) in scalars.iter_mut().zip(operands) {
            if let Datum::Elements(all) = operand {
                scalar.overwrite(all.at(position));
            }
        }
        Ok(lane(&scalars)?.swap_remove(0))
    };
    let result = match shaped().all(|all| all.splat_value().is_some()) {
        true => Elements::splat(shape, at(0)?),
        false => Elements::new(shape, (0..limited_count(shape)?).map(at).collect::<Result<_>>()?),
    };
    Datum::from(result?).into()
}
