// RUN: --canonicalize=test-convergence=true
// DIFFERS: constants come in another order.

func.func @buffers(%x: i8) -> (i8, index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %unread = memref.alloc() : memref<i8>
  memref.store %x, %unread[] : memref<i8>
  memref.dealloc %unread : memref<i8>
  %m = memref.alloca(%c4) : memref<?xi8>
  memref.alloca_scope {
    memref.store %x, %m[%c0] : memref<?xi8>
  }
  memref.copy %m, %m : memref<?xi8> to memref<?xi8>
  %0 = memref.load %m[%c0] : memref<?xi8>
  %1 = memref.dim %m, %c0 : memref<?xi8>
  return %0, %1 : i8, index
}

// A cast that is itself stored must stay.
func.func @stored_cast(%m: memref<4xi8>, %cell: memref<memref<?xi8>>) {
  %vague = memref.cast %m : memref<4xi8> to memref<?xi8>
  memref.store %vague, %cell[] : memref<memref<?xi8>>
  return
}

func.func @views(%m: memref<4x6xi8>) -> (i8, index, i8) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %vague = memref.cast %m : memref<4x6xi8> to memref<?x?xi8>
  %row = memref.subview %vague[%c2, %c1] [1, %c2] [1, %c2] : memref<?x?xi8> to memref<?xi8, strided<[?], offset: ?>>
  %0 = memref.load %row[%c1] : memref<?xi8, strided<[?], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %vague : memref<?x?xi8> -> memref<i8>, index, index, index, index, index
  %again = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0, %sizes#1], strides: [%strides#0, %strides#1] : memref<i8> to memref<?x?xi8, strided<[?, ?], offset: ?>>
  %1 = memref.load %again[%c1, %c2] : memref<?x?xi8, strided<[?, ?], offset: ?>>
  return %0, %strides#0, %1 : i8, index, i8
}
