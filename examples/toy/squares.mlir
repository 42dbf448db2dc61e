func.func private @squares(%m: tensor<*xf64>) -> tensor<*xf64> {
  %s = toy.square %m : tensor<*xf64> to tensor<*xf64>
  return %s : tensor<*xf64>
}

func.func @main(%m: tensor<1x2xf64>) -> tensor<*xf64> {
  %f = toy.flip %m : tensor<1x2xf64> to tensor<*xf64>
  %s = call @squares(%f) : (tensor<*xf64>) -> tensor<*xf64>
  return %s : tensor<*xf64>
}
