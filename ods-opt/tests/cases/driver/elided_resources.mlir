// RUN: --mlir-elide-resource-strings-if-larger=0 --mlir-print-elementsattrs-with-hex-if-larger 2

%0 = arith.constant dense_resource<weights> : tensor<1xi8>
%1 = arith.constant dense<[1, 2]> : tensor<2xi8>
%2 = arith.constant dense<[true, false, true]> : tensor<3xi1>
%3 = arith.constant sparse<[[0], [1], [3]], [1, 2, 3]> : tensor<4xi8>

{-# dialect_resources: { builtin: { weights: "0x0100000001" } } #-}
