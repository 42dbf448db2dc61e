//! Runs the nests of loops that `scf` and `affine` have in common.

use ods_runtime::eval::Dims;
use ods_runtime::prelude::*;

/// Calls `body` with the induction variables of each iteration, in row-major order. `parallel` is
/// the location of a nest whose iterations must not race.
pub(crate) fn run_nest(
    interpreter: &mut Interpreter<'_>,
    parallel: Option<Location>,
    [lower, upper, steps]: [&[i64]; 3],
    mut body: impl FnMut(&mut Interpreter<'_>, &mut dyn Iterator<Item = Datum>) -> Result,
) -> Result {
    let trips = |((&lower, &upper), &step): ((&i64, &i64), &i64)| {
        ensure!(step > 0 || lower >= upper, "has the step {step}, which is not positive");
        let distance = if lower < upper { upper.abs_diff(lower) } else { 0 };
        Ok(distance.div_ceil(step.max(1) as u64).try_into().unwrap_or(i64::MAX))
    };
    let trips: Dims = lower.iter().zip(upper).zip(steps).map(trips).collect::<Result<_>>()?;
    let iteration = |interpreter: &mut Interpreter<'_>, counters: &[i64]| {
        let loops = counters.iter().zip(lower).zip(steps);
        body(
            interpreter,
            &mut loops.map(|((&counter, &lower), &step)| {
                Datum::index(lower.wrapping_add(counter.wrapping_mul(step)))
            }),
        )
    };
    match parallel {
        Some(location) => interpreter.iterate_in_parallel(location, &trips, iteration),
        None => interpreter.iterate(&trips, iteration),
    }
}
