!place = memref<2x1xf64, strided<[1, 1], offset: ?>>

gpu.module @device {
  gpu.func @squares(%input: memref<64x1x2xf64>, %output: memref<64x2x1xf64>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %i = gpu.global_id x
    %all = bufferization.to_tensor %input restrict : memref<64x1x2xf64> to tensor<64x1x2xf64>
    %m = tensor.extract_slice %all[%i, 0, 0] [1, 1, 2] [1, 1, 1] : tensor<64x1x2xf64> to tensor<1x2xf64>
    %f = toy.flip %m : tensor<1x2xf64> to tensor<2x1xf64>
    %s = toy.square %f : tensor<2x1xf64> to tensor<2x1xf64>
    %place = memref.subview %output[%i, 0, 0] [1, 2, 1] [1, 1, 1] : memref<64x2x1xf64> to !place
    bufferization.materialize_in_destination %s in writable %place : (tensor<2x1xf64>, !place) -> ()
    gpu.return
  }
}
