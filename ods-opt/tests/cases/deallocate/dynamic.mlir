// RUN: --buffer-deallocation-pipeline=private-function-dynamic-ownership
// DIFFERS: MLIR adds a flag for every result, and compares addresses in the caller.

!m = memref<2xf32>

func.func private @same(%given: !m) -> !m {
  return %given : !m
}

func.func private @either(%given: !m, %c: i1) -> !m {
  %new = memref.alloc() : !m
  %r = arith.select %c, %given, %new : !m
  return %r : !m
}

func.func @main(%c: i1, %out: !m) {
  %a = memref.alloc() : !m
  %b = call @same(%a) : (!m) -> !m
  %r = call @either(%b, %c) : (!m, i1) -> !m
  memref.copy %r, %out : !m to !m
  return
}
