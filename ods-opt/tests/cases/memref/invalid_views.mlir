// RUN: --split-input-file --verify-diagnostics

func.func @group_past_the_rank(%m: memref<2x4xf32>) {
  // expected-error @+1 {{reassociation index 2 is out of bounds}}
  %0 = memref.collapse_shape %m [[0, 1, 2]] : memref<2x4xf32> into memref<8xf32>
  return
}

// -----

func.func @dimension_in_no_group(%m: memref<2x4xf32>) {
  // expected-error @+1 {{expanded rank (2) inconsistent with number of reassociation indices (1)}}
  %0 = memref.collapse_shape %m [[0]] : memref<2x4xf32> into memref<2xf32>
  return
}

// -----

func.func @many_elements_to_rank_zero(%m: memref<8xf32>) {
  // expected-error @+1 {{rank 0 memrefs can only be extended/collapsed with/from ones}}
  %0 = memref.collapse_shape %m [] : memref<8xf32> into memref<f32>
  return
}

// -----

func.func @static_group_to_dynamic_size(%m: memref<2x4xf32>) {
  // expected-error @+1 {{collapsed dim (0) must be dynamic if and only if reassociation group is dynamic}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x4xf32> into memref<?xf32>
  return
}

// -----

func.func @expansion_with_other_strides(%m: memref<8xf32>) {
  // expected-error @+1 {{expected expanded type to be 'memref<2x4xf32>'}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32, strided<[8, 1]>>
  return
}

// -----

func.func @short_output_shape(%m: memref<8xf32>) {
  // expected-error @+1 {{expected number of static shape bounds to be equal to the output rank (2) but found 1}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2] : memref<8xf32> into memref<2x4xf32>
  return
}

// -----

func.func @spare_output_size(%m: memref<8xf32>, %n: index) {
  // expected-error @+1 {{static_output_shape has 0 dynamic dims while output_shape has 1 values}}
  %0 = "memref.expand_shape"(%m, %n) <{reassociation = [[0, 1]], static_output_shape = array<i64: 2, 4>}>
      : (memref<8xf32>, index) -> memref<2x4xf32>
  return
}

// -----

func.func @reshape_to_other_elements(%m: memref<8xf32>, %shape: memref<2xindex>) {
  // expected-error @+1 {{element types of source and destination memref types should be the same}}
  %0 = memref.reshape %m(%shape) : (memref<8xf32>, memref<2xindex>) -> memref<2x4xi32>
  return
}

// -----

func.func @reshape_to_unknown_rank(%m: memref<8xf32>, %shape: memref<?xindex>) {
  // expected-error @+1 {{cannot use shape operand with dynamic length to reshape to statically-ranked memref type}}
  %0 = memref.reshape %m(%shape) : (memref<8xf32>, memref<?xindex>) -> memref<2x4xf32>
  return
}

// -----

func.func @reshape_with_gaps(%m: memref<8xf32, strided<[2]>>, %shape: memref<2xindex>) {
  // expected-error @+1 {{source memref type should have identity affine map}}
  %0 = memref.reshape %m(%shape) : (memref<8xf32, strided<[2]>>, memref<2xindex>) -> memref<2x4xf32>
  return
}

// -----

func.func @slice_starts_outside(%m: memref<8xf32>) {
  // expected-error @+1 {{offset 0 is out-of-bounds: 8 >= 8}}
  %0 = memref.subview %m[8] [1] [1] : memref<8xf32> to memref<1xf32, strided<[1], offset: 8>>
  return
}

// -----

func.func @slice_starts_below_zero(%m: memref<8xf32>) {
  // expected-error @+1 {{expected offsets to be non-negative, but got -1}}
  %0 = memref.subview %m[-1] [1] [1] : memref<8xf32> to memref<1xf32, strided<[1], offset: -1>>
  return
}

// -----

func.func @slice_of_higher_rank(%m: memref<8xf32>) {
  // expected-error @+1 {{expected 1 offset values, got 2}}
  %0 = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<8xf32> to memref<1xf32>
  return
}

// -----

func.func @slice_in_another_space(%m: memref<8xf32>) {
  // expected-error @+1 {{and subview memref type}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, 1>
  return
}

// -----

func.func @other_size_stated(%m: memref<8xf32>) {
  // expected-error @+1 {{expected result type with size = 4 instead of 2 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<8xf32> to memref<2xf32>
  return
}

// -----

func.func @other_offset_stated(%m: memref<8xf32>) {
  // expected-error @+1 {{expected result type with offset = 1 instead of 0}}
  %0 = memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @dynamic_size_stated(%m: memref<8xf32>, %n: index) {
  // expected-error @+1 {{expected result type with size = dynamic instead of 4 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @view_of_bytes_with_gaps(%m: memref<8xi8, strided<[2]>>, %i: index) {
  // expected-error @+1 {{unsupported map for base memref type}}
  %0 = memref.view %m[%i][] : memref<8xi8, strided<[2]>> to memref<2xf32>
  return
}

// -----

func.func @view_without_its_size(%m: memref<8xi8>, %i: index) {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.view %m[%i][] : memref<8xi8> to memref<?xf32>
  return
}
