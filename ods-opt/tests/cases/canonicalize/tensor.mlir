// RUN: --canonicalize=test-convergence=true

func.func @sizes(%n: index, %t: tensor<4x?xi8>) -> (index, index, tensor<?x?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %e = tensor.empty(%c2, %n) : tensor<?x?xi8>
  %0 = tensor.dim %e, %c1 : tensor<?x?xi8>
  %vague = tensor.cast %t : tensor<4x?xi8> to tensor<?x?xi8>
  %1 = tensor.dim %vague, %c0 : tensor<?x?xi8>
  %2 = tensor.extract_slice %vague[%c1, 0] [%c2, %n] [%c1, 1] : tensor<?x?xi8> to tensor<?x?xi8>
  return %0, %1, %2 : index, index, tensor<?x?xi8>
}

// The size 3 is asserted only in the middle.
func.func @casts(%t: tensor<?x2xi8>) -> (tensor<?x2xi8>, tensor<?x?xi8>) {
  %a = tensor.cast %t : tensor<?x2xi8> to tensor<*xi8>
  %0 = tensor.cast %a : tensor<*xi8> to tensor<?x2xi8>
  %b = tensor.cast %t : tensor<?x2xi8> to tensor<3x2xi8>
  %1 = tensor.cast %b : tensor<3x2xi8> to tensor<?x?xi8>
  return %0, %1 : tensor<?x2xi8>, tensor<?x?xi8>
}

func.func @slices(%t: tensor<6xi8>, %a: tensor<2xi8>, %b: tensor<2xi8>) -> (tensor<6xi8>, tensor<2xi8>, tensor<6xi8>) {
  %first = tensor.insert_slice %a into %t[1] [2] [2] : tensor<2xi8> into tensor<6xi8>
  %0 = tensor.insert_slice %b into %first[1] [2] [2] : tensor<2xi8> into tensor<6xi8>
  %1 = tensor.extract_slice %0[1] [2] [2] : tensor<6xi8> to tensor<2xi8>
  %part = tensor.extract_slice %t[3] [2] [1] : tensor<6xi8> to tensor<2xi8>
  %2 = tensor.insert_slice %part into %t[3] [2] [1] : tensor<2xi8> into tensor<6xi8>
  return %0, %1, %2 : tensor<6xi8>, tensor<2xi8>, tensor<6xi8>
}

func.func @reshapes(%t: tensor<2x3x4xi8>) -> (tensor<6x4xi8>, tensor<2x3x2x2xi8>, tensor<3x8xi8>) {
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x4xi8> into tensor<24xi8>
  %0 = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] : tensor<24xi8> into tensor<6x4xi8>
  %1 = tensor.expand_shape %flat [[0, 1, 2, 3]] output_shape [2, 3, 2, 2] : tensor<24xi8> into tensor<2x3x2x2xi8>
  %2 = tensor.expand_shape %flat [[0, 1]] output_shape [3, 8] : tensor<24xi8> into tensor<3x8xi8>
  return %0, %1, %2 : tensor<6x4xi8>, tensor<2x3x2x2xi8>, tensor<3x8xi8>
}

func.func @elements(%x: index, %y: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %listed = tensor.from_elements %x, %y : tensor<2xindex>
  %0 = tensor.extract %listed[%c1] : tensor<2xindex>
  %made = tensor.generate {
  ^bb0(%i: index):
    %s = arith.addi %i, %x : index
    tensor.yield %s : index
  } : tensor<3xindex>
  %1 = tensor.extract %made[%c1] : tensor<3xindex>
  return %0, %1 : index, index
}

func.func @padding(%t: tensor<2xi8>, %x: i8) -> tensor<?xi8> {
  %c2 = arith.constant 2 : index
  %once = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<3xi8>
  %0 = tensor.pad %once low[%c2] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<3xi8> to tensor<?xi8>
  return %0 : tensor<?xi8>
}
