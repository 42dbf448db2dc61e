// RUN:
func.func @undefined() {
  %0 = ub.poison : tensor<2xf32>
  ub.unreachable
}
