//! What the ops have in common that run one of their regions once.

use ods_runtime::RegionStyle;
use ods_runtime::interfaces::{RegionSuccessor, RegionSuccessors};

use super::rewrite::*;

/// Control enters any one region, or skips an empty one, and then leaves the op.
pub(crate) fn choose_one(op: Op, ir: &Ir, from: Option<Region>) -> RegionSuccessors {
    let leave = || RegionSuccessor::leave(op.results(ir));
    let choose = |&region: &Region| {
        if region.is_empty(ir) { leave() } else { RegionSuccessor::enter(region, &[]) }
    };
    match from {
        Some(_) => smallvec![leave()],
        None => op.regions(ir).iter().map(choose).collect(),
    }
}

/// Whether control may go from `from` to `to`, in an op whose first operand selects a region.
#[cfg(feature = "scf")]
pub(crate) fn may_branch<T: TypedOp>(
    op: T,
    ir: &Ir,
    from: Op,
    constants: &[Option<Attr>],
    to: Option<Region>,
    region_for: fn(T, &Ir, i64) -> usize,
) -> bool {
    let selector = (from == *op).then(|| constants[0]?.as_int(ir)).flatten();
    let chosen = selector.map(|selector| op.region(ir, region_for(op, ir, selector)));
    chosen.is_none_or(|chosen| to == Some(chosen).filter(|region| !region.is_empty(ir)))
}

/// Reads the end of an `if`: its result types, `{..} else {..}` and its attributes.
pub(crate) fn parse_branches(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    state.result_types.extend(parser.optional_arrow_type_list()?);
    parser.terminated_region(&[], state)?;
    if parser.eat_keyword("else") {
        parser.terminated_region(&[], state)?;
    } else {
        state.regions.push(parser.ir_mut().create_region());
    }
    parser.attr_dict(state)
}

/// Prints the two regions of an `if`, and the attributes that are not inherent.
pub(crate) fn print_branches(op: Op, printer: &mut OpPrinter<'_>) {
    let ir = printer.ir();
    let style = RegionStyle::BODY.with_terminator(!op.results(ir).is_empty());
    for (before, &region) in [" ", " else "].into_iter().zip(op.regions(ir)) {
        if !region.is_empty(ir) {
            printer.write(before);
            printer.region(region, style);
        }
    }
    printer.named_attrs(op.discardable_attrs(ir));
}

/// Removes the second region of an `if` without results, if nothing happens there.
pub(crate) fn erase_empty_else(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let otherwise = op.region(ir, 1);
    require(op.results(ir).is_empty() && !otherwise.is_empty(ir) && does_nothing(otherwise, ir))?;
    ir.clear_region(otherwise);
    Ok(())
}

/// Puts the region at `index`, which may be empty, in the place of `op`.
pub(crate) fn replace_with_region(ir: &mut Builder<'_>, op: Op, index: usize) -> Rewrite {
    match op.region(ir, index).entry(ir) {
        Some(block) => replace_with_body(ir, op, block, &[]),
        None => replace(ir, op, &[]),
    }
}
