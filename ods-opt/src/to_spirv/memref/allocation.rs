//! Lowers allocations of static size: a workgroup's to a global variable, a function's to a local one.

use std::cell::RefCell;

use ods_defs::memref;
use ods_defs::spirv::{self, StorageClass};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, Rewrite, require};

use super::memref_type;
use crate::to_spirv::types::storage_class;
use crate::to_spirv::{Lowering, Rewriter};

const WORKGROUP_PREFIX: &str = "__workgroup_mem__";

pub(super) fn add_patterns(lowering: &mut Lowering<'_>) {
    lowering.add(|op: memref::AllocaOp, _, rewriter| {
        require_static(op.memref(rewriter), StorageClass::Function, rewriter)?;
        let ty = rewriter.convert_result_types(op)?[0];
        let variable = spirv::VariableOp::build(ty, StorageClass::Function).value(rewriter)?;
        rewriter.replace_op(op, &[variable]);
        Ok(())
    });
    let names = RefCell::new(SymbolTables::new());
    lowering.add(move |op: memref::AllocOp, _, rewriter| workgroup_memory(op, &names, rewriter));
    lowering.add(|op: memref::DeallocOp, _, rewriter| {
        require_static(op.memref(rewriter), StorageClass::Workgroup, rewriter)?;
        rewriter.erase(op);
        Ok(())
    });
}

fn require_static(memref: Value, storage: StorageClass, ir: &Ir) -> Rewrite {
    let ty = memref_type(memref, ir)?;
    require(ty.has_static_shape(ir) && storage_class(ty, ir) == Some(storage))
}

fn workgroup_memory(
    op: memref::AllocOp,
    names: &RefCell<SymbolTables>,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite {
    require_static(op.memref(rewriter), StorageClass::Workgroup, rewriter)?;
    let ty = rewriter.convert_result_types(op)?[0];
    let table = op.nearest_symbol_table(rewriter).ok_or(NoMatch)?;
    let name = names.borrow_mut().numbered_name(rewriter, table, WORKGROUP_PREFIX);
    let top = table.region(rewriter, 0).entry(rewriter).ok_or(NoMatch)?;
    spirv::GlobalVariableOp::build(ty, &name)
        .insert(&mut rewriter.nested(InsertPoint::Start(top)))?;
    let address = spirv::AddressOfOp::build(ty, &name).value(rewriter)?;
    rewriter.replace_op(op, &[address]);
    Ok(())
}
