// RUN: --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=2 --mlir-elide-resource-strings-if-larger=14

"some.op"() {
  array = array<i8: 1, 2, 3>, bits = dense<[true, false, true]> : tensor<3xi1>, empty = dense<> : tensor<0xi8>,
  long = dense<[1, 2, 3]> : tensor<3xi8>, short = dense<[1, 2]> : tensor<2xi8>, splat = dense<1> : tensor<9xi8>,
  sparse = [sparse<[[0], [1], [3]], [1, 2, 3]> : tensor<4xi8>, sparse<[[0, 1], [1, 1]], 5> : tensor<4x4xi8>, sparse<[[0]], [1]> : tensor<4xi8>],
  strings = dense<["a", "b", "c"]> : tensor<3x!some.string>,
  resources = [dense_resource<long> : tensor<2xi8>, dense_resource<short> : tensor<1xi8>]
} : () -> ()

{-#
  dialect_resources: { builtin: { long: "0x010000000102", short: "0x0100000001" } },
  external_resources: { tool: { long: "thirteen long", short: "twelve long.", flag: true }, other: { long: "thirteen long" } }
#-}
