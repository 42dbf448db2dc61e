//! A user's own SPIR-V ops get their binary form from their definitions.

use expect_test::expect;
use ods_opt::spirv_binary::{deserialize, only_module, serialize};
use ods_runtime::parse_source;
use ods_runtime::prelude::*;

pub mod extra {
    //! The dialect of `spirv/Extra.td`.
    ods_runtime::include_dialect!("extra");
}

const MODULE: &str = r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f(%edge: f32, %x: f32) "None" {
    %time = extra.ReadClock <Subgroup> : i64
    %step = extra.Step %edge, %x {relaxed_precision} : f32
    extra.Trace %step : f32 {label = "step", shown_as = i64, level = 4000000000 : ui32,
                             storage = #spirv.storage_class<Private>, lanes = array<i32: 1, -2>}
    spirv.Return
  }
}"#;

fn new_ir(with_extra: bool) -> Ir {
    let mut context = Context::new();
    ods_opt::register_all(&mut context);
    if with_extra {
        extra::register(&mut context);
    }
    Ir::new(context)
}

fn binary_of(text: &str) -> Result<Vec<u32>> {
    let mut ir = new_ir(true);
    let root = parse_source(&mut ir, "extra.mlir", text)?;
    serialize(&ir, only_module(&ir, root)?)
}

#[test]
fn own_ops_are_written_and_read() {
    let (binary, mut ir) = (binary_of(MODULE).unwrap(), new_ir(true));
    assert!(binary.contains(&(4 << 16 | 5056)));
    expect![[r#"
        spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, ShaderClockKHR, Int64], [SPV_KHR_shader_clock, SPV_KHR_non_semantic_info]> {
          spirv.func @f(%arg0: f32, %arg1: f32) "None" {
            %0 = extra.ReadClock <Subgroup> : i64
            %1 = extra.Step %arg0, %arg1 {relaxed_precision} : f32
            extra.Trace %1 : f32 {label = "step", lanes = array<i32: 1, -2>, level = 4000000000 : ui32, shown_as = i64, storage = #spirv.storage_class<Private>}
            spirv.Return
          }
        }"#]].assert_eq(&deserialize(&mut ir, &binary).unwrap().display(&ir));
}

#[test]
fn own_ops_are_read_only_where_they_are_registered() {
    let error = deserialize(&mut new_ir(false), &binary_of(MODULE).unwrap()).unwrap_err();
    assert!(error.message().ends_with("no dialect has an op for the instruction with opcode 5056"));
}

#[test]
fn only_the_last_operands_can_be_absent() {
    let error = binary_of(&MODULE.replace("extra.Trace %step : f32", "extra.Trace")).unwrap_err();
    expect!["'extra.Trace' op has 'lanes' but not 'value', which comes before it in the binary"]
        .assert_eq(error.message());
}
