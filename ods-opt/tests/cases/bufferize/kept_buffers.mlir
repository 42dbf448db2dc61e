// RUN: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
// DIFFERS: MLIR refuses the loops.

// The loop keeps its buffers. A swap goes by way of two more.
func.func @swap(%a: tensor<2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>, %x: f32, %n: index) -> tensor<2xf32> {
  %r:3 = scf.for %i = %n to %n step %n iter_args(%p = %a, %q = %b, %s = %c) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
    %new = tensor.from_elements %x, %x : tensor<2xf32>
    scf.yield %q, %p, %new : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
  }
  return %r#0 : tensor<2xf32>
}

// A tensor whose size may change needs a new buffer.
func.func @growing(%a: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %r = scf.for %i = %n to %n step %n iter_args(%p = %a) -> tensor<?xf32> {
    %new = tensor.empty(%i) : tensor<?xf32>
    scf.yield %new : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

func.func @one_thread(%t: tensor<?xf32>, %x: f32, %n: index) -> tensor<?xf32> {
  %r = scf.forall (%i) in (1) shared_outs(%out = %t) -> tensor<?xf32> {
    %filled = linalg.fill ins(%x : f32) outs(%out : tensor<?xf32>) -> tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %filled into %out[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

// Two results that nothing reads may share a buffer.
#same = affine_map<(i) -> (i)>
func.func @unread(%t: tensor<2xf32>, %x: f32) -> tensor<2xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %r:3 = linalg.generic {indexing_maps = [#same, #same, #same], iterator_types = ["parallel"]}
      outs(%t, %empty, %empty : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    linalg.yield %x, %x, %x : f32, f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %r#0 : tensor<2xf32>
}
