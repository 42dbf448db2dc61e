// RUN: --buffer-deallocation-pipeline --allow-unregistered-dialect --split-input-file --verify-diagnostics
// DIFFERS: MLIR frees a stored buffer early, and refuses every unknown op on buffers.

func.func @unknown_user() {
  // expected-note @+1 {{free this buffer by hand}}
  %a = memref.alloc() : memref<f32>
  // expected-error @+1 {{has unknown memory effects, so it may keep or free a buffer}}
  "some.op"(%a) : (memref<f32>) -> ()
  return
}

// -----

func.func @nothing_to_decide(%given: memref<f32>) {
  %a = memref.alloc() : memref<f32>
  "some.op"(%a, %given) : (memref<f32>, memref<f32>) -> ()
  memref.dealloc %a : memref<f32>
  return
}

// -----

func.func @unknown_maker() {
  // expected-error @+2 {{gives a buffer, but has unknown memory effects}}
  // expected-note @+1 {{bufferization.manual_deallocation}}
  %a = "some.op"() : () -> memref<f32>
  return
}

// -----

func.func @unknown_region() {
  // expected-note @+1 {{free this buffer by hand}}
  %a = memref.alloc() : memref<f32>
  // expected-error @+1 {{has unknown memory effects}}
  "some.later"() ({ %x = memref.load %a[] : memref<f32> }) : () -> ()
  return
}

// -----

func.func private @keep(%m: memref<f32>, %list: memref<memref<f32>>) {
  // expected-error @+1 {{stores a buffer, whose later uses cannot be followed}}
  memref.store %m, %list[] : memref<memref<f32>>
  return
}

func.func @stored_by_callee(%list: memref<memref<f32>>) {
  // expected-note @+1 {{free this buffer by hand}}
  %a = memref.alloc() : memref<f32>
  // expected-note @+1 {{the buffer is passed here}}
  call @keep(%a, %list) : (memref<f32>, memref<memref<f32>>) -> ()
  return
}

// -----

func.func @still_a_tensor() -> tensor<f32> {
  // expected-note @+1 {{free this buffer by hand}}
  %a = memref.alloc() : memref<f32>
  // expected-error @+1 {{gives a value that may refer to a buffer, but is no view of it}}
  %t = bufferization.to_tensor %a restrict : memref<f32> to tensor<f32>
  return %t : tensor<f32>
}

// -----

func.func @other_allocator() {
  // expected-error @+2 {{makes a buffer that 'memref.dealloc' cannot free}}
  // expected-note @+1 {{free this buffer by hand}}
  %a = gpu.alloc () : memref<f32>
  return
}

// -----

// expected-error @+1 {{may free an argument on some paths only}}
func.func @perhaps(%m: memref<f32>, %c: i1) {
  scf.if %c { memref.dealloc %m : memref<f32> }
  return
}

func.func @caller(%c: i1) {
  // expected-note @+1 {{free this buffer by hand}}
  %a = memref.alloc() : memref<f32>
  // expected-note @+1 {{the buffer is passed here}}
  call @perhaps(%a, %c) : (memref<f32>, i1) -> ()
  return
}

// -----

func.func @freed_by_a_thread(%n: index) {
  // expected-note @+1 {{free this buffer by hand}}
  %a = memref.alloc() : memref<f32>
  // expected-error @+1 {{frees a buffer from outside}}
  scf.forall (%i) in (%n) { memref.dealloc %a : memref<f32> }
  return
}
