//! What the words of a binary are, where reading it back would not show a fault.

use expect_test::expect;
use ods_defs::spirv::{Opcode, PointerType, StorageClass, UndefOp};
use ods_opt::spirv_binary::{
    SerializeOptions, deserialize, only_module, serialize, serialize_with,
};
use ods_runtime::parse_source;
use ods_runtime::prelude::*;

use crate::{Assembler, binary_of, case_text, instructions, new_ir, text_of};

fn operands_of(opcode: Opcode, binary: &[u32]) -> Vec<&[u32]> {
    instructions(binary)
        .into_iter()
        .filter(|&(found, _)| found == opcode)
        .map(|(_, operands)| operands)
        .collect()
}

fn function(requires: &str, parameters: &str, body: &str) -> String {
    format!(
        r#"spirv.module Logical GLSL450 requires #spirv.vce<{requires}> {{
             spirv.func @f({parameters}) "None" {{ {body} spirv.Return }}
           }}"#
    )
}

/// The triple that the binary of a module with one function declares.
fn declared(requires: &str, parameters: &str, body: &str) -> String {
    let mut ir = new_ir();
    let module =
        deserialize(&mut ir, &binary_of(&function(requires, parameters, body)).unwrap()).unwrap();
    module.vce_triple(&ir).unwrap().display(&ir)
}

#[test]
fn an_empty_module_is_a_header_and_its_declarations() {
    let binary = binary_of(
        "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {}",
    );
    let words =
        [0x0723_0203, 0x0001_0300, 0, 1, 0, 0x0002_0011, 1, 0x0002_0011, 5, 0x0003_000E, 0, 1];
    assert_eq!(binary.unwrap(), words);
}

#[test]
fn what_is_used_is_declared() {
    let wrap = "%0 = spirv.IAdd %x, %x {no_signed_wrap} : i64";
    expect!["#spirv.vce<v1.3, [Shader, Int64, Linkage], [SPV_KHR_no_integer_wrap_decoration]>"]
        .assert_eq(&declared("v1.3, [Shader], []", "%x: i64", wrap));
    expect!["#spirv.vce<v1.4, [Shader, Int64, Linkage], []>"].assert_eq(&declared(
        "v1.4, [Shader], []",
        "%x: i64",
        wrap,
    ));
    expect![
        "#spirv.vce<v1.0, [Shader, RuntimeDescriptorArray, Linkage], [SPV_EXT_descriptor_indexing]>"
    ]
    .assert_eq(&declared("v1.0, [Shader, RuntimeDescriptorArray], []", "", ""));
}

#[test]
fn a_narrow_type_needs_its_capability_only_for_arithmetic() {
    let (requires, pointer) = ("v1.3, [Shader, Linkage], []", "%p: !spirv.ptr<f16, StorageBuffer>");
    let load = r#"%0 = spirv.Load "StorageBuffer" %p : f16"#;
    expect!["#spirv.vce<v1.3, [Shader, Linkage, StorageBuffer16BitAccess], []>"]
        .assert_eq(&declared(requires, pointer, load));
    expect!["#spirv.vce<v1.3, [Shader, Linkage, StorageBuffer16BitAccess, Float16], []>"]
        .assert_eq(&declared(requires, pointer, &format!("{load} %1 = spirv.FNegate %0 : f16")));
}

#[test]
fn the_interface_follows_the_version() {
    let interface = |version: &str| {
        let text =
            text_of(&binary_of(&case_text("shader").replace("v1.3", version)).unwrap()).unwrap();
        text.lines().find(|line| line.contains("spirv.EntryPoint")).unwrap().trim().to_owned()
    };
    assert_eq!(interface("v1.3"), r#"spirv.EntryPoint "GLCompute" @main, @id"#);
    assert_eq!(interface("v1.4"), r#"spirv.EntryPoint "GLCompute" @main, @id, @data"#);
}

#[test]
fn an_in_bounds_chain_has_its_own_opcode() {
    let binary = binary_of(&case_text("shader")).unwrap();
    let opcodes: Vec<_> = instructions(&binary).iter().map(|(opcode, _)| opcode.value()).collect();
    assert!(opcodes.contains(&66) && !opcodes.contains(&65));
}

#[test]
fn no_type_is_declared_twice() {
    let binary = binary_of(&case_text("types")).unwrap();
    assert_eq!(operands_of(Opcode::TypeInt, &binary).len(), 1);
    let functions = operands_of(Opcode::Function, &binary);
    assert_eq!(functions[0][3], functions[1][3]);
}

#[test]
fn only_signed_numbers_fill_their_word_with_their_sign() {
    let body = "%0 = spirv.Constant -2 : si8 %1 = spirv.Constant -2 : i16 %2 = spirv.Constant -2.0 : f16 %3 = spirv.Constant -2 : i64";
    let binary = binary_of(&function("v1.3, [Shader], []", "", body)).unwrap();
    let literals: Vec<_> =
        operands_of(Opcode::Constant, &binary).iter().map(|operands| &operands[2..]).collect();
    assert_eq!(literals, [&[0xFFFF_FFFE][..], &[0xFFFE], &[0xC000], &[0xFFFF_FFFE, 0xFFFF_FFFF]]);
}

#[test]
fn the_longest_instruction_is_written() {
    let body = "%0 = spirv.Constant dense<1> : tensor<65532xi32> : !spirv.array<65532 x i32>";
    let binary = binary_of(&function("v1.3, [Shader], []", "", body)).unwrap();
    assert_eq!(operands_of(Opcode::ConstantComposite, &binary)[0].len() + 1, 65535);
}

#[test]
fn options_add_places_and_drop_names() {
    let mut ir = new_ir();
    let root = parse_source(&mut ir, "shader.mlir", &case_text("shader")).unwrap();
    let options =
        SerializeOptions { strip_names: true, debug_info: true, ..SerializeOptions::default() };
    let binary = serialize_with(&ir, only_module(&ir, root).unwrap(), options).unwrap();
    assert!(operands_of(Opcode::Name, &binary).is_empty());
    let read = deserialize(&mut ir, &binary).unwrap();
    let place = |root: Op| {
        root.walk(&ir)
            .find(|op| op.name(&ir) == "spirv.GL.Sqrt")
            .unwrap()
            .location(&ir)
            .display(&ir)
    };
    assert_eq!(place(*read), place(root));
}

#[test]
fn built_ir_is_verified_and_limited_in_depth() {
    let mut ir = new_ir();
    let root =
        parse_source(&mut ir, "", &function("v1.3, [Shader], []", "", "%0 = spirv.Undef : i32"))
            .unwrap();
    let module = only_module(&ir, root).unwrap();
    let value = root.walk(&ir).find(|op| op.is::<UndefOp>(&ir)).unwrap().result(&ir, 0);
    ir.set_type(value, Type::INDEX);
    assert!(serialize(&ir, module).unwrap_err().message().contains("result #0 must be"));
    let deep =
        (0..10_000).fold(Type::I32, |ty, _| *PointerType::new(&ir, ty, StorageClass::Private));
    ir.set_type(value, deep);
    assert!(serialize(&ir, module).unwrap_err().message().contains("nested more than 256"));
}

#[test]
fn constants_that_no_attribute_holds_are_assembled_or_named() {
    let mut binary = Assembler::new();
    let float = binary.ty(Opcode::TypeFloat, &[32]);
    let vector = binary.ty(Opcode::TypeVector, &[float, 2]);
    let pair = binary.ty(Opcode::TypeStruct, &[float, vector]);
    let one = binary.value(Opcode::Constant, float, &[1f32.to_bits()]);
    let zeros = binary.value(Opcode::ConstantNull, vector, &[]);
    let both = binary.value(Opcode::ConstantComposite, pair, &[one, zeros]);
    let pointer = binary.ty(Opcode::TypePointer, &[StorageClass::Private.value(), float]);
    binary.value(Opcode::Variable, pointer, &[StorageClass::Private.value(), one]);
    binary.returning(pair, both);
    expect![[r#"
        spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
          spirv.SpecConstant @spirv_spec_const_4 = 1.000000e+00 : f32
          spirv.GlobalVariable @spirv_var_8 initializer(@spirv_spec_const_4) : !spirv.ptr<f32, Private>
          spirv.func @spirv_fn_10() -> !spirv.struct<(f32, vector<2xf32>)> "None" {
            %cst_f32 = spirv.Constant 1.000000e+00 : f32
            %cst_vec_2xf32 = spirv.Constant dense<0.000000e+00> : vector<2xf32>
            %0 = spirv.CompositeConstruct %cst_f32, %cst_vec_2xf32 : (f32, vector<2xf32>) -> !spirv.struct<(f32, vector<2xf32>)>
            spirv.ReturnValue %0 : !spirv.struct<(f32, vector<2xf32>)>
          }
        }
    "#]].assert_eq(&text_of(&binary.words).unwrap());
}

#[test]
fn repeated_names_get_numbers() {
    let mut binary = Assembler::new();
    let name = u32::from_le_bytes(*b"it\0\0");
    (3..=8).for_each(|id| binary.add(Opcode::Name, &[id, name]));
    let scalars = [binary.ty(Opcode::TypeFloat, &[32]), binary.ty(Opcode::TypeBool, &[])];
    for scalar in scalars {
        let members = binary.ty(Opcode::TypeStruct, &[scalar]);
        let pointer = binary.ty(Opcode::TypePointer, &[StorageClass::Private.value(), members]);
        binary.value(Opcode::Variable, pointer, &[StorageClass::Private.value()]);
    }
    expect![[r#"
        spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
          spirv.GlobalVariable @it : !spirv.ptr<!spirv.struct<it, (f32)>, Private>
          spirv.GlobalVariable @it_8 : !spirv.ptr<!spirv.struct<it_6, (i1)>, Private>
        }
    "#]]
    .assert_eq(&text_of(&binary.words).unwrap());
}
