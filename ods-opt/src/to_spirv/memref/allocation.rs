//! Lowers allocations of static size: a workgroup's to a global variable, a function's to a local one.

use std::cell::RefCell;

use ods_defs::memref;
use ods_defs::spirv::{self, StorageClass};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, Rewrite, require};
use rustc_hash::FxHashMap;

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
    let names = Names::default();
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

/// The next free number for workgroup memory in each symbol table.
#[derive(Default)]
struct Names(RefCell<FxHashMap<Op, u64>>);

impl Names {
    fn fresh(&self, table: Op, ir: &Ir) -> String {
        let taken =
            |op: Op| op.symbol_name(ir)?.strip_prefix(WORKGROUP_PREFIX)?.parse::<u32>().ok();
        let first_free = || {
            table
                .region(ir, 0)
                .ops(ir)
                .filter_map(taken)
                .max()
                .map_or(0, |last| u64::from(last) + 1)
        };
        let mut numbers = self.0.borrow_mut();
        let next = numbers.entry(table).or_insert_with(first_free);
        *next += 1;
        format!("{WORKGROUP_PREFIX}{}", *next - 1)
    }
}

fn workgroup_memory(op: memref::AllocOp, names: &Names, rewriter: &mut Rewriter<'_>) -> Rewrite {
    require_static(op.memref(rewriter), StorageClass::Workgroup, rewriter)?;
    let ty = rewriter.convert_result_types(op)?[0];
    let table = op.nearest_symbol_table(rewriter).ok_or(NoMatch)?;
    let (name, top) =
        (names.fresh(table, rewriter), table.region(rewriter, 0).entry(rewriter).ok_or(NoMatch)?);
    spirv::GlobalVariableOp::build(ty, &name)
        .insert(&mut rewriter.nested(InsertPoint::Start(top)))?;
    let address = spirv::AddressOfOp::build(ty, &name).value(rewriter)?;
    rewriter.replace_op(op, &[address]);
    Ok(())
}
