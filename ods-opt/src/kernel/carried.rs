//! Lets `scf.if`, `scf.for` and `scf.while` pass on several values in the place of one.

use ods_defs::scf;
use ods_runtime::prelude::*;

/// A way to take the values of some types apart.
pub(super) trait Parts {
    /// The types of the parts of a `ty`; `None` if it stays whole.
    fn part_types(&self, ty: Type, ctx: &Context) -> Result<Option<Types>>;

    /// The parts of `whole`.
    fn split(&mut self, whole: Value, builder: &mut Builder<'_>) -> Result<Values>;

    /// Takes note that `parts` make up `whole`.
    fn join(&mut self, whole: Value, parts: &[Value], builder: &mut Builder<'_>) -> Result;
}

/// Whether `op` only passes its operands on, but for a condition or bounds.
pub(super) fn passes_values(op: Op, ir: &Ir) -> bool {
    op.is::<scf::IfOp>(ir)
        || op.is::<scf::ForOp>(ir)
        || op.is::<scf::WhileOp>(ir)
        || op.is::<scf::YieldOp>(ir)
        || op.is::<scf::ConditionOp>(ir)
}

/// Builds an op like `op` that passes on parts, and moves the ops inside to it. `op` and its blocks
/// stay, for as long as the whole values are used.
pub(super) fn pass_parts(op: Op, parts: &mut impl Parts, builder: &mut Builder<'_>) -> Result {
    let mut state = OpState::like(op, builder);
    for operand in std::mem::take(&mut state.operands) {
        match parts.part_types(operand.ty(builder), builder)? {
            Some(_) => state.operands.extend(parts.split(operand, builder)?),
            None => state.operands.push(operand),
        }
    }
    let results = Values::from(op.results(builder));
    state.result_types = expanded_types(&results, parts, builder)?;
    for from in op.regions(builder).to_vec() {
        let region = builder.create_region();
        state.regions.push(region);
        let Some(old) = from.entry(builder) else {
            continue;
        };
        let arguments = Values::from(old.arguments(builder));
        let types = expanded_types(&arguments, parts, builder)?;
        let block = builder.add_block(region, &types);
        let inside = &mut builder.nested(InsertPoint::End(block));
        replace(&arguments, &Values::from(block.arguments(inside)), parts, inside)?;
        while let Some(op) = old.first_op(inside) {
            inside.insert(op, InsertPoint::End(block));
        }
    }
    let new_results = Values::from(builder.create(state)?.results(builder));
    replace(&results, &new_results, parts, builder)
}

fn expanded_types(values: &[Value], parts: &impl Parts, ir: &Ir) -> Result<Types> {
    let mut types = Types::new();
    for ty in ir.types_of(values) {
        types.extend(parts.part_types(ty, ir)?.unwrap_or_else(|| smallvec![ty]));
    }
    Ok(types)
}

fn replace(
    old: &[Value],
    mut new: &[Value],
    parts: &mut impl Parts,
    builder: &mut Builder<'_>,
) -> Result {
    for &whole in old {
        let types = parts.part_types(whole.ty(builder), builder)?;
        let (own, rest) = new.split_at(types.as_ref().map_or(1, |types| types.len()));
        match types {
            Some(_) => parts.join(whole, own, builder)?,
            None => builder.replace_all_uses(whole, own[0]),
        }
        new = rest;
    }
    Ok(())
}
