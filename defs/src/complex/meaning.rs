//! What each op computes. Sums and products are rounded part by part, and all else is computed in `f64`.

use ods_runtime::eval::{AttrMeaning, Lane};
use ods_runtime::{FloatValue, prelude::*};

use super::NumberAttr;
use crate::arith::meaning::is_ruled_out;
use crate::shared::meaning::evaluators;

type Parts = [FloatValue; 2];
type Number = [f64; 2];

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
    mul: map_complex(|[[a, b], [c, d]]| join([a * c - b * d, b * c + a * d]));
    eq: map_complex(|[z, w]| are_equal(z, w));
    neq: map_complex(|[z, w]| !are_equal(z, w));
    abs: map_complex(|[z]| widen(z).map(|[a, b]| round_like(z, libm::hypot(a, b))));
    angle: map_complex(|[z]| widen(z).map(|[a, b]| round_like(z, libm::atan2(b, a))));

    sign: map_approximately(|[[a, b]]| if a == 0.0 && b == 0.0 { [a, b] } else { [a, b].map(|part| part / libm::hypot(a, b)) });
    div: map_approximately(|[z, w]| quotient(z, w));
    sqrt: map_approximately(|[z]| root(z));
    rsqrt: map_approximately(|[z]| quotient([1.0, 0.0], root(z)));
    exp: map_approximately(|[z]| exponential(z));
    expm1: map_approximately(|[[a, b]]| {
        let half_sine = libm::sin(b / 2.0);
        [libm::expm1(a) * libm::cos(b) - 2.0 * half_sine * half_sine, exponential([a, b])[1]]
    });
    log: map_approximately(|[z]| logarithm(z));
    log1p: map_approximately(|[[a, b]]| {
        let [real, angle] = logarithm([a + 1.0, b]);
        [if libm::hypot(a, b) < 0.5 { libm::log1p(a * (a + 2.0) + b * b) / 2.0 } else { real }, angle]
    });
    sin: map_approximately(|[[a, b]]| [libm::sin(a) * libm::cosh(b), libm::cos(a) * libm::sinh(b)]);
    cos: map_approximately(|[[a, b]]| [libm::cos(a) * libm::cosh(b), -libm::sin(a) * libm::sinh(b)]);
    tanh: map_approximately(|[z]| hyperbolic_tangent(z));
    tan: map_approximately(|[[a, b]]| {
        let [c, d] = hyperbolic_tangent([-b, a]);
        [d, -c]
    });
    pow: map_approximately(|[z, w]| power(z, w));
    // -i * log((x + i * y) / sqrt(x * x + y * y))
    atan2: map_approximately(|[y, x]| {
        let ([a, b], [c, d]) = (product(x, x), product(y, y));
        let [real, imaginary] = logarithm(quotient([x[0] - y[1], x[1] + y[0]], root([a + c, b + d])));
        [imaginary, -real]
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
        let power = (0..magnitude.bits()).rev().fold([1.0, 0.0], |power, bit| {
            let square = product(power, power);
            if magnitude.bit(bit) { product(square, z) } else { square }
        });
        if exponent < 0.into() { quotient([1.0, 0.0], power) } else { power }
    })
}

/// Applies `function` to complex operands, unless one is poison or breaks the op's `fastmath` flags.
fn map_complex<const N: usize, L: Lane>(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    function: impl Fn([Parts; N]) -> L,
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
    let result = function(numbers).into_datum(op, ir)?;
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
    function: impl Fn([Number; N]) -> Number,
) -> Evaluated {
    map_complex(op, ir, operands, |numbers: [Parts; N]| {
        widen(numbers[0])?;
        let result = function(numbers.map(|parts| parts.map(FloatValue::to_f64)));
        Ok::<_, Error>(join(result.map(|part| round_like(numbers[0], part))))
    })
}

fn widen(parts: Parts) -> Result<Number> {
    match parts[0].fits_f64() {
        true => Ok(parts.map(FloatValue::to_f64)),
        false => Err(Error::unsupported(format!(
            "cannot be computed to the precision of {}",
            parts[0].kind().name()
        ))),
    }
}

fn round_like(parts: Parts, value: f64) -> FloatValue {
    FloatValue::new(parts[0].kind(), if value.is_nan() { f64::NAN } else { value })
}

fn join(parts: Parts) -> Datum {
    Datum::Tuple(parts.map(Datum::Float).into())
}

fn are_equal(z: Parts, w: Parts) -> bool {
    z.into_iter().zip(w).all(|(a, b)| a.compare(b).is_some_and(|order| order.is_eq()))
}

fn product([a, b]: Number, [c, d]: Number) -> Number {
    [a * c - b * d, b * c + a * d]
}

/// Scales by the larger part of the divisor, so that no square overflows.
fn quotient([a, b]: Number, [c, d]: Number) -> Number {
    if c == 0.0 && d == 0.0 {
        [a / c, b / c]
    } else if c.abs() >= d.abs() {
        let ratio = d / c;
        [a + b * ratio, b - a * ratio].map(|part| part / (c + d * ratio))
    } else {
        let ratio = c / d;
        [a * ratio + b, b * ratio - a].map(|part| part / (c * ratio + d))
    }
}

fn root([a, b]: Number) -> Number {
    let larger = (a.abs() / 2.0 + libm::hypot(a, b) / 2.0).sqrt();
    match b.is_infinite() {
        true => [f64::INFINITY, b],
        false if larger == 0.0 => [0.0, b],
        false if a >= 0.0 => [larger, b / (2.0 * larger)],
        false => [b.abs() / (2.0 * larger), larger.copysign(b)],
    }
}

fn exponential([a, b]: Number) -> Number {
    let scale = libm::exp(a);
    [scale * libm::cos(b), if b == 0.0 { b } else { scale * libm::sin(b) }]
}

fn logarithm([a, b]: Number) -> Number {
    [libm::log(libm::hypot(a, b)), libm::atan2(b, a)]
}

fn hyperbolic_tangent([a, b]: Number) -> Number {
    let (real, imaginary) = (libm::tanh(a), libm::tan(b));
    quotient([real, imaginary], [1.0, real * imaginary])
}

fn power(z: Number, w: Number) -> Number {
    match (z == [0.0; 2], w) {
        (_, [0.0, 0.0]) => [1.0, 0.0],
        (true, [real, 0.0]) if real > 0.0 => [0.0; 2],
        _ => exponential(product(w, logarithm(z))),
    }
}
