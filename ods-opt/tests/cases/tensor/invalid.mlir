// RUN: --split-input-file --verify-diagnostics

func.func @empty_with_spare_size(%n: index) {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.empty(%n) : tensor<2xf32>
  return
}

// -----

func.func @generate_with_few_arguments(%x: f32) {
  // expected-error @+1 {{one body argument per input dimension}}
  %0 = tensor.generate { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<2x2xf32>
  return
}

// -----

func.func @pad_to_wrong_size(%t: tensor<2xf32>, %x: f32) {
  // expected-error @+1 {{does not match the inferred type 'tensor<5xf32>'}}
  %0 = tensor.pad %t low[1] high[2] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<2xf32> to tensor<4xf32>
  return
}

// -----

func.func @pad_with_other_element(%t: tensor<2xf32>) {
  // expected-error @+1 {{expected yield type to match}}
  %0 = tensor.pad %t low[1] high[2] { ^bb0(%i: index): tensor.yield %i : index } : tensor<2xf32> to tensor<5xf32>
  return
}

// -----

func.func @concat_of_unequal_rows(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{non-concatenated dimension 1}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x?xf32>
  return
}

// -----

func.func @concat_to_wrong_size(%a: tensor<2xf32>) {
  // expected-error @+1 {{does not match inferred shape 'tensor<4xf32>'}}
  %0 = tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @extract_with_few_indices(%t: tensor<2xf32>) {
  // expected-error @+1 {{incorrect number of indices}}
  %0 = tensor.extract %t[] : tensor<2xf32>
  return
}

// -----

func.func @slice_drops_long_dimension(%t: tensor<4x4xf32>) {
  // expected-error @+1 {{size mismatch}}
  %0 = tensor.extract_slice %t[0, 0] [2, 3] [1, 1] : tensor<4x4xf32> to tensor<3xf32>
  return
}

// -----

func.func @slice_starts_outside(%t: tensor<4xf32>, %s: tensor<1xf32>) {
  // expected-error @+1 {{offset 0 is out-of-bounds: 4 >= 4}}
  %0 = tensor.insert_slice %s into %t[4] [1] [1] : tensor<1xf32> into tensor<4xf32>
  return
}

// -----

func.func @lone_parallel_insert(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected InParallelOpInterface parent}}
  tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @gather_dims_out_of_order(%t: tensor<4x4xf32>, %at: tensor<2xindex>) {
  // expected-error @+1 {{must be strictly increasing}}
  %0 = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<4x4xf32>, tensor<2xindex>) -> tensor<f32>
  return
}

// -----

func.func @gather_to_wrong_type(%t: tensor<4x5xf32>, %at: tensor<1xindex>) {
  // expected-error @+1 {{expected 'tensor<4x1xf32>' or its rank-reduced variant 'tensor<4xf32>'}}
  %0 = tensor.gather %t[%at] gather_dims([1]) : (tensor<4x5xf32>, tensor<1xindex>) -> tensor<5xf32>
  return
}

// -----

func.func @scatter_that_may_collide(%t: tensor<4xf32>, %s: tensor<f32>, %at: tensor<1xindex>) {
  // expected-error @+1 {{requires 'unique'}}
  %0 = tensor.scatter %s into %t[%at] scatter_dims([0]) : (tensor<f32>, tensor<4xf32>, tensor<1xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @cast_to_other_size(%t: tensor<4xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = tensor.cast %t : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @bitcast_to_other_width(%t: tensor<4xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi16>
  return
}

// -----

func.func @reshape_to_more_elements(%t: tensor<4xf32>, %s: tensor<1xi32>) {
  // expected-error @+1 {{same number of elements}}
  %0 = tensor.reshape %t(%s) : (tensor<4xf32>, tensor<1xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @collapse_to_static(%t: tensor<?x2xf32>) {
  // expected-error @+1 {{of collapsed type to be dynamic}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x2xf32> into tensor<8xf32>
  return
}

// -----

func.func @expand_with_few_groups(%t: tensor<2x2xf32>) {
  // expected-error @+1 {{expected collapsed rank (2)}}
  %0 = tensor.expand_shape %t [[0, 1, 2]] output_shape [2, 2, 1] : tensor<2x2xf32> into tensor<2x2x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<f32>) {
  // expected-error @+1 {{expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %expanded = tensor.expand_shape %arg0 [] output_shape [1] : tensor<f32> into tensor<1x1xf32>
  return
}

// -----

func.func @f(%in0: tensor<f32>) {
  // expected-error @+1 {{mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has 1 dynamic dims while output_shape has 0 values}}
  %5 = "tensor.expand_shape"(%in0) <{reassociation = [], static_output_shape = array<i64: 1, -9223372036854775808>}> : (tensor<f32>) -> tensor<1x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<?x6xi1>, %arg1: tensor<3xi32>) {
  // expected-error @+1 {{element types of source and destination tensor types should be the same}}
  %reshape = tensor.reshape %arg0(%arg1) : (tensor<?x6xi1>, tensor<3xi32>) -> tensor<?x?x?xf32>
  return
}

// -----

func.func @f(%arg0: tensor<?x6xf32>, %arg1: tensor<?xi32>) {
  // expected-error @+1 {{cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %reshape = tensor.reshape %arg0(%arg1) : (tensor<?x6xf32>, tensor<?xi32>) -> tensor<?x?x?xf32>
  return
}

// -----

func.func @f(%arg0: index) {
  // expected-error @+1 {{all body arguments must be index}}
  %generated = tensor.generate %arg0 {
  ^bb0(%arg1: i4, %arg2: index):
    tensor.yield %arg2 : index
  } : tensor<2x?xindex>
  return
}

// -----

func.func @f(%arg0: index) {
  // expected-error @+1 {{body must be terminated with a `yield` operation of the tensor element type}}
  %generated = tensor.generate %arg0 {
  ^bb0(%arg1: index, %arg2: index):
    tensor.yield %arg2 : index
  } : tensor<2x?xvector<4xindex>>
  return
}

// -----

func.func @f(%in0: tensor<3x?xf32>, %in1: index, %in2: f32) {
  // expected-error @+1 {{expected the block to have 2 arguments}}
  %23 = "tensor.pad"(%in0, %in1) <{nofold, operandSegmentSizes = array<i32: 1, 1, 0>, static_high = array<i64: 3, 0>, static_low = array<i64: 1, -9223372036854775808>}> ({
    "tensor.yield"(%in2) : (f32) -> ()
  }) : (tensor<3x?xf32>, index) -> tensor<7x?xf32>
  return
}

// -----

func.func @f(%arg0: tensor<3x?xf32>, %arg1: index, %arg2: f32) {
  // expected-error @+1 {{expected block argument 1 to be an index}}
  %padded = tensor.pad %arg0 nofold low[1, %arg1] high[3, 0] {
  ^bb0(%arg3: f16, %arg4: index):
    tensor.yield %arg2 : f32
  } : tensor<3x?xf32> to tensor<7x?xf32>
  return
}

// -----

func.func @f(%arg0: tensor<3x?xf32>, %arg1: tensor<1x2xf32>) {
  // expected-error @+1 {{concatenation dim must be less than the tensor rank}}
  %concat = tensor.concat dim(9) %arg0, %arg1 : (tensor<3x?xf32>, tensor<1x2xf32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<3x?xf32>, %arg1: tensor<f32>) {
  // expected-error @+1 {{rank of concatenated inputs must match result rank}}
  %concat = tensor.concat dim(0) %arg0, %arg1 : (tensor<3x?xf32>, tensor<f32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<3x?xf32>, %arg1: tensor<1x2xf32>) {
  // expected-error @+1 {{inputs and result element type must match}}
  %concat = tensor.concat dim(0) %arg0, %arg1 : (tensor<3x?xf32>, tensor<1x2xf32>) -> tensor<4x2xi8>
  return
}

// -----

func.func @f(%arg0: tensor<f32>, %arg1: tensor<9x2xindex>) {
  // expected-error @+1 {{gather_dims overflow source rank}}
  %gather = tensor.gather %arg0[%arg1] gather_dims([0, 1]) : (tensor<f32>, tensor<9x2xindex>) -> tensor<9x1x1x4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<6x?x4xf32>, %arg1: tensor<index>) {
  // expected-error @+1 {{gather_dims length must match the size of last dimension of indices}}
  %gather = tensor.gather %arg0[%arg1] gather_dims([0, 1]) : (tensor<6x?x4xf32>, tensor<index>) -> tensor<9x1x1x4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<6x?x4xf32>, %arg1: tensor<9x2xindex>) {
  // expected-error @+1 {{gather_dims value must be non-negative}}
  %gather = tensor.gather %arg0[%arg1] gather_dims([-1, 1]) : (tensor<6x?x4xf32>, tensor<9x2xindex>) -> tensor<9x1x1x4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<6x4xf32>, %arg1: tensor<9x2xindex>) {
  // expected-error @+1 {{gather_dims value must be smaller than source rank}}
  %gather = tensor.gather %arg0[%arg1] gather_dims([1, 2]) unique : (tensor<6x4xf32>, tensor<9x2xindex>) -> tensor<9x6xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1xf32>) {
  // expected-error @+1 {{expected the expanded type, 'tensor<1xf32>' to have a higher (or same) rank than the collapsed type, 'tensor<?x3xf32>'.}}
  %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2]] : tensor<1xf32> into tensor<?x3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<i32>) {
  // expected-error @+1 {{expected collapsed type to be 'tensor<f32>', but got 'tensor<i32>'}}
  %expanded = tensor.expand_shape %arg0 [] output_shape [1, 1] : tensor<i32> into tensor<1x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<6x?x4xi8>, %arg1: index) {
  // expected-error @+1 {{expected element type to be 'i8'}}
  %extracted_slice = tensor.extract_slice %arg0[5, %arg1, 1] [1, %arg1, 2] [1, 1, 2] : tensor<6x?x4xi8> to tensor<?x2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{at least one input}}
  %0 = tensor.concat dim(0) : () -> tensor<8xf32>
  return
}

// -----

func.func @f(%list: tensor<8xf32>, %places: tensor<2x1xindex>) {
  // expected-error @+1 {{gather_dims must be non-empty}}
  %0 = tensor.gather %list[%places] gather_dims([]) : (tensor<8xf32>, tensor<2x1xindex>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%list: tensor<8xf32>) {
  // expected-error @+1 {{smaller or equal to the other rank}}
  %0 = tensor.extract_slice %list[0] [4] [1] : tensor<8xf32> to tensor<1x4xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{dynamic sizes}}
  %0 = tensor.splat %x : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32, %list: tensor<8xf32>) {
  // expected-error @+1 {{incorrect number of indices}}
  %0 = tensor.insert %x into %list[] : tensor<8xf32>
  return
}
