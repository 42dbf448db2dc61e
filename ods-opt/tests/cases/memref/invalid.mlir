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
