//! Turns the ranked memrefs that a function returns into arguments, which its callers allocate.
//!
//! A function without a body, or one that anything but a call refers to, is left alone.

#[rustfmt::skip]
mod generated;

use ods_defs::func::FuncOp;
use ods_defs::memref::AllocOp;
use ods_runtime::analysis::{SymbolUses, exits};
use ods_runtime::prelude::*;
use ods_runtime::{EffectKind, FunctionType, MemRefType, Name, SymbolVisibility};
use rustc_hash::FxHashSet;

pub use self::generated::*;
use crate::bufferize::{Hooks, Memory};
use crate::signature::{
    ARGUMENT_ATTRS, RESULT_ATTRS, all_calls, attr_lists, rebuild, set_attr_lists,
};

/// A result that becomes an argument.
struct OutParam {
    index: usize,
    ty: MemRefType,
    /// The allocation in the function that the argument replaces. Without one, returns copy.
    hoisted: Option<AllocOp>,
    /// The position of the argument that gives each dynamic size.
    sizes: Vec<usize>,
    alignment: Option<i64>,
}

impl Run for BufferResultsToOutParams {
    fn run(&self, module: Op, ir: &mut Ir) -> Result {
        self.run_with_hooks(module, ir, &Hooks::default())
    }
}

impl BufferResultsToOutParams {
    /// Runs the pass, and allocates, casts and copies by way of `hooks`.
    ///
    /// # Errors
    /// A caller cannot know the sizes of a result, or a hook fails.
    pub fn run_with_hooks(&self, module: Op, ir: &mut Ir, hooks: &Hooks) -> Result {
        let (symbols, mut changes) = (SymbolUses::of(module, ir), Vec::new());
        for function in module.region(ir, 0).ops(ir).filter_map(|op| op.cast::<FuncOp>(ir)) {
            let is_public = function.symbol_visibility(ir) == SymbolVisibility::Public;
            let may_change =
                !function.body(ir).is_empty(ir) && (self.modify_public_functions || !is_public);
            if let Some(calls) = all_calls(function, &symbols, ir).filter(|_| may_change) {
                let params = self.out_params(function, ir);
                let is_unknown =
                    |it: &&OutParam| it.hoisted.is_none() && !it.ty.has_static_shape(ir);
                if let Some((call, param)) = calls.first().zip(params.iter().find(is_unknown)) {
                    let problem = format!(
                        "cannot create out param for dynamically shaped result #{}",
                        param.index
                    );
                    let hint =
                        "'hoist-dynamic-allocs' allows an allocation whose sizes are arguments";
                    return Err(call.error(ir, problem).note(function.location(ir), hint));
                }
                changes.extend((!params.is_empty()).then_some((function, params, calls)));
            }
        }
        let memory = Memory { hooks, alignment: None };
        for (function, params, calls) in changes {
            self.update_function(function, &params, memory, ir)?;
            for call in calls {
                let builder = &mut Builder::at(ir, InsertPoint::Before(call));
                update_call(call, &params, memory, builder)
                    .map_err(|error| call.blame(builder, error))?;
            }
        }
        Ok(())
    }

    fn out_params(&self, function: FuncOp, ir: &Ir) -> Vec<OutParam> {
        let (body, mut taken) = (function.body(ir), FxHashSet::default());
        let returns: Vec<Op> = exits(body, ir).collect();
        let position = |size: &Value| {
            let is_argument =
                size.defining_op(ir).is_none() && size.parent_block(ir) == body.entry(ir);
            is_argument.then(|| size.position(ir))
        };
        let param = |(index, ty): (usize, &Type)| {
            let ty = ty.cast::<MemRefType>(ir)?;
            let hoisted = sole_allocation(&returns, index, body, ir).filter(|op| {
                let sizes = op.dynamic_sizes(ir);
                let is_wanted = match sizes.is_empty() {
                    true => self.hoist_static_allocs,
                    false => {
                        self.hoist_dynamic_allocs && sizes.iter().all(|it| position(it).is_some())
                    }
                };
                is_wanted && taken.insert(**op)
            });
            let sizes = hoisted.iter().flat_map(|op| op.dynamic_sizes(ir)).filter_map(position);
            let alignment = hoisted.and_then(|op| op.alignment(ir));
            Some(OutParam { index, ty, hoisted, sizes: sizes.collect(), alignment })
        };
        function.function_type(ir).results(ir).iter().enumerate().filter_map(param).collect()
    }

    fn update_function(
        &self,
        function: FuncOp,
        params: &[OutParam],
        memory: Memory<'_>,
        ir: &mut Ir,
    ) -> Result {
        let (body, signature) = (function.body(ir), function.function_type(ir));
        let (entry, returns) = (body.blocks(ir)[0], Vec::from_iter(exits(body, ir)));
        let (inputs, results) = (signature.inputs(ir).len(), signature.results(ir).len());
        move_attrs(*function, [inputs, results], params, self.add_result_attr, ir);
        let types = kept(signature.results(ir), params);
        for param in params {
            let argument = ir.add_argument(entry, *param.ty, function.location(ir));
            if let Some(allocation) = param.hoisted {
                ir.replace_op(*allocation, &[argument]);
                continue;
            }
            for &op in &returns {
                let result = op.operand(ir, param.index);
                let copied =
                    memory.copy(&mut Builder::at(ir, InsertPoint::Before(op)), result, argument);
                copied.map_err(|error| op.blame(ir, error))?;
            }
        }
        returns.into_iter().for_each(|op| ir.set_operands(op, &kept(op.operands(ir), params)));
        let signature = FunctionType::new(ir, &Vec::from_iter(entry.argument_types(ir)), &types);
        function.set_function_type(ir, signature);
        Ok(())
    }
}

/// The allocation that each of `returns` gives at `index`, if it runs once and is not freed there.
fn sole_allocation(returns: &[Op], index: usize, body: Region, ir: &Ir) -> Option<AllocOp> {
    let buffer = returns.first()?.operand(ir, index);
    buffer.defined_by::<AllocOp>(ir).filter(|op| {
        op.parent_block(ir) == body.entry(ir)
            && op.symbol_operands(ir).is_empty()
            && returns.iter().all(|other| other.operand(ir, index) == buffer)
            && !buffer.users(ir).any(|user| user.has_effect(ir, EffectKind::Free, buffer))
    })
}

fn update_call(
    call: Op,
    params: &[OutParam],
    memory: Memory<'_>,
    builder: &mut Builder<'_>,
) -> Result {
    let mut buffers = Values::new();
    for param in params {
        let sizes: Values = param.sizes.iter().map(|&index| call.operand(builder, index)).collect();
        let memory = Memory { alignment: param.alignment, ..memory };
        buffers.push(memory.allocate_as(builder, param.ty, &sizes)?);
    }
    let counts = [call.operands(builder).len(), call.results(builder).len()];
    let types = kept(&Types::from_iter(call.result_types(builder)), params);
    let new = rebuild(builder, call, &types)?;
    builder.splice_operands(new, counts[0]..counts[0], &buffers);
    move_attrs(new, counts, params, false, builder);
    let mut results = Values::from(new.results(builder));
    params.iter().zip(buffers).for_each(|(param, buffer)| results.insert(param.index, buffer));
    builder.replace_op(call, &results);
    Ok(())
}

/// Gives the new arguments of a function or a call the attributes of the results that they were.
fn move_attrs(
    op: Op,
    [inputs, results]: [usize; 2],
    params: &[OutParam],
    marks: bool,
    ir: &mut Ir,
) {
    let mut arguments = attr_lists(op, ARGUMENT_ATTRS, inputs, ir);
    let results = attr_lists(op, RESULT_ATTRS, results, ir);
    let mark =
        marks.then(|| NamedAttr { name: Name::new(ir, "bufferize.result"), value: Attr::UNIT });
    arguments.extend(params.iter().map(|param| {
        let entries = results[param.index].as_dictionary(ir).unwrap_or_default();
        Attr::dictionary(ir, &[entries, mark.as_slice()].concat())
    }));
    set_attr_lists(op, ARGUMENT_ATTRS, &arguments, ir);
    set_attr_lists(op, RESULT_ATTRS, &kept(&results, params), ir);
}

/// Of one item for each result, those of the results that stay.
fn kept<T: Copy>(items: &[T], params: &[OutParam]) -> Vec<T> {
    let stays = |index: &usize| params.binary_search_by_key(index, |param| param.index).is_err();
    (0..items.len()).filter(stays).map(|index| items[index]).collect()
}
