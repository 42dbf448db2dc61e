// RUN: --split-input-file --verify-diagnostics

func.func @alloc_without_size() {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @alloc_without_symbol() {
  // expected-error @+1 {{symbol count: expected 1, got 0}}
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @realloc_to_other_elements(%m: memref<4xf32>) {
  // expected-error @+1 {{different element types}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xi32>
  return
}

// -----

func.func @realloc_without_size(%m: memref<4xf32>) {
  // expected-error @+1 {{missing dimension operand}}
  %0 = memref.realloc %m : memref<4xf32> to memref<?xf32>
  return
}

// -----

func.func @unknown_global() {
  // expected-error @+1 {{'missing' does not reference a valid global memref}}
  %0 = memref.get_global @missing : memref<4xf32>
  return
}

// -----

// expected-error @+1 {{type should be static shaped memref}}
memref.global @g : memref<?xf32>

// -----

// expected-error @+1 {{shape expected to be 3 but was 2}}
"memref.global"() <{initial_value = dense<0> : tensor<2xi8>, sym_name = "g", type = memref<3xi8>}> : () -> ()

// -----

func.func @load_with_few_indices(%m: memref<4xf32>) {
  // expected-error @+1 {{expected 1 but got 0}}
  %0 = memref.load %m[] : memref<4xf32>
  return
}

// -----

func.func @store_with_few_indices(%m: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{index operand count not equal to memref rank}}
  memref.store %x, %m[] : memref<4xf32>
  return
}

// -----

func.func @prefetch_for_nothing(%m: memref<f32>) {
  // expected-error @+1 {{has to be 'read' or 'write'}}
  memref.prefetch %m[], peek, locality<1>, data : memref<f32>
  return
}

// -----

func.func @integer_update_of_float(%m: memref<f32>, %x: f32) {
  // expected-error @+1 {{with kind 'xori' expects an integer type}}
  %0 = memref.atomic_rmw xori %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @atomic_body_with_effect(%m: memref<f32>) {
  // expected-error @+1 {{only operations with no side effects}}
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> { ^bb0(%x: f32): memref.store %x, %m[] : memref<f32> memref.atomic_yield %x : f32 }
  return
}

// -----

func.func @dma_with_few_operands(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{expected at least 5 operands}}
  "memref.dma_start"(%m, %i, %m, %i) : (memref<4xf32>, index, memref<4xf32>, index) -> ()
  return
}

// -----

func.func @dma_with_index_as_tag(%m: memref<f32>, %i: index) {
  // expected-error @+1 {{expected tag to be of memref type}}
  "memref.dma_start"(%m, %m, %i, %i) : (memref<f32>, memref<f32>, index, index) -> ()
  return
}

// -----

func.func @odd_alignment(%m: memref<f32>) {
  // expected-error @+1 {{alignment must be power of 2}}
  %0 = memref.assume_alignment %m, 24 : memref<f32>
  return
}

// -----

func.func @cast_to_other_stride(%m: memref<4xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @cast_between_unranked(%m: memref<*xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @space_cast_of_shape(%m: memref<4xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @subview_with_wrong_offset(%m: memref<9xf32>) {
  // expected-error @+1 {{mismatch of result layout}}
  %0 = memref.subview %m[2] [3] [1] : memref<9xf32> to memref<3xf32>
  return
}

// -----

func.func @subview_with_wrong_size(%m: memref<9xf32>) {
  // expected-error @+1 {{mismatch of result sizes}}
  %0 = memref.subview %m[0] [3] [1] : memref<9xf32> to memref<4xf32>
  return
}

// -----

func.func @subview_past_the_end(%m: memref<9xf32>) {
  // expected-error @+1 {{runs out-of-bounds: 9 >= 9}}
  %0 = memref.subview %m[0] [4] [3] : memref<9xf32> to memref<4xf32, strided<[3]>>
  return
}

// -----

func.func @reinterpret_with_wrong_stride(%m: memref<9xf32>) {
  // expected-error @+1 {{stride = 2 instead of 1 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [2] : memref<9xf32> to memref<3xf32>
  return
}

// -----

func.func @view_in_other_space(%m: memref<8xi8>, %i: index) {
  // expected-error @+1 {{different memory spaces}}
  %0 = memref.view %m[%i][] : memref<8xi8> to memref<2xf32, 1>
  return
}

// -----

func.func @transpose_without_strides(%m: memref<2x3xf32>) {
  // expected-error @+1 {{is not equivalent to the canonical transposed}}
  %0 = memref.transpose %m (a, b) -> (b, a) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @reshape_to_other_rank(%m: memref<6xf32>, %s: memref<3xi32>) {
  // expected-error @+1 {{length of shape operand differs}}
  %0 = memref.reshape %m(%s) : (memref<6xf32>, memref<3xi32>) -> memref<?x?xf32>
  return
}

// -----

func.func @collapse_with_gaps(%m: memref<2x3xf32, strided<[4, 1]>>) {
  // expected-error @+1 {{collapsing non-contiguous dims}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32>
  return
}

// -----

func.func @collapse_out_of_order(%m: memref<2x3xf32>) {
  // expected-error @+1 {{indices must be contiguous}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @expand_to_more_elements(%m: memref<6xf32>) {
  // expected-error @+1 {{collapsed dim size (6) must equal reassociation group size (8)}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<6xf32> into memref<2x4xf32>
  return
}

// -----

func.func @expand_with_other_output_shape(%m: memref<6xf32>) {
  // expected-error @+1 {{invalid output shape provided at pos 0}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%arg0: memref<5x?xf32>, %arg1: index) {
  // expected-error @+1 {{too few indices}}
  memref.prefetch %arg0[%arg1], read, locality<3>, data : memref<5x?xf32>
  return
}

// -----

func.func @f(%arg0: i32, %arg1: memref<i32>, %arg2: index) {
  // expected-error @+1 {{expects the number of subscripts to be equal to memref rank}}
  %0 = memref.atomic_rmw maxu %arg0, %arg1[%arg2] : (i32, memref<i32>) -> i32
  return
}

// -----

func.func @f(%arg0: i1, %arg1: memref<5x7xi1>, %arg2: index) {
  // expected-error @+1 {{with kind 'mulf' expects a floating-point type}}
  %0 = memref.atomic_rmw mulf %arg0, %arg1[%arg2, %arg2] : (i1, memref<5x7xi1>) -> i1
  return
}

// -----

func.func @f(%in0: memref<5x?xf32>, %in1: index) {
  // expected-error @+1 {{expected single number of entry block arguments}}
  %25 = "memref.generic_atomic_rmw"(%in0, %in1, %in1) ({
  ^bb0(%arg17: f32, %extra: index):
    "memref.atomic_yield"(%arg17) : (f32) -> ()
  }) {note} : (memref<5x?xf32>, index, index) -> f32
  return
}

// -----

func.func @f(%arg0: memref<5x?xf32>, %arg1: index) {
  %0 = memref.generic_atomic_rmw %arg0[%arg1, %arg1] : memref<5x?xf32> {
  ^bb0(%arg2: i0):
    // expected-error @+1 {{types mismatch between yield op: 'i0' and its parent: 'f32'}}
    memref.atomic_yield %arg2 : i0
  } {note}
  return
}

// -----

func.func @f(%arg0: memref<?xi8, 2>) {
  // expected-error @+1 {{different memory spaces specified for source memref type 'memref<?xi8, 2>' and result memref type 'memref<12xi8>'}}
  %0 = memref.realloc %arg0 : memref<?xi8, 2> to memref<12xi8>
  return
}

// -----

func.func @f(%arg0: memref<12xi8, 2>, %arg1: index) {
  // expected-error @+1 {{unnecessary dimension operand for result type 'memref<0xi8, 2>'}}
  %0 = memref.realloc %arg0(%arg1) {alignment = 8 : i64} : memref<12xi8, 2> to memref<0xi8, 2>
  return
}

// -----

func.func @f(%arg0: memref<5x?xf32>, %arg1: index, %arg2: memref<5x7xf32>, %arg3: memref<2xi32>) {
  // expected-error @+1 {{expected num elements to be of index type}}
  memref.dma_start %arg0[%arg1, %arg1], %arg2[%arg1], %arg1, %arg3[%arg1] : memref<5x?xf32>, memref<5x7xf32>, memref<2xi32>
  return
}

// -----

func.func @f(%in0: memref<5x?xf32>, %in1: index, %in2: memref<5x7xf32>, %in3: memref<2xi32>) {
  %other = "builtin.unrealized_conversion_cast"() : () -> i1
  // expected-error @+1 {{expected stride and num elements per stride to be of type index}}
  "memref.dma_start"(%in0, %in1, %in1, %in2, %in1, %in1, %in1, %in3, %in1, %in1, %other) : (memref<5x?xf32>, index, index, memref<5x7xf32>, index, index, index, memref<2xi32>, index, index, i1) -> ()
  return
}

// -----

func.func @f(%arg0: memref<5x?xf32>, %arg1: index, %arg2: memref<5x7xf32>, %arg3: memref<2xi32>) {
  // expected-error @+1 {{expected source indices to be of index type}}
  memref.dma_start %arg0[%arg1], %arg2[%arg1, %arg1], %arg1, %arg3[%arg1] : memref<5x?xf32>, memref<5x7xf32>, memref<2xi32>
  return
}

// -----

func.func @f(%arg0: memref<5x?xf32>, %arg1: index, %arg2: memref<5x7xf32>, %arg3: memref<2xi32>) {
  // expected-error @+1 {{expected two stride related operands}}
  memref.dma_start %arg0[%arg1, %arg1], %arg2[%arg1, %arg1], %arg1, %arg3[%arg1], %arg1 : memref<5x?xf32>, memref<5x7xf32>, memref<2xi32>
  return
}

// -----

func.func @f(%arg0: memref<i32>, %arg1: index) {
  // expected-error @+1 {{expected tagIndices to have the same number of elements as the tagMemRef rank, expected 0, but got 1}}
  memref.dma_wait %arg0[%arg1], %arg1 : memref<i32>
  return
}

// -----

func.func @f(%in0: memref<5x?xf32, 1>, %in1: memref<i1>) {
  // expected-error @+1 {{operand types and result types must match}}
  "memref.distinct_objects"(%in0) : (memref<5x?xf32, 1>) -> (memref<5x?xf32, 1>, memref<i1>)
  %21:2 = "memref.distinct_objects"(%in0, %in1) : (memref<5x?xf32, 1>, memref<i1>) -> (memref<5x?xf32, 1>, memref<i1>)
  return
}

// -----

func.func @f(%arg0: memref<1x1xf32>) {
  // expected-error @+1 {{invalid number of reassociation groups: found 0, expected 1}}
  %collapse_shape = memref.collapse_shape %arg0 [] : memref<1x1xf32> into memref<1xf32>
  return
}

// -----

func.func @f(%arg0: memref<1x1xf32>) {
  // expected-error @+1 {{expected collapsed type to be 'memref<f32>' but found 'memref<i1>'}}
  %collapse_shape = memref.collapse_shape %arg0 [] : memref<1x1xf32> into memref<i1>
  return
}

// -----

func.func @f(%arg0: memref<?x12xf32>, %arg1: index) {
  // expected-error @+1 {{has source rank 2 and result rank 0. This is not an expansion (2 > 0).}}
  %expand_shape = memref.expand_shape %arg0 [[0, 1], [2, 3]] output_shape [%arg1, 2, 3, 4] : memref<?x12xf32> into memref<f32>
  return
}

// -----

func.func @f(%arg0: memref<6x10xf32>, %arg1: memref<3xindex>) {
  // expected-error @+1 {{result memref type should have identity affine map}}
  %reshape = memref.reshape %arg0(%arg1) : (memref<6x10xf32>, memref<3xindex>) -> memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>
  return
}

// -----

func.func @f(%arg0: memref<f32>) {
  // expected-error @+1 {{expected a permutation map}}
  %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<f32> to memref<10x6xf32, strided<[1, 10]>>
  return
}

// -----

func.func @f(%arg0: memref<6xf32>) {
  // expected-error @+1 {{expected a permutation map of same rank as the input}}
  %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<6xf32> to memref<10x6xf32, strided<[1, 10]>>
  return
}

// -----

func.func @f(%arg0: memref<6x10xf32, affine_map<(d0, d1) -> (d0 floordiv 2)>>) {
  // expected-error @+1 {{base type 'memref<6x10xf32, affine_map<(d0, d1) -> (d0 floordiv 2)>>' is not strided}}
  %subview = memref.subview %arg0[0, 0] [1, 1] [1, 1] : memref<6x10xf32, affine_map<(d0, d1) -> (d0 floordiv 2)>> to memref<1xf32>
  return
}

// -----

func.func @f(%arg0: memref<6x10xvector<4xf32>>) {
  // expected-error @+1 {{expected result element type to be 'vector<4xf32>', but got 'memref<1xf32>'}}
  %subview = memref.subview %arg0[0, 0] [1, 1] [1, 1] : memref<6x10xvector<4xf32>> to memref<1xf32>
  return
}

// -----

func.func @f(%arg0: memref<*xi1>, %arg1: index) {
  // expected-error @+1 {{different element types specified for source type 'memref<*xi1>' and result memref type 'memref<4x?xf32, strided<[15, 1], offset: ?>>'}}
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%arg1], sizes: [4, %arg1], strides: [15, 1] : memref<*xi1> to memref<4x?xf32, strided<[15, 1], offset: ?>>
  return
}

// -----

func.func @f(%arg0: memref<96xi8>, %arg1: index) {
  // expected-error @+1 {{unsupported map for result memref type 'memref<2x?xi32, strided<[?, ?], offset: ?>>'}}
  %view = memref.view %arg0[%arg1][%arg1] : memref<96xi8> to memref<2x?xi32, strided<[?, ?], offset: ?>>
  return
}

// -----

func.func @f(%x: f32, %cell: memref<f32>) {
  // expected-error @+1 {{block argument of the same type}}
  %0 = "memref.generic_atomic_rmw"(%cell) ({
  ^bb0(%old: i32):
    memref.atomic_yield %x : f32
  }) : (memref<f32>) -> f32
  return
}

// -----

// expected-error @+1 {{ancestor op with AutomaticAllocationScope}}
%0 = memref.alloca() : memref<8xf32>

// -----

func.func @f(%spaced: memref<8xf32, strided<[2]>>) {
  // expected-error @+1 {{unsupported layout for source}}
  %0 = memref.realloc %spaced : memref<8xf32, strided<[2]>> to memref<9xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{unsupported layout for result}}
  %0 = memref.realloc %row : memref<8xf32> to memref<9xf32, strided<[2]>>
  return
}

// -----

// expected-error @+1 {{should be a unit or elements attribute}}
"memref.global"() <{initial_value = 1, sym_name = "table", type = memref<8xf32>}> : () -> ()

// -----

// expected-error @+1 {{element expected to be of type}}
"memref.global"() <{initial_value = dense<1> : tensor<8xi8>, sym_name = "table", type = memref<8xf32>}> : () -> ()

// -----

memref.global @table : memref<8xf32>
// expected-error @+1 {{of the global memref @table}}
%0 = memref.get_global @table : memref<4xf32>

// -----

func.func @f(%i: index, %row: memref<8xf32>) {
  // expected-error @+1 {{fewer/more types expected}}
  memref.dma_start %row[%i], %row[%i], %i, %row[%i] : memref<8xf32>, memref<8xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @f(%cell: memref<f32>) {
  // expected-error @+1 {{This is not a collapse}}
  %0 = memref.collapse_shape %cell [[0]] : memref<f32> into memref<1xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{smaller or equal to the source rank}}
  %0 = memref.subview %row[0] [4] [1] : memref<8xf32> to memref<1x4xf32>
  return
}

// -----

func.func @f(%i: index, %grid: memref<8x8xf32>) {
  // expected-error @+1 {{expected tagIndices to have the same number of elements as the tagMemRef rank, expected 2, but got 1}}
  "memref.dma_wait"(%grid, %i, %i) : (memref<8x8xf32>, index, index) -> ()
  return
}
