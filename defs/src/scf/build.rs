//! Builds loops and conditionals from closures, which get a builder inside the new op and give
//! the values to yield.

use ods_runtime::prelude::*;

use super::*;
use crate::shared::constant_int;
use crate::shared::nest::yielding_block;

/// The lower bound, the upper bound and the step of a loop.
pub type Range = [Value; 3];

impl ForOp {
    /// A loop whose `body` gets the induction variable and the carried values, and gives the next ones.
    pub fn create<R: AsRef<[Value]>>(
        builder: &mut Builder<'_>,
        [lower, upper, step]: Range,
        inits: &[Value],
        body: impl FnOnce(&mut Builder<'_>, Value, &[Value]) -> Result<R>,
    ) -> Result<Self> {
        let types: Types = builder.types_of(&[&[lower], inits].concat()).collect();
        let op = Self::build(&types[1..], lower, upper, step, inits).insert(builder)?;
        yielding_block::<YieldOp, _>(builder, op.region(builder), &types, |inside, arguments| {
            body(inside, arguments[0], &arguments[1..])
        })?;
        Ok(op)
    }
}

/// One `scf.for` for each of `ranges`, around a `body` that gets all induction variables and the
/// carried values, and gives the next ones. Gives the last ones.
pub fn loop_nest<R: AsRef<[Value]>>(
    builder: &mut Builder<'_>,
    ranges: &[Range],
    inits: &[Value],
    body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> Result<R>,
) -> Result<Values> {
    crate::shared::nest::build(builder, ranges, inits, body, |builder, &range, carried| {
        Ok(*ForOp::create(builder, range, carried, |_, _, carried| Ok(Values::from(carried)))?)
    })
}

impl IfOp {
    /// A conditional whose two arms give values of `types`.
    pub fn create<R: AsRef<[Value]>, S: AsRef<[Value]>>(
        builder: &mut Builder<'_>,
        condition: Value,
        types: &[Type],
        then: impl FnOnce(&mut Builder<'_>) -> Result<R>,
        otherwise: impl FnOnce(&mut Builder<'_>) -> Result<S>,
    ) -> Result<Self> {
        let op = Self::build(types, condition).insert(builder)?;
        yielding_block::<YieldOp, _>(builder, op.then_region(builder), &[], |inside, _| {
            then(inside)
        })?;
        let region = op.else_region(builder);
        yielding_block::<YieldOp, _>(builder, region, &[], |inside, _| otherwise(inside))?;
        if types.is_empty() && region.ops(builder).nth(1).is_none() {
            builder.clear_region(region);
        }
        Ok(op)
    }
}

/// What `then` gives if `condition` holds, and else `otherwise`. A constant condition needs no `scf.if`.
pub fn when<R: AsRef<[Value]>>(
    builder: &mut Builder<'_>,
    condition: Value,
    otherwise: &[Value],
    then: impl FnOnce(&mut Builder<'_>) -> Result<R>,
) -> Result<Values> {
    Ok(match constant_int(condition, builder) {
        Some(0) => otherwise.into(),
        Some(_) => then(builder)?.as_ref().into(),
        None => {
            let types: Types = builder.types_of(otherwise).collect();
            IfOp::create(builder, condition, &types, then, |_| Ok(otherwise))?
                .results(builder)
                .into()
        }
    })
}

impl WhileOp {
    /// A loop with results of `types`. `before` gets the carried values, and gives the condition
    /// and those results. `after` gets them while the condition holds, and gives the next carried values.
    pub fn create<R: AsRef<[Value]>, S: AsRef<[Value]>>(
        builder: &mut Builder<'_>,
        inits: &[Value],
        types: &[Type],
        before: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<(Value, R)>,
        after: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<S>,
    ) -> Result<Self> {
        let op = Self::build(types, inits).insert(builder)?;
        let carried: Types = builder.types_of(inits).collect();
        builder.build_block(op.before(builder), &carried, |inside, carried| {
            let (goes_on, passed) = before(inside, carried)?;
            ConditionOp::build(goes_on, passed.as_ref()).insert(inside)
        })?;
        yielding_block::<YieldOp, _>(builder, op.after(builder), types, after)?;
        Ok(op)
    }
}

/// Runs `body` once, and again while the condition that it gives holds. It gives values of `types`
/// too, the first of which take the place of `inits` in the next run.
pub fn do_while<R: AsRef<[Value]>>(
    builder: &mut Builder<'_>,
    inits: &[Value],
    types: &[Type],
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<(Value, R)>,
) -> Result<Values> {
    let again = |_: &mut Builder<'_>, passed: &[Value]| Ok(Values::from(&passed[..inits.len()]));
    Ok(WhileOp::create(builder, inits, types, body, again)?.results(builder).into())
}

impl ParallelOp {
    /// Parallel loops whose `body` gets the induction variables, and gives one term for each of
    /// `inits`. `reduce` gets the number of a result and two of its terms, and combines them.
    pub fn create<R: AsRef<[Value]>>(
        builder: &mut Builder<'_>,
        ranges: &[Range],
        inits: &[Value],
        body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<R>,
        mut reduce: impl FnMut(&mut Builder<'_>, usize, Value, Value) -> Result<Value>,
    ) -> Result<Self> {
        let [lower, upper, step] =
            [0, 1, 2].map(|part| ranges.iter().map(|range| range[part]).collect::<Values>());
        let types: Types = builder.types_of(inits).collect();
        let op = Self::build(&types, &lower, &upper, &step, inits).insert(builder)?;
        let counters = vec![Type::INDEX; ranges.len()];
        builder.build_block(op.region(builder), &counters, |inside, counters| {
            let mut state = OpState::new(ReduceOp::INFO, inside.location());
            state.operands = body(inside, counters)?.as_ref().into();
            state.regions = types.iter().map(|_| inside.create_region()).collect();
            let end = inside.create(state)?;
            types.iter().enumerate().try_for_each(|(number, &ty)| {
                inside.build_block(end.region(inside, number), &[ty, ty], |inside, terms| {
                    let combined = reduce(inside, number, terms[0], terms[1])?;
                    ReduceReturnOp::build(combined).insert(inside).map(drop)
                })
            })
        })?;
        Ok(op)
    }
}

impl IndexSwitchOp {
    /// A switch whose arms give values of `types`. `arm` gets its case, or none for the default.
    pub fn create<R: AsRef<[Value]>>(
        builder: &mut Builder<'_>,
        selector: Value,
        cases: &[i64],
        types: &[Type],
        mut arm: impl FnMut(&mut Builder<'_>, Option<i64>) -> Result<R>,
    ) -> Result<Self> {
        let mut state = OpState::new(Self::INFO, builder.location());
        state.operands.push(selector);
        state.result_types = types.into();
        state.set_attr(builder, "cases", Attr::i64s(builder, cases));
        state.regions = (0..=cases.len()).map(|_| builder.create_region()).collect();
        let op = builder.create(state)?;
        for (index, case) in [None].into_iter().chain(cases.iter().copied().map(Some)).enumerate() {
            yielding_block::<YieldOp, _>(builder, op.region(builder, index), &[], |inside, _| {
                arm(inside, case)
            })?;
        }
        Ok(Self::wrap(op))
    }
}
