//! Changes what ops and functions take and give, with all that must follow.

use ods_defs::func::{CallOp, FuncOp};
use ods_runtime::FunctionType;
use ods_runtime::analysis::{SymbolUse, SymbolUses};
use ods_runtime::prelude::*;

/// The calls of `function`, unless anything else refers to it.
pub fn all_calls(function: FuncOp, symbols: &SymbolUses, ir: &Ir) -> Option<Vec<Op>> {
    let call = |at: SymbolUse| {
        (at.user.cast::<CallOp>(ir)?.callee_attr(ir) == at.reference).then_some(at.user)
    };
    symbols.uses(*function).map(call).collect()
}

/// Builds an op like `op` with other results, and hands it the blocks of `op`.
pub fn rebuild(builder: &mut Builder<'_>, op: Op, result_types: &[Type]) -> Result<Op> {
    let mut state = OpState::like(op, builder);
    state.result_types = result_types.into();
    for index in 0..op.regions(builder).len() {
        let (old, new) = (op.region(builder, index), builder.create_region());
        builder.move_blocks(old, new);
        state.regions.push(new);
    }
    builder.create(state)
}

/// Replaces `op` with one that has results of `types` after its own.
pub fn with_more_results(op: Op, types: &[Type], ir: &mut Ir) -> Result<Op> {
    let all: Types = op.result_types(ir).chain(types.iter().copied()).collect();
    let new = rebuild(&mut Builder::at(ir, InsertPoint::Before(op)), op, &all)?;
    let kept = Values::from(&new.results(ir)[..op.results(ir).len()]);
    ir.replace_op(op, &kept);
    Ok(new)
}

/// Adds `values` to the operands of `op`: to the group that goes up to `end`, or else to the last.
pub fn append_operands(op: Op, end: Option<usize>, values: &[Value], ir: &mut Ir) {
    let Some(end) = end else {
        let group = op.info(ir).operands.len().saturating_sub(1);
        let operands = [op.operand_group(ir, group), values].concat();
        return ir.set_operand_group(op, group, &operands);
    };
    let mut lists = op.operand_lists(ir);
    lists[end - 1].extend_from_slice(values);
    ir.expand_operands(op, &lists);
}

/// Gives `function` and its `calls` more results, which its returns must have already.
pub fn append_results(function: FuncOp, calls: &[Op], types: &[Type], ir: &mut Ir) -> Result {
    let signature = function.function_type(ir);
    let results = [signature.results(ir), types].concat();
    let signature = FunctionType::new(ir, signature.inputs(ir), &results);
    function.set_function_type(ir, signature);
    let mut changed = vec![*function];
    for &call in calls {
        changed.push(with_more_results(call, types, ir)?);
    }
    for op in changed {
        let lists = attr_lists(op, RESULT_ATTRS, results.len(), ir);
        set_attr_lists(op, RESULT_ATTRS, &lists, ir);
    }
    Ok(())
}

/// The attribute of a function or a call that has a dictionary for each argument.
pub const ARGUMENT_ATTRS: &str = "arg_attrs";
/// The same for each result.
pub const RESULT_ATTRS: &str = "res_attrs";

/// The dictionaries in one of those, with empty ones up to `count`.
pub fn attr_lists(op: Op, name: &str, count: usize, ir: &Ir) -> Vec<Attr> {
    let mut lists = op.attr(ir, name).and_then(|it| it.as_array(ir)).unwrap_or_default().to_vec();
    lists.resize(count, Attr::dictionary(ir, &[]));
    lists
}

/// Sets one of those, or removes it if all of `lists` are empty.
pub fn set_attr_lists(op: Op, name: &str, lists: &[Attr], ir: &mut Ir) {
    let empty = Attr::dictionary(ir, &[]);
    let lists = lists.iter().any(|&list| list != empty).then(|| Attr::array(ir, lists));
    ir.set_attr(op, name, lists);
}
