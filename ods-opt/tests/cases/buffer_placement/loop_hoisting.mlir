// RUN: --buffer-loop-hoisting
// DIFFERS: MLIR leaves a free behind in the loop.

func.func @nest(%given: memref<2xf32>, %n: index, %list: memref<memref<2xf32>>) {
  scf.for %i = %n to %n step %n {
    %size = memref.dim %given, %i : memref<2xf32>
    %r = scf.for %j = %n to %n step %n iter_args(%old = %given) -> memref<2xf32> {
      %scratch = memref.alloc() : memref<2xf32>
      %stack = memref.alloca() : memref<2xf32>
      %sized = memref.alloc(%size) : memref<?xf32>
      %carried = memref.alloc() : memref<2xf32>
      %stored = memref.alloc() : memref<2xf32>
      memref.store %stored, %list[] : memref<memref<2xf32>>
      memref.dealloc %scratch : memref<2xf32>
      scf.yield %carried : memref<2xf32>
    }
  }
  scf.forall (%i) in (%n) {
    %private = memref.alloc() : memref<2xf32>
  }
  return
}
