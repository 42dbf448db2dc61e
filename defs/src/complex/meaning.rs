//! What each op computes. Sums and products are rounded part by part, and all else is computed
//! in `f64`, or in `f128` for a format that is wider.

use ods_runtime::eval::{AttrMeaning, Lane};
use ods_runtime::{FloatKind, FloatValue, prelude::*};

use super::NumberAttr;
use crate::arith::meaning::is_ruled_out;
use crate::shared::elementary::{self as real, hypot};
use crate::shared::meaning::evaluators;

type Parts = [FloatValue; 2];

pub(super) const NUMBER: AttrMeaning = AttrMeaning(|attr, ctx, _, _| {
    let number = attr.cast::<NumberAttr>(ctx).expect("only numbers have this meaning");
    Ok(join([number.real(ctx), number.imag(ctx)].map(|part| part.float_value(ctx))))
});

evaluators! { |op, ir|
    re: map_complex(|[[real, _]]| real);
    im: map_complex(|[[_, imaginary]]| imaginary);
    neg: map_complex(|[[a, b]]| join([-a, -b]));
    conj: map_complex(|[[a, b]]| join([a, -b]));
    add: map_complex(|[[a, b], [c, d]]| join([a + c, b + d]));
    sub: map_complex(|[[a, b], [c, d]]| join([a - c, b - d]));
    mul: map_complex(|[z, w]| join(product(z, w)));
    eq: map_complex(|[z, w]| are_equal(z, w));
    neq: map_complex(|[z, w]| !are_equal(z, w));
    abs: map_complex(|[[a, b]]| round_like(a, hypot(a, b)));
    angle: map_complex(|[[a, b]]| real::atan2(b, a));

    sign: map_approximately(|[z @ [a, b]]| if is_zero(z) { z } else { z.map(|part| part / hypot(a, b)) });
    div: map_approximately(|[z, w]| quotient(z, w));
    sqrt: map_approximately(|[z]| root(z));
    rsqrt: map_approximately(|[z]| quotient(whole(1.0, z), root(z)));
    exp: map_approximately(|[z]| exponential(z));
    expm1: map_approximately(|[[a, b]]| {
        let half_sine = real::sin(half(b));
        [real::expm1(a) * real::cos(b) - (half_sine + half_sine) * half_sine, exponential([a, b])[1]]
    });
    log: map_approximately(|[z]| logarithm(z));
    log1p: map_approximately(|[[a, b]]| {
        let [length, angle] = logarithm([a + 1.0.into(), b]);
        let is_small = hypot(a, b).to_f64() < 0.5;
        [if is_small { half(real::log1p(a * (a + 2.0.into()) + b * b)) } else { length }, angle]
    });
    sin: map_approximately(|[[a, b]]| [real::sin(a) * real::cosh(b), real::cos(a) * real::sinh(b)]);
    cos: map_approximately(|[[a, b]]| [real::cos(a) * real::cosh(b), -real::sin(a) * real::sinh(b)]);
    tanh: map_approximately(|[z]| hyperbolic_tangent(z));
    tan: map_approximately(|[[a, b]]| {
        let [c, d] = hyperbolic_tangent([-b, a]);
        [d, -c]
    });
    pow: map_approximately(|[z, w]| power(z, w));
    // -i * log((x + i * y) / sqrt(x * x + y * y))
    atan2: map_approximately(|[y, x]| {
        let ([a, b], [c, d]) = (product(x, x), product(y, y));
        let [length, angle] = logarithm(quotient([x[0] - y[1], x[1] + y[0]], root([a + c, b + d])));
        [angle, -length]
    });
}

pub(super) fn create(_: Op, _: &Ir, parts: &[Datum]) -> Evaluated {
    parts
        .iter()
        .find(|part| part.is_poison())
        .cloned()
        .unwrap_or_else(|| Datum::Tuple(parts.into()))
        .into()
}

pub(super) fn bitcast(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    operands[0].bitcast(ir, op.result(ir, 0).ty(ir))?.into()
}

pub(super) fn powi(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    if operands[1].is_poison() {
        return operands[1].clone().into();
    }
    let exponent = operands[1].as_int()?.signed();
    let magnitude = exponent.magnitude();
    map_approximately(op, ir, &operands[..1], |[z]| {
        let power = (0..magnitude.bits()).rev().fold(whole(1.0, z), |power, bit| {
            let square = product(power, power);
            if magnitude.bit(bit) { product(square, z) } else { square }
        });
        if exponent < 0.into() { quotient(whole(1.0, z), power) } else { power }
    })
}

/// Applies `function` to complex operands, unless one is poison or breaks the op's `fastmath` flags.
fn map_complex<const N: usize, L: Lane>(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    function: impl Fn([Parts; N]) -> L,
) -> Evaluated {
    map_parts(op, ir, operands, &|numbers| function(numbers).into_datum(op, ir))
}

fn map_parts<const N: usize>(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    function: &dyn Fn([Parts; N]) -> Result<Datum>,
) -> Evaluated {
    if let Some(poison) = operands.iter().find(|operand| operand.is_poison()) {
        return poison.clone().into();
    }
    let mut numbers = [[FloatValue::from(0.0); 2]; N];
    for (parts, operand) in numbers.iter_mut().zip(operands) {
        for (part, datum) in parts.iter_mut().zip(operand.as_tuple()?) {
            *part = datum.as_float()?;
        }
    }
    let result = function(numbers)?;
    let breaks_flags = operands
        .iter()
        .chain([&result])
        .flat_map(Datum::parts)
        .any(|part| matches!(*part, Datum::Float(part) if is_ruled_out(op, ir, part)));
    (!breaks_flags).then_some(result).into_datum(op, ir)?.into()
}

fn map_approximately<const N: usize>(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    function: impl Fn([Parts; N]) -> Parts,
) -> Evaluated {
    map_complex(op, ir, operands, |numbers| in_wider_format(numbers, &function))
}

fn in_wider_format<const N: usize>(
    numbers: [Parts; N],
    function: &dyn Fn([Parts; N]) -> Parts,
) -> Datum {
    let model = numbers[0][0];
    let wide = if model.fits_f64() { FloatKind::F64 } else { FloatKind::F128 };
    let result = function(numbers.map(|parts| parts.map(|part| part.convert(wide))));
    join(result.map(|part| round_like(model, part)))
}

/// `value` in the format of `model`. All NaNs become the same.
fn round_like(model: FloatValue, value: FloatValue) -> FloatValue {
    if value.is_nan() { f64::NAN.into() } else { value }.convert(model.kind())
}

/// The real number `value` in the format of `model`.
fn whole(value: f64, model: Parts) -> Parts {
    [value, 0.0].map(|part| FloatValue::new(model[0].kind(), part))
}

fn half(x: FloatValue) -> FloatValue {
    x / 2.0.into()
}

fn is_zero(z: Parts) -> bool {
    z.into_iter().all(FloatValue::is_zero)
}

fn is_at_least(a: FloatValue, b: FloatValue) -> bool {
    a.compare(b).is_some_and(|order| order.is_ge())
}

fn join(parts: Parts) -> Datum {
    Datum::Tuple(parts.map(Datum::Float).into())
}

fn are_equal(z: Parts, w: Parts) -> bool {
    z.into_iter().zip(w).all(|(a, b)| a.compare(b).is_some_and(|order| order.is_eq()))
}

fn product([a, b]: Parts, [c, d]: Parts) -> Parts {
    [a * c - b * d, b * c + a * d]
}

/// Scales by the larger part of the divisor, so that no square overflows.
fn quotient([a, b]: Parts, [c, d]: Parts) -> Parts {
    if is_zero([c, d]) {
        [a / c, b / c]
    } else if is_at_least(c.abs(), d.abs()) {
        let ratio = d / c;
        [a + b * ratio, b - a * ratio].map(|part| part / (c + d * ratio))
    } else {
        let ratio = c / d;
        [a * ratio + b, b * ratio - a].map(|part| part / (c * ratio + d))
    }
}

fn root([a, b]: Parts) -> Parts {
    let larger = (half(a.abs()) + half(hypot(a, b))).sqrt();
    match b.is_infinite() {
        true => [b.abs(), b],
        false if larger.is_zero() => [larger, b],
        false if is_at_least(a, 0.0.into()) => [larger, b / (larger + larger)],
        false => [b.abs() / (larger + larger), if b.is_negative() { -larger } else { larger }],
    }
}

fn exponential([a, b]: Parts) -> Parts {
    let scale = real::exp(a);
    [scale * real::cos(b), if b.is_zero() { b } else { scale * real::sin(b) }]
}

fn logarithm([a, b]: Parts) -> Parts {
    [real::log(hypot(a, b)), real::atan2(b, a)]
}

fn hyperbolic_tangent(z @ [a, b]: Parts) -> Parts {
    let (c, d) = (real::tanh(a), real::tan(b));
    quotient([c, d], [whole(1.0, z)[0], c * d])
}

fn power(z: Parts, w: Parts) -> Parts {
    if is_zero(w) {
        whole(1.0, z)
    } else if is_zero(z) && w[1].is_zero() && is_at_least(w[0], 0.0.into()) {
        whole(0.0, z)
    } else {
        exponential(product(w, logarithm(z)))
    }
}
