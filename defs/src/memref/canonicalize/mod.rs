//! The canonicalizations of `memref` that no rule can say.

mod views;

use ods_runtime::EffectKind;
use ods_runtime::interfaces::DynRegionBranchOpInterface;

use super::*;
use crate::shared::reshapes;
use crate::shared::rewrite::*;
use crate::shared::shaped::*;

impl Canonicalize for MemrefDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        let allocations = [AllocOp::INFO, AllocaOp::INFO];
        add_for_each(patterns, &allocations, absorb_sizes::<MemRefs, 0>);
        add_for_each(patterns, &[AllocOp::INFO, AllocaOp::INFO, ReallocOp::INFO], erase_unread);
        let accesses = [
            LoadOp::INFO,
            StoreOp::INFO,
            DeallocOp::INFO,
            PrefetchOp::INFO,
            AtomicRMWOp::INFO,
            CopyOp::INFO,
            DmaStartOp::INFO,
            DmaWaitOp::INFO,
            ViewOp::INFO,
        ];
        add_for_each(patterns, &accesses, absorb_memref_casts);
        patterns.add(join_casts).add(simplify_dim).add(inline_scope).add(hoist_from_scope);
        reshapes::add_patterns::<MemRefs>(patterns);
        views::add_patterns(patterns);
    }
}

/// A buffer that is only stored to and freed need not exist.
fn erase_unread(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let buffer = op.result(ir, 0);
    let is_blind =
        |used: Use| used.op.is::<DeallocOp>(ir) || used.op.is::<StoreOp>(ir) && used.index == 1;
    require(buffer.uses(ir).all(is_blind))?;
    buffer.users(ir).collect::<Vec<_>>().into_iter().for_each(|user| ir.erase(user));
    if let Some(realloc) = op.cast::<ReallocOp>(ir) {
        DeallocOp::build(realloc.source(ir)).insert(ir)?;
    }
    ir.erase(op);
    Ok(())
}

fn join_casts(op: CastOp, ir: &mut Builder<'_>) -> Rewrite {
    let source =
        MemRefs::cast_source(op.source(ir), ir).filter(|source| source.ty(ir).has_rank(ir));
    MemRefs::replace_with_cast(ir, op, source.ok_or(NoMatch)?)
}

fn simplify_dim(op: DimOp, ir: &mut Builder<'_>) -> Rewrite {
    let maker = op.source(ir).defining_op(ir).ok_or(NoMatch)?;
    if let Some(reshape) = maker.cast::<ReshapeOp>(ir) {
        // The list may change later, so it is read where the view is made.
        let (index, sizes) = (op.index(ir), reshape.shape(ir));
        let mut dominance = ods_runtime::analysis::Dominance::new();
        require(dominance.is_visible(ir, index, maker))?;
        return replace_with_listed_size(ir, *op, |ir, index| {
            LoadOp::build(sizes, &[index]).value(&mut ir.nested(InsertPoint::After(maker)))
        });
    }
    if let Some(cast) = maker.cast::<CastOp>(ir) {
        require(cast.source(ir).ty(ir).rank(ir).is_some_and(|rank| rank > 0))?;
        ir.set_operand(*op, 0, cast.source(ir));
        return Ok(());
    }
    let sizes = (maker.cast::<AllocOp>(ir).map(|alloc| alloc.dynamic_sizes(ir)))
        .or_else(|| maker.cast::<AllocaOp>(ir).map(|alloca| alloca.dynamic_sizes(ir)))
        .or_else(|| maker.cast::<ViewOp>(ir).map(|view| view.sizes(ir)))
        .or_else(|| maker.cast::<SubViewOp>(ir).map(|view| view.sizes(ir)));
    replace_with_dynamic_size(ir, *op, &Values::from(sizes.ok_or(NoMatch)?))
}

fn frees_stack(op: Op, ir: &Ir) -> bool {
    op.has_trait(ir, Traits::AUTOMATIC_ALLOCATION_SCOPE)
}

/// The op around `op`, if its region ends right after `op`.
fn holder_that_ends(op: Op, ir: &Ir) -> Option<Op> {
    op.next_op(ir).filter(|next| next.has_trait(ir, Traits::RETURN_LIKE)).and(op.parent_op(ir))
}

/// The stack buffers of a scope can be those of an outer one that ends with it. One of dynamic size
/// stays, since that size need not be valid where the scope does not run.
fn hoist_from_scope(op: AllocaScopeOp, ir: &mut Builder<'_>) -> Rewrite {
    let mut outermost = *op;
    loop {
        let holder = holder_that_ends(outermost, ir).ok_or(NoMatch)?;
        if frees_stack(holder, ir) {
            break;
        }
        let is_open = !holder.has_trait(ir, Traits::ISOLATED_FROM_ABOVE);
        require(is_open && holder.is::<DynRegionBranchOpInterface>(ir))?;
        outermost = holder;
    }
    let is_static = |inner: &Op| inner.is::<AllocaOp>(ir) && inner.operands(ir).is_empty();
    let buffers: Vec<Op> = op.body_region(ir).ops(ir).filter(is_static).collect();
    require(outermost != *op && !buffers.is_empty())?;
    buffers.into_iter().for_each(|buffer| ir.insert(buffer, InsertPoint::Before(outermost)));
    Ok(())
}

/// A scope is needless if one around it ends at once, or if nothing in it may make a stack buffer.
fn inline_scope(op: AllocaScopeOp, ir: &mut Builder<'_>) -> Rewrite {
    let (body, _) = body_and_end(op.body_region(ir), ir)?;
    if holder_that_ends(*op, ir).is_some_and(|holder| frees_stack(holder, ir)) {
        return replace_with_body(ir, op, body, &[]);
    }
    let mut walk = op.walk(ir);
    walk.next();
    while let Some(inner) = walk.next() {
        let allocates = |effects: ods_runtime::EffectList| {
            effects.iter().any(|effect| effect.kind == EffectKind::Allocate)
        };
        require(
            inner.is::<AllocOp>(ir)
                || inner.own_effects(ir).is_some_and(|effects| !allocates(effects)),
        )?;
        if frees_stack(inner, ir) {
            walk.skip_regions();
        }
    }
    replace_with_body(ir, op, body, &[])
}
