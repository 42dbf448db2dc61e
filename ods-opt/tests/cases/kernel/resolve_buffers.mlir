// RUN: --kernel-resolve-buffers --cse
// DIFFERS: MLIR has no such pass.

!buffer = memref<4xf32, #spirv.storage_class<StorageBuffer>>

func.func @k(%a: !buffer, %b: !buffer, %c: i1, %i: index) {
  %either = scf.if %c -> !buffer {
    scf.yield %a : !buffer
  } else {
    scf.yield %b : !buffer
  }
  %own = memref.alloca() : memref<2x3xf32>
  %x = memref.load %either[%i] : !buffer
  memref.store %x, %own[%i, %i] : memref<2x3xf32>
  return
}
