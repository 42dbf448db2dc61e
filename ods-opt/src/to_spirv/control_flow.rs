//! Lowers `func` and `cf`.

use ods_defs::spirv::{self, FunctionControl};
use ods_defs::{cf, func};
use ods_runtime::rewrite::{Rewrite, require};
use ods_runtime::{FunctionType, prelude::*};

use super::{Lowering, Rewriter};

/// Adds the patterns for `func`. A SPIR-V function has at most one result.
pub fn add_function_patterns(lowering: &mut Lowering<'_>) {
    lowering.add(function);
    lowering.add(|op: func::ReturnOp, operands, rewriter| {
        require(spirv::is_in_function(*op, rewriter) && operands.len() <= 1)?;
        match operands.first() {
            Some(&value) => _ = spirv::ReturnValueOp::build(value).insert(rewriter)?,
            None => _ = spirv::ReturnOp::build().insert(rewriter)?,
        }
        rewriter.erase(op);
        Ok(())
    });
    lowering.add(|op: func::CallOp, operands, rewriter| {
        let types = rewriter.convert_result_types(op)?;
        require(types.len() <= 1)?;
        let callee = op.callee(rewriter).to_owned();
        let call = spirv::FunctionCallOp::build(types.first().copied(), &callee, operands)
            .insert(rewriter)?;
        let results = Values::from(call.results(rewriter));
        rewriter.replace_op(op, &results);
        Ok(())
    });
}

fn function(op: func::FuncOp, _: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let signature = op.function_type(rewriter);
    let inputs = Types::from_slice(signature.inputs(rewriter));
    let results = Types::from_slice(signature.results(rewriter));
    let (inputs, results) = (rewriter.convert_types(inputs)?, rewriter.convert_types(results)?);
    require(results.len() <= 1)?;
    let (signature, name) =
        (FunctionType::new(rewriter, &inputs, &results), op.sym_name(rewriter).to_owned());
    let converted =
        spirv::FuncOp::build(signature, &name, FunctionControl::NONE).insert(rewriter)?;
    let inherent =
        op.inherent_attrs(rewriter).map(|(name, value)| NamedAttr::new(rewriter, name, value));
    let attrs: Vec<NamedAttr> =
        inherent.chain(op.discardable_attrs(rewriter).iter().copied()).collect();
    let context = rewriter.context().clone();
    for attr in attrs.into_iter().filter(|attr| attr.name.as_str(&context) != "function_type") {
        rewriter.set_attr(*converted, attr.name.as_str(&context), attr.value);
    }
    let body = converted.body(rewriter);
    rewriter.move_blocks(op.body(rewriter), body);
    rewriter.convert_region(body)?;
    rewriter.erase(op);
    Ok(())
}

/// Adds the patterns for `cf`.
pub fn add_branch_patterns(lowering: &mut Lowering<'_>) {
    lowering.add(|op: cf::BranchOp, operands, rewriter| {
        let target = op.dest(rewriter);
        rewriter.convert_block(target)?;
        spirv::BranchOp::build(operands, target).insert(rewriter)?;
        rewriter.erase(op);
        Ok(())
    });
    lowering.add(|op: cf::CondBranchOp, operands, rewriter| {
        let (if_true, if_false) = (op.true_dest(rewriter), op.false_dest(rewriter));
        rewriter.convert_block(if_true)?;
        rewriter.convert_block(if_false)?;
        let named = op.named_operands(rewriter, operands);
        spirv::BranchConditionalOp::build(
            named.condition,
            named.true_dest_operands,
            named.false_dest_operands,
            if_true,
            if_false,
        )
        .insert(rewriter)?;
        rewriter.erase(op);
        Ok(())
    });
}
