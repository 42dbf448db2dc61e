// RUN: --expand-strided-metadata --cse
// DIFFERS: the arithmetic is of `arith` and not `affine`, and `transpose` and `reshape` are expanded too.

!any = memref<?x?xf32, strided<[?, ?], offset: ?>>

func.func @chain(%m: !any, %i: index, %n: index) -> (memref<?xf32, strided<[?], offset: ?>>, index) {
  %turned = memref.transpose %m (i, j) -> (j, i) : !any to !any
  %row = memref.subview %turned[%i, 2] [1, %n] [1, 3] : !any to memref<?xf32, strided<[?], offset: ?>>
  %metadata:4 = memref.extract_strided_metadata %row : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  return %row, %metadata#3 : memref<?xf32, strided<[?], offset: ?>>, index
}

func.func @reshapes(%n: index, %shape: memref<2xi32>) -> (memref<?xf32>, memref<?x2x3xf32>, memref<?x2xf32>) {
  %m = memref.alloc(%n) : memref<?x6xf32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x6xf32> into memref<?xf32>
  %deep = memref.expand_shape %m [[0], [1, 2]] output_shape [%n, 2, 3] : memref<?x6xf32> into memref<?x2x3xf32>
  %other = memref.reshape %m(%shape) : (memref<?x6xf32>, memref<2xi32>) -> memref<?x2xf32>
  return %flat, %deep, %other : memref<?xf32>, memref<?x2x3xf32>, memref<?x2xf32>
}

// The size must stay a symbol.
func.func @size_as_bound(%m: memref<?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 2 {
    %part = memref.subview %m[%i] [%n] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
    %size = memref.dim %part, %c0 : memref<?xf32, strided<[1], offset: ?>>
    affine.for %j = 0 to %size {
      memref.store %x, %part[%j] : memref<?xf32, strided<[1], offset: ?>>
    }
  }
  return
}
