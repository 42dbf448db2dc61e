// RUN: --verify-diagnostics
// DIFFERS: MLIR hangs.

func.func @f(%v: memref<4xf32>, %o: memref<f32>) {
  return
^dead:
  %x = arith.negf %x : f32
  // expected-error @+1 {{expected add/mul op in the body}}
  "linalg.dot"(%v, %v, %o) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^body(%a: f32, %b: f32, %c: f32):
    linalg.yield %x : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}
