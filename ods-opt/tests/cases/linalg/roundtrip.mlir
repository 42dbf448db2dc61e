// RUN: --mlir-print-local-scope

func.func @generic(%arg0: tensor<4x4xf32>, %arg1: memref<4x4xf32>, %arg2: f32) {
  %0 = linalg.generic {doc = "flips", indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> ()>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"], library_call = "flip"} ins(%arg0, %arg2 : tensor<4x4xf32>, f32) outs(%arg0 : tensor<4x4xf32>) attrs =  {fast} {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %1 = linalg.index 1 : index
    linalg.yield %in {last} : f32
  } -> tensor<4x4xf32>
  linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (-d0 + 3, d1 floordiv 2)>], iterator_types = ["parallel", "reduction"]} ins(%arg1, %arg1 : memref<4x4xf32>, memref<4x4xf32>) {
  ^bb0(%in: f32, %in_0: f32):
    linalg.yield
  }
  return
}
func.func @named(%arg0: tensor<4x4xf32>, %arg1: memref<4x4xf32>, %arg2: tensor<4xf32>, %arg3: f32, %arg4: tensor<2x4x4xf32>, %arg5: tensor<4x4xi32>, %arg6: tensor<4x4xi8>, %arg7: tensor<2x3x3x5xf32>, %arg8: tensor<2x10x10x5xf32>, %arg9: tensor<?x?x?x?xf32>) {
  linalg.fill ins(%arg3 : f32) outs(%arg1 : memref<4x4xf32>)
  %0 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg6 : tensor<4x4xi8>) outs(%arg5 : tensor<4x4xi32>) -> tensor<4x4xi32>
  %1 = linalg.matmul {tuned} ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%arg2, %arg0 : tensor<4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>] ins(%arg0, %arg4 : tensor<4x4xf32>, tensor<2x4x4xf32>) outs(%arg4 : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  %4 = linalg.batch_reduce_matmul ins(%arg4, %arg4 : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %5 = linalg.contract indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>] ins(%arg0, %arg2 : tensor<4x4xf32>, tensor<4xf32>) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
  linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(%arg1 : memref<4x4xf32>) outs(%arg1 : memref<4x4xf32>)
  %6 = linalg.elementwise kind=#linalg.elementwise_kind<mul> indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0, d1)>] ins(%arg0, %arg2 : tensor<4x4xf32>, tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %7 = linalg.conv_2d_nhwc_fhwc {strides = dense<[1, 2]> : tensor<2xi64>} ins(%arg8, %arg7 : tensor<2x10x10x5xf32>, tensor<2x3x3x5xf32>) outs(%arg9 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}
func.func @primitives(%arg0: tensor<4x4xf32>, %arg1: memref<4x4xf32>, %arg2: tensor<4xf32>, %arg3: tensor<2x4x4xf32>, %arg4: tensor<f32>) {
  %mapped = linalg.map { arith.subf } ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>)
  linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%arg1, %arg1 : memref<4x4xf32>, memref<4x4xf32>) outs(%arg1 : memref<4x4xf32>) {tuned}
  %mapped_0 = linalg.map ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>)
    (%in: f32, %init: f32) {
      %0 = arith.addf %in, %init : f32
      linalg.yield %0 : f32
    }
  %reduced = linalg.reduce { arith.subf } ins(%arg0 : tensor<4x4xf32>) outs(%arg2 : tensor<4xf32>) dimensions = [1] 
  %reduced_1:2 = linalg.reduce ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg4, %arg4 : tensor<f32>, tensor<f32>) dimensions = [0, 1] 
    (%in: f32, %in_2: f32, %init: f32, %init_3: f32) {
      linalg.yield %in, %init_3 : f32, f32
    }
  %transposed = linalg.transpose ins(%arg3 : tensor<2x4x4xf32>) outs(%arg3 : tensor<2x4x4xf32>) permutation = [0, 2, 1]  {tuned}
  %broadcasted = linalg.broadcast ins(%arg2 : tensor<4xf32>) outs(%arg3 : tensor<2x4x4xf32>) dimensions = [0, 2] 
  return
}
func.func @unstructured(%arg0: tensor<4x4xf32>, %arg1: memref<4x4xf32>, %arg2: f32, %arg3: index, %arg4: tensor<4x3xf32>, %arg5: tensor<2x2x2x2xf32>, %arg6: tensor<?x4x?xf32>, %arg7: tensor<2x3x3x5xf32>, %arg8: tensor<6x6x5x2xf32>, %arg9: tensor<2x10x10x5xf32>, %arg10: tensor<6x6x2x2x2x5xf32>, %arg11: tensor<2x8x8x5xf32>) {
  %pack = linalg.pack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %arg5 : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  %pack_0 = linalg.pack %arg0 padding_value(%arg2 : f32) inner_dims_pos = [0] inner_tiles = [%arg3] into %arg6 : tensor<4x4xf32> -> tensor<?x4x?xf32>
  %unpack = linalg.unpack %arg5 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %arg4 : tensor<2x2x2x2xf32> -> tensor<4x3xf32>
  %0 = linalg.softmax dimension(1) ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
  linalg.softmax dimension(0) ins(%arg1 : memref<4x4xf32>) outs(%arg1 : memref<4x4xf32>)
  %1 = linalg.winograd_filter_transform fmr(F_4_3) ins(%arg7 : tensor<2x3x3x5xf32>) outs(%arg8 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  %2 = linalg.winograd_input_transform fmr(F_4_3) ins(%arg9 : tensor<2x10x10x5xf32>) outs(%arg10 : tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32>
  %3 = linalg.winograd_output_transform fmr(F_4_3) ins(%arg10 : tensor<6x6x2x2x2x5xf32>) outs(%arg11 : tensor<2x8x8x5xf32>) -> tensor<2x8x8x5xf32>
  return
}
