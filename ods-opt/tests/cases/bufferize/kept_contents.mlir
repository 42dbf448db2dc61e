// RUN: --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map" --split-input-file
// DIFFERS: MLIR leaves out a copy in each part.

func.func @masked(%t: tensor<2xi32> {bufferization.writable = false}, %v: vector<2xi32>, %mask: vector<2xi1>) -> tensor<2xi32> {
  %zero = arith.constant 0 : index
  %r = vector.transfer_write %v, %t[%zero], %mask : vector<2xi32>, tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @diagonal(%t: tensor<2x2xi32> {bufferization.writable = false}, %x: i32) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%t : tensor<2x2xi32>) {
  ^bb0(%old: i32):
    linalg.yield %x : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// The next round writes to what the second region yields.
func.func @constant_for_next_round(%t: tensor<2xi1>, %x: i1, %i: index) -> tensor<2xi1> {
  %stop = arith.constant dense<false> : tensor<2xi1>
  %r = scf.while (%a = %t) : (tensor<2xi1>) -> tensor<2xi1> {
    %go = tensor.extract %a[%i] : tensor<2xi1>
    %b = tensor.insert %x into %a[%i] : tensor<2xi1>
    scf.condition(%go) %b : tensor<2xi1>
  } do {
  ^bb0(%c: tensor<2xi1>):
    scf.yield %stop : tensor<2xi1>
  }
  return %r : tensor<2xi1>
}
