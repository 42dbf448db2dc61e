//! What the canonicalizations of all dialects are made of.

#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports))]

pub(crate) use ods_runtime::hooks::Canonicalize;
pub(crate) use ods_runtime::interfaces::Mixed;
pub(crate) use ods_runtime::prelude::*;
pub(crate) use ods_runtime::rewrite::{NoMatch, Pattern, Patterns, Rewrite, require};
use ods_runtime::{DenseElementsAttr, OpInfo};

pub(crate) use super::{constant_entry, constant_int};

/// How many ops a search along a chain looks at, so that the time for a long one stays linear.
pub(crate) const MAX_CHAIN: usize = 256;

/// The last of `steps`, unless they are more than [`MAX_CHAIN`].
pub(crate) fn end_of_chain<T>(steps: impl Iterator<Item = T>) -> Option<T> {
    let last = steps.enumerate().take(MAX_CHAIN + 1).last();
    last.filter(|(count, _)| *count < MAX_CHAIN).map(|(_, last)| last)
}

/// Adds one pattern for several kinds of op.
pub(crate) fn add_for_each(
    patterns: &mut Patterns<'_>,
    roots: &[&'static OpInfo],
    pattern: impl Fn(Op, &mut Builder<'_>) -> Rewrite + Copy + 'static,
) {
    let name = std::any::type_name_of_val(&pattern);
    for root in roots {
        patterns.push(Pattern::for_any(name, pattern).on(root));
    }
}

/// The op that gives `value`, which must be a `T`.
pub(crate) fn producer<T: OpView>(value: Value, ir: &Ir) -> Rewrite<T> {
    value.defined_by(ir).ok_or(NoMatch)
}

/// The type of the first result of `op`.
pub(crate) fn result_type(op: impl Into<Op>, ir: &Ir) -> Type {
    op.into().result(ir, 0).ty(ir)
}

/// Lets `values` replace the results of `op`. In a graph an op may feed itself, and then stays.
pub(crate) fn replace(ir: &mut Builder<'_>, op: impl Into<Op>, values: &[Value]) -> Rewrite {
    let op = op.into();
    require(values.iter().all(|value| value.defining_op(ir) != Some(op)))?;
    ir.replace_op(op, values);
    Ok(())
}

/// Builds an op in the place of `op`.
pub(crate) fn replace_with(ir: &mut Builder<'_>, op: impl Into<Op>, new: impl BuildOp) -> Rewrite {
    let new: Op = new.insert(ir)?.into();
    let results = Values::from(new.results(ir));
    replace(ir, op, &results)
}

/// Declines unless `op` is still valid. More static sizes can bring out a contradiction in code
/// that never runs.
pub(crate) fn require_valid(op: impl Into<Op>, ir: &Ir) -> Rewrite {
    op.into().verify_shallow(ir).or(Err(NoMatch))
}

/// Builds the op of `state` in the place of `op`, whose regions it takes over. The caller replaces `op`.
pub(crate) fn rebuild(ir: &mut Builder<'_>, op: Op, mut state: OpState) -> Result<Op> {
    for index in 0..op.regions(ir).len() {
        let region = ir.create_region();
        ir.move_blocks(op.region(ir, index), region);
        state.regions.push(region);
    }
    ir.nested(InsertPoint::Before(op)).create(state)
}

/// Gives `value` the type `ty`. Its users get what `cast` makes of it and its old type.
pub(crate) fn retype(
    ir: &mut Builder<'_>,
    value: Value,
    ty: Type,
    cast: impl FnOnce(&mut Builder<'_>, Value, Type) -> Rewrite<Value>,
) -> Rewrite {
    let old = value.ty(ir);
    if old == ty {
        return Ok(());
    }
    let uses: Vec<Use> = value.uses(ir).collect();
    let start = || value.parent_block(ir).map(InsertPoint::Start);
    let point = value.defining_op(ir).map(InsertPoint::After).or_else(start).ok_or(NoMatch)?;
    ir.set_type(value, ty);
    let as_before = cast(&mut ir.nested(point), value, old)?;
    uses.into_iter().for_each(|used| ir.set_operand(used.op, used.index, as_before));
    Ok(())
}

/// Removes the operands of `op` at the indices for which `goes` holds.
pub(crate) fn erase_operands(ir: &mut Ir, op: Op, mut goes: impl FnMut(usize) -> bool) {
    let mut lists = op.operand_lists(ir);
    lists
        .iter_mut()
        .enumerate()
        .filter(|(index, _)| goes(*index))
        .for_each(|(_, list)| list.clear());
    ir.expand_operands(op, &lists);
}

/// Lets an op without the results for which `goes` holds replace `op`. They must be unused.
pub(crate) fn erase_results(ir: &mut Builder<'_>, op: Op, goes: impl Fn(Value) -> bool) -> Rewrite {
    let kept: Values = op.results(ir).iter().copied().filter(|&result| !goes(result)).collect();
    if kept.len() < op.results(ir).len() {
        let result_types = ir.types_of(&kept).collect();
        let new = rebuild(ir, op, OpState { result_types, ..OpState::like(op, ir) })?;
        for (index, &old) in kept.iter().enumerate() {
            ir.replace_all_uses(old, new.result(ir, index));
        }
        ir.erase(op);
    }
    Ok(())
}

/// Puts the ops of `block` in the place of `op`, whose results become what the block yields.
pub(crate) fn replace_with_body(
    ir: &mut Builder<'_>,
    op: impl Into<Op>,
    block: Block,
    arguments: &[Value],
) -> Rewrite {
    let yielded = ir.inline_body(block, arguments);
    replace(ir, op, &yielded)
}

/// The only block of `region` and its terminator.
pub(crate) fn body_and_end(region: Region, ir: &Ir) -> Rewrite<(Block, Op)> {
    let block = region.entry(ir).ok_or(NoMatch)?;
    Ok((block, block.last_op(ir).ok_or(NoMatch)?))
}

/// Whether `region` holds at most a terminator.
pub(crate) fn does_nothing(region: Region, ir: &Ir) -> bool {
    region.ops(ir).nth(1).is_none()
}

/// Whether `value` is defined outside the regions of `op`.
pub(crate) fn is_from_outside(value: Value, op: impl Into<Op>, ir: &Ir) -> bool {
    let owner = value.parent_block(ir).and_then(|block| block.parent_op(ir));
    owner.is_none_or(|owner| !op.into().is_ancestor_of(ir, owner))
}

/// The one element of a constant that has the same in all lanes, or the constant if it has no lanes.
pub(crate) fn splat_of(constant: Attr, ctx: &Context) -> Option<Attr> {
    constant.cast::<DenseElementsAttr>(ctx).map_or(Some(constant), |dense| dense.splat_value(ctx))
}

/// Writes into `list` the numbers that constants give to its values, where `fits` allows them.
/// Tells whether there were any.
pub(crate) fn absorb_constants(list: &mut [Mixed], ir: &Ir, fits: impl Fn(i64) -> bool) -> bool {
    let mut has_changed = false;
    for entry in list {
        let number = entry.as_dynamic().and_then(|value| constant_int(value, ir));
        if let Some(number) = number.filter(|&number| number != DYNAMIC && fits(number)) {
            (*entry, has_changed) = (Mixed::Static(number), true);
        }
    }
    has_changed
}

/// Stores `list` in the declared operand `group` of `op` and in its attribute `name`.
pub(crate) fn set_mixed(ir: &mut Ir, op: impl Into<Op>, group: usize, name: &str, list: &[Mixed]) {
    let (op, (statics, dynamics)) = (op.into(), Mixed::split(list));
    ir.set_operand_group(op, group, &dynamics);
    ir.set_attr(op, name, Attr::i64s(ir, &statics));
}

/// Whether two entries are one value or one number.
pub(crate) fn are_equal(a: Mixed, b: Mixed, ir: &Ir) -> bool {
    a == b || constant_entry(a, ir).is_some_and(|a| Some(a) == constant_entry(b, ir))
}

/// Whether two lists have [equal](are_equal) entries.
pub(crate) fn are_all_equal(a: &[Mixed], b: &[Mixed], ir: &Ir) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| are_equal(a, b, ir))
}

/// Whether each entry of `list` is `number`.
pub(crate) fn are_all(list: &[Mixed], number: i64, ir: &Ir) -> bool {
    list.iter().all(|&entry| constant_entry(entry, ir) == Some(number))
}

/// The entries of `list` whose flag in `dropped` is not set.
pub(crate) fn without<T: Copy>(list: &[T], dropped: &[bool]) -> Vec<T> {
    list.iter()
        .zip(dropped)
        .filter(|(_, is_dropped)| !**is_dropped)
        .map(|(&kept, _)| kept)
        .collect()
}

#[cfg(feature = "arith")]
pub(crate) use with_arith::*;

#[cfg(feature = "arith")]
mod with_arith {
    use super::*;
    use crate::{arith, ub};

    /// Whether `value` is poison in all its parts.
    pub(crate) fn is_poison(value: Value, ir: &Ir) -> bool {
        let op = value.defined_by::<ub::PoisonOp>(ir);
        op.is_some_and(|op| op.property_is_default(ir, 0))
    }

    /// Lets poison replace the result of `op`.
    pub(crate) fn replace_with_poison(ir: &mut Builder<'_>, op: impl Into<Op>) -> Rewrite {
        let op = op.into();
        replace_with(ir, op, ub::PoisonOp::build(result_type(op, ir)))
    }

    /// An op gives poison if any operand is poison.
    pub(crate) fn propagate_poison(op: Op, ir: &mut Builder<'_>) -> Rewrite {
        require(op.results(ir).len() == 1)?;
        require(op.operands(ir).iter().any(|&operand| is_poison(operand, ir)))?;
        replace_with_poison(ir, op)
    }

    /// Lets the constant with `scalar` in all lanes replace the result of `op`.
    pub(crate) fn replace_with_splat(
        ir: &mut Builder<'_>,
        op: impl Into<Op>,
        scalar: Attr,
    ) -> Rewrite {
        let op = op.into();
        let ty = result_type(op, ir);
        require(ty.shape(ir).is_none_or(|shape| !shape.contains(&DYNAMIC)))?;
        require(scalar.ty(ir) == Some(ty.element_or_self(ir)))?;
        let value = arith::Arithmetic::splat(ir, ty, scalar).or(Err(NoMatch))?;
        replace(ir, op, &[value])
    }

    /// An op that only moves the elements of its first operand gives a splat for a splat.
    pub(crate) fn rearrange_splat(op: Op, ir: &mut Builder<'_>) -> Rewrite {
        let scalar = op.operand(ir, 0).constant(ir).and_then(|constant| splat_of(constant, ir));
        replace_with_splat(ir, op, scalar.ok_or(NoMatch)?)
    }

    /// Lets a number or a value replace the result of `op`.
    pub(crate) fn replace_with_entry(
        ir: &mut Builder<'_>,
        op: impl Into<Op>,
        entry: Mixed,
    ) -> Rewrite {
        let value = arith::Arithmetic::mixed(ir, entry)?;
        replace(ir, op, &[value])
    }
}
