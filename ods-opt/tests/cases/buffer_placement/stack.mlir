// RUN: --promote-buffers-to-stack=max-alloc-size-in-bytes=16
// DIFFERS: MLIR leaves a stack buffer in its loop, and promotes one that a callee frees.

func.func private @release(%m: memref<2xf32>) {
  memref.dealloc %m : memref<2xf32>
  return
}

func.func @buffers(%any: memref<*xf32>, %c: i1, %n: index) -> memref<2xf32> {
  %small = memref.alloc() {alignment = 8} : memref<2xcomplex<f32>>
  %large = memref.alloc() : memref<3xindex>
  %rank = memref.rank %any : memref<*xf32>
  %shape = memref.alloc(%rank) : memref<?xindex>
  %unknown = memref.alloc(%n) : memref<?xi8>
  %released = memref.alloc() : memref<2xf32>
  call @release(%released) : (memref<2xf32>) -> ()
  %returned = memref.alloc() : memref<2xf32>
  %view = memref.assume_alignment %returned, 4 : memref<2xf32>
  scf.for %i = %n to %n step %n {
    scf.if %c {
      %repeated = memref.alloc() : memref<vector<4xi8>>
    }
  }
  scf.forall (%i) in (%n) {
    %private = memref.alloc() : memref<2xf32>
  }
  return %view : memref<2xf32>
}
