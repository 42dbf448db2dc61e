// RUN: --one-shot-bufferize="bufferize-function-boundaries" --split-input-file
// DIFFERS: MLIR also leaves unused sizes and casts behind.

func.func @pad(%t: tensor<?x4xf32>, %n: index, %x: f32) -> tensor<?x7xf32> {
  %p = tensor.pad %t low[%n, 1] high[2, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x4xf32> to tensor<?x7xf32>
  return %p : tensor<?x7xf32>
}

// -----

// The counter of an affine loop can only be a dimension of a map.
func.func @pad_by_counter(%t: tensor<2xf32>, %x: f32) {
  affine.for %n = 0 to 4 {
    %p = tensor.pad %t low[%n] high[0] {
    ^bb0(%i: index):
      tensor.yield %x : f32
    } : tensor<2xf32> to tensor<?xf32>
    %e = tensor.extract %p[%n] : tensor<?xf32>
    vector.print %e : f32
  }
  return
}

// -----

func.func @concat(%a: tensor<?x2xi8>, %b: tensor<3x2xi8>, %c: tensor<?x2xi8>) -> tensor<?x2xi8> {
  %all = tensor.concat dim(0) %a, %b, %c : (tensor<?x2xi8>, tensor<3x2xi8>, tensor<?x2xi8>) -> tensor<?x2xi8>
  return %all : tensor<?x2xi8>
}
