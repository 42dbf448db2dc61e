// RUN: --split-input-file --verify-diagnostics

func.func @f(%q: !spirv.ptr<!spirv.struct<(f32, !spirv.array<3 x i32>)>, Function>, %i: i32) {
  // expected-error @+1 {{must be an integer spirv.Constant}}
  %r0 = spirv.AccessChain %q[%i] : !spirv.ptr<!spirv.struct<(f32, !spirv.array<3 x i32>)>, Function>, i32 -> !spirv.ptr<i32, Function>
  return
}

// -----

func.func @f(%q: !spirv.ptr<!spirv.struct<(f32, !spirv.array<3 x i32>)>, Function>) {
  %c0 = spirv.Constant 2 : i32
  // expected-error @+1 {{index 2 out of bounds}}
  %r0 = spirv.AccessChain %q[%c0] : !spirv.ptr<!spirv.struct<(f32, !spirv.array<3 x i32>)>, Function>, i32 -> !spirv.ptr<i32, Function>
  return
}

// -----

func.func @f(%q: !spirv.ptr<!spirv.struct<(f32, !spirv.array<3 x i32>)>, Function>) {
  %c0 = spirv.Constant 0 : i32
  // expected-error @+1 {{invalid result type}}
  %r0 = spirv.AccessChain %q[%c0] : !spirv.ptr<!spirv.struct<(f32, !spirv.array<3 x i32>)>, Function>, i32 -> !spirv.ptr<i32, Function>
  return
}

// -----

func.func @f(%p: !spirv.ptr<i32, StorageBuffer>, %i: i32) {
  // expected-error @+1 {{non-composite type}}
  %r0 = spirv.AccessChain %p[%i] : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
  return
}

// -----

func.func @f(%p: !spirv.ptr<i32, StorageBuffer>) {
  // expected-error @+1 {{invalid memory_access attribute specification}}
  %r0 = spirv.Load "StorageBuffer" %p ["Eager"] : i32
  return
}

// -----

func.func @f(%p: !spirv.ptr<i32, StorageBuffer>) {
  // expected-error @+1 {{without aligned memory access}}
  %r0 = spirv.Load "StorageBuffer" %p {alignment = 4 : i32} : i32
  return
}

// -----

func.func @f(%p: !spirv.ptr<i32, StorageBuffer>, %f: f32) {
  // expected-error @+1 {{mismatch in result type and pointer type}}
  "spirv.Store"(%p, %f) : (!spirv.ptr<i32, StorageBuffer>, f32) -> ()
  return
}

// -----

func.func @f(%p: !spirv.ptr<i32, StorageBuffer>, %i: i32) {
  // expected-error @+1 {{missing alignment value}}
  "spirv.Store"(%p, %i) <{memory_access = #spirv.memory_access<Aligned>}> : (!spirv.ptr<i32, StorageBuffer>, i32) -> ()
  return
}

// -----

func.func @f(%p: !spirv.ptr<i32, StorageBuffer>, %q: !spirv.ptr<!spirv.struct<(f32, !spirv.array<3 x i32>)>, Function>) {
  // expected-error @+1 {{pointers to the same type}}
  "spirv.CopyMemory"(%p, %q) : (!spirv.ptr<i32, StorageBuffer>, !spirv.ptr<!spirv.struct<(f32, !spirv.array<3 x i32>)>, Function>) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{function-level variables}}
  %r0 = spirv.Variable : !spirv.ptr<i32, StorageBuffer>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{initializer must be}}
  %r0 = spirv.Variable init(%i) : !spirv.ptr<i32, Function>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{cannot have 'descriptor_set'}}
  %r0 = spirv.Variable bind(0, 1) : !spirv.ptr<i32, Function>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must be decorated}}
  %r0 = spirv.Variable : !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Function>
  return
}

// -----

func.func @f(%p: !spirv.ptr<i32, StorageBuffer>, %i: i32) {
  // expected-error @+1 {{at most one of these four}}
  %r0 = spirv.AtomicIAdd <Device> <Acquire|Release> %p, %i : !spirv.ptr<i32, StorageBuffer>
  return
}

// -----

func.func @f(%p: !spirv.ptr<i32, StorageBuffer>, %i: i32) {
  // expected-error @+1 {{not compatible with memory operand}}
  %r0 = spirv.KHR.CooperativeMatrixLoad %p, %i, <RowMajor>, <MakePointerAvailable> : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.coopmatrix<8x2xi8, Subgroup, MatrixA>
  return
}

// -----

func.func @f(%j: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, %n: vector<2xi32>) {
  // expected-error @+1 {{must match the image sampled type}}
  %r0 = spirv.ImageRead %j, %n : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, vector<2xi32> -> vector<4xi32>
  return
}

// -----

func.func @f(%j: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, %n: vector<2xi32>) {
  // expected-error @+1 {{must be NeedSampler}}
  %r0 = spirv.ImageFetch %j, %n : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, vector<2xi32> -> vector<4xf32>
  return
}

// -----

func.func @f(%j: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>) {
  // expected-error @+1 {{to have 2 component(s)}}
  %r0 = spirv.ImageQuerySize %j : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown> -> i32
  return
}

// -----

func.func @f(%t: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %c: vector<2xf32>) {
  // expected-error @+1 {{either Lod or Grad}}
  %r0 = spirv.ImageSampleExplicitLod %t, %c ["None"] : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%t: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %c: vector<2xf32>, %i: i32) {
  // expected-error @+1 {{Lod must be a floating-point}}
  %r0 = spirv.ImageSampleExplicitLod %t, %c ["Lod"], %i : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, i32 -> vector<4xf32>
  return
}

// -----

func.func @f(%t: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %c: vector<2xf32>, %f: f32) {
  // expected-error @+1 {{too many image operand arguments}}
  %r0 = spirv.ImageSampleImplicitLod %t, %c ["Bias"], %f, %f : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, f32, f32 -> vector<4xf32>
  return
}
