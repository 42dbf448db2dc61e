// RUN: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=fully-dynamic-layout-map" --split-input-file

func.func @elements(%t: tensor<?x3xf32>, %any: tensor<*xf32>, %i: index) -> (tensor<?x3xf32>, index, index) {
  %e = tensor.extract %t[%i, %i] : tensor<?x3xf32>
  %u = tensor.insert %e into %t[%i, %i] : tensor<?x3xf32>
  %size = tensor.dim %u, %i : tensor<?x3xf32>
  %rank = tensor.rank %any : tensor<*xf32>
  return %u, %size, %rank : tensor<?x3xf32>, index, index
}

// -----

func.func @constructors(%x: index, %y: index) -> (tensor<?xindex>, tensor<2x1xindex>, tensor<?x2xindex>, tensor<3x?xindex>, tensor<index>) {
  %unused = tensor.empty() : tensor<7xi8>
  %empty = tensor.empty(%x) : tensor<?xindex>
  %pair = tensor.from_elements %x, %y : tensor<2x1xindex>
  %same = tensor.splat %y[%x] : tensor<?x2xindex>
  %sums = tensor.generate %y {
  ^bb0(%i: index, %j: index):
    %sum = arith.addi %i, %j : index
    tensor.yield %sum : index
  } : tensor<3x?xindex>
  %point = tensor.from_elements %x : tensor<index>
  return %empty, %pair, %same, %sums, %point : tensor<?xindex>, tensor<2x1xindex>, tensor<?x2xindex>, tensor<3x?xindex>, tensor<index>
}

// -----

func.func @slices(%t: tensor<6x8xi16>, %row: tensor<4xi16>, %i: index) -> (i16, tensor<6x8xi16>) {
  %column = tensor.extract_slice %t[0, %i] [6, 1] [1, 1] : tensor<6x8xi16> to tensor<6xi16>
  %e = tensor.extract %column[%i] : tensor<6xi16>
  %u = tensor.insert_slice %row into %t[%i, 1] [1, 4] [1, 2] : tensor<4xi16> into tensor<6x8xi16>
  return %e, %u : i16, tensor<6x8xi16>
}

// -----

func.func @casts(%t: tensor<?xf64>, %any: tensor<*xf64>) -> (tensor<5xf64>, tensor<*xf64>, tensor<2x?xf64>) {
  %sized = tensor.cast %t : tensor<?xf64> to tensor<5xf64>
  %unranked = tensor.cast %t : tensor<?xf64> to tensor<*xf64>
  %ranked = tensor.cast %any : tensor<*xf64> to tensor<2x?xf64>
  return %sized, %unranked, %ranked : tensor<5xf64>, tensor<*xf64>, tensor<2x?xf64>
}

// -----

// Only a buffer without gaps can be collapsed or reshaped; the others are copied first.
func.func @reshapes(%t: tensor<2x6xi32>, %shape: tensor<1xi32>, %x: i32) -> (tensor<2x2x3xi32>, tensor<12xi32>, tensor<12xi32>, tensor<?xi32>) {
  %expanded = tensor.expand_shape %t [[0], [1, 2]] output_shape [2, 2, 3] : tensor<2x6xi32> into tensor<2x2x3xi32>
  %copied = tensor.collapse_shape %t [[0, 1]] : tensor<2x6xi32> into tensor<12xi32>
  %fresh = tensor.splat %x : tensor<3x4xi32>
  %viewed = tensor.collapse_shape %fresh [[0, 1]] : tensor<3x4xi32> into tensor<12xi32>
  %reshaped = tensor.reshape %t(%shape) : (tensor<2x6xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %expanded, %copied, %viewed, %reshaped : tensor<2x2x3xi32>, tensor<12xi32>, tensor<12xi32>, tensor<?xi32>
}

// -----

func.func @constants() -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<f32>) {
  %a = arith.constant dense<[1, 2]> : tensor<2xi8>
  %b = arith.constant dense<[3, 4]> : tensor<2xi8>
  %again = arith.constant dense<[1, 2]> : tensor<2xi8>
  %point = arith.constant dense<0.5> : tensor<f32>
  return %a, %b, %again, %point : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<f32>
}

// -----

func.func @index_cast(%t: tensor<?xi64>) -> tensor<?xindex> {
  %r = arith.index_cast %t : tensor<?xi64> to tensor<?xindex>
  return %r : tensor<?xindex>
}
