//! Builds the bodies of loops and conditionals, and nests of counting loops without recursion.

use ods_runtime::prelude::*;

/// Nests one loop for each of `ranges` around `body`. `empty_loop` builds a loop with these initial
/// values whose block only yields.
pub(crate) fn build<T, R: AsRef<[Value]>>(
    builder: &mut Builder<'_>,
    ranges: &[T],
    inits: &[Value],
    body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> Result<R>,
    empty_loop: impl Fn(&mut Builder<'_>, &T, &[Value]) -> Result<Op>,
) -> Result<Values> {
    let Some(point) = builder.insert_point() else {
        bail!("loops need a builder that stands in a block");
    };
    let inside = &mut builder.nested(point);
    let (mut counters, mut carried, mut loops) = (Values::new(), Values::from(inits), Vec::new());
    for range in ranges {
        let op = empty_loop(inside, range, &carried)?;
        let block = op.region(inside, 0).blocks(inside)[0];
        let end = block.last_op(inside).expect("the loop yields");
        counters.push(block.argument(inside, 0));
        carried = block.arguments(inside)[1..].into();
        inside.move_to(InsertPoint::Before(end));
        loops.push((op, end));
    }
    let mut results = Values::from(body(inside, &counters, &carried)?.as_ref());
    for (op, end) in loops.into_iter().rev() {
        inside.set_operands(end, &results);
        results = op.results(inside).into();
    }
    Ok(results)
}

/// Fills `region` with a block that ends in a `Yield` of what `body` gives.
pub(crate) fn yielding_block<Yield: TypedOp, R: AsRef<[Value]>>(
    builder: &mut Builder<'_>,
    region: Region,
    types: &[Type],
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<R>,
) -> Result {
    builder.build_block(region, types, |inside, arguments| {
        let mut state = OpState::new(Yield::INFO, inside.location());
        state.operands = body(inside, arguments)?.as_ref().into();
        inside.create(state).map(drop)
    })
}
