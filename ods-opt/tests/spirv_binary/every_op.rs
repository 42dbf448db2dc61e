//! Each op of the dialect goes through a binary and comes back.

use std::collections::BTreeSet;
use std::fs;

use ods_defs::spirv::{
    AddressingModel, BranchOp, ConstantOp, FuncOp, FunctionControl, Instruction, MemoryModel,
    ModuleOp, Requirements, ReturnOp, SpirvDialect, VariableOp, VerCapExtAttr,
};
use ods_opt::spirv_binary::{deserialize, serialize};
use ods_runtime::prelude::*;
use ods_runtime::{FunctionType, Mapping, parse_source};

use crate::{MODULES, binary_of, case_text, new_ir};

/// The cases of the dialect's syntax that hold its regular ops.
const SYNTAX_CASES: [&str; 8] = [
    "arithmetic",
    "composites",
    "control_flow",
    "differences",
    "extended",
    "groups",
    "images",
    "memory",
];

#[test]
fn every_op_reads_back() {
    let mut missing: BTreeSet<_> = SpirvDialect::INFO.ops.iter().map(|info| info.name).collect();
    for name in SYNTAX_CASES {
        let path = format!("{}/tests/cases/spirv/{name}.mlir", env!("CARGO_MANIFEST_DIR"));
        let mut ir = new_ir();
        let root = parse_source(&mut ir, &path, &fs::read_to_string(&path).unwrap()).unwrap();
        let is_regular =
            |&op: &Op| Instruction::of(op, &ir).is_some_and(|instruction| instruction.is_regular);
        for op in root.walk(&ir).filter(is_regular).collect::<Vec<_>>() {
            check_alone(op, &mut ir).unwrap_or_else(|error| panic!("{}: {error}", op.display(&ir)));
            missing.remove(op.name(&ir));
        }
    }
    // What these read back as is in their `.out` files.
    for name in MODULES {
        let mut ir = new_ir();
        let module = deserialize(&mut ir, &binary_of(&case_text(name)).unwrap()).unwrap();
        for op in module.walk(&ir) {
            missing.remove(op.name(&ir));
        }
    }
    assert_eq!(missing, BTreeSet::new());
}

/// Puts `op` in a module of its own, with constants or parameters as its operands.
fn check_alone(op: Op, ir: &mut Ir) -> Result {
    let mut needs = Requirements::of_op(op, ir);
    needs.add_types_of(op, ir);
    let triple = VerCapExtAttr::new(ir, needs.max_version, &[], &[]);
    let (operands, inputs) = (op.operands(ir).to_vec(), op.operand_types(ir).collect::<Vec<_>>());
    let returned = op.enclosing::<FuncOp>(ir).filter(|_| op.has_trait(ir, Traits::TERMINATOR));
    let outputs =
        returned.map_or(Vec::new(), |function| function.function_type(ir).results(ir).to_vec());

    let builder = &mut Builder::new(ir);
    let module = ModuleOp::build(AddressingModel::Physical64, MemoryModel::Simple)
        .vce_triple(triple)
        .insert(builder)?;
    let body = module.body(builder);
    let top = builder.ensure_block(body);
    builder.move_to(InsertPoint::End(top));
    let function =
        FuncOp::build(FunctionType::new(builder, &inputs, &outputs), "f", FunctionControl::NONE)
            .insert(builder)?;
    let body = function.body(builder);
    let (entry, block) = (builder.add_block(body, &inputs), builder.add_block(body, &[]));
    builder.move_to(InsertPoint::End(entry));
    BranchOp::build(&[], block).insert(builder)?;
    builder.move_to(InsertPoint::End(block));

    let copy = builder.clone_op(op, &mut Mapping::new());
    for (index, operand) in operands.into_iter().enumerate() {
        let value = match operand.defined_by::<ConstantOp>(builder) {
            Some(constant) => {
                ConstantOp::build(inputs[index], constant.value(builder)).value(builder)?
            }
            None => entry.argument(builder, index),
        };
        builder.set_operand(copy, index, value);
    }
    builder.place(copy);
    if !op.has_trait(builder, Traits::TERMINATOR) {
        ReturnOp::build().insert(builder)?;
    }
    if op.is::<VariableOp>(builder) {
        // Elsewhere its first value would become a store.
        let branch = entry.last_op(builder).unwrap();
        builder.erase(branch);
        builder.inline_block(block, InsertPoint::End(entry), &[]);
    }

    let read = deserialize(ir, &serialize(ir, module)?)?;
    let found = read.walk(ir).find(|found| found.op_name(ir) == op.op_name(ir));
    assert_eq!(found.map(|found| describe(found, ir)), Some(describe(copy, ir)));
    Ok(())
}

/// All that a binary keeps of an op: its attributes, and where its operands come from.
fn describe(op: Op, ir: &Ir) -> String {
    let source = |&value: &Value| match value.defined_by::<ConstantOp>(ir) {
        Some(constant) => constant.value(ir).display(ir),
        None => value.position(ir).to_string(),
    };
    let sources: Vec<_> = op.operands(ir).iter().map(source).collect();
    let types: Vec<_> =
        op.operand_types(ir).chain(op.result_types(ir)).map(|ty| ty.display(ir)).collect();
    let named = op.discardable_attrs(ir).iter().map(|attr| (attr.name.as_str(ir), attr.value));
    let attrs: Vec<_> = op
        .inherent_attrs(ir)
        .map(|(name, attr)| (name as &str, attr))
        .chain(named)
        .map(|(name, attr)| (name, attr.display(ir)))
        .collect();
    format!("{} {sources:?} {attrs:?} {types:?}", op.name(ir)).replace("ui", "i")
}
