// RUN: --convert-scf-to-spirv

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
func.func @one_arm(%c: i1, %m: memref<4xf32, #spirv.storage_class<Workgroup>>, %i: index, %x: f32) {
  scf.if %c {
    memref.store %x, %m[%i] : memref<4xf32, #spirv.storage_class<Workgroup>>
  }
  return
}
func.func @two_arms(%c: i1, %x: f32, %y: f32) -> f32 {
  %0 = scf.if %c -> f32 {
    %sum = arith.addf %x, %y : f32
    scf.yield %sum : f32
  } else {
    scf.yield %y : f32
  }
  return %0 : f32
}
func.func @counting(%x: f32) -> f32 {
  %from = arith.constant 2 : index
  %to = arith.constant 9 : index
  %step = arith.constant 3 : index
  %0 = scf.for %i = %from to %to step %step iter_args(%total = %x) -> f32 {
    %next = arith.mulf %total, %x : f32
    scf.yield %next : f32
  }
  return %0 : f32
}
func.func @unsigned(%from: i32, %to: i32) {
  %step = arith.constant 1 : i32
  scf.for unsigned %i = %from to %to step %step : i32 {
  }
  return
}
func.func @until(%a: i32, %limit: i32) -> i32 {
  %0 = scf.while (%n = %a) : (i32) -> i32 {
    %goes_on = arith.cmpi slt, %n, %limit : i32
    scf.condition(%goes_on) %n : i32
  } do {
  ^bb0(%n: i32):
    %doubled = arith.addi %n, %n : i32
    scf.yield %doubled : i32
  }
  return %0 : i32
}
}
