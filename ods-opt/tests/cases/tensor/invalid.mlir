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
