// RUN: --buffer-hoisting
// DIFFERS: MLIR hoists a size that may be negative as it is, and leaves cycles of blocks.

func.func private @use(memref<?xf32>)

// Only the buffer that leaves the conditional moves, and it stays inside the loop.
func.func @conditional(%given: memref<?xf32>, %c: i1, %n: index) {
  scf.for %i = %n to %n step %n {
    %r = scf.if %c -> memref<?xf32> {
      %local = memref.alloc(%n) : memref<?xf32>
      func.call @use(%local) : (memref<?xf32>) -> ()
      %new = memref.alloc(%n) : memref<?xf32>
      scf.yield %new : memref<?xf32>
    } else {
      %size = arith.addi %n, %n : index
      %stuck = memref.alloc(%size) : memref<?xf32>
      scf.yield %stuck : memref<?xf32>
    }
  }
  return
}

func.func @blocks(%given: memref<2xf32>, %c: i1) {
  cf.cond_br %c, ^make, ^join(%given : memref<2xf32>)
^make:
  %new = memref.alloc() : memref<2xf32>
  cf.br ^join(%new : memref<2xf32>)
^join(%x: memref<2xf32>):
  cf.br ^cycle(%x : memref<2xf32>)
^cycle(%old: memref<2xf32>):
  %next = memref.alloc() : memref<2xf32>
  memref.copy %old, %next : memref<2xf32> to memref<2xf32>
  cf.cond_br %c, ^cycle(%next : memref<2xf32>), ^end
^end:
  return
}
