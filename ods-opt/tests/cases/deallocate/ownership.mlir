// RUN: --buffer-deallocation-pipeline
// DIFFERS: MLIR frees at the ends of blocks, and compares addresses there.

!m = memref<2xf32>
func.func private @use(!m)
func.func private @two() -> (!m, !m)

// A view and a select keep their buffers alive; the stack and arguments are left alone.
func.func @borrows(%given: !m, %c: i1) {
  %unused = memref.alloc() : !m
  %a = memref.alloc() : !m
  %b = memref.alloc() : memref<1x2xf32>
  %stack = memref.alloca() : !m
  %view = memref.collapse_shape %b [[0, 1]] : memref<1x2xf32> into !m
  %either = arith.select %c, %a, %view : !m
  call @use(%either) : (!m) -> ()
  memref.copy %given, %stack : !m to !m
  return
}

// The result is owned on both paths, so it needs no flag.
func.func @handed_on(%c: i1) -> !m {
  %old = memref.alloc() : !m
  %r = scf.if %c -> !m {
    %new = memref.alloc() : !m
    scf.yield %new : !m
  } else {
    scf.yield %old : !m
  }
  return %r : !m
}

// The first iteration borrows, and later ones own.
func.func @carried(%given: !m, %n: index) -> !m {
  %r = affine.for %i = 0 to %n iter_args(%old = %given) -> !m {
    %new = memref.alloc() : !m
    memref.copy %old, %new : !m to !m
    affine.yield %new : !m
  }
  return %r : !m
}

// The condition of the select tells which buffer ends with the iteration.
func.func @selected(%c: i1, %n: index) {
  %first = memref.alloc() : !m
  %r = scf.for %i = %n to %n step %n iter_args(%old = %first) -> !m {
    %new = memref.alloc() : !m
    %next = arith.select %c, %old, %new : !m
    scf.yield %next : !m
  }
  return
}

// One edge frees what the other passes on.
func.func @edges(%c: i1) {
  %a = memref.alloc() : !m
  %b = memref.alloc() : !m
  cf.cond_br %c, ^join(%a : !m), ^join(%b : !m)
^join(%x: !m):
  call @use(%x) : (!m) -> ()
  return
}

// What is freed by hand on one path is freed by the pass on the other.
func.func @by_hand(%c: i1) {
  %a = memref.alloc() : !m
  %kept = memref.alloc() {bufferization.manual_deallocation} : !m
  scf.if %c { memref.dealloc %a : !m }
  return
}

// The address may be used until the block ends.
func.func @address(%place: memref<index>) {
  %a = memref.alloc() : !m
  %address = memref.extract_aligned_pointer_as_index %a : !m -> index
  memref.store %address, %place[] : memref<index>
  return
}

// Only addresses can tell whether a function from elsewhere gives one buffer twice.
func.func @foreign() {
  %r:2 = call @two() : () -> (!m, !m)
  return
}

func.func @resized(%n: index) -> memref<?xf32> {
  %a = memref.alloc() : !m
  %b = memref.realloc %a(%n) : !m to memref<?xf32>
  return %b : memref<?xf32>
}

func.func @strided(%given: memref<?x2xf32, strided<[?, -2], offset: ?>>) -> memref<?x2xf32, strided<[?, -2], offset: ?>> {
  return %given : memref<?x2xf32, strided<[?, -2], offset: ?>>
}
