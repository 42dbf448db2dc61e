// RUN: --canonicalize=test-convergence=true

#same = affine_map<(i, j) -> (i, j)>

func.func @copy_in_disguise(%t: tensor<1x3xindex>, %init: tensor<1x3xindex>) -> tensor<1x3xindex> {
  %0 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<1x3xindex>) outs(%init : tensor<1x3xindex>) {
  ^bb0(%in: index, %out: index):
    %i = linalg.index 0 : index
    %s = arith.addi %in, %i : index
    linalg.yield %s : index
  } -> tensor<1x3xindex>
  return %0 : tensor<1x3xindex>
}

func.func @static_sizes(%a: tensor<2xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %vague = tensor.cast %a : tensor<2xi8> to tensor<?xi8>
  %0 = linalg.add ins(%vague, %b : tensor<?xi8>, tensor<?xi8>) outs(%b : tensor<?xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

func.func @filled(%x: i8, %init: tensor<2x3xi8>, %other: tensor<3x2xi8>) -> (i8, tensor<3x2xi8>, tensor<8xi8>) {
  %c1 = arith.constant 1 : index
  %full = linalg.fill ins(%x : i8) outs(%init : tensor<2x3xi8>) -> tensor<2x3xi8>
  %0 = tensor.extract %full[%c1, %c1] : tensor<2x3xi8>
  %1 = linalg.transpose ins(%full : tensor<2x3xi8>) outs(%other : tensor<3x2xi8>) permutation = [1, 0]
  %flat = tensor.collapse_shape %full [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
  %2 = tensor.pad %flat low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<6xi8> to tensor<8xi8>
  return %0, %1, %2 : i8, tensor<3x2xi8>, tensor<8xi8>
}

func.func @moves(%t: tensor<2x3xi8>) -> (tensor<3x4x2xi8>, tensor<2x3xi8>) {
  %wide_init = tensor.empty() : tensor<4x2x3xi8>
  %init = tensor.empty() : tensor<3x4x2xi8>
  %wide = linalg.broadcast ins(%t : tensor<2x3xi8>) outs(%wide_init : tensor<4x2x3xi8>) dimensions = [0]
  %0 = linalg.transpose ins(%wide : tensor<4x2x3xi8>) outs(%init : tensor<3x4x2xi8>) permutation = [2, 0, 1]
  %turned_init = tensor.empty() : tensor<3x2xi8>
  %turned = linalg.transpose ins(%t : tensor<2x3xi8>) outs(%turned_init : tensor<3x2xi8>) permutation = [1, 0]
  %1 = linalg.transpose ins(%turned : tensor<3x2xi8>) outs(%t : tensor<2x3xi8>) permutation = [1, 0]
  return %0, %1 : tensor<3x4x2xi8>, tensor<2x3xi8>
}

func.func @tiles(%t: tensor<6xi8>, %x: i8) -> tensor<6xi8> {
  %init = tensor.empty() : tensor<3x2xi8>
  %packed = linalg.pack %t padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [2] into %init : tensor<6xi8> -> tensor<3x2xi8>
  %0 = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<3x2xi8> -> tensor<6xi8>
  return %0 : tensor<6xi8>
}
