// DIFFERS: MLIR drops the attributes of an outer product without an accumulator.

func.func @kept(%arg0: vector<2xf32>) {
  %0 = vector.outerproduct %arg0, %arg0 {kind = #vector.kind<mul>, note} : vector<2xf32>, vector<2xf32>
  return
}
