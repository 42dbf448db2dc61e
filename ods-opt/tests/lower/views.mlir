!any = memref<?x?xindex, strided<[?, ?], offset: ?>>

// Each element holds its position.
func.func @views(%row: i2, %column: i2, %stride: i2) -> (index, index, index, index, index) {
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %i = arith.index_castui %row : i2 to index
  %j = arith.index_castui %column : i2 to index
  %step = arith.index_cast %stride : i2 to index
  %flat = memref.alloca() : memref<48xindex>
  affine.for %k = 0 to 48 {
    memref.store %k, %flat[%k] : memref<48xindex>
  }
  %open = memref.cast %flat : memref<48xindex> to memref<?xindex>
  %matrix = memref.expand_shape %open [[0, 1]] output_shape [%c6, 8] : memref<?xindex> into memref<?x8xindex>
  %part = memref.subview %matrix[%c1, 6] [4, 4] [1, %step] : memref<?x8xindex> to memref<4x4xindex, strided<[8, ?], offset: ?>>
  %general = memref.cast %part : memref<4x4xindex, strided<[8, ?], offset: ?>> to !any
  %turned = memref.transpose %general (i, j) -> (j, i) : !any to !any
  %line = memref.subview %turned[%i, 0] [1, 4] [1, 1] : !any to memref<4xindex, strided<[?], offset: ?>>
  %single = memref.subview %turned[0, %j] [4, %c1] [1, 1] : !any to memref<4x?xindex, strided<[?, ?], offset: ?>>
  %joined = memref.collapse_shape %single [[0, 1]] : memref<4x?xindex, strided<[?, ?], offset: ?>> into memref<?xindex, strided<[?], offset: ?>>
  %shape = memref.alloca() : memref<2xindex>
  %c8 = arith.constant 8 : index
  affine.store %c8, %shape[0] : memref<2xindex>
  affine.store %c6, %shape[1] : memref<2xindex>
  %other = memref.reshape %flat(%shape) : (memref<48xindex>, memref<2xindex>) -> memref<?x?xindex>
  %metadata:4 = memref.extract_strided_metadata %line : memref<4xindex, strided<[?], offset: ?>> -> memref<index>, index, index, index
  %0 = memref.load %turned[%i, %j] : !any
  %1 = memref.load %line[%j] : memref<4xindex, strided<[?], offset: ?>>
  %2 = memref.load %joined[%i] : memref<?xindex, strided<[?], offset: ?>>
  %3 = memref.load %other[%i, %j] : memref<?x?xindex>
  return %0, %1, %2, %3, %metadata#1 : index, index, index, index, index
}
