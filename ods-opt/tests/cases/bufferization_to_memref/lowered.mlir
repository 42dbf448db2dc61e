// RUN: --convert-bufferization-to-memref
// DIFFERS: MLIR compares several buffers in a function that it adds.

func.func @clone(%m: memref<?x2xf32, strided<[?, ?], offset: ?>>, %any: memref<*xf32>) -> (memref<?x2xf32, strided<[?, ?], offset: ?>>, memref<*xf32>) {
  %a = bufferization.clone %m : memref<?x2xf32, strided<[?, ?], offset: ?>> to memref<?x2xf32, strided<[?, ?], offset: ?>>
  %b = bufferization.clone %any : memref<*xf32> to memref<*xf32>
  return %a, %b : memref<?x2xf32, strided<[?, ?], offset: ?>>, memref<*xf32>
}

func.func @dealloc(%a: memref<f32>, %b: memref<f32>, %kept: memref<f32>, %c: i1, %d: i1) -> i1 {
  %owned = bufferization.dealloc (%a, %b : memref<f32>, memref<f32>) if (%c, %d) retain (%kept : memref<f32>)
  return %owned : i1
}

// Two allocations are known to differ.
func.func @known() -> (memref<f32>, i1) {
  %true = arith.constant true
  %a = memref.alloc() : memref<f32>
  %b = memref.alloc() : memref<f32>
  %owned = bufferization.dealloc (%a, %b : memref<f32>, memref<f32>) if (%true, %true) retain (%b : memref<f32>)
  return %b, %owned : memref<f32>, i1
}
