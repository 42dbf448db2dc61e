// RUN: --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt accepts operands without a rank, and words the error for a zero stride otherwise.

func.func @unranked(%m: memref<*xf32>) {
  // expected-error @below {{expected operand #0 to have a rank}}
  linalg.copy ins(%m : memref<*xf32>) outs(%m : memref<*xf32>)
  return
}

// -----

func.func @zero_stride(%m: memref<?x?x?xf32>) {
  // expected-error @below {{without zeros}}
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>} ins(%m, %m : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%m : memref<?x?x?xf32>)
  return
}
