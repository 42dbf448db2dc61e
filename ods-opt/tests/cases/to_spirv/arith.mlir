// RUN: --convert-arith-to-spirv --split-input-file

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], []>, #spirv.resource_limits<>>} {
func.func @integers(%a: i32, %b: i32, %v: vector<3xi16>, %i: index) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.subi %a, %b : i32
  %2 = arith.muli %v, %v : vector<3xi16>
  %3 = arith.divsi %a, %b : i32
  %4 = arith.divui %a, %b : i32
  %5 = arith.remui %a, %b : i32
  %6 = arith.andi %a, %b : i32
  %7 = arith.ori %a, %b : i32
  %8 = arith.xori %a, %b : i32
  %9 = arith.shli %a, %b : i32
  %10 = arith.shrsi %a, %b : i32
  %11 = arith.shrui %v, %v : vector<3xi16>
  %12 = arith.maxsi %a, %b : i32
  %13 = arith.maxui %a, %b : i32
  %14 = arith.minsi %a, %b : i32
  %15 = arith.minui %a, %b : i32
  %16 = arith.addi %i, %i : index
  %17:2 = arith.addui_extended %a, %b : i32, i1
  %18:2 = arith.mulsi_extended %a, %b : i32
  %19:2 = arith.mului_extended %v, %v : vector<3xi16>
  return
}
func.func @truth(%p: i1, %q: i1, %v: vector<2xi1>, %w: vector<2xi1>, %a: i32, %b: i32) {
  %0 = arith.andi %p, %q : i1
  %1 = arith.ori %v, %w : vector<2xi1>
  %2 = arith.xori %p, %q : i1
  %3 = arith.cmpi eq, %p, %q : i1
  %4 = arith.cmpi ne, %v, %w : vector<2xi1>
  %5 = arith.cmpi ult, %p, %q : i1
  %6 = arith.select %p, %a, %b : i32
  return
}
func.func @comparisons(%a: i32, %b: i32, %x: f32, %y: f32) {
  %ieq = arith.cmpi eq, %a, %b : i32
  %ine = arith.cmpi ne, %a, %b : i32
  %islt = arith.cmpi slt, %a, %b : i32
  %isle = arith.cmpi sle, %a, %b : i32
  %isgt = arith.cmpi sgt, %a, %b : i32
  %isge = arith.cmpi sge, %a, %b : i32
  %iult = arith.cmpi ult, %a, %b : i32
  %iule = arith.cmpi ule, %a, %b : i32
  %iugt = arith.cmpi ugt, %a, %b : i32
  %iuge = arith.cmpi uge, %a, %b : i32
  %foeq = arith.cmpf oeq, %x, %y : f32
  %fone = arith.cmpf one, %x, %y : f32
  %folt = arith.cmpf olt, %x, %y : f32
  %fole = arith.cmpf ole, %x, %y : f32
  %fogt = arith.cmpf ogt, %x, %y : f32
  %foge = arith.cmpf oge, %x, %y : f32
  %fueq = arith.cmpf ueq, %x, %y : f32
  %fune = arith.cmpf une, %x, %y : f32
  %fult = arith.cmpf ult, %x, %y : f32
  %fule = arith.cmpf ule, %x, %y : f32
  %fugt = arith.cmpf ugt, %x, %y : f32
  %fuge = arith.cmpf uge, %x, %y : f32
  %ford = arith.cmpf ord, %x, %y : f32
  %funo = arith.cmpf uno, %x, %y : f32
  %sure = arith.cmpf ord, %x, %y fastmath<nnan> : f32
  return
}
func.func @floats(%x: f32, %y: f32, %v: vector<4xf16>) {
  %0 = arith.addf %x, %y : f32
  %1 = arith.subf %x, %y : f32
  %2 = arith.mulf %v, %v : vector<4xf16>
  %3 = arith.divf %x, %y : f32
  %4 = arith.remf %x, %y : f32
  %5 = arith.negf %x : f32
  %6 = arith.maximumf %x, %y : f32
  %7 = arith.minimumf %x, %y fastmath<fast> : f32
  %8 = arith.maxnumf %x, %y : f32
  %9 = arith.minnumf %x, %y : f32
  return
}
func.func @casts(%p: i1, %a: i16, %b: i64, %x: f32, %i: index, %v: vector<2xi1>) {
  %0 = arith.extsi %a : i16 to i64
  %1 = arith.extui %a : i16 to i32
  %2 = arith.trunci %b : i64 to i8
  %3 = arith.extui %p : i1 to i32
  %4 = arith.extsi %p : i1 to i32
  %5 = arith.trunci %a : i16 to i1
  %6 = arith.sitofp %a : i16 to f32
  %7 = arith.uitofp %b : i64 to f64
  %8 = arith.uitofp %v : vector<2xi1> to vector<2xf32>
  %9 = arith.fptosi %x : f32 to i16
  %10 = arith.fptoui %x : f32 to i32
  %11 = arith.extf %x : f32 to f64
  %12 = arith.truncf %x : f32 to f16
  %13 = arith.truncf %x toward_zero : f32 to f16
  %14 = arith.bitcast %x : f32 to i32
  %15 = arith.index_cast %i : index to i64
  %16 = arith.index_castui %a : i16 to index
  %17 = arith.index_cast %i : index to i32
  return
}
func.func @constants() {
  %0 = arith.constant true
  %1 = arith.constant -7 : i8
  %2 = arith.constant 9 : index
  %3 = arith.constant 0.25 : f64
  %4 = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %5 = arith.constant dense<4.0> : vector<1xf32>
  %6 = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %7 = arith.constant dense<[5, 6]> : vector<2xindex>
  %8 = arith.constant 1.0 : f8E5M2
  return
}
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, GenericPointer, Int8, Int16, Int64, Float16, Float64], []>, #spirv.resource_limits<>>} {
func.func @opencl(%a: i32, %b: i32, %x: f32, %y: f32) {
  %0 = arith.maxsi %a, %b : i32
  %1 = arith.minui %a, %b : i32
  %2 = arith.maximumf %x, %y : f32
  %3 = arith.minnumf %x, %y : f32
  %4 = arith.cmpf ord, %x, %y : f32
  %5 = arith.cmpf uno, %x, %y : f32
  return
}
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<>>} {
func.func @overflow_flags(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b overflow<nsw> : i32
  %1 = arith.muli %a, %b overflow<nsw, nuw> : i32
  %2 = arith.shli %a, %b overflow<nuw> : i32
  return
}
func.func @narrow_types_are_widened(%a: i8, %b: i8, %x: f16, %y: f16) {
  %0 = arith.addi %a, %b : i8
  %1 = arith.mulf %x, %y : f16
  %2 = arith.extf %x : f16 to f32
  %3 = arith.constant -3 : i16
  %4 = arith.constant 1.5 : f16
  %5 = arith.extsi %a : i8 to i32
  %6 = arith.extui %a : i8 to i32
  return
}
}
