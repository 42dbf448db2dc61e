//! Puts the body of a callee in the place of one call.
//!
//! No dialect has to say which of its ops may be inlined: the ops are verified in their new place,
//! and all is undone if they do not fit there.

use super::layout::BlockLayout;
use crate::interfaces::{BranchOpInterfaceVtable, DynCallOpInterface, DynCallableOpInterface};
use crate::prelude::*;
use crate::rewrite::{Failure, Rewrite};
use crate::{Arity, LocationKind, Mapping, OpInfo, Presence};

/// How many calls a location may tell of. Beyond that, those in the middle are left out.
const MAX_CALL_SITES: usize = 16;

/// What happens to the body of the callee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InlineMode {
    /// It stays, and the caller gets a copy.
    Copy,
    /// The caller takes it, and the callee is left empty, to be erased.
    Move,
}

/// Replaces `call` with the body of `callee`, and gives the calls that came with it. References
/// to symbols stay as they are.
///
/// # Errors
/// The body does not fit there; the failure says why. Nothing has changed then.
pub fn inline_call(
    call: DynCallOpInterface,
    callee: DynCallableOpInterface,
    mode: InlineMode,
    ir: &mut Ir,
) -> Rewrite<Vec<DynCallOpInterface>> {
    let mut layout = BlockLayout::default();
    inline_unordered(call, callee, mode, &mut layout, ir).inspect(|_| layout.apply(ir))
}

/// As [`inline_call`], but leaves the order of the new blocks to `layout`.
pub(super) fn inline_unordered(
    call: DynCallOpInterface,
    callee: DynCallableOpInterface,
    mode: InlineMode,
    layout: &mut BlockLayout,
    ir: &mut Ir,
) -> Rewrite<Vec<DynCallOpInterface>> {
    let body = callee.callable_region(ir).ok_or(Failure::because("the callee has no body"))?;
    let holder = call.parent_op(ir).filter(|holder| holder.is_registered(ir));
    let holder = holder.ok_or(Failure::because("the op around the call is not known"))?;
    let arguments = Values::from_slice(&call.operands(ir)[call.call_arguments(ir)]);
    let is_exit = |op: &Op| op.successors(ir).is_empty();
    let mut exits = body.blocks(ir).iter().filter_map(|block| block.last_op(ir)).filter(is_exit);
    let returns = |exit: Op| {
        exit.has_trait(ir, Traits::RETURN_LIKE) && exit.operands(ir).len() == call.results(ir).len()
    };
    let refusal = if !callee.has_trait(ir, Traits::ISOLATED_FROM_ABOVE) {
        Some("the callee is not isolated from above")
    } else if callee.is_ancestor_of(ir, *call) {
        Some("the callee holds the call")
    } else if call.has_trait(ir, Traits::TERMINATOR) || !call.regions(ir).is_empty() {
        Some("the call ends its block, or has regions")
    } else if arguments.len() != body.arguments(ir).len() || !exits.all(returns) {
        Some("the callee does not take and return what the call says")
    } else if !body.walk(ir).all(|op| op.is_registered(ir)) {
        Some("the callee holds ops that are not known")
    } else {
        None
    };
    drop(exits);
    if let Some(reason) = refusal {
        return Err(Failure::because(reason));
    }
    ir.attempt(|ir| {
        let source = match mode {
            InlineMode::Move => body,
            InlineMode::Copy => {
                let copy = ir.create_region();
                ir.clone_region(body, copy, &mut Mapping::new());
                copy
            }
        };
        let (site, ops) = (call.location(ir), source.ops(ir).collect::<Vec<_>>());
        ir.map_locations(&ops, |location, context| called_from(location, site, context));
        let builder = &mut Builder::at(ir, InsertPoint::Before(*call));
        let types: Types =
            source.arguments(builder).iter().map(|value| value.ty(builder)).collect();
        let arguments = cast_all(call, &arguments, &types, builder)?;
        let (head, mut blocks) = (call.parent_block(builder), source.blocks(builder)[1..].to_vec());
        let has_blocks = !blocks.is_empty();
        let results = match has_blocks {
            false => builder.inline_body(source.blocks(builder)[0], &arguments),
            true => splice_blocks(*call, source, &arguments, builder)?,
        };
        builder.clear_region(source);
        let builder = &mut Builder::at(builder, InsertPoint::Before(*call));
        let types: Types = call.result_types(builder).collect();
        let results = cast_all(call, &results, &types, builder)?;
        blocks.extend(call.parent_block(ir));
        ir.replace_op(call, &results);
        let inlined = ops.iter().filter(|op| op.is_live(ir)).flat_map(|op| op.walk(ir));
        // What was valid in one function is valid directly in another of the same kind.
        if holder.info(ir) != callee.info(ir) {
            let around = [holder].into_iter().filter(|_| has_blocks);
            let misfit = around.chain(inlined.clone()).find_map(|op| op.verify_shallow(ir).err());
            misfit.map_or(Ok(()), |error| Err(Failure::because(error.to_string())))?;
        }
        if let Some(head) = head.filter(|_| has_blocks) {
            layout.split(head.parent_region(ir).expect("the call had a holder"), head, blocks);
        }
        Ok(inlined.filter_map(|op| op.cast(ir)).collect())
    })
}

fn cast_all(
    call: DynCallOpInterface,
    values: &[Value],
    types: &[Type],
    builder: &mut Builder<'_>,
) -> Rewrite<Values> {
    let cast = |(&value, &ty): (&Value, &Type)| match value.ty(builder) == ty {
        true => Ok(value),
        false => (call.cast_at_call(builder, value, ty))
            .ok_or(Failure::because("the types differ, and the call has no cast for them")),
    };
    values.iter().zip(types).map(cast).collect()
}

/// Splits the block at `call`, and puts the blocks of `source` in between. Gives what they return.
fn splice_blocks(
    call: Op,
    source: Region,
    arguments: &[Value],
    builder: &mut Builder<'_>,
) -> Rewrite<Values> {
    let ir: &mut Ir = builder;
    let ends: Vec<Op> = source.blocks(ir).iter().filter_map(|block| block.last_op(ir)).collect();
    let jump = ends.iter().find_map(|&end| jump_beside(end, ir));
    let jump = jump.ok_or(Failure::because("the callee's dialects have no plain branch"))?;
    let head = call.parent_block(ir).filter(|block| block.terminator(ir).is_some());
    let (head, region) =
        (head.zip(call.parent_region(ir)).filter(|(_, region)| !region.is_graph(ir)))
            .ok_or(Failure::because("the call's region cannot have several blocks"))?;
    let (entry, rest) = (source.blocks(ir)[0], ir.create_block());
    ir.move_ops_from(call, rest);
    ir.inline_block(entry, InsertPoint::End(head), arguments);
    ir.move_blocks(source, region);
    ir.append_block(region, rest);
    let exits: Vec<Op> = ends.into_iter().filter(|end| end.successors(ir).is_empty()).collect();
    let types: Types = match exits.first() {
        Some(exit) => exit.operand_types(ir).collect(),
        None => call.result_types(ir).collect(),
    };
    for exit in exits {
        let mut state = OpState::new(jump, exit.location(ir));
        state.add_operand_group(exit.operands(ir));
        state.successors.push(rest);
        Builder::at(ir, InsertPoint::Before(exit)).create(state)?;
        ir.erase(exit);
    }
    Ok(types.into_iter().map(|ty| ir.add_argument(rest, ty, call.location(ir))).collect())
}

/// The op of the dialect of `op` that only goes to a block and passes values to it.
fn jump_beside(op: Op, ir: &Ir) -> Option<&'static OpInfo> {
    ir.dialect_of(op.name(ir))?.ops.iter().copied().find(|&info| {
        matches!(info.successors, [only] if !only.is_variadic)
            && matches!(info.operands, [only] if only.arity == Arity::Variadic)
            && info.results.is_empty()
            && info.regions.is_empty()
            && info.attributes.iter().all(|slot| !matches!(slot.presence, Presence::Required))
            && ir.vtable::<BranchOpInterfaceVtable>(info).is_some()
    })
}

/// `location`, as reached through a call at `site`.
fn called_from(location: Location, site: Location, context: &Context) -> Location {
    let parts = |location: Location| match location.kind(context) {
        LocationKind::CallSite { callee, caller } => Some([callee, caller]),
        _ => None,
    };
    let (mut count, mut pending) =
        (0, smallvec::SmallVec::<[Location; 8]>::from_slice(&[location, site]));
    while let Some(next) = pending.pop().filter(|_| count < MAX_CALL_SITES) {
        pending.extend(parts(next).inspect(|_| count += 1).into_iter().flatten());
    }
    let end = |start: Location, side: usize| {
        std::iter::successors(Some(start), |&at| Some(parts(at)?[side])).last().unwrap_or(start)
    };
    match count < MAX_CALL_SITES {
        true => Location::call_site(context, location, site),
        false => Location::call_site(context, end(location, 0), end(site, 1)),
    }
}
