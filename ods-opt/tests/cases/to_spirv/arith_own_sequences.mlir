// RUN: --convert-arith-to-spirv --split-input-file
// DIFFERS: MLIR gets the sign of the least integer's remainder wrong, ignores or refuses the spare
// bits of widened integers, and fails on what it cannot convert.

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
func.func @division(%a: i32, %b: i32) {
  %0 = arith.remsi %a, %b : i32
  %1 = arith.ceildivsi %a, %b : i32
  %2 = arith.floordivsi %a, %b : i32
  %3 = arith.ceildivui %a, %b : i32
  return
}
func.func @spare_bits_are_settled_first(%a: i8, %b: i8) {
  %0 = arith.divsi %a, %b : i8
  %1 = arith.shrui %a, %b : i8
  %2 = arith.cmpi eq, %a, %b : i8
  %3 = arith.sitofp %a : i8 to f32
  return
}
func.func @one_condition_for_each_lane(%p: i1, %v: vector<2xf32>, %w: vector<2xf32>) {
  %0 = arith.select %p, %v, %w : vector<2xf32>
  return
}
func.func @the_target_cannot(%a: i64, %x: f64, %h: f16, %v: vector<5xi32>, %t: tensor<4xi32>, %n: i8) {
  %0 = arith.addi %a, %a : i64
  %1 = arith.mulf %x, %x : f64
  %2 = arith.bitcast %h : f16 to i16
  %3 = arith.addi %v, %v : vector<5xi32>
  %4 = arith.addi %t, %t : tensor<4xi32>
  %6 = arith.constant 2147483648 : index
  return
}
}
