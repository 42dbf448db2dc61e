//! The elementary functions of [`Precise`] numbers, each reduced to one of four power series.
//!
//! No formula subtracts numbers that are nearly equal, so a tiny result has all its bits too. An
//! operand is not zero. `None` stands for a pole, or an operand outside the domain.

use std::sync::LazyLock;

use num_bigint::BigInt;

use super::precise::{PRECISION, Precise};

/// An `f128` has up to 16,384 bits before the point, and π must cancel them all.
const PI_BITS: i64 = 16_384 + 2 * PRECISION;
/// The exponential of a number from `2^SATURATED` on is beyond every format.
const SATURATED: i64 = 16;

/// π in units of `2^-PI_BITS`, by Machin's formula.
static PI: LazyLock<BigInt> = LazyLock::new(|| {
    let arccot = |n: i32| {
        let (mut power, mut sum) = ((BigInt::from(1) << PI_BITS) / n, BigInt::ZERO);
        for odd in (1_u32..).step_by(2).take(PI_BITS as usize / n.ilog2() as usize / 2 + 1) {
            sum += &power / odd;
            power /= -n * n;
        }
        sum
    };
    arccot(5) * 16 - arccot(239) * 4
});

static LN_2: LazyLock<Precise> = LazyLock::new(|| odd_powers(&(one() / 3), 1) * 2);

pub(super) fn pi() -> Precise {
    Precise::new(PI.clone(), -PI_BITS)
}

fn one() -> Precise {
    1.into()
}

/// The sum of `first` and the terms that `next` makes, each from the one before and its own number.
fn sum(first: Precise, next: impl Fn(&Precise, i64) -> Precise) -> Precise {
    let (mut total, mut term, mut number) = (first.clone(), first, 0);
    while !term.is_zero() && term.order() > total.order() - PRECISION {
        number += 1;
        term = next(&term, number);
        total = total + &term;
    }
    total
}

/// `x + sign * x^3/3 + x^5/5 + ..` of a small `x`: `atanh` if `sign` is 1, and `atan` if it is -1.
fn odd_powers(x: &Precise, sign: i64) -> Precise {
    let factor = x * x * sign;
    sum(x.clone(), |term, n| term * &factor * (2 * n - 1) / (2 * n + 1))
}

pub(super) fn expm1(x: &Precise) -> Precise {
    if x.order() > 0 { exp(x) - 1 } else { sum(x.clone(), |term, n| term * x / (n + 1)) }
}

pub(super) fn exp(x: &Precise) -> Precise {
    if x.order() > SATURATED {
        return one().scale(if x.is_negative() { -1 << SATURATED } else { 1 << SATURATED });
    }
    let doublings = i64::try_from((x / &*LN_2).nearest_in_units_of(0)).expect("`x` is small");
    (expm1(&(x - &*LN_2 * doublings)) + 1).scale(doublings)
}

pub(super) fn exp2(x: &Precise) -> Precise {
    exp(&(x * &*LN_2))
}

pub(super) fn log(x: &Precise) -> Option<Precise> {
    x.is_positive().then(|| {
        let doublings = (x * 4 / 3).order() - 1;
        let near_one = x.scale(-doublings);
        odd_powers(&((&near_one - 1) / (&near_one + 1)), 1) * 2 + &*LN_2 * doublings
    })
}

pub(super) fn log1p(x: &Precise) -> Option<Precise> {
    if x.order() < -1 { Some(odd_powers(&(x / (x + 2)), 1) * 2) } else { log(&(x + 1)) }
}

pub(super) fn log2(x: &Precise) -> Option<Precise> {
    Some(log(x)? / &*LN_2)
}

pub(super) fn log10(x: &Precise) -> Option<Precise> {
    Some(log(x)? / log(&10.into())?)
}

pub(super) fn cbrt(x: &Precise) -> Option<Precise> {
    Some(exp(&(log(&x.abs())? / 3)).times_sign_of(x))
}

/// The sine of `x` and some more quarter turns.
fn sine_after(x: &Precise, quarters: u8) -> Precise {
    let (mut rest, mut quarters) = (x.clone(), BigInt::from(quarters));
    if x.order() > 0 {
        let (whole, quarter) = (x.abs().in_units_of(-PI_BITS), &*PI / 2);
        let passed: BigInt = (&whole + &*PI / 4) / &quarter;
        rest = Precise::new(whole - &passed * quarter, -PI_BITS).times_sign_of(x);
        quarters += if x.is_negative() { -passed } else { passed };
    }
    let (first, degree) = if quarters.bit(0) { (one(), 0) } else { (rest.clone(), 1) };
    let factor = -&(&rest * &rest);
    let value = sum(first, |term, n| term * &factor / ((2 * n + degree) * (2 * n + degree - 1)));
    if quarters.bit(1) { -&value } else { value }
}

pub(super) fn sin(x: &Precise) -> Precise {
    sine_after(x, 0)
}

pub(super) fn cos(x: &Precise) -> Precise {
    sine_after(x, 1)
}

pub(super) fn tan(x: &Precise) -> Precise {
    sin(x) / cos(x)
}

pub(super) fn sinh(x: &Precise) -> Precise {
    (expm1(x) - expm1(&-x)) / 2
}

pub(super) fn cosh(x: &Precise) -> Precise {
    (exp(x) + exp(&-x)) / 2
}

pub(super) fn tanh(x: &Precise) -> Precise {
    sinh(x) / cosh(x)
}

pub(super) fn atan(x: &Precise) -> Precise {
    let halve = |tangent: Precise, _| &tangent / ((&tangent * &tangent + 1).sqrt() + 1);
    odd_powers(&(0..4).fold(x.clone(), halve), -1).scale(4)
}

pub(super) fn atan2(y: &Precise, x: &Precise) -> Precise {
    let angle = atan(&(y / x));
    if x.is_negative() { angle + pi().times_sign_of(y) } else { angle }
}

/// `sqrt(1 - x^2)`, unless `x` is -1 or beyond one.
fn other_leg(x: &Precise) -> Option<Precise> {
    let square = (one() - x) * (x + 1);
    (!square.is_negative() && (x + 1).is_positive()).then(|| square.sqrt())
}

pub(super) fn asin(x: &Precise) -> Option<Precise> {
    Some(atan(&(x / (other_leg(x)? + 1))) * 2)
}

pub(super) fn acos(x: &Precise) -> Option<Precise> {
    Some(atan(&(other_leg(x)? / (x + 1))) * 2)
}

pub(super) fn asinh(x: &Precise) -> Option<Precise> {
    Some(log1p(&(x.abs() + x * x / ((x * x + 1).sqrt() + 1)))?.times_sign_of(x))
}

pub(super) fn acosh(x: &Precise) -> Option<Precise> {
    let excess = Some(x - 1).filter(Precise::is_positive)?;
    log1p(&((&excess * (x + 1)).sqrt() + excess))
}

pub(super) fn atanh(x: &Precise) -> Option<Precise> {
    let gap = Some(one() - x).filter(Precise::is_positive)?;
    Some(log1p(&(x * 2 / gap))? / 2)
}

/// `exp(-x^2) / sqrt(π)`.
fn bell(x: &Precise) -> Precise {
    exp(&-&(x * x)) / pi().sqrt()
}

/// From 8 on, `erfc` is too small to be found from `erf`, and its continued fraction is quick.
fn is_in_tail(x: &Precise) -> bool {
    x.order() > 3
}

pub(super) fn erf(x: &Precise) -> Precise {
    if is_in_tail(x) {
        return (one() - erfc(&x.abs())).times_sign_of(x);
    }
    let factor = x * x * 2;
    sum(x.clone(), |term, n| term * &factor / (2 * n + 1)) * bell(x) * 2
}

pub(super) fn erfc(x: &Precise) -> Precise {
    if !is_in_tail(x) || x.is_negative() {
        return one() - erf(x);
    }
    bell(x) / (1..100).rev().fold(x.clone(), |rest, n| x + Precise::from(n) / rest / 2)
}
