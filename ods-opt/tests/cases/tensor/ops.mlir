func.func @construction(%arg0: f32, %arg1: index, %arg2: tensor<3x?xf32>) {
  %0 = tensor.empty(%arg1) : tensor<?x2xi8>
  %splat = tensor.splat %arg0 : tensor<5xf32>
  %splat_0 = tensor.splat %arg0[%arg1] : tensor<5x?xf32>
  %from_elements = tensor.from_elements %arg0, %arg0 : tensor<1x2xf32>
  %from_elements_1 = tensor.from_elements  : tensor<0xindex>
  %generated = tensor.generate %arg1 {
  ^bb0(%arg3: index, %arg4: index):
    tensor.yield %arg4 : index
  } : tensor<2x?xindex>
  %padded = tensor.pad %arg2 nofold low[1, %arg1] high[3, 0] {
  ^bb0(%arg3: index, %arg4: index):
    tensor.yield %arg0 : f32
  } : tensor<3x?xf32> to tensor<7x?xf32>
  %concat = tensor.concat dim(0) %arg2, %from_elements : (tensor<3x?xf32>, tensor<1x2xf32>) -> tensor<4x2xf32>
  return
}

func.func @parts(%arg0: tensor<6x?x4xf32>, %arg1: tensor<9x2xindex>, %arg2: index) {
  %dim = tensor.dim %arg0, %arg2 : tensor<6x?x4xf32>
  %rank = tensor.rank %arg0 : tensor<6x?x4xf32>
  %extracted = tensor.extract %arg0[%arg2, %arg2, %arg2] : tensor<6x?x4xf32>
  %inserted = tensor.insert %extracted into %arg0[%arg2, %arg2, %arg2] : tensor<6x?x4xf32>
  %extracted_slice = tensor.extract_slice %arg0[5, %arg2, 1] [1, %arg2, 2] [1, 1, 2] : tensor<6x?x4xf32> to tensor<?x2xf32>
  %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 0, 0] [1, %arg2, 2] [1, %arg2, 1] : tensor<?x2xf32> into tensor<6x?x4xf32>
  %gather = tensor.gather %arg0[%arg1] gather_dims([0, 1]) : (tensor<6x?x4xf32>, tensor<9x2xindex>) -> tensor<9x1x1x4xf32>
  %gather_0 = tensor.gather %arg0[%arg1] gather_dims([1, 2]) unique : (tensor<6x?x4xf32>, tensor<9x2xindex>) -> tensor<9x6xf32>
  %scatter = tensor.scatter %gather_0 into %arg0[%arg1] scatter_dims([1, 2]) unique : (tensor<9x6xf32>, tensor<6x?x4xf32>, tensor<9x2xindex>) -> tensor<6x?x4xf32>
  return
}

func.func @in_parallel(%arg0: tensor<8x3xi32>, %arg1: tensor<3xi32>) -> tensor<8x3xi32> {
  %0 = scf.forall (%arg2) in (8) shared_outs(%arg3 = %arg0) -> (tensor<8x3xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg3[%arg2, 0] [1, 3] [1, 1] : tensor<3xi32> into tensor<8x3xi32>
    }
  }
  return %0 : tensor<8x3xi32>
}

func.func @other_types(%arg0: tensor<?x6xf32>, %arg1: tensor<f32>, %arg2: tensor<3xi32>, %arg3: index) {
  %cast = tensor.cast %arg0 : tensor<?x6xf32> to tensor<2x?xf32>
  %cast_0 = tensor.cast %arg0 : tensor<?x6xf32> to tensor<*xf32>
  %0 = tensor.bitcast %arg0 : tensor<?x6xf32> to tensor<?x6xui32>
  %reshape = tensor.reshape %arg0(%arg2) : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<?x?x?xf32>
  %expanded = tensor.expand_shape %arg0 [[0], [1, 2]] output_shape [%arg3, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %expanded_1 = tensor.expand_shape %arg1 [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  %collapsed = tensor.collapse_shape %expanded [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  return
}
