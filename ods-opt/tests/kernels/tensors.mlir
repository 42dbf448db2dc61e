// Each invocation computes one row of max(x * weights + bias, 0), on tensors.

#element = affine_map<(i) -> (i)>

gpu.module @device {
  gpu.func @dense_layer(%x: memref<4x3xf32>, %weights: memref<3x2xf32>, %y: memref<4x2xf32>) kernel
      attributes {known_block_size = array<i32: 4, 1, 1>} {
    %row = gpu.global_id x
    %all = bufferization.to_tensor %x restrict : memref<4x3xf32> to tensor<4x3xf32>
    %matrix = bufferization.to_tensor %weights restrict : memref<3x2xf32> to tensor<3x2xf32>
    %input = tensor.extract_slice %all[%row, 0] [1, 3] [1, 1] : tensor<4x3xf32> to tensor<3xf32>
    %bias = arith.constant dense<[0.5, -2.0]> : tensor<2xf32>
    %sums = linalg.vecmat ins(%input, %matrix : tensor<3xf32>, tensor<3x2xf32>) outs(%bias : tensor<2xf32>) -> tensor<2xf32>
    %zero = arith.constant 0.0 : f32
    %output = linalg.generic {indexing_maps = [#element], iterator_types = ["parallel"]} outs(%sums : tensor<2xf32>) {
    ^bb0(%sum: f32):
      %rectified = arith.maximumf %sum, %zero : f32
      linalg.yield %rectified : f32
    } -> tensor<2xf32>
    %place = memref.subview %y[%row, 0] [1, 2] [1, 1] : memref<4x2xf32> to memref<2xf32, strided<[1], offset: ?>>
    bufferization.materialize_in_destination %output in writable %place
        : (tensor<2xf32>, memref<2xf32, strided<[1], offset: ?>>) -> ()
    gpu.return
  }
}
