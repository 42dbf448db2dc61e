//! Makes one `expand_shape` or `collapse_shape` of two, for tensors and memrefs alike.

use ods_runtime::{MemRefType, OpInfo, shape};

use super::reassociation::Reassociation;
use super::rewrite::*;
use super::shaped::{Shaped, sizes_of};
use crate::arith::{Arithmetic, MulIOp};

pub(crate) fn add_patterns<S: Shaped>(patterns: &mut Patterns<'_>) {
    add_for_each(patterns, &[S::EXPAND, S::COLLAPSE], undo::<S>);
    add_for_each(patterns, &[S::EXPAND, S::COLLAPSE], compose_alike::<S>);
    add_for_each(patterns, &[S::COLLAPSE], collapse_expanded::<S>);
    add_for_each(patterns, &[S::EXPAND], expand_collapsed::<S>);
}

pub(crate) fn groups(op: Op, ir: &Ir) -> Reassociation {
    op.attr(ir, "reassociation")
        .map_or(Reassociation::from_lengths([]), |attr| Reassociation::from_attr(ir, attr))
}

/// The sizes that an `expand_shape` gives its result.
pub(crate) fn output_shape(op: Op, ir: &Ir) -> Vec<Mixed> {
    let statics = op.attr(ir, "static_output_shape").and_then(|attr| attr.as_i64s(ir));
    Mixed::join(statics.unwrap_or_default(), &op.operands(ir)[1..])
}

/// The op of this kind that gives the source of `op`, and its own source.
fn source_op(op: Op, kind: &OpInfo, ir: &Ir) -> Rewrite<(Op, Value)> {
    let first =
        op.operand(ir, 0).defining_op(ir).filter(|&first| first != op && first.info(ir) == kind);
    first.map(|first| (first, first.operand(ir, 0))).ok_or(NoMatch)
}

/// As [`source_op`], if no layout has to be followed through the two.
fn plain_source_op(op: Op, kind: &OpInfo, ir: &Ir) -> Rewrite<(Op, Value)> {
    let (first, source) = source_op(op, kind, ir)?;
    let types = [source.ty(ir), result_type(first, ir), result_type(op, ir)];
    require(
        types
            .iter()
            .all(|ty| ty.cast::<MemRefType>(ir).is_none_or(|ty| ty.has_identity_layout(ir))),
    )?;
    Ok((first, source))
}

/// Replaces `op` with a reshape of `source`. It expands if there are `sizes`.
fn replace_with_reshape<S: Shaped>(
    ir: &mut Builder<'_>,
    op: Op,
    source: Value,
    lengths: Vec<usize>,
    sizes: Option<&[Mixed]>,
) -> Rewrite {
    let mut state =
        OpState::new(if sizes.is_some() { S::EXPAND } else { S::COLLAPSE }, ir.location());
    state.operands.push(source);
    state.result_types.push(result_type(op, ir));
    state.set_attr(ir, "reassociation", Reassociation::from_lengths(lengths).to_attr(ir));
    if let Some((statics, dynamics)) = sizes.map(Mixed::split) {
        state.operands.extend(dynamics);
        state.set_attr(ir, "static_output_shape", Attr::i64s(ir, &statics));
    }
    let new = ir.create(state)?;
    require_valid(new, ir)?;
    replace(ir, op, &[new.result(ir, 0)])
}

/// Two reshapes that come back to their type undo each other, if that type settles the sizes.
fn undo<S: Shaped>(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let expands = op.info(ir) == S::EXPAND;
    let (first, source) = source_op(op, if expands { S::COLLAPSE } else { S::EXPAND }, ir)?;
    require(source.ty(ir) == result_type(op, ir))?;
    let (sizes, own) = (sizes_of(source, ir), groups(op, ir));
    // A size of zero hides how large the others in its group were.
    let settles = |sizes: &[i64]| shape::dynamic_count(sizes) <= usize::from(!sizes.contains(&0));
    let settles_groups = || !expands || own.groups().all(|group| settles(&sizes[group]));
    require(settles(&sizes) || own == groups(first, ir) && settles_groups())?;
    replace(ir, op, &[source])
}

fn compose_alike<S: Shaped>(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let (first, source) = plain_source_op(op, op.info(ir), ir)?;
    let sizes = (op.info(ir) == S::EXPAND).then(|| output_shape(op, ir));
    let (coarse, fine) = if sizes.is_some() { (first, op) } else { (op, first) };
    let fine: Vec<usize> = groups(fine, ir).groups().map(|group| group.len()).collect();
    let lengths = groups(coarse, ir).groups().map(|group| fine[group].iter().sum()).collect();
    replace_with_reshape::<S>(ir, op, source, lengths, sizes.as_deref())
}

/// How many groups of `fine` make up each of `coarse`, if they fit.
fn nested_lengths(coarse: &Reassociation, fine: &Reassociation) -> Rewrite<Vec<usize>> {
    let mut ends = fine.groups().map(|group| group.end);
    coarse
        .groups()
        .map(|group| Ok(1 + ends.position(|end| end == group.end).ok_or(NoMatch)?))
        .collect()
}

fn collapse_expanded<S: Shaped>(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let (first, source) = source_op(op, S::EXPAND, ir)?;
    let (expanding, collapsing) = (groups(first, ir), groups(op, ir));
    if expanding == collapsing {
        return S::replace_with_cast(ir, op, source);
    }
    plain_source_op(op, S::EXPAND, ir)?;
    if expanding.groups().len() > collapsing.groups().len() {
        return replace_with_reshape::<S>(
            ir,
            op,
            source,
            nested_lengths(&collapsing, &expanding)?,
            None,
        );
    }
    let (lengths, parts) = (nested_lengths(&expanding, &collapsing)?, output_shape(first, ir));
    let mut sizes = Vec::new();
    for (group, size) in collapsing.groups().zip(sizes_of(op.result(ir, 0), ir)) {
        sizes.push(if size == DYNAMIC {
            Mixed::Dynamic(product(ir, &parts[group])?)
        } else {
            Mixed::Static(size)
        });
    }
    replace_with_reshape::<S>(ir, op, source, lengths, Some(&sizes))
}

fn product(ir: &mut Builder<'_>, factors: &[Mixed]) -> Result<Value> {
    let fixed = factors.iter().filter_map(|factor| factor.as_static()).fold(1, i64::wrapping_mul);
    let mut values = factors.iter().filter_map(|factor| factor.as_dynamic());
    let Some(first) = values.next() else { return ir.index(fixed) };
    let all = values.try_fold(first, |all, value| ir.apply::<MulIOp>(&[all, value]))?;
    ir.apply_int::<MulIOp>(all, fixed)
}

/// How many of the `fine` sizes make up each of the `coarse` ones, given that their products are
/// equal. One size may be dynamic: it takes what the others leave from both ends.
fn split_lengths(coarse: &[i64], fine: &[i64]) -> Option<Vec<usize>> {
    fn take<'a>(
        coarse: impl Iterator<Item = &'a i64>,
        fine: &mut impl Iterator<Item = &'a i64>,
    ) -> Option<Vec<usize>> {
        let length = |&size: &i64| {
            let mut products = fine.scan(1, |all: &mut i64, &part| {
                *all = all.checked_mul(part).filter(|_| part > 0)?;
                Some(*all)
            });
            Some(1 + products.position(|all| all == size)?)
        };
        coarse.map(length).collect()
    }
    let mut rest = fine.iter();
    let Some(dynamic) = coarse.iter().position(|&size| size == DYNAMIC) else {
        let mut lengths = take(coarse.iter(), &mut rest)?;
        *lengths.last_mut()? += rest.len();
        return rest.all(|&size| size == 1).then_some(lengths);
    };
    let mut lengths = take(coarse[..dynamic].iter(), &mut rest)?;
    let last = take(coarse[dynamic + 1..].iter().rev(), &mut rest.by_ref().rev())?;
    lengths.push(rest.len());
    lengths.extend(last.into_iter().rev());
    rest.any(|&size| size == DYNAMIC).then_some(lengths)
}

fn expand_collapsed<S: Shaped>(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let (first, source) = plain_source_op(op, S::COLLAPSE, ir)?;
    let (from, to) = (sizes_of(source, ir), sizes_of(op.result(ir, 0), ir));
    require(from.len() != to.len())?;
    let (expands, between) = (from.len() < to.len(), groups(op, ir));
    let mut lengths = Vec::new();
    for (before, after) in groups(first, ir).groups().zip(between.groups()) {
        let (coarse, fine) =
            if expands { (&from[before], &to[after]) } else { (&to[after], &from[before]) };
        lengths.extend(split_lengths(coarse, fine).ok_or(NoMatch)?);
    }
    if between.groups().len() == 0 {
        lengths = split_lengths(
            std::cmp::min_by_key(&from, &to, |s| s.len()),
            &vec![1; from.len().max(to.len())],
        )
        .unwrap_or_default();
    }
    let sizes = expands.then(|| output_shape(op, ir));
    replace_with_reshape::<S>(ir, op, source, lengths, sizes.as_deref())
}

/// For an `expand_shape` of a cast: the source of the cast, and the sizes with those constants made
/// static whose whole group is known.
pub(crate) fn expansion_of_uncast<S: Shaped>(op: Op, ir: &Ir) -> Rewrite<(Value, Vec<Mixed>)> {
    let source = S::uncast(op.operand(ir, 0), ir).ok_or(NoMatch)?;
    let mut sizes = output_shape(op, ir);
    for (group, size) in groups(op, ir).groups().zip(sizes_of(source, ir)) {
        if size != DYNAMIC {
            absorb_constants(&mut sizes[group.clone()], ir, |size| size >= 0);
            require(sizes[group].iter().all(|size| size.as_static().is_some()))?;
        }
    }
    Ok((source, sizes))
}
