// RUN: --split-input-file --verify-diagnostics
// DIFFERS: MLIR hangs on the last part.

func.func @size_is_a_symbol(%n: index, %x: i8, %m: memref<?xi8>) {
  %zero = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %new = memref.alloc(%n) : memref<?xi8>
    %sized = memref.cast %new : memref<?xi8> to memref<4xi8>
    %unsized = memref.cast %sized : memref<4xi8> to memref<?xi8>
    %size = memref.dim %unsized, %zero : memref<?xi8>
    affine.store %x, %m[symbol(%size)] : memref<?xi8>
  }
  return
}

// -----

func.func @size_follows_the_loop(%x: i8, %m: memref<?xi8>) {
  %zero = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %new = memref.alloc(%i) : memref<?xi8>
    %sized = memref.cast %new : memref<?xi8> to memref<4xi8>
    %size = memref.dim %sized, %zero : memref<4xi8>
    // expected-error @+1 {{operand cannot be used as a symbol}}
    affine.store %x, %m[symbol(%size)] : memref<?xi8>
  }
  return
}

// -----

func.func @ring_of_casts(%x: i8, %m: memref<?xi8>) {
  %zero = arith.constant 0 : index
  scf.execute_region {
    scf.yield
  ^dead:
    %ring = memref.cast %ring : memref<?xi8> to memref<?xi8>
    %size = memref.dim %ring, %zero : memref<?xi8>
    affine.store %x, %m[symbol(%size)] : memref<?xi8>
    scf.yield
  }
  return
}
