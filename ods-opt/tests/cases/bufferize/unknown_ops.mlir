// RUN: --one-shot-bufferize="allow-unknown-ops unknown-type-conversion=identity-layout-map use-encoding-for-memory-space" --allow-unregistered-dialect

func.func @between_unknown_ops(%t: tensor<4xf32, 5>, %i: index) -> tensor<4xf32, 5> {
  %u = "demo.make"() : () -> tensor<4xf32>
  %x = tensor.extract %u[%i] : tensor<4xf32>
  %r = scf.for %j = %i to %i step %i iter_args(%a = %t) -> tensor<4xf32, 5> {
    "demo.look"(%x) : (f32) -> ()
    %b = tensor.insert %x into %a[%j] : tensor<4xf32, 5>
    scf.yield %b : tensor<4xf32, 5>
  }
  return %r : tensor<4xf32, 5>
}
