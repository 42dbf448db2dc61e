//! Compares values where a rewrite may round otherwise.

use crate::eval::Datum;

/// The part of itself, or of one, by which a float may move. A `bf16` has eight bits.
const TOLERANCE: f64 = 1.0 / 64.0;

/// Whether all floats in `value` are positive and near one, where little cancels or overflows.
pub(super) fn is_moderate(value: &Datum) -> bool {
    match value {
        Datum::Float(number) => (0.25..=4.0).contains(&number.to_f64()),
        Datum::Tuple(parts) => parts.iter().all(is_moderate),
        Datum::Elements(all) => all.values().is_ok_and(|mut all| all.all(is_moderate)),
        _ => true,
    }
}

/// As [`Datum::refines`], but floats need only be close.
pub(super) fn is_close(new: &Datum, old: &Datum) -> bool {
    match (new, old) {
        _ if new.refines(old) => true,
        (Datum::Float(new), Datum::Float(old)) => {
            let (new, old) = (new.to_f64(), old.to_f64());
            old.is_finite() && (new - old).abs() <= TOLERANCE * old.abs().max(1.0)
        }
        (Datum::Tuple(new), Datum::Tuple(old)) if new.len() == old.len() => {
            new.iter().zip(&**old).all(|(new, old)| is_close(new, old))
        }
        (Datum::Elements(new), Datum::Elements(old)) if new.shape() == old.shape() => {
            let all = new.values().ok().zip(old.values().ok());
            all.is_some_and(|(new, old)| new.zip(old).all(|(new, old)| is_close(new, old)))
        }
        _ => false,
    }
}
