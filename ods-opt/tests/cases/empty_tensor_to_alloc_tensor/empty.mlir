// RUN: --empty-tensor-to-alloc-tensor

func.func @empty(%n: index) -> tensor<?x2xi8> {
  %unused = tensor.empty() : tensor<3xi8>
  %t = tensor.empty(%n) : tensor<?x2xi8>
  return %t : tensor<?x2xi8>
}
