//! Drops each result of a function that is always the same argument, perhaps under a `memref.cast`.
//!
//! The callers use what they passed instead. A function that anything but a call refers to is left alone.

#[rustfmt::skip]
mod generated;

use ods_defs::func::FuncOp;
use ods_defs::memref::{self, CastOp};
use ods_runtime::analysis::{SymbolUses, exits};
use ods_runtime::pass::PassInfo;
use ods_runtime::prelude::*;
use ods_runtime::{FunctionType, SymbolVisibility};
use rustc_hash::FxHashMap;

use crate::signature::{RESULT_ATTRS, all_calls, attr_lists, rebuild, set_attr_lists};

pub use self::generated::*;

/// `--drop-equivalent-buffer-results`.
pub const PASS: PassInfo = DropEquivalentBufferResults::INFO;

impl Run for DropEquivalentBufferResults {
    fn run(&self, module: Op, ir: &mut Ir) -> Result {
        drop_equivalent_buffer_results(module, ir, self.modify_public_functions)
    }
}

/// Drops such results from the functions directly in `module`; from public ones only if asked to.
pub fn drop_equivalent_buffer_results(
    module: Op,
    ir: &mut Ir,
    modify_public_functions: bool,
) -> Result {
    let symbols = SymbolUses::of(module, ir);
    let members = module.regions(ir).iter().flat_map(|region| region.ops(ir));
    let may_change = |function: &FuncOp| {
        modify_public_functions || function.symbol_visibility(ir) != SymbolVisibility::Public
    };
    let functions = members.filter_map(|op| op.cast(ir)).filter(may_change);
    let functions: Vec<_> = functions
        .filter_map(|function| Some((function, all_calls(function, &symbols, ir)?)))
        .collect();
    functions.into_iter().try_for_each(|(function, calls)| drop_results(function, &calls, ir))
}

fn drop_results(function: FuncOp, calls: &[Op], ir: &mut Ir) -> Result {
    let returns: Vec<Op> = exits(function.body(ir), ir).collect();
    let origins = arguments_and_casts(function, ir);
    let signature = function.function_type(ir);
    let arguments: Vec<Option<usize>> = (0..signature.results(ir).len())
        .map(|index| returned_argument(function, &returns, index, &origins, ir))
        .collect();
    if arguments.iter().all(Option::is_none) {
        return Ok(());
    }
    for op in returns {
        ir.set_operands(op, &kept(op.operands(ir), &arguments));
    }
    let types = kept(signature.results(ir), &arguments);
    let signature = FunctionType::new(ir, signature.inputs(ir), &types);
    function.set_function_type(ir, signature);
    drop_result_attrs(*function, &arguments, ir);
    calls.iter().try_for_each(|&call| update_call(call, &types, &arguments, ir))
}

/// The argument that each value is, perhaps under casts.
fn arguments_and_casts(function: FuncOp, ir: &Ir) -> FxHashMap<Value, Value> {
    let mut origins = FxHashMap::default();
    for &argument in function.body(ir).arguments(ir) {
        let mut pending: Values = smallvec![argument];
        while let Some(value) = pending.pop() {
            origins.insert(value, argument);
            let casts = value.users(ir).filter(|user| user.is::<CastOp>(ir));
            pending.extend(casts.map(|cast| cast.result(ir, 0)));
        }
    }
    origins
}

/// The position of the argument that all of `returns` give at `index`.
fn returned_argument(
    function: FuncOp,
    returns: &[Op],
    index: usize,
    origins: &FxHashMap<Value, Value>,
    ir: &Ir,
) -> Option<usize> {
    let origin = |op: &Op| origins.get(&op.operand(ir, index)).copied();
    let argument = origin(returns.first()?)?;
    let (from, to) = (argument.ty(ir), function.function_type(ir).results(ir)[index]);
    let is_droppable = (from == to || memref::can_cast(ir, from, to))
        && returns.iter().all(|op| origin(op) == Some(argument));
    is_droppable.then(|| argument.position(ir))
}

fn update_call(call: Op, types: &[Type], arguments: &[Option<usize>], ir: &mut Ir) -> Result {
    let builder = &mut Builder::at(ir, InsertPoint::Before(call));
    let new = rebuild(builder, call, types)?;
    drop_result_attrs(new, arguments, builder);
    let (mut values, mut remaining) = (Values::new(), 0..);
    for (index, &argument) in arguments.iter().enumerate() {
        let Some(argument) = argument else {
            values.extend(remaining.next().map(|index| new.result(builder, index)));
            continue;
        };
        let (passed, ty) =
            (call.operand(builder, argument), call.result(builder, index).ty(builder));
        values.push(match passed.ty(builder) == ty {
            true => passed,
            false => CastOp::build(ty, passed).value(builder)?,
        });
    }
    builder.replace_op(call, &values);
    Ok(())
}

fn drop_result_attrs(op: Op, arguments: &[Option<usize>], ir: &mut Ir) {
    let lists = kept(&attr_lists(op, RESULT_ATTRS, arguments.len(), ir), arguments);
    set_attr_lists(op, RESULT_ATTRS, &lists, ir);
}

/// Of one item for each result, those of the results that stay.
fn kept<T: Copy>(items: &[T], arguments: &[Option<usize>]) -> Vec<T> {
    let items = items.iter().zip(arguments);
    items.filter(|(_, argument)| argument.is_none()).map(|(&item, _)| item).collect()
}
