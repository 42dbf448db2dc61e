// RUN: --mlir-print-op-generic

// The maps and the body of each named op.

func.func @windows(%s: f32, %r1: tensor<?xf32>, %r2: tensor<?x?xf32>, %r3: tensor<?x?x?xf32>, %r4: tensor<?x?x?x?xf32>, %r5: tensor<?x?x?x?x?xf32>, %r6: tensor<?x?x?x?x?x?xf32>, %u3: tensor<?x?x?xi32>, %b3: tensor<?x?x?xi8>, %u4: tensor<?x?x?x?xi32>, %b4: tensor<?x?x?x?xi8>) {
  linalg.conv_1d_ncw_fcw {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%r3, %r3 : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  linalg.conv_1d_nwc_wcf {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%r3, %r3 : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  linalg.conv_1d ins(%r1, %r1 : tensor<?xf32>, tensor<?xf32>) outs(%r1 : tensor<?xf32>) -> tensor<?xf32>
  linalg.conv_2d_nchw_fchw {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r4 : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.conv_2d_nchw_fchw_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r4, %s, %s : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>, f32, f32) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.conv_2d_ngchw_fgchw {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r5, %r5 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.conv_2d_ngchw_gfchw {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r5, %r5 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r5, %r5, %s, %s : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>, f32, f32) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.conv_2d_nhwc_fhwc {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r4 : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r4, %s, %s : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>, f32, f32) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.conv_2d_nhwc_hwcf {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r4 : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r4, %s, %s : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>, f32, f32) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r5, %r5 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r5, %r5, %s, %s : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>, f32, f32) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.conv_2d ins(%r2, %r2 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%r2 : tensor<?x?xf32>) -> tensor<?x?xf32>
  linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%r5, %r5 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%r5, %r5 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%r5, %r5, %s, %s : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>, f32, f32) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.conv_3d ins(%r3, %r3 : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  linalg.depthwise_conv_1d_ncw_cw {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%r3, %r2 : tensor<?x?x?xf32>, tensor<?x?xf32>) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  linalg.depthwise_conv_1d_nwc_wc {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%r3, %r2 : tensor<?x?x?xf32>, tensor<?x?xf32>) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%r3, %r3 : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r3 : tensor<?x?x?x?xf32>, tensor<?x?x?xf32>) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r3 : tensor<?x?x?x?xf32>, tensor<?x?x?xf32>) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r3, %s, %s : tensor<?x?x?x?xf32>, tensor<?x?x?xf32>, f32, f32) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r4 : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r4, %s, %s : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>, f32, f32) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%r5, %r4 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%r5, %r4 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%r5, %r5 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%r6 : tensor<?x?x?x?x?x?xf32>) -> tensor<?x?x?x?x?x?xf32>
  linalg.pooling_nchw_max {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r2 : tensor<?x?x?x?xf32>, tensor<?x?xf32>) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.pooling_nchw_sum {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r2 : tensor<?x?x?x?xf32>, tensor<?x?xf32>) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.pooling_ncw_max {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%r3, %r1 : tensor<?x?x?xf32>, tensor<?xf32>) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  linalg.pooling_ncw_sum {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%r3, %r1 : tensor<?x?x?xf32>, tensor<?xf32>) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  linalg.pooling_ndhwc_max {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%r5, %r3 : tensor<?x?x?x?x?xf32>, tensor<?x?x?xf32>) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.pooling_ndhwc_min {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%r5, %r3 : tensor<?x?x?x?x?xf32>, tensor<?x?x?xf32>) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.pooling_ndhwc_sum {dilations = dense<[5, 6, 7]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%r5, %r3 : tensor<?x?x?x?x?xf32>, tensor<?x?x?xf32>) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.pooling_nhwc_max {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r2 : tensor<?x?x?x?xf32>, tensor<?x?xf32>) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.pooling_nhwc_max_unsigned {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%b4, %r2 : tensor<?x?x?x?xi8>, tensor<?x?xf32>) outs(%u4 : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
  linalg.pooling_nhwc_min {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r2 : tensor<?x?x?x?xf32>, tensor<?x?xf32>) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.pooling_nhwc_min_unsigned {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%b4, %r2 : tensor<?x?x?x?xi8>, tensor<?x?xf32>) outs(%u4 : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
  linalg.pooling_nhwc_sum {dilations = dense<[5, 6]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%r4, %r2 : tensor<?x?x?x?xf32>, tensor<?x?xf32>) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.pooling_nwc_max {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%r3, %r1 : tensor<?x?x?xf32>, tensor<?xf32>) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  linalg.pooling_nwc_max_unsigned {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%b3, %r1 : tensor<?x?x?xi8>, tensor<?xf32>) outs(%u3 : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  linalg.pooling_nwc_min {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%r3, %r1 : tensor<?x?x?xf32>, tensor<?xf32>) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  linalg.pooling_nwc_min_unsigned {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%b3, %r1 : tensor<?x?x?xi8>, tensor<?xf32>) outs(%u3 : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  linalg.pooling_nwc_sum {dilations = dense<[5]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%r3, %r1 : tensor<?x?x?xf32>, tensor<?xf32>) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

func.func @products(%k: i32, %r0: tensor<f32>, %r1: tensor<?xf32>, %r2: tensor<?x?xf32>, %r3: tensor<?x?x?xf32>, %r4: tensor<?x?x?x?xf32>, %r5: tensor<?x?x?x?x?xf32>) {
  linalg.dot ins(%r1, %r1 : tensor<?xf32>, tensor<?xf32>) outs(%r0 : tensor<f32>) -> tensor<f32>
  linalg.matvec ins(%r2, %r1 : tensor<?x?xf32>, tensor<?xf32>) outs(%r1 : tensor<?xf32>) -> tensor<?xf32>
  linalg.vecmat ins(%r1, %r2 : tensor<?xf32>, tensor<?x?xf32>) outs(%r1 : tensor<?xf32>) -> tensor<?xf32>
  linalg.batch_matvec ins(%r3, %r2 : tensor<?x?x?xf32>, tensor<?x?xf32>) outs(%r2 : tensor<?x?xf32>) -> tensor<?x?xf32>
  linalg.batch_vecmat ins(%r2, %r3 : tensor<?x?xf32>, tensor<?x?x?xf32>) outs(%r2 : tensor<?x?xf32>) -> tensor<?x?xf32>
  linalg.mmt4d ins(%r4, %r4 : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%r4 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  linalg.batch_mmt4d ins(%r5, %r5 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%r5 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  linalg.matmul ins(%r2, %r2 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%r2 : tensor<?x?xf32>) -> tensor<?x?xf32>
  linalg.batch_matmul ins(%r3, %r3 : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  linalg.batch_reduce_matmul ins(%r3, %r3 : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%r2 : tensor<?x?xf32>) -> tensor<?x?xf32>
  linalg.quantized_matmul ins(%r2, %r2, %k, %k : tensor<?x?xf32>, tensor<?x?xf32>, i32, i32) outs(%r2 : tensor<?x?xf32>) -> tensor<?x?xf32>
  linalg.quantized_batch_matmul ins(%r3, %r3, %k, %k : tensor<?x?x?xf32>, tensor<?x?x?xf32>, i32, i32) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

func.func @pointwise(%a: tensor<4x4xf32>, %m: memref<4x4xf32>, %s: f32, %k: i32, %d: f64, %b: tensor<4x4xi1>) {
  linalg.abs ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.ceil ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.erf ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.exp ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.floor ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.log ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.negf ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.reciprocal ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.round ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.rsqrt ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.sqrt ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.square ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.tanh ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.copy ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.add ins(%m, %s : memref<4x4xf32>, f32) outs(%m : memref<4x4xf32>)
  linalg.sub ins(%m, %s : memref<4x4xf32>, f32) outs(%m : memref<4x4xf32>)
  linalg.mul ins(%m, %s : memref<4x4xf32>, f32) outs(%m : memref<4x4xf32>)
  linalg.div ins(%m, %s : memref<4x4xf32>, f32) outs(%m : memref<4x4xf32>)
  linalg.max ins(%m, %s : memref<4x4xf32>, f32) outs(%m : memref<4x4xf32>)
  linalg.min ins(%m, %s : memref<4x4xf32>, f32) outs(%m : memref<4x4xf32>)
  linalg.powf ins(%m, %s : memref<4x4xf32>, f32) outs(%m : memref<4x4xf32>)
  linalg.select ins(%b, %a, %a : tensor<4x4xi1>, tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  linalg.fill ins(%s : f32) outs(%m : memref<4x4xf32>)
  linalg.fill_rng_2d ins(%d, %d, %k : f64, f64, i32) outs(%m : memref<4x4xf32>)
  return
}
