// RUN: --allow-unregistered-dialect

"x.op"() {weights = dense_resource<blob> : tensor<2xi8>} : () -> ()

{-#
  dialect_resources: { builtin: { blob: "0x010000000A0B", unused: "0x0100000000" } },
  external_resources: { tool: { flag: true, note: "kept" } }
#-}
