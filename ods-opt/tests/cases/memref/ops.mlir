memref.global "private" constant @table : memref<3xi16> = dense<[7, 8, 9]> {alignment = 16 : i64}
memref.global @scratch : memref<2x2xf64> = uninitialized
memref.global "private" @elsewhere : memref<5xi8, 3>

func.func @allocation(%arg0: index) -> index {
  %alloc = memref.alloc(%arg0) {alignment = 32 : i64} : memref<?x3xf32>
  %alloc_0 = memref.alloc()[%arg0] : memref<6xf32, strided<[2], offset: ?>>
  %alloca = memref.alloca(%arg0) : memref<?xi8, 2>
  %0 = memref.realloc %alloca : memref<?xi8, 2> to memref<12xi8, 2>
  %1 = memref.realloc %0(%arg0) {alignment = 8 : i64} : memref<12xi8, 2> to memref<?xi8, 2>
  %2 = memref.get_global @table : memref<3xi16>
  memref.dealloc %alloc : memref<?x3xf32>
  memref.alloca_scope  {
    %alloca_1 = memref.alloca() : memref<f16>
  }
  %3 = memref.alloca_scope  -> (index) {
    memref.alloca_scope.return %arg0 : index
  } {note}
  return %3 : index
}

func.func @access(%arg0: memref<5x?xf32>, %arg1: memref<5x7xf32>, %arg2: memref<2xi32>, %arg3: index, %arg4: i32) {
  %0 = memref.load %arg0[%arg3, %arg3] {alignment = 4 : i64, nontemporal = true} : memref<5x?xf32>
  memref.store %0, %arg1[%arg3, %arg3] : memref<5x7xf32>
  memref.copy %arg0, %arg1 : memref<5x?xf32> to memref<5x7xf32>
  memref.prefetch %arg0[%arg3, %arg3], write, locality<0>, instr : memref<5x?xf32>
  memref.prefetch %arg0[%arg3, %arg3], read, locality<3>, data : memref<5x?xf32>
  %1 = memref.atomic_rmw maxu %arg4, %arg2[%arg3] : (i32, memref<2xi32>) -> i32
  %2 = memref.atomic_rmw mulf %0, %arg1[%arg3, %arg3] : (f32, memref<5x7xf32>) -> f32
  %3 = memref.generic_atomic_rmw %arg0[%arg3, %arg3] : memref<5x?xf32> {
  ^bb0(%arg5: f32):
    memref.atomic_yield %arg5 : f32
  } {note}
  memref.dma_start %arg0[%arg3, %arg3], %arg1[%arg3, %arg3], %arg3, %arg2[%arg3] : memref<5x?xf32>, memref<5x7xf32>, memref<2xi32>
  memref.dma_start %arg0[%arg3, %arg3], %arg1[%arg3, %arg3], %arg3, %arg2[%arg3], %arg3, %arg3 : memref<5x?xf32>, memref<5x7xf32>, memref<2xi32>
  memref.dma_wait %arg2[%arg3], %arg3 : memref<2xi32>
  return
}

func.func @metadata(%arg0: memref<5x?xf32, 1>, %arg1: memref<i1>, %arg2: memref<*xf32>, %arg3: index) {
  %dim = memref.dim %arg0, %arg3 : memref<5x?xf32, 1>
  %0 = memref.rank %arg2 : memref<*xf32>
  %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<5x?xf32, 1> -> index
  %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<5x?xf32, 1> -> memref<f32, 1>, index, index, index, index, index
  %base_buffer_0, %offset_1 = memref.extract_strided_metadata %arg1 : memref<i1> -> memref<i1>, index
  %assume_align = memref.assume_alignment %arg0, 64 : memref<5x?xf32, 1>
  %1:2 = memref.distinct_objects %arg0, %arg1 : memref<5x?xf32, 1>, memref<i1>
  return
}

func.func @views(%arg0: memref<6x10xf32>, %arg1: memref<96xi8>, %arg2: memref<3xindex>, %arg3: index) {
  %cast = memref.cast %arg0 : memref<6x10xf32> to memref<?x10xf32, strided<[?, 1], offset: ?>>
  %cast_0 = memref.cast %arg0 : memref<6x10xf32> to memref<*xf32>
  %memspacecast = memref.memory_space_cast %arg0 : memref<6x10xf32> to memref<6x10xf32, 4>
  %subview = memref.subview %arg0[1, 2] [2, 3] [2, 3] : memref<6x10xf32> to memref<2x3xf32, strided<[20, 3], offset: 12>>
  %subview_1 = memref.subview %arg0[%arg3, 0] [1, %arg3] [1, 1] : memref<6x10xf32> to memref<?xf32, strided<[1], offset: ?>>
  %subview_2 = memref.subview %arg0[0, 0] [1, 1] [1, 1] : memref<6x10xf32> to memref<1xf32>
  %reinterpret_cast = memref.reinterpret_cast %cast_0 to offset: [%arg3], sizes: [4, %arg3], strides: [15, 1] : memref<*xf32> to memref<4x?xf32, strided<[15, 1], offset: ?>>
  %view = memref.view %arg1[%arg3][%arg3] : memref<96xi8> to memref<2x?xi32>
  %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<6x10xf32> to memref<10x6xf32, strided<[1, 10]>>
  %reshape = memref.reshape %arg0(%arg2) : (memref<6x10xf32>, memref<3xindex>) -> memref<?x?x?xf32>
  return
}

func.func @regrouping(%arg0: memref<?x12xf32>, %arg1: memref<3x1x4xf32, strided<[8, 77, 2], offset: 5>>, %arg2: memref<1x1xf32>, %arg3: index) {
  %expand_shape = memref.expand_shape %arg0 [[0, 1], [2, 3]] output_shape [%arg3, 2, 3, 4] : memref<?x12xf32> into memref<?x2x3x4xf32>
  %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<?x12xf32> into memref<?xf32>
  %collapse_shape_0 = memref.collapse_shape %arg1 [[0, 1, 2]] : memref<3x1x4xf32, strided<[8, 77, 2], offset: 5>> into memref<12xf32, strided<[2], offset: 5>>
  %expand_shape_1 = memref.expand_shape %collapse_shape_0 [[0, 1]] output_shape [2, 6] : memref<12xf32, strided<[2], offset: 5>> into memref<2x6xf32, strided<[12, 2], offset: 5>>
  %collapse_shape_2 = memref.collapse_shape %arg2 [] : memref<1x1xf32> into memref<f32>
  return
}
