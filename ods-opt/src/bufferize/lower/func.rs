//! Rewrites the ops of `func`.
//!
//! A signature is settled once a call relies on it. Until then, its results can take the layouts of
//! the buffers that are returned.

use ods_defs::bufferization::{BUFFER_LAYOUT, ToBufferOp, WRITABLE, is_tensor_like};
use ods_defs::func::{CallOp, FuncOp, ReturnOp};
use ods_defs::memref;
use ods_runtime::analysis::exits;
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;
use ods_runtime::{BaseMemRefType, DictionaryAttr, FunctionType, MemRefType};

use super::{Lower, reshaped_like};
use crate::bufferize::Rewriter;
use crate::signature::rebuild;

impl Lower for FuncOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        if value.parent_block(rewriter) == self.body(rewriter).entry(rewriter) {
            input_type(self, value.position(rewriter), rewriter)
        } else {
            rewriter.default_buffer_type(value)
        }
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let (ctx, signature) = (rewriter.ctx(), self.function_type(rewriter));
        let inputs =
            (0..signature.inputs(ctx).len()).map(|index| input_type(self, index, rewriter));
        let inputs: Types = inputs.collect::<Result<_>>()?;
        let body = self.body(rewriter);
        rewriter.retype_blocks(body)?;
        let returns: Vec<Op> = exits(body, rewriter).collect();
        let mut outputs = Types::from_slice(signature.results(ctx));
        for (index, output) in outputs.iter_mut().enumerate() {
            if is_tensor_like(ctx, *output) {
                *output = return_buffers(self, &returns, index, rewriter)?;
            }
        }
        self.set_function_type(rewriter, FunctionType::new(ctx, &inputs, &outputs));
        remove_hints(self, rewriter);
        Ok(())
    }
}

impl Lower for ReturnOp {}

impl Lower for CallOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let returned = output_type(callee(self, rewriter)?, value.position(rewriter), rewriter)?;
        match returned.cast::<BaseMemRefType>(rewriter) {
            Some(memref) if returned.shape(rewriter) != value.ty(rewriter).shape(rewriter) => {
                reshaped_like(rewriter, memref, value.ty(rewriter))
            }
            _ => Ok(returned),
        }
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let callee = callee(self, rewriter)?;
        for operand in self.operand_uses(rewriter) {
            let value = operand.value(rewriter);
            if rewriter.is_tensor(value) {
                let buffer = rewriter.buffer(value)?;
                let buffer =
                    rewriter.cast_or_copy(buffer, input_type(callee, operand.index, rewriter)?)?;
                rewriter.set_operand(*self, operand.index, buffer);
            }
        }
        let types =
            (0..self.results(rewriter).len()).map(|index| output_type(callee, index, rewriter));
        let types: Types = types.collect::<Result<_>>()?;
        let call = rebuild(rewriter, *self, &types)?;
        let mut results = Values::from_slice(call.results(rewriter));
        for (index, result) in results.iter_mut().enumerate() {
            let old = self.result(rewriter, index);
            if rewriter.is_tensor(old) {
                let ty = rewriter.buffer_type(old)?;
                *result = rewriter.create_cast(*result, ty)?;
            }
        }
        rewriter.replace_with_buffers(*self, &results)
    }
}

/// The function that `call` calls, whose signature is settled from now on.
fn callee(call: CallOp, rewriter: &mut Rewriter) -> Result<FuncOp> {
    let (ir, symbols) = rewriter.symbols();
    let callee = symbols.lookup(ir, *call, call.callee(ir));
    let Some(callee) = callee.and_then(|callee| callee.cast::<FuncOp>(ir)) else {
        bail!("calls '{}', which is not to be found", call.callee(ir));
    };
    rewriter.called_functions().insert(*callee);
    Ok(callee)
}

/// The type of an argument after bufferization, whether or not that has happened.
fn input_type(function: FuncOp, index: usize, rewriter: &Rewriter) -> Result<Type> {
    let declared = function.function_type(rewriter).inputs(rewriter)[index];
    let ty = boundary_type(function, declared, rewriter)?;
    let layout = (function.cast::<DynFunctionOpInterface>(rewriter))
        .filter(|_| ty != declared)
        .and_then(|function| function.argument_attr(rewriter, index, BUFFER_LAYOUT));
    if layout.is_none() {
        return Ok(ty);
    }
    let Some(memref) = ty.cast::<MemRefType>(rewriter) else {
        bail!("has '{BUFFER_LAYOUT}' on argument #{index}, which is no ranked tensor");
    };
    let ty = *memref.replace_layout(rewriter, layout);
    ty.verify(rewriter).map(|()| ty)
}

/// The type of a result once the signature is settled.
fn output_type(function: FuncOp, index: usize, rewriter: &Rewriter) -> Result<Type> {
    boundary_type(function, function.function_type(rewriter).results(rewriter)[index], rewriter)
}

fn boundary_type(function: FuncOp, ty: Type, rewriter: &Rewriter) -> Result<Type> {
    if !is_tensor_like(rewriter, ty) {
        return Ok(ty);
    }
    let options = rewriter.options();
    // Nothing could tell the memory space here, so it need not be inferred.
    let space = rewriter.default_memory_space(ty).unwrap_or_default();
    match &options.hooks.boundary_type {
        Some(hook) => hook(rewriter, *function, ty, space),
        None => {
            rewriter.converted_type(ty, options.function_boundary_layout.unwrap_or_default(), space)
        }
    }
}

/// Makes each of `returns` give a buffer as its operand at `index`, and tells their common type.
fn return_buffers(
    function: FuncOp,
    returns: &[Op],
    index: usize,
    rewriter: &mut Rewriter,
) -> Result<Type> {
    let (options, declared) = (rewriter.options(), output_type(function, index, rewriter)?);
    let may_infer = options.function_boundary_layout.is_none()
        && options.hooks.boundary_type.is_none()
        && !rewriter.called_functions().contains(&function);
    let precise =
        returns.iter().map(|op| precise_buffer(op.operand(rewriter, index), declared, rewriter));
    if may_infer
        && let Some(buffers) = precise.collect::<Option<Values>>()
        && let Some(ty) = buffers.first().map(|buffer| buffer.ty(rewriter))
        && rewriter.types_of(&buffers).all(|other| other == ty)
    {
        for (&op, buffer) in returns.iter().zip(buffers) {
            rewriter.set_operand(op, index, buffer);
        }
        return Ok(ty);
    }
    for &op in returns {
        let tensor = op.operand(rewriter, index);
        let buffer = rewriter.for_op(op, |rewriter| match rewriter.existing_buffer(tensor) {
            Some(buffer) => rewriter.cast_or_copy(buffer, declared),
            None => ToBufferOp::build(declared, tensor).value(rewriter),
        })?;
        rewriter.set_operand(op, index, buffer);
    }
    Ok(declared)
}

/// The buffer of `tensor` as it is before a last cast to `declared`, if no copy is needed.
fn precise_buffer(tensor: Value, declared: Type, rewriter: &Rewriter) -> Option<Value> {
    let buffer = rewriter.existing_buffer(tensor)?;
    let ty = buffer.ty(rewriter);
    match buffer.defined_by::<memref::CastOp>(rewriter) {
        Some(cast) if ty == declared => Some(cast.source(rewriter)),
        _ if !declared.is::<BaseMemRefType>(rewriter) => Some(buffer),
        _ => memref::cast_always_holds(rewriter, ty, declared).then_some(buffer),
    }
}

/// Removes the attributes of arguments that only steer bufferization.
fn remove_hints(function: FuncOp, ir: &mut Ir) {
    let Some(mut lists) = function.arg_attrs(ir) else {
        return;
    };
    for list in &mut lists {
        let mut entries = list.as_dictionary(ir).unwrap_or_default().to_vec();
        entries.retain(|entry| ![WRITABLE, BUFFER_LAYOUT].contains(&entry.name.as_str(ir)));
        *list = DictionaryAttr::new(ir, &entries);
    }
    let empty = DictionaryAttr::new(ir, &[]);
    function.set_arg_attrs(ir, lists.iter().any(|&list| list != empty).then_some(&lists));
}
