// RUN: --split-input-file --verify-diagnostics

func.func @f(%f: f32) {
  // expected-error @+1 {{operand #0 must be}}
  %r0 = spirv.IAdd %f, %f : f32
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{member types are the same}}
  %r0 = spirv.IAddCarry %i, %i : !spirv.struct<(i32, i64)>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{type mismatch}}
  %r0 = spirv.VectorTimesScalar %v, %f : (vector<4xf32>, f32) -> vector<2xf32>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{requires Packed Vector Format}}
  %r0 = spirv.SDot %i, %i : i32 -> i32
  return
}

// -----

func.func @f(%w: vector<4xi8>) {
  // expected-error @+1 {{insufficient bit-width}}
  %r0 = spirv.UDot %w, %w : vector<4xi8> -> i16
  return
}

// -----

func.func @f(%k: vector<2xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{same number of elements}}
  %r0 = spirv.Select %k, %v, %v : vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %i: i32) {
  // expected-error @+1 {{both be scalars or vectors}}
  %r0 = spirv.GL.Ldexp %v : vector<4xf32>, %i : i32 -> vector<4xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @+1 {{32 bit integer}}
  %r0 = spirv.GL.FrexpStruct %f : f32 -> !spirv.struct<(f32, i64)>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{different bit widths}}
  %r0 = spirv.SConvert %i : i32 to si32
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{mismatch in result type bitwidth}}
  %r0 = spirv.Bitcast %i : i32 to f64
  return
}

// -----

func.func @f(%p: !spirv.ptr<i32, StorageBuffer>) {
  // expected-error @+1 {{from pointer type to non-pointer}}
  %r0 = spirv.Bitcast %p : !spirv.ptr<i32, StorageBuffer> to i64
  return
}

// -----

func.func @f(%p: !spirv.ptr<i32, StorageBuffer>) {
  // expected-error @+1 {{must point to the Workgroup}}
  %r0 = spirv.PtrCastToGeneric %p : !spirv.ptr<i32, StorageBuffer> to !spirv.ptr<i32, Generic>
  return
}

// -----

func.func @f(%g: !spirv.ptr<i32, Generic>) {
  // expected-error @+1 {{pointee type}}
  %r0 = spirv.GenericCastToPtr %g : !spirv.ptr<i32, Generic> to !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f(%s: !spirv.struct<(f32, !spirv.array<3 x i32>)>) {
  // expected-error @+1 {{index 3 out of bounds}}
  %r0 = spirv.CompositeExtract %s[1 : i32, 3 : i32] : !spirv.struct<(f32, !spirv.array<3 x i32>)>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{non-composite type}}
  %r0 = spirv.CompositeExtract %v[0 : i32, 0 : i32] : vector<4xf32>
  return
}

// -----

func.func @f(%i: i32, %s: !spirv.struct<(f32, !spirv.array<3 x i32>)>) {
  // expected-error @+1 {{object operand type should be}}
  %r0 = spirv.CompositeInsert %i, %s[0 : i32] : i32 into !spirv.struct<(f32, !spirv.array<3 x i32>)>
  return
}

// -----

func.func @f(%c: vector<2xf32>, %f: f32) {
  // expected-error @+1 {{expected 4, but provided 3}}
  %r0 = spirv.CompositeConstruct %c, %f : (vector<2xf32>, f32) -> vector<4xf32>
  return
}

// -----

func.func @f(%f: f32, %i: i32) {
  // expected-error @+1 {{operand type mismatch}}
  %r0 = spirv.CompositeConstruct %f, %i : (f32, i32) -> vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %c: vector<2xf32>) {
  // expected-error @+1 {{component selector 6 out of range}}
  %r0 = spirv.VectorShuffle [0 : i32, 6 : i32] %v, %c : vector<4xf32>, vector<2xf32> -> vector<2xf32>
  return
}

// -----

func.func @f(%m: !spirv.matrix<2 x vector<4xf32>>) {
  // expected-error @+1 {{rows count must be equal}}
  %r0 = spirv.Transpose %m : !spirv.matrix<2 x vector<4xf32>> -> !spirv.matrix<2 x vector<4xf32>>
  return
}

// -----

func.func @f(%m: !spirv.matrix<2 x vector<4xf32>>, %v: vector<4xf32>) {
  // expected-error @+1 {{must match vector operand size}}
  %r0 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<2 x vector<4xf32>>, vector<4xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%m: !spirv.matrix<2 x vector<4xf32>>) {
  // expected-error @+1 {{left matrix columns' count}}
  %r0 = spirv.MatrixTimesMatrix %m, %m : !spirv.matrix<2 x vector<4xf32>>, !spirv.matrix<2 x vector<4xf32>> -> !spirv.matrix<2 x vector<4xf32>>
  return
}

// -----

func.func @f(%a: !spirv.coopmatrix<8x2xi8, Subgroup, MatrixA>, %x: !spirv.coopmatrix<4x4xi8, Subgroup, MatrixB>, %y: !spirv.coopmatrix<8x4xi8, Subgroup, MatrixAcc>) {
  // expected-error @+1 {{dimension 'K'}}
  %r0 = spirv.KHR.CooperativeMatrixMulAdd %a, %x, %y : !spirv.coopmatrix<8x2xi8, Subgroup, MatrixA>, !spirv.coopmatrix<4x4xi8, Subgroup, MatrixB> -> !spirv.coopmatrix<8x4xi8, Subgroup, MatrixAcc>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{number of elements (2)}}
  %r0 = spirv.Constant dense<0> : tensor<3xi32> : !spirv.array<2 x i32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{does not match value type}}
  %r0 = spirv.Constant [1.0 : f32] : !spirv.array<1 x i32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{cannot have attribute}}
  %r0 = spirv.Constant "text" : i32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected value attribute type}}
  %r0 = spirv.EXT.ConstantCompositeReplicate [1.0 : f32] : vector<2xi32>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{must be 'Workgroup' or 'Subgroup'}}
  %r0 = spirv.GroupIAdd <Device> <Reduce> %i : i32
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{Scope of value Subgroup}}
  %r0 = spirv.GroupNonUniformAll <Workgroup> %b : i1
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{must be provided}}
  %r0 = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %i : i32 -> i32
  return
}

// -----

func.func @f(%i: i32) {
  %c0 = spirv.Constant 6 : i32
  // expected-error @+1 {{power of two}}
  %r0 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %i cluster_size(%c0) : i32, i32 -> i32
  return
}

// -----

func.func @f(%f: f32, %i: i32) {
  // expected-error @+1 {{result of a constant op}}
  %r0 = spirv.GroupNonUniformBroadcast <Subgroup> %f, %i : f32, i32
  return
}

// -----

func.func @f(%f: f32, %z: si32) {
  // expected-error @+1 {{unsigned integer}}
  %r0 = spirv.GroupNonUniformShuffle <Subgroup> %f, %z : f32, si32
  return
}
